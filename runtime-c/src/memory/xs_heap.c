/* The one source of a parser's memory, and a buffer that grows in it. SPDX-License-Identifier: MIT-0 */
#include "xs_heap.h"

#include <stdlib.h>

enum { SMALLEST_BUFFER = 64 };

void *xs_resize(xs_heap *heap, void *memory, size_t size, size_t new_size) {
  void *resized = realloc(memory, new_size);
  if (!resized) return NULL;
  heap->used += new_size - size;
  if (heap->used > heap->peak) heap->peak = heap->used;
  return resized;
}

void xs_release(xs_heap *heap, void *memory, size_t size) {
  heap->used -= size;
  free(memory);
}

void *xs_allocate_zeros(xs_heap *heap, size_t size) {
  void *memory = xs_resize(heap, NULL, 0, size);
  return memory ? memset(memory, 0, size) : NULL;
}

bool xs_buffer_grow(xs_heap *heap, xs_buffer *buffer, size_t more) {
  if (more > SIZE_MAX / 4 || buffer->size > SIZE_MAX / 4) return false;
  size_t capacity = buffer->capacity ? buffer->capacity * 2 : SMALLEST_BUFFER;
  if (capacity <= buffer->size + more) capacity = buffer->size + more + 1;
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
