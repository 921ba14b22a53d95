/* The table loop's reader of attributes. SPDX-License-Identifier: MIT-0 */
#include "xs_table_steps.h"
#include "xs_table_tags.h"
#include "xs_table_values.h"

/* An attribute's declaration, and where its name ends. The first is NULL if only the engine knows what to do. */
typedef struct found_use {
  const xs_attribute_use *use;
  const char *end;
} found_use;

static XS_NOINLINE found_use look_up_use(xs_reader *reader, const xs_type *type, const char *p) {
  xs_validator *validator = &reader->validator;
  xs_qname name = xs_scan_qname(reader, p);
  xs_string prefix = xs_prefix_of(name);
  if (!name.local.size) return (found_use){0};
  uint32_t binding = prefix.size ? xs_find_marked_binding(validator->heap, &validator->namespaces, prefix) : 0;
  if (binding == XS_UNBOUND) return (found_use){0};
  const xs_attribute_use *use = xs_find_use(type, 0, xs_binding_at(&validator->namespaces, binding)->ns, name.local);
  return (found_use){use, xs_end(name.text)};
}

/* Compares the unqualified names in place, from the one after the last that was found. */
XS_INLINE found_use predict_use(xs_reader *reader, const xs_type *type, const xs_attribute_use *from, const char *p) {
  const xs_attribute_use *end = XS_END_OF(type->attributes, type->attribute_count);
  for (int turn = 0; turn < 2; turn++, end = from, from = type->attributes)
    for (const xs_attribute_use *use = from; use != end; use++)
      if (use->initial == (unsigned char)*p && xs_has_name(p, use->name.local) &&
          (p[use->name.local.size] == '=' || (unsigned char)p[use->name.local.size] <= ' '))
        return (found_use){use, p + use->name.local.size};
  return look_up_use(reader, type, p);
}

/* Most defaults are flags, counts and enumerators. */
bool xs_store_defaults(xs_reader *reader, const xs_type *type, uint64_t wanted, char *object) {
  for (; wanted; wanted &= wanted - 1) {
    const xs_attribute_use *use = &type->attributes[xs_trailing_zeros(wanted)];
    const xs_simple *simple = use->type;
    const xs_value *value = use->constraint;
    void *place = xs_attribute_place(reader, type, use, object);
    if (simple->shortcut == XS_SHORTCUT_BOOLEAN)
      *(bool *)place = value->boolean;
    else if (simple->names || (simple->shortcut && simple->kind == XS_INTEGER))
      xs_store_integer(place, simple->size, simple->names ? value->enumerator : value->integer);
    else if (xs_is_string(simple))
      *(xs_string *)place = value->string; /* the tables' own, which is terminated and lasts */
    else if (!xs_direct_keep(reader, simple, value, place))
      return false;
  }
  return true;
}

bool xs_keep_late_defaults(xs_reader *reader, const xs_type *type, uint64_t seen, char *object) {
  for (const xs_attribute_use *use = type->attributes + XS_MARKED_ATTRIBUTES;
       use < type->attributes + type->attribute_count; use++)
    if (use->constraint && !(seen & use->bit) &&
        !xs_keep_left_out(&reader->validator.document, &type->fields[use->slot], object))
      return false;
  return true;
}

void xs_add_defaults(xs_reader *reader, const xs_type *type, uint64_t seen) {
  for (const xs_attribute_use *use = type->attributes; use < XS_END_OF(type->attributes, type->attribute_count); use++)
    if (use->constraint && !(seen & use->bit)) *xs_add_attribute(reader, use) = *use->constraint;
}

/* A fixed value is taken here only as the schema spells it. */
static bool is_spelled(const char *p, const char *end, const xs_value *fixed) {
  return fixed->kind < XS_QNAME && xs_same(xs_span(p, end), fixed->text) && xs_scan_plain(p, *end) == end;
}

const char *xs_table_attributes(xs_reader *reader, const xs_type *type, const char *p, char *object) {
  xs_seen_attributes seen = {0};
  for (const xs_attribute_use *from = type->attributes; !xs_ends_tag(p);) {
    const char *name = xs_tag_space(reader, p);
    if (!name || name == p) return NULL;
    p = name;
    if (xs_ends_tag(p)) break;
    if (!from) return NULL;
    found_use found = predict_use(reader, type, from, name);
    const xs_attribute_use *use = found.use;
    const char *value = use && use->bit & ~seen.bits ? xs_past_equals(reader, found.end) : NULL;
    if (!value) return NULL;
    p = xs_table_value(reader, use->type, value, value[-1], xs_attribute_place(reader, type, use, object),
                       object != NULL);
    if (!p || (use->fixed && !is_spelled(value, p, use->constraint)) || !xs_has_room(reader, ++p)) return NULL;
    xs_see_attribute(&seen, use->bit, use->required);
    from = use + 1;
  }
  return xs_end_attributes(reader, type, seen, object) ? p : NULL;
}
