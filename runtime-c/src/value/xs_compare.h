/* Order and equality in the value spaces of XML Schema. SPDX-License-Identifier: MIT-0

   XS_INTEGER, XS_UNSIGNED and XS_DECIMAL are one value space; any other two kinds differ. Times and durations that
   agree to the nanosecond are told apart by the further digits in their `text`. */
#ifndef XS_COMPARE_H
#define XS_COMPARE_H

#include "xscream_value.h"

typedef enum xs_order { XS_LESS = -1, XS_EQUAL, XS_GREATER, XS_UNORDERED } xs_order;

/* For numbers, dates, times and durations, whose order may be partial. */
xs_order xs_value_order(const xs_value *a, const xs_value *b);

/* For every kind, lists too. NaN equals itself. */
bool xs_value_equal(const xs_value *a, const xs_value *b);

/* Writes bytes that are the same for two values exactly when xs_value_equal holds, and that are no prefix of another
   value's. Returns their number; if that exceeds `size`, the buffer holds nothing of use. */
size_t xs_value_key(const xs_value *value, char *buffer, size_t size);

#endif
