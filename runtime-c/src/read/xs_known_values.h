/* Reads the values between the pieces of a remembered tag. `builds` and `is_double` are always constants.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_KNOWN_VALUES_H
#define XS_KNOWN_VALUES_H

#include "xs_recall.h"
#include "xs_value_cache.h"

/* xs_known_values.c: any value in any spelling. Returns where its `close` stands, or NULL. */
const char *xs_read_rare_value(xs_reader *reader, xs_piece *piece, const char *p, void *out, xs_step *step);

/* The same for XS_READ_NOTED, if the value is a plain name. */
const char *xs_read_noted_name(xs_reader *reader, const xs_piece *piece, const char *p, void *out, xs_step *step);

/* A note counts once the piece after it has been found. */
XS_INLINE void xs_note_string(xs_step *step, const xs_piece *piece, xs_string text) {
  xs_note *note = &step->notes[step->note_count];
  note->piece = piece;
  note->at = text.data;
  note->value.kind = XS_STRING;
  note->value.member = 0;
  note->value.enumerator = 0;
  note->value.text = text;
  note->value.string = text;
}

XS_INLINE xs_string xs_plain_text_at(const xs_reader *reader, const xs_piece *piece, const char *p, bool is_double) {
  size_t size = xs_leading_text_in(p, piece->value.stops, is_double);
  for (size_t more = size; XS_UNLIKELY(more == XS_SCAN_SIZE) && p + size < reader->limit; size += more)
    more = xs_leading_text_in(p + size, piece->value.stops, is_double);
  return (xs_string){p, size};
}

XS_INLINE bool xs_store_plain_text(xs_reader *reader, const xs_piece *piece, xs_string text, xs_string *out) {
  *out = text;
  if (XS_LIKELY(xs_may_borrow(&reader->validator.document, text.data))) return true;
  return *xs_end(text) == piece->close && xs_copy_scanned(reader, out);
}

/* The usual spellings of the usual types. Each moves `*p`, or is false. What follows is not looked at, since the next
   piece starts with the value's `close`. */

XS_INLINE bool xs_read_plain_text(xs_reader *reader, const xs_piece *piece, const char **p, void *out, bool is_double) {
  xs_string text = xs_plain_text_at(reader, piece, *p, is_double);
  *p = xs_end(text);
  return XS_LIKELY(xs_is_in_range(piece->value.type, (int64_t)text.size)) &&
         xs_store_plain_text(reader, piece, text, out);
}

XS_INLINE bool xs_read_few_digits(const xs_piece *piece, const char **p, void *out) {
  int64_t value = 0;
  *p = xs_scan_few_digits(*p, &value);
  if (XS_UNLIKELY(!*p || !xs_is_in_range(piece->value.type, value))) return false;
  xs_store_integer(out, piece->value.type->size, value);
  return true;
}

XS_INLINE bool xs_read_cached(xs_reader *reader, xs_piece *piece, const char **p, void *out, bool builds,
                              bool is_double) {
  xs_string text = xs_plain_text_at(reader, piece, *p, is_double);
  const xs_cached_value *entry = xs_find_cached(reader, piece, text, is_double);
  if (XS_UNLIKELY(!entry)) return false;
  *p = xs_end(text);
  if (!builds) {
    xs_describe_cached(reader, entry, text, out);
    return true;
  }
  xs_string *string = xs_store_cached(entry, out);
  return !string || xs_store_plain_text(reader, piece, text, string);
}

XS_INLINE bool xs_read_usual_value(xs_reader *reader, xs_piece *piece, const char **p, void *out, bool builds,
                                   bool is_double) {
  const xs_value_reading *value = &piece->value;
  unsigned reading = piece->reading;
  if (builds && XS_OFTEN(reading == XS_READ_TEXT)) return xs_read_plain_text(reader, piece, p, out, is_double);
  if (XS_OFTEN(reading == XS_READ_CACHED)) return xs_read_cached(reader, piece, p, out, builds, is_double);
  if (builds && XS_OFTEN(reading == XS_READ_WHOLE)) return xs_read_few_digits(piece, p, out);
  if (builds && XS_OFTEN(reading == XS_READ_DECIMAL))
    *p = xs_scan_by_shortcut(XS_SHORTCUT_DECIMAL, value->type, *p, out, true);
  else if (builds && XS_OFTEN(reading == XS_READ_BOOLEAN))
    *p = xs_scan_boolean(*p, out);
  else
    *p = reading == XS_READ_BY_SHORTCUT ? value->read(reader, value->type, *p, piece->close, out) : NULL;
  return *p != NULL;
}

/* Returns the end of a value that has been noted, or NULL. */
XS_INLINE const char *xs_read_usual_note(xs_reader *reader, const xs_piece *piece, const char *p, void *out,
                                         xs_step *step, bool builds, bool is_double) {
  const char *end = p;
  if (piece->reading == XS_READ_NOTED) return xs_read_noted_name(reader, piece, p, out, step);
  if (!builds || piece->reading != XS_READ_NOTED_TEXT || *p == '<' ||
      !xs_read_plain_text(reader, piece, &end, out, is_double))
    return NULL;
  xs_note_string(step, piece, xs_span(p, end));
  return end;
}

/* Reads the value at `*p`, and moves past the piece after it. Returns that, or NULL. */
XS_INLINE xs_piece *xs_read_after(xs_reader *reader, xs_piece *piece, const char **p, void *out, xs_step *step,
                                  bool builds, bool is_double) {
  const char *start = *p;
  xs_piece *next = NULL;
  if (XS_LIKELY(xs_read_usual_value(reader, piece, p, out, builds, is_double))) {
    next = xs_find_next_piece(reader, piece, p, is_double);
  } else {
    *p = xs_read_usual_note(reader, piece, start, out, step, builds, is_double);
    if (*p) next = xs_find_next_piece(reader, piece, p, is_double);
    if (next) step->note_count++;
  }
  if (XS_LIKELY(next)) return next;
  *p = xs_read_rare_value(reader, piece, start, out, step);
  return *p ? xs_find_next_piece(reader, piece, p, is_double) : NULL;
}

/* Reads the values of a tag and of its content, from the end of the first piece. Returns the last piece, or NULL. */
XS_INLINE const xs_piece *xs_read_values(xs_reader *reader, xs_piece *piece, const char **p, char *object,
                                         xs_step *step, bool builds, bool is_double) {
  xs_validator *validator = &reader->validator;
  step->note_count = 0;
  while (piece->reading) {
    const xs_value_reading *value = &piece->value;
    void *out = &validator->event.value;
    if (builds) {
      out = object + value->offset;
      object[value->flag] = true;
    } else if (validator->emits && value->use) {
      out = xs_add_attribute(reader, value->use);
    }
    piece = xs_read_after(reader, piece, p, out, step, builds, is_double);
    if (XS_UNLIKELY(!piece)) return NULL;
  }
  return piece;
}

#endif
