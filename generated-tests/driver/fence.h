/* Memory that ends at a page which may not be touched, where the platform has pages. */
#ifndef FENCE_H
#define FENCE_H

#include <stddef.h>

/* Returns the fence, before which there is room for `size` bytes. */
char *raise_fence(size_t size);
void remove_fence(char *fence, size_t size);

#endif
