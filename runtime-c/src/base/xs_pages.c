/* Hints to the operating system. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include "xs_pages.h"

#include <stdint.h>

enum { LEAST_SIZE = 4 * 1024 * 1024 };

/* The hint covers every page that the block touches: a part would split its mapping, which realloc could then no
   longer move whole. */
void xs_prefer_huge_pages(void *block, size_t size) {
#ifdef MADV_HUGEPAGE
  if (size < LEAST_SIZE) return;
  size_t offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
  madvise((char *)block - offset, size + offset, MADV_HUGEPAGE);
#else
  (void)block, (void)size;
#endif
}
