/* Functions on numbers, and those that give the parts of times as numbers. SPDX-License-Identifier: MIT-0 */

#include <time.h>

#include "xs_calendar.h"
#include "xs_functions.h"

void xs_call_number(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item atom;
  if (!xs_one_atom(run, call->operands, focus, &atom) || !xs_try_cast(run, &atom, XS_TYPE(double))) {
    xs_value nan = {.kind = XS_DOUBLE};
    xs_convert(XS_DOUBLE, XS_STR("NaN"), &nan);
    atom = xs_new_atom(run, nan, XS_TYPE(double));
  }
  xs_push(run, atom);
}

static bool round_to_places(xs_decimal *number, int64_t places, xs_rounding rounding) {
  if (places >= xs_decimal_scale(*number)) return true;
  if (places >= 0) return xs_decimal_round(number, (unsigned)places, rounding);
  xs_decimal unit = xs_decimal_make(1, 0);
  for (int64_t i = places; i < 0; i++)
    if (!xs_decimal_multiply(&unit, unit, xs_decimal_make(10, 0))) return false;
  return xs_decimal_divide(number, *number, unit, 0, rounding) && xs_decimal_multiply(number, *number, unit);
}

static bool round_decimal(xs_function function, xs_decimal *number, int64_t places) {
  bool is_negative = xs_decimal_compare(*number, xs_decimal_make(0, 0)) < 0;
  switch (function) {
    case XS_FN_ABS: return !is_negative || xs_decimal_negate(number);
    case XS_FN_FLOOR: return round_to_places(number, 0, XS_FLOOR);
    case XS_FN_CEILING: return round_to_places(number, 0, XS_CEILING);
    case XS_FN_ROUND: return round_to_places(number, 0, is_negative ? XS_HALF_DOWN : XS_HALF_UP);
    default: return round_to_places(number, places, XS_HALF_EVEN);
  }
}

static double round_double(xs_function function, double number) {
  switch (function) {
    case XS_FN_ABS: return xs_absolute(number);
    case XS_FN_FLOOR: return xs_floor(number);
    case XS_FN_CEILING: return -xs_floor(-number);
    default: return xs_round(number);
  }
}

/* abs, floor, ceiling, round and round-half-to-even, which takes a float or a double by its shortest digits */
void xs_call_round(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item number;
  int64_t places = 0;
  if (!xs_one_number(run, call->operands, focus, &number)) return;
  if (call->operand_count > 1 && !xs_one_integer(run, &call->operands[1], focus, &places))
    xs_raise(run, "the number of places is missing");
  xs_kind kind = xs_common_kind(number, number);
  double nearest = kind == XS_DECIMAL ? 0 : xs_nearest_double(number.value);
  if (kind != XS_DECIMAL && (call->variant != XS_FN_ROUND_HALF_TO_EVEN || !xs_is_finite(nearest))) {
    xs_push(run, xs_floating_item(run, round_double(call->variant, nearest), kind));
    return;
  }
  if (kind != XS_DECIMAL && !xs_cast(run, &number, XS_TYPE(decimal))) return;
  xs_decimal exact = xs_exact_number(number.value);
  if (!xs_take_steps_for(run, number.value->text) || !round_decimal(call->variant, &exact, places))
    xs_halt_run(run, XS_HALT_DIGITS);
  xs_push(run, kind == XS_DECIMAL ? xs_decimal_item(run, exact, xs_is_integer(number))
                                  : xs_floating_item(run, xs_decimal_to_double(exact), kind));
}

/* Times */

void xs_call_now(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  (void)call;
  (void)focus;
  if (!run->tree->now) run->tree->now = (int64_t)time(NULL);
  xs_value now = {.kind = XS_DATE_TIME, .date_time = xs_date_time_from_unix(run->tree->now)};
  xs_push(run, xs_new_atom(run, now, XS_TYPE(dateTime)));
}

static void push_part(xs_run *run, xs_function function, const int64_t *parts, int64_t nanosecond, int64_t sign) {
  int64_t part = sign * parts[function - XS_FN_YEAR];
  if (function != XS_FN_SECONDS) {
    xs_push(run, xs_integer_item(run, part));
    return;
  }
  xs_decimal seconds = xs_decimal_make(part * XS_SECOND_NANOSECONDS + sign * nanosecond, XS_NANOSECOND_DIGITS);
  xs_push(run, xs_decimal_item(run, nanosecond ? seconds : xs_decimal_make(part, 0), false));
}

static void push_part_of_moment(xs_run *run, xs_function function, xs_date_time at) {
  int64_t parts[] = {at.year + (at.year < 0), at.month, at.day, at.hour, at.minute, at.second};
  xs_duration zone = {.seconds = INT64_C(60) * (at.zone < 0 ? -at.zone : at.zone), .negative = at.zone < 0};
  if (function != XS_FN_TIMEZONE)
    push_part(run, function, parts, at.nanosecond, 1);
  else if (at.has_zone)
    xs_push(run, xs_new_atom(run, (xs_value){.kind = XS_DURATION, .duration = zone}, &xs_day_time_duration));
}

static void push_part_of_duration(xs_run *run, xs_function function, xs_duration duration) {
  int64_t seconds = duration.seconds;
  int64_t parts[] = {duration.months / 12, duration.months % 12, seconds / XS_DAY_SECONDS,
                     seconds / 3600 % 24,  seconds / 60 % 60,    seconds % 60};
  if (function != XS_FN_TIMEZONE) push_part(run, function, parts, duration.nanosecond, duration.negative ? -1 : 1);
}

/* year-from-date and its kin */
void xs_call_part(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  const xs_simple *type = xs_atom_type(call->type);
  xs_item atom;
  if (!xs_one_atom(run, call->operands, focus, &atom) || (xs_is_untyped(atom) && !xs_cast(run, &atom, type))) return;
  if (atom.value->kind != type->kind)
    xs_raise(run, "a function is given a date, time or duration of another type");
  else if (type->kind == XS_DURATION)
    push_part_of_duration(run, call->variant, atom.value->duration);
  else
    push_part_of_moment(run, call->variant, xs_as_date_time(atom.value));
}
