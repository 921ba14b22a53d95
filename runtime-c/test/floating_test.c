/* Reading and writing floats and doubles, against the C library in the "C" locale. */
#include <float.h>
#include <math.h>

#include "values.h"
#include "xs_format.h"
#include "xs_rounding.h"

enum { ROUNDS = 20000, EXACT_PLACES = 1100, EXACT_WIDTH = 310 + 1 + EXACT_PLACES, TEXT_SIZE = 2 * EXACT_WIDTH };

static void check_reading(const char *text) {
  double wide = strtod(text, NULL), read_wide = value_of(XS_DOUBLE, text).float64;
  float narrow = strtof(text, NULL), read_narrow = value_of(XS_FLOAT, text).float32;
  CHECK(xs_bits_of_double(wide) == xs_bits_of_double(read_wide), "%s gave %a, not %a", text, read_wide, wide);
  CHECK(xs_bits_of_double(narrow) == xs_bits_of_double(read_narrow), "%s gave %a, not %a", text, read_narrow, narrow);
}

static void test_random_spellings(uint64_t *state) {
  char text[TEXT_SIZE];
  for (int round = 0; round < 4 * ROUNDS; round++) {
    char *end = put_random_decimal(text, state, round % 100 == 0 ? 1000 : 1 + random_below(state, 22));
    int reach = round % 2 ? 50 : 360;
    if (round % 3 > 0) sprintf(end, "e%d", (int)random_below(state, 2 * (unsigned)reach) - reach);
    check_reading(text);
  }
}

/* The exact mean of two doubles that are not negative, by long addition and division. */
static void spell_mean(double a, double b, char *text) {
  char other[TEXT_SIZE];
  sprintf(text, "%0*.*f", EXACT_WIDTH, EXACT_PLACES, a);
  sprintf(other, "%0*.*f", EXACT_WIDTH, EXACT_PLACES, b);
  for (int i = EXACT_WIDTH - 1, carry = 0; i >= 0; i--) {
    if (text[i] == '.') continue;
    int sum = text[i] - '0' + other[i] - '0' + carry;
    text[i] = (char)('0' + sum % 10);
    carry = sum / 10;
  }
  for (int i = 0, rest = 0; i < EXACT_WIDTH; i++) {
    if (text[i] == '.') continue;
    int dividend = rest * 10 + text[i] - '0';
    text[i] = (char)('0' + dividend / 2);
    rest = dividend % 2;
  }
}

/* The tie itself, a hair above it, and its first digits, which lie just below. */
static void check_around_tie(double a, double b, uint64_t *state) {
  char text[TEXT_SIZE], cut[TEXT_SIZE];
  spell_mean(a, b, text);
  check_reading(text);
  size_t first = strspn(text, "0."), point = strcspn(text, ".");
  int exponent = (int)point - (int)first + (first > point);
  char digits[TEXT_SIZE];
  sprintf(digits, "%.*s%s", first < point ? (int)(point - first) : 0, text + first,
          text + (first < point ? point + 1 : first));
  for (int count = 16; count <= 21; count++) {
    sprintf(cut, "0.%.*se%d", count < 21 ? count : 21 + (int)random_below(state, 770), digits, exponent);
    check_reading(cut);
  }
  text[EXACT_WIDTH - 1] = '1';
  check_reading(text);
}

/* Positive and finite, with the ends of the range and powers of two well represented. */
static uint64_t random_bits(uint64_t *state, xs_float_format format) {
  uint64_t fraction_mask = (UINT64_C(1) << (format.precision - 1)) - 1;
  uint64_t bits = next_random(state) % xs_infinity_bits(format);
  switch (random_below(state, 8)) {
    case 0: return (bits & fraction_mask) >> random_below(state, (unsigned)format.precision);
    case 1: return bits | fraction_mask;
    case 2: return bits & ~(fraction_mask >> random_below(state, (unsigned)format.precision));
    default: return bits;
  }
}

static void test_ties(uint64_t *state) {
  check_around_tie(0, xs_double_of_bits(1), state);
  check_around_tie(0, xs_float_of_bits(1), state);
  check_around_tie(xs_double_of_bits(xs_infinity_bits(XS_BINARY64) - 2), DBL_MAX, state);
  check_around_tie(FLT_MAX, ldexp(1, FLT_MAX_EXP), state);
  for (int round = 0; round < ROUNDS / 20; round++) {
    uint64_t wide = random_bits(state, XS_BINARY64), narrow = random_bits(state, XS_BINARY32);
    if (wide > 0) check_around_tie(xs_double_of_bits(wide - 1), xs_double_of_bits(wide), state);
    if (narrow > 0) check_around_tie(xs_float_of_bits(narrow - 1), xs_float_of_bits(narrow), state);
  }
}

/* Fifteen digits of a tie between floats often round to that very tie as a double. */
static void test_double_rounding(uint64_t *state) {
  for (int round = 0; round < ROUNDS; round++) {
    char text[64];
    double tie = (double)(next_random(state) >> 39 | 1 << 24 | 1);
    sprintf(text, "%.15g", ldexp(tie, 20 - (int)random_below(state, 50)));
    check_reading(text);
  }
}

static bool reads_back(const char *text, double value, bool is_float) {
  double read = is_float ? strtof(text, NULL) : strtod(text, NULL);
  return read == value;
}

static xs_numeral mantissa_of(const char *text) {
  xs_numeral numeral;
  CHECK(xs_read_numeral(text, text + strlen(text), &numeral), "%s", text);
  return numeral;
}

/* The text reads back, no shorter one does, and no nearer one of its length does. */
static void check_writing(double value, bool is_float) {
  char text[XS_FLOAT_TEXT_SIZE], rival[64];
  size_t length = is_float ? xs_float_to_text((float)value, text) : xs_double_to_text(value, text);
  CHECK(length == strlen(text) && reads_back(text, value, is_float), "%a gave %s", value, text);
  check_reading(text);
  xs_numeral written = mantissa_of(text);
  if (written.count == 0) return;

  sprintf(rival, "%.*e", (int)written.count - 1, value);
  xs_numeral nearest = mantissa_of(rival);
  nearest.exponent = written.exponent;
  CHECK(!reads_back(rival, value, is_float) || xs_numeral_compare(&written, &nearest) == 0, "%s for %s", text, rival);

  unsigned long long shorter = 0;
  for (size_t i = 0; i + 1 < written.count; i++) shorter = shorter * 10 + xs_numeral_digit(&written, i);
  const char *exponent = strchr(text, 'e');
  int power = (int)written.exponent - (int)written.count + 1 + (exponent ? (int)strtol(exponent + 1, NULL, 10) : 0);
  for (unsigned up = 0; up <= 1 && written.count > 1; up++) {
    sprintf(rival, "%llue%d", shorter + up, power);
    CHECK(!reads_back(rival, fabs(value), is_float), "%s for %s", text, rival);
  }
}

static void test_writing(uint64_t *state) {
  for (int twos = DBL_MIN_EXP - DBL_MANT_DIG; twos < DBL_MAX_EXP; twos++) check_writing(ldexp(1, twos), false);
  for (int twos = FLT_MIN_EXP - FLT_MANT_DIG; twos < FLT_MAX_EXP; twos++) check_writing(ldexp(1, twos), true);
  for (int round = 0; round < ROUNDS; round++) {
    char text[64];
    double sign = round % 2 ? -1 : 1;
    check_writing(sign * xs_double_of_bits(random_bits(state, XS_BINARY64)), false);
    check_writing(sign * xs_float_of_bits(random_bits(state, XS_BINARY32)), true);
    sprintf(put_random_decimal(text, state, 5), "e%d", round % 60 - 30);
    check_writing(strtod(text, NULL), false);
    check_writing(strtof(text, NULL), true);
  }
}

static void test_powers(void) {
  for (int power = XS_MIN_POWER; power <= XS_MAX_POWER; power++) {
    CHECK(xs_binary_exponent_of_power(power) == (int)floor(power * log2(10)), "%d", power);
    CHECK(xs_power_low[power - XS_MIN_POWER] != UINT64_MAX, "rounding up 10^%d would carry", power);
  }
}

int main(void) {
  uint64_t state = 2;
  test_powers();
  test_random_spellings(&state);
  test_ties(&state);
  test_double_rounding(&state);
  test_writing(&state);
  return 0;
}
