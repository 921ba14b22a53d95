/* The three forms of a decimal. SPDX-License-Identifier: MIT-0

     Form      private_        private_scale                    private_size
     narrow    `units`         the scale                        0
     wide      `low_digits`    XS_WIDE, the sign and the scale  1 + the digits above the lowest nineteen
     borrowed  `digits`        0                                the size of that text

   A parser makes only the first and the last. */
#ifndef XS_DECIMAL_H
#define XS_DECIMAL_H

#include "xs_numeral.h"
#include "xs_powers.h"

#define XS_WIDE (UINT32_C(1) << 31)
#define XS_WIDE_NEGATIVE (UINT32_C(1) << 30)
#define XS_WIDE_SCALE (XS_WIDE_NEGATIVE - 1)

XS_INLINE bool xs_is_narrow(xs_decimal decimal) { return decimal.private_size == 0; }
XS_INLINE bool xs_borrows_digits(xs_decimal decimal) { return !xs_is_narrow(decimal) && decimal.private_scale == 0; }

/* (high * 10^19 + low) / 10^scale */
XS_INLINE xs_decimal xs_wide_decimal(uint64_t high, uint64_t low, bool negative, uint32_t scale) {
  return (xs_decimal){.private_.low_digits = low,
                      .private_scale = XS_WIDE | (negative ? XS_WIDE_NEGATIVE : 0) | scale,
                      .private_size = (uint32_t)high + 1};
}

/* Of narrow decimals. For any other, xs_rescale is false whatever this gives. */
XS_INLINE uint32_t xs_larger_scale(xs_decimal a, xs_decimal b) {
  return a.private_scale > b.private_scale ? a.private_scale : b.private_scale;
}

/* The units at a scale that one multiplication reaches. False leaves the question to the digits. */
XS_INLINE bool xs_rescale(xs_decimal decimal, uint32_t scale, int64_t *units) {
  if (!xs_is_narrow(decimal) || scale < decimal.private_scale) return false;
  uint32_t zeros = scale - decimal.private_scale;
  if (zeros == 0) {
    *units = decimal.private_.units;
    return true;
  }
  if (zeros >= XS_WORD_DIGITS || xs_magnitude(decimal.private_.units) >= xs_tens[XS_WORD_DIGITS - 1 - zeros]) {
    return false;
  }
  *units = decimal.private_.units * (int64_t)xs_tens[zeros];
  return true;
}

/* A decimal that borrows nothing. False, with `decimal` unchanged, past XS_DECIMAL_DIGITS digits. */
bool xs_decimal_of_numeral(xs_decimal *decimal, const xs_numeral *numeral);

#endif
