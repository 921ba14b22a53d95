/* The simple types of XML Schema itself, which all parsers share. SPDX-License-Identifier: MIT-0 */
#ifndef XS_BUILTINS_H
#define XS_BUILTINS_H

#include "xs_tables.h"

/* Each is an object of its own, so that a linker can drop those that no schema names. */
typedef struct xs_builtin {
  xs_type type;
  xs_simple simple;
} xs_builtin;

extern const xs_builtin xs_builtin_anySimpleType, xs_builtin_string, xs_builtin_normalizedString, xs_builtin_token,
    xs_builtin_language, xs_builtin_NMTOKEN, xs_builtin_Name, xs_builtin_NCName, xs_builtin_ID, xs_builtin_IDREF,
    xs_builtin_ENTITY, xs_builtin_boolean, xs_builtin_decimal, xs_builtin_integer, xs_builtin_nonPositiveInteger,
    xs_builtin_negativeInteger, xs_builtin_long, xs_builtin_int, xs_builtin_short, xs_builtin_byte,
    xs_builtin_nonNegativeInteger, xs_builtin_positiveInteger, xs_builtin_unsignedLong, xs_builtin_unsignedInt,
    xs_builtin_unsignedShort, xs_builtin_unsignedByte, xs_builtin_float, xs_builtin_double, xs_builtin_duration,
    xs_builtin_dateTime, xs_builtin_time, xs_builtin_date, xs_builtin_gYearMonth, xs_builtin_gYear,
    xs_builtin_gMonthDay, xs_builtin_gDay, xs_builtin_gMonth, xs_builtin_hexBinary, xs_builtin_base64Binary,
    xs_builtin_anyURI, xs_builtin_QName, xs_builtin_NOTATION, xs_builtin_NMTOKENS, xs_builtin_IDREFS,
    xs_builtin_ENTITIES;

/* The one of this local name, or NULL. */
const xs_type *xs_find_builtin(xs_string local);

#endif
