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

/* Clears in whole lines, up to `limit`: what lies past the object is not yet in use. */
XS_INLINE char *xs_cleared_below(char *object, size_t size, const char *limit) {
  size_t room = (size_t)(limit - object);
  if (size <= XS_LINE && XS_LIKELY(room >= XS_LINE))
    xs_clear_line(object);
  else if (XS_LIKELY(size <= 16 * XS_LINE && room >= size + XS_LINE))
    xs_clear_lines(object, size);
  else
    memset(object, 0, size);
  return object;
}

/* The struct that has the field, or a cleared item of its array; NULL without memory. */
XS_INLINE char *xs_container_for(xs_document *document, xs_open_array *open, void *parent, const xs_field *field) {
  if (!field->array) return parent;
  char *item = xs_array_room(document, open, parent, field->array, field->item_size);
  return item ? xs_cleared_below(item, field->item_size, open->limit) : NULL;
}

/* Where a child of this type goes: its field, or else a cleared struct or xs_value; NULL without memory. */
XS_INLINE char *xs_object_for(xs_document *document, const xs_field *field, char *container, const xs_type *type) {
  if (field->form == XS_FORM_INLINE) return container + field->offset;
  size_t size = type->is_complex ? type->size : sizeof(xs_value);
  char *object = xs_arena_take(&document->arena, size);
  return object ? xs_cleared_below(object, size, document->arena.limit) : NULL;
}

/* For a child that lies in its field, and is no tagged item. */
XS_INLINE void xs_store_in_place(xs_open_array *open, const xs_field *field, void *container) {
  xs_set_field_flag(container, field->has, true);
  if (field->array) xs_array_keep(open, field->item_size);
}

/* For any child, and for mixed text. Only a field that is not inline reads `child`. */
XS_INLINE void xs_store_child(xs_open_array *open, const xs_field *field, char *container, xs_any child) {
  const void *data = child.private_data;
  if (field->form == XS_FORM_POINTER) memcpy(container + field->offset, (const void *)&data, sizeof data);
  if (field->form == XS_FORM_ANY) { /* member by member, or a compiler builds the whole on the stack for every child */
    xs_any *any = (xs_any *)(void *)(container + field->offset);
    any->id = child.id;
    any->is_nil = child.is_nil;
    any->private_has_origin = child.private_has_origin;
    any->name = child.name;
    any->private_type = child.private_type;
    any->private_data = child.private_data;
  }
  if (field->array && field->tagged) memcpy(container, &field->id, sizeof field->id);
  xs_store_in_place(open, field, container);
}

/* For a member of an xs:all, which is its parent's child of this number. */
XS_INLINE void xs_store_rank(const xs_field *field, char *container, uint64_t number) {
  if (field->rank) container[field->rank - 1] = (char)(number < UINT8_MAX ? number : UINT8_MAX);
}

XS_INLINE xs_any xs_declared_any(const xs_element *element, const xs_type *type, const void *object) {
  return (xs_any){.id = element->id, .name = &element->name, .private_type = type, .private_data = object};
}

#endif
