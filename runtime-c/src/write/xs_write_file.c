/* Writes a document to a new file, which takes the old one's place once it is whole. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include <errno.h>
#include <stdlib.h>

#include "xs_writer.h"

#ifdef _WIN32
#include <windows.h>
#endif

enum { MOST_ATTEMPTS = 100, SUFFIX_SIZE = sizeof ".FFFFFFFF.tmp" };

/* The two paths follow it. `draft` is NULL where the stream is the target itself. */
typedef struct replacement {
  xs_destination destination;
  FILE *stream;
  size_t size;
  char *draft;
  char target[];
} replacement;

#ifdef XS_POSIX
/* A device or a pipe cannot be replaced. */
static bool is_special(const char *path) {
  struct stat status;
  return !stat(path, &status) && !S_ISREG(status.st_mode);
}

/* A link should stay one. The caller frees the result. */
static char *resolve_links(const char *path) { return realpath(path, NULL); }

static bool take_mode(const replacement *file) {
  struct stat status;
  return stat(file->target, &status) ||
         (!access(file->target, W_OK) && !fchmod(fileno(file->stream), status.st_mode & 0777));
}

static bool reach_disk(FILE *stream) { return !fsync(fileno(stream)) || errno == EINVAL; }
#else
#define is_special(path) false
#define resolve_links(path) NULL
#define take_mode(file) true
#define reach_disk(stream) true
#endif

static bool move_over(const char *from, const char *to) {
#ifdef _WIN32
  errno = EACCES;
  return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
#else
  return !rename(from, to);
#endif
}

static bool write_bytes(xs_destination *destination, xs_string bytes) {
  return fwrite(bytes.data, 1, bytes.size, ((replacement *)destination)->stream) == bytes.size;
}

static bool amend_draft(xs_destination *destination, long offset, xs_string bytes) {
  FILE *stream = ((replacement *)destination)->stream;
  return !fseek(stream, offset, SEEK_SET) && write_bytes(destination, bytes) && !fseek(stream, 0, SEEK_END);
}

static bool close_file(xs_destination *destination, xs_heap *heap, bool is_whole) {
  replacement *file = (replacement *)destination;
  bool is_done = is_whole && !fflush(file->stream) && (!file->draft || reach_disk(file->stream));
  int cause = errno;
  if (fclose(file->stream) && is_done) {
    is_done = false;
    cause = errno;
  }
  if (is_done && file->draft && !move_over(file->draft, file->target)) {
    is_done = false;
    cause = errno;
  }
  if (!is_done && file->draft) remove(file->draft);
  xs_release(heap, file, file->size);
  errno = cause;
  return is_done;
}

/* The draft lies beside its target, since only there is renaming atomic, and never takes a name that exists. */
static bool open_draft(replacement *file, uint64_t seed) {
  size_t size = strlen(file->target);
  file->draft = file->target + size + 1;
  for (int attempt = 0; attempt < MOST_ATTEMPTS && !file->stream; attempt++) {
    seed = xs_hash(seed, XS_STR("draft"));
    snprintf(file->draft, size + SUFFIX_SIZE, "%s.%08lX.tmp", file->target, (unsigned long)(seed & UINT32_MAX));
    file->stream = fopen(file->draft, "wbx");
    if (!file->stream && errno != EEXIST) break;
  }
  return file->stream != NULL;
}

static bool open_file(xs_writer *writer, const char *path) {
  char *resolved = is_special(path) ? NULL : resolve_links(path);
  xs_string target = xs_str(resolved ? resolved : path);
  size_t size = sizeof(replacement) + 2 * target.size + 1 + SUFFIX_SIZE;
  replacement *file = xs_allocate_zeros(writer->heap, size);
  if (file) memcpy(file->target, target.data, target.size);
  free(resolved);
  if (!file) return xs_no_room(writer);
  file->destination = (xs_destination){write_bytes, is_special(path) ? NULL : amend_draft, close_file};
  file->size = size;
  if (is_special(path)) file->stream = fopen(path, "wb");
  bool is_open = is_special(path) ? file->stream != NULL : open_draft(file, writer->heap->seed);
  if (is_open) writer->destination = &file->destination;
  if (is_open && (!file->draft || take_mode(file))) return true;
  xs_fail(&writer->fault, XS_IO, "io", NULL, "cannot create the file: %s", strerror(errno));
  if (!is_open) xs_release(writer->heap, file, size);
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
