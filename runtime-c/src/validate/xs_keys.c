/* xs:unique, xs:key and xs:keyref, in time linear in the document. SPDX-License-Identifier: MIT-0 */
#include "xs_keys.h"

#include "xs_compare.h"
#include "xs_key_tables.h"
#include "xs_report.h"
#include "xs_xpath.h"

enum { USUAL_KEY = 64, LONGEST_SHOWN = 104 };

static bool add_key_entry(xs_validator *validator, xs_buffer *entries, xs_key_entry head, xs_string key,
                          xs_string shown) {
  head.key_size = key.size;
  head.shown_size = shown.size < LONGEST_SHOWN ? shown.size : LONGEST_SHOWN;
  xs_key_entry *added = xs_buffer_push(validator->heap, entries, xs_key_entry_size(&head));
  if (!added) return xs_out_of_memory(validator);
  *added = head;
  memcpy(added + 1, key.data, key.size);
  memcpy((char *)(added + 1) + key.size, shown.data, (size_t)head.shown_size);
  return true;
}

/* The entry above a stack's top, which is zero the first time and after that as it was left. */
static void *push_entry(xs_validator *validator, xs_buffer *stack, size_t *count, size_t size) {
  if (*count * size == stack->size) {
    void *fresh = xs_buffer_push(validator->heap, stack, size);
    if (!fresh) return NULL;
    memset(fresh, 0, size);
  }
  return stack->data + (*count)++ * size;
}

/* The innermost table of a key below `count`, or NULL. */
static xs_key_table *find_table(xs_keys *keys, size_t count, uint32_t key) {
  while (count-- > 0)
    if (xs_table_at(keys, count)->key == key) return xs_table_at(keys, count);
  return NULL;
}

static bool open_scope(xs_validator *validator, const xs_identity *identity) {
  xs_keys *keys = &validator->keys;
  uint32_t depth = validator->frame->depth;
  xs_key_table *values = find_table(keys, keys->table_count, identity->key);
  if (!values || values->depth != depth) {
    bool wanted = values && values->wanted;
    if (!(values = push_entry(validator, &keys->tables, &keys->table_count, sizeof *values))) return false;
    *values = (xs_key_table){identity->key, depth, wanted, values->own, values->inherited};
    xs_map_clear(validator->heap, &values->own);
    xs_map_clear(validator->heap, &values->inherited);
  }
  values->wanted |= identity->kind == XS_KEYREF;
  xs_scope *opened = push_entry(validator, &keys->scopes, &keys->scope_count, sizeof *opened);
  if (!opened) return false;
  bool watches_all = xs_xpath_has_any_depth(&identity->selector) || (keys->scope_count > 1 && opened[-1].watches_all);
  *opened = (xs_scope){identity,
                       depth,
                       (size_t)(values - xs_table_at(keys, 0)),
                       opened->references,
                       xs_xpath_last_names(&identity->selector),
                       0,
                       watches_all};
  for (uint32_t i = 0; i < identity->field_count; i++)
    opened->attributes |= xs_xpath_attribute_names(&identity->fields[i]);
  opened->references.size = 0;
  return true;
}

static const xs_identity *identity_of(xs_keys *keys, const xs_selection *selected) {
  return xs_scope_at(keys, selected->scope)->identity;
}

static bool reaches_below(xs_validator *validator) {
  xs_keys *keys = &validator->keys;
  if (keys->scope_count && xs_scope_at(keys, keys->scope_count - 1)->watches_all) return true;
  for (size_t i = 0; i < keys->scope_count; i++)
    if (xs_xpath_reaches_below(validator, &xs_scope_at(keys, i)->identity->selector, xs_scope_at(keys, i)->depth))
      return true;
  for (size_t i = 0; i < keys->selection_count; i++) {
    const xs_identity *identity = identity_of(keys, xs_selection_at(keys, i));
    for (uint32_t field = 0; field < identity->field_count; field++)
      if (xs_xpath_reaches_below(validator, &identity->fields[field], xs_selection_at(keys, i)->depth)) return true;
  }
  return false;
}

void xs_keys_locate(xs_validator *validator) {
  for (xs_keys *keys = &validator->keys; keys->located < keys->selection_count; keys->located++) {
    xs_selection *selected = xs_selection_at(keys, keys->located);
    xs_cursor_advance(&validator->cursor, selected->at);
    selected->position = validator->cursor.position;
  }
}

static xs_position position_of(xs_validator *validator, const xs_selection *selected) {
  xs_keys_locate(validator);
  return selected->position;
}

static bool add_selection(xs_validator *validator, size_t scope, const char *at) {
  xs_keys *keys = &validator->keys;
  if (validator->text.at) xs_locate_value(validator); /* lines are counted in order */
  xs_selection *selected = push_entry(validator, &keys->selections, &keys->selection_count, sizeof *selected);
  if (!selected) return xs_out_of_memory(validator);
  selected->scope = scope;
  selected->depth = validator->frame->depth;
  selected->attributes = xs_scope_at(keys, scope)->attributes;
  selected->at = xs_in_document(&validator->xml, at);
  selected->fields.size = 0;
  return true;
}

bool xs_keys_start(xs_validator *validator, const char *at) {
  xs_keys *keys = &validator->keys;
  xs_frame *frame = validator->frame;
  for (uint32_t i = 0; i < frame->element->identity_count; i++)
    if (!open_scope(validator, &frame->element->identities[i])) return xs_out_of_memory(validator);
  uint64_t name = xs_name_bit(frame->element->name.local);
  for (size_t i = 0, count = keys->scope_count; i < count; i++) {
    const xs_scope *scope = xs_scope_at(keys, i);
    if (scope->last_names & name && xs_xpath_selects(validator, &scope->identity->selector, scope->depth) &&
        !add_selection(validator, i, at))
      return false;
  }
  if (keys->selection_count || frame->element->identity_count) frame->flags |= XS_FRAME_KEYED;
  if (reaches_below(validator)) frame->flags |= XS_FRAME_WATCHED;
  return true;
}

static const xs_key_entry *find_field(const xs_selection *selected, uint32_t field) {
  const xs_key_entry *found = NULL;
  while ((found = xs_next_key_entry(&selected->fields, found)) != NULL && found->field != field) continue;
  return found;
}

static const char *kind_of(const xs_identity *identity) {
  static const char *const kinds[] = {"unique", "key", "keyref"};
  return kinds[identity->kind];
}

static bool refuse_field(xs_validator *validator, const xs_identity *identity, uint32_t field, const char *at,
                         const char *fault) {
  return xs_invalid(validator, kind_of(identity), at, identity->source, "the field %S of the %s %S %s",
                    identity->fields[field].source, kind_of(identity), identity->name, fault);
}

/* A nil element, or an unreadable value, is recorded with no key. */
static bool set_field(xs_validator *validator, xs_selection *selected, uint32_t field, const xs_value *value,
                      const char *at) {
  xs_buffer *key = &validator->keys.key;
  if (find_field(selected, field))
    return refuse_field(validator, identity_of(&validator->keys, selected), field, at, "has more than one value");
  key->size = 0;
  for (size_t size = USUAL_KEY; value && value->kind && !key->size;) {
    if (!xs_buffer_reserve(validator->heap, key, size)) return xs_out_of_memory(validator);
    size = xs_value_key(value, key->data, key->capacity);
    if (size <= key->capacity) key->size = size;
  }
  return add_key_entry(validator, &selected->fields, (xs_key_entry){.field = field}, xs_buffer_text(key),
                       value ? value->text : XS_STR(""));
}

static XS_NOINLINE bool take_attribute_field(xs_validator *validator, xs_selection *selected, uint32_t ns,
                                             const xs_attribute *attribute, const char *at) {
  const xs_identity *identity = identity_of(&validator->keys, selected);
  for (uint32_t field = 0; field < identity->field_count; field++)
    if (xs_xpath_selects_attribute(validator, &identity->fields[field], selected->depth, ns, attribute->name->local) &&
        !set_field(validator, selected, field, &attribute->value, at))
      return false;
  return true;
}

bool xs_keys_attribute(xs_validator *validator, uint32_t ns, const xs_attribute *attribute, const char *at) {
  xs_keys *keys = &validator->keys;
  uint64_t name = xs_name_bit(attribute->name->local);
  for (size_t i = 0; i < keys->selection_count; i++)
    if (xs_selection_at(keys, i)->attributes & name &&
        !take_attribute_field(validator, xs_selection_at(keys, i), ns, attribute, at))
      return false;
  return true;
}

static bool take_element_field(xs_validator *validator, xs_selection *selected, uint32_t field, const xs_value *value,
                               const char *at) {
  const xs_frame *frame = validator->frame;
  const xs_identity *identity = identity_of(&validator->keys, selected);
  if (!frame->type->simple && !refuse_field(validator, identity, field, at, "must have a simple type")) return false;
  if (identity->kind == XS_KEY && frame->element->nillable &&
      !refuse_field(validator, identity, field, at, "must not be nillable"))
    return false;
  return set_field(validator, selected, field, value, at);
}

static xs_error *begin_at(xs_validator *validator, const xs_identity *identity, xs_position position) {
  xs_error *error = xs_begin_invalid(validator, kind_of(identity), NULL, identity->source);
  error->position = position;
  return error;
}

static bool file_key(xs_validator *validator, const xs_selection *selected, xs_string key, xs_string shown) {
  xs_scope *owner = xs_scope_at(&validator->keys, selected->scope);
  xs_map *own = &xs_table_at(&validator->keys, owner->table)->own;
  const xs_identity *identity = owner->identity;
  if (identity->kind == XS_KEYREF)
    return xs_map_find(validator->heap, own, key) ||
           add_key_entry(validator, &owner->references, (xs_key_entry){.position = position_of(validator, selected)},
                         key, shown);
  size_t count = own->count;
  if (!xs_map_add(validator->heap, own, key, 0)) return xs_out_of_memory(validator);
  if (own->count > count) return true;
  xs_error_add(begin_at(validator, identity, position_of(validator, selected)),
               "the %s %S already has the value \"%(%S%)\"", kind_of(identity), identity->name, shown);
  return xs_recover(validator);
}

static bool close_selection(xs_validator *validator, const xs_selection *selected) {
  xs_keys *keys = &validator->keys;
  const xs_identity *identity = identity_of(keys, selected);
  keys->key.size = keys->shown.size = 0;
  for (uint32_t field = 0; field < identity->field_count; field++) {
    const xs_key_entry *found = find_field(selected, field);
    if (!found && identity->kind == XS_KEY) {
      xs_error_add(begin_at(validator, identity, position_of(validator, selected)),
                   "the key %S needs a value for %[%S%]", identity->name, identity->fields[field].source);
      return xs_recover(validator);
    }
    if (!found || !found->key_size) return true;
    if (identity->field_count == 1) return file_key(validator, selected, xs_key_of(found), xs_shown_of(found));
    if (!xs_buffer_append(validator->heap, &keys->key, xs_key_of(found)) ||
        !xs_buffer_append(validator->heap, &keys->shown, xs_str(field ? ", " : "")) ||
        !xs_buffer_append(validator->heap, &keys->shown, xs_shown_of(found)))
      return xs_out_of_memory(validator);
  }
  return file_key(validator, selected, xs_buffer_text(&keys->key), xs_buffer_text(&keys->shown));
}

static bool check_references(xs_validator *validator, const xs_scope *closed) {
  const xs_key_table *values = xs_table_at(&validator->keys, closed->table);
  for (const xs_key_entry *reference = NULL; (reference = xs_next_key_entry(&closed->references, reference)) != NULL;) {
    if (xs_map_find(validator->heap, &values->own, xs_key_of(reference))) continue;
    const xs_key_presence *inherited = xs_map_find(validator->heap, &values->inherited, xs_key_of(reference));
    if (inherited && *inherited == XS_KEY_PRESENT) continue;
    xs_error_add(begin_at(validator, closed->identity, reference->position),
                 "the keyref %S finds %s with the value \"%(%S%)\"", closed->identity->name,
                 inherited ? "more than one key" : "no key", xs_shown_of(reference));
    if (!xs_recover(validator)) return false;
  }
  return true;
}

static bool pass_to_ancestor(xs_validator *validator, xs_key_table *outer, xs_string key) {
  xs_key_presence *found = xs_map_add(validator->heap, &outer->inherited, key, sizeof *found);
  if (found) *found = *found == XS_KEY_ABSENT ? XS_KEY_PRESENT : XS_KEY_CONFLICT;
  return found || xs_out_of_memory(validator);
}

static bool close_table(xs_validator *validator, size_t index) {
  const xs_key_table *closed = xs_table_at(&validator->keys, index);
  xs_key_table *outer = find_table(&validator->keys, index, closed->key);
  if (!outer || !outer->wanted) return true;
  xs_string key;
  for (size_t cursor = 0; xs_map_next(&closed->own, &cursor, &key);)
    if (!pass_to_ancestor(validator, outer, key)) return false;
  const xs_key_presence *found = NULL;
  for (size_t cursor = 0; (found = xs_map_next(&closed->inherited, &cursor, &key)) != NULL;)
    if (*found == XS_KEY_PRESENT && !xs_map_find(validator->heap, &closed->own, key) &&
        !pass_to_ancestor(validator, outer, key))
      return false;
  return true;
}

bool xs_keys_end(xs_validator *validator, const xs_value *value, const char *at) {
  xs_keys *keys = &validator->keys;
  uint32_t depth = validator->frame->depth;
  for (size_t i = 0; i < keys->selection_count; i++) {
    xs_selection *selected = xs_selection_at(keys, i);
    const xs_identity *identity = identity_of(keys, selected);
    for (uint32_t field = 0; field < identity->field_count; field++)
      if (xs_xpath_selects(validator, &identity->fields[field], selected->depth) &&
          !take_element_field(validator, selected, field, value, at))
        return false;
  }
  while (keys->selection_count && xs_selection_at(keys, keys->selection_count - 1)->depth == depth) {
    if (!close_selection(validator, xs_selection_at(keys, keys->selection_count - 1))) return false;
    if (keys->located > --keys->selection_count) keys->located = keys->selection_count;
  }
  while (keys->scope_count && xs_scope_at(keys, keys->scope_count - 1)->depth == depth)
    if (!check_references(validator, xs_scope_at(keys, --keys->scope_count))) return false;
  while (keys->table_count && xs_table_at(keys, keys->table_count - 1)->depth == depth)
    if (!close_table(validator, --keys->table_count)) return false;
  return true;
}

void xs_keys_reset(xs_keys *keys) { keys->table_count = keys->scope_count = keys->selection_count = keys->located = 0; }

void xs_keys_free(xs_heap *heap, xs_keys *keys) {
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_key_table, keys->tables); i++) {
    xs_map_free(heap, &xs_table_at(keys, i)->own);
    xs_map_free(heap, &xs_table_at(keys, i)->inherited);
  }
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_scope, keys->scopes); i++)
    xs_buffer_free(heap, &xs_scope_at(keys, i)->references);
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_selection, keys->selections); i++)
    xs_buffer_free(heap, &xs_selection_at(keys, i)->fields);
  xs_buffer *buffers[] = {&keys->tables, &keys->scopes, &keys->selections, &keys->key, &keys->shown};
  for (size_t i = 0; i < XS_COUNT(buffers); i++) xs_buffer_free(heap, buffers[i]);
  xs_keys_reset(keys);
}
