// Counts the use of the heap by all code in the process, by standing in for glibc's malloc.
#ifndef BENCH_METER_H
#define BENCH_METER_H

#include <functional>

struct HeapUse {
  long allocations; // calls of malloc, calloc, realloc and their aligned kin
  long peak;        // the most bytes held, above those at the start
};

HeapUse meter(const std::function<void()> &work);

// Keeps freed memory in the process. Else a tree builder would pay for fresh pages in each parse, and an arena would
// not.
void keep_heap_warm();

#endif
