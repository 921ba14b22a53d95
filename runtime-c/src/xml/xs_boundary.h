/* Where an unfinished step may end, so that tiny feeds do not retry it at every byte. SPDX-License-Identifier: MIT-0 */
#ifndef XS_BOUNDARY_H
#define XS_BOUNDARY_H

#include "xscream_value.h"

/* All zero stands before the step's first byte. */
typedef struct xs_boundary {
  uint8_t state;
  uint8_t closers; /* how many of "--" or "?" came last */
  char quote;
} xs_boundary;

/* Takes the step's next bytes. Returns how many lead up to a possible end, or 0 if none does. */
size_t xs_find_boundary(xs_boundary *boundary, xs_string bytes);

/* Past the first "-->", "]]>" or "?>" that lies wholly before `end`, or NULL. */
const char *xs_past_closer(const char *p, const char *end, xs_string closer);

#endif
