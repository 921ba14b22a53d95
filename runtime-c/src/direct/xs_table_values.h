/* The table loop's readers of values and attributes: what direct code has inline, chosen by the tables.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_TABLE_VALUES_H
#define XS_TABLE_VALUES_H

#include "xs_direct.h"

bool xs_passes_checks(const xs_simple *type, xs_string text);

XS_INLINE bool xs_is_in_range(const xs_simple *type, int64_t number) {
  return number >= type->low && number <= type->high;
}

XS_INLINE bool xs_is_decimal_within(const xs_simple *type, xs_decimal value) {
  int64_t units = value.private_.units;
  return value.private_scale <= type->scale && xs_is_in_range(type, units) &&
         (!type->min || units >= xs_at_scale_of(value, type->least) + type->min_exclusive) &&
         (!type->max || units <= xs_at_scale_of(value, type->most) - type->max_exclusive);
}

XS_INLINE double xs_bound_of(const xs_value *bound) {
  return bound->kind == XS_FLOAT ? bound->float32 : bound->float64;
}

XS_INLINE bool xs_is_floating_within(const xs_simple *type, double value) {
  return (!type->min || value > xs_bound_of(type->min) || (!type->min_exclusive && value >= xs_bound_of(type->min))) &&
         (!type->max || value < xs_bound_of(type->max) || (!type->max_exclusive && value <= xs_bound_of(type->max)));
}

XS_INLINE const char *xs_scan_text(xs_parser *parser, const xs_simple *type, const char *p, char close,
                                   xs_string *text) {
  const char *end = xs_scan_plain(p, close);
  *text = xs_span(p, end);
  return *end == close && xs_is_in_range(type, end - p) &&
                 (type->shortcut == XS_SHORTCUT_TEXT || xs_passes_checks(type, *text)) &&
                 (!parser->builds || xs_keep_scanned(parser, text))
             ? end
             : NULL;
}

XS_INLINE const char *xs_scan_whole(const xs_parser *parser, const xs_simple *type, const char *p, void *place) {
  int64_t value = 0;
  const char *end = xs_scan_integer(p, &value);
  if (!end || !xs_is_in_range(type, value)) return NULL;
  if (type->kind == XS_DECIMAL)
    *(xs_decimal *)place = xs_whole_decimal(value);
  else
    xs_store_integer(place, parser->builds ? type->size : sizeof value, value);
  return end;
}

/* A field and the member of an xs_value have one type, but for integers and enumerators. */
XS_INLINE const char *xs_scan_by_table(xs_parser *parser, const xs_simple *type, const char *p, char close, void *place,
                                       int *enumerator) {
  const char *end = NULL;
  switch (type->shortcut) {
    case XS_SHORTCUT_TEXT:
    case XS_SHORTCUT_CHECKED_TEXT: return xs_scan_text(parser, type, p, close, place);
    case XS_SHORTCUT_CHOICE:
      end = xs_scan_plain(p, close);
      *enumerator = xs_find_enumerator(type, xs_span(p, end));
      if (parser->builds)
        xs_store_integer(place, type->size, *enumerator);
      else
        *(xs_string *)place = xs_span(p, end);
      return *enumerator ? end : NULL;
    case XS_SHORTCUT_WHOLE: return xs_scan_whole(parser, type, p, place);
    case XS_SHORTCUT_DECIMAL:
      return (end = xs_scan_decimal(p, place)) && xs_is_decimal_within(type, *(xs_decimal *)place) ? end : NULL;
    case XS_SHORTCUT_FLOAT:
      return (end = xs_scan_float(p, place)) && xs_is_floating_within(type, *(float *)place) ? end : NULL;
    case XS_SHORTCUT_DOUBLE:
      return (end = xs_scan_double(p, place)) && xs_is_floating_within(type, *(double *)place) ? end : NULL;
    case XS_SHORTCUT_BOOLEAN: return xs_scan_boolean(p, place);
    case XS_SHORTCUT_DATE: return xs_scan_date(p, place);
    case XS_SHORTCUT_DATE_TIME: return xs_scan_date_time(p, place);
    default: return NULL;
  }
}

/* Returns where the value's `close` stands, or NULL. `out` is the field of a struct, an event's xs_value, or unused. */
XS_INLINE const char *xs_table_value(xs_parser *parser, const xs_simple *type, const char *p, char close, void *out) {
  xs_value *value = parser->emits ? out : &parser->event.value;
  int enumerator = 0;
  const char *end = xs_scan_by_table(parser, type, p, close, parser->builds ? out : &value->name, &enumerator);
  if (XS_UNLIKELY(!end || *end != close))
    return parser->builds ? xs_direct_store(parser, type, p, close, out)
                          : xs_direct_value(parser, type, p, close, value);
  if (parser->emits) xs_describe(parser, value, (xs_kind)type->kind, enumerator, xs_span(p, end));
  return end;
}

/* The same, not inlined. */
const char *xs_read_by_table(xs_parser *parser, const xs_simple *type, const char *p, char close, void *out);

/* Whether the markup that a head begins may stand at `p`: the bytes past the head are still to compare. */
XS_INLINE bool xs_has_head(const char *p, const xs_head *head) {
  const char *mask = (const char *)xs_ones_then_zeros + head->mask;
  return !(((xs_load64(p) ^ xs_load64(head->text)) & xs_load64(mask)) |
           ((xs_load64(p + 8) ^ xs_load64(head->text + 8)) & xs_load64(mask + 8)));
}

/* Past white space in a tag; NULL if that leaves no room. */
XS_INLINE const char *xs_tag_space(xs_parser *parser, const char *p) {
  if (XS_LIKELY((unsigned char)*p > ' ')) return p;
  p = XS_LIKELY(*p == ' ' && (unsigned char)p[1] > ' ') ? p + 1 : p + xs_run_of_space(p);
  return p < parser->limit ? p : NULL;
}

/* From the end of an attribute's name to the start of its value, after the quote; or NULL. */
XS_INLINE const char *xs_past_equals(xs_parser *parser, const char *p) {
  if (XS_LIKELY(xs_at(p, XS_STR("=\"")))) return p + 2 < parser->limit ? p + 2 : NULL;
  if (!(p = xs_tag_space(parser, p)) || *p != '=' || !(p = xs_tag_space(parser, p + 1))) return NULL;
  return (*p == '"' || *p == '\'') && p + 1 < parser->limit ? p + 1 : NULL;
}

/* Reads the attributes after a tag's name and fills in the defaults. Returns where the ">" or "/" is, or NULL. */
const char *xs_table_attributes(xs_parser *parser, const xs_type *type, const char *p, char *object);

#endif
