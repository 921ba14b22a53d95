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
  xs_validator *validator = &parser->reader.validator;
  xs_tokenizer *xml = &validator->xml;
  xml->p = xml->start = validator->step = validator->cursor.at = bytes.data;
  xml->end = xs_end(bytes);
}

static xs_width width_of(const xs_parser *parser) {
  return parser->input.is_binary ? XS_WIDTH_BINARY : xs_decoder_width(&parser->reader.decoder);
}

/* Takes from the bytes read all that must outlive them. */
static void release_buffer(xs_parser *parser) {
  xs_validator *validator = &parser->reader.validator;
  xs_count_lines(validator, validator->xml.p);
  validator->xml.start_offset += (uint64_t)(validator->xml.p - validator->xml.start);
  xs_join_text(validator);
}

/* Returns the bytes that are left over. Errors are reported here, while the bytes that they point at are at hand. */
static xs_string read_buffer(xs_parser *parser, xs_string bytes, bool last) {
  xs_validator *validator = &parser->reader.validator;
  xs_encoding encoding = parser->reader.decoder.encoding;
  point_at(parser, bytes);
  if (XS_HAS(BINARY_XML) && parser->input.is_binary)
    xs_read_binary_steps(&parser->reader, last);
  else if (validator->schema->splitter)
    validator->schema->splitter->read_steps(parser);
  else
    xs_read_steps(&parser->reader);
  if (!validator->error.code) {
    if (last && encoding == parser->reader.decoder.encoding)
      xs_end_document(&parser->reader);
    else
      release_buffer(parser);
  }
  if (validator->error.code) {
    xs_report_last(validator);
    return XS_STR("");
  }
  validator->cursor.width = width_of(parser);
  return xs_span(validator->xml.p, validator->xml.end);
}

static void fail_memory(xs_parser *parser) {
  xs_out_of_memory(&parser->reader.validator);
  xs_report_last(&parser->reader.validator);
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
  for (size_t size = xs_find_boundary(&input->boundary, rest); size; size = xs_find_boundary(&input->boundary, rest))
    rest = xs_span(rest.data + size, xs_end(rest));
}

static size_t find_boundary(xs_parser *parser, xs_string bytes) {
  xs_input *input = &parser->input;
  if (!input->is_binary) return xs_find_boundary(&input->boundary, bytes);
  size_t missing = parser->reader.wanted - input->pending.size;
  return missing <= bytes.size ? missing : 0;
}

/* Adds to the unfinished step up to where it may end, and reads it again there. It is also read whenever it has
   doubled, which finds a fault in it soon enough and keeps the time linear. */
static xs_string continue_step(xs_parser *parser, xs_string bytes) {
  xs_input *input = &parser->input;
  size_t boundary = find_boundary(parser, bytes);
  xs_string taken = {bytes.data, boundary ? boundary : bytes.size};
  if (!xs_buffer_append(&parser->heap, &input->pending, taken))
    fail_memory(parser);
  else if (boundary || input->pending.size / 2 >= input->tried)
    hold(parser, read_buffer(parser, xs_buffer_text(&input->pending), false));
  return xs_span(xs_end(taken), xs_end(bytes));
}

/* Takes UTF-8, and returns what is left of it if the declaration names another encoding. */
static xs_string push_utf8(xs_parser *parser, xs_string bytes, bool last) {
  xs_input *input = &parser->input;
  xs_encoding encoding = parser->reader.decoder.encoding;
  while (bytes.size && input->pending.size && !parser->reader.validator.error.code)
    bytes = continue_step(parser, bytes);
  if (parser->reader.validator.error.code || encoding != parser->reader.decoder.encoding || !bytes.size) return bytes;
  bytes = read_buffer(parser, bytes, last);
  if (encoding != parser->reader.decoder.encoding) return bytes;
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
  if (parser->reader.decoder.encoding == XS_UTF8) bytes = push_utf8(parser, bytes, last);
  while (XS_HAS(ENCODINGS) && bytes.size && !parser->reader.validator.error.code) {
    size_t room = make_room(parser, &input->decoded,
                            bytes.size > DECODED_SIZE ? xs_piece_size(parser, DECODED_SIZE) : DECODED_SIZE);
    if (!room) return;
    size_t size = xs_decode(&parser->reader.decoder, &bytes, input->decoded.data, room);
    push_utf8(parser, (xs_string){input->decoded.data, size}, false);
  }
}

static bool can_read(xs_parser *parser, xs_string signature) {
  xs_validator *validator = &parser->reader.validator;
  if (!XS_HAS(BINARY_XML) && xs_is_binary(signature)) return xs_fail_feature(&validator->error, "BINARY_XML", NULL);
  return xs_check_needs(validator->schema, &validator->error);
}

/* Returns the size of the byte order mark. */
static size_t read_signature(xs_parser *parser, xs_string signature) {
  xs_validator *validator = &parser->reader.validator;
  xs_decoder *decoder = &parser->reader.decoder;
  size_t mark_size = 0;
  parser->reader.phase = XS_BEFORE_DECLARATION;
  if (!can_read(parser, signature) || !xs_decoder_start(decoder, signature, &mark_size, &validator->error)) {
    validator->error.position = validator->cursor.position;
    xs_report_last(validator);
  }
  validator->xml.encoding = decoder->encoding == XS_UTF8 ? NULL : decoder->name;
  validator->cursor.position.offset = mark_size;
  parser->input.is_binary = xs_is_binary(signature);
  validator->cursor.width = width_of(parser);
  return mark_size;
}

static void push_signature(xs_parser *parser) {
  xs_string signature = {parser->input.signature, parser->input.signature_size};
  size_t mark_size = read_signature(parser, signature);
  decode_and_push(parser, xs_span(signature.data + mark_size, xs_end(signature)), false);
}

static const xs_error *last_error(const xs_parser *parser) {
  return parser->reader.validator.error.code ? &parser->reader.validator.error : NULL;
}

const xs_error *xs_feed(xs_parser *parser, const void *data, size_t size) {
  if (!parser) return &xs_no_parser;
  xs_input *input = &parser->input;
  xs_string bytes = {size ? data : "", size};
  if (parser->reader.phase == XS_FINISHED) xs_begin_document(parser, UINT64_MAX);
  while (parser->reader.phase == XS_BEFORE_SIGNATURE && bytes.size) {
    input->signature[input->signature_size++] = *bytes.data++;
    bytes.size--;
    if (input->signature_size == XS_SIGNATURE_SIZE) push_signature(parser);
  }
  if (!parser->reader.validator.error.code) decode_and_push(parser, bytes, false);
  return last_error(parser);
}

/* Ends the document, unless its last buffer has done so. */
static const xs_error *finish_input(xs_parser *parser) {
  xs_validator *validator = &parser->reader.validator;
  xs_input *input = &parser->input;
  if (!validator->error.code && parser->reader.phase == XS_BEFORE_SIGNATURE) push_signature(parser);
  if (!validator->error.code && parser->reader.decoder.held_size) push_utf8(parser, XS_STR("\xFF"), false);
  while (!validator->error.code && parser->reader.phase != XS_FINISHED)
    hold(parser, read_buffer(parser, xs_buffer_text(&input->pending), true));
  parser->reader.phase = XS_FINISHED;
  if (validator->error.code) return &validator->error;
  return validator->first_error.code ? &validator->first_error : NULL;
}

const xs_error *xs_finish(xs_parser *parser) {
  if (!parser) return &xs_no_parser;
  if (parser->reader.phase == XS_FINISHED) xs_begin_document(parser, UINT64_MAX);
  return finish_input(parser);
}

const xs_error *xs_parse_begun(xs_parser *parser, xs_string document) {
  xs_validator *validator = &parser->reader.validator;
  if (validator->error.code) return finish_input(parser);
  if (!validator->options.copy_strings) {
    validator->document.borrowable = (uintptr_t)document.data;
    validator->document.borrowable_size = document.size;
  }
  xs_string signature = {document.data, document.size < XS_SIGNATURE_SIZE ? document.size : XS_SIGNATURE_SIZE};
  size_t mark_size = read_signature(parser, signature);
  decode_and_push(parser, xs_span(document.data + mark_size, xs_end(document)), true);
  return finish_input(parser);
}

const xs_error *xs_parse(xs_parser *parser, const void *data, size_t size) {
  if (!parser) return &xs_no_parser;
  xs_begin_document(parser, size);
  return xs_parse_begun(parser, (xs_string){size ? data : "", size});
}

const xs_error *xs_fail_io(xs_parser *parser, const char *action) {
  xs_fail(&parser->reader.validator.error, XS_IO, "io", NULL, "cannot %s: %s", action, strerror(errno));
  xs_report_last(&parser->reader.validator);
  return finish_input(parser);
}

const xs_error *xs_parse_source(xs_parser *parser, xs_read_function *read, void *source) {
  if (!parser) return &xs_no_parser;
  xs_begin_document(parser, UINT64_MAX);
  xs_buffer *buffer = &parser->input.file;
  size_t room = parser->reader.validator.error.code ? 0 : make_room(parser, buffer, xs_piece_size(parser, READ_SIZE));
  while (!parser->reader.validator.error.code) {
    ptrdiff_t size = read(source, buffer->data, room);
    if (size < 0) return xs_fail_io(parser, "read the input");
    if (!size) break;
    xs_feed(parser, buffer->data, (size_t)size);
  }
  return finish_input(parser);
}
