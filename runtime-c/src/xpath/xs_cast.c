/* Casts between the built-in types. SPDX-License-Identifier: MIT-0 */
#include "xs_decimal.h"
#include "xs_evaluation.h"
#include "xs_octets.h"

xs_decimal xs_exact_number(const xs_value *number) {
  if (number->kind == XS_DECIMAL) return number->decimal;
  if (number->kind == XS_INTEGER) return xs_decimal_make(number->integer, 0);
  uint64_t magnitude = number->unsigned_integer, word = xs_tens[XS_WORD_DIGITS];
  if (magnitude <= INT64_MAX) return xs_decimal_make((int64_t)magnitude, 0);
  return xs_wide_decimal(magnitude / word, magnitude % word, false, 0);
}

double xs_nearest_double(const xs_value *number) {
  if (number->kind == XS_DOUBLE) return number->float64;
  return number->kind == XS_FLOAT ? (double)number->float32 : xs_decimal_to_double(xs_exact_number(number));
}

xs_date_time xs_as_date_time(const xs_value *moment) {
  if (moment->kind == XS_DATE_TIME) return moment->date_time;
  if (moment->kind == XS_TIME) {
    xs_time time = moment->time;
    return (xs_date_time){0, 0, 0, time.hour, time.minute, time.second, time.has_zone, time.zone, time.nanosecond};
  }
  xs_date date = moment->date;
  return (xs_date_time){date.year, date.month, date.day, 0, 0, 0, date.has_zone, date.zone, 0};
}

/* From text. Each of these functions fills `value`, whose kind is the type's, or is false. */

static bool is_binary_kind(unsigned kind) { return kind == XS_HEX_BINARY || kind == XS_BASE64_BINARY; }

static bool read_cast_string(xs_run *run, xs_string text, const xs_simple *type, xs_value *value) {
  if (type->whitespace != XS_PRESERVE) {
    if (!xs_tree_may_grow(run->tree, text.size + 1) || !xs_apply_whitespace(&run->tree->arena, type->whitespace, &text))
      return xs_halt_run(run, XS_HALT_MEMORY);
  }
  value->string = text;
  return xs_has_syntax(type->syntax, text);
}

static bool has_parts_of(xs_string text, const xs_simple *type) {
  bool has_time = false, has_months = false;
  for (size_t i = 0; i < text.size; i++) {
    has_time |= text.data[i] == 'D' || text.data[i] == 'T';
    has_months |= text.data[i] == 'Y' || (text.data[i] == 'M' && !has_time);
  }
  return !(type == &xs_day_time_duration && has_months) && !(type == &xs_year_month_duration && has_time);
}

static bool read_cast_text(xs_run *run, xs_string text, const xs_simple *type, xs_value *value) {
  if (!xs_take_steps_for(run, text)) return false;
  if (type->kind == XS_STRING || type->kind == XS_URI) return read_cast_string(run, text, type, value);
  if (type->kind >= XS_QNAME) return false;
  text = xs_trim(text);
  if (is_binary_kind(type->kind)) {
    unsigned char *bytes = xs_run_memory(run, text.size + 1);
    return bytes && (type->kind == XS_HEX_BINARY ? xs_hex_from_text : xs_base64_from_text)(&value->bytes, text, bytes,
                                                                                           text.size);
  }
  bool is_whole = type->kind == XS_INTEGER || type->kind == XS_UNSIGNED;
  if (!xs_has_syntax(type->syntax, text) || (type->kind == XS_DURATION && !has_parts_of(text, type))) return false;
  value->text = text;
  xs_conversion result = xs_convert_xsd11(type->kind, text, value);
  return result == XS_CONVERTED || (result == XS_TOO_LARGE && !is_whole && xs_halt_run(run, XS_HALT_DIGITS));
}

/* Between values */

static bool is_zero_number(xs_item number) {
  if (xs_is_exact(number)) return !xs_decimal_compare(xs_exact_number(number.value), xs_decimal_make(0, 0));
  return !xs_magnitude_bits(xs_nearest_double(number.value));
}

static bool convert_number(xs_run *run, xs_item number, const xs_simple *type, xs_value *value) {
  if (type->kind == XS_BOOLEAN) {
    value->boolean = !is_zero_number(number) && !xs_is_nan_item(number);
    return true;
  }
  if (type->kind == XS_DOUBLE) {
    value->float64 = xs_nearest_double(number.value);
    return true;
  }
  if (type->kind == XS_FLOAT && !xs_is_exact(number)) {
    value->float32 = (float)xs_nearest_double(number.value);
    return true;
  }
  if (!xs_is_exact(number) && !xs_is_finite(xs_nearest_double(number.value))) return false;
  xs_string text = xs_is_exact(number) ? xs_canonical_text(run, number) : xs_plain_floating_text(run, number.value);
  const char *point = memchr(text.data, '.', text.size);
  if (point && type->kind != XS_FLOAT && type != XS_TYPE(decimal)) text = xs_span(text.data, point);
  return read_cast_text(run, xs_same(text, XS_STR("-0")) ? XS_STR("0") : text, type, value);
}

static bool convert_moment(const xs_value *from, xs_value *value) {
  xs_kind kind = value->kind;
  xs_date_time at = xs_as_date_time(from);
  if (from->kind != kind && from->kind != XS_DATE_TIME && (from->kind != XS_DATE || kind == XS_TIME)) return false;
  if (kind == XS_DATE_TIME)
    value->date_time = at;
  else if (kind == XS_TIME)
    value->time = (xs_time){at.hour, at.minute, at.second, at.has_zone, at.nanosecond, at.zone};
  else
    value->date =
        (xs_date){kind <= XS_G_YEAR ? at.year : 0, kind == XS_G_YEAR || kind == XS_G_DAY ? 0 : at.month,
                  kind == XS_DATE || kind == XS_G_MONTH_DAY || kind == XS_G_DAY ? at.day : 0, at.zone, at.has_zone};
  return true;
}

static xs_duration parts_of_duration(xs_duration duration, const xs_simple *type) {
  if (type == &xs_day_time_duration) duration.months = 0;
  if (type == &xs_year_month_duration) duration.seconds = duration.nanosecond = 0;
  duration.negative &= duration.months || duration.seconds || duration.nanosecond;
  return duration;
}

static bool convert_atom(xs_run *run, xs_item atom, const xs_simple *type, xs_value *value) {
  xs_kind from = atom.value->kind, to = type->kind;
  if (from == XS_STRING || to == XS_STRING) return read_cast_text(run, xs_canonical_text(run, atom), type, value);
  if (from == XS_BOOLEAN) atom = xs_integer_item(run, atom.value->boolean);
  if (xs_is_number(atom)) return to >= XS_BOOLEAN && to <= XS_DOUBLE && convert_number(run, atom, type, value);
  if (xs_is_moment_kind(from)) return xs_is_moment_kind(to) && convert_moment(atom.value, value);
  if (from != to && !(is_binary_kind(from) && is_binary_kind(to))) return false;
  *value = *atom.value;
  value->kind = (uint16_t)to;
  if (to != XS_QNAME) value->text = (xs_string){0};
  if (to == XS_DURATION) value->duration = parts_of_duration(value->duration, type);
  return true;
}

bool xs_try_cast(xs_run *run, xs_item *atom, const xs_simple *type) {
  if (atom->type == type) return true;
  xs_value value = {.kind = type->kind};
  xs_fault fault;
  if (!convert_atom(run, *atom, type, &value) || run->halt) return false;
  if ((type->min || type->max || type->timezone) && !xs_check_facets(run->validator, type, &value, &fault))
    return false;
  *atom = xs_new_atom(run, value, type);
  return !run->halt;
}

bool xs_cast(xs_run *run, xs_item *atom, const xs_simple *type) {
  return xs_try_cast(run, atom, type) || xs_raise(run, "a value cannot be cast to the type that is needed");
}
