/* Start tags, end tags and attribute values. SPDX-License-Identifier: MIT-0 */
#include "xs_text.h"
#include "xs_tokenizer.h"

static const char *refuse_angle(xs_tokenizer *tokenizer, const char *p) {
  return xs_malformed(tokenizer, "syntax", p,
                      "an attribute value may not hold %('<'%); write %[&lt;%], or close its quote");
}

const char *xs_past_attribute_value(xs_tokenizer *tokenizer, const char *p, xs_tag_attribute *attribute) {
  if (p == tokenizer->end || (*p != '"' && *p != '\'')) return xs_expected(tokenizer, p, "a value in quotes");
  char quote = *p++;
  attribute->value_at = p;
  attribute->plain = true;
  for (;; p++) {
    p = xs_skip_attribute_text(p, tokenizer->end, quote);
    if (p == tokenizer->end) return NULL;
    if (*p == quote) break;
    if (*p == '<') return refuse_angle(tokenizer, p);
    if (*p != '&' && !xs_is_space(*p)) return xs_expected(tokenizer, p, "the closing quote");
    attribute->plain = false;
  }
  attribute->value = xs_span(attribute->value_at, p);
  return p + 1;
}

/* The value's characters have been checked, and so have those of every entity. */
static bool read_value_piece(xs_tokenizer *tokenizer, xs_string *piece) {
  const char *p = tokenizer->p;
  if (*p == '<') return refuse_angle(tokenizer, p);
  if (*p == '&') {
    if (xs_read_reference(tokenizer, 0, piece)) return true;
    if (!tokenizer->error->code)
      xs_malformed(tokenizer, "reference", p, "%('&'%) starts a reference; write %[&amp;%] for it");
    return false;
  }
  if (xs_is_space(*p)) {
    tokenizer->p += !tokenizer->entity && xs_looking_at(tokenizer, p, "\r\n") ? 2 : 1;
    *piece = XS_STR(" ");
    return true;
  }
  tokenizer->p = xs_skip_attribute_text(p + (*p == '"'), tokenizer->end, '"');
  *piece = xs_span(p, tokenizer->p);
  return true;
}

static bool read_value_pieces(xs_tokenizer *tokenizer) {
  tokenizer->decoded.size = 0;
  for (const xs_entity *outer = tokenizer->entity; tokenizer->p < tokenizer->end || tokenizer->entity != outer;) {
    xs_string piece = {0};
    if (tokenizer->p == tokenizer->end)
      xs_close_entity(tokenizer);
    else if (!read_value_piece(tokenizer, &piece))
      return false;
    if (!xs_buffer_append(tokenizer->heap, &tokenizer->decoded, piece)) return xs_fail_memory(tokenizer->error);
  }
  return true;
}

/* The reader gets its place back after a fault too, since for the fast paths that is only a miss. */
bool xs_decode_attribute_value(xs_tokenizer *tokenizer, xs_string *value) {
  const char *p = tokenizer->p, *end = tokenizer->end;
  tokenizer->p = value->data;
  tokenizer->end = xs_end(*value);
  bool read = read_value_pieces(tokenizer);
  tokenizer->p = p;
  tokenizer->end = end;
  *value = xs_buffer_text(&tokenizer->decoded);
  return read && (xs_arena_copy(&tokenizer->scratch, value) || xs_fail_memory(tokenizer->error));
}

/* The usual spellings are read without a call. These two return NULL for all others, and near the buffer's end. */

XS_INLINE const char *past_plain_qname(const xs_tokenizer *tokenizer, const char *p, xs_qname *name) {
  if (!XS_HAS(FAST_PATHS) || tokenizer->end - p <= 2 * XS_SCAN_SIZE + 2 ||
      tokenizer->limits[XS_MAX_NAME_SIZE] < XS_SCAN_SIZE)
    return NULL;
  xs_string local = xs_scan_name(p);
  if (*xs_end(local) == ':' && local.size) local = xs_scan_name(xs_end(local) + 1);
  *name = (xs_qname){xs_span(p, xs_end(local)), local};
  return local.size && (unsigned char)*xs_end(local) < 0x80 ? xs_end(local) : NULL;
}

XS_INLINE const char *past_plain_attribute(const xs_tokenizer *tokenizer, const char *p, xs_tag_attribute *attribute) {
  p = past_plain_qname(tokenizer, p, &attribute->name);
  if (!p || p[0] != '=' || p[1] != '"') return NULL;
  const char *start = p + 2;
  size_t leading = XS_SCAN_SIZE;
  for (p = start; leading == XS_SCAN_SIZE; p += leading) {
    if (tokenizer->end - p <= XS_SCAN_SIZE) return NULL;
    leading = xs_leading_text(p, '"');
  }
  attribute->value_at = start;
  attribute->value = xs_span(start, p);
  attribute->plain = true;
  return *p == '"' ? p + 1 : NULL;
}

static const char *past_attribute(xs_tokenizer *tokenizer, const char *p) {
  if (!xs_within(tokenizer, XS_MAX_ATTRIBUTES, XS_ITEM_COUNT(xs_tag_attribute, tokenizer->attributes) + 1,
                 tokenizer->p))
    return NULL;
  xs_tag_attribute *attribute = xs_buffer_push(tokenizer->heap, &tokenizer->attributes, sizeof *attribute);
  if (!attribute) {
    xs_fail_memory(tokenizer->error);
    return NULL;
  }
  attribute->at = p;
  const char *next = past_plain_attribute(tokenizer, p, attribute);
  if (XS_LIKELY(next)) return next;
  p = xs_past_qname(tokenizer, p, &attribute->name);
  if (p) p = xs_past_character(tokenizer, xs_skip_space(p, tokenizer->end), '=', "'='");
  return p ? xs_past_attribute_value(tokenizer, xs_skip_space(p, tokenizer->end), attribute) : NULL;
}

/* Returns where the ">" or "/>" is. */
static const char *past_attributes(xs_tokenizer *tokenizer, const char *p) {
  tokenizer->attributes.size = 0;
  while (p) {
    const char *next = xs_skip_space(p, tokenizer->end);
    if (next < tokenizer->end && (*next == '>' || *next == '/')) return next;
    if (next == tokenizer->end) break;
    p = next == p ? xs_expected(tokenizer, p, "'>', '/>' or a space") : past_attribute(tokenizer, next);
  }
  return NULL;
}

static const char *past_start_tag(xs_tokenizer *tokenizer, xs_tag *tag) {
  tag->at = tokenizer->p;
  const char *p = past_plain_qname(tokenizer, tag->at + 1, &tag->name);
  p = past_attributes(tokenizer, p ? p : xs_past_qname(tokenizer, tag->at + 1, &tag->name));
  if (!p) return NULL;
  tag->empty = *p++ == '/';
  return tag->empty ? xs_past_character(tokenizer, p, '>', "'>'") : p;
}

bool xs_read_start_tag(xs_tokenizer *tokenizer, xs_tag *tag) {
  const char *end = xs_begin_markup(tokenizer), *p = xs_end_markup(tokenizer, end, past_start_tag(tokenizer, tag));
  if (!p) return false;

  /* The tag is whole, so what follows is done only once, however the input was cut. */
  tag->attributes = XS_ITEMS(xs_tag_attribute, tokenizer->attributes);
  tag->attribute_count = XS_ITEM_COUNT(xs_tag_attribute, tokenizer->attributes);
  for (size_t i = 0; i < tag->attribute_count; i++)
    if (!tag->attributes[i].plain && !xs_decode_attribute_value(tokenizer, &tag->attributes[i].value)) return false;
  if (XS_HAS(DTD) && tokenizer->dtd.elements.count && !xs_apply_attlist(tokenizer, tag)) return false;
  if (tag->attribute_count && !xs_attributes_within(tokenizer, tag)) return false;
  tokenizer->p = p;
  return true;
}

bool xs_read_end_tag(xs_tokenizer *tokenizer, xs_qname *name) {
  const char *end = xs_begin_markup(tokenizer), *p = xs_past_qname(tokenizer, tokenizer->p + 2, name);
  if (p) p = xs_past_character(tokenizer, xs_skip_space(p, tokenizer->end), '>', "'>'");
  return xs_move_to(tokenizer, xs_end_markup(tokenizer, end, p));
}
