/* Puts one value into its column, exactly or not at all. SPDX-License-Identifier: MIT-0 */
#include "xs_calendar.h"
#include "xs_decimal.h"
#include "xs_lookup.h"
#include "xs_rows.h"
#include "xs_xsd11.h"

bool xs_refuse_value(xs_rows *rows, const xs_column *column, xs_string what, const char *other_type) {
  char buffer[XS_TYPE_TEXT_SIZE];
  return rows->is_invalid ||
         xs_fail(&rows->error, XS_LIMIT, "column-type", NULL,
                 "record %u has %S in \"%s\", which %s cannot hold; override that column's type, for example with %s",
                 rows->added, what, column->path, xs_column_type_name(&column->type, buffer), other_type);
}

/* Text */

static bool append_spelling(xs_rows *rows, xs_column *column, size_t row, const xs_value *value) {
  if (value->kind != XS_QNAME && value->kind != XS_NOTATION) {
    xs_string text = xs_spell(&rows->heap, &rows->text, value);
    return text.data ? xs_put_text(rows, column, row, text) : xs_fail_memory(&rows->error);
  }
  if (value->name.ns.size &&
      !(xs_put_text(rows, column, row, XS_STR("{")) && xs_put_text(rows, column, row, value->name.ns) &&
        xs_put_text(rows, column, row, XS_STR("}"))))
    return false;
  return xs_put_text(rows, column, row, value->name.local);
}

static bool put_spelling(xs_rows *rows, xs_column *column, size_t row, const xs_field_value *content) {
  if (content->value.kind != XS_LIST) return append_spelling(rows, column, row, &content->value);
  if (!xs_put_text(rows, column, row, XS_STR(""))) return false;
  for (size_t i = 0; i < content->value.list.count; i++) {
    xs_value item = xs_list_item(content, i);
    if ((i && !xs_put_text(rows, column, row, XS_STR(" "))) || !append_spelling(rows, column, row, &item)) return false;
  }
  return true;
}

bool xs_put_json(xs_rows *rows, xs_column *column, size_t row, xs_any element, xs_json_form form) {
  if (column->type.kind != XS_COLUMN_JSON) return xs_refuse_value(rows, column, XS_STR("an element"), "json");
  rows->json.out.size = 0;
  if (!xs_json_print(&rows->json, rows->document, element, form)) return xs_fail_memory(&rows->error);
  return xs_put_text(rows, column, row, xs_buffer_text(&rows->json.out));
}

static bool put_value_as_json(xs_rows *rows, xs_column *column, size_t row, const xs_field_value *content) {
  static const xs_type simple;
  static const xs_element declaration = {.name = {XS_TEXT(""), XS_TEXT("")}, .type = &simple};
  xs_value value = content->value;
  if (value.kind == XS_LIST) {
    rows->items.size = 0;
    xs_value *items = xs_buffer_push(&rows->heap, &rows->items, value.list.count * sizeof *items);
    if (!items) return xs_fail_memory(&rows->error);
    for (size_t i = 0; i < value.list.count; i++) items[i] = xs_list_item(content, i);
    value.list.items = items;
  }
  xs_any element = {.id = XS_ID_ANY, .name = &declaration.name, .private_type = &simple, .private_data = &value};
  return xs_put_json(rows, column, row, element, XS_JSON_CONTENT);
}

/* Values of a fixed width. Each function is false if the column cannot hold the value. */

static bool is_exact_number(const xs_value *value) { return value->kind >= XS_INTEGER && value->kind <= XS_DECIMAL; }

static xs_numeral numeral_of_value(const xs_value *value, xs_digit_buffer *buffer) {
  if (value->kind == XS_DECIMAL) return xs_numeral_of_decimal(value->decimal, buffer);
  if (value->kind == XS_UNSIGNED) return xs_numeral_of_units(value->unsigned_integer, false, 0, buffer);
  return xs_numeral_of_units(xs_magnitude(value->integer), value->integer < 0, 0, buffer);
}

/* The magnitude of value * 10^scale, if that is whole and has at most so many digits. */
static bool scale_by_digits(const xs_value *value, unsigned precision, unsigned scale, xs_product *units,
                            bool *negative) {
  xs_digit_buffer buffer;
  xs_numeral numeral = numeral_of_value(value, &buffer);
  if (xs_numeral_places(&numeral) > scale || (numeral.count && numeral.exponent > (int64_t)precision - scale))
    return false;
  *units = (xs_product){0};
  *negative = numeral.negative && numeral.count;
  for (int64_t place = numeral.exponent - 1; place >= -(int64_t)scale; place--) {
    xs_product low = xs_wide_product(units->low, 10);
    units->low = low.low + xs_digit_in_place(&numeral, place);
    units->high = units->high * 10 + low.high + (units->low < low.low);
  }
  return true;
}

/* The same by one multiplication. False leaves the question to the digits. */
XS_INLINE bool scale_narrow(xs_decimal decimal, unsigned precision, unsigned scale, xs_product *units) {
  if (!xs_is_narrow(decimal) || decimal.private_scale > scale) return false;
  unsigned zeros = scale - decimal.private_scale, digits = precision - zeros;
  uint64_t magnitude = xs_magnitude(decimal.private_.units);
  if (zeros > XS_WORD_DIGITS || (digits <= XS_WORD_DIGITS && magnitude >= xs_tens[digits])) return false;
  *units = xs_wide_product(magnitude, xs_tens[zeros]);
  return true;
}

static bool convert_decimal(const xs_column_type *type, const xs_value *value, char *place) {
  xs_product units;
  bool negative;
  if (value->kind == XS_DECIMAL && scale_narrow(value->decimal, type->precision, type->scale, &units))
    negative = value->decimal.private_.units < 0;
  else if (!is_exact_number(value) || !scale_by_digits(value, type->precision, type->scale, &units, &negative))
    return false;
  if (negative) units = (xs_product){~units.high + !units.low, 0 - units.low};
  bool low_comes_first = *(const char *)&(uint16_t){1};
  uint64_t words[] = {low_comes_first ? units.low : units.high, low_comes_first ? units.high : units.low};
  memcpy(place, words, sizeof words);
  return true;
}

static bool convert_integer(const xs_column_type *type, const xs_value *value, char *place) {
  int64_t number = value->kind == XS_INTEGER ? value->integer : 0;
  bool is_narrow = value->kind == XS_INTEGER || (value->kind == XS_DECIMAL && xs_rescale(value->decimal, 0, &number));
  xs_product magnitude = {0, xs_magnitude(number)};
  bool negative = number < 0, is_signed = type->kind == XS_COLUMN_SIGNED;
  if (!is_narrow && !(is_exact_number(value) && scale_by_digits(value, XS_DECIMAL128_DIGITS, 0, &magnitude, &negative)))
    return false;
  uint64_t most = UINT64_MAX >> (64 - 8 * type->width + is_signed);
  if (magnitude.high || (negative && !is_signed) || magnitude.low - negative > most) return false;
  uint64_t bits = negative ? 0 - magnitude.low : magnitude.low;
  memcpy(&number, &bits, sizeof number);
  xs_store_integer(place, type->width, number);
  return true;
}

/* This rounds, but only an override asks it to. */
static bool convert_float(const xs_column_type *type, const xs_value *value, char *place) {
  double number;
  switch (value->kind) {
    case XS_INTEGER: number = (double)value->integer; break;
    case XS_UNSIGNED: number = (double)value->unsigned_integer; break;
    case XS_DECIMAL: number = xs_decimal_to_double(value->decimal); break;
    case XS_FLOAT: number = value->float32; break;
    case XS_DOUBLE: number = value->float64; break;
    default: return false;
  }
  float narrow = (float)number;
  memcpy(place, type->width == sizeof narrow ? (void *)&narrow : &number, type->width);
  return true;
}

static bool convert_date(const xs_value *value, char *place) {
  if (value->kind != XS_DATE) return false;
  int64_t days = xs_has_shifted_year(value)
                     ? xs_day_number_with_year_0(value->date.year + 1, value->date.month, value->date.day)
                     : xs_day_number(value->date.year, value->date.month, value->date.day);
  xs_store_integer(place, sizeof(int32_t), days);
  return days >= INT32_MIN && days <= INT32_MAX;
}

static bool store_ticks(const xs_column_type *type, int64_t seconds, uint32_t nanosecond, char *place) {
  int64_t in_second = (int64_t)xs_tens[type->scale], ticks = 0;
  if (nanosecond) {
    uint32_t tick = (uint32_t)xs_tens[XS_NANOSECOND_DIGITS - type->scale];
    if (nanosecond % tick) return false;
    ticks = nanosecond / tick;
  }
  xs_product size = xs_wide_product(xs_magnitude(seconds) + 1, (uint64_t)in_second);
  if (size.high || size.low > INT64_MAX) return false;
  xs_store_integer(place, sizeof ticks, seconds * in_second + ticks);
  return true;
}

static bool convert_time(const xs_column_type *type, const xs_value *value, char *place) {
  if (value->kind != XS_TIME || xs_is_finer_than_stored(value)) return false;
  xs_time time = value->time;
  int minutes = time.hour * 60 + time.minute - (time.has_zone ? time.zone : 0);
  return store_ticks(type, (minutes * 60 + time.second + XS_DAY_SECONDS) % XS_DAY_SECONDS, time.nanosecond, place);
}

static bool convert_date_time(const xs_column_type *type, const xs_value *value, char *place) {
  bool is_local = type->kind == XS_COLUMN_LOCAL_DATE_TIME;
  if (value->kind == XS_DATE)
    return !(is_local && value->date.has_zone) && store_ticks(type, xs_value_to_unix(value), 0, place);
  if (value->kind != XS_DATE_TIME || (is_local && value->date_time.has_zone) || xs_is_finer_than_stored(value))
    return false;
  return store_ticks(type, xs_value_to_unix(value), value->date_time.nanosecond, place);
}

static bool convert_enumerator(const xs_column_type *type, const xs_field_value *content, char *place) {
  const xs_value *value = &content->value;
  if (value->kind != XS_STRING && value->kind != XS_URI) return false;
  int enumerator = content->type == type->names ? value->enumerator : xs_find_enumerator(type->names, value->string);
  if (enumerator) xs_store_integer(place, sizeof(int32_t), enumerator - 1);
  return enumerator != 0;
}

XS_INLINE bool convert_value(xs_column *column, size_t row, const xs_field_value *content) {
  const xs_column_type *type = &column->type;
  const xs_value *value = &content->value;
  char *place = column->values + row * type->width;
  switch (type->kind) {
    case XS_COLUMN_DICTIONARY: return convert_enumerator(type, content, place);
    case XS_COLUMN_BOOLEAN:
      if (value->kind == XS_BOOLEAN && value->boolean) xs_set_bit(column->values, row);
      return value->kind == XS_BOOLEAN;
    case XS_COLUMN_SIGNED:
    case XS_COLUMN_UNSIGNED: return convert_integer(type, value, place);
    case XS_COLUMN_FLOAT: return convert_float(type, value, place);
    case XS_COLUMN_DECIMAL: return convert_decimal(type, value, place);
    case XS_COLUMN_DATE: return convert_date(value, place);
    case XS_COLUMN_TIME: return convert_time(type, value, place);
    case XS_COLUMN_INSTANT:
    case XS_COLUMN_LOCAL_DATE_TIME: return convert_date_time(type, value, place);
    default: return false;
  }
}

static xs_kind kind_for_column(xs_column_kind kind) {
  switch (kind) {
    case XS_COLUMN_BOOLEAN: return XS_BOOLEAN;
    case XS_COLUMN_FLOAT: return XS_DOUBLE;
    case XS_COLUMN_DATE: return XS_DATE;
    case XS_COLUMN_TIME: return XS_TIME;
    case XS_COLUMN_INSTANT:
    case XS_COLUMN_LOCAL_DATE_TIME: return XS_DATE_TIME;
    default: return XS_DECIMAL;
  }
}

static const char *wider_column_type(const xs_column_type *type, const xs_value *value) {
  if (value->kind == XS_DECIMAL) return "a wider decimal128(38, N), or string";
  if (value->kind == XS_TIME && type->scale < XS_NANOSECOND_DIGITS) return "time64[ns], or string";
  if (value->kind == XS_DATE_TIME && type->scale < XS_NANOSECOND_DIGITS) return "timestamp[ns, tz=UTC], or string";
  return "string";
}

/* An override may give a type to what the schema leaves as a string. */
static XS_NOINLINE bool put_unfit_value(xs_rows *rows, xs_column *column, size_t row, const xs_value *value) {
  xs_field_value read = {0};
  if (value->kind == XS_STRING && xs_value_from_text(&read.value, kind_for_column(column->type.kind), value->string) &&
      convert_value(column, row, &read)) {
    xs_set_bit(column->validity, row);
    return true;
  }
  xs_string text = value->kind < XS_QNAME ? xs_spell(&rows->heap, &rows->text, value) : XS_STR("a name or a list");
  return text.data ? xs_refuse_value(rows, column, text, wider_column_type(&column->type, value))
                   : xs_fail_memory(&rows->error);
}

static bool put_list(xs_rows *rows, xs_column *list, size_t row, const xs_field_value *content) {
  size_t first = 0;
  if (content->value.kind != XS_LIST) return xs_refuse_value(rows, list, XS_STR("a single value"), "json");
  if (!xs_add_items(rows, list, row, content->value.list.count, &first)) return false;
  for (size_t i = 0; i < content->value.list.count; i++) {
    xs_field_value item = {.value = xs_list_item(content, i), .type = content->type};
    if (!xs_put_value(rows, list->children, first + i, &item)) return false;
  }
  return true;
}

bool xs_put_value(xs_rows *rows, xs_column *column, size_t row, const xs_field_value *content) {
  const xs_value *value = &content->value;
  xs_column_kind kind = column->type.kind;
  if (kind == XS_COLUMN_STRING) return put_spelling(rows, column, row, content);
  if (kind == XS_COLUMN_LIST) return put_list(rows, column, row, content);
  if (kind == XS_COLUMN_JSON) return put_value_as_json(rows, column, row, content);
  if (kind == XS_COLUMN_BINARY && (value->kind == XS_HEX_BINARY || value->kind == XS_BASE64_BINARY))
    return xs_put_text(rows, column, row, (xs_string){(const char *)value->bytes.data, value->bytes.size});
  if (!xs_column_room(column, row)) return xs_fail_memory(&rows->error);
  if (XS_UNLIKELY(!convert_value(column, row, content))) return put_unfit_value(rows, column, row, value);
  xs_set_bit(column->validity, row);
  return true;
}
