/* The calendar of XSD 1.0. SPDX-License-Identifier: MIT-0

   It has no year 0, and applies the Gregorian leap rule to a year's number as written: -0004 is a leap year. */
#ifndef XS_CALENDAR_H
#define XS_CALENDAR_H

#include "xs_compiler.h"
#include "xscream_value.h"

enum {
  XS_DAY_SECONDS = 86400,
  XS_CYCLE_YEARS = 400, /* after which the calendar repeats */
  XS_CYCLE_DAYS = 146097,
  XS_MAX_ZONE = 14 * 60,
  XS_NANOSECOND_DIGITS = 9,
  XS_SECOND_NANOSECONDS = 1000000000
};

/* By month, from 1, outside leap years. The entry for 0 is 0. */
extern const uint8_t xs_month_days[13];

XS_INLINE unsigned xs_days_in_month(int64_t year, unsigned month) {
  return xs_month_days[month] + (unsigned)(month == 2 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

/* Days since 1970-01-01. */
int64_t xs_day_number(int32_t year, unsigned month, unsigned day);

/* The same in the calendar of XSD 1.1 and ISO 8601. */
int64_t xs_day_number_with_year_0(int32_t year, unsigned month, unsigned day);

#endif
