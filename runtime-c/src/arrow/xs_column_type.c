/* The type of a column: as the schema gives it, and as users and Arrow spell it. SPDX-License-Identifier: MIT-0 */
#include "xs_column_type.h"

#include <stdlib.h>

enum { USUAL_DECIMAL_SCALE = 10, DECIMAL128_WIDTH = 16 };

typedef struct spelled_type {
  const char *name, *format;
  xs_column_type type;
  const char *builtin; /* the label of the integer types that get it */
} spelled_type;

static const spelled_type spelled_types[] = {
    {"string", "u", {.kind = XS_COLUMN_STRING}, ""},
    {"json", "u", {.kind = XS_COLUMN_JSON}, ""},
    {"binary", "z", {.kind = XS_COLUMN_BINARY}, ""},
    {"bool", "b", {.kind = XS_COLUMN_BOOLEAN}, ""},
    {"int8", "c", {XS_COLUMN_SIGNED, .width = 1}, "xs:byte"},
    {"int16", "s", {XS_COLUMN_SIGNED, .width = 2}, "xs:short"},
    {"int32", "i", {XS_COLUMN_SIGNED, .width = 4}, "xs:int"},
    {"int64", "l", {XS_COLUMN_SIGNED, .width = 8}, "xs:long"},
    {"uint8", "C", {XS_COLUMN_UNSIGNED, .width = 1}, "xs:unsignedByte"},
    {"uint16", "S", {XS_COLUMN_UNSIGNED, .width = 2}, "xs:unsignedShort"},
    {"uint32", "I", {XS_COLUMN_UNSIGNED, .width = 4}, "xs:unsignedInt"},
    {"uint64", "L", {XS_COLUMN_UNSIGNED, .width = 8}, "xs:unsignedLong"},
    {"float", "f", {XS_COLUMN_FLOAT, .width = 4}, ""},
    {"float32", "f", {XS_COLUMN_FLOAT, .width = 4}, ""},
    {"double", "g", {XS_COLUMN_FLOAT, .width = 8}, ""},
    {"float64", "g", {XS_COLUMN_FLOAT, .width = 8}, ""},
    {"date32[day]", "tdD", {XS_COLUMN_DATE, .width = 4}, ""},
    {"date32", "tdD", {XS_COLUMN_DATE, .width = 4}, ""},
    {"time64[us]", "ttu", {XS_COLUMN_TIME, .width = 8, .scale = 6}, ""},
    {"time64[ns]", "ttn", {XS_COLUMN_TIME, .width = 8, .scale = 9}, ""},
    {"timestamp[ms, tz=UTC]", "tsm:UTC", {XS_COLUMN_INSTANT, .width = 8, .scale = 3}, ""},
    {"timestamp[us, tz=UTC]", "tsu:UTC", {XS_COLUMN_INSTANT, .width = 8, .scale = 6}, ""},
    {"timestamp[ns, tz=UTC]", "tsn:UTC", {XS_COLUMN_INSTANT, .width = 8, .scale = 9}, ""},
    {"timestamp[ms]", "tsm:", {XS_COLUMN_LOCAL_DATE_TIME, .width = 8, .scale = 3}, ""},
    {"timestamp[us]", "tsu:", {XS_COLUMN_LOCAL_DATE_TIME, .width = 8, .scale = 6}, ""},
    {"timestamp[ns]", "tsn:", {XS_COLUMN_LOCAL_DATE_TIME, .width = 8, .scale = 9}, ""}};

static bool is_same_column_type(const xs_column_type *a, const xs_column_type *b) {
  return a->kind == b->kind && a->width == b->width && a->precision == b->precision && a->scale == b->scale &&
         a->names == b->names;
}

static xs_column_type decimal_column(uint64_t precision, uint64_t scale) {
  return (xs_column_type){XS_COLUMN_DECIMAL, DECIMAL128_WIDTH,
                          (uint8_t)(precision < XS_DECIMAL128_DIGITS ? precision : XS_DECIMAL128_DIGITS),
                          (uint8_t)scale, NULL};
}

/* All of totalDigits may stand before the point, or after it. */
static xs_column_type column_of_decimal(const xs_simple *simple) {
  uint64_t total = simple->total_digits ? simple->total_digits : XS_DECIMAL128_DIGITS;
  if (simple->fraction_digits && simple->fraction_digits <= XS_DECIMAL128_DIGITS)
    return decimal_column(total + simple->fraction_digits - 1, simple->fraction_digits - 1);
  if (2 * total <= XS_DECIMAL128_DIGITS) return decimal_column(2 * total, total);
  return decimal_column(XS_DECIMAL128_DIGITS, USUAL_DECIMAL_SCALE);
}

/* By the built-in type, and not by the facets: sums of a quantity below 100 should not overflow at 256. */
static xs_column_type column_of_integer(const xs_simple *simple) {
  for (size_t i = 0; i < XS_COUNT(spelled_types); i++)
    if (!strcmp(spelled_types[i].builtin, simple->label)) return spelled_types[i].type;
  return (xs_column_type){simple->kind == XS_UNSIGNED ? XS_COLUMN_UNSIGNED : XS_COLUMN_SIGNED, .width = 8};
}

static xs_column_type column_of_atom(const xs_simple *simple) {
  if (simple->names) return (xs_column_type){XS_COLUMN_DICTIONARY, .width = 4, .names = simple};
  switch (simple->kind) {
    case XS_BOOLEAN: return (xs_column_type){.kind = XS_COLUMN_BOOLEAN};
    case XS_INTEGER:
    case XS_UNSIGNED: return column_of_integer(simple);
    case XS_DECIMAL: return simple->syntax == XS_SYNTAX_INTEGER ? column_of_integer(simple) : column_of_decimal(simple);
    case XS_FLOAT: return (xs_column_type){XS_COLUMN_FLOAT, .width = 4};
    case XS_DOUBLE: return (xs_column_type){XS_COLUMN_FLOAT, .width = 8};
    case XS_DATE_TIME: {
      bool is_local = simple->timezone == XS_TIMEZONE_PROHIBITED;
      return (xs_column_type){is_local ? XS_COLUMN_LOCAL_DATE_TIME : XS_COLUMN_INSTANT, .width = 8, .scale = 6};
    }
    case XS_TIME: return (xs_column_type){XS_COLUMN_TIME, .width = 8, .scale = 6};
    case XS_DATE: return (xs_column_type){XS_COLUMN_DATE, .width = 4};
    case XS_HEX_BINARY:
    case XS_BASE64_BINARY: return (xs_column_type){.kind = XS_COLUMN_BINARY};
    default: return (xs_column_type){.kind = XS_COLUMN_STRING};
  }
}

static bool is_integer_column(xs_column_type type) {
  return type.kind == XS_COLUMN_SIGNED || type.kind == XS_COLUMN_UNSIGNED;
}

/* A struct, which no simple type gives, stands for no type so far. */
static xs_column_type common_column(xs_column_type a, xs_column_type b) {
  if (a.kind == XS_COLUMN_STRUCT || is_same_column_type(&a, &b)) return b;
  if (is_integer_column(a) && is_integer_column(b)) return (xs_column_type){XS_COLUMN_SIGNED, .width = 8};
  if (a.kind == XS_COLUMN_DECIMAL && b.kind == XS_COLUMN_DECIMAL)
    return decimal_column(XS_DECIMAL128_DIGITS, a.scale > b.scale ? a.scale : b.scale);
  return (xs_column_type){.kind = XS_COLUMN_STRING};
}

static xs_column_type widen_column(xs_column_type type, const xs_simple *simple) {
  if (simple->kind != XS_UNION) return common_column(type, column_of_atom(simple));
  for (uint32_t i = 0; i < simple->member_count; i++)
    type = common_column(type, column_of_atom(simple->members[i]->simple));
  return type;
}

xs_column_type xs_column_type_of(const xs_buffer *types, bool *is_list) {
  const xs_type *const *declared = XS_ITEMS(const xs_type *, *types);
  size_t count = XS_ITEM_COUNT(const xs_type *, *types);
  *is_list = count > 0;
  for (size_t i = 0; i < count; i++) *is_list &= declared[i]->simple->kind == XS_LIST;
  xs_column_type type = {.kind = XS_COLUMN_STRUCT};
  for (size_t i = 0; i < count; i++)
    type = widen_column(type, *is_list ? declared[i]->simple->item : declared[i]->simple);
  return type.kind == XS_COLUMN_STRUCT ? (xs_column_type){.kind = XS_COLUMN_STRING} : type;
}

static bool read_decimal_column(const char *text, xs_column_type *type) {
  size_t name_size = strcspn(text, "(");
  xs_string name = {text, name_size};
  if (!text[name_size] || (!xs_string_is(name, "decimal") && !xs_string_is(name, "decimal128"))) return false;
  char *comma, *end;
  unsigned long precision = strtoul(text + name_size + 1, &comma, 10);
  if (*comma != ',') return false;
  unsigned long scale = strtoul(comma + 1, &end, 10);
  *type = decimal_column(precision, scale);
  return end > comma + 1 && !strcmp(end, ")") && precision && precision <= XS_DECIMAL128_DIGITS && scale <= precision;
}

bool xs_read_column_type(const char *text, xs_column_type *type) {
  for (size_t i = 0; i < XS_COUNT(spelled_types); i++) {
    *type = spelled_types[i].type;
    if (!strcmp(spelled_types[i].name, text)) return true;
  }
  return read_decimal_column(text, type);
}

static const spelled_type *spelling_of_column(const xs_column_type *type) {
  static const spelled_type unspoken[] = {{"struct", "+s", {.kind = XS_COLUMN_STRUCT}, ""},
                                          {"list", "+l", {.kind = XS_COLUMN_LIST}, ""},
                                          {"bool", "b", {.kind = XS_COLUMN_MARKER}, ""},
                                          {"dictionary", "i", {.kind = XS_COLUMN_DICTIONARY}, ""}};
  for (size_t i = 0; i < XS_COUNT(spelled_types); i++)
    if (is_same_column_type(&spelled_types[i].type, type)) return &spelled_types[i];
  for (size_t i = 1; i < XS_COUNT(unspoken); i++)
    if (unspoken[i].type.kind == type->kind) return &unspoken[i];
  return unspoken;
}

const char *xs_column_type_name(const xs_column_type *type, char buffer[XS_TYPE_TEXT_SIZE]) {
  if (type->kind != XS_COLUMN_DECIMAL) return spelling_of_column(type)->name;
  snprintf(buffer, XS_TYPE_TEXT_SIZE, "decimal128(%d, %d)", type->precision, type->scale);
  return buffer;
}

const char *xs_column_format(const xs_column_type *type, char buffer[XS_TYPE_TEXT_SIZE]) {
  if (type->kind != XS_COLUMN_DECIMAL) return spelling_of_column(type)->format;
  snprintf(buffer, XS_TYPE_TEXT_SIZE, "d:%d,%d", type->precision, type->scale);
  return buffer;
}
