/* Children that do not come field by field. SPDX-License-Identifier: MIT-0 */
#include "xs_scatter.h"

#include "xs_builder.h"

static bool begin_scatter(xs_validator *validator, xs_frame *frame) {
  if (xs_is_scattered(frame)) return true;
  if (!frame->scatter) frame->scatter = xs_allocate_zeros(validator->heap, sizeof *frame->scatter);
  if (!frame->scatter) return xs_out_of_memory(validator);
  frame->flags |= XS_FRAME_SCATTERED;
  xs_abandon_scatter(frame); /* a document may have been given up here */
  return true;
}

void xs_abandon_scatter(xs_frame *frame) {
  for (size_t i = 0; i < xs_waiting_count(frame); i++) xs_array_abandon(xs_waiting_array(frame, i));
  frame->scatter->places.size = 0;
}

void xs_free_scatter(xs_heap *heap, xs_frame *frame) {
  xs_scatter *scatter = frame->scatter;
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_open_array, scatter->arrays); i++)
    xs_block_free(heap, xs_waiting_array(frame, i)->block);
  xs_buffer_free(heap, &scatter->arrays);
  xs_buffer_free(heap, &scatter->places);
  xs_release(heap, scatter, sizeof *scatter);
}

bool xs_admit_open_child(xs_validator *validator, xs_frame *frame) {
  return begin_scatter(validator, frame) && (!frame->object || xs_resume_array(validator, frame));
}

/* Arrays */

/* The index of the waiting one with this `array`, or their count. */
static size_t find_waiting(const xs_frame *frame, uint32_t array) {
  size_t index = 0;
  while (index < xs_waiting_count(frame) && xs_waiting_array(frame, index)->array != array) index++;
  return index;
}

void xs_turn_back(xs_frame *frame) {
  xs_open_array *waiting = xs_waiting_array(frame, frame->scatter->previous), in_use = frame->open_array;
  frame->open_array = *waiting;
  *waiting = in_use;
}

static bool turn_to_array(xs_validator *validator, xs_frame *frame, uint32_t array) {
  size_t count = xs_waiting_count(frame), index = find_waiting(frame, array);
  if (index == count) index = find_waiting(frame, 0);
  if (index == count) {
    xs_open_array *added = xs_buffer_push(validator->heap, &frame->scatter->arrays, sizeof *added);
    if (!added) return xs_out_of_memory(validator);
    *added = (xs_open_array){0};
  }
  frame->scatter->previous = index;
  xs_turn_back(frame);
  return true;
}

/* Places */

/* Where the field's next child would stand. Its array does not wait, but a fast path may have closed it. */
static xs_child_place next_place_in(const xs_frame *frame, const xs_field *field) {
  xs_array items = {0};
  if (field->array && field->array == frame->open_array.array)
    items = xs_items_so_far(&frame->open_array);
  else if (field->array)
    memcpy(&items, (const char *)frame->object + field->array - 1, sizeof items);
  return (xs_child_place){(size_t)(field - frame->type->fields), items.count};
}

/* Just behind the last child or text that the model has taken. */
static xs_child_place place_in_model(const xs_frame *frame) {
  const xs_type *type = frame->type;
  for (uint32_t slot = type->field_count - 1; type->content == XS_MIXED && slot > 0; slot--) {
    xs_child_place place = next_place_in(frame, &type->fields[slot - 1]);
    if (place.index) return place;
  }
  if (!frame->state || type->content == XS_MIXED) return (xs_child_place){0, 0};
  const xs_field *field = &type->fields[type->states[frame->state].slot];
  xs_child_place place = next_place_in(frame, field);
  place.index += !field->array;
  return place;
}

static bool note_place(xs_validator *validator, const xs_frame *frame, xs_child_place place) {
  xs_child_place *noted = xs_buffer_push(validator->heap, &frame->scatter->places, sizeof *noted);
  if (noted) *noted = place;
  return noted || xs_out_of_memory(validator);
}

bool xs_turn_to_field(xs_validator *validator, xs_frame *frame, const xs_field *field) {
  bool is_all = xs_is_counted_all(frame->type);
  bool turns = field->is_open || (field->array && field->array != frame->open_array.array);
  return begin_scatter(validator, frame) && (is_all || note_place(validator, frame, place_in_model(frame))) &&
         (!turns || turn_to_array(validator, frame, field->array)) &&
         (!is_all || note_place(validator, frame, next_place_in(frame, field)));
}

void xs_drop_scattered_child(xs_frame *frame, const xs_undo *undo) {
  bool waits = frame->open_array.array != undo->array;
  xs_open_array *array = waits ? xs_waiting_array(frame, find_waiting(frame, undo->array)) : &frame->open_array;
  array->next -= undo->item_size;
  if (waits || xs_is_counted_all(frame->type)) frame->scatter->places.size -= sizeof(xs_child_place);
}

/* Whether reading the struct from top to bottom gives the document's order back. */
static bool is_in_order(const xs_frame *frame, const xs_child_place *places, size_t count) {
  if (count && !xs_is_counted_all(frame->type)) {
    xs_child_place last = place_in_model(frame);
    return places->slot == last.slot && places->index == last.index;
  }
  for (size_t i = 1; i < count; i++)
    if (places[i].slot < places[i - 1].slot) return false;
  return true;
}

static bool keep_order(xs_document *document, const xs_frame *frame) {
  const xs_buffer *places = &frame->scatter->places;
  size_t count = XS_ITEM_COUNT(xs_child_place, *places);
  if (document->is_unread || is_in_order(frame, XS_ITEMS(const xs_child_place, *places), count)) return true;
  xs_extra_set *set = xs_extra_set_of(document, xs_own_handle(frame->type, frame->object));
  xs_child_order *order = xs_arena_take(&document->arena, sizeof *order + places->size);
  if (!set || !order) return false;
  order->type = frame->type;
  order->count = count;
  memcpy(order->places, places->data, places->size);
  set->order = order;
  return true;
}

bool xs_end_scatter(xs_validator *validator, xs_frame *frame) {
  bool is_kept = keep_order(&validator->document, frame);
  for (size_t i = 0; is_kept && i < xs_waiting_count(frame); i++)
    is_kept = xs_array_close(&validator->document, xs_waiting_array(frame, i), frame->object);
  return is_kept || xs_out_of_memory(validator);
}
