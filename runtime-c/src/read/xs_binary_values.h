/* Checks and stores the values of binary XML for its loop. SPDX-License-Identifier: MIT-0 */
#ifndef XS_BINARY_VALUES_H
#define XS_BINARY_VALUES_H

#include "xs_binary_reader.h"
#include "xs_simple.h"
#include "xs_table_values.h"

/* The loop reads this many bytes past the start of a frame or an attribute without a test. */
enum { XS_BINARY_WINDOW = 64 };

/* Whether so many bytes or items, each spelled in at most `widest` bytes, stay within max_value_size. */
XS_INLINE bool xs_is_short_enough(const xs_reader *reader, uint64_t count, size_t widest) {
  return count <= reader->validator.xml.limits[XS_MAX_VALUE_SIZE] / widest;
}

XS_INLINE bool xs_is_native_within(const xs_simple *type, const xs_value *value) {
  if (!type->min && !type->max) return true;
  return xs_bits_are_ordinary(xs_format_of_value(value), xs_bits_of_value(value)) &&
         xs_is_floating_within(type, value->kind == XS_FLOAT ? value->float32 : value->float64);
}

/* Whether the type's shortcut, which is given, takes the value, whose kind then becomes the type's. */
XS_INLINE bool xs_admit_by(xs_shortcut shortcut, const xs_simple *type, xs_value *value) {
  switch (shortcut) {
    case XS_SHORTCUT_WHOLE:
      if (value->kind != XS_INTEGER || !xs_is_in_range(type, value->integer)) return false;
      value->kind = type->kind == XS_UNSIGNED ? XS_UNSIGNED : XS_INTEGER;
      if (type->kind != XS_DECIMAL) return true;
      value->decimal = xs_whole_decimal(value->integer);
      break;
    case XS_SHORTCUT_DECIMAL:
      if (value->kind == XS_INTEGER)
        value->decimal = xs_whole_decimal(value->integer);
      else if (value->kind != XS_DECIMAL)
        return false;
      if (!xs_is_decimal_within(type, value->decimal)) return false;
      break;
    case XS_SHORTCUT_FLOAT: return value->kind == XS_FLOAT && xs_is_native_within(type, value);
    case XS_SHORTCUT_DOUBLE: return value->kind == XS_DOUBLE && xs_is_native_within(type, value);
    case XS_SHORTCUT_BOOLEAN: return value->kind == XS_BOOLEAN;
    case XS_SHORTCUT_DATE: return value->kind == XS_DATE && value->date.year > 0; /* as the scanners have it */
    case XS_SHORTCUT_DATE_TIME: return value->kind == XS_DATE_TIME && value->date_time.year > 0;
    default: return false;
  }
  value->kind = XS_DECIMAL;
  return true;
}

XS_INLINE bool xs_admit_native(const xs_simple *type, xs_value *value) {
  return xs_admit_by((xs_shortcut)type->shortcut, type, value);
}

/* For a value that has been admitted. */
XS_INLINE void xs_store_native(const xs_simple *type, const xs_value *value, void *place) {
  switch (value->kind) {
    case XS_INTEGER:
    case XS_UNSIGNED: xs_store_integer(place, type->size, value->integer); break;
    case XS_DECIMAL: /* member by member, since copying a struct that has just been made would stall */
      ((xs_decimal *)place)->private_.units = value->decimal.private_.units;
      ((xs_decimal *)place)->private_scale = value->decimal.private_scale;
      ((xs_decimal *)place)->private_size = 0;
      break;
    case XS_FLOAT: *(float *)place = value->float32; break;
    case XS_DOUBLE: *(double *)place = value->float64; break;
    case XS_BOOLEAN: *(bool *)place = value->boolean; break;
    case XS_DATE: *(xs_date *)place = value->date; break;
    default: *(xs_date_time *)place = value->date_time;
  }
}

/* The best for this parser and this document. */
xs_binary_value_reader *xs_binary_reader_for(const xs_reader *reader, const xs_simple *type);

/* A string that is whole before the buffer's end and holds only characters of XML; else NULL. */
const char *xs_binary_string(const xs_reader *reader, const char *p, xs_string *text);

#endif
