/* Says which elements were expected. SPDX-License-Identifier: MIT-0 */
#include "xs_content.h"
#include "xs_near_name.h"
#include "xs_report.h"

enum { MOST_LISTED = 8 };

typedef struct listing {
  const xs_name *found;    /* or NULL for an end tag */
  const xs_name *namesake; /* a listed name that differs from it in the namespace alone */
  const xs_name *names[MOST_LISTED];
  const xs_wildcard *wildcard;
  xs_near_name near;
  size_t count; /* of all names, listed or not */
} listing;

static void list(listing *names, const xs_element *element) {
  if (!XS_HAS(EXPLANATIONS)) return;
  if (element->is_abstract) return;
  if (names->found && xs_same(names->found->local, element->name.local) && !xs_same(names->found->ns, element->name.ns))
    names->namesake = &element->name;
  if (names->found) xs_weigh_name(&names->near, names->found->local, element->name.local);
  for (size_t i = 0; i < names->count && i < MOST_LISTED; i++)
    if (xs_same(names->names[i]->local, element->name.local)) return;
  if (names->count++ < MOST_LISTED) names->names[names->count - 1] = &element->name;
}

static bool has_edge_to(const xs_state *state, uint32_t target) {
  for (uint32_t e = 0; e < state->edge_count; e++)
    if (state->edges[e].target == target) return true;
  return false;
}

/* States are in the order of their particles. Returns `from` if no edge leads further. */
static uint32_t farthest_target(const xs_type *type, uint32_t from) {
  uint32_t farthest = from;
  for (uint32_t e = 0; e < type->states[from].edge_count; e++)
    if (type->states[from].edges[e].target > farthest) farthest = type->states[from].edges[e].target;
  return farthest;
}

/* A child is optional if the quickest way on from it only reaches one that could have come at once. */
static bool is_required_next(const xs_frame *frame, uint32_t target) {
  const xs_type *type = frame->type;
  if (xs_is_all(type)) return frame->name_counters[target - 1] < type->states[target].occurs.min;
  if (!XS_HAS(EXPLANATIONS) || xs_may_end(frame)) return false;
  uint32_t last = farthest_target(type, frame->state);
  while (target < last && !type->states[target].accepting) {
    uint32_t next = farthest_target(type, target);
    if (next == target || has_edge_to(&type->states[frame->state], next)) return false;
    target = next;
  }
  return true;
}

static void list_some_followers(listing *names, const xs_frame *frame, bool required) {
  const xs_state *state = &frame->type->states[frame->state];
  for (uint32_t e = 0; e < state->edge_count; e++) {
    const xs_edge *edge = &state->edges[e];
    const xs_state *target = &frame->type->states[edge->target];
    if (!xs_may_follow(frame, edge) || is_required_next(frame, edge->target) != required) continue;
    if (target->wildcard) names->wildcard = target->wildcard;
    for (uint32_t i = 0; i < target->candidate_count; i++) list(names, target->candidates[i].element);
  }
}

/* What is required comes first, so that it is never among those that are only counted. */
static void list_followers(listing *names, const xs_frame *frame) {
  list_some_followers(names, frame, true);
  if (!xs_is_all(frame->type) || names->found) list_some_followers(names, frame, false);
  if (names->found && !names->wildcard && xs_may_take_open(frame))
    names->wildcard = xs_open_state(frame->type)->wildcard;
}

static void add_wildcard(xs_error *error, const xs_schema *schema, const xs_wildcard *wildcard) {
  xs_error_add(error, wildcard->count ? "an element %s" : "any element", wildcard->negated ? "outside" : "of");
  for (uint32_t i = 0; i < wildcard->count; i++)
    xs_error_add(error, "%s {%S}", i ? "," : "", schema->namespaces[wildcard->namespaces[i]]);
  if (XS_HAS(XSD11) && wildcard->excluded_count) xs_error_add(error, " that notQName allows");
}

static void add_separator(xs_error *error, size_t index, size_t count) {
  if (index) xs_error_add(error, index + 1 == count ? " or " : ", ");
}

static void add_listing(xs_error *error, const xs_schema *schema, const listing *names, const xs_name *end_tag) {
  if (!XS_HAS(EXPLANATIONS)) {
    xs_error_add(error, "expected something else");
    return;
  }
  size_t listed = names->count < MOST_LISTED ? names->count : MOST_LISTED, index = 0;
  size_t count = listed + (names->count > listed) + (names->wildcard != NULL) + (end_tag != NULL);
  xs_error_add(error, count ? "expected %[" : "expected %[nothing that can be valid");
  for (; index < listed; index++) {
    add_separator(error, index, count);
    xs_error_add(error, "<%S>", names->names[index]->local);
  }
  if (names->count > listed) {
    add_separator(error, index++, count);
    xs_error_add(error, "one of %u more", (uint64_t)(names->count - listed));
  }
  if (names->wildcard) {
    add_separator(error, index++, count);
    add_wildcard(error, schema, names->wildcard);
  }
  if (end_tag) {
    add_separator(error, index, count);
    xs_error_add(error, "</%S>", end_tag->local);
  }
  xs_error_add(error, "%]");
}

static void add_namespace(xs_error *error, xs_string uri) {
  xs_error_add(error, uri.size ? " in the namespace \"%S\"" : " in no namespace", uri);
}

static bool refuse_element(xs_validator *validator, const char *rule, const char *at, const listing *names,
                           const xs_name *end_tag) {
  xs_error *error = xs_begin_invalid(validator, rule, at, validator->frame->element->source);
  if (names->namesake) {
    xs_error_add(error, "expected %[<%S>", names->namesake->local);
    add_namespace(error, names->namesake->ns);
    xs_error_add(error, "%]");
  } else {
    add_listing(error, validator->schema, names, end_tag);
  }
  xs_error_add(error, ", found %(<%S>", names->found->local);
  if (names->namesake || names->wildcard) add_namespace(error, names->found->ns);
  xs_error_add(error, "%)");
  if (!names->namesake && names->count > 1) xs_add_near_name(error, &names->near);
  return xs_recover(validator);
}

bool xs_refuse_child(xs_validator *validator, const xs_name *name, const char *at) {
  const xs_frame *frame = validator->frame;
  bool has_children = frame->type->states && !(frame->flags & (XS_FRAME_NIL | XS_FRAME_UNORDERED));
  listing names = {.found = name};
  if (frame->type->states && frame->flags & XS_FRAME_UNORDERED && !(frame->flags & XS_FRAME_NIL))
    return xs_invalid(validator, "unexpected-element", at, frame->element->source, "<%S> has no child %(<%N>%)",
                      frame->element->name.local, name);
  if (has_children) list_followers(&names, frame);
  return refuse_element(validator, "unexpected-element", at, &names,
                        !has_children || xs_may_end(frame) ? &frame->element->name : NULL);
}

bool xs_refuse_root(xs_validator *validator, const xs_name *name, const char *at) {
  const xs_schema *schema = validator->schema;
  listing names = {.found = name};
  for (uint32_t i = 0; i < schema->global_element_count; i++)
    if (schema->global_elements[i].element->is_root) list(&names, schema->global_elements[i].element);
  return refuse_element(validator, "unknown-root", at, &names, NULL);
}

bool xs_refuse_end(xs_validator *validator, const char *at) {
  const xs_frame *frame = validator->frame;
  listing names = {0};
  list_followers(&names, frame);
  xs_error *error = xs_begin_invalid(validator, "missing-element", at, frame->element->source);
  add_listing(error, validator->schema, &names, NULL);
  xs_error_add(error, ", found %(</%S>%)", frame->element->name.local);
  return xs_recover(validator);
}
