/* The lexical spaces, at their edges. A valid value is written back to see what was read. */
#include <inttypes.h>

#include "values.h"
#include "xs_format.h"

#define BAD "bad spelling"
#define LARGE "too large"

static void describe(xs_kind kind, const xs_value *value, char *out, size_t size) {
  switch (kind) {
    case XS_BOOLEAN: snprintf(out, size, "%s", value->boolean ? "true" : "false"); break;
    case XS_INTEGER: snprintf(out, size, "%" PRId64, value->integer); break;
    case XS_UNSIGNED: snprintf(out, size, "%" PRIu64, value->unsigned_integer); break;
    case XS_DECIMAL: xs_decimal_to_text(value->decimal, out, size); break;
    case XS_FLOAT: xs_float_to_text(value->float32, out); break;
    case XS_DOUBLE: xs_double_to_text(value->float64, out); break;
    case XS_DURATION: xs_duration_to_text(value->duration, out, size); break;
    case XS_DATE_TIME: xs_date_time_to_text(value->date_time, out, size); break;
    case XS_TIME: xs_time_to_text(value->time, out, size); break;
    default: xs_date_to_text(value->date, out, size);
  }
}

/* Converts a copy of the exact size, so that a sanitizer sees any read past it. */
static void check_spelling(xs_kind kind, const char *text, const char *expected) {
  size_t size = strlen(text);
  char *copy = malloc(size + (size == 0)), outcome[128];
  CHECK(copy, "out of memory");
  memcpy(copy, text, size);
  xs_value value;
  xs_conversion result = xs_convert(kind, (xs_string){copy, size}, &value);
  snprintf(outcome, sizeof outcome, "%s", result == XS_TOO_LARGE ? LARGE : BAD);
  if (result == XS_CONVERTED) describe(kind, &value, outcome, sizeof outcome);
  CHECK(strcmp(outcome, expected) == 0, "kind %d: %s gave %s, not %s", kind, text, outcome, expected);
  free(copy);
}

/* Spaces separate the texts. NULL as the outcome means the text itself. */
static void check_each(xs_kind kind, const char *outcome, const char *texts) {
  char text[128];
  for (int used = 0; sscanf(texts, "%127s%n", text, &used) == 1; texts += used) {
    check_spelling(kind, text, outcome ? outcome : text);
  }
}

static void test_booleans(void) {
  check_each(XS_BOOLEAN, "true", "true 1");
  check_each(XS_BOOLEAN, "false", "false 0");
  check_each(XS_BOOLEAN, BAD, "True FALSE tru truee fals 2 01 10 +1 yes");
}

static void test_integers(void) {
  check_each(XS_INTEGER, NULL, "0 7 -7 4294967296 9223372036854775807 -9223372036854775808");
  check_each(XS_INTEGER, "0", "-0 +0 00 -0000000000000000000000000000000000000000");
  check_each(XS_INTEGER, "12", "+12 012 +0000000000000000000000000000000000000012");
  check_each(XS_INTEGER, LARGE, "9223372036854775808 -9223372036854775809 18446744073709551617 184467440737095516160");
  check_each(XS_INTEGER, BAD, "- + --1 +-1 1. 1.0 1e3 0x10 1- 1,000 99999999999999999999x");
  check_each(XS_UNSIGNED, NULL, "0 9223372036854775808 18446744073709551615");
  check_each(XS_UNSIGNED, "0", "-0 +0 -000");
  check_each(XS_UNSIGNED, LARGE, "-1 18446744073709551616 18446744073709551620 36893488147419103232");
}

static void test_decimals(void) {
  check_each(XS_DECIMAL, NULL, "0 0.00 -0.50 1200 19.99 9223372036854775808 0.000000000000000000000000000000000012");
  check_each(XS_DECIMAL, NULL, "-92233720368547758.08 12345678901234567890123456789.01234567890");
  check_each(XS_DECIMAL, "0.5", ".5 +.5 000.5 0.50000000000000000000000");
  check_each(XS_DECIMAL, "5", "5. +05 5.0000000000000000000000");
  check_each(XS_DECIMAL, "0.0", "-0.0 -.0");
  check_each(XS_DECIMAL, "100000000000000000000", "+00100000000000000000000.");
  check_each(XS_DECIMAL, BAD, ". -. + 1..2 1.2.3 1e2 INF NaN 1,5 .-5");
}

static void test_floating(void) {
  for (xs_kind kind = XS_FLOAT; kind <= XS_DOUBLE; kind++) {
    check_each(kind, NULL, "0 -0 INF -INF NaN 0.1 -1.5 0.000001 1e-7 100000000000000000000 1e21 1.25e30");
    check_each(kind, "150", "150. +150.0 1.5e2 1.5E+02 .15e3 15000e-2 15.e1 1.5e000000000000000000000000000002");
    check_each(kind, "INF", "1e309 1e999 1e4294967296 1e99999999999999999999999");
    check_each(kind, "0", "1e-325 1e-999 0e999 0e99999999999999999999999 1e-99999999999999999999999");
    check_each(kind, "-0", "-1e-400 -0.0e5");
    check_each(kind, BAD, "+INF inf Infinity nan -NaN +NaN . e5 .e5 1e 1e+ 1e1.5 1e+-1 1ee1 0x1p3 1f 1d --1 INF0");
  }
  check_each(XS_DOUBLE, NULL, "5e-324 1e-323 2.2250738585072014e-308 1.7976931348623157e308 1e23");
  check_each(XS_DOUBLE, "9007199254740992", "9007199254740993 9007199254740992.9999999999999999999");
  check_each(XS_DOUBLE, "9007199254740994", "9007199254740993.0000000000000000000000001");
  check_each(XS_FLOAT, NULL, "1e-45 1.1754944e-38 3.4028235e38");
  check_each(XS_FLOAT, "INF", "3.4028236e38 340282356779733661637539395458142568448");
  check_each(XS_FLOAT, "1.0000001", "1.00000005960464477539062500001"); /* by way of a double it would be 1 */
}

static void test_dates(void) {
  check_each(XS_DATE, NULL, "0001-01-01 -0001-12-31 2000-02-29 2024-02-29Z -0004-02-29 12345-06-30+14:00");
  check_each(XS_DATE, NULL, "1999-12-31-13:59 2147483647-12-31 -2147483648-01-01");
  check_each(XS_DATE, "2020-05-05Z", "2020-05-05+00:00 2020-05-05-00:00");
  check_each(XS_DATE, LARGE, "2147483648-01-01 -2147483649-01-01 100000000000000000000000-02-29");
  check_each(XS_DATE, BAD, "0000-01-01 -0000-01-01 01234-01-01 999-01-01 +2020-01-01 2020-1-01 2020-01-1 2020-01");
  check_each(XS_DATE, BAD, "2020-00-01 2020-13-01 2020-01-00 2020-01-32 2020-04-31 2023-02-29 1900-02-29 2020-01-0:");
  check_each(XS_DATE, BAD, "100000000000000000000100-02-29 2020-01-01z 2020-01-01+14:01 2020-01-01+15:00");
  check_each(XS_DATE, BAD, "2020-01-01+01:60 2020-01-01+01 2020-01-01+0100 2020-01-01Z+01:00 2020-01-01T00:00:00");
  check_each(XS_G_YEAR_MONTH, NULL, "2020-05 -0100-12Z 2020-05-05:00");
  check_each(XS_G_YEAR_MONTH, BAD, "2020 2020-13 2020-05-05 0000-01");
  check_each(XS_G_YEAR, NULL, "2020 -0001 20200 2020-05:00");
  check_each(XS_G_YEAR, BAD, "20 0000 02020 2020-05 -");
  check_each(XS_G_MONTH_DAY, NULL, "--02-29 --12-31+01:30");
  check_each(XS_G_MONTH_DAY, BAD, "--02-30 --04-31 --13-01 -02-01 --02");
  check_each(XS_G_DAY, NULL, "---01 ---31Z ---15-05:00");
  check_each(XS_G_DAY, BAD, "---00 ---32 --01 ---1 ----01");
  check_each(XS_G_MONTH, NULL, "--01 --12Z --05-05:00");
  check_each(XS_G_MONTH, BAD, "--00 --13 --05-- --05--Z --5 -05 --05-05");
}

static void test_times(void) {
  check_each(XS_TIME, NULL, "00:00:00 23:59:59.999999999Z 12:00:00.05-08:00");
  check_each(XS_TIME, "00:00:00", "24:00:00 24:00:00.000000000000 00:00:00.0000000009");
  check_each(XS_TIME, BAD, "24:00:01 24:01:00 24:00:00.0000000001 25:00:00 12:60:00 12:00:60 12:00 1:00:00 12:00:00.");
  check_each(XS_DATE_TIME, NULL, "2024-02-29T23:59:59Z -0044-03-15T12:00:00.25+01:00 2020-01-01T00:00:00.000000001");
  check_each(XS_DATE_TIME, "2020-01-01T00:00:00.123456789", "2020-01-01T00:00:00.1234567899999");
  check_each(XS_DATE_TIME, "2031-01-01T00:00:00Z", "2030-12-31T24:00:00Z 2030-12-31T24:00:00.0+00:00");
  check_each(XS_DATE_TIME, "2024-02-29T00:00:00", "2024-02-28T24:00:00");
  check_each(XS_DATE_TIME, "2023-03-01T00:00:00", "2023-02-28T24:00:00");
  check_each(XS_DATE_TIME, "0001-01-01T00:00:00", "-0001-12-31T24:00:00");
  check_each(XS_DATE_TIME, LARGE, "2147483647-12-31T24:00:00");
  check_each(XS_DATE_TIME, BAD, "2020-01-01 2020-01-01T 2020-01-01t00:00:00 2020-01-01T00:00 2020-01-01T00:00:00.Z");
  check_each(XS_DATE_TIME, BAD, "2020-01-01T24:00:01 2020-01-01T00:60:00 2020-01-01T23:59:60 2023-02-29T24:00:00");
}

static void test_durations(void) {
  check_each(XS_DURATION, NULL, "P1Y2M3DT4H5M6.7S -P1D PT1M P1M PT0.000000001S P1YT1S");
  check_each(XS_DURATION, "PT0S", "P0Y -P0D PT0.0S P00000000000000000000000M");
  check_each(XS_DURATION, "P1Y1M1DT1H", "P13MT25H P13MT1500M P0Y13M0DT90000S");
  check_each(XS_DURATION, "P106751991167300DT15H30M7S", "PT9223372036854775807S");
  check_each(XS_DURATION, LARGE, "PT9223372036854775808S P768614336404564651Y P1DT9223372036854775807S");
  check_each(XS_DURATION, BAD, "P -P PT P1YT +P1D P-1D 1D P1 P1S PT1D P1M1Y P1D1D PT1S1M P1.5Y PT1.5M PT1.S PT.5S P1W");
}

static void test_empty_text(void) {
  xs_value value;
  for (xs_kind kind = XS_BOOLEAN; kind <= XS_G_MONTH; kind++) {
    check_spelling(kind, "", BAD);
    CHECK(xs_convert(kind, xs_str(NULL), &value) == XS_BAD_SPELLING, "kind %d", kind);
  }
}

static void check_verdicts(bool (*accepts)(xs_string), bool expected, const char *texts) {
  char text[128];
  for (int used = 0; sscanf(texts, "%127s%n", text, &used) == 1; texts += used) {
    CHECK(accepts(xs_str(text)) == expected, "%s", text);
  }
}

static void test_uris(void) {
  CHECK(xs_is_uri(xs_str("")) && xs_is_uri(xs_str("a b")), "empty, or with a space");
  check_verdicts(xs_is_uri, true, "http://a.example/b?c=d#e # ? ../a a/b:c urn:x:y C:\\a file:///a %41 \xC3\xA9 a|{b}");
  check_verdicts(xs_is_uri, true, "// x:[a] ?[a] #[a] //[::] //u@[::1]:80/a //[1:2:3:4:5:6:7:8] //[::f:1.2.3.4] //a:b");
  check_verdicts(xs_is_uri, false, ": :a a: a:#b 1a:b a_b:c % %4 %4g a#b#c [a] /a[1] //[::1 //[::1]a");
  check_verdicts(xs_is_uri, false,
                 "//[] //[1:2] //[1::2::3] //[12345::] //[::1.2.3.256] //[::]:65536 //[::]/[ //[@[::]");
}

/* With each byte in each place. */
static void test_plain_uris(void) {
  static const char usual[] = "https://a.example/b?c=d/e_f.g:h/i-j";
  CHECK(xs_is_plain_uri(xs_str(usual)) && !xs_is_plain_uri(xs_str("abcdefghijklmno:")), "a scheme needs a rest");
  for (size_t place = 0; place < strlen(usual); place++) {
    for (int byte = 1; byte <= UINT8_MAX; byte++) {
      char text[sizeof usual];
      memcpy(text, usual, sizeof usual);
      text[place] = (char)byte;
      CHECK(!xs_is_plain_uri(xs_str(text)) || (byte > ' ' && xs_is_uri(xs_str(text))), "%s", text);
    }
  }
}

static void test_languages(void) {
  CHECK(!xs_is_language(xs_str("")), "empty");
  check_verdicts(xs_is_language, true, "e en en-US x-1 abcdefgh-12345678 i-a-b-c");
  check_verdicts(xs_is_language, false, "- en- -en en--US e1 abcdefghi en-123456789 en_US \xC3\xA9");
}

int main(void) {
  test_booleans();
  test_integers();
  test_decimals();
  test_floating();
  test_dates();
  test_times();
  test_durations();
  test_empty_text();
  test_uris();
  test_plain_uris();
  test_languages();
  return 0;
}
