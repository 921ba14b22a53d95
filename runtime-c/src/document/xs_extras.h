/* Extras: what a document holds and a field cannot say. SPDX-License-Identifier: MIT-0

   They belong to the struct that has the field, through a handle at its end, and so go wherever that is copied. A
   handle may be stale or was never set, so it is only ever compared. It has one of three forms:
   - a serial number, which names a set of extras in one document and is never given twice;
   - XS_DEFAULTS_MARK, with a bit for each attribute that the tag had, if that is all there is to say;
   - anything else, which means nothing.
   Copies of a struct share its set, so no set changes once its element has been read. */
#ifndef XS_EXTRAS_H
#define XS_EXTRAS_H

#include "xs_document.h"

enum { XS_DEFAULTS_MARK = 0x58D3FA17, XS_MARKED_ATTRIBUTES = 32 };

#define XS_SERIAL_BIT UINT32_C(0x80000000)
#define XS_ALL_WRITTEN UINT32_MAX

/* Of an element's start tag. */
typedef struct xs_tag_extras {
  xs_namespace_list namespaces;
  xs_attributes instance; /* its xsi attributes, but for a type and a nil that have an effect */
  bool names_type;
} xs_tag_extras;

/* Of one simple field, or of one item of a bare array. */
typedef struct xs_field_extras {
  struct xs_field_extras *next;
  const xs_field *field;
  size_t index; /* of an item */
  xs_tag_extras tag;
  const xs_value *value;  /* as it was read, if the field says less or xsi:type applies */
  const xs_value *stored; /* as the field's own type reads it; NULL if the field could not hold it, and is zero */
  xs_any actual;          /* the first or, where xsi:type names a complex type, its struct */
  bool is_missing;
  bool was_left_out; /* an attribute with a default, past the first XS_MARKED_ATTRIBUTES */
  struct xs_item_extras *items;
} xs_field_extras;

/* The items of a bare array have no handles, so a copy of them shows whether their extras still fit. */
typedef struct xs_item_extras {
  xs_field_extras *first, *last;
  const char *place; /* of the items, once the array is closed */
  xs_array original;
} xs_item_extras;

/* A child of a struct, or the gap before it: the slot of its field, and its index there. */
typedef struct xs_child_place {
  size_t slot, index;
} xs_child_place;

/* How a struct's children came, if not field by field. In an xs:all it has the place of each child in turn. Otherwise
   it has, for each item of open content, the gap where that stood. */
typedef struct xs_child_order {
  const xs_type *type;
  size_t count;
  xs_child_place places[];
} xs_child_order;

/* Of one struct. */
typedef struct xs_extra_set {
  uint64_t serial;
  xs_field_extras *fields;
  xs_tag_extras tag;
  uint32_t written; /* as with XS_DEFAULTS_MARK */
  bool is_missing;
  struct xs_element_places *places; /* with keep_places */
  const xs_child_order *order;
} xs_extra_set;

/* Whether it has anything for a writer, besides `written`. */
XS_INLINE bool xs_affects_writing(const xs_extra_set *set) {
  return set->fields || set->order || set->tag.namespaces.count || set->tag.instance.count || set->tag.names_type;
}

/* A derived type has rows of its own for its base's fields. */
XS_INLINE bool xs_is_same_field(const xs_field *a, const xs_field *b) {
  return a->offset == b->offset && a->array == b->array && a->id == b->id && a->type == b->type;
}

/* Whether its items are simple values and nothing else. */
XS_INLINE bool xs_is_bare_array(const xs_field *field) {
  return field->array && field->extras && !field->tagged && !field->nil;
}

/* The handle for an element's own tag; and that for a simple field, given its container or its bare array's struct. */
XS_INLINE xs_extras *xs_own_handle(const xs_type *type, const void *object) {
  return (xs_extras *)(void *)((char *)object + type->extras);
}

XS_INLINE xs_extras *xs_field_handle(const xs_field *field, const void *container) {
  return (xs_extras *)(void *)((char *)container + field->extras - 1);
}

XS_INLINE bool xs_may_name_set(const xs_extras *handle) { return handle->private_mark & XS_SERIAL_BIT; }

/* For a tag that has just been read, and has no other extras. */
XS_INLINE xs_extras xs_defaults_handle(uint64_t written) { return (xs_extras){XS_DEFAULTS_MARK, (uint32_t)written}; }

/* A bit for each of the first attributes of a struct's type, clear if the document left it out. `set` may be NULL. */
XS_INLINE uint32_t xs_written_attributes(const xs_extras *handle, const xs_extra_set *set) {
  if (set) return set->written;
  return handle->private_mark == XS_DEFAULTS_MARK ? handle->private_number : XS_ALL_WRITTEN;
}

XS_INLINE bool xs_has_extras(const xs_document *document) {
  return document && (document->extras.sets.size || document->extras.adopted.count || document->worker);
}

/* Finding. Each takes and gives NULL for none. */

xs_extra_set *xs_find_extras(const xs_document *document, const xs_extras *handle);
xs_field_extras *xs_find_field_extras(const xs_extra_set *set, const xs_field *field);

typedef struct xs_set_cursor {
  size_t own, adopted;
} xs_set_cursor;

xs_extra_set *xs_next_extra_set(const xs_document *document, xs_set_cursor *cursor);

/* Adding */

/* A new set, which the handle names from now on; and the handle's set, made if it has none. */
xs_extra_set *xs_new_extra_set(xs_document *document, xs_extras *handle);
xs_extra_set *xs_extra_set_of(xs_document *document, xs_extras *handle);

xs_field_extras *xs_new_field_extras(xs_document *document, const xs_field *field);

/* Puts them in the place of any that their field had. The second only takes those away. */
bool xs_attach_extras(xs_document *document, void *container, xs_field_extras *extras);
void xs_drop_extras(xs_document *document, void *container, const xs_field *field);

/* The extras of the items of a struct's bare array, made if there are none; and adding one behind the others. */
xs_item_extras *xs_item_extras_of(xs_document *document, void *object, const xs_field *field);
void xs_append_item_extras(xs_item_extras *items, xs_field_extras *extras);

/* Lets xs_actual and xs_is_missing look at the field. */
bool xs_list_field(xs_document *document, const xs_field *field);

/* Keeps which attributes a tag had. The second is for one past the first XS_MARKED_ATTRIBUTES that it lacked. */
void xs_keep_written(xs_document *document, xs_extras *handle, uint64_t written);
bool xs_keep_left_out(xs_document *document, const xs_field *field, void *object);

/* Makes the sets of another document known in this one too. They stay in the other's memory. */
bool xs_adopt_extras(xs_document *document, const xs_document *other);

/* xs_item_extras.c: which items of a bare array, as it is now, have which extras. */

typedef struct xs_item_match {
  size_t index;
  const xs_field_extras *extras;
} xs_item_match;

typedef enum xs_fit { XS_FITS, XS_CANNOT_TELL, XS_FIT_NEEDS_MEMORY } xs_fit;

/* Fills `matches` in the order of the items. */
xs_fit xs_match_items(xs_heap *heap, const xs_field_extras *array, xs_array items, xs_buffer *matches);

#endif
