/* Finds how the table loop reads the usual spellings of a simple type, as plan/Shortcuts.java does for generated
   tables. SPDX-License-Identifier: MIT-0 */
#include <float.h>

#include "xs_convert.h"
#include "xs_loader.h"

/* One end of a range of integers, as far as the shortcuts need it. */
typedef struct rounded_bound {
  int64_t value; /* rounded inwards, and cut to -INT64_MAX..INT64_MAX */
  bool was_cut, was_rounded;
} rounded_bound;

static int64_t power_of_ten(uint32_t exponent) {
  int64_t power = 1;
  while (exponent-- > 0) power *= 10;
  return power;
}

/* `inwards` is 1 for a minimum, and -1 for a maximum. */
static rounded_bound round_inwards(const xs_value *bound, int inwards) {
  xs_string text = bound->text;
  const char *point = memchr(text.data, '.', text.size);
  int sign = *text.data == '-' ? -1 : 1;
  xs_value exact, whole;
  xs_convert(XS_DECIMAL, text, &exact);
  xs_conversion result = xs_convert(XS_INTEGER, point ? xs_span(text.data, point) : text, &whole);
  if (result == XS_BAD_SPELLING) whole.integer = 0; /* it has no digit before its point */
  bool has_fraction = xs_decimal_digits(exact.decimal).fraction > 0;
  bool moves = has_fraction && sign == inwards;
  if (result == XS_TOO_LARGE || whole.integer == INT64_MIN || (moves && whole.integer == sign * INT64_MAX))
    return (rounded_bound){sign * INT64_MAX, .was_cut = true};
  return (rounded_bound){whole.integer + (moves ? inwards : 0), .was_rounded = has_fraction};
}

/* Moves `*end` inwards to the bound. False if that leaves no integer that the shortcut reads. */
static bool narrow_range(const xs_value *bound, bool is_exclusive, int inwards, int64_t *end) {
  if (!bound) return true;
  rounded_bound found = round_inwards(bound, inwards);
  bool steps = is_exclusive && !found.was_rounded;
  if (found.value == inwards * INT64_MAX && (found.was_cut || steps)) return false;
  if (steps && !found.was_cut) found.value += inwards;
  if (found.value * inwards > *end * inwards) *end = found.value;
  return true;
}

static int64_t most_units(const xs_simple *type, uint32_t most_digits) {
  return type->total_digits && type->total_digits <= most_digits ? power_of_ten(type->total_digits) - 1 : INT64_MAX;
}

static void choose_whole(xs_simple *type) {
  int64_t high = most_units(type, XS_SHORTCUT_DIGITS), low = -high;
  if (!narrow_range(type->min, type->min_exclusive, 1, &low) ||
      !narrow_range(type->max, type->max_exclusive, -1, &high) || low > high)
    return;
  type->shortcut = XS_SHORTCUT_WHOLE;
  type->low = low;
  type->high = high;
}

static int digits_of_bound(int64_t value) {
  int digits = 0;
  for (; value; value /= 10) digits++;
  return digits;
}

/* The scale leaves room for a bound to be scaled in 64 bits. */
static void choose_decimal(xs_simple *type) {
  int64_t least = type->min ? round_inwards(type->min, 1).value : 0;
  int64_t most = type->max ? round_inwards(type->max, -1).value : 0;
  int digits = digits_of_bound(least) > digits_of_bound(most) ? digits_of_bound(least) : digits_of_bound(most);
  if (digits > XS_SHORTCUT_DIGITS) return;
  uint32_t scale = (uint32_t)(XS_SHORTCUT_DIGITS - digits);
  if (type->total_digits && type->total_digits < scale) scale = type->total_digits;
  if (type->fraction_digits && type->fraction_digits - 1 < scale) scale = type->fraction_digits - 1;
  type->shortcut = XS_SHORTCUT_DECIMAL;
  type->scale = (uint8_t)scale;
  type->high = most_units(type, XS_SHORTCUT_DIGITS - 1);
  type->low = -type->high;
  type->least = least;
  type->most = most;
}

static void choose_text(xs_simple *type) {
  if (type->syntax == XS_SYNTAX_ENTITY) return;
  for (uint32_t i = 0; i < type->pattern_count; i++)
    if (!type->patterns[i]->next) return;
  bool is_checked = type->pattern_count || type->syntax || type->kind == XS_URI || type->whitespace == XS_COLLAPSE;
  type->shortcut = is_checked ? XS_SHORTCUT_CHECKED_TEXT : XS_SHORTCUT_TEXT;
  type->low = (int64_t)type->min_length;
  type->high = type->has_length && type->max_length != XS_UNBOUNDED ? (int64_t)type->max_length : INT64_MAX;
}

/* Neither infinite, NaN nor subnormal. It goes by the bits, which -ffast-math cannot reason away. */
static bool is_ordinary_or_absent(const xs_value *bound) {
  if (!bound) return true;
  bool is_float = bound->kind == XS_FLOAT;
  uint64_t size = is_float ? bound->private_float_bits & INT32_MAX : bound->unsigned_integer & INT64_MAX;
  uint64_t exponent = size >> (is_float ? FLT_MANT_DIG - 1 : DBL_MANT_DIG - 1);
  return !size || (exponent && exponent < (is_float ? 2 * FLT_MAX_EXP - 1 : 2 * DBL_MAX_EXP - 1));
}

static xs_shortcut shortcut_without_range(const xs_simple *type) {
  if (type->kind == XS_FLOAT || type->kind == XS_DOUBLE) {
    if (!is_ordinary_or_absent(type->min) || !is_ordinary_or_absent(type->max)) return XS_SHORTCUT_NONE;
    return type->kind == XS_FLOAT ? XS_SHORTCUT_FLOAT : XS_SHORTCUT_DOUBLE;
  }
  if (type->min || type->max) return XS_SHORTCUT_NONE;
  switch (type->kind) {
    case XS_BOOLEAN: return XS_SHORTCUT_BOOLEAN;
    case XS_DATE: return XS_SHORTCUT_DATE;
    case XS_DATE_TIME: return XS_SHORTCUT_DATE_TIME;
    default: return XS_SHORTCUT_NONE;
  }
}

void xs_choose_shortcut(xs_simple *type) {
  if (type->names) type->shortcut = XS_SHORTCUT_CHOICE;
  if (type->choice_count) return;
  if (type->kind == XS_STRING || type->kind == XS_URI)
    choose_text(type);
  else if (type->pattern_count || type->timezone)
    return;
  else if (type->kind == XS_INTEGER || type->kind == XS_UNSIGNED || type->syntax == XS_SYNTAX_INTEGER)
    choose_whole(type);
  else if (type->kind == XS_DECIMAL)
    choose_decimal(type);
  else
    type->shortcut = (uint8_t)shortcut_without_range(type);
}
