/* Atomic values as XML Schema spells them. SPDX-License-Identifier: MIT-0 */
#include "xs_spell.h"

#include "xs_chars.h"
#include "xs_format.h"
#include "xs_numeral.h"
#include "xs_octets.h"
#include "xs_powers.h"
#include "xs_xsd11.h"

static size_t put(xs_string text, char *out) {
  memcpy(out, text.data, text.size);
  return text.size;
}

enum { GROUP = 8, PAST_GROUP = 100000000 };

/* The last `count` of a number's eight digits. It halves them three times within one word, and writes all of that. */
XS_INLINE char *put_group(char *out, uint32_t number, size_t count) {
  uint64_t fours = number / 10000 | (uint64_t)(number % 10000) << 32;
  uint64_t hundreds = fours * 10486 >> 20 & UINT64_C(0x0000007F0000007F);
  uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  uint64_t tens = twos * 103 >> 10 & UINT64_C(0x000F000F000F000F);
  uint64_t digits = ((tens | (twos - 10 * tens) << 8) + xs_repeat_byte('0')) >> 8 * (GROUP - count);
  const char bytes[GROUP] = {(char)digits,         (char)(digits >> 8),  (char)(digits >> 16), (char)(digits >> 24),
                             (char)(digits >> 32), (char)(digits >> 40), (char)(digits >> 48), (char)(digits >> 56)};
  memcpy(out, bytes, GROUP);
  return out + count;
}

/* Exactly `count` digits, at most 24, of a number that has no more. */
XS_INLINE char *put_exact_digits(char *out, uint64_t number, size_t count) {
  if (XS_LIKELY(count <= GROUP)) return put_group(out, (uint32_t)number, count);
  uint64_t upper = number / PAST_GROUP;
  if (count > 2 * GROUP) out = put_group(out, (uint32_t)(upper / PAST_GROUP), count - 2 * GROUP);
  out = put_group(out, (uint32_t)(upper % PAST_GROUP), count > 2 * GROUP ? GROUP : count - GROUP);
  return put_group(out, (uint32_t)(number % PAST_GROUP), GROUP);
}

/* At least one digit stands before the point. */
XS_INLINE size_t spell_units(uint64_t magnitude, bool negative, size_t scale, char *out) {
  uint64_t whole = scale ? magnitude / xs_tens[scale] : magnitude;
  *out = '-';
  char *end = put_exact_digits(out + negative, whole, xs_decimal_width(whole));
  *end = '.';
  return (size_t)((scale ? put_exact_digits(end + 1, magnitude - whole * xs_tens[scale], scale) : end) - out);
}

size_t xs_spell_integer(int64_t number, char *out) { return spell_units(xs_magnitude(number), number < 0, 0, out); }

static size_t spell_decimal(xs_decimal decimal, char *out, size_t room) {
  if (decimal.private_size || decimal.private_scale > XS_WORD_DIGITS) return xs_decimal_to_text(decimal, out, room);
  return spell_units(xs_magnitude(decimal.private_.units), decimal.private_.units < 0, decimal.private_scale, out);
}

/* No struct has the year 0000 of XSD 1.1, so that is spelled as 0001 and then corrected. */
static size_t spell_day(const xs_value *value, char *out, size_t room) {
  int32_t year = value->date.year + xs_has_shifted_year(value);
  bool is_zero = year == 0 && value->date.year != 0;
  xs_value shown = *value;
  shown.date.year = is_zero ? 1 : year;
  size_t size = value->kind == XS_DATE_TIME ? xs_date_time_to_text(shown.date_time, out, room)
                                            : xs_date_to_text(shown.date, out, room);
  if (is_zero) out[strlen("000")] = '0';
  return size;
}

size_t xs_spell_into(const xs_value *value, char *out, size_t room) {
  switch (value->kind) {
    case XS_BOOLEAN: return value->boolean ? put(XS_STR("true"), out) : put(XS_STR("false"), out);
    case XS_INTEGER: return xs_spell_integer(value->integer, out);
    case XS_UNSIGNED: return spell_units(value->unsigned_integer, false, 0, out);
    case XS_DECIMAL: return spell_decimal(value->decimal, out, room);
    case XS_FLOAT: return xs_float_to_text(value->float32, out);
    case XS_DOUBLE: return xs_double_to_text(value->float64, out);
    case XS_DURATION: return xs_duration_to_text(value->duration, out, room);
    case XS_TIME: return xs_time_to_text(value->time, out, room);
    case XS_HEX_BINARY: return value->bytes.size * 2 < room ? xs_hex_encode(value->bytes, out) : value->bytes.size * 2;
    case XS_BASE64_BINARY: {
      size_t needed = (value->bytes.size + 2) / 3 * 4;
      return needed < room ? xs_base64_encode(value->bytes, out) : needed;
    }
    default: return spell_day(value, out, room);
  }
}

xs_string xs_spell(xs_heap *heap, xs_buffer *buffer, const xs_value *value) {
  if (value->kind == XS_STRING || value->kind == XS_URI) return value->string;
  if (xs_is_finer_than_stored(value)) return value->text;
  buffer->size = 0;
  for (size_t size = XS_USUAL_SPELLING; xs_buffer_reserve(heap, buffer, size);) {
    size = xs_spell_into(value, buffer->data, buffer->capacity);
    if (size < buffer->capacity) return (xs_string){buffer->data, size};
  }
  return (xs_string){0};
}

static bool is_plain_atom(const xs_value *value) {
  char text[XS_USUAL_SPELLING];
  if (value->kind == XS_STRING || value->kind == XS_URI) return true;
  return value->kind < XS_QNAME && value->text.size < sizeof text &&
         xs_same((xs_string){text, xs_spell_into(value, text, sizeof text)}, value->text);
}

bool xs_is_spelled_plainly(const xs_value *value) {
  if (value->kind != XS_LIST) return is_plain_atom(value);
  for (size_t i = 0; i < value->list.count; i++)
    if (!is_plain_atom(&value->list.items[i])) return false;
  return true;
}

static bool has_finer_digits(const xs_value *value) {
  enum { STORED_DIGITS = 9 };
  if (value->kind < XS_DURATION || value->kind > XS_TIME || !value->text.data) return false;
  const char *point = memchr(value->text.data, '.', value->text.size), *end = xs_end(value->text);
  for (const char *p = point ? point + 1 : end; p < end && *p >= '0' && *p <= '9'; p++)
    if (p - point > STORED_DIGITS && *p != '0') return true;
  return false;
}

bool xs_is_finer_than_stored(const xs_value *value) {
  for (size_t i = 0; value->kind == XS_LIST && i < value->list.count; i++)
    if (has_finer_digits(&value->list.items[i])) return true;
  return has_finer_digits(value);
}
