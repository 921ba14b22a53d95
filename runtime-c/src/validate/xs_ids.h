/* IDs, which are unique in a document, and the references to them. SPDX-License-Identifier: MIT-0 */
#ifndef XS_IDS_H
#define XS_IDS_H

#include "xs_simple.h"

/* The values of `validator->ids`. */
typedef struct xs_id_entry {
  uint32_t owner; /* 0 until it is defined. In XSD 1.1 the element that it names, which may have it more than once. */
  uint32_t first_reference; /* 1 + its number in xs_places.h, if it came before the ID */
} xs_id_entry;

enum { XS_SOME_OWNER = 1 }; /* which is no open element */

/* A number that no other element of the document has. */
uint32_t xs_id_owner_of(xs_validator *validator, xs_frame *frame);

/* Each reports errors, and returns whether to go on. */

/* For any valid value of a type that `needs_document`. */
bool xs_note_ids(xs_validator *validator, const xs_subject *subject, const xs_value *value);

/* For one valid name of XS_SYNTAX_ID, or of XS_SYNTAX_IDREF. `at` and `source` are as in a subject. */
bool xs_define_id(xs_validator *validator, xs_string id, const char *at, const char *source);
bool xs_refer_to_id(xs_validator *validator, xs_string id, const char *at);

/* At the root's end. */
bool xs_check_references(xs_validator *validator);

#endif
