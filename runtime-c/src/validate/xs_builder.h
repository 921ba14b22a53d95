/* Fills structs for the engine, by the layout tables. Each function is false without memory, with the error set.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_BUILDER_H
#define XS_BUILDER_H

#include "xs_validator.h"

/* Gives the innermost frame its place in the field of the particle that took it, which is NULL for the root. */
bool xs_build_start(xs_validator *validator, const xs_state *particle, bool type_named);

/* Gives the frame of a root or a record its object, and describes it. False without memory, and no error is set. */
bool xs_new_top(xs_document *document, xs_frame *frame, xs_any *top);

/* Stores the attributes that the innermost frame's wildcard took, and empties `validator->attributes`. */
bool xs_build_attributes(xs_validator *validator);

bool xs_build_text(xs_validator *validator, xs_frame *frame, xs_string text);

/* Before a child that does not move the frame on. A fast path may have taken its tag for that of a later field, and
   closed the array that the frame is in, whose items may yet go on. */
bool xs_resume_array(xs_validator *validator, xs_frame *frame);

/* The value is NULL if the element has none. */
bool xs_build_end(xs_validator *validator, const xs_value *value);

/* After a validity error: says that no field has anything after the frame's state. */
bool xs_build_unfinished(xs_validator *validator, const xs_frame *frame);

/* xs_build_field.c */

/* Stores a value that was read as `type`, which may derive from the field's own, in a field of the innermost struct. */
bool xs_build_field(xs_validator *validator, const xs_field *field, const xs_simple *type, const xs_value *value);

/* The same for the innermost frame's `leaf`. The value is NULL if that is nil. */
bool xs_build_leaf(xs_validator *validator, const xs_value *value);

/* After a validity error: says that a field has nothing. */
bool xs_build_missing(xs_validator *validator, const xs_field *field, char *container);

/* xs_build_tag.c: the extras of the innermost frame's start tag. */
bool xs_build_tag(xs_validator *validator, const xs_field *field, bool type_named);
bool xs_build_instance_attribute(xs_validator *validator, const xs_attribute *attribute);

#endif
