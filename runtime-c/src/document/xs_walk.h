/* Turns structs back into their parts, in document order and without recursion. SPDX-License-Identifier: MIT-0 */
#ifndef XS_WALK_H
#define XS_WALK_H

#include "xs_extras.h"
#include "xs_field_value.h"

typedef enum xs_part_kind {
  XS_PART_START, /* of an element of a complex type */
  XS_PART_ATTRIBUTE,
  XS_PART_VALUE,
  XS_PART_TEXT,
  XS_PART_END,
  XS_PART_LEAF, /* a whole element of a simple type */
  /* Only for a writer: */
  XS_PART_ARRAY, /* many leaves, as a list whose items lie as binary XML packs them */
  XS_PART_PAUSE, /* the end of an array that was asked for */
  XS_PART_FAULT  /* a field that means nothing */
} xs_part_kind;

/* Only the members that belong to its kind may be read. */
typedef struct xs_part {
  xs_part_kind kind;
  const xs_name *name;   /* all but a value and a text; NULL for a fault that has none */
  const xs_field *field; /* that held it; NULL for the root */
  /* Of a start and a leaf; the first also of a value and an end. */
  const xs_type *type;
  xs_id id;
  bool is_nil, type_named;
  const xs_tag_extras *tag;
  bool has_extras;          /* of a leaf */
  uint32_t written;         /* of a start: see xs_written_attributes */
  bool was_left_out;        /* of an attribute: see xs_field_extras */
  const char *object;       /* its struct, or the field of a leaf; else NULL */
  xs_field_value content;   /* attribute, value, array, and a leaf that is not nil */
  xs_attributes siblings;   /* of an attribute that a wildcard took */
  xs_string text;           /* text */
  const char *rule, *fault; /* fault */
} xs_part;

/* The orders differ only for open content, and for an xs:all whose members may repeat. */
typedef enum xs_walk_order {
  XS_ORDER_OF_FIELDS,
  XS_ORDER_OF_DOCUMENT,
  XS_ORDER_OF_JSON /* the fields that have keys, and then the "#items" as the document had them */
} xs_walk_order;

typedef struct xs_walk {
  const xs_document *sources[2]; /* whose extras apply, besides those of a root's own document; or NULL */
  xs_heap *heap;
  xs_buffer stack;
  xs_buffer matches; /* xs_item_match, of the bare array that it is in */
  size_t next_match;
  xs_walk_order order;
  xs_buffer visits; /* xs_child_visit, of the open elements that are XS_BY_VISITS */
  size_t base_size; /* the stack's size below the root, so that a walk can run inside a paused one */
  xs_any root;
  bool has_root;
  bool failed; /* for want of memory */
  /* A writer's structs may have been made or changed by hand. */
  bool checks_fields;
  bool (*packs)(const xs_simple *type); /* whether a bare array of the type is one part; NULL if none is */
  xs_id pause;
} xs_walk;

/* For an element that has an id: its declaration starts with its name. */
XS_INLINE const xs_element *xs_declaration_of(xs_any element) { return (const xs_element *)(const void *)element.name; }

/* The type that it has without xsi:type: its own if that is one of its alternatives, else the declared one. */
const xs_type *xs_implied_type(xs_any element);

XS_INLINE xs_walk xs_walk_from(xs_any root, const xs_document *source, xs_heap *heap) {
  return (xs_walk){.sources = {source}, .heap = heap, .root = root, .has_root = true};
}

/* False after the last part, or when the walk has failed. */
bool xs_walk_next(xs_walk *walk, xs_part *part);

typedef enum xs_walk_way { XS_BY_FIELDS, XS_BY_VISITS_ONCE_LISTED, XS_BY_VISITS } xs_walk_way;

/* Where the walk stands in the innermost open element. After an item of an array, moving `item` leaves out further
 * ones. */
typedef struct xs_struct_cursor {
  const xs_name *name;
  const xs_type *type;
  const char *object;
  const xs_document *document; /* of the nearest root or record, or NULL */
  const xs_field *edited;      /* the simple field whose value wins over that of the struct which xsi:type gave it */
  const char *edited_place;
  xs_id id;
  bool is_nil;
  uint8_t way;
  uint32_t field; /* the next one */
  size_t item;    /* the next of that field; in an xs:all, the rank key to pass; or the next visit */
} xs_struct_cursor;

XS_INLINE xs_struct_cursor *xs_walk_top(const xs_walk *walk) {
  return (xs_struct_cursor *)(void *)(walk->stack.data + walk->stack.size) - 1;
}

/* After a start: leaves out the rest of that element. */
XS_INLINE void xs_walk_skip(xs_walk *walk) { walk->stack.size -= sizeof(xs_struct_cursor); }

/* The set that a handle names in the innermost open element; or NULL. */
const xs_extra_set *xs_walk_find_extras(const xs_walk *walk, const xs_extras *handle);

XS_INLINE const xs_extra_set *xs_walk_extras(const xs_walk *walk, const xs_extras *handle) {
  return XS_UNLIKELY(xs_may_name_set(handle)) ? xs_walk_find_extras(walk, handle) : NULL;
}

/* Whether any handle there can name one. */
XS_INLINE bool xs_walk_has_extras(const xs_walk *walk) {
  return xs_has_extras(xs_walk_top(walk)->document) || xs_has_extras(walk->sources[0]) ||
         xs_has_extras(walk->sources[1]);
}

/* In a bare array: the index of the next item that has extras, or SIZE_MAX. */
XS_INLINE size_t xs_next_item_with_extras(const xs_walk *walk) {
  return walk->next_match < XS_ITEM_COUNT(xs_item_match, walk->matches)
             ? XS_ITEMS(xs_item_match, walk->matches)[walk->next_match].index
             : SIZE_MAX;
}

void xs_walk_free(xs_walk *walk);

/* xs_walk_order.c: children that are not taken field by field. */

typedef struct xs_child_visit {
  const xs_field *field; /* NULL after the last */
  const char *container;
  const xs_field_extras *extras; /* of an item of a bare array */
  uint64_t key;                  /* to sort by; after the last, the index of the first */
  size_t number;                 /* in the order of the fields */
} xs_child_visit;

XS_INLINE bool xs_may_need_visits(const xs_walk *walk, const xs_type *type) {
  return XS_UNLIKELY(xs_is_counted_all(type) || xs_is_open(type)) && walk->order;
}

/* A caller may itself step into a child that has its field's name and type, is not nil, and passes this test. */
XS_INLINE bool xs_walk_may_enter(const xs_walk *walk, const xs_type *type, const char *object) {
  return !xs_may_name_set(xs_own_handle(type, object)) && !xs_may_need_visits(walk, type) &&
         walk->stack.capacity - walk->stack.size >= sizeof(xs_struct_cursor);
}

XS_INLINE xs_struct_cursor *xs_walk_enter(xs_walk *walk, const xs_field *field, const char *object) {
  xs_struct_cursor *top = xs_walk_top(walk);
  walk->stack.size += sizeof *top;
  top[1] = (xs_struct_cursor){field->name, field->type, object, top->document, .id = field->id};
  return top + 1;
}

/* Lists the innermost element's children, and sets its `item` to the first. False if the order of the fields will do,
   if a field has a fault that only that order reports, or if the walk has failed. */
bool xs_list_visits(xs_walk *walk);

#endif
