/* Keeps what the validator shows of the elements that tests read, and runs their assertions.
   SPDX-License-Identifier: MIT-0 */
#include "xs_evaluation.h"

static const xs_tree_mark *innermost_mark(const xs_tree *tree) {
  return (const xs_tree_mark *)(const void *)(tree->open.data + tree->open.size) - 1;
}

static uint32_t innermost_node(const xs_tree *tree) { return tree->open.size ? innermost_mark(tree)->node_count : 0; }

/* Text */

static bool add_text_node(xs_tree *tree, xs_string text) {
  static const xs_name nameless = {XS_TEXT(""), XS_TEXT("")};
  const xs_value *value = xs_tree_string(tree, text);
  xs_tree_node *node =
      value ? xs_add_tree_node(tree, XS_SORT_TEXT, &nameless, XS_NO_NAMESPACE, innermost_node(tree)) : NULL;
  if (node) node->value = value;
  return node != NULL;
}

static XS_NOINLINE bool end_pending_text(xs_tree *tree) {
  xs_string text = xs_buffer_text(&tree->pending);
  tree->pending.size = 0;
  return xs_tree_copy_text(tree, &text) && add_text_node(tree, text);
}

static bool keep_mixed_text(xs_validator *validator, xs_string text) {
  xs_tree *tree = validator->tree;
  if (!validator->frame->interest->takes_subtree) return true;
  tree->is_past_limit = tree->pending.size + text.size > tree->limit - tree->used;
  return (!tree->is_past_limit && xs_buffer_append(tree->heap, &tree->pending, text)) ||
         xs_tree_is_full(validator, validator->step);
}

/* Elements and attributes */

static bool keep_prefix(xs_tree *tree, xs_tree_node *node, xs_string prefix) {
  if (!prefix.size) return true;
  xs_string *copy = xs_tree_take(tree, sizeof *copy);
  if (!copy) return false;
  *copy = prefix;
  node->prefix = copy;
  return xs_tree_copy_text(tree, copy);
}

XS_INLINE xs_tree_node *add_element_node(xs_tree *tree, const xs_element *element, const xs_type *type,
                                         uint64_t index) {
  const xs_name *name = XS_LIKELY(element->id) ? &element->name : xs_tree_copy_name(tree, &element->name);
  xs_tree_node *node = name ? xs_add_tree_node(tree, XS_SORT_ELEMENT, name, element->ns, innermost_node(tree)) : NULL;
  if (!node) return NULL;
  node->type = type->simple;
  node->content = type->content;
  node->index = index <= UINT32_MAX ? (uint32_t)index : 0;
  return node;
}

static bool keep_whole_leaf(xs_validator *validator, const xs_element *element, const xs_type *type, uint64_t index,
                            const xs_value *value) {
  xs_tree *tree = validator->tree;
  xs_tree_mark before = xs_tree_here(tree);
  xs_tree_node *node = add_element_node(tree, element, type, index);
  if (node && value) node->value = xs_tree_copy_value(tree, value);
  if (node && (!value || node->value)) return true;
  xs_tree_rewind(tree, &before);
  return false;
}

static bool open_tested_element(xs_validator *validator, const xs_interest *interest, const char *at) {
  xs_tree *tree = validator->tree;
  xs_frame *frame = validator->frame;
  if (!interest) return xs_tree_is_full(validator, at);
  if (!interest->flags) return true;
  if (XS_UNLIKELY(tree->pending.size) && !end_pending_text(tree)) return xs_tree_is_full(validator, at);
  xs_tree_mark before = xs_tree_here(tree);
  xs_tree_node *node = add_element_node(tree, frame->element, frame->type, frame->index);
  xs_tree_mark *mark = node ? xs_buffer_push(tree->heap, &tree->open, sizeof *mark) : NULL;
  if (!mark) return xs_tree_is_full(validator, at);
  *mark = before;
  node->is_nil = frame->flags & XS_FRAME_NIL;
  node->is_untyped = frame->type == &xs_untyped;
  frame->interest = interest;
  frame->flags |= interest->flags;
  return !interest->takes_prefix ||
         keep_prefix(tree, node, xs_binding_at(&validator->namespaces, frame->binding)->prefix) ||
         xs_tree_is_full(validator, at);
}

/* The innermost that stands for the namespace. */
static xs_string prefix_of_attribute(const xs_validator *validator, xs_string uri) {
  enum { MOST_TRIED_BINDINGS = 256 };
  const xs_namespaces *namespaces = &validator->namespaces;
  uint32_t count = uri.size ? xs_binding_count(namespaces) : 0;
  for (uint32_t i = 1; i <= count && i <= MOST_TRIED_BINDINGS; i++) {
    const xs_binding *binding = xs_binding_at(namespaces, count - i);
    if (binding->prefix.size && xs_same(binding->uri, uri)) return binding->prefix;
  }
  return XS_STR("");
}

static bool keep_tested_attribute(xs_validator *validator, uint32_t ns, const xs_attribute *attribute,
                                  const xs_simple *type) {
  xs_tree *tree = validator->tree;
  if (!xs_wants_attribute(validator->frame->interest, ns, attribute->name->local)) return true;
  const xs_name *name = type ? attribute->name : xs_tree_copy_name(tree, attribute->name);
  const xs_value *value = name ? xs_tree_copy_value(tree, &attribute->value) : NULL;
  xs_tree_node *node = value ? xs_add_tree_node(tree, XS_SORT_ATTRIBUTE, name, ns, innermost_node(tree)) : NULL;
  if (!node || !keep_prefix(tree, node, prefix_of_attribute(validator, name->ns)))
    return xs_tree_is_full(validator, validator->step);
  node->type = type ? type : &xs_untyped_atom;
  node->value = value;
  return true;
}

/* Assertions */

static bool run_assertions(xs_validator *validator, bool at_tag, const char *at) {
  xs_tree *tree = validator->tree;
  uint32_t root = innermost_node(tree);
  xs_tree_nodes(tree)[root].end = xs_tree_size(tree);
  xs_run run;
  xs_aim_at_element(&run, validator, root);
  for (const xs_test *test = validator->frame->type->tests; test; test = xs_next_test(test)) {
    if (test->at_tag != at_tag || XS_LIKELY(xs_run_test(&run, test)) || run.halt == XS_HALT_UNREADABLE) continue;
    if (xs_is_past_limits(&run)) return xs_refuse_run(&run, test, at);
    if (!xs_refuse_element(&run, test, at)) return false;
  }
  return true;
}

static void leave_element(xs_tree *tree, const xs_interest *interest) {
  const xs_tree_mark *mark = innermost_mark(tree);
  bool is_empty = xs_tree_size(tree) == mark->node_count + 1;
  if (interest->is_outermost || (is_empty && !interest->is_read))
    xs_tree_rewind(tree, mark);
  else
    xs_tree_nodes(tree)[mark->node_count].end = xs_tree_size(tree);
  tree->open.size -= sizeof *mark;
}

static bool end_tested_tag(xs_validator *validator, const char *at) {
  xs_frame *frame = validator->frame;
  const xs_interest *interest = frame->interest;
  if (!interest->tests_tag) return true;
  if (!run_assertions(validator, true, at)) return false;
  if (interest->is_outermost && !interest->tests_content) {
    leave_element(validator->tree, interest);
    frame->flags &= ~interest->flags;
  }
  return true;
}

static bool keep_own_value(xs_tree *tree, const xs_interest *interest, const xs_value *value) {
  const xs_value *copy = xs_tree_copy_value(tree, value);
  xs_tree_nodes(tree)[innermost_node(tree)].value = copy;
  return copy && (!interest->takes_subtree || !copy->text.size || add_text_node(tree, copy->text));
}

static bool close_tested_element(xs_validator *validator, const xs_value *value, const char *at) {
  xs_tree *tree = validator->tree;
  const xs_frame *frame = validator->frame;
  if (XS_UNLIKELY(frame->flags & XS_FRAME_BEQUEATHS)) xs_drop_heirlooms(tree, frame->depth);
  if (!(frame->flags & XS_FRAME_TESTED)) return true;
  const xs_interest *interest = frame->interest;
  if ((XS_UNLIKELY(tree->pending.size) && !end_pending_text(tree)) ||
      (interest->takes_value && value && !keep_own_value(tree, interest, value)))
    return xs_tree_is_full(validator, at);
  if (interest->tests_content && !run_assertions(validator, false, at)) return false;
  leave_element(tree, interest);
  return true;
}

static bool check_by_facet(xs_validator *validator, const xs_simple *type, const xs_value *value, xs_fault *fault) {
  *fault = (xs_fault){.kind = XS_FAULT_MEMORY, .type = type, .text = value->text};
  if (!xs_tree_of(validator)) return false;
  xs_run run;
  xs_aim_at_value(&run, validator, type, value);
  for (const xs_test *test = type->tests; test; test = xs_next_test(test)) {
    if (xs_run_test(&run, test)) continue;
    if (xs_is_past_limits(&run)) return xs_refuse_run(&run, test, validator->step);
    fault->kind = XS_FAULT_ASSERTION;
    fault->test = test;
    fault->reason = run.halt == XS_HALT_ERROR ? run.reason : NULL;
    return false;
  }
  return true;
}

const xs_evaluator xs_xpath_evaluator = {.find_interest = xs_find_interest,
                                         .keep_leaf = keep_whole_leaf,
                                         .choose_type = xs_choose_type,
                                         .bequeath = xs_bequeath,
                                         .open = open_tested_element,
                                         .keep_attribute = keep_tested_attribute,
                                         .end_tag = end_tested_tag,
                                         .keep_text = keep_mixed_text,
                                         .close = close_tested_element,
                                         .check_value = check_by_facet,
                                         .refuse_value = xs_refuse_by_facet,
                                         .restart = xs_restart_tree,
                                         .release = xs_release_tree};
