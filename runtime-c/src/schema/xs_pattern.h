/* Matches a whole value against a pattern, in linear time. SPDX-License-Identifier: MIT-0 */
#ifndef XS_PATTERN_H
#define XS_PATTERN_H

#include "xs_tables.h"

/* A match that takes its text in any number of pieces, each of whole characters. */
typedef struct xs_matcher {
  const xs_pattern *pattern;
  uint32_t state;  /* of a DFA; for an NFA, how many nodes are live */
  uint16_t *nodes; /* for an NFA: the live ones, and room to work */
} xs_matcher;

/* False without memory. An NFA's state lies in the arena. */
bool xs_matcher_start(xs_matcher *matcher, const xs_pattern *pattern, xs_arena *arena);
void xs_matcher_take(xs_matcher *matcher, xs_string text);
bool xs_matcher_accepts(const xs_matcher *matcher);

/* All three, for a DFA. */
bool xs_dfa_matches(const xs_pattern *pattern, xs_string text);

#endif
