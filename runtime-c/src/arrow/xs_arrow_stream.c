/* Arrow's C stream interface: reads a document until a batch is full. SPDX-License-Identifier: MIT-0 */
#include <errno.h>
#include <stdlib.h>

#include "xs_parser.h"
#include "xs_record_source.h"
#include "xs_rows.h"

enum { ARROW_PIECE_SIZE = 256 * 1024 };

typedef struct arrow_stream {
  xs_record_source records;
  xs_rows rows;
  xs_parser *parser;
  xs_read_function *read;
  void *source;
  xs_buffer piece;
  bool has_ended;
  xs_error error; /* comes once the batches before it are taken */
  char message[XS_ERROR_LINE_SIZE];
} arrow_stream;

static const xs_error no_stream = {.code = XS_NO_MEMORY, .rule = "memory", .message = "out of memory"};

const xs_error *xs_arrow_error(const struct ArrowArrayStream *stream) {
  const arrow_stream *own = stream->private_data;
  if (!own) return &no_stream;
  return own->error.code && !own->rows.batches.size ? &own->error : NULL;
}

static int status_of_stream(const struct ArrowArrayStream *stream) {
  const xs_error *error = xs_arrow_error(stream);
  if (!error) return 0;
  if (error->code == XS_NO_MEMORY) return ENOMEM;
  return error->code == XS_IO ? EIO : EINVAL;
}

/* The parser knows only that a callback has stopped it. */
static void end_stream(arrow_stream *stream, const xs_error *error) {
  stream->has_ended = true;
  xs_end_batch(&stream->rows);
  if (stream->records.error.code) error = &stream->records.error;
  if (stream->rows.error.code) error = &stream->rows.error;
  if (error) stream->error = *error;
}

static void read_piece(arrow_stream *stream) {
  ptrdiff_t size = stream->read(stream->source, stream->piece.data, stream->piece.size);
  const xs_error *error = &stream->error;
  if (size < 0)
    xs_fail(&stream->error, XS_IO, "io", NULL, "cannot read the input: %s", strerror(errno));
  else
    error = size ? xs_feed(stream->parser, stream->piece.data, (size_t)size) : xs_finish(stream->parser);
  bool goes_past_errors = stream->records.given.on_error || stream->rows.keeps_errors;
  if (error && error->code == XS_INVALID && goes_past_errors) error = NULL;
  if (error || !size) end_stream(stream, error);
}

static int get_next_batch(struct ArrowArrayStream *stream, struct ArrowArray *out) {
  arrow_stream *own = stream->private_data;
  out->release = NULL;
  while (own && !own->has_ended && !own->rows.batches.size) read_piece(own);
  return own && xs_take_batch(&own->rows, out) ? 0 : status_of_stream(stream);
}

static int get_table_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
  arrow_stream *own = stream->private_data;
  if (!own || !own->parser) return status_of_stream(stream);
  return xs_export_schema(&own->rows.table, out) ? 0 : ENOMEM;
}

static const char *get_stream_error(struct ArrowArrayStream *stream) {
  arrow_stream *own = stream->private_data;
  const xs_error *error = xs_arrow_error(stream);
  if (!error || !own || !error->position.line) return error ? error->message : NULL;
  snprintf(own->message, sizeof own->message, "%llu:%llu: %s", (unsigned long long)error->position.line,
           (unsigned long long)error->position.column, error->message);
  return own->message;
}

static void release_stream(struct ArrowArrayStream *stream) {
  arrow_stream *own = stream->private_data;
  stream->release = NULL;
  if (!own) return;
  xs_parser_free(own->parser);
  xs_buffer_free(&own->rows.heap, &own->piece);
  xs_rows_release(&own->rows);
  xs_record_source_release(&own->records);
  free(own);
}

static bool add_record_as_row(void *rows, const xs_record *record, xs_string errors) {
  return xs_add_row(rows, record, errors);
}

static bool start_stream(arrow_stream *stream, const xs_schema *schema, const xs_arrow_options *options) {
  if (!xs_record_source_start(&stream->records, schema, options->record, add_record_as_row, &stream->rows) ||
      !xs_rows_start(&stream->rows, &stream->records.path, options))
    return false;
  xs_options parser = options->parser ? *options->parser : (xs_options){0};
  parser.invalid_records = stream->rows.keeps_errors;
  parser.forget_repeats = !stream->rows.needs_repeats;
  xs_record_source_attach(&stream->records, &parser);
  stream->parser = xs_parser_new(schema, &parser);
  return stream->parser &&
         xs_buffer_push(&stream->rows.heap, &stream->piece, xs_piece_size(stream->parser, ARROW_PIECE_SIZE));
}

int xs_arrow_open(struct ArrowArrayStream *stream, const xs_schema *schema, const xs_arrow_options *options,
                  xs_read_function *read, void *source) {
  arrow_stream *own = calloc(1, sizeof *own);
  *stream = (struct ArrowArrayStream){get_table_schema, get_next_batch, get_stream_error, release_stream, own};
  if (!own) return ENOMEM;
  own->read = read;
  own->source = source;
  if (!start_stream(own, schema, options)) end_stream(own, &no_stream);
  return status_of_stream(stream);
}
