/* Follows an element's children through its content model. SPDX-License-Identifier: MIT-0 */
#ifndef XS_CONTENT_H
#define XS_CONTENT_H

#include "xs_validator.h"

/* The particle that takes a child: by its candidate or, if that is NULL, by its wildcard. */
typedef struct xs_match {
  const xs_state *state;
  const xs_candidate *candidate;
} xs_match;

/* Moves the frame past a child. If the child may not stand there, `state` is NULL and nothing has changed; so too if a
   limit was met, which sets the error. */
xs_match xs_take_child(xs_validator *validator, xs_frame *frame, uint32_t ns, xs_string local);

/* The same, without moving, and without open content. */
xs_match xs_peek_child(const xs_frame *frame, uint32_t ns, xs_string local);

/* Any particle that takes the name, whatever the order; the nearest ahead is preferred. */
xs_match xs_find_child(const xs_frame *frame, uint32_t ns, xs_string local);

bool xs_may_follow(const xs_frame *frame, const xs_edge *edge);
bool xs_may_end(const xs_frame *frame);
bool xs_may_take_open(const xs_frame *frame); /* whether open content may come next */

/* xs_counters.c: the counts that a model with counted groups may have reached. */
bool xs_counters_allow(const xs_frame *frame, const xs_edge *edge); /* NULL asks about the end */
bool xs_counters_advance(xs_validator *validator, xs_frame *frame, uint32_t target);

/* xs_expectation.c: each reports its error, and returns whether to go on. */
bool xs_refuse_child(xs_validator *validator, const xs_name *name, const char *at);
bool xs_refuse_end(xs_validator *validator, const char *at);
bool xs_refuse_root(xs_validator *validator, const xs_name *name, const char *at);

#endif
