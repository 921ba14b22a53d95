/* Inline readers for the usual spellings of values. SPDX-License-Identifier: MIT-0

   Each may read XS_SCAN_WINDOW bytes from `p`, and returns NULL or the end of a value, at most XS_SCAN_WINDOW bytes on.
   xs_convert accepts exactly that text with the same result, bit for bit. The caller checks what follows it. */
#ifndef XS_SCAN_H
#define XS_SCAN_H

#include "xs_compiler.h"
#include "xs_simd.h"
#include "xscream_value.h"

enum { XS_SCAN_WINDOW = 64 };

XS_INLINE const char *xs_scan_boolean(const char *p, bool *value);
XS_INLINE const char *xs_scan_natural(const char *p, int64_t *value); /* no sign */
XS_INLINE const char *xs_scan_integer(const char *p, int64_t *value);
XS_INLINE const char *xs_scan_decimal(const char *p, xs_decimal *value); /* at most 18 digits, so never borrowing */
XS_INLINE const char *xs_scan_float(const char *p, float *value);        /* finite results only */
XS_INLINE const char *xs_scan_double(const char *p, double *value);      /* finite results only */
XS_INLINE const char *xs_scan_date(const char *p, xs_date *value);
XS_INLINE const char *xs_scan_date_time(const char *p, xs_date_time *value); /* at most nine digits of a second */

#endif
