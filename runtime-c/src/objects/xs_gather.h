/* Repetitions: they gather in their frame's block, and become exact arrays when they close.
   No function here sets an error; each fails only without memory. SPDX-License-Identifier: MIT-0 */
#ifndef XS_GATHER_H
#define XS_GATHER_H

#include "xs_parser.h"

bool xs_gather_close_open(xs_parser *parser, xs_frame *frame);
bool xs_gather_make_room(xs_parser *parser, xs_frame *frame, uint32_t array, uint32_t item_size, size_t size);

XS_INLINE bool xs_gather_close(xs_parser *parser, xs_frame *frame) {
  return !frame->gather.array || xs_gather_close_open(parser, frame);
}

/* Room for the next item of the array, which is given as in xs_field. The item counts once it is kept. */
XS_INLINE void *xs_gather_room(xs_parser *parser, xs_frame *frame, uint32_t array, uint32_t item_size) {
  xs_gather *gather = &frame->gather;
  if (XS_UNLIKELY(gather->array != array || (size_t)(gather->limit - gather->next) < item_size) &&
      !xs_gather_make_room(parser, frame, array, item_size, item_size))
    return NULL;
  return gather->next;
}

/* The items so far, where they lie. */
XS_INLINE xs_array xs_gathered(const xs_gather *gather) {
  char *start = xs_block_data(gather->block);
  return (xs_array){start, (size_t)(gather->next - start) / gather->item_size};
}

XS_INLINE void xs_gather_keep(xs_frame *frame, size_t item_size) { frame->gather.next += item_size; }

#endif
