/* XML's classes of characters, after the fifth edition of XML 1.0. SPDX-License-Identifier: MIT-0 */
#include "xs_chars.h"

xs_string xs_trim(xs_string text) {
  const char *end = xs_end(text), *start = xs_skip_space(text.data, end);
  while (end > start && xs_is_space(end[-1])) end--;
  return xs_span(start, end);
}

int xs_decode_utf8(const char *p, const char *end, uint32_t *code_point) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  uint32_t code = (unsigned char)*p;
  *code_point = code;
  if (code < 0x80) return 1;
  if (code < 0xC2 || code > 0xF4) return XS_BAD_UTF8;
  int size = 2 + (code >= 0xE0) + (code >= 0xF0);
  code &= 0x7FU >> size;
  for (int i = 1; i < size; i++) {
    if (p + i == end) return XS_CUT_UTF8;
    if ((p[i] & 0xC0) != 0x80) return XS_BAD_UTF8;
    code = code << 6 | ((unsigned char)p[i] & 0x3FU);
  }
  if (code < smallest[size] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF)) return XS_BAD_UTF8;
  *code_point = code;
  return size;
}

size_t xs_encode_utf8(uint32_t code_point, char *out) {
  static const unsigned char marks[] = {0, 0, 0xC0, 0xE0, 0xF0};
  size_t size = 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
  for (size_t i = size - 1; i > 0; i--, code_point >>= 6) out[i] = (char)(0x80 | (code_point & 0x3F));
  out[0] = (char)(marks[size] | code_point);
  return size;
}

bool xs_is_character(uint32_t code_point) {
  if (code_point < 0x20) return xs_is_space((char)code_point);
  return code_point <= 0xD7FF || (code_point >= 0xE000 && code_point <= 0xFFFD) ||
         (code_point >= 0x10000 && code_point <= 0x10FFFF);
}

static bool is_ascii_name_start(uint32_t c) { return (c | 0x20) - 'a' < 26 || c == '_'; }

static bool is_name_start(uint32_t c) {
  static const uint32_t ranges[][2] = {{0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x2FF},    {0x370, 0x37D},
                                       {0x37F, 0x1FFF},  {0x200C, 0x200D}, {0x2070, 0x218F}, {0x2C00, 0x2FEF},
                                       {0x3001, 0xD7FF}, {0xF900, 0xFDCF}, {0xFDF0, 0xFFFD}, {0x10000, 0xEFFFF}};
  if (c < 0x80) return is_ascii_name_start(c);
  for (size_t i = 0; i < XS_COUNT(ranges); i++)
    if (c <= ranges[i][1]) return c >= ranges[i][0];
  return false;
}

static bool is_name_character(uint32_t c) {
  return is_name_start(c) || c - '0' < 10 || c == '-' || c == '.' || c == 0xB7 || (c >= 0x300 && c <= 0x36F) ||
         c == 0x203F || c == 0x2040;
}

/* Other than the colon. */
static const char *skip_name_characters(const char *p, const char *end) {
  if (XS_LIKELY(end - p > XS_SCAN_SIZE)) {
    size_t leading = xs_leading_name(p);
    p += leading;
    if (XS_LIKELY(leading < XS_SCAN_SIZE && (unsigned char)*p < 0x80)) return p;
  }
  while (p < end && (is_ascii_name_start((unsigned char)*p) || (*p >= '-' && *p <= '9' && *p != '/'))) p++;
  while (p < end && (unsigned char)*p > ',') {
    uint32_t c = 0;
    int size = xs_decode_utf8(p, end, &c);
    if (size <= 0 || !is_name_character(c)) break;
    p += size;
  }
  return p;
}

const char *xs_skip_ncname(const char *p, const char *end) {
  if (p == end) return p;
  uint32_t c = (unsigned char)*p;
  if (XS_UNLIKELY(!is_ascii_name_start(c)) && (xs_decode_utf8(p, end, &c) <= 0 || !is_name_start(c))) return p;
  return skip_name_characters(p, end);
}

const char *xs_skip_nmtoken(const char *p, const char *end) {
  p = skip_name_characters(p, end);
  while (p < end && *p == ':') p = skip_name_characters(p + 1, end);
  return p;
}

const char *xs_skip_name(const char *p, const char *end) {
  const char *next = xs_skip_ncname(p, end);
  return next < end && *next == ':' ? xs_skip_nmtoken(next, end) : next;
}
