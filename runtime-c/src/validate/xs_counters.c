/* Counter sets. In a model such as (a{3,4}){1,2} the particle is always known but the counts are not, so the frame
   holds all that are possible, as boxes: one span for each counter around the particle. SPDX-License-Identifier: MIT-0
 */
#include "xs_content.h"

enum { MOST_BOXES = 512 };

static const xs_state *state_of(const xs_frame *frame) { return &frame->type->states[frame->state]; }

static size_t box_count(const xs_frame *frame) {
  size_t width = state_of(frame)->counter_count;
  return width ? XS_ITEM_COUNT(xs_bounds, frame->counters) / width : 1;
}

static const xs_bounds *box_at(const xs_frame *frame, size_t index) {
  size_t width = state_of(frame)->counter_count;
  return width ? XS_ITEMS(const xs_bounds, frame->counters) + index * width : NULL;
}

static bool box_allows(const xs_state *state, const xs_bounds *box, const xs_edge *edge) {
  if (!box) return true;
  for (size_t i = edge ? edge->kept : 0; i < state->counter_count; i++)
    if (box[i].max < state->counters[i].min) return false;
  return !edge || !edge->repeats || box[edge->kept - 1].min < state->counters[edge->kept - 1].max;
}

bool xs_counters_allow(const xs_frame *frame, const xs_edge *edge) {
  if (!XS_HAS(COUNTED_GROUPS)) return false;
  for (size_t i = 0; i < box_count(frame); i++)
    if (box_allows(state_of(frame), box_at(frame, i), edge)) return true;
  return false;
}

/* Once a count has reached its minimum, a higher one allows nothing more; without a maximum, neither does a lower. */
static xs_bounds useful_part(xs_bounds span, xs_bounds bounds) {
  uint64_t enough = bounds.min ? bounds.min : 1;
  if (bounds.max == XS_UNBOUNDED)
    span.min = span.max = span.max < enough ? span.max : enough;
  else if (span.max > enough)
    span.max = span.min > enough ? span.min : enough;
  return span;
}

static void follow(const xs_state *target, const xs_bounds *from, const xs_edge *edge, xs_bounds *box) {
  for (size_t i = 0; i < target->counter_count; i++) {
    box[i] = from && i < edge->kept ? from[i] : (xs_bounds){1, 1};
    if (edge->repeats && i + 1 == edge->kept) box[i] = (xs_bounds){box[i].min + 1, box[i].max + 1};
    box[i] = useful_part(box[i], target->counters[i]);
  }
}

static bool span_covers(xs_bounds a, xs_bounds b, xs_bounds bounds) {
  return bounds.max == XS_UNBOUNDED ? a.max >= b.max : a.min <= b.min && (a.max >= b.max || a.max >= bounds.min);
}

/* Makes `a` stand for both boxes, if one box can. */
static bool absorb(const xs_state *state, xs_bounds *a, const xs_bounds *b) {
  size_t differences = 0, last = 0;
  bool a_covers = true, b_covers = true;
  for (size_t i = 0; i < state->counter_count; i++) {
    if (a[i].min == b[i].min && a[i].max == b[i].max) continue;
    a_covers &= span_covers(a[i], b[i], state->counters[i]);
    b_covers &= span_covers(b[i], a[i], state->counters[i]);
    differences++;
    last = i;
  }
  if (b_covers) memcpy(a, b, state->counter_count * sizeof *a);
  if (a_covers || b_covers) return true;
  if (differences > 1 || a[last].min > b[last].max + 1 || b[last].min > a[last].max + 1) return false;
  xs_bounds both = {a[last].min < b[last].min ? a[last].min : b[last].min,
                    a[last].max > b[last].max ? a[last].max : b[last].max};
  a[last] = useful_part(both, state->counters[last]);
  return true;
}

/* Folds into the last box all the others that it can absorb. */
static void merge_last(const xs_state *state, xs_buffer *boxes) {
  size_t width = state->counter_count, size = width * sizeof(xs_bounds);
  xs_bounds *first = XS_ITEMS(xs_bounds, *boxes), *last = first + boxes->size / sizeof *first - width;
  for (xs_bounds *other = first; other < last;) {
    if (!absorb(state, last, other)) {
      other += width;
      continue;
    }
    memmove(other, other + width, (size_t)(last - other) * sizeof *other);
    last -= width;
    boxes->size -= size;
    other = first;
  }
}

bool xs_counters_advance(xs_validator *validator, xs_frame *frame, uint32_t target) {
  if (!XS_HAS(COUNTED_GROUPS)) return false;
  const xs_state *from = state_of(frame), *to = &frame->type->states[target];
  size_t size = to->counter_count * sizeof(xs_bounds);
  xs_buffer *boxes = &validator->work;
  boxes->size = 0;
  for (const xs_edge *edge = from->edges; size && edge < from->edges + from->edge_count; edge++) {
    for (size_t i = 0; edge->target == target && i < box_count(frame); i++) {
      if (!box_allows(from, box_at(frame, i), edge)) continue;
      xs_bounds *box = xs_buffer_push(validator->heap, boxes, size);
      if (!box) return xs_out_of_memory(validator);
      follow(to, box_at(frame, i), edge, box);
      merge_last(to, boxes);
    }
  }
  if (boxes->size > MOST_BOXES * size)
    return xs_fail(&validator->error, XS_LIMIT, "counters", validator->step,
                   "the nested occurrence counts of <%S> can be read in more than %u ways", frame->element->name.local,
                   (uint64_t)MOST_BOXES);
  frame->counters.size = 0;
  return xs_buffer_append(validator->heap, &frame->counters, xs_buffer_text(boxes)) || xs_out_of_memory(validator);
}
