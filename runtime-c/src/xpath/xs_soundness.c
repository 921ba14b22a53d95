/* All that the evaluator assumes of a program, for a loader to check. SPDX-License-Identifier: MIT-0 */
#include "xs_functions.h"

typedef struct operation_shape {
  uint32_t least_operands, most_operands;
  uint32_t variants; /* 0 where it is not read, or any will do */
} operation_shape;

static const operation_shape operation_shapes[XS_OPCODES] = {[XS_OP_SEQUENCE] = {0, UINT32_MAX, 0},
                                                             [XS_OP_OR] = {1, UINT32_MAX, 0},
                                                             [XS_OP_AND] = {1, UINT32_MAX, 0},
                                                             [XS_OP_NOT] = {1, 1, 0},
                                                             [XS_OP_IF] = {3, 3, 0},
                                                             [XS_OP_FOR] = {2, 2, 0},
                                                             [XS_OP_SOME] = {2, 2, 0},
                                                             [XS_OP_EVERY] = {2, 2, 0},
                                                             [XS_OP_COMPARE_VALUES] = {2, 2, XS_RELATIONS},
                                                             [XS_OP_COMPARE_ANY] = {2, 2, XS_RELATIONS},
                                                             [XS_OP_COMPARE_NODES] = {2, 2, XS_RELATIONS},
                                                             [XS_OP_RANGE] = {2, 2, 0},
                                                             [XS_OP_CALCULATE] = {2, 2, XS_OPERATORS},
                                                             [XS_OP_UNION] = {1, UINT32_MAX, 0},
                                                             [XS_OP_INTERSECT] = {2, 2, 0},
                                                             [XS_OP_EXCEPT] = {2, 2, 0},
                                                             [XS_OP_PATH] = {1, UINT32_MAX, 0},
                                                             [XS_OP_STEP] = {0, UINT32_MAX, XS_AXES},
                                                             [XS_OP_FILTER] = {1, UINT32_MAX, 0},
                                                             [XS_OP_CAST] = {1, 1, XS_OCCURS_AT_MOST_ONCE + 1},
                                                             [XS_OP_CASTABLE] = {1, 1, XS_OCCURS_AT_MOST_ONCE + 1},
                                                             [XS_OP_INSTANCE_OF] = {1, 1, XS_OCCURRENCES},
                                                             [XS_OP_CALL] = {0, UINT32_MAX, XS_FUNCTIONS}};

static bool is_sound_table_of_cases(const xs_operation *call) {
  for (uint32_t i = 0; i < call->word_count; i++)
    if (call->words[i] && !xs_is_character(call->words[i])) return false;
  return true;
}

static bool is_sound_call(const xs_operation *call) {
  const xs_function_row *row = &xs_functions[call->variant];
  const xs_simple *type = xs_atom_type(call->type);
  if (call->operand_count < row->least_operands || call->operand_count > row->most_operands) return false;
  if (call->variant >= XS_FN_MATCHES && call->variant <= XS_FN_TOKENIZE)
    return xs_is_sound_search(call->words, call->word_count);
  if (call->variant >= XS_FN_YEAR) return type && type->kind >= XS_DURATION && type->kind <= XS_DATE;
  return is_sound_table_of_cases(call);
}

bool xs_is_sound_operation(const xs_operation *operation) {
  if (operation->code >= XS_OPCODES || operation->sort >= XS_SORTS || operation->type >= XS_TYPE_COUNT) return false;
  const operation_shape *shape = &operation_shapes[operation->code];
  const xs_simple *type = xs_atom_type(operation->type);
  if (operation->operand_count < shape->least_operands || operation->operand_count > shape->most_operands ||
      (shape->variants && operation->variant >= shape->variants))
    return false;
  switch (operation->code) {
    case XS_OP_LITERAL: return type && operation->constant && operation->constant->kind == type->kind;
    case XS_OP_CAST:
    case XS_OP_CASTABLE: return type != NULL;
    case XS_OP_CALL: return is_sound_call(operation);
    default: return true;
  }
}
