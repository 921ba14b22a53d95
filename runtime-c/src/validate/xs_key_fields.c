/* Takes the values of the fields of identity constraints into their slots. SPDX-License-Identifier: MIT-0 */
#include "xs_compare.h"
#include "xs_key_tables.h"
#include "xs_keys.h"
#include "xs_report.h"
#include "xs_selectors.h"

enum { USUAL_KEY = 64 };

static XS_NOINLINE bool fill_with_other(xs_validator *validator, xs_key_slot *slot, const xs_value *value) {
  /* In XSD 1.1 a list of one item equals that item. */
  if (xs_is_xsd11(validator->schema) && value && value->kind == XS_LIST && value->list.count == 1)
    value = value->list.items;
  slot->is_filled = true;
  slot->is_string = value && value->kind == XS_STRING;
  slot->text = XS_STR("");
  slot->key.size = 0;
  if (!value || !value->kind) return true;
  slot->text = slot->is_string ? value->string : xs_shown_part(value->text);
  for (size_t size = USUAL_KEY; !slot->is_string && !slot->key.size;) {
    if (!xs_buffer_reserve(validator->heap, &slot->key, size)) return xs_out_of_memory(validator);
    size = xs_value_key(value, slot->key.data, slot->key.capacity);
    if (size <= slot->key.capacity) slot->key.size = size;
  }
  return true;
}

/* The slot only points at the value's text. */
XS_INLINE bool lend_to_slot(xs_validator *validator, xs_key_slot *slot, const xs_value *value) {
  if (XS_UNLIKELY(!value || value->kind != XS_STRING)) return fill_with_other(validator, slot, value);
  slot->is_filled = slot->is_string = true;
  slot->text = value->string;
  return true;
}

XS_INLINE bool fill_slot(xs_validator *validator, xs_key_slot *slot, const xs_value *value) {
  if (!lend_to_slot(validator, slot, value)) return false;
  if (!xs_buffer_reserve(validator->heap, &slot->room, slot->text.size + XS_LANES)) return xs_out_of_memory(validator);
  xs_copy_bytes(slot->room.data, slot->text);
  slot->text.data = slot->room.data;
  return true;
}

/* Errors */

static bool refuse_field(xs_validator *validator, const xs_identity *identity, uint32_t field, const char *at,
                         const char *fault) {
  const char *kind = xs_identity_kind_name(identity);
  return xs_invalid(validator, kind, at, identity->source, "the field %S of the %s %S %s",
                    identity->fields[field].source, kind, identity->name, fault);
}

/* `holder` is the frame of an element that is the field, and NULL for an attribute. */
static bool check_field(xs_validator *validator, const xs_identity *identity, uint32_t field, const xs_key_slot *slot,
                        const xs_frame *holder, const char *at) {
  if (holder && !holder->type->simple && !refuse_field(validator, identity, field, at, "must have a simple type"))
    return false;
  if (holder && identity->kind == XS_KEY && holder->element->nillable &&
      !refuse_field(validator, identity, field, at, "must not be nillable"))
    return false;
  return !slot->is_filled || refuse_field(validator, identity, field, at, "has more than one value");
}

/* `top` is past the selection's slots. */
static bool check_selection(xs_validator *validator, const xs_key_state *state, const xs_key_slot *top,
                            const xs_frame *holder, const char *at) {
  bool is_hit = false;
  for (const xs_key_slot *slot = top - state->slot_count; slot != top; slot++) is_hit |= slot->is_hit;
  for (const xs_pick *pick = state->picks; is_hit && pick != state->picks + state->pick_count; pick++) {
    for (uint32_t field = 0; field < pick->identity->field_count; field++) {
      const xs_key_slot *slot = top - state->field_heights[pick->first_field + field];
      if (slot->is_hit && !check_field(validator, pick->identity, field, slot, holder, at)) return false;
    }
  }
  return true;
}

/* Reports what is wrong for each constraint that has a slot that is hit, and then fills those that are free. */
static XS_NOINLINE bool fill_hit_slots(xs_validator *validator, const xs_frame *holder, const xs_value *value,
                                       const char *at) {
  xs_keys *keys = &validator->keys;
  xs_key_slot *slots = XS_ITEMS(xs_key_slot, keys->slots), *top = slots;
  bool goes_on = true;
  for (size_t i = 0; goes_on && i < XS_ITEM_COUNT(xs_selection, keys->selections); i++) {
    const xs_key_state *state = XS_ITEMS(xs_selection, keys->selections)[i].state;
    top += state->slot_count;
    goes_on = check_selection(validator, state, top, holder, at);
  }
  for (xs_key_slot *slot = slots; slot != slots + keys->slot_count; slot++) {
    goes_on = goes_on && (!slot->is_hit || slot->is_filled || fill_slot(validator, slot, value));
    slot->is_hit = false;
  }
  return goes_on;
}

/* Attributes */

bool xs_keys_take_value(xs_validator *validator, uint32_t height, const xs_value *value, const char *at) {
  xs_key_slot *slot = xs_slot_at(&validator->keys, height);
  if (XS_LIKELY(!slot->is_filled)) return fill_slot(validator, slot, value);
  slot->is_hit = true;
  return fill_hit_slots(validator, NULL, value, at);
}

bool xs_keys_lend_value(xs_validator *validator, uint32_t height, const xs_value *value) {
  return lend_to_slot(validator, xs_slot_at(&validator->keys, height), value);
}

XS_INLINE bool takes_attribute(const xs_field_thread *arrival, uint32_t ns, xs_string local) {
  return arrival->path->attribute && xs_passes_test(arrival->path->attribute, ns, local);
}

uint32_t xs_attribute_slot(const xs_key_state *state, uint32_t ns, xs_string local) {
  uint32_t height = 0;
  for (const xs_field_thread *arrival = state->arrivals; arrival != state->arrivals + state->arrival_count; arrival++) {
    if (!takes_attribute(arrival, ns, local)) continue;
    if (height && height != arrival->height) return XS_SEVERAL_SLOTS;
    height = arrival->height;
  }
  return height;
}

bool xs_keys_attribute(xs_validator *validator, uint32_t ns, xs_string local, const xs_value *value, const char *at) {
  const xs_key_state *state = validator->frame->key_state;
  uint32_t height = xs_attribute_slot(state, ns, local);
  if (height != XS_SEVERAL_SLOTS) return !height || xs_keys_take_value(validator, height, value, at);
  for (uint32_t i = 0; i < state->arrival_count; i++)
    if (takes_attribute(&state->arrivals[i], ns, local))
      xs_slot_at(&validator->keys, state->arrivals[i].height)->is_hit = true;
  return fill_hit_slots(validator, NULL, value, at);
}

/* Elements */

bool xs_take_element_fields(xs_validator *validator, const xs_value *value, const char *at) {
  const xs_frame *frame = validator->frame;
  const xs_key_state *state = frame->key_state;
  xs_key_slot *only = state->arrival_count == 1 ? xs_slot_at(&validator->keys, state->arrivals->height) : NULL;
  if (only && !only->is_filled && frame->type->simple && !frame->element->nillable)
    return fill_slot(validator, only, value);
  for (uint32_t i = 0; i < state->arrival_count; i++)
    if (!state->arrivals[i].path->attribute) xs_slot_at(&validator->keys, state->arrivals[i].height)->is_hit = true;
  return fill_hit_slots(validator, frame, value, at);
}
