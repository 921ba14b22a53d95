/* Between xs_value and the C type that a simple type has in a struct. SPDX-License-Identifier: MIT-0 */
#ifndef XS_STORE_H
#define XS_STORE_H

#include "xs_document.h"
#include "xs_spell.h"
#include "xs_xsd11.h"

/* Whether the C type can hold the value, as it does every valid one. */
bool xs_fits(const xs_simple *type, const xs_value *value);

/* Whether writing the value back takes the text that it was read from, which a field cannot hold. */
bool xs_needs_text(const xs_simple *type, const xs_value *value);

/* An integer or an enumerator of `size` bytes. */
XS_INLINE void xs_store_integer(void *place, size_t size, int64_t value) {
  if (size == sizeof(int32_t))
    memcpy(place, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
  else if (size == sizeof(int64_t))
    memcpy(place, &value, sizeof value);
  else if (size == sizeof(int8_t))
    memcpy(place, &(uint8_t){(uint8_t)value}, sizeof(uint8_t));
  else
    memcpy(place, &(uint16_t){(uint16_t)value}, sizeof(uint16_t));
}

XS_INLINE int64_t xs_load_integer(const void *place, size_t size, bool is_signed) {
  uint64_t whole = 0;
  uint32_t word = 0;
  uint16_t half = 0;
  if (size == sizeof word) {
    memcpy(&word, place, sizeof word);
    return is_signed ? (int64_t)(int32_t)word : word;
  }
  if (size == sizeof(uint8_t)) return is_signed ? (int64_t) * (const int8_t *)place : *(const uint8_t *)place;
  if (size == sizeof half) {
    memcpy(&half, place, sizeof half);
    return is_signed ? (int64_t)(int16_t)half : half;
  }
  memcpy(&whole, place, sizeof whole);
  return (int64_t)whole;
}

/* For an atom whose field has the C type of its member in an xs_value, as all but integers and enumerators do. */
XS_INLINE void xs_load_bytes(const xs_simple *type, const void *place, xs_value *value) {
  memcpy(&value->name, place, type->size);
  if (xs_is_moment_kind(type->kind)) xs_mark_version(value, type->is_xsd11);
}

/* Steps from a union to the place and the type of its member. Any other type stays as it is. */
XS_INLINE void *xs_store_union_tag(const xs_simple **type, uint16_t member, void *place) {
  const xs_simple *outer = *type;
  if (outer->kind != XS_UNION) return place;
  xs_store_integer(place, outer->tag_size, member);
  *type = outer->members[member - 1]->simple;
  return (char *)place + outer->member_offset;
}

/* Whether its field is an xs_string. */
XS_INLINE bool xs_is_string(const xs_simple *type) {
  return (type->kind == XS_STRING || type->kind == XS_URI) && !type->names;
}

XS_INLINE bool xs_store_string(xs_document *document, xs_string text, void *place) {
  *(xs_string *)place = text;
  return xs_keep(document, place);
}

/* Each copies into the results what would not last, and is false without memory. */
bool xs_store(xs_document *document, const xs_simple *type, const xs_value *value, void *place);
bool xs_keep_value(xs_document *document, xs_value *value);
bool xs_keep_name(xs_document *document, xs_name *name);

bool xs_keep_attribute(xs_document *document, const xs_attribute *attribute, xs_attribute *place);

/* Stores a constant of the schema, and borrows from it. Only a list takes memory. Without an arena it stays empty, and
   its `items` point at the constant. */
bool xs_store_constant(xs_arena *arena, const xs_simple *type, const xs_value *constant, void *place);

/* A kept name, in `place` or, if that is NULL, in the results. NULL without memory. */
const xs_name *xs_copy_name(xs_document *document, const xs_name *name, xs_name *place);

/* Copies bytes too, which xs_keep_value leaves, since a parser that builds decodes them into its results. */
bool xs_keep_bytes(xs_document *document, xs_value *value);

/* Steps from a stored union to its member, and is NULL if its tag means nothing. Any other type stays as it is. */
const void *xs_member_of_union(const xs_simple **type, const void *place);

/* A stored value, resolved to the member of a union. For a list, `*type` becomes the item type and the items stay in
   the struct's form, in `items`. A zero that means "absent" gives the kind XS_NO_VALUE. */
xs_value xs_load(const xs_simple **type, const void *place, xs_array *items);

#endif
