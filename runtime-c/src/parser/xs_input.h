/* What the readers of files need of the input. SPDX-License-Identifier: MIT-0 */
#ifndef XS_INPUT_H
#define XS_INPUT_H

#include "xs_parser.h"

/* What a call on a NULL parser returns. */
extern const xs_error xs_no_parser;

/* xs_calls.c: each public call that parses stands between these two. The first returns why the parser cannot take it,
   or NULL. The second passes the error on. */
const xs_error *xs_enter_parser(xs_parser *parser);
const xs_error *xs_leave_parser(xs_parser *parser, const xs_error *error);

/* xs_input.c: each comes after xs_begin_document. With `last`, no more bytes follow. */
void xs_push_input(xs_parser *parser, xs_string bytes, bool last);

/* These end the document, and return its verdict. */
const xs_error *xs_end_input(xs_parser *parser);
const xs_error *xs_parse_begun(xs_parser *parser, xs_string document);
const xs_error *xs_read_begun(xs_parser *parser, xs_read_function *read, void *source);
const xs_error *xs_fail_io(xs_parser *parser, const char *action); /* with the error that errno names */

/* xs_file.c: reads the next piece of a parser's input. In a run of documents it never waits for more than the next
   document needs. */
ptrdiff_t xs_read_stream(const xs_parser *parser, FILE *stream, void *buffer, size_t size);

#endif
