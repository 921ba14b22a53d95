/* A hash table from byte strings, which it copies, to small structs. SPDX-License-Identifier: MIT-0 */
#ifndef XS_MAP_H
#define XS_MAP_H

#include "xs_heap.h"

/* All zero is empty. */
typedef struct xs_map {
  xs_buffer entries; /* in the order of adding */
  struct xs_map_slot *slots;
  size_t capacity, count;
  size_t value_size; /* the same for all, in whole words */
} xs_map;

/* It stands before each value, and the key after. */
typedef struct xs_map_entry {
  uint32_t hash, key_size;
} xs_map_entry;

/* A number as a key. */
#define XS_BYTES_OF(variable) ((xs_string){(const char *)&(variable), sizeof(variable)})

uint64_t xs_hash(uint64_t seed, xs_string key);

/* Each returns the key's value, which moves when another key is added. A new one is `value_size` zero bytes. */
void *xs_map_find(const xs_heap *heap, const xs_map *map, xs_string key);
void *xs_map_add(xs_heap *heap, xs_map *map, xs_string key, size_t value_size); /* NULL without memory */

/* The same for the key of a value of `other`, whose heap has the same seed, without hashing it again. */
void *xs_map_find_from(const xs_map *map, const xs_map *other, const void *value);
void *xs_map_add_from(xs_heap *heap, xs_map *map, const xs_map *other, const void *value);

/* Each has the processor fetch where a search will begin: for one key, and for all keys of `other`. */
void xs_map_prefetch(const xs_heap *heap, const xs_map *map, xs_string key);
void xs_map_prefetch_from(const xs_map *map, const xs_map *other);

XS_INLINE xs_string xs_map_key_of(const xs_map *map, const void *value) {
  return (xs_string){(const char *)value + map->value_size, ((const xs_map_entry *)value)[-1].key_size};
}

/* A number for a value that holds while the value moves. It is never 0. */
XS_INLINE uint32_t xs_map_number_of(const xs_map *map, const void *value) {
  return (uint32_t)((size_t)((const char *)value - map->entries.data) / sizeof(uint64_t));
}

XS_INLINE void *xs_map_value(const xs_map *map, uint32_t number) {
  return map->entries.data + number * sizeof(uint64_t);
}

/* The next value in the order of adding, or NULL. The cursor starts at 0. */
void *xs_map_next(const xs_map *map, size_t *cursor, xs_string *key);

/* Takes time in proportion to the keys that it held, not to the most that it ever held. */
void xs_map_clear(xs_heap *heap, xs_map *map);
void xs_map_free(xs_heap *heap, xs_map *map);

#endif
