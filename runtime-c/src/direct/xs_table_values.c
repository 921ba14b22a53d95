/* The table loop's readers of values and attributes. SPDX-License-Identifier: MIT-0 */
#include "xs_table_values.h"

enum { MOST_ATTRIBUTES = 64 };

bool xs_passes_checks(const xs_simple *type, xs_string text) {
  for (uint32_t i = 0; i < type->pattern_count; i++)
    if (!xs_dfa_matches(type->patterns[i], text)) return false;
  return (type->whitespace != XS_COLLAPSE || xs_is_collapsed(text)) && (type->kind != XS_URI || xs_is_uri(text));
}

const char *xs_read_by_table(xs_parser *parser, const xs_simple *type, const char *p, char close, void *out) {
  return xs_table_value(parser, type, p, close, out);
}

/* The index of the unqualified attribute with this name, or MOST_ATTRIBUTES. The search starts at `from`. */
XS_INLINE uint32_t find_use(const xs_type *type, uint32_t from, xs_string name) {
  for (uint32_t i = from, left = type->attribute_count; left > 0; i++, left--) {
    if (i == type->attribute_count) i = 0;
    if (xs_same(type->attributes[i].name.local, name) && type->attributes[i].ns == XS_NO_NAMESPACE) return i;
  }
  return MOST_ATTRIBUTES;
}

/* Where the attribute's value goes, now counted as present; NULL if only the engine can put it there. */
XS_INLINE void *place_of(xs_parser *parser, const xs_type *type, const xs_attribute_use *use, char *object) {
  if (XS_UNLIKELY(use->type->needs_document)) return NULL;
  if (!object) return parser->emits ? xs_add_attribute(parser, use) : &parser->event.value;
  const xs_field *field = &type->fields[use->slot];
  if (field->has) object[field->has - 1] = true;
  return field->type->simple == use->type ? object + field->offset : NULL;
}

/* Most defaults are flags, counts and enumerators. */
XS_INLINE bool store_default(xs_parser *parser, const xs_simple *type, const xs_value *value, void *place) {
  if (type->kind == XS_BOOLEAN)
    *(bool *)place = value->boolean;
  else if (type->kind == XS_INTEGER || type->names)
    xs_store_integer(place, type->size, type->names ? value->enumerator : value->integer);
  else
    return !xs_is_finer_than_stored(value) && xs_store(parser, type, value, place);
  return true;
}

static bool fill_defaults(xs_parser *parser, const xs_type *type, uint64_t seen, char *object) {
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    const xs_attribute_use *use = &type->attributes[i];
    if (!use->constraint || (i < MOST_ATTRIBUTES && seen >> i & 1)) continue;
    void *place = place_of(parser, type, use, object);
    if (!place) return false;
    if (!object)
      *(xs_value *)place = *use->constraint;
    else if (!store_default(parser, use->type, use->constraint, place))
      return false;
  }
  return true;
}

/* A fixed value is taken here only as the schema spells it. */
static bool is_spelled(const char *p, const char *end, const xs_value *fixed) {
  return fixed->kind < XS_QNAME && !memchr(p, '&', (size_t)(end - p)) && xs_same(xs_span(p, end), fixed->text) &&
         xs_is_replaced(fixed->text);
}

/* The attribute at `p` in any spelling: gives its index, and returns where its value starts, or NULL. */
static const char *find_attribute(xs_parser *parser, const xs_type *type, const char *p, uint32_t *index) {
  const char *name = xs_tag_space(parser, p);
  if (!name || name == p) return NULL;
  size_t size = xs_run_of_name(name);
  *index = find_use(type, *index, (xs_string){name, size});
  return *index < MOST_ATTRIBUTES ? xs_past_equals(parser, name + size) : NULL;
}

/* Attributes tend to come in the schema's order and in their plain spelling, so that is tried first. */
XS_INLINE const char *predict_attribute(xs_parser *parser, const xs_type *type, const char *p, uint32_t *index) {
  for (uint32_t i = *index; i < type->attribute_count; i++) {
    const xs_head *head = &type->attributes[i].head;
    if (!xs_has_head(p, head) || head->size - 1U >= XS_HEAD_SIZE) continue;
    *index = i;
    return p + head->size;
  }
  uint32_t found = *index;
  p = find_attribute(parser, type, p, &found);
  *index = found;
  return p;
}

XS_INLINE bool ends_tag(const char *p) { return *p == '>' || *p == '/'; }

const char *xs_table_attributes(xs_parser *parser, const xs_type *type, const char *p, char *object) {
  uint64_t seen = 0;
  uint32_t required = 0;
  for (uint32_t index = 0; !ends_tag(p); index++) {
    const char *value = predict_attribute(parser, type, p, &index);
    if (!value) {
      if (!(p = xs_tag_space(parser, p)) || !ends_tag(p)) return NULL;
      break;
    }
    const xs_attribute_use *use = &type->attributes[index];
    void *place = index < MOST_ATTRIBUTES && !(seen >> index & 1) ? place_of(parser, type, use, object) : NULL;
    if (!place || !(p = xs_table_value(parser, use->type, value, value[-1], place))) return NULL;
    if ((use->fixed && !is_spelled(value, p, use->constraint)) || !xs_has_room(parser, ++p)) return NULL;
    seen |= UINT64_C(1) << index;
    required += use->required;
  }
  return required == type->required_count && (!type->has_defaults || fill_defaults(parser, type, seen, object)) ? p
                                                                                                                : NULL;
}
