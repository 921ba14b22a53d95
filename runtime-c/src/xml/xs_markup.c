/* Text, CDATA sections, comments, processing instructions and the XML declaration. SPDX-License-Identifier: MIT-0 */
#include "xs_literal.h"
#include "xs_text.h"
#include "xs_tokenizer.h"

static bool give_piece(xs_tokenizer *tokenizer, const char *next, xs_string *text) {
  *text = xs_span(tokenizer->p, next);
  tokenizer->p = next;
  return true;
}

/* Reads the byte that ended a stretch of plain text. An entity's text is whole, and its line ends are already done. */
static bool read_special_character(xs_tokenizer *tokenizer, xs_string *text) {
  const char *p = tokenizer->p;
  if (*p != ']' && *p != '\r') return xs_expected(tokenizer, p, "text");
  if (tokenizer->entity) return give_piece(tokenizer, p + 1, text);
  if (*p == ']') return !xs_may_be_at(tokenizer, p, "]]>") && give_piece(tokenizer, p + 1, text);
  if (p + 1 == tokenizer->end) return false;
  tokenizer->p += p[1] == '\n' ? 2 : 1;
  *text = XS_STR("\n");
  return true;
}

bool xs_read_text(xs_tokenizer *tokenizer, xs_string *text) {
  const char *next = xs_skip_text(tokenizer->p, tokenizer->end);
  if (next > tokenizer->p) return give_piece(tokenizer, next, text);
  if (xs_looking_at(tokenizer, next, "]]>"))
    return xs_malformed(tokenizer, "syntax", next, "text may not hold %(']]>'%); write %[]]&gt;%]");
  return read_special_character(tokenizer, text);
}

bool xs_read_cdata(xs_tokenizer *tokenizer, xs_string *text) {
  const char *next = xs_skip_until(tokenizer->p, tokenizer->end, ']');
  if (next > tokenizer->p) return give_piece(tokenizer, next, text);
  if (!xs_looking_at(tokenizer, next, "]]>")) return read_special_character(tokenizer, text);
  tokenizer->p += 3;
  *text = (xs_string){0};
  return true;
}

/* Where the two characters of `pair` first stand together. */
static const char *find_pair(xs_tokenizer *tokenizer, const char *p, const char *pair) {
  for (;; p++) {
    p = xs_find_stop(tokenizer, p, pair[0], pair);
    if (!p || p + 1 == tokenizer->end) return NULL;
    if (p[1] == pair[1]) return p;
  }
}

static const char *past_comment(xs_tokenizer *tokenizer, xs_string *text) {
  const char *start = tokenizer->p + strlen("<!--");
  const char *close = find_pair(tokenizer, start, "--");
  if (!close || close + 2 == tokenizer->end) return NULL;
  if (close[2] != '>') return xs_malformed(tokenizer, "syntax", close, "a comment may not hold %('--'%)");
  *text = xs_span(start, close);
  return close + 3;
}

bool xs_read_comment(xs_tokenizer *tokenizer, xs_string *text) {
  const char *end = xs_begin_markup(tokenizer), *next = xs_end_markup(tokenizer, end, past_comment(tokenizer, text));
  return xs_move_to(tokenizer, next);
}

static const char *past_instruction(xs_tokenizer *tokenizer, xs_string *target, xs_string *text) {
  const char *p = xs_past_ncname(tokenizer, tokenizer->p + 2, target);
  if (!p) return NULL;
  const char *start = xs_skip_space(p, tokenizer->end);
  if (start == p && !xs_looking_at(tokenizer, p, "?>"))
    return xs_may_be_at(tokenizer, p, "?>") ? NULL : xs_expected(tokenizer, p, "a space or '?>'");
  if (xs_is_reserved_target(*target))
    return xs_malformed(tokenizer, "declaration", tokenizer->p,
                        XS_ADVISE("the XML declaration must be the very first thing in the file",
                                  ", with no blank line or space before it, and is spelled <?xml version=\"1.0\"?>"));
  const char *close = find_pair(tokenizer, start, "?>");
  if (!close) return NULL;
  *text = xs_span(start, close);
  return close + 2;
}

bool xs_read_instruction(xs_tokenizer *tokenizer, xs_string *target, xs_string *text) {
  const char *end = xs_begin_markup(tokenizer),
             *next = xs_end_markup(tokenizer, end, past_instruction(tokenizer, target, text));
  return xs_move_to(tokenizer, next);
}

bool xs_normalize_line_ends(xs_tokenizer *tokenizer, xs_string *text) {
  if (tokenizer->entity || !memchr(text->data, '\r', text->size)) return true;
  char *copy = xs_arena_take(&tokenizer->scratch, text->size);
  if (!copy) return xs_fail_memory(tokenizer->error);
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
static const char *past_setting(xs_tokenizer *tokenizer, const char *p, const char *name, bool (*is_valid)(xs_string),
                                xs_string *value) {
  const char *start = xs_skip_space(p, tokenizer->end);
  *value = (xs_string){0};
  if (start == p || !xs_looking_at(tokenizer, start, name)) return p;
  xs_tag_attribute setting;
  p = xs_past_character(tokenizer, xs_skip_space(start + strlen(name), tokenizer->end), '=', "'='");
  if (p) p = xs_past_attribute_value(tokenizer, xs_skip_space(p, tokenizer->end), &setting);
  if (!p) return NULL;
  *value = setting.value;
  if (is_valid(*value)) return p;
  return xs_malformed(tokenizer, "declaration", value->data, "%('%S'%) is no value for %s", *value, name);
}

XS_INLINE bool skip_markup_text(const xs_tokenizer *tokenizer, const char **p, const char *literal) {
  size_t size = strlen(literal), half = size / 2;
  if ((size_t)(tokenizer->end - *p) < size || !xs_same_bytes(*p, literal, half) ||
      !xs_same_bytes(*p + half, literal + half, size - half))
    return false;
  *p += size;
  return true;
}

/* Most documents start with one of these, and in a short one reading it word by word would be a tenth of the time. */
static bool read_usual_declaration(xs_tokenizer *tokenizer) {
  const char *p = tokenizer->p;
  if (tokenizer->encoding || !skip_markup_text(tokenizer, &p, "<?xml version=\"1.0\"")) return false;
  if (!skip_markup_text(tokenizer, &p, " encoding=\"UTF-8\"")) skip_markup_text(tokenizer, &p, " encoding=\"utf-8\"");
  bool standalone =
      !skip_markup_text(tokenizer, &p, " standalone=\"no\"") && skip_markup_text(tokenizer, &p, " standalone=\"yes\"");
  if (!skip_markup_text(tokenizer, &p, "?>") && !skip_markup_text(tokenizer, &p, " ?>")) return false;
  if ((size_t)(p - tokenizer->p) > tokenizer->limits[XS_MAX_MARKUP_SIZE]) return false;
  tokenizer->dtd.standalone = standalone;
  tokenizer->p = p;
  return true;
}

bool xs_read_declaration(xs_tokenizer *tokenizer, xs_string *encoding) {
  if (XS_HAS(FAST_PATHS) && read_usual_declaration(tokenizer)) return true;
  const char *p = tokenizer->p + strlen("<?xml");
  const char *end = xs_begin_markup(tokenizer), *close = xs_end_markup(tokenizer, end, find_pair(tokenizer, p, "?>"));
  if (!close) return false;
  xs_string version = {0}, standalone = {0};
  tokenizer->end = close + 2;
  p = past_setting(tokenizer, p, "version", is_version, &version);
  if (p && !version.data) p = xs_expected(tokenizer, xs_skip_space(p, close), "version=\"1.0\"");
  if (p) p = past_setting(tokenizer, p, "encoding", is_encoding_name, encoding);
  if (p) p = past_setting(tokenizer, p, "standalone", is_yes_or_no, &standalone);
  if (p && xs_skip_space(p, close) != close) p = xs_expected(tokenizer, xs_skip_space(p, close), "'?>'");
  tokenizer->end = end;
  if (!p && !tokenizer->error->code)
    xs_malformed(tokenizer, "declaration", close, "the XML declaration has an open quote");
  if (!p) return false;
  tokenizer->dtd.standalone = xs_same(standalone, XS_STR("yes"));
  tokenizer->p = close + 2;
  return true;
}
