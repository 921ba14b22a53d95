/* The quick spelling of integers and decimals, against the C library's and the digit-by-digit one. */
#include <inttypes.h>

#include "check.h"
#include "xs_spell.h"

static bool is_spelled(xs_value value, const char *expected) {
  char text[XS_USUAL_SPELLING];
  size_t size = xs_spell_into(&value, text, sizeof text);
  return size == strlen(expected) && !memcmp(text, expected, size);
}

static void check_number(uint64_t bits) {
  char expected[XS_USUAL_SPELLING];
  int64_t number = 0;
  memcpy(&number, &bits, sizeof number);
  snprintf(expected, sizeof expected, "%" PRIu64, bits);
  CHECK(is_spelled((xs_value){.kind = XS_UNSIGNED, .unsigned_integer = bits}, expected), "%s", expected);
  snprintf(expected, sizeof expected, "%" PRId64, number);
  CHECK(is_spelled((xs_value){.kind = XS_INTEGER, .integer = number}, expected), "%s", expected);
  for (unsigned scale = 0; scale <= 24; scale++) {
    xs_decimal_to_text(xs_decimal_make(number, scale), expected, sizeof expected);
    CHECK(is_spelled((xs_value){.kind = XS_DECIMAL, .decimal = xs_decimal_make(number, scale)}, expected), "%s",
          expected);
  }
}

int main(void) {
  for (uint64_t four = 0; four < 10000; four++) check_number(four * 10001);
  for (uint64_t power = 1, step = 0; step < 20; step++, power *= 10)
    for (uint64_t near = power - 1; near <= power + 1; near++) {
      check_number(near);
      check_number(0 - near);
    }
  check_number(UINT64_C(1) << 63);
  for (uint64_t i = 0, state = 1; i < 5000; i++) check_number(next_random(&state) >> i % 64);
  return 0;
}
