/* Short stretches of one class of bytes, measured without a branch. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SIMD_H
#define XS_SIMD_H

#include "xs_lanes.h"
#include "xscream_value.h"

/* Space, tab, CR and LF. Tab and CR differ in one bit. */
XS_INLINE xs_lanes xs_mark_space(xs_lanes bytes) {
  xs_lanes tab_or_return = xs_lanes_equal(xs_lanes_or(bytes, xs_lanes_repeat('\t' ^ '\r')), '\r');
  return xs_lanes_or(tab_or_return, xs_lanes_or(xs_lanes_equal(bytes, ' '), xs_lanes_equal(bytes, '\n')));
}

/* 0x20 to 0x7F but for < & and `stop`. */
XS_INLINE xs_lanes xs_mark_text(xs_lanes bytes, char stop) {
  xs_lanes markup = xs_lanes_or(xs_lanes_equal(bytes, '<'), xs_lanes_equal(bytes, '&'));
  return xs_lanes_except(xs_lanes_within(bytes, 0x20, 0x7F), xs_lanes_or(markup, xs_lanes_equal(bytes, stop)));
}

/* ASCII letters and digits, _ - and the full stop. */
XS_INLINE xs_lanes xs_mark_name(xs_lanes bytes) {
  xs_lanes letters = xs_lanes_within(xs_lanes_or(bytes, xs_lanes_repeat('a' ^ 'A')), 'a', 'z');
  xs_lanes numeric = xs_lanes_except(xs_lanes_within(bytes, '-', '9'), xs_lanes_equal(bytes, '/'));
  return xs_lanes_or(xs_lanes_or(letters, numeric), xs_lanes_equal(bytes, '_'));
}

XS_INLINE xs_lanes xs_mark_ranges(xs_lanes bytes, char low1, char high1, char low2, char high2, char low3, char high3) {
  xs_lanes marks = xs_lanes_or(xs_lanes_within(bytes, low1, high1), xs_lanes_within(bytes, low2, high2));
  return xs_lanes_or(marks, xs_lanes_within(bytes, low3, high3));
}

/* Whether `mark` finds a byte in the text. It must not mark zeros. */
XS_INLINE bool xs_has_marked(xs_string text, xs_lanes (*mark)(xs_lanes)) {
  if (text.size < XS_LANES) return xs_lanes_any(mark(xs_lanes_load_few(text.data, text.size)));
  const char *last = text.data + text.size - XS_LANES;
  for (const char *p = text.data; p < last; p += XS_LANES)
    if (xs_lanes_any(mark(xs_lanes_load(p)))) return true;
  return xs_lanes_any(mark(xs_lanes_load(last)));
}

/* Each reads XS_SCAN_SIZE bytes, and counts the leading ones of its class: 0 to XS_SCAN_SIZE. */
enum { XS_SCAN_SIZE = 2 * XS_LANES };

XS_INLINE size_t xs_leading_space(const char *p) {
  return xs_lanes_leading2(xs_mark_space(xs_lanes_load(p)), xs_mark_space(xs_lanes_load(p + XS_LANES)));
}

XS_INLINE size_t xs_leading_text(const char *p, char stop) {
  return xs_lanes_leading2(xs_mark_text(xs_lanes_load(p), stop), xs_mark_text(xs_lanes_load(p + XS_LANES), stop));
}

/* Text without spaces. */
XS_INLINE size_t xs_leading_word(const char *p, char stop) {
  xs_lanes first = xs_lanes_load(p), second = xs_lanes_load(p + XS_LANES);
  return xs_lanes_leading2(xs_lanes_except(xs_mark_text(first, stop), xs_lanes_equal(first, ' ')),
                           xs_lanes_except(xs_mark_text(second, stop), xs_lanes_equal(second, ' ')));
}

XS_INLINE size_t xs_leading_name(const char *p) {
  return xs_lanes_leading2(xs_mark_name(xs_lanes_load(p)), xs_mark_name(xs_lanes_load(p + XS_LANES)));
}

/* Those that equal the bytes at `other`. */
XS_INLINE size_t xs_leading_same(const char *p, const char *other) {
  return xs_lanes_leading2(xs_lanes_same(xs_lanes_load(p), xs_lanes_load(other)),
                           xs_lanes_same(xs_lanes_load(p + XS_LANES), xs_lanes_load(other + XS_LANES)));
}

/* ASCII `low` to `high`. */
XS_INLINE size_t xs_leading_range(const char *p, char low, char high) {
  return xs_lanes_leading2(xs_lanes_within(xs_lanes_load(p), low, high),
                           xs_lanes_within(xs_lanes_load(p + XS_LANES), low, high));
}

/* A mask of XS_SCAN_SIZE bytes, of which the first `count` are ones. */
extern const uint64_t xs_ones_then_zeros[2 * XS_SCAN_SIZE / sizeof(uint64_t)];
XS_INLINE const char *xs_leading_ones(size_t count) { return (const char *)xs_ones_then_zeros + XS_SCAN_SIZE - count; }

/* Any of three ASCII ranges. For two, give one of them twice: a constant range that repeats costs nothing. */
XS_INLINE size_t xs_leading_ranges(const char *p, char low1, char high1, char low2, char high2, char low3, char high3) {
  return xs_lanes_leading2(xs_mark_ranges(xs_lanes_load(p), low1, high1, low2, high2, low3, high3),
                           xs_mark_ranges(xs_lanes_load(p + XS_LANES), low1, high1, low2, high2, low3, high3));
}

#endif
