/* Where elements stood in their document, with the option keep_places. SPDX-License-Identifier: MIT-0
   Places hang on the extras of a struct, and so move with it. A writer never looks at them. */
#ifndef XS_ELEMENT_PLACES_H
#define XS_ELEMENT_PLACES_H

#include "xs_extras.h"

/* An item of a bare array has no handle, so the hash of its value shows whether the place is still its own. */
typedef struct xs_item_place {
  xs_place place;
  uint64_t hash;
} xs_item_place;

/* Of a simple field, or of each item of a bare array. */
typedef struct xs_leaf_places {
  struct xs_leaf_places *next;
  const xs_field *field;
  xs_item_place *items;
  size_t count;
} xs_leaf_places;

/* Of a struct, of an item that has a handle, or of the value of an xs_any. */
typedef struct xs_element_places {
  xs_place own;
  const xs_type *type; /* of a struct; else NULL */
  xs_leaf_places *leaves;
} xs_element_places;

/* Each is false without memory. `object` is the struct that has the field, whose own place has been kept; `container`
   is that or the item. */
bool xs_keep_own_place(xs_document *document, xs_extras *handle, const xs_type *type, xs_place place);
bool xs_keep_leaf_place(xs_document *document, const xs_type *type, void *object, const xs_field *field,
                        char *container, xs_place place);

#endif
