/* The platform's threads. Where it has none, none starts. SPDX-License-Identifier: MIT-0 */
#ifndef XS_THREAD_H
#define XS_THREAD_H

#include <stdbool.h>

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

unsigned xs_core_count(void);
double xs_seconds(void);

#endif
