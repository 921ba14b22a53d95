/* The table loop's readers of values: what direct code has inline, chosen by the tables.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_TABLE_VALUES_H
#define XS_TABLE_VALUES_H

#include "xs_direct.h"

XS_INLINE bool xs_is_decimal_within(const xs_simple *type, xs_decimal value) {
  int64_t units = value.private_.units;
  return value.private_scale <= type->scale && xs_is_in_range(type, units) &&
         (!type->min || units >= xs_at_scale_of(value, type->least) + type->min_exclusive) &&
         (!type->max || units <= xs_at_scale_of(value, type->most) - type->max_exclusive);
}

XS_INLINE double xs_bound_of(const xs_value *bound) {
  return bound->kind == XS_FLOAT ? bound->float32 : bound->float64;
}

XS_INLINE bool xs_is_floating_within(const xs_simple *type, double value) {
  return (!type->min || value > xs_bound_of(type->min) || (!type->min_exclusive && value >= xs_bound_of(type->min))) &&
         (!type->max || value < xs_bound_of(type->max) || (!type->max_exclusive && value <= xs_bound_of(type->max)));
}

/* Returns where the value's `close` stands, or NULL. `out` is the field of a struct, or else an xs_value. */
typedef const char *xs_table_reader(xs_reader *reader, const xs_simple *type, const char *p, char close, void *out);

/* By whether structs are built, and by shortcut. */
extern xs_table_reader *const xs_table_readers[2][XS_SHORTCUTS];

XS_INLINE const char *xs_table_value(xs_reader *reader, const xs_simple *type, const char *p, char close, void *out,
                                     bool builds) {
  return xs_table_readers[builds][type->shortcut](reader, type, p, close, out);
}

/* The same for an element's value, in which comments and CDATA sections may stand. */
XS_INLINE const char *xs_table_content(xs_reader *reader, const xs_simple *type, const char *p, void *out,
                                       bool builds) {
  const char *end = xs_table_value(reader, type, p, '<', out, builds);
  return XS_UNLIKELY(end && end[1] == '!') ? xs_direct_read(reader, type, p, '<', out) : end;
}

#endif
