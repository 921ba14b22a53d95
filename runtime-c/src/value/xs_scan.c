/* The parts of the scanners that are too rare to inline. SPDX-License-Identifier: MIT-0 */
#include "xs_scan.h"

#include "xs_lexical.h"

enum { MAX_DECIMAL_DIGITS = 18, MAX_EXPONENT_DIGITS = 3 };

#define EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
const char xs_digit_masks[XS_RUN + XS_LANES] = {EIGHT(0x0F), EIGHT(0x0F), EIGHT(0x0F), EIGHT(0x0F)};

static bool is_sign(char c) { return c == '-' || c == '+'; }

/* The digits, signs and `others` that start the window. */
XS_INLINE xs_string leading_text(const char *p, const char *others) {
  size_t size = 0;
  while (size < XS_SCAN_WINDOW &&
         (xs_is_decimal_digit(p[size]) || is_sign(p[size]) || memchr(others, p[size], strlen(others)))) {
    size++;
  }
  return (xs_string){p, size};
}

static const char *end_if(bool converted, xs_string text) { return converted ? text.data + text.size : NULL; }

const char *xs_scan_any_integer(const char *p, int64_t *value) {
  size_t start = is_sign(*p), count = xs_run_of_range(p + start, '0', '9');
  if (count == 0 || count == XS_RUN) return NULL;
  xs_string text = {p, start + count};
  if (count > XS_WORD_DIGITS) return end_if(xs_lexical_integer(text, value) == XS_CONVERTED, text);
  size_t first = count < XS_LANES ? count : XS_LANES, further = count - first;
  uint64_t magnitude = xs_drop_zeros(xs_padded_digits(p + start, first), XS_LANES - first) * xs_tens[further] +
                       xs_few_digits(p + start + first, further);
  return end_if(xs_apply_sign(magnitude, *p == '-', value), text);
}

const char *xs_scan_any_decimal(const char *p, xs_decimal *value) {
  size_t start = is_sign(*p);
  xs_digit_span span = xs_span_of_digits(p, start, XS_RUN);
  size_t whole = span.point - start, count = xs_digits_in(span, start);
  if (count == 0 || count > MAX_DECIMAL_DIGITS) return NULL;
  if (span.point >= XS_LANES) { /* the span may have missed the point */
    xs_string text = leading_text(p, ".");
    size_t marks = start + (memchr(p, '.', text.size) != NULL);
    return end_if(text.size - marks <= MAX_DECIMAL_DIGITS && xs_lexical_decimal(text, value) == XS_CONVERTED, text);
  }
  size_t first = count < XS_LANES ? count : XS_LANES, further = count - first;
  uint64_t units =
      xs_drop_zeros(xs_padded_digits_around(p + start, whole, first), XS_LANES - first) * xs_tens[further] +
      xs_few_digits(p + start + XS_LANES + 1, further);
  *value = xs_decimal_make(xs_with_sign(units, *p == '-'), (unsigned)(count - whole));
  return p + span.end;
}

const char *xs_scan_any_floating(const char *p, bool is_double, uint64_t *bits) {
  xs_float_format format = is_double ? XS_BINARY64 : XS_BINARY32;
  xs_string text = leading_text(p, ".eE");
  return end_if(xs_lexical_floating(text, format, bits) == XS_CONVERTED && xs_bits_are_finite(format, *bits), text);
}

const char *xs_scan_any_date(const char *p, xs_date *value) {
  xs_string text = leading_text(p, ":Z");
  return end_if(xs_lexical_date(text, XS_DATE, value) == XS_CONVERTED, text);
}

const char *xs_scan_any_date_time(const char *p, xs_date_time *value) {
  xs_string text = leading_text(p, ":.TZ");
  const char *point = memchr(p, '.', text.size);
  size_t places = 0;
  while (point && point + 1 + places < p + text.size && xs_is_decimal_digit(point[1 + places])) places++;
  return end_if(places <= XS_NANOSECOND_DIGITS && xs_lexical_date_time(text, value) == XS_CONVERTED, text);
}

xs_scanned_part xs_scan_exponent(const char *p) {
  size_t negative = p[1] == '-';
  const char *digits = p + 1 + (negative | (p[1] == '+'));
  size_t count = xs_end_of_digits(digits, 0);
  if (count - 1 >= MAX_EXPONENT_DIGITS) return (xs_scanned_part){NULL, 0};
  return (xs_scanned_part){digits + count, (int32_t)xs_with_sign(xs_few_digits(digits, count), negative)};
}

xs_scanned_part xs_scan_zone_offset(const char *p) {
  uint64_t pairs;
  uint64_t completed = (xs_load64(p + 1) << 24 >> 24) | xs_load64("\0\0\0\0\0:00");
  bool matches = xs_match_form(completed, "00:00:00", &pairs);
  unsigned minute = xs_pair_at(pairs, 3), offset = xs_pair_at(pairs, 0) * 60u + minute;
  if (!matches || minute > 59 || offset > XS_MAX_ZONE) return (xs_scanned_part){NULL, 0};
  return (xs_scanned_part){p + strlen("+hh:mm"), (int32_t)xs_with_sign(offset, *p == '-')};
}
