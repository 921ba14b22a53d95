/* A simple value, taken from a struct's field or as the validator gave it. SPDX-License-Identifier: MIT-0 */
#ifndef XS_FIELD_VALUE_H
#define XS_FIELD_VALUE_H

#include "xs_store.h"

typedef struct xs_field_value {
  xs_value value;
  const xs_simple *type; /* of its field, resolved to a union's member or a list's item; else NULL */
  const char *items;     /* of a list in a field, in the place of `value.list.items` */
} xs_field_value;

/* The kind is XS_NO_VALUE for a zero that means "absent", and for an enumerator or a union's tag that means nothing. */
XS_INLINE void xs_load_field(const xs_simple *type, const void *place, xs_field_value *content) {
  xs_array items = {0};
  content->type = type;
  content->value = xs_load(&content->type, place, &items);
  content->items = items.items;
  if (content->value.kind == XS_LIST) content->value.list.count = items.count;
}

XS_INLINE xs_value xs_list_item(const xs_field_value *list, size_t index) {
  const xs_simple *type = list->type;
  return type ? xs_load(&type, list->items + index * type->size, NULL) : list->value.list.items[index];
}

/* Whether the field is as an initializer leaves it, padding aside. */
bool xs_is_unset(const xs_simple *type, const void *place);

/* Whether a field still holds the value that the validator gave for it. */
bool xs_field_holds(const xs_field_value *stored, const xs_value *given);

/* The same, given the field. Without `given` the field was left at zero, and is unedited while it still is. */
bool xs_is_unedited(const xs_simple *type, const void *place, const xs_value *given);

/* Whether an xs_value's `text` still spells what its other members hold. */
bool xs_text_is_current(const xs_value *value);

/* Which of the fields that share an array, from `first` on, holds an item; NULL if its id is none of theirs. */
XS_INLINE const xs_field *xs_field_of_item(const xs_type *type, const xs_field *first, const char *item) {
  xs_id id = 0;
  if (!first->tagged) return first;
  memcpy(&id, item, sizeof id);
  for (const xs_field *field = first; field < type->fields + type->field_count && field->array == first->array; field++)
    if (field->id == id) return field;
  return NULL;
}

#endif
