/* How the table loop reads names and the rest of a tag. All of it reads within a step's window.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_TABLE_TAGS_H
#define XS_TABLE_TAGS_H

#include "xs_direct.h"

/* Whether a name stands at `p`. It may be read past its end, as one in the tables or in the window may. */
XS_INLINE bool xs_has_name(const char *p, xs_string name) {
  for (size_t done = 0;; done += XS_LANES) {
    size_t same = xs_lanes_leading(xs_lanes_same(xs_lanes_load(p + done), xs_lanes_load(name.data + done)));
    if (done + same >= name.size) return true;
    if (same < XS_LANES) return false;
  }
}

XS_INLINE const char *xs_past_name(const char *p, const xs_prefix *prefix, xs_string name) {
  const char *local = p + prefix->size;
  return xs_has_name(local, name) && XS_LIKELY((xs_load64(p) & prefix->mask) == prefix->word) ? local + name.size
                                                                                              : NULL;
}

/* Only a guess at where the local name starts. */
XS_INLINE const char *xs_past_short_prefix(const char *p) {
  xs_lanes bytes = xs_lanes_load(p);
  const char *end =
      p + xs_lanes_leading(xs_lanes_or(xs_lanes_within(bytes, 'A', 'z'), xs_lanes_within(bytes, '-', '9')));
  return *end == ':' ? end + 1 : p;
}

/* One or two of xs_scan_name. The local name is empty if they are not there, or leave no room. */
XS_INLINE xs_qname xs_scan_qname(const xs_reader *reader, const char *p) {
  xs_string local = xs_scan_name(p);
  if (*xs_end(local) == ':' && local.size) local = xs_scan_name(xs_end(local) + 1);
  if (xs_end(local) >= reader->limit) local.size = 0;
  return (xs_qname){xs_span(p, xs_end(local)), local};
}

XS_INLINE bool xs_ends_tag(const char *p) { return *p == '>' || *p == '/'; }
XS_INLINE bool xs_ends_name(const char *p) { return *p == '>' || (unsigned char)*p <= ' ' || *p == '/'; }

/* Past white space in a tag; NULL if that leaves no room. */
XS_INLINE const char *xs_tag_space(const xs_reader *reader, const char *p) {
  if (XS_LIKELY((unsigned char)*p > ' ')) return p;
  p = XS_LIKELY(*p == ' ' && (unsigned char)p[1] > ' ') ? p + 1 : p + xs_leading_space(p);
  return p < reader->limit ? p : NULL;
}

XS_INLINE const char *xs_past_angle(const xs_reader *reader, const char *p) {
  if (XS_LIKELY(*p == '>')) return p + 1;
  if (p >= reader->limit) return NULL;
  p += xs_leading_space(p);
  return *p == '>' ? p + 1 : NULL;
}

/* From the "<" of an end tag, whose name must be as its start tag has `written` it. */
XS_INLINE const char *xs_past_end_tag(const xs_reader *reader, const char *p, xs_string written) {
  if (XS_UNLIKELY(xs_load16(p) != xs_load16("</") || !xs_has_name(p + 2, written))) return NULL;
  return xs_past_angle(reader, p + 2 + written.size);
}

/* From the end of an attribute's name to the start of its value, after the quote; or NULL. */
XS_INLINE const char *xs_past_equals(const xs_reader *reader, const char *p) {
  if (XS_LIKELY(xs_at(p, XS_STR("=\"")))) return p + 2 < reader->limit ? p + 2 : NULL;
  p = xs_tag_space(reader, p);
  p = p && *p == '=' ? xs_tag_space(reader, p + 1) : NULL;
  if (!p) return NULL;
  return (*p == '"' || *p == '\'') && p + 1 < reader->limit ? p + 1 : NULL;
}

/* xs_table_attributes.c: reads the attributes after a tag's name and fills in the defaults. Returns where the ">" or
   "/" is, or NULL. */
const char *xs_table_attributes(xs_reader *reader, const xs_type *type, const char *p, char *object);

#endif
