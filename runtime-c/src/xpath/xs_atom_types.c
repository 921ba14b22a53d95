/* The types that a test can name, which are the built-in ones. SPDX-License-Identifier: MIT-0 */
#include "xs_evaluation.h"

const xs_simple xs_untyped_atom = {.label = "xs:untypedAtomic", .kind = XS_STRING};
const xs_simple xs_day_time_duration = {.label = "xs:dayTimeDuration", .kind = XS_DURATION};
const xs_simple xs_year_month_duration = {.label = "xs:yearMonthDuration", .kind = XS_DURATION};
static const xs_simple date_time_stamp = {
    .label = "xs:dateTimeStamp", .kind = XS_DATE_TIME, .timezone = XS_TIMEZONE_REQUIRED};

enum { ANY_SIMPLE_TYPE = XS_TYPE_UNTYPED_ATOM + 1, ANY_ATOMIC_TYPE = 45 };

/* After the first three, in the order of the compiler's schema/Builtin.java. */
static const xs_simple *const atom_types[XS_TYPE_COUNT] = {[XS_TYPE_UNTYPED_ATOM] = &xs_untyped_atom,
                                                           [ANY_SIMPLE_TYPE + 1] = XS_TYPE(string),
                                                           XS_TYPE(normalizedString),
                                                           XS_TYPE(token),
                                                           XS_TYPE(language),
                                                           XS_TYPE(NMTOKEN),
                                                           XS_TYPE(Name),
                                                           XS_TYPE(NCName),
                                                           XS_TYPE(ID),
                                                           XS_TYPE(IDREF),
                                                           XS_TYPE(ENTITY),
                                                           XS_TYPE(boolean),
                                                           XS_TYPE(decimal),
                                                           XS_TYPE(integer),
                                                           XS_TYPE(nonPositiveInteger),
                                                           XS_TYPE(negativeInteger),
                                                           XS_TYPE(long),
                                                           XS_TYPE(int),
                                                           XS_TYPE(short),
                                                           XS_TYPE(byte),
                                                           XS_TYPE(nonNegativeInteger),
                                                           XS_TYPE(positiveInteger),
                                                           XS_TYPE(unsignedLong),
                                                           XS_TYPE(unsignedInt),
                                                           XS_TYPE(unsignedShort),
                                                           XS_TYPE(unsignedByte),
                                                           XS_TYPE(float),
                                                           XS_TYPE(double),
                                                           XS_TYPE(duration),
                                                           XS_TYPE(dateTime),
                                                           XS_TYPE(time),
                                                           XS_TYPE(date),
                                                           XS_TYPE(gYearMonth),
                                                           XS_TYPE(gYear),
                                                           XS_TYPE(gMonthDay),
                                                           XS_TYPE(gDay),
                                                           XS_TYPE(gMonth),
                                                           XS_TYPE(hexBinary),
                                                           XS_TYPE(base64Binary),
                                                           XS_TYPE(anyURI),
                                                           XS_TYPE(QName),
                                                           XS_TYPE(NOTATION),
                                                           [ANY_ATOMIC_TYPE + 1] = &date_time_stamp,
                                                           &xs_day_time_duration,
                                                           &xs_year_month_duration};

const xs_simple *xs_atom_type(uint8_t number) { return atom_types[number]; }

static bool has_label_of(const xs_simple *type, const xs_simple *other) { return !strcmp(type->label, other->label); }

/* A type's label names the built-in type that it restricts. */
bool xs_is_of_type(const xs_simple *type, uint8_t number) {
  const xs_simple *wanted = atom_types[number];
  if (!wanted) return number != XS_TYPE_UNTYPED && (number != ANY_ATOMIC_TYPE || type->kind < XS_LIST);
  if (has_label_of(type, wanted)) return true;
  if (type == &xs_untyped_atom) return false;
  xs_string label = xs_str(type->label);
  const xs_type *builtin = label.size > strlen("xs:") ? xs_find_builtin(xs_str(label.data + strlen("xs:"))) : NULL;
  if (!builtin)
    return wanted->kind == type->kind &&
           (wanted == XS_TYPE(string) || wanted == XS_TYPE(dateTime) || wanted == XS_TYPE(duration));
  while (builtin && builtin->simple != wanted) builtin = builtin->base;
  return builtin != NULL;
}

const xs_simple *xs_duration_type(xs_item atom) {
  if (atom.value->kind != XS_DURATION) return NULL;
  if (has_label_of(atom.type, &xs_day_time_duration)) return &xs_day_time_duration;
  return has_label_of(atom.type, &xs_year_month_duration) ? &xs_year_month_duration : NULL;
}
