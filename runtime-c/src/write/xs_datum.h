/* A simple value, taken from a struct's field or as the validator gave it. SPDX-License-Identifier: MIT-0 */
#ifndef XS_DATUM_H
#define XS_DATUM_H

#include "xs_store.h"

typedef struct xs_datum {
  xs_value value;
  const xs_simple *type; /* of its field, resolved to a union's member or a list's item; else NULL */
  const char *items;     /* of a list in a field, in the place of `value.list.items` */
} xs_datum;

/* The kind is XS_NO_VALUE for a zero that means "absent", and for an enumerator or a union's tag that means nothing. */
XS_INLINE void xs_load_datum(const xs_simple *type, const void *place, xs_datum *datum) {
  xs_array items = {0};
  datum->type = type;
  datum->value = xs_load(&datum->type, place, &items);
  datum->items = items.items;
  if (datum->value.kind == XS_LIST) datum->value.list.count = items.count;
}

XS_INLINE xs_value xs_datum_item(const xs_datum *list, size_t index) {
  const xs_simple *type = list->type;
  return type ? xs_load(&type, list->items + index * type->size, NULL) : list->value.list.items[index];
}

/* Whether the field is as an initializer leaves it, padding aside. */
bool xs_is_unset(const xs_simple *type, const void *place);

/* Whether a field still holds the value that the validator gave for it. */
bool xs_datum_holds(const xs_datum *stored, const xs_value *given);

#endif
