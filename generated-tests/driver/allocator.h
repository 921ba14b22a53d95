/* An allocator that fails on demand, and holds its caller to the contract of xs_resize_function. */
#ifndef ALLOCATOR_H
#define ALLOCATOR_H

#include "xscream.h"

#ifdef REAL_THREADS
#define SHARED _Atomic
#else /* tcc has no atomics */
#define SHARED
#endif

/* All zero never fails. */
typedef struct allocator {
  SHARED uint64_t requests;
  uint64_t first_failure, last_failure; /* among the requests, which count from 1 */
  SHARED size_t live;                   /* bytes */
} allocator;

void use_allocator(xs_options *options, allocator *source);

#endif
