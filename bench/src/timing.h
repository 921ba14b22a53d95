// How every case is timed.
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <benchmark/benchmark.h>

#include <cstdint>

#include "contender.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

// Keeps freed memory in the process. Else a tree builder would pay for fresh pages in each parse, and an arena would
// not.
inline void keep_heap_warm() {
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
#endif
}

inline void time_parses(benchmark::State &state, Contender &contender, std::string_view document) {
  contender.parse(document); // lets it get its memory
  for ([[maybe_unused]] auto iteration : state) {
    if (contender.parse(document)) continue;
    state.SkipWithError("rejected");
    break;
  }
  state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(document.size()));
}

#endif
