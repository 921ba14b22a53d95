/* The typed values and the strings of nodes. SPDX-License-Identifier: MIT-0 */
#include "xs_evaluation.h"

XS_INLINE const xs_simple *actual_type(const xs_value *value, const xs_simple *type) {
  bool is_member = type->kind == XS_UNION && value->member && value->member <= type->member_count;
  return is_member ? type->members[value->member - 1]->simple : type;
}

/* Only xs:anySimpleType and xs:anyAtomicType are strings with such a label. */
XS_INLINE xs_item typed_atom(const xs_value *value, const xs_simple *type) {
  type = actual_type(value, type);
  bool is_untyped = value->kind == XS_STRING && !strncmp(type->label, "xs:any", strlen("xs:any"));
  return xs_atom(value, is_untyped ? &xs_untyped_atom : type);
}

static XS_NOINLINE void push_list(xs_run *run, const xs_value *value, const xs_simple *type) {
  const xs_simple *item_type = actual_type(value, type)->item;
  for (size_t i = 0; item_type && i < value->list.count && xs_take_steps(run, 1); i++)
    xs_push(run, typed_atom(&value->list.items[i], item_type));
}

void xs_push_typed(xs_run *run, const xs_value *value, const xs_simple *type) {
  if (value->kind == XS_NO_VALUE)
    xs_halt_run(run, XS_HALT_UNREADABLE);
  else if (value->kind == XS_LIST)
    push_list(run, value, type);
  else
    xs_push(run, typed_atom(value, type));
}

static xs_string string_of_node(xs_run *run, size_t index) {
  const xs_tree_node *node = &run->nodes[index];
  if (node->value) return node->value->text;
  size_t start = xs_text_height(run);
  for (size_t i = index + 1; i < node->end && xs_take_steps(run, 1); i++)
    if (run->nodes[i].sort == XS_SORT_TEXT) xs_push_text(run, run->nodes[i].value->text);
  return xs_pop_text(run, start);
}

xs_string xs_string_of(xs_run *run, xs_item item) {
  if (item.value) return xs_canonical_text(run, item);
  xs_note_sighting(run, NULL, item.node, 0);
  return string_of_node(run, item.node);
}

static XS_NOINLINE void push_typed_node(xs_run *run, size_t index) {
  const xs_tree_node *node = &run->nodes[index];
  if (index == run->root || node->sort == XS_SORT_TEXT || node->content == XS_MIXED)
    xs_push(run, xs_text_item(run, string_of_node(run, index), &xs_untyped_atom));
  else if (node->value)
    xs_push_typed(run, node->value, node->type);
  else if (node->content == XS_ELEMENTS && !node->is_nil)
    xs_raise(run, "an element that holds only elements has no value");
}

static XS_NOINLINE void atomize_from(xs_run *run, size_t start) {
  size_t end = xs_height(run);
  for (size_t i = start; i < end && xs_take_steps(run, 1); i++) {
    xs_item item = xs_stack(run)[i];
    if (item.value) {
      xs_push(run, item);
    } else {
      xs_note_sighting(run, NULL, item.node, 0);
      push_typed_node(run, item.node);
    }
  }
  xs_close_gap(run, start, end);
}

/* Most nodes have one atom, which takes their place. */
void xs_evaluate_atoms(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  size_t start = xs_height(run), next = start;
  xs_evaluate(run, operation, focus);
  for (size_t end = xs_height(run); next < end; next++) {
    xs_item *item = &xs_stack(run)[next];
    if (item->value) continue;
    const xs_tree_node *node = &run->nodes[item->node];
    if (!node->value || !node->type || !node->value->kind || node->value->kind == XS_LIST || item->node == run->root) {
      atomize_from(run, next);
      break;
    }
    xs_note_sighting(run, NULL, item->node, 0);
    *item = typed_atom(node->value, node->type);
  }
  if (XS_UNLIKELY(run->halt)) xs_cut(run, start);
}
