/* Memory that is taken by moving a pointer, and given back all at once. SPDX-License-Identifier: MIT-0

   Blocks that are given back stay with the arena, so a warm one never calls the heap. */
#ifndef XS_ARENA_H
#define XS_ARENA_H

#include "xs_heap.h"

enum { XS_ALIGNMENT = 8 };

/* `size` bytes follow this header. */
typedef struct xs_block {
  struct xs_block *next;
  size_t size;
} xs_block;

XS_INLINE char *xs_block_data(xs_block *block) { return (char *)(block + 1); }

typedef struct xs_arena {
  char *next, *limit; /* both aligned */
  xs_heap *heap;
  xs_block *blocks, *spare_blocks;
  xs_block *arrays, *spare_arrays; /* blocks that each hold one large array */
  uint64_t rewinds;                /* while it stands, all that was taken stays */
} xs_arena;

typedef struct xs_arena_mark {
  char *next;
  xs_block *blocks, *arrays;
} xs_arena_mark;

void *xs_arena_take_slowly(xs_arena *arena, size_t size);

/* Aligned bytes, not cleared, or NULL. */
XS_INLINE void *xs_arena_take(xs_arena *arena, size_t size) {
  char *start = arena->next;
  if (XS_UNLIKELY(size >= (uintptr_t)arena->limit - (uintptr_t)start)) return xs_arena_take_slowly(arena, size);
  arena->next = start + ((size + XS_ALIGNMENT - 1) & ~(size_t)(XS_ALIGNMENT - 1));
  return start;
}

/* Points the string at a terminated copy. */
bool xs_arena_copy(xs_arena *arena, xs_string *string);

XS_INLINE xs_arena_mark xs_arena_here(const xs_arena *arena) {
  return (xs_arena_mark){arena->next, arena->blocks, arena->arrays};
}

void xs_arena_drop_blocks(xs_arena *arena, xs_block *blocks, xs_block *arrays);

/* Gives back all that was taken since the mark, or all. */
XS_INLINE void xs_arena_rewind(xs_arena *arena, xs_arena_mark mark) {
  if (arena->blocks != mark.blocks || arena->arrays != mark.arrays)
    xs_arena_drop_blocks(arena, mark.blocks, mark.arrays);
  arena->rewinds++;
  arena->next = mark.next;
  arena->limit = mark.blocks ? xs_block_data(mark.blocks) + mark.blocks->size : NULL;
}

void xs_arena_clear(xs_arena *arena);
void xs_arena_free(xs_arena *arena);

/* Hands all that was taken over to another arena, whose heap has the same allocator. Spare blocks stay. */
void xs_arena_move(xs_arena *to, xs_arena *from);

/* Whether the bytes lie within one block that is in use. */
bool xs_arena_holds(const xs_arena *arena, uintptr_t address, size_t size);

/* An array grows in a block of its own, which is the caller's until the arena adopts it. Growing keeps the first `used`
   bytes; `block` may be NULL, and stays valid if NULL is returned. */
xs_block *xs_arena_grow_array(xs_arena *arena, xs_block *block, size_t used, size_t needed);
void xs_arena_adopt_array(xs_arena *arena, xs_block *block);
void xs_block_free(xs_heap *heap, xs_block *block);

/* Past this size an array is adopted and not copied. */
enum { XS_LARGE_ARRAY = 32 * 1024 };

#endif
