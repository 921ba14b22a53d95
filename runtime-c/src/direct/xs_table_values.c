/* The table loop's readers of values and attributes. SPDX-License-Identifier: MIT-0 */
#include "xs_table_values.h"

enum { MOST_ATTRIBUTES = 64 };

static bool passes_checks(const xs_simple *type, xs_string text) {
  for (uint32_t i = 0; i < type->pattern_count; i++)
    if (!xs_dfa_matches(type->patterns[i], text)) return false;
  return (type->whitespace != XS_COLLAPSE || xs_is_collapsed(text)) && (type->kind != XS_URI || xs_is_uri(text));
}

XS_INLINE bool is_in_range(const xs_simple *type, int64_t number) {
  return number >= type->low && number <= type->high;
}

XS_INLINE bool is_decimal_within(const xs_simple *type, xs_decimal value) {
  int64_t units = value.private_.units;
  return value.private_scale <= type->scale && is_in_range(type, units) &&
         (!type->min || units >= xs_at_scale_of(value, type->least) + type->min_exclusive) &&
         (!type->max || units <= xs_at_scale_of(value, type->most) - type->max_exclusive);
}

XS_INLINE double bound_of(const xs_value *bound) { return bound->kind == XS_FLOAT ? bound->float32 : bound->float64; }

XS_INLINE bool is_floating_within(const xs_simple *type, double value) {
  return (!type->min || value > bound_of(type->min) || (!type->min_exclusive && value >= bound_of(type->min))) &&
         (!type->max || value < bound_of(type->max) || (!type->max_exclusive && value <= bound_of(type->max)));
}

XS_INLINE void store_integer(void *place, size_t size, int64_t value) {
  if (size == sizeof(int32_t))
    memcpy(place, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
  else if (size == sizeof(int64_t))
    memcpy(place, &value, sizeof value);
  else if (size == sizeof(int8_t))
    memcpy(place, &(uint8_t){(uint8_t)value}, sizeof(uint8_t));
  else
    memcpy(place, &(uint16_t){(uint16_t)value}, sizeof(uint16_t));
}

static const char *scan_text(xs_parser *parser, const xs_simple *type, const char *p, char close, xs_string *text) {
  const char *end = xs_scan_plain(p, close);
  *text = xs_span(p, end);
  return *end == close && is_in_range(type, end - p) &&
                 (type->shortcut == XS_SHORTCUT_TEXT || passes_checks(type, *text)) &&
                 (!parser->builds || xs_keep_scanned(parser, text))
             ? end
             : NULL;
}

XS_INLINE const char *scan_whole(const xs_parser *parser, const xs_simple *type, const char *p, void *place) {
  int64_t value = 0;
  const char *end = xs_scan_integer(p, &value);
  if (!end || !is_in_range(type, value)) return NULL;
  if (type->kind == XS_DECIMAL)
    *(xs_decimal *)place = xs_whole_decimal(value);
  else
    store_integer(place, parser->builds ? type->size : sizeof value, value);
  return end;
}

/* A field and the member of an xs_value have one type, but for integers and enumerators. */
XS_INLINE const char *scan(xs_parser *parser, const xs_simple *type, const char *p, char close, void *place,
                           int *enumerator) {
  const char *end = NULL;
  switch (type->shortcut) {
    case XS_SHORTCUT_TEXT:
    case XS_SHORTCUT_CHECKED_TEXT: return scan_text(parser, type, p, close, place);
    case XS_SHORTCUT_CHOICE:
      end = xs_scan_plain(p, close);
      *enumerator = xs_find_enumerator(type, xs_span(p, end));
      if (parser->builds)
        store_integer(place, type->size, *enumerator);
      else
        *(xs_string *)place = xs_span(p, end);
      return *enumerator ? end : NULL;
    case XS_SHORTCUT_WHOLE: return scan_whole(parser, type, p, place);
    case XS_SHORTCUT_DECIMAL:
      return (end = xs_scan_decimal(p, place)) && is_decimal_within(type, *(xs_decimal *)place) ? end : NULL;
    case XS_SHORTCUT_FLOAT:
      return (end = xs_scan_float(p, place)) && is_floating_within(type, *(float *)place) ? end : NULL;
    case XS_SHORTCUT_DOUBLE:
      return (end = xs_scan_double(p, place)) && is_floating_within(type, *(double *)place) ? end : NULL;
    case XS_SHORTCUT_BOOLEAN: return xs_scan_boolean(p, place);
    case XS_SHORTCUT_DATE: return xs_scan_date(p, place);
    case XS_SHORTCUT_DATE_TIME: return xs_scan_date_time(p, place);
    default: return NULL;
  }
}

const char *xs_read_by_table(xs_parser *parser, const xs_simple *type, const char *p, char close, void *out) {
  xs_value *value = parser->emits ? out : &parser->event.value;
  int enumerator = 0;
  const char *end = scan(parser, type, p, close, parser->builds ? out : &value->name, &enumerator);
  if (XS_UNLIKELY(!end || *end != close))
    return parser->builds ? xs_direct_store(parser, type, p, close, out)
                          : xs_direct_value(parser, type, p, close, value);
  if (parser->emits) xs_describe(parser, value, (xs_kind)type->kind, enumerator, xs_span(p, end));
  return end;
}

/* The index of the unqualified attribute with this name, or MOST_ATTRIBUTES. The search starts at `from`. */
XS_INLINE uint32_t find_use(const xs_type *type, uint32_t from, xs_string name) {
  for (uint32_t i = from, left = type->attribute_count; left > 0; i++, left--) {
    if (i == type->attribute_count) i = 0;
    if (xs_same(type->attributes[i].name.local, name) && type->attributes[i].ns == XS_NO_NAMESPACE) return i;
  }
  return MOST_ATTRIBUTES;
}

/* Where the attribute's value goes, now counted as present; NULL if only the engine can put it there. */
XS_INLINE void *place_of(xs_parser *parser, const xs_type *type, const xs_attribute_use *use, char *object) {
  if (XS_UNLIKELY(use->type->needs_document)) return NULL;
  if (!object) return parser->emits ? xs_add_attribute(parser, use) : &parser->event.value;
  const xs_field *field = &type->fields[use->slot];
  if (field->has) object[field->has - 1] = true;
  return field->type->simple == use->type ? object + field->offset : NULL;
}

static bool fill_defaults(xs_parser *parser, const xs_type *type, uint64_t seen, char *object) {
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    const xs_attribute_use *use = &type->attributes[i];
    if (!use->constraint || (i < MOST_ATTRIBUTES && seen >> i & 1)) continue;
    void *place = place_of(parser, type, use, object);
    if (!place) return false;
    if (!object)
      *(xs_value *)place = *use->constraint;
    else if (xs_is_finer_than_stored(use->constraint) || !xs_store(parser, use->type, use->constraint, place))
      return false;
  }
  return true;
}

/* A fixed value is taken here only as the schema spells it. */
static bool is_spelled(const char *p, const char *end, const xs_value *fixed) {
  return fixed->kind < XS_QNAME && !memchr(p, '&', (size_t)(end - p)) && xs_same(xs_span(p, end), fixed->text) &&
         xs_is_replaced(fixed->text);
}

const char *xs_table_attributes(xs_parser *parser, const xs_type *type, const char *p, char *object) {
  uint64_t seen = 0;
  uint32_t next = 0, required = 0;
  const char *name = NULL;
  while ((name = xs_tag_space(parser, p)) != NULL && *name != '>' && *name != '/') {
    size_t size = xs_run_of_name(name);
    uint32_t index = name == p ? MOST_ATTRIBUTES : find_use(type, next, (xs_string){name, size});
    if (index >= MOST_ATTRIBUTES || seen >> index & 1) return NULL;
    const xs_attribute_use *use = &type->attributes[index];
    const char *value = xs_past_equals(parser, name + size);
    void *place = value ? place_of(parser, type, use, object) : NULL;
    if (!place || !(p = xs_table_value(parser, use->type, value, value[-1], place))) return NULL;
    if ((use->fixed && !is_spelled(value, p, use->constraint)) || !xs_has_room(parser, ++p)) return NULL;
    seen |= UINT64_C(1) << index;
    required += use->required;
    next = index + 1;
  }
  return name && required == type->required_count && (!type->has_defaults || fill_defaults(parser, type, seen, object))
             ? name
             : NULL;
}
