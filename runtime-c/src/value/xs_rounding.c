/* Correct rounding for any number of digits, in bounded time and stack. SPDX-License-Identifier: MIT-0 */
#include "xs_rounding.h"

enum {
  /* No point halfway between two doubles has this many significant digits, so further ones can only break a tie. */
  DECISIVE_DIGITS = 770,
  /* The two sides of a comparison are nearly equal, and one is below 10^770 or 2^54 * 5^(770 + 323): 2,592 bits. */
  MAX_LIMBS = 84,
  DIGITS_PER_LIMB = 9,
  FIVES_PER_LIMB = 13,
  /* What the digits past the nineteenth can add to an estimate: 2^64 / 10^18, rounded up. */
  TRUNCATION_ERROR = 19
};

/* The lowest limb comes first, and the highest is not 0. */
typedef struct big_integer {
  size_t count;
  uint32_t limbs[MAX_LIMBS];
} big_integer;

static void multiply_add(big_integer *big, uint32_t factor, uint64_t addend) {
  uint64_t carry = addend;
  for (size_t i = 0; i < big->count; i++) {
    carry += (uint64_t)big->limbs[i] * factor;
    big->limbs[i] = (uint32_t)carry;
    carry >>= 32;
  }
  for (; carry != 0; carry >>= 32) big->limbs[big->count++] = (uint32_t)carry;
}

static void multiply_by_fives(big_integer *big, int fives) {
  for (; fives > 0; fives -= FIVES_PER_LIMB) {
    int step = fives < FIVES_PER_LIMB ? fives : FIVES_PER_LIMB;
    multiply_add(big, (uint32_t)(xs_tens[step] >> step), 0);
  }
}

static void multiply_by_twos(big_integer *big, int twos) {
  size_t limbs = (size_t)twos / 32;
  multiply_add(big, UINT32_C(1) << twos % 32, 0);
  memmove(big->limbs + limbs, big->limbs, big->count * sizeof big->limbs[0]);
  memset(big->limbs, 0, limbs * sizeof big->limbs[0]);
  big->count += limbs;
}

static int compare_big(const big_integer *a, const big_integer *b) {
  if (a->count != b->count) return a->count < b->count ? -1 : 1;
  for (size_t i = a->count; i-- > 0;) {
    if (a->limbs[i] != b->limbs[i]) return a->limbs[i] < b->limbs[i] ? -1 : 1;
  }
  return 0;
}

static size_t at_most(size_t count, size_t limit) { return count < limit ? count : limit; }

static uint64_t digits_at(const xs_numeral *numeral, size_t first, size_t count) {
  uint64_t number = 0;
  for (size_t i = first; i < first + count; i++) number = number * 10 + xs_numeral_digit(numeral, i);
  return number;
}

/* Orders the numeral's magnitude and odd * 2^twos, which are close. */
XS_NOINLINE static int compare_with_halfway(const xs_numeral *numeral, uint64_t odd, int twos) {
  big_integer value, halfway;
  value.count = halfway.count = 0;
  size_t count = at_most(numeral->count, DECISIVE_DIGITS);
  for (size_t i = 0; i < count; i += DIGITS_PER_LIMB) {
    size_t step = at_most(count - i, DIGITS_PER_LIMB);
    multiply_add(&value, (uint32_t)xs_tens[step], digits_at(numeral, i, step));
  }
  multiply_add(&halfway, 1, odd);

  int power = (int)numeral->exponent - (int)count;
  multiply_by_fives(power > 0 ? &value : &halfway, power > 0 ? power : -power);
  multiply_by_twos(power > twos ? &value : &halfway, power > twos ? power - twos : twos - power);
  int order = compare_big(&value, &halfway);
  return order != 0 ? order : numeral->count > count;
}

static uint64_t round_magnitude(const xs_numeral *numeral, xs_float_format format) {
  size_t count = at_most(numeral->count, XS_WORD_DIGITS);
  int64_t power = numeral->exponent - (int64_t)count;
  if (count == 0 || power < XS_MIN_POWER) return 0;
  if (power > XS_MAX_POWER) return xs_infinity_bits(format);

  xs_estimate estimate = xs_estimate_of(digits_at(numeral, 0, count), (int)power);
  if (estimate.exponent > format.max_exponent) return xs_infinity_bits(format);
  int subnormal_shift = 1 - format.max_exponent - estimate.exponent;
  if (subnormal_shift >= 64) return 0;
  if (subnormal_shift > 0) {
    estimate.significand >>= subnormal_shift;
    estimate.exponent += subnormal_shift;
  }

  uint64_t below = estimate.significand >> (64 - format.precision);
  bool up = (estimate.significand >> (63 - format.precision) & 1) != 0;
  if (xs_is_near_halfway(estimate, format, XS_ESTIMATE_ERROR + (numeral->count > count ? TRUNCATION_ERROR : 0))) {
    int order = compare_with_halfway(numeral, 2 * below + 1, estimate.exponent - format.precision);
    up = order > 0 || (order == 0 && below % 2 == 1);
  }
  return xs_float_bits(format, below + up, estimate.exponent);
}

uint64_t xs_round_numeral(const xs_numeral *numeral, xs_float_format format) {
  return round_magnitude(numeral, format) | xs_sign_bit(format, numeral->negative);
}
