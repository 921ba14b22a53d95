/* Memory that is taken by moving a pointer, and given back all at once. SPDX-License-Identifier: MIT-0 */
#include "xs_arena.h"

#include "xs_pages.h"

enum {
  FIRST_BLOCK = 1024,
  LARGEST_BLOCK = 8 * 1024 * 1024,
  FIRST_ARRAY = 256,
  HUGE_ARRAY = 512 * 1024,
  MOST_OVERSIZE = 4
};

static void push(xs_block **list, xs_block *block) {
  block->next = *list;
  *list = block;
}

static xs_block *pop(xs_block **list) {
  xs_block *block = *list;
  *list = block->next;
  return block;
}

static xs_block *resize_block(xs_heap *heap, xs_block *block, size_t size) {
  size = (size + XS_ALIGNMENT - 1) & ~(size_t)(XS_ALIGNMENT - 1);
  xs_block *resized = xs_resize(heap, block, block ? sizeof *block + block->size : 0, sizeof *block + size);
  if (!resized) return NULL;
  if (!heap->resize) xs_prefer_huge_pages(resized, sizeof *resized + size);
  resized->size = size;
  return resized;
}

void xs_block_free(xs_heap *heap, xs_block *block) {
  if (block) xs_release(heap, block, sizeof *block + block->size);
}

/* Spares come back in the order of their first use, so a document like the last finds each one large enough. One that
   does not suit is replaced, so spares never pile up. */
static xs_block *take_block(xs_heap *heap, xs_block **spares, size_t needed, size_t wanted, size_t largest) {
  xs_block *spare = *spares ? pop(spares) : NULL;
  if (spare && spare->size >= needed && spare->size <= largest) return spare;
  xs_block_free(heap, spare);
  return resize_block(heap, NULL, xs_affordable(heap, needed, wanted));
}

void *xs_arena_take_slowly(xs_arena *arena, size_t size) {
  if (size > SIZE_MAX / 2 / MOST_OVERSIZE) return NULL;
  size = (size + XS_ALIGNMENT) & ~(size_t)(XS_ALIGNMENT - 1);
  size_t wanted = FIRST_BLOCK;
  if (arena->blocks) wanted = arena->blocks->size < LARGEST_BLOCK / 2 ? arena->blocks->size * 2 : LARGEST_BLOCK;
  xs_block *block =
      take_block(arena->heap, &arena->spare_blocks, size, wanted, MOST_OVERSIZE * (size > wanted ? size : wanted));
  if (!block) return NULL;
  push(&arena->blocks, block);
  arena->next = xs_block_data(block) + size;
  arena->limit = xs_block_data(block) + block->size;
  return xs_block_data(block);
}

bool xs_arena_copy(xs_arena *arena, xs_string *string) {
  char *copy = xs_arena_take(arena, string->size + 1);
  if (!copy) return false;
  if (string->size) memcpy(copy, string->data, string->size);
  copy[string->size] = 0;
  string->data = copy;
  return true;
}

void xs_arena_drop_blocks(xs_arena *arena, xs_block *blocks, xs_block *arrays) {
  while (arena->arrays != arrays) push(&arena->spare_arrays, pop(&arena->arrays));
  while (arena->blocks != blocks) push(&arena->spare_blocks, pop(&arena->blocks));
}

void xs_arena_clear(xs_arena *arena) { xs_arena_rewind(arena, (xs_arena_mark){0}); }

void xs_arena_free(xs_arena *arena) {
  xs_arena_clear(arena);
  while (arena->spare_blocks) xs_block_free(arena->heap, pop(&arena->spare_blocks));
  while (arena->spare_arrays) xs_block_free(arena->heap, pop(&arena->spare_arrays));
}

/* They join the arrays, since only the last of the blocks may have room. */
static void move_blocks(xs_arena *to, xs_heap *from, xs_block **list) {
  while (*list) {
    size_t size = sizeof **list + (*list)->size;
    from->used -= size;
    to->heap->used += size;
    push(&to->arrays, pop(list));
  }
}

void xs_arena_move(xs_arena *to, xs_arena *from) {
  move_blocks(to, from->heap, &from->blocks);
  move_blocks(to, from->heap, &from->arrays);
  xs_arena_clear(from);
}

static bool list_holds(const xs_block *block, uintptr_t address, size_t size) {
  for (; block; block = block->next)
    if (size <= block->size && address - (uintptr_t)(block + 1) <= block->size - size) return true;
  return false;
}

bool xs_arena_holds(const xs_arena *arena, uintptr_t address, size_t size) {
  return list_holds(arena->blocks, address, size) || list_holds(arena->arrays, address, size);
}

/* A huge array grows by a fifth, since its unused room would count for more than the moves, which realloc makes by
 * pages. */
static size_t room_to_grow(size_t needed) {
  if (needed < FIRST_ARRAY) return FIRST_ARRAY;
  return needed + (needed < HUGE_ARRAY ? needed : needed / 5);
}

xs_block *xs_arena_grow_array(xs_arena *arena, xs_block *block, size_t used, size_t needed) {
  if (needed > SIZE_MAX / 4) return NULL;
  size_t wanted = xs_affordable(arena->heap, needed, room_to_grow(needed));
  /* Each block that may be adopted takes the place of a spare, or spares would pile up. */
  if (wanted <= XS_LARGE_ARRAY || !arena->spare_arrays) return resize_block(arena->heap, block, wanted);
  xs_block *larger = take_block(arena->heap, &arena->spare_arrays, needed, wanted, SIZE_MAX);
  if (!larger) return NULL;
  if (used) memcpy(xs_block_data(larger), xs_block_data(block), used);
  xs_block_free(arena->heap, block);
  return larger;
}

void xs_arena_adopt_array(xs_arena *arena, xs_block *block) { push(&arena->arrays, block); }
