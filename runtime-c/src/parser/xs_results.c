/* The results of a parser's last document. SPDX-License-Identifier: MIT-0 */
#include "xs_parser.h"
#include "xs_report.h"

const xs_document *xs_private_results(const xs_parser *parser) { return xs_results_of(parser); }

xs_any xs_root(const xs_parser *parser) { return xs_document_root(xs_results_of(parser)); }

xs_any xs_actual(const xs_parser *parser, const void *field, xs_id id) {
  return xs_document_actual(xs_results_of(parser), field, id);
}

bool xs_is_missing(const xs_parser *parser, const void *field, xs_id id) {
  return xs_document_is_missing(xs_results_of(parser), field, id);
}

/* Elements that are still open have no place yet. */
static bool has_whole_structs(const xs_parser *parser) {
  const xs_validator *validator = &parser->reader.validator;
  return validator->document.record.name || (validator->frame == validator->document_frame && !validator->error.code);
}

xs_any xs_find_id(const xs_parser *parser, xs_string id) {
  return parser && has_whole_structs(parser) ? xs_document_find_id(xs_results_of(parser), id) : (xs_any){0};
}

/* The parser is the callback's own, and constant only so that no call there can start another parse. */
bool xs_reject(const xs_parser *parser, const char *message) {
  if (parser) xs_prepare_rejection(&((xs_parser *)parser)->reader.validator, message ? message : "");
  return false;
}

xs_document *xs_detach(xs_parser *parser) {
  if (!parser || parser->reader.phase != XS_FINISHED || !xs_root(parser).name) return NULL;
  return xs_move_results(&parser->reader.validator.document);
}
