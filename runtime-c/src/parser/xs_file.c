/* Files and streams. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include "xs_input.h"

static ptrdiff_t read_stream(void *stream, void *buffer, size_t size) {
  size_t count = fread(buffer, 1, size, stream);
  return ferror((FILE *)stream) ? -1 : (ptrdiff_t)count;
}

const xs_error *xs_parse_stream(xs_parser *parser, FILE *stream) {
  return xs_parse_source(parser, read_stream, stream);
}

#ifdef XS_POSIX
/* One call maps all pages faster than their faults would, but must not read a huge file before its first error. */
static int eagerly(off_t size) {
#ifdef MAP_POPULATE
  if (size <= 1 << 28) return MAP_POPULATE;
#endif
  (void)size;
  return 0;
}

static void unmap(xs_string mapping) { munmap((void *)mapping.data, mapping.size); }

static bool map(FILE *stream, xs_input *input) {
  struct stat status;
  if (fstat(fileno(stream), &status) || !S_ISREG(status.st_mode) || (uint64_t)status.st_size > SIZE_MAX / 2)
    return false;
  void *data = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE | eagerly(status.st_size), fileno(stream), 0);
  if (data == MAP_FAILED) return false;
  input->mapping = (xs_string){data, (size_t)status.st_size};
  input->unmap = unmap;
  return true;
}
#else
static bool map(FILE *stream, xs_input *input) {
  (void)stream, (void)input;
  return false;
}
#endif

const xs_error *xs_parse_file(xs_parser *parser, const char *path) {
  xs_validator *validator = &parser->reader.validator;
  if (!parser) return &xs_no_parser;
  xs_begin_document(parser, UINT64_MAX);
  FILE *stream = fopen(path, "rb");
  if (!stream) return xs_fail_io(parser, "open the file");
  /* Structs point into a mapping, and threads share it. Elsewhere reading is as fast, and keeps memory bounded. */
  bool gains = (validator->builds && !validator->options.copy_strings) || xs_piece_size(parser, 0);
  bool mapped = gains && !validator->options.on_record && map(stream, &parser->input);
  const xs_error *error = mapped ? xs_parse_begun(parser, parser->input.mapping) : xs_parse_stream(parser, stream);
  fclose(stream);
  return error;
}

void xs_error_print(FILE *stream, const char *file, const xs_error *error) {
  fputs(file, stream);
  if (error->position.line)
    fprintf(stream, ":%llu:%llu", (unsigned long long)error->position.line, (unsigned long long)error->position.column);
  fprintf(stream, ": error: %s\n", error->message);
  if (!*error->path) return;
  if (error->source)
    fprintf(stream, "  at %s (%s)\n", error->path, error->source);
  else
    fprintf(stream, "  at %s\n", error->path);
}
