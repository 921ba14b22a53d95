/* Decimals, against a twin that keeps every digit in a fixed place. */
#include "values.h"

enum { ROUNDS = 40000, SIDE = 32, TEXT_SIZE = 2 * SIDE + 4 };

/* SIDE digits on each side of the point, each with the sign of the whole. */
typedef struct twin {
  int digits[2 * SIDE];
} twin;

static twin twin_of(const char *text) {
  twin number = {{0}};
  int sign = *text == '-' ? -1 : 1;
  text += strspn(text, "+-");
  for (size_t place = SIDE - strcspn(text, "."); *text; text++) {
    if (*text != '.') number.digits[place++] = sign * (*text - '0');
  }
  return number;
}

static twin twin_of_decimal(xs_decimal decimal) {
  char text[TEXT_SIZE];
  CHECK(xs_decimal_to_text(decimal, text, sizeof text) == strlen(text), "%s", text);
  return twin_of(text);
}

static int twin_compare(twin a, twin b) {
  for (int i = 0; i < 2 * SIDE; i++) {
    if (a.digits[i] != b.digits[i]) return a.digits[i] < b.digits[i] ? -1 : 1;
  }
  return 0;
}

static twin twin_negate(twin number) {
  for (int i = 0; i < 2 * SIDE; i++) number.digits[i] = -number.digits[i];
  return number;
}

static twin twin_add(twin a, twin b) {
  int sign = twin_compare(a, twin_negate(b)) < 0 ? -1 : 1;
  for (int i = 2 * SIDE - 1, carry = 0; i >= 0; i--) {
    int sum = sign * (a.digits[i] + b.digits[i]) + carry;
    carry = sum < 0 ? -1 : sum / 10;
    a.digits[i] = sign * (sum - 10 * carry);
  }
  return a;
}

static xs_digit_counts twin_digits(twin number) {
  size_t first = 0, end = 2 * SIDE;
  while (first < SIDE && number.digits[first] == 0) first++;
  while (end > SIDE && number.digits[end - 1] == 0) end--;
  return (xs_digit_counts){end > first ? end - first : 1, end - SIDE};
}

static bool twin_fits(twin number, unsigned scale) {
  return twin_digits(number).fraction <= scale &&
         twin_compare(number, twin_of_decimal(xs_decimal_make(INT64_MIN, scale))) >= 0 &&
         twin_compare(number, twin_of_decimal(xs_decimal_make(INT64_MAX, scale))) <= 0;
}

/* The digits of its units at this scale. */
static size_t twin_width(twin number, size_t scale) {
  size_t first = 0;
  while (first < SIDE + scale && number.digits[first] == 0) first++;
  return SIDE + scale - first;
}

static unsigned scale_of(xs_decimal decimal) {
  char text[TEXT_SIZE];
  xs_decimal_to_text(decimal, text, sizeof text);
  return strchr(text, '.') ? (unsigned)strlen(strchr(text, '.') + 1) : 0;
}

static void check_one(const char *text, unsigned scale) {
  xs_decimal decimal = value_of(XS_DECIMAL, text).decimal;
  twin expected = twin_of(text);
  CHECK(twin_compare(twin_of_decimal(decimal), expected) == 0, "%s", text);
  double nearest = strtod(text, NULL);
  CHECK(xs_decimal_to_double(decimal) == nearest, "%s", text);

  xs_digit_counts counts = xs_decimal_digits(decimal), wanted = twin_digits(expected);
  CHECK(counts.total == wanted.total && counts.fraction == wanted.fraction, "%s", text);
  CHECK((decimal.private_size == 0) == twin_fits(expected, (unsigned)wanted.fraction), "%s", text);

  int64_t units;
  bool fits = xs_decimal_to_int64(decimal, scale, &units);
  CHECK(fits == twin_fits(expected, scale), "%s at %u", text, scale);
  if (fits) CHECK(twin_compare(twin_of_decimal(xs_decimal_make(units, scale)), expected) == 0, "%s at %u", text, scale);
}

static void check_pair(const char *left, const char *right) {
  xs_decimal a = value_of(XS_DECIMAL, left).decimal, b = value_of(XS_DECIMAL, right).decimal, sum = a;
  CHECK(xs_decimal_compare(a, b) == twin_compare(twin_of(left), twin_of(right)), "%s and %s", left, right);

  unsigned scale = scale_of(a) > scale_of(b) ? scale_of(a) : scale_of(b);
  twin expected = twin_add(twin_of(left), twin_of(right));
  bool fits = xs_decimal_add(&sum, b);
  CHECK(fits == (twin_width(expected, twin_digits(expected).fraction) <= XS_DECIMAL_DIGITS), "%s + %s", left, right);
  CHECK(twin_compare(twin_of_decimal(sum), fits ? expected : twin_of(left)) == 0, "%s + %s", left, right);
  if (twin_width(expected, scale) <= XS_DECIMAL_DIGITS) CHECK(scale_of(sum) == scale, "%s + %s", left, right);
}

static void test_random(void) {
  uint64_t state = 3;
  for (int round = 0; round < ROUNDS; round++) {
    char left[TEXT_SIZE], right[TEXT_SIZE];
    put_random_decimal(left, &state, 1 + random_below(&state, SIDE - 2));
    put_random_decimal(right, &state, 1 + random_below(&state, SIDE - 2));
    if (round % 2) { /* nearly the same digits, so that they cancel or differ late */
      char *end = right + sprintf(right, "%s%s", round % 4 == 1 ? "-" : "", left + strspn(left, "+-"));
      if (end[-1] != '.') put_random_digits(end - 1, &state, 1 + random_below(&state, 2));
    }
    check_one(left, random_below(&state, 24));
    check_pair(left, right);
  }
}

static void test_ends_of_range(void) {
  static const char *const ENDS[] = {"0",
                                     "1",
                                     "-1",
                                     "0.1",
                                     "-0.1",
                                     "9223372036854775807",
                                     "9223372036854775808",
                                     "-9223372036854775808",
                                     "-9223372036854775809",
                                     "922337203685477581",
                                     "-922337203685477580.8",
                                     "18446744073709551616"};
  for (size_t i = 0; i < XS_COUNT(ENDS); i++) {
    check_one(ENDS[i], 0);
    check_one(ENDS[i], 1);
    for (size_t j = 0; j < XS_COUNT(ENDS); j++) check_pair(ENDS[i], ENDS[j]);
  }
}

static void test_huge_scale(void) {
  enum { SCALE = 2000000000 };
  xs_decimal tiny = xs_decimal_make(5, SCALE), sum = {0};
  char text[6];
  CHECK(xs_decimal_compare(tiny, sum) > 0 && xs_decimal_compare(tiny, xs_decimal_make(1, 9)) < 0, "order");
  CHECK(xs_decimal_to_double(tiny) == 0, "to double");
  CHECK(xs_decimal_to_text(tiny, text, sizeof text) == SCALE + 2u && strcmp(text, "0.000") == 0, "%s", text);
  CHECK(xs_decimal_to_text(tiny, NULL, 0) == SCALE + 2u, "length alone");
  CHECK(xs_decimal_add(&sum, tiny) && !xs_decimal_add(&sum, xs_decimal_make(1, 0)), "sum");
}

int main(void) {
  test_ends_of_range();
  test_huge_scale();
  test_random();
  return 0;
}
