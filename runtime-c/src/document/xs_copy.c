/* Copies what structs point at into a document, without recursion. SPDX-License-Identifier: MIT-0
   Nothing is written but a pointer to what has been copied, so structs that are constant may be among them. */
#include "xs_copy.h"

#include "xs_any_type.h"
#include "xs_decimal.h"
#include "xs_extras.h"
#include "xs_field_value.h"

/* A struct whose members are still to do or, with `items`, the rest of one of its arrays. */
typedef struct copy_task {
  const xs_type *type;
  const xs_field *items;
  char *object;
  size_t count, depth;
  const xs_document *source;
} copy_task;

typedef struct copier {
  xs_document *target;
  const xs_document *source;
  const xs_document *borrower; /* if set, only what lies in its input is copied */
  xs_buffer tasks;
  size_t depth;
  bool failed;
} copier;

/* `pointer` is the address of any pointer to `size` bytes. Returns what it then points at. */
static char *copy_bytes(copier *work, void *pointer, size_t size, bool is_text) {
  xs_string bytes = {NULL, size};
  memcpy((void *)&bytes.data, pointer, sizeof bytes.data);
  if (!bytes.data || work->failed || (work->borrower && !xs_may_borrow(work->borrower, bytes.data)))
    return work->failed ? NULL : (char *)bytes.data;
  if (is_text ? !xs_arena_copy(&work->target->arena, &bytes) : size > SIZE_MAX / 4) work->failed = true;
  if (!is_text && !work->failed) bytes.data = xs_new_copy(work->target, bytes.data, size);
  work->failed |= !bytes.data;
  if (work->failed) return NULL;
  memcpy(pointer, (const void *)&bytes.data, sizeof bytes.data);
  return (char *)bytes.data;
}

static void *copy_block(copier *work, void *pointer, size_t count, size_t size) {
  return copy_bytes(work, pointer, count < SIZE_MAX / 4 / size ? count * size : SIZE_MAX, false);
}

static void copy_string(copier *work, xs_string *string) {
  copy_bytes(work, (void *)&string->data, string->size, true);
}

static void copy_name(copier *work, xs_name *name) {
  if (!name) return;
  copy_string(work, &name->ns);
  copy_string(work, &name->local);
}

static void push_task(copier *work, const xs_type *type, const xs_field *items, char *object, size_t count) {
  if (!object || !count) return;
  copy_task *task =
      work->depth < work->target->max_depth + 1 ? xs_buffer_push(work->target->heap, &work->tasks, sizeof *task) : NULL;
  if (task) *task = (copy_task){type, items, object, count, work->depth + !items, work->source};
  work->failed |= !task;
}

/* Values */

/* A field and the member of an xs_value have one type, for all kinds that point at something. */
static void copy_atom(copier *work, unsigned kind, void *place) {
  xs_decimal *decimal = place;
  xs_bytes *bytes = place;
  if (kind == XS_STRING || kind == XS_URI)
    copy_string(work, place);
  else if (kind == XS_QNAME || kind == XS_NOTATION)
    copy_name(work, place);
  else if (kind == XS_HEX_BINARY || kind == XS_BASE64_BINARY)
    copy_block(work, (void *)&bytes->data, bytes->size, 1);
  else if (kind == XS_DECIMAL && xs_borrows_digits(*decimal))
    copy_block(work, (void *)&decimal->private_.digits, decimal->private_size, 1);
}

static void copy_with_text(copier *work, xs_value *value) {
  bool is_its_string = (value->kind == XS_STRING || value->kind == XS_URI) && value->text.data == value->string.data &&
                       value->text.size == value->string.size;
  copy_atom(work, value->kind, &value->name);
  if (!is_its_string)
    copy_string(work, &value->text);
  else if (value->text.data != value->string.data)
    value->text = value->string;
}

static void copy_value(copier *work, xs_value *value) {
  if (!value) return;
  copy_with_text(work, value);
  if (value->kind != XS_LIST) return;
  xs_value *items = copy_block(work, (void *)&value->list.items, value->list.count, sizeof *items);
  for (size_t i = 0; items && i < value->list.count; i++) copy_with_text(work, &items[i]);
}

static bool may_point(const xs_simple *type) {
  return !type->names && (type->kind <= XS_URI || type->kind == XS_DECIMAL || type->kind >= XS_HEX_BINARY);
}

static void copy_stored_atom(copier *work, const xs_simple *type, char *place) {
  place = (char *)xs_member_of_union(&type, place);
  if (place && !type->names) copy_atom(work, type->kind, place);
}

static void copy_stored(copier *work, const xs_simple *type, char *place) {
  place = (char *)xs_member_of_union(&type, place);
  if (place && type->kind != XS_LIST) copy_stored_atom(work, type, place);
  if (!place || type->kind != XS_LIST) return;
  xs_array *list = (xs_array *)(void *)place;
  char *items = copy_block(work, (void *)&list->items, list->count, type->item->size);
  for (size_t i = 0; items && may_point(type->item) && i < list->count; i++)
    copy_stored_atom(work, type->item, items + i * type->item->size);
}

static void copy_bare_items(copier *work, const xs_field *field, xs_array *array) {
  char *items = copy_block(work, (void *)&array->items, array->count, field->item_size);
  for (size_t i = 0; items && may_point(field->type->simple) && i < array->count; i++)
    copy_stored(work, field->type->simple, items + i * field->item_size);
}

static void copy_attributes(copier *work, xs_attributes *attributes) {
  xs_attribute *items = copy_block(work, (void *)&attributes->items, attributes->count, sizeof *items);
  for (size_t i = 0; items && i < attributes->count; i++) {
    copy_name(work, copy_block(work, (void *)&items[i].name, 1, sizeof(xs_name)));
    copy_value(work, &items[i].value);
  }
}

/* Extras */

static void copy_element_data(copier *work, xs_any *element);

static void copy_tag_extras(copier *work, xs_tag_extras *tag) {
  xs_namespace *items = copy_block(work, (void *)&tag->namespaces.items, tag->namespaces.count, sizeof *items);
  for (size_t i = 0; items && i < tag->namespaces.count; i++) {
    copy_string(work, &items[i].prefix);
    copy_string(work, &items[i].uri);
  }
  copy_attributes(work, &tag->instance);
}

/* Returns the last of the list. */
static xs_field_extras *copy_extras_list(copier *work, xs_field_extras **link) {
  xs_field_extras *last = NULL;
  for (; *link; link = &last->next) {
    last = copy_block(work, (void *)link, 1, sizeof *last);
    if (!last) break;
    copy_tag_extras(work, &last->tag);
    copy_value(work, copy_block(work, (void *)&last->value, 1, sizeof(xs_value)));
    copy_value(work, copy_block(work, (void *)&last->stored, 1, sizeof(xs_value)));
    copy_element_data(work, &last->actual);
  }
  return last;
}

static void copy_extras(copier *work, xs_extras *handle) {
  xs_extra_set *set = xs_find_extras(work->source, handle);
  if (!set || work->failed) return;
  if (!work->borrower) {
    xs_extra_set *copy = xs_new_extra_set(work->target, handle);
    work->failed |= !copy;
    if (!copy) return;
    *copy = (xs_extra_set){copy->serial, set->fields, set->tag, set->written, set->is_missing, .order = set->order};
    set = copy;
    for (size_t i = 0; i < XS_ITEM_COUNT(const xs_field *, work->source->extras.fields); i++)
      work->failed |= !xs_list_field(work->target, XS_ITEMS(const xs_field *, work->source->extras.fields)[i]);
  }
  if (set->order)
    copy_block(work, (void *)&set->order, 1, sizeof *set->order + set->order->count * sizeof(xs_child_place));
  copy_tag_extras(work, &set->tag);
  copy_extras_list(work, &set->fields);
  for (xs_field_extras *array = set->fields; array && !work->failed; array = array->next) {
    xs_item_extras *items = copy_block(work, (void *)&array->items, 1, sizeof *items);
    if (!items) continue;
    items->last = copy_extras_list(work, &items->first);
    copy_bare_items(work, array->field, &items->original);
  }
}

/* Elements */

/* All but the extras of a simple value. */
static void copy_element_data(copier *work, xs_any *element) {
  const xs_type *type = element->private_type;
  if (!type || !element->private_data) return;
  size_t before = element->private_has_origin ? XS_ORIGIN_SIZE : 0;
  char *start = (char *)element->private_data - before;
  if (!copy_block(work, (void *)&start, 1, before + (type->is_complex ? type->size : sizeof(xs_value)))) return;
  if (start + before != element->private_data) element->private_data = start + before;
  if (!element->id) copy_name(work, copy_block(work, (void *)&element->name, 1, sizeof(xs_name)));
  if (type->is_complex)
    push_task(work, type, NULL, start + before, 1);
  else
    copy_value(work, (xs_value *)(void *)(start + before));
}

static void copy_element(copier *work, xs_any *element) {
  const xs_document *outer = work->source;
  const xs_origin *origin = element->private_data ? xs_origin_of(*element) : NULL;
  if (origin && origin->document && !work->borrower) work->source = origin->document;
  copy_element_data(work, element);
  if (origin && !work->failed) {
    xs_origin *own = xs_origin_of(*element);
    if (own != origin && own->document) own->document = work->target;
    copy_extras(work, &own->extras);
  }
  work->source = outer;
}

static void copy_field(copier *work, const xs_field *field, char *container) {
  void *place = container + field->offset;
  if (field->role == XS_FIELD_ANY_ATTRIBUTES)
    copy_attributes(work, place);
  else if (field->role == XS_FIELD_TEXT)
    copy_string(work, place);
  else if (field->form == XS_FORM_ANY)
    copy_element(work, place);
  else if (field->form == XS_FORM_POINTER)
    push_task(work, field->type, NULL, copy_block(work, place, 1, field->type->size), 1);
  else if (field->type->is_complex)
    push_task(work, field->type, NULL, place, 1);
  else if (!(field->nil && container[field->nil - 1]) && (!field->has || container[field->has - 1]))
    copy_stored(work, field->type->simple, place);
}

static void copy_array(copier *work, const xs_type *type, const xs_field *first, char *object) {
  xs_array *array = (xs_array *)(void *)(object + first->array - 1);
  if (!xs_is_bare_array(first)) {
    push_task(work, type, first, copy_block(work, (void *)&array->items, array->count, first->item_size), array->count);
    return;
  }
  copy_bare_items(work, first, array);
  const xs_field_extras *extras =
      xs_find_field_extras(xs_find_extras(work->target, xs_field_handle(first, object)), first);
  if (extras && !work->failed) extras->items->place = array->items;
}

/* A struct has a handle for each base that it embeds, and neighbouring fields mostly share one. */
static void copy_struct(copier *work, const xs_type *type, char *object) {
  const xs_field *end = XS_END_OF(type->fields, type->field_count);
  uint32_t done = type->extras + 1;
  copy_extras(work, xs_own_handle(type, object));
  if (xs_is_node_type(type)) copy_name(work, &((xs_node *)(void *)object)->name);
  for (const xs_field *field = type->fields; field != end; field++) {
    bool is_of_struct = !field->array || xs_is_bare_array(field);
    if (is_of_struct && field->extras && field->extras != done && field->extras != type->extras + 1)
      copy_extras(work, xs_field_handle(field, object));
    if (is_of_struct && field->extras) done = field->extras;
    if (!field->array)
      copy_field(work, field, object);
    else if (field == type->fields || field[-1].array != field->array)
      copy_array(work, type, field, object);
  }
}

static void copy_item(copier *work, const copy_task *task) {
  const xs_field *field = xs_field_of_item(task->type, task->items, task->object);
  push_task(work, task->type, task->items, task->object + task->items->item_size, task->count - 1);
  if (!field) return;
  if (field->extras) copy_extras(work, xs_field_handle(field, task->object));
  copy_field(work, field, task->object);
}

static bool finish_copy(copier *work) {
  while (work->tasks.size && !work->failed) {
    work->tasks.size -= sizeof(copy_task);
    copy_task task = XS_ITEMS(copy_task, work->tasks)[XS_ITEM_COUNT(copy_task, work->tasks)];
    work->depth = task.depth;
    work->source = task.source;
    if (task.items)
      copy_item(work, &task);
    else
      copy_struct(work, task.type, task.object);
  }
  xs_buffer_free(work->target->heap, &work->tasks);
  xs_forget_indexes(work->target);
  return !work->failed;
}

bool xs_copy_borrowed(xs_document *target, const xs_document *source) {
  copier work = {.target = target, .source = source, .borrower = source};
  xs_any root = source->root;
  if (source->borrowable_size) copy_element(&work, &root);
  return finish_copy(&work);
}

bool xs_copy_below_struct(xs_document *target, const xs_document *source, const xs_type *type, void *object) {
  copier work = {.target = target, .source = source};
  push_task(&work, type, NULL, object, 1);
  return finish_copy(&work);
}

bool xs_copy_below_element(xs_document *target, const xs_document *source, xs_any *element) {
  copier work = {.target = target, .source = source};
  copy_element(&work, element);
  return finish_copy(&work);
}
