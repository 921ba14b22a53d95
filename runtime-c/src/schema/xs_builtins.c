/* The simple types of XML Schema itself. SPDX-License-Identifier: MIT-0 */
#include "xs_builtins.h"

#include "xs_chars.h"

#define BUILTIN(object, local, base_type, needs_engine, ...)                 \
  const xs_builtin object = {{.name = {XS_TEXT(XS_XSD_URI), XS_TEXT(local)}, \
                              .ns = XS_XSD_NAMESPACE,                        \
                              .base = (base_type),                           \
                              .content = XS_SIMPLE,                          \
                              .derivation = XS_BY_RESTRICTION,               \
                              .plain = !(needs_engine),                      \
                              .simple = &(object).simple},                   \
                             {.needs_document = (needs_engine), __VA_ARGS__}}

#define ATOM(local, base, ...) \
  BUILTIN(xs_builtin_##local, #local, &xs_builtin_##base.type, false, .label = "xs:" #local, __VA_ARGS__)

#define PRIMITIVE(local, value_kind, c_type, way)                                                   \
  BUILTIN(xs_builtin_##local, #local, &xs_builtin_anySimpleType.type, false, .label = "xs:" #local, \
          .kind = (value_kind), .whitespace = XS_COLLAPSE, .shortcut = (way), .size = sizeof(c_type))

/* Text */

#define ANY_TEXT(rule, way) .whitespace = (rule), .shortcut = (way), .high = INT64_MAX, .size = sizeof(xs_string)
#define TOKEN_OF(rule) .kind = XS_STRING, .syntax = (rule), ANY_TEXT(XS_COLLAPSE, XS_SHORTCUT_CHECKED_TEXT)

BUILTIN(xs_builtin_anySimpleType, "anySimpleType", &xs_any_type, false, .label = "xs:anySimpleType", .kind = XS_STRING,
        ANY_TEXT(XS_PRESERVE, XS_SHORTCUT_TEXT));
ATOM(string, anySimpleType, .kind = XS_STRING, ANY_TEXT(XS_PRESERVE, XS_SHORTCUT_TEXT));
ATOM(normalizedString, string, .kind = XS_STRING, ANY_TEXT(XS_REPLACE, XS_SHORTCUT_TEXT));
ATOM(token, normalizedString, TOKEN_OF(XS_SYNTAX_FREE));
ATOM(language, token, TOKEN_OF(XS_SYNTAX_LANGUAGE));
ATOM(NMTOKEN, token, TOKEN_OF(XS_SYNTAX_NMTOKEN));
ATOM(Name, token, TOKEN_OF(XS_SYNTAX_NAME));
ATOM(NCName, Name, TOKEN_OF(XS_SYNTAX_NCNAME));
ATOM(anyURI, anySimpleType, .kind = XS_URI, ANY_TEXT(XS_COLLAPSE, XS_SHORTCUT_CHECKED_TEXT));
BUILTIN(xs_builtin_ID, "ID", &xs_builtin_NCName.type, true, .label = "xs:ID", .holds_ids = true,
        TOKEN_OF(XS_SYNTAX_ID));
BUILTIN(xs_builtin_IDREF, "IDREF", &xs_builtin_NCName.type, true, .label = "xs:IDREF", .holds_ids = true,
        TOKEN_OF(XS_SYNTAX_IDREF));
BUILTIN(xs_builtin_ENTITY, "ENTITY", &xs_builtin_NCName.type, true, .label = "xs:ENTITY", .kind = XS_STRING,
        .syntax = XS_SYNTAX_ENTITY, .whitespace = XS_COLLAPSE, .size = sizeof(xs_string));

/* Numbers. The shortcuts leave out the least int64_t, as the scanners do. */

#define DECIMAL_BOUND(number) \
  (&(const xs_value){XS_DECIMAL, .text = XS_TEXT(#number), .decimal.private_.units = (number)})
#define INTEGER_BOUND(number) (&(const xs_value){XS_INTEGER, .text = XS_TEXT(#number), .integer = (number)})
#define WHOLE(least, most) .whitespace = XS_COLLAPSE, .shortcut = XS_SHORTCUT_WHOLE, .low = (least), .high = (most)
#define UNBOUNDED_INTEGER(least, most) \
  .kind = XS_DECIMAL, .syntax = XS_SYNTAX_INTEGER, WHOLE(least, most), .size = sizeof(xs_decimal)
#define MACHINE_INTEGER(c_type, least, most)                                                       \
  .kind = XS_INTEGER, WHOLE(least, most), .min = INTEGER_BOUND(least), .max = INTEGER_BOUND(most), \
  .is_signed = (least) < 0, .size = sizeof(c_type)

static const xs_value least_long = {XS_INTEGER, .text = XS_TEXT("-9223372036854775808"), .integer = INT64_MIN};
static const xs_value least_unsigned_long = {XS_UNSIGNED, .text = XS_TEXT("0")};
static const xs_value most_unsigned_long = {XS_UNSIGNED, .text = XS_TEXT("18446744073709551615"),
                                            .unsigned_integer = UINT64_MAX};

ATOM(decimal, anySimpleType, .kind = XS_DECIMAL, .whitespace = XS_COLLAPSE, .shortcut = XS_SHORTCUT_DECIMAL,
     .scale = XS_SHORTCUT_DIGITS, .low = -INT64_MAX, .high = INT64_MAX, .size = sizeof(xs_decimal));
ATOM(integer, decimal, UNBOUNDED_INTEGER(-INT64_MAX, INT64_MAX));
ATOM(nonPositiveInteger, integer, UNBOUNDED_INTEGER(-INT64_MAX, 0), .max = DECIMAL_BOUND(0));
ATOM(negativeInteger, nonPositiveInteger, UNBOUNDED_INTEGER(-INT64_MAX, -1), .max = DECIMAL_BOUND(-1));
ATOM(nonNegativeInteger, integer, UNBOUNDED_INTEGER(0, INT64_MAX), .min = DECIMAL_BOUND(0));
ATOM(positiveInteger, nonNegativeInteger, UNBOUNDED_INTEGER(1, INT64_MAX), .min = DECIMAL_BOUND(1));
ATOM(long, integer, .kind = XS_INTEGER, WHOLE(-INT64_MAX, INT64_MAX), .min = &least_long,
     .max = INTEGER_BOUND(9223372036854775807), .is_signed = true, .size = sizeof(int64_t));
ATOM(int, long, MACHINE_INTEGER(int32_t, -2147483648, 2147483647));
ATOM(short, int, MACHINE_INTEGER(int16_t, -32768, 32767));
ATOM(byte, short, MACHINE_INTEGER(int8_t, -128, 127));
ATOM(unsignedLong, nonNegativeInteger, .kind = XS_UNSIGNED, WHOLE(0, INT64_MAX), .min = &least_unsigned_long,
     .max = &most_unsigned_long, .size = sizeof(uint64_t));
ATOM(unsignedInt, unsignedLong, MACHINE_INTEGER(uint32_t, 0, 4294967295));
ATOM(unsignedShort, unsignedInt, MACHINE_INTEGER(uint16_t, 0, 65535));
ATOM(unsignedByte, unsignedShort, MACHINE_INTEGER(uint8_t, 0, 255));

/* The other primitive types */

PRIMITIVE(boolean, XS_BOOLEAN, bool, XS_SHORTCUT_BOOLEAN);
PRIMITIVE(float, XS_FLOAT, float, XS_SHORTCUT_FLOAT);
PRIMITIVE(double, XS_DOUBLE, double, XS_SHORTCUT_DOUBLE);
PRIMITIVE(duration, XS_DURATION, xs_duration, XS_SHORTCUT_NONE);
PRIMITIVE(dateTime, XS_DATE_TIME, xs_date_time, XS_SHORTCUT_DATE_TIME);
PRIMITIVE(time, XS_TIME, xs_time, XS_SHORTCUT_NONE);
PRIMITIVE(date, XS_DATE, xs_date, XS_SHORTCUT_DATE);
PRIMITIVE(gYearMonth, XS_G_YEAR_MONTH, xs_date, XS_SHORTCUT_NONE);
PRIMITIVE(gYear, XS_G_YEAR, xs_date, XS_SHORTCUT_NONE);
PRIMITIVE(gMonthDay, XS_G_MONTH_DAY, xs_date, XS_SHORTCUT_NONE);
PRIMITIVE(gDay, XS_G_DAY, xs_date, XS_SHORTCUT_NONE);
PRIMITIVE(gMonth, XS_G_MONTH, xs_date, XS_SHORTCUT_NONE);
PRIMITIVE(hexBinary, XS_HEX_BINARY, xs_bytes, XS_SHORTCUT_NONE);
PRIMITIVE(base64Binary, XS_BASE64_BINARY, xs_bytes, XS_SHORTCUT_NONE);
PRIMITIVE(QName, XS_QNAME, xs_name, XS_SHORTCUT_NONE);
PRIMITIVE(NOTATION, XS_NOTATION, xs_name, XS_SHORTCUT_NONE);

/* Lists */

#define LIST_OF(builtin)                                                                                       \
  .label = "a list or union", .kind = XS_LIST, .whitespace = XS_COLLAPSE, .has_length = true, .min_length = 1, \
  .max_length = XS_UNBOUNDED, .item = &(builtin).simple, .size = sizeof(xs_array)

BUILTIN(xs_builtin_NMTOKENS, "NMTOKENS", &xs_builtin_anySimpleType.type, false, LIST_OF(xs_builtin_NMTOKEN));
BUILTIN(xs_builtin_IDREFS, "IDREFS", &xs_builtin_anySimpleType.type, true, LIST_OF(xs_builtin_IDREF),
        .holds_ids = true);
BUILTIN(xs_builtin_ENTITIES, "ENTITIES", &xs_builtin_anySimpleType.type, true, LIST_OF(xs_builtin_ENTITY));

const xs_type *xs_find_builtin(xs_string local) {
  static const xs_builtin *const all[] = {&xs_builtin_anySimpleType,
                                          &xs_builtin_string,
                                          &xs_builtin_normalizedString,
                                          &xs_builtin_token,
                                          &xs_builtin_language,
                                          &xs_builtin_NMTOKEN,
                                          &xs_builtin_Name,
                                          &xs_builtin_NCName,
                                          &xs_builtin_ID,
                                          &xs_builtin_IDREF,
                                          &xs_builtin_ENTITY,
                                          &xs_builtin_boolean,
                                          &xs_builtin_decimal,
                                          &xs_builtin_integer,
                                          &xs_builtin_nonPositiveInteger,
                                          &xs_builtin_negativeInteger,
                                          &xs_builtin_long,
                                          &xs_builtin_int,
                                          &xs_builtin_short,
                                          &xs_builtin_byte,
                                          &xs_builtin_nonNegativeInteger,
                                          &xs_builtin_positiveInteger,
                                          &xs_builtin_unsignedLong,
                                          &xs_builtin_unsignedInt,
                                          &xs_builtin_unsignedShort,
                                          &xs_builtin_unsignedByte,
                                          &xs_builtin_float,
                                          &xs_builtin_double,
                                          &xs_builtin_duration,
                                          &xs_builtin_dateTime,
                                          &xs_builtin_time,
                                          &xs_builtin_date,
                                          &xs_builtin_gYearMonth,
                                          &xs_builtin_gYear,
                                          &xs_builtin_gMonthDay,
                                          &xs_builtin_gDay,
                                          &xs_builtin_gMonth,
                                          &xs_builtin_hexBinary,
                                          &xs_builtin_base64Binary,
                                          &xs_builtin_anyURI,
                                          &xs_builtin_QName,
                                          &xs_builtin_NOTATION,
                                          &xs_builtin_NMTOKENS,
                                          &xs_builtin_IDREFS,
                                          &xs_builtin_ENTITIES};
  for (size_t i = 0; i < XS_COUNT(all); i++)
    if (xs_same(all[i]->type.name.local, local)) return &all[i]->type;
  return NULL;
}
