/* Text, CDATA sections, comments, processing instructions and the XML declaration. SPDX-License-Identifier: MIT-0 */
#include "xs_literal.h"
#include "xs_reader.h"
#include "xs_text.h"

static bool give(xs_reader *reader, const char *next, xs_string *text) {
  *text = xs_span(reader->p, next);
  reader->p = next;
  return true;
}

/* Reads the byte that ended a run of plain text. An entity's text is whole, and its line ends are already done. */
static bool read_special(xs_reader *reader, xs_string *text) {
  const char *p = reader->p;
  if (*p != ']' && *p != '\r') return xs_expected(reader, p, "text");
  if (reader->entity) return give(reader, p + 1, text);
  if (*p == ']') return !xs_may_be_at(reader, p, "]]>") && give(reader, p + 1, text);
  if (p + 1 == reader->end) return false;
  reader->p += p[1] == '\n' ? 2 : 1;
  *text = XS_STR("\n");
  return true;
}

bool xs_read_text(xs_reader *reader, xs_string *text) {
  const char *next = xs_skip_text(reader->p, reader->end);
  if (next > reader->p) return give(reader, next, text);
  if (xs_looking_at(reader, next, "]]>"))
    return xs_malformed(reader, "syntax", next, "text may not hold %(']]>'%); write %[]]&gt;%]");
  return read_special(reader, text);
}

bool xs_read_cdata(xs_reader *reader, xs_string *text) {
  const char *next = xs_skip_until(reader->p, reader->end, ']');
  if (next > reader->p) return give(reader, next, text);
  if (!xs_looking_at(reader, next, "]]>")) return read_special(reader, text);
  reader->p += 3;
  *text = (xs_string){0};
  return true;
}

/* Where the two characters of `pair` first stand together. */
static const char *find_pair(xs_reader *reader, const char *p, const char *pair) {
  while ((p = xs_find_stop(reader, p, pair[0], pair)) != NULL) {
    if (p + 1 == reader->end) return NULL;
    if (*++p == pair[1]) return p - 1;
  }
  return NULL;
}

static const char *past_comment(xs_reader *reader, xs_string *text) {
  const char *start = reader->p + strlen("<!--");
  const char *close = find_pair(reader, start, "--");
  if (!close || close + 2 == reader->end) return NULL;
  if (close[2] != '>') return xs_malformed(reader, "syntax", close, "a comment may not hold %('--'%)");
  *text = xs_span(start, close);
  return close + 3;
}

bool xs_read_comment(xs_reader *reader, xs_string *text) {
  const char *end = xs_begin_markup(reader), *next = xs_end_markup(reader, end, past_comment(reader, text));
  return next && (reader->p = next);
}

static const char *past_instruction(xs_reader *reader, xs_string *target, xs_string *text) {
  const char *p = xs_past_ncname(reader, reader->p + 2, target);
  if (!p) return NULL;
  const char *start = xs_skip_space(p, reader->end);
  if (start == p && !xs_looking_at(reader, p, "?>"))
    return xs_may_be_at(reader, p, "?>") ? NULL : xs_expected(reader, p, "a space or '?>'");
  if (xs_is_reserved_target(*target))
    return xs_malformed(reader, "declaration", reader->p,
                        "the XML declaration must be the very first thing in the file, with no blank line or space "
                        "before it, and is spelled <?xml version=\"1.0\"?>");
  const char *close = find_pair(reader, start, "?>");
  if (!close) return NULL;
  *text = xs_span(start, close);
  return close + 2;
}

bool xs_read_instruction(xs_reader *reader, xs_string *target, xs_string *text) {
  const char *end = xs_begin_markup(reader), *next = xs_end_markup(reader, end, past_instruction(reader, target, text));
  return next && (reader->p = next);
}

bool xs_normalize_line_ends(xs_reader *reader, xs_string *text) {
  if (reader->entity || !memchr(text->data, '\r', text->size)) return true;
  char *copy = xs_arena_take(&reader->scratch, text->size);
  if (!copy) return xs_fail_memory(reader->error);
  size_t size = 0;
  for (size_t i = 0; i < text->size; i++) {
    if (text->data[i] == '\n' && i && text->data[i - 1] == '\r') continue;
    copy[size++] = (char)(text->data[i] == '\r' ? '\n' : text->data[i]);
  }
  *text = (xs_string){copy, size};
  return true;
}

/* The XML declaration */

static bool is_version(xs_string text) {
  if (text.size < 3 || text.data[0] != '1' || text.data[1] != '.') return false;
  for (size_t i = 2; i < text.size; i++)
    if (text.data[i] < '0' || text.data[i] > '9') return false;
  return true;
}

static bool is_encoding_name(xs_string text) {
  const char *end = xs_end(text);
  return text.size && *text.data != '_' && xs_skip_ncname(text.data, end) == end &&
         xs_skip_ascii(text.data, end) == end;
}

static bool is_yes_or_no(xs_string text) { return xs_same(text, XS_STR("yes")) || xs_same(text, XS_STR("no")); }

/* Past ` name="value"` if that stands at `p`; else `p` itself, with the value absent. */
static const char *past_setting(xs_reader *reader, const char *p, const char *name, bool (*is_valid)(xs_string),
                                xs_string *value) {
  const char *start = xs_skip_space(p, reader->end);
  *value = (xs_string){0};
  if (start == p || !xs_looking_at(reader, start, name)) return p;
  xs_tag_attribute setting;
  p = xs_past_character(reader, xs_skip_space(start + strlen(name), reader->end), '=', "'='");
  if (!p || !(p = xs_past_attribute_value(reader, xs_skip_space(p, reader->end), &setting))) return NULL;
  *value = setting.value;
  if (is_valid(*value)) return p;
  return xs_malformed(reader, "declaration", value->data, "%('%S'%) is no value for %s", *value, name);
}

XS_INLINE bool skip(const xs_reader *reader, const char **p, const char *literal) {
  size_t size = strlen(literal), half = size / 2;
  if ((size_t)(reader->end - *p) < size || !xs_same_bytes(*p, literal, half) ||
      !xs_same_bytes(*p + half, literal + half, size - half))
    return false;
  *p += size;
  return true;
}

/* Most documents start with one of these, and in a short one reading it word by word would be a tenth of the time. */
static bool read_usual_declaration(xs_reader *reader) {
  const char *p = reader->p;
  if (reader->encoding || !skip(reader, &p, "<?xml version=\"1.0\"")) return false;
  if (!skip(reader, &p, " encoding=\"UTF-8\"")) skip(reader, &p, " encoding=\"utf-8\"");
  bool standalone = !skip(reader, &p, " standalone=\"no\"") && skip(reader, &p, " standalone=\"yes\"");
  if (!skip(reader, &p, "?>") && !skip(reader, &p, " ?>")) return false;
  if ((size_t)(p - reader->p) > reader->limits[XS_MAX_MARKUP_SIZE]) return false;
  reader->dtd.standalone = standalone;
  reader->p = p;
  return true;
}

bool xs_read_declaration(xs_reader *reader, xs_string *encoding) {
  if (XS_HAS(FAST_PATHS) && read_usual_declaration(reader)) return true;
  const char *p = reader->p + strlen("<?xml");
  const char *end = xs_begin_markup(reader), *close = xs_end_markup(reader, end, find_pair(reader, p, "?>"));
  if (!close) return false;
  xs_string version = {0}, standalone = {0};
  reader->end = close + 2;
  p = past_setting(reader, p, "version", is_version, &version);
  if (p && !version.data) p = xs_expected(reader, xs_skip_space(p, close), "version=\"1.0\"");
  if (p) p = past_setting(reader, p, "encoding", is_encoding_name, encoding);
  if (p) p = past_setting(reader, p, "standalone", is_yes_or_no, &standalone);
  if (p && xs_skip_space(p, close) != close) p = xs_expected(reader, xs_skip_space(p, close), "'?>'");
  reader->end = end;
  if (!p && !reader->error->code) xs_malformed(reader, "declaration", close, "the XML declaration has an open quote");
  if (!p) return false;
  reader->dtd.standalone = xs_same(standalone, XS_STR("yes"));
  reader->p = close + 2;
  return true;
}
