/* Arithmetic on numbers. That on decimals is exact or refused, but for a quotient that does not end.
   SPDX-License-Identifier: MIT-0 */
#include "xs_evaluation.h"

/* XPath asks for 18 digits. */
enum { QUOTIENT_PLACES = 18 };

enum { STEPS_OF_DIVISION = 200 };

xs_kind xs_common_kind(xs_item a, xs_item b) {
  xs_kind kind = a.value->kind > b.value->kind ? a.value->kind : b.value->kind;
  return kind > XS_DECIMAL ? kind : XS_DECIMAL;
}

double xs_promoted(xs_item number, xs_kind kind) {
  double nearest = xs_nearest_double(number.value);
  return kind == XS_FLOAT ? (double)(float)nearest : nearest;
}

/* Zeros at the end would only use up the digits of later results. */
static xs_decimal without_last_zeros(xs_decimal number) {
  for (unsigned scale = xs_decimal_scale(number); scale > 0; scale--) {
    xs_decimal shorter = number;
    if (!xs_decimal_round(&shorter, scale - 1, XS_DOWN) || xs_decimal_compare(shorter, number)) break;
    number = shorter;
  }
  return number;
}

/* To as many places as fit, up to QUOTIENT_PLACES more than the dividend has over the divisor. */
static bool divide_decimals(xs_decimal *a, xs_decimal b) {
  unsigned own = xs_decimal_scale(*a), other = xs_decimal_scale(b), more = own > other ? own - other : 0;
  if (more > 2 * XS_DECIMAL_DIGITS) return false;
  for (unsigned scale = QUOTIENT_PLACES + more + 1; scale-- > 0;) {
    if (!xs_decimal_divide(a, *a, b, scale, XS_HALF_EVEN)) continue;
    *a = without_last_zeros(*a);
    return true;
  }
  return false;
}

static bool calculate_decimals(xs_operator how, xs_decimal *a, xs_decimal b) {
  xs_decimal whole;
  switch (how) {
    case XS_DO_ADD: return xs_decimal_add(a, b);
    case XS_DO_SUBTRACT: return xs_decimal_subtract(a, b);
    case XS_DO_MULTIPLY: return xs_decimal_multiply(a, *a, b);
    case XS_DO_DIV: return divide_decimals(a, b);
    case XS_DO_IDIV: return xs_decimal_divide(a, *a, b, 0, XS_DOWN);
    default:
      return xs_decimal_divide(&whole, *a, b, 0, XS_DOWN) && xs_decimal_multiply(&whole, whole, b) &&
             xs_decimal_subtract(a, whole);
  }
}

static bool calculate_exactly(xs_run *run, xs_operator how, xs_item *a, xs_item b) {
  xs_decimal result = xs_exact_number(a->value), other = xs_exact_number(b.value);
  if (!xs_take_steps(run, (a->value->text.size + b.value->text.size) / 8 + (how == XS_DO_DIV ? STEPS_OF_DIVISION : 0)))
    return false;
  if (how >= XS_DO_DIV && !xs_decimal_compare(other, xs_decimal_make(0, 0))) return xs_raise(run, "it divides by zero");
  if (!calculate_decimals(how, &result, other)) return xs_halt_run(run, XS_HALT_DIGITS);
  *a = xs_decimal_item(run, result, how == XS_DO_IDIV || (how != XS_DO_DIV && xs_is_integer(*a) && xs_is_integer(b)));
  return true;
}

/* Long division in binary, each step of which is exact. */
static double remainder_of(double a, double b) {
  if (!xs_is_finite(a) || xs_is_nan(b) || !xs_magnitude_bits(b)) return a * b / (a * b);
  double rest = xs_absolute(a), divisor = xs_absolute(b), part = divisor;
  if (rest < divisor) return a;
  while (part + part <= rest) part += part;
  while (part >= divisor) {
    if (rest >= part) rest -= part;
    if (part == divisor) break;
    part /= 2;
  }
  return a < 0 ? -rest : rest;
}

static double calculate_doubles(xs_operator how, double a, double b) {
  switch (how) {
    case XS_DO_ADD: return a + b;
    case XS_DO_SUBTRACT: return a - b;
    case XS_DO_MULTIPLY: return a * b;
    case XS_DO_MOD: return remainder_of(a, b);
    default: return a / b;
  }
}

bool xs_calculate(xs_run *run, xs_operator how, xs_item *a, xs_item b) {
  if ((xs_is_untyped(*a) && !xs_cast(run, a, XS_TYPE(double))) ||
      (xs_is_untyped(b) && !xs_cast(run, &b, XS_TYPE(double))))
    return false;
  if (!xs_is_number(*a) || !xs_is_number(b)) return xs_calculate_times(run, how, a, b);
  xs_kind kind = xs_common_kind(*a, b);
  if (kind == XS_DECIMAL) return calculate_exactly(run, how, a, b);
  if (how == XS_DO_MOD && !xs_take_steps(run, STEPS_OF_DIVISION)) return false;
  *a = xs_floating_item(run, calculate_doubles(how, xs_promoted(*a, kind), xs_promoted(b, kind)), kind);
  return how != XS_DO_IDIV || xs_cast(run, a, XS_TYPE(integer));
}
