/* Turns structs back into their parts, in document order and without recursion. SPDX-License-Identifier: MIT-0 */
#include "xs_walk.h"

#include "xs_notes.h"
#include "xs_store.h"

/* An open element. */
typedef struct cursor {
  xs_part element;    /* a simple one's datum is cleared once it is given */
  const char *object; /* of a complex one */
  uint32_t field;     /* the next one */
  size_t item;        /* the next of that field; in an xs:all, the rank key to pass */
} cursor;

static bool flag(const char *holder, uint32_t offset) { return offset && holder[offset - 1]; }

static bool is_present(const xs_field *field, const char *holder) {
  const xs_simple *type = field->type->simple;
  xs_array items;
  return field->has ? flag(holder, field->has) : xs_load(&type, holder + field->offset, &items).kind != XS_NO_VALUE;
}

/* False if the field is absent. */
static bool read_datum(const xs_walk *walk, const xs_field *field, const char *holder, xs_datum *datum) {
  const xs_note *note = xs_find_note(walk->parser, holder + field->offset, field->id, XS_NOTE_FIELD);
  *datum = (xs_datum){note ? xs_as_value(note->actual) : NULL, field->type->simple, holder + field->offset};
  return datum->value ? datum->value->kind != XS_NO_VALUE : !(note && note->missing) && is_present(field, holder);
}

/* The type that the element has without xsi:type. */
static const xs_type *declared_type(xs_any element) {
  if (!element.id) return element.private_type == &xs_untyped ? &xs_untyped : &xs_any_type;
  const xs_element *declaration = (const xs_element *)(const void *)element.name; /* which starts with its name */
  return declaration->type;
}

static bool describe_any(xs_any element, cursor *opened) {
  const xs_value *value = xs_as_value(element);
  opened->element.name = element.name;
  opened->element.type = element.private_type;
  opened->element.is_nil = element.is_nil;
  opened->element.type_named |= element.private_type != declared_type(element);
  opened->element.datum.value = element.is_nil ? NULL : value;
  opened->object = value ? NULL : element.private_data;
  return element.private_type && (!value || value->kind || element.is_nil);
}

/* False if the element is absent. */
static bool describe(const xs_walk *walk, const xs_field *field, const char *holder, cursor *opened) {
  const char *place = holder + field->offset;
  const xs_note *note = xs_find_note(walk->parser, place, field->id, XS_NOTE_FIELD);
  *opened = (cursor){
      .element = {.name = field->name, .field = field, .type = field->type, .is_nil = flag(holder, field->nil)}};
  opened->element.type_named = note && note->type_named;
  if (note && note->missing) return false;
  xs_any element;
  if (field->form == XS_FORM_ANY) {
    memcpy(&element, place, sizeof element);
    return element.private_type && describe_any(element, opened);
  }
  if (opened->element.type_named) return describe_any(note->actual, opened);
  if (!field->type->is_complex)
    return opened->element.is_nil || read_datum(walk, field, holder, &opened->element.datum);
  opened->object = place;
  if (field->form == XS_FORM_POINTER) memcpy((void *)&opened->object, place, sizeof opened->object);
  return opened->object != NULL;
}

static bool open_element(xs_walk *walk, const cursor *opened, xs_part *part) {
  cursor *pushed = xs_buffer_push(walk->heap, &walk->stack, sizeof *pushed);
  walk->failed = !pushed;
  if (pushed) *pushed = *opened;
  *part = opened->element;
  part->kind = XS_PART_START;
  return true;
}

/* Gives the part that a field has in this holder, if any. */
static bool visit(xs_walk *walk, const cursor *top, const xs_field *field, const char *holder, xs_part *part) {
  cursor opened;
  *part = (xs_part){.name = field->name, .field = field, .type = top->element.type};
  switch (field->role) {
    case XS_FIELD_ELEMENT: return describe(walk, field, holder, &opened) && open_element(walk, &opened, part);
    case XS_FIELD_TEXT:
      part->kind = XS_PART_TEXT;
      memcpy(&part->text, holder + field->offset, sizeof part->text);
      return true;
    default:
      part->kind = field->role == XS_FIELD_VALUE ? XS_PART_VALUE : XS_PART_ATTRIBUTE;
      return !(part->kind == XS_PART_VALUE && top->element.is_nil) && read_datum(walk, field, holder, &part->datum);
  }
}

static bool next_wild_attribute(cursor *top, const xs_field *field, xs_part *part) {
  xs_attributes attributes;
  memcpy(&attributes, top->object + field->offset, sizeof attributes);
  if (top->item == attributes.count) {
    top->item = 0;
    top->field++;
    return false;
  }
  const xs_attribute *attribute = &attributes.items[top->item++];
  *part = (xs_part){.kind = XS_PART_ATTRIBUTE,
                    .name = attribute->name,
                    .field = field,
                    .datum.value = &attribute->value,
                    .siblings = attributes};
  return true;
}

static bool next_item(xs_walk *walk, cursor *top, const xs_field *first, xs_part *part) {
  const xs_field *field = first, *end = top->element.type->fields + top->element.type->field_count;
  xs_array array;
  memcpy(&array, top->object + first->array - 1, sizeof array);
  if (top->item == array.count) {
    for (top->item = 0; field < end && field->array == first->array; field++) top->field++;
    return false;
  }
  const char *item = (const char *)array.items + top->item++ * first->item_size;
  xs_id id = first->id;
  if (first->tagged) memcpy(&id, item, sizeof id);
  while (field < end && field->array == first->array && field->id != id) field++;
  return field < end && field->array == first->array && visit(walk, top, field, item, part);
}

/* The members of an xs:all come by their rank, then by their place in the struct. */
static bool next_member(xs_walk *walk, cursor *top, xs_part *part) {
  const xs_type *type = top->element.type;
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

static bool next_in_field(xs_walk *walk, cursor *top, xs_part *part) {
  const xs_field *field = &top->element.type->fields[top->field];
  if (field->role == XS_FIELD_ANY_ATTRIBUTES) return next_wild_attribute(top, field, part);
  if (top->element.is_nil && field->role != XS_FIELD_ATTRIBUTE) {
    top->field++;
    return false;
  }
  if (field->array) return next_item(walk, top, field, part);
  if (field->rank) return next_member(walk, top, part);
  top->field++;
  return visit(walk, top, field, top->object, part);
}

static bool open_root(xs_walk *walk, xs_part *part) {
  xs_any root = walk->root;
  const xs_note *note = xs_find_note(walk->parser, root.private_data, 0, XS_NOTE_FIELD);
  cursor opened = {.element.type_named = note && note->type_named};
  walk->root = (xs_any){0};
  return root.private_type && describe_any(root, &opened) && open_element(walk, &opened, part) && !walk->failed;
}

bool xs_walk_next(xs_walk *walk, xs_part *part) {
  if (!walk->stack.size) return open_root(walk, part);
  cursor *top = &XS_ITEMS(cursor, walk->stack)[XS_ITEM_COUNT(cursor, walk->stack) - 1];
  while (top->object && top->field < top->element.type->field_count)
    if (next_in_field(walk, top, part)) return !walk->failed;
  *part = top->element;
  part->kind = part->datum.value || part->datum.place ? XS_PART_VALUE : XS_PART_END;
  top->element.datum = (xs_datum){0};
  if (part->kind == XS_PART_END) walk->stack.size -= sizeof *top;
  return true;
}

void xs_walk_free(xs_walk *walk) { xs_buffer_free(walk->heap, &walk->stack); }
