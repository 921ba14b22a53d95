/* The parts of direct code that are too rare or too large to inline. SPDX-License-Identifier: MIT-0 */
#include "xs_direct.h"

#include "xs_builder.h"
#include "xs_table_values.h"

/* The engine clears the scratch at each step; past this, direct code misses so that it does. */
enum { MOST_SCRATCH = 1024 * 1024 };

/* Where the white space changes at nearly every tag, guessing it costs more than it saves, and so does direct code. */
static void count_wrong_guess(xs_layout *layout, const char *p) {
  enum { SAMPLE = 32, CLOSE_TOGETHER = 72, IRREGULAR_TAGS = 4096 };
  if (++layout->wrong_guesses % SAMPLE) return;
  if ((uintptr_t)p - layout->sampled < SAMPLE * CLOSE_TOGETHER) layout->irregular_tags = IRREGULAR_TAGS;
  layout->sampled = (uintptr_t)p;
}

enum { LINE_END = 2, LONGEST_GUESSED_INDENT = 4 * XS_LANES - LINE_END };

/* Whether so many bytes, which are at least XS_SCAN_SIZE, are a line end and spaces. */
XS_INLINE bool is_long_indent(const char *p, size_t size) {
  const char *last = p + size - XS_LANES;
  xs_lanes head =
      xs_lanes_and(xs_lanes_equal(xs_lanes_load(p + LINE_END), ' '), xs_lanes_equal(xs_lanes_load(p + XS_LANES), ' '));
  xs_lanes tail = xs_lanes_and(xs_lanes_equal(xs_lanes_load(last - (XS_LANES - LINE_END)), ' '),
                               xs_lanes_equal(xs_lanes_load(last), ' '));
  return xs_lanes_leading(xs_lanes_and(head, tail)) == XS_LANES &&
         (xs_at(p, XS_STR("\n ")) || xs_at(p, XS_STR("\r\n")));
}

const char *xs_learn_indent(xs_reader *reader, xs_frame *frame, const char *p) {
  if (reader->limit - p > LONGEST_GUESSED_INDENT) {
    size_t guess = frame->indent.long_size;
    if (p[guess] != '<') guess = frame->parent->indent.long_size;
    if (guess && p[guess] == '<' && is_long_indent(p, guess)) return p + guess;
  }
  const char *tag = p + xs_leading_space(p);
  while (xs_is_space(*tag) && tag < reader->limit) tag += xs_leading_space(tag);
  if (tag >= reader->limit || *tag != '<') return NULL;
  xs_indent *indent = tag[1] == '/' ? &frame->parent->indent : &frame->indent;
  size_t size = (size_t)(tag - p);
  indent->long_size = size >= sizeof indent->words && size <= LONGEST_GUESSED_INDENT ? (uint32_t)size : 0;
  if (size >= sizeof indent->words) return tag;
  count_wrong_guess(&reader->layout, p);
  indent->size = (uint32_t)size;
  for (size_t i = 0; i < XS_INDENT_WORDS; i++) {
    indent->words[i] = xs_load64(p + i * sizeof(uint64_t));
    indent->masks[i] = xs_load64(xs_leading_ones(size + 1) + i * sizeof(uint64_t));
  }
  return tag;
}

const char *xs_last_space(const xs_reader *reader, const char *p) {
  while (p + 1 < reader->limit && xs_is_space(p[1])) p++;
  return p;
}

bool xs_copy_scanned(xs_reader *reader, xs_string *text) {
  xs_arena *arena = &reader->validator.document.arena;
  char *copy = arena->next;
  if (text->size > XS_SCAN_WINDOW || (uintptr_t)arena->limit - (uintptr_t)copy <= XS_SCAN_WINDOW + XS_ALIGNMENT)
    return xs_arena_copy(arena, text);
  memcpy(copy, text->data, XS_SCAN_SIZE);
  if (text->size > XS_SCAN_SIZE) memcpy(copy + XS_SCAN_SIZE, text->data + XS_SCAN_SIZE, XS_SCAN_WINDOW - XS_SCAN_SIZE);
  copy[text->size] = 0;
  arena->next = copy + ((text->size + XS_ALIGNMENT) & ~(size_t)(XS_ALIGNMENT - 1));
  text->data = copy;
  return true;
}

/* A text of one piece is only pointed at; more are joined in `work`. */
static bool add_piece(xs_reader *reader, xs_string *text, xs_string piece) {
  xs_validator *validator = &reader->validator;
  xs_buffer *work = &validator->work;
  if (!piece.size) return true;
  if (!text->size && piece.data != validator->xml.character) {
    *text = piece;
    return true;
  }
  if (!work->size && piece.data == xs_end(*text) && piece.data != validator->xml.character) {
    text->size += piece.size;
    return true;
  }
  if (!work->size && !xs_buffer_append(validator->heap, work, *text)) return false;
  if (!xs_buffer_append(validator->heap, work, piece)) return false;
  *text = xs_buffer_text(work);
  return true;
}

/* The character that a predefined entity or a line end stands for, and the size of that; 0 if it is neither. An
   entity's first two letters pick its row, so that no branch depends on which it is. */
XS_INLINE size_t read_usual_escape(const char *p, char *character) {
  enum { ROWS = 16 };
  static const struct escape {
    char text[sizeof(uint64_t)], character;
    uint8_t size;
  } line_end = {"\r\n", '\n', 2}, entities[ROWS] = {[('l' ^ 't') % ROWS] = {"&lt;", '<', 4},
                                                    [('g' ^ 't') % ROWS] = {"&gt;", '>', 4},
                                                    [('q' ^ 'u') % ROWS] = {"&quot;", '"', 6},
                                                    [('a' ^ 'm') % ROWS] = {"&amp;", '&', 5},
                                                    [('a' ^ 'p') % ROWS] = {"&apos;", '\'', 6}};
  const struct escape *escape = *p == '\r' ? &line_end : &entities[(unsigned char)(p[1] ^ p[2]) % ROWS];
  *character = escape->character;
  return (xs_load64(p) ^ xs_load64(escape->text)) & xs_load64(xs_leading_ones(escape->size)) ? 0 : escape->size;
}

/* ASCII that stands for itself. A bracket does, unless it may start "]]>". */
XS_INLINE xs_lanes mark_copied(const char *p, bool is_cdata) {
  xs_lanes bytes = xs_lanes_load(p);
  xs_lanes closers = xs_lanes_and(xs_lanes_equal(bytes, ']'), xs_lanes_equal(xs_lanes_load(p + 2), '>'));
  xs_lanes graphic = is_cdata ? xs_lanes_within(bytes, ' ', 0x7F) : xs_mark_text(bytes, '<');
  return xs_lanes_except(xs_lanes_or(graphic, xs_lanes_within(bytes, '\t', '\n')), closers);
}

/* Text in another script is the wide kernels' to take. */
XS_INLINE bool starts_with_ascii(const char *p) { return !(xs_load64(p) & xs_repeat_byte(0x80)); }

enum { TEXT_BLOCK = 4 * XS_LANES };

/* A bit for each byte of a block that does not stand for itself. */
XS_INLINE uint64_t stops_in_block(const char *p, bool is_cdata) {
  uint64_t copied = 0;
#if XS_GNU
#pragma GCC unroll 4
#endif
  for (size_t i = 0; i < TEXT_BLOCK; i += XS_LANES)
    copied |= (uint64_t)xs_lanes_bits(mark_copied(p + i, is_cdata)) << i;
  return ~copied;
}

/* Adds ASCII and the usual escapes to a text that is in `work`, in one pass. Returns where it has stopped.
   The blocks lie at fixed distances, so that the search for one escape does not wait for the last. */
XS_INLINE const char *copy_usual_text(xs_reader *reader, const char *p, bool is_cdata) {
  xs_buffer *work = &reader->validator.work;
  if (!xs_buffer_reserve(reader->validator.heap, work, 4 * TEXT_BLOCK)) return p;
  char *out = work->data + work->size, *last = work->data + work->capacity;
  bool goes_on = true;
  for (const char *block = p; reader->limit - block > 2 * TEXT_BLOCK && last - out > 2 * TEXT_BLOCK;) {
    for (uint64_t stops = stops_in_block(block, is_cdata); stops && goes_on; stops &= stops - 1) {
      const char *stop = block + xs_trailing_zeros(stops);
      memcpy(out, p, TEXT_BLOCK);
      out += stop - p;
      size_t size = read_usual_escape(stop, out);
      goes_on = size > 0;
      out += goes_on;
      p = stop + size;
    }
    block += TEXT_BLOCK;
    if (!goes_on) break;
    memcpy(out, p, TEXT_BLOCK);
    size_t rest = p < block ? (size_t)(block - p) : 0;
    out += rest;
    p += rest;
  }
  work->size = (size_t)(out - work->data);
  return p;
}

/* A CDATA section, or a comment if that needs no event. */
static bool decode_markup(xs_reader *reader, xs_string *text) {
  xs_tokenizer *xml = &reader->validator.xml;
  xs_string piece = XS_STR("");
  if (xs_at(xml->p, XS_STR("<!--"))) return !reader->validator.emits && xs_read_comment(xml, &piece);
  if (!xs_skip(&xml->p, XS_STR("<![CDATA["))) return false;
  while (piece.data) {
    if (reader->validator.work.size && xml->p < reader->limit && starts_with_ascii(xml->p)) {
      xml->p = copy_usual_text(reader, xml->p, true);
      *text = xs_buffer_text(&reader->validator.work);
    }
    if (xml->p >= reader->limit || !xs_read_cdata(xml, &piece) || !add_piece(reader, text, piece)) return false;
  }
  return true;
}

/* Adds the pieces from `p` on. It knows no entities, so the tokenizer changes nothing but its place. */
static XS_NOINLINE const char *decode_text(xs_reader *reader, const char *p, xs_string *text) {
  enum { MANY_PIECES = 8 }; /* blocks pay only where escapes are frequent */
  xs_tokenizer *xml = &reader->validator.xml;
  reader->validator.work.size = 0;
  xml->p = p;
  for (size_t count = 0; xml->p < reader->limit; count++) {
    xs_string piece = {0};
    if (count >= MANY_PIECES && reader->validator.work.size && starts_with_ascii(xml->p)) {
      xml->p = copy_usual_text(reader, xml->p, false);
      *text = xs_buffer_text(&reader->validator.work);
      if (xml->p >= reader->limit) break;
    }
    if (*xml->p == '<') {
      if (xml->p[1] != '!') return xml->p;
      if (!decode_markup(reader, text)) break;
    } else if (!(*xml->p == '&' ? xs_read_reference(xml, 0, &piece) : xs_read_text(xml, &piece)) ||
               !add_piece(reader, text, piece)) {
      break;
    }
  }
  return NULL;
}

static const char *decode_attribute(xs_reader *reader, const char *p, xs_string *text) {
  xs_tag_attribute attribute;
  const char *next = xs_past_attribute_value(&reader->validator.xml, p - 1, &attribute);
  if (!next || next > reader->limit || !xs_decode_attribute_value(&reader->validator.xml, &attribute.value))
    return NULL;
  *text = attribute.value;
  return next - 1;
}

static XS_NOINLINE const char *decode(xs_reader *reader, const char *stop, char close, xs_string *text) {
  const xs_dtd *dtd = &reader->validator.xml.dtd;
  if (dtd->entities.count || dtd->has_parameter_references) return NULL;
  stop = close == '<' ? decode_text(reader, stop, text) : decode_attribute(reader, text->data, text);
  reader->validator.error.code = 0; /* the engine will find it again */
  return stop;
}

/* The text starts at `start`, and stands for itself up to `p`. */
XS_INLINE const char *read_rest_of_text(xs_reader *reader, const char *start, const char *p, char close,
                                        xs_string *text) {
  const char *end = reader->validator.xml.end;
  const char *stop = close == '<' ? xs_skip_text(p, end) : xs_skip_attribute_text(p, end, close);
  *text = xs_span(start, stop);
  if (stop >= reader->limit) return NULL;
  return XS_LIKELY(*stop == close && stop[1] != '!') ? stop : decode(reader, stop, close, text);
}

XS_INLINE const char *read_text(xs_reader *reader, const char *p, char close, xs_string *text) {
  return read_rest_of_text(reader, p, p, close, text);
}

const char *xs_read_any_text(xs_reader *reader, const char *p, char close, xs_string *text) {
  *text = xs_span(p, xs_scan_plain(p, close));
  return close != '<' && *xs_end(*text) == close ? xs_end(*text) : read_text(reader, p, close, text);
}

const char *xs_take_mixed_text(xs_reader *reader, xs_frame *frame, const char *p) {
  xs_validator *validator = &reader->validator;
  xs_string text;
  p += xs_at(p, XS_STR("\r\n")); /* CR LF stands for its LF alone, so the text needs no copy */
  bool may_only_indent = *p == '\n';
  const char *tag = may_only_indent ? p + xs_leading_ranges(p, '\t', '\n', ' ', ' ', ' ', ' ') : p;
  text = xs_span(p, tag);
  if (*tag != '<' || tag[1] == '!' || tag >= reader->limit) tag = read_rest_of_text(reader, p, tag, '<', &text);
  if (!tag || tag[1] == '?') return NULL;
  if (validator->builds) return !text.size || xs_build_text(validator, frame, text) ? tag : NULL;
  if (!validator->emits) return tag;
  xs_set_event_element(validator, frame->element, frame->parent);
  return xs_emit_text(validator, text) ? tag : NULL;
}

/* The decoder checks each byte of base64, so only its end is sought. An event needs its line ends made plain. */
static const char *read_base64(xs_reader *reader, const char *p, xs_string *text) {
  const char *stop = p < reader->limit ? memchr(p, '<', (size_t)(reader->limit - p)) : NULL;
  if (!stop) return NULL;
  *text = xs_span(p, stop);
  return stop[1] == '!' || (reader->validator.emits && memchr(p, '\r', text->size)) ? read_text(reader, p, '<', text)
                                                                                    : stop;
}

/* Leaves the value's text in the event. */
XS_INLINE const char *read_value_text(xs_reader *reader, const xs_simple *type, const char *p, char close) {
  xs_validator *validator = &reader->validator;
  xs_arena *scratch = &validator->xml.scratch;
  if (XS_UNLIKELY(scratch->blocks)) {
    if (validator->attributes.size <= (close == '<' ? 0 : sizeof(xs_attribute)))
      xs_arena_clear(scratch);
    else if (scratch->blocks->size > MOST_SCRATCH)
      return NULL;
  }
  bool bare = type->kind == XS_BASE64_BINARY && close == '<' && !type->pattern_count;
  return bare ? read_base64(reader, p, &validator->event.text) : read_text(reader, p, close, &validator->event.text);
}

const char *xs_direct_value(xs_reader *reader, const xs_simple *type, const char *p, char close, xs_value *value) {
  xs_validator *validator = &reader->validator;
  bool is_only_checked = type->kind == XS_LIST && !validator->builds && !validator->emits;
  const char *stop = is_only_checked ? xs_scan_list(reader, type, p, close, NULL) : NULL;
  if (stop) return stop;
  stop = read_value_text(reader, type, p, close);
  xs_fault fault;
  if (!stop || (!validator->builds && validator->event.text.size > validator->options.max_held_value)) return NULL;
  return xs_read_value(validator, type, validator->event.text, value, &fault) ? stop : NULL;
}

const char *xs_direct_check(xs_reader *reader, const xs_simple *type, const char *p, char close) {
  return xs_direct_value(reader, type, p, close, &reader->validator.event.value);
}

bool xs_direct_keep(xs_reader *reader, const xs_simple *type, const xs_value *value, void *place) {
  return !xs_needs_text(type, value) && xs_store(&reader->validator.document, type, value, place);
}

static XS_NOINLINE bool store_text(xs_reader *reader, const xs_simple *type, xs_string text, void *place) {
  xs_value value;
  xs_fault fault;
  return xs_read_value(&reader->validator, type, text, &value, &fault) && xs_direct_keep(reader, type, &value, place);
}

const char *xs_direct_store(xs_reader *reader, const xs_simple *type, const char *p, char close, void *place) {
  const char *stop = type->kind == XS_LIST ? xs_scan_list(reader, type, p, close, place) : NULL;
  if (stop) return stop;
  stop = read_value_text(reader, type, p, close);
  if (!stop) return NULL;
  xs_string text = reader->validator.event.text;
  bool is_free = type->shortcut == XS_SHORTCUT_TEXT && xs_takes_as_it_is(type, text);
  return (is_free ? xs_store_string(&reader->validator.document, text, place) : store_text(reader, type, text, place))
             ? stop
             : NULL;
}

bool xs_direct_nothing(xs_reader *reader, const xs_simple *type, void *out) {
  xs_validator *validator = &reader->validator;
  xs_fault fault;
  validator->event.text = XS_STR("");
  return validator->builds ? store_text(reader, type, XS_STR(""), out)
                           : xs_read_value(validator, type, XS_STR(""), out, &fault);
}
