/* Gives structs back as events, for programs that have no header to name them by. SPDX-License-Identifier: MIT-0 */
#include "xs_arena.h"
#include "xs_walk.h"
#include "xscream_image.h"

typedef struct visited_element {
  xs_id id;
  const xs_name *name;
  bool is_nil;
  xs_value value;
} visited_element;

typedef struct visitor {
  bool (*on_event)(void *user, const xs_event *event);
  void *user;
  xs_heap heap;
  xs_arena items;       /* of lists, until their events are over */
  xs_buffer open;       /* visited_element */
  xs_buffer attributes; /* of the start that waits for its last one */
  xs_namespace_list namespaces;
  bool start_waits;
} visitor;

static visited_element *innermost_visited(const visitor *visit) {
  return XS_ITEMS(visited_element, visit->open) + XS_ITEM_COUNT(visited_element, visit->open) - 1;
}

static xs_value with_string_as_text(xs_value value) {
  if (value.kind == XS_STRING || value.kind == XS_URI) value.text = value.string;
  return value;
}

static bool copy_visited_value(visitor *visit, const xs_field_value *content, xs_value *value) {
  *value = with_string_as_text(content->value);
  if (value->kind != XS_LIST || !content->type) return true;
  xs_value *items = xs_arena_take(&visit->items, value->list.count * sizeof *items);
  for (size_t i = 0; items && i < value->list.count; i++) items[i] = with_string_as_text(xs_list_item(content, i));
  value->list.items = items;
  return items != NULL;
}

static bool add_visited_attribute(visitor *visit, xs_id id, const xs_name *name, const xs_field_value *content) {
  xs_attribute *attribute = xs_buffer_push(&visit->heap, &visit->attributes, sizeof *attribute);
  if (attribute) *attribute = (xs_attribute){.id = id, .name = name};
  return attribute && copy_visited_value(visit, content, &attribute->value);
}

static bool give_event(const visitor *visit, xs_event event) {
  const visited_element *element = innermost_visited(visit);
  event.id = element->id;
  event.parent_id = visit->open.size > sizeof *element ? element[-1].id : 0;
  event.is_nil = element->is_nil;
  event.name = element->name;
  return visit->on_event(visit->user, &event);
}

static bool give_waiting_start(visitor *visit) {
  if (!visit->start_waits) return true;
  xs_attributes attributes = {XS_ITEMS(xs_attribute, visit->attributes),
                              XS_ITEM_COUNT(xs_attribute, visit->attributes)};
  visit->start_waits = false;
  visit->attributes.size = 0;
  bool goes_on = give_event(visit, (xs_event){XS_START, .attributes = attributes, .namespaces = visit->namespaces});
  xs_arena_clear(&visit->items);
  return goes_on;
}

static bool enter_visited(visitor *visit, const xs_part *part) {
  static const xs_name xsi_type = {XS_TEXT(XS_XSI_URI), XS_TEXT("type")};
  visited_element *element = xs_buffer_push(&visit->heap, &visit->open, sizeof *element);
  if (!element) return false;
  *element = (visited_element){.id = part->id, .name = part->name, .is_nil = part->is_nil};
  visit->namespaces = part->tag->namespaces;
  visit->start_waits = true;
  xs_field_value type_name = {.value = {XS_QNAME, .name = part->type->name}};
  return !part->type_named || add_visited_attribute(visit, 0, &xsi_type, &type_name);
}

static bool leave_visited(visitor *visit) {
  bool goes_on = give_event(visit, (xs_event){XS_END, .value = innermost_visited(visit)->value});
  visit->open.size -= sizeof(visited_element);
  xs_arena_clear(&visit->items);
  return goes_on;
}

static xs_id id_of_visited_attribute(const xs_part *part) {
  if (part->field->role == XS_FIELD_ATTRIBUTE) return part->field->id;
  for (size_t i = 0; i < part->siblings.count; i++)
    if (part->siblings.items[i].name == part->name) return part->siblings.items[i].id;
  return 0;
}

static bool visit_part(visitor *visit, const xs_part *part) {
  if (part->kind == XS_PART_ATTRIBUTE)
    return add_visited_attribute(visit, id_of_visited_attribute(part), part->name, &part->content);
  if (!give_waiting_start(visit)) return false;
  switch (part->kind) {
    case XS_PART_START: return enter_visited(visit, part);
    case XS_PART_VALUE: return copy_visited_value(visit, &part->content, &innermost_visited(visit)->value);
    case XS_PART_TEXT: return give_event(visit, (xs_event){XS_TEXT, .text = part->text});
    case XS_PART_LEAF:
      return enter_visited(visit, part) && give_waiting_start(visit) &&
             (part->is_nil || copy_visited_value(visit, &part->content, &innermost_visited(visit)->value)) &&
             leave_visited(visit);
    default: return leave_visited(visit);
  }
}

bool xs_visit(xs_any element, bool (*on_event)(void *user, const xs_event *event), void *user) {
  visitor visit = {.on_event = on_event, .user = user};
  visit.items.heap = &visit.heap;
  xs_walk walk = xs_walk_from(element, NULL, &visit.heap);
  walk.order = XS_ORDER_OF_DOCUMENT;
  xs_part part;
  bool goes_on = true;
  while (goes_on && xs_walk_next(&walk, &part)) goes_on = visit_part(&visit, &part);
  xs_walk_free(&walk);
  xs_arena_free(&visit.items);
  xs_buffer_free(&visit.heap, &visit.open);
  xs_buffer_free(&visit.heap, &visit.attributes);
  return goes_on && !walk.failed;
}
