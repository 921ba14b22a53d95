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
  int32_t enumerator;
  uint16_t member;
  uint8_t kind, size;
} xs_cached_value;

/* Whether a value's meaning may depend on the bindings in scope. */
bool xs_may_hold_names(const xs_simple *type);

/* Whether the type's values may be cached, and the memory has room for that. */
bool xs_prepare_cache(xs_reader *reader, const xs_simple *type);

XS_INLINE xs_cached_value *xs_entry_for_text(const xs_reader *reader, const xs_simple *type, xs_string text) {
  size_t size = text.size < sizeof(uint64_t) ? text.size : sizeof(uint64_t);
  uint64_t mask = xs_load64(xs_leading_ones(size));
  uint64_t first = xs_load64(text.data) & mask, last = xs_load64(xs_end(text) - size) & mask;
  uint64_t hash = (first + (uintptr_t)type + (last << 31 | last >> 33)) * UINT64_C(0x9E3779B97F4A7C15);
  return &reader->memory.values[hash >> (64 - XS_CACHE_BITS)];
}

/* For plain text that has been scanned. NULL unless it is the piece's whole value, and is known. */
XS_INLINE const xs_cached_value *xs_find_cached(const xs_reader *reader, xs_piece *piece, xs_string text,
                                                bool is_double) {
  const xs_cached_value *entry = xs_entry_for_text(reader, piece->value.type, text);
  if (entry->type != piece->value.type || entry->size != text.size || *xs_end(text) != piece->close ||
      xs_end(text)[1] == '!' ||
      !xs_starts_with(text.data, (const char *)entry, text.size, (UINT64_C(1) << text.size) - 1, is_double))
    return NULL;
  piece->cache_misses = piece->cache_misses / 8 * 7;
  return entry;
}

XS_INLINE bool xs_store_cached(xs_reader *reader, const xs_cached_value *entry, xs_string text, void *place) {
  const xs_simple *type = entry->type;
  if (entry->member) place = xs_store_union_tag(&type, entry->member, place);
  if (entry->enumerator) {
    xs_store_integer(place, type->size, entry->enumerator);
    return true;
  }
  *(xs_string *)place = text;
  return xs_keep_scanned(reader, place);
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
