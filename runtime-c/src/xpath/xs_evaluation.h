/* The run of one test, by the rules of XPath 2.0. SPDX-License-Identifier: MIT-0

   A sequence is the top of a stack of items, from a height that the caller has noted. The first fault stays, and uses
   up the steps; all that runs after it gives harmless results, so only loops need to ask. */
#ifndef XS_EVALUATION_H
#define XS_EVALUATION_H

#include "xs_builtins.h"
#include "xs_compare.h"
#include "xs_tree.h"

/* An atom, or without a value a node. */
typedef struct xs_item {
  const xs_value *value;
  union {
    const xs_simple *type;
    size_t node;
  };
} xs_item;

typedef struct xs_variable {
  xs_item item;
  const struct xs_variable *outer;
} xs_variable;

typedef struct xs_focus {
  xs_item item;
  size_t position, size; /* 0 where there is no item */
  const xs_variable *variables;
} xs_focus;

typedef enum xs_halt {
  XS_HALT_NONE,
  XS_HALT_ERROR,      /* of XPath, which makes the test false */
  XS_HALT_UNREADABLE, /* it has read a value whose own error has been reported */
  XS_HALT_STEPS,
  XS_HALT_DIGITS,
  XS_HALT_MEMORY
} xs_halt;

/* A node whose value was read; or a step from that node, with how many it found. */
typedef struct xs_sighting {
  const xs_operation *step;
  size_t node, count;
} xs_sighting;

/* The first and the last things that a test has read, for its message. */
enum { XS_FIRST_SIGHTINGS = 6, XS_MOST_SIGHTINGS = 12 };
typedef struct xs_trace {
  size_t count;
  bool has_gap;
  xs_sighting sightings[XS_MOST_SIGHTINGS];
} xs_trace;

typedef struct xs_run {
  xs_validator *validator;
  xs_tree *tree;
  const xs_tree_node *nodes;
  size_t root;           /* the tested element, above which there is nothing */
  bool has_root;         /* a facet has none */
  const xs_value *value; /* $value, or NULL */
  const xs_simple *value_type;
  uint64_t steps_left;
  xs_halt halt;
  const char *reason; /* of an error */
  xs_trace *trace;    /* NULL but for the second run of a test that has failed */
  xs_value spare;     /* stands for a new value that there is no memory for */
} xs_run;

/* xs_run.c */

/* The first two start a run: of an element's test, and of a facet. */
void xs_aim_at_element(xs_run *run, xs_validator *validator, size_t root);
void xs_aim_at_value(xs_run *run, xs_validator *validator, const xs_simple *type, const xs_value *value);

/* False after any fault. A run may take several tests in turn. */
bool xs_run_test(xs_run *run, const xs_test *test);

/* Each returns false. */
bool xs_halt_run(xs_run *run, xs_halt halt);
bool xs_raise(xs_run *run, const char *reason);

XS_INLINE bool xs_is_past_limits(const xs_run *run) { return run->halt >= XS_HALT_STEPS; }

/* Sets the error for such a run, and returns false. */
bool xs_refuse_run(const xs_run *run, const xs_test *test, const char *at);

XS_INLINE bool xs_take_steps(xs_run *run, uint64_t steps) {
  if (XS_UNLIKELY(steps >= run->steps_left)) return xs_halt_run(run, XS_HALT_STEPS);
  run->steps_left -= steps;
  return true;
}

/* Going over text costs a step for every few bytes. */
XS_INLINE bool xs_take_steps_for(xs_run *run, xs_string text) { return xs_take_steps(run, text.size / 8); }

/* The stack. Items move when it grows. */

XS_INLINE size_t xs_height(const xs_run *run) { return XS_ITEM_COUNT(xs_item, run->tree->items); }
XS_INLINE xs_item *xs_stack(const xs_run *run) { return XS_ITEMS(xs_item, run->tree->items); }
XS_INLINE void xs_cut(xs_run *run, size_t height) { run->tree->items.size = height * sizeof(xs_item); }

/* Room on any buffer of the tree, or NULL after a fault. */
void *xs_push_bytes(xs_run *run, xs_buffer *buffer, size_t size);

XS_INLINE void xs_push(xs_run *run, xs_item item) {
  xs_buffer *items = &run->tree->items;
  xs_item *place = NULL;
  if (XS_LIKELY(items->capacity - items->size > sizeof item && items->size < run->tree->limit)) {
    place = (xs_item *)(void *)(items->data + items->size);
    items->size += sizeof item;
  } else {
    place = xs_push_bytes(run, items, sizeof item);
  }
  if (XS_LIKELY(place)) *place = item;
}

/* Takes out the items from `start` to `end`, and moves those above them down. */
void xs_close_gap(xs_run *run, size_t start, size_t end);

/* New items */

#define XS_TYPE(name) (&xs_builtin_##name.simple)
extern const xs_simple xs_untyped_atom, xs_day_time_duration, xs_year_month_duration;

XS_INLINE xs_item xs_atom(const xs_value *value, const xs_simple *type) { return (xs_item){value, {.type = type}}; }
XS_INLINE xs_item xs_item_of_node(size_t node) { return (xs_item){NULL, {.node = node}}; }

/* NULL after a fault. */
void *xs_run_memory(xs_run *run, size_t size);

xs_item xs_new_atom(xs_run *run, xs_value value, const xs_simple *type);
xs_item xs_truth_item(bool truth);
xs_item xs_integer_item(xs_run *run, int64_t number);
xs_item xs_decimal_item(xs_run *run, xs_decimal number, bool is_integer);
xs_item xs_floating_item(xs_run *run, double number, xs_kind kind);
xs_item xs_text_item(xs_run *run, xs_string text, const xs_simple *type); /* which borrows the text */

/* Strings are joined on a stack of text too. The last function takes off what lies above `start`. */
XS_INLINE size_t xs_text_height(const xs_run *run) { return run->tree->text.size; }
void xs_push_text(xs_run *run, xs_string text);
void xs_push_character(xs_run *run, uint32_t code_point);
xs_string xs_pop_text(xs_run *run, size_t start);

/* The character at `*p`, which it moves past. */
XS_INLINE uint32_t xs_next_character(const char **p, const char *end) {
  uint32_t code_point = (unsigned char)**p;
  int size = code_point < 0x80 ? 1 : xs_decode_utf8(*p, end, &code_point);
  *p += size > 0 ? size : 1;
  return code_point;
}

/* xs_evaluate.c */

/* Pushes the operation's items. */
void xs_evaluate(xs_run *run, const xs_operation *operation, const xs_focus *focus);

/* Its effective boolean value; the second takes that of a sequence off the stack. */
bool xs_holds(xs_run *run, const xs_operation *operation, const xs_focus *focus);
bool xs_pop_truth(xs_run *run, size_t start);

/* These are false for the empty sequence, and after a fault. */
bool xs_one_item(xs_run *run, const xs_operation *operation, const xs_focus *focus, xs_item *item);
bool xs_one_atom(xs_run *run, const xs_operation *operation, const xs_focus *focus, xs_item *atom);
bool xs_one_node(xs_run *run, const xs_operation *operation, const xs_focus *focus, size_t *node);
bool xs_one_number(xs_run *run, const xs_operation *operation, const xs_focus *focus, xs_item *number);
bool xs_one_integer(xs_run *run, const xs_operation *operation, const xs_focus *focus, int64_t *number);

/* False, with an error, where there is no item. */
bool xs_has_focus(xs_run *run, const xs_focus *focus);

/* xs_steps.c: XS_OP_STEP, XS_OP_PATH, XS_OP_FILTER, and the three on sets of nodes. */
void xs_evaluate_step(xs_run *run, const xs_operation *step, const xs_focus *focus);
void xs_evaluate_path(xs_run *run, const xs_operation *path, const xs_focus *focus);
void xs_evaluate_filter(xs_run *run, const xs_operation *filter, const xs_focus *focus);
void xs_combine_nodes(xs_run *run, const xs_operation *operation, const xs_focus *focus);
bool xs_item_passes(const xs_run *run, const xs_operation *test, xs_item item);

/* xs_atomize.c */

/* Pushes the operation's typed values. After a fault it pushes none. */
void xs_evaluate_atoms(xs_run *run, const xs_operation *operation, const xs_focus *focus);
void xs_push_typed(xs_run *run, const xs_value *value, const xs_simple *type);
xs_string xs_string_of(xs_run *run, xs_item item);

/* xs_atom_types.c */

enum { XS_TYPE_ANY, XS_TYPE_UNTYPED, XS_TYPE_UNTYPED_ATOM, XS_TYPE_COUNT = 49 };

/* NULL for a type that no atom has. */
const xs_simple *xs_atom_type(uint8_t number);
bool xs_is_of_type(const xs_simple *type, uint8_t number);

XS_INLINE bool xs_is_untyped(xs_item atom) { return atom.type == &xs_untyped_atom; }
XS_INLINE bool xs_is_text(xs_item atom) { return atom.value->kind == XS_STRING || atom.value->kind == XS_URI; }
XS_INLINE bool xs_is_exact(xs_item atom) { return atom.value->kind >= XS_INTEGER && atom.value->kind <= XS_DECIMAL; }
XS_INLINE bool xs_is_number(xs_item atom) { return atom.value->kind >= XS_INTEGER && atom.value->kind <= XS_DOUBLE; }
XS_INLINE bool xs_is_integer(xs_item atom) {
  return xs_is_exact(atom) && (atom.value->kind != XS_DECIMAL || atom.type->syntax == XS_SYNTAX_INTEGER);
}

/* One of the two ordered kinds of duration, or NULL. */
const xs_simple *xs_duration_type(xs_item atom);

/* xs_cast.c */

/* The first is false with no fault where the atom is no value of the type. The second raises that. */
bool xs_try_cast(xs_run *run, xs_item *atom, const xs_simple *type);
bool xs_cast(xs_run *run, xs_item *atom, const xs_simple *type);

xs_decimal xs_exact_number(const xs_value *number);
double xs_nearest_double(const xs_value *number);
xs_date_time xs_as_date_time(const xs_value *moment); /* with 0 for each part that it lacks */

/* These go by the bits, which no flag of the C compiler reinterprets. */
XS_INLINE uint64_t xs_magnitude_bits(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits << 1 >> 1;
}
XS_INLINE bool xs_is_finite(double number) { return xs_magnitude_bits(number) < UINT64_C(0x7FF) << 52; }
XS_INLINE bool xs_is_nan(double number) { return xs_magnitude_bits(number) > UINT64_C(0x7FF) << 52; }

/* The runtime needs no libm. From 2^52 on, every double is whole. */
XS_INLINE double xs_floor(double number) {
  if (xs_magnitude_bits(number) >= xs_magnitude_bits(0x1p52)) return number;
  double whole = (double)(int64_t)number;
  if (whole == number) return number;
  return whole > number ? whole - 1 : whole;
}

XS_INLINE double xs_round(double number) {
  return number - xs_floor(number) >= 0.5 ? -xs_floor(-number) : xs_floor(number);
}

XS_INLINE double xs_absolute(double number) {
  uint64_t bits = xs_magnitude_bits(number);
  memcpy(&number, &bits, sizeof number);
  return number;
}

XS_INLINE bool xs_is_nan_item(xs_item atom) {
  return xs_is_number(atom) && !xs_is_exact(atom) && xs_is_nan(xs_nearest_double(atom.value));
}

/* xs_canonical.c: an atom as fn:string spells it; and a finite float or double without an exponent. */
xs_string xs_canonical_text(xs_run *run, xs_item atom);
xs_string xs_plain_floating_text(xs_run *run, const xs_value *number);

/* xs_relations.c */

/* False, with no fault, if the two have no such relation at all. Untyped atoms count as strings. */
bool xs_try_order(xs_run *run, xs_item a, xs_item b, bool needs_order, xs_order *order);
bool xs_compare_operands(xs_run *run, const xs_operation *comparison, const xs_focus *focus, bool *is_empty);

/* xs_calculate.c and xs_calculate_times.c. The result takes the place of `*a`, unless they are false after a fault. */
bool xs_calculate(xs_run *run, xs_operator how, xs_item *a, xs_item b);
bool xs_calculate_times(xs_run *run, xs_operator how, xs_item *a, xs_item b);

/* The float or double to which two numbers are promoted, or XS_DECIMAL; and a number as that kind. */
xs_kind xs_common_kind(xs_item a, xs_item b);
double xs_promoted(xs_item number, xs_kind kind);

/* xs_explain.c */

void xs_add_sighting(xs_trace *trace, xs_sighting sighting);
XS_INLINE void xs_note_sighting(xs_run *run, const xs_operation *step, size_t node, size_t count) {
  if (XS_UNLIKELY(run->trace)) xs_add_sighting(run->trace, (xs_sighting){step, node, count});
}

void xs_add_test(xs_error *error, const xs_test *test);

/* Reports that the innermost element fails the test, and returns whether to go on. */
bool xs_refuse_element(xs_run *run, const xs_test *test, const char *at);
bool xs_refuse_by_facet(xs_validator *validator, const xs_subject *subject, const xs_fault *fault);

#endif
