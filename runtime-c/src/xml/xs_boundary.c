/* Where an unfinished step may end, so that tiny feeds do not retry it at every byte. SPDX-License-Identifier: MIT-0 */
#include "xs_boundary.h"

#include "xs_chars.h"

enum { START, TEXT, REFERENCE, ANGLE, BANG, BANG_DASH, TAG, COMMENT, INSTRUCTION };

static bool ends_tag(xs_boundary *boundary, char c) {
  boundary->state = TAG;
  if (boundary->quote)
    boundary->quote = (char)(c == boundary->quote ? 0 : boundary->quote);
  else if (c == '"' || c == '\'')
    boundary->quote = c;
  else
    return c == '>' || c == '[';
  return false;
}

static bool ends_after(xs_boundary *boundary, char c, char closer, uint8_t needed) {
  bool ends = c == '>' && boundary->closers == needed;
  boundary->closers = (uint8_t)(c == closer ? boundary->closers + (boundary->closers < needed) : 0);
  return ends;
}

static bool go(xs_boundary *boundary, uint8_t state) {
  boundary->state = state;
  return false;
}

static bool ends_step(xs_boundary *boundary, char c) {
  switch (boundary->state) {
    case START:
      if (c == '<') return go(boundary, ANGLE);
      return go(boundary, c == '&' || c == '%' ? REFERENCE : TEXT);
    case TEXT: return true;
    case REFERENCE: return c == ';' || c == '<';
    case ANGLE:
      if (c == '?') return go(boundary, INSTRUCTION);
      return c == '!' ? go(boundary, BANG) : ends_tag(boundary, c);
    case BANG: return c == '-' ? go(boundary, BANG_DASH) : ends_tag(boundary, c);
    case BANG_DASH: return go(boundary, COMMENT);
    case COMMENT: return ends_after(boundary, c, '-', 2);
    case INSTRUCTION: return ends_after(boundary, c, '?', 1);
    default: return ends_tag(boundary, c);
  }
}

size_t xs_find_boundary(xs_boundary *boundary, xs_string bytes) {
  for (size_t i = 0; i < bytes.size; i++)
    if (ends_step(boundary, bytes.data[i])) return i + 1;
  return 0;
}

XS_INLINE xs_lanes mark_closers(const char *p, xs_string closer) {
  return xs_lanes_and(xs_lanes_equal(xs_lanes_load(p), *closer.data),
                      xs_lanes_equal(xs_lanes_load(p + closer.size - 1), '>'));
}

/* Few documents have many "]" or "?". A "-" is in every date, so from the first one on it takes a ">" as well. */
const char *xs_past_closer(const char *p, const char *end, xs_string closer) {
  size_t last = closer.size - 1;
  for (p = memchr(p, *closer.data, (size_t)(end - p)); p && (size_t)(end - p) > last; p++) {
    for (; (size_t)(end - p) > last + 2 * XS_LANES; p += 2 * XS_LANES) {
      xs_lanes first = mark_closers(p, closer), second = mark_closers(p + XS_LANES, closer);
      if (!xs_lanes_any(xs_lanes_or(first, second))) continue;
      p += xs_trailing_zeros(xs_lanes_bits(first) | xs_lanes_bits(second) << XS_LANES);
      break;
    }
    if (xs_same_bytes(p, closer.data, closer.size)) return p + closer.size;
  }
  return NULL;
}
