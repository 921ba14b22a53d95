/* Gathers, at the start of a round, where a cut could have landed. SPDX-License-Identifier: MIT-0 */
#include "xs_split.h"

enum { MOST_CONTEXTS = 4096, MOST_BINDINGS = 256 };

static size_t context_count(const xs_round *round) { return XS_ITEM_COUNT(xs_context, round->contexts); }

static bool add_context(xs_heap *heap, xs_round *round, const xs_element *element, const xs_type *type,
                        uint32_t parent) {
  xs_context outer = parent ? XS_ITEMS(xs_context, round->contexts)[parent - 1] : (xs_context){0};
  xs_context *added = xs_buffer_push(heap, &round->contexts, sizeof *added);
  if (added)
    *added = (xs_context){element->id ? element : NULL, type, parent, outer.depth + 1,
                          outer.keyed || element->identity_count};
  return added != NULL;
}

/* A run never starts inside a record, which only one parser can hand over. */
static bool may_hold_runs(const xs_round *round, const xs_element *element, const xs_type *type, bool is_root) {
  return type->states && !(round->options.on_record && xs_is_record(&round->options, element, is_root));
}

static bool add_repetition(xs_heap *heap, xs_round *round, xs_repetition repetition) {
  xs_repetition *added = xs_buffer_push(heap, &round->repetitions, sizeof *added);
  if (added) *added = repetition;
  return added != NULL;
}

/* A state that leads to this one from itself or from further on, as only one that repeats has; else 0. */
static uint32_t find_way_back(const xs_type *type, uint32_t state) {
  for (uint32_t from = state; from < type->state_count; from++)
    for (uint32_t i = 0; i < type->states[from].edge_count; i++)
      if (type->states[from].edges[i].target == state) return from;
  return 0;
}

static bool explore_state(xs_heap *heap, xs_round *round, uint32_t context, const xs_type *type, uint32_t index) {
  const xs_state *state = &type->states[index];
  bool repeats = type->model == XS_MODEL_ONE_COUNTER && (state->indexed || state->wildcard);
  xs_repetition repetition = {context, index, repeats ? find_way_back(type, index) : 0, NULL, 0};
  /* A wildcard takes every tag, so it is a repetition only in an open element that has no other particle. */
  bool is_alone = type->state_count == 2 && context < round->open_count;
  if (repetition.previous && state->wildcard && is_alone && !add_repetition(heap, round, repetition)) return false;
  for (uint32_t i = 0; i < state->candidate_count; i++) {
    repetition.element = state->candidates[i].element;
    if (repetition.previous && !add_repetition(heap, round, repetition)) return false;
    if (context_count(round) < MOST_CONTEXTS &&
        may_hold_runs(round, repetition.element, repetition.element->type, false) &&
        !add_context(heap, round, repetition.element, repetition.element->type, context + 1))
      return false;
  }
  return true;
}

/* Breadth first, each type in the first context that has it. */
static bool explore(xs_heap *heap, xs_round *round) {
  xs_map_clear(heap, &round->seen_types);
  for (uint32_t i = 0; i < context_count(round); i++) {
    const xs_type *type = XS_ITEMS(xs_context, round->contexts)[i].type;
    bool *seen =
        xs_map_add(heap, &round->seen_types, (xs_string){(const char *)&type, sizeof(const xs_type *)}, sizeof *seen);
    if (!seen) return false;
    if (*seen) continue;
    *seen = true;
    for (uint32_t state = 1; state < type->state_count; state++)
      if (!explore_state(heap, round, i, type, state)) return false;
  }
  return true;
}

static bool index_repetitions(xs_heap *heap, xs_round *round) {
  xs_map_clear(heap, &round->repetitions_by_name);
  for (uint32_t i = (uint32_t)XS_ITEM_COUNT(xs_repetition, round->repetitions); i > 0; i--) {
    xs_repetition *repetition = &XS_ITEMS(xs_repetition, round->repetitions)[i - 1];
    uint32_t *first = xs_map_add(heap, &round->repetitions_by_name,
                                 repetition->element ? repetition->element->name.local : XS_STR(""), sizeof *first);
    if (!first) return false;
    repetition->next = *first;
    *first = i;
  }
  return true;
}

/* The open element below this one, if runs may stand in it. */
static const xs_frame *next_open_context(const xs_validator *validator, const xs_round *round, const xs_frame *frame) {
  if (frame == validator->frame) return NULL;
  frame = frame->child;
  return may_hold_runs(round, frame->element, frame->type, frame->depth == 1) ? frame : NULL;
}

/* Most rounds begin where the last did, and to explore a large schema takes longer than to parse a chunk. */
static bool is_explored_from_here(const xs_validator *validator, const xs_round *round) {
  const xs_frame *frame = validator->document_frame;
  for (size_t i = 0; round->is_explored && i < round->open_count; i++) {
    const xs_context *context = &XS_ITEMS(xs_context, round->contexts)[i];
    frame = next_open_context(validator, round, frame);
    if (!frame || frame->type != context->type || (frame->element->id ? frame->element : NULL) != context->element)
      return false;
  }
  return round->is_explored && !next_open_context(validator, round, frame);
}

static bool explore_from_here(const xs_validator *validator, xs_round *round) {
  round->is_explored = false;
  round->contexts.size = round->repetitions.size = 0;
  for (const xs_frame *frame = next_open_context(validator, round, validator->document_frame);
       frame && context_count(round) < MOST_CONTEXTS; frame = next_open_context(validator, round, frame))
    if (!add_context(validator->heap, round, frame->element, frame->type, (uint32_t)context_count(round))) return false;
  round->open_count = context_count(round);
  round->is_explored = explore(validator->heap, round) && index_repetitions(validator->heap, round);
  return round->is_explored;
}

static bool copy_bindings(xs_validator *validator, xs_round *round) {
  uint32_t count = xs_binding_count(&validator->namespaces);
  round->bindings.size = 0;
  round->strings.heap = validator->heap;
  xs_arena_clear(&round->strings);
  for (uint32_t i = XS_FIXED_BINDINGS; i < count && i < MOST_BINDINGS; i++) {
    const xs_binding *binding = xs_binding_at(&validator->namespaces, i);
    xs_name *copy = xs_buffer_push(validator->heap, &round->bindings, sizeof *copy);
    if (!copy) return false;
    *copy = (xs_name){binding->uri, binding->prefix};
    if (!xs_arena_copy(&round->strings, &copy->ns) || !xs_arena_copy(&round->strings, &copy->local)) return false;
  }
  return true;
}

bool xs_round_begin(xs_validator *validator, xs_round *round) {
  round->schema = validator->schema;
  round->options = validator->options;
  round->end = validator->xml.end;
  round->width = validator->cursor.width;
  round->seeded.seed = validator->heap->seed;
  round->counts_lines = !validator->document.borrowable_size;
  /* Events are delivered while the buffer is still at hand. */
  round->borrowable = validator->builds ? validator->document.borrowable : (uintptr_t)validator->xml.start;
  round->borrowable_size =
      validator->builds ? validator->document.borrowable_size : (size_t)(round->end - validator->xml.start);
  return (is_explored_from_here(validator, round) || explore_from_here(validator, round)) &&
         copy_bindings(validator, round);
}

void xs_round_free(xs_heap *heap, xs_round *round) {
  xs_buffer_free(heap, &round->contexts);
  xs_buffer_free(heap, &round->repetitions);
  xs_buffer_free(heap, &round->bindings);
  xs_map_free(heap, &round->seen_types);
  xs_map_free(heap, &round->repetitions_by_name);
  xs_arena_free(&round->strings);
}
