/* xs:unique, xs:key and xs:keyref, in time linear in the document. SPDX-License-Identifier: MIT-0

   Each function is about the innermost frame, reports errors, and returns whether to go on. So a fast path calls them
   after its step's last possible miss, and before its events. `at` lies in the document's own buffer. */
#ifndef XS_KEYS_H
#define XS_KEYS_H

#include "xs_key_states.h"

bool xs_keys_open(xs_validator *validator, const char *at);

/* Gives the frame its state and its flags. `at` is its start tag. */
XS_INLINE bool xs_keys_enter(xs_validator *validator, const xs_key_state *state, const char *at) {
  validator->frame->key_state = state;
  validator->frame->flags |= state->flags;
  return !(state->flags & XS_FRAME_KEYED) || xs_keys_open(validator, at);
}

/* The same, with the transition. */
bool xs_keys_start(xs_validator *validator, const char *at);

/* The rest is for a frame that is XS_FRAME_KEYED. */

/* For each attribute as written, and then for each default. `at` is its name, or for a default the tag. */
bool xs_keys_attribute(xs_validator *validator, uint32_t ns, xs_string local, const xs_value *value, const char *at);

/* The same in two parts, of which the first may be remembered with the state. It gives the height of the one slot that
   takes the attribute, or 0 if none does. Only xs_keys_attribute can fill several. */
#define XS_SEVERAL_SLOTS UINT32_MAX
uint32_t xs_attribute_slot(const xs_key_state *state, uint32_t ns, xs_string local);
bool xs_keys_take_value(xs_validator *validator, uint32_t height, const xs_value *value, const char *at);

/* After the attributes, it may be told to have a large table ready for the element's end. That changes no result. */
void xs_keys_look_ahead(xs_validator *validator);

/* `value` is read only if the state `takes_value`, and is NULL if the element has none. `at` is the end tag, or the
   start tag if that is empty. */
bool xs_keys_end(xs_validator *validator, const xs_value *value, const char *at);

/* In place of all the above, for an element that is whole within its step and has no scope, if its fields are all its
   own attributes. The values must lie in a fast step's window, and fill no slot twice. */
bool xs_keys_open_briefly(xs_validator *validator, const xs_key_state *state);
bool xs_keys_lend_value(xs_validator *validator, uint32_t height, const xs_value *value);
bool xs_keys_end_briefly(xs_validator *validator, const xs_key_state *state, const char *at);

void xs_keys_reset(xs_keys *keys);
void xs_keys_free(xs_heap *heap, xs_keys *keys);

#endif
