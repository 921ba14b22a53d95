/* A sum of a file's words, each times an odd number of its own. SPDX-License-Identifier: MIT-0 */
#include "xs_checksum.h"

#define CHECKSUM_FACTOR UINT64_C(0x9E3779B97F4A7C15)

/* A product carries bits only upwards, so the upper half also counts as a lower one. */
XS_INLINE uint64_t weigh_word(uint64_t word, uint64_t factor) { return (word + (word >> 32)) * factor; }

uint64_t xs_checksum(xs_string bytes, uint64_t offset) {
  const char *p = bytes.data, *end = xs_end(bytes);
  size_t skipped = (size_t)(offset % 8), head = bytes.size < 8 - skipped ? bytes.size : 8 - skipped;
  uint64_t factor = (offset / 8 * 2 + 1) * CHECKSUM_FACTOR;
  uint64_t sum = weigh_word(xs_load_few(p, head) << 8 * skipped, factor);
  for (p += head; end - p >= 8; p += 8) {
    factor += 2 * CHECKSUM_FACTOR;
    sum += weigh_word(xs_load64(p), factor);
  }
  return sum + weigh_word(xs_load_few(p, (size_t)(end - p)), factor + 2 * CHECKSUM_FACTOR);
}
