/* What the split has done with the last document, for --stats. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SPLIT_FIGURES_H
#define XS_SPLIT_FIGURES_H

#include <stddef.h>
#include <stdint.h>

enum { XS_MOST_THREADS = 256 };

/* The split's state starts with this, so that it can be read where the split is not built in. */
typedef struct xs_split_figures {
  unsigned threads;
  uint64_t speculated, adopted;        /* bytes in the workers' chunks, and of those in runs that were right */
  uint64_t by_thread[XS_MOST_THREADS]; /* bytes adopted from each; thread 0 is the caller's */
  double join_seconds;
  size_t worker_memory;
} xs_split_figures;

#endif
