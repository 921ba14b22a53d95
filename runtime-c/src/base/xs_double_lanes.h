/* The two scans that a parse spends most on, in AVX2 where the caller has it. SPDX-License-Identifier: MIT-0
   `is_double` is a constant, and true only in a function that is XS_DOUBLE_LANES. */
#ifndef XS_DOUBLE_LANES_H
#define XS_DOUBLE_LANES_H

#include <string.h>

#include "xs_simd.h"

enum { XS_COMPARED_SIZE = 2 * XS_SCAN_SIZE };

/* What ends plain text, as xs_mark_text has it. A loop would make these constants anew each time, so they are loaded.
 */
typedef struct xs_text_stops {
  char in_lanes[XS_SCAN_SIZE]; /* twice: each stop in the lane of its low four bits */
  char spaces[XS_SCAN_SIZE + 1];
  char stop; /* besides < and & */
} xs_text_stops;

#define XS_STOPS_AT(lane, stop) [(lane) + '<' % 16] = '<', [(lane) + '&' % 16] = '&', [(lane) + (stop) % 16] = (stop)
#define XS_TEXT_STOPS(stop) \
  { {XS_STOPS_AT(0, stop), XS_STOPS_AT(16, stop)}, "                                ", stop }

#if XS_SSE2 && defined(__x86_64__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)

#define XS_HAS_DOUBLE_LANES 1
#define XS_DOUBLE_LANES __attribute__((target("avx2,bmi,bmi2")))

typedef char xs_double_lanes __attribute__((vector_size(XS_SCAN_SIZE)));
typedef char xs_loose_lanes __attribute__((vector_size(XS_SCAN_SIZE), aligned(1), may_alias));
typedef signed char xs_signed_double_lanes __attribute__((vector_size(XS_SCAN_SIZE)));

XS_INLINE bool xs_may_use_double_lanes(void) {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

/* These cannot be forced inline, since their direct callers are of any processor. */

XS_DOUBLE_LANES static inline uint32_t xs_same_bits_doubly(const char *p, const char *other) {
  xs_double_lanes a, b;
  __builtin_memcpy(&a, p, sizeof a);
  __builtin_memcpy(&b, other, sizeof b);
  return (uint32_t)__builtin_ia32_pmovmskb256((xs_double_lanes)(a == b));
}

XS_DOUBLE_LANES static inline size_t xs_leading_text_doubly(const char *p, const xs_text_stops *stops) {
  xs_signed_double_lanes bytes, spaces;
  xs_double_lanes named;
  __builtin_memcpy(&bytes, p, sizeof bytes);
  __builtin_memcpy(&named, stops->in_lanes, sizeof named);
  __builtin_memcpy(&spaces, stops->spaces, sizeof spaces);
  named = (xs_double_lanes)(__builtin_ia32_pshufb256(named, (xs_double_lanes)bytes) == (xs_double_lanes)bytes);
  return __builtin_ia32_tzcnt_u32((uint32_t)__builtin_ia32_pmovmskb256(named | (xs_double_lanes)(spaces > bytes)));
}

#else
#define XS_HAS_DOUBLE_LANES 0
#endif

/* Whole lines of the cache, at any address. Where the caller has AVX2 each is cleared by two stores, of which memset
   would make four. */
enum { XS_LINE = 64 };

XS_INLINE void xs_clear_line(void *line) {
#if XS_HAS_DOUBLE_LANES
  xs_loose_lanes *halves = line;
  halves[0] = halves[1] = (xs_loose_lanes){0};
#else
  memset(line, 0, XS_LINE);
#endif
}

/* Clears at least one line, and so up to XS_LINE bytes too many. */
XS_INLINE void *xs_clear_lines(void *start, size_t size) {
  size_t done = 0;
  do {
    xs_clear_line((char *)start + done);
    done += XS_LINE;
#if XS_HAS_DOUBLE_LANES
    __asm__("" : "+r"(done)); /* or Clang makes a call of the loop */
#endif
  } while (done < size);
  return start;
}

/* A bit for each of XS_SCAN_SIZE bytes that differs, and is in the mask. Those past the first may be left out. */
XS_INLINE uint32_t xs_differences(const char *p, const char *bytes, uint32_t mask, bool is_double) {
#if XS_HAS_DOUBLE_LANES
  if (is_double) return ~xs_same_bits_doubly(p, bytes) & mask;
#endif
  (void)is_double;
  return (uint32_t)(UINT64_C(1) << xs_leading_same(p, bytes)) & mask;
}

/* As xs_leading_text. */
XS_INLINE size_t xs_leading_text_in(const char *p, const xs_text_stops *stops, bool is_double) {
#if XS_HAS_DOUBLE_LANES
  if (is_double) return xs_leading_text_doubly(p, stops);
#endif
  (void)is_double;
  return xs_leading_text(p, stops->stop);
}

#endif
