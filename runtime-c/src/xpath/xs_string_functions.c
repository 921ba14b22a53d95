/* Functions on strings, which compare by code points. SPDX-License-Identifier: MIT-0 */
#include "xs_functions.h"

static xs_string text_of_operand(xs_run *run, xs_item atom) {
  if (!xs_is_text(atom)) xs_raise(run, "a function needs a string, and a value of another type needs string() first");
  return !run->halt && xs_take_steps_for(run, atom.value->string) ? atom.value->string : XS_STR("");
}

xs_string xs_string_operand(xs_run *run, const xs_operation *call, uint32_t index, const xs_focus *focus) {
  xs_item atom;
  return xs_one_atom(run, &call->operands[index], focus, &atom) ? text_of_operand(run, atom) : XS_STR("");
}

void xs_call_string(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item item;
  xs_push_string(run, xs_one_item(run, call->operands, focus, &item) ? xs_string_of(run, item) : XS_STR(""));
}

void xs_call_string_length(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_push(run, xs_integer_item(run, (int64_t)xs_count_characters(xs_string_operand(run, call, 0, focus))));
}

void xs_call_normalize_space(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item text = xs_text_item(run, xs_string_operand(run, call, 0, focus), XS_TYPE(string));
  if (xs_cast(run, &text, XS_TYPE(token))) xs_push(run, xs_atom(text.value, XS_TYPE(string)));
}

void xs_call_concat(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  size_t start = xs_text_height(run);
  xs_item atom;
  for (uint32_t i = 0; i < call->operand_count; i++)
    if (xs_one_atom(run, &call->operands[i], focus, &atom)) xs_push_text(run, xs_canonical_text(run, atom));
  xs_push_string(run, xs_pop_text(run, start));
}

void xs_call_string_join(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_string separator = xs_string_operand(run, call, 1, focus);
  size_t first = xs_height(run), start = xs_text_height(run);
  xs_evaluate_atoms(run, call->operands, focus);
  for (size_t i = first; i < xs_height(run); i++) {
    if (i > first) xs_push_text(run, separator);
    xs_push_text(run, text_of_operand(run, xs_stack(run)[i]));
  }
  xs_cut(run, first);
  xs_push_string(run, xs_pop_text(run, start));
}

static const char *past_characters(const char *p, const char *end, size_t count) {
  for (; count && p < end; count--) xs_next_character(&p, end);
  return p;
}

void xs_call_substring(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_string text = xs_string_operand(run, call, 0, focus);
  size_t first = 0, end = 0;
  xs_picked_stretch(run, call, focus, text.size, &first, &end);
  const char *start = past_characters(text.data, xs_end(text), first);
  xs_push_string(run, xs_span(start, past_characters(start, xs_end(text), end - first)));
}

/* starts-with and ends-with */
void xs_call_affix(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_string text = xs_string_operand(run, call, 0, focus);
  xs_string part = xs_string_operand(run, call, 1, focus);
  bool fits = part.size <= text.size;
  size_t offset = fits && call->variant == XS_FN_ENDS_WITH ? text.size - part.size : 0;
  xs_push(run, xs_truth_item(fits && xs_same_bytes(text.data + offset, part.data, part.size)));
}

static const char *find_part(xs_run *run, xs_string text, xs_string part) {
  if (!part.size) return text.data;
  for (const char *p = text.data; (size_t)(xs_end(text) - p) >= part.size; p++) {
    p = memchr(p, *part.data, (size_t)(xs_end(text) - p) - part.size + 1);
    if (!p || !xs_take_steps(run, 1 + part.size / 8)) break;
    if (xs_same_bytes(p, part.data, part.size)) return p;
  }
  return NULL;
}

/* contains, substring-before and substring-after */
void xs_call_find(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_string text = xs_string_operand(run, call, 0, focus);
  xs_string part = xs_string_operand(run, call, 1, focus);
  const char *found = find_part(run, text, part);
  if (call->variant == XS_FN_CONTAINS)
    xs_push(run, xs_truth_item(found != NULL));
  else if (!found)
    xs_push_string(run, XS_STR(""));
  else if (call->variant == XS_FN_SUBSTRING_BEFORE)
    xs_push_string(run, xs_span(text.data, found));
  else
    xs_push_string(run, xs_span(found + part.size, xs_end(text)));
}

void xs_call_compare(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item a, b;
  if (!xs_one_atom(run, &call->operands[0], focus, &a) || !xs_one_atom(run, &call->operands[1], focus, &b)) return;
  int order = xs_string_compare(text_of_operand(run, a), text_of_operand(run, b));
  xs_push(run, xs_integer_item(run, (order > 0) - (order < 0)));
}

/* The character of `to` that stands where this one first does in `from`. */
static xs_string translation_of(xs_run *run, xs_string character, xs_string from, xs_string to) {
  const char *found = xs_take_steps(run, 1 + from.size / 8) ? find_part(run, from, character) : NULL;
  if (!found) return character;
  const char *start = past_characters(to.data, xs_end(to), xs_count_characters(xs_span(from.data, found)));
  return xs_span(start, past_characters(start, xs_end(to), 1));
}

void xs_call_translate(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_string text = xs_string_operand(run, call, 0, focus);
  xs_string from = xs_string_operand(run, call, 1, focus);
  xs_string to = xs_string_operand(run, call, 2, focus);
  size_t start = xs_text_height(run);
  for (const char *p = text.data, *next = p; p < xs_end(text) && !run->halt; p = next) {
    xs_next_character(&next, xs_end(text));
    xs_push_text(run, translation_of(run, xs_span(p, next), from, to));
  }
  xs_push_string(run, xs_pop_text(run, start));
}

static void push_other_case(xs_run *run, const xs_operation *call, uint32_t character) {
  for (size_t low = 0, high = call->word_count / XS_CASE_ROW; low < high;) {
    size_t middle = low + (high - low) / 2;
    const uint32_t *row = call->words + middle * XS_CASE_ROW;
    if (*row < character) {
      low = middle + 1;
    } else if (*row > character) {
      high = middle;
    } else {
      for (size_t i = 1; i < XS_CASE_ROW && row[i]; i++) xs_push_character(run, row[i]);
      return;
    }
  }
  xs_push_character(run, character);
}

/* lower-case and upper-case */
void xs_call_change_case(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_string text = xs_string_operand(run, call, 0, focus);
  size_t start = xs_text_height(run);
  for (const char *p = text.data; p < xs_end(text) && xs_take_steps(run, 2);)
    push_other_case(run, call, xs_next_character(&p, xs_end(text)));
  xs_push_string(run, xs_pop_text(run, start));
}

void xs_call_to_codepoints(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_string text = xs_string_operand(run, call, 0, focus);
  for (const char *p = text.data; p < xs_end(text) && xs_take_steps(run, 1);)
    xs_push(run, xs_integer_item(run, xs_next_character(&p, xs_end(text))));
}

void xs_call_from_codepoints(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  size_t first = xs_height(run), start = xs_text_height(run);
  xs_evaluate_atoms(run, call->operands, focus);
  for (size_t i = first; i < xs_height(run) && !run->halt; i++) {
    xs_item atom = xs_stack(run)[i];
    int64_t number = 0;
    if (xs_is_untyped(atom)) xs_cast(run, &atom, XS_TYPE(integer));
    if (xs_is_integer(atom) && xs_decimal_to_int64(xs_exact_number(atom.value), 0, &number) && number > 0 &&
        number <= UINT32_MAX && xs_is_character((uint32_t)number))
      xs_push_character(run, (uint32_t)number);
    else
      xs_raise(run, "a code point is that of no character of XML");
  }
  xs_cut(run, first);
  xs_push_string(run, xs_pop_text(run, start));
}
