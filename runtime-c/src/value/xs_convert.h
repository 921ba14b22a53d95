/* From text to values, for every spelling that XSD 1.0 allows. SPDX-License-Identifier: MIT-0

   The text has had its white space collapsed. Nothing is allocated. */
#ifndef XS_CONVERT_H
#define XS_CONVERT_H

#include "xscream_value.h"

typedef enum xs_conversion {
  XS_CONVERTED,
  XS_BAD_SPELLING,
  XS_TOO_LARGE /* well spelled, but past what the C type holds */
} xs_conversion;

/* Fills the member of `value` that `kind` names, and no other part of it. For XS_BOOLEAN to XS_G_MONTH.
   A long decimal borrows `text`. Digits of a second past the ninth are checked, then cut.
   Nothing outside the text is read. After a failure the member holds nothing of use. */
xs_conversion xs_convert(xs_kind kind, xs_string text, xs_value *value);

/* The same, faster since it copies nothing. It may read XS_SCAN_WINDOW bytes (see xs_scan.h) from the text's start. */
xs_conversion xs_convert_in_window(xs_kind kind, xs_string text, xs_value *value);

/* The digits that the facets totalDigits and fractionDigits count. */
typedef struct xs_digit_counts {
  size_t total, fraction;
} xs_digit_counts;
xs_digit_counts xs_decimal_digits(xs_decimal decimal);

/* Whether the text is in the lexical space of xs:anyURI, or of xs:language. */
bool xs_is_uri(xs_string text);
bool xs_is_language(xs_string text);

/* True only of a URI without white space, and of most long ones. It is quicker than to ask for each. */
bool xs_is_plain_uri(xs_string text);

#endif
