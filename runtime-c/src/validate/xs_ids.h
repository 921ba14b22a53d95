/* IDs, which are unique in a document, and the references to them. SPDX-License-Identifier: MIT-0 */
#ifndef XS_IDS_H
#define XS_IDS_H

#include "xs_simple.h"

/* The values of `validator->ids`. */
typedef struct xs_id_entry {
  bool defined;
  xs_position first_reference; /* if that came before the ID */
} xs_id_entry;

/* Each returns whether to go on. */
bool xs_note_ids(xs_validator *validator, const xs_subject *subject, const xs_value *value);
bool xs_check_references(xs_validator *validator);

#endif
