/* Follows an element's children through its content model. SPDX-License-Identifier: MIT-0 */
#include "xs_content.h"

#include "xs_lookup.h"
#include "xs_scatter.h"

XS_INLINE bool takes(const xs_state *state, uint32_t ns, xs_string local, const xs_candidate **candidate) {
  *candidate = state->wildcard ? NULL : xs_find_candidate(state, ns, local);
  return *candidate || (state->wildcard && xs_wildcard_allows(state->wildcard, ns, local));
}

/* In an xs:all, a member's name_counter says whether it was seen or, where members may repeat, how often. */
bool xs_may_follow(const xs_frame *frame, const xs_edge *edge) {
  const xs_state *state = &frame->type->states[frame->state];
  if (XS_LIKELY(frame->type->model == XS_MODEL_ONE_COUNTER))
    return xs_occurs_allow(state, frame->count, &frame->type->states[edge->target]);
  if (!xs_is_all(frame->type)) return xs_counters_allow(frame, edge);
  uint64_t seen = frame->name_counters[edge->target - 1];
  return !seen || (xs_is_counted_all(frame->type) && seen < frame->type->states[edge->target].occurs.max);
}

bool xs_may_end(const xs_frame *frame) {
  const xs_type *type = frame->type;
  const xs_state *state = &type->states[frame->state];
  if (XS_LIKELY(type->model == XS_MODEL_ONE_COUNTER) || !frame->state) return xs_occurs_allow_end(state, frame->count);
  if (type->model == XS_MODEL_COUNTER_SETS) return state->accepting && xs_counters_allow(frame, NULL);
  if (xs_is_open(type) && state == xs_open_state(type)) return true;
  for (uint32_t i = 1; i < type->state_count; i++)
    if (frame->name_counters[i - 1] < type->states[i].occurs.min) return false;
  return true;
}

bool xs_may_take_open(const xs_frame *frame) {
  return xs_is_open(frame->type) && (frame->type->openness == XS_OPEN_INTERLEAVE || xs_may_end(frame));
}

xs_match xs_peek_child(const xs_frame *frame, uint32_t ns, xs_string local) {
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  for (uint32_t i = 0; i < state->edge_count; i++) {
    xs_match match = {&states[state->edges[i].target], NULL};
    if (takes(match.state, ns, local, &match.candidate) && xs_may_follow(frame, &state->edges[i])) return match;
  }
  return (xs_match){0};
}

/* Open content has the children that the model has no place for. Only a suffix ends the model. */
static xs_match take_open_child(xs_validator *validator, xs_frame *frame, uint32_t ns, xs_string local) {
  const xs_type *type = frame->type;
  const xs_state *open = xs_open_state(type);
  if (!xs_may_take_open(frame) || !xs_wildcard_allows(open->wildcard, ns, local) ||
      !xs_admit_open_child(validator, frame))
    return (xs_match){0};
  if (type->openness == XS_OPEN_SUFFIX) xs_count_children(frame, type->state_count - 1, 1);
  return (xs_match){open, NULL};
}

xs_match xs_take_child(xs_validator *validator, xs_frame *frame, uint32_t ns, xs_string local) {
  const xs_type *type = frame->type;
  xs_match match = xs_peek_child(frame, ns, local);
  if (!match.state) return xs_is_open(type) ? take_open_child(validator, frame, ns, local) : match;
  uint32_t target = (uint32_t)(match.state - type->states);
  if (type->model == XS_MODEL_COUNTER_SETS && !xs_counters_advance(validator, frame, target)) return (xs_match){0};
  if (type->model == XS_MODEL_ALL)
    xs_count_member(frame, target);
  else if (xs_is_counted_all(type))
    xs_count_repeating_member(frame, target);
  else
    xs_count_children(frame, target, 1);
  return match;
}

xs_match xs_find_child(const xs_frame *frame, uint32_t ns, xs_string local) {
  const xs_type *type = frame->type;
  xs_match by_wildcard = {0};
  for (uint32_t i = 0; i < type->state_count; i++) {
    xs_match match = {&type->states[(frame->state + i) % type->state_count], NULL};
    if (!takes(match.state, ns, local, &match.candidate)) continue;
    if (match.candidate) return match;
    if (!by_wildcard.state) by_wildcard = match;
  }
  return by_wildcard;
}
