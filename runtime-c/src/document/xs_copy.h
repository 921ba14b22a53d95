/* Copies what structs point at into a document, without recursion. SPDX-License-Identifier: MIT-0
   Each function is false without memory, or past the target's max_depth. The structs are then still sound. */
#ifndef XS_COPY_H
#define XS_COPY_H

#include "xs_document.h"

/* Makes the results of `source` point at copies in `target`, wherever they pointed into the input. */
bool xs_copy_borrowed(xs_document *target, const xs_document *source);

/* Makes a struct, or an element, point only at copies in `target`, with the extras that `source` has for them.
   `source` may be NULL, or the target. */
bool xs_copy_below_struct(xs_document *target, const xs_document *source, const xs_type *type, void *object);
bool xs_copy_below_element(xs_document *target, const xs_document *source, xs_any *element);

#endif
