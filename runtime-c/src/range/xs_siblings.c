/* Brings a reopened element to where its earlier children have left it. SPDX-License-Identifier: MIT-0

   The children come as empty tags through the ordinary parser, so no rule of content models is written here again. */
#include "xs_siblings.h"

#include "xs_builder.h"
#include "xs_lookup.h"

enum { MOST_SINGLE_STEPS = 4096 };

static bool takes_otherwise(const xs_state *state, const xs_state *other) {
  if (state->wildcard) return other->wildcard && other->wildcard->process != state->wildcard->process;
  for (uint32_t i = 0; i < state->candidate_count; i++) {
    const xs_element *element = state->candidates[i].element;
    const xs_candidate *namesake = other->wildcard ? NULL : xs_find_candidate(other, element->ns, element->name.local);
    if (namesake ? namesake->element != element
                 : other->wildcard && xs_wildcard_allows(other->wildcard, element->ns, element->name.local))
      return true;
  }
  return false;
}

/* Whether a name's declaration may depend on its place among the children. */
static bool has_ambiguous_names(const xs_type *type) {
  for (uint32_t i = 1; i < type->state_count; i++)
    for (uint32_t j = 1; j < type->state_count; j++)
      if (takes_otherwise(&type->states[i], &type->states[j])) return true;
  return false;
}

/* Whether each child of a run adds the same to the frame's counts. */
static bool counts_evenly(const xs_frame *frame) {
  return frame->type->model == XS_MODEL_ONE_COUNTER || frame->flags & XS_FRAME_UNORDERED;
}

static uint64_t child_count_of(const xs_outline *outline, size_t level) {
  uint64_t count = 0;
  for (size_t i = (size_t)xs_levels(outline)[level].first_tally; i < xs_end_of_tallies(outline, level); i++)
    count += xs_tallies(outline)[i].count;
  return count;
}

bool xs_prepare_for_tallies(xs_parser *parser, const xs_outline *outline, size_t level) {
  xs_validator *validator = &parser->reader.validator;
  xs_frame *frame = validator->frame;
  bool keeps_order = !xs_levels(outline)[level].is_interleaved &&
                     (counts_evenly(frame) || child_count_of(outline, level) <= MOST_SINGLE_STEPS);
  if (keeps_order || !frame->type->states) return true;
  if (has_ambiguous_names(frame->type)) return false;
  frame->flags |= XS_FRAME_UNORDERED;
  return !frame->object || xs_build_unfinished(validator, frame);
}

/* Repeats what the last child has done to the frame, up to `most` times, and returns how often. */
static uint64_t repeat_last_child(xs_frame *frame, uint64_t count_before, const uint64_t *names_before, uint64_t most) {
  uint64_t step = frame->count - count_before, times = most;
  if (step && !(frame->flags & XS_FRAME_UNORDERED)) {
    uint64_t left = xs_occurrences_left(&frame->type->states[frame->state], frame->count);
    if (left < times) times = left;
  }
  frame->count += times * step;
  for (uint32_t i = 0; i < frame->type->name_counter_count; i++)
    frame->name_counters[i] += times * (frame->name_counters[i] - names_before[i]);
  return times;
}

void xs_replay_siblings(xs_parser *parser, xs_string tag, uint64_t count) {
  xs_validator *validator = &parser->reader.validator;
  xs_frame *frame = validator->frame;
  xs_string names = {(const char *)frame->name_counters, frame->type->name_counter_count * sizeof(uint64_t)};
  xs_buffer names_before = {0};
  while (count-- > 0) {
    uint32_t state = frame->state, order = frame->flags & XS_FRAME_UNORDERED;
    uint64_t count_before = frame->count;
    names_before.size = 0;
    if (!xs_buffer_append(validator->heap, &names_before, names)) xs_out_of_memory(validator);
    if (xs_feed(parser, tag.data, tag.size)) break;
    if (frame->state == state && (frame->flags & XS_FRAME_UNORDERED) == order && counts_evenly(frame))
      count -= repeat_last_child(frame, count_before, XS_ITEMS(const uint64_t, names_before), count);
  }
  xs_buffer_free(validator->heap, &names_before);
}
