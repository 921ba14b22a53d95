/* The table loop's readers of values and attributes: what direct code has inline, chosen by the tables.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_TABLE_VALUES_H
#define XS_TABLE_VALUES_H

#include "xs_direct.h"

/* Returns where the value's `close` stands, or NULL. `out` is the field of a struct, an event's xs_value, or unused. */
const char *xs_read_by_table(xs_parser *parser, const xs_simple *type, const char *p, char close, void *out);

/* The same, with the commonest case inline. */
XS_INLINE const char *xs_table_value(xs_parser *parser, const xs_simple *type, const char *p, char close, void *out) {
  if (type->shortcut != XS_SHORTCUT_TEXT || parser->emits) return xs_read_by_table(parser, type, p, close, out);
  const char *end = xs_scan_plain(p, close);
  if (XS_UNLIKELY(*end != close || end - p < type->low || end - p > type->high))
    return xs_read_by_table(parser, type, p, close, out);
  if (!parser->builds) return end;
  *(xs_string *)out = xs_span(p, end);
  return xs_keep_scanned(parser, out) ? end : NULL;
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
