/* Inserts into arrays and removes from them. SPDX-License-Identifier: MIT-0

   An array is only {items, count}, which users copy and replace by hand. So the document remembers the room of each
   block that it has given out, and changes one in place only where no copy of the array can be harmed by that. Any
   other array first moves to a new block. */
#include "xs_new_struct.h"

typedef struct array_room {
  size_t used, capacity; /* in bytes */
  uintptr_t owner;       /* the address of the one array that may shift these items */
} array_room;

/* NULL unless the array is a whole block of the document's. */
static array_room *room_of(const xs_document *document, xs_array array, size_t item_size) {
  array_room *room = xs_map_find(document->heap, &document->edited_arrays, XS_BYTES_OF(array.items));
  return room && room->used == array.count * item_size ? room : NULL;
}

static array_room *move_to_new_block(xs_document *document, xs_array *array, size_t item_size, const void *owner) {
  size_t used = array->count * item_size, capacity = used ? 2 * used : item_size;
  char *items = xs_arena_take(&document->arena, capacity);
  array_room *room =
      items ? xs_map_add(document->heap, &document->edited_arrays, XS_BYTES_OF(items), sizeof *room) : NULL;
  if (!room) return NULL;
  *room = (array_room){used, capacity, (uintptr_t)owner};
  array->items = used ? memcpy(items, array->items, used) : items;
  return room;
}

static bool load_array(const void *place, size_t item_size, xs_array *array) {
  memcpy(array, place, sizeof *array);
  return array->count < SIZE_MAX / 8 / item_size && (array->items || !array->count);
}

void *xs_private_insert(xs_document *document, void *place, size_t item_size, uint32_t defaults, size_t index) {
  xs_array array;
  if (!document || !load_array(place, item_size, &array) || index > array.count) return NULL;
  array_room *room = room_of(document, array, item_size);
  if (!room || room->capacity - room->used < item_size || (index < array.count && room->owner != (uintptr_t)place))
    room = move_to_new_block(document, &array, item_size, place);
  if (!room) return NULL;

  char *item = (char *)array.items + index * item_size;
  size_t behind = room->used - index * item_size;
  memmove(item + item_size, item, behind);
  if (!xs_fill_new(document, item, item_size, defaults)) {
    memmove(item, item + item_size, behind);
    return NULL;
  }
  room->used += item_size;
  array.count++;
  memcpy(place, &array, sizeof array);
  xs_note_edit(document);
  return item;
}

void *xs_private_append(xs_document *document, void *place, size_t item_size, uint32_t defaults) {
  xs_array array;
  memcpy(&array, place, sizeof array);
  return xs_private_insert(document, place, item_size, defaults, array.count);
}

bool xs_private_remove(xs_document *document, void *place, size_t item_size, size_t index) {
  xs_array array;
  if (!document || !load_array(place, item_size, &array) || index >= array.count) return false;
  array_room *room = room_of(document, array, item_size);
  if (room && room->owner != (uintptr_t)place) room = NULL;
  if (index + 1 < array.count) {
    if (!room) room = move_to_new_block(document, &array, item_size, place);
    if (!room) return false;
    char *item = (char *)array.items + index * item_size;
    memmove(item, item + item_size, (array.count - index - 1) * item_size);
  }
  if (room) room->used -= item_size;
  array.count--;
  memcpy(place, &array, sizeof array);
  xs_note_edit(document);
  return true;
}
