/* Functions on sequences. SPDX-License-Identifier: MIT-0 */
#include "xs_functions.h"

void xs_call_boolean(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_push(run, xs_truth_item(xs_holds(run, call->operands, focus)));
}

/* count, exists and empty */
void xs_call_count(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  size_t start = xs_height(run);
  xs_evaluate(run, call->operands, focus);
  size_t count = xs_height(run) - start;
  xs_cut(run, start);
  xs_push(run, call->variant == XS_FN_COUNT ? xs_integer_item(run, (int64_t)count)
                                            : xs_truth_item(!count == (call->variant == XS_FN_EMPTY)));
}

/* position and last */
void xs_call_position(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  if (xs_has_focus(run, focus))
    xs_push(run, xs_integer_item(run, (int64_t)(call->variant == XS_FN_LAST ? focus->size : focus->position)));
}

void xs_call_data(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_evaluate_atoms(run, call->operands, focus);
}

static bool are_equal_atoms(xs_run *run, xs_item a, xs_item b) {
  xs_order order = XS_UNORDERED;
  return xs_try_order(run, a, b, false, &order) && order == XS_EQUAL;
}

/* The same for atoms that are equal. `kind` is the one to which numbers are promoted. The steps bound what collisions
   can cost, so the seed may be fixed. */
static uint64_t hash_of_atom(xs_run *run, xs_item atom, xs_kind kind) {
  const xs_value *value = atom.value;
  uint64_t key = 0;
  if (xs_is_text(atom) || value->kind >= XS_HEX_BINARY) {
    xs_string bytes = value->kind >= XS_QNAME ? value->name.local : value->string;
    return xs_take_steps_for(run, bytes) ? xs_hash(0, bytes) : 0;
  }
  if (xs_is_number(atom) && !xs_is_nan_item(atom)) key = xs_magnitude_bits(xs_promoted(atom, kind));
  if (value->kind == XS_DATE || value->kind == XS_DATE_TIME) key = (uint64_t)xs_value_to_unix(value);
  if (value->kind == XS_DURATION) key = (uint64_t)value->duration.seconds + (uint64_t)value->duration.months;
  return xs_hash(0, XS_BYTES_OF(key));
}

void xs_call_distinct_values(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  size_t start = xs_height(run), kept = start, capacity = 2;
  xs_evaluate_atoms(run, call->operands, focus);
  size_t end = xs_height(run);
  xs_item *items = xs_stack(run);
  xs_kind kind = XS_DOUBLE;
  for (size_t i = start; i < end; i++)
    if (items[i].value->kind == XS_FLOAT) kind = XS_FLOAT;
  while (capacity < 2 * (end - start)) capacity *= 2;
  size_t *places = xs_run_memory(run, capacity * sizeof *places); /* 1 + each */
  if (places) memset(places, 0, capacity * sizeof *places);
  for (size_t i = start; places && i < end && !run->halt; i++) {
    size_t slot = (size_t)hash_of_atom(run, items[i], kind) & (capacity - 1);
    for (; places[slot] && xs_take_steps(run, 1); slot = (slot + 1) & (capacity - 1)) {
      xs_item known = items[places[slot] - 1];
      if (are_equal_atoms(run, known, items[i]) || (xs_is_nan_item(known) && xs_is_nan_item(items[i]))) break;
    }
    if (places[slot]) continue;
    items[kept++] = items[i];
    places[slot] = kept;
  }
  xs_cut(run, kept);
}

void xs_call_index_of(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item wanted;
  if (!xs_one_atom(run, &call->operands[1], focus, &wanted)) {
    xs_raise(run, "there is no value to look for");
    return;
  }
  size_t start = xs_height(run), kept = start;
  xs_evaluate_atoms(run, &call->operands[0], focus);
  for (size_t i = start; i < xs_height(run) && xs_take_steps(run, 1); i++)
    if (are_equal_atoms(run, xs_stack(run)[i], wanted))
      xs_stack(run)[kept++] = xs_integer_item(run, (int64_t)(i - start + 1));
  xs_cut(run, kept);
}

void xs_call_reverse(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  size_t low = xs_height(run);
  xs_evaluate(run, call->operands, focus);
  xs_item *items = xs_stack(run);
  for (size_t high = xs_height(run); low + 1 < high; low++) {
    xs_item first = items[low];
    items[low] = items[--high];
    items[high] = first;
  }
}

static double rounded_operand(xs_run *run, const xs_operation *operand, const xs_focus *focus) {
  xs_item number;
  if (xs_one_number(run, operand, focus, &number)) return xs_round(xs_nearest_double(number.value));
  xs_raise(run, "a position or a length is missing");
  return 0;
}

static size_t clamped_place(double position, size_t count) {
  if (position <= 1) return 0;
  return position > (double)count ? count : (size_t)position - 1;
}

void xs_picked_stretch(xs_run *run, const xs_operation *call, const xs_focus *focus, size_t count, size_t *first,
                       size_t *end) {
  double from = rounded_operand(run, &call->operands[1], focus);
  double to = call->operand_count > 2 ? from + rounded_operand(run, &call->operands[2], focus) : (double)count + 1;
  *first = *end = 0;
  if (xs_is_nan(from) || xs_is_nan(to) || to <= from) return;
  *first = clamped_place(from, count);
  *end = clamped_place(to, count);
}

void xs_call_subsequence(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  size_t start = xs_height(run), first = 0, end = 0;
  xs_evaluate(run, call->operands, focus);
  xs_picked_stretch(run, call, focus, xs_height(run) - start, &first, &end);
  xs_cut(run, start + end);
  xs_close_gap(run, start, start + first);
}

/* Aggregates. These pop their operand's atoms, which stay where they are while nothing is pushed. */

static size_t pop_aggregated(xs_run *run, const xs_operation *call, const xs_focus *focus, xs_item **atoms) {
  size_t start = xs_height(run);
  xs_evaluate_atoms(run, call->operands, focus);
  size_t count = xs_height(run) - start;
  xs_cut(run, start);
  *atoms = count ? xs_stack(run) + start : NULL;
  for (size_t i = 0; i < count; i++)
    if (xs_is_untyped((*atoms)[i]) && !xs_cast(run, &(*atoms)[i], XS_TYPE(double))) return 0;
  return count;
}

/* sum and avg */
void xs_call_sum(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item *atoms = NULL;
  size_t count = pop_aggregated(run, call, focus, &atoms);
  if (!count) {
    if (call->operand_count > 1)
      xs_evaluate_atoms(run, &call->operands[1], focus);
    else if (call->variant == XS_FN_SUM)
      xs_push(run, xs_integer_item(run, 0));
    return;
  }
  xs_value so_far;
  xs_item sum = atoms[0];
  xs_tree_mark mark = xs_tree_here(run->tree);
  for (size_t i = 0; i < count && xs_take_steps(run, 1); i++) {
    if (!xs_is_number(atoms[i]) && !xs_duration_type(atoms[i])) xs_raise(run, "values of this type have no sum");
    if (!i || !xs_calculate(run, XS_DO_ADD, &sum, atoms[i])) continue;
    so_far = *sum.value;
    sum.value = &so_far;
    xs_tree_rewind(run->tree, &mark);
  }
  sum = xs_new_atom(run, *sum.value, sum.type);
  if (call->variant == XS_FN_SUM || xs_calculate(run, XS_DO_DIV, &sum, xs_integer_item(run, (int64_t)count)))
    xs_push(run, sum);
}

/* min and max */
void xs_call_extreme(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item *atoms = NULL;
  size_t count = pop_aggregated(run, call, focus, &atoms);
  if (!count) return;
  xs_item best = atoms[0], widest = best;
  for (size_t i = 0; i < count && xs_take_steps(run, 1); i++) {
    xs_order order = XS_UNORDERED;
    if (!xs_try_order(run, atoms[i], best, true, &order)) xs_raise(run, "values of these types cannot be compared");
    if (order == (call->variant == XS_FN_MIN ? XS_LESS : XS_GREATER) || xs_is_nan_item(atoms[i])) best = atoms[i];
    if (atoms[i].value->kind > widest.value->kind) widest = atoms[i];
  }
  if (xs_is_number(widest) && !xs_is_exact(widest))
    xs_cast(run, &best, widest.value->kind == XS_FLOAT ? XS_TYPE(float) : XS_TYPE(double));
  xs_push(run, best);
}
