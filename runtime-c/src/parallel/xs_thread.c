/* The platform's threads. Where it has none, none starts. SPDX-License-Identifier: MIT-0 */
#include "xs_posix.h"

#include "xs_thread.h"

#include <string.h>

#if defined(_WIN32)
#include <process.h>
#include <windows.h>

static unsigned __stdcall enter(void *started) {
  xs_thread *thread = started;
  thread->work(thread->argument);
  return 0;
}

bool xs_thread_start(xs_thread *thread) {
  thread->handle.pointers[0] = (void *)_beginthreadex(NULL, 0, enter, thread, 0, NULL);
  return thread->handle.pointers[0] != NULL;
}

void xs_thread_join(xs_thread *thread) {
  WaitForSingleObject(thread->handle.pointers[0], INFINITE);
  CloseHandle(thread->handle.pointers[0]);
}

unsigned xs_core_count(void) {
  DWORD_PTR allowed = 0, all = 0;
  unsigned count = 0;
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all))
    for (; allowed; allowed &= allowed - 1) count++;
  return count ? count : 1;
}

#elif defined(__unix__) || defined(__APPLE__)
#include <pthread.h>
#include <sched.h>
#include <unistd.h>

#include "xs_quota.h"

static void *enter(void *started) {
  xs_thread *thread = started;
  thread->work(thread->argument);
  return NULL;
}

bool xs_thread_start(xs_thread *thread) {
  pthread_t handle;
  if (sizeof handle > sizeof thread->handle || pthread_create(&handle, NULL, enter, thread)) return false;
  memcpy(&thread->handle, &handle, sizeof handle);
  return true;
}

void xs_thread_join(xs_thread *thread) {
  pthread_t handle;
  memcpy(&handle, &thread->handle, sizeof handle);
  pthread_join(handle, NULL);
}

unsigned xs_core_count(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (!sched_getaffinity(0, sizeof allowed, &allowed))
    return xs_within_quota((unsigned)CPU_COUNT(&allowed), "/proc/self/cgroup", "/sys/fs/cgroup");
#endif
  long count = sysconf(_SC_NPROCESSORS_ONLN);
  return count > 0 ? (unsigned)count : 1;
}

#else

bool xs_thread_start(xs_thread *thread) {
  (void)thread;
  return false;
}

void xs_thread_join(xs_thread *thread) { (void)thread; }
unsigned xs_core_count(void) { return 1; }

#endif
