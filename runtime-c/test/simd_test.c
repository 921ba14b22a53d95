/* Words and short runs, against loops over single bits and bytes. */
#include "check.h"
#include "xs_simd.h"

static bool is_space(int c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
static bool is_text(int c) { return c >= 0x20 && c <= 0x7F && c != '<' && c != '&' && c != '"'; }
static bool is_digit(int c) { return c >= '0' && c <= '9'; }
static bool is_ascii(int c) { return c <= 0x7F; }
static bool is_alphanumeric(int c) { return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static bool is_name(int c) { return is_alphanumeric(c) || c == '_' || c == '-' || c == '.'; }

static size_t leading_text(const char *p) { return xs_leading_text(p, '"'); }
static size_t leading_digits(const char *p) { return xs_leading_range(p, '0', '9'); }
static size_t leading_ascii(const char *p) { return xs_leading_range(p, 0, 0x7F); }
static size_t leading_alphanumerics(const char *p) { return xs_leading_ranges(p, '0', '9', 'A', 'Z', 'a', 'z'); }

/* Puts every byte at every place, after members of the class and before anything. */
static void check_run(const char *name, size_t (*run)(const char *), bool (*is_member)(int)) {
  uint64_t random = 1;
  for (size_t place = 0; place < XS_SCAN_SIZE; place++) {
    for (int byte = 0; byte < 256; byte++) {
      unsigned char bytes[XS_SCAN_SIZE];
      for (size_t i = 0; i < XS_SCAN_SIZE; i++) {
        do bytes[i] = (unsigned char)next_random(&random);
        while (i < place && !is_member(bytes[i]));
      }
      bytes[place] = (unsigned char)byte;
      size_t expected = 0;
      while (expected < XS_SCAN_SIZE && is_member(bytes[expected])) expected++;
      CHECK(run((const char *)bytes) == expected, "%s, byte %d at %zu", name, byte, place);
    }
  }
}

static void check_loads(void) {
  const char *bytes = "\x00\x81\x02\x83\x04\x85\x06\x87\xF8";
  CHECK(xs_load16(bytes + 1) == 0x0281, "two bytes");
  CHECK(xs_load32(bytes + 1) == 0x04830281, "four bytes");
  CHECK(xs_load64(bytes + 1) == UINT64_C(0xF887068504830281), "eight bytes");
}

static void check_bit_counts(void) {
  uint64_t random = 2;
  for (unsigned zeros = 0; zeros < 64; zeros++) {
    CHECK(xs_trailing_zeros((next_random(&random) | 1) << zeros) == zeros, "%u", zeros);
    CHECK(xs_leading_zeros((next_random(&random) | UINT64_C(1) << 63) >> zeros) == zeros, "%u", zeros);
  }
}

int main(void) {
  check_loads();
  check_bit_counts();
  check_run("space", xs_leading_space, is_space);
  check_run("text", leading_text, is_text);
  check_run("name", xs_leading_name, is_name);
  check_run("digits", leading_digits, is_digit);
  check_run("ASCII", leading_ascii, is_ascii);
  check_run("alphanumerics", leading_alphanumerics, is_alphanumeric);
  return 0;
}
