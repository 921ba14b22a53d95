/* The two fast paths: generated direct code, and the table loop for the types that have none. Both take only whole
   steps of valid input, and leave the rest to the engine. SPDX-License-Identifier: MIT-0 */
#ifndef XS_FAST_H
#define XS_FAST_H

#include "xs_parser.h"

XS_INLINE bool xs_is_fast_frame(const xs_parser *parser, const xs_frame *frame) {
  return frame->type->states && frame->type->model == XS_MODEL_RUNS && !(frame->flags & XS_FRAME_ENGINE_ONLY) &&
         (frame->object || !parser->builds);
}

XS_INLINE bool xs_may_go_fast(const xs_parser *parser) {
  return XS_HAS(FAST_PATHS) && xs_is_fast_frame(parser, parser->frame) && xs_is_between_children(parser) &&
         !parser->reader.entity && !parser->reader.dtd.elements.count && parser->reader.stride;
}

/* Takes as many steps as they can. A callback or a lack of memory may set the error. */
void xs_go_fast(xs_parser *parser);

/* xs_table_loop.c: the same, up to `parser->limit`. */
void xs_run_tables(xs_parser *parser);

/* xs_table_nodes.c: elements that a wildcard admits and nothing declares. The first takes one start tag for the
   wildcard of the state `target`, and returns the end of its step or NULL. The second starts in such an element, and
   takes all steps up to the next end tag that needs a frame; false at a miss. */
const char *xs_take_node(xs_parser *parser, xs_frame *frame, uint32_t target, const char *p);
bool xs_take_nodes(xs_parser *parser, const char **at);

#endif
