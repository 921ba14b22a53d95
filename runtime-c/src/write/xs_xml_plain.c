/* Writes a small element that has nothing unusual in it, straight from its struct. SPDX-License-Identifier: MIT-0

   The bytes are those that the walker and the encoder would make, and are read back like them. Each function returns
   their end, or NULL to leave the element to those two, which try its children here in turn. */
#include <limits.h>

#include "xs_xml_out.h"

/* Nesting is bounded for the stack's sake, and size for that of the work that may be in vain. */
enum { MOST_NESTED = 12, SMALLEST_ELEMENT = 256, LONGEST_ESCAPE = sizeof "&quot;" - 1 };

typedef struct plain_output {
  xs_writer *writer;
  const char *limit;         /* a tag, a number or a short string may start before it */
  const xs_binding *binding; /* the last that an element had */
  size_t deepest;
  bool indents;
  bool may_meet_extras;
} plain_output;

static XS_NOINLINE char *put_escaped(const plain_output *output, char *out, xs_string text, bool in_attribute) {
  xs_writer *writer = output->writer;
  if (out >= output->limit || text.size > (size_t)(output->limit - out) / LONGEST_ESCAPE) return NULL;
  xs_advance(writer, out);
  return xs_escape_slowly(writer, text, in_attribute) ? writer->out.data + writer->out.size : NULL;
}

XS_INLINE char *put_text(const plain_output *output, char *out, xs_string text, bool in_attribute) {
  char *end = xs_copy_plain(out, text, in_attribute);
  return XS_LIKELY(end) ? end : put_escaped(output, out, text, in_attribute);
}

static XS_NOINLINE char *put_loaded(const plain_output *output, char *out, const xs_simple *type, const char *place,
                                    bool in_attribute) {
  xs_field_value content;
  xs_load_field(type, place, &content);
  if (!content.value.kind || content.value.kind > XS_G_MONTH) return NULL;
  if (content.value.kind <= XS_URI)
    return content.value.string.size ? put_text(output, out, content.value.string, in_attribute) : NULL;
  size_t size = xs_spell_into(&content.value, out, XS_USUAL_SPELLING);
  if (size >= XS_USUAL_SPELLING) return NULL;
  return !content.type->pattern_count || xs_suits_patterns(content.type, (xs_string){out, size}) ? out + size : NULL;
}

/* An empty value may need care, for an element that has a default. */
XS_INLINE char *put_plain_value(const plain_output *output, char *out, const xs_simple *type, const char *place,
                                bool in_attribute) {
  if (type->kind == XS_INTEGER && type->size == sizeof(int32_t) && type->is_signed && !type->pattern_count)
    return out + xs_spell_integer(*(const int32_t *)(const void *)place, out);
  if (type->kind > XS_URI || type->names) return put_loaded(output, out, type, place, in_attribute);
  xs_string text = *(const xs_string *)(const void *)place;
  return text.size ? put_text(output, out, text, in_attribute) : NULL;
}

typedef enum presence { ABSENT, PRESENT, ODD } presence;

XS_INLINE presence presence_of(const xs_field *field, const char *container) {
  const xs_simple *type = field->type->simple;
  const char *place = container + field->offset;
  if (field->has) return container[field->has - 1] ? PRESENT : (xs_is_unset(type, place) ? ABSENT : ODD);
  if (type->kind <= XS_URI && !type->names) {
    const xs_string *text = (const xs_string *)(const void *)place;
    return text->data ? PRESENT : (text->size || field->array ? ODD : ABSENT);
  }
  return (type->names || type->kind == XS_UNION) && !field->array && xs_is_unset(type, place) ? ABSENT : PRESENT;
}

static char *put_plain_attribute(const plain_output *output, char *out, const xs_field *field, const char *object) {
  if (field->role == XS_FIELD_ANY_ATTRIBUTES)
    return ((const xs_attributes *)(const void *)(object + field->offset))->count ? NULL : out;
  presence found = presence_of(field, object);
  if (found != PRESENT || out >= output->limit || field->name->ns.size) return found == ABSENT ? out : NULL;
  *out = ' ';
  out = xs_copy(xs_copy(out + 1, field->name->local), XS_STR("=\""));
  out = put_plain_value(output, out, field->type->simple, object + field->offset, true);
  if (!out) return NULL;
  *out = '"';
  return out + 1;
}

XS_INLINE bool find_prefix(plain_output *output, const xs_name *name) {
  if (XS_LIKELY(xs_is_bound_to(output->binding, name->ns))) return true;
  uint32_t index = xs_binding_for(output->writer, name->ns, true);
  if (index == XS_UNBOUND || xs_binding_at(&output->writer->scope, index)->prefix.size > XS_SCAN_SIZE) return false;
  output->binding = xs_binding_at(&output->writer->scope, index);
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

XS_INLINE char *put_leaf(plain_output *output, char *out, const xs_name *name, const xs_simple *type,
                         const char *place) {
  xs_string prefix = output->binding->prefix;
  out = put_start(out, prefix, name);
  *out = '>';
  out = put_plain_value(output, out + 1, type, place, false);
  return out ? put_end(out, prefix, name) : NULL;
}

static char *put_element(plain_output *output, char *out, const xs_name *name, const xs_type *type, const char *object,
                         size_t depth);

XS_INLINE char *put_child(plain_output *output, char *out, const xs_field *field, const char *container, size_t depth,
                          bool indents) {
  const char *place = container + field->offset;
  const xs_name *name = field->name;
  const xs_type *type = field->type;
  if (out >= output->limit || (field->nil && container[field->nil - 1])) return NULL;
  if (field->role == XS_FIELD_TEXT) return put_text(output, out, *(const xs_string *)(const void *)place, false);
  if (field->form == XS_FORM_ANY) {
    const xs_any *any = (const xs_any *)(const void *)place;
    if (!any->private_type) return field->array || any->id ? NULL : out;
    if (!any->id || !any->name || any->is_nil || any->private_has_origin || !any->private_data) return NULL;
    name = any->name;
    place = any->private_data;
    type = xs_declaration_of(*any)->type;
    if (type != any->private_type || !type->is_complex) return NULL;
  } else if (field->form == XS_FORM_POINTER) {
    place = *(const char *const *)(const void *)place;
    if (!place) return out;
  } else if (!type->is_complex) {
    presence found = presence_of(field, container);
    if (found != PRESENT) return found == ABSENT ? out : NULL;
  }
  if (!find_prefix(output, name)) return NULL;
  if (indents) out = xs_start_line(out, depth);
  return type->is_complex ? put_element(output, out, name, type, place, depth)
                          : put_leaf(output, out, name, type->simple, place);
}

XS_INLINE bool names_set(const plain_output *output, const xs_extras *handle) {
  const xs_extra_set *set = xs_walk_extras(&output->writer->walk, handle);
  return set && xs_affects_writing(set);
}

static bool struct_has_extras(const plain_output *output, const xs_type *type, const char *object) {
  if (names_set(output, xs_own_handle(type, object))) return true;
  if (!type->embeds_base) return false;
  for (const xs_field *field = type->fields; field != XS_END_OF(type->fields, type->field_count); field++)
    if (field->extras && (!field->array || xs_is_bare_array(field)) &&
        names_set(output, xs_field_handle(field, object)))
      return true;
  return false;
}

/* Sets a bit for the slot of each attribute that is left out. False if a default needs more than that. */
static bool find_left_out(const plain_output *output, const xs_type *type, const char *object, uint64_t *slots) {
  const xs_extras *handle = xs_own_handle(type, object);
  uint32_t written = xs_written_attributes(handle, xs_walk_extras(&output->writer->walk, handle));
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    const xs_attribute_use *use = &type->attributes[i];
    if (!use->constraint) continue;
    xs_default_form form = xs_form_of_default(output->writer, type, object, i, xs_was_left_out(written, i));
    if (form == XS_AS_STORED) continue;
    if (form == XS_AS_IN_SCHEMA || use->slot >= CHAR_BIT * sizeof *slots) return false;
    *slots |= UINT64_C(1) << use->slot;
  }
  return true;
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

XS_INLINE char *put_item(plain_output *output, char *out, const members *all, size_t index, size_t depth,
                         bool indents) {
  const char *item = (const char *)all->array.items + index * all->first->item_size;
  const xs_field *own = all->first;
  if (own->tagged)
    for (xs_id id = *(const xs_id *)(const void *)item; own->id != id;)
      if (++own == all->end) return NULL;
  if (XS_UNLIKELY(output->may_meet_extras) && own->extras && !xs_is_bare_array(own) &&
      names_set(output, xs_field_handle(own, item)))
    return NULL;
  return put_child(output, out, own, item, depth, indents);
}

XS_INLINE char *put_array(plain_output *output, char *out, const members *all, size_t depth, bool indents) {
  for (const xs_field *own = all->first; output->writer->walk.pause && own < all->end; own++)
    if (own->id == output->writer->walk.pause) return NULL;
  if (all->array.count && !all->array.items) return NULL;
  for (size_t i = 0; out && i < all->array.count; i++) out = put_item(output, out, all, i, depth, indents);
  return out;
}

static char *put_element(plain_output *output, char *out, const xs_name *name, const xs_type *type, const char *object,
                         size_t depth) {
  const xs_field *field = type->fields, *end = XS_END_OF(field, type->field_count);
  xs_string prefix = output->binding->prefix;
  uint64_t left_out = 0;
  if (depth > output->deepest || type->model == XS_MODEL_ALL ||
      (output->may_meet_extras && struct_has_extras(output, type, object)) ||
      (type->has_defaults && !find_left_out(output, type, object, &left_out)))
    return NULL;
  out = put_start(out, prefix, name);
  for (; out && field != end && field->role <= XS_FIELD_ANY_ATTRIBUTES; field++, left_out >>= 1)
    if (!(left_out & 1)) out = put_plain_attribute(output, out, field, object);
  if (!out || out >= output->limit) return NULL;
  *out++ = '>';
  const char *content = out;
  bool indents = output->indents && type->content == XS_ELEMENTS;
  for (; out && field != end; field++) {
    if (field->array) {
      members all = members_of(type, field, object);
      out = put_array(output, out, &all, depth + 1, indents);
      field = all.end - 1;
    } else if (field->role == XS_FIELD_VALUE) {
      out = presence_of(field, object) == PRESENT
                ? put_plain_value(output, out, field->type->simple, object + field->offset, false)
                : NULL;
    } else {
      out = put_child(output, out, field, object, depth + 1, indents);
    }
  }
  if (!out || out >= output->limit) return NULL;
  if (out == content) return xs_copy(out - 1, XS_STR("/>"));
  return put_end(indents ? xs_start_line(out, depth) : out, prefix, name);
}

/* Goes on with the array that the walk is in, while its items are plain and there is room. */
static char *put_siblings(plain_output *output, char *out, size_t depth, bool indents) {
  xs_struct_cursor *top = xs_walk_top(&output->writer->walk);
  members all = members_of(top->type, &top->type->fields[top->field], top->object);
  size_t unusual = xs_next_item_with_extras(&output->writer->walk);
  for (size_t end = unusual < all.array.count ? unusual : all.array.count; top->item < end; top->item++) {
    char *next = put_item(output, out, &all, top->item, depth, indents);
    if (!next) break;
    out = next;
  }
  return out;
}

bool xs_write_plainly(xs_writer *writer, const xs_part *part) {
  xs_level *parent = xs_top_level(writer);
  if (!parent || !part->object || part->id <= XS_ID_ANY || part->is_nil || part->type_named || part->has_extras)
    return false;
  size_t depth = xs_level_count(writer), before = writer->out.size, room = writer->flush_size / 2 + SMALLEST_ELEMENT;
  size_t step = XS_LONGEST_LINE_START + writer->validator->schema->window + XS_USUAL_SPELLING + 2 * XS_SCAN_SIZE;
  xs_level parent_before = *parent;
  bool was_open = writer->tag_is_open;
  char *out = xs_child_room(writer, room + step, true);
  plain_output output = {writer,
                         out ? out + room : NULL,
                         xs_binding_at(&writer->scope, parent->binding),
                         depth + MOST_NESTED,
                         writer->options.format == XS_INDENTED,
                         xs_walk_has_extras(&writer->walk)};
  if (out && output.binding->prefix.size <= XS_SCAN_SIZE && find_prefix(&output, part->name)) {
    out = part->type->is_complex ? put_element(&output, out, part->name, part->type, part->object, depth)
                                 : put_leaf(&output, out, part->name, part->type->simple, part->object);
    if (out && part->kind == XS_PART_START) xs_walk_skip(&writer->walk);
    if (out && part->field && part->field->array && !xs_walk_top(&writer->walk)->way)
      out = put_siblings(&output, out, depth, parent->indents);
    if (out) {
      writer->plain_bytes += (uint64_t)(out - writer->out.data) - before;
      return xs_advance(writer, out);
    }
  }
  *parent = parent_before;
  writer->tag_is_open = was_open;
  writer->out.size = before;
  return false;
}
