/* Sixteen bytes at once, in SSE2, NEON or plain words. XS_PORTABLE forces the last. SPDX-License-Identifier: MIT-0

   Comparisons yield marks, which are only to be combined with other marks and then counted. The vector forms use the
   compiler's own vector types, since the intrinsics headers would slow the build of every generated file. */
#ifndef XS_LANES_H
#define XS_LANES_H

#include <stdbool.h>
#include <stddef.h>

#include "xs_word.h"

#if XS_GNU && !defined(XS_PORTABLE) && defined(__SSE2__)
#define XS_SSE2 1
#else
#define XS_SSE2 0
#endif

#if XS_GNU && !defined(XS_PORTABLE) && defined(__AARCH64EL__) && defined(__ARM_NEON) && \
    (defined(__clang__) || __GNUC__ >= 9)
#define XS_NEON 1
#else
#define XS_NEON 0
#endif

enum { XS_LANES = 16 };

#if XS_SSE2 || XS_NEON

typedef unsigned char xs_lanes __attribute__((vector_size(XS_LANES)));
typedef signed char xs_signed_lanes __attribute__((vector_size(XS_LANES)));
typedef uint64_t xs_word_lanes __attribute__((vector_size(XS_LANES)));

XS_INLINE xs_lanes xs_lanes_load(const char *p) {
  xs_lanes lanes;
  __builtin_memcpy(&lanes, p, sizeof lanes);
  return lanes;
}

XS_INLINE xs_lanes xs_lanes_of_words(uint64_t first, uint64_t second) {
  return (xs_lanes)(xs_word_lanes){first, second};
}

XS_INLINE xs_lanes xs_lanes_repeat(unsigned char byte) { return (xs_lanes){0} + byte; }
XS_INLINE xs_lanes xs_lanes_or(xs_lanes a, xs_lanes b) { return a | b; }
XS_INLINE xs_lanes xs_lanes_and(xs_lanes a, xs_lanes b) { return a & b; }
XS_INLINE xs_lanes xs_lanes_except(xs_lanes a, xs_lanes b) { return a & ~b; }
XS_INLINE xs_lanes xs_lanes_equal(xs_lanes bytes, char byte) { return (xs_lanes)(bytes == (unsigned char)byte); }
XS_INLINE xs_lanes xs_lanes_same(xs_lanes a, xs_lanes b) { return (xs_lanes)(a == b); }

XS_INLINE size_t xs_lanes_count(xs_lanes marks) {
  xs_word_lanes ones = (xs_word_lanes)(marks & 1);
  return xs_sum_bytes(ones[0] + ones[1]);
}

/* Marks the bytes from `low` to `high`, both ASCII. Moving `high` to 127 leaves one signed comparison to do. */
XS_INLINE xs_lanes xs_lanes_within(xs_lanes bytes, char low, char high) {
  xs_signed_lanes moved = (xs_signed_lanes)(bytes + (unsigned char)(127 - high));
  return (xs_lanes)(moved > (signed char)(126 - high + low));
}

#else

typedef struct xs_lanes {
  uint64_t first, second;
} xs_lanes;

XS_INLINE xs_lanes xs_lanes_load(const char *p) { return (xs_lanes){xs_load64(p), xs_load64(p + 8)}; }
XS_INLINE xs_lanes xs_lanes_of_words(uint64_t first, uint64_t second) { return (xs_lanes){first, second}; }
XS_INLINE xs_lanes xs_lanes_repeat(unsigned char byte) {
  return (xs_lanes){xs_repeat_byte(byte), xs_repeat_byte(byte)};
}
XS_INLINE xs_lanes xs_lanes_or(xs_lanes a, xs_lanes b) { return (xs_lanes){a.first | b.first, a.second | b.second}; }
XS_INLINE xs_lanes xs_lanes_and(xs_lanes a, xs_lanes b) { return (xs_lanes){a.first & b.first, a.second & b.second}; }
XS_INLINE xs_lanes xs_lanes_except(xs_lanes a, xs_lanes b) {
  return (xs_lanes){a.first & ~b.first, a.second & ~b.second};
}

XS_INLINE size_t xs_lanes_count(xs_lanes marks) { return xs_sum_bytes((marks.first >> 7) + (marks.second >> 7)); }

/* Both add to seven bits of each byte only, so no carry reaches its neighbour. */
XS_INLINE uint64_t xs_word_mark_zeros(uint64_t word) {
  const uint64_t seven_bits = xs_repeat_byte(0x7F);
  return ~(((word & seven_bits) + seven_bits) | word | seven_bits);
}

XS_INLINE uint64_t xs_word_mark_within(uint64_t word, char low, char high) {
  uint64_t seven_bits = word & xs_repeat_byte(0x7F);
  uint64_t from_low = seven_bits + xs_repeat_byte((unsigned char)(128 - low));
  uint64_t past_high = seven_bits + xs_repeat_byte((unsigned char)(127 - high));
  return from_low & ~past_high & ~word & xs_repeat_byte(0x80);
}

XS_INLINE xs_lanes xs_lanes_same(xs_lanes a, xs_lanes b) {
  return (xs_lanes){xs_word_mark_zeros(a.first ^ b.first), xs_word_mark_zeros(a.second ^ b.second)};
}

XS_INLINE xs_lanes xs_lanes_equal(xs_lanes bytes, char byte) {
  return xs_lanes_same(bytes, xs_lanes_repeat((unsigned char)byte));
}

XS_INLINE xs_lanes xs_lanes_within(xs_lanes bytes, char low, char high) {
  return (xs_lanes){xs_word_mark_within(bytes.first, low, high), xs_word_mark_within(bytes.second, low, high)};
}

#endif

/* Reads only `size` bytes, fewer than XS_LANES, and fills up with zeros. */
XS_INLINE xs_lanes xs_lanes_load_few(const char *p, size_t size) {
  if (size < 8) return xs_lanes_of_words(xs_load_few(p, size), 0);
  return xs_lanes_of_words(xs_load64(p), xs_load64(p + size - 8) >> 8 >> 8 * (15 - size));
}

/* xs_lanes_leading counts the marks before the first lane without one, and xs_lanes_leading2 goes on into a second set.
 */
#if XS_SSE2

/* One bit a lane. */
XS_INLINE uint32_t xs_lanes_bits(xs_lanes marks) {
  typedef char plain_lanes __attribute__((vector_size(XS_LANES)));
  return (uint32_t)__builtin_ia32_pmovmskb128((plain_lanes)marks);
}

XS_INLINE bool xs_lanes_any(xs_lanes marks) { return xs_lanes_bits(marks) != 0; }
XS_INLINE size_t xs_lanes_leading(xs_lanes marks) { return (unsigned)__builtin_ctz(~xs_lanes_bits(marks)); }

XS_INLINE size_t xs_lanes_leading2(xs_lanes first, xs_lanes second) {
  return xs_trailing_zeros(~(uint64_t)(xs_lanes_bits(first) | xs_lanes_bits(second) << XS_LANES));
}

#elif XS_NEON

XS_INLINE uint32_t xs_lanes_bits(xs_lanes marks) {
  xs_word_lanes words = (xs_word_lanes)marks;
  return xs_word_bits(words[0]) | xs_word_bits(words[1]) << 8;
}

/* Four bits a lane, by one narrowing shift. */
XS_INLINE uint64_t xs_lanes_nibbles(xs_lanes marks) {
  typedef uint16_t pairs __attribute__((vector_size(XS_LANES)));
  typedef uint8_t narrowed __attribute__((vector_size(XS_LANES / 2)));
  return (uint64_t) __builtin_convertvector((pairs)marks >> 4, narrowed);
}

XS_INLINE bool xs_lanes_any(xs_lanes marks) { return xs_lanes_nibbles(marks) != 0; }

XS_INLINE size_t xs_lanes_leading(xs_lanes marks) {
  uint64_t gaps = ~xs_lanes_nibbles(marks);
  int bits = gaps ? __builtin_ctzll(gaps) : 64; /* what the instruction gives anyway */
  return (unsigned)bits / 4;
}

XS_INLINE size_t xs_lanes_leading2(xs_lanes first, xs_lanes second) {
  size_t leading = xs_lanes_leading(first);
  return leading + (xs_lanes_leading(second) & (0 - leading / XS_LANES));
}

#else

XS_INLINE uint32_t xs_lanes_bits(xs_lanes marks) { return xs_word_bits(marks.first) | xs_word_bits(marks.second) << 8; }
XS_INLINE bool xs_lanes_any(xs_lanes marks) { return (marks.first | marks.second) != 0; }

XS_INLINE size_t xs_word_leading(uint64_t marks) {
  uint64_t gaps = ~marks & xs_repeat_byte(0x80);
  uint64_t before_gap = ~gaps & (gaps - 1);
  return xs_sum_bytes(before_gap >> 7 & xs_repeat_byte(1));
}

XS_INLINE size_t xs_lanes_leading(xs_lanes marks) {
  size_t leading = xs_word_leading(marks.first);
  return leading < 8 ? leading : 8 + xs_word_leading(marks.second);
}

XS_INLINE size_t xs_lanes_leading2(xs_lanes first, xs_lanes second) {
  size_t leading = xs_lanes_leading(first);
  return leading < XS_LANES ? leading : XS_LANES + xs_lanes_leading(second);
}

#endif

#endif
