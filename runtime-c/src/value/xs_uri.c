/* The lexical spaces of xs:anyURI and xs:language. SPDX-License-Identifier: MIT-0

   An anyURI is a reference of RFC 2396 and RFC 2732 once XLink has escaped the characters that those exclude. So nearly
   every character is allowed anywhere, and what remains to check is the scheme and the use of % # [ and ]. */
#include <string.h>

#include "xs_convert.h"
#include "xs_numeral.h"
#include "xs_simd.h"

enum { IPV6_GROUPS = 8, MAX_PORT = 65535, MAX_SUBTAG = 8 };

static bool is_letter(char c) { return (unsigned char)((c | 0x20) - 'a') < 26; }
static bool is_hex_digit(char c) { return xs_is_decimal_digit(c) || (unsigned char)((c | 0x20) - 'a') < 6; }
static bool ends_segment(char c) { return c == '/' || c == '?' || c == '#'; }

static const char *find(const char *p, const char *end, char wanted) {
  const char *found = memchr(p, wanted, (size_t)(end - p));
  return found ? found : end;
}

static bool has_brackets(const char *p, const char *end) { return find(p, end, '[') < end || find(p, end, ']') < end; }

static bool has_whole_escapes(const char *p, const char *end) {
  for (p = find(p, end, '%'); p < end; p = find(p + 3, end, '%')) {
    if (end - p < 3 || !is_hex_digit(p[1]) || !is_hex_digit(p[2])) return false;
  }
  return true;
}

static bool is_scheme(const char *p, const char *end) {
  if (p == end || !is_letter(*p)) return false;
  while (p < end && (is_letter(*p) || xs_is_decimal_digit(*p) || *p == '+' || *p == '-' || *p == '.')) p++;
  return p == end;
}

/* Digits alone, perhaps none, of at most this value. */
static bool is_number(const char *p, const char *end, uint64_t most) {
  uint64_t number;
  bool overflow = false;
  return xs_read_digits(p, end, &number, &overflow) == end && !overflow && number <= most;
}

static bool is_ipv4(const char *p, const char *end) {
  for (int parts = 1;; parts++) {
    const char *dot = find(p, end, '.');
    if (dot == p || dot - p > 3 || !is_number(p, dot, 255)) return false;
    if (dot == end) return parts == 4;
    p = dot + 1;
  }
}

/* The 16-bit groups in a list that colons separate, or more than any address has if it is not one. */
static int count_groups(const char *p, const char *end, bool may_end_in_ipv4) {
  if (p == end) return 0;
  for (int groups = 1; groups <= IPV6_GROUPS; groups++) {
    if (may_end_in_ipv4 && is_ipv4(p, end)) return groups + 1;
    const char *first = p;
    while (p < end && is_hex_digit(*p)) p++;
    if (p == first || p - first > 4) break;
    if (p == end) return groups;
    if (*p++ != ':') break;
  }
  return IPV6_GROUPS + 1;
}

static bool is_ipv6(const char *p, const char *end) {
  for (const char *gap = p; end - gap >= 2; gap++) {
    if (gap[0] == ':' && gap[1] == ':')
      return count_groups(p, gap, false) + count_groups(gap + 2, end, true) < IPV6_GROUPS;
  }
  return count_groups(p, end, true) == IPV6_GROUPS;
}

/* Anything without brackets will do as the name of a registry. With them it is user@[address]:port. */
static bool is_authority(const char *p, const char *end) {
  if (!has_brackets(p, end)) return true;
  const char *at = find(p, end, '@'), *host = at < end ? at + 1 : p, *close = find(host, end, ']');
  if (has_brackets(p, host) || close == end || *host != '[' || !is_ipv6(host + 1, close)) return false;
  return close + 1 == end || (close[1] == ':' && is_number(close + 2, end, MAX_PORT));
}

/* What follows the scheme, if there is one, up to the query. */
static bool is_hierarchy(const char *p, const char *end) {
  if (!has_brackets(p, end)) return true;
  if (end - p < 2 || p[0] != '/' || p[1] != '/') return false;
  const char *path = find(p + 2, end, '/');
  return is_authority(p + 2, path) && !has_brackets(path, end);
}

XS_INLINE xs_lanes mark_delicate(xs_lanes bytes) {
  return xs_lanes_or(xs_lanes_or(xs_lanes_equal(bytes, '%'), xs_lanes_equal(bytes, '#')),
                     xs_lanes_or(xs_lanes_equal(bytes, '['), xs_lanes_equal(bytes, ']')));
}

/* Past the scheme and its colon, or `p` without one. NULL if it is misspelled, or all that there is. */
XS_INLINE const char *past_scheme(const char *p, const char *end) {
  const char *colon = p;
  while (colon < end && is_letter(*colon)) colon++;
  bool all_letters = colon > p && colon < end && *colon == ':';
  while (colon < end && *colon != ':' && !ends_segment(*colon)) colon++;
  if (colon == end || *colon != ':') return p;
  return (all_letters || is_scheme(p, colon)) && colon + 1 < end ? colon + 1 : NULL;
}

static XS_NOINLINE bool is_delicate_uri(const char *start, const char *end) {
  const char *fragment = find(start, end, '#'), *p = past_scheme(start, fragment);
  if (!p || !has_whole_escapes(start, end) || (fragment < end && find(fragment + 1, end, '#') < end)) return false;
  if (p > start && *p != '/') return true; /* opaque, as in mailto: and urn: */
  return is_hierarchy(p, find(p, fragment, '?'));
}

bool xs_is_uri(xs_string text) {
  if (text.size == 0) return true;
  const char *end = text.data + text.size;
  return xs_has_marked(text, mark_delicate) ? is_delicate_uri(text.data, end) : past_scheme(text.data, end) != NULL;
}

/* Two ranges that hold white space and all that is delicate. */
XS_INLINE xs_lanes mark_unusual(xs_lanes bytes) {
  return xs_lanes_or(xs_lanes_within(bytes, 1, '%'), xs_lanes_within(bytes, '[', ']'));
}

bool xs_is_plain_uri(xs_string text) {
  if (text.size < XS_LANES || xs_has_marked(text, mark_unusual)) return false;
  size_t letters = xs_lanes_leading(xs_lanes_within(xs_lanes_load(text.data), 'a', 'z'));
  return letters > 0 && letters < XS_LANES - 1 && text.data[letters] == ':';
}

bool xs_is_language(xs_string text) {
  size_t length = 0; /* of the current subtag */
  bool first = true;
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (c == '-' && length > 0) {
      length = 0;
      first = false;
    } else if (++length > MAX_SUBTAG || !(is_letter(c) || (!first && xs_is_decimal_digit(c)))) {
      return false;
    }
  }
  return length > 0;
}
