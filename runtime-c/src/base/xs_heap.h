/* The one source of a parser's memory, and a buffer that grows in it. SPDX-License-Identifier: MIT-0 */
#ifndef XS_HEAP_H
#define XS_HEAP_H

#include <string.h>

#include "xs_compiler.h"
#include "xscream.h"

/* All zero is the C library's heap, unbounded. XS_NO_HEAP leaves that out. */
typedef struct xs_heap {
  xs_resize_function *resize;
  void *resize_user;
  size_t used, peak;
  size_t limit;    /* max_memory, or 0 */
  size_t most;     /* the smaller of that and the fixed buffer's size, or 0 with neither */
  bool past_limit; /* why the last failure came */
  uint64_t seed;   /* of hash tables, so that no document knows which keys collide */
} xs_heap;

/* False if the options' fixed buffer is too small to use. */
bool xs_heap_start(xs_heap *heap, const xs_options *options);

/* How much to ask for: `wanted`, but the less above `needed` the nearer the heap is to its bound. */
size_t xs_affordable(const xs_heap *heap, size_t needed, size_t wanted);

/* Like realloc and free, told the present size. The new size is never 0. */
void *xs_resize(xs_heap *heap, void *memory, size_t size, size_t new_size);
void xs_release(xs_heap *heap, void *memory, size_t size);
void *xs_allocate_zeros(xs_heap *heap, size_t size);

/* Bytes, or a stack of structs. All zero is empty. */
typedef struct xs_buffer {
  char *data;
  size_t size, capacity;
} xs_buffer;

bool xs_buffer_grow(xs_heap *heap, xs_buffer *buffer, size_t more);
void xs_buffer_free(xs_heap *heap, xs_buffer *buffer);

/* Makes room for `more` bytes past the size. On success the data is not NULL. */
XS_INLINE bool xs_buffer_reserve(xs_heap *heap, xs_buffer *buffer, size_t more) {
  return XS_LIKELY(buffer->capacity - buffer->size > more) || xs_buffer_grow(heap, buffer, more);
}

/* Adds bytes that the caller fills, or returns NULL. */
XS_INLINE void *xs_buffer_push(xs_heap *heap, xs_buffer *buffer, size_t size) {
  if (!xs_buffer_reserve(heap, buffer, size)) return NULL;
  buffer->size += size;
  return buffer->data + buffer->size - size;
}

bool xs_buffer_append(xs_heap *heap, xs_buffer *buffer, xs_string text);

/* For a buffer that is a short list of pointers. */
bool xs_add_pointer_once(xs_heap *heap, xs_buffer *list, const void *pointer);

XS_INLINE xs_string xs_buffer_text(const xs_buffer *buffer) {
  return (xs_string){buffer->data ? buffer->data : "", buffer->size};
}

/* A buffer seen as an array. */
#define XS_ITEMS(type, buffer) ((type *)(void *)(buffer).data)
#define XS_ITEM_COUNT(type, buffer) ((buffer).size / sizeof(type))

#endif
