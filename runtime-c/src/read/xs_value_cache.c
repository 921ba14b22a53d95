/* Strings that have passed dear checks. A new one takes the place of any other with its hash.
   SPDX-License-Identifier: MIT-0 */
#include "xs_value_cache.h"

/* Each hit forgives half of the misses, so it takes a long row of them to get there. */
enum { MOST_CACHE_MISSES = 256 };

bool xs_may_hold_names(const xs_simple *type) {
  for (uint32_t i = 0; i < type->member_count; i++)
    if (xs_may_hold_names(type->members[i]->simple)) return true;
  return type->kind == XS_QNAME || type->kind == XS_NOTATION || (type->item && xs_may_hold_names(type->item));
}

static bool is_dear_to_check(const xs_simple *type) {
  if (type->kind == XS_UNION) return !xs_may_hold_names(type);
  return type->kind == XS_URI ||
         (type->kind == XS_STRING && (type->choice_count || type->pattern_count || type->syntax));
}

bool xs_prepare_cache(xs_reader *reader, const xs_simple *type) {
  xs_tag_memory *memory = &reader->memory;
  size_t size = sizeof *memory->values << XS_CACHE_BITS;
  if (type->needs_document || !is_dear_to_check(type) || size > memory->capacity / 4) return false;
  if (!memory->values) memory->values = xs_remember_in_lines(memory, reader->validator.heap, size);
  return memory->values != NULL;
}

static void cache_value(const xs_reader *reader, const xs_simple *type, const xs_value *value) {
  if (value->text.size > XS_LONGEST_CACHED || value->enumerator > UINT16_MAX || value->member > UINT8_MAX) return;
  const xs_simple *member = value->member ? type->members[value->member - 1]->simple : type;
  xs_cached_value *entry = xs_entry_for_text(reader, type, value->text);
  memcpy(entry->text, value->text.data, sizeof entry->text);
  entry->type = type;
  entry->enumerator = (uint16_t)value->enumerator;
  entry->member = (uint8_t)value->member;
  entry->kind = (uint8_t)value->kind;
  entry->size = (uint8_t)value->text.size;
  entry->tag_size = type->tag_size;
  entry->offset = type->member_offset;
  entry->enumerator_size = (uint8_t)member->size;
}

const char *xs_describe_and_cache(xs_reader *reader, xs_piece *piece, const char *p, void *out) {
  const xs_simple *type = piece->value.type;
  xs_value *value = out;
  const char *end = xs_table_value(reader, type, p, piece->close, value, false);
  if (end && xs_at(end, XS_STR("<!"))) end = xs_direct_value(reader, type, p, '<', value);
  if (++piece->cache_misses > MOST_CACHE_MISSES) piece->reading = XS_READ_BY_SHORTCUT;
  if (end && (value->kind == XS_STRING || value->kind == XS_URI) && value->text.data == p && xs_end(value->text) == end)
    cache_value(reader, type, value);
  return end;
}

const char *xs_store_and_cache(xs_reader *reader, xs_piece *piece, const char *p, void *place) {
  xs_value value;
  const char *end = xs_describe_and_cache(reader, piece, p, &value);
  return end && xs_direct_keep(reader, piece->value.type, &value, place) ? end : NULL;
}
