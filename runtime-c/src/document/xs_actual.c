/* From the address of a field to its extras. SPDX-License-Identifier: MIT-0
   An id does not say which struct lies around the field. So each field of that id that has extras is tried, within the
   document's memory, and the handle that would be its own confirms it. */
#include "xs_extras.h"
#include "xs_field_value.h"
#include "xs_lookup.h"

typedef struct finding {
  xs_any actual;
  bool is_missing;
} finding;

/* Calls `take` on the items of all closed bare arrays that have an `actual`, until it is false. */
static bool each_item(const xs_document *document, bool (*take)(void *, uintptr_t, const xs_field_extras *),
                      void *user) {
  xs_set_cursor cursor = {0};
  for (const xs_extra_set *set = xs_next_extra_set(document, &cursor); set; set = xs_next_extra_set(document, &cursor))
    for (const xs_field_extras *array = set->fields; array; array = array->next)
      for (const xs_field_extras *item = array->items && array->items->place ? array->items->first : NULL; item;
           item = item->next)
        if (item->actual.private_type &&
            !take(user, (uintptr_t)array->items->place + item->index * item->field->item_size, item))
          return false;
  return true;
}

static bool index_item(void *user, uintptr_t address, const xs_field_extras *item) {
  xs_document *document = user;
  const xs_field_extras **entry =
      xs_map_add(document->heap, &document->extras.items_by_place, XS_BYTES_OF(address), sizeof(xs_field_extras *));
  if (entry) *entry = item;
  return entry != NULL;
}

bool xs_index_items(xs_document *document) {
  xs_map *index = &document->extras.items_by_place;
  if (index->count || !xs_has_extras(document)) return true;
  /* The entry for no address says that the index is made. */
  if (each_item(document, index_item, document) && index_item(document, 0, NULL)) return true;
  xs_map_clear(document->heap, index);
  return false;
}

typedef struct wanted_item {
  uintptr_t address;
  const xs_field_extras *found;
} wanted_item;

static bool pass_item(void *user, uintptr_t address, const xs_field_extras *item) {
  wanted_item *wanted = user;
  if (address == wanted->address) wanted->found = item;
  return !wanted->found;
}

/* The index is only a cache. Without memory for it, the answer is slow but still right. */
static const xs_field_extras *extras_of_item(const xs_document *document, uintptr_t address) {
  wanted_item wanted = {address, NULL};
  if (!xs_index_items((xs_document *)document)) return each_item(document, pass_item, &wanted) ? NULL : wanted.found;
  const xs_field_extras **entry = xs_map_find(document->heap, &document->extras.items_by_place, XS_BYTES_OF(address));
  return entry ? *entry : NULL;
}

static const xs_extra_set *set_near(const xs_document *document, const char *place, ptrdiff_t distance) {
  xs_extras handle;
  uintptr_t address = (uintptr_t)place + (uintptr_t)distance;
  if (!xs_document_holds(document, address, sizeof handle)) return NULL;
  memcpy(&handle, place + distance, sizeof handle);
  return xs_find_extras(document, &handle);
}

/* An edit wins, but xsi:type stays with a field whose value changes. */
static finding look_at_value(const xs_document *document, const xs_field *field, const char *place) {
  const xs_simple *type = field->type->simple;
  bool is_item = xs_is_bare_array(field);
  const xs_field_extras *extras =
      is_item ? extras_of_item(document, (uintptr_t)place)
              : xs_find_field_extras(set_near(document, place, (ptrdiff_t)field->extras - 1 - (ptrdiff_t)field->offset),
                                     field);
  if (!extras || extras->field->id != field->id || extras->field->type != field->type) return (finding){0};
  if (extras->is_missing) return (finding){.is_missing = xs_is_unset(type, place)};
  bool applies = (extras->tag.names_type && !is_item) || !extras->value || xs_is_unedited(type, place, extras->stored);
  return (finding){applies ? extras->actual : (xs_any){0}, false};
}

static finding look_at_struct(const xs_document *document, const xs_field *field, const char *place) {
  const char *object = place;
  if (field->form == XS_FORM_POINTER) {
    if (!xs_document_holds(document, (uintptr_t)place, sizeof object)) return (finding){0};
    memcpy((void *)&object, place, sizeof object);
  }
  const xs_extra_set *set = set_near(document, object, (ptrdiff_t)field->type->extras);
  if (!set || !set->tag.names_type) return (finding){.is_missing = set && set->is_missing};
  const xs_name *name = &xs_element_with_id(document->schema, field->id)->name;
  return (finding){{.id = field->id, .name = name, .private_type = field->type, .private_data = object}, false};
}

static finding look_at(const xs_document *document, const void *place, xs_id id) {
  for (; document && place; document = document->worker) {
    for (size_t i = 0; i < XS_ITEM_COUNT(const xs_field *, document->extras.fields); i++) {
      const xs_field *field = XS_ITEMS(const xs_field *, document->extras.fields)[i];
      if (field->id != id) continue;
      finding found = (field->extras ? look_at_value : look_at_struct)(document, field, place);
      if (found.actual.private_type || found.is_missing) return found;
    }
  }
  return (finding){0};
}

xs_any xs_document_actual(const xs_document *document, const void *field, xs_id id) {
  return look_at(document, field, id).actual;
}

bool xs_document_is_missing(const xs_document *document, const void *field, xs_id id) {
  return look_at(document, field, id).is_missing;
}
