/* Dates to and from Unix time, and adding to them. SPDX-License-Identifier: MIT-0

   The arithmetic starts each year in March, which puts the leap day last, and has a year 0. Dates before it move up
   by its length. */
#include "xs_calendar.h"

#include "xs_numeral.h"

enum {
  EPOCH = 719468, /* days from 0000-03-01 to 1970-01-01 */
  FIRST_DAY_OF_YEAR_1 = -719162,
  DAYS_OF_YEAR_0 = 366,
  LEAP_PERIOD_DAYS = 4 * 365 + 1,
  /* Stand in for the parts that a Gregorian type lacks. The year has a leap day. */
  DEFAULT_YEAR = 1972
};

const uint8_t xs_month_days[13] = {0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

static int64_t floor_divide(int64_t number, int64_t divisor) { return number / divisor - (number % divisor < 0); }

/* From March on, every five months have 153 days. */
static int64_t days_before_month(int64_t months_since_march) { return (153 * months_since_march + 2) / 5; }

int64_t xs_day_number_with_year_0(int32_t year, unsigned month, unsigned day) {
  int64_t years = (int64_t)year - (month < 3);
  int64_t leap_days = floor_divide(years, 4) - floor_divide(years, 100) + floor_divide(years, 400);
  return years * 365 + leap_days + days_before_month((month + 9) % 12) + day - 1 - EPOCH;
}

int64_t xs_day_number(int32_t year, unsigned month, unsigned day) {
  return xs_day_number_with_year_0(year, month, day) + (year < 0 ? DAYS_OF_YEAR_0 : 0);
}

/* Counted in quarter days, a century and a year each have a fixed length. */
static xs_date date_of_day(int64_t day_number) {
  int64_t days = day_number + EPOCH - (day_number < FIRST_DAY_OF_YEAR_1 ? DAYS_OF_YEAR_0 : 0);
  int64_t century = floor_divide(4 * days + 3, XS_CYCLE_DAYS);
  int64_t day_of_century = (4 * days + 3 - century * XS_CYCLE_DAYS) / 4;
  int64_t year_of_century = (4 * day_of_century + 3) / LEAP_PERIOD_DAYS;
  int64_t day_of_year = (4 * day_of_century + 3) % LEAP_PERIOD_DAYS / 4;
  int64_t months_since_march = (5 * day_of_year + 2) / 153;
  return (xs_date){.year = (int32_t)(century * 100 + year_of_century + (months_since_march >= 10)),
                   .month = (uint8_t)((months_since_march + 2) % 12 + 1),
                   .day = (uint8_t)(day_of_year - days_before_month(months_since_march) + 1),
                   .has_zone = true};
}

int64_t xs_date_to_unix(xs_date date) {
  int64_t day =
      xs_day_number(date.year ? date.year : DEFAULT_YEAR, date.month ? date.month : 1, date.day ? date.day : 1);
  return day * XS_DAY_SECONDS - (date.has_zone ? date.zone * 60 : 0);
}

int64_t xs_date_time_to_unix(xs_date_time date_time) {
  xs_date date = {date_time.year, date_time.month, date_time.day, date_time.zone, date_time.has_zone};
  int clock = date_time.hour * 3600 + date_time.minute * 60 + date_time.second;
  return xs_date_to_unix(date) + clock;
}

static int64_t clamp_to_years(int64_t seconds) {
  int64_t first = xs_day_number(INT32_MIN, 1, 1) * XS_DAY_SECONDS;
  int64_t last = (xs_day_number(INT32_MAX, 12, 31) + 1) * XS_DAY_SECONDS - 1;
  if (seconds < first) return first;
  return seconds > last ? last : seconds;
}

xs_date xs_date_from_unix(int64_t seconds) {
  return date_of_day(floor_divide(clamp_to_years(seconds), XS_DAY_SECONDS));
}

xs_date_time xs_date_time_from_unix(int64_t seconds) {
  int64_t instant = clamp_to_years(seconds), day = floor_divide(instant, XS_DAY_SECONDS);
  int64_t clock = instant - day * XS_DAY_SECONDS;
  xs_date date = date_of_day(day);
  return (xs_date_time){.year = date.year,
                        .month = date.month,
                        .day = date.day,
                        .hour = (uint8_t)(clock / 3600),
                        .minute = (uint8_t)(clock / 60 % 60),
                        .second = (uint8_t)(clock % 60),
                        .has_zone = true};
}

/* Adding to dates, by Appendix E of XML Schema's second part */

/* Any more would leave the range of `year` from every start. */
#define MOST_YEARS_ADDED (INT64_C(1) << 33)

static bool is_real_date_time(xs_date_time at) {
  return at.year != 0 && at.month >= 1 && at.month <= 12 && at.day >= 1 &&
         at.day <= xs_days_in_month(at.year, at.month) && at.hour < 24 && at.minute < 60 && at.second < 60 &&
         at.nanosecond < XS_SECOND_NANOSECONDS;
}

bool xs_date_time_add_months(xs_date_time *date_time, int64_t months) {
  if (!is_real_date_time(*date_time) || xs_magnitude(months) > MOST_YEARS_ADDED * 12) return false;
  int64_t count = ((int64_t)date_time->year + (date_time->year < 0)) * 12 + date_time->month - 1 + months;
  int64_t year = floor_divide(count, 12);
  unsigned month = (unsigned)(count - year * 12) + 1;
  year -= year <= 0;
  if (year < INT32_MIN || year > INT32_MAX) return false;
  date_time->year = (int32_t)year;
  date_time->month = (uint8_t)month;
  if (date_time->day > xs_days_in_month(year, month)) date_time->day = (uint8_t)xs_days_in_month(year, month);
  return true;
}

/* Moves the clock as it reads in its own zone. */
static bool add_seconds(xs_date_time *date_time, int64_t seconds, int64_t nanoseconds) {
  if (!is_real_date_time(*date_time) || xs_magnitude(seconds) > MOST_YEARS_ADDED * 366 * XS_DAY_SECONDS) return false;
  xs_date_time moved = *date_time;
  int64_t fraction = moved.nanosecond + nanoseconds, carry = floor_divide(fraction, XS_SECOND_NANOSECONDS);
  moved.has_zone = false;
  int64_t instant = xs_date_time_to_unix(moved) + seconds + carry;
  if (clamp_to_years(instant) != instant) return false;
  moved = xs_date_time_from_unix(instant);
  moved.nanosecond = (uint32_t)(fraction - carry * XS_SECOND_NANOSECONDS);
  moved.has_zone = date_time->has_zone;
  moved.zone = date_time->zone;
  *date_time = moved;
  return true;
}

bool xs_date_time_add_days(xs_date_time *date_time, int64_t days) {
  return xs_magnitude(days) <= MOST_YEARS_ADDED * 366 && add_seconds(date_time, days * XS_DAY_SECONDS, 0);
}

bool xs_date_time_add_duration(xs_date_time *date_time, xs_duration duration) {
  int64_t sign = duration.negative ? -1 : 1;
  xs_date_time moved = *date_time;
  if (duration.months < 0 || duration.seconds < 0 || !xs_date_time_add_months(&moved, sign * duration.months) ||
      !add_seconds(&moved, sign * duration.seconds, sign * duration.nanosecond))
    return false;
  *date_time = moved;
  return true;
}

/* A date with no part at all, as in a cleared struct, gives no real one. */
static xs_date_time start_of_date(xs_date date) {
  if (!date.year && !date.month && !date.day) return (xs_date_time){0};
  return (xs_date_time){.year = date.year ? date.year : DEFAULT_YEAR,
                        .month = date.month ? date.month : 1,
                        .day = date.day ? date.day : 1};
}

/* Takes only the parts that the date has. */
static bool move_date_to(xs_date *date, xs_date_time moved) {
  if (date->year) date->year = moved.year;
  if (date->month) date->month = moved.month;
  if (date->day) date->day = moved.day;
  return true;
}

bool xs_date_add_days(xs_date *date, int64_t days) {
  xs_date_time moved = start_of_date(*date);
  return xs_date_time_add_days(&moved, days) && move_date_to(date, moved);
}

bool xs_date_add_months(xs_date *date, int64_t months) {
  xs_date_time moved = start_of_date(*date);
  return xs_date_time_add_months(&moved, months) && move_date_to(date, moved);
}

bool xs_date_add_duration(xs_date *date, xs_duration duration) {
  xs_date_time moved = start_of_date(*date);
  return xs_date_time_add_duration(&moved, duration) && move_date_to(date, moved);
}
