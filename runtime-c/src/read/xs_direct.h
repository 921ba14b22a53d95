/* The vocabulary of generated direct code. SPDX-License-Identifier: MIT-0

   A step starts only before `reader->limit`, and then reads up to the schema's window without further tests. Direct
   code reports nothing: whatever it does not expect is a miss, and the engine takes that step. */
#ifndef XS_DIRECT_H
#define XS_DIRECT_H

#include "xs_convert.h"
#include "xs_events.h"
#include "xs_lookup.h"
#include "xs_pattern.h"
#include "xs_reader.h"
#include "xs_scan.h"
#include "xs_shortcuts.h"
#include "xs_simple.h"
#include "xs_store.h"
#include "xs_text.h"

/* Recursive types return to the driver at every such depth, which bounds the C stack. */
enum { XS_DIRECT_NESTING = 16 };

XS_INLINE bool xs_has_room(xs_reader *reader, const char *p) {
#ifdef XS_FORCE_MISSES
  if (reader->steps_to_miss && !--reader->steps_to_miss) return false;
#endif
  return XS_LIKELY(p < reader->limit);
}

/* Frames */

/* Hands `frame` to the engine, to go on at `p`. */
XS_INLINE const char *xs_miss(xs_reader *reader, xs_frame *frame, const char *p) {
  reader->validator.frame = frame;
  reader->validator.xml.p = p;
  return NULL;
}

XS_INLINE void xs_enter(xs_frame *child, const xs_element *element, const xs_type *type, const xs_prefix *prefix,
                        uint64_t index, void *object) {
  child->element = element;
  child->type = type;
  child->object = object;
  child->index = index;
  child->binding = prefix->binding;
  xs_save(child, 0, 0);
}

/* White space between tags. Guessing that it repeats turns a long data dependency into a predicted branch. */

XS_INLINE uint64_t xs_indent_difference(const xs_indent *indent, const char *p, size_t word) {
  return (xs_load64(p + word * sizeof(uint64_t)) ^ indent->words[word]) & indent->masks[word];
}

XS_INLINE bool xs_skip_indent(const xs_indent *indent, const char **p) {
  if (xs_indent_difference(indent, *p, 0) | xs_indent_difference(indent, *p, 1)) return false;
  if (indent->size >= 2 * sizeof(uint64_t) &&
      (xs_indent_difference(indent, *p, 2) | xs_indent_difference(indent, *p, 3)))
    return false;
  *p += indent->size;
  return true;
}

/* Returns the next "<", or NULL, and remembers the white space before it. */
const char *xs_learn_indent(xs_reader *reader, xs_frame *frame, const char *p);

/* Moves to the next "<", where the flags say what may stand: a child, the frame's end tag, or either. */
enum { XS_CHILD = 1, XS_END_TAG = 2 };
XS_INLINE bool xs_next_tag(xs_reader *reader, xs_frame *frame, const char **p, int expected) {
  if (!xs_has_room(reader, *p)) return false;
  if (expected & XS_CHILD && XS_LIKELY(xs_skip_indent(&frame->indent, p))) return true;
  if (expected & XS_END_TAG && XS_LIKELY(xs_skip_indent(&frame->parent->indent, p))) return true;
  const char *tag = xs_learn_indent(reader, frame, *p);
  if (tag) *p = tag;
  return tag != NULL;
}

/* The same in mixed content, where it takes the text before the tag. */
const char *xs_take_mixed_text(xs_reader *reader, xs_frame *frame, const char *p);
XS_INLINE bool xs_next_mixed_tag(xs_reader *reader, xs_frame *frame, const char **p) {
  if (!xs_has_room(reader, *p)) return false;
  const char *tag = **p == '<' ? *p : xs_take_mixed_text(reader, frame, *p);
  if (tag) *p = tag;
  return tag != NULL;
}

/* Tags. Each compares with constants, and moves `*next` past what it matched. */

XS_INLINE bool xs_at(const char *p, xs_string literal) {
  const char *text = literal.data;
  size_t size = literal.size;
  if (size <= XS_LANES || size > 3 * XS_LANES) return xs_same_bytes(p, text, size);
  size_t middle = size > XS_SCAN_SIZE ? XS_LANES : size - XS_LANES;
  return xs_same_bytes(p, text, XS_LANES) && xs_same_bytes(p + XS_LANES, text + XS_LANES, middle) &&
         xs_same_bytes(p + XS_LANES + middle, text + XS_LANES + middle, size - XS_LANES - middle);
}

XS_INLINE bool xs_at_name(const char *p, const xs_prefix *prefix, xs_string name, const char **next) {
  const char *local = p + prefix->size;
  if (!xs_at(local, name) || XS_UNLIKELY((xs_load64(p) & prefix->mask) != prefix->word)) return false;
  *next = local + name.size;
  return true;
}

/* At "<": `name` has its ">", or is followed by attributes. */
XS_INLINE bool xs_opens(const char *p, const xs_prefix *prefix, xs_string name, const char **next) {
  return xs_at_name(p + 1, prefix, name, next);
}

XS_INLINE bool xs_opens_with_attributes(const char *p, const xs_prefix *prefix, xs_string name, const char **next) {
  return xs_opens(p, prefix, name, next) && ((unsigned char)**next <= ' ' || **next == '>' || **next == '/');
}

XS_INLINE bool xs_closes(const char **p, const xs_prefix *prefix, xs_string name) {
  return XS_LIKELY(xs_at(*p, XS_STR("</")) && xs_at_name(*p + 2, prefix, name, p));
}

XS_INLINE bool xs_skip(const char **p, xs_string literal) {
  if (!xs_at(*p, literal)) return false;
  *p += literal.size;
  return true;
}

/* From white space in a tag to its last byte. */
const char *xs_last_space(const xs_reader *reader, const char *p);

/* Values. Each reader returns where the value's `close` stands: the "<" after it, or its closing quote. */

/* The readers of any spelling of any type that needs no context, for the three modes; NULL if it is not valid. */
const char *xs_direct_check(xs_reader *reader, const xs_simple *type, const char *p, char close);
const char *xs_direct_value(xs_reader *reader, const xs_simple *type, const char *p, char close, xs_value *value);
const char *xs_direct_store(xs_reader *reader, const xs_simple *type, const char *p, char close, void *place);

/* Either of the last two, as the mode asks; and the same for the value of an element that is written as one tag. */
XS_INLINE const char *xs_direct_read(xs_reader *reader, const xs_simple *type, const char *p, char close, void *out) {
  return reader->validator.builds ? xs_direct_store(reader, type, p, close, out)
                                  : xs_direct_value(reader, type, p, close, out);
}
bool xs_direct_nothing(xs_reader *reader, const xs_simple *type, void *out);

/* A value's text alone, with references replaced. It may lie in the scratch. */
const char *xs_read_any_text(xs_reader *reader, const char *p, char close, xs_string *text);

/* Stores a value, unless it needs extras. */
bool xs_direct_keep(xs_reader *reader, const xs_simple *type, const xs_value *value, void *place);

/* Printable ASCII that needs no decoding. */
XS_INLINE const char *xs_scan_plain(const char *p, char close) {
  size_t size = xs_leading_text(p, (char)(close == '<' ? ']' : close));
  if (XS_UNLIKELY(size == XS_SCAN_SIZE)) size += xs_leading_text(p + XS_SCAN_SIZE, (char)(close == '<' ? ']' : close));
  return p + size;
}

/* xs_keep for text that has been scanned, whose window may be read whole. */
bool xs_copy_scanned(xs_reader *reader, xs_string *text);
XS_INLINE bool xs_keep_scanned(xs_reader *reader, xs_string *text) {
  return XS_LIKELY(xs_may_borrow(&reader->validator.document, text->data)) || xs_copy_scanned(reader, text);
}

/* One counted class of a pattern, given how many such characters stand at `*p`. */
XS_INLINE bool xs_take_class(const char **p, size_t run, size_t min, size_t max) {
  *p += min == max || run > max ? max : run;
  return XS_LIKELY(run >= min);
}

/* Text of up to eight bytes as one word, to compare with those of an enumeration without a branch. */
XS_INLINE uint64_t xs_scanned_word(xs_string text) {
  if (text.size >= sizeof(uint64_t)) return text.size == sizeof(uint64_t) ? xs_load64(text.data) : UINT64_MAX;
  return xs_load64(text.data) & ((UINT64_C(1) << 8 * text.size) - 1);
}

XS_INLINE uint64_t xs_word(xs_string literal) {
  char padded[sizeof(uint64_t)] = {0};
  memcpy(padded, literal.data, literal.size);
  return xs_load64(padded);
}

/* Structs */

/* Compilers make a slow string instruction of a longer memset, so it is cut into pieces that become plain stores. */
XS_INLINE void *xs_cleared(void *object, size_t size) {
  enum { PIECE = 64 };
  char *p = object;
  if (!p || size > 8 * PIECE) return p ? memset(p, 0, size) : NULL;
#if XS_GNU
#pragma GCC unroll 8
#endif
  for (size_t done = 0; done < size; done += PIECE) memset(p + done, 0, size - done < PIECE ? size - done : PIECE);
  return p;
}

XS_INLINE void *xs_new_object(xs_reader *reader, size_t size) {
  return xs_cleared(xs_arena_take(&reader->validator.document.arena, size), size);
}

XS_INLINE void *xs_new_item(xs_reader *reader, xs_frame *frame, size_t array_offset, size_t size) {
  return xs_cleared(xs_item_room(&reader->validator, frame, (uint32_t)array_offset + 1, (uint32_t)size), size);
}

XS_INLINE void xs_keep_item(xs_frame *frame, size_t size) { xs_array_keep(&frame->open_array, size); }

XS_INLINE bool xs_close_items(xs_reader *reader, xs_frame *frame) {
  return xs_close_array_of(&reader->validator, frame);
}

/* Events */

XS_INLINE xs_value *xs_add_attribute(xs_reader *reader, const xs_attribute_use *use) {
  xs_validator *validator = &reader->validator;
  xs_attribute *attribute = (xs_attribute *)(void *)(validator->attributes.data + validator->attributes.size);
  validator->attributes.size += sizeof *attribute;
  attribute->id = use->id;
  attribute->name = &use->name;
  return &attribute->value;
}

XS_INLINE void xs_describe(xs_reader *reader, xs_value *value, xs_kind kind, int enumerator, xs_string text) {
  value->kind = (uint16_t)kind;
  value->member = 0;
  value->enumerator = enumerator;
  value->text = text;
  reader->validator.event.text = text;
}

XS_INLINE bool xs_start_event(xs_reader *reader, const xs_frame *parent, const xs_element *element) {
  xs_set_event_element(&reader->validator, element, parent);
  return xs_emit_start(&reader->validator);
}

/* The same for a tag that can have no attributes. */
XS_INLINE bool xs_bare_start_event(xs_reader *reader, const xs_frame *parent, const xs_element *element) {
  xs_validator *validator = &reader->validator;
  xs_set_event_element(validator, element, parent);
  validator->event.attributes.count = 0;
  return xs_emit(validator, XS_START);
}

XS_INLINE bool xs_end_event(xs_reader *reader, const xs_frame *parent, const xs_element *element) {
  xs_validator *validator = &reader->validator;
  xs_set_event_element(validator, element, parent);
  validator->event.value.kind = XS_NO_VALUE;
  return xs_emit(validator, XS_END);
}

/* A reader has left the text and the value in the event. */
XS_INLINE bool xs_value_events(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  return (!validator->event.text.size || xs_emit(validator, XS_TEXT)) && xs_emit(validator, XS_END);
}

XS_INLINE bool xs_leaf_events(xs_reader *reader, const xs_frame *parent, const xs_element *element) {
  return xs_start_event(reader, parent, element) && xs_value_events(reader);
}

#endif
