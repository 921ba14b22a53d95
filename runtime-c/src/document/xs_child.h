/* The one way to store a child in its parent's struct. SPDX-License-Identifier: MIT-0
   Its container and its object are made first, and count for nothing until the child is stored. So a step that misses
   in between leaves no trace. */
#ifndef XS_CHILD_H
#define XS_CHILD_H

#include "xs_open_array.h"

/* `flag` is as in xs_field. */
XS_INLINE void xs_set_field_flag(void *container, uint32_t flag, bool value) {
  if (flag) ((char *)container)[flag - 1] = value;
}

/* Room is cleared in whole lines where it has a line to spare, since what lies past it is not yet in use. */
XS_INLINE bool xs_may_clear_lines(const char *start, size_t size, const char *limit) {
  return XS_HAS(FAST_PATHS) && XS_LIKELY(size + XS_LINE <= (uintptr_t)limit - (uintptr_t)start);
}

/* A cleared item of the field's array; NULL without memory. */
XS_INLINE char *xs_cleared_item(xs_document *document, xs_open_array *open, void *parent, const xs_field *field) {
  size_t size = field->item_size;
  if (open->array != field->array && !xs_array_switch(document, open, parent, field->array, field->item_size))
    return NULL;
  char *item = open->next;
  if (!xs_may_clear_lines(item, size, open->limit)) return xs_array_cleared_room(document, open, parent);
  return xs_clear_lines(item, size);
}

/* The struct that has the field, or such an item. */
XS_INLINE char *xs_container_for(xs_document *document, xs_open_array *open, void *parent, const xs_field *field) {
  return field->array ? xs_cleared_item(document, open, parent, field) : parent;
}

/* What a child takes of the arena, if its field only points at it. */
XS_INLINE size_t xs_object_size(const xs_type *type) {
  return ((type->is_complex ? type->size : sizeof(xs_value)) + XS_ALIGNMENT - 1) & ~(size_t)(XS_ALIGNMENT - 1);
}

XS_INLINE char *xs_cleared_object(xs_document *document, size_t object_size) {
  char *object = document->arena.next;
  if (!xs_may_clear_lines(object, object_size, document->arena.limit)) return xs_new_zeros(document, object_size);
  document->arena.next = object + object_size;
  return xs_clear_lines(object, object_size);
}

/* Where a child of this type goes: its field, or else a cleared struct or xs_value; NULL without memory. */
XS_INLINE char *xs_object_for(xs_document *document, const xs_field *field, char *container, const xs_type *type) {
  return field->form == XS_FORM_INLINE ? container + field->offset : xs_cleared_object(document, xs_object_size(type));
}

/* The parts of storing a child. A path that sets the flag or the pointer early must take that back at a miss, unless
   the container is an item. */

XS_INLINE void xs_tag_item(const xs_field *field, char *item) {
  if (field->tagged) memcpy(item, &field->id, sizeof field->id);
}

/* For a field that is not inline. */
XS_INLINE void xs_point_at_child(const xs_field *field, char *container, xs_any child) {
  const void *data = child.private_data;
  if (field->form == XS_FORM_POINTER) {
    memcpy(container + field->offset, (const void *)&data, sizeof data);
    return;
  }
  xs_any *any = (xs_any *)(void *)(container + field->offset);
  any->id = child.id; /* member by member, or a compiler builds the whole on the stack for every child */
  any->is_nil = child.is_nil;
  any->private_has_origin = child.private_has_origin;
  any->name = child.name;
  any->private_type = child.private_type;
  any->private_data = child.private_data;
}

/* For a child that lies in its field, and is no tagged item. */
XS_INLINE void xs_store_in_place(xs_open_array *open, const xs_field *field, void *container) {
  xs_set_field_flag(container, field->has, true);
  if (field->array) xs_array_keep(open, field->item_size);
}

/* For any child, and for mixed text. Only a field that is not inline reads `child`. */
XS_INLINE void xs_store_child(xs_open_array *open, const xs_field *field, char *container, xs_any child) {
  if (field->array) xs_tag_item(field, container);
  if (field->form != XS_FORM_INLINE) xs_point_at_child(field, container, child);
  xs_store_in_place(open, field, container);
}

/* For a member of an xs:all, which is its parent's child of this number. */
XS_INLINE uint8_t xs_rank_of(uint64_t number) { return (uint8_t)(number < UINT8_MAX ? number : UINT8_MAX); }

XS_INLINE void xs_store_rank(const xs_field *field, char *container, uint64_t number) {
  if (field->rank) container[field->rank - 1] = (char)xs_rank_of(number);
}

XS_INLINE xs_any xs_declared_any(const xs_element *element, const xs_type *type, const void *object) {
  return (xs_any){.id = element->id, .name = &element->name, .private_type = type, .private_data = object};
}

#endif
