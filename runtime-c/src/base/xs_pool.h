/* An allocator within one fixed buffer. SPDX-License-Identifier: MIT-0 */
#ifndef XS_POOL_H
#define XS_POOL_H

#include <stddef.h>

/* Makes a pool, whose state lives in the buffer too. NULL if that is too small to hold it. */
void *xs_pool_new(void *buffer, size_t size);

/* An xs_resize_function. */
void *xs_pool_resize(void *pool, void *memory, size_t size, size_t new_size);

#endif
