/* The rarer values of remembered tags. SPDX-License-Identifier: MIT-0 */
#include "xs_known_values.h"

/* Each reader returns where the value's `close` stands, or NULL. */

XS_INLINE const char *read_by_shortcut(xs_reader *reader, const xs_piece *piece, const char *p, void *out) {
  const xs_value_reading *value = &piece->value;
  const char *end = value->read(reader, value->type, p, piece->close, out);
  return XS_UNLIKELY(end && xs_at(end, XS_STR("<!"))) ? xs_direct_read(reader, value->type, p, '<', out) : end;
}

const char *xs_read_noted_name(xs_reader *reader, const xs_piece *piece, const char *p, void *out, xs_step *step) {
  const xs_simple *type = piece->value.type;
  if (!type->holds_ids || type->pattern_count || !xs_is_string(type)) return NULL;
  xs_string name = xs_scan_name(p);
  const char *end = xs_end(name);
  if (!name.size || *end != piece->close || !xs_is_in_range(type, end - p)) return NULL;
  xs_note_string(step, piece, name);
  if (reader->validator.builds) return xs_store_string(&reader->validator.document, name, out) ? end : NULL;
  ((xs_value *)out)->string = name;
  xs_describe(reader, out, XS_STRING, 0, name);
  return end;
}

/* Only a value that lies in the input as it is lasts until its step is whole. */
XS_INLINE const char *read_noted(xs_reader *reader, const xs_piece *piece, const char *p, void *out, xs_step *step) {
  const xs_simple *type = piece->value.type;
  xs_note *note = &step->notes[step->note_count++];
  const char *end = *p == '<' ? NULL : xs_table_value(reader, type, p, piece->close, &note->value, false);
  if (!end || note->value.text.data != p) return NULL;
  note->piece = piece;
  note->at = p;
  if (!reader->validator.builds) {
    *(xs_value *)out = note->value;
    return end;
  }
  if (xs_is_string(type)) return xs_store_string(&reader->validator.document, note->value.string, out) ? end : NULL;
  return xs_direct_keep(reader, type, &note->value, out) ? end : NULL;
}

XS_NOINLINE const char *xs_read_rare_value(xs_reader *reader, xs_piece *piece, const char *p, void *out,
                                           xs_step *step) {
  const xs_value_reading *value = &piece->value;
  const char *end = NULL;
  switch (piece->reading) {
    case XS_READ_TEXT: return xs_direct_store(reader, value->type, p, piece->close, out);
    case XS_READ_CACHED:
      return (reader->validator.builds ? xs_store_and_cache : xs_describe_and_cache)(reader, piece, p, out);
    case XS_READ_NOTED_TEXT:
    case XS_READ_NOTED: return read_noted(reader, piece, p, out, step);
    case XS_READ_IF_PRESENT: return *p == '<' ? NULL : read_by_shortcut(reader, piece, p, out);
    case XS_READ_CONSTANT: return *p == piece->close ? read_by_shortcut(reader, piece, p - value->lead, out) : NULL;
    case XS_READ_BOXED:
      end = *p == '<' ? NULL : xs_table_value(reader, value->type, p, '<', out, false);
      return end && xs_keep_value(&reader->validator.document, out) ? end : NULL;
    default: return read_by_shortcut(reader, piece, p, out);
  }
}
