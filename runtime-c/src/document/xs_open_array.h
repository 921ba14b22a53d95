/* A repetition that is being read. Its items collect in a block, and become an exact array when it closes.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_OPEN_ARRAY_H
#define XS_OPEN_ARRAY_H

#include "xs_double_lanes.h"
#include "xs_extras.h"

/* The block grows only while no item is being filled, so open structs never move. It serves one array after another. */
typedef struct xs_open_array {
  char *next, *limit;
  uint32_t array, item_size; /* as in xs_field; `array` is 0 while none is open */
  xs_block *block;
  xs_item_extras *extras; /* of a bare array, once an item has some */
} xs_open_array;

/* In each function `object` is the struct that has the array, and `array` is as in xs_field. */

XS_INLINE void xs_set_closed_array(xs_open_array *open, void *object, xs_array array) {
  memcpy((char *)object + open->array - 1, &array, sizeof array);
  open->array = 0;
}

/* Most arrays are short, and are copied in whole lines where both ends have room for that. False for any other. */
XS_INLINE bool xs_array_close_short(xs_document *document, xs_open_array *open, void *object) {
  enum { SHORT = 4 * XS_LINE };
  xs_arena *arena = &document->arena;
  const char *start = xs_block_data(open->block);
  size_t size = (size_t)(open->next - start), done = 0;
  if (!XS_HAS(FAST_PATHS) || XS_UNLIKELY(size - 1 >= SHORT || open->block->size < SHORT || open->extras ||
                                         (uintptr_t)arena->limit - (uintptr_t)arena->next <= SHORT))
    return false;
  char *items = xs_arena_take(arena, size);
  xs_set_closed_array(open, object, (xs_array){items, size == open->item_size ? 1 : (uint32_t)size / open->item_size});
  do {
    memcpy(items + done, start + done, XS_LINE);
    done += XS_LINE;
  } while (done < size);
  return true;
}

bool xs_array_close_open(xs_document *document, xs_open_array *open, void *object);

XS_INLINE bool xs_array_close(xs_document *document, xs_open_array *open, void *object) {
  return !open->array || xs_array_close_open(document, open, object);
}

/* Opens the array, after closing any other, with room for `size` more bytes. */
bool xs_array_make_room(xs_document *document, xs_open_array *open, void *object, uint32_t array, uint32_t item_size,
                        size_t size);
void *xs_array_open_or_grow(xs_document *document, xs_open_array *open, void *object, uint32_t array,
                            uint32_t item_size);

XS_INLINE char *xs_array_open_at(xs_open_array *open, uint32_t array, uint32_t item_size, size_t used) {
  open->array = array;
  open->item_size = item_size;
  open->limit = xs_block_data(open->block) + open->block->size;
  open->next = xs_block_data(open->block) + used;
  return open->next;
}

/* Opens an array that is not open, perhaps with no room. Mostly it is a struct's first, and has the block that the last
   struct has left. */
XS_INLINE bool xs_array_switch(xs_document *document, xs_open_array *open, void *object, uint32_t array,
                               uint32_t item_size) {
  if (XS_UNLIKELY(!open->block || (open->array && !xs_array_close_short(document, open, object))))
    return xs_array_make_room(document, open, object, array, item_size, item_size);
  xs_array_open_at(open, array, item_size, 0);
  return true;
}

/* Room for the next item of the open array, cleared; NULL without memory. */
char *xs_array_cleared_room(xs_document *document, xs_open_array *open, void *object);

/* Room for the next item, which counts once it is kept. */
XS_INLINE void *xs_array_room(xs_document *document, xs_open_array *open, void *object, uint32_t array,
                              uint32_t item_size) {
  if (XS_UNLIKELY(open->array != array || (size_t)(open->limit - open->next) < item_size))
    return xs_array_open_or_grow(document, open, object, array, item_size);
  return open->next;
}

XS_INLINE void xs_array_keep(xs_open_array *open, size_t size) { open->next += size; }

/* The items so far, where they lie. */
XS_INLINE xs_array xs_items_so_far(const xs_open_array *open) {
  char *start = xs_block_data(open->block);
  size_t size = (size_t)(open->next - start);
  return (xs_array){start, size <= open->item_size ? size > 0 : size / open->item_size};
}

XS_INLINE void xs_array_abandon(xs_open_array *open) {
  open->array = 0;
  open->extras = NULL;
}

/* Gives extras, which have their index, to an item of the open bare array. */
bool xs_attach_item_extras(xs_document *document, xs_open_array *open, void *object, xs_field_extras *extras);

#endif
