/* Whether XML can hold a text that has not come through the tokenizer. SPDX-License-Identifier: MIT-0 */
#include "xs_literal.h"

#include "xs_text.h"

const char *xs_skip_characters(const char *p, const char *end) {
  p = xs_skip_until(p, end, '\r');
  while (p < end && *p == '\r') p = xs_skip_until(p + 1, end, '\r');
  return p;
}

bool xs_is_ncname(xs_string text) { return text.size && xs_skip_ncname(text.data, xs_end(text)) == xs_end(text); }

static bool is_text_without(xs_string text, const char *pair) {
  for (size_t i = 1; i < text.size; i++)
    if (text.data[i - 1] == pair[0] && text.data[i] == pair[1]) return false;
  return !text.size || xs_skip_characters(text.data, xs_end(text)) == xs_end(text);
}

bool xs_may_be_comment(xs_string text) {
  return is_text_without(text, "--") && !(text.size && text.data[text.size - 1] == '-');
}

bool xs_is_reserved_target(xs_string target) {
  const char *p = target.data;
  return target.size == 3 && (p[0] | 0x20) == 'x' && (p[1] | 0x20) == 'm' && (p[2] | 0x20) == 'l';
}

bool xs_may_be_instruction(xs_string target, xs_string text) {
  return xs_is_ncname(target) && !xs_is_reserved_target(target) && is_text_without(text, "?>") &&
         !(text.size && xs_is_space(*text.data));
}
