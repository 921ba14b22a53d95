/* From a name's number to what the schema says of it, with a few instructions once that is known.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_BINARY_ROUTES_H
#define XS_BINARY_ROUTES_H

#include "xs_binary_values.h"

/* What stays the same while the loop of xs_binary_loop.c runs. */
typedef struct xs_binary_loop {
  xs_reader *reader;
  xs_binary_reader *binary;
  const char *limit; /* no frame or attribute is started here or later */
  uint64_t base;     /* an address plus this is its offset */
  uint32_t first_key;
  bool big;
} xs_binary_loop;

XS_INLINE uint64_t xs_offset_in(const xs_binary_loop *in, const char *p) { return in->base + (uintptr_t)p; }

/* A varint of one or two bytes, or else this, which no route has. */
enum { XS_LONG_NUMBER = XS_ROUTED_NAMES - 1 };

XS_INLINE uint32_t xs_take_short_number(const char **p) {
  uint32_t low = (unsigned char)*(*p)++;
  if (XS_LIKELY(low < 0x80)) return low;
  uint32_t high = (unsigned char)*(*p)++;
  return high < 0x80 ? (low - 0x80) | high << 7 : XS_LONG_NUMBER;
}

/* Each returns NULL if only the complete steps know what to do. */
xs_route *xs_learn_child(const xs_binary_loop *in, const xs_frame *frame, uint32_t number);
xs_attribute_route *xs_learn_attribute(const xs_binary_loop *in, const xs_type *type, xs_attribute_route *row,
                                       uint32_t number);

XS_INLINE bool xs_is_route(const xs_binary_loop *in, const xs_route *route, const xs_state *from, uint32_t number) {
  return XS_LIKELY(route->from == from && route->key == in->first_key + number);
}

XS_INLINE xs_route *xs_route_slot(const xs_binary_loop *in, const xs_state *from, uint32_t number) {
  return &in->binary->routes[((uintptr_t)from / sizeof(void *) + number) % XS_ROUTES];
}

/* The state is the frame's. */
XS_INLINE const xs_route *xs_route_to_child(const xs_binary_loop *in, const xs_frame *frame, const xs_state *state,
                                            uint32_t number) {
  const xs_route *route = xs_route_slot(in, state, number);
  return xs_is_route(in, route, state, number) ? route : xs_learn_child(in, frame, number);
}

#endif
