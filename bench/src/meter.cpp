#include "meter.h"

#include <malloc.h>

#include <atomic>
#include <cstdlib>

extern "C" {
void *__libc_malloc(std::size_t);
void *__libc_calloc(std::size_t, std::size_t);
void *__libc_realloc(void *, std::size_t);
void *__libc_memalign(std::size_t, std::size_t);
void __libc_free(void *);
}

namespace {

std::atomic<bool> metering; // off while cases are timed, when it costs one test for each call
std::atomic<long> allocations, held, peak;

void *taken(void *memory) {
  allocations++;
  long now = held += static_cast<long>(malloc_usable_size(memory));
  for (long most = peak; now > most && !peak.compare_exchange_weak(most, now);) continue;
  return memory;
}

void *given_back(void *memory) {
  held -= static_cast<long>(malloc_usable_size(memory));
  return memory;
}

} // namespace

extern "C" {

void *malloc(std::size_t size) noexcept { return metering ? taken(__libc_malloc(size)) : __libc_malloc(size); }

void *calloc(std::size_t count, std::size_t size) noexcept {
  return metering ? taken(__libc_calloc(count, size)) : __libc_calloc(count, size);
}

void *realloc(void *memory, std::size_t size) noexcept {
  return metering ? taken(__libc_realloc(given_back(memory), size)) : __libc_realloc(memory, size);
}

void *aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return metering ? taken(__libc_memalign(alignment, size)) : __libc_memalign(alignment, size);
}

void free(void *memory) noexcept { __libc_free(metering ? given_back(memory) : memory); }
}

HeapUse meter(const std::function<void()> &work) {
  allocations = held = peak = 0;
  metering = true;
  work();
  metering = false;
  return {allocations, peak};
}

void keep_heap_warm() {
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
}
