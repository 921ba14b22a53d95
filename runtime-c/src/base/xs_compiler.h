/* What the runtime asks of the C compiler, with plain C where it has nothing better. SPDX-License-Identifier: MIT-0 */
#ifndef XS_COMPILER_H
#define XS_COMPILER_H

#include "xs_features.h"

#if defined(__GNUC__) && !defined(__TINYC__)
#define XS_GNU 1
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define XS_INLINE static inline __attribute__((always_inline, unused))
#else /* forced inlining would only make a small build large, and a debug build slow and hard to step through */
#define XS_INLINE static inline __attribute__((unused))
#endif
#define XS_NOINLINE __attribute__((noinline))
#define XS_COLD __attribute__((cold, noinline))
#define XS_HOT __attribute__((hot)) /* or what lies behind many tests counts as rare, and is made small and slow */
#define XS_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define XS_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#if __GNUC__ >= 9 || __clang_major__ >= 13 /* a row of such tests stays one, and does not become an indirect jump */
#define XS_OFTEN(condition) __builtin_expect_with_probability(!!(condition), 1, 0.5)
#else
#define XS_OFTEN(condition) (condition)
#endif
#define XS_PREFETCH(address) __builtin_prefetch(address)
#else
#define XS_GNU 0
#define XS_INLINE static inline
#define XS_NOINLINE
#define XS_COLD
#define XS_HOT
#define XS_LIKELY(condition) (condition)
#define XS_UNLIKELY(condition) (condition)
#define XS_OFTEN(condition) (condition)
#define XS_PREFETCH(address) (void)(address)
#endif

#ifdef __TINYC__ /* it warns of "assignment of read-only location" wherever a const struct is passed by value */
#pragma comment(option, "-w")
#endif

/* An empty array of the tables is NULL, to which C does not let even 0 be added. */
#define XS_END_OF(items, count) ((count) ? (items) + (count) : (items))

#define XS_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
