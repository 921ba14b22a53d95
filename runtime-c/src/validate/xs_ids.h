/* IDs, which are unique in a document, and the references to them. SPDX-License-Identifier: MIT-0 */
#ifndef XS_IDS_H
#define XS_IDS_H

#include "xs_simple.h"

/* The values of `validator->ids`. */
typedef struct xs_id_entry {
  bool defined;
  uint32_t first_reference; /* 1 + its number in xs_places.h, if it came before the ID */
} xs_id_entry;

/* Each reports errors, and returns whether to go on. */

/* For any valid value of a type that `holds_ids`. */
bool xs_note_ids(xs_validator *validator, const xs_subject *subject, const xs_value *value);

/* For one valid name of XS_SYNTAX_ID, or of XS_SYNTAX_IDREF. `at` and `source` are as in a subject. */
bool xs_define_id(xs_validator *validator, xs_string id, const char *at, const char *source);
bool xs_refer_to_id(xs_validator *validator, xs_string id, const char *at);

/* At the root's end. */
bool xs_check_references(xs_validator *validator);

#endif
