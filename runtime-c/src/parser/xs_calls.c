/* The calls that parse bytes. SPDX-License-Identifier: MIT-0 */
#include "xs_input.h"

const xs_error xs_no_parser = {.code = XS_NO_MEMORY, .rule = "memory", .message = "out of memory"};

const xs_error *xs_enter_parser(xs_parser *parser) {
  static const xs_error busy = {
      .code = XS_INVALID, .rule = "reentry", .message = "a callback cannot parse with its own parser"};
  if (!parser) return &xs_no_parser;
  if (parser->is_busy) return &busy;
  parser->is_busy = true;
  return NULL;
}

const xs_error *xs_leave_parser(xs_parser *parser, const xs_error *error) {
  parser->is_busy = false;
  return error;
}

const xs_error *xs_feed(xs_parser *parser, const void *data, size_t size) {
  const xs_error *refusal = xs_enter_parser(parser);
  if (refusal) return refusal;
  const xs_error *error = &parser->reader.validator.error;
  if (parser->reader.phase == XS_FINISHED) xs_begin_document(parser, UINT64_MAX);
  xs_push_input(parser, (xs_string){data, size}, false);
  return xs_leave_parser(parser, error->code ? error : NULL);
}

const xs_error *xs_finish(xs_parser *parser) {
  const xs_error *refusal = xs_enter_parser(parser);
  if (refusal) return refusal;
  if (parser->reader.phase == XS_FINISHED) xs_begin_document(parser, UINT64_MAX);
  return xs_leave_parser(parser, xs_end_input(parser));
}

const xs_error *xs_parse(xs_parser *parser, const void *data, size_t size) {
  const xs_error *refusal = xs_enter_parser(parser);
  if (refusal) return refusal;
  xs_begin_document(parser, size);
  return xs_leave_parser(parser, xs_parse_begun(parser, (xs_string){size ? data : "", size}));
}

const xs_error *xs_parse_source(xs_parser *parser, xs_read_function *read, void *source) {
  const xs_error *refusal = xs_enter_parser(parser);
  if (refusal) return refusal;
  xs_begin_document(parser, UINT64_MAX);
  return xs_leave_parser(parser, xs_read_begun(parser, read, source));
}
