/* Records: elements that are handed over and then forgotten. SPDX-License-Identifier: MIT-0

   Outside records, each element that may be forgotten goes through the validator, which marks the arena at its start.
 */
#ifndef XS_RECORDS_H
#define XS_RECORDS_H

#include "xs_validator.h"

/* An ancestor that a worker of the split has read, and that the calling thread has no frame for. */
typedef struct xs_ancestor {
  xs_any element;
  const struct xs_ancestor *outer;
} xs_ancestor;

bool xs_is_record(const xs_options *options, const xs_element *element, bool is_root);

/* The element so many levels, from 1, above the record; absent above the root. */
xs_any xs_record_parent(const xs_record *record, size_t levels);

/* For the innermost frame, whose parent is XS_FRAME_OUTSIDE_RECORDS: at its start, and after its end. */
void xs_classify_record(xs_validator *validator);
bool xs_end_outside_records(xs_validator *validator);

/* Shows the open arrays of the record's `private_parent` and its ancestors, and calls back. `worker` is the
   document that has the record, if that is not its own. */
bool xs_deliver_record(xs_validator *validator, xs_record *record, const xs_document *worker);

/* Whether the text, "local" or "{namespace}local", stands for the name. */
bool xs_has_record_name(const xs_name *name, const char *text);

#endif
