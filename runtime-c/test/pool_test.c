/* The allocator of a fixed buffer: blocks keep their bytes, never overlap, and all merge again. */
#include <string.h>

#include "check.h"
#include "xs_pool.h"

enum { BUFFER_SIZE = 16 * 1024, SLOTS = 24, LARGEST = 2000, ROUNDS = 50000 };

typedef struct slot {
  unsigned char *data;
  size_t size;
} slot;

static size_t largest_block(void *pool) {
  for (size_t size = BUFFER_SIZE;; size--) {
    void *block = xs_pool_resize(pool, NULL, 0, size);
    if (!block) continue;
    xs_pool_resize(pool, block, size, 0);
    return size;
  }
}

static void check_filled(const slot *block, size_t size, size_t mark) {
  for (size_t i = 0; i < size; i++) CHECK(block->data[i] == mark, "byte %zu of slot %zu", i, mark);
}

static void test_random_use(char *buffer) {
  void *pool = xs_pool_new(buffer, BUFFER_SIZE);
  size_t whole = largest_block(pool), failures = 0;
  CHECK(whole >= BUFFER_SIZE - 48, "only %zu bytes", whole);
  slot slots[SLOTS] = {{0}};
  uint64_t seed = 1;
  for (int round = 0; round < ROUNDS; round++) {
    size_t index = next_random(&seed) % SLOTS, size = next_random(&seed) % 4 ? next_random(&seed) % LARGEST + 1 : 0;
    slot *block = &slots[index];
    check_filled(block, block->size, index);
    unsigned char *data = xs_pool_resize(pool, block->data, block->size, size);
    failures += size && !data;
    if (size && !data) continue;
    CHECK((uintptr_t)data % 8 == 0, "round %d", round);
    size_t kept = size < block->size ? size : block->size;
    *block = (slot){data, size};
    check_filled(block, kept, index);
    if (size) memset(data, (int)index, size);
  }
  CHECK(failures > 0 && failures < ROUNDS / 2, "%zu failures", failures);
  for (size_t i = 0; i < SLOTS; i++) xs_pool_resize(pool, slots[i].data, slots[i].size, 0);
  CHECK(largest_block(pool) == whole, "holes have not merged");
}

static void test_edges(char *buffer) {
  CHECK(!xs_pool_new(buffer, 15), "too small for a pool");
  void *pool = xs_pool_new(buffer, BUFFER_SIZE);
  CHECK(!xs_pool_resize(pool, NULL, 0, SIZE_MAX), "a size that overflows when rounded");
  void *block = xs_pool_resize(pool, NULL, 0, BUFFER_SIZE * 2 / 3);
  CHECK(block && xs_pool_resize(pool, block, BUFFER_SIZE * 2 / 3, BUFFER_SIZE - 64) == block, "growth in place");
}

int main(void) {
  for (size_t offset = 0; offset < 16; offset += 5) {
    char *buffer = malloc(offset + BUFFER_SIZE);
    CHECK(buffer, "no memory");
    test_random_use(buffer + offset);
    test_edges(buffer + offset);
    free(buffer);
  }
}
