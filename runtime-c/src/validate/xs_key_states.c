/* Remembers the states and transitions of the automaton of keys, within a bound. SPDX-License-Identifier: MIT-0 */
#include "xs_key_states.h"

#include "xs_key_draft.h"
#include "xs_selectors.h"

enum {
  MOST_AUTOMATON_MEMORY = 4 * 1024 * 1024,
  AUTOMATON_SHARE_DIVISOR = 32, /* of a bounded heap */
  FIRST_TRANSITIONS = 16,
  MOST_EXPLORED = 128 /* types, to learn that keys ignore them */
};

/* Whether the automaton may take so much more, which is then counted. */
static bool automaton_affords(xs_validator *validator, size_t size) {
  size_t share = validator->heap->most / AUTOMATON_SHARE_DIVISOR, *memory = &validator->keys.automaton.memory;
  size_t most = validator->heap->most && share < MOST_AUTOMATON_MEMORY ? share : MOST_AUTOMATON_MEMORY;
  if (!XS_HAS(FAST_PATHS) || size > most - *memory) return false;
  *memory += size;
  return true;
}

static bool grow_transitions(xs_validator *validator) {
  xs_key_automaton *automaton = &validator->keys.automaton;
  xs_key_transition *old = automaton->transitions;
  size_t old_capacity = automaton->transition_capacity, capacity = old ? 2 * old_capacity : FIRST_TRANSITIONS;
  if (!automaton_affords(validator, (capacity - old_capacity) * sizeof *old)) return false;
  xs_key_transition *grown = xs_allocate_zeros(validator->heap, capacity * sizeof *old);
  if (!grown) return false;
  automaton->transitions = grown;
  automaton->transition_capacity = capacity;
  for (size_t i = 0; old && i < old_capacity; i++)
    if (old[i].by) *xs_transition_slot(automaton, old[i].from, old[i].by) = old[i];
  xs_release(validator->heap, old, old_capacity * sizeof *old);
  return true;
}

static bool has_room_for_transition(xs_validator *validator) {
  const xs_key_automaton *automaton = &validator->keys.automaton;
  return automaton->transition_count < automaton->transition_capacity / 2 || grow_transitions(validator);
}

static void remember_transition(xs_validator *validator, xs_key_transition transition) {
  if (!has_room_for_transition(validator)) return;
  *xs_transition_slot(&validator->keys.automaton, transition.from, transition.by) = transition;
  validator->keys.automaton.transition_count++;
}

/* The lasting state with these bytes, or NULL if it is new and there is no room. The map holds them a second time. */
static const xs_key_state *lasting_state(xs_validator *validator, xs_string draft) {
  xs_map *states = &validator->keys.automaton.states;
  void **known = (void **)xs_map_find(validator->heap, states, draft);
  if (known) return *known;
  void *room = automaton_affords(validator, 3 * draft.size) ? xs_resize(validator->heap, NULL, 0, draft.size) : NULL;
  known = room ? (void **)xs_map_add(validator->heap, states, draft, sizeof room) : NULL;
  if (!known) {
    xs_release(validator->heap, room, draft.size);
    return NULL;
  }
  xs_key_state *state = xs_settle_key_state(room, draft);
  state->is_lasting = true;
  *known = state;
  return state;
}

/* A state that cannot last goes into `room`, if there is one. An undeclared element's address says nothing. */
static const xs_key_state *make_transition(xs_validator *validator, const xs_key_state *from, const xs_element *element,
                                           xs_buffer *room) {
  xs_string draft = xs_draft_key_state(validator->heap, &validator->keys.automaton, from, element);
  if (!draft.data) return NULL;
  const xs_key_state *state = lasting_state(validator, draft);
  if (state && element->id && (!from || from->is_lasting))
    remember_transition(validator, (xs_key_transition){from, element, state});
  if (state || !room) return state;
  return xs_buffer_reserve(validator->heap, room, draft.size) ? xs_settle_key_state(room->data, draft) : NULL;
}

const xs_key_state *xs_make_key_state(xs_validator *validator, xs_frame *parent, const xs_element *element) {
  return make_transition(validator, xs_watching_state(parent), element, &parent->child->key_room);
}

/* Content that keys ignore */

/* The types that have been reached, each in a state. */
typedef struct content_search {
  const xs_type *types[MOST_EXPLORED];
  const xs_key_state *states[MOST_EXPLORED];
  size_t count;
} content_search;

static bool ignores_child(xs_validator *validator, content_search *search, const xs_key_state *from,
                          const xs_element *element) {
  const xs_key_state *state = xs_transition_slot(&validator->keys.automaton, from, element)->to;
  if (!state) state = make_transition(validator, from, element, NULL);
  if (!state || state->flags & XS_FRAME_KEYED) return false;
  if (!(state->flags & XS_FRAME_WATCHED) || !element->type->states) return true;
  for (size_t i = 0; i < search->count; i++)
    if (search->types[i] == element->type && search->states[i] == state) return true;
  if (search->count == MOST_EXPLORED) return false;
  search->types[search->count] = element->type;
  search->states[search->count++] = state;
  return true;
}

static XS_NOINLINE bool search_content(xs_validator *validator, const xs_key_state *from, const xs_type *type) {
  content_search search = {{type}, {from}, 1};
  for (size_t next = 0; next < search.count; next++) {
    for (uint32_t i = 0; i < search.types[next]->state_count; i++) {
      const xs_state *particle = &search.types[next]->states[i];
      if (particle->wildcard) return false;
      for (uint32_t name = 0; name < particle->candidate_count; name++)
        if (!ignores_child(validator, &search, search.states[next], particle->candidates[name].element)) return false;
    }
  }
  return true;
}

/* The answer is remembered as a transition by the type: to the same state, or to none. */
bool xs_keys_ignore_content(xs_validator *validator, xs_frame *watched) {
  const xs_key_automaton *automaton = &validator->keys.automaton;
  const xs_key_state *state = watched->key_state;
  if (!automaton->transitions || !state->is_lasting) return false;
  const xs_key_transition *known = xs_transition_slot(automaton, state, watched->type);
  if (XS_LIKELY(known->by)) return known->to != NULL;
  if (!has_room_for_transition(validator)) return false;
  bool ignores = search_content(validator, state, watched->type);
  remember_transition(validator, (xs_key_transition){state, watched->type, ignores ? state : NULL});
  return ignores;
}

bool xs_keys_catch_up(xs_validator *validator, xs_frame *watched) {
  for (xs_frame *frame = watched; frame != validator->frame && frame->flags & XS_FRAME_WATCHED; frame = frame->child) {
    const xs_key_state *state = xs_next_key_state(validator, frame, frame->child->element);
    if (!state) return xs_out_of_memory(validator);
    frame->child->key_state = state;
    frame->child->flags |= state->flags;
  }
  return true;
}

void xs_key_automaton_free(xs_heap *heap, xs_key_automaton *automaton) {
  xs_string draft;
  for (size_t cursor = 0; cursor < automaton->states.entries.size;) {
    void **state = (void **)xs_map_next(&automaton->states, &cursor, &draft);
    xs_release(heap, *state, draft.size);
  }
  xs_map_free(heap, &automaton->states);
  xs_release(heap, automaton->transitions, automaton->transition_capacity * sizeof *automaton->transitions);
  xs_selectors_free(heap, &automaton->selectors);
  xs_key_draft_free(heap, automaton);
  *automaton = (xs_key_automaton){0};
}
