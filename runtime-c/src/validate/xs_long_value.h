/* Checks a value that is too long to hold, piece by piece. SPDX-License-Identifier: MIT-0

   Only parsers without structs do this, so their arena is free to hold the state. */
#ifndef XS_LONG_VALUE_H
#define XS_LONG_VALUE_H

#include "xs_simple.h"

/* Whether nothing needs the open leaf's value whole. */
bool xs_may_be_long(const xs_validator *validator);

/* Each returns whether to go on. Faults wait for the end, so that they do not depend on the pieces. */
bool xs_long_value_start(xs_validator *validator);
bool xs_long_value_take(xs_validator *validator, xs_string piece);
bool xs_long_value_end(xs_validator *validator, const xs_subject *subject);

#endif
