/* The numbers of binary XML, which docs/binary-format.md specifies. SPDX-License-Identifier: MIT-0 */
#ifndef XS_BINARY_FORMAT_H
#define XS_BINARY_FORMAT_H

#include "xs_chars.h"

/* The header: the magic number, the version, the byte order, and a line end that shows a transfer as text. */
#define XS_BINARY_MAGIC "\x89XSB"
enum { XS_BINARY_VERSION = 1, XS_LITTLE_ENDIAN_MARK = 'L', XS_BIG_ENDIAN_MARK = 'B', XS_BINARY_HEADER_SIZE = 8 };

/* A frame's first byte. That of a value or a leaf has an xs_native added. */
enum {
  XS_TAG_DOCUMENT_END = 1,
  XS_TAG_NAMES,
  XS_TAG_ELEMENT,
  XS_TAG_END,
  XS_TAG_ARRAY,
  XS_TAG_COMMENT,
  XS_TAG_INSTRUCTION,
  XS_TAG_VALUE = 0x40,
  XS_TAG_LEAF = 0x80
};

/* The size of an element whose writer could not wait for its end. */
#define XS_OPEN_SIZE UINT32_MAX

/* What an entry of a names frame starts with. A name starts with the second plus the number of its namespace. */
enum { XS_ENTRY_PADDING, XS_ENTRY_NAMESPACE };

/* In an element's head, this stands in the place of an attribute's name. */
enum { XS_HEAD_DECLARATION = 0 };

enum { XS_LONGEST_VARINT = 10, XS_ARRAY_ALIGNMENT = 8 };

XS_INLINE bool xs_is_binary(xs_string signature) { return xs_same(signature, XS_STR(XS_BINARY_MAGIC)); }

XS_INLINE bool xs_is_host_big_endian(void) { return *(const unsigned char *)&(const uint16_t){1} == 0; }

/* Compilers know this as one instruction. */
XS_INLINE uint64_t xs_swap_bytes(uint64_t word) {
  word = (word & UINT64_C(0x00FF00FF00FF00FF)) << 8 | (word >> 8 & UINT64_C(0x00FF00FF00FF00FF));
  word = (word & UINT64_C(0x0000FFFF0000FFFF)) << 16 | (word >> 16 & UINT64_C(0x0000FFFF0000FFFF));
  return word << 32 | word >> 32;
}

/* Both are for an unsigned number of 1, 2, 4 or 8 bytes. */
XS_INLINE uint64_t xs_load_number(const char *p, size_t size, bool big) {
  uint64_t number = size == sizeof(uint16_t) ? xs_load16(p) : (unsigned char)*p;
  if (size >= sizeof(uint32_t)) number = size == sizeof(uint32_t) ? xs_load32(p) : xs_load64(p);
  return XS_UNLIKELY(big) ? xs_swap_bytes(number) >> (64 - 8 * size) : number;
}

XS_INLINE char *xs_put_number(char *out, uint64_t number, size_t size, bool big) {
  if (big != xs_is_host_big_endian()) number = xs_swap_bytes(number);
  return (char *)memcpy(out, (const char *)&number + (big ? sizeof number - size : 0), size) + size;
}

/* Returns its end; NULL if it goes on past `end`, or past 63 bits. */
XS_INLINE const char *xs_load_varint(const char *p, const char *end, uint64_t *number) {
  if (XS_LIKELY(p < end && !(*p & 0x80))) {
    *number = (unsigned char)*p;
    return p + 1;
  }
  *number = 0;
  for (unsigned shift = 0; p < end && shift < 7 * (XS_LONGEST_VARINT - 1); shift += 7) {
    *number |= (uint64_t)(*p & 0x7F) << shift;
    if (!(*p++ & 0x80)) return p;
  }
  return NULL;
}

XS_INLINE char *xs_put_varint(char *out, uint64_t number) {
  for (; number > 0x7F; number >>= 7) *out++ = (char)((number & 0x7F) | 0x80);
  *out++ = (char)number;
  return out;
}

#endif
