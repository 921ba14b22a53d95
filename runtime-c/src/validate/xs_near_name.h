/* Finds the name that a document's author probably meant. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NEAR_NAME_H
#define XS_NEAR_NAME_H

#include "xs_error.h"

/* All zero has met no near name. */
typedef struct xs_near_name {
  xs_string name;
  size_t distance;
} xs_near_name;

/* Keeps the first of the nearest candidates. One is near if a third of `found` at most is mistyped, case aside. */
void xs_weigh_name(xs_near_name *near, xs_string found, xs_string candidate);

/* Adds "; did you mean NAME?" to the message, if a name was near. */
void xs_add_near_name(xs_error *error, const xs_near_name *near);

#endif
