/* An allocator that fails on demand, and holds its caller to the contract of xs_resize_function. */
#ifndef ALLOCATOR_H
#define ALLOCATOR_H

#include "xscream.h"

/* All zero never fails. */
typedef struct allocator {
  uint64_t requests;
  uint64_t first_failure, last_failure; /* among the requests, which count from 1 */
  size_t live;                          /* bytes */
} allocator;

void use_allocator(xs_options *options, allocator *source);

#endif
