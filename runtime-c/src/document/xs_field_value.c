/* A simple value, taken from a struct's field or as the validator gave it. SPDX-License-Identifier: MIT-0 */
#include "xs_field_value.h"

#include "xs_compare.h"
#include "xs_convert.h"
#include "xs_octets.h"
#include "xs_xsd11.h"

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

bool xs_field_holds(const xs_field_value *stored, const xs_value *given) {
  if (stored->value.kind != XS_LIST) return holds_atom(&stored->value, *given);
  if (given->kind != XS_LIST || given->list.count != stored->value.list.count || !stored->items) return false;
  for (size_t i = 0; i < given->list.count; i++) {
    xs_value item = xs_list_item(stored, i);
    if (!holds_atom(&item, given->list.items[i])) return false;
  }
  return true;
}

bool xs_is_unedited(const xs_simple *type, const void *place, const xs_value *given) {
  xs_field_value stored;
  if (!given) return xs_is_unset(type, place);
  xs_load_field(type, place, &stored);
  return xs_field_holds(&stored, given);
}

/* Compares group by group, so that nothing is allocated. */
static bool spells_octets(const xs_value *value) {
  bool is_hex = value->kind == XS_HEX_BINARY;
  size_t group = is_hex ? 1 : 3;
  const char *p = value->text.data, *end = xs_end(value->text);
  for (size_t done = 0; value->bytes.data && done < value->bytes.size; done += group) {
    char spelled[XS_USUAL_SPELLING];
    xs_bytes bytes = {value->bytes.data + done, value->bytes.size - done < group ? value->bytes.size - done : group};
    size_t size = is_hex ? xs_hex_encode(bytes, spelled) : xs_base64_encode(bytes, spelled);
    for (size_t i = 0; i < size; i++, p++) {
      p = xs_skip_space(p, end);
      if (p == end || (is_hex ? (*p | ' ') != (spelled[i] | ' ') : *p != spelled[i])) return false;
    }
  }
  return xs_skip_space(p, end) == end;
}

static bool spells_atom(const xs_value *value) {
  xs_string text = value->text, local = value->name.local;
  xs_value read = {.kind = value->kind, .text = text};
  if (!text.data || !value->kind || value->kind >= XS_LIST) return false;
  if (value->kind <= XS_URI) return xs_same(text, value->string);
  bool is_xsd11 = XS_HAS(XSD11) && xs_is_moment_kind(value->kind) && xs_has_xsd11_mark(value);
  if (value->kind <= XS_G_MONTH)
    return (is_xsd11 ? xs_convert_xsd11 : xs_convert)((xs_kind)value->kind, text, &read) == XS_CONVERTED &&
           xs_value_equal(&read, value);
  if (value->kind < XS_QNAME) return spells_octets(value);
  const char *colon = memchr(text.data, ':', text.size);
  return xs_same(colon ? xs_span(colon + 1, xs_end(text)) : text, local);
}

bool xs_text_is_current(const xs_value *value) {
  if (value->kind != XS_LIST) return spells_atom(value);
  const char *p = value->text.data, *end = xs_end(value->text);
  for (size_t i = 0; value->list.items && i < value->list.count; i++) {
    xs_string item = value->list.items[i].text;
    if (!spells_atom(&value->list.items[i]) || (size_t)(end - p) < item.size ||
        !xs_same((xs_string){p, item.size}, item))
      return false;
    p += item.size;
    if (p < end && *p++ != ' ') return false;
  }
  return p == end;
}
