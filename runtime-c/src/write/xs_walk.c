/* Turns structs back into their parts, in document order and without recursion. SPDX-License-Identifier: MIT-0 */
#include "xs_walk.h"

#include "xs_native.h"
#include "xs_node.h"
#include "xs_notes.h"

typedef xs_struct_cursor cursor;

/* Each function that fills a part is false if there is none to give. */

static bool flag(const char *holder, uint32_t offset) { return offset && holder[offset - 1]; }

XS_INLINE const xs_note *note_of(const xs_walk *walk, const void *place, xs_id id, xs_note_kind kind) {
  return walk->parser && walk->parser->notes.index.count ? xs_find_note(walk->parser, place, id, kind) : NULL;
}

static bool refuse(const xs_walk *walk, xs_part *part, const char *rule, const char *fault) {
  part->kind = XS_PART_FAULT;
  part->rule = rule;
  part->fault = fault;
  return walk->is_wary;
}

static bool give(xs_part *part, const xs_value *value) {
  part->datum = (xs_datum){.value = *value};
  return value->kind != XS_NO_VALUE;
}

/* A note gives way to a field that has been changed since. */
static bool read_noted(const xs_walk *walk, const xs_note *note, const char *place, xs_part *part) {
  const xs_simple *type = part->field->type->simple;
  const xs_value *value = xs_as_value(note->actual);
  bool is_set = walk->is_wary && !xs_is_unset(type, place);
  if (note->missing) return is_set;
  if (!value) return part->datum.value.kind != XS_NO_VALUE;
  bool is_changed = walk->is_wary && (is_set || xs_fits(type, value)) && !xs_datum_holds(&part->datum, value);
  return is_changed ? part->datum.value.kind != XS_NO_VALUE : give(part, value);
}

XS_INLINE bool read_datum(const xs_walk *walk, const xs_note *note, const char *holder, xs_part *part) {
  const xs_field *field = part->field;
  const xs_simple *type = field->type->simple;
  const char *place = holder + field->offset;
  bool is_flagged_absent = field->has && !holder[field->has - 1];
  if (is_flagged_absent && (!note || !xs_as_value(note->actual) || xs_fits(type, xs_as_value(note->actual))))
    return walk->is_wary && !xs_is_unset(type, place) &&
           refuse(walk, part, "has-flag", "is set, but its has_ flag is not");
  xs_load_datum(type, place, &part->datum);
  if (XS_UNLIKELY(note)) return read_noted(walk, note, place, part);
  if (XS_LIKELY(part->datum.value.kind)) return true;
  return (field->has || field->array || !xs_is_unset(type, place)) &&
         refuse(walk, part, "struct", "holds no value of its C type");
}

static bool open_element(xs_walk *walk, const char *object, xs_part *part) {
  cursor *opened = xs_buffer_push(walk->heap, &walk->stack, sizeof *opened);
  if (opened) *opened = (cursor){part->name, part->type, object, part->is_nil, 0, 0};
  walk->failed = !opened;
  part->kind = XS_PART_START;
  part->object = object;
  return true;
}

/* Whether the element needs xsi:type.  */
static bool has_other_type(xs_any element) {
  const xs_type *declared = element.id ? xs_declaration_of(element)->type : &xs_any_type;
  return element.private_type != declared && !(xs_is_node_type(element.private_type) && xs_is_node_type(declared));
}

static bool visit_any(xs_walk *walk, xs_any element, xs_part *part) {
  if (!element.private_type) return false;
  part->name = element.name;
  if (!element.name || !element.private_data) return refuse(walk, part, "struct", "has an unknown id, or no struct");
  part->id = element.id;
  part->object = NULL;
  part->type = element.private_type;
  part->is_nil = element.is_nil;
  part->type_named |= has_other_type(element);
  if (element.private_has_origin) part->namespaces = xs_origin_of(element)->namespaces;
  if (part->type->is_complex) return open_element(walk, element.private_data, part);
  return element.is_nil || give(part, xs_as_value(element));
}

XS_INLINE bool visit_element(xs_walk *walk, const char *holder, xs_part *part) {
  const xs_field *field = part->field;
  const char *place = holder + field->offset;
  const xs_note *note = note_of(walk, place, field->id, XS_NOTE_FIELD);
  const xs_note *declared = note_of(walk, place, field->id, XS_NOTE_NAMESPACES);
  part->kind = XS_PART_LEAF;
  part->id = field->id;
  part->object = place;
  part->type = field->type;
  part->is_nil = flag(holder, field->nil);
  part->type_named = note && note->type_named;
  part->namespaces = declared ? declared->namespaces : (xs_namespace_list){0};
  if (field->form == XS_FORM_ANY) {
    const xs_any *element = (const xs_any *)(const void *)place;
    if (element->private_type) return visit_any(walk, *element, part);
    return (field->array || element->id) &&
           refuse(walk, part, "struct", "was not made by a function that gives an xs_any");
  }
  if (XS_UNLIKELY(part->type_named)) part->type = note->actual.private_type;
  if (!field->type->is_complex) {
    if (XS_UNLIKELY(part->type->is_complex)) return visit_any(walk, note->actual, part);
    return part->is_nil || read_datum(walk, note, holder, part);
  }
  if (XS_UNLIKELY(note && note->missing) && !walk->is_wary) return false;
  const char *object = field->form == XS_FORM_POINTER ? *(const char *const *)(const void *)place : place;
  if (!object) return part->is_nil && refuse(walk, part, "struct", "is nil, but has no struct for its attributes");
  return open_element(walk, object, part);
}

XS_INLINE bool visit(xs_walk *walk, const cursor *top, const xs_field *field, const char *holder, xs_part *part) {
  part->name = field->name;
  part->field = field;
  if (XS_LIKELY(field->role == XS_FIELD_ELEMENT)) return visit_element(walk, holder, part);
  part->type = top->type;
  if (field->role == XS_FIELD_TEXT) {
    part->kind = XS_PART_TEXT;
    memcpy(&part->text, holder + field->offset, sizeof part->text);
    return true;
  }
  part->kind = field->role == XS_FIELD_VALUE ? XS_PART_VALUE : XS_PART_ATTRIBUTE;
  return read_datum(walk, note_of(walk, holder + field->offset, field->id, XS_NOTE_FIELD), holder, part);
}

static bool refuse_array(const xs_walk *walk, const xs_field *field, xs_part *part, const char *fault) {
  part->name = field->tagged ? NULL : field->name;
  part->field = field;
  return refuse(walk, part, "struct", fault);
}

static bool next_wild_attribute(const xs_walk *walk, cursor *top, const xs_field *field, xs_part *part) {
  xs_attributes attributes;
  memcpy(&attributes, top->object + field->offset, sizeof attributes);
  if (top->item >= attributes.count) {
    top->item = 0;
    top->field++;
    return false;
  }
  size_t index = top->item++;
  if (!attributes.items || !attributes.items[index].name)
    return refuse_array(walk, field, part, "has an attribute without a name");
  part->kind = XS_PART_ATTRIBUTE;
  part->name = attributes.items[index].name;
  part->field = field;
  part->siblings = attributes;
  return give(part, &attributes.items[index].value) || refuse(walk, part, "struct", "has no kind");
}

static bool end_array(xs_walk *walk, cursor *top, const xs_field *first, xs_part *part) {
  bool pauses = false;
  for (const xs_field *field = first; top->field < top->type->field_count && field->array == first->array;
       field++, top->field++)
    pauses |= field->id == walk->pause;
  top->item = 0;
  part->kind = XS_PART_PAUSE;
  return pauses;
}

static bool is_packed(const xs_walk *walk, const xs_field *field) {
  return walk->packs && field->form == XS_FORM_INLINE && !field->tagged && !field->nil && !field->type->is_complex &&
         xs_packed_type(field->type->simple) && !field->type->simple->pattern_count &&
         !(walk->parser && walk->parser->notes.index.count);
}

XS_INLINE bool next_item(xs_walk *walk, cursor *top, const xs_field *first, xs_part *part) {
  xs_array array;
  memcpy(&array, top->object + first->array - 1, sizeof array);
  if (top->item >= array.count) return end_array(walk, top, first, part);
  size_t index = top->item++;
  if (XS_UNLIKELY(!array.items)) return refuse_array(walk, first, part, "has an array with a count, but no items");
  if (XS_UNLIKELY(!index && is_packed(walk, first))) {
    *part = (xs_part){XS_PART_ARRAY, first->name, first,
                      .datum = {{.kind = XS_LIST, .list.count = array.count}, first->type->simple, array.items}};
    top->item = array.count;
    return true;
  }
  const char *item = (const char *)array.items + index * first->item_size;
  const xs_field *field = first, *end = top->type->fields + top->type->field_count;
  xs_id id = first->id;
  if (first->tagged) memcpy(&id, item, sizeof id);
  while (field < end && field->array == first->array && field->id != id) field++;
  if (field == end || field->array != first->array)
    return refuse_array(walk, first, part, "has an item whose id is none of its members'");
  return visit(walk, top, field, item, part);
}

/* The members of an xs:all come by their rank, then by their place in the struct. */
static bool next_member(xs_walk *walk, cursor *top, xs_part *part) {
  const xs_type *type = top->type;
  size_t best = SIZE_MAX;
  for (uint32_t i = top->field; i < type->field_count; i++) {
    size_t key = (size_t)(unsigned char)top->object[type->fields[i].rank - 1] * type->field_count + i + 1;
    if (key > top->item && key < best) best = key;
  }
  top->item = best;
  if (best != SIZE_MAX) return visit(walk, top, &type->fields[(best - 1) % type->field_count], top->object, part);
  top->field = type->field_count;
  return false;
}

XS_INLINE bool next_in_field(xs_walk *walk, cursor *top, xs_part *part) {
  const xs_field *field = &top->type->fields[top->field];
  if (field->role == XS_FIELD_ANY_ATTRIBUTES) return next_wild_attribute(walk, top, field, part);
  if (top->is_nil && field->role != XS_FIELD_ATTRIBUTE) {
    top->field++;
    return false;
  }
  if (field->array) return next_item(walk, top, field, part);
  if (field->rank) return next_member(walk, top, part);
  top->field++;
  return visit(walk, top, field, top->object, part);
}

static bool open_root(xs_walk *walk, xs_part *part) {
  const xs_note *note = note_of(walk, walk->root.private_data, 0, XS_NOTE_FIELD);
  *part = (xs_part){XS_PART_LEAF, .type_named = note && note->type_named};
  walk->has_root = false;
  return visit_any(walk, walk->root, part) ? !walk->failed : refuse(walk, part, "struct", "is absent");
}

bool xs_walk_next(xs_walk *walk, xs_part *part) {
  if (XS_UNLIKELY(walk->stack.size == walk->floor)) return walk->has_root && open_root(walk, part);
  cursor *top = xs_walk_top(walk);
  while (top->field < top->type->field_count)
    if (next_in_field(walk, top, part)) return !walk->failed;
  part->kind = XS_PART_END;
  part->name = top->name;
  part->type = top->type;
  part->is_nil = top->is_nil;
  walk->stack.size -= sizeof *top;
  return true;
}

void xs_walk_skip(xs_walk *walk) { walk->stack.size -= sizeof(cursor); }

void xs_walk_free(xs_walk *walk) { xs_buffer_free(walk->heap, &walk->stack); }
