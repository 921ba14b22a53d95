/* Files and streams. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include <errno.h>

#include "xs_input.h"
#include "xs_system_files.h"

typedef struct stream_source {
  const xs_parser *parser;
  FILE *stream;
} stream_source;

/* Nothing tells how much the stream's own buffer holds, so this goes by bytes. Only in UTF-8 content is it sure that
   nothing ends before the next ">". */
static size_t read_to_tag_end(const xs_parser *parser, FILE *stream, unsigned char *buffer, size_t size) {
  bool is_plain =
      parser->reader.phase == XS_IN_CONTENT && parser->reader.decoder.encoding == XS_UTF8 && !parser->input.is_binary;
  size_t count = 0;
  while (count < size) {
    int byte = getc(stream);
    if (byte == EOF) break;
    buffer[count++] = (unsigned char)byte;
    if (byte == '>' || !is_plain) break;
  }
  return count;
}

ptrdiff_t xs_read_stream(const xs_parser *parser, FILE *stream, void *buffer, size_t size) {
  size_t ready = parser->reader.validator.options.many_documents ? xs_ready_size(stream, size) : size;
  size_t count = ready ? fread(buffer, 1, ready, stream) : read_to_tag_end(parser, stream, buffer, size);
  if (!ferror(stream)) return (ptrdiff_t)count;
  if (errno != EINTR) return -1;
  clearerr(stream);
  return count ? (ptrdiff_t)count : -1;
}

static ptrdiff_t read_stream_source(void *source, void *buffer, size_t size) {
  const stream_source *from = source;
  return xs_read_stream(from->parser, from->stream, buffer, size);
}

const xs_error *xs_parse_stream(xs_parser *parser, FILE *stream) {
  return xs_parse_source(parser, read_stream_source, &(stream_source){parser, stream});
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

static const xs_error *parse_path(xs_parser *parser, const char *path) {
  xs_validator *validator = &parser->reader.validator;

  xs_begin_document(parser, UINT64_MAX);
  FILE *stream = xs_open_to_read(path);
  if (!stream) return xs_fail_io(parser, "open the file");
  /* Structs point into a mapping, and threads share it. Elsewhere reading is as fast, and keeps memory bounded. */
  bool gains = (validator->builds && !validator->options.copy_strings) || xs_piece_size(parser, 0);
  bool mapped = gains && !validator->options.on_record && map(stream, &parser->input);
  const xs_error *error = mapped ? xs_parse_begun(parser, parser->input.mapping)
                                 : xs_read_begun(parser, read_stream_source, &(stream_source){parser, stream});
  fclose(stream);
  return error;
}

const xs_error *xs_parse_file(xs_parser *parser, const char *path) {
  const xs_error *refusal = xs_enter_parser(parser);
  if (refusal) return refusal;
  if (XS_HAS(XSD11)) parser->reader.validator.path = path;
  const xs_error *error = parse_path(parser, path);
  if (XS_HAS(XSD11)) parser->reader.validator.path = NULL;
  return xs_leave_parser(parser, error);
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
