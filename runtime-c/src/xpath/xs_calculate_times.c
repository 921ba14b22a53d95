/* Arithmetic on dates, times and durations, by way of a decimal number of seconds or months.
   SPDX-License-Identifier: MIT-0 */
#include "xs_calendar.h"
#include "xs_evaluation.h"

static bool refuse_operands(xs_run *run) { return xs_raise(run, "values of these types have no such arithmetic"); }

/* Both parts have 28 digits at most between them, so the sum fits. */
static xs_item seconds_item(xs_run *run, int64_t seconds, int64_t nanoseconds) {
  xs_decimal sum = xs_decimal_make(seconds, 0);
  if (nanoseconds) xs_decimal_add(&sum, xs_decimal_make(nanoseconds, XS_NANOSECOND_DIGITS));
  return xs_decimal_item(run, sum, false);
}

static xs_item length_of_duration(xs_run *run, xs_item atom) {
  xs_duration duration = atom.value->duration;
  int64_t sign = duration.negative ? -1 : 1;
  if (xs_duration_type(atom) == &xs_year_month_duration) return seconds_item(run, sign * duration.months, 0);
  return seconds_item(run, sign * duration.seconds, sign * duration.nanosecond);
}

/* Makes a duration of such a length. */
static bool turn_into_duration(xs_run *run, xs_item *length, const xs_simple *type) {
  if (!xs_cast(run, length, XS_TYPE(decimal))) return false;
  bool has_months = type == &xs_year_month_duration;
  xs_decimal rest = xs_exact_number(length->value), whole;
  xs_duration duration = {.negative = xs_decimal_compare(rest, xs_decimal_make(0, 0)) < 0};
  int64_t units = 0, nanoseconds = 0;
  bool fits =
      (!duration.negative || xs_decimal_negate(&rest)) &&
      xs_decimal_round(&rest, has_months ? 0 : XS_NANOSECOND_DIGITS, duration.negative ? XS_HALF_DOWN : XS_HALF_UP) &&
      xs_decimal_divide(&whole, rest, xs_decimal_make(1, 0), 0, XS_DOWN) && xs_decimal_to_int64(whole, 0, &units) &&
      xs_decimal_subtract(&rest, whole) && xs_decimal_to_int64(rest, XS_NANOSECOND_DIGITS, &nanoseconds);
  if (!fits) return xs_halt_run(run, XS_HALT_DIGITS);
  *(has_months ? &duration.months : &duration.seconds) = units;
  duration.nanosecond = (uint32_t)nanoseconds;
  duration.negative &= units || nanoseconds;
  *length = xs_new_atom(run, (xs_value){.kind = XS_DURATION, .duration = duration}, type);
  return true;
}

static bool calculate_durations(xs_run *run, xs_operator how, xs_item *a, xs_item b) {
  const xs_simple *type = xs_duration_type(*a);
  bool are_alike = xs_duration_type(b) == type;
  bool scales = xs_is_number(b) && (how == XS_DO_MULTIPLY || how == XS_DO_DIV);
  if (!scales && !(are_alike && how <= XS_DO_DIV && how != XS_DO_MULTIPLY)) return refuse_operands(run);
  *a = length_of_duration(run, *a);
  if (!xs_calculate(run, how, a, are_alike ? length_of_duration(run, b) : b)) return false;
  return (are_alike && how == XS_DO_DIV) || turn_into_duration(run, a, type);
}

/* A time stands on some day. */
static xs_value as_instant(const xs_value *moment) {
  xs_value instant = {.kind = XS_DATE_TIME, .date_time = xs_as_date_time(moment)};
  if (moment->kind == XS_TIME) {
    instant.date_time.year = 1972;
    instant.date_time.month = instant.date_time.day = 1;
  }
  xs_apply_xsd11(&instant);
  return instant;
}

static bool subtract_moments(xs_run *run, xs_item *a, xs_item b) {
  xs_value first = as_instant(a->value), second = as_instant(b.value);
  *a = seconds_item(run, xs_value_to_unix(&first) - xs_value_to_unix(&second),
                    (int64_t)first.date_time.nanosecond - second.date_time.nanosecond);
  return turn_into_duration(run, a, &xs_day_time_duration);
}

/* The runtime's sums count years without a year 0. Whole cycles of the calendar move this one away from there. */
static bool add_with_year_0(xs_date_time *at, xs_duration duration) {
  const int64_t shift = INT64_C(2500000) * XS_CYCLE_YEARS, year = (int64_t)at->year + (at->year < 0) + shift;
  if (year < 1 || year > INT32_MAX) return false;
  at->year = (int32_t)year;
  if (!xs_date_time_add_duration(at, duration) || at->year < 1) return false;
  at->year = (int32_t)(at->year - shift - (at->year <= shift));
  return true;
}

static bool move_moment(xs_run *run, xs_item *moment, xs_duration duration, bool backwards) {
  xs_kind kind = moment->value->kind;
  xs_value instant = as_instant(moment->value);
  duration.negative ^= backwards;
  if (!add_with_year_0(&instant.date_time, duration)) return xs_halt_run(run, XS_HALT_DIGITS);
  *moment = xs_new_atom(run, instant, XS_TYPE(dateTime));
  return kind == XS_DATE_TIME || xs_cast(run, moment, kind == XS_DATE ? XS_TYPE(date) : XS_TYPE(time));
}

static bool is_whole_moment(xs_item atom) { return atom.value->kind >= XS_DATE_TIME && atom.value->kind <= XS_DATE; }

bool xs_calculate_times(xs_run *run, xs_operator how, xs_item *a, xs_item b) {
  enum { STEPS_OF_CALENDAR = 50 };
  if (!xs_take_steps(run, STEPS_OF_CALENDAR)) return false;
  if ((how == XS_DO_ADD && is_whole_moment(b)) || (how == XS_DO_MULTIPLY && xs_is_number(*a))) {
    xs_item first = *a;
    *a = b;
    b = first;
  }
  if (xs_duration_type(*a)) return calculate_durations(run, how, a, b);
  if (!is_whole_moment(*a) || how > XS_DO_SUBTRACT) return refuse_operands(run);
  if (how == XS_DO_SUBTRACT && a->value->kind == b.value->kind) return subtract_moments(run, a, b);
  const xs_simple *type = xs_duration_type(b);
  if (!type || (a->value->kind == XS_TIME && type != &xs_day_time_duration)) return refuse_operands(run);
  return move_moment(run, a, b.value->duration, how == XS_DO_SUBTRACT);
}
