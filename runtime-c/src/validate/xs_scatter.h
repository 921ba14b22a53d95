/* Children that do not come field by field: open content, and the members of an xs:all that may repeat.
   SPDX-License-Identifier: MIT-0

   Several arrays of a struct are then open at once. The frame's `open_array` is the one in use and the others wait
   here, so that all other code sees one. The order of the children becomes an extra of the struct. Each function that
   gives a bool is false without memory, with the error set. */
#ifndef XS_SCATTER_H
#define XS_SCATTER_H

#include "xs_validator.h"

typedef struct xs_scatter {
  xs_buffer arrays; /* xs_open_array */
  xs_buffer places; /* xs_child_place */
  size_t previous;  /* where the array waits that was in use before the last turn */
} xs_scatter;

XS_INLINE bool xs_is_scattered(const xs_frame *frame) { return XS_HAS(XSD11) && frame->flags & XS_FRAME_SCATTERED; }

XS_INLINE bool xs_scatters(const xs_type *type, const xs_field *field) {
  return XS_HAS(XSD11) && XS_UNLIKELY(field->is_open || xs_is_counted_all(type));
}

/* The frame's arrays besides its `open_array`. Some may not be open. */
XS_INLINE size_t xs_waiting_count(const xs_frame *frame) {
  return xs_is_scattered(frame) ? XS_ITEM_COUNT(xs_open_array, frame->scatter->arrays) : 0;
}

XS_INLINE xs_open_array *xs_waiting_array(const xs_frame *frame, size_t index) {
  return XS_ITEMS(xs_open_array, frame->scatter->arrays) + index;
}

/* Before a child of open content, in any mode. */
bool xs_admit_open_child(xs_validator *validator, xs_frame *frame);

/* Before a child or a text that `xs_scatters`: notes its place, and takes its field's array into use. */
bool xs_turn_to_field(xs_validator *validator, xs_frame *frame, const xs_field *field);

/* After open content has been stored: the array that was in use before is so again. */
void xs_turn_back(xs_frame *frame);

/* Takes the last child of a scattered frame out of its array again. */
void xs_drop_scattered_child(xs_frame *frame, const xs_undo *undo);

/* At the end of a scattered frame that has a struct, before its `open_array` closes. */
bool xs_end_scatter(xs_validator *validator, xs_frame *frame);

void xs_abandon_scatter(xs_frame *frame);
void xs_free_scatter(xs_heap *heap, xs_frame *frame);

#endif
