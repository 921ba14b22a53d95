/* Summarises a range that comes in pieces. SPDX-License-Identifier: MIT-0 */
#include "xs_summary.h"

#include "xs_checksum.h"
#include "xs_parser.h"
#include "xs_text.h"

enum { MOST_PENDING = 64 << 20 };

/* A cursor counts the characters of UTF-8, and here each byte is one. */
static size_t uncounted_in_last_line(xs_string bytes) {
  const char *line = xs_end(bytes);
  while (line > bytes.data && line[-1] != '\n' && line[-1] != '\r') line--;
  xs_string last = xs_span(line, xs_end(bytes));
  return last.size - xs_count_characters(last);
}

static void extend_over(xs_summarizer *summarizer, xs_string bytes) {
  xs_extent *extent = &summarizer->extent;
  xs_cursor cursor = {.at = bytes.data, .position = extent->position};
  xs_cursor_advance(&cursor, xs_end(bytes));
  if (summarizer->has_single_bytes) cursor.position.column += uncounted_in_last_line(bytes);
  extent->position = cursor.position;
  extent->checksum += xs_checksum(bytes, extent->end);
  extent->end += bytes.size;
}

/* The states soon agree, or wait for a closer that never comes, so most bytes are skimmed for tags once. */
static void skim_in_each_state(xs_summarizer *summarizer, xs_string bytes) {
  xs_heap *heap = &summarizer->heap;
  xs_outline *outlines = summarizer->outlines;
  bool is_extended[XS_LEXICAL_STATES] = {0};
  if (!bytes.size) return;
  for (size_t first = 0; first < XS_LEXICAL_STATES; first++) {
    if (is_extended[first] || outlines[first].is_lost) continue;
    xs_lexical_state state = (xs_lexical_state)outlines[first].state;
    xs_skim(heap, summarizer->room, bytes, summarizer->extent.end, state, &summarizer->skimmed);
    for (size_t i = first; i < XS_LEXICAL_STATES; i++) {
      if (is_extended[i] || outlines[i].state != (uint32_t)state) continue;
      xs_outline_append(heap, &outlines[i], &summarizer->skimmed);
      is_extended[i] = true;
    }
  }
  extend_over(summarizer, bytes);
}

static void add_pending(xs_summarizer *summarizer, xs_string bytes) {
  if (summarizer->pending.size < MOST_PENDING && xs_buffer_append(&summarizer->heap, &summarizer->pending, bytes))
    return;
  for (size_t i = 0; i < XS_LEXICAL_STATES; i++) summarizer->outlines[i].is_lost = true;
  summarizer->is_done = true;
}

static void skim_pending(xs_summarizer *summarizer) {
  skim_in_each_state(summarizer, xs_buffer_text(&summarizer->pending));
  summarizer->pending.size = 0;
}

/* Skims all up to the last "<", and keeps the rest. */
static void skim_whole_tags(xs_summarizer *summarizer, xs_string bytes) {
  const char *first = memchr(bytes.data, '<', bytes.size), *last = bytes.data;
  if (first) {
    for (last = xs_end(bytes) - 1; *last != '<';) last--;
    add_pending(summarizer, xs_span(bytes.data, first));
    skim_pending(summarizer);
    skim_in_each_state(summarizer, xs_span(first, last));
  }
  add_pending(summarizer, xs_span(last, xs_end(bytes)));
}

static void summarize_piece(xs_summarizer *summarizer, xs_string piece) {
  uint64_t offset = summarizer->wanted, before_limit = summarizer->limit > offset ? summarizer->limit - offset : 0;
  const char *start = piece.data, *end = xs_end(piece);
  const char *limit = before_limit < piece.size ? start + before_limit : end;
  summarizer->wanted += piece.size;
  if (!summarizer->has_started) {
    start = memchr(start, '<', (size_t)(limit - start));
    summarizer->is_done = !start && limit < end;
    if (!start) return;
    summarizer->extent.start = summarizer->extent.end = offset + (uint64_t)(start - piece.data);
    summarizer->has_started = true;
  }
  const char *stop = memchr(limit, '<', (size_t)(end - limit));
  summarizer->is_done = stop != NULL;
  skim_whole_tags(summarizer, xs_span(start, stop ? stop : end));
}

void xs_summarize(xs_summarizer *summarizer, xs_string bytes) {
  summarizer->is_done |= !bytes.size;
  while (bytes.size && !summarizer->is_done) {
    xs_string piece = {bytes.data, bytes.size < XS_MOST_SKIMMED_TAGS ? bytes.size : XS_MOST_SKIMMED_TAGS};
    summarize_piece(summarizer, piece);
    bytes = xs_span(xs_end(piece), xs_end(bytes));
  }
  if (summarizer->is_done) skim_pending(summarizer);
}

static bool pass_any_error(void *user, const xs_error *error) {
  (void)user, (void)error;
  return true;
}

/* Shortens the head to what comes before the first "<" in the root. */
static const char *read_prolog(xs_parser *parser, xs_string *head) {
  const xs_reader *reader = &parser->reader;
  for (const char *p = head->data, *end = xs_end(*head); p < end;) {
    const char *angle = memchr(p, '<', (size_t)(end - p)), *next = angle ? angle + 1 : end;
    const xs_error *error = xs_feed(parser, p, (size_t)(next - p));
    if (parser->input.is_binary) return "it is binary XML";
    if (reader->decoder.encoding > XS_WINDOWS_1252)
      return "its encoding is not UTF-8, ASCII, ISO-8859-1 or windows-1252";
    if (error) return "it has an error before its first child";
    if (reader->validator.xml.dtd.entities.count) return "its DTD declares entities";
    if (reader->phase == XS_IN_EPILOG) return "its root is empty";
    p = next;
    if (!angle || reader->phase != XS_IN_CONTENT) continue;
    *head = xs_span(head->data, angle);
    return NULL;
  }
  return "its first child comes too late";
}

const char *xs_summarizer_start(xs_summarizer *summarizer, const xs_schema *schema, xs_string head, uint64_t start,
                                uint64_t limit) {
  *summarizer = (xs_summarizer){.limit = limit, .extent.position = {.line = 1, .column = 1}};
  xs_heap *heap = &summarizer->heap;
  summarizer->room = xs_resize(heap, NULL, 0, sizeof *summarizer->room);
  xs_parser *parser = xs_parser_new(schema, &(xs_options){.on_error = pass_any_error, .threads = 1});
  const char *refusal = parser && summarizer->room ? read_prolog(parser, &head) : "there is no memory";
  if (!refusal) {
    summarizer->has_single_bytes = xs_decoder_width(&parser->reader.decoder) == XS_WIDTH_BYTE;
    summarizer->wanted = start > head.size ? start : head.size;
    for (xs_lexical_state state = XS_WITHIN_CONTENT; state < XS_LEXICAL_STATES; state++)
      xs_outline_clear(heap, &summarizer->outlines[state], state);
  }
  if (!refusal && !start) { /* the root is opened by reading the file from its first byte, with the prolog */
    summarizer->has_started = true;
    summarizer->extent = (xs_extent){0, head.size, xs_checksum(head, 0), parser->reader.validator.cursor.position};
    xs_outline_open(heap, &summarizer->outlines[XS_WITHIN_CONTENT], 0);
  }
  xs_parser_free(parser);
  return refusal;
}

void xs_summarizer_release(xs_summarizer *summarizer) {
  xs_heap *heap = &summarizer->heap;
  for (size_t i = 0; i < XS_LEXICAL_STATES; i++) xs_outline_free(heap, &summarizer->outlines[i]);
  xs_outline_free(heap, &summarizer->skimmed);
  xs_buffer_free(heap, &summarizer->pending);
  xs_buffer_free(heap, &summarizer->packed);
  if (summarizer->room) xs_release(heap, summarizer->room, sizeof *summarizer->room);
}

xs_string xs_pack_summary(xs_summarizer *summarizer) {
  xs_buffer *packed = &summarizer->packed;
  packed->size = 0;
  bool is_packed = xs_buffer_append(&summarizer->heap, packed, XS_BYTES_OF(summarizer->extent));
  for (size_t i = 0; i < XS_LEXICAL_STATES; i++)
    is_packed = is_packed && xs_pack_outline(&summarizer->heap, packed, &summarizer->outlines[i]);
  return is_packed ? xs_buffer_text(packed) : (xs_string){0};
}
