/* Where the values of XSD 1.1 differ from those of 1.0. SPDX-License-Identifier: MIT-0 */
#include "xs_xsd11.h"

#include "xs_calendar.h"
#include "xs_chars.h"
#include "xs_lexical.h"

xs_conversion xs_revise_for_xsd11(xs_conversion result, xs_kind kind, xs_string text, xs_value *value) {
  if ((kind == XS_FLOAT || kind == XS_DOUBLE) && xs_same(text, XS_STR("+INF")))
    return xs_convert(kind, XS_STR("INF"), value);
  if (!xs_is_moment_kind(kind) || !text.size) return result;
  bool may_be_bce = kind != XS_TIME && (*text.data == '-' || *text.data == '0');
  if (may_be_bce && kind == XS_DATE_TIME)
    result = xs_lexical_date_time(text, true, &value->date_time);
  else if (may_be_bce)
    result = xs_lexical_date(text, kind, true, &value->date);
  xs_mark_version(value, true);
  return result;
}

int64_t xs_value_to_unix(const xs_value *value) {
  int64_t seconds = value->kind == XS_DATE_TIME ? xs_date_time_to_unix(value->date_time) : xs_date_to_unix(value->date);
  if (!xs_has_shifted_year(value)) return seconds;
  int32_t year = value->date.year;
  unsigned month = value->date.month ? value->date.month : 1;
  return seconds + (xs_day_number_with_year_0(year + 1, month, 1) - xs_day_number(year, month, 1)) * XS_DAY_SECONDS;
}
