/* The kernels for long stretches, written once over AVX2 and NEON. SPDX-License-Identifier: MIT-0

   They share one file because each inclusion of the intrinsics costs users a third of a second. */
#include "xs_wide.h"

#if XS_HAS_WIDE_KERNELS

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

HELPER vector lesser_signed(vector a, vector b) { return (vector)_mm256_min_epi8((__m256i)a, (__m256i)b); }

/* Each half of the vector looks up by itself. */
HELPER vector look_up(xs_lanes table, vector indexes) {
  return (vector)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256((__m128i)table), (__m256i)indexes);
}

/* By the low four bits of ASCII bytes; others give anything that is ASCII. */
HELPER vector look_up_ascii(xs_lanes table, vector bytes) { return look_up(table, bytes); }

HELPER vector excess(vector bytes, unsigned char floor) {
  return (vector)_mm256_subs_epu8((__m256i)bytes, _mm256_set1_epi8((char)floor));
}

HELPER size_t sum_of(vector bytes) {
  __m256i sums = _mm256_sad_epu8((__m256i)bytes, _mm256_setzero_si256());
  return (size_t)(sums[0] + sums[1] + sums[2] + sums[3]);
}

/* The bytes, moved on by one, two and three places behind zeros. */
HELPER void shift_in_zeros(vector bytes, vector back[3]) {
  __m256i halves = _mm256_permute2x128_si256((__m256i)bytes, (__m256i)bytes, 0x08);
  back[0] = (vector)_mm256_alignr_epi8((__m256i)bytes, halves, 15);
  back[1] = (vector)_mm256_alignr_epi8((__m256i)bytes, halves, 14);
  back[2] = (vector)_mm256_alignr_epi8((__m256i)bytes, halves, 13);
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
HELPER vector lesser_signed(vector a, vector b) { return (vector)vminq_s8((int8x16_t)a, (int8x16_t)b); }
HELPER vector look_up(xs_lanes table, vector indexes) {
  return (vector)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indexes);
}

HELPER vector look_up_ascii(xs_lanes table, vector bytes) { return look_up(table, bytes & 15); }
HELPER vector excess(vector bytes, unsigned char floor) {
  return (vector)vqsubq_u8((uint8x16_t)bytes, vdupq_n_u8(floor));
}
HELPER size_t sum_of(vector bytes) { return vaddlvq_u8((uint8x16_t)bytes); }

HELPER void shift_in_zeros(vector bytes, vector back[3]) {
  back[0] = (vector)vextq_u8(vdupq_n_u8(0), (uint8x16_t)bytes, 15);
  back[1] = (vector)vextq_u8(vdupq_n_u8(0), (uint8x16_t)bytes, 14);
  back[2] = (vector)vextq_u8(vdupq_n_u8(0), (uint8x16_t)bytes, 13);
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

HELPER vector mark_exceptions(vector bytes, xs_lanes exceptions) {
  return (vector)(look_up_ascii(exceptions, bytes) == bytes);
}

/* Not zero for a byte that cannot follow the three before it in the UTF-8 of XML characters. Each fault of two
   neighbours is a bit, which three tables must all have: those of the first one's halves, and of the second one's high
   half. This is Keiser and Lemire's method. */
HELPER vector find_misplaced(vector bytes, const vector back[3]) {
  enum {
    CUT = 1,
    STRAY = 2,
    C0_C1 = 4,
    E0_LOW = 8,
    ED_HIGH = 16,
    F_LOW = 32,
    F_HIGH = 64,
    TWO_TAILS = 128, /* right in a character's third and fourth place, and nowhere else */
    ANY = CUT | STRAY | TWO_TAILS,
    PAST_F4 = ANY | F_LOW | F_HIGH,
    TAIL = STRAY | C0_C1 | TWO_TAILS
  };
  /* clang-format off */
  const xs_lanes first_high = {STRAY, STRAY, STRAY, STRAY, STRAY, STRAY, STRAY, STRAY,
                               TWO_TAILS, TWO_TAILS, TWO_TAILS, TWO_TAILS,
                               CUT | C0_C1, CUT, CUT | E0_LOW | ED_HIGH, CUT | F_LOW | F_HIGH};
  const xs_lanes first_low = {ANY | C0_C1 | E0_LOW | F_LOW, ANY | C0_C1, ANY, ANY, ANY | F_HIGH,
                              PAST_F4, PAST_F4, PAST_F4, PAST_F4, PAST_F4, PAST_F4, PAST_F4, PAST_F4,
                              PAST_F4 | ED_HIGH, PAST_F4, PAST_F4};
  const xs_lanes second_high = {CUT, CUT, CUT, CUT, CUT, CUT, CUT, CUT,
                                TAIL | E0_LOW | F_LOW, TAIL | E0_LOW | F_HIGH, TAIL | ED_HIGH | F_HIGH,
                                TAIL | ED_HIGH | F_HIGH, CUT, CUT, CUT, CUT};
  /* clang-format on */
  vector faults =
      look_up(first_high, back[0] >> 4) & look_up(first_low, back[0] & 15) & look_up(second_high, bytes >> 4);
  vector late_place = (excess(back[1], 0xE0 - TWO_TAILS) | excess(back[2], 0xF0 - TWO_TAILS)) & TWO_TAILS;
  return (faults ^ late_place) | (equal(back[1], 0xEF) & equal(back[0], 0xBF) & after(bytes, 0xBD));
}

/* All from `start` to `p` is sound, but its last character may be unfinished. */
static const char *last_sure_boundary(const char *start, const char *p) {
  if (p == start || (unsigned char)p[-1] < 0x80) return p;
  do p--;
  while ((unsigned char)*p < 0xC0);
  return p;
}

/* Stays here once a stretch has left ASCII: to choose again for each vector would be a branch that nothing predicts. */
HELPER const char *skip_any_script(const char *start, const char *end, xs_lanes exceptions) {
  const char *p = start;
  vector bytes = load(p), back[3];
  shift_in_zeros(bytes, back);
  for (;;) {
    vector misplaced = find_misplaced(bytes, back);
    vector stops = mark_exceptions(bytes, exceptions) ^ equal(excess(bytes, ' ' - 1), 0);
    vector marks = ~equal(misplaced | stops, 0);
    if (any(marks))
      return any(~equal(misplaced, 0)) ? last_sure_boundary(start, p + first_of(marks)) : p + first_of(marks);
    p += WIDTH;
    if (end - p < WIDTH) return last_sure_boundary(start, p);
    bytes = load(p);
    back[0] = load(p - 1), back[1] = load(p - 2), back[2] = load(p - 3);
  }
}

enum { BATCH = 8 * WIDTH, LONG_STRETCH = 4 * BATCH };

HELPER vector least_of_batch(const char *p) {
  vector least = load(p);
#pragma GCC unroll 8
  for (size_t i = WIDTH; i < BATCH; i += WIDTH) least = lesser_signed(least, load(p + i));
  return least;
}

/* Whether it is all ASCII from the space on. */
HELPER bool is_graphic_batch(const char *p) { return !any(before(least_of_batch(p), ' ')); }

HELPER bool is_plain_batch(const char *p, xs_lanes exceptions) {
  vector marks = before(least_of_batch(p), ' ');
#pragma GCC unroll 8
  for (size_t i = 0; i < BATCH; i += WIDTH) marks |= mark_exceptions(load(p + i), exceptions);
  return !any(marks);
}

/* A stretch that has been long tends to go on, as base64 does, and is then taken in batches. */
KERNEL const char *xs_wide_skip_text(const char *p, const char *end, xs_lanes exceptions) {
  while (end - p >= WIDTH) {
    for (const char *last = end - p > LONG_STRETCH ? p + LONG_STRETCH - WIDTH : end - WIDTH; p <= last; p += WIDTH) {
      vector bytes = load(p), marks = mark_exceptions(bytes, exceptions) ^ before(bytes, ' ');
      if (!any(marks)) continue;
      const char *stop = p + first_of(marks);
      return (unsigned char)*stop < 0x80 ? stop : skip_any_script(p, end, exceptions);
    }
    while (end - p >= BATCH && is_plain_batch(p, exceptions)) p += BATCH;
  }
  return p;
}

KERNEL const char *xs_wide_graphic_tail(const char *start, const char *end) {
  while (end - start >= BATCH && is_graphic_batch(end - BATCH)) end -= BATCH;
  return end;
}

/* Each lane counts for itself, and a block is short enough that none overflows. */
/* Whether a CR has no LF after it. It reads one byte past the size. */
HELPER bool has_lone_return(const char *p, size_t size) {
  vector lone = {0};
  for (size_t i = 0; i < size; i += WIDTH) lone |= equal(load(p + i), '\r') & ~equal(load(p + i + 1), '\n');
  return any(lone);
}

KERNEL const char *xs_wide_count_lines(const char *p, const char *end, size_t *count) {
  enum { BLOCK = 32 * WIDTH };
  while (end - p >= BLOCK) {
    vector feeds = {0}, returns = {0};
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK; i += WIDTH) {
      feeds -= equal(load(p + i), '\n');
      returns |= equal(load(p + i), '\r');
    }
    if (any(returns) && (end - p == BLOCK || has_lone_return(p, BLOCK))) break;
    size_t found = sum_of(feeds);
    *count += found;
    p += BLOCK;
    while (!found && end - p >= BATCH && is_graphic_batch(p)) p += BATCH;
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
  if (end - p < WIDTH) return p;
  for (const char *last = end - WIDTH; p <= last;) {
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
