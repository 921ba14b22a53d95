/* Matches a whole value against a pattern, in linear time. SPDX-License-Identifier: MIT-0 */
#include "xs_pattern.h"

static uint32_t class_above_ascii(const xs_pattern *pattern, const char **p, const char *end) {
  uint32_t code_point = 0, low = 0;
  int size = xs_decode_utf8(*p, end, &code_point);
  *p += size > 0 ? size : 1;
  for (uint32_t high = pattern->range_count; high - low > 1;) {
    uint32_t middle = low + (high - low) / 2;
    if (pattern->range_starts[middle] <= code_point)
      low = middle;
    else
      high = middle;
  }
  return pattern->range_classes[low];
}

XS_INLINE uint32_t next_class(const xs_pattern *pattern, const char **p, const char *end) {
  if (XS_LIKELY((unsigned char)**p < 0x80)) return pattern->ascii_classes[(unsigned char)*(*p)++];
  const char *next = *p; /* so that the caller's pointer may stay in a register */
  uint32_t found = class_above_ascii(pattern, &next, end);
  *p = next;
  return found;
}

static XS_NOINLINE uint32_t follow_dfa_beyond_ascii(const xs_pattern *pattern, uint32_t state, const char *p,
                                                    const char *end) {
  while (p < end) state = pattern->next[(size_t)next_class(pattern, &p, end) * pattern->state_count + state];
  return state;
}

XS_INLINE uint32_t follow_dfa(const xs_pattern *pattern, uint32_t state, xs_string text) {
  const char *p = text.data, *end = xs_end(text);
  const uint16_t *next = pattern->next, *ascii_classes = pattern->ascii_classes;
  size_t state_count = pattern->state_count;
  for (; p < end && state && (unsigned char)*p < 0x80; p++)
    state = (next + ascii_classes[(unsigned char)*p] * state_count)[state];
  return p < end && state ? follow_dfa_beyond_ascii(pattern, state, p, end) : state;
}

bool xs_dfa_matches(const xs_pattern *pattern, xs_string text) {
  return pattern->accepting[follow_dfa(pattern, 1, text)];
}

/* An NFA's memory is three arrays by node: the live nodes, the next ones, and whether each is among the next. */

static void add_node(const xs_matcher *matcher, uint32_t *count, uint16_t node) {
  uint16_t *next = matcher->nodes + matcher->pattern->node_count, *listed = next + matcher->pattern->node_count;
  if (!listed[node]) next[(*count)++] = node;
  listed[node] = true;
}

/* Adds all that forks lead to, and makes the next nodes the live ones. */
static void settle(xs_matcher *matcher, uint32_t count) {
  uint16_t *next = matcher->nodes + matcher->pattern->node_count, *listed = next + matcher->pattern->node_count;
  for (uint32_t i = 0; i < count; i++) {
    const xs_pattern_node *node = &matcher->pattern->nodes[next[i]];
    if (!next[i] || node->classes) continue;
    add_node(matcher, &count, node->next);
    add_node(matcher, &count, node->other);
  }
  for (uint32_t i = 0; i < count; i++) {
    matcher->nodes[i] = next[i];
    listed[next[i]] = false;
  }
  matcher->state = count;
}

bool xs_matcher_start(xs_matcher *matcher, const xs_pattern *pattern, xs_arena *arena) {
  *matcher = (xs_matcher){pattern, 1, NULL};
  if (pattern->next) return true;
  size_t size = (size_t)3 * pattern->node_count * sizeof *matcher->nodes;
  matcher->nodes = xs_arena_take(arena, size);
  if (!matcher->nodes) return false;
  memset(matcher->nodes, 0, size);
  uint32_t count = 0;
  add_node(matcher, &count, (uint16_t)pattern->start);
  settle(matcher, count);
  return true;
}

void xs_matcher_take(xs_matcher *matcher, xs_string text) {
  const xs_pattern *pattern = matcher->pattern;
  if (pattern->next) {
    matcher->state = follow_dfa(pattern, matcher->state, text);
    return;
  }
  for (const char *p = text.data, *end = xs_end(text); p < end && matcher->state;) {
    uint32_t taken = next_class(pattern, &p, end), count = 0;
    for (uint32_t i = 0; i < matcher->state; i++) {
      const xs_pattern_node *node = &pattern->nodes[matcher->nodes[i]];
      if (node->classes && pattern->class_sets[node->classes - 1 + taken / 8] >> taken % 8 & 1)
        add_node(matcher, &count, node->next);
    }
    settle(matcher, count);
  }
}

bool xs_matcher_accepts(const xs_matcher *matcher) {
  if (matcher->pattern->next) return matcher->pattern->accepting[matcher->state];
  for (uint32_t i = 0; i < matcher->state; i++)
    if (!matcher->nodes[i]) return true;
  return false;
}
