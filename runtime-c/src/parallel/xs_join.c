/* Adopts a worker's run where the true parse would have done the very same. SPDX-License-Identifier: MIT-0 */
#include "xs_assertions.h"
#include "xs_content.h"
#include "xs_report.h"
#include "xs_split.h"
#include "xs_validator.h"

/* No element takes fewer bytes than "<a/>". */
enum { SHORTEST_ELEMENT = 4 };

static bool bindings_hold(const xs_validator *validator, const xs_guess *guess) {
  for (uint32_t i = 0; i < guess->inherited; i++) {
    const xs_binding *assumed = xs_binding_at(&guess->validator->namespaces, i);
    if (!assumed->used) continue;
    uint32_t actual = xs_find_binding(validator->heap, &validator->namespaces, assumed->prefix);
    if (actual == XS_UNBOUND || !xs_same(xs_binding_at(&validator->namespaces, actual)->uri, assumed->uri))
      return false;
  }
  return true;
}

/* The worker has a frame for each depth that it has ever reached. */
static bool depth_holds(const xs_validator *validator, const xs_guess *guess) {
  size_t depth = validator->frame->depth;
  for (const xs_frame *frame = guess->reader->guessed_parent->child; frame; frame = frame->child) depth++;
  return depth <= validator->options.max_depth;
}

/* The count after the run, or 0 if the run's first children would go past their maximum, or might. */
static uint64_t joined_count(const xs_frame *frame, const xs_guess *guess) {
  const xs_frame *guessed_parent = guess->reader->guessed_parent;
  const xs_state *first = &frame->type->states[guess->first_state];
  uint64_t own = guessed_parent->count ? guessed_parent->count : 1;
  if (frame->state != guess->first_state) return own;
  bool ends_there = guessed_parent->state == guess->first_state;
  bool stayed = ends_there && (first->wildcard ? frame->type->state_count == 2 : !first->candidates->name_counter);
  uint64_t in_a_row = stayed ? own : (uint64_t)(guess->end - guess->start) / SHORTEST_ELEMENT;
  if (in_a_row > xs_occurrences_left(first, frame->count)) return 0;
  if (stayed) return frame->count + own;
  return ends_there && (first->occurs.min || first->occurs.max != XS_UNBOUNDED) ? 0 : own;
}

static bool holds(const xs_reader *reader, const xs_guess *guess) {
  const xs_validator *validator = &reader->validator;
  const xs_frame *frame = validator->frame, *guessed_parent = guess->reader->guessed_parent;
  return validator->xml.p == guess->start && reader->phase == XS_IN_CONTENT && frame->type == guessed_parent->type &&
         !((frame->flags ^ guessed_parent->flags) & XS_FRAME_ENGINE_ONLY) && !xs_has_heritage(frame) &&
         !(guessed_parent->flags & XS_FRAME_SCATTERED) && !frame->object == !guessed_parent->object &&
         xs_peek_child(frame, guess->first_ns, guess->first_local).state == &frame->type->states[guess->first_state] &&
         joined_count(frame, guess) && bindings_hold(validator, guess) && depth_holds(validator, guess) &&
         xs_identities_fit(validator, guess);
}

/* The run's struct has handles of its own, so the extras of its fields join the true struct's one by one. */
static bool adopt_extras_of(xs_validator *validator, const xs_field *field, const xs_extra_set *set) {
  xs_frame *frame = validator->frame;
  xs_field_extras *extras = xs_find_field_extras(set, field);
  xs_field_extras *copy = extras ? xs_new_copy(&validator->document, extras, sizeof *extras) : NULL;
  return !extras || (copy && xs_attach_extras(&validator->document, frame->object, copy));
}

static bool append_items(xs_validator *validator, const xs_field *field, xs_array items, const xs_extra_set *set) {
  xs_frame *frame = validator->frame;
  xs_open_array *open = &frame->open_array;
  if (!items.count) return true;
  if (!xs_room_for_items(validator, frame, field, items.count)) return false;
  size_t before = xs_items_so_far(open).count;
  memcpy(open->next, items.items, items.count * field->item_size);
  xs_array_keep(open, items.count * field->item_size);
  xs_field_extras *array = xs_is_bare_array(field) ? xs_find_field_extras(set, field) : NULL;
  if (!array) return true;
  for (xs_field_extras *item = array->items->first, *next = NULL; item; item = next) {
    next = item->next;
    item->index += before;
    if (!xs_attach_item_extras(&validator->document, open, frame->object, item)) return false;
  }
  *array->items = (xs_item_extras){0};
  return true;
}

static const xs_extra_set *set_of_run(const xs_guess *guess, const xs_field *field) {
  bool is_in_struct = field->extras && (!field->array || xs_is_bare_array(field));
  return is_in_struct ? xs_find_extras(&guess->validator->document,
                                       xs_field_handle(field, guess->reader->guessed_parent->object))
                      : NULL;
}

/* Copies a field that is no array, with its flags. */
static bool adopt_single(xs_validator *validator, const xs_guess *guess, const xs_field *field) {
  const char *from = guess->reader->guessed_parent->object;
  char *to = validator->frame->object;
  size_t size = field->form == XS_FORM_ANY ? sizeof(xs_any) : sizeof(void *);
  if (field->form == XS_FORM_INLINE) size = field->type->is_complex ? field->type->size : field->type->simple->size;
  memcpy(to + field->offset, from + field->offset, size);
  if (field->has) to[field->has - 1] = from[field->has - 1];
  if (field->nil) to[field->nil - 1] = from[field->nil - 1];
  return adopt_extras_of(validator, field, set_of_run(guess, field));
}

/* Fields stand in document order, so the true parser has filled none after that of the run's first child. Only that,
   which is an array, has items from both parsers. */
static bool adopt_fields(xs_validator *validator, const xs_guess *guess) {
  const xs_type *type = validator->frame->type;
  const xs_frame *parent = guess->reader->guessed_parent;
  const xs_field *first = &type->fields[type->states[guess->first_state].slot];
  if (!xs_adopt_results(&validator->document, &guess->validator->document)) return false;
  for (const xs_field *field = first; field < type->fields + type->field_count; field++) {
    if (!field->array) {
      if (!adopt_single(validator, guess, field)) return false;
    } else if (field == first || field[-1].array != field->array) {
      xs_array items;
      memcpy(&items, (const char *)parent->object + field->array - 1, sizeof items);
      if (field->array == parent->open_array.array) items = xs_items_so_far(&parent->open_array);
      if (!append_items(validator, field, items, set_of_run(guess, field))) return false;
    }
  }
  return true;
}

xs_position xs_position_in_document(xs_validator *validator, const xs_guess *guess, xs_position within) {
  return xs_position_after(xs_locate(validator, guess->start), within);
}

/* Where the worker has counted all its lines, its places have their positions too, and the cursor may leap. */
static void adopt_lines(xs_validator *validator, const xs_guess *guess) {
  const xs_cursor *counted = &guess->validator->cursor;
  if (counted->at != guess->end) return;
  xs_position end = xs_position_in_document(validator, guess, counted->position);
  validator->cursor = *counted;
  validator->cursor.position = end;
}

bool xs_adopt(xs_reader *reader, const xs_guess *guess) {
  xs_validator *validator = &reader->validator;
  if (!holds(reader, guess)) return false;
  xs_frame *frame = validator->frame;
  const xs_frame *guessed_parent = guess->reader->guessed_parent;
  validator->step = guess->start;
  if (frame->type->content == XS_MIXED && !xs_end_mixed_text(validator)) return false;
  if (!xs_adopt_identities(validator, guess) || !xs_replay(validator, guess)) return false;
  if (frame->object && !validator->options.on_record && !adopt_fields(validator, guess))
    return xs_out_of_memory(validator);
  frame->count = joined_count(frame, guess);
  frame->state = guessed_parent->state;
  frame->flags |= guessed_parent->flags & XS_FRAME_ANCESTOR;
  for (uint32_t i = 0; i < frame->type->name_counter_count; i++)
    frame->name_counters[i] += guessed_parent->name_counters[i];
  reader->direct_bytes += guess->reader->direct_bytes;
  reader->engine_bytes += guess->reader->engine_bytes;
  adopt_lines(validator, guess);
  validator->xml.p = guess->end;
  return true;
}
