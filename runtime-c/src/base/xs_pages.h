/* Hints to the operating system, since touching fresh memory costs more than parsing into it.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_PAGES_H
#define XS_PAGES_H

#include <stddef.h>

/* Asks for huge pages behind a block that is large enough to hold some. */
void xs_prefer_huge_pages(void *block, size_t size);

#endif
