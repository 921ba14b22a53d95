/* The parts of dates and times in binary XML, and their ranges. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NATIVE_TIMES_H
#define XS_NATIVE_TIMES_H

#include "xs_calendar.h"
#include "xs_native.h"

enum { XS_MONTHS = 12, XS_LONGEST_MONTH = 31 };

XS_INLINE bool xs_is_sound_zone(bool has_zone, int zone) {
  return !has_zone || (zone >= -XS_MAX_ZONE && zone <= XS_MAX_ZONE);
}

XS_INLINE bool xs_is_sound_clock(unsigned hour, unsigned minute, unsigned second, uint32_t nanosecond) {
  return hour < 24 && minute < 60 && second < 60 && nanosecond < XS_SECOND_NANOSECONDS;
}

/* A missing year counts as 0, which is a leap year. */
XS_INLINE bool xs_is_sound_day(int32_t year, unsigned month, unsigned day) {
  return month <= XS_MONTHS && day <= (month ? xs_days_in_month(year, month) : XS_LONGEST_MONTH);
}

XS_INLINE bool xs_load_zone(const char *p, bool big, int16_t *zone) {
  int64_t minutes = xs_load_signed(p, sizeof *zone, big);
  *zone = (int16_t)(minutes == XS_NO_ZONE ? 0 : minutes);
  return minutes != XS_NO_ZONE;
}

XS_INLINE int32_t xs_load_year(const char *p, bool big) { return (int32_t)xs_load_signed(p, sizeof(int32_t), big); }
XS_INLINE uint32_t xs_load_fraction(const char *p, bool big) {
  return (uint32_t)xs_load_number(p, sizeof(uint32_t), big);
}

XS_INLINE bool xs_is_sound_date_time(const xs_date_time *moment) {
  return moment->year && moment->month && moment->day && xs_is_sound_day(moment->year, moment->month, moment->day) &&
         xs_is_sound_clock(moment->hour, moment->minute, moment->second, moment->nanosecond) &&
         xs_is_sound_zone(moment->has_zone, moment->zone);
}

/* Member by member, since copying a struct that has just been made would stall. */
XS_INLINE bool xs_load_date_time(const char *p, bool big, xs_date_time *moment) {
  moment->year = xs_load_year(p, big);
  moment->month = (uint8_t)p[4];
  moment->day = (uint8_t)p[5];
  moment->hour = (uint8_t)p[6];
  moment->minute = (uint8_t)p[7];
  moment->second = (uint8_t)p[8];
  moment->nanosecond = xs_load_fraction(p + 9, big);
  moment->has_zone = xs_load_zone(p + 13, big, &moment->zone);
  return xs_is_sound_date_time(moment);
}

#endif
