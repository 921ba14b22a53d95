/* The table of a document's extras. SPDX-License-Identifier: MIT-0 */
#include "xs_extras.h"

#include "xs_clock.h"

static uint64_t serial_of(const xs_extras *handle) {
  return (uint64_t)handle->private_mark << 32 | handle->private_number;
}

/* Serial numbers have gaps only where records were forgotten, so most sets are found by counting back from the last. */
static xs_extra_set *find_own_set(const xs_extras_table *table, uint64_t serial) {
  xs_extra_set **sets = XS_ITEMS(xs_extra_set *, table->sets);
  size_t low = 0, high = XS_ITEM_COUNT(xs_extra_set *, table->sets);
  if (!high || serial < sets[0]->serial || serial > sets[high - 1]->serial) return NULL;
  uint64_t back = sets[high - 1]->serial - serial;
  for (size_t middle = back < high ? high - 1 - (size_t)back : 0; low < high; middle = low + (high - low) / 2) {
    if (sets[middle]->serial == serial) return sets[middle];
    if (sets[middle]->serial < serial)
      low = middle + 1;
    else
      high = middle;
  }
  return NULL;
}

xs_extra_set *xs_find_extras(const xs_document *document, const xs_extras *handle) {
  if (!document || !xs_may_name_set(handle)) return NULL;
  uint64_t serial = serial_of(handle);
  xs_extra_set *set = find_own_set(&document->extras, serial);
  if (set) return set;
  if (document->worker) return find_own_set(&document->worker->extras, serial);
  xs_extra_set **adopted = xs_map_find(document->heap, &document->extras.adopted, XS_BYTES_OF(serial));
  return adopted ? *adopted : NULL;
}

xs_field_extras *xs_find_field_extras(const xs_extra_set *set, const xs_field *field) {
  xs_field_extras *extras = set ? set->fields : NULL;
  while (extras && !xs_is_same_field(extras->field, field)) extras = extras->next;
  return extras;
}

xs_extra_set *xs_next_extra_set(const xs_document *document, xs_set_cursor *cursor) {
  const xs_extras_table *table = &document->extras;
  if (cursor->own < XS_ITEM_COUNT(xs_extra_set *, table->sets))
    return XS_ITEMS(xs_extra_set *, table->sets)[cursor->own++];
  xs_string serial;
  xs_extra_set **adopted = xs_map_next(&table->adopted, &cursor->adopted, &serial);
  return adopted ? *adopted : NULL;
}

/* Documents share no state, so each starts at a random number. The time tells apart those that have one address. */
static uint64_t first_serial(const xs_document *document) {
  double now = xs_clock_seconds();
  uint64_t random = xs_hash(document->heap->seed ^ (uintptr_t)document, XS_BYTES_OF(now));
  return (uint64_t)XS_SERIAL_BIT << 32 | random >> 2;
}

xs_extra_set *xs_new_extra_set(xs_document *document, xs_extras *handle) {
  xs_extras_table *table = &document->extras;
  xs_extra_set *set = xs_arena_take(&document->arena, sizeof *set);
  xs_extra_set **entry = set ? xs_buffer_push(document->heap, &table->sets, sizeof(xs_extra_set *)) : NULL;
  if (!entry) return NULL;
  if (!table->next_serial) table->next_serial = first_serial(document);
  *set = (xs_extra_set){.serial = table->next_serial++, .written = xs_written_attributes(handle, NULL)};
  *entry = set;
  *handle = (xs_extras){(uint32_t)(set->serial >> 32), (uint32_t)set->serial};
  return set;
}

xs_extra_set *xs_extra_set_of(xs_document *document, xs_extras *handle) {
  xs_extra_set *set = xs_find_extras(document, handle);
  return set ? set : xs_new_extra_set(document, handle);
}

xs_field_extras *xs_new_field_extras(xs_document *document, const xs_field *field) {
  xs_field_extras *extras = xs_new_zeros(document, sizeof *extras);
  if (extras) extras->field = field;
  return extras;
}

static void unlink_field(xs_extra_set *set, const xs_field *field) {
  xs_field_extras **link = &set->fields;
  while (*link && !xs_is_same_field((*link)->field, field)) link = &(*link)->next;
  if (*link) *link = (*link)->next;
}

bool xs_attach_extras(xs_document *document, void *container, xs_field_extras *extras) {
  xs_extra_set *set = xs_extra_set_of(document, xs_field_handle(extras->field, container));
  if (!set) return false;
  unlink_field(set, extras->field);
  extras->next = set->fields;
  set->fields = extras;
  return !(extras->actual.private_type || extras->is_missing || extras->items) ||
         xs_list_field(document, extras->field);
}

void xs_drop_extras(xs_document *document, void *container, const xs_field *field) {
  xs_extra_set *set = xs_find_extras(document, xs_field_handle(field, container));
  if (set) unlink_field(set, field);
}

xs_item_extras *xs_item_extras_of(xs_document *document, void *object, const xs_field *field) {
  xs_field_extras *array = xs_find_field_extras(xs_find_extras(document, xs_field_handle(field, object)), field);
  if (array) return array->items;
  array = xs_new_field_extras(document, field);
  if (!array) return NULL;
  array->items = xs_new_zeros(document, sizeof *array->items);
  return array->items && xs_attach_extras(document, object, array) ? array->items : NULL;
}

void xs_append_item_extras(xs_item_extras *items, xs_field_extras *extras) {
  *(items->last ? &items->last->next : &items->first) = extras;
  items->last = extras;
  extras->next = NULL;
}

bool xs_list_field(xs_document *document, const xs_field *field) {
  return xs_add_pointer_once(document->heap, &document->extras.fields, field);
}

void xs_keep_written(xs_document *document, xs_extras *handle, uint64_t written) {
  xs_extra_set *set = xs_find_extras(document, handle);
  if (set)
    set->written = (uint32_t)written;
  else
    *handle = xs_defaults_handle(written);
}

bool xs_keep_left_out(xs_document *document, const xs_field *field, void *object) {
  xs_field_extras *extras = xs_find_field_extras(xs_find_extras(document, xs_field_handle(field, object)), field);
  if (!extras) {
    extras = xs_new_field_extras(document, field);
    if (!extras || !xs_attach_extras(document, object, extras)) return false;
  }
  extras->was_left_out = true;
  return true;
}

bool xs_adopt_extras(xs_document *document, const xs_document *other) {
  xs_set_cursor cursor = {0};
  for (xs_extra_set *set = xs_next_extra_set(other, &cursor); set; set = xs_next_extra_set(other, &cursor)) {
    xs_extra_set **entry =
        xs_map_add(document->heap, &document->extras.adopted, XS_BYTES_OF(set->serial), sizeof(xs_extra_set *));
    if (!entry) return false;
    *entry = set;
  }
  for (size_t i = 0; i < XS_ITEM_COUNT(const xs_field *, other->extras.fields); i++)
    if (!xs_list_field(document, XS_ITEMS(const xs_field *, other->extras.fields)[i])) return false;
  return true;
}
