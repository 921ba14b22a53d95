/* Brings a reopened element to where its earlier children have left it. SPDX-License-Identifier: MIT-0
   Each function is about the innermost frame of a parser that reports nothing. */
#ifndef XS_SIBLINGS_H
#define XS_SIBLINGS_H

#include "xs_outline.h"
#include "xs_parser.h"

/* Readies it for the tallies of its level. Where those do not give the order of its children, it stops checking that.
   False if only the order can tell what the children are, so that they must be read. */
bool xs_prepare_for_tallies(xs_parser *parser, const xs_outline *outline, size_t level);

/* Gives it `count` children of the empty tag, in a time that does not depend on the count. An error may be set. */
void xs_replay_siblings(xs_parser *parser, xs_string tag, uint64_t count);

#endif
