/* Writes a document to a new file, which takes the old one's place once it is whole. SPDX-License-Identifier: MIT-0 */
#include <errno.h>

#include "xs_draft.h"
#include "xs_writer.h"

enum { MOST_ATTEMPTS = 100, DRAFT_NAME_SIZE = sizeof "xscream.FFFFFFFF.tmp" };

/* The two paths follow it. `draft` is NULL where the stream is the target itself. */
typedef struct replacement {
  xs_destination destination;
  FILE *stream;
  size_t size;
  char *draft;
  char target[];
} replacement;

static bool write_bytes(xs_destination *destination, xs_string bytes) {
  return fwrite(bytes.data, 1, bytes.size, ((replacement *)destination)->stream) == bytes.size;
}

static bool amend_draft(xs_destination *destination, long offset, xs_string bytes) {
  FILE *stream = ((replacement *)destination)->stream;
  return !fseek(stream, offset, SEEK_SET) && write_bytes(destination, bytes) && !fseek(stream, 0, SEEK_END);
}

static bool close_file(xs_destination *destination, xs_heap *heap, bool is_whole) {
  replacement *file = (replacement *)destination;
  bool is_done = is_whole && !fflush(file->stream) && (!file->draft || xs_sync_draft(file->stream));
  int cause = errno;
  if (fclose(file->stream) && is_done) {
    is_done = false;
    cause = errno;
  }
  if (is_done && file->draft && !xs_install_draft(file->draft, file->target)) {
    is_done = false;
    cause = errno;
  }
  if (!is_done && file->draft) xs_remove_draft(file->draft);
  xs_release(heap, file, file->size);
  errno = cause;
  return is_done;
}

/* The draft lies beside its target, since only there is renaming atomic, and never takes a name that exists. */
static bool open_draft(replacement *file, uint64_t seed) {
  size_t directory_size = xs_directory_size(file->target);
  file->draft = file->target + strlen(file->target) + 1;
  memcpy(file->draft, file->target, directory_size);
  for (int attempt = 0; attempt < MOST_ATTEMPTS && !file->stream; attempt++) {
    seed = xs_hash(seed, XS_STR("draft"));
    snprintf(file->draft + directory_size, DRAFT_NAME_SIZE, "xscream.%08lX.tmp", (unsigned long)(seed & UINT32_MAX));
    file->stream = xs_create_draft(file->draft, file->target);
    if (!file->stream && errno != EEXIST) break;
  }
  return file->stream != NULL;
}

static bool fail_to_create(xs_writer *writer) {
  return xs_fail(&writer->fault, XS_IO, "io", NULL, "cannot create the file: %s", strerror(errno));
}

static bool open_file(xs_writer *writer, const char *path) {
  char target[XS_PATH_ROOM] = "";
  FILE *direct = NULL;
  if (!xs_find_target(path, target, &direct)) return fail_to_create(writer);
  size_t target_size = strlen(target) + 1, size = sizeof(replacement) + 2 * target_size + DRAFT_NAME_SIZE;
  replacement *file = xs_allocate_zeros(writer->heap, size);
  if (!file) {
    if (direct) fclose(direct);
    return xs_no_room(writer);
  }
  memcpy(file->target, target, target_size);
  file->destination = (xs_destination){write_bytes, direct ? NULL : amend_draft, close_file};
  file->size = size;
  file->stream = direct;
  if (direct || open_draft(file, writer->heap->seed)) {
    writer->destination = &file->destination;
    return true;
  }
  fail_to_create(writer);
  xs_release(writer->heap, file, size);
  return false;
}

const xs_error *xs_write_to(xs_writer *writer, const char *path) {
  if (!writer) return &xs_no_parser;
  bool was_open = writer->is_open, is_sound = xs_enter_call(writer);
  if (is_sound && was_open)
    return xs_leave_call(writer, xs_refuse(writer, "write-order", "a file is named while a document is unfinished"));
  if (!was_open) writer->awaits_document = true;
  return xs_leave_call(writer, is_sound && open_file(writer, path));
}

const xs_error *xs_write_file(xs_writer *writer, xs_any root, const char *path) {
  xs_write_to(writer, path);
  return xs_write(writer, root);
}
