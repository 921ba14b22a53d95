/* Between xs_value and the C type that a simple type has in a struct. SPDX-License-Identifier: MIT-0 */
#include "xs_store.h"

static bool has_string(const xs_value *value) { return value->kind == XS_STRING || value->kind == XS_URI; }
static bool has_name(const xs_value *value) { return value->kind == XS_QNAME || value->kind == XS_NOTATION; }

static bool atom_fits(const xs_simple *type, const xs_value *value) {
  if (type->kind == XS_UNION) return true;
  if (value->kind != type->kind || (type->names && !value->enumerator)) return false;
  if (type->kind != XS_INTEGER) return true;
  if (type->size == sizeof(int64_t)) return type->is_signed || value->integer >= 0;
  int64_t span = INT64_C(1) << 8 * type->size, least = type->is_signed ? -span / 2 : 0;
  return value->integer >= least && value->integer < least + span;
}

bool xs_fits(const xs_simple *type, const xs_value *value) {
  if (type->kind != XS_LIST) return atom_fits(type, value);
  for (size_t i = 0; i < value->list.count; i++)
    if (!atom_fits(type->item, &value->list.items[i])) return false;
  return true;
}

/* The type itself if it has none, as xs:error has. */
static const xs_simple *first_member(const xs_simple *type) {
  return type->kind == XS_UNION && type->member_count ? type->members[0]->simple : type;
}

static bool depends_on_spelling(const xs_simple *type, const xs_value *value) {
  return type->pattern_count || (type->kind == XS_UNION && value->member > 1) || first_member(type)->pattern_count;
}

/* Whether a pattern or the choice of a union's member may depend on how the value is spelled. */
static bool spelling_matters(const xs_simple *type, const xs_value *value) {
  if (depends_on_spelling(type, value)) return true;
  if (value->kind != XS_LIST) return false;
  const xs_simple *item = first_member(type)->item;
  return item && (item->pattern_count || item->kind == XS_UNION);
}

bool xs_needs_text(const xs_simple *type, const xs_value *value) {
  if (has_string(value) || (type->shortcut && value->kind != XS_DATE_TIME)) return false;
  return xs_is_finer_than_stored(value) ||
         (XS_HAS(SPELLINGS) && spelling_matters(type, value) && !xs_is_spelled_plainly(value));
}

/* A long part of a name is copied once, or a few bytes of input, a prefix or a number in binary XML, could each cost
 * its whole size. */
static bool keep_once(xs_document *document, xs_string *part) {
  enum { LONG_PART = 128 };
  if (part->size < LONG_PART) return xs_keep(document, part);
  if (document->long_names_at != document->arena.rewinds) xs_map_clear(document->heap, &document->long_names);
  document->long_names_at = document->arena.rewinds;
  const char **kept = xs_map_add(document->heap, &document->long_names, *part, sizeof *kept);
  if (!kept || (!*kept && !xs_arena_copy(&document->arena, part))) return false;
  if (!*kept) *kept = part->data;
  part->data = *kept;
  return true;
}

bool xs_keep_name(xs_document *document, xs_name *name) {
  if (!name->ns.size)
    name->ns = XS_STR("");
  else if (!keep_once(document, &name->ns))
    return false;
  return keep_once(document, &name->local);
}

const xs_name *xs_copy_name(xs_document *document, const xs_name *name, xs_name *place) {
  if (!place) place = xs_arena_take(&document->arena, sizeof *place);
  if (!place) return NULL;
  *place = *name;
  return xs_keep_name(document, place) ? place : NULL;
}

/* Bytes need no copy, since they were decoded into the results. */
XS_INLINE bool keep_atom(xs_document *document, xs_value *value) {
  if (has_string(value)) return xs_keep(document, &value->string);
  if (has_name(value)) return xs_keep_name(document, &value->name);
  if (value->kind != XS_DECIMAL || !value->decimal.private_size) return true;
  xs_string digits = {value->decimal.private_.digits, value->decimal.private_size};
  if (!xs_keep(document, &digits)) return false;
  value->decimal.private_.digits = digits.data;
  return true;
}

XS_INLINE bool keep_with_text(xs_document *document, xs_value *value) {
  if (!keep_atom(document, value)) return false;
  if (has_string(value)) value->text = value->string;
  return has_string(value) || xs_keep(document, &value->text);
}

bool xs_keep_value(xs_document *document, xs_value *value) {
  if (!keep_with_text(document, value)) return false;
  if (value->kind != XS_LIST) return true;
  size_t count = value->list.count;
  xs_value *items = xs_new_copy(document, value->list.items, count * sizeof *items);
  for (size_t i = 0; items && i < count; i++)
    if (!keep_with_text(document, &items[i])) return false;
  value->list.items = items;
  return items != NULL;
}

bool xs_keep_attribute(xs_document *document, const xs_attribute *attribute, xs_attribute *place) {
  *place = *attribute;
  if (!place->id) place->name = xs_copy_name(document, place->name, NULL);
  return place->name && xs_keep_value(document, &place->value);
}

static bool keep_own_bytes(xs_document *document, xs_value *value) {
  if (value->kind != XS_HEX_BINARY && value->kind != XS_BASE64_BINARY) return true;
  xs_string bytes = {(const char *)value->bytes.data, value->bytes.size};
  if (!xs_arena_copy(&document->arena, &bytes)) return false;
  value->bytes.data = (const unsigned char *)bytes.data;
  return true;
}

bool xs_keep_bytes(xs_document *document, xs_value *value) {
  for (size_t i = 0; value->kind == XS_LIST && i < value->list.count; i++)
    if (!keep_own_bytes(document, (xs_value *)&value->list.items[i]))
      return false; /* xs_keep_value has copied the list */
  return keep_own_bytes(document, value);
}

static bool store_atom(xs_document *document, const xs_simple *type, const xs_value *value, void *place) {
  if (type->names || type->kind == XS_INTEGER) {
    xs_store_integer(place, type->size, type->names ? value->enumerator : value->integer);
    return true;
  }
  if (xs_is_string(type)) return xs_store_string(document, value->string, place);
  xs_value kept = *value;
  if (!keep_atom(document, &kept)) return false;
  memcpy(place, &kept.name, type->size); /* every member of the value's union starts there */
  return true;
}

bool xs_store(xs_document *document, const xs_simple *type, const xs_value *value, void *place) {
  place = xs_store_union_tag(&type, value->member, place);
  if (type->kind != XS_LIST) return store_atom(document, type, value, place);
  xs_array array = {xs_arena_take(&document->arena, value->list.count * type->item->size), value->list.count};
  for (size_t i = 0; array.items && i < array.count; i++) {
    const xs_simple *item = type->item;
    void *item_place =
        xs_store_union_tag(&item, value->list.items[i].member, (char *)array.items + i * type->item->size);
    if (!store_atom(document, item, &value->list.items[i], item_place)) return false;
  }
  memcpy(place, &array, sizeof array);
  return array.items != NULL;
}

static void store_constant_atom(const xs_simple *type, const xs_value *value, void *place) {
  if (type->names || type->kind == XS_INTEGER)
    xs_store_integer(place, type->size, type->names ? value->enumerator : value->integer);
  else
    memcpy(place, &value->name, type->size);
}

bool xs_store_constant(xs_arena *arena, const xs_simple *type, const xs_value *constant, void *place) {
  place = xs_store_union_tag(&type, constant->member, place);
  if (type->kind != XS_LIST) {
    store_constant_atom(type, constant, place);
    return true;
  }
  xs_array array = {(void *)constant, 0};
  if (arena) array = (xs_array){xs_arena_take(arena, constant->list.count * type->item->size), constant->list.count};
  for (size_t i = 0; array.items && i < array.count; i++) {
    const xs_simple *item = type->item;
    void *item_place =
        xs_store_union_tag(&item, constant->list.items[i].member, (char *)array.items + i * type->item->size);
    store_constant_atom(item, &constant->list.items[i], item_place);
  }
  memcpy(place, &array, sizeof array);
  return array.items != NULL;
}

/* From 1; 0 if the tag means nothing. */
static uint16_t member_number(const xs_simple *type, const void *place) {
  int64_t member = xs_load_integer(place, type->tag_size, false);
  return member <= type->member_count ? (uint16_t)member : 0;
}

const void *xs_member_of_union(const xs_simple **type, const void *place) {
  const xs_simple *outer = *type;
  if (outer->kind != XS_UNION) return place;
  uint16_t member = member_number(outer, place);
  if (member) *type = outer->members[member - 1]->simple;
  return member ? (const char *)place + outer->member_offset : NULL;
}

xs_value xs_load(const xs_simple **type, const void *place, xs_array *items) {
  xs_value value = {0};
  if ((*type)->kind == XS_UNION) {
    value.member = member_number(*type, place);
    place = xs_member_of_union(type, place);
    if (!place) return value;
  }
  const xs_simple *stored = *type;
  value.kind = stored->kind;
  if (stored->kind == XS_LIST) {
    memcpy(items, place, sizeof *items);
    *type = stored->item;
  } else if (stored->names) {
    value.enumerator = (int)xs_load_integer(place, stored->size, false);
    value.string = xs_str(xs_enumerator_name(stored, value.enumerator));
  } else if (stored->kind == XS_INTEGER) {
    value.integer = xs_load_integer(place, stored->size, stored->is_signed);
  } else {
    xs_load_bytes(stored, place, &value);
  }
  if (has_string(&value) && !value.string.data) value.kind = XS_NO_VALUE;
  return value;
}
