/* Reads the values of binary XML. SPDX-License-Identifier: MIT-0 */
#include "xs_native_times.h"
#include "xs_tables.h"

static xs_kind kind_of_date(const xs_date *date) {
  static const uint8_t by_parts[] = {XS_NO_VALUE, XS_G_DAY,    XS_G_MONTH,      XS_G_MONTH_DAY,
                                     XS_G_YEAR,   XS_NO_VALUE, XS_G_YEAR_MONTH, XS_DATE};
  return (xs_kind)by_parts[4 * (date->year != 0) + 2 * (date->month != 0) + (date->day != 0)];
}

bool xs_is_sound_time(const xs_value *value) {
  const xs_time *time = &value->time;
  const xs_date *date = &value->date;
  switch (value->kind) {
    case XS_DURATION:
      return value->duration.months >= 0 && value->duration.seconds >= 0 &&
             value->duration.nanosecond < XS_SECOND_NANOSECONDS;
    case XS_DATE_TIME: return xs_is_sound_date_time(&value->date_time);
    case XS_TIME:
      return xs_is_sound_clock(time->hour, time->minute, time->second, time->nanosecond) &&
             xs_is_sound_zone(time->has_zone, time->zone);
    default:
      return value->kind && value->kind == kind_of_date(date) && xs_is_sound_day(date->year, date->month, date->day) &&
             xs_is_sound_zone(date->has_zone, date->zone);
  }
}

bool xs_load_other_native(xs_native type, const char *p, bool big, xs_value *value) {
  const uint8_t *bytes = (const uint8_t *)p;
  switch (type) {
    case XS_NATIVE_DATE_TIME: value->kind = XS_DATE_TIME; return xs_load_date_time(p, big, &value->date_time);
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
      value->date = (xs_date){.year = xs_load_year(p, big), .month = bytes[4], .day = bytes[5]};
      value->date.has_zone = xs_load_zone(p + 6, big, &value->date.zone);
      value->kind = (uint16_t)kind_of_date(&value->date);
      break;
    case XS_NATIVE_TIME:
      value->time = (xs_time){bytes[0], bytes[1], bytes[2], .nanosecond = xs_load_fraction(p + 3, big)};
      value->time.has_zone = xs_load_zone(p + 7, big, &value->time.zone);
      value->kind = XS_TIME;
      break;
    default:
      value->duration =
          (xs_duration){xs_load_signed(p, sizeof(int64_t), big), xs_load_signed(p + 8, sizeof(int64_t), big),
                        xs_load_fraction(p + 16, big), bytes[20]};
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
