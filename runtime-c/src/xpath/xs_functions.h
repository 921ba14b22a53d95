/* The functions of XPath. Each evaluates the operands of its call, and pushes its result.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_FUNCTIONS_H
#define XS_FUNCTIONS_H

#include "xs_evaluation.h"

typedef void xs_callable(xs_run *run, const xs_operation *call, const xs_focus *focus);

typedef struct xs_function_row {
  xs_callable *call;
  uint32_t least_operands, most_operands;
} xs_function_row;

extern const xs_function_row xs_functions[XS_FUNCTIONS];

/* The operand of this index as a string, which is empty for the empty sequence. */
xs_string xs_string_operand(xs_run *run, const xs_operation *call, uint32_t index, const xs_focus *focus);

/* The first and the end, from 0, of what the second and third operands pick from so many items or characters. */
void xs_picked_stretch(xs_run *run, const xs_operation *call, const xs_focus *focus, size_t count, size_t *first,
                       size_t *end);

XS_INLINE void xs_push_string(xs_run *run, xs_string text) { xs_push(run, xs_text_item(run, text, XS_TYPE(string))); }

/* xs_sequence_functions.c */
xs_callable xs_call_boolean, xs_call_count, xs_call_position, xs_call_data, xs_call_distinct_values, xs_call_index_of,
    xs_call_reverse, xs_call_subsequence, xs_call_sum, xs_call_extreme;

/* xs_number_functions.c */
xs_callable xs_call_number, xs_call_round, xs_call_now, xs_call_part;

/* xs_string_functions.c */
xs_callable xs_call_string, xs_call_string_length, xs_call_normalize_space, xs_call_concat, xs_call_string_join,
    xs_call_substring, xs_call_affix, xs_call_find, xs_call_compare, xs_call_translate, xs_call_change_case,
    xs_call_to_codepoints, xs_call_from_codepoints;

/* A row of the table of cases: a character, and up to three that it becomes. */
enum { XS_CASE_ROW = 4 };

/* xs_search.c */
xs_callable xs_call_matches, xs_call_replace, xs_call_tokenize;
bool xs_is_sound_search(const uint32_t *words, uint32_t count);

/* xs_name_functions.c */
xs_callable xs_call_root, xs_call_nilled, xs_call_name, xs_call_base_uri, xs_call_prefixes, xs_call_resolve_qname,
    xs_call_qname, xs_call_qname_part;

/* xs_soundness.c: whether the evaluator can run an operation, whatever it is, if it can run the operands. */
bool xs_is_sound_operation(const xs_operation *operation);

#endif
