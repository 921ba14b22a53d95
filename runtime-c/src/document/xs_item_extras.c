/* Finds the extras of a bare array's items, which may have been changed since. SPDX-License-Identifier: MIT-0
   A spelling is right for any equal value, so it follows its value. All else belongs to one item, and after a change
   that item is known only if it has kept its index and its value, and no other has or had that value. */
#include "xs_compare.h"
#include "xs_extras.h"
#include "xs_field_value.h"

/* What is known of one value that has extras. */
typedef struct extra_value {
  const xs_field_extras *spelling, *of_item;
  size_t count_before, count_now;
  bool has_stayed;
} extra_value;

typedef struct item_search {
  xs_heap *heap;
  const xs_field *field;
  xs_map values;
  xs_buffer key;
  bool lacks_memory;
} item_search;

static bool is_only_spelling(const xs_field_extras *extras) {
  const xs_tag_extras *tag = &extras->tag;
  return !tag->names_type && !tag->namespaces.count && !tag->instance.count && extras->stored &&
         !xs_is_finer_than_stored(extras->value);
}

static void add_to_key(item_search *search, const xs_value *value) {
  size_t size = value->kind ? xs_value_key(value, NULL, 0) : 0;
  char *place = xs_buffer_push(search->heap, &search->key, size);
  if (place && size) xs_value_key(value, place, size);
  search->lacks_memory |= !place;
}

/* Lasts until the next call. */
static xs_string key_of_item(item_search *search, xs_array items, size_t index) {
  xs_field_value item;
  xs_load_field(search->field->type->simple, (char *)items.items + index * search->field->item_size, &item);
  search->key.size = 0;
  if (item.value.kind != XS_LIST) add_to_key(search, &item.value);
  for (size_t i = 0; item.value.kind == XS_LIST && item.items && i < item.value.list.count; i++) {
    xs_value inner = xs_list_item(&item, i);
    add_to_key(search, &inner);
  }
  return xs_buffer_text(&search->key);
}

static extra_value *find_value(item_search *search, xs_array items, size_t index) {
  return xs_map_find(search->heap, &search->values, key_of_item(search, items, index));
}

static bool add_match(xs_heap *heap, xs_buffer *matches, size_t index, const xs_field_extras *extras) {
  xs_item_match *match = xs_buffer_push(heap, matches, sizeof *match);
  if (match) *match = (xs_item_match){index, extras};
  return match != NULL;
}

static void list_values(item_search *search, const xs_item_extras *known) {
  for (const xs_field_extras *extras = known->first; extras; extras = extras->next) {
    xs_string key = key_of_item(search, known->original, extras->index);
    extra_value *value = xs_map_add(search->heap, &search->values, key, sizeof *value);
    if (value) *(is_only_spelling(extras) ? &value->spelling : &value->of_item) = extras;
    search->lacks_memory |= !value;
  }
  for (size_t i = 0; i < known->original.count; i++) {
    extra_value *value = find_value(search, known->original, i);
    if (value) value->count_before++;
  }
}

static bool is_sure(const item_search *search) {
  size_t cursor = 0;
  xs_string key;
  for (;;) {
    const extra_value *value = xs_map_next(&search->values, &cursor, &key);
    if (!value) return true;
    if (value->of_item && !(value->has_stayed && value->count_before == 1 && value->count_now == 1)) return false;
  }
}

static xs_fit match_by_value(item_search *search, const xs_item_extras *known, xs_array items, xs_buffer *matches) {
  list_values(search, known);
  for (size_t i = 0; i < items.count; i++) {
    extra_value *value = find_value(search, items, i);
    if (!value) continue;
    value->count_now++;
    value->has_stayed |= value->of_item && value->of_item->index == i;
    search->lacks_memory |= !add_match(search->heap, matches, i, value->of_item ? value->of_item : value->spelling);
  }
  if (search->lacks_memory) return XS_FIT_NEEDS_MEMORY;
  return is_sure(search) ? XS_FITS : XS_CANNOT_TELL;
}

/* Strings that were copied have other addresses, so the bytes can differ where the values do not. */
static bool is_unchanged(item_search *search, xs_array before, xs_array now) {
  if (before.count != now.count) return false;
  if (!memcmp(before.items, now.items, now.count * search->field->item_size)) return true;
  xs_buffer other = {0};
  bool is_same = true;
  for (size_t i = 0; is_same && i < now.count; i++) {
    other.size = 0;
    search->lacks_memory |= !xs_buffer_append(search->heap, &other, key_of_item(search, before, i));
    is_same = xs_same(xs_buffer_text(&other), key_of_item(search, now, i));
  }
  xs_buffer_free(search->heap, &other);
  return is_same;
}

xs_fit xs_match_items(xs_heap *heap, const xs_field_extras *array, xs_array items, xs_buffer *matches) {
  const xs_item_extras *known = array->items;
  item_search search = {.heap = heap, .field = array->field};
  xs_fit fit = XS_FITS;
  matches->size = 0;
  /* An array that is still open, in an ancestor of a record, has no copy. */
  if (!known->original.items || is_unchanged(&search, known->original, items)) {
    for (const xs_field_extras *extras = known->first; extras; extras = extras->next)
      search.lacks_memory |= !add_match(heap, matches, extras->index, extras);
  } else {
    fit = match_by_value(&search, known, items, matches);
  }
  xs_map_free(heap, &search.values);
  xs_buffer_free(heap, &search.key);
  return search.lacks_memory ? XS_FIT_NEEDS_MEMORY : fit;
}
