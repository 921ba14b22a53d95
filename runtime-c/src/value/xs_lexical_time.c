/* Every spelling of dates, times and durations. SPDX-License-Identifier: MIT-0 */
#include "xs_calendar.h"
#include "xs_lexical.h"

/* Faults are noted and reading goes on, so that the grammar below reads straight through. */
typedef struct cursor {
  const char *p, *end;
  bool bad, too_large, is_xsd11;
} cursor;

enum { ANY_LEAP_YEAR = 2000 };

static cursor cursor_on(xs_string text) { return (cursor){text.data, text.data + text.size, false, false, false}; }

static bool has_year_0(const cursor *in) { return XS_HAS(XSD11) && in->is_xsd11; }

static xs_conversion verdict(const cursor *in) {
  if (in->bad || in->p != in->end) return XS_BAD_SPELLING;
  return in->too_large ? XS_TOO_LARGE : XS_CONVERTED;
}

static void require(cursor *in, bool condition) {
  if (!condition) in->bad = true;
}

static bool take(cursor *in, char wanted) {
  if (in->p == in->end || *in->p != wanted) return false;
  in->p++;
  return true;
}

static void expect(cursor *in, char wanted) { require(in, take(in, wanted)); }

static bool at_digit(const cursor *in) { return in->p < in->end && xs_is_decimal_digit(*in->p); }

/* Two digits. The result is in range even after a fault. */
static uint8_t read_field(cursor *in, unsigned least, unsigned most) {
  if (in->end - in->p >= 2 && xs_is_decimal_digit(in->p[0]) && xs_is_decimal_digit(in->p[1])) {
    unsigned field = (unsigned)((in->p[0] - '0') * 10 + in->p[1] - '0');
    in->p += 2;
    if (field >= least && field <= most) return (uint8_t)field;
  }
  in->bad = true;
  return (uint8_t)least;
}

/* A year that is too large gives its last four digits, which have the same leap days. */
static int32_t read_year(cursor *in) {
  bool negative = take(in, '-'), overflow = false;
  const char *first = in->p;
  uint64_t year;
  in->p = xs_read_digits(first, in->end, &year, &overflow);
  require(in, in->p - first == 4 ? year != 0 || has_year_0(in) : in->p - first > 4 && *first != '0');
  if (overflow || year > (uint64_t)INT32_MAX + (negative && !has_year_0(in))) {
    in->too_large = true;
    xs_read_digits(in->p - 4, in->p, &year, &overflow);
  }
  return (int32_t)(negative ? -(int64_t)year : (int64_t)year);
}

/* The parts that `kind` has, without the zone. */
static xs_date read_date(cursor *in, xs_kind kind) {
  xs_date date = {0};
  bool has_year = kind == XS_DATE || kind == XS_G_YEAR_MONTH || kind == XS_G_YEAR;
  if (has_year) {
    date.year = read_year(in);
  } else {
    expect(in, '-');
  }
  if (kind == XS_G_YEAR) return date;
  expect(in, '-');
  if (kind != XS_G_DAY) date.month = read_field(in, 1, 12);
  if (kind == XS_G_YEAR_MONTH || kind == XS_G_MONTH) return date;
  expect(in, '-');
  date.day = read_field(in, 1, xs_days_in_month(has_year ? date.year : ANY_LEAP_YEAR, date.month ? date.month : 1));
  return date;
}

typedef struct fraction {
  uint32_t nanosecond;
  bool is_zero; /* in the digits that were cut, too */
} fraction;

static fraction read_fraction(cursor *in) {
  fraction result = {0, true};
  if (!take(in, '.')) return result;
  require(in, at_digit(in));
  for (size_t places = 1; at_digit(in); in->p++, places++) {
    uint32_t digit = (uint32_t)(*in->p - '0');
    if (places <= XS_NANOSECOND_DIGITS) result.nanosecond += digit * (uint32_t)xs_tens[XS_NANOSECOND_DIGITS - places];
    if (digit != 0) result.is_zero = false;
  }
  return result;
}

/* Returns whether there is one. */
static bool read_zone(cursor *in, int16_t *zone) {
  *zone = 0;
  if (take(in, 'Z')) return true;
  bool west = take(in, '-');
  if (!west && !take(in, '+')) return false;
  int minutes = read_field(in, 0, 14) * 60;
  expect(in, ':');
  minutes += read_field(in, 0, 59);
  require(in, minutes <= XS_MAX_ZONE);
  *zone = (int16_t)(west ? -minutes : minutes);
  return true;
}

/* The hour may be 24. */
static xs_time read_time(cursor *in) {
  xs_time time = {0};
  time.hour = read_field(in, 0, 24);
  expect(in, ':');
  time.minute = read_field(in, 0, 59);
  expect(in, ':');
  time.second = read_field(in, 0, 59);
  fraction rest = read_fraction(in);
  require(in, time.hour < 24 || (time.minute == 0 && time.second == 0 && rest.is_zero));
  time.nanosecond = rest.nanosecond;
  time.has_zone = read_zone(in, &time.zone);
  return time;
}

static xs_date next_day(cursor *in, xs_date date) {
  if (date.day++ < xs_days_in_month(date.year, date.month)) return date;
  date.day = 1;
  if (date.month++ < 12) return date;
  date.month = 1;
  if (date.year == INT32_MAX) {
    in->too_large = true;
  } else {
    date.year = date.year == -1 && !has_year_0(in) ? 1 : date.year + 1;
  }
  return date;
}

/* A struct has no year 0. */
static int32_t stored_year(const cursor *in, int32_t year) { return year - (has_year_0(in) && year <= 0); }

xs_conversion xs_lexical_date(xs_string text, xs_kind kind, bool is_xsd11, xs_date *value) {
  cursor in = cursor_on(text);
  in.is_xsd11 = is_xsd11 && kind <= XS_G_YEAR;
  xs_date date = read_date(&in, kind);
  date.year = stored_year(&in, date.year);
  date.has_zone = read_zone(&in, &date.zone);
  if (verdict(&in) == XS_CONVERTED) *value = date;
  return verdict(&in);
}

xs_conversion xs_lexical_time(xs_string text, xs_time *value) {
  cursor in = cursor_on(text);
  xs_time time = read_time(&in);
  time.hour %= 24;
  if (verdict(&in) == XS_CONVERTED) *value = time;
  return verdict(&in);
}

xs_conversion xs_lexical_date_time(xs_string text, bool is_xsd11, xs_date_time *value) {
  cursor in = cursor_on(text);
  in.is_xsd11 = is_xsd11;
  xs_date date = read_date(&in, XS_DATE);
  expect(&in, 'T');
  xs_time time = read_time(&in);
  if (time.hour == 24) date = next_day(&in, date);
  if (verdict(&in) != XS_CONVERTED) return verdict(&in);
  *value = (xs_date_time){.year = stored_year(&in, date.year),
                          .month = date.month,
                          .day = date.day,
                          .hour = time.hour % 24,
                          .minute = time.minute,
                          .second = time.second,
                          .has_zone = time.has_zone,
                          .zone = time.zone,
                          .nanosecond = time.nanosecond};
  return XS_CONVERTED;
}

/* If a count of this unit comes next, adds it to `total`. Only where `rest` is given may it have a fraction. */
static bool read_component(cursor *in, char unit, int64_t factor, int64_t *total, fraction *rest) {
  if (!at_digit(in)) return false;
  cursor ahead = *in;
  uint64_t count;
  ahead.p = xs_read_digits(ahead.p, ahead.end, &count, &ahead.too_large);
  if (rest) *rest = read_fraction(&ahead);
  if (!take(&ahead, unit)) return false;
  *in = ahead;
  if (count > (uint64_t)((INT64_MAX - *total) / factor)) {
    in->too_large = true;
  } else {
    *total += (int64_t)count * factor;
  }
  return true;
}

xs_conversion xs_lexical_duration(xs_string text, xs_duration *value) {
  cursor in = cursor_on(text);
  int64_t months = 0, seconds = 0;
  fraction rest = {0, true};
  bool negative = take(&in, '-');
  expect(&in, 'P');
  bool any = read_component(&in, 'Y', 12, &months, NULL);
  any |= read_component(&in, 'M', 1, &months, NULL);
  any |= read_component(&in, 'D', XS_DAY_SECONDS, &seconds, NULL);
  if (take(&in, 'T')) { /* which needs a component of its own */
    any = read_component(&in, 'H', 3600, &seconds, NULL);
    any |= read_component(&in, 'M', 60, &seconds, NULL);
    any |= read_component(&in, 'S', 1, &seconds, &rest);
  }
  require(&in, any);
  bool is_zero = months == 0 && seconds == 0 && rest.is_zero;
  if (verdict(&in) == XS_CONVERTED) *value = (xs_duration){months, seconds, rest.nanosecond, negative && !is_zero};
  return verdict(&in);
}
