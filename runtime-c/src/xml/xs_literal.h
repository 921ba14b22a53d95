/* Whether XML can hold a text that has not come through the tokenizer. SPDX-License-Identifier: MIT-0 */
#ifndef XS_LITERAL_H
#define XS_LITERAL_H

#include "xs_chars.h"

/* The first byte of a sequence that is not a whole XML character in UTF-8, or `end`. */
const char *xs_skip_characters(const char *p, const char *end);

bool xs_is_ncname(xs_string text);
bool xs_may_be_comment(xs_string text);
bool xs_may_be_instruction(xs_string target, xs_string text);

/* "xml" in any case, which is the declaration's. */
bool xs_is_reserved_target(xs_string target);

#endif
