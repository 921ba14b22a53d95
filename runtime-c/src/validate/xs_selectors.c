/* The selectors of an element's identity constraints, as a tree of name tests. SPDX-License-Identifier: MIT-0 */
#include "xs_selectors.h"

static uint32_t selector_node_count(const xs_selectors *selectors) {
  return (uint32_t)XS_ITEM_COUNT(xs_selector_node, selectors->nodes);
}

static bool add_selector_node(xs_heap *heap, xs_selectors *selectors, uint32_t root, bool loops) {
  xs_selector_node *node = xs_buffer_push(heap, &selectors->nodes, sizeof *node);
  if (node) *node = (xs_selector_node){.root = root, .loops = loops};
  return node != NULL;
}

/* Moves `node` along the edge with this test, which is made if it is new. */
static bool add_selector_step(xs_heap *heap, xs_selectors *selectors, const xs_name_test *test, uint32_t *node) {
  uint32_t *first =
      xs_map_add(heap, &selectors->edges_by_name, test->local.data ? test->local : XS_STR(""), sizeof *first);
  if (!first) return false;
  for (uint32_t link = *first; link; link = xs_linked_edge(selectors, link)->next) {
    const xs_selector_edge *edge = xs_linked_edge(selectors, link);
    if (edge->from != *node || edge->ns != test->ns) continue;
    *node = edge->to;
    return true;
  }
  uint32_t to = selector_node_count(selectors);
  if (!add_selector_node(heap, selectors, xs_selector_node_at(selectors, *node)->root, false)) return false;
  xs_selector_edge *edge = xs_buffer_push(heap, &selectors->edges, sizeof *edge);
  if (!edge) return false;
  *edge = (xs_selector_edge){*node, to, test->ns, *first};
  *first = (uint32_t)XS_ITEM_COUNT(xs_selector_edge, selectors->edges);
  xs_selector_node_at(selectors, *node)->has_edges = true;
  *node = to;
  return true;
}

static bool add_selector(xs_heap *heap, xs_selectors *selectors, const xs_identity *identity, uint32_t root) {
  for (uint32_t i = 0; i < identity->selector.count; i++) {
    const xs_path *path = &identity->selector.paths[i];
    uint32_t node = root + path->any_depth;
    for (uint32_t step = 0; step < path->step_count; step++)
      if (!add_selector_step(heap, selectors, &path->steps[step], &node)) return false;
    xs_selector_end *end = xs_buffer_push(heap, &selectors->ends, sizeof *end);
    if (!end) return false;
    *end = (xs_selector_end){identity, xs_selector_node_at(selectors, node)->first_end};
    xs_selector_node_at(selectors, node)->first_end = (uint32_t)XS_ITEM_COUNT(xs_selector_end, selectors->ends);
  }
  return true;
}

/* A tree that a lack of memory cuts short is never reached, and the next try starts another. */
bool xs_selector_root(xs_heap *heap, xs_selectors *selectors, const xs_element *element, uint32_t *root) {
  uintptr_t address = (uintptr_t)element;
  uint32_t *link = xs_map_add(heap, &selectors->roots, XS_BYTES_OF(address), sizeof *link);
  if (!link) return false;
  *root = *link ? *link - 1 : selector_node_count(selectors);
  if (*link) return true;
  if (!add_selector_node(heap, selectors, *root, false) || !add_selector_node(heap, selectors, *root, true))
    return false;
  for (uint32_t i = element->identity_count; i-- > 0;)
    if (!add_selector(heap, selectors, &element->identities[i], *root)) return false;
  *link = *root + 1;
  return true;
}

uint32_t xs_first_selector_edge(const xs_heap *heap, const xs_selectors *selectors, xs_string local) {
  const uint32_t *first = xs_map_find(heap, &selectors->edges_by_name, local);
  return first ? *first : 0;
}

void xs_selectors_free(xs_heap *heap, xs_selectors *selectors) {
  xs_buffer_free(heap, &selectors->nodes);
  xs_buffer_free(heap, &selectors->edges);
  xs_buffer_free(heap, &selectors->ends);
  xs_map_free(heap, &selectors->roots);
  xs_map_free(heap, &selectors->edges_by_name);
}
