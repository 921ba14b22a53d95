/* Repetitions: they gather in their frame's block, and become exact arrays when they close.
   SPDX-License-Identifier: MIT-0 */
#include "xs_gather.h"

#include "xs_notes.h"

bool xs_gather_close_open(xs_parser *parser, xs_frame *frame) {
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
  memcpy((char *)frame->object + gather->array - 1, &array, sizeof array);
  gather->array = 0;
  gather->first_note = xs_note_count(parser);
  return true;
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
  gather->array = array;
  gather->item_size = item_size;
  gather->next = xs_block_data(block) + used;
  gather->limit = xs_block_data(block) + block->size;
  return true;
}
