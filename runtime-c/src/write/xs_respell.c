/* Finds a spelling that a type's patterns accept, for a number or a time that was made by hand.
   SPDX-License-Identifier: MIT-0 */
#include "xs_pattern.h"
#include "xs_writer.h"

enum { MOST_ZEROS = 20, ROOM = XS_USUAL_SPELLING + 2 * MOST_ZEROS + sizeof "+.+00:00" };

/* A plain spelling, cut where zeros may be added. */
typedef struct pieces {
  xs_string sign, whole, fraction, zone; /* the fraction has neither its point nor zeros at its end */
} pieces;

bool xs_suits_patterns(const xs_simple *type, xs_string text) {
  for (uint32_t i = 0; i < type->pattern_count; i++)
    if (type->patterns[i]->next && !xs_dfa_matches(type->patterns[i], text)) return false;
  return true;
}

static pieces cut(xs_string text, bool is_number) {
  const char *start = text.data + (is_number && *text.data == '-'), *end = xs_end(text);
  const char *zone = end - (!is_number && end[-1] == 'Z');
  if (!is_number && text.size > strlen("+00:00") && end[-3] == ':' && (end[-6] == '+' || end[-6] == '-'))
    zone = end - strlen("+00:00");
  const char *point = memchr(start, '.', (size_t)(zone - start)), *last = zone;
  while (point && last[-1] == '0') last--;
  return (pieces){xs_span(text.data, start), xs_span(start, point ? point : zone),
                  xs_span(point ? point + 1 : zone, last), xs_span(zone, end)};
}

static char *put_with_zeros(char *out, xs_string text, size_t zeros) {
  return (char *)memset((char *)memcpy(out, text.data, text.size) + text.size, '0', zeros) + zeros;
}

static xs_string join_pieces(char *start, const pieces *parts, size_t leading, size_t trailing) {
  char *out = put_with_zeros(put_with_zeros(start, parts->sign, leading), parts->whole, 0);
  if (parts->fraction.size || trailing)
    out = put_with_zeros(put_with_zeros(out, XS_STR("."), 0), parts->fraction, trailing);
  return xs_span(start, put_with_zeros(out, parts->zone, 0));
}

static xs_string pad(char *out, const xs_simple *type, const pieces *parts, bool is_number) {
  bool has_fraction = type->kind == XS_DATE_TIME || type->kind == XS_TIME ||
                      (is_number && type->syntax != XS_SYNTAX_INTEGER && type->kind >= XS_DECIMAL);
  for (size_t leading = 0; leading <= (is_number ? MOST_ZEROS : 0); leading++)
    for (size_t trailing = 0; trailing <= (has_fraction ? MOST_ZEROS : 0); trailing++)
      if (xs_suits_patterns(type, join_pieces(out, parts, leading, trailing)))
        return join_pieces(out, parts, leading, trailing);
  return (xs_string){0};
}

static xs_string search_spelling(char *out, const xs_simple *type, const xs_value *value, xs_string plain) {
  if (value->kind == XS_BOOLEAN) return value->boolean ? XS_STR("1") : XS_STR("0");
  bool is_number = value->kind <= XS_DOUBLE;
  if (xs_same(plain, XS_STR("PT0S")) && xs_suits_patterns(type, XS_STR("P0M"))) return XS_STR("P0M");
  if (value->kind == XS_DURATION ||
      (is_number && (memchr(plain.data, 'e', plain.size) || plain.data[plain.size - 1] > '9')))
    return (xs_string){0};
  pieces parts = cut(plain, is_number);
  xs_string found = pad(out, type, &parts, is_number);
  if (is_number && !parts.sign.size) parts.sign = XS_STR("+");
  if (xs_same(parts.zone, XS_STR("Z"))) parts.zone = XS_STR("+00:00");
  return found.data ? found : pad(out, type, &parts, is_number);
}

bool xs_respell(xs_writer *writer, const xs_simple *type, xs_value *value) {
  char plain[XS_USUAL_SPELLING], other[ROOM];
  if (value->kind < XS_BOOLEAN || value->kind > XS_G_MONTH || value->text.data) return true;
  xs_string text = {plain, xs_spell_into(value, plain, sizeof plain)};
  if (text.size >= sizeof plain || xs_suits_patterns(type, text)) return true;
  value->text = search_spelling(other, type, value, text);
  return !value->text.data || xs_arena_copy(&writer->spellings, &value->text) || xs_no_room(writer);
}
