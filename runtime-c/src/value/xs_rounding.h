/* From decimal digits to the nearest float or double, ties to even. SPDX-License-Identifier: MIT-0

   After Eisel and Lemire, one multiplication by a tabled power of ten gives the first 64 bits of the value, nearly.
   That settles the rounding unless the value is close to halfway between two neighbours, and then big integers decide.
 */
#ifndef XS_ROUNDING_H
#define XS_ROUNDING_H

#include <float.h>
#include <string.h>

#include "xs_numeral.h"
#include "xs_powers.h"

/* Whether arithmetic on doubles rounds straight to a double, and not by way of something wider or of a
   reciprocal. */
#if defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 0 && !defined(__FAST_MATH__) && !defined(__RECIPROCAL_MATH__)
#define XS_ROUNDS_ONCE 1
#else
#define XS_ROUNDS_ONCE 0
#endif

/* A binary format of IEEE 754. */
typedef struct xs_float_format {
  int width, precision, max_exponent;
} xs_float_format;
#define XS_BINARY32 ((xs_float_format){32, 24, 127})
#define XS_BINARY64 ((xs_float_format){64, 53, 1023})

XS_INLINE uint64_t xs_sign_bit(xs_float_format format, bool negative) {
  return (uint64_t)negative << (format.width - 1);
}

XS_INLINE uint64_t xs_infinity_bits(xs_float_format format) {
  return (uint64_t)(2 * format.max_exponent + 1) << (format.precision - 1);
}

XS_INLINE bool xs_bits_are_finite(xs_float_format format, uint64_t bits) {
  return (bits & xs_infinity_bits(format)) != xs_infinity_bits(format);
}

/* Under -ffast-math only such numbers compare as they should: there NaN passes any test, and subnormals are zero. */
XS_INLINE bool xs_bits_are_ordinary(xs_float_format format, uint64_t bits) {
  bool is_subnormal = !(bits & xs_infinity_bits(format)) && bits & ~xs_sign_bit(format, true);
  return xs_bits_are_finite(format, bits) && !is_subnormal;
}

/* Of a value of the kind XS_FLOAT or XS_DOUBLE. */
XS_INLINE xs_float_format xs_format_of_value(const xs_value *value) {
  return value->kind == XS_FLOAT ? XS_BINARY32 : XS_BINARY64;
}

XS_INLINE uint64_t xs_bits_of_value(const xs_value *value) {
  uint64_t bits = value->private_float_bits;
  if (value->kind != XS_FLOAT) memcpy(&bits, &value->float64, sizeof bits);
  return bits;
}

XS_INLINE uint64_t xs_bits_of_double(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

XS_INLINE double xs_double_of_bits(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

XS_INLINE float xs_float_of_bits(uint64_t bits) {
  uint32_t narrow = (uint32_t)bits;
  float value;
  memcpy(&value, &narrow, sizeof value);
  return value;
}

/* A value of (significand + error) * 2^(exponent - 63), where 0 <= error < XS_ESTIMATE_ERROR. */
typedef struct xs_estimate {
  uint64_t significand; /* its top bit is set, unless the value is 0 */
  int exponent;
} xs_estimate;
enum { XS_ESTIMATE_ERROR = 4 };

/* digits * 10^power, for a power of the table. Cutting the power and the product each loses less than 1, and the last
   shift may double that. */
XS_INLINE xs_estimate xs_estimate_of(uint64_t digits, int power) {
  int top = xs_floor_log2(digits | 1);
  uint64_t product = xs_wide_product(digits << (63 ^ top), xs_power_high[power - XS_MIN_POWER]).high;
  int carry = (int)(product >> 63);
  return (xs_estimate){product << (carry ^ 1), xs_binary_exponent_of_power(power) + top + carry};
}

/* Whether adding less than `error` to the significand could make a tie, or change the way it rounds. */
XS_INLINE bool xs_is_near_halfway(xs_estimate estimate, xs_float_format format, unsigned error) {
  uint64_t half = UINT64_C(1) << (63 - format.precision);
  return ((half - estimate.significand) & (2 * half - 1)) < error;
}

/* Encodes a significand of the format's precision. Its leading bit, or a carry out of it, adds to the exponent. */
XS_INLINE uint64_t xs_float_bits(xs_float_format format, uint64_t significand, int exponent) {
  return ((uint64_t)(exponent + format.max_exponent - 1) << (format.precision - 1)) + significand;
}

/* The bits of digits * 10^power, for a power of the table. False near a tie, and at the ends of the format's range. */
XS_INLINE bool xs_round_quickly(uint64_t digits, int power, xs_float_format format, uint64_t *bits) {
  xs_estimate estimate = xs_estimate_of(digits, power);
  if (XS_UNLIKELY(estimate.exponent <= -format.max_exponent || estimate.exponent >= format.max_exponent)) return false;
  if (XS_UNLIKELY(xs_is_near_halfway(estimate, format, XS_ESTIMATE_ERROR))) return false;
  uint64_t rounded = ((estimate.significand >> (63 - format.precision)) + 1) >> 1;
  *bits = xs_float_bits(format, rounded, estimate.exponent) & (0 - (estimate.significand >> 63));
  return true;
}

/* The bits of any numeral, with its sign: those of 0 or infinity if it is out of range. */
uint64_t xs_round_numeral(const xs_numeral *numeral, xs_float_format format);

#endif
