/* What all parts of the tokenizer share. SPDX-License-Identifier: MIT-0 */
#include "xs_reader.h"

#include "xs_text.h"

void xs_forget_dtd(xs_reader *reader) {
  xs_dtd *dtd = &reader->dtd;
  if (dtd->seen) {
    xs_map_clear(reader->heap, &dtd->entities);
    xs_map_clear(reader->heap, &dtd->parameter_entities);
    xs_map_clear(reader->heap, &dtd->elements);
    xs_map_clear(reader->heap, &dtd->attributes);
    xs_arena_clear(&dtd->arena);
  }
  dtd->seen = dtd->standalone = false;
  dtd->has_external_subset = dtd->has_parameter_references = dtd->has_unread_reference = false;
}

void xs_reader_reset(xs_reader *reader) {
  xs_forget_dtd(reader);
  reader->entity = NULL;
  reader->encoding = NULL;
  reader->expansion = reader->start_offset = 0;
}

void xs_reader_free(xs_reader *reader) {
  xs_map_free(reader->heap, &reader->dtd.entities);
  xs_map_free(reader->heap, &reader->dtd.parameter_entities);
  xs_map_free(reader->heap, &reader->dtd.elements);
  xs_map_free(reader->heap, &reader->dtd.attributes);
  xs_arena_free(&reader->dtd.arena);
  xs_arena_free(&reader->scratch);
  xs_buffer_free(reader->heap, &reader->attributes);
  xs_buffer_free(reader->heap, &reader->decoded);
}

const char *xs_malformed(xs_reader *reader, const char *rule, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  xs_error_begin(reader->error, XS_MALFORMED, rule, at);
  xs_error_add_list(reader->error, format, arguments);
  va_end(arguments);
  return NULL;
}

const char *xs_expected(xs_reader *reader, const char *p, const char *what) {
  uint32_t c = 0;
  int size = p < reader->end ? xs_decode_utf8(p, reader->end, &c) : XS_CUT_UTF8;
  if (size == XS_CUT_UTF8) return NULL;
  if (size == XS_BAD_UTF8 && reader->encoding)
    return xs_malformed(reader, "encoding", p, "these bytes are not valid %[%s%]", reader->encoding);
  if (size == XS_BAD_UTF8)
    return xs_malformed(reader, "encoding", p,
                        "byte %(0x%x%) is not valid %[UTF-8%]; a file in another encoding, such as ISO-8859-1, must "
                        "name it in its XML declaration",
                        (uint64_t)c);
  if (!xs_is_character(c))
    return xs_malformed(reader, "character", p, "the character %(0x%x%) is not allowed in XML", (uint64_t)c);
  return xs_malformed(reader, "syntax", p, "expected %[%s%], found %('%S'%)", what, (xs_string){p, (size_t)size});
}

const char *xs_past_character(xs_reader *reader, const char *p, char character, const char *what) {
  return p < reader->end && *p == character ? p + 1 : xs_expected(reader, p, what);
}

const char *xs_past_ncname(xs_reader *reader, const char *p, xs_string *name) {
  *name = xs_span(p, xs_skip_ncname(p, reader->end));
  if (!xs_within(reader, XS_MAX_NAME_SIZE, name->size, p)) return NULL;
  return name->size ? xs_end(*name) : xs_expected(reader, p, "a name");
}

const char *xs_past_qname(xs_reader *reader, const char *p, xs_qname *name) {
  const char *next = xs_past_ncname(reader, p, &name->local);
  if (next && next < reader->end && *next == ':') next = xs_past_ncname(reader, next + 1, &name->local);
  if (next) name->text = xs_span(p, next);
  return next;
}

const char *xs_find_stop(xs_reader *reader, const char *p, char stop, const char *what) {
  for (;; p++) {
    p = xs_skip_until(p, reader->end, stop);
    if (p < reader->end && *p == stop) return p;
    if (p == reader->end || *p != '\r') return xs_expected(reader, p, what);
  }
}
