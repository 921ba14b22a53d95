/* Unix time against a calendar that counts day by day, and the text of members that are out of range. */
#include "values.h"

static bool same_day(xs_date a, xs_date b) { return a.year == b.year && a.month == b.month && a.day == b.day; }

static xs_date day_after(xs_date date) {
  static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  bool leap = date.year % 400 == 0 || (date.year % 4 == 0 && date.year % 100 != 0);
  if (date.day < DAYS[date.month - 1] + (leap && date.month == 2)) {
    return (xs_date){.year = date.year, .month = date.month, .day = (uint8_t)(date.day + 1)};
  }
  if (date.month < 12) return (xs_date){.year = date.year, .month = (uint8_t)(date.month + 1), .day = 1};
  return (xs_date){.year = date.year == -1 ? 1 : date.year + 1, .month = 1, .day = 1};
}

static void test_every_day(void) {
  xs_date date = {.year = -801, .month = 1, .day = 1};
  for (int64_t seconds = xs_date_to_unix(date); date.year < 2401; seconds += 86400, date = day_after(date)) {
    CHECK(xs_date_to_unix(date) == seconds && same_day(xs_date_from_unix(seconds + 86399), date), "%ld-%d-%d",
          (long)date.year, date.month, date.day);
  }
}

static void check_instant(int64_t seconds, const char *expected) {
  char text[64];
  xs_date_time_to_text(xs_date_time_from_unix(seconds), text, sizeof text);
  CHECK(strcmp(text, expected) == 0, "%s for %s", text, expected);
}

static void test_known_instants(void) {
  check_instant(0, "1970-01-01T00:00:00Z");
  check_instant(-1, "1969-12-31T23:59:59Z");
  check_instant(INT32_MAX, "2038-01-19T03:14:07Z");
  check_instant(INT64_MAX, "2147483647-12-31T23:59:59Z");
  check_instant(INT64_MIN, "-2147483648-01-01T00:00:00Z");
  CHECK(xs_date_time_to_unix(value_of(XS_DATE_TIME, "1970-01-01T01:30:05+01:30").date_time) == 5, "east");
  CHECK(xs_date_to_unix(value_of(XS_DATE, "1970-01-01-01:00").date) == 3600, "west");
  CHECK(xs_date_to_unix(value_of(XS_G_YEAR, "1970").date) == 0, "a year starts on its first day");
}

static void test_round_trips(void) {
  uint64_t state = 4;
  for (int round = 0; round < 50000; round++) {
    char text[64];
    int64_t seconds = (int64_t)(next_random(&state) >> (9 + round % 30)) * (round % 7 < 3 ? -1 : 1);
    xs_date_time_to_text(xs_date_time_from_unix(seconds), text, sizeof text);
    CHECK(xs_date_time_to_unix(value_of(XS_DATE_TIME, text).date_time) == seconds, "%s", text);
  }
}

static void check_invalid(xs_kind kind, const char *text) {
  xs_value value;
  CHECK(xs_convert(kind, xs_str(text), &value) == XS_BAD_SPELLING, "%s", text);
}

static void test_bad_members_show(void) {
  char text[64];
  xs_date_to_text((xs_date){0}, text, sizeof text);
  check_invalid(XS_G_YEAR, text);
  xs_date_to_text((xs_date){.year = 2020, .day = 5}, text, sizeof text);
  check_invalid(XS_G_YEAR_MONTH, text);
  xs_time_to_text((xs_time){.nanosecond = 1000000000}, text, sizeof text);
  check_invalid(XS_TIME, text);
  xs_time_to_text((xs_time){.has_zone = true, .zone = INT16_MIN}, text, sizeof text);
  check_invalid(XS_TIME, text);
  xs_duration_to_text((xs_duration){.seconds = INT64_MIN}, text, sizeof text);
  check_invalid(XS_DURATION, text);
}

static void test_short_buffer(void) {
  char text[5];
  xs_date date = xs_date_from_unix(0);
  CHECK(xs_date_to_text(date, text, sizeof text) == strlen("1970-01-01Z") && strcmp(text, "1970") == 0, "%s", text);
  CHECK(xs_date_to_text(date, NULL, 0) == strlen("1970-01-01Z"), "length alone");
}

int main(void) {
  test_every_day();
  test_known_instants();
  test_round_trips();
  test_bad_members_show();
  test_short_buffer();
  return 0;
}
