/* Places that an error may name much later, such as those of references. Their lines are counted only when the cursor
   must pass them. SPDX-License-Identifier: MIT-0 */
#ifndef XS_PLACES_H
#define XS_PLACES_H

#include "xs_validator.h"

/* They stand in a stack, in the order of the document. */
typedef struct xs_late_place {
  const char *at; /* NULL once `position` is known */
  xs_position position;
  uint32_t keeper; /* it is needed while so many scopes of keys are open; 0 is the whole document */
} xs_late_place;

#define XS_UNKEPT UINT32_MAX

XS_INLINE uint32_t xs_place_count(const xs_validator *validator) {
  return (uint32_t)XS_ITEM_COUNT(xs_late_place, validator->places);
}

XS_INLINE xs_late_place *xs_place_at(const xs_validator *validator, uint32_t number) {
  return &XS_ITEMS(xs_late_place, validator->places)[number];
}

/* For a byte of the document's buffer that lies behind no other place. NULL without memory. */
XS_INLINE xs_late_place *xs_push_place(xs_validator *validator, const char *at, uint32_t keeper) {
  xs_late_place *place = validator->places.size / sizeof *place < UINT32_MAX - 1
                             ? xs_buffer_push(validator->heap, &validator->places, sizeof *place)
                             : NULL;
  if (!place) return NULL;
  place->at = at;
  place->keeper = keeper;
  return place;
}

/* Keeps any byte of the current step to the document's end, or with NULL the open leaf's value. It is then the last
   place. False without memory. */
bool xs_keep_place(xs_validator *validator, const char *at);

/* Pops those from `first` on that nothing needs now that only `scope_count` scopes are open. */
XS_INLINE void xs_drop_places(xs_validator *validator, uint32_t first, size_t scope_count) {
  size_t size = validator->places.size;
  while (size > first * sizeof(xs_late_place) &&
         ((const xs_late_place *)(const void *)(validator->places.data + size))[-1].keeper > scope_count)
    size -= sizeof(xs_late_place);
  validator->places.size = size;
  if (validator->located_places * sizeof(xs_late_place) > size) validator->located_places = xs_place_count(validator);
}

xs_position xs_position_of_place(xs_validator *validator, uint32_t number);

/* The one way in which the validator's cursor moves. */
void xs_advance_over_places(xs_validator *validator, const char *to);

#endif
