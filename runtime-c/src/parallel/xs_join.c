/* Adopts a worker's run where the true parse would have done the very same. SPDX-License-Identifier: MIT-0 */
#include "xs_content.h"
#include "xs_gather.h"
#include "xs_notes.h"
#include "xs_split.h"
#include "xs_validator.h"

/* No element takes fewer bytes than "<a/>". */
enum { SHORTEST_ELEMENT = 4 };

static bool bindings_hold(const xs_parser *parser, const xs_guess *guess) {
  for (uint32_t i = 0; i < guess->inherited; i++) {
    const xs_binding *assumed = xs_binding_at(&guess->parser->namespaces, i);
    if (!assumed->used) continue;
    uint32_t actual = xs_find_binding(&parser->heap, &parser->namespaces, assumed->prefix);
    if (actual == XS_UNBOUND || !xs_same(xs_binding_at(&parser->namespaces, actual)->uri, assumed->uri)) return false;
  }
  return true;
}

/* The worker has a frame for each depth that it has ever reached. */
static bool depth_holds(const xs_parser *parser, const xs_guess *guess) {
  size_t depth = parser->frame->depth;
  for (const xs_frame *frame = guess->parser->floor->child; frame; frame = frame->child) depth++;
  return depth <= parser->options.max_depth;
}

/* The count after the run, or 0 if the run's first children would go past their maximum, or might. */
static uint64_t joined_count(const xs_frame *frame, const xs_guess *guess) {
  const xs_frame *floor = guess->parser->floor;
  const xs_state *first = &frame->type->states[guess->first_state];
  uint64_t own = floor->count ? floor->count : 1;
  if (frame->state != guess->first_state) return own;
  bool ends_there = floor->state == guess->first_state;
  bool stayed = ends_there && (first->wildcard ? frame->type->state_count == 2 : !first->candidates->tally);
  uint64_t in_a_row = stayed ? own : (uint64_t)(guess->end - guess->start) / SHORTEST_ELEMENT;
  if (in_a_row > first->run.max - frame->count) return 0;
  if (stayed) return frame->count + own;
  return ends_there && (first->run.min || first->run.max != XS_UNBOUNDED) ? 0 : own;
}

static bool holds(const xs_parser *parser, const xs_guess *guess) {
  const xs_frame *frame = parser->frame, *floor = guess->parser->floor;
  return parser->reader.p == guess->start && parser->phase == XS_IN_CONTENT && frame->type == floor->type &&
         !((frame->flags ^ floor->flags) & XS_FRAME_ENGINE_ONLY) && !frame->object == !floor->object &&
         xs_peek_child(frame, guess->first_ns, guess->first_local).state == &frame->type->states[guess->first_state] &&
         joined_count(frame, guess) && bindings_hold(parser, guess) && depth_holds(parser, guess) &&
         xs_identities_fit(parser, guess);
}

static bool append(xs_parser *parser, size_t first_note, uint32_t array, uint32_t item_size, xs_array items) {
  xs_frame *frame = parser->frame;
  size_t size = items.count * item_size;
  if (!size) return true;
  if (!xs_gather_make_room(parser, frame, array, item_size, size)) return false;
  /* Closing the array before has passed over the run's notes, which may point into this one. */
  if (frame->gather.first_note > first_note) frame->gather.first_note = first_note;
  memcpy(frame->gather.next, items.items, size);
  xs_move_notes(parser, first_note, (uintptr_t)items.items, size, frame->gather.next);
  xs_gather_keep(frame, size);
  return true;
}

/* Fields stand in document order, so those that the worker has filled are still zero in the true struct, and the
   other way round. Only the run's first array has items from both. */
static bool adopt_fields(xs_parser *parser, const xs_guess *guess) {
  xs_frame *frame = parser->frame;
  const xs_frame *floor = guess->parser->floor;
  const xs_field *first = &frame->type->fields[frame->type->states[guess->first_state].slot];
  char *from = floor->object, *to = frame->object;
  size_t first_note = xs_note_count(parser);
  if (!xs_buffer_append(&parser->heap, &parser->notes.list, xs_buffer_text(&guess->parser->notes.list))) return false;
  xs_move_notes(parser, first_note, (uintptr_t)from, frame->type->size, to);

  xs_array closed = {0};
  if (first->array != floor->gather.array) memcpy(&closed, from + first->array - 1, sizeof closed);
  memset(from + first->array - 1, 0, sizeof closed);

  for (size_t i = 0; i < frame->type->size; i++) to[i] = (char)(to[i] | from[i]);
  return append(parser, first_note, first->array, first->item_size, closed) &&
         (!floor->gather.array ||
          append(parser, first_note, floor->gather.array, floor->gather.item_size, xs_gathered(&floor->gather)));
}

bool xs_adopt(xs_parser *parser, const xs_guess *guess) {
  if (!holds(parser, guess)) return false;
  xs_frame *frame = parser->frame;
  const xs_frame *floor = guess->parser->floor;
  parser->step = guess->start;
  if (frame->type->content == XS_MIXED && !xs_end_mixed_text(parser)) return false;
  if (!xs_adopt_identities(parser, guess) || !xs_replay(parser, guess)) return false;
  if (frame->object && !parser->options.on_record && !adopt_fields(parser, guess)) return xs_out_of_memory(parser);
  frame->count = joined_count(frame, guess);
  frame->state = floor->state;
  frame->flags |= floor->flags & XS_FRAME_ANCESTOR;
  for (uint32_t i = 0; i < frame->type->tally_count; i++) frame->tallies[i] += floor->tallies[i];
  parser->direct_bytes += guess->parser->direct_bytes;
  parser->reader.p = guess->end;
  return true;
}
