/* The parts of direct code that are too rare or too large to inline. SPDX-License-Identifier: MIT-0 */
#include "xs_direct.h"

#include "xs_builder.h"
#include "xs_simple.h"

/* The engine clears the scratch at each step; past this, direct code misses so that it does. */
enum { MOST_SCRATCH = 1024 * 1024 };

const uint64_t xs_ones_then_zeros[2 * XS_INDENT_WORDS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};

const char *xs_learn_indent(xs_parser *parser, xs_frame *frame, const char *p) {
  const char *tag = p + xs_run_of_space(p);
  if (*tag != '<') tag = xs_skip_space(tag, parser->limit);
  if (tag >= parser->limit || *tag != '<') return NULL;
  xs_indent *indent = tag[1] == '/' ? &frame->parent->indent : &frame->indent;
  size_t size = (size_t)(tag - p);
  if (size >= sizeof indent->words) return tag;
  indent->size = size;
  for (size_t i = 0; i < XS_INDENT_WORDS; i++) {
    indent->words[i] = xs_load64(p + i * sizeof(uint64_t));
    indent->masks[i] = xs_load64(xs_leading_ones(size + 1) + i * sizeof(uint64_t));
  }
  return tag;
}

const char *xs_last_space(const xs_parser *parser, const char *p) {
  while (p + 1 < parser->limit && xs_is_space(p[1])) p++;
  return p;
}

bool xs_copy_scanned(xs_parser *parser, xs_string *text) {
  xs_arena *arena = &parser->arena;
  char *copy = arena->next;
  if ((uintptr_t)arena->limit - (uintptr_t)copy <= XS_SCAN_WINDOW + XS_ALIGNMENT) return xs_arena_copy(arena, text);
  memcpy(copy, text->data, XS_RUN);
  if (text->size > XS_RUN) memcpy(copy + XS_RUN, text->data + XS_RUN, XS_SCAN_WINDOW - XS_RUN);
  copy[text->size] = 0;
  arena->next = copy + ((text->size + XS_ALIGNMENT) & ~(size_t)(XS_ALIGNMENT - 1));
  text->data = copy;
  return true;
}

/* Joins the pieces of a text. It knows no entities, so the reader changes nothing but its place. */
static const char *decode_text(xs_parser *parser, const char *p, xs_string *text) {
  xs_reader *reader = &parser->reader;
  parser->work.size = 0;
  reader->p = p;
  for (xs_string piece = *text;;) {
    if (!xs_buffer_append(&parser->heap, &parser->work, piece) || reader->p >= parser->limit) return NULL;
    if (*reader->p == '<') break;
    if (!(*reader->p == '&' ? xs_read_reference(reader, 0, &piece) : xs_read_text(reader, &piece))) return NULL;
  }
  *text = xs_buffer_text(&parser->work);
  return reader->p;
}

static const char *decode_attribute(xs_parser *parser, const char *p, xs_string *text) {
  xs_tag_attribute attribute;
  const char *next = xs_past_attribute_value(&parser->reader, p - 1, &attribute);
  if (!next || next > parser->limit || !xs_decode_attribute_value(&parser->reader, &attribute.value)) return NULL;
  *text = attribute.value;
  return next - 1;
}

static const char *read_text(xs_parser *parser, const char *p, char close, xs_string *text) {
  const xs_reader *reader = &parser->reader;
  const char *stop = close == '<' ? xs_skip_text(p, reader->end) : xs_skip_attribute_text(p, reader->end, close);
  *text = xs_span(p, stop);
  if (stop >= parser->limit) return NULL;
  if (*stop == close) return stop;
  if (reader->dtd.entities.count || reader->dtd.has_parameter_references) return NULL;
  stop = close == '<' ? decode_text(parser, stop, text) : decode_attribute(parser, p, text);
  parser->error.code = 0; /* the engine will find it again */
  return stop;
}

const char *xs_take_mixed_text(xs_parser *parser, xs_frame *frame, const char *p) {
  xs_string text;
  const char *tag = read_text(parser, p, '<', &text);
  if (!tag || tag[1] == '!' || tag[1] == '?') return NULL;
  if (parser->builds) return xs_build_text(parser, frame, text) ? tag : NULL;
  if (!parser->emits) return tag;
  xs_aim_events(parser, frame->element, frame->parent);
  return xs_emit_text(parser, text) ? tag : NULL;
}

/* The decoder checks each byte of base64, so only its end is sought. An event needs its line ends made plain. */
static const char *read_base64(xs_parser *parser, const char *p, xs_string *text) {
  const char *stop = p < parser->limit ? memchr(p, '<', (size_t)(parser->limit - p)) : NULL;
  if (!stop) return NULL;
  *text = xs_span(p, stop);
  return parser->emits && memchr(p, '\r', text->size) ? read_text(parser, p, '<', text) : stop;
}

const char *xs_direct_value(xs_parser *parser, const xs_simple *type, const char *p, char close, xs_value *value) {
  xs_arena *scratch = &parser->reader.scratch;
  bool others_pending = parser->attributes.size > (close == '<' ? 0 : sizeof(xs_attribute));
  if (scratch->blocks && !others_pending) xs_arena_clear(scratch);
  if (scratch->blocks && scratch->blocks->size > MOST_SCRATCH) return NULL;
  xs_string *text = &parser->event.text;
  text->size = 0;
  bool bare = type->kind == XS_BASE64_BINARY && close == '<' && !type->pattern_count;
  const char *stop = bare ? read_base64(parser, p, text) : read_text(parser, p, close, text);
  xs_fault fault;
  if (!parser->builds && text->size > parser->options.max_held_value) return NULL;
  return stop && xs_read_value(parser, type, *text, value, &fault) ? stop : NULL;
}

const char *xs_direct_check(xs_parser *parser, const xs_simple *type, const char *p, char close) {
  return xs_direct_value(parser, type, p, close, &parser->event.value);
}

const char *xs_direct_store(xs_parser *parser, const xs_simple *type, const char *p, char close, void *place) {
  xs_value value;
  const char *stop = xs_direct_value(parser, type, p, close, &value);
  return stop && !xs_needs_text(type, &value) && xs_store(parser, type, &value, place) ? stop : NULL;
}
