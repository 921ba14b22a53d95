/* The rules by which values lose white space. SPDX-License-Identifier: MIT-0 */
#include "xs_whitespace.h"

#include "xs_chars.h"
#include "xs_text.h"

static bool rewrite(xs_arena *arena, bool replace, bool collapse, xs_string *text) {
  char *copy = xs_arena_take(arena, text->size);
  if (!copy) return false;
  size_t size = 0;
  for (size_t i = 0; i < text->size; i++) {
    if (XS_HAS(FAST_PATHS) && text->size - i > XS_SCAN_SIZE) { /* a word at once, or the spaces that follow the first */
      const char *p = text->data + i;
      memcpy(copy + size, p, XS_SCAN_SIZE);
      size_t word = xs_leading_range(p, '!', 0x7F);
      size += word;
      i += word || !collapse || !size || copy[size - 1] != ' ' ? word : xs_leading_range(p, ' ', ' ');
    }
    char c = (char)(replace && xs_is_space(text->data[i]) ? ' ' : text->data[i]);
    if (!collapse || c != ' ' || (size && copy[size - 1] != ' ')) copy[size++] = c;
  }
  *text = (xs_string){copy, size - (collapse && size && copy[size - 1] == ' ')};
  return true;
}

bool xs_apply_whitespace(xs_arena *arena, xs_whitespace rule, xs_string *text) {
  if (rule == XS_PRESERVE) return true;
  if (rule == XS_REPLACE) return xs_is_replaced(*text) || rewrite(arena, true, false, text);
  *text = xs_trim(*text);
  return xs_is_collapsed(*text) || rewrite(arena, true, true, text);
}

bool xs_collapse_spaces(xs_arena *arena, xs_string *text) {
  return xs_is_collapsed(*text) || rewrite(arena, false, true, text);
}
