/* The shape of an element: the members that any of its possible types has, by name. SPDX-License-Identifier: MIT-0 */
#include "xs_shape.h"

#include "xs_any_type.h"
#include "xs_chars.h"
#include "xs_program.h"

xs_member_role xs_role_of_field(const xs_field *field) {
  switch (field->role) {
    case XS_FIELD_ATTRIBUTE: return XS_MEMBER_ATTRIBUTE;
    case XS_FIELD_ANY_ATTRIBUTES: return XS_MEMBER_ANY_ATTRIBUTES;
    case XS_FIELD_VALUE: return XS_MEMBER_VALUE;
    case XS_FIELD_TEXT: return XS_MEMBER_TEXT;
    default: return field->id == XS_ID_ANY ? XS_MEMBER_ANY : XS_MEMBER_ELEMENT;
  }
}

static bool role_has_name(xs_member_role role) { return role == XS_MEMBER_ATTRIBUTE || role == XS_MEMBER_ELEMENT; }

bool xs_is_member(const xs_member *member, xs_member_role role, const xs_name *name) {
  if (member->role != role || !role_has_name(role)) return member->role == role;
  return xs_same(member->name->local, name->local) && xs_same(member->name->ns, name->ns);
}

bool xs_field_has_member(const xs_type *type, const xs_field *field, const xs_member *member) {
  xs_member_role role = xs_role_of_field(field);
  if (role != XS_MEMBER_ELEMENT || field->form != XS_FORM_ANY) return xs_is_member(member, role, field->name);
  for (uint32_t i = 1; i < type->state_count; i++)
    for (uint32_t j = 0; &type->fields[type->states[i].slot] == field && j < type->states[i].candidate_count; j++)
      if (xs_is_member(member, role, &type->states[i].candidates[j].element->name)) return true;
  return false;
}

/* NULL without memory. `declared` may be NULL. */
static xs_member *note_member(xs_heap *heap, xs_shape *shape, xs_member_role role, const xs_name *name,
                              const xs_type *declared) {
  size_t index = 0;
  while (index < xs_member_count(shape) && !xs_is_member(&xs_members(shape)[index], role, name)) index++;
  if (index == xs_member_count(shape)) {
    xs_member *added = xs_buffer_push(heap, &shape->members, sizeof *added);
    if (!added) return NULL;
    *added = (xs_member){.role = role, .name = role_has_name(role) ? name : NULL};
  }
  xs_member *member = &xs_members(shape)[index];
  return !declared || xs_add_pointer_once(heap, &member->types, declared) ? member : NULL;
}

/* A name repeats too where an extension has a second field for it. */
static void note_occurrence(xs_member *member, const xs_type *owner, const xs_field *field) {
  member->repeats |= field->array || (member->last_owner == owner && member->last_field != field);
  member->last_owner = owner;
  member->last_field = field;
}

static bool note_children(xs_heap *heap, xs_shape *shape, const xs_type *type, const xs_field *field) {
  bool is_any = field->form == XS_FORM_ANY;
  for (uint32_t i = 1; i < type->state_count; i++) {
    const xs_state *state = &type->states[i];
    for (uint32_t j = 0; &type->fields[state->slot] == field && j < state->candidate_count; j++) {
      const xs_element *element = state->candidates[j].element;
      if (element->is_abstract) continue;
      xs_member *member =
          note_member(heap, shape, XS_MEMBER_ELEMENT, &element->name, is_any ? element->type : field->type);
      if (!member || !xs_add_pointer_once(heap, &member->declarations, element)) return false;
      for (const xs_test *test = element->alternatives; test; test = xs_next_test(test))
        if (test->type && !xs_add_pointer_once(heap, &member->types, test->type)) return false;
      member->may_derive |= is_any;
      note_occurrence(member, type, field);
    }
  }
  return true;
}

/* A restriction has its base's field, but may bound the digits of a decimal further. */
static const xs_type *type_of_simple_field(const xs_type *owner, const xs_field *field) {
  if (field->role == XS_FIELD_ATTRIBUTE) return field->type;
  if (field->role != XS_FIELD_VALUE) return NULL;
  return field->type->simple->kind == XS_DECIMAL && owner->simple->kind == XS_DECIMAL ? owner : field->type;
}

static bool note_field(xs_heap *heap, xs_shape *shape, const xs_type *type, const xs_field *field) {
  xs_member_role role = xs_role_of_field(field);
  if (role == XS_MEMBER_ELEMENT) return note_children(heap, shape, type, field);
  xs_member *member = note_member(heap, shape, role, field->name, type_of_simple_field(type, field));
  if (member) note_occurrence(member, type, field);
  return member != NULL;
}

static bool note_type(xs_heap *heap, xs_shape *shape, const xs_type *type) {
  if (!type->is_complex) return note_member(heap, shape, XS_MEMBER_VALUE, NULL, type) != NULL;
  shape->is_mixed |= type->content == XS_MIXED;
  for (uint32_t i = 0; i < type->field_count; i++)
    if (!note_field(heap, shape, type, &type->fields[i])) return false;
  return true;
}

static bool lists_type(const xs_buffer *types, const xs_type *type) {
  for (size_t i = 0; i < XS_ITEM_COUNT(const xs_type *, *types); i++)
    if (XS_ITEMS(const xs_type *, *types)[i] == type) return true;
  return false;
}

/* Whether xsi:type may name it for one of the types. A simple type and xs:anyType do not count, or most would. */
static bool may_stand_in(const xs_type *type, const xs_buffer *types) {
  if (type->is_abstract) return false;
  for (const xs_type *base = type->base; base && base->is_complex && !xs_is_node_type(base); base = base->base)
    if (lists_type(types, base)) return true;
  return false;
}

static bool has_derived_types(const xs_schema *schema, const xs_buffer *types) {
  for (uint32_t i = 0; i < schema->named_type_count; i++)
    if (may_stand_in(schema->named_types[i], types)) return true;
  return false;
}

static bool note_derived_types(xs_shapes *shapes, xs_shape *shape, const xs_buffer *types) {
  xs_heap *heap = shapes->arena->heap;
  for (uint32_t i = 0; i < shapes->schema->named_type_count; i++) {
    const xs_type *type = shapes->schema->named_types[i];
    if (may_stand_in(type, types) && !lists_type(types, type) && !note_type(heap, shape, type)) return false;
  }
  return xs_only_value(shape) || note_member(heap, shape, XS_MEMBER_TYPE, NULL, NULL);
}

static bool needs_namespace(const xs_shape *shape, const xs_member *member) {
  for (const xs_member *other = xs_members(shape); other < xs_members(shape) + xs_member_count(shape); other++)
    if (other != member && other->role == member->role && xs_same(other->name->local, member->name->local))
      return member->name->ns.size > 0;
  return false;
}

static const char *key_of_member(xs_arena *arena, const xs_shape *shape, const xs_member *member) {
  static const char *const marks[] = {"#type", "@", "#attributes", "#value", "#text", "", "#any"};
  const xs_name *name = member->name;
  if (!name) return marks[member->role];
  size_t room = name->ns.size + name->local.size + sizeof "@{}";
  char *key = xs_arena_take(arena, room);
  if (key && needs_namespace(shape, member))
    snprintf(key, room, "%s{%.*s}%.*s", marks[member->role], XS_PRINT(name->ns), XS_PRINT(name->local));
  else if (key)
    snprintf(key, room, "%s%.*s", marks[member->role], XS_PRINT(name->local));
  return key;
}

static bool fill_shape(xs_shapes *shapes, xs_shape *shape, const xs_buffer *types, bool may_derive) {
  for (size_t i = 0; i < XS_ITEM_COUNT(const xs_type *, *types); i++)
    if (!note_type(shapes->arena->heap, shape, XS_ITEMS(const xs_type *, *types)[i])) return false;
  if (may_derive && !note_derived_types(shapes, shape, types)) return false;
  for (size_t i = 0; i < xs_member_count(shape); i++) {
    xs_members(shape)[i].key = key_of_member(shapes->arena, shape, &xs_members(shape)[i]);
    if (!xs_members(shape)[i].key) return false;
  }
  return true;
}

/* The same types have one shape with their derived ones, if there are any, and one without. */
typedef struct shape_pair {
  xs_shape *by_may_derive[2];
  bool is_searched, has_derived;
} shape_pair;

const xs_shape *xs_shape_of(xs_shapes *shapes, const xs_buffer *types, bool may_derive) {
  shape_pair *pair = xs_map_add(shapes->arena->heap, &shapes->by_types, xs_buffer_text(types), sizeof *pair);
  if (!pair) return NULL;
  if (may_derive && !pair->is_searched) pair->has_derived = has_derived_types(shapes->schema, types);
  pair->is_searched |= may_derive;
  may_derive &= pair->has_derived;
  if (pair->by_may_derive[may_derive]) return pair->by_may_derive[may_derive];
  xs_shape *shape = xs_arena_take(shapes->arena, sizeof *shape);
  if (!shape) return NULL;
  *shape = (xs_shape){0};
  pair->by_may_derive[may_derive] = shape;
  return fill_shape(shapes, shape, types, may_derive) ? shape : NULL;
}

const xs_shape *xs_member_shape(xs_shapes *shapes, xs_member *element) {
  if (!element->shape) element->shape = xs_shape_of(shapes, &element->types, element->may_derive);
  return element->shape;
}

static void release_shape(xs_heap *heap, xs_shape *shape) {
  if (!shape) return;
  for (size_t i = 0; i < xs_member_count(shape); i++) {
    xs_buffer_free(heap, &xs_members(shape)[i].types);
    xs_buffer_free(heap, &xs_members(shape)[i].declarations);
  }
  xs_buffer_free(heap, &shape->members);
}

void xs_shapes_release(xs_shapes *shapes) {
  size_t cursor = 0;
  xs_string key;
  for (shape_pair *pair = xs_map_next(&shapes->by_types, &cursor, &key); pair;
       pair = xs_map_next(&shapes->by_types, &cursor, &key))
    for (size_t i = 0; i < XS_COUNT(pair->by_may_derive); i++)
      release_shape(shapes->arena->heap, pair->by_may_derive[i]);
  xs_map_free(shapes->arena->heap, &shapes->by_types);
}
