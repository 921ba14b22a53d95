/* The values of binary XML. Each means the text that xs_spell gives it. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NATIVE_H
#define XS_NATIVE_H

#include "xs_binary_format.h"
#include "xs_rounding.h"
#include "xs_xsd11.h"

typedef enum xs_native {
  XS_NATIVE_STRING = 1,
  XS_NATIVE_BASE64,
  XS_NATIVE_HEX,
  XS_NATIVE_LIST,
  XS_NATIVE_BOOLEAN, /* from here to XS_NATIVE_DOUBLE, items can be packed */
  XS_NATIVE_INT8,
  XS_NATIVE_INT16,
  XS_NATIVE_INT32,
  XS_NATIVE_INT64,
  XS_NATIVE_UINT8,
  XS_NATIVE_UINT16,
  XS_NATIVE_UINT32,
  XS_NATIVE_UINT64,
  XS_NATIVE_FLOAT,
  XS_NATIVE_DOUBLE,
  XS_NATIVE_DECIMAL32,
  XS_NATIVE_DECIMAL64,
  XS_NATIVE_DATE,
  XS_NATIVE_TIME,
  XS_NATIVE_DATE_TIME,
  XS_NATIVE_DURATION,
  XS_NATIVE_COUNT
} xs_native;

enum { XS_LARGEST_NATIVE = 21, XS_LARGEST_NATIVE_SCALE = 40, XS_NO_ZONE = INT16_MAX };

/* In bytes; 0 for the types that carry their size. */
static const uint8_t xs_native_sizes[XS_NATIVE_COUNT] = {[XS_NATIVE_BOOLEAN] = 1,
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

XS_INLINE bool xs_is_packable(unsigned type) { return type >= XS_NATIVE_BOOLEAN && type <= XS_NATIVE_DOUBLE; }

XS_INLINE int64_t xs_load_signed(const char *p, size_t size, bool big) {
  uint64_t sign = UINT64_C(1) << (8 * size - 1), bits = (xs_load_number(p, size, big) ^ sign) - sign;
  int64_t number = 0;
  memcpy(&number, &bits, sizeof number);
  return number;
}

XS_INLINE bool xs_give_integer(xs_value *value, int64_t integer) {
  value->kind = XS_INTEGER;
  value->integer = integer;
  return true;
}

XS_INLINE bool xs_give_decimal(xs_value *value, int64_t units, unsigned char scale) {
  value->kind = XS_DECIMAL;
  value->decimal = (xs_decimal){.private_ = {.units = units}, .private_scale = scale};
  return scale <= XS_LARGEST_NATIVE_SCALE;
}

bool xs_load_other_native(xs_native type, const char *p, bool big, xs_value *value);

/* Sets the kind and its member, for a type of fixed size. False if a part is out of its range. */
XS_INLINE bool xs_load_native(xs_native type, const char *p, bool big, xs_value *value) {
  switch (type) {
    case XS_NATIVE_INT8: return xs_give_integer(value, xs_load_signed(p, sizeof(int8_t), big));
    case XS_NATIVE_INT16: return xs_give_integer(value, xs_load_signed(p, sizeof(int16_t), big));
    case XS_NATIVE_INT32: return xs_give_integer(value, xs_load_signed(p, sizeof(int32_t), big));
    case XS_NATIVE_INT64: return xs_give_integer(value, xs_load_signed(p, sizeof(int64_t), big));
    case XS_NATIVE_UINT8: return xs_give_integer(value, (unsigned char)*p);
    case XS_NATIVE_UINT16: return xs_give_integer(value, (int64_t)xs_load_number(p, sizeof(uint16_t), big));
    case XS_NATIVE_UINT32: return xs_give_integer(value, (int64_t)xs_load_number(p, sizeof(uint32_t), big));
    case XS_NATIVE_DECIMAL32:
      return xs_give_decimal(value, xs_load_signed(p + 1, sizeof(int32_t), big), (unsigned char)*p);
    case XS_NATIVE_DECIMAL64:
      return xs_give_decimal(value, xs_load_signed(p + 1, sizeof(int64_t), big), (unsigned char)*p);
    case XS_NATIVE_DOUBLE:
      value->kind = XS_DOUBLE;
      value->float64 = xs_double_of_bits(xs_load_number(p, sizeof(double), big));
      return true;
    default: return xs_load_other_native(type, p, big, value);
  }
}

/* Whether a date, a time or a duration has every part in its range. */
bool xs_is_sound_time(const xs_value *value);

/* The type that a struct's array of this simple type already has, or 0. */
struct xs_simple;
xs_native xs_packed_type(const struct xs_simple *type);

/* write/xs_native_out.c */

/* The type of fixed size that holds the value, or 0. `stored` is the type of its field, or NULL. */
xs_native xs_native_type(const xs_value *value, const struct xs_simple *stored);
char *xs_put_native(char *out, xs_native type, const xs_value *value, bool big);

#endif
