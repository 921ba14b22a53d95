/* Repetitions: they gather in their frame's block, and become exact arrays when they close.
   No function here sets an error; each fails only without memory. SPDX-License-Identifier: MIT-0 */
#ifndef XS_GATHER_H
#define XS_GATHER_H

#include "xs_parser.h"

bool xs_gather_close_open(xs_parser *parser, xs_frame *frame);
bool xs_gather_make_room(xs_parser *parser, xs_frame *frame, uint32_t array, uint32_t item_size, size_t size);
void *xs_gather_open_or_grow(xs_parser *parser, xs_frame *frame, uint32_t array, uint32_t item_size);

XS_INLINE bool xs_gather_close(xs_parser *parser, xs_frame *frame) {
  return !frame->gather.array || xs_gather_close_open(parser, frame);
}

/* Room for the next item of the array, which is given as in xs_field. The item counts once it is kept. */
XS_INLINE void *xs_gather_room(xs_parser *parser, xs_frame *frame, uint32_t array, uint32_t item_size) {
  xs_gather *gather = &frame->gather;
  if (XS_UNLIKELY(gather->array != array || (size_t)(gather->limit - gather->next) < item_size))
    return xs_gather_open_or_grow(parser, frame, array, item_size);
  return gather->next;
}

/* Clears in whole pieces, up to `limit`: what lies past the object is not yet in use. */
XS_INLINE char *xs_cleared_below(char *object, size_t size, const char *limit) {
  enum { PIECE = 64 };
  if (XS_UNLIKELY(size > 8 * PIECE || (size_t)(limit - object) < size + PIECE)) return memset(object, 0, size);
  size_t done = 0;
  do memset(object + done, 0, PIECE);
  while ((done += PIECE) < size);
  return object;
}

/* The struct that has the field, or a cleared item of its array; NULL without memory. */
XS_INLINE char *xs_holder_of(xs_parser *parser, xs_frame *frame, const xs_field *field) {
  if (!field->array) return frame->object;
  char *item = xs_gather_room(parser, frame, field->array, field->item_size);
  return item ? xs_cleared_below(item, field->item_size, frame->gather.limit) : NULL;
}

/* The items so far, where they lie. */
XS_INLINE xs_array xs_gathered(const xs_gather *gather) {
  char *start = xs_block_data(gather->block);
  return (xs_array){start, (size_t)(gather->next - start) / gather->item_size};
}

XS_INLINE void xs_gather_keep(xs_frame *frame, size_t item_size) { frame->gather.next += item_size; }

#endif
