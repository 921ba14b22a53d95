/* Tries a scanner on short text, and leaves the rest to the complete readers. SPDX-License-Identifier: MIT-0 */
#include "xs_chars.h"
#include "xs_lexical.h"
#include "xs_scan.h"
#include "xs_xsd11.h"

static xs_conversion read_floating(xs_kind kind, xs_string text, xs_value *value) {
  uint64_t bits;
  xs_conversion result = xs_lexical_floating(text, kind == XS_FLOAT ? XS_BINARY32 : XS_BINARY64, &bits);
  if (result != XS_CONVERTED) return result;
  if (kind == XS_FLOAT) {
    value->private_float_bits = (uint32_t)bits;
  } else {
    memcpy(&value->float64, &bits, sizeof bits);
  }
  return XS_CONVERTED;
}

XS_NOINLINE xs_conversion xs_lexical_value(xs_kind kind, xs_string text, xs_value *value) {
  if (text.size == 0) return XS_BAD_SPELLING;
  if (xs_is_moment_kind(kind)) xs_mark_version(value, false);
  switch (kind) {
    case XS_BOOLEAN: return xs_lexical_boolean(text, &value->boolean);
    case XS_INTEGER: return xs_lexical_integer(text, &value->integer);
    case XS_UNSIGNED: return xs_lexical_unsigned(text, &value->unsigned_integer);
    case XS_DECIMAL: return xs_lexical_decimal(text, &value->decimal);
    case XS_FLOAT:
    case XS_DOUBLE: return XS_HAS(FLOATS) ? read_floating(kind, text, value) : XS_BAD_SPELLING;
    case XS_DURATION: return XS_HAS(DURATIONS) ? xs_lexical_duration(text, &value->duration) : XS_BAD_SPELLING;
    case XS_DATE_TIME: return xs_lexical_date_time(text, false, &value->date_time);
    case XS_TIME: return xs_lexical_time(text, &value->time);
    case XS_DATE:
    case XS_G_YEAR_MONTH:
    case XS_G_YEAR:
    case XS_G_MONTH_DAY:
    case XS_G_DAY:
    case XS_G_MONTH: return xs_lexical_date(text, kind, false, &value->date);
    default: return XS_BAD_SPELLING;
  }
}

XS_INLINE const char *scan(xs_kind kind, const char *p, xs_value *value) {
  switch (kind) {
    case XS_BOOLEAN: return xs_scan_boolean(p, &value->boolean);
    case XS_INTEGER: return xs_scan_integer(p, &value->integer);
    case XS_UNSIGNED: return xs_scan_natural(p, &value->integer); /* the same bits as the unsigned member */
    case XS_DECIMAL: return xs_scan_decimal(p, &value->decimal);
    case XS_FLOAT: return xs_scan_float(p, &value->float32);
    case XS_DOUBLE: return xs_scan_double(p, &value->float64);
    case XS_DATE_TIME: return xs_scan_date_time(p, &value->date_time);
    case XS_DATE: return xs_scan_date(p, &value->date);
    default: return NULL;
  }
}

/* Scans `window`, which starts with the text. */
static xs_conversion convert_by_window(xs_kind kind, xs_string text, xs_value *value, const char *window) {
  if (XS_LIKELY(scan(kind, window, value) == window + text.size)) return XS_CONVERTED;
  return xs_lexical_value(kind, text, value);
}

xs_conversion xs_convert_in_window(xs_kind kind, xs_string text, xs_value *value) {
  return convert_by_window(kind, text, value, text.data);
}

/* Loads from a fresh copy stall, which costs more than a loop over a few digits. */
static bool is_worth_a_copy(xs_kind kind, size_t size) {
  return size - 1 < XS_SCAN_SIZE && kind != XS_BOOLEAN && kind != XS_INTEGER && kind != XS_UNSIGNED;
}

xs_conversion xs_convert(xs_kind kind, xs_string text, xs_value *value) {
  if (!XS_HAS(FAST_PATHS) || !is_worth_a_copy(kind, text.size)) return xs_lexical_value(kind, text, value);
  char window[XS_SCAN_WINDOW] = {0};
  xs_copy_bytes(window, text);
  return convert_by_window(kind, text, value, window);
}
