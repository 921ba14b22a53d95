/* The parts of direct code that are too rare or too large to inline. SPDX-License-Identifier: MIT-0 */
#include "xs_direct.h"

#include "xs_builder.h"

/* The engine clears the scratch at each step; past this, direct code misses so that it does. */
enum { MOST_SCRATCH = 1024 * 1024 };

const uint64_t xs_ones_then_zeros[2 * XS_INDENT_WORDS] = {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};

/* Where the white space changes at nearly every tag, guessing it costs more than it saves, and so does direct code. */
static void count_wrong_guess(xs_layout *layout, const char *p) {
  enum { SAMPLE = 32, CLOSE_TOGETHER = 72, IRREGULAR_TAGS = 4096 };
  if (++layout->wrong_guesses % SAMPLE) return;
  if ((uintptr_t)p - layout->sampled < SAMPLE * CLOSE_TOGETHER) layout->irregular_tags = IRREGULAR_TAGS;
  layout->sampled = (uintptr_t)p;
}

const char *xs_learn_indent(xs_parser *parser, xs_frame *frame, const char *p) {
  const char *tag = p + xs_run_of_space(p);
  if (*tag != '<') tag = xs_skip_space(tag, parser->limit);
  if (tag >= parser->limit || *tag != '<') return NULL;
  xs_indent *indent = tag[1] == '/' ? &frame->parent->indent : &frame->indent;
  size_t size = (size_t)(tag - p);
  if (size >= sizeof indent->words) return tag;
  count_wrong_guess(&parser->layout, p);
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

/* A text of one piece is only pointed at; more are joined in `work`. */
static bool add_piece(xs_parser *parser, xs_string *text, xs_string piece) {
  xs_buffer *work = &parser->work;
  if (!piece.size) return true;
  if (!text->size && piece.data != parser->reader.character) {
    *text = piece;
    return true;
  }
  if (!work->size && !xs_buffer_append(&parser->heap, work, *text)) return false;
  if (!xs_buffer_append(&parser->heap, work, piece)) return false;
  *text = xs_buffer_text(work);
  return true;
}

/* A CDATA section, or a comment if that needs no event. */
static bool decode_markup(xs_parser *parser, xs_string *text) {
  xs_reader *reader = &parser->reader;
  xs_string piece = XS_STR("");
  if (xs_at(reader->p, XS_STR("<!--"))) return !parser->emits && xs_read_comment(reader, &piece);
  if (!xs_skip(&reader->p, XS_STR("<![CDATA["))) return false;
  while (piece.data)
    if (reader->p >= parser->limit || !xs_read_cdata(reader, &piece) || !add_piece(parser, text, piece)) return false;
  return true;
}

/* Adds the pieces from `p` on. It knows no entities, so the reader changes nothing but its place. */
static XS_NOINLINE const char *decode_text(xs_parser *parser, const char *p, xs_string *text) {
  xs_reader *reader = &parser->reader;
  parser->work.size = 0;
  for (reader->p = p; reader->p < parser->limit;) {
    xs_string piece = {0};
    if (*reader->p == '<') {
      if (reader->p[1] != '!') return reader->p;
      if (!decode_markup(parser, text)) break;
    } else if (!(*reader->p == '&' ? xs_read_reference(reader, 0, &piece) : xs_read_text(reader, &piece)) ||
               !add_piece(parser, text, piece)) {
      break;
    }
  }
  return NULL;
}

static const char *decode_attribute(xs_parser *parser, const char *p, xs_string *text) {
  xs_tag_attribute attribute;
  const char *next = xs_past_attribute_value(&parser->reader, p - 1, &attribute);
  if (!next || next > parser->limit || !xs_decode_attribute_value(&parser->reader, &attribute.value)) return NULL;
  *text = attribute.value;
  return next - 1;
}

static XS_NOINLINE const char *decode(xs_parser *parser, const char *stop, char close, xs_string *text) {
  const xs_dtd *dtd = &parser->reader.dtd;
  if (dtd->entities.count || dtd->has_parameter_references) return NULL;
  stop = close == '<' ? decode_text(parser, stop, text) : decode_attribute(parser, text->data, text);
  parser->error.code = 0; /* the engine will find it again */
  return stop;
}

XS_INLINE const char *read_text(xs_parser *parser, const char *p, char close, xs_string *text) {
  const char *end = parser->reader.end;
  const char *stop = close == '<' ? xs_skip_text(p, end) : xs_skip_attribute_text(p, end, close);
  *text = xs_span(p, stop);
  if (stop >= parser->limit) return NULL;
  return XS_LIKELY(*stop == close && stop[1] != '!') ? stop : decode(parser, stop, close, text);
}

const char *xs_take_mixed_text(xs_parser *parser, xs_frame *frame, const char *p) {
  xs_string text;
  const char *tag = read_text(parser, p, '<', &text);
  if (!tag || tag[1] == '?') return NULL;
  if (parser->builds) return !text.size || xs_build_text(parser, frame, text) ? tag : NULL;
  if (!parser->emits) return tag;
  xs_aim_events(parser, frame->element, frame->parent);
  return xs_emit_text(parser, text) ? tag : NULL;
}

/* The decoder checks each byte of base64, so only its end is sought. An event needs its line ends made plain. */
static const char *read_base64(xs_parser *parser, const char *p, xs_string *text) {
  const char *stop = p < parser->limit ? memchr(p, '<', (size_t)(parser->limit - p)) : NULL;
  if (!stop) return NULL;
  *text = xs_span(p, stop);
  return stop[1] == '!' || (parser->emits && memchr(p, '\r', text->size)) ? read_text(parser, p, '<', text) : stop;
}

/* Leaves the value's text in the event. */
XS_INLINE const char *read_value_text(xs_parser *parser, const xs_simple *type, const char *p, char close) {
  xs_arena *scratch = &parser->reader.scratch;
  if (XS_UNLIKELY(scratch->blocks)) {
    if (parser->attributes.size <= (close == '<' ? 0 : sizeof(xs_attribute)))
      xs_arena_clear(scratch);
    else if (scratch->blocks->size > MOST_SCRATCH)
      return NULL;
  }
  bool bare = type->kind == XS_BASE64_BINARY && close == '<' && !type->pattern_count;
  return bare ? read_base64(parser, p, &parser->event.text) : read_text(parser, p, close, &parser->event.text);
}

const char *xs_direct_value(xs_parser *parser, const xs_simple *type, const char *p, char close, xs_value *value) {
  const char *stop = read_value_text(parser, type, p, close);
  xs_fault fault;
  if (!stop || (!parser->builds && parser->event.text.size > parser->options.max_held_value)) return NULL;
  return xs_read_value(parser, type, parser->event.text, value, &fault) ? stop : NULL;
}

const char *xs_direct_check(xs_parser *parser, const xs_simple *type, const char *p, char close) {
  return xs_direct_value(parser, type, p, close, &parser->event.value);
}

bool xs_direct_keep(xs_parser *parser, const xs_simple *type, const xs_value *value, void *place) {
  return !xs_needs_text(type, value) && xs_store(parser, type, value, place);
}

static XS_NOINLINE bool store_text(xs_parser *parser, const xs_simple *type, xs_string text, void *place) {
  xs_value value;
  xs_fault fault;
  return xs_read_value(parser, type, text, &value, &fault) && xs_direct_keep(parser, type, &value, place);
}

const char *xs_direct_store(xs_parser *parser, const xs_simple *type, const char *p, char close, void *place) {
  const char *stop = read_value_text(parser, type, p, close);
  if (!stop) return NULL;
  xs_string text = parser->event.text;
  bool is_free = type->shortcut == XS_SHORTCUT_TEXT && xs_takes_as_it_is(type, text);
  return (is_free ? xs_store_string(parser, text, place) : store_text(parser, type, text, place)) ? stop : NULL;
}

bool xs_direct_nothing(xs_parser *parser, const xs_simple *type, void *out) {
  xs_fault fault;
  parser->event.text = XS_STR("");
  return parser->builds ? store_text(parser, type, XS_STR(""), out)
                        : xs_read_value(parser, type, XS_STR(""), out, &fault);
}
