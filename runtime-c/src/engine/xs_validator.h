/* Validates a document's elements and text as the driver meets them, and passes them on as events or to the builder.
   Each function returns whether to go on. SPDX-License-Identifier: MIT-0 */
#ifndef XS_VALIDATOR_H
#define XS_VALIDATOR_H

#include "xs_parser.h"

/* `outer_bindings` is how many were in scope before the tag. */
bool xs_validate_start(xs_parser *parser, const xs_tag *tag, uint32_t outer_bindings);
bool xs_validate_text(xs_parser *parser, xs_string text, const char *at);
bool xs_validate_end(xs_parser *parser, const char *at);

/* Ends a run of mixed text, which in a struct is one item. */
bool xs_end_mixed_text(xs_parser *parser);

/* xs_attributes.c: for the innermost frame. It leaves in `parser->attributes` those for the event or the wildcard. */
bool xs_validate_attributes(xs_parser *parser, const xs_tag *tag);

/* xs_instance.c: xsi:type and xsi:nil. */
const xs_tag_attribute *xs_find_instance_attribute(const xs_tag *tag, xs_string local);
bool xs_is_instance_attribute(uint32_t ns, xs_string local);
bool xs_may_stand_for(const xs_type *type, const xs_element *element);
bool xs_apply_xsi_type(xs_parser *parser, const xs_tag_attribute *attribute, bool *applied);
bool xs_apply_xsi_nil(xs_parser *parser, const xs_tag_attribute *attribute);

#endif
