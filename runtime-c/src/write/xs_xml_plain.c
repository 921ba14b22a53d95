/* Writes a small element that has nothing unusual in it, straight from its struct. SPDX-License-Identifier: MIT-0

   The bytes are those that the walker and the encoder would make, and are read back like them. Each function returns
   their end, or NULL to leave the element to those two, which try its children here in turn. */
#include "xs_xml_out.h"

/* Nesting is bounded for the stack's sake, and size for that of the work that may be in vain. */
enum { MOST_NESTED = 12, SMALLEST_ELEMENT = 256, LONGEST_ESCAPE = sizeof "&quot;" - 1 };

typedef struct pen {
  xs_writer *writer;
  const char *limit;         /* a tag, a number or a short string may start before it */
  const xs_binding *binding; /* the last that an element had */
  size_t deepest;
  bool indents;
} pen;

static XS_NOINLINE char *put_escaped(const pen *in, char *out, xs_string text, bool in_attribute) {
  xs_writer *writer = in->writer;
  if (out >= in->limit || text.size > (size_t)(in->limit - out) / LONGEST_ESCAPE) return NULL;
  xs_advance(writer, out);
  return xs_escape_slowly(writer, text, in_attribute) ? writer->out.data + writer->out.size : NULL;
}

XS_INLINE char *put_text(const pen *in, char *out, xs_string text, bool in_attribute) {
  char *end = xs_copy_plain(out, text, in_attribute);
  return XS_LIKELY(end) ? end : put_escaped(in, out, text, in_attribute);
}

static XS_NOINLINE char *put_loaded(const pen *in, char *out, const xs_simple *type, const char *place,
                                    bool in_attribute) {
  xs_datum datum;
  xs_load_datum(type, place, &datum);
  if (!datum.value.kind || datum.value.kind > XS_G_MONTH) return NULL;
  if (datum.value.kind <= XS_URI)
    return datum.value.string.size ? put_text(in, out, datum.value.string, in_attribute) : NULL;
  size_t size = xs_spell_into(&datum.value, out, XS_USUAL_SPELLING);
  if (size >= XS_USUAL_SPELLING) return NULL;
  return !datum.type->pattern_count || xs_suits_patterns(datum.type, (xs_string){out, size}) ? out + size : NULL;
}

/* An empty value may need care, for an element that has a default. */
XS_INLINE char *put_value(const pen *in, char *out, const xs_simple *type, const char *place, bool in_attribute) {
  if (type->kind == XS_INTEGER && type->size == sizeof(int32_t) && type->is_signed && !type->pattern_count)
    return out + xs_spell_integer(*(const int32_t *)(const void *)place, out);
  if (type->kind > XS_URI || type->names) return put_loaded(in, out, type, place, in_attribute);
  xs_string text = *(const xs_string *)(const void *)place;
  return text.size ? put_text(in, out, text, in_attribute) : NULL;
}

typedef enum presence { ABSENT, PRESENT, ODD } presence;

XS_INLINE presence presence_of(const xs_field *field, const char *holder) {
  const xs_simple *type = field->type->simple;
  const char *place = holder + field->offset;
  if (field->has) return holder[field->has - 1] ? PRESENT : (xs_is_unset(type, place) ? ABSENT : ODD);
  if (type->kind <= XS_URI && !type->names) {
    const xs_string *text = (const xs_string *)(const void *)place;
    return text->data ? PRESENT : (text->size || field->array ? ODD : ABSENT);
  }
  return (type->names || type->kind == XS_UNION) && !field->array && xs_is_unset(type, place) ? ABSENT : PRESENT;
}

static char *put_attribute(const pen *in, char *out, const xs_field *field, const char *object) {
  if (field->role == XS_FIELD_ANY_ATTRIBUTES)
    return ((const xs_attributes *)(const void *)(object + field->offset))->count ? NULL : out;
  presence found = presence_of(field, object);
  if (found != PRESENT || out >= in->limit || field->name->ns.size) return found == ABSENT ? out : NULL;
  *out = ' ';
  out = xs_copy(xs_copy(out + 1, field->name->local), XS_STR("=\""));
  if (!(out = put_value(in, out, field->type->simple, object + field->offset, true))) return NULL;
  *out = '"';
  return out + 1;
}

XS_INLINE bool find_prefix(pen *in, const xs_name *name) {
  if (XS_LIKELY(xs_is_bound_to(in->binding, name->ns))) return true;
  uint32_t index = xs_binding_for(in->writer, name->ns, true);
  if (index == XS_UNBOUND || xs_binding_at(&in->writer->scope, index)->prefix.size > XS_RUN) return false;
  in->binding = xs_binding_at(&in->writer->scope, index);
  return true;
}

XS_INLINE char *put_start(char *out, xs_string prefix, const xs_name *name) {
  *out = '<';
  return xs_copy_qname(out + 1, prefix, name->local);
}

XS_INLINE char *put_end(char *out, xs_string prefix, const xs_name *name) {
  out = xs_copy_qname(xs_copy(out, XS_STR("</")), prefix, name->local);
  *out = '>';
  return out + 1;
}

XS_INLINE char *put_leaf(pen *in, char *out, const xs_name *name, const xs_simple *type, const char *place) {
  xs_string prefix = in->binding->prefix;
  out = put_start(out, prefix, name);
  *out = '>';
  return (out = put_value(in, out + 1, type, place, false)) != NULL ? put_end(out, prefix, name) : NULL;
}

static char *put_element(pen *in, char *out, const xs_name *name, const xs_type *type, const char *object,
                         size_t depth);

XS_INLINE char *put_child(pen *in, char *out, const xs_field *field, const char *holder, size_t depth, bool indents) {
  const char *place = holder + field->offset;
  const xs_name *name = field->name;
  const xs_type *type = field->type;
  if (out >= in->limit || (field->nil && holder[field->nil - 1])) return NULL;
  if (field->role == XS_FIELD_TEXT) return put_text(in, out, *(const xs_string *)(const void *)place, false);
  if (field->form == XS_FORM_ANY) {
    const xs_any *any = (const xs_any *)(const void *)place;
    if (!any->private_type) return field->array || any->id ? NULL : out;
    if (!any->id || !any->name || any->is_nil || any->private_has_origin || !(place = any->private_data)) return NULL;
    name = any->name;
    if ((type = xs_declaration_of(*any)->type) != any->private_type || !type->is_complex) return NULL;
  } else if (field->form == XS_FORM_POINTER) {
    if (!(place = *(const char *const *)(const void *)place)) return out;
  } else if (!type->is_complex) {
    presence found = presence_of(field, holder);
    if (found != PRESENT) return found == ABSENT ? out : NULL;
  }
  if (!find_prefix(in, name)) return NULL;
  if (indents) out = xs_start_line(out, depth);
  return type->is_complex ? put_element(in, out, name, type, place, depth)
                          : put_leaf(in, out, name, type->simple, place);
}

/* The fields that share one array. */
typedef struct members {
  const xs_field *first, *end;
  xs_array array;
} members;

XS_INLINE members members_of(const xs_type *type, const xs_field *first, const char *object) {
  const xs_field *end = type->fields + type->field_count;
  while (end[-1].array != first->array) end--;
  return (members){first, end, *(const xs_array *)(const void *)(object + first->array - 1)};
}

XS_INLINE char *put_item(pen *in, char *out, const members *all, size_t index, size_t depth, bool indents) {
  const char *item = (const char *)all->array.items + index * all->first->item_size;
  const xs_field *own = all->first;
  if (own->tagged)
    for (xs_id id = *(const xs_id *)(const void *)item; own->id != id;)
      if (++own == all->end) return NULL;
  return put_child(in, out, own, item, depth, indents);
}

XS_INLINE char *put_array(pen *in, char *out, const members *all, size_t depth, bool indents) {
  for (const xs_field *own = all->first; in->writer->walk.pause && own < all->end; own++)
    if (own->id == in->writer->walk.pause) return NULL;
  if (all->array.count && !all->array.items) return NULL;
  for (size_t i = 0; out && i < all->array.count; i++) out = put_item(in, out, all, i, depth, indents);
  return out;
}

static char *put_element(pen *in, char *out, const xs_name *name, const xs_type *type, const char *object,
                         size_t depth) {
  const xs_field *field = type->fields, *end = XS_END_OF(field, type->field_count);
  xs_string prefix = in->binding->prefix;
  if (depth > in->deepest || type->model == XS_MODEL_ALL ||
      (type->has_defaults && xs_next_preset(in->writer, type, object, NULL)))
    return NULL;
  out = put_start(out, prefix, name);
  for (; out && field != end && field->role <= XS_FIELD_ANY_ATTRIBUTES; field++)
    out = put_attribute(in, out, field, object);
  if (!out || out >= in->limit) return NULL;
  *out++ = '>';
  const char *content = out;
  bool indents = in->indents && type->content == XS_ELEMENTS;
  for (; out && field != end; field++) {
    if (field->array) {
      members all = members_of(type, field, object);
      out = put_array(in, out, &all, depth + 1, indents);
      field = all.end - 1;
    } else if (field->role == XS_FIELD_VALUE) {
      out = presence_of(field, object) == PRESENT
                ? put_value(in, out, field->type->simple, object + field->offset, false)
                : NULL;
    } else {
      out = put_child(in, out, field, object, depth + 1, indents);
    }
  }
  if (!out || out >= in->limit) return NULL;
  if (out == content) return xs_copy(out - 1, XS_STR("/>"));
  return put_end(indents ? xs_start_line(out, depth) : out, prefix, name);
}

/* Goes on with the array that the walk is in, while its items are plain and there is room. */
static char *put_siblings(pen *in, char *out, size_t depth, bool indents) {
  xs_struct_cursor *top = xs_walk_top(&in->writer->walk);
  members all = members_of(top->type, &top->type->fields[top->field], top->object);
  for (char *next = NULL;
       top->item < all.array.count && (next = put_item(in, out, &all, top->item, depth, indents)) != NULL; top->item++)
    out = next;
  return out;
}

bool xs_write_plainly(xs_writer *writer, const xs_part *part) {
  xs_level *parent = xs_top_level(writer);
  if (!parent || !part->object || part->id <= XS_ID_ANY || part->is_nil || part->type_named || part->namespaces.count)
    return false;
  if (writer->walk.parser && writer->walk.parser->notes.index.count) return false;
  size_t depth = xs_level_count(writer), before = writer->out.size, room = writer->drain_size / 2 + SMALLEST_ELEMENT;
  size_t step = XS_LONGEST_LINE_START + writer->checker->schema->window + XS_USUAL_SPELLING + 2 * XS_RUN;
  xs_level parent_before = *parent;
  bool was_open = writer->tag_is_open;
  char *out = xs_child_room(writer, room + step, true);
  pen in = {writer, out ? out + room : NULL, xs_binding_at(&writer->scope, parent->binding), depth + MOST_NESTED,
            writer->options.format == XS_INDENTED};
  if (out && in.binding->prefix.size <= XS_RUN && find_prefix(&in, part->name)) {
    out = part->type->is_complex ? put_element(&in, out, part->name, part->type, part->object, depth)
                                 : put_leaf(&in, out, part->name, part->type->simple, part->object);
    if (out && part->kind == XS_PART_START) xs_walk_skip(&writer->walk);
    if (out && part->field && part->field->array) out = put_siblings(&in, out, depth, parent->indents);
    if (out) return xs_advance(writer, out);
  }
  *parent = parent_before;
  writer->tag_is_open = was_open;
  writer->out.size = before;
  return false;
}
