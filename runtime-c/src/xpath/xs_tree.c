/* The life of a tree, and the copies that it keeps. SPDX-License-Identifier: MIT-0 */
#include "xs_tree.h"

#include "xs_decimal.h"

enum { DEFAULT_ASSERTION_MEMORY = 256 << 20 };

/* Nodes are numbered in 32 bits. */
static size_t tree_limit_of(const xs_options *options) {
  uint64_t most = (uint64_t)(UINT32_MAX - 1) * sizeof(xs_tree_node), wanted = options->max_assertion_memory;
  if (!wanted) return DEFAULT_ASSERTION_MEMORY;
  return (size_t)(wanted < most ? wanted : most);
}

xs_tree *xs_new_tree(xs_validator *validator) {
  xs_tree *tree = xs_allocate_zeros(validator->heap, sizeof *tree);
  if (!tree) return NULL;
  tree->heap = tree->arena.heap = tree->interests.heap = validator->heap;
  tree->limit = tree_limit_of(&validator->options);
  validator->tree = tree;
  return tree;
}

void xs_restart_tree(xs_validator *validator) {
  xs_tree *tree = validator->tree;
  xs_arena_clear(&tree->arena);
  tree->nodes.size = tree->open.size = tree->pending.size = tree->heirlooms.size = tree->heritage_texts.size = 0;
  tree->nearest.size = tree->used = 0;
  tree->is_past_limit = false;
  tree->now = 0;
}

void xs_release_tree(xs_validator *validator) {
  xs_tree *tree = validator->tree;
  xs_buffer *buffers[] = {&tree->nodes,   &tree->open,  &tree->pending, &tree->heirlooms, &tree->heritage_texts,
                          &tree->nearest, &tree->items, &tree->text,    &tree->choices};
  for (size_t i = 0; i < XS_COUNT(buffers); i++) xs_buffer_free(tree->heap, buffers[i]);
  xs_map_free(tree->heap, &tree->interests_by_content);
  xs_map_free(tree->heap, &tree->transitions);
  xs_arena_free(&tree->arena);
  xs_arena_free(&tree->interests);
  xs_release(validator->heap, tree, sizeof *tree);
  validator->tree = NULL;
}

bool xs_tree_is_full(xs_validator *validator, const char *at) {
  const xs_tree *tree = validator->tree;
  if (!tree || !tree->is_past_limit) return xs_out_of_memory(validator);
  return xs_fail(&validator->error, XS_LIMIT, "assertion-memory", at,
                 "what the open elements' assertions read takes more than max_assertion_memory (%u bytes)",
                 (uint64_t)tree->limit);
}

bool xs_tree_copy_text(xs_tree *tree, xs_string *text) {
  char *copy = xs_tree_take(tree, text->size);
  if (!copy) return false;
  xs_copy_bytes(copy, *text);
  text->data = copy;
  return true;
}

const xs_name *xs_tree_copy_name(xs_tree *tree, const xs_name *name) {
  xs_name *copy = xs_tree_take(tree, sizeof *copy);
  if (!copy) return NULL;
  *copy = *name;
  return xs_tree_copy_text(tree, &copy->ns) && xs_tree_copy_text(tree, &copy->local) ? copy : NULL;
}

XS_INLINE bool own_atom(xs_tree *tree, xs_value *value) {
  if (!xs_tree_copy_text(tree, &value->text)) return false;
  switch (value->kind) {
    case XS_STRING:
    case XS_URI: value->string = value->text; return true;
    case XS_DECIMAL:
      if (xs_borrows_digits(value->decimal)) xs_convert(XS_DECIMAL, value->text, value);
      return true;
    case XS_HEX_BINARY:
    case XS_BASE64_BINARY: return xs_tree_copy_text(tree, &value->string); /* bytes have the same layout */
    case XS_QNAME:
    case XS_NOTATION: return xs_tree_copy_text(tree, &value->name.ns) && xs_tree_copy_text(tree, &value->name.local);
    default: return true;
  }
}

static XS_NOINLINE bool own_items(xs_tree *tree, xs_value_list *list) {
  xs_value *items = xs_tree_take(tree, list->count * sizeof *items);
  for (size_t i = 0; items && i < list->count; i++) {
    items[i] = list->items[i];
    if (!own_atom(tree, &items[i])) return false;
  }
  list->items = items;
  return items != NULL;
}

const xs_value *xs_tree_copy_value(xs_tree *tree, const xs_value *value) {
  xs_value *copy = xs_tree_take(tree, sizeof *copy);
  if (!copy) return NULL;
  *copy = *value;
  return own_atom(tree, copy) && (copy->kind != XS_LIST || own_items(tree, &copy->list)) ? copy : NULL;
}

const xs_value *xs_tree_string(xs_tree *tree, xs_string text) {
  xs_value *value = xs_tree_take(tree, sizeof *value);
  if (value) *value = (xs_value){.kind = XS_STRING, .text = text, .string = text};
  return value;
}
