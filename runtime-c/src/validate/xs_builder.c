/* Fills structs for the engine, by the layout tables. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"

#include "xs_any_type.h"
#include "xs_scatter.h"
#include "xs_store.h"

/* Gives the frame an object of its own, and describes it. False without memory. */
XS_INLINE bool new_object(xs_document *document, xs_frame *frame, bool is_top, xs_any *any) {
  const xs_type *type = frame->type;
  bool has_origin = is_top || !type->is_complex;
  size_t before = has_origin ? XS_ORIGIN_SIZE : 0;
  char *memory = xs_cleared_object(document, before + xs_object_size(type));
  if (!memory) return false;
  frame->object = memory + before;
  if (is_top) xs_origin_before(frame->object)->document = document;
  const xs_name *name = &frame->element->name;
  xs_name *node_name = xs_is_node_type(type) ? &((xs_node *)frame->object)->name : NULL;
  if (!frame->element->id)
    name = xs_copy_name(document, name, node_name);
  else if (node_name)
    *node_name = *name;
  if (name) *any = (xs_any){frame->element->id, frame->flags & XS_FRAME_NIL, has_origin, name, type, frame->object};
  return name != NULL;
}

bool xs_new_top(xs_document *document, xs_frame *frame, xs_any *top) { return new_object(document, frame, true, top); }

/* A root or a record has no field. */
static bool build_top(xs_validator *validator, bool type_named) {
  xs_frame *frame = validator->frame;
  xs_any *top = frame->flags & XS_FRAME_RECORD ? &validator->record : &validator->document.root;
  if (!xs_new_top(&validator->document, frame, top)) return xs_out_of_memory(validator);
  return xs_build_tag(validator, NULL, type_named);
}

/* Only out of order can a child come for an array that is already closed. */
static bool is_closed(const xs_frame *frame, const xs_field *field) {
  xs_array array = {0};
  if (field->array && field->array != frame->open_array.array)
    memcpy(&array, (char *)frame->object + field->array - 1, sizeof array);
  return array.count > 0;
}

/* Out of order, a child may come for a field that has had one, or is known to be missing. */
static void empty_field(xs_document *document, const xs_field *field, char *container) {
  if (field->form != XS_FORM_INLINE || field->array) return;
  if (field->type->is_complex)
    memset(container + field->offset, 0, field->type->size);
  else
    xs_drop_extras(document, container, field);
}

static bool build_child(xs_validator *validator, const xs_field *field, char *container, bool type_named) {
  xs_frame *frame = validator->frame, *parent = frame->parent;
  bool is_leaf = field->form == XS_FORM_INLINE && !field->type->is_complex;
  xs_any any = {0};
  if (field->form != XS_FORM_INLINE || (is_leaf && type_named)) {
    if (!new_object(&validator->document, frame, false, &any)) return xs_out_of_memory(validator);
  } else if (!is_leaf) {
    frame->object = container + field->offset;
  }
  xs_store_child(&parent->open_array, field, container, any);
  xs_set_field_flag(container, field->nil, frame->flags & XS_FRAME_NIL);
  xs_store_rank(field, container, parent->count);
  frame->leaf = is_leaf ? field : NULL;
  frame->container = container;
  frame->leaf_extras = NULL;
  return XS_LIKELY(!type_named && !(frame->flags & XS_FRAME_BINDS)) || xs_build_tag(validator, field, type_named);
}

bool xs_build_start(xs_validator *validator, const xs_state *particle, bool type_named) {
  xs_frame *frame = validator->frame, *parent = frame->parent;
  if (!particle || frame->flags & XS_FRAME_RECORD) return build_top(validator, type_named);
  if (!parent->object) return true;
  const xs_field *field = &parent->type->fields[particle->slot];
  bool scatters = xs_scatters(parent->type, field);
  if (XS_UNLIKELY(parent->flags & XS_FRAME_UNORDERED)) {
    if (!scatters && is_closed(parent, field)) return true;
    empty_field(&validator->document, field, parent->object);
  }
  if (scatters && !xs_turn_to_field(validator, parent, field)) return false;
  char *container = xs_container_of(validator, parent, field);
  if (!container) return xs_out_of_memory(validator);
  if (XS_UNLIKELY(frame->flags & XS_FRAME_OUTSIDE_RECORDS)) {
    frame->undo.mark =
        xs_document_here(&validator->document); /* the parent's last array has just closed, and must stay */
    frame->undo.array = field->array;
    frame->undo.item_size = field->array ? field->item_size : 0;
  }
  bool is_built = build_child(validator, field, container, type_named);
  if (scatters && field->is_open) xs_turn_back(parent);
  return is_built;
}

bool xs_resume_array(xs_validator *validator, xs_frame *frame) {
  const xs_type *type = frame->type;
  xs_document *document = &validator->document;
  if (!XS_HAS(FAST_PATHS) || !frame->open_array.array || type->model != XS_MODEL_ONE_COUNTER ||
      !(frame->state || type->text_slot) || frame->flags & XS_FRAME_UNORDERED || document->is_unread)
    return true;
  const xs_field *field = &type->fields[frame->state ? type->states[frame->state].slot : type->text_slot - 1];
  if (field->is_open || !is_closed(frame, field)) return true;
  xs_array closed;
  memcpy(&closed, (char *)frame->object + field->array - 1, sizeof closed);
  if (!xs_room_for_items(validator, frame, field, closed.count)) return xs_out_of_memory(validator);
  memcpy(frame->open_array.next, closed.items, closed.count * field->item_size);
  xs_array_keep(&frame->open_array, closed.count * field->item_size);
  if (!xs_is_bare_array(field)) return true;
  const xs_field_extras *extras =
      xs_find_field_extras(xs_find_extras(document, xs_field_handle(field, frame->object)), field);
  frame->open_array.extras = extras ? extras->items : NULL;
  return true;
}

bool xs_build_attributes(xs_validator *validator) {
  xs_document *document = &validator->document;
  const xs_frame *frame = validator->frame;
  const xs_attribute *taken = XS_ITEMS(xs_attribute, validator->attributes);
  size_t count = XS_ITEM_COUNT(xs_attribute, validator->attributes), kept = 0;
  validator->attributes.size = 0;
  xs_attribute *items = xs_arena_take(&document->arena, count * sizeof *items);
  if (!items) return xs_out_of_memory(validator);
  for (size_t i = 0; i < count; i++)
    if (taken[i].value.kind && !xs_keep_attribute(document, &taken[i], &items[kept++]))
      return xs_out_of_memory(validator);
  xs_attributes attributes = {items, kept};
  memcpy((char *)frame->object + frame->type->fields[frame->type->wildcard_slot - 1].offset, &attributes,
         sizeof attributes);
  return true;
}

/* Text joins the open array: after an extension's first child, that is no longer its base's. */
static XS_NOINLINE bool build_any_text(xs_validator *validator, xs_frame *frame, xs_string text) {
  const xs_field *field = &frame->type->fields[frame->type->text_slot - 1];
  uint32_t open = frame->open_array.array == field->array ? 0 : frame->open_array.array;
  for (const xs_field *other = field; open && other < frame->type->fields + frame->type->field_count; other++) {
    if (other->role != XS_FIELD_TEXT || other->array != open) continue;
    field = other;
    break;
  }
  if (xs_is_counted_all(frame->type) && !xs_turn_to_field(validator, frame, field)) return false;
  char *item = xs_container_of(validator, frame, field);
  if (!item || !xs_store_string(&validator->document, text, item + field->offset)) return xs_out_of_memory(validator);
  xs_store_child(&frame->open_array, field, item, (xs_any){0});
  return true;
}

/* Mostly no other array is open, there is room, and the text can stay where it is. That needs no call. */
bool xs_build_text(xs_validator *validator, xs_frame *frame, xs_string text) {
  const xs_field *field = &frame->type->fields[frame->type->text_slot - 1];
  xs_open_array *open = &frame->open_array;
  if (XS_UNLIKELY(!XS_HAS(FAST_PATHS) || xs_is_counted_all(frame->type) ||
                  !xs_may_borrow(&validator->document, text.data)))
    return build_any_text(validator, frame, text);
  if (!open->array && open->block) xs_array_open_at(open, field->array, field->item_size, 0);
  if (open->array != field->array || !xs_may_clear_lines(open->next, field->item_size, open->limit))
    return build_any_text(validator, frame, text);
  char *item = xs_clear_lines(open->next, field->item_size);
  xs_array_keep(open, field->item_size);
  xs_tag_item(field, item);
  *(xs_string *)(void *)(item + field->offset) = text;
  return true;
}

bool xs_build_unfinished(xs_validator *validator, const xs_frame *frame) {
  const xs_type *type = frame->type;
  for (uint32_t i = 1; i < type->state_count; i++) {
    const xs_field *field = &type->fields[type->states[i].slot];
    bool ahead = !frame->state || type->states[i].slot > type->states[frame->state].slot;
    if ((xs_is_all(type) ? !frame->name_counters[i - 1] : ahead) && !xs_shows_absence(field) &&
        !xs_build_missing(validator, field, frame->object))
      return false;
  }
  return true;
}

bool xs_build_end(xs_validator *validator, const xs_value *value) {
  xs_frame *frame = validator->frame;
  const xs_type *type = frame->type;
  if (frame->leaf && !xs_build_leaf(validator, value)) return false;
  if (XS_UNLIKELY(xs_is_scattered(frame)) && frame->object && !xs_end_scatter(validator, frame)) return false;
  if (!value) return xs_close_array_of(validator, frame) || xs_out_of_memory(validator);
  if (!frame->object) return true;
  if (type->is_complex) return xs_build_field(validator, &type->fields[type->value_slot - 1], type->simple, value);
  xs_value *box = frame->object;
  *box = value->kind ? *value : (xs_value){0};
  return !box->kind || xs_keep_value(&validator->document, box) || xs_out_of_memory(validator);
}
