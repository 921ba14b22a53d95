/* Memory between two unmapped pages, so that a step outside it crashes the test. Include this first. */
#ifndef FENCE_H
#define FENCE_H

#define _DEFAULT_SOURCE /* MAP_ANONYMOUS */
#define _DARWIN_C_SOURCE

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "check.h"

typedef struct fence {
  char *start, *end;
} fence;

/* At least 4096 bytes, which last as long as the program. */
static inline fence new_fence(void) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char *pages = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_READ | PROT_WRITE) == 0, "no memory");
  return (fence){pages + page, pages + 2 * page};
}

/* Each returns a copy of the bytes that touches that side. */
static inline char *at_start(fence area, const void *bytes, size_t size) { return memcpy(area.start, bytes, size); }
static inline char *at_end(fence area, const void *bytes, size_t size) {
  if (size) memcpy(area.end - size, bytes, size);
  return area.end - size;
}

#endif
