/* Lists, read where they lie: each item goes from the input straight to its place. SPDX-License-Identifier: MIT-0 */
#include "xs_table_values.h"

XS_INLINE const char *past_word(const xs_reader *reader, const char *p, char close) {
  for (; p < reader->limit; p += XS_SCAN_SIZE) {
    size_t size = xs_leading_word(p, (char)(close == '<' ? ']' : close));
    if (size < XS_SCAN_SIZE) return p + size;
  }
  return NULL;
}

XS_INLINE const char *scan_text_item(xs_reader *reader, const xs_simple *type, const char *p, char close, void *place) {
  const char *end = past_word(reader, p, close);
  if (!end || end == p) return NULL;
  xs_string text = xs_span(p, end);
  if (type->shortcut == XS_SHORTCUT_CHOICE) {
    int enumerator = xs_find_enumerator(type, text);
    xs_store_integer(place, reader->validator.builds ? type->size : sizeof enumerator, enumerator);
    return enumerator ? end : NULL;
  }
  if (!xs_is_in_range(type, end - p) || (type->shortcut != XS_SHORTCUT_TEXT && !xs_passes_checks(type, text)))
    return NULL;
  return !reader->validator.builds || xs_store_string(&reader->validator.document, text, place) ? end : NULL;
}

/* A list that outlasts the buffer is the engine's, so a long one is not read in vain. Returns how far to read. */
static const char *limit_of_list(const xs_reader *reader, const char *p, char close) {
  if (p >= reader->limit) return p;
  bool is_short = p[xs_leading_text(p, close)] == close;
  return is_short || memchr(p, close, (size_t)(reader->limit - p)) ? reader->limit : p;
}

/* The items collect in `work`. Without structs, each takes the place of the last. */
XS_INLINE const char *scan_items(xs_shortcut shortcut, xs_reader *reader, const xs_simple *type, const char *p,
                                 char close, size_t *count) {
  xs_validator *validator = &reader->validator;
  xs_buffer *work = &validator->work;
  const char *limit = limit_of_list(reader, p, close);
  bool builds = validator->builds;
  size_t step = builds ? type->size : 0, used = 0, found = 0;
  while (p < limit) {
    if (XS_UNLIKELY((unsigned char)*p <= ' ' || *p == close)) {
      *count = found;
      if (*p == close) return p;
      if (!xs_is_space(*p)) return NULL;
      p += xs_leading_space(p);
      continue;
    }
    if (XS_UNLIKELY(work->capacity - used <= sizeof(xs_value))) {
      work->size = used;
      if (!xs_buffer_grow(validator->heap, work, sizeof(xs_value))) return NULL;
    }
    p = shortcut == XS_SHORTCUT_TEXT ? scan_text_item(reader, type, p, close, work->data + used)
                                     : xs_scan_by_shortcut(shortcut, type, p, work->data + used, builds);
    if (XS_UNLIKELY(!p || ((unsigned char)*p > ' ' && *p != close))) return NULL;
    p += *p == ' ';
    used += step;
    found++;
  }
  return NULL;
}

static const char *scan_any_items(xs_reader *reader, const xs_simple *type, const char *p, char close, size_t *count) {
  switch (type->shortcut) {
    case XS_SHORTCUT_TEXT:
    case XS_SHORTCUT_CHECKED_TEXT:
    case XS_SHORTCUT_CHOICE: return scan_items(XS_SHORTCUT_TEXT, reader, type, p, close, count);
    case XS_SHORTCUT_WHOLE: return scan_items(XS_SHORTCUT_WHOLE, reader, type, p, close, count);
    case XS_SHORTCUT_DOUBLE: return scan_items(XS_SHORTCUT_DOUBLE, reader, type, p, close, count);
    default: return scan_items((xs_shortcut)type->shortcut, reader, type, p, close, count);
  }
}

const char *xs_scan_list(xs_reader *reader, const xs_simple *type, const char *p, char close, void *place) {
  xs_validator *validator = &reader->validator;
  const xs_simple *item = type->item;
  size_t count = 0;
  if (!item->shortcut || item->pattern_count || type->pattern_count || type->choices || type->needs_document)
    return NULL;
  xs_arena_mark mark = xs_arena_here(&validator->document.arena);
  const char *end = scan_any_items(reader, item, p, close, &count);
  if (!end || end[1] == '!' || (type->has_length && (count < type->min_length || count > type->max_length))) {
    if (validator->builds) xs_arena_rewind(&validator->document.arena, mark);
    return NULL;
  }
  if (!validator->builds) return end;
  xs_array array = {xs_arena_take(&validator->document.arena, count * item->size), count};
  if (!array.items) return NULL;
  if (count) memcpy(array.items, validator->work.data, count * item->size);
  memcpy(place, &array, sizeof array);
  return end;
}
