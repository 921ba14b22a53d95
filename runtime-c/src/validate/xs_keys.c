/* Opens and closes the scopes and selections of identity constraints. SPDX-License-Identifier: MIT-0 */
#include "xs_keys.h"

#include "xs_key_tables.h"
#include "xs_places.h"

/* Makes a stack hold `size` bytes. Its entries are zero the first time, and after that as they were left. */
static XS_NOINLINE bool deepen_stack(xs_heap *heap, xs_buffer *stack, size_t size) {
  size_t more = size - stack->size;
  void *fresh = xs_buffer_push(heap, stack, more);
  return fresh && memset(fresh, 0, more);
}

XS_INLINE bool reserve_stack(xs_heap *heap, xs_buffer *stack, size_t size) {
  return XS_LIKELY(size <= stack->size) || deepen_stack(heap, stack, size);
}

static XS_NOINLINE bool open_scope(xs_validator *validator) {
  xs_keys *keys = &validator->keys;
  if (!reserve_stack(validator->heap, &keys->scopes, (keys->scope_count + 1) * sizeof(xs_scope))) return false;
  xs_scope *scope = xs_scope_at(keys, keys->scope_count++);
  validator->reference_era++;
  scope->element = validator->frame->element;
  scope->members.size = scope->references.size = scope->shown.size = 0;
  scope->first_place = xs_place_count(validator);
  xs_map_clear(validator->heap, &scope->tuples);
  return true;
}

XS_INLINE bool open_slots(xs_validator *validator, const xs_key_state *state) {
  xs_keys *keys = &validator->keys;
  size_t count = keys->slot_count + state->slot_count;
  if (!reserve_stack(validator->heap, &keys->slots, count * sizeof(xs_key_slot))) return false;
  xs_key_slot *slots = XS_ITEMS(xs_key_slot, keys->slots);
  for (size_t i = keys->slot_count; i < count; i++) slots[i].is_filled = false;
  keys->slot_count = count;
  return true;
}

XS_INLINE bool open_selection(xs_validator *validator, const xs_key_state *state, const char *at) {
  xs_selection *selection = xs_buffer_push(validator->heap, &validator->keys.selections, sizeof *selection);
  if (!selection) return false;
  *selection = (xs_selection){state, xs_place_count(validator), NULL};
  return xs_push_place(validator, xs_in_document(&validator->xml, at), XS_UNKEPT) && open_slots(validator, state);
}

XS_INLINE bool close_selection(xs_validator *validator, xs_selection *selection) {
  if (!xs_file_selection(validator, selection)) return false;
  validator->keys.slot_count -= selection->state->slot_count;
  if (!selection->at) xs_drop_places(validator, selection->place, validator->keys.scope_count);
  return true;
}

bool xs_keys_open_briefly(xs_validator *validator, const xs_key_state *state) {
  return open_slots(validator, state) || xs_out_of_memory(validator);
}

bool xs_keys_end_briefly(xs_validator *validator, const xs_key_state *state, const char *at) {
  return close_selection(validator, &(xs_selection){state, 0, at});
}

bool xs_keys_open(xs_validator *validator, const char *at) {
  const xs_key_state *state = validator->frame->key_state;
  return ((!state->opens_scope || open_scope(validator)) &&
          (!state->pick_count || open_selection(validator, state, at))) ||
         xs_out_of_memory(validator);
}

/* In XSD 1.1 no selector or field sees what a wildcard skips. */
bool xs_keys_start(xs_validator *validator, const char *at) {
  if (xs_is_xsd11(validator->schema) && validator->frame->type == &xs_untyped) return true;
  const xs_key_state *state = xs_next_key_state(validator, validator->frame->parent, validator->frame->element);
  return state ? xs_keys_enter(validator, state, at) : xs_out_of_memory(validator);
}

bool xs_keys_end(xs_validator *validator, const xs_value *value, const char *at) {
  xs_keys *keys = &validator->keys;
  const xs_key_state *state = validator->frame->key_state;
  if (state->takes_value && !xs_take_element_fields(validator, value, at)) return false;
  if (state->pick_count) {
    keys->selections.size -= sizeof(xs_selection);
    if (!close_selection(validator, (xs_selection *)(void *)(keys->selections.data + keys->selections.size)))
      return false;
  }
  return !state->opens_scope || xs_close_scope(validator);
}

void xs_keys_reset(xs_keys *keys) { keys->scope_count = keys->slot_count = keys->selections.size = 0; }

void xs_keys_free(xs_heap *heap, xs_keys *keys) {
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_scope, keys->scopes); i++) {
    xs_scope *scope = xs_scope_at(keys, i);
    xs_map_free(heap, &scope->tuples);
    xs_buffer_free(heap, &scope->members);
    xs_buffer_free(heap, &scope->references);
    xs_buffer_free(heap, &scope->shown);
  }
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_key_slot, keys->slots); i++) {
    xs_buffer_free(heap, &XS_ITEMS(xs_key_slot, keys->slots)[i].key);
    xs_buffer_free(heap, &XS_ITEMS(xs_key_slot, keys->slots)[i].room);
  }
  xs_buffer *buffers[] = {&keys->scopes, &keys->slots, &keys->selections, &keys->groups, &keys->tuple};
  for (size_t i = 0; i < XS_COUNT(buffers); i++) xs_buffer_free(heap, buffers[i]);
  xs_map_free(heap, &keys->uses);
  xs_key_automaton_free(heap, &keys->automaton);
  xs_keys_reset(keys);
}
