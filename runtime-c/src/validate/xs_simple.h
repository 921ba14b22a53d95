/* Reads text as a value of a simple type, and checks its facets. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SIMPLE_H
#define XS_SIMPLE_H

#include "xs_text.h"
#include "xs_validator.h"

/* After a fault from XS_FAULT_LENGTH on, the value is still whole. */
typedef enum xs_fault_kind {
  XS_FAULT_MEMORY,
  XS_FAULT_SPELLING,
  XS_FAULT_TOO_LARGE,
  XS_FAULT_PREFIX,
  XS_FAULT_UNION,
  XS_FAULT_LENGTH,
  XS_FAULT_ENTITY,
  XS_FAULT_PATTERN,
  XS_FAULT_TIMEZONE,
  XS_FAULT_ENUMERATION,
  XS_FAULT_ASSERTION,
  XS_FAULT_MIN,
  XS_FAULT_MAX,
  XS_FAULT_TOTAL_DIGITS,
  XS_FAULT_FRACTION_DIGITS
} xs_fault_kind;

typedef struct xs_fault {
  xs_fault_kind kind;
  const xs_simple *type; /* the type and the text at fault: for a list, maybe an item's */
  xs_string text;
  const xs_pattern *pattern;
  const xs_test *test;
  const char *reason; /* why the test could not be worked out, or NULL */
  uint64_t count;     /* the length or the digits found */
} xs_fault;

XS_INLINE bool xs_is_in_range(const xs_simple *type, int64_t number) {
  return number >= type->low && number <= type->high;
}

/* For XS_SHORTCUT_CHECKED_TEXT: whether the text needs no collapsing, and passes all but the facets of length. */
bool xs_passes_checks(const xs_simple *type, xs_string text);

/* What a built-in type such as xs:NCName asks of its text. */
bool xs_has_syntax(xs_syntax syntax, xs_string text);

/* True only if the text is a valid string of the type just as it is. A character has up to four bytes. */
XS_INLINE bool xs_takes_as_it_is(const xs_simple *type, xs_string text) {
  bool is_checked = type->shortcut == XS_SHORTCUT_CHECKED_TEXT;
  return XS_HAS(FAST_PATHS) && (is_checked || type->shortcut == XS_SHORTCUT_TEXT) &&
         text.size <= (uint64_t)type->high &&
         (text.size + XS_LONGEST_CHARACTER - 1) / XS_LONGEST_CHARACTER >= (uint64_t)type->low &&
         (type->whitespace != XS_REPLACE || xs_is_replaced(text)) && (!is_checked || xs_passes_checks(type, text));
}

/* The value may point into the text and the tokenizer's scratch. Nothing else changes, and no error is set but
   for an assertion that passes a limit. */
bool xs_read_value(xs_validator *validator, const xs_simple *type, xs_string text, xs_value *value, xs_fault *fault);

/* The last part of that, for a value that has been read. */
bool xs_check_facets(xs_validator *validator, const xs_simple *type, const xs_value *value, xs_fault *fault);

/* Whether the DTD has an unparsed entity of this name. */
bool xs_names_entity(xs_validator *validator, xs_string name);

/* Resolves a QName with the bindings in scope, and gives the number of its namespace. */
bool xs_read_qname(xs_validator *validator, xs_string text, xs_name *name, uint32_t *ns, xs_fault_kind *fault);

/* What an element or attribute asks of its value. */
typedef struct xs_subject {
  const xs_name *name;
  const xs_simple *type;
  const xs_value *fixed;
  const char *at; /* NULL for the open leaf */
  const char *source;
} xs_subject;

/* xs_value_check.c: reads the value, reports its faults and notes its IDs. Returns whether to go on; an unreadable
   value then has the kind XS_NO_VALUE. */
bool xs_check_value(xs_validator *validator, const xs_subject *subject, xs_string text, xs_value *value);

/* The same for a default, which the compiler has read already. */
bool xs_check_default(xs_validator *validator, const xs_subject *subject, const xs_value *value);

bool xs_report_fault(xs_validator *validator, const xs_subject *subject, const xs_fault *fault);

#endif
