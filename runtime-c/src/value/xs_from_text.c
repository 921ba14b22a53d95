/* Values from a user's text, by the readers that a parser has. SPDX-License-Identifier: MIT-0 */
#include "xs_chars.h"
#include "xs_decimal.h"
#include "xs_lexical.h"
#include "xs_octets.h"

static bool is_read_as(xs_value *value, xs_kind kind, xs_string text) {
  if (!text.data) return false;
  *value = (xs_value){.kind = (uint16_t)kind, .text = kind == XS_STRING ? text : xs_trim(text)};
  if (kind != XS_STRING && kind != XS_URI) return xs_lexical_value(kind, value->text, value) == XS_CONVERTED;
  value->string = value->text;
  return kind == XS_STRING || xs_is_uri(value->text);
}

bool xs_decimal_from_text(xs_decimal *decimal, xs_string text) {
  xs_value value;
  xs_numeral numeral;
  if (!is_read_as(&value, XS_DECIMAL, text)) return false;
  xs_read_numeral(value.text.data, xs_end(value.text), &numeral);
  if (!xs_decimal_of_numeral(decimal, &numeral)) *decimal = value.decimal;
  return true;
}

bool xs_value_from_text(xs_value *value, xs_kind kind, xs_string text) {
  xs_value read;
  if (!is_read_as(&read, kind, text)) return false;
  if (kind == XS_DECIMAL) xs_decimal_from_text(&read.decimal, text);
  *value = read;
  return true;
}

/* Stores the `size` bytes of the member that the kind names. */
static bool read_member(void *result, size_t size, xs_kind kind, xs_string text) {
  xs_value value;
  if (!is_read_as(&value, kind, text)) return false;
  memcpy(result, &value.name, size); /* every member of the value's union starts there */
  return true;
}

bool xs_boolean_from_text(bool *boolean, xs_string text) {
  return read_member(boolean, sizeof *boolean, XS_BOOLEAN, text);
}

bool xs_integer_from_text(int64_t *integer, xs_string text) {
  return read_member(integer, sizeof *integer, XS_INTEGER, text);
}

bool xs_unsigned_from_text(uint64_t *integer, xs_string text) {
  return read_member(integer, sizeof *integer, XS_UNSIGNED, text);
}

bool xs_float_from_text(float *number, xs_string text) { return read_member(number, sizeof *number, XS_FLOAT, text); }

bool xs_double_from_text(double *number, xs_string text) {
  return read_member(number, sizeof *number, XS_DOUBLE, text);
}

bool xs_date_from_text(xs_date *date, xs_string text) { return read_member(date, sizeof *date, XS_DATE, text); }
bool xs_time_from_text(xs_time *time, xs_string text) { return read_member(time, sizeof *time, XS_TIME, text); }

bool xs_date_time_from_text(xs_date_time *date_time, xs_string text) {
  return read_member(date_time, sizeof *date_time, XS_DATE_TIME, text);
}

bool xs_duration_from_text(xs_duration *duration, xs_string text) {
  return read_member(duration, sizeof *duration, XS_DURATION, text);
}

bool xs_name_from_text(xs_name *name, xs_string text) {
  if (!text.data) return false;
  xs_name read = {XS_TEXT(""), xs_trim(text)};
  const char *start = read.local.data, *end = xs_end(read.local);
  const char *close = start < end && *start == '{' ? memchr(start, '}', read.local.size) : NULL;
  if (close) read = (xs_name){xs_span(start + 1, close), xs_span(close + 1, end)};
  if (!read.local.size || xs_skip_ncname(read.local.data, end) != end) return false;
  *name = read;
  return true;
}

bool xs_hex_from_text(xs_bytes *bytes, xs_string text, unsigned char *buffer, size_t size) {
  if (!text.data) return false;
  xs_string digits = xs_trim(text);
  if (digits.size / 2 > size || !xs_hex_decode(digits, buffer)) return false;
  *bytes = (xs_bytes){buffer, digits.size / 2};
  return true;
}

/* The decoder may write past its bytes, so each piece goes through a block with room for that. */
bool xs_base64_from_text(xs_bytes *bytes, xs_string text, unsigned char *buffer, size_t size) {
  enum { BASE64_PIECE = 256 };
  unsigned char block[2 * BASE64_PIECE];
  xs_base64 state = {0};
  if (!text.data) return false;
  for (const char *p = text.data, *end = xs_end(text); p < end;) {
    const char *stop = end - p > BASE64_PIECE ? p + BASE64_PIECE : end;
    size_t before = (size_t)state.size;
    if (xs_base64_decode(&state, p, stop, block) != stop || state.size > size) return false;
    if (state.size > before) memcpy(buffer + before, block, (size_t)state.size - before);
    p = stop;
  }
  if (!xs_base64_is_whole(&state)) return false;
  *bytes = (xs_bytes){buffer, (size_t)state.size};
  return true;
}
