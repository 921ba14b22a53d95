/* The table loop's readers of values. Each shortcut has two small functions, which need few registers.
   SPDX-License-Identifier: MIT-0 */
#include "xs_table_values.h"

/* Each scanner returns the end of a valid value, or NULL. A field and the member of an xs_value have one type, but for
   integers and enumerators. */

XS_INLINE const char *scan_text(const xs_simple *type, const char *p, char close, xs_string *text) {
  const char *end = xs_scan_plain(p, close);
  *text = xs_span(p, end);
  return xs_is_in_range(type, end - p) ? end : NULL;
}

/* Checked text often outlasts a window, as URIs do. Only the engine knows what to do past `max_held_value`. */
static XS_NOINLINE const char *past_long_text(const xs_reader *reader, const char *p, char close) {
  for (const char *end = p + XS_SCAN_WINDOW; reader->limit - end > XS_SCAN_SIZE; end += XS_SCAN_SIZE) {
    size_t size = xs_leading_text(end, (char)(close == '<' ? ']' : close));
    if (size < XS_SCAN_SIZE)
      return (size_t)(end - p) + size <= reader->validator.options.max_held_value ? end + size : NULL;
  }
  return NULL;
}

XS_INLINE const char *scan_checked_text(const xs_reader *reader, const xs_simple *type, const char *p, char close,
                                        xs_string *text) {
  const char *end = xs_scan_plain(p, close);
  if (XS_UNLIKELY(end - p == XS_SCAN_WINDOW) && *end != close) end = past_long_text(reader, p, close);
  if (!end) return NULL;
  *text = xs_span(p, end);
  return *end == close && xs_is_in_range(type, end - p) && xs_passes_checks(type, *text) ? end : NULL;
}

XS_INLINE const char *scan_choice(const xs_simple *type, const char *p, char close, void *out, bool builds) {
  xs_string text = xs_span(p, xs_scan_plain(p, close));
  int enumerator = xs_find_enumerator(type, text);
  if (builds) {
    xs_store_integer(out, type->size, enumerator);
  } else {
    ((xs_value *)out)->string = text;
    ((xs_value *)out)->enumerator = enumerator;
  }
  return enumerator ? xs_end(text) : NULL;
}

XS_INLINE const char *scan_by_shortcut(xs_shortcut shortcut, const xs_reader *reader, const xs_simple *type,
                                       const char *p, char close, void *out, bool builds) {
  void *place = builds ? out : &((xs_value *)out)->name;
  switch (shortcut) {
    case XS_SHORTCUT_TEXT: return scan_text(type, p, close, place);
    case XS_SHORTCUT_CHECKED_TEXT: return scan_checked_text(reader, type, p, close, place);
    case XS_SHORTCUT_CHOICE: return scan_choice(type, p, close, out, builds);
    default: return xs_scan_by_shortcut(shortcut, type, p, place, builds);
  }
}

XS_INLINE const char *store(xs_shortcut shortcut, xs_reader *reader, const xs_simple *type, const char *p, char close,
                            void *out) {
  const char *end = scan_by_shortcut(shortcut, reader, type, p, close, out, true);
  if (XS_UNLIKELY(!end || *end != close)) return xs_direct_store(reader, type, p, close, out);
  bool is_text = shortcut == XS_SHORTCUT_TEXT || shortcut == XS_SHORTCUT_CHECKED_TEXT;
  return !is_text || xs_keep_scanned(reader, out) ? end : NULL;
}

XS_INLINE const char *describe(xs_shortcut shortcut, xs_reader *reader, const xs_simple *type, const char *p,
                               char close, xs_value *out) {
  const char *end = scan_by_shortcut(shortcut, reader, type, p, close, out, false);
  if (XS_UNLIKELY(!end || *end != close)) return xs_direct_value(reader, type, p, close, out);
  xs_describe(reader, out, (xs_kind)type->kind, shortcut == XS_SHORTCUT_CHOICE ? out->enumerator : 0, xs_span(p, end));
  return end;
}

#define EACH_SHORTCUT(X) \
  X(NONE) X(TEXT) X(CHECKED_TEXT) X(CHOICE) X(WHOLE) X(DECIMAL) X(FLOAT) X(DOUBLE) X(BOOLEAN) X(DATE) X(DATE_TIME)

#define READER(verb, NAME)                                                                                           \
  static const char *verb##_##NAME(xs_reader *reader, const xs_simple *type, const char *p, char close, void *out) { \
    return verb(XS_SHORTCUT_##NAME, reader, type, p, close, out);                                                    \
  }
#define READERS(NAME) READER(describe, NAME) READER(store, NAME)
EACH_SHORTCUT(READERS)

#define ENTRIES(NAME) [false][XS_SHORTCUT_##NAME] = describe_##NAME, [true][XS_SHORTCUT_##NAME] = store_##NAME,
xs_table_reader *const xs_table_readers[2][XS_SHORTCUTS] = {EACH_SHORTCUT(ENTRIES)};
