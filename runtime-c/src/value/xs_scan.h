/* Inline readers for the usual spellings of values. SPDX-License-Identifier: MIT-0

   Each may read XS_SCAN_WINDOW bytes from `p`, and returns NULL or the end of a value, at most XS_SCAN_WINDOW bytes on.
   xs_convert accepts exactly that text with the same result, bit for bit. The caller checks what follows it.
   After NULL, `value` holds nothing of use.

   Signs, points and lengths vary from one value to the next, so they steer arithmetic and not branches. What is rare
   goes out of line, through a variable of its own, so that the caller's can stay in registers. */
#ifndef XS_SCAN_H
#define XS_SCAN_H

#include "xs_calendar.h"
#include "xs_digits.h"
#include "xs_rounding.h"

enum { XS_SCAN_WINDOW = 64 };

/* The parts that stay out of line, under the same terms. */
const char *xs_scan_any_integer(const char *p, int64_t *value);
const char *xs_scan_any_decimal(const char *p, xs_decimal *value);
const char *xs_scan_any_date(const char *p, xs_date *value);
const char *xs_scan_any_date_time(const char *p, xs_date_time *value);

/* These results are small enough to come back in registers. */
typedef struct xs_scanned_bits {
  const char *end;
  uint64_t bits;
} xs_scanned_bits;
xs_scanned_bits xs_scan_any_float(const char *p, xs_digit_span span); /* the span's reach is XS_SCAN_SIZE */
xs_scanned_bits xs_scan_any_double(const char *p, xs_digit_span span);

typedef struct xs_scanned_zone {
  const char *end;
  int16_t minutes;
} xs_scanned_zone;
xs_scanned_zone xs_scan_zone_offset(const char *p); /* at the sign */

XS_INLINE const char *xs_scan_boolean(const char *p, bool *value) {
  uint64_t word = xs_load64(p);
  bool is_true = (uint32_t)word == xs_load32("true");
  bool is_false = word << 24 == xs_load64("\0\0\0false");
  if (XS_LIKELY(is_true + is_false)) {
    *value = is_true;
    return p + 5 - is_true;
  }
  *value = *p == '1';
  return (*p | 1) == '1' ? p + 1 : NULL;
}

/* Numbers */

/* The magnitude is below 2^63, and `negative` is 0 or 1. */
XS_INLINE int64_t xs_with_sign(uint64_t magnitude, size_t negative) {
  return ((int64_t)magnitude ^ -(int64_t)negative) + (int64_t)negative;
}

XS_INLINE const char *xs_scan_digits(const char *p, size_t negative, int64_t *value) {
  size_t end = xs_end_of_digits(p, negative);
  if (XS_UNLIKELY(end - negative - 1 >= XS_LANES - 2)) {
    int64_t rare = 0;
    p = xs_scan_any_integer(p, &rare);
    *value = rare;
    return p;
  }
  *value = xs_with_sign(xs_drop_zeros(xs_padded_digits(p, end), XS_LANES - end), negative);
  return p + end;
}

/* One to seven digits and no sign, in one word. */
XS_INLINE const char *xs_scan_few_digits(const char *p, int64_t *value) {
  uint64_t digits = xs_load64(p) ^ xs_repeat_byte('0');
  uint64_t others = ((digits + xs_repeat_byte(0x7F - 9)) | digits) & xs_repeat_byte(0x80);
  if (XS_UNLIKELY(!others || others & 0x80)) return NULL;
  size_t count = xs_trailing_zeros(others) / 8;
  digits <<= 64 - 8 * count;
  digits = (digits * (1 + (10 << 8)) >> 8) & UINT64_C(0x00FF00FF00FF00FF);
  digits = (digits * (1 + (100 << 16)) >> 16) & UINT64_C(0x0000FFFF0000FFFF);
  *value = (int64_t)(digits * (1 + (UINT64_C(10000) << 32)) >> 32);
  return p + count;
}

/* No sign. */
XS_INLINE const char *xs_scan_natural(const char *p, int64_t *value) {
  return XS_LIKELY(xs_is_decimal_digit(*p)) ? xs_scan_digits(p, 0, value) : NULL;
}

XS_INLINE const char *xs_scan_integer(const char *p, int64_t *value) { return xs_scan_digits(p, *p == '-', value); }

XS_INLINE void xs_set_units(xs_decimal *value, int64_t units, size_t scale) {
  value->private_.units = units;
  value->private_scale = (uint32_t)scale;
  value->private_size = 0;
}

/* At most 18 digits, so never borrowing. */
XS_INLINE const char *xs_scan_decimal(const char *p, xs_decimal *value) {
  size_t negative = *p == '-';
  xs_digit_span span = xs_span_of_digits(p, negative, XS_LANES);
  size_t width = xs_width_of_span(span);
  if (XS_UNLIKELY(width - negative - 1 >= XS_LANES - 3)) {
    xs_decimal rare = {0};
    p = xs_scan_any_decimal(p, &rare);
    xs_set_units(value, rare.private_.units, rare.private_scale);
    return p;
  }
  uint64_t units = xs_drop_zeros(xs_padded_span(p, span), XS_LANES - width);
  xs_set_units(value, xs_with_sign(units, negative), width - span.point);
  return p + span.end;
}

XS_INLINE bool xs_is_exponent_mark(char c) { return (c | 0x20) == 'e'; }

/* Clinger's case, for up to 15 digits and no exponent. Padded to sixteen places they are below 2^53, or even and below
   2^54, and so exact as a double, like the power of ten. Then one division rounds correctly. */
XS_INLINE bool xs_divide_span(const char *p, xs_digit_span span, uint64_t *bits) {
  size_t negative = *p == '-';
  if (!XS_ROUNDS_ONCE || xs_width_of_span(span) - negative - 1 >= XS_LANES - 1) return false;
  if (span.point >= XS_LANES || xs_is_exponent_mark(p[span.end])) return false;
  double quotient = (double)(int64_t)xs_padded_span(p, span) / (double)(int64_t)xs_tens[XS_LANES - span.point];
  *bits = xs_bits_of_double(quotient) | xs_sign_bit(XS_BINARY64, negative);
  return true;
}

/* Rounding a second time does no harm unless the first has made a tie. */
XS_INLINE bool xs_is_tie_of_floats(uint64_t double_bits) {
  uint64_t half = UINT64_C(1) << (XS_BINARY64.precision - XS_BINARY32.precision - 1);
  return (double_bits & (2 * half - 1)) == half;
}

/* No NaN, infinite or subnormal results. */
XS_INLINE const char *xs_scan_float(const char *p, float *value) {
  xs_digit_span span = xs_span_of_digits(p, *p == '-', XS_SCAN_SIZE);
  uint64_t bits;
  if (xs_divide_span(p, span, &bits) && XS_LIKELY(!xs_is_tie_of_floats(bits))) {
    *value = (float)xs_double_of_bits(bits);
    return p + span.end;
  }
  xs_scanned_bits scanned = xs_scan_any_float(p, span);
  *value = xs_float_of_bits(scanned.bits);
  return scanned.end;
}

/* Likewise. */
XS_INLINE const char *xs_scan_double(const char *p, double *value) {
  xs_digit_span span = xs_span_of_digits(p, *p == '-', XS_SCAN_SIZE);
  uint64_t bits;
  if (xs_divide_span(p, span, &bits)) {
    *value = xs_double_of_bits(bits);
    return p + span.end;
  }
  xs_scanned_bits scanned = xs_scan_any_double(p, span);
  *value = xs_double_of_bits(scanned.bits);
  return scanned.end;
}

/* Dates and times */

enum { XS_DAY_TEXT_SIZE = sizeof "YYYY-MM-DD" - 1, XS_CLOCK_TEXT_SIZE = sizeof "Thh:mm:ss" - 1 };

/* YYYY-MM-DD, but for leap days. */
XS_INLINE bool xs_scan_usual_day(const char *p, xs_date *date) {
  uint64_t pairs;
  if (XS_UNLIKELY(!xs_match_form(xs_load64(p), "0000-00-", &pairs))) return false;
  unsigned year = xs_pair_at(pairs, 0) * 100u + xs_pair_at(pairs, 2), month = xs_pair_at(pairs, 5);
  unsigned units = (unsigned char)p[9] - (unsigned)'0';
  unsigned day = ((unsigned char)p[8] - (unsigned)'0') * 10 + units; /* out of range unless the tens are a digit */
  *date = (xs_date){.year = (int32_t)year, .month = (uint8_t)month, .day = (uint8_t)day};
  return XS_LIKELY(year != 0 && month <= 12 && units <= 9 && day - 1 < xs_month_days[month]);
}

/* Z, an offset or nothing. */
XS_INLINE const char *xs_scan_zone(const char *p, bool *has_zone, int16_t *zone) {
  if (XS_UNLIKELY(*p == '+' || *p == '-')) {
    xs_scanned_zone offset = xs_scan_zone_offset(p);
    *has_zone = true;
    *zone = offset.minutes;
    return offset.end;
  }
  bool is_utc = *p == 'Z';
  *has_zone = is_utc;
  *zone = 0;
  return p + is_utc;
}

XS_INLINE const char *xs_scan_date(const char *p, xs_date *value) {
  if (xs_scan_usual_day(p, value)) return xs_scan_zone(p + XS_DAY_TEXT_SIZE, &value->has_zone, &value->zone);
  xs_date rare = {0};
  p = xs_scan_any_date(p, &rare);
  *value = rare;
  return p;
}

/* Thh:mm:ss, but for the hour 24. */
XS_INLINE bool xs_scan_usual_clock(const char *p, uint64_t *pairs) {
  const uint64_t headroom = (0x7F - 23) | (UINT64_C(0x7F) - 59) << 24 | (UINT64_C(0x7F) - 59) << 48;
  const uint64_t past_range = UINT64_C(0x0080000080000080);
  return XS_LIKELY(*p == 'T' && xs_match_form(xs_load64(p + 1), "00:00:00", pairs) &&
                   ((*pairs + headroom) & past_range) == 0);
}

/* A point and one to nine digits, or nothing. */
XS_INLINE const char *xs_scan_nanoseconds(const char *p, uint32_t *nanosecond) {
  *nanosecond = 0;
  if (*p != '.') return p;
  size_t count = xs_end_of_digits(p + 1, 0);
  if (XS_UNLIKELY(count - 1 >= XS_NANOSECOND_DIGITS)) return NULL;
  *nanosecond = (uint32_t)xs_drop_zeros(xs_padded_digits(p + 1, count), XS_LANES - XS_NANOSECOND_DIGITS);
  return p + 1 + count;
}

/* At most nine digits of a second. */
XS_INLINE const char *xs_scan_date_time(const char *p, xs_date_time *value) {
  xs_date date;
  uint64_t clock;
  if (xs_scan_usual_day(p, &date) && xs_scan_usual_clock(p + XS_DAY_TEXT_SIZE, &clock)) {
    value->year = date.year;
    value->month = date.month;
    value->day = date.day;
    value->hour = xs_pair_at(clock, 0);
    value->minute = xs_pair_at(clock, 3);
    value->second = xs_pair_at(clock, 6);
    p = xs_scan_nanoseconds(p + XS_DAY_TEXT_SIZE + XS_CLOCK_TEXT_SIZE, &value->nanosecond);
    return XS_LIKELY(p) ? xs_scan_zone(p, &value->has_zone, &value->zone) : NULL;
  }
  xs_date_time rare = {0};
  p = xs_scan_any_date_time(p, &rare);
  *value = rare;
  return p;
}

#endif
