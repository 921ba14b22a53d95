/* Exact arithmetic on decimals: by machine words where the units allow it, and else digit by digit, as on paper.
   SPDX-License-Identifier: MIT-0 */
#include <string.h>

#include "xs_decimal.h"

/* Holds the product of two decimals, with room to spare. */
enum { NATURAL_DIGITS = 2 * XS_DECIMAL_DIGITS + 4 };

/* A whole number without a sign, its lowest digit first. Digits from `count` on are 0, and the one before is not. */
typedef struct natural {
  int count;
  int8_t digits[NATURAL_DIGITS + 2];
} natural;

static void trim_natural(natural *number) {
  while (number->count > 0 && number->digits[number->count - 1] == 0) number->count--;
}

/* Adds amount * 10^place. The result must not be negative, and must fit. */
static void add_in_place(natural *number, int place, int amount) {
  for (; amount != 0; place++) {
    int sum = number->digits[place] + amount;
    amount = sum / 10 - (sum % 10 < 0);
    number->digits[place] = (int8_t)(sum - 10 * amount);
  }
  if (place > number->count) number->count = place;
  trim_natural(number);
}

/* number * 10 + amount. False if that might not fit. */
static bool shift_in(natural *number, int amount) {
  if (number->count >= NATURAL_DIGITS) return false;
  memmove(number->digits + 1, number->digits, (size_t)number->count++);
  number->digits[0] = 0;
  add_in_place(number, 0, amount);
  return true;
}

/* Divides by 10, and returns the remainder. */
static int shift_out(natural *number) {
  int last = (uint8_t)number->digits[0];
  if (number->count > 0) memmove(number->digits, number->digits + 1, (size_t)number->count--);
  return last;
}

static bool is_at_least(const natural *a, const natural *b) {
  int place = a->count > b->count ? a->count : b->count;
  while (place > 0 && a->digits[place] == b->digits[place]) place--;
  return a->digits[place] >= b->digits[place];
}

static void take_away(natural *from, const natural *amount) {
  for (int place = 0; place < amount->count; place++) add_in_place(from, place, -amount->digits[place]);
}

/* The significant digits of a numeral, which has at most XS_DECIMAL_DIGITS. */
static natural natural_of(const xs_numeral *numeral) {
  natural number = {.count = (int)numeral->count};
  for (size_t i = 0; i < numeral->count; i++)
    number.digits[numeral->count - 1 - i] = (int8_t)xs_numeral_digit(numeral, i);
  return number;
}

/* The power of ten that the last significant digit counts. */
static int64_t last_place(const xs_numeral *numeral) { return numeral->exponent - (int64_t)numeral->count; }

static uint64_t word_of_digits(const natural *number, int first, int end) {
  uint64_t word = 0;
  while (end-- > first) word = word * 10 + (uint64_t)number->digits[end];
  return word;
}

/* Stores units / 10^scale, if a decimal can hold it at that scale. */
static bool pack_units(xs_decimal *result, const natural *units, bool negative, int64_t scale) {
  if (units->count > XS_DECIMAL_DIGITS || scale > UINT32_MAX) return false;
  uint64_t low = word_of_digits(units, 0, XS_WORD_DIGITS);
  uint64_t high = word_of_digits(units, XS_WORD_DIGITS, XS_DECIMAL_DIGITS);
  int64_t narrow;
  if (high == 0 && xs_apply_sign(low, negative, &narrow)) {
    *result = xs_decimal_make(narrow, (unsigned)scale);
    return true;
  }
  if (scale > XS_WIDE_SCALE) return false;
  *result = xs_wide_decimal(high, low, negative, (uint32_t)scale);
  return true;
}

/* Stores number * 10^place exactly: at the wanted scale, or else at the largest that leaves room for its digits. */
static bool pack_exactly(xs_decimal *result, natural number, bool negative, int64_t place, int64_t wanted_scale) {
  if (number.count == 0) return pack_units(result, &number, false, wanted_scale);
  for (; number.digits[0] == 0; place++) shift_out(&number);
  for (; place > -wanted_scale && number.count < XS_DECIMAL_DIGITS; place--) shift_in(&number, 0);
  return place <= 0 && pack_units(result, &number, negative, -place);
}

/* Works from the highest place down, so that long numbers may cancel. With the larger term first no partial result is
   negative, and one that has grown too large cannot shrink again. */
static bool add_numerals(xs_decimal *sum, const xs_numeral *a, const xs_numeral *b) {
  const xs_numeral *large = xs_compare_magnitudes(a, b) < 0 ? b : a, *small = large == a ? b : a;
  int sign = a->negative == b->negative ? 1 : -1;
  int64_t last = small->count > 0 && last_place(small) < last_place(large) ? last_place(small) : last_place(large);
  natural number = {0};
  for (int64_t place = large->exponent - 1; place >= last; place--) {
    if (!shift_in(&number, (int)xs_digit_in_place(large, place) + sign * (int)xs_digit_in_place(small, place)))
      return false;
  }
  return pack_exactly(sum, number, large->negative, last, (int64_t)(a->scale > b->scale ? a->scale : b->scale));
}

XS_NOINLINE static bool add_by_digits(xs_decimal *sum, xs_decimal term, bool subtracts) {
  xs_digit_buffer buffers[2];
  xs_numeral left = xs_numeral_of_decimal(*sum, &buffers[0]), right = xs_numeral_of_decimal(term, &buffers[1]);
  right.negative ^= subtracts;
  return add_numerals(sum, &left, &right);
}

bool xs_decimal_add(xs_decimal *sum, xs_decimal addend) {
  uint32_t scale = xs_larger_scale(*sum, addend);
  int64_t left, right;
  if (!xs_rescale(*sum, scale, &left) || !xs_rescale(addend, scale, &right) ||
      (right < 0 ? left < INT64_MIN - right : left > INT64_MAX - right))
    return add_by_digits(sum, addend, false);
  *sum = xs_decimal_make(left + right, scale);
  return true;
}

bool xs_decimal_subtract(xs_decimal *difference, xs_decimal subtrahend) {
  if (!xs_is_narrow(subtrahend) || subtrahend.private_.units == INT64_MIN)
    return add_by_digits(difference, subtrahend, true);
  return xs_decimal_add(difference, xs_decimal_make(-subtrahend.private_.units, subtrahend.private_scale));
}

bool xs_decimal_negate(xs_decimal *decimal) {
  xs_decimal negated = {0};
  if (!xs_decimal_subtract(&negated, *decimal)) return false;
  *decimal = negated;
  return true;
}

bool xs_decimal_of_numeral(xs_decimal *decimal, const xs_numeral *numeral) {
  return add_numerals(decimal, numeral, &(xs_numeral){0});
}

XS_NOINLINE static bool multiply_by_digits(xs_decimal *product, xs_decimal a, xs_decimal b) {
  xs_digit_buffer buffers[2];
  xs_numeral left = xs_numeral_of_decimal(a, &buffers[0]), right = xs_numeral_of_decimal(b, &buffers[1]);
  if (left.count > XS_DECIMAL_DIGITS || right.count > XS_DECIMAL_DIGITS) return false;
  natural first = natural_of(&left), second = natural_of(&right), number = {0};
  for (int i = 0; i < first.count; i++)
    for (int j = 0; j < second.count; j++) add_in_place(&number, i + j, first.digits[i] * second.digits[j]);
  return pack_exactly(product, number, left.negative != right.negative, last_place(&left) + last_place(&right),
                      (int64_t)left.scale + (int64_t)right.scale);
}

bool xs_decimal_multiply(xs_decimal *product, xs_decimal a, xs_decimal b) {
  if (!xs_is_narrow(a) || !xs_is_narrow(b) || a.private_scale > UINT32_MAX - b.private_scale)
    return multiply_by_digits(product, a, b);
  xs_product whole = xs_wide_product(xs_magnitude(a.private_.units), xs_magnitude(b.private_.units));
  int64_t units;
  if (whole.high != 0 || !xs_apply_sign(whole.low, (a.private_.units < 0) != (b.private_.units < 0), &units))
    return multiply_by_digits(product, a, b);
  *product = xs_decimal_make(units, a.private_scale + b.private_scale);
  return true;
}

/* What is cut from a quotient, against half of its last place. */
typedef enum cut_part { NOTHING_CUT, BELOW_HALF, EXACTLY_HALF, ABOVE_HALF } cut_part;

static bool rounds_away_from_zero(xs_rounding rounding, cut_part cut, bool negative, bool is_odd) {
  if (cut == NOTHING_CUT) return false;
  switch (rounding) {
    case XS_HALF_UP: return cut >= EXACTLY_HALF;
    case XS_HALF_EVEN: return cut == ABOVE_HALF || (cut == EXACTLY_HALF && is_odd);
    case XS_HALF_DOWN: return cut == ABOVE_HALF;
    case XS_CEILING: return !negative;
    case XS_FLOOR: return negative;
    default: return rounding == XS_UP;
  }
}

static cut_part cut_of_digit(int digit, bool has_more) {
  if (digit == 0 && !has_more) return NOTHING_CUT;
  if (digit == 5 && !has_more) return EXACTLY_HALF;
  return digit < 5 ? BELOW_HALF : ABOVE_HALF;
}

/* Long division, to one place more than is kept. */
XS_NOINLINE static bool divide_by_digits(xs_decimal *quotient, xs_decimal a, xs_decimal b, unsigned scale,
                                         xs_rounding rounding) {
  xs_digit_buffer buffers[2];
  xs_numeral left = xs_numeral_of_decimal(a, &buffers[0]), right = xs_numeral_of_decimal(b, &buffers[1]);
  if (right.count == 0 || right.count > XS_DECIMAL_DIGITS) return false;
  natural divisor = natural_of(&right), rest = {0}, units = {0};
  int64_t last = last_place(&right) - scale - 1;
  for (int64_t place = left.exponent - 1; left.count > 0 && place >= last; place--) {
    int digit = 0;
    shift_in(&rest, (int)xs_digit_in_place(&left, place));
    for (; is_at_least(&rest, &divisor); digit++) take_away(&rest, &divisor);
    if (!shift_in(&units, digit)) return false;
  }
  bool negative = left.negative != right.negative;
  cut_part cut = cut_of_digit(shift_out(&units), rest.count > 0 || (left.count > 0 && last_place(&left) < last));
  add_in_place(&units, 0, rounds_away_from_zero(rounding, cut, negative, units.digits[0] % 2));
  return pack_units(quotient, &units, negative, scale);
}

static cut_part cut_of_rest(uint64_t rest, uint64_t divisor) {
  if (rest == 0) return NOTHING_CUT;
  if (rest == divisor - rest) return EXACTLY_HALF;
  return rest < divisor - rest ? BELOW_HALF : ABOVE_HALF;
}

/* False leaves the question to the digits. */
static bool divide_by_words(xs_decimal *quotient, xs_decimal a, xs_decimal b, unsigned scale, xs_rounding rounding) {
  uint64_t needed = (uint64_t)b.private_scale + scale, common = needed > a.private_scale ? needed : a.private_scale;
  int64_t left, right, units;
  if (common > UINT32_MAX || !xs_rescale(a, (uint32_t)common, &left) ||
      !xs_rescale(b, (uint32_t)common - scale, &right) || right == 0)
    return false;
  bool negative = (left < 0) != (right < 0);
  uint64_t divisor = xs_magnitude(right), whole = xs_magnitude(left) / divisor;
  whole += rounds_away_from_zero(rounding, cut_of_rest(xs_magnitude(left) % divisor, divisor), negative, whole % 2);
  if (!xs_apply_sign(whole, negative, &units)) return false;
  *quotient = xs_decimal_make(units, scale);
  return true;
}

bool xs_decimal_divide(xs_decimal *quotient, xs_decimal dividend, xs_decimal divisor, unsigned scale,
                       xs_rounding rounding) {
  return (unsigned)rounding <= XS_FLOOR && (divide_by_words(quotient, dividend, divisor, scale, rounding) ||
                                            divide_by_digits(quotient, dividend, divisor, scale, rounding));
}

bool xs_decimal_round(xs_decimal *decimal, unsigned scale, xs_rounding rounding) {
  return xs_decimal_divide(decimal, *decimal, xs_decimal_make(1, 0), scale, rounding);
}
