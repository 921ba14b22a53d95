/* Stands in for the platform's threads, which are too slow to start for a cut at every offset: a worker runs to its
   end when it is started, and now and then fails to start. With REAL_THREADS the runtime's own are used. */
#include "xs_thread.h"

#ifndef REAL_THREADS

enum { STARTS_PER_FAILURE = 101 };

bool xs_thread_start(xs_thread *thread) {
  static unsigned starts;
  if (++starts % STARTS_PER_FAILURE == 0) return false;
  thread->work(thread->argument);
  return true;
}

void xs_thread_join(xs_thread *thread) { (void)thread; }
unsigned xs_core_count(void) { return 1; }

#endif
