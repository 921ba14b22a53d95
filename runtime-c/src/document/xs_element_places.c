/* Where elements stood in their document, with the option keep_places. SPDX-License-Identifier: MIT-0 */
#include "xs_element_places.h"

#include "xs_compare.h"
#include "xs_walk.h"

static xs_element_places *places_at(const xs_document *document, const xs_extras *handle) {
  const xs_extra_set *set = xs_find_extras(document, handle);
  return set ? set->places : NULL;
}

static xs_leaf_places *places_of_leaf(const xs_element_places *places, const xs_field *field) {
  xs_leaf_places *leaf = places ? places->leaves : NULL;
  while (leaf && !xs_is_same_field(leaf->field, field)) leaf = leaf->next;
  return leaf;
}

static uint64_t hash_atom(uint64_t seed, const xs_value *value) {
  char key[XS_USUAL_SPELLING];
  if (!value->kind || value->kind == XS_STRING || value->kind == XS_URI) return xs_hash(seed, value->string);
  size_t size = xs_value_key(value, key, sizeof key);
  return size <= sizeof key ? xs_hash(seed, (xs_string){key, size}) : xs_hash(seed, XS_BYTES_OF(size));
}

static uint64_t hash_item(const xs_field *field, const char *item) {
  xs_field_value content;
  xs_load_field(field->type->simple, item, &content);
  if (content.value.kind != XS_LIST) return hash_atom(0, &content.value);
  uint64_t hash = 0;
  for (size_t i = 0; content.items && i < content.value.list.count; i++) {
    xs_value inner = xs_list_item(&content, i);
    hash = hash_atom(hash, &inner);
  }
  return hash;
}

/* Keeping */

bool xs_keep_own_place(xs_document *document, xs_extras *handle, const xs_type *type, xs_place place) {
  xs_extra_set *set = xs_extra_set_of(document, handle);
  if (set) set->places = xs_new_copy(document, &(xs_element_places){place, type, NULL}, sizeof(xs_element_places));
  return set && set->places;
}

/* The block doubles whenever the count reaches a power of two. */
static bool add_item_place(xs_document *document, xs_leaf_places *leaf, xs_item_place added) {
  if ((leaf->count & (leaf->count - 1)) == 0) {
    xs_item_place *items = xs_arena_take(&document->arena, (leaf->count ? 2 * leaf->count : 1) * sizeof *items);
    if (!items) return false;
    leaf->items = leaf->count ? memcpy(items, leaf->items, leaf->count * sizeof *items) : items;
  }
  leaf->items[leaf->count++] = added;
  return true;
}

bool xs_keep_leaf_place(xs_document *document, const xs_type *type, void *object, const xs_field *field,
                        char *container, xs_place place) {
  if (field->array && !xs_is_bare_array(field))
    return xs_keep_own_place(document, xs_field_handle(field, container), NULL, place);
  xs_element_places *places = places_at(document, xs_own_handle(type, object));
  xs_leaf_places *leaf = places_of_leaf(places, field);
  if (!leaf) {
    leaf = xs_new_copy(document, &(xs_leaf_places){places->leaves, field, NULL, 0}, sizeof *leaf);
    if (!leaf) return false;
    places->leaves = leaf;
  }
  if (!field->array) leaf->count = 0; /* out of order, a child may come twice */
  return add_item_place(document, leaf, (xs_item_place){place, field->array ? hash_item(field, container) : 0});
}

/* Finding */

static xs_place place_in(const xs_element_places *places) { return places ? places->own : (xs_place){0}; }

/* A struct holds its own handle, at the offset that its type gives. Those of the structs within it do not fit. */
static const xs_element_places *places_of_struct(const xs_document *document, const char *object, size_t size) {
  for (size_t offset = 0; offset + sizeof(xs_extras) <= size; offset += sizeof(uint32_t)) {
    xs_extras handle;
    memcpy(&handle, object + offset, sizeof handle);
    const xs_element_places *places = places_at(document, &handle);
    if (places && places->type && places->type->extras == offset && places->type->size >= size) return places;
  }
  return NULL;
}

/* An item that has moved is known by its value, if only one had that. */
static xs_place place_of_item(const xs_leaf_places *leaf, size_t index, uint64_t hash) {
  if (index < leaf->count && leaf->items[index].hash == hash) return leaf->items[index].place;
  xs_place found = {0};
  for (size_t i = 0; i < leaf->count; i++) {
    if (leaf->items[i].hash != hash) continue;
    if (found.line) return (xs_place){0};
    found = leaf->items[i].place;
  }
  return found;
}

/* The bytes asked for, and the innermost element so far that is or holds them. */
typedef struct place_search {
  const xs_document *document;
  uintptr_t address;
  size_t size;
  xs_place found;
} place_search;

static bool lies_in(const place_search *search, const void *start, size_t size) {
  return search->size <= size && search->address - (uintptr_t)start <= size - search->size;
}

static void look_at_any(place_search *search, xs_any element, bool is_asked_for) {
  const xs_origin *origin = xs_origin_of(element);
  if (origin && xs_as_value(element) && (is_asked_for || lies_in(search, element.private_data, sizeof(xs_value))))
    search->found = place_in(places_at(search->document, &origin->extras));
}

static void look_at_leaf(place_search *search, const xs_struct_cursor *parent, const xs_field *field,
                         const char *container) {
  const xs_leaf_places *leaf =
      places_of_leaf(places_at(search->document, xs_own_handle(parent->type, parent->object)), field);
  if (field->array && !xs_is_bare_array(field))
    search->found = place_in(places_at(search->document, xs_field_handle(field, container)));
  else if (leaf)
    search->found =
        place_of_item(leaf, field->array ? parent->item - 1 : 0, field->array ? hash_item(field, container) : 0);
  else
    search->found = (xs_place){0};
}

static size_t size_of_field(const xs_field *field) {
  if (field->form != XS_FORM_INLINE) return field->form == XS_FORM_ANY ? sizeof(xs_any) : sizeof(void *);
  return field->type->is_complex ? field->type->size : field->type->simple->size;
}

/* `parent` is NULL for the root. */
static void look_at_element(place_search *search, const xs_struct_cursor *parent, const xs_part *part) {
  const xs_field *field = part->field;
  bool is_asked_for = false;
  if (parent) {
    const char *container = parent->object;
    if (field->array)
      container = (const char *)((const xs_array *)(const void *)(container + field->array - 1))->items +
                  (parent->item - 1) * field->item_size;
    is_asked_for = field->array ? lies_in(search, container, field->item_size)
                                : lies_in(search, container + field->offset, size_of_field(field));
    if (field->form == XS_FORM_ANY)
      look_at_any(search, *(const xs_any *)(const void *)(container + field->offset), is_asked_for);
    if (field->extras && is_asked_for) look_at_leaf(search, parent, field, container);
    if (field->extras) return;
  }
  if (part->kind == XS_PART_START && (is_asked_for || lies_in(search, part->object, part->type->size)))
    search->found = place_in(places_at(search->document, xs_own_handle(part->type, part->object)));
}

static xs_place search_place(place_search *search) {
  const xs_document *document = search->document;
  xs_heap heap = {.resize = document->heap->resize,
                  .resize_user = document->heap->resize_user}; /* threads share none */
  xs_walk walk = xs_walk_from(document->record.name ? document->record : document->root, document, &heap);
  xs_part part;
  look_at_any(search, walk.root, false);
  while (xs_walk_next(&walk, &part) && XS_ITEM_COUNT(xs_struct_cursor, walk.stack) <= document->max_depth) {
    if (part.kind != XS_PART_START && part.kind != XS_PART_LEAF) continue;
    size_t outer = XS_ITEM_COUNT(xs_struct_cursor, walk.stack) - (part.kind == XS_PART_START);
    look_at_element(search, outer ? &XS_ITEMS(xs_struct_cursor, walk.stack)[outer - 1] : NULL, &part);
  }
  xs_walk_free(&walk);
  return walk.failed ? (xs_place){0} : search->found;
}

xs_place xs_private_place_of(const xs_document *document, const void *field, size_t size) {
  if (!field || !xs_has_extras(document)) return (xs_place){0};
  const xs_element_places *places = places_of_struct(document, field, size);
  return places ? places->own : search_place(&(place_search){document, (uintptr_t)field, size, {0}});
}
