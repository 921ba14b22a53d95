/* base64Binary and hexBinary. SPDX-License-Identifier: MIT-0 */
#ifndef XS_OCTETS_H
#define XS_OCTETS_H

#include "xscream_value.h"

/* Decodes a value that comes in any number of pieces. All zero bits start one. */
typedef struct xs_base64 {
  uint64_t size; /* of all that was decoded so far */
  uint32_t bits;
  uint8_t symbols, padding;
} xs_base64;

/* Bytes that `out` must hold for a piece of `size` bytes. */
static inline size_t xs_base64_room(size_t size) { return size / 4 * 3 + 40; }

/* Takes symbols, padding in its place and XML white space, and returns where it met anything else, or `end`.
   Writes the bytes by which `state->size` grows to `out`, or only checks if that is NULL. */
const char *xs_base64_decode(xs_base64 *state, const char *p, const char *end, unsigned char *out);

/* Whether the value may end here. */
bool xs_base64_is_whole(const xs_base64 *state);

/* Decodes text.size / 2 bytes to `out`, or only checks if that is NULL. False unless the text is pairs of digits. */
bool xs_hex_decode(xs_string text, unsigned char *out);

/* Write (size + 2) / 3 * 4 and size * 2 bytes, without a terminator, and return that number. */
size_t xs_base64_encode(xs_bytes bytes, char *out);
size_t xs_hex_encode(xs_bytes bytes, char *out);

#endif
