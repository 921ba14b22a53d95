/* Fills structs for the engine, by the layout tables. Each function is false without memory, with the error set.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_BUILDER_H
#define XS_BUILDER_H

#include "xs_parser.h"

/* Gives the innermost frame its place in the field of the particle that took it, which is NULL for the root. */
bool xs_build_start(xs_parser *parser, const xs_state *particle, bool type_named);

/* Stores the attributes that the innermost frame's wildcard took, and empties `parser->attributes`. */
bool xs_build_attributes(xs_parser *parser);

bool xs_build_text(xs_parser *parser, xs_frame *frame, xs_string text);

/* The value is NULL if the element has none. */
bool xs_build_end(xs_parser *parser, const xs_value *value);

/* Stores a value that was read as `type`, which may derive from the field's own. */
bool xs_build_field(xs_parser *parser, const xs_field *field, char *holder, const xs_simple *type,
                    const xs_value *value);

/* Notes an ID of the innermost frame, for xs_find_id. */
bool xs_build_id(xs_parser *parser, xs_string id);

/* After a validity error: notes that a field has nothing, or that none has after the frame's state. */
bool xs_build_missing(xs_parser *parser, const xs_field *field, char *holder);
bool xs_build_unfinished(xs_parser *parser, const xs_frame *frame);

#endif
