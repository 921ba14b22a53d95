/* Turns structs back into their parts, in document order and without recursion. SPDX-License-Identifier: MIT-0 */
#ifndef XS_WALK_H
#define XS_WALK_H

#include "xs_parser.h"

typedef enum xs_part_kind { XS_PART_START, XS_PART_ATTRIBUTE, XS_PART_VALUE, XS_PART_TEXT, XS_PART_END } xs_part_kind;

/* A simple value: as the validator gave it if `value` is set, else in the C type of `type`. */
typedef struct xs_datum {
  const xs_value *value;
  const xs_simple *type;
  const void *place;
} xs_datum;

typedef struct xs_part {
  xs_part_kind kind;
  const xs_name *name;   /* start, attribute, end */
  const xs_field *field; /* that held it; NULL for the root */
  const xs_type *type;   /* start, value, end: of the element */
  bool is_nil, type_named;
  xs_datum datum;         /* attribute, value */
  xs_attributes siblings; /* of an attribute that a wildcard took */
  xs_string text;
} xs_part;

typedef struct xs_walk {
  const xs_parser *parser; /* whose notes apply, or NULL */
  xs_heap *heap;
  xs_buffer stack;
  xs_any root;
  bool failed; /* for want of memory */
} xs_walk;

XS_INLINE xs_walk xs_walk_from(xs_any root, const xs_parser *parser, xs_heap *heap) {
  return (xs_walk){.parser = parser, .heap = heap, .root = root};
}

/* False after the last part, or when the walk has failed. */
bool xs_walk_next(xs_walk *walk, xs_part *part);
void xs_walk_free(xs_walk *walk);

#endif
