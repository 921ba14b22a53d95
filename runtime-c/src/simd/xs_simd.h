/* The thin layer over SSE2, NEON and plain words. XS_PORTABLE forces the last. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SIMD_H
#define XS_SIMD_H

#include <stddef.h>
#include <stdint.h>

#include "xs_compiler.h"

/* Unaligned loads. The first byte is the lowest, on any machine. */
XS_INLINE uint16_t xs_load16(const char *p);
XS_INLINE uint32_t xs_load32(const char *p);
XS_INLINE uint64_t xs_load64(const char *p);

/* Each reads XS_RUN bytes, and counts the leading ones of its class: 0 to XS_RUN. */
enum { XS_RUN = 32 };
XS_INLINE size_t xs_run_of_space(const char *p);                 /* space, tab, CR and LF */
XS_INLINE size_t xs_run_of_text(const char *p, char stop);       /* 0x20 to 0x7F but for < & and `stop` */
XS_INLINE size_t xs_run_of_range(const char *p, char low, char high); /* ASCII `low` to `high` */
XS_INLINE size_t xs_run_of_name(const char *p);                  /* ASCII letters and digits, _ - and . */

#endif
