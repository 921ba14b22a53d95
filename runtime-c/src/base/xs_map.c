/* A hash table from byte strings, which it copies, to small structs. SPDX-License-Identifier: MIT-0 */
#include "xs_map.h"

#include "xs_chars.h"
#include "xs_pages.h"

enum { FIRST_CAPACITY = 16, MAP_WORD = 8 };

/* The hash stands in the slot, so that neither probing nor growing touches the entries. */
typedef struct xs_map_slot {
  uint32_t hash;
  uint32_t entry; /* the number of its value; 0 is free */
} xs_map_slot;

static size_t in_words(size_t size) { return (size + MAP_WORD - 1) / MAP_WORD * MAP_WORD; }

/* mix_words takes two words in. The seed enters both, so no difference in a key is known to cancel another. */
#if defined(__SIZEOF_INT128__) && !defined(XS_PORTABLE)
XS_INLINE uint64_t mix_words(uint64_t hash, uint64_t secret, uint64_t first, uint64_t second) {
  __extension__ unsigned __int128 product = (unsigned __int128)(first ^ secret) * (second ^ hash);
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}
#else
/* It stays out of line, since each of its products is many instructions on a small processor. */
static XS_NOINLINE uint64_t scramble(uint64_t word) {
  word = (word ^ word >> 32) * UINT64_C(0xD6E8FEB86659FD93);
  word = (word ^ word >> 29) * UINT64_C(0x9E3779B97F4A7C15);
  return word ^ word >> 32;
}

XS_INLINE uint64_t mix_words(uint64_t hash, uint64_t secret, uint64_t first, uint64_t second) {
  return scramble(scramble(hash ^ first) ^ (second + secret));
}
#endif

XS_INLINE uint64_t hash_of(uint64_t seed, xs_string key) {
  uint64_t hash = seed ^ UINT64_C(0x9E3779B97F4A7C15), secret = hash * UINT64_C(0xD6E8FEB86659FD93);
  const char *p = key.data, *end = p + key.size;
  for (; end - p > (ptrdiff_t)2 * MAP_WORD; p += (ptrdiff_t)2 * MAP_WORD)
    hash = mix_words(hash, secret, xs_load64(p), xs_load64(p + MAP_WORD));
  if (key.size >= MAP_WORD)
    hash = mix_words(hash, secret, xs_load64(end - p > MAP_WORD ? p : end - MAP_WORD), xs_load64(end - MAP_WORD));
  else
    hash = mix_words(hash, secret, xs_load_few(p, key.size), 0);
  return mix_words(hash, secret, key.size, 0);
}

uint64_t xs_hash(uint64_t seed, xs_string key) { return hash_of(seed, key); }

/* The key's slot, or the free one where it belongs. */
XS_INLINE xs_map_slot *probe(const xs_map *map, xs_string key, uint32_t hash) {
  for (size_t i = hash;; i++) {
    xs_map_slot *slot = &map->slots[i & (map->capacity - 1)];
    if (!slot->entry || (slot->hash == hash && xs_same(xs_map_key_of(map, xs_map_value(map, slot->entry)), key)))
      return slot;
  }
}

static XS_NOINLINE bool grow(xs_heap *heap, xs_map *map) {
  if (map->capacity > SIZE_MAX / 4 / sizeof *map->slots) return false;
  size_t capacity = map->capacity ? map->capacity * 2 : FIRST_CAPACITY;
  xs_map_slot *slots = xs_resize(heap, NULL, 0, capacity * sizeof *slots);
  if (!slots) return false;
  if (!heap->resize) xs_prefer_huge_pages(slots, capacity * sizeof *slots); /* probes land anywhere */
  memset(slots, 0, capacity * sizeof *slots);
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
  const xs_map_slot *slot = probe(map, key, (uint32_t)hash_of(heap->seed, key));
  return slot->entry ? xs_map_value(map, slot->entry) : NULL;
}

void *xs_map_find_from(const xs_map *map, const xs_map *other, const void *value) {
  if (!map->count) return NULL;
  const xs_map_slot *slot = probe(map, xs_map_key_of(other, value), ((const xs_map_entry *)value)[-1].hash);
  return slot->entry ? xs_map_value(map, slot->entry) : NULL;
}

void xs_map_prefetch(const xs_heap *heap, const xs_map *map, xs_string key) {
  if (map->count) XS_PREFETCH(&map->slots[(uint32_t)xs_hash(heap->seed, key) & (map->capacity - 1)]);
}

void xs_map_prefetch_from(const xs_map *map, const xs_map *other) {
  for (size_t i = 0; map->count && other->count && i < other->capacity; i++)
    XS_PREFETCH(&map->slots[other->slots[i].hash & (map->capacity - 1)]);
}

XS_INLINE void *add_hashed(xs_heap *heap, xs_map *map, xs_string key, uint32_t hash, size_t value_size) {
  if (XS_UNLIKELY(map->count >= map->capacity / 2) && !grow(heap, map)) return NULL;
  xs_map_slot *slot = probe(map, key, hash);
  if (slot->entry) return xs_map_value(map, slot->entry);

  if (map->entries.size / MAP_WORD >= UINT32_MAX || key.size != (uint32_t)key.size) return NULL;
  map->value_size = in_words(value_size);
  xs_map_entry *added = xs_buffer_push(heap, &map->entries, sizeof *added + map->value_size + in_words(key.size));
  if (!added) return NULL;
  *added = (xs_map_entry){hash, (uint32_t)key.size};
  char *value = (char *)(added + 1);
  if (map->value_size == MAP_WORD)
    memset(value, 0, MAP_WORD);
  else
    memset(value, 0, value_size);
  xs_copy_bytes(value + map->value_size, key);
  *slot = (xs_map_slot){hash, xs_map_number_of(map, value)};
  map->count++;
  return value;
}

void *xs_map_add(xs_heap *heap, xs_map *map, xs_string key, size_t value_size) {
  return add_hashed(heap, map, key, (uint32_t)hash_of(heap->seed, key), value_size);
}

void *xs_map_add_from(xs_heap *heap, xs_map *map, const xs_map *other, const void *value) {
  return add_hashed(heap, map, xs_map_key_of(other, value), ((const xs_map_entry *)value)[-1].hash, other->value_size);
}

void *xs_map_next(const xs_map *map, size_t *cursor, xs_string *key) {
  if (*cursor >= map->entries.size) return NULL;
  char *value = map->entries.data + *cursor + sizeof(xs_map_entry);
  *key = xs_map_key_of(map, value);
  *cursor += sizeof(xs_map_entry) + map->value_size + in_words(key->size);
  return value;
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
