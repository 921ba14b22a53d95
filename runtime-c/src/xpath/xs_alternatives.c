/* Type alternatives. Their tests see an untyped element with no children, whose attributes are its own and those that
   it inherits. SPDX-License-Identifier: MIT-0 */
#include "xs_evaluation.h"
#include "xs_report.h"

static const xs_heirloom *nearest_heirloom(const xs_tree *tree, size_t slot) {
  return &XS_ITEMS(xs_heirloom, tree->heirlooms)[XS_ITEMS(size_t, tree->nearest)[slot] - 1];
}

static size_t slot_of_heirloom(const xs_tree *tree, const xs_attribute_use *use) {
  size_t slot = 0;
  for (; slot < XS_ITEM_COUNT(size_t, tree->nearest); slot++) {
    const xs_attribute_use *other = nearest_heirloom(tree, slot)->use;
    if (other->ns == use->ns && xs_same(other->name.local, use->name.local)) break;
  }
  return slot;
}

bool xs_bequeath(xs_validator *validator, const xs_attribute_use *use, const xs_value *value) {
  xs_tree *tree = xs_tree_of(validator);
  if (!tree || !xs_buffer_reserve(tree->heap, &tree->nearest, sizeof(size_t))) return xs_out_of_memory(validator);
  size_t slot = slot_of_heirloom(tree, use), *nearest = &XS_ITEMS(size_t, tree->nearest)[slot];
  bool is_new = slot == XS_ITEM_COUNT(size_t, tree->nearest);
  xs_heirloom *heirloom = xs_buffer_push(tree->heap, &tree->heirlooms, sizeof *heirloom);
  if (!heirloom) return xs_out_of_memory(validator);
  *heirloom = (xs_heirloom){use,  tree->heritage_texts.size, value->text.size, validator->frame->depth,
                            slot, is_new ? 0 : *nearest};
  *nearest = XS_ITEM_COUNT(xs_heirloom, tree->heirlooms);
  if (is_new) tree->nearest.size += sizeof *nearest;
  validator->frame->flags |= XS_FRAME_BEQUEATHS;
  return xs_buffer_append(tree->heap, &tree->heritage_texts, value->text) || xs_out_of_memory(validator);
}

void xs_drop_heirlooms(xs_tree *tree, uint32_t depth) {
  for (; tree->heirlooms.size; tree->heirlooms.size -= sizeof(xs_heirloom)) {
    const xs_heirloom *last = &XS_ITEMS(xs_heirloom, tree->heirlooms)[XS_ITEM_COUNT(xs_heirloom, tree->heirlooms) - 1];
    if (last->depth < depth) break;
    tree->heritage_texts.size = last->start;
    XS_ITEMS(size_t, tree->nearest)[last->slot] = last->hidden;
    if (!last->hidden) tree->nearest.size -= sizeof(size_t);
  }
}

/* The nodes borrow from the tag, which outlasts them. */
static xs_tree_node *add_untyped_node(xs_tree *tree, xs_sort sort, xs_name name, uint32_t ns, xs_string prefix,
                                      uint32_t root) {
  struct {
    xs_name name;
    xs_string prefix;
  } *names = xs_tree_take(tree, sizeof *names);
  xs_tree_node *node = names ? xs_add_tree_node(tree, sort, &names->name, ns, root) : NULL;
  if (!node) return NULL;
  names->name = name;
  names->prefix = prefix;
  node->prefix = &names->prefix;
  node->is_untyped = true;
  return node;
}

static bool add_untyped_attribute(xs_tree *tree, xs_name name, uint32_t ns, xs_string prefix, xs_string text,
                                  uint32_t root) {
  const xs_value *value = xs_tree_string(tree, text);
  xs_tree_node *node = value ? add_untyped_node(tree, XS_SORT_ATTRIBUTE, name, ns, prefix, root) : NULL;
  if (!node) return false;
  node->type = &xs_untyped_atom;
  node->value = value;
  return true;
}

static bool has_attribute_node(const xs_tree *tree, uint32_t root, const xs_attribute_use *use) {
  const xs_tree_node *nodes = xs_tree_nodes(tree);
  for (uint32_t i = root + 1; i < xs_tree_size(tree); i++)
    if (nodes[i].ns == use->ns && xs_same(nodes[i].name->local, use->name.local)) return true;
  return false;
}

static bool add_bare_element(xs_tree *tree, const xs_tag *tag, uint32_t root) {
  if (!add_untyped_node(tree, XS_SORT_ELEMENT, (xs_name){tag->uri, tag->name.local}, tag->ns, xs_prefix_of(tag->name),
                        root))
    return false;
  for (size_t i = 0; i < tag->attribute_count; i++) {
    const xs_tag_attribute *own = &tag->attributes[i];
    if (!add_untyped_attribute(tree, (xs_name){own->uri, own->name.local}, own->ns, xs_prefix_of(own->name), own->value,
                               root))
      return false;
  }
  for (size_t i = 0; i < XS_ITEM_COUNT(size_t, tree->nearest); i++) {
    const xs_heirloom *heirloom = nearest_heirloom(tree, i);
    xs_string text = {xs_buffer_text(&tree->heritage_texts).data + heirloom->start, heirloom->size};
    if (!has_attribute_node(tree, root, heirloom->use) &&
        !add_untyped_attribute(tree, heirloom->use->name, heirloom->use->ns, XS_STR(""), text, root))
      return false;
  }
  xs_tree_nodes(tree)[root].end = xs_tree_size(tree);
  return true;
}

static bool refuse_by_alternative(xs_validator *validator, const xs_test *test, const char *at) {
  const xs_element *element = validator->frame->element;
  xs_error *error = xs_begin_invalid(validator, "alternative", at, test->source ? test->source : element->source);
  xs_error_add(error, "<%S> has the type xs:error, %s", element->name.local,
               test->source ? "by the alternative " : "since no other alternative holds");
  if (test->source) xs_add_test(error, test);
  return xs_recover(validator);
}

/* An error in a test only makes it false. After xs:error the element goes on with its declared type. */
bool xs_choose_type(xs_validator *validator, const xs_tag *tag, uint8_t *blocked) {
  xs_tree *tree = xs_tree_of(validator);
  if (!tree) return xs_out_of_memory(validator);
  xs_tree_mark mark = xs_tree_here(tree);
  if (!add_bare_element(tree, tag, mark.node_count)) return xs_tree_is_full(validator, tag->at);
  xs_run run;
  xs_aim_at_element(&run, validator, mark.node_count);
  const xs_test *test = validator->frame->element->alternatives;
  for (; test && !xs_run_test(&run, test); test = xs_next_test(test))
    if (xs_is_past_limits(&run)) return xs_refuse_run(&run, test, tag->at);
  xs_tree_rewind(tree, &mark);
  if (!test || !test->type) return !test || refuse_by_alternative(validator, test, tag->at);
  validator->frame->type = test->type;
  *blocked = test->blocked;
  return true;
}
