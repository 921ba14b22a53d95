/* The shortest digits of a float or double, by Giulietti's Schubfach method. SPDX-License-Identifier: MIT-0

   Scale the interval of numbers that round to the value by a power of ten, so that it is at least 1 and less than 10
   wide. It then holds at most one multiple of ten, which is the shortest if it is there, and at least one integer. */
#include "xs_format.h"

#include "xs_clip.h"
#include "xs_rounding.h"

/* digits * 10^power */
typedef struct scientific {
  uint64_t digits;
  int power;
} scientific;

/* Plain notation serves from 0.000001 to below 10^21, as in JavaScript. */
enum { MAX_PLAIN_ZEROS = 5, MAX_PLAIN_DIGITS = 21 };

/* floor(log10(2^twos)), or that of three quarters of it. The offset keeps the shifted number positive. */
static int power_of_width(int twos, bool three_quarters) {
  return ((twos * 315653 - (three_quarters ? 131008 : 0) + (400 << 20)) >> 20) - 400;
}

/* number * 2^twos * 10^power, rounded down and then made odd if it is no integer, which keeps every comparison with an
   even number exact. No such product is so near an integer that the last bit of its fraction matters. */
static uint64_t scale_to_odd(uint64_t number, int twos, int power) {
  uint64_t shifted = number << (twos + xs_binary_exponent_of_power(power) + 1);
  xs_product upper = xs_wide_product(shifted, xs_power_high[power - XS_MIN_POWER]);
  xs_product lower = xs_wide_product(shifted, xs_power_low[power - XS_MIN_POWER] + 1); /* never carries */
  uint64_t fraction = upper.low + lower.high;
  return (upper.high + (fraction < upper.low)) | (fraction > 1);
}

/* For significand * 2^twos. At a power of two the neighbour below is half as far: the interval is `lopsided`. */
static scientific shortest(uint64_t significand, int twos, bool lopsided) {
  int power = power_of_width(twos, lopsided);
  uint64_t open = significand % 2; /* ties round to even, so an odd value does not own its ends */
  /* These three count quarters. */
  uint64_t low = scale_to_odd(4 * significand - 2 + lopsided, twos, -power) + open;
  uint64_t value = scale_to_odd(4 * significand, twos, -power);
  uint64_t high = scale_to_odd(4 * significand + 2, twos, -power) - open;

  uint64_t tens = high / 40;
  if (tens * 40 >= low) return (scientific){tens, power + 1};

  uint64_t below = value / 4;
  bool above_is_nearer = value % 4 + below % 2 > 2;
  bool up = 4 * below < low || (above_is_nearer && 4 * below + 4 <= high);
  return (scientific){below + up, power};
}

/* For the bits of a positive, finite value. */
static scientific shortest_of_bits(uint64_t bits, xs_float_format format) {
  uint64_t leading_bit = UINT64_C(1) << (format.precision - 1), fraction = bits & (leading_bit - 1);
  int biased = (int)(bits >> (format.precision - 1)), least_twos = 2 - format.max_exponent - format.precision;
  scientific number = biased == 0
                          ? shortest(fraction, least_twos, false)
                          : shortest(leading_bit | fraction, least_twos + biased - 1, fraction == 0 && biased > 1);
  for (; number.digits % 10000 == 0; number.power += 4) number.digits /= 10000;
  for (; number.digits % 10 == 0; number.power++) number.digits /= 10;
  return number;
}

static void put_with_point(xs_clip *clip, xs_string digits, size_t whole) {
  if (whole >= digits.size) {
    xs_clip_bytes(clip, digits.data, digits.size);
    xs_clip_zeros(clip, whole - digits.size);
  } else {
    xs_clip_bytes(clip, digits.data, whole);
    xs_clip_byte(clip, '.');
    xs_clip_bytes(clip, digits.data + whole, digits.size - whole);
  }
}

static void put_number(xs_clip *clip, scientific number) {
  xs_digit_buffer buffer;
  xs_string digits = xs_spell_digits(number.digits, &buffer);
  int whole = (int)digits.size + number.power;
  if (whole > 0 && whole <= MAX_PLAIN_DIGITS) {
    put_with_point(clip, digits, (size_t)whole);
  } else if (whole <= 0 && -whole <= MAX_PLAIN_ZEROS) {
    xs_clip_bytes(clip, "0.", 2);
    xs_clip_zeros(clip, (size_t)-whole);
    xs_clip_bytes(clip, digits.data, digits.size);
  } else {
    put_with_point(clip, digits, 1);
    xs_clip_bytes(clip, "e-", whole > 0 ? 1 : 2);
    xs_string exponent = xs_spell_digits(xs_magnitude(whole - 1), &buffer);
    xs_clip_bytes(clip, exponent.data, exponent.size);
  }
}

static size_t format_bits(uint64_t bits, xs_float_format format, char *buffer) {
  xs_clip clip = {buffer, XS_FLOAT_TEXT_SIZE, 0};
  uint64_t magnitude = bits & ~xs_sign_bit(format, true), infinity = xs_infinity_bits(format);
  if (magnitude != bits && magnitude <= infinity) xs_clip_byte(&clip, '-');
  if (magnitude >= infinity) {
    xs_clip_bytes(&clip, magnitude == infinity ? "INF" : "NaN", 3);
  } else if (magnitude == 0) {
    xs_clip_byte(&clip, '0');
  } else {
    put_number(&clip, shortest_of_bits(magnitude, format));
  }
  return xs_clip_finish(&clip);
}

size_t xs_double_to_text(double value, char buffer[XS_FLOAT_TEXT_SIZE]) {
  return format_bits(xs_bits_of_double(value), XS_BINARY64, buffer);
}

size_t xs_float_to_text(float value, char buffer[XS_FLOAT_TEXT_SIZE]) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return format_bits(bits, XS_BINARY32, buffer);
}
