/* Stretches of characters: short ones here, and the middle of long ones in xs_wide.c. SPDX-License-Identifier: MIT-0 */
#include "xs_text.h"

#include <string.h>

#include "xs_simd.h"
#include "xs_wide.h"

const uint64_t xs_ones_then_zeros[2 * XS_SCAN_SIZE / sizeof(uint64_t)] = {UINT64_MAX, UINT64_MAX, UINT64_MAX,
                                                                          UINT64_MAX};

/* Skipping */

/* What ends a stretch of text, besides CR and whatever is not an XML character. */
typedef struct xs_stops {
  char first, second, third; /* ASCII */
  bool tab_and_line_feed;
} xs_stops;

XS_INLINE bool is_ascii(char byte) { return (unsigned char)byte < 0x80; }
XS_INLINE bool is_continuation(unsigned char byte) { return (byte & 0xC0) == 0x80; }

/* The ASCII characters that a stretch goes on over. */
XS_INLINE xs_lanes mark_plain(xs_lanes bytes, xs_stops stops) {
  xs_lanes allowed = xs_lanes_within(bytes, ' ', 0x7F);
  if (!stops.tab_and_line_feed) allowed = xs_lanes_or(allowed, xs_lanes_within(bytes, '\t', '\n'));
  xs_lanes named = xs_lanes_or(xs_lanes_equal(bytes, stops.first), xs_lanes_equal(bytes, stops.second));
  return xs_lanes_except(allowed, xs_lanes_or(named, xs_lanes_equal(bytes, stops.third)));
}

XS_INLINE bool is_plain(char byte, xs_stops stops) {
  if (byte == stops.first || byte == stops.second || byte == stops.third) return false;
  return byte >= ' ' || (!stops.tab_and_line_feed && (byte == '\t' || byte == '\n'));
}

/* The size of the XML character above ASCII at `p`, or 0 if there is no whole one. */
XS_INLINE size_t sequence_size(const unsigned char *p, size_t available) {
  if (p[0] < 0xC2 || available < 2 || !is_continuation(p[1])) return 0;
  if (p[0] < 0xE0) return 2;
  if (available < 3 || !is_continuation(p[2])) return 0;
  uint32_t tail = (p[1] & 0x3Fu) << 6 | (p[2] & 0x3Fu);
  if (p[0] < 0xF0) {
    uint32_t code = (p[0] & 0x0Fu) << 12 | tail;
    return (code >= 0x800 && code <= 0xD7FF) || (code >= 0xE000 && code <= 0xFFFD) ? 3 : 0;
  }
  if (available < 4 || !is_continuation(p[3])) return 0;
  uint32_t code = (p[0] & 0x0Fu) << 18 | tail << 6;
  return code >= 0x10000 && code <= 0x10FFFF ? 4 : 0;
}

/* The size of the character at `p`, or 0 if the stretch ends there. */
XS_INLINE size_t character_size(const char *p, const char *end, xs_stops stops) {
  if (p == end) return 0;
  return is_ascii(*p) ? is_plain(*p, stops) : sequence_size((const unsigned char *)p, (size_t)(end - p));
}

static XS_NOINLINE const char *skip_narrowly(const char *p, const char *end, xs_stops stops) {
  for (size_t size = character_size(p, end, stops); size; size = character_size(p, end, stops))
    p += size == 1 && end - p >= XS_LANES ? xs_lanes_leading(mark_plain(xs_lanes_load(p), stops)) : size;
  return p;
}

#if XS_HAS_WIDE_KERNELS
XS_INLINE xs_lanes in_its_lane(char byte) {
  const xs_lanes places = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return xs_lanes_equal(places, (char)(byte % XS_LANES)) & (unsigned char)byte;
}

/* The stops of markup all have lanes of their own. */
XS_INLINE bool has_free_lane(char stop) {
  return stop > ' ' && stop % XS_LANES && stop % XS_LANES != '\t' && stop % XS_LANES != '\n';
}

XS_INLINE xs_lanes exceptions_of(xs_stops stops) {
  xs_lanes named = (xs_lanes){1} | in_its_lane(stops.first) | in_its_lane(stops.second) | in_its_lane(stops.third);
  return stops.tab_and_line_feed ? named : named | in_its_lane('\t') | in_its_lane('\n');
}
#endif

XS_INLINE const char *skip(const char *p, const char *end, xs_stops stops) {
#if XS_HAS_WIDE_KERNELS
  if (XS_LIKELY(xs_is_wide((size_t)(end - p)) && has_free_lane(stops.third))) {
    p = xs_wide_skip_text(p, end, exceptions_of(stops));
    if (XS_LIKELY(p < end && (*p == stops.first || *p == stops.second || *p == stops.third))) return p;
  }
#endif
  return skip_narrowly(p, end, stops);
}

const char *xs_skip_text(const char *p, const char *end) { return skip(p, end, (xs_stops){'<', '&', ']', false}); }

const char *xs_skip_attribute_text(const char *p, const char *end, char quote) {
  return skip(p, end, (xs_stops){'<', '&', quote, true});
}

const char *xs_skip_until(const char *p, const char *end, char stop) {
  return skip(p, end, (xs_stops){stop, stop, stop, false});
}

const char *xs_skip_ascii(const char *p, const char *end) {
  enum { BLOCK = 8 * XS_LANES };
  for (; XS_HAS(FAST_PATHS) && end - p >= BLOCK; p += BLOCK) {
    xs_lanes all = xs_lanes_load(p);
#if XS_GNU
#pragma GCC unroll 8
#endif
    for (size_t i = XS_LANES; i < BLOCK; i += XS_LANES) all = xs_lanes_or(all, xs_lanes_load(p + i));
    if (xs_lanes_leading(xs_lanes_within(all, 0, 0x7F)) < XS_LANES) break;
  }
  for (; end - p >= XS_SCAN_SIZE; p += XS_SCAN_SIZE) {
    size_t leading = xs_leading_range(p, 0, 0x7F);
    if (leading < XS_SCAN_SIZE) return p + leading;
  }
  while (p < end && is_ascii(*p)) p++;
  return p;
}

/* Counting */

XS_INLINE size_t count_in_lanes(xs_lanes bytes, unsigned char mask, unsigned char value) {
  return xs_lanes_count(xs_lanes_equal(xs_lanes_and(bytes, xs_lanes_repeat(mask)), (char)value));
}

/* The bytes that equal `value` in the bits of `mask`. */
XS_INLINE size_t count_matches(xs_string text, unsigned char mask, unsigned char value) {
  const char *p = text.data;
  size_t left = text.size, count = 0;
#if XS_HAS_WIDE_KERNELS
  if (XS_UNLIKELY(xs_is_wide(left))) {
    size_t wide_count = 0;
    p = xs_wide_count(p, p + left, mask, value, &wide_count);
    left -= (size_t)(p - text.data);
    count = wide_count;
  }
#endif
  for (; left >= XS_LANES; p += XS_LANES, left -= XS_LANES) count += count_in_lanes(xs_lanes_load(p), mask, value);
  size_t matching_filler = value == 0 ? XS_LANES - left : 0;
  return count + count_in_lanes(xs_lanes_load_few(p, left), mask, value) - matching_filler;
}

size_t xs_count_characters(xs_string text) { return text.size - count_matches(text, 0xC0, 0x80); }
size_t xs_count_byte(xs_string text, char byte) { return count_matches(text, 0xFF, (unsigned char)byte); }

const char *xs_graphic_tail(xs_string text) {
  const char *p = text.data + text.size;
#if XS_HAS_WIDE_KERNELS
  if (xs_is_wide(text.size)) p = xs_wide_graphic_tail(text.data, p);
#endif
  while (p - text.data >= XS_SCAN_SIZE && xs_leading_range(p - XS_SCAN_SIZE, ' ', '~') == XS_SCAN_SIZE)
    p -= XS_SCAN_SIZE;
  return p;
}

size_t xs_count_line_ends(xs_string text) {
  const char *p = text.data, *end = text.data + text.size;
  size_t count = 0;
#if XS_HAS_WIDE_KERNELS
  if (xs_is_wide(text.size)) p = xs_wide_count_lines(p, end, &count);
#endif
  count += xs_count_byte((xs_string){p, (size_t)(end - p)}, '\n');
  for (p = memchr(p, '\r', (size_t)(end - p)); p; p = memchr(p + 1, '\r', (size_t)(end - p - 1)))
    count += p + 1 == end || p[1] != '\n';
  return count;
}

/* White space */

/* Tab, LF and CR: the two controls between them are no XML characters. */
XS_INLINE xs_lanes mark_replaced(xs_lanes bytes) { return xs_lanes_within(bytes, '\t', '\r'); }

XS_INLINE xs_lanes mark_collapsed(xs_lanes bytes, xs_lanes next_bytes) {
  return xs_lanes_or(mark_replaced(bytes), xs_lanes_and(xs_lanes_equal(bytes, ' '), xs_lanes_equal(next_bytes, ' ')));
}

bool xs_is_replaced(xs_string text) { return !xs_has_marked(text, mark_replaced); }

XS_INLINE xs_lanes mark_any_space(xs_lanes bytes) { return xs_lanes_within(bytes, '\t', ' '); }

bool xs_is_collapsed(xs_string text) {
  if (!xs_has_marked(text, mark_any_space)) return true;
  const char *p = text.data;
  size_t pairs = text.size - 1;
  if (p[0] == ' ' || (unsigned char)p[pairs] <= ' ') return false;
  for (; pairs >= XS_LANES; p += XS_LANES, pairs -= XS_LANES) {
    if (xs_lanes_any(mark_collapsed(xs_lanes_load(p), xs_lanes_load(p + 1)))) return false;
  }
  return !xs_lanes_any(mark_collapsed(xs_lanes_load_few(p, pairs), xs_lanes_load_few(p + 1, pairs)));
}
