/* The message of a test that has failed. SPDX-License-Identifier: MIT-0 */
#include "xs_evaluation.h"
#include "xs_report.h"

/* Sightings */

static void drop_sighting(xs_trace *trace, size_t index) {
  trace->count--;
  trace->has_gap = true;
  memmove(trace->sightings + index, trace->sightings + index + 1, (trace->count - index) * sizeof *trace->sightings);
}

static bool is_same_sighting(xs_sighting a, xs_sighting b) {
  if (a.node != b.node || !a.step != !b.step) return false;
  return !a.step || (a.step->variant == b.step->variant && xs_same(a.step->name.local, b.step->name.local));
}

void xs_add_sighting(xs_trace *trace, xs_sighting sighting) {
  const xs_operation *step = sighting.step;
  if (step && (!step->name.local.data || (step->variant > XS_AXIS_ATTRIBUTE && step->variant != XS_AXIS_DESCENDANT)))
    return;
  for (size_t i = 0; i < trace->count; i++)
    if (is_same_sighting(trace->sightings[i], sighting)) return;
  if (trace->count == XS_MOST_SIGHTINGS) drop_sighting(trace, XS_FIRST_SIGHTINGS);
  trace->sightings[trace->count++] = sighting;
}

/* That a step has found nodes goes without saying where another sighting starts from one of them. */
static bool is_implied(const xs_run *run, xs_sighting sighting) {
  for (size_t i = 0; sighting.step && i < run->trace->count; i++) {
    size_t other = run->trace->sightings[i].node;
    bool lies_within = other > sighting.node && other < run->nodes[sighting.node].end;
    if (lies_within && xs_same(run->nodes[other].name->local, sighting.step->name.local)) return true;
  }
  return false;
}

/* Texts */

void xs_add_test(xs_error *error, const xs_test *test) {
  xs_error_add(error, "\"%[");
  for (const char *p = test->text.data, *next = p; p < xs_end(test->text); p = next) {
    xs_next_character(&next, xs_end(test->text));
    xs_error_add(error, "%S", xs_span(p, next));
  }
  xs_error_add(error, "%]\"");
  if (test->source) xs_error_add(error, " (%S)", xs_str(test->source));
}

/* From the tested element, with the last few steps of a long one. */
static void add_node_path(xs_error *error, const xs_run *run, size_t index) {
  enum { MOST_STEPS = 4 };
  const xs_tree_node *steps[MOST_STEPS];
  size_t count = 0;
  for (; index != run->root && count < MOST_STEPS; index = run->nodes[index].parent)
    steps[count++] = &run->nodes[index];
  if (index != run->root) xs_error_add(error, ".../");
  if (!count) xs_error_add(error, ".");
  while (count--) {
    const xs_tree_node *node = steps[count];
    xs_error_add(error, node->sort == XS_SORT_ATTRIBUTE ? "@%S" : "%S",
                 node->sort == XS_SORT_TEXT ? XS_STR("text()") : node->name->local);
    if (node->index) xs_error_add(error, "[%u]", (uint64_t)node->index);
    if (count) xs_error_add(error, "/");
  }
}

static void add_step_sighting(xs_error *error, const xs_run *run, xs_sighting sighting) {
  xs_axis axis = sighting.step->variant;
  xs_error_add(error, sighting.count ? "%u " : "no ", (uint64_t)sighting.count);
  if (sighting.node != run->root || axis == XS_AXIS_DESCENDANT) {
    add_node_path(error, run, sighting.node);
    xs_error_add(error, axis == XS_AXIS_DESCENDANT ? "//" : "/");
  }
  xs_error_add(error, axis == XS_AXIS_ATTRIBUTE ? "@%S" : "%S", sighting.step->name.local);
}

static void add_value_sighting(xs_error *error, xs_run *run, size_t index) {
  add_node_path(error, run, index);
  if (run->nodes[index].is_nil)
    xs_error_add(error, " is nil");
  else
    xs_error_add(error, " = \"%S\"", xs_string_of(run, xs_item_of_node(index)));
}

static void add_sightings(xs_error *error, xs_run *run) {
  xs_trace *trace = run->trace;
  size_t shown = 0;
  for (size_t i = 0; i < trace->count; i++) {
    xs_sighting sighting = trace->sightings[i];
    if (i == XS_FIRST_SIGHTINGS && trace->has_gap && shown) xs_error_add(error, ", ...");
    if (is_implied(run, sighting)) continue;
    xs_error_add(error, shown++ ? ", " : ", with %(");
    if (sighting.step)
      add_step_sighting(error, run, sighting);
    else
      add_value_sighting(error, run, sighting.node);
  }
  if (shown) xs_error_add(error, "%)");
}

bool xs_refuse_element(xs_run *run, const xs_test *test, const char *at) {
  xs_validator *validator = run->validator;
  xs_trace trace = {0};
  xs_tree_mark mark = xs_tree_here(run->tree);
  run->trace = &trace;
  xs_run_test(run, test);
  const char *reason = run->halt == XS_HALT_ERROR ? run->reason : NULL;
  xs_error *error = xs_begin_invalid(validator, "assertion", at, test->source);
  xs_error_add(error, "<%S> fails the assertion ", validator->frame->element->name.local);
  xs_add_test(error, test);
  if (reason) xs_error_add(error, ": %s", reason);
  run->halt = XS_HALT_NONE;
  run->steps_left = UINT64_MAX;
  add_sightings(error, run);
  run->trace = NULL;
  xs_tree_rewind(run->tree, &mark);
  return xs_recover(validator);
}

bool xs_refuse_by_facet(xs_validator *validator, const xs_subject *subject, const xs_fault *fault) {
  xs_error *error = xs_begin_invalid(validator, "assertion", subject->at, fault->test->source);
  bool of_item = subject->type->kind == XS_LIST && fault->type != subject->type;
  xs_error_add(error, "%s%S must pass the assertion ", of_item ? "each item of " : "", subject->name->local);
  xs_add_test(error, fault->test);
  xs_error_add(error, ", but is \"%(%S%)\"", fault->text);
  if (fault->reason) xs_error_add(error, ": %s", fault->reason);
  return xs_recover(validator);
}
