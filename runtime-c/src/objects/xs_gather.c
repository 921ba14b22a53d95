/* Repetitions: they gather in their frame's block, and become exact arrays when they close.
   SPDX-License-Identifier: MIT-0 */
#include "xs_gather.h"

#include "xs_notes.h"

XS_INLINE void finish(xs_parser *parser, xs_frame *frame, xs_array array) {
  memcpy((char *)frame->object + frame->gather.array - 1, &array, sizeof array);
  frame->gather.array = 0;
  frame->gather.first_note = xs_note_count(parser);
}

static XS_NOINLINE bool close_any(xs_parser *parser, xs_frame *frame) {
  xs_gather *gather = &frame->gather;
  char *start = xs_block_data(gather->block);
  size_t size = (size_t)(gather->next - start);
  xs_array array = {size ? start : NULL, size / gather->item_size};
  if (size > XS_LARGE_ARRAY) {
    xs_arena_adopt_array(&parser->arena, gather->block);
    gather->block = NULL;
  } else if (size) {
    if (!(array.items = xs_arena_take(&parser->arena, size))) return false;
    memcpy(array.items, start, size);
    if (parser->notes.list.size) xs_move_notes(parser, gather->first_note, (uintptr_t)start, size, array.items);
  }
  finish(parser, frame, array);
  return true;
}

/* Most arrays are short, and are copied without a call: in whole pieces, where both ends have room for that. */
bool xs_gather_close_open(xs_parser *parser, xs_frame *frame) {
  enum { PIECE = 64, SHORT = 4 * PIECE };
  const xs_gather *gather = &frame->gather;
  xs_arena *arena = &parser->arena;
  const char *start = xs_block_data(gather->block);
  size_t size = (size_t)(gather->next - start);
  if (!XS_HAS(FAST_PATHS) || size - 1 >= SHORT || gather->block->size < SHORT ||
      (uintptr_t)arena->limit - (uintptr_t)arena->next <= SHORT || gather->first_note != xs_note_count(parser))
    return close_any(parser, frame);
  char *items = xs_arena_take(arena, size);
  for (size_t done = 0; done < size; done += PIECE) memcpy(items + done, start + done, PIECE);
  finish(parser, frame, (xs_array){items, size == gather->item_size ? 1 : (uint32_t)size / gather->item_size});
  return true;
}

XS_INLINE char *open_at(xs_gather *gather, uint32_t array, uint32_t item_size, size_t used) {
  gather->array = array;
  gather->item_size = item_size;
  gather->limit = xs_block_data(gather->block) + gather->block->size;
  return gather->next = xs_block_data(gather->block) + used;
}

bool xs_gather_make_room(xs_parser *parser, xs_frame *frame, uint32_t array, uint32_t item_size, size_t size) {
  xs_gather *gather = &frame->gather;
  if (gather->array != array && !xs_gather_close(parser, frame)) return false;
  xs_block *block = gather->block;
  size_t used = gather->array ? (size_t)(gather->next - xs_block_data(block)) : 0;
  if (!block || block->size - used < size) {
    uintptr_t before = block ? (uintptr_t)xs_block_data(block) : 0;
    if (!(block = xs_arena_grow_array(&parser->arena, block, used, used + size))) return false;
    xs_move_notes(parser, gather->first_note, before, used, xs_block_data(block));
    gather->block = block;
  }
  open_at(gather, array, item_size, used);
  return true;
}

static XS_NOINLINE void *room_for_one(xs_parser *parser, xs_frame *frame, uint32_t array, uint32_t item_size) {
  return xs_gather_make_room(parser, frame, array, item_size, item_size) ? frame->gather.next : NULL;
}

/* Mostly the frame's first array opens, in the block that its last one has left. */
void *xs_gather_open_or_grow(xs_parser *parser, xs_frame *frame, uint32_t array, uint32_t item_size) {
  xs_gather *gather = &frame->gather;
  if (gather->array || !gather->block || gather->block->size < item_size)
    return room_for_one(parser, frame, array, item_size);
  return open_at(gather, array, item_size, 0);
}
