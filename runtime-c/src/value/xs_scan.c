/* The parts of the scanners that are too rare to inline. SPDX-License-Identifier: MIT-0 */
#include "xs_scan.h"

#include "xs_lexical.h"

enum { MAX_DECIMAL_DIGITS = 18, MAX_EXPONENT_DIGITS = 3 };

#define EIGHT(byte) byte, byte, byte, byte, byte, byte, byte, byte
const char xs_digit_masks[XS_SCAN_SIZE + XS_LANES] = {EIGHT(0x0F), EIGHT(0x0F), EIGHT(0x0F), EIGHT(0x0F)};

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

/* Cuts or extends sixteen padded places to `width`, at most 24. The further digits are at `rest`. */
XS_INLINE uint64_t unpad(uint64_t padded, size_t width, const char *rest) {
  if (width <= XS_LANES) return xs_drop_zeros(padded, XS_LANES - width);
  return padded * xs_tens[width - XS_LANES] + xs_few_digits(rest, width - XS_LANES);
}

const char *xs_scan_any_integer(const char *p, int64_t *value) {
  size_t start = is_sign(*p), count = xs_leading_range(p + start, '0', '9');
  if (count == 0 || count == XS_SCAN_SIZE) return NULL;
  xs_string text = {p, start + count};
  if (count > XS_WORD_DIGITS) return end_if(xs_lexical_integer(text, value) == XS_CONVERTED, text);
  return end_if(xs_apply_sign(unpad(xs_padded_digits(p, text.size), text.size, p + XS_LANES), *p == '-', value), text);
}

const char *xs_scan_any_decimal(const char *p, xs_decimal *value) {
  size_t start = is_sign(*p);
  xs_digit_span span = xs_span_of_digits(p, start, XS_SCAN_SIZE);
  size_t width = xs_width_of_span(span);
  if (width == start || width - start > MAX_DECIMAL_DIGITS) return NULL;
  if (span.point >= XS_LANES) { /* the span may have missed the point */
    xs_string text = leading_text(p, ".");
    size_t marks = start + (memchr(p, '.', text.size) != NULL);
    return end_if(text.size - marks <= MAX_DECIMAL_DIGITS && xs_lexical_decimal(text, value) == XS_CONVERTED, text);
  }
  uint64_t units = unpad(xs_padded_span(p, span), width, p + XS_LANES + 1);
  *value = xs_decimal_make(xs_with_sign(units, *p == '-'), (unsigned)(width - span.point));
  return p + span.end;
}

/* As digits * 10^power, if the span is at most 24 wide and has at most 19 digits after its leading zeros. The digits
   stay padded: it is all the same to the rounding, and needs no branch. */
XS_INLINE bool read_significand(const char *p, xs_digit_span span, uint64_t *digits, int *power) {
  size_t width = xs_width_of_span(span);
  if (XS_UNLIKELY(width - (*p == '-') - 1 >= XS_LANES + 7 || span.point >= XS_LANES)) return false;
  size_t further = (width > XS_LANES ? width : XS_LANES) - XS_LANES;
  uint64_t first = xs_padded_span(p, span);
  if (XS_UNLIKELY(first >= xs_tens[XS_WORD_DIGITS - further])) return false;
  *digits = first * xs_tens[further] + xs_few_digits(p + XS_LANES + 1, further);
  *power = (int)span.point - (int)further - XS_LANES;
  return true;
}

XS_NOINLINE static xs_scanned_bits scan_rare_floating(const char *p, xs_float_format format) {
  xs_string text = leading_text(p, ".eE");
  uint64_t bits = 0;
  bool converted = xs_lexical_floating(text, format, &bits) == XS_CONVERTED;
  return (xs_scanned_bits){end_if(converted && xs_bits_are_ordinary(format, bits), text), bits};
}

/* The number from `p` to `end` has the magnitude digits * 10^power. */
XS_INLINE xs_scanned_bits round_scanned(const char *p, const char *end, uint64_t digits, int power,
                                        xs_float_format format) {
  uint64_t bits;
  if (!xs_round_quickly(digits, power, format, &bits)) return scan_rare_floating(p, format);
  return (xs_scanned_bits){end, bits | xs_sign_bit(format, *p == '-')};
}

/* Goes on at the `mark` E. A function of its own, so that numbers without one need fewer registers. */
XS_NOINLINE static xs_scanned_bits scan_exponent(const char *p, const char *mark, uint64_t digits, int power,
                                                 xs_float_format format) {
  size_t negative = mark[1] == '-', start = negative | (mark[1] == '+');
  size_t end = xs_end_of_digits(mark + 1, start), count = end - start;
  if (count - 1 >= MAX_EXPONENT_DIGITS) return scan_rare_floating(p, format);
  power += (int)xs_with_sign(xs_few_digits(mark + 1 + start, count), negative);
  if (power < XS_MIN_POWER || power > XS_MAX_POWER) return scan_rare_floating(p, format);
  return round_scanned(p, mark + 1 + end, digits, power, format);
}

XS_INLINE xs_scanned_bits scan_floating(const char *p, xs_digit_span span, xs_float_format format) {
  uint64_t digits;
  int power;
  if (!read_significand(p, span, &digits, &power)) return scan_rare_floating(p, format);
  if (XS_UNLIKELY(xs_is_exponent_mark(p[span.end]))) return scan_exponent(p, p + span.end, digits, power, format);
  return round_scanned(p, p + span.end, digits, power, format);
}

xs_scanned_bits xs_scan_any_float(const char *p, xs_digit_span span) { return scan_floating(p, span, XS_BINARY32); }
xs_scanned_bits xs_scan_any_double(const char *p, xs_digit_span span) { return scan_floating(p, span, XS_BINARY64); }

/* What a year with a minus means depends on the version of XSD, which scanners do not know. */
const char *xs_scan_any_date(const char *p, xs_date *value) {
  xs_string text = leading_text(p, ":Z");
  return end_if(*p != '-' && xs_lexical_date(text, XS_DATE, false, value) == XS_CONVERTED, text);
}

const char *xs_scan_any_date_time(const char *p, xs_date_time *value) {
  xs_string text = leading_text(p, ":.TZ");
  const char *point = memchr(p, '.', text.size);
  size_t places = 0;
  while (point && point + 1 + places < p + text.size && xs_is_decimal_digit(point[1 + places])) places++;
  return end_if(*p != '-' && places <= XS_NANOSECOND_DIGITS && xs_lexical_date_time(text, false, value) == XS_CONVERTED,
                text);
}

xs_scanned_zone xs_scan_zone_offset(const char *p) {
  uint64_t pairs;
  uint64_t completed = (xs_load64(p + 1) << 24 >> 24) | xs_load64("\0\0\0\0\0:00");
  bool matches = xs_match_form(completed, "00:00:00", &pairs);
  unsigned minute = xs_pair_at(pairs, 3), offset = xs_pair_at(pairs, 0) * 60u + minute;
  if (!matches || minute > 59 || offset > XS_MAX_ZONE) return (xs_scanned_zone){NULL, 0};
  return (xs_scanned_zone){p + strlen("+hh:mm"), (int16_t)xs_with_sign(offset, *p == '-')};
}
