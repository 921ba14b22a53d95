/* The platform's threads. Where it has none, none starts. SPDX-License-Identifier: MIT-0 */
#ifndef XS_THREAD_H
#define XS_THREAD_H

#include <stdbool.h>

#include "xs_compiler.h"

typedef struct xs_thread {
  void (*work)(void *argument);
  void *argument;
  union {
    void *pointers[2];
    unsigned long long number;
  } handle; /* the platform's */
} xs_thread;

/* The struct must stay in place until the thread is joined. */
bool xs_thread_start(xs_thread *thread);
void xs_thread_join(xs_thread *thread);

/* A request from one thread to another, which orders nothing else. */
#if XS_GNU
XS_INLINE void xs_set_flag(bool *flag) { __atomic_store_n(flag, true, __ATOMIC_RELAXED); }
XS_INLINE bool xs_flag_is_set(const bool *flag) { return __atomic_load_n(flag, __ATOMIC_RELAXED); }
#else
XS_INLINE void xs_set_flag(bool *flag) { *(volatile bool *)flag = true; }
XS_INLINE bool xs_flag_is_set(const bool *flag) { return *(const volatile bool *)flag; }
#endif

unsigned xs_core_count(void);

#endif
