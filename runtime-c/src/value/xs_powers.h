/* Powers of ten, and the wide arithmetic that goes with them. SPDX-License-Identifier: MIT-0 */
#ifndef XS_POWERS_H
#define XS_POWERS_H

#include "xs_word.h"

enum { XS_WORD_DIGITS = 19 }; /* so many digits always fit uint64_t */
extern const uint64_t xs_tens[XS_WORD_DIGITS + 1];

/* 5^n * xs_inverse_fives[n] is 1 modulo 2^64. */
extern const uint64_t xs_inverse_fives[17];

/* The first 128 bits of 10^n, rounded down, at index n - XS_MIN_POWER. Reading numbers needs only the high halves. */
enum { XS_MIN_POWER = -342, XS_MAX_POWER = 324, XS_POWER_COUNT = XS_MAX_POWER - XS_MIN_POWER + 1 };
extern const uint64_t xs_power_high[XS_POWER_COUNT], xs_power_low[XS_POWER_COUNT];

/* floor(log2(10^power)) for the powers of the table. The offset keeps the shifted number positive. */
XS_INLINE int xs_binary_exponent_of_power(int power) { return ((power * 217706 + (2048 << 16)) >> 16) - 2048; }

/* Divides a multiple of 10^zeros by that power, for up to 16 zeros. */
XS_INLINE uint64_t xs_drop_zeros(uint64_t multiple, uint64_t zeros) {
  return (multiple >> zeros) * xs_inverse_fives[zeros];
}

typedef struct xs_product {
  uint64_t high, low;
} xs_product;

XS_INLINE xs_product xs_wide_product(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && !defined(XS_PORTABLE)
  __extension__ unsigned __int128 product = (unsigned __int128)a * b;
  return (xs_product){(uint64_t)(product >> 64), (uint64_t)product};
#else
  uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
  uint64_t first = a_high * b_low + (a_low * b_low >> 32);
  uint64_t second = a_low * b_high + (uint32_t)first;
  return (xs_product){a_high * b_high + (first >> 32) + (second >> 32), a * b};
#endif
}

/* The place of the highest bit that is set: 0 to 63. The word is not 0. */
XS_INLINE int xs_floor_log2(uint64_t word) { return (int)(63 ^ xs_leading_zeros(word)); }

/* The number of decimal digits, which is 1 for 0. */
XS_INLINE unsigned xs_decimal_width(uint64_t number) {
  unsigned at_least = (unsigned)(xs_floor_log2(number | 1) + 1) * 1233 >> 12; /* 1233 / 2^12 is about log10(2) */
  return at_least + ((number | 1) >= xs_tens[at_least]);
}

#endif
