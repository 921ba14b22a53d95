/* All selectors and fields of identity constraints, as one automaton over element names. SPDX-License-Identifier: MIT-0

   Each parser builds the states that its documents reach, so that a tag costs one transition however many constraints
   there are. Past a bound on their memory, a new state lasts only as long as its element. */
#ifndef XS_KEY_STATES_H
#define XS_KEY_STATES_H

#include "xs_validator.h"

/* A selector on its way, at a node of xs_selectors.h. Scopes are the open elements with constraints; 0 is the
   innermost. */
typedef struct xs_selector_thread {
  uint32_t scope, node;
} xs_selector_thread;

/* The values of fields stand in a stack of slots. A state names one by its height: 1 is the top, once the element's own
   slots are there. */
typedef struct xs_field_thread {
  const xs_path *path;
  uint32_t steps_taken, height;
} xs_field_thread;

/* A constraint whose selector picks the element. Those of outer scopes come first, and then the schema's order holds.
 */
typedef struct xs_pick {
  const xs_identity *identity;
  uint32_t scope;
  uint32_t first_field; /* in the state's `field_heights`; the same for picks with the same fields */
  uint32_t group;       /* numbers the picks with this scope and these fields, which share one lookup */
  uint32_t is_last;     /* of its group; a whole word, since states are compared as bytes */
} xs_pick;

typedef struct xs_key_state {
  uint32_t flags;  /* of its frame. Without XS_FRAME_KEYED, the element is neither picked nor a field nor a scope. */
  bool is_lasting; /* it may be remembered, and so may a transition between two such, until the validator's release */
  bool opens_scope, takes_value; /* the second: a field is the element's own value */
  uint32_t slot_count, group_count;
  uint32_t selector_count, field_count, arrival_count, pick_count;
  const xs_selector_thread *selectors;
  const xs_field_thread *fields;   /* those that may go on below */
  const xs_field_thread *arrivals; /* those that end at the element or at its attributes */
  const xs_pick *picks;
  const uint32_t *field_heights;
} xs_key_state;

/* The state that decides about a frame's children, or NULL if no constraint can reach them. */
XS_INLINE const xs_key_state *xs_watching_state(const xs_frame *frame) {
  return frame->flags & XS_FRAME_WATCHED ? frame->key_state : NULL;
}

/* Whether a child needs a state at all. */
XS_INLINE bool xs_concerns_keys(const xs_frame *parent, const xs_element *element) {
  return XS_HAS(KEYS) && (parent->flags & XS_FRAME_WATCHED || element->identity_count);
}

/* A transition that has been worked out. For a type in the place of an element, see xs_keys_ignore_content. */
typedef struct xs_key_transition {
  const xs_key_state *from;
  const void *by;
  const xs_key_state *to;
} xs_key_transition;

XS_INLINE xs_key_transition *xs_transition_slot(const xs_key_automaton *automaton, const xs_key_state *from,
                                                const void *by) {
  size_t i = (size_t)(((uint64_t)(uintptr_t)by + 3 * (uint64_t)(uintptr_t)from) * UINT64_C(0x9E3779B97F4A7C15) >> 40);
  for (;; i++) {
    xs_key_transition *slot = &automaton->transitions[i & (automaton->transition_capacity - 1)];
    if ((slot->by == by && slot->from == from) || !slot->by) return slot;
  }
}

const xs_key_state *xs_make_key_state(xs_validator *validator, xs_frame *parent, const xs_element *element);

/* The state of a child that concerns keys, whose frame must have been made. It follows from the parent's watching state
   and the element alone. A miss may come after it. NULL without memory, and then no error is set. */
XS_INLINE const xs_key_state *xs_next_key_state(xs_validator *validator, xs_frame *parent, const xs_element *element) {
  const xs_key_automaton *automaton = &validator->keys.automaton;
  const xs_key_state *known =
      automaton->transitions ? xs_transition_slot(automaton, xs_watching_state(parent), element)->to : NULL;
  return XS_LIKELY(known) ? known : xs_make_key_state(validator, parent, element);
}

/* For a watched frame: whether nothing that its type declares, at any depth, is XS_FRAME_KEYED. A path that knows
   nothing of keys may then read it, if it takes no xsi:type. Where that path stops in a deeper frame, the second
   function gives their states to the frames below `watched`; it returns whether to go on. */
bool xs_keys_ignore_content(xs_validator *validator, xs_frame *watched);
bool xs_keys_catch_up(xs_validator *validator, xs_frame *watched);

void xs_key_automaton_free(xs_heap *heap, xs_key_automaton *automaton);

#endif
