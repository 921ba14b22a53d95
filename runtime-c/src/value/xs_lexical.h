/* The complete readers, one for each lexical space. SPDX-License-Identifier: MIT-0

   They define what xs_convert accepts, and take over where the scanners of xs_scan.h give up. Each takes the whole
   text, whose data is not NULL, and stores a result only if it returns XS_CONVERTED. */
#ifndef XS_LEXICAL_H
#define XS_LEXICAL_H

#include "xs_convert.h"
#include "xs_rounding.h"

xs_conversion xs_lexical_boolean(xs_string text, bool *value);
xs_conversion xs_lexical_integer(xs_string text, int64_t *value);
xs_conversion xs_lexical_unsigned(xs_string text, uint64_t *value);
xs_conversion xs_lexical_decimal(xs_string text, xs_decimal *value);
xs_conversion xs_lexical_floating(xs_string text, xs_float_format format, uint64_t *bits);

xs_conversion xs_lexical_duration(xs_string text, xs_duration *value);
xs_conversion xs_lexical_date_time(xs_string text, bool is_xsd11, xs_date_time *value);
xs_conversion xs_lexical_time(xs_string text, xs_time *value);
xs_conversion xs_lexical_date(xs_string text, xs_kind kind, bool is_xsd11, xs_date *value); /* XS_DATE to XS_G_MONTH */

/* As xs_convert, by these readers alone. */
xs_conversion xs_lexical_value(xs_kind kind, xs_string text, xs_value *value);

#endif
