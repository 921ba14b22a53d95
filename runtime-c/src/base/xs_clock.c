/* A clock, for statistics and as a source of chance. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include "xs_clock.h"

#if defined(_WIN32)
#include <windows.h>

double xs_clock_seconds(void) {
  LARGE_INTEGER ticks, per_second;
  QueryPerformanceCounter(&ticks);
  QueryPerformanceFrequency(&per_second);
  return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

#elif defined(XS_POSIX)
#include <time.h>

double xs_clock_seconds(void) {
  struct timespec time = {0};
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

#else

double xs_clock_seconds(void) { return 0; }

#endif
