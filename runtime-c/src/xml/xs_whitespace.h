/* The rules by which values lose white space. SPDX-License-Identifier: MIT-0 */
#ifndef XS_WHITESPACE_H
#define XS_WHITESPACE_H

#include "xs_arena.h"

typedef enum xs_whitespace { XS_PRESERVE, XS_REPLACE, XS_COLLAPSE } xs_whitespace;

/* Each leaves the text where it is if it can, and is false without memory. */
bool xs_apply_whitespace(xs_arena *arena, xs_whitespace rule, xs_string *text);

/* What a DTD does to an attribute that is not CDATA: a tab or line feed from a reference stays. */
bool xs_collapse_spaces(xs_arena *arena, xs_string *text);

#endif
