/* The two fast paths: generated direct code, and the table loop for the types that have none. Both take only whole
   steps of valid input, and leave the rest to the engine. SPDX-License-Identifier: MIT-0 */
#ifndef XS_FAST_H
#define XS_FAST_H

#include "xs_reader.h"

XS_INLINE bool xs_is_fast_frame(const xs_reader *reader, const xs_frame *frame) {
  return frame->type->states && frame->type->model == XS_MODEL_ONE_COUNTER && !(frame->flags & XS_FRAME_ENGINE_ONLY) &&
         (frame->object || !reader->validator.builds);
}

/* The memory of tags reads more frames than the tables do, and the root's start tag. */
XS_INLINE bool xs_may_go_fast(const xs_reader *reader) {
  const xs_validator *validator = &reader->validator;
  bool is_recalling = xs_is_recalling(&reader->memory);
  bool is_in_place = xs_is_between_children(reader) ? xs_is_fast_frame(reader, validator->frame) ||
                                                          (is_recalling && validator->frame->type->states)
                                                    : is_recalling && reader->phase == XS_IN_PROLOG;
  return XS_HAS(FAST_PATHS) && is_in_place && !validator->xml.entity && !validator->xml.dtd.elements.count &&
         validator->xml.fast_limit;
}

/* Takes as many steps as they can. A callback or a lack of memory may set the error. */
void xs_go_fast(xs_reader *reader);

/* xs_table_loop.c: the same, up to `reader->limit`. */
void xs_table_loop(xs_reader *reader);

/* xs_table_nodes.c: elements that a wildcard admits and nothing declares. The first takes one start tag for the
   wildcard of the state `target`, and returns the end of its step or NULL. The second starts in such an element, and
   takes all steps up to the next end tag that needs a frame; false at a miss. */
const char *xs_take_node(xs_reader *reader, xs_frame *frame, uint32_t target, const char *p);
bool xs_take_nodes(xs_reader *reader, const char **at);

#endif
