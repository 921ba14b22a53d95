/* The selectors of an element's identity constraints, merged into a tree of name tests when a document first has that
   element. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SELECTORS_H
#define XS_SELECTORS_H

#include "xs_validator.h"

/* Links in lists are 1 + an index, and 0 ends them. */

typedef struct xs_selector_node {
  uint32_t root;      /* of its tree, whose nodes every parser numbers alike from there */
  uint32_t first_end; /* the constraints whose selectors end here */
  bool has_edges;
  bool loops; /* it stands for ".//", and so stays at any depth */
} xs_selector_node;

/* Edges are listed by their local name, which is empty for a wildcard. */
typedef struct xs_selector_edge {
  uint32_t from, to, ns, next;
} xs_selector_edge;

typedef struct xs_selector_end {
  const xs_identity *identity;
  uint32_t next;
} xs_selector_end;

/* Paths start at `*root`, and those with ".//" at the node after it. False without memory. */
bool xs_selector_root(xs_heap *heap, xs_selectors *selectors, const xs_element *element, uint32_t *root);

uint32_t xs_first_selector_edge(const xs_heap *heap, const xs_selectors *selectors, xs_string local);

XS_INLINE xs_selector_node *xs_selector_node_at(const xs_selectors *selectors, uint32_t node) {
  return &XS_ITEMS(xs_selector_node, selectors->nodes)[node];
}

XS_INLINE const xs_selector_edge *xs_linked_edge(const xs_selectors *selectors, uint32_t link) {
  return &XS_ITEMS(xs_selector_edge, selectors->edges)[link - 1];
}

XS_INLINE bool xs_passes_test(const xs_name_test *test, uint32_t ns, xs_string local) {
  return (!test->local.data || xs_same(test->local, local)) && (test->ns == XS_ANY_NAMESPACE || test->ns == ns);
}

void xs_selectors_free(xs_heap *heap, xs_selectors *selectors);

#endif
