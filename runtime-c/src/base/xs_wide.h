/* The middle of long stretches, in AVX2 or NEON. SPDX-License-Identifier: MIT-0

   Each kernel takes what it can in whole vectors and returns where it stopped, never having read at or past `end`.
   The caller goes on from there with narrow code that is complete by itself, and that alone finds faults. */
#ifndef XS_WIDE_H
#define XS_WIDE_H

#include "xs_lanes.h"

#define XS_HAS_WIDE_KERNELS (XS_SSE2 || XS_NEON)

/* Shorter stretches are not worth a call. */
enum { XS_WIDE_MINIMUM = 32 };

#if XS_HAS_WIDE_KERNELS

/* Whether to call a kernel on this many bytes. The processor's features are those that the compiler's support library
   read when the program started. */
XS_INLINE bool xs_is_wide(size_t size) {
#if XS_SSE2 && !defined(__AVX2__)
  return size >= XS_WIDE_MINIMUM && __builtin_cpu_supports("avx2");
#else
  return size >= XS_WIDE_MINIMUM;
#endif
}

/* Skips XML characters, and returns the start of one. `exceptions` has ASCII characters, each in the lane of its low
   four bits: those from the space on end the stretch, and controls go on with it, which no others do. Lane 0 must
   hold 1. There are XS_WIDE_MINIMUM bytes at least. */
const char *xs_wide_skip_text(const char *p, const char *end, xs_lanes exceptions);

/* Where a stretch of ASCII from the space on starts that reaches to `end`; not the longest. */
const char *xs_wide_graphic_tail(const char *start, const char *end);

/* Adds to `count` the line feeds, up to the first block with a carriage return that stands alone. */
const char *xs_wide_count_lines(const char *p, const char *end, size_t *count);

/* Adds to `count` the bytes that equal `value` in the bits of `mask`. */
const char *xs_wide_count(const char *p, const char *end, unsigned char mask, unsigned char value, size_t *count);

/* Decodes unbroken groups of four symbols, with white space between groups, to `out + *size` unless `out` is NULL, and
   adds to `size`. It may write 32 bytes more than it decodes. */
const char *xs_wide_base64(const char *p, const char *end, unsigned char *out, size_t *size);

/* Decodes pairs of digits to `out`, unless that is NULL. */
const char *xs_wide_hex(const char *p, const char *end, unsigned char *out);

#endif

#endif
