/* Runs of characters, against twins that decode one character at a time. */
#include "fence.h"
/* The fence comes first. */
#include "xs_compiler.h"
#include "xs_text.h"

static fence area;
static uint64_t seed = 1;

static size_t below(size_t limit) { return (size_t)(next_random(&seed) % limit); }

/* Twins */

static size_t encode(uint32_t code, char *out) {
  static const unsigned char leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
  size_t size = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  for (size_t i = size - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
  out[0] = (char)(leads[size] | code);
  return size;
}

static bool is_xml_character(uint32_t code) {
  return code == 9 || code == 10 || code == 13 || (code >= 0x20 && code <= 0xD7FF) ||
         (code >= 0xE000 && code <= 0xFFFD) || (code >= 0x10000 && code <= 0x10FFFF);
}

/* Bytes are a character if they are the encoding of what a careless decoder makes of them. */
static size_t character_size(const char *p, size_t available) {
  unsigned char lead = (unsigned char)*p;
  size_t size = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (size > available) return 0;
  uint32_t code = size == 1 ? lead : lead & (0x7Fu >> size);
  for (size_t i = 1; i < size; i++) code = code << 6 | (p[i] & 0x3Fu);
  char encoded[4];
  return is_xml_character(code) && encode(code, encoded) == size && memcmp(encoded, p, size) == 0 ? size : 0;
}

static const char *slow_skip(const char *p, const char *end, const char *stops) {
  while (p < end && !strchr(stops, *p) && character_size(p, (size_t)(end - p))) {
    p += character_size(p, (size_t)(end - p));
  }
  return p;
}

/* Checks */

static void check_skips(const char *p, size_t size) {
  const char *end = p + size, *ascii_end = p;
  while (ascii_end < end && !(*ascii_end & 0x80)) ascii_end++;
  CHECK(xs_skip_ascii(p, end) == ascii_end, "%.*s", (int)size, p);
  CHECK(xs_skip_text(p, end) == slow_skip(p, end, "<&\r]"), "%.*s", (int)size, p);
  CHECK(xs_skip_attribute_text(p, end, '"') == slow_skip(p, end, "<&\r\n\t\""), "%.*s", (int)size, p);
  CHECK(xs_skip_attribute_text(p, end, '\'') == slow_skip(p, end, "<&\r\n\t'"), "%.*s", (int)size, p);
  CHECK(xs_skip_until(p, end, '-') == slow_skip(p, end, "\r-"), "%.*s", (int)size, p);
}

static void check_counts(xs_string text, char byte) {
  size_t characters = 0, matches = 0;
  for (size_t i = 0; i < text.size; i++) {
    characters += (text.data[i] & 0xC0) != 0x80;
    matches += text.data[i] == byte;
  }
  CHECK(xs_count_characters(text) == characters, "%.*s", XS_PRINT(text));
  CHECK(xs_count_byte(text, byte) == matches, "byte %d in %.*s", byte, XS_PRINT(text));
}

static void check_white_space(xs_string text) {
  bool replaced = true, tidy = true;
  for (size_t i = 0; i < text.size; i++) {
    if (strchr("\t\n\r", text.data[i])) replaced = false;
    if (text.data[i] == ' ' && (i == 0 || i == text.size - 1 || text.data[i + 1] == ' ')) tidy = false;
  }
  CHECK(xs_is_replaced(text) == replaced, "\"%.*s\"", XS_PRINT(text));
  CHECK(xs_is_collapsed(text) == (replaced && tidy), "\"%.*s\"", XS_PRINT(text));
}

/* Cases */

/* Writes about `size` bytes, at most three more. One character in `rarity` is beyond ASCII. */
static size_t write_prose(char *out, size_t size, size_t rarity) {
  static const uint32_t firsts[] = {0x80,   0x3B1,  0x430,  0x7F0,   0x800,   0x4E00,
                                    0xD7F0, 0xE000, 0xFFEE, 0x10000, 0x10FFF0};
  size_t written = 0;
  while (written < size) {
    uint32_t first = below(rarity) ? 'a' : firsts[below(XS_COUNT(firsts))];
    written += encode(first + (uint32_t)below(16), out + written);
  }
  return written;
}

static void check_damaged_prose(void) {
  static const size_t rarities[] = {1, 2, 30, 1000};
  static const char usual[] = "<&]\"'-\r\n\t \x7F\x1F";
  for (int round = 0; round < 12000; round++) {
    char text[260];
    size_t size = write_prose(text, below(256), rarities[below(XS_COUNT(rarities))]);
    char byte = below(2) ? usual[below(sizeof usual)] : (char)below(256);
    for (size_t faults = below(3); faults > 0 && size > 0; faults--) text[below(size)] = byte;
    if (size > 0) size -= below(2);
    const char *p = round % 4 ? at_end(area, text, size) : at_start(area, text, size);
    check_skips(p, size);
    check_counts((xs_string){p, size}, byte);
  }
}

/* Every lead, then every three of the bytes at which a rule of UTF-8 or XML changes, at places all over a vector. */
static void check_sequences(void) {
  static const unsigned char edges[] = {'a', 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBD, 0xBE, 0xBF, 0xC2};
  const size_t count = XS_COUNT(edges);
  for (int lead = 0x80; lead <= 0xFF; lead++) {
    for (size_t i = 0; i < count * count * count; i++) {
      unsigned char sequence[] = {(unsigned char)lead, edges[i % count], edges[i / count % count],
                                  edges[i / count / count]};
      char *p = memset(area.end - 96, 'a', 96);
      memcpy(p + 3, "\xC3\xA9", 2);
      char *place = memcpy(p + 5 + below(88), sequence, sizeof sequence);
      CHECK(xs_skip_text(p, area.end) == slow_skip(place, area.end, "<"), "lead %X, case %zu", (unsigned)lead, i);
    }
  }
}

static void check_every_character(void) {
  size_t size = 0;
  for (uint32_t code = ' '; code <= 0x10FFFF; code++) {
    if (is_xml_character(code)) size += encode(code, area.start + size);
    if (size < 4000 && code < 0x10FFFF) continue;
    CHECK(xs_skip_until(area.start, area.start + size, '\r') == area.start + size, "up to U+%X", (unsigned)code);
    size = 0;
  }
}

static void check_spaced_prose(void) {
  for (int round = 0; round < 20000; round++) {
    char text[64];
    size_t size = below(sizeof text);
    for (size_t i = 0; i < size; i++) text[i] = below(12) ? "ab!\xC3\xA0\x89"[below(6)] : ' ';
    if (size > 0 && below(3) == 0) text[below(size)] = "\t\n\r"[below(3)];
    check_white_space((xs_string){round % 2 ? at_end(area, text, size) : at_start(area, text, size), size});
  }
}

static void check_line_ends(void) {
  for (int round = 0; round < 200; round++) {
    char text[3500];
    size_t size = below(sizeof text), lines = 0, rarity = 1 + below(3) * below(round % 2 ? 200 : 2000);
    for (size_t i = 0; i < size; i++) text[i] = below(rarity) ? 'a' : '\n';
    for (size_t i = 1; round % 4 < 2 && i < size; i++)
      if (text[i] == '\n' && text[i - 1] == 'a') text[i - 1] = '\r';
    for (size_t returns = below(3); returns > 0 && size > 0; returns--) text[below(size)] = '\r';
    for (size_t i = 0; i < size; i++) lines += text[i] == '\r' || (text[i] == '\n' && !(i && text[i - 1] == '\r'));
    CHECK(xs_count_line_ends((xs_string){at_end(area, text, size), size}) == lines, "round %d", round);
  }
}

static void check_long_runs(void) {
  static const char odd[] = "<&]\"'-\r\n\t\x1F\x80\xFF";
  for (int round = 0; round < 600; round++) {
    char text[4000];
    size_t size = 1 + below(sizeof text), last_odd = 0;
    memset(text, 'a', size);
    for (size_t faults = below(3); faults > 0; faults--) text[below(size)] = odd[below(sizeof odd - 1)];
    for (size_t i = 0; i < size; i++) last_odd = (signed char)text[i] < ' ' ? i + 1 : last_odd;
    const char *p = round % 2 ? at_end(area, text, size) : at_start(area, text, size);
    size_t tail = (size_t)(xs_graphic_tail((xs_string){p, size}) - p);
    CHECK(tail >= last_odd && tail < last_odd + 32, "round %d", round);
    check_skips(p, size);
  }
}

int main(void) {
  area = new_fence();
  check_damaged_prose();
  check_sequences();
  check_every_character();
  check_spaced_prose();
  check_line_ends();
  check_long_runs();
  check_counts((xs_string){NULL, 0}, 0);
  check_white_space((xs_string){NULL, 0});
  return 0;
}
