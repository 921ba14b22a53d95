/* Exact work on numbers of any length, in linear time. SPDX-License-Identifier: MIT-0 */
#include "xs_numeral.h"

#include <string.h>

#include "xs_decimal.h"

xs_string xs_spell_digits(uint64_t number, xs_digit_buffer *buffer) {
  char *end = buffer->digits + sizeof buffer->digits, *p = end;
  for (; number >= 100; number /= 100) {
    unsigned pair = (unsigned)(number % 100);
    *--p = (char)('0' + pair % 10);
    *--p = (char)('0' + pair / 10);
  }
  *--p = (char)('0' + (unsigned)number % 10);
  if (number >= 10) *--p = (char)('0' + (unsigned)number / 10);
  return (xs_string){p, (size_t)(end - p)};
}

const char *xs_read_digits(const char *p, const char *end, uint64_t *number, bool *overflow) {
  uint64_t sum = 0;
  for (; p < end && xs_is_decimal_digit(*p); p++) {
    unsigned digit = (unsigned)(*p - '0');
    if (XS_UNLIKELY(sum >= UINT64_MAX / 10) && sum > (UINT64_MAX - digit) / 10) *overflow = true;
    sum = sum * 10 + digit;
  }
  *number = sum;
  return p;
}

static const char *skip_digits(const char *p, const char *end) {
  while (p < end && xs_is_decimal_digit(*p)) p++;
  return p;
}

/* The digits from `first` to `end`, whose whole part ends at `point`. */
static xs_numeral trim_zeros(const char *first, const char *point, const char *end) {
  while (first < end && (*first == '0' || *first == '.')) first++;
  while (first < end && (end[-1] == '0' || end[-1] == '.')) end--;
  xs_numeral numeral = {.digits = first};
  if (first == end) return numeral;
  bool holds_point = first < point && point < end;
  numeral.count = (size_t)(end - first) - holds_point;
  numeral.before_point = holds_point ? (size_t)(point - first) : numeral.count;
  numeral.exponent = point - first + (first > point);
  return numeral;
}

const char *xs_read_numeral(const char *p, const char *end, xs_numeral *numeral) {
  bool negative = p < end && *p == '-';
  if (negative || (p < end && *p == '+')) p++;
  const char *point = skip_digits(p, end);
  const char *fraction = point < end && *point == '.' ? point + 1 : point;
  const char *stop = skip_digits(fraction, end);
  if (point == p && stop == fraction) return NULL;
  *numeral = trim_zeros(p, point, stop);
  numeral->scale = (size_t)(stop - fraction);
  numeral->negative = negative;
  return stop;
}

static xs_numeral numeral_of_digits(xs_string text, bool negative, uint32_t scale) {
  xs_numeral numeral = trim_zeros(text.data, text.data + text.size, text.data + text.size);
  if (numeral.count > 0) numeral.exponent -= scale;
  numeral.scale = scale;
  numeral.negative = negative;
  return numeral;
}

xs_numeral xs_numeral_of_units(uint64_t magnitude, bool negative, uint32_t scale, xs_digit_buffer *buffer) {
  return numeral_of_digits(xs_spell_digits(magnitude, buffer), negative, scale);
}

static xs_numeral numeral_of_wide(xs_decimal decimal, xs_digit_buffer *buffer) {
  memset(buffer->digits, '0', sizeof buffer->digits);
  xs_spell_digits(decimal.private_.low_digits, buffer);
  char *p = buffer->digits + sizeof buffer->digits - XS_WORD_DIGITS;
  for (uint32_t high = decimal.private_size - 1; high > 0 && p > buffer->digits; high /= 10)
    *--p = (char)('0' + high % 10);
  return numeral_of_digits((xs_string){buffer->digits, sizeof buffer->digits}, decimal.private_scale & XS_WIDE_NEGATIVE,
                           decimal.private_scale & XS_WIDE_SCALE);
}

xs_numeral xs_numeral_of_decimal(xs_decimal decimal, xs_digit_buffer *buffer) {
  if (xs_is_narrow(decimal)) {
    int64_t units = decimal.private_.units;
    return xs_numeral_of_units(xs_magnitude(units), units < 0, decimal.private_scale, buffer);
  }
  if (!xs_borrows_digits(decimal)) return numeral_of_wide(decimal, buffer);
  xs_numeral numeral = {0};
  xs_read_numeral(decimal.private_.digits, decimal.private_.digits + decimal.private_size, &numeral);
  return numeral;
}

int xs_compare_magnitudes(const xs_numeral *a, const xs_numeral *b) {
  size_t shared = a->count < b->count ? a->count : b->count;
  if (shared > 0 && a->exponent != b->exponent) return a->exponent < b->exponent ? -1 : 1;
  for (size_t i = 0; i < shared; i++) {
    unsigned left = xs_numeral_digit(a, i), right = xs_numeral_digit(b, i);
    if (left != right) return left < right ? -1 : 1;
  }
  return (a->count > b->count) - (a->count < b->count);
}

static int sign_of(const xs_numeral *numeral) {
  if (numeral->count == 0) return 0;
  return numeral->negative ? -1 : 1;
}

int xs_numeral_compare(const xs_numeral *a, const xs_numeral *b) {
  if (sign_of(a) != sign_of(b)) return sign_of(a) < sign_of(b) ? -1 : 1;
  return sign_of(a) * xs_compare_magnitudes(a, b);
}

bool xs_numeral_to_units(const xs_numeral *numeral, size_t scale, int64_t *units) {
  if (xs_numeral_places(numeral) > scale) return false;
  uint64_t sum = 0;
  for (int64_t place = numeral->exponent - 1; numeral->count > 0 && place >= -(int64_t)scale; place--) {
    if (sum > INT64_MAX / 10) return false;
    sum = sum * 10 + xs_digit_in_place(numeral, place);
  }
  return xs_apply_sign(sum, numeral->negative, units);
}
