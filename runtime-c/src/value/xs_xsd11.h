/* Where the values of XSD 1.1 differ from those of 1.0. SPDX-License-Identifier: MIT-0

   It spells 1 BCE as the year 0000, which is a leap year, and orders times without wrapping them at midnight. In a
   struct a year of 0 means none, so 1 BCE stays -1, and a mark in the xs_value says which rules apply to it. */
#ifndef XS_XSD11_H
#define XS_XSD11_H

#include "xs_compiler.h"
#include "xs_convert.h"

/* A value that was made by hand may have anything in its place, so the mark is no mere bit. */
enum { XS_XSD11_MARK = 0x58534431 };

XS_INLINE bool xs_is_moment_kind(unsigned kind) { return kind >= XS_DATE_TIME && kind <= XS_G_MONTH; }

/* Both are for a date or a time. */
XS_INLINE void xs_mark_version(xs_value *value, bool is_xsd11) {
  if (XS_HAS(XSD11)) value->private_marked.mark = is_xsd11 ? XS_XSD11_MARK : 0;
}

XS_INLINE bool xs_has_xsd11_mark(const xs_value *value) {
  return XS_HAS(XSD11) && value->private_marked.mark == XS_XSD11_MARK;
}

/* Marks a value of any kind, where that matters. */
XS_INLINE void xs_apply_xsd11(xs_value *value) {
  if (xs_is_moment_kind(value->kind)) xs_mark_version(value, true);
}

/* Whether a value of any kind has a year whose spelling is one more than its number. */
XS_INLINE bool xs_has_shifted_year(const xs_value *value) {
  return XS_HAS(XSD11) && xs_is_moment_kind(value->kind) && value->kind != XS_TIME &&
         XS_UNLIKELY(value->date.year < 0) && xs_has_xsd11_mark(value);
}

/* Corrects what xs_convert has made of a text. */
xs_conversion xs_revise_for_xsd11(xs_conversion result, xs_kind kind, xs_string text, xs_value *value);

XS_INLINE xs_conversion xs_convert_xsd11(xs_kind kind, xs_string text, xs_value *value) {
  return xs_revise_for_xsd11(xs_convert(kind, text, value), kind, text, value);
}

/* The first instant of a dateTime, a date or a Gregorian part, by its version's calendar. */
int64_t xs_value_to_unix(const xs_value *value);

#endif
