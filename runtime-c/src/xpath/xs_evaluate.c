/* Walks a program. SPDX-License-Identifier: MIT-0 */
#include "xs_functions.h"

bool xs_has_focus(xs_run *run, const xs_focus *focus) {
  return XS_LIKELY(focus->size) || xs_raise(run, "a facet has no context item, only $value");
}

/* Operands */

static bool pop_one(xs_run *run, size_t start, xs_item *item) {
  size_t count = xs_height(run) - start;
  xs_cut(run, start);
  if (count > 1) xs_raise(run, "several items stand where one is needed");
  if (count != 1 || run->halt) return false;
  *item = xs_stack(run)[start];
  return true;
}

bool xs_one_item(xs_run *run, const xs_operation *operation, const xs_focus *focus, xs_item *item) {
  size_t start = xs_height(run);
  xs_evaluate(run, operation, focus);
  return pop_one(run, start, item);
}

bool xs_one_atom(xs_run *run, const xs_operation *operation, const xs_focus *focus, xs_item *atom) {
  if (operation->code == XS_OP_LITERAL) {
    *atom = xs_atom(operation->constant, xs_atom_type(operation->type));
    return !run->halt;
  }
  size_t start = xs_height(run);
  xs_evaluate_atoms(run, operation, focus);
  return pop_one(run, start, atom);
}

bool xs_one_node(xs_run *run, const xs_operation *operation, const xs_focus *focus, size_t *node) {
  xs_item item;
  if (!xs_one_item(run, operation, focus, &item)) return false;
  if (item.value) return xs_raise(run, "a value stands where a node is needed");
  *node = item.node;
  return true;
}

bool xs_one_number(xs_run *run, const xs_operation *operation, const xs_focus *focus, xs_item *number) {
  if (!xs_one_atom(run, operation, focus, number)) return false;
  if (xs_is_untyped(*number)) return xs_cast(run, number, XS_TYPE(double));
  return xs_is_number(*number) || xs_raise(run, "a value of another type stands where a number is needed");
}

bool xs_one_integer(xs_run *run, const xs_operation *operation, const xs_focus *focus, int64_t *number) {
  xs_item atom;
  if (!xs_one_atom(run, operation, focus, &atom)) return false;
  if (xs_is_untyped(atom) && !xs_cast(run, &atom, XS_TYPE(integer))) return false;
  if (!xs_is_integer(atom)) return xs_raise(run, "a value of another type stands where an integer is needed");
  return xs_decimal_to_int64(xs_exact_number(atom.value), 0, number) || xs_halt_run(run, XS_HALT_DIGITS);
}

/* Truth */

bool xs_pop_truth(xs_run *run, size_t start) {
  size_t count = xs_height(run) - start;
  xs_cut(run, start);
  if (!count) return false;
  xs_item first = xs_stack(run)[start];
  if (!first.value) return true;
  if (count > 1) return xs_raise(run, "several values are neither true nor false");
  if (xs_is_text(first)) return first.value->string.size > 0;
  if (first.value->kind != XS_BOOLEAN && !xs_is_number(first))
    return xs_raise(run, "a value of this type is neither true nor false");
  return xs_cast(run, &first, XS_TYPE(boolean)) && first.value->boolean;
}

/* Whether the second operand has this truth for any item of the first. */
static XS_NOINLINE bool finds_truth(xs_run *run, const xs_operation *operation, const xs_focus *focus, bool wanted) {
  size_t start = xs_height(run);
  xs_evaluate(run, &operation->operands[0], focus);
  xs_variable variable = {.outer = focus->variables};
  xs_focus inner = *focus;
  inner.variables = &variable;
  xs_tree_mark mark = xs_tree_here(run->tree);
  bool is_found = false;
  for (size_t i = start, end = xs_height(run); i < end && !is_found && !run->halt; i++) {
    variable.item = xs_stack(run)[i];
    is_found = xs_holds(run, &operation->operands[1], &inner) == wanted;
    xs_tree_rewind(run->tree, &mark);
  }
  xs_cut(run, start);
  return is_found;
}

static bool allows_count(xs_occurrence occurrence, size_t count) {
  if (count == 1 || occurrence == XS_OCCURS_FREELY) return true;
  return occurrence == (count ? XS_OCCURS_AT_LEAST_ONCE : XS_OCCURS_AT_MOST_ONCE);
}

static XS_NOINLINE bool is_instance(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  size_t start = xs_height(run);
  xs_evaluate(run, operation->operands, focus);
  bool passes = allows_count(operation->variant, xs_height(run) - start);
  for (size_t i = start; passes && i < xs_height(run); i++) passes = xs_item_passes(run, operation, xs_stack(run)[i]);
  xs_cut(run, start);
  return passes;
}

static XS_NOINLINE bool is_castable(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  size_t start = xs_height(run);
  xs_evaluate_atoms(run, operation->operands, focus);
  size_t count = xs_height(run) - start;
  xs_cut(run, start);
  if (count != 1) return allows_count(operation->variant, count);
  xs_item atom = xs_stack(run)[start];
  return xs_try_cast(run, &atom, xs_atom_type(operation->type));
}

static XS_NOINLINE bool holds_by_items(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  size_t start = xs_height(run);
  xs_evaluate(run, operation, focus);
  return xs_pop_truth(run, start);
}

static XS_NOINLINE bool holds_by_comparison(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  bool is_empty = false;
  return xs_compare_operands(run, operation, focus, &is_empty);
}

static XS_NOINLINE bool any_has_truth(xs_run *run, const xs_operation *operation, const xs_focus *focus, bool wanted) {
  for (const xs_operation *operand = operation->operands, *end = operand + operation->operand_count; operand != end;
       operand++)
    if (xs_holds(run, operand, focus) == wanted) return true;
  return false;
}

bool xs_holds(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  if (!xs_take_steps(run, 1)) return false;
  const xs_operation *operands = operation->operands;
  switch (operation->code) {
    case XS_OP_OR: return any_has_truth(run, operation, focus, true);
    case XS_OP_AND: return !any_has_truth(run, operation, focus, false);
    case XS_OP_NOT: return !xs_holds(run, operands, focus);
    case XS_OP_IF: return xs_holds(run, &operands[xs_holds(run, operands, focus) ? 1 : 2], focus);
    case XS_OP_SOME: return finds_truth(run, operation, focus, true);
    case XS_OP_EVERY: return !finds_truth(run, operation, focus, false);
    case XS_OP_COMPARE_VALUES:
    case XS_OP_COMPARE_ANY:
    case XS_OP_COMPARE_NODES: return holds_by_comparison(run, operation, focus);
    case XS_OP_CASTABLE: return is_castable(run, operation, focus);
    case XS_OP_INSTANCE_OF: return is_instance(run, operation, focus);
    case XS_OP_LITERAL:
      return operation->constant->kind == XS_BOOLEAN ? operation->constant->boolean
                                                     : holds_by_items(run, operation, focus);
    default: return holds_by_items(run, operation, focus);
  }
}

/* Items */

static void push_variable(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  const xs_variable *variable = focus->variables;
  for (unsigned i = 0; variable && i < operation->variant; i++) variable = variable->outer;
  if (variable) xs_push(run, variable->item);
}

static XS_NOINLINE void push_for_each(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  size_t start = xs_height(run);
  xs_evaluate(run, &operation->operands[0], focus);
  size_t end = xs_height(run);
  xs_variable variable = {.outer = focus->variables};
  xs_focus inner = *focus;
  inner.variables = &variable;
  for (size_t i = start; i < end && !run->halt; i++) {
    variable.item = xs_stack(run)[i];
    xs_evaluate(run, &operation->operands[1], &inner);
  }
  xs_close_gap(run, start, end);
}

static XS_NOINLINE void push_range(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  int64_t first = 0, last = 0;
  if (!xs_one_integer(run, &operation->operands[0], focus, &first) ||
      !xs_one_integer(run, &operation->operands[1], focus, &last))
    return;
  for (int64_t number = first; number <= last && xs_take_steps(run, 1); number++) {
    xs_push(run, xs_integer_item(run, number));
    if (number == last) break;
  }
}

static XS_NOINLINE void push_calculation(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  xs_item a, b;
  if (xs_one_atom(run, &operation->operands[0], focus, &a) && xs_one_atom(run, &operation->operands[1], focus, &b) &&
      xs_calculate(run, operation->variant, &a, b))
    xs_push(run, a);
}

static XS_NOINLINE void push_cast(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  xs_item atom;
  if (!xs_one_atom(run, operation->operands, focus, &atom)) {
    if (operation->variant == XS_OCCURS_ONCE) xs_raise(run, "there is no value to cast");
  } else if (xs_cast(run, &atom, xs_atom_type(operation->type))) {
    xs_push(run, atom);
  }
}

static XS_NOINLINE void push_comparison(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  bool is_empty = false, holds = xs_compare_operands(run, operation, focus, &is_empty);
  if (!is_empty) xs_push(run, xs_truth_item(holds));
}

static XS_NOINLINE void push_other(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  const xs_operation *operands = operation->operands;
  switch (operation->code) {
    case XS_OP_LITERAL: xs_push(run, xs_atom(operation->constant, xs_atom_type(operation->type))); break;
    case XS_OP_SEQUENCE:
      for (uint32_t i = 0; i < operation->operand_count; i++) xs_evaluate(run, &operands[i], focus);
      break;
    case XS_OP_FOCUS:
      if (xs_has_focus(run, focus)) xs_push(run, focus->item);
      break;
    case XS_OP_VARIABLE: push_variable(run, operation, focus); break;
    case XS_OP_VALUE:
      if (run->has_root) xs_note_sighting(run, NULL, run->root, 0);
      if (run->value) xs_push_typed(run, run->value, run->value_type);
      break;
    case XS_OP_DOCUMENT: xs_raise(run, "a test sees no document, so its paths cannot start with /"); break;
    case XS_OP_IF: xs_evaluate(run, &operands[xs_holds(run, operands, focus) ? 1 : 2], focus); break;
    default: xs_push(run, xs_truth_item(xs_holds(run, operation, focus))); break;
  }
}

void xs_evaluate(xs_run *run, const xs_operation *operation, const xs_focus *focus) {
  if (!xs_take_steps(run, 1)) return;
  switch (operation->code) {
    case XS_OP_STEP: xs_evaluate_step(run, operation, focus); break;
    case XS_OP_PATH: xs_evaluate_path(run, operation, focus); break;
    case XS_OP_FILTER: xs_evaluate_filter(run, operation, focus); break;
    case XS_OP_FOR: push_for_each(run, operation, focus); break;
    case XS_OP_COMPARE_VALUES:
    case XS_OP_COMPARE_NODES: push_comparison(run, operation, focus); break;
    case XS_OP_RANGE: push_range(run, operation, focus); break;
    case XS_OP_CALCULATE: push_calculation(run, operation, focus); break;
    case XS_OP_UNION:
    case XS_OP_INTERSECT:
    case XS_OP_EXCEPT: xs_combine_nodes(run, operation, focus); break;
    case XS_OP_CAST: push_cast(run, operation, focus); break;
    case XS_OP_CALL: xs_functions[operation->variant].call(run, operation, focus); break;
    default: push_other(run, operation, focus); break;
  }
}
