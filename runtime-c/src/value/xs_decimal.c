/* Comparing and converting decimals: by their units where those allow it, and else by digits.
   SPDX-License-Identifier: MIT-0 */
#include "xs_decimal.h"

#include "xs_clip.h"
#include "xs_convert.h"
#include "xs_rounding.h"

xs_decimal xs_decimal_make(int64_t units, unsigned scale) {
  return (xs_decimal){.private_.units = units, .private_scale = scale};
}

XS_NOINLINE static int compare_digits(xs_decimal a, xs_decimal b) {
  xs_digit_buffer buffers[2];
  xs_numeral left = xs_numeral_of_decimal(a, &buffers[0]), right = xs_numeral_of_decimal(b, &buffers[1]);
  return xs_numeral_compare(&left, &right);
}

int xs_decimal_compare(xs_decimal a, xs_decimal b) {
  uint32_t scale = xs_larger_scale(a, b);
  int64_t left, right;
  if (xs_rescale(a, scale, &left) && xs_rescale(b, scale, &right)) return (left > right) - (left < right);
  return compare_digits(a, b);
}

unsigned xs_decimal_scale(xs_decimal decimal) {
  xs_digit_buffer buffer;
  return xs_is_narrow(decimal) ? decimal.private_scale : (unsigned)xs_numeral_of_decimal(decimal, &buffer).scale;
}

/* Clinger's case: units and power are exact as doubles, so one division rounds correctly. */
static bool divides_exactly(xs_decimal decimal) {
  return XS_ROUNDS_ONCE && xs_is_narrow(decimal) && decimal.private_scale <= XS_WORD_DIGITS &&
         xs_magnitude(decimal.private_.units) <= UINT64_C(1) << XS_BINARY64.precision;
}

double xs_decimal_to_double(xs_decimal decimal) {
  if (divides_exactly(decimal)) return (double)decimal.private_.units / (double)xs_tens[decimal.private_scale];
  xs_digit_buffer buffer;
  xs_numeral numeral = xs_numeral_of_decimal(decimal, &buffer);
  return xs_double_of_bits(xs_round_numeral(&numeral, XS_BINARY64));
}

bool xs_decimal_to_int64(xs_decimal decimal, unsigned scale, int64_t *units) {
  if (xs_rescale(decimal, scale, units)) return true;
  xs_digit_buffer buffer;
  xs_numeral numeral = xs_numeral_of_decimal(decimal, &buffer);
  return xs_numeral_to_units(&numeral, scale, units);
}

/* Puts `width` digits from the index `first` on. Those outside the significant ones are zeros. */
static void put_digits(xs_clip *clip, const xs_numeral *numeral, int64_t first, size_t width) {
  size_t leading = first < 0 ? (size_t)-first : 0, written = leading;
  xs_clip_zeros(clip, leading);
  for (size_t i = first < 0 ? 0 : (size_t)first; i < numeral->count && written < width; i++, written++) {
    xs_clip_byte(clip, (char)('0' + xs_numeral_digit(numeral, i)));
  }
  xs_clip_zeros(clip, width - written);
}

size_t xs_decimal_to_text(xs_decimal decimal, char *buffer, size_t size) {
  xs_digit_buffer digits;
  xs_numeral numeral = xs_numeral_of_decimal(decimal, &digits);
  xs_clip clip = {buffer, size, 0};
  if (numeral.negative && numeral.count > 0) xs_clip_byte(&clip, '-');
  if (numeral.exponent > 0) {
    put_digits(&clip, &numeral, 0, (size_t)numeral.exponent);
  } else {
    xs_clip_byte(&clip, '0');
  }
  if (numeral.scale > 0) {
    xs_clip_byte(&clip, '.');
    put_digits(&clip, &numeral, numeral.exponent, numeral.scale);
  }
  return xs_clip_finish(&clip);
}

static xs_digit_counts count_digits_of_units(uint64_t magnitude, size_t scale) {
  if (magnitude == 0) return (xs_digit_counts){1, 0};
  for (; scale > 0 && magnitude % 10 == 0; scale--) magnitude /= 10;
  size_t width = xs_decimal_width(magnitude);
  return (xs_digit_counts){width > scale ? width : scale, scale};
}

xs_digit_counts xs_decimal_digits(xs_decimal decimal) {
  if (xs_is_narrow(decimal)) return count_digits_of_units(xs_magnitude(decimal.private_.units), decimal.private_scale);
  xs_digit_buffer buffer;
  xs_numeral numeral = xs_numeral_of_decimal(decimal, &buffer);
  size_t whole = numeral.exponent > 0 ? (size_t)numeral.exponent : 0, fraction = xs_numeral_places(&numeral);
  return (xs_digit_counts){whole + fraction, fraction};
}
