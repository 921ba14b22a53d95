/* Strings that have passed dear checks: those of enumerations, patterns, URIs and unions. Documents repeat them.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_VALUE_CACHE_H
#define XS_VALUE_CACHE_H

#include "xs_actions.h"

enum { XS_CACHE_BITS = 11, XS_LONGEST_CACHED = 48 };

/* It fills one line of the processor's cache, which is what one compare reads. */
typedef struct xs_cached_value {
  char text[XS_LONGEST_CACHED];
  union {
    const xs_simple *type;
    uint64_t padding;
  };
  uint16_t enumerator;
  uint8_t member, kind, size;
  uint8_t tag_size, offset, enumerator_size; /* how it is stored */
} xs_cached_value;

/* Whether a value's meaning may depend on the bindings in scope. */
bool xs_may_hold_names(const xs_simple *type);

/* Whether the type's values may be cached, and the memory has room for that. */
bool xs_prepare_cache(xs_reader *reader, const xs_simple *type);

/* A sum's low bytes depend on no higher ones, so the shift drops all that lies past a short text. */
XS_INLINE xs_cached_value *xs_entry_for_text(const xs_reader *reader, const xs_simple *type, xs_string text) {
  size_t reach = text.size < sizeof(uint64_t) ? sizeof(uint64_t) : text.size;
  uint64_t sum = xs_load64(text.data) * 9 + xs_load64(text.data + reach - sizeof(uint64_t)) * 2;
  sum <<= 8 * (reach - text.size) % 64;
  uint64_t hash = ((sum ^ sum >> 32) + (uintptr_t)type) * UINT64_C(0x9E3779B97F4A7C15);
  return &reader->memory.values[hash >> (64 - XS_CACHE_BITS)];
}

XS_INLINE bool xs_is_cached_text(const xs_cached_value *entry, xs_string text, bool is_double) {
  uint64_t mask = (UINT64_C(1) << text.size) - 1;
  const char *bytes = (const char *)entry;
  if (xs_differences(text.data, bytes, (uint32_t)mask, is_double)) return false;
  return XS_LIKELY(text.size <= XS_SCAN_SIZE) ||
         !xs_differences(text.data + XS_SCAN_SIZE, bytes + XS_SCAN_SIZE, (uint32_t)(mask >> XS_SCAN_SIZE), is_double);
}

/* For plain text that has been scanned. NULL unless it is known. */
XS_INLINE const xs_cached_value *xs_find_cached(const xs_reader *reader, xs_piece *piece, xs_string text,
                                                bool is_double) {
  const xs_cached_value *entry = xs_entry_for_text(reader, piece->value.type, text);
  if (entry->type != piece->value.type || entry->size != text.size || !xs_is_cached_text(entry, text, is_double))
    return NULL;
  piece->cache_misses /= 2;
  return entry;
}

/* Stores all but a string, and returns the place for that; or NULL for an enumerator. */
XS_INLINE xs_string *xs_store_cached(const xs_cached_value *entry, char *place) {
  if (entry->member) {
    xs_store_integer(place, entry->tag_size, entry->member);
    place += entry->offset;
  }
  if (!entry->enumerator) return (xs_string *)(void *)place;
  xs_store_integer(place, entry->enumerator_size, entry->enumerator);
  return NULL;
}

XS_INLINE void xs_describe_cached(xs_reader *reader, const xs_cached_value *entry, xs_string text, xs_value *value) {
  value->string = text;
  xs_describe(reader, value, (xs_kind)entry->kind, entry->enumerator, text);
  value->member = entry->member;
}

/* As xs_table_reader, for a value that is not known. A piece whose values seldom are goes back to
   XS_READ_BY_SHORTCUT. */
const char *xs_store_and_cache(xs_reader *reader, xs_piece *piece, const char *p, void *place);
const char *xs_describe_and_cache(xs_reader *reader, xs_piece *piece, const char *p, void *out);

#endif
