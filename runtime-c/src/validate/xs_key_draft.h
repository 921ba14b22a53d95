/* Works out one transition of the automaton of keys. SPDX-License-Identifier: MIT-0 */
#ifndef XS_KEY_DRAFT_H
#define XS_KEY_DRAFT_H

#include "xs_key_states.h"

/* The state of a child as bytes, which are the same for states that are the same. They last until the next call, and
   are absent without memory. `from` is NULL under a parent that is not watched. */
xs_string xs_draft_key_state(xs_heap *heap, xs_key_automaton *automaton, const xs_key_state *from,
                             const xs_element *element);

/* Makes a state of such bytes, in aligned room of their size. */
xs_key_state *xs_settle_key_state(void *room, xs_string draft);

void xs_key_draft_free(xs_heap *heap, xs_key_automaton *automaton);

#endif
