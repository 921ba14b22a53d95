/* Start tags in bytes that nothing has checked or decoded. SPDX-License-Identifier: MIT-0
   A tag starts at `tag`, with its "<". Nothing at or past `end` is read. */
#ifndef XS_RAW_TAG_H
#define XS_RAW_TAG_H

#include "xs_chars.h"

enum { XS_SIBLING_TAG_SIZE = 1024 };

/* The ">" that ends it, or `end`. */
const char *xs_raw_tag_end(const char *tag, const char *end);

xs_string xs_raw_local_name(const char *tag, const char *end);

/* Spells an empty tag that has the same name wherever its siblings stand. It is empty if that does not fit the room. */
xs_string xs_sibling_tag(const char *tag, const char *end, char room[XS_SIBLING_TAG_SIZE]);

#endif
