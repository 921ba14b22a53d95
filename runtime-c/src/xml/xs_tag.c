/* Start tags, end tags and attribute values. SPDX-License-Identifier: MIT-0 */
#include "xs_reader.h"
#include "xs_text.h"

static const char *refuse_angle(xs_reader *reader, const char *p) {
  return xs_malformed(reader, "syntax", p,
                      "an attribute value may not hold %('<'%); write %[&lt;%], or close its quote");
}

const char *xs_past_attribute_value(xs_reader *reader, const char *p, xs_tag_attribute *attribute) {
  if (p == reader->end || (*p != '"' && *p != '\'')) return xs_expected(reader, p, "a value in quotes");
  char quote = *p++;
  attribute->value_at = p;
  attribute->plain = true;
  for (;; p++) {
    p = xs_skip_attribute_text(p, reader->end, quote);
    if (p == reader->end) return NULL;
    if (*p == quote) break;
    if (*p == '<') return refuse_angle(reader, p);
    if (*p != '&' && !xs_is_space(*p)) return xs_expected(reader, p, "the closing quote");
    attribute->plain = false;
  }
  attribute->value = xs_span(attribute->value_at, p);
  return p + 1;
}

/* The value's characters have been checked, and so have those of every entity. */
static bool read_value_piece(xs_reader *reader, xs_string *piece) {
  const char *p = reader->p;
  if (*p == '<') return refuse_angle(reader, p);
  if (*p == '&') {
    if (xs_read_reference(reader, 0, piece)) return true;
    if (!reader->error->code)
      xs_malformed(reader, "reference", p, "%('&'%) starts a reference; write %[&amp;%] for it");
    return false;
  }
  if (xs_is_space(*p)) {
    reader->p += !reader->entity && xs_looking_at(reader, p, "\r\n") ? 2 : 1;
    *piece = XS_STR(" ");
    return true;
  }
  reader->p = xs_skip_attribute_text(p + (*p == '"'), reader->end, '"');
  *piece = xs_span(p, reader->p);
  return true;
}

static bool read_value_pieces(xs_reader *reader) {
  reader->decoded.size = 0;
  for (const xs_entity *outer = reader->entity; reader->p < reader->end || reader->entity != outer;) {
    xs_string piece = {0};
    if (reader->p == reader->end)
      xs_close_entity(reader);
    else if (!read_value_piece(reader, &piece))
      return false;
    if (!xs_buffer_append(reader->heap, &reader->decoded, piece)) return xs_fail_memory(reader->error);
  }
  return true;
}

/* The reader gets its place back after a fault too, since for the fast paths that is only a miss. */
bool xs_decode_attribute_value(xs_reader *reader, xs_string *value) {
  const char *p = reader->p, *end = reader->end;
  reader->p = value->data;
  reader->end = xs_end(*value);
  bool read = read_value_pieces(reader);
  reader->p = p;
  reader->end = end;
  *value = xs_buffer_text(&reader->decoded);
  return read && (xs_arena_copy(&reader->scratch, value) || xs_fail_memory(reader->error));
}

/* The usual spellings are read without a call. These two return NULL for all others, and near the buffer's end. */

XS_INLINE const char *past_plain_qname(const xs_reader *reader, const char *p, xs_qname *name) {
  if (!XS_HAS(FAST_PATHS) || reader->end - p <= 2 * XS_RUN + 2 || reader->limits[XS_MAX_NAME_SIZE] < XS_RUN)
    return NULL;
  xs_string local = xs_scan_name(p);
  if (*xs_end(local) == ':' && local.size) local = xs_scan_name(xs_end(local) + 1);
  *name = (xs_qname){xs_span(p, xs_end(local)), local};
  return local.size && (unsigned char)*xs_end(local) < 0x80 ? xs_end(local) : NULL;
}

XS_INLINE const char *past_plain_attribute(const xs_reader *reader, const char *p, xs_tag_attribute *attribute) {
  if (!(p = past_plain_qname(reader, p, &attribute->name)) || p[0] != '=' || p[1] != '"') return NULL;
  const char *start = p + 2;
  size_t run = XS_RUN;
  for (p = start; run == XS_RUN; p += run) {
    if (reader->end - p <= XS_RUN) return NULL;
    run = xs_run_of_text(p, '"');
  }
  attribute->value_at = start;
  attribute->value = xs_span(start, p);
  attribute->plain = true;
  return *p == '"' ? p + 1 : NULL;
}

static const char *past_attribute(xs_reader *reader, const char *p) {
  if (!xs_within(reader, XS_MAX_ATTRIBUTES, XS_ITEM_COUNT(xs_tag_attribute, reader->attributes) + 1, reader->p))
    return NULL;
  xs_tag_attribute *attribute = xs_buffer_push(reader->heap, &reader->attributes, sizeof *attribute);
  if (!attribute) {
    xs_fail_memory(reader->error);
    return NULL;
  }
  attribute->at = p;
  const char *next = past_plain_attribute(reader, p, attribute);
  if (XS_LIKELY(next)) return next;
  p = xs_past_qname(reader, p, &attribute->name);
  if (p) p = xs_past_character(reader, xs_skip_space(p, reader->end), '=', "'='");
  return p ? xs_past_attribute_value(reader, xs_skip_space(p, reader->end), attribute) : NULL;
}

/* Returns where the ">" or "/>" is. */
static const char *past_attributes(xs_reader *reader, const char *p) {
  reader->attributes.size = 0;
  while (p) {
    const char *next = xs_skip_space(p, reader->end);
    if (next < reader->end && (*next == '>' || *next == '/')) return next;
    if (next == reader->end) break;
    p = next == p ? xs_expected(reader, p, "'>', '/>' or a space") : past_attribute(reader, next);
  }
  return NULL;
}

static const char *past_start_tag(xs_reader *reader, xs_tag *tag) {
  tag->at = reader->p;
  const char *p = past_plain_qname(reader, tag->at + 1, &tag->name);
  p = past_attributes(reader, p ? p : xs_past_qname(reader, tag->at + 1, &tag->name));
  if (!p) return NULL;
  tag->empty = *p++ == '/';
  return tag->empty ? xs_past_character(reader, p, '>', "'>'") : p;
}

bool xs_read_start_tag(xs_reader *reader, xs_tag *tag) {
  const char *end = xs_begin_markup(reader), *p = xs_end_markup(reader, end, past_start_tag(reader, tag));
  if (!p) return false;

  /* The tag is whole, so what follows is done only once, however the input was cut. */
  tag->attributes = XS_ITEMS(xs_tag_attribute, reader->attributes);
  tag->attribute_count = XS_ITEM_COUNT(xs_tag_attribute, reader->attributes);
  for (size_t i = 0; i < tag->attribute_count; i++)
    if (!tag->attributes[i].plain && !xs_decode_attribute_value(reader, &tag->attributes[i].value)) return false;
  if (XS_HAS(DTD) && reader->dtd.elements.count && !xs_apply_attlist(reader, tag)) return false;
  if (tag->attribute_count && !xs_attributes_within(reader, tag)) return false;
  reader->p = p;
  return true;
}

bool xs_read_end_tag(xs_reader *reader, xs_qname *name) {
  const char *end = xs_begin_markup(reader), *p = xs_past_qname(reader, reader->p + 2, name);
  if (p) p = xs_past_character(reader, xs_skip_space(p, reader->end), '>', "'>'");
  return xs_end_markup(reader, end, p) && (reader->p = p);
}
