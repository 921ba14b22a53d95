/* Brings the caller's bytes to the engine as UTF-8, and keeps a step that a cut has left unfinished.
   SPDX-License-Identifier: MIT-0 */
#include "xs_input.h"

#include <errno.h>

#include "xs_binary_reader.h"
#include "xs_needs.h"
#include "xs_report.h"

enum { DECODED_SIZE = 32 * 1024, READ_SIZE = 256 * 1024, LEAST_PIECE = 256 };

const xs_error xs_no_parser = {.code = XS_NO_MEMORY, .rule = "memory", .message = "out of memory"};

static void point_at(xs_parser *parser, xs_string bytes) {
  xs_reader *reader = &parser->reader;
  reader->p = reader->start = parser->step = parser->cursor.at = bytes.data;
  reader->end = xs_end(bytes);
}

static xs_width width_of(const xs_input *input) {
  return input->is_binary ? XS_WIDTH_BINARY : xs_decoder_width(&input->decoder);
}

/* Takes from the bytes read all that must outlive them. */
static void let_go(xs_parser *parser) {
  xs_count_lines(parser, parser->reader.p);
  parser->reader.start_offset += (uint64_t)(parser->reader.p - parser->reader.start);
  xs_join_text(parser);
}

/* Returns the bytes that are left over. Errors are reported here, while the bytes that they point at are at hand. */
static xs_string run(xs_parser *parser, xs_string bytes, bool last) {
  xs_encoding encoding = parser->input.decoder.encoding;
  point_at(parser, bytes);
  if (XS_HAS(BINARY_XML) && parser->input.is_binary)
    xs_binary_run(parser, last);
  else if (parser->schema->splitter)
    parser->schema->splitter->run(parser);
  else
    xs_run(parser);
  if (!parser->error.code) {
    if (last && encoding == parser->input.decoder.encoding)
      xs_end_document(parser);
    else
      let_go(parser);
  }
  if (parser->error.code) {
    xs_report_last(parser);
    return XS_STR("");
  }
  parser->cursor.width = width_of(&parser->input);
  return xs_span(parser->reader.p, parser->reader.end);
}

static void fail_memory(xs_parser *parser) {
  xs_out_of_memory(parser);
  xs_report_last(parser);
}

static void hold(xs_parser *parser, xs_string rest) {
  xs_input *input = &parser->input;
  input->pending.size = 0;
  if (!rest.size) {
    if (parser->heap.most) xs_buffer_free(&parser->heap, &input->pending);
    return;
  }
  if (!xs_buffer_reserve(&parser->heap, &input->pending, rest.size)) {
    fail_memory(parser);
    return;
  }
  memmove(input->pending.data, rest.data, rest.size);
  input->tried = input->pending.size = rest.size;
  if (input->is_binary) return;
  input->boundary = (xs_boundary){0};
  rest = xs_buffer_text(&input->pending);
  for (size_t size = 0; (size = xs_find_boundary(&input->boundary, rest)) != 0;)
    rest = xs_span(rest.data + size, xs_end(rest));
}

static size_t find_boundary(xs_input *input, xs_string bytes) {
  if (!input->is_binary) return xs_find_boundary(&input->boundary, bytes);
  size_t missing = input->wanted - input->pending.size;
  return missing <= bytes.size ? missing : 0;
}

/* Adds to the unfinished step up to where it may end, and reads it again there. It is also read whenever it has
   doubled, which finds a fault in it soon enough and keeps the time linear. */
static xs_string continue_step(xs_parser *parser, xs_string bytes) {
  xs_input *input = &parser->input;
  size_t boundary = find_boundary(input, bytes);
  xs_string taken = {bytes.data, boundary ? boundary : bytes.size};
  if (!xs_buffer_append(&parser->heap, &input->pending, taken))
    fail_memory(parser);
  else if (boundary || input->pending.size / 2 >= input->tried)
    hold(parser, run(parser, xs_buffer_text(&input->pending), false));
  return xs_span(xs_end(taken), xs_end(bytes));
}

/* Takes UTF-8, and returns what is left of it if the declaration names another encoding. */
static xs_string push(xs_parser *parser, xs_string bytes, bool last) {
  xs_input *input = &parser->input;
  xs_encoding encoding = input->decoder.encoding;
  while (bytes.size && input->pending.size && !parser->error.code) bytes = continue_step(parser, bytes);
  if (parser->error.code || encoding != input->decoder.encoding || !bytes.size) return bytes;
  bytes = run(parser, bytes, last);
  if (encoding != input->decoder.encoding) return bytes;
  hold(parser, bytes);
  return XS_STR("");
}

/* Gives the buffer room for a piece of input, and returns how much, or 0 after an error. */
static size_t make_room(xs_parser *parser, xs_buffer *buffer, size_t wanted) {
  bool keeps_size = parser->heap.most && buffer->capacity;
  size_t room = keeps_size ? buffer->capacity - 1 : xs_affordable(&parser->heap, LEAST_PIECE, wanted);
  if (xs_buffer_reserve(&parser->heap, buffer, room)) return room;
  fail_memory(parser);
  return 0;
}

static void decode_and_push(xs_parser *parser, xs_string bytes, bool last) {
  xs_input *input = &parser->input;
  if (input->decoder.encoding == XS_UTF8) bytes = push(parser, bytes, last);
  while (XS_HAS(ENCODINGS) && bytes.size && !parser->error.code) {
    size_t room = make_room(parser, &input->decoded,
                            bytes.size > DECODED_SIZE ? xs_piece_size(parser, DECODED_SIZE) : DECODED_SIZE);
    if (!room) return;
    size_t size = xs_decode(&input->decoder, &bytes, input->decoded.data, room);
    push(parser, (xs_string){input->decoded.data, size}, false);
  }
}

static bool can_read(xs_parser *parser, xs_string signature) {
  if (!XS_HAS(BINARY_XML) && xs_is_binary(signature)) return xs_fail_feature(&parser->error, "BINARY_XML", NULL);
  return xs_check_needs(parser->schema, &parser->error);
}

/* Returns the size of the byte order mark. */
static size_t read_signature(xs_parser *parser, xs_string signature) {
  xs_decoder *decoder = &parser->input.decoder;
  size_t mark_size = 0;
  parser->phase = XS_BEFORE_DECLARATION;
  if (!can_read(parser, signature) || !xs_decoder_start(decoder, signature, &mark_size, &parser->error)) {
    parser->error.position = parser->cursor.position;
    xs_report_last(parser);
  }
  parser->reader.encoding = decoder->encoding == XS_UTF8 ? NULL : decoder->name;
  parser->cursor.position.offset = mark_size;
  parser->input.is_binary = xs_is_binary(signature);
  parser->cursor.width = width_of(&parser->input);
  return mark_size;
}

static void push_signature(xs_parser *parser) {
  xs_string signature = {parser->input.signature, parser->input.signature_size};
  size_t mark_size = read_signature(parser, signature);
  decode_and_push(parser, xs_span(signature.data + mark_size, xs_end(signature)), false);
}

static const xs_error *last_error(const xs_parser *parser) { return parser->error.code ? &parser->error : NULL; }

const xs_error *xs_feed(xs_parser *parser, const void *data, size_t size) {
  if (!parser) return &xs_no_parser;
  xs_input *input = &parser->input;
  xs_string bytes = {size ? data : "", size};
  if (parser->phase == XS_FINISHED) xs_begin_document(parser);
  while (parser->phase == XS_BEFORE_SIGNATURE && bytes.size) {
    input->signature[input->signature_size++] = *bytes.data++;
    bytes.size--;
    if (input->signature_size == XS_SIGNATURE_SIZE) push_signature(parser);
  }
  if (!parser->error.code) decode_and_push(parser, bytes, false);
  return last_error(parser);
}

/* Ends the document, unless its last buffer has done so. */
static const xs_error *finish(xs_parser *parser) {
  xs_input *input = &parser->input;
  if (!parser->error.code && parser->phase == XS_BEFORE_SIGNATURE) push_signature(parser);
  if (!parser->error.code && input->decoder.held_size) push(parser, XS_STR("\xFF"), false);
  while (!parser->error.code && parser->phase != XS_FINISHED)
    hold(parser, run(parser, xs_buffer_text(&input->pending), true));
  parser->phase = XS_FINISHED;
  if (parser->error.code) return &parser->error;
  return parser->first_error.code ? &parser->first_error : NULL;
}

const xs_error *xs_finish(xs_parser *parser) {
  if (!parser) return &xs_no_parser;
  if (parser->phase == XS_FINISHED) xs_begin_document(parser);
  return finish(parser);
}

const xs_error *xs_parse_begun(xs_parser *parser, xs_string document) {
  if (!parser->options.copy_strings) {
    parser->borrowable = (uintptr_t)document.data;
    parser->borrowable_size = document.size;
  }
  xs_string signature = {document.data, document.size < XS_SIGNATURE_SIZE ? document.size : XS_SIGNATURE_SIZE};
  size_t mark_size = read_signature(parser, signature);
  decode_and_push(parser, xs_span(document.data + mark_size, xs_end(document)), true);
  return finish(parser);
}

const xs_error *xs_parse(xs_parser *parser, const void *data, size_t size) {
  if (!parser) return &xs_no_parser;
  xs_begin_document(parser);
  return xs_parse_begun(parser, (xs_string){size ? data : "", size});
}

const xs_error *xs_fail_io(xs_parser *parser, const char *action) {
  xs_fail(&parser->error, XS_IO, "io", NULL, "cannot %s: %s", action, strerror(errno));
  xs_report_last(parser);
  return finish(parser);
}

const xs_error *xs_parse_source(xs_parser *parser, xs_read_function *read, void *source) {
  if (!parser) return &xs_no_parser;
  xs_begin_document(parser);
  xs_buffer *buffer = &parser->input.file;
  size_t room = make_room(parser, buffer, xs_piece_size(parser, READ_SIZE));
  for (ptrdiff_t size = 0; !parser->error.code && (size = read(source, buffer->data, room)) != 0;) {
    if (size < 0) return xs_fail_io(parser, "read the input");
    xs_feed(parser, buffer->data, (size_t)size);
  }
  return finish(parser);
}
