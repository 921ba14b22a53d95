/* The tests of assertions and type alternatives, as the compiler emits them. SPDX-License-Identifier: MIT-0

   Images store the members of each enum by their order, which is that of its twin in the compiler's package `xpath`. */
#ifndef XS_PROGRAM_H
#define XS_PROGRAM_H

#include "xs_tables.h"

/* Evaluation recurses on a program's depth, and never on the document's. */
enum { XS_DEEPEST_PROGRAM = 200 };

typedef enum xs_opcode {
  XS_OP_LITERAL,  /* `constant`, of `type` */
  XS_OP_SEQUENCE, /* the items of each operand */
  XS_OP_FOCUS,    /* . */
  XS_OP_VARIABLE, /* `variant` counts the variables that were bound since */
  XS_OP_VALUE,    /* $value */
  XS_OP_DOCUMENT, /* a leading /, which no tested element has above it */
  XS_OP_OR,
  XS_OP_AND,
  XS_OP_NOT,
  XS_OP_IF,
  XS_OP_FOR, /* these three bind a variable to each item of their first operand */
  XS_OP_SOME,
  XS_OP_EVERY,
  XS_OP_COMPARE_VALUES, /* `variant` is an xs_relation: eq, = and is, each with its kin */
  XS_OP_COMPARE_ANY,
  XS_OP_COMPARE_NODES,
  XS_OP_RANGE,
  XS_OP_CALCULATE, /* `variant` is an xs_operator */
  XS_OP_UNION,
  XS_OP_INTERSECT,
  XS_OP_EXCEPT,
  XS_OP_PATH,   /* each operand has the nodes of the one before as its focus */
  XS_OP_STEP,   /* `variant` is an xs_axis, and the operands are predicates */
  XS_OP_FILTER, /* the first operand, and then predicates */
  XS_OP_CAST,   /* for these three, `variant` is an xs_occurrence */
  XS_OP_CASTABLE,
  XS_OP_INSTANCE_OF,
  XS_OP_CALL, /* `variant` is an xs_function */
  XS_OPCODES
} xs_opcode;

typedef enum xs_relation { XS_IS_EQ, XS_IS_NE, XS_IS_LT, XS_IS_LE, XS_IS_GT, XS_IS_GE, XS_RELATIONS } xs_relation;

typedef enum xs_operator {
  XS_DO_ADD,
  XS_DO_SUBTRACT,
  XS_DO_MULTIPLY,
  XS_DO_DIV,
  XS_DO_IDIV,
  XS_DO_MOD,
  XS_OPERATORS
} xs_operator;

/* Those from the parent on run against the document's order. */
typedef enum xs_axis {
  XS_AXIS_CHILD,
  XS_AXIS_ATTRIBUTE,
  XS_AXIS_SELF,
  XS_AXIS_DESCENDANT,
  XS_AXIS_DESCENDANT_OR_SELF,
  XS_AXIS_FOLLOWING_SIBLING,
  XS_AXIS_FOLLOWING,
  XS_AXIS_PARENT,
  XS_AXIS_ANCESTOR,
  XS_AXIS_ANCESTOR_OR_SELF,
  XS_AXIS_PRECEDING_SIBLING,
  XS_AXIS_PRECEDING,
  XS_AXES
} xs_axis;

typedef enum xs_occurrence {
  XS_OCCURS_ONCE,
  XS_OCCURS_AT_MOST_ONCE,
  XS_OCCURS_AT_LEAST_ONCE,
  XS_OCCURS_FREELY,
  XS_OCCURRENCES
} xs_occurrence;

/* What an item must be. Tests see no comments, instructions or documents, so those are NOTHING. */
typedef enum xs_sort {
  XS_SORT_ELEMENT,
  XS_SORT_ATTRIBUTE,
  XS_SORT_TEXT,
  XS_SORT_NODE,
  XS_SORT_ATOM,
  XS_SORT_ITEM,
  XS_SORT_NOTHING,
  XS_SORTS
} xs_sort;

typedef enum xs_function {
  XS_FN_BOOLEAN,
  XS_FN_EXISTS,
  XS_FN_EMPTY,
  XS_FN_COUNT,
  XS_FN_POSITION,
  XS_FN_LAST,
  XS_FN_DATA,
  XS_FN_DISTINCT_VALUES,
  XS_FN_INDEX_OF,
  XS_FN_REVERSE,
  XS_FN_SUBSEQUENCE,
  XS_FN_SUM,
  XS_FN_AVG,
  XS_FN_MIN,
  XS_FN_MAX,
  XS_FN_NUMBER,
  XS_FN_ABS,
  XS_FN_FLOOR,
  XS_FN_CEILING,
  XS_FN_ROUND,
  XS_FN_ROUND_HALF_TO_EVEN,
  XS_FN_STRING,
  XS_FN_STRING_LENGTH,
  XS_FN_NORMALIZE_SPACE,
  XS_FN_CONCAT,
  XS_FN_STRING_JOIN,
  XS_FN_SUBSTRING,
  XS_FN_STARTS_WITH,
  XS_FN_ENDS_WITH,
  XS_FN_CONTAINS,
  XS_FN_SUBSTRING_BEFORE,
  XS_FN_SUBSTRING_AFTER,
  XS_FN_COMPARE,
  XS_FN_TRANSLATE,
  XS_FN_LOWER_CASE, /* `words` has the table of cases */
  XS_FN_UPPER_CASE,
  XS_FN_STRING_TO_CODEPOINTS,
  XS_FN_CODEPOINTS_TO_STRING,
  XS_FN_MATCHES, /* `words` has the pattern, which is no operand */
  XS_FN_REPLACE,
  XS_FN_TOKENIZE,
  XS_FN_ROOT,
  XS_FN_NILLED,
  XS_FN_NAME,
  XS_FN_LOCAL_NAME,
  XS_FN_NAMESPACE_URI,
  XS_FN_NODE_NAME,
  XS_FN_BASE_URI, /* these three are about the tested element, which is no operand */
  XS_FN_IN_SCOPE_PREFIXES,
  XS_FN_RESOLVE_QNAME,
  XS_FN_QNAME,
  XS_FN_LOCAL_NAME_FROM_QNAME,
  XS_FN_NAMESPACE_URI_FROM_QNAME,
  XS_FN_CURRENT_DATE_TIME,
  XS_FN_YEAR, /* these take a part of a value of `type` */
  XS_FN_MONTH,
  XS_FN_DAY,
  XS_FN_HOURS,
  XS_FN_MINUTES,
  XS_FN_SECONDS,
  XS_FN_TIMEZONE,
  XS_FUNCTIONS
} xs_function;

typedef struct xs_operation {
  uint8_t code, variant;
  uint8_t sort, type; /* of a step, a cast or a sequence type; `type` is a place in the list of xs_atom_types.c */
  uint32_t operand_count;
  const struct xs_operation *operands;
  xs_name_test name;
  const xs_value *constant;
  const uint32_t *words;
  uint32_t word_count;
} xs_operation;

/* The nodes that a test may read, as a tree of names whose root is the tested element. Nothing else is kept. */
typedef struct xs_reach {
  xs_name_test name;
  bool is_attribute;
  bool at_any_depth; /* below its parent; for an attribute, on the parent too */
  bool needs_value;  /* which for an element with children is all its text */
  bool needs_subtree, needs_prefix;
  uint32_t child_count;
  const struct xs_reach *children;
} xs_reach;

struct xs_test {
  xs_string text;
  const char *source;
  const xs_operation *program;
  const xs_reach *reach; /* of an assertion of a complex type */
  const xs_type *type;   /* that an alternative gives; NULL for xs:error */
  uint8_t blocked;       /* as in xs_element, where that type stands for the declared one */
  bool is_last;          /* of its list */
  bool at_tag;           /* it reads no more than its element's attributes */
};

XS_INLINE const xs_test *xs_next_test(const xs_test *test) { return test->is_last ? NULL : test + 1; }

/* Whether an assertion of the type must wait for the element's end. */
XS_INLINE bool xs_tests_content(const xs_type *type) {
  for (const xs_test *test = type->tests; test; test = xs_next_test(test))
    if (!test->at_tag) return true;
  return false;
}

/* Whether the element may have this type without xsi:type. */
XS_INLINE bool xs_is_alternative(const xs_element *element, const xs_type *type) {
  for (const xs_test *test = XS_HAS(XSD11) ? element->alternatives : NULL; test; test = xs_next_test(test))
    if (test->type == type) return true;
  return false;
}

/* Goes over the types that an element may have without xsi:type: the declared one, then those of its alternatives. */
typedef struct xs_own_types {
  const xs_type *type; /* NULL after the last */
  const xs_test *rest;
} xs_own_types;

XS_INLINE xs_own_types xs_first_own_type(const xs_element *element) {
  return (xs_own_types){element->type, element->alternatives};
}

XS_INLINE void xs_next_own_type(xs_own_types *own) {
  for (own->type = NULL; own->rest && !own->type; own->rest = xs_next_test(own->rest)) own->type = own->rest->type;
}

XS_INLINE bool xs_name_passes(const xs_name_test *test, uint32_t ns, xs_string local) {
  return (!test->local.data || xs_same(test->local, local)) && (test->ns == ns || test->ns == XS_ANY_NAMESPACE);
}

extern const struct xs_evaluator xs_xpath_evaluator;

#endif
