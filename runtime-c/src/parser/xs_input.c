/* Brings the caller's bytes to the engine as UTF-8, and keeps a step that a cut has left unfinished.
   SPDX-License-Identifier: MIT-0 */
#include "xs_input.h"

#include <errno.h>

#include "xs_binary_reader.h"
#include "xs_needs.h"
#include "xs_report.h"
#include "xs_text.h"

enum { DECODED_SIZE = 32 * 1024, READ_SIZE = 256 * 1024, LEAST_PIECE = 256 };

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
    if (last && encoding == parser->reader.decoder.encoding && parser->reader.phase != XS_BEFORE_SIGNATURE)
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

/* The next document of a run starts in bytes that have been taken for the last one's. */
static void read_again(xs_parser *parser, xs_string bytes) {
  if (!xs_buffer_append(&parser->heap, &parser->input.returned, bytes)) fail_memory(parser);
  parser->input.pending.size = parser->input.undecoded.size = 0;
}

static void read_pending(xs_parser *parser, bool last) {
  xs_string rest = read_buffer(parser, xs_buffer_text(&parser->input.pending), last);
  if (XS_HAS(ENCODINGS) && parser->reader.phase == XS_BEFORE_SIGNATURE)
    read_again(parser, rest);
  else
    hold(parser, rest);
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
    read_pending(parser, false);
  return xs_span(xs_end(taken), xs_end(bytes));
}

static bool reads_on_in(const xs_parser *parser, xs_encoding encoding) {
  const xs_reader *reader = &parser->reader;
  return !reader->validator.error.code && reader->decoder.encoding == encoding && reader->phase != XS_BEFORE_SIGNATURE;
}

/* Takes UTF-8, and returns what is left of it where the encoding changes. */
static xs_string push_utf8(xs_parser *parser, xs_string bytes, bool last) {
  xs_encoding encoding = parser->reader.decoder.encoding;
  while (bytes.size && parser->input.pending.size && reads_on_in(parser, encoding))
    bytes = continue_step(parser, bytes);
  if (!bytes.size || !reads_on_in(parser, encoding)) return bytes;
  bytes = read_buffer(parser, bytes, last);
  if (!reads_on_in(parser, encoding)) return bytes;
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

/* Call it when the reader has dropped the decoder of a document, since another starts. */
static void take_back_decoded(xs_parser *parser, xs_encoding encoding) {
  xs_validator *validator = &parser->reader.validator;
  parser->input.last_encoding = encoding;
  validator->cursor.width = XS_WIDTH_UTF8;
  if (parser->input.undecoded.size) {
    read_again(parser, xs_buffer_text(&parser->input.undecoded));
    return;
  }
  xs_fail(&validator->error, XS_MALFORMED, "encoding", NULL, "the end of a document in %(%s%) cannot be found in a run",
          parser->reader.decoder.name);
  xs_report_last(validator);
}

/* No byte past the end of a run's document may be decoded unawares. So a document goes tag by tag, and what follows it
   byte by byte, of which those are kept that the reader has not yet made sense of. */
static xs_string piece_of_run(xs_parser *parser, xs_string bytes, size_t most) {
  xs_input *input = &parser->input;
  bool is_between = parser->reader.phase == XS_BETWEEN_DOCUMENTS;
  if (!is_between || (!input->pending.size && !parser->reader.decoder.held_size)) input->undecoded.size = 0;
  if (!is_between)
    return xs_up_to_tag_end(&parser->reader.decoder, (xs_string){bytes.data, bytes.size < most ? bytes.size : most});
  bytes.size = 1;
  if (!xs_buffer_append(&parser->heap, &input->undecoded, bytes)) fail_memory(parser);
  return bytes;
}

static xs_string push_decoded(xs_parser *parser, xs_string bytes) {
  xs_input *input = &parser->input;
  xs_decoder *decoder = &parser->reader.decoder;
  xs_encoding encoding = decoder->encoding;
  size_t room = make_room(parser, &input->decoded,
                          bytes.size > DECODED_SIZE ? xs_piece_size(parser, DECODED_SIZE) : DECODED_SIZE);
  if (!room) return bytes;
  xs_string piece = parser->reader.validator.options.many_documents ? piece_of_run(parser, bytes, room) : bytes;
  size_t size = xs_decode(decoder, &piece, input->decoded.data, room);
  push_utf8(parser, (xs_string){input->decoded.data, size}, false);
  if (decoder->encoding == XS_UTF8 && !parser->reader.validator.error.code) take_back_decoded(parser, encoding);
  return xs_span(piece.data, xs_end(bytes));
}

/* In one document of single bytes, a long stretch of ASCII is UTF-8 as it stands. Returns its size, or 0. */
static size_t ascii_in_place(const xs_parser *parser, xs_string bytes) {
  enum { WORTH_A_BUFFER = 4096 };
  if (xs_decoder_width(&parser->reader.decoder) != XS_WIDTH_BYTE || parser->reader.validator.options.many_documents)
    return 0;
  size_t size = (size_t)(xs_skip_ascii(bytes.data, xs_end(bytes)) - bytes.data);
  return size == bytes.size || size >= WORTH_A_BUFFER ? size : 0;
}

/* Takes some of the bytes, and returns the rest. */
static xs_string push_text(xs_parser *parser, xs_string bytes, bool last) {
  if (!XS_HAS(ENCODINGS) || parser->reader.decoder.encoding == XS_UTF8) return push_utf8(parser, bytes, last);
  size_t size = ascii_in_place(parser, bytes);
  if (!size) return push_decoded(parser, bytes);
  push_utf8(parser, (xs_string){bytes.data, size}, last && size == bytes.size);
  return xs_span(bytes.data + size, xs_end(bytes));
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
  /* Only the first of a run's documents in UTF-16 needs to say so. */
  if (decoder->encoding != XS_UTF8 && decoder->encoding == parser->input.last_encoding) decoder->has_mark = true;
  validator->cursor.position.offset += mark_size;
  parser->input.is_binary = xs_is_binary(signature);
  validator->cursor.width = width_of(parser);
  return mark_size;
}

static void push_signature(xs_parser *parser) {
  xs_string signature = {parser->input.signature, parser->input.signature_size};
  parser->input.signature_size = 0;
  xs_string rest = xs_span(signature.data + read_signature(parser, signature), xs_end(signature));
  while (rest.size && !parser->reader.validator.error.code) rest = push_text(parser, rest, false);
}

static xs_string push_some(xs_parser *parser, xs_string bytes, bool last) {
  xs_input *input = &parser->input;
  if (parser->reader.phase != XS_BEFORE_SIGNATURE) return push_text(parser, bytes, last);
  input->signature[input->signature_size++] = *bytes.data;
  if (input->signature_size == XS_SIGNATURE_SIZE) push_signature(parser);
  return xs_span(bytes.data + 1, xs_end(bytes));
}

static void push_returned(xs_parser *parser) {
  xs_input *input = &parser->input;
  const xs_error *error = &parser->reader.validator.error;
  while (XS_HAS(ENCODINGS) && input->returned.size && !error->code) {
    xs_buffer taken = input->returned;
    input->returned = (xs_buffer){0};
    xs_string rest = xs_buffer_text(&taken);
    while (rest.size && !input->returned.size && !error->code) rest = push_some(parser, rest, false);
    if (!error->code && !xs_buffer_append(&parser->heap, &input->returned, rest)) fail_memory(parser);
    xs_buffer_free(&parser->heap, &taken);
  }
}

void xs_push_input(xs_parser *parser, xs_string bytes, bool last) {
  while (bytes.size && !parser->reader.validator.error.code) {
    bytes = push_some(parser, bytes, last);
    push_returned(parser);
  }
}

/* Reads what waits for more input, although none will come. */
static void read_remainder(xs_parser *parser) {
  xs_decoder *decoder = &parser->reader.decoder;
  xs_encoding encoding = decoder->encoding;
  if (parser->reader.phase == XS_BEFORE_SIGNATURE) {
    push_signature(parser);
    return;
  }
  if (!decoder->held_size) {
    read_pending(parser, true);
  } else {
    decoder->held_size = 0;
    push_utf8(parser, XS_STR("\xFF"), false);
  }
  if (XS_HAS(ENCODINGS) && encoding != XS_UTF8 && decoder->encoding == XS_UTF8 && !parser->reader.validator.error.code)
    take_back_decoded(parser, encoding);
  push_returned(parser);
}

const xs_error *xs_end_input(xs_parser *parser) {
  xs_validator *validator = &parser->reader.validator;
  while (!validator->error.code && parser->reader.phase != XS_FINISHED) read_remainder(parser);
  parser->reader.phase = XS_FINISHED;
  if (validator->error.code) return &validator->error;
  return validator->first_error.code ? &validator->first_error : NULL;
}

const xs_error *xs_parse_begun(xs_parser *parser, xs_string document) {
  xs_validator *validator = &parser->reader.validator;
  if (validator->error.code) return xs_end_input(parser);
  if (!validator->options.copy_strings) {
    validator->document.borrowable = (uintptr_t)document.data;
    validator->document.borrowable_size = document.size;
  }
  xs_string signature = {document.data, document.size < XS_SIGNATURE_SIZE ? document.size : XS_SIGNATURE_SIZE};
  size_t mark_size = read_signature(parser, signature);
  xs_push_input(parser, xs_span(document.data + mark_size, xs_end(document)), true);
  return xs_end_input(parser);
}

const xs_error *xs_fail_io(xs_parser *parser, const char *action) {
  xs_fail(&parser->reader.validator.error, XS_IO, "io", NULL, "cannot %s: %s", action, strerror(errno));
  xs_report_last(&parser->reader.validator);
  return xs_end_input(parser);
}

const xs_error *xs_read_begun(xs_parser *parser, xs_read_function *read, void *source) {
  xs_buffer *buffer = &parser->input.file;
  size_t room = parser->reader.validator.error.code ? 0 : make_room(parser, buffer, xs_piece_size(parser, READ_SIZE));
  while (!parser->reader.validator.error.code) {
    errno = 0;
    ptrdiff_t size = read(source, buffer->data, room);
    if (size < 0 && errno != EINTR) return xs_fail_io(parser, "read the input");
    if (!size) break;
    if (size > 0) xs_push_input(parser, (xs_string){buffer->data, (size_t)size}, false);
  }
  return xs_end_input(parser);
}
