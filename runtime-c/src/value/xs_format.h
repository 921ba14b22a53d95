/* Floating-point numbers as text. SPDX-License-Identifier: MIT-0 */
#ifndef XS_FORMAT_H
#define XS_FORMAT_H

#include <stddef.h>

enum { XS_FLOAT_TEXT_SIZE = 32 };

/* The shortest digits that read back the same, terminated; returns the length. A finite value is both an xs:double and
   a JSON number; the others are NaN, INF and -INF. */
size_t xs_double_to_text(double value, char buffer[XS_FLOAT_TEXT_SIZE]);
size_t xs_float_to_text(float value, char buffer[XS_FLOAT_TEXT_SIZE]);

#endif
