/* xs:unique, xs:key and xs:keyref, in time linear in the document. SPDX-License-Identifier: MIT-0

   Paths are matched against the open frames, so nothing is kept for an element that no path can reach. Each function
   is about the innermost frame, and returns whether to go on. */
#ifndef XS_KEYS_H
#define XS_KEYS_H

#include "xs_validator.h"

/* For an element that has constraints, or whose parent is XS_FRAME_WATCHED. Sets the frame's flags. */
bool xs_keys_start(xs_validator *validator, const char *at);

/* For a frame that is XS_FRAME_KEYED. An element's value is NULL if it has none. */
bool xs_keys_attribute(xs_validator *validator, uint32_t ns, const xs_attribute *attribute, const char *at);
bool xs_keys_end(xs_validator *validator, const xs_value *value, const char *at);

/* Counts the lines up to each selected element that is open, since the cursor never goes back. */
void xs_keys_locate(xs_validator *validator);

void xs_keys_reset(xs_keys *keys);
void xs_keys_free(xs_heap *heap, xs_keys *keys);

#endif
