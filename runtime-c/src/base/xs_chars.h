/* XML's classes of characters, and spans of bytes. SPDX-License-Identifier: MIT-0 */
#ifndef XS_CHARS_H
#define XS_CHARS_H

#include <string.h>

#include "xs_simd.h"
#include "xscream_value.h"

/* An initializer and a value for a string literal. */
#define XS_TEXT(literal) \
  { literal, sizeof(literal) - 1 }
#define XS_STR(literal) ((xs_string)XS_TEXT(literal))

XS_INLINE xs_string xs_span(const char *start, const char *end) { return (xs_string){start, (size_t)(end - start)}; }
XS_INLINE const char *xs_end(xs_string string) { return string.data + string.size; }

/* Names are short, so two overlapping words beat a call. */
XS_INLINE bool xs_same_bytes(const char *a, const char *b, size_t size) {
  if (size > 16) return !memcmp(a, b, size);
  if (size >= 8) return xs_load64(a) == xs_load64(b) && xs_load64(a + size - 8) == xs_load64(b + size - 8);
  if (size >= 4) return xs_load32(a) == xs_load32(b) && xs_load32(a + size - 4) == xs_load32(b + size - 4);
  if (size >= 2) return xs_load16(a) == xs_load16(b) && a[size - 1] == b[size - 1];
  return !size || *a == *b;
}

/* The same holds for copying them. */
XS_INLINE void xs_copy_bytes(char *to, xs_string text) {
  const char *from = text.data;
  size_t size = text.size;
  if (size > 32) {
    memcpy(to, from, size);
  } else if (size >= 16) {
    memcpy(to, from, 16);
    memcpy(to + size - 16, from + size - 16, 16);
  } else if (size >= 8) {
    memcpy(to, from, 8);
    memcpy(to + size - 8, from + size - 8, 8);
  } else if (size >= 4) {
    memcpy(to, from, 4);
    memcpy(to + size - 4, from + size - 4, 4);
  } else if (size) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
}

XS_INLINE bool xs_same(xs_string a, xs_string b) { return a.size == b.size && xs_same_bytes(a.data, b.data, a.size); }

/* The order of sorted tables: by size, then by bytes. */
XS_INLINE int xs_table_order(xs_string a, xs_string b) {
  if (a.size != b.size) return a.size < b.size ? -1 : 1;
  if (a.size > sizeof(uint64_t) && *a.data == *b.data) return memcmp(a.data, b.data, a.size);
  for (size_t i = 0; i < a.size; i++)
    if (a.data[i] != b.data[i]) return (unsigned char)a.data[i] - (unsigned char)b.data[i];
  return 0;
}

XS_INLINE bool xs_is_space(char c) { return c == ' ' || c == '\n' || c == '\t' || c == '\r'; }

XS_INLINE const char *xs_skip_space(const char *p, const char *end) {
  while (p < end && xs_is_space(*p)) p++;
  return p;
}

xs_string xs_trim(xs_string text);

enum { XS_LONGEST_CHARACTER = 4, XS_BAD_UTF8 = 0, XS_CUT_UTF8 = -1 };

/* Returns the size of the character at `p`, which is before `end`, or one of the two faults. */
int xs_decode_utf8(const char *p, const char *end, uint32_t *code_point);
size_t xs_encode_utf8(uint32_t code_point, char *out);

bool xs_is_character(uint32_t code_point);

/* An ASCII name without a colon; empty if there is none, or it is longer than the one stretch that this reads. */
XS_INLINE xs_string xs_scan_name(const char *p) {
  size_t size = xs_lanes_leading(xs_mark_name(xs_lanes_load(p)));
  if (size == XS_LANES) size += xs_lanes_leading(xs_mark_name(xs_lanes_load(p + XS_LANES)));
  return (xs_string){p, *p >= 'A' && size < XS_SCAN_SIZE ? size : 0};
}

/* Past a name without a colon; `p` itself if none starts there. */
const char *xs_skip_ncname(const char *p, const char *end);

/* Past a Name or an Nmtoken, in which colons may stand anywhere. */
const char *xs_skip_name(const char *p, const char *end);
const char *xs_skip_nmtoken(const char *p, const char *end);

#endif
