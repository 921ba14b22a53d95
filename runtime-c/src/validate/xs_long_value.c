/* Checks a value that is too long to hold, piece by piece. SPDX-License-Identifier: MIT-0 */
#include "xs_long_value.h"

#include "xs_assertions.h"
#include "xs_octets.h"
#include "xs_pattern.h"
#include "xs_text.h"

enum { QUOTE_SIZE = 128 };

/* As much of a text as a message shows. */
typedef struct quote {
  char data[QUOTE_SIZE];
  size_t size;
} quote;

typedef struct xs_long_value {
  const xs_simple *type;
  xs_arena_mark mark;
  bool started, space_due; /* for collapsing */
  bool misspelled, item_failed;
  uint64_t length; /* in characters, hex digits or items */
  xs_base64 base64;
  quote head, failed_item;
  xs_fault item_fault;
  xs_matcher matchers[];
} xs_long_value;

static void add_to_quote(quote *shown, xs_string text) {
  size_t size = text.size < QUOTE_SIZE - shown->size ? text.size : QUOTE_SIZE - shown->size;
  memcpy(shown->data + shown->size, text.data, size);
  shown->size += size;
}

bool xs_may_be_long(const xs_validator *validator) {
  const xs_frame *frame = validator->frame;
  const xs_simple *type = frame->type->simple;
  bool streams =
      type->kind == XS_STRING || type->kind == XS_HEX_BINARY || type->kind == XS_BASE64_BINARY || type->kind == XS_LIST;
  return streams && !validator->builds && !type->syntax && !type->choice_count && !type->holds_ids &&
         !frame->element->fixed && !type->holds_tests && !(frame->flags & XS_FRAME_KEYED) &&
         !(xs_is_tested(frame) && frame->interest->takes_value);
}

bool xs_long_value_start(xs_validator *validator) {
  const xs_simple *type = validator->frame->type->simple;
  xs_arena_mark mark = xs_arena_here(&validator->document.arena);
  xs_long_value *value =
      xs_arena_take(&validator->document.arena, sizeof *value + type->pattern_count * sizeof(xs_matcher));
  if (!value) return xs_out_of_memory(validator);
  memset(value, 0, sizeof *value);
  value->type = type;
  value->mark = mark;
  for (uint32_t i = 0; i < type->pattern_count; i++)
    if (!xs_matcher_start(&value->matchers[i], type->patterns[i], &validator->document.arena))
      return xs_out_of_memory(validator);
  validator->text.long_value = value;
  validator->work.size = 0;
  return true;
}

/* A list's item gathers in `work`, which nothing else uses inside a leaf. */
static bool end_item(xs_validator *validator, xs_long_value *value) {
  xs_arena_mark mark = xs_arena_here(&validator->xml.scratch);
  xs_value item;
  xs_fault fault;
  value->length++;
  if (!value->item_failed &&
      !xs_read_value(validator, value->type->item, xs_buffer_text(&validator->work), &item, &fault)) {
    if (fault.kind == XS_FAULT_MEMORY) return xs_out_of_memory(validator);
    add_to_quote(&value->failed_item, fault.text);
    value->item_failed = true;
    value->item_fault = fault;
  }
  xs_arena_rewind(&validator->xml.scratch, mark);
  validator->work.size = 0;
  return true;
}

static bool is_hex(xs_string text) {
  const char last[] = {text.data[text.size - 1], '0'};
  return xs_hex_decode((xs_string){text.data, text.size / 2 * 2}, NULL) && xs_hex_decode((xs_string){last, 2}, NULL);
}

/* Takes text to which the white space rule has been applied. */
static bool take_normal(xs_validator *validator, xs_long_value *value, xs_string text) {
  add_to_quote(&value->head, text);
  for (uint32_t i = 0; i < value->type->pattern_count; i++) xs_matcher_take(&value->matchers[i], text);
  switch (value->type->kind) {
    case XS_STRING: value->length += xs_count_characters(text); return true;
    case XS_HEX_BINARY:
      value->length += text.size;
      value->misspelled |= !is_hex(text);
      return true;
    case XS_BASE64_BINARY:
      value->misspelled =
          value->misspelled || xs_base64_decode(&value->base64, text.data, xs_end(text), NULL) != xs_end(text);
      return true;
    default:
      if (*text.data == ' ') return end_item(validator, value);
      return xs_buffer_append(validator->heap, &validator->work, text) || xs_out_of_memory(validator);
  }
}

static const char *skip_word(const char *p, const char *end) {
  while (end - p > XS_SCAN_SIZE && xs_leading_range(p, '!', '~') == XS_SCAN_SIZE) p += XS_SCAN_SIZE;
  while (p < end && !xs_is_space(*p)) p++;
  return p;
}

bool xs_long_value_take(xs_validator *validator, xs_string piece) {
  xs_long_value *value = validator->text.long_value;
  xs_whitespace rule = value->type->whitespace;
  for (const char *p = piece.data, *end = xs_end(piece); p < end;) {
    xs_string word = xs_span(p, rule == XS_PRESERVE ? end : skip_word(p, end));
    bool space = word.size ? value->space_due : rule == XS_REPLACE;
    if ((space && !take_normal(validator, value, XS_STR(" "))) || (word.size && !take_normal(validator, value, word)))
      return false;
    value->started |= word.size > 0;
    value->space_due = !word.size && value->started && rule == XS_COLLAPSE;
    p += word.size ? word.size : 1;
  }
  return true;
}

static bool find_fault(const xs_long_value *value, xs_fault *fault) {
  const xs_simple *type = value->type;
  bool is_base64 = type->kind == XS_BASE64_BINARY, is_hex_binary = type->kind == XS_HEX_BINARY;
  uint64_t length = is_base64 ? value->base64.size : value->length >> is_hex_binary;
  if (value->item_failed) {
    *fault = value->item_fault;
    fault->text = (xs_string){value->failed_item.data, value->failed_item.size};
    return true;
  }
  *fault = (xs_fault){XS_FAULT_SPELLING, type, {value->head.data, value->head.size}, .count = length};
  if (value->misspelled || (is_base64 && !xs_base64_is_whole(&value->base64)) || (is_hex_binary && value->length % 2))
    return true;
  fault->kind = XS_FAULT_LENGTH;
  if (type->has_length && (length < type->min_length || length > type->max_length)) return true;
  fault->kind = XS_FAULT_PATTERN;
  for (uint32_t i = 0; i < type->pattern_count && !fault->pattern; i++)
    if (!xs_matcher_accepts(&value->matchers[i])) fault->pattern = type->patterns[i];
  return fault->pattern != NULL;
}

bool xs_long_value_end(xs_validator *validator, const xs_subject *subject) {
  xs_long_value *value = validator->text.long_value;
  xs_fault fault;
  if (value->type->kind == XS_LIST && value->started && !end_item(validator, value)) return false;
  bool goes_on = !find_fault(value, &fault) || xs_report_fault(validator, subject, &fault);
  validator->text.long_value = NULL;
  if (!validator->is_worker)
    xs_arena_rewind(&validator->document.arena, value->mark); /* a worker's events lie above the mark */
  return goes_on;
}
