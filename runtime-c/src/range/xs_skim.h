/* Finds the outline of some bytes, several times as fast as they can be parsed. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SKIM_H
#define XS_SKIM_H

#include "xs_outline.h"

enum { XS_MOST_SKIMMED_TAGS = 64 * 1024 };

/* Room to work in, which needs no initializing. */
typedef struct xs_skim_room {
  uint32_t tags[XS_MOST_SKIMMED_TAGS + 1];
  uint32_t open[XS_MOST_SKIMMED_TAGS + 2];
} xs_skim_room;

/* What starts and ends each lexical state but the first. */
extern const xs_string xs_openers[XS_LEXICAL_STATES], xs_closers[XS_LEXICAL_STATES];

/* The bytes stand at `offset`, reach from one "<" to before another or to the file's end, and hold at most
   XS_MOST_SKIMMED_TAGS of them. */
void xs_skim(xs_heap *heap, xs_skim_room *room, xs_string bytes, uint64_t offset, xs_lexical_state state,
             xs_outline *outline);

#endif
