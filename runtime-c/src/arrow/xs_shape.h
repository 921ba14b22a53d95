/* The shape of an element: the members that any of its possible types has, by name. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SHAPE_H
#define XS_SHAPE_H

#include "xs_arena.h"
#include "xs_map.h"
#include "xs_tables.h"

typedef enum xs_member_role {
  XS_MEMBER_TYPE,           /* "#type" */
  XS_MEMBER_ATTRIBUTE,      /* "@name" */
  XS_MEMBER_ANY_ATTRIBUTES, /* "#attributes" */
  XS_MEMBER_VALUE,          /* "#value" */
  XS_MEMBER_TEXT,           /* "#text" */
  XS_MEMBER_ELEMENT,        /* "name" */
  XS_MEMBER_ANY             /* "#any" */
} xs_member_role;

typedef struct xs_member {
  xs_member_role role;
  const xs_name *name; /* of an attribute or an element */
  const char *key;     /* as above, with the namespace where local names would clash */
  bool repeats, may_derive;
  xs_buffer types;        /* pointers to those that are declared for it */
  xs_buffer declarations; /* pointers to those of an element */
  const xs_type *last_owner;
  const xs_field *last_field;
  const struct xs_shape *shape; /* of an element, once asked for */
} xs_member;

typedef struct xs_shape {
  xs_buffer members;
  bool is_mixed;
} xs_shape;

/* Makes each shape once. All zero but the first two is empty. */
typedef struct xs_shapes {
  const xs_schema *schema;
  xs_arena *arena;
  xs_map by_types;
} xs_shapes;

/* `types` holds pointers. Each is NULL without memory. */
const xs_shape *xs_shape_of(xs_shapes *shapes, const xs_buffer *types, bool may_derive);
const xs_shape *xs_member_shape(xs_shapes *shapes, xs_member *element);

void xs_shapes_release(xs_shapes *shapes);

XS_INLINE size_t xs_member_count(const xs_shape *shape) { return XS_ITEM_COUNT(xs_member, shape->members); }
XS_INLINE xs_member *xs_members(const xs_shape *shape) { return XS_ITEMS(xs_member, shape->members); }

/* Its value, if it has nothing else. */
XS_INLINE xs_member *xs_only_value(const xs_shape *shape) {
  return xs_member_count(shape) == 1 && xs_members(shape)->role == XS_MEMBER_VALUE ? xs_members(shape) : NULL;
}

xs_member_role xs_role_of_field(const xs_field *field);

/* `name` counts only for the roles that have one. */
bool xs_is_member(const xs_member *member, xs_member_role role, const xs_name *name);

/* Whether a field of the type may hold the member. */
bool xs_field_has_member(const xs_type *type, const xs_field *field, const xs_member *member);

#endif
