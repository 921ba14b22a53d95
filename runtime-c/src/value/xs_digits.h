/* Finds and converts up to sixteen digits at once, with no branch on their number. SPDX-License-Identifier: MIT-0

   `p` is where a number starts, and `start` is the size of its sign: 0 or 1. A sign converts as a leading zero, so no
   load has to wait for it. */
#ifndef XS_DIGITS_H
#define XS_DIGITS_H

#include "xs_powers.h"
#include "xs_simd.h"

/* Offsets from `p`. Without a decimal point they are equal. */
typedef struct xs_digit_span {
  size_t point, end;
} xs_digit_span;

/* The digits and the sign. */
XS_INLINE size_t xs_width_of_span(xs_digit_span span) { return span.end - (span.point < span.end); }

XS_INLINE xs_lanes xs_mark_digits(const char *p) { return xs_lanes_within(xs_lanes_load(p), '0', '9'); }

/* Both look XS_LANES bytes far, and for the end of a fraction `reach` bytes: XS_LANES or XS_SCAN_SIZE. An offset that
   is less is the true one. */
#if XS_SSE2

/* One bit for each byte that ends a stretch of digits. */
XS_INLINE uint64_t xs_digit_stops(const char *p, size_t start, size_t reach) {
  uint32_t digits = xs_lanes_bits(xs_mark_digits(p));
  if (reach > XS_LANES) digits |= xs_lanes_bits(xs_mark_digits(p + XS_LANES)) << XS_LANES;
  return ~(digits | (uint64_t)start);
}

XS_INLINE size_t xs_end_of_digits(const char *p, size_t start) {
  return xs_trailing_zeros(xs_digit_stops(p, start, XS_LANES));
}

XS_INLINE xs_digit_span xs_span_of_digits(const char *p, size_t start, size_t reach) {
  uint64_t stops = xs_digit_stops(p, start, reach), points = xs_lanes_bits(xs_lanes_equal(xs_lanes_load(p), '.'));
  return (xs_digit_span){xs_trailing_zeros(stops), xs_trailing_zeros(stops & ((stops - 1) | ~points))};
}

#else

XS_INLINE size_t xs_end_of_digits(const char *p, size_t start) {
  return start + xs_lanes_leading(xs_mark_digits(p + start));
}

XS_INLINE xs_digit_span xs_span_of_digits(const char *p, size_t start, size_t reach) {
  size_t point = xs_end_of_digits(p, start);
  if (p[point] != '.') return (xs_digit_span){point, point};
  const char *fraction = p + point + 1;
  size_t places = reach > XS_LANES ? xs_leading_range(fraction, '0', '9') : xs_lanes_leading(xs_mark_digits(fraction));
  return (xs_digit_span){point, point + 1 + places};
}

#endif

/* Eight digits of one byte each, the first in the lowest, as a number: neighbours merge three times. */
XS_INLINE uint64_t xs_merge_eight(uint64_t digits) {
  uint64_t pairs = digits * (1 + (10 << 8)) >> 8 & UINT64_C(0x00FF00FF00FF00FF);
  uint64_t fours = pairs * (1 + (100 << 16)) >> 16 & UINT64_C(0x0000FFFF0000FFFF);
  return fours * (1 + (UINT64_C(10000) << 32)) >> 32;
}

XS_INLINE uint64_t xs_merge_sixteen(xs_lanes digits) {
#if XS_SSE2
  typedef unsigned short unsigned_shorts __attribute__((vector_size(XS_LANES)));
  typedef short shorts __attribute__((vector_size(XS_LANES)));
  typedef int ints __attribute__((vector_size(XS_LANES)));
  unsigned_shorts weights = (unsigned_shorts){0} + (1 + (10 << 8));
  __asm__("" : "+x"(weights)); /* or GCC spells the multiplication as five instructions */
  shorts pairs = (shorts)((unsigned_shorts)digits * weights >> 8);
  ints fours = __builtin_ia32_pmaddwd128(pairs, (shorts){100, 1, 100, 1, 100, 1, 100, 1});
  shorts packed = __builtin_ia32_packssdw128(fours, fours);
  uint64_t eights =
      ((xs_word_lanes)__builtin_ia32_pmaddwd128(packed, (shorts){10000, 1, 10000, 1, 10000, 1, 10000, 1}))[0];
  return (uint32_t)eights * UINT64_C(100000000) + (eights >> 32);
#elif XS_NEON
  return xs_merge_eight(((xs_word_lanes)digits)[0]) * 100000000 + xs_merge_eight(((xs_word_lanes)digits)[1]);
#else
  return xs_merge_eight(digits.first) * 100000000 + xs_merge_eight(digits.second);
#endif
}

/* XS_SCAN_SIZE bytes of 0x0F, then XS_LANES of 0. */
extern const char xs_digit_masks[XS_SCAN_SIZE + XS_LANES];

/* Turns the first `count` characters into digits and the rest into 0. The count is at most XS_SCAN_SIZE. */
XS_INLINE xs_lanes xs_digit_mask(size_t count) { return xs_lanes_load(xs_digit_masks + XS_SCAN_SIZE - count); }

/* The first `width` characters as digits. */
XS_INLINE xs_lanes xs_leading_digits(const char *p, size_t width) {
  xs_lanes digits = xs_lanes_and(xs_lanes_load(p), xs_digit_mask(width));
#if XS_SSE2 || XS_NEON
  return xs_lanes_and(digits, xs_mark_digits(p));
#else
  if (*p < '0') digits.first &= ~UINT64_C(0xFF);
  return digits;
#endif
}

/* The number in the first `width` bytes, cut or filled up with zeros to sixteen places. */
XS_INLINE uint64_t xs_padded_digits(const char *p, size_t width) {
  return xs_merge_sixteen(xs_leading_digits(p, width));
}

/* The same for a span, whose point takes no place. */
XS_INLINE uint64_t xs_padded_span(const char *p, xs_digit_span span) {
  xs_lanes fraction = xs_lanes_except(xs_digit_mask(xs_width_of_span(span)), xs_digit_mask(span.point));
  return xs_merge_sixteen(xs_lanes_or(xs_leading_digits(p, span.point), xs_lanes_and(xs_lanes_load(p + 1), fraction)));
}

/* The number that 0 to 8 digits spell. */
XS_INLINE uint64_t xs_few_digits(const char *digits, size_t count) {
  size_t half_shift = 32 - 4 * count; /* one shift by 64 would be undefined */
  return xs_merge_eight((xs_load64(digits) & xs_repeat_byte(0x0F)) << half_shift << half_shift);
}

/* Compares eight bytes with a `form` such as "00:00:00", where 0 stands for any digit. If they match, the byte of
   `pairs` in the place of each digit holds the number that it makes with the next one. */
XS_INLINE bool xs_match_form(uint64_t word, const char *form, uint64_t *pairs) {
  uint64_t wanted = xs_load64(form), digits = word ^ wanted;
  uint64_t separators = ((wanted ^ xs_repeat_byte('0')) + xs_repeat_byte(0x7F)) >> 7 & xs_repeat_byte(1);
  uint64_t headroom = xs_repeat_byte(0x7F - 9) + 9 * separators;
  *pairs = digits * 10 + (digits >> 8);
  return (((digits + headroom) | digits) & xs_repeat_byte(0x80)) == 0;
}

XS_INLINE uint8_t xs_pair_at(uint64_t pairs, unsigned place) { return (uint8_t)(pairs >> 8 * place); }

#endif
