/* The kernels for long runs, written once over AVX2 and NEON. SPDX-License-Identifier: MIT-0

   They share one file because each inclusion of the intrinsics costs users a third of a second. */
#include "xs_wide.h"

#if XS_WIDE

/* Vectors: what the compiler's operators cannot say */

#if XS_SSE2

#include <immintrin.h>

#define KERNEL __attribute__((target("avx2")))
#define HELPER XS_INLINE KERNEL

enum { WIDTH = 32 };
typedef unsigned char vector __attribute__((vector_size(WIDTH)));

HELPER uint32_t bits_of(vector marks) { return (uint32_t)_mm256_movemask_epi8((__m256i)marks); }
HELPER bool any(vector marks) { return bits_of(marks) != 0; }
HELPER size_t first_of(vector marks) { return xs_trailing_zeros(bits_of(marks)); }
HELPER size_t count_of(vector marks) { return (size_t)__builtin_popcount(bits_of(marks)); }
HELPER vector lesser(vector a, vector b) { return (vector)_mm256_min_epu8((__m256i)a, (__m256i)b); }

/* Each half of the vector looks up by itself. */
HELPER vector look_up(xs_lanes table, vector indexes) {
  return (vector)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)table), (__m256i)indexes);
}

/* Joins each four values of six bits into three bytes, and writes WIDTH bytes in all. */
HELPER void store_sextets(unsigned char *out, vector values) {
  const xs_lanes order = {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
  __m256i pairs = _mm256_maddubs_epi16((__m256i)values, _mm256_set1_epi16(1 << 8 | 1 << 6));
  __m256i groups = _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 1 << 12));
  __m256i halves = _mm256_shuffle_epi8(groups, _mm256_broadcastsi128_si256((__m128i)order));
  _mm256_storeu_si256((__m256i *)out, _mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 3, 7)));
}

/* Joins each two values of four bits into a byte, and writes WIDTH / 2 bytes. */
HELPER void store_nibbles(unsigned char *out, vector values) {
  __m256i pairs = _mm256_maddubs_epi16((__m256i)values, _mm256_set1_epi16(1 << 8 | 1 << 4));
  _mm_storeu_si128((__m128i *)out, _mm_packus_epi16(_mm256_castsi256_si128(pairs), _mm256_extracti128_si256(pairs, 1)));
}

#else

#include <arm_neon.h>

#define KERNEL
#define HELPER XS_INLINE

enum { WIDTH = XS_LANES };
typedef xs_lanes vector;

HELPER bool any(vector marks) { return xs_lanes_any(marks); }
HELPER size_t first_of(vector marks) { return xs_trailing_zeros(xs_lanes_nibbles(marks)) / 4; }
HELPER size_t count_of(vector marks) { return vaddvq_u8((uint8x16_t)(marks & 1)); }
HELPER vector lesser(vector a, vector b) { return (vector)vminq_u8((uint8x16_t)a, (uint8x16_t)b); }
HELPER vector look_up(xs_lanes table, vector indexes) {
  return (vector)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indexes);
}

HELPER void store_sextets(unsigned char *out, vector values) {
  const xs_lanes order = {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
  uint16x8_t pairs = vsliq_n_u16((uint16x8_t)values >> 8, (uint16x8_t)values, 6) & 0xFFF;
  uint32x4_t groups = vsliq_n_u32((uint32x4_t)pairs >> 16, (uint32x4_t)pairs, 12);
  vst1q_u8(out, vqtbl1q_u8((uint8x16_t)groups, (uint8x16_t)order));
}

HELPER void store_nibbles(unsigned char *out, vector values) {
  vst1_u8(out, vmovn_u16(vsliq_n_u16((uint16x8_t)values >> 8, (uint16x8_t)values, 4)));
}

#endif

typedef signed char signed_vector __attribute__((vector_size(WIDTH)));

HELPER vector load(const char *p) {
  vector bytes;
  __builtin_memcpy(&bytes, p, sizeof bytes);
  return bytes;
}

HELPER vector equal(vector bytes, unsigned char byte) { return (vector)(bytes == byte); }
HELPER vector at_least(vector bytes, unsigned char byte) { return (vector)(bytes >= byte); }

/* In the order of signed bytes, 0x80 to 0xFF and then 0 to 0x7F, where a comparison is one instruction. */
HELPER vector before(vector bytes, unsigned char byte) { return (vector)((signed_vector)bytes < (signed char)byte); }
HELPER vector after(vector bytes, unsigned char byte) { return (vector)((signed_vector)bytes > (signed char)byte); }

/* Text */

/* The stops, the controls that XML forbids, and all that is not ASCII. */
HELPER vector mark_unusual(vector bytes, xs_stops stops) {
  vector named = equal(bytes, (unsigned char)stops.first) | equal(bytes, (unsigned char)stops.second) |
                 equal(bytes, (unsigned char)stops.third);
  unsigned char tab = stops.tab_and_line_feed ? ' ' : '\t', line_feed = stops.tab_and_line_feed ? ' ' : '\n';
  return named | (before(bytes, ' ') & ~(equal(bytes, tab) | equal(bytes, line_feed)));
}

/* The bytes that cannot follow the three before them in the UTF-8 of XML characters. */
HELPER vector mark_misplaced(const char *p) {
  vector bytes = load(p), back1 = load(p - 1), back2 = load(p - 2), back3 = load(p - 3);
  vector must_continue = at_least(back1, 0xC0) | at_least(back2, 0xE0) | at_least(back3, 0xF0);
  vector continues = before(bytes, 0xC0);
  vector no_lead = equal(bytes & 0xFE, 0xC0) | at_least(bytes, 0xF5);
  /* The second byte splits these leads' range: one side is overlong, and the other a surrogate or past U+10FFFF. */
  vector low3 = before(bytes, 0xA0), low4 = before(bytes, 0x90);
  vector out_of_range =
      (vector)(back1 == (0xED ^ (low3 & (0xED ^ 0xE0)))) | (vector)(back1 == (0xF4 ^ (low4 & (0xF4 ^ 0xF0))));
  vector fffe_or_ffff = equal(back2, 0xEF) & equal(back1, 0xBF) & after(bytes, 0xBD);
  return (must_continue ^ continues) | no_lead | out_of_range | fffe_or_ffff;
}

/* All before `p` is sound, but its last character may be unfinished. */
static const char *last_sure_boundary(const char *p) {
  if ((unsigned char)p[-1] < 0x80) return p;
  do p--;
  while ((unsigned char)*p < 0xC0);
  return p;
}

/* Stays here once a run has left ASCII: to choose again for each vector would be a branch that nothing predicts. */
HELPER const char *skip_any_script(const char *p, const char *end, xs_stops stops) {
  for (; end - p >= WIDTH; p += WIDTH) {
    vector bytes = load(p);
    vector marks = (mark_unusual(bytes, stops) & ~before(bytes, 0)) | mark_misplaced(p);
    if (any(marks)) return last_sure_boundary(p + first_of(marks));
  }
  return last_sure_boundary(p);
}

KERNEL const char *xs_wide_skip_text(const char *p, const char *end, xs_stops stops) {
  for (; end - p >= WIDTH; p += WIDTH) {
    vector marks = mark_unusual(load(p), stops);
    if (!any(marks)) continue;
    p += first_of(marks);
    return (unsigned char)*p < 0x80 ? p : skip_any_script(p, end, stops);
  }
  return p;
}

KERNEL const char *xs_wide_count(const char *p, const char *end, unsigned char mask, unsigned char value,
                                 size_t *count) {
  size_t found = 0;
  for (; end - p >= WIDTH; p += WIDTH) found += count_of(equal(load(p) & mask, value));
  *count += found;
  return p;
}

/* Binary */

/* The alphabet has four shapes of row in the ASCII chart. A byte is a symbol if its column is in its row's shape. */
HELPER vector mark_no_symbol(vector bytes) {
  enum { SIGNS = 1, DIGITS = 2, A_TO_O = 4, P_TO_Z = 8, ALNUM = DIGITS | A_TO_O | P_TO_Z };
  const xs_lanes rows = {0, 0, SIGNS, DIGITS, A_TO_O, P_TO_Z, A_TO_O, P_TO_Z};
  const xs_lanes columns = {DIGITS | P_TO_Z, ALNUM,  ALNUM,  ALNUM,         ALNUM,           ALNUM,
                            ALNUM,           ALNUM,  ALNUM,  ALNUM,         A_TO_O | P_TO_Z, A_TO_O | SIGNS,
                            A_TO_O,          A_TO_O, A_TO_O, A_TO_O | SIGNS};
  return equal(look_up(rows, bytes >> 4) & look_up(columns, bytes & 15), 0);
}

/* One offset serves a whole row, but for '/', which overshoots and is capped. */
HELPER vector symbol_values(vector bytes) {
  enum { SIGN = 62 - '+', DIGIT = 52 - '0', UPPER = 256 - 'A', LOWER = 256 + 26 - 'a' };
  const xs_lanes offsets = {0, 0, SIGN, DIGIT, UPPER, UPPER, LOWER, LOWER};
  return lesser(bytes + look_up(offsets, bytes >> 4), (vector){0} + 63);
}

static bool is_space(char c) { return c == '\n' || c == '\r' || c == ' ' || c == '\t'; }

/* Stores a whole vector even at the end of a line, and lets the next line overwrite the excess. */
HELPER const char *take_base64(const char *p, const char *end, bool writes, unsigned char *out, size_t *size) {
  size_t decoded = *size;
  while (end - p >= WIDTH) {
    vector bytes = load(p), others = mark_no_symbol(bytes);
    if (writes) store_sextets(out + decoded, symbol_values(bytes));
    if (XS_LIKELY(!any(others))) {
      p += WIDTH;
      decoded += WIDTH / 4 * 3;
      continue;
    }
    size_t groups = first_of(others) / 4;
    p += groups * 4;
    decoded += groups * 3;
    if (!is_space(*p)) break;
    do p++;
    while (p < end && is_space(*p));
  }
  *size = decoded;
  return p;
}

KERNEL const char *xs_wide_base64(const char *p, const char *end, unsigned char *out, size_t *size) {
  return out ? take_base64(p, end, true, out, size) : take_base64(p, end, false, NULL, size);
}

KERNEL const char *xs_wide_hex(const char *p, const char *end, unsigned char *out) {
  for (size_t decoded = 0; end - p >= WIDTH; p += WIDTH, decoded += WIDTH / 2) {
    vector bytes = load(p);
    vector no_digit = at_least(bytes - '0', 10), no_letter = at_least((bytes | ('a' ^ 'A')) - 'a', 6);
    if (any(no_digit & no_letter)) break;
    if (out) store_nibbles(out + decoded, (bytes & 15) + (no_digit & 9));
  }
  return p;
}

#endif
