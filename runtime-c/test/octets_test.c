/* base64 and hex, against twins that follow the grammar of XSD 1.0 and move one bit at a time. */
#include "fence.h"
/* The fence comes first. */
#include "xs_compiler.h"
#include "xs_octets.h"

enum { MAX_BYTES = 300, MAX_TEXT = 4000 };

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static fence input, output;
static uint64_t seed = 1;

static size_t below(size_t limit) { return (size_t)(next_random(&seed) % limit); }
static bool is_in(const char *set, char c) { return c && strchr(set, c); }

typedef struct outcome {
  size_t taken, size;
  bool whole;
  unsigned char bytes[MAX_TEXT];
} outcome;

/* base64 */

/* Whether `c` may follow the `count` symbols and pads so far, of which `last` is the latest. */
static bool may_follow(char c, size_t count, char last) {
  if (c != '=') return is_in(alphabet, c) && last != '=';
  return (count % 4 == 2 && is_in("AQgw", last)) || (count % 4 == 3 && is_in("AEIMQUYcgkosw048=", last));
}

static void slow_decode(const char *text, size_t size, outcome *result) {
  size_t count = 0, bits = 0, i = 0;
  char last = 0;
  memset(result, 0, sizeof *result);
  for (; i < size; i++) {
    if (is_in(" \t\r\n", text[i])) continue;
    if (!may_follow(text[i], count, last)) break;
    last = text[i];
    count++;
    for (int bit = 5; bit >= 0 && last != '='; bit--, bits++) {
      result->bytes[bits / 8] |= (unsigned char)(((strchr(alphabet, last) - alphabet) >> bit & 1) << (7 - bits % 8));
    }
  }
  result->taken = i;
  result->whole = count % 4 == 0;
  result->size = last == '=' ? bits / 8 : count / 4 * 3;
}

/* Feeds pieces of up to `longest` bytes, each with exactly the room that it is promised. */
static void decode(const char *text, size_t size, size_t longest, bool writes, outcome *result) {
  xs_base64 state = {0};
  for (result->taken = 0; result->taken < size;) {
    size_t piece = 1 + below(longest), before = (size_t)state.size;
    if (piece > size - result->taken) piece = size - result->taken;
    const char *p = at_end(input, text + result->taken, piece);
    unsigned char *out = writes ? (unsigned char *)output.end - xs_base64_room(piece) : NULL;
    const char *stop = xs_base64_decode(&state, p, p + piece, out);
    if (writes) memcpy(result->bytes + before, out, (size_t)state.size - before);
    result->taken += (size_t)(stop - p);
    if (stop != p + piece) break;
  }
  result->size = (size_t)state.size;
  result->whole = xs_base64_is_whole(&state);
}

static const outcome *check_base64(const char *text, size_t size) {
  static const size_t longest[] = {3, 100, SIZE_MAX};
  static outcome expected, found;
  slow_decode(text, size, &expected);
  for (size_t way = 0; way < 2 * XS_COUNT(longest); way++) {
    bool writes = way % 2;
    decode(text, size, longest[way / 2], writes, &found);
    CHECK(found.taken == expected.taken && found.size == expected.size && found.whole == expected.whole, "%.*s",
          (int)size, text);
    CHECK(!writes || memcmp(found.bytes, expected.bytes, found.size) == 0, "%.*s", (int)size, text);
  }
  return &expected;
}

static size_t wrap(const char *symbols, size_t count, char *out) {
  static const char *const breaks[] = {"", "\n", "\r\n", "\r\n\t    ", " "};
  const char *line_break = breaks[below(XS_COUNT(breaks))];
  size_t columns = below(2) ? 76 : 1 + below(80), size = 0;
  for (size_t i = 0; i <= count; i++) {
    for (const char *c = line_break; i % columns == 0 && *c; c++) out[size++] = *c;
    if (i < count) out[size++] = symbols[i];
  }
  return size;
}

static void check_base64_of(xs_bytes bytes) {
  size_t count = (bytes.size + 2) / 3 * 4;
  char *symbols = output.end - count, text[MAX_TEXT];
  CHECK(xs_base64_encode(bytes, symbols) == count, "%zu bytes", bytes.size);
  size_t size = wrap(symbols, count, text);
  const outcome *back = check_base64(text, size);
  CHECK(back->taken == size && back->whole && back->size == bytes.size, "%.*s", (int)size, text);
  CHECK(memcmp(back->bytes, bytes.data, bytes.size) == 0, "%.*s", (int)size, text);
  if (size == 0) return;
  text[below(size)] = below(2) ? "= A<"[below(4)] : (char)below(256);
  check_base64(text, size);
}

/* Every text of up to six of these, which covers each way to misplace padding or to leave bits over. */
static void check_base64_endings(void) {
  for (size_t size = 1, cases = 4; size <= 6; size++, cases *= 4) {
    for (size_t number = 0; number < cases; number++) {
      char text[6];
      for (size_t i = 0; i < size; i++) text[i] = "QEB="[number >> 2 * i & 3];
      check_base64(text, size);
    }
  }
}

/* Hex */

static void check_hex(const char *text, size_t size) {
  bool valid = size % 2 == 0;
  for (size_t i = 0; i < size; i++) valid = valid && is_in("0123456789abcdefABCDEF", text[i]);
  xs_string fenced = {at_end(input, text, size), size};
  unsigned char *out = (unsigned char *)output.end - size / 2;
  CHECK(xs_hex_decode(fenced, NULL) == valid && xs_hex_decode(fenced, out) == valid, "%.*s", (int)size, text);
  for (size_t i = 0; valid && i < size; i += 2) {
    char pair[] = {text[i], text[i + 1], 0};
    CHECK(out[i / 2] == strtol(pair, NULL, 16), "%.*s", (int)size, text);
  }
}

static void check_hex_of(xs_bytes bytes) {
  char text[2 * MAX_BYTES], pair[3];
  size_t size = xs_hex_encode(bytes, text);
  CHECK(size == 2 * bytes.size, "%zu bytes", bytes.size);
  for (size_t i = 0; i < bytes.size; i++) {
    snprintf(pair, sizeof pair, "%02X", bytes.data[i]);
    CHECK(memcmp(text + 2 * i, pair, 2) == 0, "%s", pair);
  }
  for (size_t i = 0; i < size; i++) text[i] = (char)(below(2) ? text[i] | ('a' ^ 'A') : text[i]);
  check_hex(text, size);
  check_hex(text, below(size + 1));
}

/* Both */

static void check_every_byte(void) {
  char text[72];
  for (int byte = 0; byte < 256; byte++) {
    for (size_t place = 0; place < sizeof text; place += 7) {
      memset(text, 'c', sizeof text);
      text[place] = (char)byte;
      check_base64(text, sizeof text);
      check_hex(text, sizeof text);
    }
  }
}

int main(void) {
  input = new_fence();
  output = new_fence();
  for (int round = 0; round < 2000; round++) {
    unsigned char data[MAX_BYTES];
    xs_bytes bytes = {data, below(MAX_BYTES)};
    for (size_t i = 0; i < bytes.size; i++) data[i] = (unsigned char)below(256);
    check_base64_of(bytes);
    check_hex_of(bytes);
  }
  check_base64_endings();
  check_every_byte();
  return 0;
}
