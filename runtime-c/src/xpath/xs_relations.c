/* The three kinds of comparison. SPDX-License-Identifier: MIT-0 */
#include "xs_evaluation.h"

static xs_order order_of_difference(int difference) { return (xs_order)((difference > 0) - (difference < 0)); }

static xs_order order_floating_atoms(xs_item a, xs_item b) {
  xs_kind kind = xs_common_kind(a, b);
  double left = xs_promoted(a, kind), right = xs_promoted(b, kind);
  return xs_is_nan(left) || xs_is_nan(right) ? XS_UNORDERED : (xs_order)((left > right) - (left < right));
}

/* The implicit time zone is UTC. */
static xs_value with_zone(const xs_value *moment) {
  xs_value zoned = *moment;
  if (xs_as_date_time(moment).has_zone) {
    xs_apply_xsd11(&zoned);
    return zoned;
  }
  if (moment->kind == XS_DATE_TIME) {
    zoned.date_time.has_zone = true;
    zoned.date_time.zone = 0;
  } else if (moment->kind == XS_TIME) {
    zoned.time.has_zone = true;
    zoned.time.zone = 0;
  } else {
    zoned.date.has_zone = true;
    zoned.date.zone = 0;
  }
  xs_apply_xsd11(&zoned);
  return zoned;
}

static XS_NOINLINE bool order_other_atoms(xs_run *run, xs_item a, xs_item b, bool needs_order, xs_order *order) {
  xs_kind kind = a.value->kind;
  if (xs_is_number(a) && xs_is_number(b)) {
    *order = order_floating_atoms(a, b);
    return true;
  }
  if (kind != b.value->kind) return false;
  if (kind == XS_BOOLEAN) {
    *order = order_of_difference(a.value->boolean - b.value->boolean);
    return true;
  }
  if (xs_is_moment_kind(kind)) {
    xs_value left = with_zone(a.value), right = with_zone(b.value);
    *order = xs_value_order(&left, &right);
    return kind <= XS_DATE || !needs_order;
  }
  if (kind == XS_DURATION) {
    *order = xs_value_order(a.value, b.value);
    if (a.value->duration.months != b.value->duration.months && *order == XS_EQUAL) *order = XS_UNORDERED;
    return !needs_order || (xs_duration_type(a) && xs_duration_type(a) == xs_duration_type(b));
  }
  *order = xs_take_steps_for(run, a.value->string) && xs_value_equal(a.value, b.value) ? XS_EQUAL : XS_UNORDERED;
  return !needs_order;
}

bool xs_try_order(xs_run *run, xs_item a, xs_item b, bool needs_order, xs_order *order) {
  if (xs_is_text(a) && xs_is_text(b)) {
    xs_string left = a.value->string, right = b.value->string;
    xs_take_steps_for(run, left.size < right.size ? left : right);
    if (needs_order)
      *order = order_of_difference(xs_string_compare(left, right));
    else
      *order = xs_same(left, right) ? XS_EQUAL : XS_UNORDERED;
    return true;
  }
  if (!xs_is_exact(a) || !xs_is_exact(b)) return order_other_atoms(run, a, b, needs_order, order);
  xs_take_steps(run, (a.value->text.size + b.value->text.size) / 8);
  *order = order_of_difference(xs_decimal_compare(xs_exact_number(a.value), xs_exact_number(b.value)));
  return true;
}

static bool order_has_relation(xs_order order, xs_relation relation) {
  switch (relation) {
    case XS_IS_EQ: return order == XS_EQUAL;
    case XS_IS_NE: return order != XS_EQUAL;
    case XS_IS_LT: return order == XS_LESS;
    case XS_IS_LE: return order == XS_LESS || order == XS_EQUAL;
    case XS_IS_GT: return order == XS_GREATER;
    default: return order == XS_GREATER || order == XS_EQUAL;
  }
}

static bool atoms_have_relation(xs_run *run, xs_item a, xs_item b, xs_relation relation) {
  xs_order order = XS_UNORDERED;
  if (!xs_try_order(run, a, b, relation > XS_IS_NE, &order))
    return xs_raise(run, "values of these types cannot be compared");
  return order_has_relation(order, relation);
}

/* An untyped atom is read as what it is compared with. */
static XS_NOINLINE bool adapt_untyped(xs_run *run, xs_item *untyped, xs_item other) {
  static const xs_simple *const primitives[] = {[XS_BOOLEAN] = XS_TYPE(boolean),
                                                [XS_DURATION] = XS_TYPE(duration),
                                                [XS_DATE_TIME] = XS_TYPE(dateTime),
                                                [XS_TIME] = XS_TYPE(time),
                                                [XS_DATE] = XS_TYPE(date),
                                                [XS_G_YEAR_MONTH] = XS_TYPE(gYearMonth),
                                                [XS_G_YEAR] = XS_TYPE(gYear),
                                                [XS_G_MONTH_DAY] = XS_TYPE(gMonthDay),
                                                [XS_G_DAY] = XS_TYPE(gDay),
                                                [XS_G_MONTH] = XS_TYPE(gMonth),
                                                [XS_HEX_BINARY] = XS_TYPE(hexBinary),
                                                [XS_BASE64_BINARY] = XS_TYPE(base64Binary),
                                                [XS_QNAME] = XS_TYPE(QName),
                                                [XS_NOTATION] = XS_TYPE(NOTATION)};
  if (xs_is_text(other)) return true;
  if (xs_is_number(other)) return xs_cast(run, untyped, XS_TYPE(double));
  const xs_simple *duration = xs_duration_type(other);
  return xs_cast(run, untyped, duration ? duration : primitives[other.value->kind]);
}

static bool pair_has_relation(xs_run *run, xs_item a, xs_item b, xs_relation relation) {
  if (XS_LIKELY(!xs_is_untyped(a) && !xs_is_untyped(b))) return atoms_have_relation(run, a, b, relation);
  xs_tree_mark mark = xs_tree_here(run->tree);
  bool holds = (xs_is_untyped(a) ? adapt_untyped(run, &a, b) : adapt_untyped(run, &b, a)) &&
               atoms_have_relation(run, a, b, relation);
  xs_tree_rewind(run->tree, &mark);
  return holds;
}

static bool any_pair_has_relation(xs_run *run, const xs_operation *comparison, const xs_focus *focus) {
  size_t start = xs_height(run);
  xs_evaluate_atoms(run, &comparison->operands[0], focus);
  size_t middle = xs_height(run);
  xs_evaluate_atoms(run, &comparison->operands[1], focus);
  size_t end = xs_height(run);
  const xs_item *items = xs_stack(run);
  xs_cut(run, start);
  for (size_t i = start; i < middle && !run->halt; i++)
    for (size_t j = middle; j < end && xs_take_steps(run, 1); j++)
      if (pair_has_relation(run, items[i], items[j], comparison->variant)) return true;
  return false;
}

bool xs_compare_operands(xs_run *run, const xs_operation *comparison, const xs_focus *focus, bool *is_empty) {
  const xs_operation *operands = comparison->operands;
  if (comparison->code == XS_OP_COMPARE_ANY) return any_pair_has_relation(run, comparison, focus);
  if (comparison->code == XS_OP_COMPARE_NODES) {
    size_t a = 0, b = 0;
    *is_empty = !xs_one_node(run, &operands[0], focus, &a) || !xs_one_node(run, &operands[1], focus, &b);
    return !*is_empty && order_has_relation((xs_order)((a > b) - (a < b)), comparison->variant);
  }
  xs_item a, b;
  *is_empty = !xs_one_atom(run, &operands[0], focus, &a) || !xs_one_atom(run, &operands[1], focus, &b);
  return !*is_empty && atoms_have_relation(run, a, b, comparison->variant);
}
