/* IDs, which are unique in a document, and the references to them. SPDX-License-Identifier: MIT-0 */
#ifndef XS_IDS_H
#define XS_IDS_H

#include "xs_simple.h"

/* Each returns whether to go on. */
bool xs_note_ids(xs_parser *parser, const xs_subject *subject, const xs_value *value);
bool xs_check_references(xs_parser *parser);

#endif
