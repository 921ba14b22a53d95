/* Machine words: loads that ignore alignment and byte order, and bit counts. SPDX-License-Identifier: MIT-0 */
#ifndef XS_WORD_H
#define XS_WORD_H

#include <stddef.h>
#include <stdint.h>

#include "xs_compiler.h"

/* A word with `byte` in each of its eight places. */
XS_INLINE uint64_t xs_repeat_byte(unsigned char byte) { return byte * UINT64_C(0x0101010101010101); }

/* The sum must be below 256. */
XS_INLINE unsigned xs_sum_bytes(uint64_t word) { return (unsigned)(word * xs_repeat_byte(1) >> 56); }

/* The highest bit of each byte, from the lowest byte on. */
XS_INLINE uint32_t xs_word_bits(uint64_t word) {
  return (uint32_t)((word & xs_repeat_byte(0x80)) * UINT64_C(0x0002040810204081) >> 56);
}

/* Unaligned loads. The first byte is the lowest, on any machine. */
#if XS_GNU && !defined(XS_PORTABLE) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

XS_INLINE uint16_t xs_load16(const char *p) {
  uint16_t word;
  __builtin_memcpy(&word, p, sizeof word);
  return word;
}

XS_INLINE uint32_t xs_load32(const char *p) {
  uint32_t word;
  __builtin_memcpy(&word, p, sizeof word);
  return word;
}

XS_INLINE uint64_t xs_load64(const char *p) {
  uint64_t word;
  __builtin_memcpy(&word, p, sizeof word);
  return word;
}

#else

XS_INLINE uint16_t xs_load16(const char *p) {
  const unsigned char *bytes = (const unsigned char *)p;
  return (uint16_t)(bytes[0] | bytes[1] << 8);
}

XS_INLINE uint32_t xs_load32(const char *p) {
  const unsigned char *bytes = (const unsigned char *)p;
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

XS_INLINE uint64_t xs_load64(const char *p) { return xs_load32(p) | (uint64_t)xs_load32(p + 4) << 32; }

#endif

/* Reads only `size` bytes, at most 8, by loads that overlap. The rest of the word is zero. */
XS_INLINE uint64_t xs_load_few(const char *p, size_t size) {
  if (size >= 4) return xs_load32(p) | (uint64_t)xs_load32(p + size - 4) << 8 * (size - 4);
  if (size >= 2) return xs_load16(p) | (uint64_t)xs_load16(p + size - 2) << 8 * (size - 2);
  return size ? (unsigned char)*p : 0;
}

/* The zero bits below the lowest one bit, and above the highest. The word must not be 0. */
#if XS_GNU && !defined(XS_PORTABLE)

XS_INLINE unsigned xs_trailing_zeros(uint64_t word) { return (unsigned)__builtin_ctzll(word); }
XS_INLINE unsigned xs_leading_zeros(uint64_t word) { return (unsigned)__builtin_clzll(word); }

#else

XS_INLINE unsigned xs_count_ones(uint64_t word) {
  word -= word >> 1 & xs_repeat_byte(0x55);
  word = (word & xs_repeat_byte(0x33)) + (word >> 2 & xs_repeat_byte(0x33));
  return xs_sum_bytes((word + (word >> 4)) & xs_repeat_byte(0x0F));
}

XS_INLINE unsigned xs_trailing_zeros(uint64_t word) { return xs_count_ones(~word & (word - 1)); }

XS_INLINE unsigned xs_leading_zeros(uint64_t word) {
  for (unsigned shift = 1; shift < 64; shift *= 2) word |= word >> shift;
  return xs_count_ones(~word);
}

#endif

#endif
