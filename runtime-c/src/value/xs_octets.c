/* base64Binary and hexBinary. The middle of long values is decoded in xs_wide.c. SPDX-License-Identifier: MIT-0 */
#include "xs_octets.h"

#include "xs_wide.h"

/* base64 */

static const char base64_alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/* One more than each symbol's value, so that all other bytes have 0. */
/* clang-format off */
static const unsigned char symbol_ranks[256] = {
    ['A'] =  1,  2,  3,  4,  5,  6,  7,  8,  9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26,
    ['a'] = 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52,
    ['0'] = 53, 54, 55, 56, 57, 58, 59, 60, 61, 62,
    ['+'] = 63,
    ['/'] = 64};
/* clang-format on */

/* All ones for a byte that is no symbol, so that it shows in the top bit of any group that it joins. */
XS_INLINE uint32_t symbol_value(char byte) { return (uint32_t)symbol_ranks[(unsigned char)byte] - 1; }

/* Where one call puts its bytes. Without data, they are only counted. */
typedef struct output {
  unsigned char *data;
  size_t size;
} output;

/* Appends the lowest `count` bytes of `bits`, highest first. */
XS_INLINE void put_octets(output *out, uint32_t bits, unsigned count) {
  if (out->data) {
    unsigned char *to = out->data + out->size;
    if (count > 2) *to++ = (unsigned char)(bits >> 16);
    if (count > 1) *to++ = (unsigned char)(bits >> 8);
    *to = (unsigned char)bits;
  }
  out->size += count;
}

/* Takes unbroken groups of four symbols. */
XS_INLINE const char *take_groups(const char *p, const char *end, output *out) {
#if XS_HAS_WIDE_KERNELS
  if (xs_is_wide((size_t)(end - p))) p = xs_wide_base64(p, end, out->data, &out->size);
#endif
  for (; end - p >= 4; p += 4) {
    uint32_t bits = symbol_value(p[0]) << 18 | symbol_value(p[1]) << 12 | symbol_value(p[2]) << 6 | symbol_value(p[3]);
    if (bits >> 31) break;
    put_octets(out, bits, 3);
  }
  return p;
}

static bool take_symbol(xs_base64 *state, uint32_t value, output *out) {
  if (state->padding) return false;
  state->bits = state->bits << 6 | value;
  state->symbols = (state->symbols + 1) % 4;
  if (state->symbols == 0) put_octets(out, state->bits, 3);
  return true;
}

/* Padding fills the third or fourth place of the last group, and the bits that it leaves unused must be zero. */
static bool take_padding(xs_base64 *state, output *out) {
  if (state->symbols < 2) return false;
  if (!state->padding) {
    unsigned unused_bits = state->symbols * 6u % 8;
    if (state->bits & ((1u << unused_bits) - 1)) return false;
    put_octets(out, state->bits >> unused_bits, state->symbols - 1u);
  }
  state->padding++;
  state->symbols = (state->symbols + 1) % 4;
  return true;
}

static bool take_byte(xs_base64 *state, char byte, output *out) {
  uint32_t value = symbol_value(byte);
  if (value < 64) return take_symbol(state, value, out);
  if (byte == '=') return take_padding(state, out);
  return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

const char *xs_base64_decode(xs_base64 *state, const char *p, const char *end, unsigned char *out) {
  output decoded = {out, 0};
  for (; p != end; p++) {
    if (state->symbols == 0 && !state->padding) p = take_groups(p, end, &decoded);
    if (p == end || !take_byte(state, *p, &decoded)) break;
  }
  state->size += decoded.size;
  return p;
}

bool xs_base64_is_whole(const xs_base64 *state) { return state->symbols == 0; }

XS_INLINE void spell_group(uint32_t bits, char *out) {
  out[0] = base64_alphabet[bits >> 18];
  out[1] = base64_alphabet[bits >> 12 & 63];
  out[2] = base64_alphabet[bits >> 6 & 63];
  out[3] = base64_alphabet[bits & 63];
}

size_t xs_base64_encode(xs_bytes bytes, char *out) {
  const unsigned char *p = bytes.data;
  size_t left = bytes.size, size = 0;
  for (; left >= 3; p += 3, left -= 3, size += 4) {
    spell_group((uint32_t)p[0] << 16 | (uint32_t)p[1] << 8 | p[2], out + size);
  }
  if (left == 0) return size;
  spell_group((uint32_t)p[0] << 16 | (left == 2 ? (uint32_t)p[1] << 8 : 0), out + size);
  if (left == 1) out[size + 2] = '=';
  out[size + 3] = '=';
  return size + 4;
}

/* Hex */

/* As symbol_ranks. A table spares the branch between digits and letters, which nothing predicts. */
/* clang-format off */
static const unsigned char digit_ranks[256] = {
    ['0'] =  1,  2,  3,  4,  5,  6, 7, 8, 9, 10,
    ['A'] = 11, 12, 13, 14, 15, 16,
    ['a'] = 11, 12, 13, 14, 15, 16};
/* clang-format on */

XS_INLINE uint32_t digit_value(char byte) { return (uint32_t)digit_ranks[(unsigned char)byte] - 1; }

bool xs_hex_decode(xs_string text, unsigned char *out) {
  if (text.size % 2) return false;
  size_t i = 0;
#if XS_HAS_WIDE_KERNELS
  if (xs_is_wide(text.size)) i = (size_t)(xs_wide_hex(text.data, text.data + text.size, out) - text.data);
#endif
  for (; i < text.size; i += 2) {
    uint32_t byte = digit_value(text.data[i]) << 4 | digit_value(text.data[i + 1]);
    if (byte > 0xFF) return false;
    if (out) out[i / 2] = (unsigned char)byte;
  }
  return true;
}

size_t xs_hex_encode(xs_bytes bytes, char *out) {
  static const char digits[] = "0123456789ABCDEF";
  for (size_t i = 0; i < bytes.size; i++) {
    out[2 * i] = digits[bytes.data[i] >> 4];
    out[2 * i + 1] = digits[bytes.data[i] & 15];
  }
  return bytes.size * 2;
}
