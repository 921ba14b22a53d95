/* A number of any length as its significant digits, however it was spelled or stored. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NUMERAL_H
#define XS_NUMERAL_H

#include "xs_compiler.h"
#include "xscream_value.h"

/* 0.DIGITS * 10^exponent, where neither the first digit nor the last is 0. Zero has no digits and the exponent 0, but
   keeps its sign. The digits are borrowed, so a decimal point may stand among them. */
typedef struct xs_numeral {
  const char *digits;
  size_t count;
  size_t before_point; /* digits before that point, or `count` */
  int64_t exponent;
  size_t scale; /* digits that were written after the point, zeros included */
  bool negative;
} xs_numeral;

/* Room for the digits of any uint64_t, and of any decimal that does not borrow them. */
typedef struct xs_digit_buffer {
  char digits[XS_DECIMAL_DIGITS];
} xs_digit_buffer;

XS_INLINE bool xs_is_decimal_digit(char c) { return (unsigned char)(c - '0') < 10; }

XS_INLINE uint64_t xs_magnitude(int64_t number) { return number < 0 ? 0 - (uint64_t)number : (uint64_t)number; }

/* False, with `number` unchanged, if it does not fit. */
XS_INLINE bool xs_apply_sign(uint64_t magnitude, bool negative, int64_t *number) {
  if (magnitude > (uint64_t)INT64_MAX + negative) return false;
  *number = negative && magnitude > 0 ? -(int64_t)(magnitude - 1) - 1 : (int64_t)magnitude;
  return true;
}

/* The digit at `index`, which is less than the count. */
XS_INLINE unsigned xs_numeral_digit(const xs_numeral *numeral, size_t index) {
  return (unsigned)(numeral->digits[index + (index >= numeral->before_point)] - '0');
}

/* The digit that counts 10^place. */
XS_INLINE unsigned xs_digit_in_place(const xs_numeral *numeral, int64_t place) {
  int64_t index = numeral->exponent - 1 - place;
  return index >= 0 && index < (int64_t)numeral->count ? xs_numeral_digit(numeral, (size_t)index) : 0;
}

/* Digits after the point, without trailing zeros. */
XS_INLINE size_t xs_numeral_places(const xs_numeral *numeral) {
  int64_t places = (int64_t)numeral->count - numeral->exponent;
  return places > 0 ? (size_t)places : 0;
}

/* The digits of a number, at the end of the buffer. */
xs_string xs_spell_digits(uint64_t number, xs_digit_buffer *buffer);

/* Reads any digits, perhaps none, and returns their end. A number past UINT64_MAX sets `overflow`. */
const char *xs_read_digits(const char *p, const char *end, uint64_t *number, bool *overflow);

/* Reads the longest xs:decimal at `p` and returns its end, or NULL if there is none. */
const char *xs_read_numeral(const char *p, const char *end, xs_numeral *numeral);

/* The results may borrow the buffer. */
xs_numeral xs_numeral_of_units(uint64_t magnitude, bool negative, uint32_t scale, xs_digit_buffer *buffer);
xs_numeral xs_numeral_of_decimal(xs_decimal decimal, xs_digit_buffer *buffer);

/* Order by value, and by value without the sign: -1, 0 or 1. */
int xs_numeral_compare(const xs_numeral *a, const xs_numeral *b);
int xs_compare_magnitudes(const xs_numeral *a, const xs_numeral *b);

/* numeral * 10^scale. False, with `units` unchanged, if that has a fraction or does not fit. */
bool xs_numeral_to_units(const xs_numeral *numeral, size_t scale, int64_t *units);

#endif
