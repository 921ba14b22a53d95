/* Every spelling of booleans and numbers. SPDX-License-Identifier: MIT-0 */
#include "xs_lexical.h"

/* No text is long enough for its digits to make up for an exponent beyond this. */
#define MAX_EXPONENT (INT64_C(1) << 60)

XS_INLINE bool is_word(xs_string text, const char *word) {
  return text.size == strlen(word) && memcmp(text.data, word, strlen(word)) == 0;
}

xs_conversion xs_lexical_boolean(xs_string text, bool *value) {
  bool truth = is_word(text, "true") || is_word(text, "1");
  if (!truth && !is_word(text, "false") && !is_word(text, "0")) return XS_BAD_SPELLING;
  *value = truth;
  return XS_CONVERTED;
}

typedef struct signed_magnitude {
  uint64_t magnitude;
  bool negative;
} signed_magnitude;

static xs_conversion read_integer(const char *p, const char *end, signed_magnitude *integer) {
  bool overflow = false;
  integer->negative = p < end && *p == '-';
  if (integer->negative || (p < end && *p == '+')) p++;
  if (p == end || xs_read_digits(p, end, &integer->magnitude, &overflow) != end) return XS_BAD_SPELLING;
  return overflow ? XS_TOO_LARGE : XS_CONVERTED;
}

xs_conversion xs_lexical_integer(xs_string text, int64_t *value) {
  signed_magnitude integer;
  xs_conversion result = read_integer(text.data, text.data + text.size, &integer);
  if (result != XS_CONVERTED) return result;
  return xs_apply_sign(integer.magnitude, integer.negative, value) ? XS_CONVERTED : XS_TOO_LARGE;
}

xs_conversion xs_lexical_unsigned(xs_string text, uint64_t *value) {
  signed_magnitude integer;
  xs_conversion result = read_integer(text.data, text.data + text.size, &integer);
  if (result != XS_CONVERTED) return result;
  if (integer.negative && integer.magnitude != 0) return XS_TOO_LARGE;
  *value = integer.magnitude;
  return XS_CONVERTED;
}

static bool fits_at_scale(const xs_numeral *numeral, size_t scale, xs_decimal *value) {
  int64_t units;
  if (scale != (uint32_t)scale || !xs_numeral_to_units(numeral, scale, &units)) return false;
  *value = xs_decimal_make(units, (unsigned)scale);
  return true;
}

xs_conversion xs_lexical_decimal(xs_string text, xs_decimal *value) {
  const char *end = text.data + text.size;
  xs_numeral numeral;
  if (xs_read_numeral(text.data, end, &numeral) != end) return XS_BAD_SPELLING;
  if (fits_at_scale(&numeral, numeral.scale, value)) return XS_CONVERTED;
  if (fits_at_scale(&numeral, xs_numeral_places(&numeral), value)) return XS_CONVERTED;
  if (text.size != (uint32_t)text.size) return XS_TOO_LARGE;
  *value = (xs_decimal){.private_.digits = text.data, .private_size = (uint32_t)text.size};
  return XS_CONVERTED;
}

static xs_conversion read_special(xs_string text, xs_float_format format, uint64_t *bits) {
  if (is_word(text, "NaN")) {
    *bits = xs_infinity_bits(format) | UINT64_C(1) << (format.precision - 2);
  } else if (is_word(text, "INF") || is_word(text, "-INF")) {
    *bits = xs_infinity_bits(format) | xs_sign_bit(format, text.data[0] == '-');
  } else {
    return XS_BAD_SPELLING;
  }
  return XS_CONVERTED;
}

static bool apply_exponent(const char *p, const char *end, xs_numeral *numeral) {
  if (*p != 'e' && *p != 'E') return false;
  signed_magnitude exponent;
  xs_conversion result = read_integer(p + 1, end, &exponent);
  if (result == XS_BAD_SPELLING) return false;
  int64_t shift =
      result == XS_TOO_LARGE || exponent.magnitude > MAX_EXPONENT ? MAX_EXPONENT : (int64_t)exponent.magnitude;
  if (numeral->count > 0) numeral->exponent += exponent.negative ? -shift : shift;
  return true;
}

xs_conversion xs_lexical_floating(xs_string text, xs_float_format format, uint64_t *bits) {
  const char *end = text.data + text.size;
  xs_numeral numeral;
  const char *p = xs_read_numeral(text.data, end, &numeral);
  if (!p) return read_special(text, format, bits);
  if (p < end && !apply_exponent(p, end, &numeral)) return XS_BAD_SPELLING;
  *bits = xs_round_numeral(&numeral, format);
  return XS_CONVERTED;
}
