/* Files the tuples of identity constraints, and checks the references to them. SPDX-License-Identifier: MIT-0 */
#include "xs_key_tables.h"

#include "xs_keys.h"
#include "xs_places.h"
#include "xs_report.h"

static xs_error *begin_key_error(xs_validator *validator, const xs_identity *identity, uint32_t place) {
  xs_position position = xs_position_of_place(validator, place);
  xs_error *error = xs_begin_invalid(validator, xs_identity_kind_name(identity), NULL, identity->source);
  error->position = position;
  return error;
}

/* The end of a selection */

/* What the picks of one group have in common. */
typedef struct key_group {
  uint32_t tuple;                 /* its number, or 0 if a field has no value */
  size_t shown_start, shown_size; /* in the scope's texts, once a reference has put it there */
} key_group;

static const xs_key_slot *slot_of_field(const xs_validator *validator, const xs_selection *selection,
                                        const xs_pick *pick, uint32_t field) {
  return xs_slot_at(&validator->keys, selection->state->field_heights[pick->first_field + field]);
}

XS_INLINE bool holds_key(const xs_key_slot *slot) { return slot->is_filled && (slot->is_string || slot->key.size); }

XS_INLINE xs_scope *scope_of_pick(const xs_validator *validator, const xs_pick *pick) {
  return xs_scope_at(&validator->keys, validator->keys.scope_count - 1 - pick->scope);
}

/* False without memory. */
static bool give_place(xs_validator *validator, xs_selection *selection) {
  if (!selection->at) return true;
  selection->place = xs_place_count(validator);
  if (!xs_push_place(validator, selection->at, XS_UNKEPT)) return false;
  selection->at = NULL;
  return true;
}

static bool show_tuple(xs_validator *validator, const xs_selection *selection, const xs_pick *pick, xs_buffer *shown) {
  for (uint32_t field = 0; field < pick->identity->field_count; field++) {
    xs_string text = xs_shown_part(slot_of_field(validator, selection, pick, field)->text);
    size_t comma = field ? strlen(", ") : 0;
    char *room = xs_buffer_push(validator->heap, shown, comma + text.size);
    if (!room) return false;
    if (comma) xs_copy_bytes(room, XS_STR(", "));
    xs_copy_bytes(room + comma, text);
  }
  return true;
}

/* A tuple's fields are filled up with zeros to whole words, which the hash can read as soon as they are stored. A
   string ends with a zero at least, and any other key starts with a byte that no text holds. Each returns the size. */

XS_INLINE size_t put_string_field(char *room, xs_string text) {
  size_t done = 0;
  for (; text.size - done >= XS_LANES; done += XS_LANES) memcpy(room + done, text.data + done, XS_LANES);
  xs_lanes rest = xs_lanes_and(xs_lanes_load(text.data + done), xs_lanes_load(xs_leading_ones(text.size - done)));
  memcpy(room + done, &rest, XS_LANES);
  return text.size / sizeof(uint64_t) * sizeof(uint64_t) + sizeof(uint64_t);
}

static size_t put_other_field(char *room, xs_string key) {
  size_t size = key.size / sizeof(uint64_t) * sizeof(uint64_t) + sizeof(uint64_t);
  memset(room + size - sizeof(uint64_t), 0, sizeof(uint64_t));
  *room = '\1';
  xs_copy_bytes(room + 1, key);
  return size;
}

/* Leaves it in the validator's `tuple`, which is empty if a field has no value. False without memory. */
XS_INLINE bool make_tuple(xs_validator *validator, const xs_key_state *state, const xs_pick *pick) {
  xs_buffer *tuple = &validator->keys.tuple;
  const xs_key_slot *top = xs_slot_at(&validator->keys, 0);
  const uint32_t *height = state->field_heights + pick->first_field;
  tuple->size = 0;
  for (const uint32_t *end = height + pick->identity->field_count; height != end; height++) {
    const xs_key_slot *slot = top - *height;
    bool is_string = slot->is_string;
    xs_string key = is_string ? slot->text : (xs_string){slot->key.data, slot->key.size};
    if (!holds_key(slot)) {
      tuple->size = 0;
      break;
    }
    if (!xs_buffer_reserve(validator->heap, tuple, key.size + XS_LANES)) return false;
    char *room = tuple->data + tuple->size;
    tuple->size += XS_LIKELY(is_string) ? put_string_field(room, key) : put_other_field(room, key);
  }
  return true;
}

/* False without memory. */
XS_INLINE bool look_up_tuple(xs_validator *validator, const xs_key_state *state, const xs_pick *pick,
                             key_group *group) {
  const xs_buffer *tuple = &validator->keys.tuple;
  *group = (key_group){.shown_start = SIZE_MAX};
  if (!make_tuple(validator, state, pick)) return false;
  if (!tuple->size) return true;
  xs_map *tuples = &scope_of_pick(validator, pick)->tuples;
  const uint32_t *first = xs_map_add(validator->heap, tuples, (xs_string){tuple->data, tuple->size}, sizeof *first);
  if (first) group->tuple = xs_map_number_of(tuples, first);
  return first != NULL;
}

void xs_keys_look_ahead(xs_validator *validator) {
  enum { LEAST_UNCACHED_TUPLES = 32 * 1024 };
  const xs_key_state *state = validator->frame->key_state;
  for (const xs_pick *pick = state->picks; pick != state->picks + state->pick_count; pick++) {
    const xs_map *tuples = &scope_of_pick(validator, pick)->tuples;
    if (tuples->count < LEAST_UNCACHED_TUPLES) return;
    if (pick->is_last && make_tuple(validator, state, pick) && validator->keys.tuple.size)
      xs_map_prefetch(validator->heap, tuples, xs_buffer_text(&validator->keys.tuple));
  }
}

static XS_NOINLINE bool keep_reference(xs_validator *validator, xs_selection *selection, const xs_pick *pick,
                                       key_group *group) {
  xs_scope *scope = scope_of_pick(validator, pick);
  if (group->shown_start == SIZE_MAX) {
    group->shown_start = scope->shown.size;
    if (!show_tuple(validator, selection, pick, &scope->shown)) return xs_out_of_memory(validator);
    group->shown_size = scope->shown.size - group->shown_start;
  }
  xs_key_reference *kept =
      give_place(validator, selection) ? xs_buffer_push(validator->heap, &scope->references, sizeof *kept) : NULL;
  if (!kept) return xs_out_of_memory(validator);
  *kept = (xs_key_reference){pick->identity, group->tuple, selection->place, group->shown_start, group->shown_size};
  uint32_t keeper = (uint32_t)validator->keys.scope_count - pick->scope;
  xs_late_place *place = xs_place_at(validator, selection->place);
  if (keeper < place->keeper) place->keeper = keeper;
  return true;
}

/* For a key with no tuple. Its first field without a value is at fault, unless some node is there. */
static XS_NOINLINE bool check_fields_of_key(xs_validator *validator, xs_selection *selection, const xs_pick *pick) {
  const xs_identity *identity = pick->identity;
  uint32_t field = 0;
  const xs_key_slot *slot = slot_of_field(validator, selection, pick, field);
  while (holds_key(slot)) slot = slot_of_field(validator, selection, pick, ++field);
  if (slot->is_filled) return true;
  if (!give_place(validator, selection)) return xs_out_of_memory(validator);
  xs_error_add(begin_key_error(validator, identity, selection->place), "the key %S needs a value for %[%S%]",
               identity->name, identity->fields[field].source);
  return xs_recover(validator);
}

static XS_COLD bool refuse_second_tuple(xs_validator *validator, xs_selection *selection, const xs_pick *pick) {
  const xs_identity *identity = pick->identity;
  xs_buffer *shown = &validator->keys.tuple;
  shown->size = 0;
  if (!show_tuple(validator, selection, pick, shown) || !give_place(validator, selection))
    return xs_out_of_memory(validator);
  xs_error_add(begin_key_error(validator, identity, selection->place), "the %s %S already has the value \"%(%S%)\"",
               xs_identity_kind_name(identity), identity->name, xs_buffer_text(shown));
  return xs_recover(validator);
}

XS_INLINE bool file_pick(xs_validator *validator, xs_selection *selection, const xs_pick *pick, key_group *group) {
  const xs_identity *identity = pick->identity;
  if (!group->tuple) return XS_LIKELY(identity->kind != XS_KEY) || check_fields_of_key(validator, selection, pick);
  xs_scope *scope = scope_of_pick(validator, pick);
  uint32_t *first = xs_map_value(&scope->tuples, group->tuple);
  if (identity->kind == XS_KEYREF)
    return xs_origins_of(scope, first, identity->key) & XS_KEY_OWN || keep_reference(validator, selection, pick, group);
  xs_key_member *member = xs_add_member(validator->heap, scope, first, identity->key);
  if (!member) return xs_out_of_memory(validator);
  if (member->origins & XS_KEY_OWN) return refuse_second_tuple(validator, selection, pick);
  member->origins |= XS_KEY_OWN;
  return true;
}

bool xs_file_selection(xs_validator *validator, xs_selection *selection) {
  xs_keys *keys = &validator->keys;
  const xs_key_state *state = selection->state;
  if (!xs_buffer_reserve(validator->heap, &keys->groups, state->group_count * sizeof(key_group)))
    return xs_out_of_memory(validator);
  for (const xs_pick *pick = state->picks + state->pick_count; pick != state->picks;) {
    key_group *group = &XS_ITEMS(key_group, keys->groups)[(--pick)->group];
    if (pick->is_last && !look_up_tuple(validator, state, pick, group)) return xs_out_of_memory(validator);
    if (!file_pick(validator, selection, pick, group)) return false;
  }
  return true;
}

/* The end of a scope */

static bool counts_as_key(unsigned origins) { return origins & XS_KEY_OWN || origins == XS_KEY_INHERITED; }

static unsigned origins_for(const xs_scope *scope, const xs_key_reference *reference) {
  return xs_origins_of(scope, xs_map_value(&scope->tuples, reference->tuple), reference->identity->key);
}

static bool refuse_reference(xs_validator *validator, const xs_scope *scope, const xs_key_reference *reference) {
  xs_error_add(begin_key_error(validator, reference->identity, reference->place),
               "the keyref %S finds %s with the value \"%(%S%)\"", reference->identity->name,
               origins_for(scope, reference) ? "more than one key" : "no key",
               (xs_string){scope->shown.data + reference->shown_start, reference->shown_size});
  return xs_recover(validator);
}

/* Errors come keyref by keyref, from the last. */
static bool check_key_references(xs_validator *validator, xs_scope *scope) {
  xs_key_reference *references = XS_ITEMS(xs_key_reference, scope->references);
  size_t dangling = 0;
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_key_reference, scope->references); i++)
    if (!counts_as_key(origins_for(scope, &references[i]))) references[dangling++] = references[i];
  for (uint32_t keyref = scope->element->identity_count; dangling && keyref-- > 0;)
    for (size_t i = 0; i < dangling; i++)
      if (references[i].identity == &scope->element->identities[keyref] &&
          !refuse_reference(validator, scope, &references[i]))
        return false;
  return true;
}

enum { KEY_LOOKED_FOR = 1, KEY_MENTIONED = 2, KEY_REFERRED_TO = 4 };

/* What an element's constraints have to do with a key. A root may have thousands, so the answer is kept. */
static unsigned uses_of_key(xs_validator *validator, const xs_element *element, uint32_t key) {
  const uint64_t question[] = {(uintptr_t)element, key};
  unsigned uses = 0, *known = xs_map_add(validator->heap, &validator->keys.uses, XS_BYTES_OF(question), sizeof *known);
  if (known && *known) return *known;
  for (uint32_t i = 0; i < element->identity_count; i++)
    if (element->identities[i].key == key)
      uses |= KEY_MENTIONED | (element->identities[i].kind == XS_KEYREF ? KEY_REFERRED_TO : 0);
  if (known) *known = uses | KEY_LOOKED_FOR;
  return uses;
}

/* The innermost open scope with a constraint on this key, or NULL if no keyref there or further out wants it. */
static xs_scope *heir_of_key(xs_validator *validator, uint32_t key) {
  xs_scope *heir = NULL;
  for (size_t index = validator->keys.scope_count; index-- > 0;) {
    xs_scope *scope = xs_scope_at(&validator->keys, index);
    unsigned uses = uses_of_key(validator, scope->element, key);
    if (!heir && uses & KEY_MENTIONED) heir = scope;
    if (uses & KEY_REFERRED_TO) return heir;
  }
  return NULL;
}

static bool hand_up(xs_heap *heap, const xs_scope *closed, xs_scope *heir, uint32_t key) {
  xs_string tuple;
  for (size_t cursor = 0; cursor < closed->tuples.entries.size;) {
    const uint32_t *own = xs_map_next(&closed->tuples, &cursor, &tuple);
    if (!counts_as_key(xs_origins_of(closed, own, key))) continue;
    uint32_t *first = xs_map_add_from(heap, &heir->tuples, &closed->tuples, own);
    xs_key_member *member = first ? xs_add_member(heap, heir, first, key) : NULL;
    if (!member) return false;
    xs_add_origins(member, XS_KEY_INHERITED);
  }
  return true;
}

static bool is_first_on_its_key(const xs_element *element, uint32_t index) {
  for (uint32_t i = 0; i < index; i++)
    if (element->identities[i].key == element->identities[index].key) return false;
  return true;
}

bool xs_close_scope(xs_validator *validator) {
  xs_keys *keys = &validator->keys;
  xs_scope *closed = xs_scope_at(keys, --keys->scope_count);
  validator->reference_era++;
  if (!check_key_references(validator, closed)) return false;
  xs_drop_places(validator, closed->first_place, keys->scope_count);
  const xs_element *element = closed->element;
  for (uint32_t i = 0; keys->scope_count && closed->members.size && i < element->identity_count; i++) {
    xs_scope *heir = heir_of_key(validator, element->identities[i].key);
    if (heir && is_first_on_its_key(element, i) && !hand_up(validator->heap, closed, heir, element->identities[i].key))
      return xs_out_of_memory(validator);
  }
  return true;
}
