/* A simple value, taken from a struct's field or as the validator gave it. SPDX-License-Identifier: MIT-0 */
#include "xs_datum.h"

#include "xs_compare.h"

static bool is_zero(const void *place, size_t size) {
  static const char zeros[sizeof(xs_value)];
  return xs_same_bytes(place, zeros, size);
}

bool xs_is_unset(const xs_simple *type, const void *place) {
  const xs_date_time *moment = place;
  const xs_time *time = place;
  const xs_date *date = place;
  const xs_duration *duration = place;
  if (type->kind == XS_UNION) return is_zero(place, type->tag_size);
  if (type->kind >= XS_DATE && type->kind <= XS_G_MONTH) return !(date->year | date->month | date->day);
  switch (type->kind) {
    case XS_DATE_TIME: return !(moment->year | moment->month | moment->day);
    case XS_TIME: return !(time->hour || time->minute || time->second || time->nanosecond || time->has_zone);
    case XS_DURATION: return !(duration->months || duration->seconds || duration->nanosecond);
    default: return is_zero(place, type->size);
  }
}

/* The field of a base type may hold as a string what the derived one has read. */
static bool holds_atom(const xs_value *stored, xs_value given) {
  if (stored->kind == XS_STRING) return xs_same(stored->string, given.text);
  given.text = (xs_string){0}; /* or the digits that the field has lost would count */
  return stored->kind && xs_value_equal(stored, &given);
}

bool xs_datum_holds(const xs_datum *stored, const xs_value *given) {
  if (stored->value.kind != XS_LIST) return holds_atom(&stored->value, *given);
  if (given->kind != XS_LIST || given->list.count != stored->value.list.count || !stored->items) return false;
  for (size_t i = 0; i < given->list.count; i++) {
    xs_value item = xs_datum_item(stored, i);
    if (!holds_atom(&item, given->list.items[i])) return false;
  }
  return true;
}
