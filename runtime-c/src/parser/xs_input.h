/* What the readers of files need of the input. SPDX-License-Identifier: MIT-0 */
#ifndef XS_INPUT_H
#define XS_INPUT_H

#include "xs_parser.h"

/* What a call on a NULL parser returns. */
extern const xs_error xs_no_parser;

/* xs_parse, after xs_begin_document. */
const xs_error *xs_parse_begun(xs_parser *parser, xs_string document);

/* Ends the document with the error that errno names. */
const xs_error *xs_fail_io(xs_parser *parser, const char *action);

#endif
