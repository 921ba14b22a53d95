/* Checks and stores the values of binary XML for its loop. SPDX-License-Identifier: MIT-0 */
#include "xs_binary_values.h"

#include "xs_literal.h"
#include "xs_native_times.h"

static const char *take_sized(const xs_reader *reader, const char *p, xs_string *bytes) {
  uint64_t size = 0;
  p = xs_load_varint(p, reader->validator.xml.end, &size);
  if (!p || size > (uint64_t)(reader->validator.xml.end - p)) return NULL;
  *bytes = (xs_string){p, (size_t)size};
  return xs_end(*bytes);
}

const char *xs_binary_string(const xs_reader *reader, const char *p, xs_string *text) {
  const char *end = take_sized(reader, p, text);
  return end && xs_is_short_enough(reader, text->size, 1) && xs_skip_characters(text->data, end) == end ? end : NULL;
}

/* The bytes stay where they are if they may. */
static const char *take_bytes(xs_reader *reader, const xs_simple *type, const char *p, void *out) {
  xs_validator *validator = &reader->validator;
  xs_string bytes = {0};
  const char *end = take_sized(reader, p, &bytes);
  xs_value value = {.kind = type->kind, .bytes = {(const unsigned char *)bytes.data, bytes.size}};
  xs_fault fault;
  if (!end || type->pattern_count || !xs_is_short_enough(reader, bytes.size + 2, 2) ||
      !xs_check_facets(validator, type, &value, &fault))
    return NULL;
  if (!validator->builds) return end;
  if (!xs_keep(&validator->document, &bytes)) return NULL;
  *(xs_bytes *)out = (xs_bytes){(const unsigned char *)bytes.data, bytes.size};
  return end;
}

static bool give_text(xs_reader *reader, xs_value *value) {
  char *text = xs_arena_take(&reader->validator.xml.scratch, XS_USUAL_SPELLING);
  if (text) value->text = (xs_string){text, xs_spell_into(value, text, XS_USUAL_SPELLING)};
  return text != NULL;
}

static bool read_as_text(xs_reader *reader, const xs_simple *type, xs_string text, void *out) {
  xs_validator *validator = &reader->validator;
  xs_value own;
  xs_value *value = validator->emits ? out : &own;
  xs_fault fault;
  if (!validator->builds && text.size > validator->options.max_held_value) return false;
  validator->event.text = text;
  if (!xs_read_value(validator, type, text, value, &fault)) return false;
  return !validator->builds || (!xs_needs_text(type, value) && xs_store(&validator->document, type, value, out));
}

static bool read_native(xs_reader *reader, const xs_simple *type, xs_native native, const char *p, void *out) {
  xs_value value;
  if (!xs_load_native(native, p, reader->binary->big, &value)) return false;
  if (xs_is_moment_kind(value.kind)) xs_mark_version(&value, xs_is_xsd11(reader->validator.schema));
  xs_value admitted = value;
  bool is_admitted = xs_admit_native(type, &admitted);
  if (is_admitted && reader->validator.builds) xs_store_native(type, &admitted, out);
  if (is_admitted && !reader->validator.emits) return true;
  if (!give_text(reader, &value)) return false;
  if (!is_admitted) return read_as_text(reader, type, value.text, out);
  xs_describe(reader, &admitted, (xs_kind)admitted.kind, 0, value.text);
  *(xs_value *)out = admitted;
  return true;
}

static XS_NOINLINE const char *read_any(xs_reader *reader, const xs_simple *type, unsigned native, const char *p,
                                        void *out) {
  xs_validator *validator = &reader->validator;
  xs_string text;
  if (!validator->attributes.size && validator->xml.scratch.blocks) xs_arena_clear(&validator->xml.scratch);
  if (native >= XS_NATIVE_BOOLEAN)
    return native < XS_NATIVE_COUNT && read_native(reader, type, (xs_native)native, p, out)
               ? p + xs_native_sizes[native]
               : NULL;
  if (native == XS_NATIVE_STRING) {
    p = xs_binary_string(reader, p, &text);
    return p && read_as_text(reader, type, text, out) ? p : NULL;
  }
  if (!native || validator->emits) return NULL; /* an event needs the text */
  if (native == XS_NATIVE_LIST) return xs_take_packed_list(reader, type, p, out);
  return type->kind == (native == XS_NATIVE_HEX ? XS_HEX_BINARY : XS_BASE64_BINARY) ? take_bytes(reader, type, p, out)
                                                                                    : NULL;
}

/* The readers of what our own writer gives each type, in the usual byte order and without events. Where no struct is
   built, they store into the xs_value, which has room and is not read. */

XS_INLINE const char *read_as(xs_native native, xs_reader *reader, const xs_simple *type, xs_shortcut shortcut,
                              const char *p, void *out) {
  xs_value value;
  if (XS_UNLIKELY(!xs_load_native(native, p, false, &value) || !xs_admit_by(shortcut, type, &value)))
    return read_any(reader, type, native, p, out);
  xs_store_native(type, &value, out);
  return p + xs_native_sizes[native];
}

static const char *read_whole(xs_reader *reader, const xs_simple *type, unsigned native, const char *p, void *out) {
  if (XS_LIKELY(native == XS_NATIVE_INT32)) return read_as(XS_NATIVE_INT32, reader, type, XS_SHORTCUT_WHOLE, p, out);
  switch (native) {
    case XS_NATIVE_UINT8: return read_as(XS_NATIVE_UINT8, reader, type, XS_SHORTCUT_WHOLE, p, out);
    case XS_NATIVE_UINT16: return read_as(XS_NATIVE_UINT16, reader, type, XS_SHORTCUT_WHOLE, p, out);
    case XS_NATIVE_UINT32: return read_as(XS_NATIVE_UINT32, reader, type, XS_SHORTCUT_WHOLE, p, out);
    case XS_NATIVE_INT64: return read_as(XS_NATIVE_INT64, reader, type, XS_SHORTCUT_WHOLE, p, out);
    default: return read_any(reader, type, native, p, out);
  }
}

/* The width depends on the value, so it is chosen without a branch. */
static const char *read_decimal(xs_reader *reader, const xs_simple *type, unsigned native, const char *p, void *out) {
  if (XS_UNLIKELY(native - XS_NATIVE_DECIMAL32 > 1))
    return native == XS_NATIVE_INT32 ? read_as(XS_NATIVE_INT32, reader, type, XS_SHORTCUT_DECIMAL, p, out)
                                     : read_any(reader, type, native, p, out);
  unsigned is_wide = native - XS_NATIVE_DECIMAL32;
  int64_t units[] = {xs_load_signed(p + 1, sizeof(int32_t), false), xs_load_signed(p + 1, sizeof(int64_t), false)};
  xs_value value;
  if (XS_UNLIKELY(!xs_give_decimal(&value, units[is_wide], (unsigned char)*p) ||
                  !xs_admit_by(XS_SHORTCUT_DECIMAL, type, &value)))
    return read_any(reader, type, native, p, out);
  xs_store_native(type, &value, out);
  return p + xs_native_sizes[XS_NATIVE_DECIMAL32] + is_wide * sizeof(int32_t);
}

static const char *read_double(xs_reader *reader, const xs_simple *type, unsigned native, const char *p, void *out) {
  return native == XS_NATIVE_DOUBLE ? read_as(XS_NATIVE_DOUBLE, reader, type, XS_SHORTCUT_DOUBLE, p, out)
                                    : read_any(reader, type, native, p, out);
}

static const char *read_native_date(xs_reader *reader, const xs_simple *type, unsigned native, const char *p,
                                    void *out) {
  return native == XS_NATIVE_DATE ? read_as(XS_NATIVE_DATE, reader, type, XS_SHORTCUT_DATE, p, out)
                                  : read_any(reader, type, native, p, out);
}

static const char *read_date_time(xs_reader *reader, const xs_simple *type, unsigned native, const char *p, void *out) {
  return native == XS_NATIVE_DATE_TIME && xs_load_date_time(p, false, out) ? p + xs_native_sizes[XS_NATIVE_DATE_TIME]
                                                                           : read_any(reader, type, native, p, out);
}

/* A string of printable ASCII that is no longer than one run; else absent. */
XS_INLINE xs_string short_string(unsigned native, const char *p) {
  xs_string text = {p + 1, (unsigned char)*p};
  return native == XS_NATIVE_STRING && xs_leading_range(text.data, ' ', '~') >= text.size ? text : (xs_string){0};
}

static const char *read_string(xs_reader *reader, const xs_simple *type, unsigned native, const char *p, void *out) {
  xs_string text = short_string(native, p);
  if (XS_UNLIKELY(!text.data || !xs_is_in_range(type, (int64_t)text.size)) ||
      (type->shortcut != XS_SHORTCUT_TEXT && !xs_passes_checks(type, text)))
    return read_any(reader, type, native, p, out);
  *(xs_string *)out = text;
  return !reader->validator.builds || xs_keep(&reader->validator.document, out) ? xs_end(text) : NULL;
}

static const char *read_choice(xs_reader *reader, const xs_simple *type, unsigned native, const char *p, void *out) {
  xs_string text = short_string(native, p);
  int enumerator = text.data ? xs_find_enumerator(type, text) : 0;
  if (!enumerator) return read_any(reader, type, native, p, out);
  xs_store_integer(out, type->size, enumerator);
  return xs_end(text);
}

xs_binary_value_reader *xs_binary_reader_for(const xs_reader *reader, const xs_simple *type) {
  static xs_binary_value_reader *const usual[XS_SHORTCUTS] = {
      [XS_SHORTCUT_TEXT] = read_string,      [XS_SHORTCUT_CHECKED_TEXT] = read_string,
      [XS_SHORTCUT_CHOICE] = read_choice,    [XS_SHORTCUT_WHOLE] = read_whole,
      [XS_SHORTCUT_DECIMAL] = read_decimal,

      [XS_SHORTCUT_DOUBLE] = read_double,

      [XS_SHORTCUT_DATE] = read_native_date, [XS_SHORTCUT_DATE_TIME] = read_date_time};
  bool is_usual = usual[type->shortcut] && !reader->validator.emits && !reader->binary->big;
  return is_usual ? usual[type->shortcut] : read_any;
}
