/* Order and equality at their edges, and keys against equality. */
#include "values.h"
#include "xs_compare.h"

enum { KEY_SIZE = 256, POOL_SIZE = 900, TEXT_SIZE = 64 };

static void check_keys(const xs_value *a, const xs_value *b, const char *label) {
  char left[KEY_SIZE], right[KEY_SIZE];
  size_t left_size = xs_value_key(a, left, sizeof left), right_size = xs_value_key(b, right, sizeof right);
  CHECK(left_size <= KEY_SIZE && left_size == xs_value_key(a, NULL, 0) && right_size <= KEY_SIZE, "%s", label);
  bool is_prefix = memcmp(left, right, left_size < right_size ? left_size : right_size) == 0;
  CHECK(is_prefix == xs_value_equal(a, b) && (!is_prefix || left_size == right_size), "%s and %.*s", label,
        XS_PRINT(b->text));
}

static void check_order(const xs_value *a, const xs_value *b, xs_order expected, const char *label) {
  CHECK(xs_value_order(a, b) == expected, "%s and %.*s", label, XS_PRINT(b->text));
  CHECK(xs_value_order(b, a) == (expected == XS_UNORDERED ? expected : (xs_order)(0 - (int)expected)), "%s", label);
  CHECK(xs_value_equal(a, b) == (expected == XS_EQUAL), "%s", label);
  check_keys(a, b, label);
}

/* A chain such as "1 < 2 = 02", where ? joins values that have no order. */
static void check_chain(xs_kind kind, const char *chain) {
  char left[TEXT_SIZE], right[TEXT_SIZE], relation;
  for (int used = 0; sscanf(chain, "%63s %c%n %63s", left, &relation, &used, right) == 3; chain += used) {
    xs_value a = value_of(kind, left), b = value_of(kind, right);
    check_order(&a, &b, relation == '<' ? XS_LESS : relation == '=' ? XS_EQUAL : XS_UNORDERED, left);
  }
}

static void test_numbers(void) {
  check_chain(XS_DECIMAL, "-100000000000000000000 < -1.5 < -0.0 = 0 < 0.00000000000000000000001 < 1 = 1.00 < 10");
  check_chain(XS_DECIMAL, "100000000000000000000 = +0100000000000000000000.0 < 100000000000000000000.1");
  for (xs_kind kind = XS_FLOAT; kind <= XS_DOUBLE; kind++) {
    check_chain(kind, "-INF < -1 < -0 = 0 < 1e-40 < INF = 1e999 ? NaN = NaN ? 0");
  }
  xs_value minus = value_of(XS_INTEGER, "-1"), most = value_of(XS_UNSIGNED, "18446744073709551615");
  xs_value long_most = value_of(XS_DECIMAL, "18446744073709551615.0"), short_minus = value_of(XS_DECIMAL, "-1.00");
  xs_value as_float = value_of(XS_FLOAT, "-1"), as_double = value_of(XS_DOUBLE, "-1");
  check_order(&minus, &most, XS_LESS, "signed and unsigned");
  check_order(&most, &long_most, XS_EQUAL, "unsigned and decimal");
  check_order(&minus, &short_minus, XS_EQUAL, "integer and decimal");
  check_order(&minus, &as_double, XS_UNORDERED, "integer and double");
  check_order(&as_float, &as_double, XS_UNORDERED, "float and double");
}

static void test_instants(void) {
  check_chain(XS_DATE_TIME, "2030-12-31T24:00:00Z = 2031-01-01T00:00:00Z = 2030-12-31T19:00:00.0-05:00");
  check_chain(XS_DATE_TIME, "2020-01-01T09:59:59.9Z < 2020-01-02T00:00:00 ? 2020-01-01T10:00:00Z");
  check_chain(XS_DATE_TIME, "2020-01-02T14:00:00Z ? 2020-01-02T00:00:00 < 2020-01-02T14:00:00.0000000001Z");
  check_chain(XS_DATE_TIME, "-0001-12-31T23:00:00Z = 0001-01-01T00:00:00+01:00 ? -0001-12-31T23:00:00");
  check_chain(XS_TIME, "24:00:00 = 00:00:00.00000000000 < 00:00:00.00000000009 < 00:00:00.0000000001 < 00:00:00.1");
  check_chain(XS_TIME, "04:00:00Z = 05:00:00+01:00 = 23:00:00-05:00 < 00:30:00+01:00 ? 23:00:00");
  check_chain(XS_DATE, "2020-01-01+13:00 = 2019-12-31-11:00 < 2020-01-01Z ? 2020-01-01 < 2020-01-02Z");
  check_chain(XS_G_YEAR, "-0002 < -0001 < 0001 < 2020+01:00 < 2020Z ? 2020 < 10000");
  check_chain(XS_G_MONTH_DAY, "--02-28 < --02-29 < --03-01 ? --03-01Z");
  check_chain(XS_G_DAY, "---01+13:00 < ---01Z < ---30 < ---31");
  check_chain(XS_G_MONTH, "--01 < --02Z ? --02 < --12");

  xs_value year = value_of(XS_G_YEAR, "2020"), day = value_of(XS_DATE, "2020-01-01");
  check_order(&year, &day, XS_UNORDERED, "kinds that start together");
  xs_value written = value_of(XS_TIME, "12:00:00.500000000000"), rebuilt = written;
  rebuilt.text = xs_str(NULL);
  check_order(&written, &rebuilt, XS_EQUAL, "without text");
}

static void test_durations(void) {
  check_chain(XS_DURATION, "P27D < P1M ? P28D < P31D ? P1M < P32D < P364D < P1Y ? P365D < P366D ? P12M < P367D");
  check_chain(XS_DURATION, "P149D < P5M ? P150D < P153D ? P5M < P153DT0.1S");
  check_chain(XS_DURATION, "-P32D < -P1M < -P27D < -PT1.5S < -PT1S < -PT0.0000000001S < -P0D = PT0S < PT0.0000000001S");
  check_chain(XS_DURATION, "P1Y = P12M < P1YT1S < P1Y1D = P1YT24H < P400Y = P146097D < P146097DT1S");
  check_chain(XS_DURATION, "PT9223372036854775807S < P9223372036854775807M < P9223372036854775807MT1S");
}

static xs_value string_value(xs_kind kind, const char *text) {
  return (xs_value){.kind = (uint16_t)kind, .string = xs_str(text)};
}

static xs_value name_value(xs_kind kind, const char *ns, const char *local) {
  return (xs_value){.kind = (uint16_t)kind, .name = {xs_str(ns), xs_str(local)}};
}

static xs_value list_value(const xs_value *items, size_t count) {
  return (xs_value){.kind = XS_LIST, .list = {items, count}};
}

static void test_unordered_kinds(void) {
  static const unsigned char BYTES[] = "ab";
  const xs_value items[3] = {value_of(XS_INTEGER, "1"), value_of(XS_DECIMAL, "1.0"), value_of(XS_INTEGER, "2")};
  const xs_value distinct[19] = {{.kind = XS_NO_VALUE},
                                 string_value(XS_STRING, ""),
                                 string_value(XS_STRING, "a"),
                                 string_value(XS_STRING, "ab"),
                                 string_value(XS_URI, "ab"),
                                 value_of(XS_BOOLEAN, "1"),
                                 value_of(XS_BOOLEAN, "0"),
                                 items[0],
                                 {.kind = XS_HEX_BINARY, .bytes = {NULL, 0}},
                                 {.kind = XS_HEX_BINARY, .bytes = {BYTES, 2}},
                                 {.kind = XS_BASE64_BINARY, .bytes = {BYTES, 2}},
                                 name_value(XS_QNAME, "a", "b"),
                                 name_value(XS_QNAME, "", "ab"),
                                 name_value(XS_QNAME, "", "b"),
                                 name_value(XS_NOTATION, "a", "b"),
                                 list_value(NULL, 0),
                                 list_value(items, 1),
                                 list_value(items, 2),
                                 list_value(items + 1, 2)};
  for (size_t i = 0; i < XS_COUNT(distinct); i++) {
    for (size_t j = 0; j < XS_COUNT(distinct); j++) {
      CHECK(xs_value_equal(&distinct[i], &distinct[j]) == (i == j), "%zu and %zu", i, j);
      check_keys(&distinct[i], &distinct[j], "distinct values");
    }
  }
  xs_value one = list_value(items, 1), one_point_zero = list_value(items + 1, 1);
  CHECK(xs_value_equal(&one, &one_point_zero), "lists compare by value");
  check_keys(&one, &one_point_zero, "equal lists");
}

/* Each part has few choices, so that equal values with different spellings are common. */
static xs_value random_value(char *text, uint64_t *state) {
  static const struct {
    xs_kind kind;
    const char *parts[4][4];
  } GRAMMARS[] = {
      {XS_DECIMAL,
       {{"", "-", "+", "-0"}, {"0", "1", "10", "100000000000000000000"}, {".", ".0", ".1", ".01"}, {"", "0", "1", ""}}},
      {XS_DOUBLE, {{"", "-", "+", "-0"}, {"0", "1", "10", "100"}, {"", ".0", ".1", "."}, {"", "e1", "e-1", "e999"}}},
      {XS_DURATION,
       {{"P", "-P", "P400Y", "-P400Y"},
        {"", "1M", "12M", "4800M"},
        {"T0", "1DT0", "146097DT0", "T86400"},
        {"S", ".0S", ".5S", ".0000000001S"}}},
      {XS_DATE_TIME,
       {{"2020-02-29", "2020-03-01", "-0001-12-31", "0001-01-01"},
        {"T00:00:00.0", "T14:00:00.", "T10:00:00.", "T23:00:00."},
        {"0", "00", "5", "0000000001"},
        {"", "Z", "+14:00", "-01:00"}}}};
  size_t grammar = random_below(state, XS_COUNT(GRAMMARS));
  char *end = text;
  for (int part = 0; part < 4; part++) {
    end += sprintf(end, "%s", random_choice(state, GRAMMARS[grammar].parts[part], 4));
  }
  return value_of(GRAMMARS[grammar].kind, text);
}

static void test_random_pairs(void) {
  static char texts[POOL_SIZE][TEXT_SIZE];
  static xs_value pool[POOL_SIZE];
  uint64_t state = 5;
  for (int i = 0; i < POOL_SIZE; i++) {
    pool[i] = random_value(texts[i], &state);
    for (int j = 0; j <= i; j++) {
      if (pool[i].kind == pool[j].kind) check_order(&pool[i], &pool[j], xs_value_order(&pool[i], &pool[j]), texts[i]);
    }
  }
}

int main(void) {
  test_numbers();
  test_instants();
  test_durations();
  test_unordered_kinds();
  test_random_pairs();
  return 0;
}
