/* An allocator within one fixed buffer. SPDX-License-Identifier: MIT-0

   Callers know their sizes, so a block has no header. The holes form a list in the order of their addresses, in which
   neighbours are always merged; the first that fits is taken. */
#include "xs_pool.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct hole {
  struct hole *next;
  size_t size;
} hole;

/* All sizes and addresses are multiples of this, so whatever is left over can hold a hole. */
enum { GRAIN = sizeof(hole) };

static size_t in_grains(size_t size) { return (size + GRAIN - 1) / GRAIN * GRAIN; }
static hole *hole_at(void *start, size_t offset) { return (hole *)(void *)((char *)start + offset); }

/* The pool itself is a hole without room, at the head of the list. */
void *xs_pool_new(void *buffer, size_t size) {
  size_t skipped = (GRAIN - (uintptr_t)buffer % GRAIN) % GRAIN;
  if (size < skipped + 2 * GRAIN) return NULL;
  hole *pool = hole_at(buffer, skipped);
  pool[0] = (hole){&pool[1], 0};
  pool[1] = (hole){NULL, (size - skipped) / GRAIN * GRAIN - GRAIN};
  return pool;
}

static hole *last_before(hole *pool, const void *memory) {
  while (pool->next && (const char *)pool->next < (const char *)memory) pool = pool->next;
  return pool;
}

/* Takes the first bytes of the hole that follows `before`. */
static void *take_from_hole(hole *before, size_t size) {
  hole *taken = before->next, rest = {taken->next, taken->size - size};
  before->next = rest.size ? hole_at(taken, size) : rest.next;
  if (rest.size) *before->next = rest;
  return taken;
}

static void merge_with_next(hole *first) {
  if (first->next && hole_at(first, first->size) == first->next)
    *first = (hole){first->next->next, first->size + first->next->size};
}

static void give_back(hole *pool, hole *freed, size_t size) {
  hole *before = last_before(pool, freed);
  *freed = (hole){before->next, size};
  before->next = freed;
  merge_with_next(freed);
  merge_with_next(before);
}

static bool grow_in_place(hole *pool, void *memory, size_t size, size_t new_size) {
  hole *before = last_before(pool, memory);
  return before->next == hole_at(memory, size) && before->next->size >= new_size - size &&
         take_from_hole(before, new_size - size);
}

static void *allocate(hole *pool, size_t size) {
  for (hole *before = pool; before->next; before = before->next)
    if (before->next->size >= size) return take_from_hole(before, size);
  return NULL;
}

void *xs_pool_resize(void *pool, void *memory, size_t size, size_t new_size) {
  if (new_size > SIZE_MAX - GRAIN) return NULL;
  size = in_grains(size);
  new_size = in_grains(new_size);
  if (new_size <= size) {
    if (new_size < size) give_back(pool, hole_at(memory, new_size), size - new_size);
    return new_size ? memory : NULL;
  }
  if (memory && grow_in_place(pool, memory, size, new_size)) return memory;
  void *moved = allocate(pool, new_size);
  if (!moved || !memory) return moved;
  memcpy(moved, memory, size);
  give_back(pool, memory, size);
  return moved;
}
