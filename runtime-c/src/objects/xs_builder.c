/* Fills structs for the engine, by the layout tables. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"

#include "xs_gather.h"
#include "xs_node.h"
#include "xs_notes.h"
#include "xs_simple.h"
#include "xs_store.h"

static void set_flag(char *holder, uint32_t flag, bool value) {
  if (flag) holder[flag - 1] = value;
}

static void *new_zeros(xs_parser *parser, size_t size) {
  void *object = xs_arena_take(&parser->arena, size);
  return object ? memset(object, 0, size) : NULL;
}

/* Gives the frame an object of its own, and describes it. */
static bool new_any(xs_parser *parser, xs_frame *frame, bool has_origin, xs_any *any) {
  const xs_type *type = frame->type;
  const xs_element *element = frame->element;
  size_t before = has_origin ? XS_ORIGIN_SIZE : 0;
  char *memory = new_zeros(parser, before + (type->is_complex ? type->size : sizeof(xs_value)));
  if (!memory) return false;
  frame->object = memory + before;
  *any = xs_frame_as_any(frame);
  any->private_has_origin = has_origin;
  if (has_origin) xs_origin_of(*any)->parser = parser;
  xs_name *node_name = xs_is_node_type(type) ? &((xs_node *)frame->object)->name : NULL;
  if (!element->id)
    any->name = xs_copy_name(parser, any->name, node_name);
  else if (node_name)
    *node_name = element->name;
  return any->name != NULL;
}

XS_INLINE char *new_item(xs_parser *parser, xs_frame *frame, const xs_field *field) {
  char *item = xs_holder_of(parser, frame, field);
  if (!item) return NULL;
  xs_gather_keep(frame, field->item_size);
  if (field->tagged) memcpy(item, &field->id, sizeof field->id);
  return item;
}

/* Only out of order can a child come for an array that is already closed. */
static bool is_closed(const xs_frame *frame, const xs_field *field) {
  xs_array array = {0};
  if (field->array && field->array != frame->gather.array)
    memcpy(&array, (char *)frame->object + field->array - 1, sizeof array);
  return array.count > 0;
}

/* A writer makes an element's namespace the default, unless it finds a prefix for it. */
static bool declares_what_a_writer_would(const xs_namespaces *namespaces, const xs_frame *frame) {
  enum { MOST_SEARCHED = 32 };
  uint32_t own = frame->outer_bindings;
  xs_string uri = frame->element->name.ns;
  if (xs_binding_count(namespaces) != own + 1 || namespaces->default_binding != own || own > MOST_SEARCHED)
    return false;
  for (uint32_t i = XS_FIXED_BINDINGS; i < own; i++)
    if (xs_binding_at(namespaces, i)->prefix.size && xs_same(xs_binding_at(namespaces, i)->uri, uri)) return false;
  return xs_same(xs_binding_at(namespaces, own)->uri, uri);
}

/* A writer declares them again, since text may hold their prefixes. */
static bool keep_namespaces(xs_parser *parser, const xs_field *field, const char *address, xs_origin *origin) {
  const xs_frame *frame = parser->frame;
  const xs_binding *first = xs_binding_at(&parser->namespaces, frame->outer_bindings);
  if (declares_what_a_writer_would(&parser->namespaces, frame)) return true;
  xs_namespace_list list;
  if (!xs_list_namespaces(&parser->namespaces, frame->outer_bindings, &parser->arena, &list))
    return xs_out_of_memory(parser);
  for (size_t i = 0; i < list.count; i++) {
    xs_namespace *item = (xs_namespace *)&list.items[i];
    if ((item->prefix.size && !xs_keep(parser, &item->prefix)) ||
        (first[i].ns == XS_UNKNOWN_NAMESPACE && !xs_keep(parser, &item->uri)))
      return xs_out_of_memory(parser);
  }
  if (origin) origin->namespaces = list;
  return origin ||
         xs_add_note(parser, (xs_note){(uintptr_t)address, field->id, XS_NOTE_NAMESPACES, .namespaces = list});
}

static bool place(xs_parser *parser, const xs_field *field, char *holder, bool type_named) {
  xs_frame *frame = parser->frame;
  char *address = holder + field->offset;
  xs_any any = {0};
  if (field->form == XS_FORM_ANY) {
    if (!new_any(parser, frame, !field->id, &any)) return xs_out_of_memory(parser);
    memcpy(address, &any, sizeof any);
    if (!field->id) address = frame->object;           /* a root or a record has no field */
    type_named &= frame->type == frame->element->type; /* any other shows by itself */
  } else if (field->form == XS_FORM_POINTER) {
    if (!new_any(parser, frame, false, &any)) return xs_out_of_memory(parser);
    memcpy(address, &frame->object, sizeof frame->object);
  } else if (field->type->is_complex) {
    frame->object = address;
    any = xs_frame_as_any(frame);
  } else {
    frame->leaf = field;
    frame->holder = holder;
    if (type_named && !new_any(parser, frame, false, &any)) return xs_out_of_memory(parser);
  }
  if (XS_UNLIKELY(frame->flags & XS_FRAME_BINDS) && !keep_namespaces(parser, field, address, xs_origin_of(any)))
    return false;
  return !type_named ||
         xs_add_note(parser, (xs_note){(uintptr_t)address, field->id, .type_named = true, .actual = any});
}

bool xs_build_start(xs_parser *parser, const xs_state *particle, bool type_named) {
  xs_frame *frame = parser->frame, *parent = frame->parent;
  if (!particle || frame->flags & XS_FRAME_RECORD) {
    xs_field own = {.form = XS_FORM_ANY};
    return place(parser, &own, (char *)(frame->flags & XS_FRAME_RECORD ? &parser->record : &parser->root), type_named);
  }
  if (!parent->object) return true;
  const xs_field *field = &parent->type->fields[particle->slot];
  char *holder = parent->object;
  if (XS_UNLIKELY(parent->flags & XS_FRAME_UNORDERED) && is_closed(parent, field)) return true;
  if (field->array && !(holder = new_item(parser, parent, field))) return xs_out_of_memory(parser);
  if (XS_UNLIKELY(parent->flags & XS_FRAME_UNORDERED) && field->form == XS_FORM_INLINE) {
    if (field->type->is_complex) memset(holder + field->offset, 0, field->type->size);
    if (!xs_add_note(parser, (xs_note){.field = (uintptr_t)holder + field->offset, .id = field->id})) return false;
  }
  if (XS_UNLIKELY(frame->flags & XS_FRAME_OUTER)) { /* its parent's last array has just been closed, and must stay */
    frame->undo.arena = xs_arena_here(&parser->arena);
    frame->undo.item_size = field->array ? field->item_size : 0;
  }
  set_flag(holder, field->has, true);
  set_flag(holder, field->nil, frame->flags & XS_FRAME_NIL);
  if (field->rank) holder[field->rank - 1] = (char)(parent->count < UINT8_MAX ? parent->count : UINT8_MAX);
  return place(parser, field, holder, type_named);
}

bool xs_build_attributes(xs_parser *parser) {
  const xs_frame *frame = parser->frame;
  const xs_attribute *taken = XS_ITEMS(xs_attribute, parser->attributes);
  size_t count = XS_ITEM_COUNT(xs_attribute, parser->attributes), kept = 0;
  parser->attributes.size = 0;
  xs_attribute *items = xs_arena_take(&parser->arena, count * sizeof *items);
  if (!items) return xs_out_of_memory(parser);
  for (size_t i = 0; i < count; i++) {
    if (!taken[i].value.kind) continue;
    xs_attribute *item = &items[kept++];
    *item = taken[i];
    if (!item->id) item->name = xs_copy_name(parser, item->name, NULL);
    if (!item->name || !xs_keep_value(parser, &item->value)) return xs_out_of_memory(parser);
  }
  xs_attributes attributes = {items, kept};
  memcpy((char *)frame->object + frame->type->fields[frame->type->wildcard_slot - 1].offset, &attributes,
         sizeof attributes);
  return true;
}

/* Text joins the open array: after an extension's first child, that is no longer its base's. */
bool xs_build_text(xs_parser *parser, xs_frame *frame, xs_string text) {
  const xs_field *field = &frame->type->fields[frame->type->text_slot - 1];
  for (const xs_field *other = field; frame->gather.array && other < frame->type->fields + frame->type->field_count;
       other++) {
    if (other->role != XS_FIELD_TEXT || other->array != frame->gather.array) continue;
    field = other;
    break;
  }
  char *item = new_item(parser, frame, field);
  return (item && xs_store_string(parser, text, item + field->offset)) || xs_out_of_memory(parser);
}

static bool shows_absence(const xs_field *field) { return field->has || field->array || field->form != XS_FORM_INLINE; }

/* Direct code may have written a value there before its step missed. */
static void clear(const xs_field *field, char *holder) {
  set_flag(holder, field->has, false);
  if (!field->type->is_complex) memset(holder + field->offset, 0, field->type->simple->size);
}

bool xs_build_missing(xs_parser *parser, const xs_field *field, char *holder) {
  clear(field, holder);
  return shows_absence(field) ||
         xs_add_note(parser, (xs_note){(uintptr_t)holder + field->offset, field->id, .missing = true});
}

bool xs_build_unfinished(xs_parser *parser, const xs_frame *frame) {
  const xs_type *type = frame->type;
  for (uint32_t i = 1; i < type->state_count; i++) {
    const xs_field *field = &type->fields[type->states[i].slot];
    bool ahead = !frame->state || type->states[i].slot > type->states[frame->state].slot;
    if ((type->model == XS_MODEL_ALL ? !frame->tallies[i - 1] : ahead) && !shows_absence(field) &&
        !xs_build_missing(parser, field, frame->object))
      return false;
  }
  return true;
}

static bool note_value(xs_parser *parser, const xs_field *field, char *holder, const xs_value *value) {
  xs_value *kept = xs_arena_take(&parser->arena, sizeof *kept);
  if (!kept) return xs_out_of_memory(parser);
  *kept = *value;
  return (xs_keep_value(parser, kept) || xs_out_of_memory(parser)) &&
         xs_add_note(parser, (xs_note){(uintptr_t)holder + field->offset, field->id,
                                       .actual = {field->id, false, false, field->name, field->type, kept}});
}

bool xs_build_id(xs_parser *parser, xs_string id) {
  const xs_frame *frame =
      parser->frame->type->is_complex || !parser->frame->parent->parent ? parser->frame : parser->frame->parent;
  xs_any any = xs_frame_as_any(frame);
  if (!frame->object) return true;
  if ((!any.id && !(any.name = xs_copy_name(parser, any.name, NULL))) || !xs_keep(parser, &id))
    return xs_out_of_memory(parser);
  return xs_add_note(parser, (xs_note){(uintptr_t)frame->object, .kind = XS_NOTE_ID, .actual = any, .key = id});
}

static bool is_stored_alike(const xs_simple *a, const xs_simple *b) {
  return a == b || (a->kind == b->kind && a->kind < XS_LIST && !a->names && !b->names);
}

static XS_NOINLINE bool build_any_field(xs_parser *parser, const xs_field *field, char *holder, const xs_simple *type,
                                        const xs_value *value) {
  const xs_simple *stored = field->type->simple;
  const xs_value *storable = value;
  xs_value reread;
  xs_fault fault;
  if (XS_UNLIKELY(!value->kind)) return xs_build_missing(parser, field, holder);
  if (XS_UNLIKELY(!is_stored_alike(type, stored))) {
    storable = &reread;
    if (!xs_read_value(parser, stored, value->text, &reread, &fault) && fault.kind < XS_FAULT_LENGTH) {
      if (fault.kind == XS_FAULT_MEMORY) return xs_out_of_memory(parser);
      storable = NULL;
    }
  }
  if (XS_UNLIKELY(!storable || !xs_fits(stored, storable))) {
    clear(field, holder);
    return note_value(parser, field, holder, value);
  }
  set_flag(holder, field->has, true);
  if (!xs_store(parser, stored, storable, holder + field->offset)) return xs_out_of_memory(parser);
  return XS_LIKELY(!xs_needs_text(type, value) && !xs_is_finer_than_stored(storable)) ||
         (field == parser->frame->leaf && parser->frame->object) || note_value(parser, field, holder, value);
}

bool xs_build_field(xs_parser *parser, const xs_field *field, char *holder, const xs_simple *type,
                    const xs_value *value) {
  if (!XS_HAS(FAST_PATHS) || value->kind != type->kind || !xs_is_string(type) || field->type->simple != type)
    return build_any_field(parser, field, holder, type, value);
  set_flag(holder, field->has, true);
  return xs_store_string(parser, value->string, holder + field->offset) || xs_out_of_memory(parser);
}

bool xs_build_end(xs_parser *parser, const xs_value *value) {
  xs_frame *frame = parser->frame;
  const xs_type *type = frame->type;
  if (!value) return xs_gather_close(parser, frame) || xs_out_of_memory(parser);
  if (frame->leaf) {
    if (!value->kind && frame->leaf->array) frame->parent->gather.next -= frame->leaf->item_size;
    if (!xs_build_field(parser, frame->leaf, frame->holder, type->simple, value)) return false;
  }
  if (!frame->object) return true;
  if (type->is_complex)
    return xs_build_field(parser, &type->fields[type->value_slot - 1], frame->object, type->simple, value);
  xs_value *box = frame->object;
  *box = value->kind ? *value : (xs_value){0};
  return !box->kind || xs_keep_value(parser, box) || xs_out_of_memory(parser);
}
