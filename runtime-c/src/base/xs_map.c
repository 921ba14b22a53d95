/* A hash table from byte strings, which it copies, to small structs. SPDX-License-Identifier: MIT-0 */
#include "xs_map.h"

#include "xs_simd.h"

enum { FIRST_CAPACITY = 16, WORD_SIZE = 8 };

/* The hash stands in the slot, so that neither probing nor growing touches the entries. */
typedef struct xs_map_slot {
  uint32_t hash;
  uint32_t entry; /* 1 + its offset in words; 0 is free */
} xs_map_slot;

/* Its value follows, then its key. */
typedef struct entry {
  uint64_t key_size, value_size;
} entry;

static size_t in_words(size_t size) { return (size + WORD_SIZE - 1) / WORD_SIZE * WORD_SIZE; }
static entry *entry_at(const xs_map *map, size_t offset) { return (entry *)(void *)(map->entries.data + offset); }
static char *key_of(entry *found) { return (char *)(found + 1) + found->value_size; }

static uint64_t mix(uint64_t hash) {
  hash = (hash ^ hash >> 32) * UINT64_C(0xD6E8FEB86659FD93);
  hash = (hash ^ hash >> 29) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ hash >> 32;
}

uint64_t xs_hash(uint64_t seed, xs_string key) {
  uint64_t hash = seed + key.size, tail = 0;
  size_t i = 0;
  for (; i + WORD_SIZE <= key.size; i += WORD_SIZE) hash = mix(hash ^ xs_load64(key.data + i));
  for (; i < key.size; i++) tail = tail << 8 | (unsigned char)key.data[i];
  return mix(hash ^ tail << 8);
}

/* The key's slot, or the free one where it belongs. */
static xs_map_slot *probe(const xs_map *map, xs_string key, uint32_t hash) {
  for (size_t i = hash;; i++) {
    xs_map_slot *slot = &map->slots[i & (map->capacity - 1)];
    if (!slot->entry) return slot;
    if (slot->hash != hash) continue;
    entry *found = entry_at(map, (size_t)(slot->entry - 1) * WORD_SIZE);
    if (found->key_size == key.size && !memcmp(key_of(found), key.data, key.size)) return slot;
  }
}

static bool grow(xs_heap *heap, xs_map *map) {
  if (map->capacity > SIZE_MAX / 4 / sizeof *map->slots) return false;
  size_t capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY;
  xs_map_slot *slots = xs_allocate_zeros(heap, capacity * sizeof *slots);
  if (!slots) return false;
  for (size_t old = 0; old < map->capacity; old++) {
    if (!map->slots[old].entry) continue;
    size_t i = map->slots[old].hash;
    while (slots[i & (capacity - 1)].entry) i++;
    slots[i & (capacity - 1)] = map->slots[old];
  }
  xs_release(heap, map->slots, map->capacity * sizeof *slots);
  map->slots = slots;
  map->capacity = capacity;
  return true;
}

void *xs_map_find(const xs_heap *heap, const xs_map *map, xs_string key) {
  if (!map->count) return NULL;
  const xs_map_slot *slot = probe(map, key, (uint32_t)xs_hash(heap->seed, key));
  return slot->entry ? entry_at(map, (size_t)(slot->entry - 1) * WORD_SIZE) + 1 : NULL;
}

void *xs_map_add(xs_heap *heap, xs_map *map, xs_string key, size_t value_size) {
  if (map->count >= map->capacity / 2 && !grow(heap, map)) return NULL;
  uint32_t hash = (uint32_t)xs_hash(heap->seed, key);
  xs_map_slot *slot = probe(map, key, hash);
  if (slot->entry) return entry_at(map, (size_t)(slot->entry - 1) * WORD_SIZE) + 1;

  size_t words = map->entries.size / WORD_SIZE;
  if (words >= UINT32_MAX) return NULL;
  entry *added = xs_buffer_push(heap, &map->entries, sizeof *added + in_words(value_size) + in_words(key.size));
  if (!added) return NULL;
  *added = (entry){key.size, in_words(value_size)};
  memset(added + 1, 0, value_size);
  memcpy(key_of(added), key.data, key.size);
  *slot = (xs_map_slot){hash, (uint32_t)words + 1};
  map->count++;
  return added + 1;
}

void *xs_map_next(const xs_map *map, size_t *cursor, xs_string *key) {
  if (*cursor >= map->entries.size) return NULL;
  entry *found = entry_at(map, *cursor);
  *key = (xs_string){key_of(found), (size_t)found->key_size};
  *cursor += sizeof *found + (size_t)found->value_size + in_words(key->size);
  return found + 1;
}

void xs_map_clear(xs_heap *heap, xs_map *map) {
  if (!map->count) return;
  if (map->capacity / FIRST_CAPACITY > map->count + FIRST_CAPACITY) {
    xs_map_free(heap, map);
    return;
  }
  memset(map->slots, 0, map->capacity * sizeof *map->slots);
  map->count = map->entries.size = 0;
}

void xs_map_free(xs_heap *heap, xs_map *map) {
  xs_buffer_free(heap, &map->entries);
  xs_release(heap, map->slots, map->capacity * sizeof *map->slots);
  *map = (xs_map){0};
}
