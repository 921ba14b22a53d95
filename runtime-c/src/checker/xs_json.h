/* Typed values as JSON. SPDX-License-Identifier: MIT-0 */
#ifndef XS_JSON_H
#define XS_JSON_H

#include "xscream.h"

/* Writes an element of the parser's results on one line. False without memory. */
bool xs_json_write(FILE *out, const xs_parser *parser, xs_any element);

/* The inside of a JSON string: text, and a name as {namespace}local. */
void xs_json_escape(FILE *out, xs_string text);
void xs_json_escape_name(FILE *out, const xs_name *name);

#endif
