/* Writes the values of binary XML that have a fixed size. SPDX-License-Identifier: MIT-0 */
#include "xs_native.h"

static bool fits_32_bits(int64_t number) { return number >= INT32_MIN && number <= INT32_MAX; }

static xs_native type_of_integer(int64_t number) { return fits_32_bits(number) ? XS_NATIVE_INT32 : XS_NATIVE_INT64; }

static xs_native type_of_decimal(xs_decimal decimal) {
  if (decimal.private_size || decimal.private_scale > XS_LARGEST_NATIVE_SCALE) return 0;
  if (!decimal.private_scale) return type_of_integer(decimal.private_.units);
  return fits_32_bits(decimal.private_.units) ? XS_NATIVE_DECIMAL32 : XS_NATIVE_DECIMAL64;
}

xs_native xs_native_type(const xs_value *value, const struct xs_simple *stored) {
  if (xs_has_shifted_year(value)) return 0; /* its leap years are not the format's */
  switch (value->kind) {
    case XS_BOOLEAN: return XS_NATIVE_BOOLEAN;
    case XS_INTEGER: return stored ? xs_packed_type(stored) : type_of_integer(value->integer);
    case XS_UNSIGNED: return XS_NATIVE_UINT64;
    case XS_DECIMAL: return type_of_decimal(value->decimal);
    case XS_FLOAT: return XS_NATIVE_FLOAT;
    case XS_DOUBLE: return XS_NATIVE_DOUBLE;
    case XS_DURATION: return xs_is_sound_time(value) ? XS_NATIVE_DURATION : 0;
    case XS_DATE_TIME: return xs_is_sound_time(value) ? XS_NATIVE_DATE_TIME : 0;
    case XS_TIME: return xs_is_sound_time(value) ? XS_NATIVE_TIME : 0;
    default: return value->kind >= XS_DATE && value->kind <= XS_G_MONTH && xs_is_sound_time(value) ? XS_NATIVE_DATE : 0;
  }
}

static char *put_day(char *out, int32_t year, uint8_t month, uint8_t day, bool big) {
  out = xs_put_number(out, (uint32_t)year, sizeof year, big);
  *out++ = (char)month;
  *out++ = (char)day;
  return out;
}

static char *put_native_clock(char *out, uint8_t hour, uint8_t minute, uint8_t second, uint32_t nanosecond, bool big) {
  *out++ = (char)hour;
  *out++ = (char)minute;
  *out++ = (char)second;
  return xs_put_number(out, nanosecond, sizeof nanosecond, big);
}

static char *put_native_zone(char *out, bool has_zone, int16_t zone, bool big) {
  return xs_put_number(out, (uint16_t)(has_zone ? zone : XS_NO_ZONE), sizeof zone, big);
}

static char *put_duration(char *out, const xs_duration *duration, bool big) {
  out = xs_put_number(out, (uint64_t)duration->months, sizeof duration->months, big);
  out = xs_put_number(out, (uint64_t)duration->seconds, sizeof duration->seconds, big);
  out = xs_put_number(out, duration->nanosecond, sizeof duration->nanosecond, big);
  return xs_put_number(out, duration->negative, 1, big);
}

char *xs_put_native(char *out, xs_native type, const xs_value *value, bool big) {
  const xs_date_time *moment = &value->date_time;
  const xs_time *time = &value->time;
  const xs_date *date = &value->date;
  size_t size = xs_native_sizes[type];
  switch (type) {
    case XS_NATIVE_BOOLEAN: return xs_put_number(out, value->boolean, size, big);
    case XS_NATIVE_FLOAT: return xs_put_number(out, value->private_float_bits, size, big);
    case XS_NATIVE_DOUBLE: return xs_put_number(out, xs_bits_of_double(value->float64), size, big);
    case XS_NATIVE_DECIMAL32:
    case XS_NATIVE_DECIMAL64:
      *out = (char)value->decimal.private_scale;
      return xs_put_number(out + 1, (uint64_t)value->decimal.private_.units, size - 1, big);
    case XS_NATIVE_DATE:
      return put_native_zone(put_day(out, date->year, date->month, date->day, big), date->has_zone, date->zone, big);
    case XS_NATIVE_TIME:
      return put_native_zone(put_native_clock(out, time->hour, time->minute, time->second, time->nanosecond, big),
                             time->has_zone, time->zone, big);
    case XS_NATIVE_DATE_TIME:
      out = put_day(out, moment->year, moment->month, moment->day, big);
      out = put_native_clock(out, moment->hour, moment->minute, moment->second, moment->nanosecond, big);
      return put_native_zone(out, moment->has_zone, moment->zone, big);
    case XS_NATIVE_DURATION: return put_duration(out, &value->duration, big);
    default:
      return xs_put_number(
          out, value->kind == XS_DECIMAL ? (uint64_t)value->decimal.private_.units : value->unsigned_integer, size,
          big);
  }
}
