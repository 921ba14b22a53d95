/* What all parts of the tokenizer share. SPDX-License-Identifier: MIT-0 */
#include "xs_tokenizer.h"

#include "xs_text.h"

void xs_forget_dtd(xs_tokenizer *tokenizer) {
  xs_dtd *dtd = &tokenizer->dtd;
  if (dtd->seen) {
    xs_map_clear(tokenizer->heap, &dtd->entities);
    xs_map_clear(tokenizer->heap, &dtd->parameter_entities);
    xs_map_clear(tokenizer->heap, &dtd->elements);
    xs_map_clear(tokenizer->heap, &dtd->attributes);
    xs_arena_clear(&dtd->arena);
  }
  dtd->seen = dtd->standalone = false;
  dtd->has_external_subset = dtd->has_parameter_references = dtd->has_unread_reference = false;
}

void xs_tokenizer_reset(xs_tokenizer *tokenizer) {
  xs_forget_dtd(tokenizer);
  tokenizer->entity = NULL;
  tokenizer->encoding = NULL;
  tokenizer->expansion = tokenizer->start_offset = tokenizer->document_offset = 0;
}

void xs_tokenizer_free(xs_tokenizer *tokenizer) {
  xs_map_free(tokenizer->heap, &tokenizer->dtd.entities);
  xs_map_free(tokenizer->heap, &tokenizer->dtd.parameter_entities);
  xs_map_free(tokenizer->heap, &tokenizer->dtd.elements);
  xs_map_free(tokenizer->heap, &tokenizer->dtd.attributes);
  xs_arena_free(&tokenizer->dtd.arena);
  xs_arena_free(&tokenizer->scratch);
  xs_buffer_free(tokenizer->heap, &tokenizer->attributes);
  xs_buffer_free(tokenizer->heap, &tokenizer->decoded);
}

const char *xs_malformed(xs_tokenizer *tokenizer, const char *rule, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  xs_error_begin(tokenizer->error, XS_MALFORMED, rule, at);
  xs_error_add_list(tokenizer->error, format, arguments);
  va_end(arguments);
  return NULL;
}

const char *xs_expected(xs_tokenizer *tokenizer, const char *p, const char *what) {
  uint32_t c = 0;
  int size = p < tokenizer->end ? xs_decode_utf8(p, tokenizer->end, &c) : XS_CUT_UTF8;
  if (size == XS_CUT_UTF8) return NULL;
  if (size == XS_BAD_UTF8 && tokenizer->encoding)
    return xs_malformed(tokenizer, "encoding", p, "these bytes are not valid %[%s%]", tokenizer->encoding);
  if (size == XS_BAD_UTF8)
    return xs_malformed(
        tokenizer, "encoding", p,
        XS_ADVISE("byte %(0x%x%) is not valid %[UTF-8%]",
                  "; a file in another encoding, such as ISO-8859-1, must name it in its XML declaration"),
        (uint64_t)c);
  if (!xs_is_character(c))
    return xs_malformed(tokenizer, "character", p, "the character %(0x%x%) is not allowed in XML", (uint64_t)c);
  return xs_malformed(tokenizer, "syntax", p, "expected %[%s%], found %('%S'%)", what, (xs_string){p, (size_t)size});
}

const char *xs_past_character(xs_tokenizer *tokenizer, const char *p, char character, const char *what) {
  return p < tokenizer->end && *p == character ? p + 1 : xs_expected(tokenizer, p, what);
}

const char *xs_past_ncname(xs_tokenizer *tokenizer, const char *p, xs_string *name) {
  *name = xs_span(p, xs_skip_ncname(p, tokenizer->end));
  if (!xs_within(tokenizer, XS_MAX_NAME_SIZE, name->size, p)) return NULL;
  return name->size ? xs_end(*name) : xs_expected(tokenizer, p, "a name");
}

const char *xs_past_qname(xs_tokenizer *tokenizer, const char *p, xs_qname *name) {
  const char *next = xs_past_ncname(tokenizer, p, &name->local);
  if (next && next < tokenizer->end && *next == ':') next = xs_past_ncname(tokenizer, next + 1, &name->local);
  if (next) name->text = xs_span(p, next);
  return next;
}

const char *xs_find_stop(xs_tokenizer *tokenizer, const char *p, char stop, const char *what) {
  for (;; p++) {
    p = xs_skip_until(p, tokenizer->end, stop);
    if (p < tokenizer->end && *p == stop) return p;
    if (p == tokenizer->end || *p != '\r') return xs_expected(tokenizer, p, what);
  }
}
