/* Reads the values of binary XML. SPDX-License-Identifier: MIT-0 */
#include "xs_native.h"

#include "xs_calendar.h"
#include "xs_tables.h"

const uint8_t xs_native_sizes[XS_NATIVE_COUNT] = {[XS_NATIVE_BOOLEAN] = 1,
                                                  [XS_NATIVE_INT8] = 1,
                                                  [XS_NATIVE_INT16] = 2,
                                                  [XS_NATIVE_INT32] = 4,
                                                  [XS_NATIVE_INT64] = 8,
                                                  [XS_NATIVE_UINT8] = 1,
                                                  [XS_NATIVE_UINT16] = 2,
                                                  [XS_NATIVE_UINT32] = 4,
                                                  [XS_NATIVE_UINT64] = 8,
                                                  [XS_NATIVE_FLOAT] = 4,
                                                  [XS_NATIVE_DOUBLE] = 8,
                                                  [XS_NATIVE_DECIMAL32] = 5,
                                                  [XS_NATIVE_DECIMAL64] = 9,
                                                  [XS_NATIVE_DATE] = 8,
                                                  [XS_NATIVE_TIME] = 9,
                                                  [XS_NATIVE_DATE_TIME] = 15,
                                                  [XS_NATIVE_DURATION] = XS_LARGEST_NATIVE};

enum { SECOND_NANOSECONDS = 1000000000, MONTHS = 12, LONGEST_MONTH = 31 };

static bool is_sound_zone(bool has_zone, int zone) {
  return !has_zone || (zone >= -XS_MAX_ZONE && zone <= XS_MAX_ZONE);
}

static bool is_sound_clock(unsigned hour, unsigned minute, unsigned second, uint32_t nanosecond) {
  return hour < 24 && minute < 60 && second < 60 && nanosecond < SECOND_NANOSECONDS;
}

/* A missing year counts as 0, which is a leap year. */
static bool is_sound_day(int32_t year, unsigned month, unsigned day) {
  return month <= MONTHS && day <= (month ? xs_days_in_month(year, month) : LONGEST_MONTH);
}

static xs_kind kind_of_date(const xs_date *date) {
  static const uint8_t by_parts[] = {XS_NO_VALUE, XS_G_DAY,    XS_G_MONTH,      XS_G_MONTH_DAY,
                                     XS_G_YEAR,   XS_NO_VALUE, XS_G_YEAR_MONTH, XS_DATE};
  return (xs_kind)by_parts[4 * (date->year != 0) + 2 * (date->month != 0) + (date->day != 0)];
}

bool xs_is_sound_time(const xs_value *value) {
  const xs_date_time *moment = &value->date_time;
  const xs_time *time = &value->time;
  const xs_date *date = &value->date;
  switch (value->kind) {
    case XS_DURATION:
      return value->duration.months >= 0 && value->duration.seconds >= 0 &&
             value->duration.nanosecond < SECOND_NANOSECONDS;
    case XS_DATE_TIME:
      return moment->year && moment->month && moment->day && is_sound_day(moment->year, moment->month, moment->day) &&
             is_sound_clock(moment->hour, moment->minute, moment->second, moment->nanosecond) &&
             is_sound_zone(moment->has_zone, moment->zone);
    case XS_TIME:
      return is_sound_clock(time->hour, time->minute, time->second, time->nanosecond) &&
             is_sound_zone(time->has_zone, time->zone);
    default:
      return value->kind && value->kind == kind_of_date(date) && is_sound_day(date->year, date->month, date->day) &&
             is_sound_zone(date->has_zone, date->zone);
  }
}

XS_INLINE bool load_zone(const char *p, bool big, int16_t *zone) {
  int64_t minutes = xs_load_signed(p, sizeof *zone, big);
  *zone = (int16_t)(minutes == XS_NO_ZONE ? 0 : minutes);
  return minutes != XS_NO_ZONE;
}

XS_INLINE int32_t load_year(const char *p, bool big) { return (int32_t)xs_load_signed(p, sizeof(int32_t), big); }
XS_INLINE uint32_t load_fraction(const char *p, bool big) { return (uint32_t)xs_load_number(p, sizeof(uint32_t), big); }

bool xs_load_other_native(xs_native type, const char *p, bool big, xs_value *value) {
  const uint8_t *bytes = (const uint8_t *)p;
  switch (type) {
    case XS_NATIVE_BOOLEAN:
      value->kind = XS_BOOLEAN;
      value->boolean = *bytes;
      return *bytes <= 1;
    case XS_NATIVE_UINT64:
      value->unsigned_integer = xs_load_number(p, sizeof(uint64_t), big);
      value->kind = value->unsigned_integer > INT64_MAX ? XS_UNSIGNED : XS_INTEGER;
      return true;
    case XS_NATIVE_FLOAT:
      value->kind = XS_FLOAT;
      value->float32 = xs_float_of_bits(xs_load_number(p, sizeof(float), big));
      return true;
    case XS_NATIVE_DATE:
      value->date = (xs_date){.year = load_year(p, big), .month = bytes[4], .day = bytes[5]};
      value->date.has_zone = load_zone(p + 6, big, &value->date.zone);
      value->kind = (uint16_t)kind_of_date(&value->date);
      break;
    case XS_NATIVE_TIME:
      value->time = (xs_time){bytes[0], bytes[1], bytes[2], .nanosecond = load_fraction(p + 3, big)};
      value->time.has_zone = load_zone(p + 7, big, &value->time.zone);
      value->kind = XS_TIME;
      break;
    case XS_NATIVE_DATE_TIME:
      value->date_time = (xs_date_time){
          load_year(p, big), bytes[4], bytes[5], bytes[6], bytes[7], bytes[8], .nanosecond = load_fraction(p + 9, big)};
      value->date_time.has_zone = load_zone(p + 13, big, &value->date_time.zone);
      value->kind = XS_DATE_TIME;
      break;
    default:
      value->duration =
          (xs_duration){xs_load_signed(p, sizeof(int64_t), big), xs_load_signed(p + 8, sizeof(int64_t), big),
                        load_fraction(p + 16, big), bytes[20]};
      value->kind = XS_DURATION;
      if (bytes[20] > 1) return false;
  }
  return xs_is_sound_time(value);
}

xs_native xs_packed_type(const xs_simple *type) {
  switch (type->kind) {
    case XS_BOOLEAN: return type->size == 1 ? XS_NATIVE_BOOLEAN : 0;
    case XS_FLOAT: return XS_NATIVE_FLOAT;
    case XS_DOUBLE: return XS_NATIVE_DOUBLE;
    case XS_UNSIGNED: return XS_NATIVE_UINT64;
    case XS_INTEGER:
      return type->size
                 ? (xs_native)((type->is_signed ? XS_NATIVE_INT8 : XS_NATIVE_UINT8) + xs_trailing_zeros(type->size))
                 : 0;
    default: return 0;
  }
}
