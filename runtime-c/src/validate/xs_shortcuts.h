/* The shortcuts of numbers, truths and times, with all of a type's facets in them. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SHORTCUTS_H
#define XS_SHORTCUTS_H

#include "xs_scan.h"
#include "xs_simple.h"
#include "xs_store.h"

XS_INLINE xs_decimal xs_whole_decimal(int64_t integer) { return (xs_decimal){.private_ = {.units = integer}}; }

/* An integer in the units of a decimal that xs_scan_decimal gave. The caller has checked that it fits. */
XS_INLINE int64_t xs_at_scale_of(xs_decimal value, int64_t integer) {
  return integer * (int64_t)xs_tens[value.private_scale];
}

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

XS_INLINE const char *xs_scan_whole(const xs_simple *type, const char *p, void *place, bool is_field) {
  int64_t value = 0;
  const char *end = xs_scan_integer(p, &value);
  if (!end || !xs_is_in_range(type, value)) return NULL;
  if (type->kind == XS_DECIMAL)
    *(xs_decimal *)place = xs_whole_decimal(value);
  else
    xs_store_integer(place, is_field ? type->size : sizeof value, value);
  return end;
}

/* As the scanners of xs_scan.h, but the value is valid too. `place` is a field, or the union of an xs_value; the two
   have one type, but for integers. */
XS_INLINE const char *xs_scan_by_shortcut(xs_shortcut shortcut, const xs_simple *type, const char *p, void *place,
                                          bool is_field) {
  const char *end = NULL;
  switch (shortcut) {
    case XS_SHORTCUT_WHOLE: return xs_scan_whole(type, p, place, is_field);
    case XS_SHORTCUT_DECIMAL:
      end = xs_scan_decimal(p, place);
      return end && xs_is_decimal_within(type, *(xs_decimal *)place) ? end : NULL;
    case XS_SHORTCUT_FLOAT:
      end = xs_scan_float(p, place);
      return end && xs_is_floating_within(type, *(float *)place) ? end : NULL;
    case XS_SHORTCUT_DOUBLE:
      end = xs_scan_double(p, place);
      return end && xs_is_floating_within(type, *(double *)place) ? end : NULL;
    case XS_SHORTCUT_BOOLEAN: return xs_scan_boolean(p, place);
    case XS_SHORTCUT_DATE: return xs_scan_date(p, place);
    case XS_SHORTCUT_DATE_TIME: return xs_scan_date_time(p, place);
    default: return NULL;
  }
}

#endif
