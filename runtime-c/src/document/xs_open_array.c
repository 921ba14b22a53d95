/* A repetition that is being read. SPDX-License-Identifier: MIT-0 */
#include "xs_open_array.h"

/* An array that fills less than this part of its block is copied, or spare blocks would all grow to the largest. */
enum { LEAST_FILL_DIVISOR = 3 };

static bool keep_original(xs_document *document, xs_open_array *open, xs_array array) {
  xs_item_extras *extras = open->extras;
  extras->original = (xs_array){xs_new_copy(document, array.items, array.count * open->item_size), array.count};
  extras->place = array.items;
  if (extras->original.items) open->extras = NULL;
  return !open->extras;
}

static XS_NOINLINE bool close_any(xs_document *document, xs_open_array *open, void *object) {
  xs_array array = document->is_unread ? (xs_array){0} : xs_items_so_far(open); /* a copy would only take memory */
  size_t size = array.count * open->item_size;
  bool is_adopted = size > XS_LARGE_ARRAY && size >= open->block->size / LEAST_FILL_DIVISOR;
  if (!is_adopted) array.items = size ? xs_new_copy(document, array.items, size) : NULL;
  if ((size && !array.items) || (open->extras && !keep_original(document, open, array))) return false;
  if (is_adopted) {
    xs_arena_adopt_array(&document->arena, open->block);
    open->block = NULL;
  }
  xs_set_closed_array(open, object, array);
  return true;
}

bool xs_array_close_open(xs_document *document, xs_open_array *open, void *object) {
  return xs_array_close_short(document, open, object) || close_any(document, open, object);
}

bool xs_array_make_room(xs_document *document, xs_open_array *open, void *object, uint32_t array, uint32_t item_size,
                        size_t size) {
  if (open->array != array && !xs_array_close(document, open, object)) return false;
  size_t used = open->array ? (size_t)(open->next - xs_block_data(open->block)) : 0;
  if (!open->block || open->block->size - used < size) {
    xs_block *grown = xs_arena_grow_array(&document->arena, open->block, used, used + size);
    if (!grown) return false;
    open->block = grown;
  }
  xs_array_open_at(open, array, item_size, used);
  return true;
}

static XS_NOINLINE void *room_for_one(xs_document *document, xs_open_array *open, void *object, uint32_t array,
                                      uint32_t item_size) {
  return xs_array_make_room(document, open, object, array, item_size, item_size) ? open->next : NULL;
}

/* Mostly a struct's first array opens, in the block that the last struct has left. */
void *xs_array_open_or_grow(xs_document *document, xs_open_array *open, void *object, uint32_t array,
                            uint32_t item_size) {
  if (open->array || !open->block || open->block->size < item_size)
    return room_for_one(document, open, object, array, item_size);
  return xs_array_open_at(open, array, item_size, 0);
}

char *xs_array_cleared_room(xs_document *document, xs_open_array *open, void *object) {
  char *item = xs_array_room(document, open, object, open->array, open->item_size);
  return item ? memset(item, 0, open->item_size) : NULL;
}

bool xs_attach_item_extras(xs_document *document, xs_open_array *open, void *object, xs_field_extras *extras) {
  if (!open->extras) open->extras = xs_item_extras_of(document, object, extras->field);
  if (open->extras) xs_append_item_extras(open->extras, extras);
  return open->extras != NULL;
}
