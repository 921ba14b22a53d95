/* Puts a struct's children back into the order in which they came. SPDX-License-Identifier: MIT-0

   The struct may have been edited since. Each child that it has now is visited once, and those whose place is not known
   come last. */
#include <stdlib.h>

#include "xs_walk.h"

#define LATE_KEY (UINT64_C(1) << 62)

static size_t visit_count(const xs_walk *walk) { return XS_ITEM_COUNT(xs_child_visit, walk->visits); }

static bool add_visit(xs_walk *walk, const xs_field *field, const char *container) {
  xs_child_visit *visit = xs_buffer_push(walk->heap, &walk->visits, sizeof *visit);
  walk->failed |= !visit;
  if (visit) *visit = (xs_child_visit){field, container, NULL, 0, visit_count(walk) - 1};
  return visit != NULL;
}

static xs_array array_in(const char *object, const xs_field *field) {
  xs_array array;
  memcpy(&array, object + field->array - 1, sizeof array);
  return array;
}

/* The items are the last visits. */
static bool attach_item_extras(xs_walk *walk, const xs_field *field, const char *object, xs_array array) {
  const xs_field_extras *extras = xs_find_field_extras(xs_walk_extras(walk, xs_field_handle(field, object)), field);
  if (!extras || !array.count) return true;
  xs_fit fit = xs_match_items(walk->heap, extras, array, &walk->matches);
  xs_child_visit *items = XS_ITEMS(xs_child_visit, walk->visits) + visit_count(walk) - array.count;
  const xs_item_match *matches = XS_ITEMS(xs_item_match, walk->matches);
  for (size_t i = 0; fit == XS_FITS && i < XS_ITEM_COUNT(xs_item_match, walk->matches); i++)
    items[matches[i].index].extras = matches[i].extras;
  walk->matches.size = 0;
  walk->failed |= fit == XS_FIT_NEEDS_MEMORY;
  return fit == XS_FITS || (fit == XS_CANNOT_TELL && !walk->checks_fields);
}

static bool add_items(xs_walk *walk, const xs_struct_cursor *top, const xs_field *first) {
  xs_array array = array_in(top->object, first);
  if (array.count && !array.items) return false;
  for (size_t i = 0; i < array.count; i++) {
    const char *item = (const char *)array.items + i * first->item_size;
    const xs_field *field = xs_field_of_item(top->type, first, item);
    if (!field || !add_visit(walk, field, item)) return false;
  }
  return !xs_is_bare_array(first) || attach_item_extras(walk, first, top->object, array);
}

/* The visits of a slot: one, or all those of its array. */
typedef struct visit_span {
  size_t first, count;
} visit_span;

static bool add_children(xs_walk *walk, const xs_struct_cursor *top, visit_span *spans) {
  for (uint32_t slot = 0; slot < top->type->field_count; slot++) {
    const xs_field *field = &top->type->fields[slot];
    size_t first = visit_count(walk);
    if (walk->pause && field->id == walk->pause) return false;
    if (slot && field->array && field->array == field[-1].array) {
      spans[slot] = spans[slot - 1];
      continue;
    }
    if (slot >= top->field && !(field->array ? add_items(walk, top, field) : add_visit(walk, field, top->object)))
      return false;
    spans[slot] = (visit_span){first, visit_count(walk) - first};
  }
  return true;
}

static void number_members(xs_child_visit *visits, size_t count, const visit_span *spans, const xs_child_order *order) {
  for (size_t i = spans->first; i < count; i++) visits[i].key = order ? order->count : 0;
  for (size_t i = 0; order && i < order->count; i++) {
    visit_span span = spans[order->places[i].slot];
    if (order->places[i].index < span.count) visits[span.first + order->places[i].index].key = i;
  }
}

/* The model's children keep their order, and have the odd keys. */
static void number_open_content(xs_child_visit *visits, size_t count, const visit_span *spans, visit_span open,
                                const xs_child_order *order) {
  for (size_t i = spans->first; i < count; i++) visits[i].key = 2 * (uint64_t)i + 1;
  for (size_t i = 0; order && i < order->count && i < open.count; i++) {
    visit_span span = spans[order->places[i].slot];
    size_t index = order->places[i].index < span.count ? order->places[i].index : span.count;
    visits[open.first + i].key = 2 * (uint64_t)(span.first + index);
  }
}

static int order_visits(const void *a, const void *b) {
  const xs_child_visit *first = a, *second = b;
  if (first->key != second->key) return first->key < second->key ? -1 : 1;
  return (first->number > second->number) - (first->number < second->number);
}

static void sort_visits(const xs_walk *walk, const xs_type *type, const visit_span *spans,
                        const xs_child_order *order) {
  xs_child_visit *visits = XS_ITEMS(xs_child_visit, walk->visits);
  size_t count = visit_count(walk);
  if (xs_is_counted_all(type))
    number_members(visits, count, spans, order);
  else
    number_open_content(visits, count, spans, spans[type->field_count - 1], order);
  for (size_t i = spans->first; walk->order == XS_ORDER_OF_JSON && i < count; i++)
    visits[i].key = visits[i].field->in_order ? LATE_KEY + visits[i].key : 0;
  if (count > spans->first) qsort(visits + spans->first, count - spans->first, sizeof *visits, order_visits);
}

/* JSON has only one "#items", which must not be broken by a key. */
static bool splits_items(const xs_walk *walk, const xs_struct_cursor *top) {
  return walk->order == XS_ORDER_OF_JSON &&
         (xs_is_counted_all(top->type) || array_in(top->object, &top->type->fields[top->type->field_count - 1]).count);
}

bool xs_list_visits(xs_walk *walk) {
  xs_struct_cursor *top = xs_walk_top(walk);
  const xs_extra_set *set = xs_walk_extras(walk, xs_own_handle(top->type, top->object));
  const xs_child_order *order = set && set->order && set->order->type == top->type ? set->order : NULL;
  if (!order && !splits_items(walk, top)) return false;
  size_t first = visit_count(walk), size = top->type->field_count * sizeof(visit_span);
  visit_span *spans = xs_allocate_zeros(walk->heap, size);
  walk->failed |= !spans;
  if (!spans) return false;
  bool is_listed = add_children(walk, top, spans);
  if (is_listed) sort_visits(walk, top->type, spans, order);
  xs_release(walk->heap, spans, size);
  if (!is_listed || !add_visit(walk, NULL, NULL)) {
    walk->visits.size = first * sizeof(xs_child_visit);
    return false;
  }
  XS_ITEMS(xs_child_visit, walk->visits)[visit_count(walk) - 1].key = top->item = first;
  return true;
}
