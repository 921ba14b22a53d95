/* Dates to and from Unix time. SPDX-License-Identifier: MIT-0

   The arithmetic starts each year in March, which puts the leap day last, and has a year 0. Dates before it move up
   by its length. */
#include "xs_calendar.h"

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

int64_t xs_day_number(int32_t year, unsigned month, unsigned day) {
  int64_t years = (int64_t)year - (month < 3);
  int64_t leap_days = floor_divide(years, 4) - floor_divide(years, 100) + floor_divide(years, 400);
  int64_t days = years * 365 + leap_days + days_before_month((month + 9) % 12) + day - 1 - EPOCH;
  return year < 0 ? days + DAYS_OF_YEAR_0 : days;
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
