/* Loads a content model, and checks that it fills its type's struct from top to bottom.
   SPDX-License-Identifier: MIT-0 */
#include "xs_loader.h"

enum { STATE_IS_ACCEPTING = 1, STATE_IS_INDEXED = 2, STATE_IS_COUNTED = 4, STATE_FLAGS = 8 };

static xs_edge *load_edges(xs_loader *loader, const xs_type *type, uint32_t count) {
  xs_edge *edges = XS_TABLE(loader, count, xs_edge);
  for (uint32_t i = 0; i < count; i++) {
    edges[i].target = 1 + xs_load_below(loader, type->state_count - 1);
    if (type->model != XS_MODEL_COUNTER_SETS) continue;
    uint32_t counting = xs_load_below(loader, 2 * (UINT8_MAX + 1));
    edges[i].kept = (uint8_t)(counting / 2);
    edges[i].repeats = counting % 2;
    xs_demand(loader, edges[i].kept || !edges[i].repeats, "an edge repeats no counter");
  }
  return edges;
}

static xs_bounds load_occurrences(xs_loader *loader) {
  xs_bounds bounds = xs_load_bounds(loader);
  xs_demand(loader, bounds.max && bounds.min <= bounds.max, "no count lies between two bounds");
  return bounds;
}

static void load_counters(xs_loader *loader, xs_state *state) {
  state->counter_count = (uint8_t)xs_load_below(loader, UINT8_MAX + 1);
  xs_bounds *counters = XS_TABLE(loader, state->counter_count, xs_bounds);
  for (uint32_t i = 0; i < state->counter_count; i++) counters[i] = load_occurrences(loader);
  state->counters = counters;
}

static bool field_takes(const xs_field *field, const xs_element *element) {
  if (field->form == XS_FORM_ANY) return true;
  for (const xs_test *test = element->alternatives; test; test = xs_next_test(test))
    if (test->type && test->type != element->type) return false;
  return field->type->is_complex ? element->type == field->type : !element->type->is_complex;
}

/* Counters of names are numbered as they come, within each state in any order. */
static void load_candidates(xs_loader *loader, xs_type *type, xs_state *state) {
  state->candidate_count = xs_load_count(loader);
  xs_candidate *candidates = XS_TABLE(loader, state->candidate_count, xs_candidate);
  uint64_t most_counters =
      type->model == XS_MODEL_ALL ? 0 : (uint64_t)type->name_counter_count + state->candidate_count;
  for (uint32_t i = 0; i < state->candidate_count; i++) {
    candidates[i].element = &loader->schema->elements[xs_load_below(loader, loader->schema->element_count)];
    candidates[i].name_counter = xs_load_below(loader, most_counters + 1);
    xs_demand(loader,
              !xs_is_all(type) || !candidates[i].name_counter || candidates[i].name_counter >= type->state_count,
              "a name has the counter of a member");
    if (candidates[i].name_counter > type->name_counter_count) type->name_counter_count = candidates[i].name_counter;
    xs_demand(loader, field_takes(&type->fields[state->slot], candidates[i].element),
              "a field cannot hold its element");
  }
  state->candidates = candidates;
}

/* Text joins the open array, so in mixed content every child lies in an array that takes text. */
static bool lies_with_text(xs_loader *loader, const xs_type *type, const xs_field *field) {
  xs_spend(loader, type->field_count);
  for (uint32_t i = 0; i < type->field_count; i++)
    if (type->fields[i].role == XS_FIELD_TEXT && type->fields[i].array == field->array) return true;
  return false;
}

static void load_particle(xs_loader *loader, xs_type *type, xs_state *state, uint32_t flags) {
  state->slot = xs_load_below(loader, type->field_count);
  const xs_field *field = &type->fields[state->slot];
  xs_demand(loader, field->role == XS_FIELD_ELEMENT, "a child has the field of something else");
  xs_demand(loader, type->content != XS_MIXED || field->is_open || lies_with_text(loader, type, field),
            "a child lies apart from mixed text");
  if (flags & STATE_IS_COUNTED) state->occurs = load_occurrences(loader);
  if (type->model == XS_MODEL_COUNTER_SETS) load_counters(loader, state);
  load_candidates(loader, type, state);
  if (state->candidate_count) return;
  state->wildcard = xs_load_wildcard(loader);
  xs_demand(loader, state->wildcard && field->form == XS_FORM_ANY, "a particle takes nothing that its field holds");
}

static void load_state(xs_loader *loader, xs_type *type, xs_state *state, const xs_edge *edges, uint32_t edge_count) {
  bool is_start = state == type->states;
  uint32_t flags = xs_load_below(loader, is_start ? STATE_IS_INDEXED : STATE_FLAGS);
  state->accepting = flags & STATE_IS_ACCEPTING;
  state->indexed = flags & STATE_IS_INDEXED;
  uint32_t first = xs_load_below(loader, (uint64_t)edge_count + 1);
  state->edge_count = xs_load_below(loader, (uint64_t)(edge_count - first) + 1);
  state->edges = state->edge_count ? edges + first : NULL;
  if (!is_start) load_particle(loader, type, state, flags);
}

/* A field is filled once, and an array that has closed stays so. */
static bool fills_in_order(const xs_type *type, const xs_state *from, const xs_state *to) {
  const xs_field *before = &type->fields[from->slot], *after = &type->fields[to->slot];
  return (before->array && before->array == after->array) || before < after;
}

static void check_edges(xs_loader *loader, const xs_type *type, const xs_state *state) {
  xs_spend(loader, state->edge_count);
  for (uint32_t i = 0; i < state->edge_count; i++) {
    const xs_edge *edge = &state->edges[i];
    const xs_state *target = &type->states[edge->target];
    xs_demand(loader, !type->fields[target->slot].is_open, "an edge leads to open content");
    xs_demand(loader, edge->kept <= state->counter_count && edge->kept <= target->counter_count,
              "an edge keeps counters that there are not");
    xs_demand(loader, state == type->states || xs_is_all(type) || fills_in_order(type, state, target),
              "children come in another order than their fields");
  }
}

/* They come in any order, so they share one array or have a field each. */
static void check_members_of_all(xs_loader *loader, const xs_type *type) {
  for (uint32_t i = 2; i < type->state_count; i++) {
    const xs_state *before = &type->states[i - 1], *state = &type->states[i];
    xs_demand(
        loader,
        type->fields[before->slot].array == type->fields[state->slot].array && fills_in_order(type, before, state),
        "the members of an xs:all do not fit their fields");
  }
}

/* A field that is no array is filled once. */
static void check_counted_members(xs_loader *loader, const xs_type *type) {
  bool *is_taken = XS_SCRATCH(loader, type->field_count, bool);
  for (const xs_state *member = type->states + 1; member < type->states + type->state_count; member++) {
    xs_demand(loader, type->fields[member->slot].array || (!is_taken[member->slot] && member->occurs.max <= 1),
              "the members of an xs:all do not fit their fields");
    is_taken[member->slot] = true;
  }
}

static void check_open_content(xs_loader *loader, const xs_type *type) {
  for (const xs_state *state = type->states + 1; state < type->states + type->state_count; state++) {
    bool is_open = type->openness && state == xs_open_state(type);
    xs_demand(loader, type->fields[state->slot].is_open == is_open, "open content and its field do not go together");
  }
  const xs_state *open = xs_open_state(type);
  xs_demand(loader,
            !type->openness || (open->wildcard && !open->edge_count && !open->counter_count &&
                                open->slot == type->field_count - 1 && type->model != XS_MODEL_ALL),
            "open content has no state of its own");
}

void xs_load_model(xs_loader *loader, xs_type *type) {
  bool is_xsd11 = loader->schema->is_xsd11;
  type->model = (uint8_t)xs_load_below(loader, (is_xsd11 ? XS_MODEL_COUNTED_ALL : XS_MODEL_ALL) + 1);
  if (is_xsd11) type->openness = (uint8_t)xs_load_below(loader, XS_OPEN_SUFFIX + 1);
  type->state_count = 1 + xs_load_count(loader);
  if (xs_is_all(type)) type->name_counter_count = type->state_count - 1;
  uint32_t edge_count = xs_load_count(loader);
  const xs_edge *edges = load_edges(loader, type, edge_count);
  xs_state *states = XS_TABLE(loader, type->state_count, xs_state);
  type->states = states;
  for (uint32_t i = 0; i < type->state_count; i++) load_state(loader, type, &states[i], edges, edge_count);
  for (uint32_t i = 0; i < type->state_count; i++) check_edges(loader, type, &states[i]);
  check_open_content(loader, type);
  if (type->model == XS_MODEL_ALL) check_members_of_all(loader, type);
  if (type->model == XS_MODEL_COUNTED_ALL) check_counted_members(loader, type);
  if (type->name_counter_count > loader->schema->most_name_counters)
    loader->schema->most_name_counters = type->name_counter_count;
}
