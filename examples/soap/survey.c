/* survey MESSAGE prints each node that the call's start leads to, nearest first, once however it is linked. */
#include <stdlib.h>

#include "references.h"

/* The nodes found so far: in their order, and in a hash table that is at most half full. */
typedef struct found {
  const soap_Node **queue, **table;
  size_t count, table_size;
} found;

static const soap_Node **slot_of(const found *nodes, const soap_Node *node) {
  size_t index = (size_t)((uint64_t)(uintptr_t)node * UINT64_C(0x9E3779B97F4A7C15) >> 32) % nodes->table_size;
  while (nodes->table[index] && nodes->table[index] != node) index = (index + 1) % nodes->table_size;
  return &nodes->table[index];
}

static void grow(found *nodes) {
  nodes->table_size = 2 * nodes->table_size + 16;
  free(nodes->table);
  nodes->table = calloc(nodes->table_size, sizeof *nodes->table);
  nodes->queue = realloc(nodes->queue, nodes->table_size / 2 * sizeof *nodes->queue);
  if (!nodes->table || !nodes->queue) abort();
  for (size_t i = 0; i < nodes->count; i++) *slot_of(nodes, nodes->queue[i]) = nodes->queue[i];
}

static void add(found *nodes, const soap_Node *node) {
  if (2 * nodes->count == nodes->table_size) grow(nodes);
  const soap_Node **slot = slot_of(nodes, node);
  if (!*slot) nodes->queue[nodes->count++] = *slot = node;
}

static bool refuse(xs_string href, const char *wanted) {
  fprintf(stderr, "survey: error: href=\"%.*s\" leads to no %s\n", XS_PRINT(href), wanted);
  return false;
}

static bool print_label(const xs_parser *parser, const char *before, const soap_Node *node) {
  const soap_String *label = resolve_string(parser, node->label);
  if (!label) return refuse(node->label->href, "string");
  printf("%s%.*s", before, XS_PRINT(label->value));
  return true;
}

static bool visit(const xs_parser *parser, const soap_Node *node, found *nodes) {
  double sum = 0;
  for (size_t i = 0; i < node->samples->item.count; i++) sum += node->samples->item.items[i];
  if (!print_label(parser, "", node)) return false;
  printf(" (%g)", sum);
  for (size_t i = 0; i < node->links->item.count; i++) {
    const soap_Node *link = &node->links->item.items[i], *target = resolve_node(parser, link);
    if (!target) return refuse(link->href, "node");
    if (!print_label(parser, i ? ", " : " -> ", target)) return false;
    add(nodes, target);
  }
  putchar('\n');
  return true;
}

static bool survey(const xs_parser *parser) {
  const soap_Survey *call = soap_as_Survey(soap_as_Envelope(xs_root(parser))->body.any.items[0]);
  if (!call) {
    fputs("survey: error: the body does not start with the call\n", stderr);
    return false;
  }
  const soap_Node *start = resolve_node(parser, &call->start);
  if (!start) return refuse(call->start.href, "node");
  found nodes = {0};
  add(&nodes, start);
  bool whole = true;
  for (size_t i = 0; whole && i < nodes.count; i++) whole = visit(parser, nodes.queue[i], &nodes);
  free(nodes.queue);
  free(nodes.table);
  return whole;
}

int main(int argc, char **argv) {
  if (argc != 2) {
    fputs("usage: survey MESSAGE\n", stderr);
    return 2;
  }
  xs_parser *parser = xs_parser_new(&soap_schema, NULL);
  const xs_error *error = xs_parse_file(parser, argv[1]);
  if (error) xs_error_print(stderr, argv[1], error);
  bool done = !error && survey(parser);
  xs_parser_free(parser);
  return !done;
}
