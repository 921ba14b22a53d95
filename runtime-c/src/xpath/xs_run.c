/* The start and the end of a run, its limits, and its memory. SPDX-License-Identifier: MIT-0 */
#include "xs_evaluation.h"

enum { DEFAULT_ASSERTION_STEPS = 100 * 1000 * 1000 };

static uint64_t step_limit_of(const xs_run *run) {
  size_t wanted = run->validator->options.max_assertion_steps;
  return wanted ? wanted : DEFAULT_ASSERTION_STEPS;
}

void xs_aim_at_value(xs_run *run, xs_validator *validator, const xs_simple *type, const xs_value *value) {
  run->validator = validator;
  run->tree = validator->tree;
  run->nodes = xs_tree_nodes(run->tree);
  run->root = 0;
  run->has_root = false;
  run->value = value;
  run->value_type = type;
  run->trace = NULL;
}

void xs_aim_at_element(xs_run *run, xs_validator *validator, size_t root) {
  const xs_tree_node *node = &xs_tree_nodes(validator->tree)[root];
  xs_aim_at_value(run, validator, node->type, node->value);
  run->root = root;
  run->has_root = true;
}

bool xs_run_test(xs_run *run, const xs_test *test) {
  xs_tree *tree = run->tree;
  xs_tree_mark mark = xs_tree_here(tree);
  xs_focus focus = {xs_item_of_node(run->root), run->has_root, run->has_root, NULL};
  run->steps_left = step_limit_of(run);
  run->halt = XS_HALT_NONE;
  tree->items.size = tree->text.size = 0;
  bool holds = xs_holds(run, test->program, &focus);
  if (tree->used != mark.used) xs_tree_rewind(tree, &mark);
  return holds && !run->halt;
}

bool xs_halt_run(xs_run *run, xs_halt halt) {
  if (!run->halt) run->halt = halt;
  run->steps_left = 0;
  return false;
}

bool xs_raise(xs_run *run, const char *reason) {
  if (!run->halt) run->reason = reason;
  return xs_halt_run(run, XS_HALT_ERROR);
}

bool xs_refuse_run(const xs_run *run, const xs_test *test, const char *at) {
  xs_error *error = &run->validator->error;
  if (run->halt == XS_HALT_STEPS)
    xs_fail(error, XS_LIMIT, "assertion-steps", at, "more than max_assertion_steps (%u) are", step_limit_of(run));
  else if (run->halt == XS_HALT_DIGITS)
    xs_fail(error, XS_LIMIT, "value-range", at, "a number of more than %u digits, or a time out of range, is",
            (uint64_t)XS_DECIMAL_DIGITS);
  else if (run->tree->is_past_limit)
    xs_fail(error, XS_LIMIT, "assertion-memory", at, "more than max_assertion_memory (%u bytes) is",
            (uint64_t)run->tree->limit);
  else
    return xs_out_of_memory(run->validator);
  xs_error_add(error, " needed for the test ");
  xs_add_test(error, test);
  error->source = test->source;
  return false;
}

/* Memory */

void *xs_push_bytes(xs_run *run, xs_buffer *buffer, size_t size) {
  xs_tree *tree = run->tree;
  if (run->halt) return NULL;
  tree->is_past_limit = buffer->size >= tree->limit || size > tree->limit;
  void *room = tree->is_past_limit ? NULL : xs_buffer_push(tree->heap, buffer, size);
  if (!room) xs_halt_run(run, XS_HALT_MEMORY);
  return room;
}

void *xs_run_memory(xs_run *run, size_t size) {
  void *memory = run->halt ? NULL : xs_tree_take(run->tree, size);
  if (!memory) xs_halt_run(run, XS_HALT_MEMORY);
  return memory;
}

void xs_close_gap(xs_run *run, size_t start, size_t end) {
  size_t count = xs_height(run) - end;
  xs_item *items = xs_stack(run);
  for (size_t i = 0; i < count; i++) items[start + i] = items[end + i];
  xs_cut(run, start + count);
}

xs_item xs_new_atom(xs_run *run, xs_value value, const xs_simple *type) {
  xs_value *copy = xs_run_memory(run, sizeof *copy);
  if (!copy) copy = &run->spare;
  *copy = value;
  xs_apply_xsd11(copy);
  return xs_atom(copy, type);
}

xs_item xs_truth_item(bool truth) {
  static const xs_value truths[] = {{.kind = XS_BOOLEAN, .boolean = false}, {.kind = XS_BOOLEAN, .boolean = true}};
  return xs_atom(&truths[truth], XS_TYPE(boolean));
}

xs_item xs_decimal_item(xs_run *run, xs_decimal number, bool is_integer) {
  return xs_new_atom(run, (xs_value){.kind = XS_DECIMAL, .decimal = number},
                     is_integer ? XS_TYPE(integer) : XS_TYPE(decimal));
}

xs_item xs_integer_item(xs_run *run, int64_t number) { return xs_decimal_item(run, xs_decimal_make(number, 0), true); }

xs_item xs_floating_item(xs_run *run, double number, xs_kind kind) {
  if (kind == XS_FLOAT) return xs_new_atom(run, (xs_value){.kind = XS_FLOAT, .float32 = (float)number}, XS_TYPE(float));
  return xs_new_atom(run, (xs_value){.kind = XS_DOUBLE, .float64 = number}, XS_TYPE(double));
}

xs_item xs_text_item(xs_run *run, xs_string text, const xs_simple *type) {
  return xs_new_atom(run, (xs_value){.kind = type->kind, .string = text}, type);
}

void xs_push_text(xs_run *run, xs_string text) {
  char *room = text.size && xs_take_steps_for(run, text) ? xs_push_bytes(run, &run->tree->text, text.size) : NULL;
  if (room) xs_copy_bytes(room, text);
}

void xs_push_character(xs_run *run, uint32_t code_point) {
  char bytes[XS_LONGEST_CHARACTER];
  xs_push_text(run, (xs_string){bytes, xs_encode_utf8(code_point, bytes)});
}

xs_string xs_pop_text(xs_run *run, size_t start) {
  xs_buffer *stack = &run->tree->text;
  size_t size = stack->size - start;
  char *copy = size ? xs_run_memory(run, size) : NULL;
  stack->size = start;
  return copy ? (xs_string){memcpy(copy, stack->data + start, size), size} : XS_STR("");
}
