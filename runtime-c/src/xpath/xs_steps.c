/* Axes, predicates, paths and sets of nodes. SPDX-License-Identifier: MIT-0 */
#include <stdlib.h>

#include "xs_evaluation.h"

/* The tested element itself has not been given its type yet, and counts as xs:anyType. */
static bool has_annotation(const xs_run *run, size_t index, uint8_t type) {
  const xs_tree_node *node = &run->nodes[index];
  if (type == XS_TYPE_UNTYPED) return node->sort == XS_SORT_ELEMENT && node->is_untyped;
  return index != run->root && node->type && xs_is_of_type(node->type, type);
}

XS_INLINE bool node_passes(const xs_run *run, const xs_operation *test, size_t index) {
  const xs_tree_node *node = &run->nodes[index];
  if (node->sort != test->sort) return test->sort == XS_SORT_NODE;
  return xs_name_passes(&test->name, node->ns, node->name->local) &&
         (XS_LIKELY(test->type == XS_TYPE_ANY) || has_annotation(run, index, test->type));
}

bool xs_item_passes(const xs_run *run, const xs_operation *test, xs_item item) {
  if (test->sort == XS_SORT_ITEM) return true;
  if (!item.value) return node_passes(run, test, item.node);
  return test->sort == XS_SORT_ATOM && xs_is_of_type(item.type, test->type);
}

/* Axes. Each pushes its nodes from the nearest on. */

XS_INLINE void try_node(xs_run *run, const xs_operation *step, size_t index) {
  if (xs_take_steps(run, 1) && node_passes(run, step, index)) xs_push(run, xs_item_of_node(index));
}

XS_INLINE bool is_attribute_node(const xs_run *run, size_t index) {
  return run->nodes[index].sort == XS_SORT_ATTRIBUTE;
}

XS_INLINE void push_siblings(xs_run *run, const xs_operation *step, size_t first, size_t end) {
  const xs_tree_node *nodes = run->nodes;
  uint64_t steps = 0;
  for (size_t i = first; i < end; i = nodes[i].end, steps++)
    if (node_passes(run, step, i) && !is_attribute_node(run, i)) xs_push(run, xs_item_of_node(i));
  xs_take_steps(run, steps);
}

static void push_stretch(xs_run *run, const xs_operation *step, size_t first, size_t end) {
  for (size_t i = first; i < end && xs_take_steps(run, 1); i++)
    if (!is_attribute_node(run, i) && node_passes(run, step, i)) xs_push(run, xs_item_of_node(i));
}

static void push_ancestors(xs_run *run, const xs_operation *step, size_t from) {
  for (size_t i = from; i != run->root && !run->halt; i = run->nodes[i].parent)
    try_node(run, step, run->nodes[i].parent);
}

/* A predicate [1] makes all but the nearest node needless, which keeps a walk along siblings linear. */
static bool wants_only_first(const xs_operation *step) {
  const xs_value *position = step->operand_count ? step->operands->constant : NULL;
  return position && position->kind == XS_DECIMAL && !xs_decimal_compare(position->decimal, xs_decimal_make(1, 0));
}

static void push_following_siblings(xs_run *run, const xs_operation *step, size_t from) {
  size_t enough = wants_only_first(step) ? xs_height(run) + 1 : SIZE_MAX;
  size_t end = run->nodes[run->nodes[from].parent].end;
  for (size_t i = run->nodes[from].end; i < end && xs_height(run) < enough && !run->halt; i = run->nodes[i].end)
    try_node(run, step, i);
}

static void push_preceding(xs_run *run, const xs_operation *step, size_t from, bool only_siblings) {
  size_t enough = wants_only_first(step) ? xs_height(run) + 1 : SIZE_MAX;
  size_t parent = run->nodes[from].parent, first = (only_siblings ? parent : run->root) + 1;
  for (size_t i = from; i-- > first && xs_height(run) < enough && xs_take_steps(run, 1);) {
    bool is_on_axis = only_siblings ? run->nodes[i].parent == parent : run->nodes[i].end <= from;
    if (is_on_axis && !is_attribute_node(run, i) && node_passes(run, step, i)) xs_push(run, xs_item_of_node(i));
  }
}

static XS_NOINLINE void push_rare_axis(xs_run *run, const xs_operation *step, size_t from) {
  const xs_tree_node *node = &run->nodes[from];
  xs_axis axis = step->variant;
  bool has_siblings = from != run->root && node->sort != XS_SORT_ATTRIBUTE;
  if (axis == XS_AXIS_SELF || axis == XS_AXIS_DESCENDANT_OR_SELF || axis == XS_AXIS_ANCESTOR_OR_SELF)
    try_node(run, step, from);
  switch (axis) {
    case XS_AXIS_DESCENDANT:
    case XS_AXIS_DESCENDANT_OR_SELF: push_stretch(run, step, from + 1, node->end); break;
    case XS_AXIS_FOLLOWING_SIBLING:
      if (has_siblings) push_following_siblings(run, step, from);
      break;
    case XS_AXIS_FOLLOWING: push_stretch(run, step, node->end, run->nodes[run->root].end); break;
    case XS_AXIS_PARENT:
      if (from != run->root) try_node(run, step, node->parent);
      break;
    case XS_AXIS_ANCESTOR:
    case XS_AXIS_ANCESTOR_OR_SELF: push_ancestors(run, step, from); break;
    case XS_AXIS_PRECEDING_SIBLING:
      if (has_siblings) push_preceding(run, step, from, true);
      break;
    case XS_AXIS_PRECEDING: push_preceding(run, step, from, false); break;
    default: break;
  }
}

XS_INLINE void push_axis(xs_run *run, const xs_operation *step, size_t from) {
  size_t start = xs_height(run), end = run->nodes[from].end;
  if (step->variant == XS_AXIS_CHILD)
    push_siblings(run, step, from + 1, end);
  else if (step->variant == XS_AXIS_ATTRIBUTE)
    for (size_t i = from + 1; i < end && is_attribute_node(run, i); i++) try_node(run, step, i);
  else
    push_rare_axis(run, step, from);
  xs_note_sighting(run, step, from, xs_height(run) - start);
}

/* Predicates */

static bool is_selected(xs_run *run, const xs_operation *predicate, const xs_focus *focus) {
  size_t start = xs_height(run);
  xs_evaluate(run, predicate, focus);
  xs_item only = xs_height(run) == start + 1 ? xs_stack(run)[start] : xs_item_of_node(0);
  if (!only.value || !xs_is_number(only)) return xs_pop_truth(run, start);
  xs_cut(run, start);
  if (xs_is_exact(only))
    return !xs_decimal_compare(xs_exact_number(only.value), xs_decimal_make((int64_t)focus->position, 0));
  return !xs_is_nan_item(only) && xs_nearest_double(only.value) == (double)focus->position;
}

static XS_NOINLINE void apply_predicates(xs_run *run, const xs_operation *predicates, uint32_t count, size_t start,
                                         const xs_variable *variables) {
  xs_tree_mark mark = xs_tree_here(run->tree);
  for (uint32_t i = 0; i < count; i++) {
    size_t size = xs_height(run) - start, kept = start;
    for (size_t position = 1; position <= size && !run->halt; position++) {
      xs_focus focus = {xs_stack(run)[start + position - 1], position, size, variables};
      if (is_selected(run, &predicates[i], &focus)) xs_stack(run)[kept++] = focus.item;
      xs_tree_rewind(run->tree, &mark);
    }
    xs_cut(run, kept);
  }
}

void xs_evaluate_filter(xs_run *run, const xs_operation *filter, const xs_focus *focus) {
  size_t start = xs_height(run);
  xs_evaluate(run, filter->operands, focus);
  apply_predicates(run, filter->operands + 1, filter->operand_count - 1, start, focus->variables);
}

/* Document order */

static int order_node_items(const void *a, const void *b) {
  size_t first = ((const xs_item *)a)->node, second = ((const xs_item *)b)->node;
  return (first > second) - (first < second);
}

static size_t count_nodes_from(const xs_run *run, size_t start) {
  size_t count = 0;
  for (size_t i = start; i < xs_height(run); i++) count += !xs_stack(run)[i].value;
  return count;
}

static XS_NOINLINE void put_in_order(xs_run *run, size_t start) {
  enum { STEPS_TO_SORT_ONE = 8 };
  xs_item *items = xs_stack(run);
  size_t end = xs_height(run), kept = start + 1;
  while (kept < end && items[kept - 1].node < items[kept].node) kept++;
  if (kept >= end || !xs_take_steps(run, (uint64_t)(end - start) * STEPS_TO_SORT_ONE)) return;
  qsort(items + start, end - start, sizeof *items, order_node_items);
  kept = start + 1;
  for (size_t i = kept; i < end; i++)
    if (items[i].node != items[kept - 1].node) items[kept++] = items[i];
  xs_cut(run, kept);
}

/* Paths */

void xs_evaluate_step(xs_run *run, const xs_operation *step, const xs_focus *focus) {
  if (XS_UNLIKELY(!focus->size || focus->item.value)) {
    if (xs_has_focus(run, focus)) xs_raise(run, "a path goes on from a value that is no node");
    return;
  }
  size_t start = xs_height(run);
  push_axis(run, step, focus->item.node);
  if (XS_UNLIKELY(step->operand_count))
    apply_predicates(run, step->operands, step->operand_count, start, focus->variables);
  if (XS_UNLIKELY(step->variant > XS_AXIS_PARENT)) put_in_order(run, start);
}

void xs_evaluate_path(xs_run *run, const xs_operation *path, const xs_focus *focus) {
  size_t start = xs_height(run);
  xs_evaluate(run, path->operands, focus);
  for (uint32_t i = 1; i < path->operand_count; i++) {
    const xs_operation *step = &path->operands[i];
    size_t end = xs_height(run);
    for (size_t from = start; from < end && !run->halt; from++) {
      xs_focus inner = {xs_stack(run)[from], from - start + 1, end - start, focus->variables};
      if (inner.item.value) xs_raise(run, "a path goes on from a value that is no node");
      xs_evaluate(run, step, &inner);
    }
    xs_close_gap(run, start, end);
    size_t count = xs_height(run) - start;
    if (count <= 1) continue;
    size_t node_count = count_nodes_from(run, start);
    if (node_count == count)
      put_in_order(run, start);
    else if (node_count)
      xs_raise(run, "a step gives both nodes and values");
  }
}

/* Sets */

static void push_node_set(xs_run *run, const xs_operation *operands, uint32_t count, const xs_focus *focus) {
  size_t start = xs_height(run);
  for (uint32_t i = 0; i < count; i++) xs_evaluate(run, &operands[i], focus);
  if (count_nodes_from(run, start) == xs_height(run) - start)
    put_in_order(run, start);
  else
    xs_raise(run, "a value stands where a node is needed");
  if (run->halt) xs_cut(run, start);
}

void xs_combine_nodes(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  if (operation->code == XS_OP_UNION) {
    push_node_set(run, operation->operands, operation->operand_count, focus);
    return;
  }
  size_t start = xs_height(run), kept = start;
  push_node_set(run, &operation->operands[0], 1, focus);
  size_t middle = xs_height(run), other = middle;
  push_node_set(run, &operation->operands[1], 1, focus);
  xs_item *items = xs_stack(run);
  for (size_t i = start, end = xs_height(run); i < middle; i++) {
    while (other < end && items[other].node < items[i].node) other++;
    bool is_in_both = other < end && items[other].node == items[i].node;
    if (is_in_both == (operation->code == XS_OP_INTERSECT)) items[kept++] = items[i];
  }
  xs_cut(run, kept);
}
