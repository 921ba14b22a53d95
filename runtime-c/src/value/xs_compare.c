/* Order, equality and keys, which all rest on one normal form for each value space. SPDX-License-Identifier: MIT-0 */
#include "xs_compare.h"

#include "xs_calendar.h"
#include "xs_clip.h"
#include "xs_numeral.h"
#include "xs_rounding.h"
#include "xs_xsd11.h"

#define ORDER(a, b) ((xs_order)(((a) > (b)) - ((a) < (b))))

/* The kind that stands for all that share a value space. */
static xs_kind space_of(const xs_value *value) {
  return value->kind == XS_INTEGER || value->kind == XS_UNSIGNED ? XS_DECIMAL : (xs_kind)value->kind;
}

static xs_order reverse(xs_order order) { return order == XS_UNORDERED ? order : (xs_order) - (int)order; }

static bool same_bytes(const void *a, size_t a_size, const void *b, size_t b_size) {
  return a_size == b_size && (a_size == 0 || memcmp(a, b, a_size) == 0);
}

static bool same_string(xs_string a, xs_string b) { return same_bytes(a.data, a.size, b.data, b.size); }

/* Numbers */

static xs_numeral numeral_of(const xs_value *value, xs_digit_buffer *buffer) {
  if (value->kind == XS_DECIMAL) return xs_numeral_of_decimal(value->decimal, buffer);
  if (value->kind == XS_UNSIGNED) return xs_numeral_of_units(value->unsigned_integer, false, 0, buffer);
  return xs_numeral_of_units(xs_magnitude(value->integer), value->integer < 0, 0, buffer);
}

static xs_order order_numbers(const xs_value *a, const xs_value *b) {
  if (a->kind == b->kind) {
    if (a->kind == XS_INTEGER) return ORDER(a->integer, b->integer);
    if (a->kind == XS_UNSIGNED) return ORDER(a->unsigned_integer, b->unsigned_integer);
    return (xs_order)xs_decimal_compare(a->decimal, b->decimal);
  }
  xs_digit_buffer buffers[2];
  xs_numeral left = numeral_of(a, &buffers[0]), right = numeral_of(b, &buffers[1]);
  return (xs_order)xs_numeral_compare(&left, &right);
}

static const int64_t RANK_OF_NAN = INT64_MIN;

/* Ranks are in the order of the numbers of one format. They come from the bits, which no compiler flag reinterprets. */
static int64_t floating_rank(const xs_value *value) {
  xs_float_format format = xs_format_of_value(value);
  uint64_t bits = xs_bits_of_value(value), magnitude = bits & ~xs_sign_bit(format, true);
  if (magnitude > xs_infinity_bits(format)) return RANK_OF_NAN;
  return magnitude == bits ? (int64_t)magnitude : -(int64_t)magnitude;
}

static xs_order order_floating(const xs_value *a, const xs_value *b) {
  int64_t left = floating_rank(a), right = floating_rank(b);
  return (left == RANK_OF_NAN) != (right == RANK_OF_NAN) ? XS_UNORDERED : ORDER(left, right);
}

/* Fractions of a second */

typedef struct exact_fraction {
  uint32_t nanosecond;
  xs_string finer; /* the digits past the ninth, without trailing zeros */
} exact_fraction;

static exact_fraction fraction_of(uint32_t nanosecond, xs_string text) {
  exact_fraction result = {nanosecond, {"", 0}};
  const char *point = text.data && text.size > XS_NANOSECOND_DIGITS ? memchr(text.data, '.', text.size) : NULL;
  if (!point) return result;
  size_t places = 0, room = text.size - (size_t)(point + 1 - text.data);
  while (places < room && xs_is_decimal_digit(point[places + 1])) places++;
  while (places > XS_NANOSECOND_DIGITS && point[places] == '0') places--;
  if (places > XS_NANOSECOND_DIGITS)
    result.finer = (xs_string){point + 1 + XS_NANOSECOND_DIGITS, places - XS_NANOSECOND_DIGITS};
  return result;
}

static xs_order order_fractions(exact_fraction a, exact_fraction b) {
  if (a.nanosecond != b.nanosecond) return ORDER(a.nanosecond, b.nanosecond);
  int order = xs_string_compare(a.finer, b.finer);
  return ORDER(order, 0);
}

/* Dates and times */

typedef struct instant {
  int64_t second; /* in UTC if there is a zone */
  exact_fraction rest;
  bool has_zone;
} instant;

static instant instant_of(const xs_value *value) {
  if (value->kind == XS_DATE_TIME) {
    xs_date_time at = value->date_time;
    return (instant){xs_value_to_unix(value), fraction_of(at.nanosecond, value->text), at.has_zone};
  }
  if (value->kind == XS_TIME) {
    xs_time at = value->time;
    int second = (at.hour * 60 + at.minute - (at.has_zone ? at.zone : 0)) * 60 + at.second;
    /* A time recurs every day, so in XSD 1.0 23:00:00-05:00 is 04:00:00Z. */
    if (!xs_has_xsd11_mark(value)) second = (second + XS_DAY_SECONDS) % XS_DAY_SECONDS;
    return (instant){second, fraction_of(at.nanosecond, value->text), at.has_zone};
  }
  return (instant){xs_value_to_unix(value), {0, {"", 0}}, value->date.has_zone};
}

static xs_order order_with_offset(const instant *a, const instant *b, int minutes) {
  int64_t moved = b->second + (int64_t)minutes * 60;
  return a->second != moved ? ORDER(a->second, moved) : order_fractions(a->rest, b->rest);
}

/* A value without a zone may lie in any, so its order to one that has a zone must hold at both extremes. */
static xs_order order_instants(instant a, instant b) {
  if (a.has_zone == b.has_zone) return order_with_offset(&a, &b, 0);
  xs_order order = order_with_offset(&a, &b, -XS_MAX_ZONE);
  return order == order_with_offset(&a, &b, XS_MAX_ZONE) ? order : XS_UNORDERED;
}

/* Durations */

/* The first days of these months are the instants from which XSD measures durations to order them. */
static const struct { int year, month; } REFERENCES[] = {{1696, 9}, {1697, 2}, {1903, 3}, {1903, 7}};

#define CYCLE_SECONDS ((uint64_t)XS_CYCLE_DAYS * XS_DAY_SECONDS)
enum { CYCLE_MONTHS = XS_CYCLE_YEARS * 12 };

/* A length of time, in cycles of the calendar so that none overflows. */
typedef struct span {
  uint64_t cycles, seconds;
} span;

static int64_t first_day_of(int months_since_year_0) {
  return xs_day_number(months_since_year_0 / 12, (unsigned)months_since_year_0 % 12 + 1, 1);
}

/* The whole seconds between a reference and the instant that the duration leads to. */
static span span_from(size_t reference, xs_duration duration) {
  uint64_t months = (uint64_t)duration.months, seconds = (uint64_t)duration.seconds;
  int start = REFERENCES[reference].year * 12 + REFERENCES[reference].month - 1, step = (int)(months % CYCLE_MONTHS);
  uint64_t days = xs_magnitude(first_day_of(duration.negative ? start - step : start + step) - first_day_of(start));
  uint64_t rest = days * XS_DAY_SECONDS + seconds % CYCLE_SECONDS;
  return (span){months / CYCLE_MONTHS + seconds / CYCLE_SECONDS + rest / CYCLE_SECONDS, rest % CYCLE_SECONDS};
}

static int order_of_sign(xs_duration duration, exact_fraction rest) {
  if (duration.months == 0 && duration.seconds == 0 && rest.nanosecond == 0 && rest.finer.size == 0) return 0;
  return duration.negative ? -1 : 1;
}

/* Orders the lengths of two durations of one sign. Where whole seconds agree, `tie` decides. */
static xs_order order_lengths(xs_duration a, xs_duration b, xs_order tie) {
  if (a.months == b.months) return a.seconds != b.seconds ? ORDER(a.seconds, b.seconds) : tie;
  xs_order agreed = XS_UNORDERED;
  for (size_t i = 0; i < XS_COUNT(REFERENCES); i++) {
    span left = span_from(i, a), right = span_from(i, b);
    xs_order order =
        left.cycles != right.cycles ? ORDER(left.cycles, right.cycles) : ORDER(left.seconds, right.seconds);
    if (order == XS_EQUAL) order = tie;
    if (i > 0 && order != agreed) return XS_UNORDERED;
    agreed = order;
  }
  return agreed;
}

static xs_order order_durations(const xs_value *a, const xs_value *b) {
  exact_fraction a_rest = fraction_of(a->duration.nanosecond, a->text),
                 b_rest = fraction_of(b->duration.nanosecond, b->text);
  int a_sign = order_of_sign(a->duration, a_rest), b_sign = order_of_sign(b->duration, b_rest);
  if (a_sign != b_sign) return ORDER(a_sign, b_sign);
  xs_order order = order_lengths(a->duration, b->duration, order_fractions(a_rest, b_rest));
  return a_sign < 0 ? reverse(order) : order;
}

/* Order and equality */

xs_order xs_value_order(const xs_value *a, const xs_value *b) {
  xs_kind space = space_of(a);
  if (space != space_of(b)) return XS_UNORDERED;
  switch (space) {
    case XS_DECIMAL: return order_numbers(a, b);
    case XS_FLOAT:
    case XS_DOUBLE: return XS_HAS(FLOATS) ? order_floating(a, b) : XS_UNORDERED;
    case XS_DURATION: return XS_HAS(DURATIONS) ? order_durations(a, b) : XS_UNORDERED;
    default: return xs_is_moment_kind(space) ? order_instants(instant_of(a), instant_of(b)) : XS_UNORDERED;
  }
}

static bool equal_atoms(const xs_value *a, const xs_value *b) {
  if (space_of(a) != space_of(b)) return false;
  switch (space_of(a)) {
    case XS_NO_VALUE: return true;
    case XS_STRING:
    case XS_URI: return same_string(a->string, b->string);
    case XS_BOOLEAN: return a->boolean == b->boolean;
    case XS_HEX_BINARY:
    case XS_BASE64_BINARY: return same_bytes(a->bytes.data, a->bytes.size, b->bytes.data, b->bytes.size);
    case XS_QNAME:
    case XS_NOTATION: return same_string(a->name.local, b->name.local) && same_string(a->name.ns, b->name.ns);
    default: return xs_value_order(a, b) == XS_EQUAL;
  }
}

/* The items of a list are never lists. */
bool xs_value_equal(const xs_value *a, const xs_value *b) {
  if (a->kind != XS_LIST || b->kind != XS_LIST) return equal_atoms(a, b);
  if (a->list.count != b->list.count) return false;
  for (size_t i = 0; i < a->list.count; i++) {
    if (!equal_atoms(&a->list.items[i], &b->list.items[i])) return false;
  }
  return true;
}

/* Keys: the value space, then the normal form in fields that each show where they end. */

/* Seven bits to a byte, whose top bit says that more follow. */
static void put_count(xs_clip *key, uint64_t count) {
  for (; count >= 0x80; count >>= 7) xs_clip_byte(key, (char)(count | 0x80));
  xs_clip_byte(key, (char)count);
}

static void put_signed_key(xs_clip *key, int64_t number) { put_count(key, xs_magnitude(number) << 1 | (number < 0)); }

static void put_bytes(xs_clip *key, const void *bytes, size_t size) {
  put_count(key, size);
  xs_clip_bytes(key, bytes, size);
}

static void put_number_key(xs_clip *key, const xs_value *value) {
  xs_digit_buffer buffer;
  xs_numeral numeral = numeral_of(value, &buffer);
  put_signed_key(key, numeral.negative ? -(int64_t)numeral.count : (int64_t)numeral.count);
  put_signed_key(key, numeral.exponent);
  for (size_t i = 0; i < numeral.count; i++) xs_clip_byte(key, (char)xs_numeral_digit(&numeral, i));
}

static void put_fraction_key(xs_clip *key, exact_fraction rest) {
  put_count(key, rest.nanosecond);
  put_bytes(key, rest.finer.data, rest.finer.size);
}

static void put_instant(xs_clip *key, instant at) {
  put_count(key, at.has_zone);
  put_signed_key(key, at.second);
  put_fraction_key(key, at.rest);
}

/* Months and seconds would not do: P400Y equals P146097D. */
static void put_duration_key(xs_clip *key, const xs_value *value) {
  exact_fraction rest = fraction_of(value->duration.nanosecond, value->text);
  put_signed_key(key, order_of_sign(value->duration, rest));
  for (size_t i = 0; i < XS_COUNT(REFERENCES); i++) {
    span length = span_from(i, value->duration);
    put_count(key, length.cycles);
    put_count(key, length.seconds);
  }
  put_fraction_key(key, rest);
}

static void put_atom(xs_clip *key, const xs_value *value) {
  xs_kind space = space_of(value);
  put_count(key, space);
  switch (space) {
    case XS_STRING:
    case XS_URI: put_bytes(key, value->string.data, value->string.size); break;
    case XS_BOOLEAN: put_count(key, value->boolean); break;
    case XS_DECIMAL: put_number_key(key, value); break;
    case XS_FLOAT:
    case XS_DOUBLE: put_count(key, (uint64_t)floating_rank(value)); break;
    case XS_DURATION: put_duration_key(key, value); break;
    case XS_HEX_BINARY:
    case XS_BASE64_BINARY: put_bytes(key, value->bytes.data, value->bytes.size); break;
    case XS_QNAME:
    case XS_NOTATION:
      put_bytes(key, value->name.ns.data, value->name.ns.size);
      put_bytes(key, value->name.local.data, value->name.local.size);
      break;
    default:
      if (xs_is_moment_kind(space)) put_instant(key, instant_of(value));
  }
}

size_t xs_value_key(const xs_value *value, char *buffer, size_t size) {
  xs_clip key = {buffer, size, 0};
  put_atom(&key, value);
  if (value->kind == XS_LIST) {
    put_count(&key, value->list.count);
    for (size_t i = 0; i < value->list.count; i++) put_atom(&key, &value->list.items[i]);
  }
  return key.length;
}
