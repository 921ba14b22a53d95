/* The one source of a parser's memory, and a buffer that grows in it. SPDX-License-Identifier: MIT-0 */
#include "xs_heap.h"

#include <stdlib.h>

#include "xs_pool.h"

enum { SMALLEST_BUFFER = 64, SPARE_DIVISOR = 8 };

bool xs_heap_start(xs_heap *heap, const xs_options *options) {
  *heap = (xs_heap){options->resize, options->resize_user, .limit = options->max_memory, .most = options->max_memory};
  if (!options->memory) return true;
  heap->resize = xs_pool_resize;
  heap->resize_user = xs_pool_new(options->memory, options->memory_size);
  if (!heap->most || heap->most > options->memory_size) heap->most = options->memory_size;
  return heap->resize_user != NULL;
}

size_t xs_affordable(const xs_heap *heap, size_t needed, size_t wanted) {
  if (wanted <= needed) return needed;
  size_t spare = heap->most ? (heap->most - heap->used) / SPARE_DIVISOR : SIZE_MAX;
  return wanted - needed < spare ? wanted : needed + spare;
}

static void *call_allocator(const xs_heap *heap, void *memory, size_t size, size_t new_size) {
  if (heap->resize) return heap->resize(heap->resize_user, memory, size, new_size);
#ifndef XS_NO_HEAP
  if (new_size) return realloc(memory, new_size);
  free(memory);
#endif
  return NULL;
}

void *xs_resize(xs_heap *heap, void *memory, size_t size, size_t new_size) {
  bool past_limit = heap->limit && new_size > heap->limit - (heap->used - size);
  void *resized = past_limit ? NULL : call_allocator(heap, memory, size, new_size);
  if (!resized) {
    heap->past_limit = past_limit;
    return NULL;
  }
  heap->used += new_size - size;
  if (heap->used > heap->peak) heap->peak = heap->used;
  return resized;
}

void xs_release(xs_heap *heap, void *memory, size_t size) {
  if (!memory) return;
  heap->used -= size;
  call_allocator(heap, memory, size, 0);
}

void *xs_allocate_zeros(xs_heap *heap, size_t size) {
  void *memory = xs_resize(heap, NULL, 0, size);
  return memory ? memset(memory, 0, size) : NULL;
}

bool xs_buffer_grow(xs_heap *heap, xs_buffer *buffer, size_t more) {
  if (more > SIZE_MAX / 4 || buffer->size > SIZE_MAX / 4) return false;
  size_t capacity =
      xs_affordable(heap, buffer->size + more + 1, buffer->capacity ? buffer->capacity * 2 : SMALLEST_BUFFER);
  char *data = xs_resize(heap, buffer->data, buffer->capacity, capacity);
  if (!data) return false;
  buffer->data = data;
  buffer->capacity = capacity;
  return true;
}

void xs_buffer_free(xs_heap *heap, xs_buffer *buffer) {
  xs_release(heap, buffer->data, buffer->capacity);
  *buffer = (xs_buffer){0};
}

bool xs_buffer_append(xs_heap *heap, xs_buffer *buffer, xs_string text) {
  char *place = xs_buffer_push(heap, buffer, text.size);
  if (place && text.size) memcpy(place, text.data, text.size);
  return place != NULL;
}

bool xs_add_pointer_once(xs_heap *heap, xs_buffer *list, const void *pointer) {
  for (size_t i = XS_ITEM_COUNT(const void *, *list); i-- > 0;)
    if (!memcmp(list->data + i * sizeof pointer, (const void *)&pointer, sizeof pointer)) return true;
  return xs_buffer_append(heap, list, (xs_string){(const char *)&pointer, sizeof pointer});
}
