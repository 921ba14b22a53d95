/* Loads the automata of patterns. SPDX-License-Identifier: MIT-0 */
#include "xs_loader.h"

enum { ASCII_COUNT = 128, CODE_POINT_COUNT = 0x110000, MOST_PATTERN_STATES = UINT16_MAX + 1 };

static void load_alphabet(xs_loader *loader, xs_pattern *pattern) {
  pattern->class_count = xs_load_below(loader, MOST_PATTERN_STATES + 1);
  uint32_t count = xs_load_count(loader), start = 0, above_ascii = 0;
  uint16_t *ascii = XS_TABLE(loader, ASCII_COUNT, uint16_t), *classes = XS_TABLE(loader, count, uint16_t);
  uint32_t *starts = XS_TABLE(loader, count, uint32_t);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t end = start + 1 + xs_load_below(loader, CODE_POINT_COUNT - start);
    uint16_t class_number = (uint16_t)xs_load_below(loader, pattern->class_count);
    for (; start < end && start < ASCII_COUNT; start++) ascii[start] = class_number;
    if (start < end) {
      starts[above_ascii] = start;
      classes[above_ascii++] = class_number;
    }
    start = end;
  }
  xs_demand(loader, start == CODE_POINT_COUNT, "a pattern leaves characters without a class");
  pattern->ascii_classes = ascii;
  pattern->range_starts = starts;
  pattern->range_classes = classes;
  pattern->range_count = above_ascii;
}

static void load_dfa(xs_loader *loader, xs_pattern *pattern, uint32_t state_count) {
  uint64_t cell_count = (uint64_t)state_count * pattern->class_count;
  xs_demand(loader, state_count >= 2 && cell_count <= (uint64_t)(loader->end - loader->p), "a pattern lacks states");
  uint16_t *next = XS_TABLE(loader, (size_t)cell_count, uint16_t);
  bool *accepting = XS_TABLE(loader, state_count, bool);
  for (uint32_t i = 0; i < state_count; i++) accepting[i] = xs_load_below(loader, 2);
  for (size_t i = 0; i < cell_count; i++)
    next[i % pattern->class_count * state_count + i / pattern->class_count] =
        (uint16_t)xs_load_below(loader, state_count);
  pattern->state_count = state_count;
  pattern->next = next;
  pattern->accepting = accepting;
}

static void load_nfa(xs_loader *loader, xs_pattern *pattern) {
  uint32_t set_size = pattern->class_count / 8 + 1, set_count = xs_load_count(loader);
  xs_demand(loader, (uint64_t)set_count * set_size <= (uint64_t)(loader->end - loader->p), "a pattern lacks classes");
  uint8_t *sets = XS_TABLE(loader, (size_t)set_count * set_size, uint8_t);
  for (size_t i = 0; i < (size_t)set_count * set_size; i++) sets[i] = (uint8_t)xs_load_below(loader, UINT8_MAX + 1);
  uint32_t count = 1 + xs_load_count(loader);
  xs_demand(loader, count <= MOST_PATTERN_STATES, "a pattern has too many nodes");
  xs_pattern_node *nodes = XS_TABLE(loader, count, xs_pattern_node);
  for (uint32_t i = 1; i < count; i++) {
    uint32_t set = xs_load_below(loader, (uint64_t)set_count + 1);
    nodes[i].next = (uint16_t)xs_load_below(loader, count);
    if (set)
      nodes[i].classes = 1 + (set - 1) * set_size;
    else
      nodes[i].other = (uint16_t)xs_load_below(loader, count);
  }
  pattern->nodes = nodes;
  pattern->class_sets = sets;
  pattern->node_count = count;
  pattern->start = xs_load_below(loader, count);
}

void xs_load_patterns(xs_loader *loader) {
  loader->pattern_count = xs_load_count(loader);
  loader->patterns = XS_TABLE(loader, loader->pattern_count, xs_pattern);
  for (uint32_t i = 0; i < loader->pattern_count; i++) {
    xs_pattern *pattern = &loader->patterns[i];
    pattern->source = xs_load_text(loader);
    load_alphabet(loader, pattern);
    uint32_t state_count = xs_load_below(loader, MOST_PATTERN_STATES + 1);
    if (state_count)
      load_dfa(loader, pattern, state_count);
    else
      load_nfa(loader, pattern);
  }
}
