/* What is kept of the open elements for their tests. SPDX-License-Identifier: MIT-0

   Nodes stand in one array in document order, an element before its attributes. That and the arena are stacks: an
   element that no test above it reads is dropped at its end. */
#ifndef XS_TREE_H
#define XS_TREE_H

#include "xs_assertions.h"

typedef struct xs_tree_node {
  const xs_name *name;
  const xs_simple *type; /* of its value; NULL for one with children, and for text */
  const xs_value *value; /* NULL where there is none, or no test reads it */
  const xs_string *prefix;
  uint32_t ns, parent;
  uint32_t end;   /* past all that lies in it */
  uint32_t index; /* as in xs_frame */
  uint8_t sort, content;
  bool is_nil, is_untyped;
} xs_tree_node;

typedef struct xs_tree_mark {
  xs_arena_mark arena;
  size_t used;
  uint32_t node_count;
} xs_tree_mark;

/* An inheritable attribute of an open element. Its text lies in the tree's `heritage_texts`. */
typedef struct xs_heirloom {
  const xs_attribute_use *use;
  size_t start, size;
  uint32_t depth;
  size_t slot, hidden; /* its place in `nearest`, and what stood there before */
} xs_heirloom;

typedef struct xs_tree {
  xs_heap *heap;
  xs_buffer nodes;
  xs_arena arena;
  size_t used, limit; /* by both of those */
  bool is_past_limit;
  xs_buffer open;    /* an xs_tree_mark before each open element */
  xs_buffer pending; /* mixed text since the last tag */
  xs_buffer heirlooms, heritage_texts;
  xs_buffer nearest; /* for each name among the heirlooms, 1 + the index of the innermost */

  /* xs_interest.c */
  xs_arena interests;
  xs_map interests_by_content, transitions;

  /* For one evaluation. */
  xs_buffer items, text, choices;
  int64_t now; /* the same for a whole document; 0 until it is asked for */
} xs_tree;

XS_INLINE xs_tree_node *xs_tree_nodes(const xs_tree *tree) { return XS_ITEMS(xs_tree_node, tree->nodes); }
XS_INLINE uint32_t xs_tree_size(const xs_tree *tree) { return (uint32_t)XS_ITEM_COUNT(xs_tree_node, tree->nodes); }

XS_INLINE xs_tree_mark xs_tree_here(const xs_tree *tree) {
  return (xs_tree_mark){xs_arena_here(&tree->arena), tree->used, xs_tree_size(tree)};
}

XS_INLINE void xs_tree_rewind(xs_tree *tree, const xs_tree_mark *mark) {
  if (tree->arena.blocks == mark->arena.blocks && tree->arena.arrays == mark->arena.arrays)
    tree->arena.next = mark->arena.next;
  else
    xs_arena_rewind(&tree->arena, mark->arena);
  tree->used = mark->used;
  tree->nodes.size = mark->node_count * sizeof(xs_tree_node);
}

/* The functions that allocate give NULL without memory, or past the limit. */

XS_INLINE bool xs_tree_may_grow(xs_tree *tree, size_t size) {
  tree->is_past_limit = size > tree->limit - tree->used;
  if (XS_UNLIKELY(tree->is_past_limit)) return false;
  tree->used += size;
  return true;
}

XS_INLINE void *xs_tree_take(xs_tree *tree, size_t size) {
  return xs_tree_may_grow(tree, size) ? xs_arena_take(&tree->arena, size) : NULL;
}

/* The node has nothing in it yet. It moves when another is added. */
XS_INLINE xs_tree_node *xs_add_tree_node(xs_tree *tree, xs_sort sort, const xs_name *name, uint32_t ns,
                                         uint32_t parent) {
  uint32_t end = xs_tree_size(tree) + 1;
  xs_tree_node *node =
      xs_tree_may_grow(tree, sizeof *node) ? xs_buffer_push(tree->heap, &tree->nodes, sizeof *node) : NULL;
  if (node) *node = (xs_tree_node){.name = name, .ns = ns, .parent = parent, .end = end, .sort = (uint8_t)sort};
  return node;
}

/* xs_tree.c */

/* The validator's, made on first use. */
xs_tree *xs_new_tree(xs_validator *validator);
XS_INLINE xs_tree *xs_tree_of(xs_validator *validator) {
  return XS_LIKELY(validator->tree) ? validator->tree : xs_new_tree(validator);
}

void xs_restart_tree(xs_validator *validator);
void xs_release_tree(xs_validator *validator);

/* Sets the error for an allocation that has failed, and returns false. */
bool xs_tree_is_full(xs_validator *validator, const char *at);

/* These copy all that their argument points at. */
bool xs_tree_copy_text(xs_tree *tree, xs_string *text);
const xs_name *xs_tree_copy_name(xs_tree *tree, const xs_name *name);
const xs_value *xs_tree_copy_value(xs_tree *tree, const xs_value *value);

/* This borrows the text. */
const xs_value *xs_tree_string(xs_tree *tree, xs_string text);

/* xs_interest.c */
const xs_interest *xs_find_interest(xs_validator *validator, const xs_interest *outer, const xs_element *element,
                                    const xs_type *type);

/* xs_alternatives.c */
bool xs_choose_type(xs_validator *validator, const xs_tag *tag, uint8_t *blocked);
bool xs_bequeath(xs_validator *validator, const xs_attribute_use *use, const xs_value *value);
void xs_drop_heirlooms(xs_tree *tree, uint32_t depth);

#endif
