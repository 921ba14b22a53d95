/* The scanners against the complete readers, on usual, odd and damaged text. */
#include <math.h>

#include "values.h"
#include "xs_lexical.h"
#include "xs_scan.h"

enum { ROUNDS = 40000, TEXT_SIZE = 2 * XS_SCAN_WINDOW };

static const xs_kind KINDS[] = {XS_BOOLEAN, XS_INTEGER, XS_UNSIGNED, XS_DECIMAL,
                                XS_FLOAT,   XS_DOUBLE,  XS_DATE,     XS_DATE_TIME};

static const char *scan(xs_kind kind, const char *p, xs_value *value) {
  switch (kind) {
    case XS_BOOLEAN: return xs_scan_boolean(p, &value->boolean);
    case XS_INTEGER: return xs_scan_integer(p, &value->integer);
    case XS_UNSIGNED: return xs_scan_natural(p, &value->integer);
    case XS_DECIMAL: return xs_scan_decimal(p, &value->decimal);
    case XS_FLOAT: return xs_scan_float(p, &value->float32);
    case XS_DOUBLE: return xs_scan_double(p, &value->float64);
    case XS_DATE: return xs_scan_date(p, &value->date);
    default: return xs_scan_date_time(p, &value->date_time);
  }
}

static bool same_members(xs_kind kind, const xs_value *a, const xs_value *b) {
  switch (kind) {
    case XS_BOOLEAN: return a->boolean == b->boolean;
    case XS_FLOAT: return memcmp(&a->integer, &b->integer, sizeof a->float32) == 0;
    case XS_DECIMAL:
      return a->decimal.private_.units == b->decimal.private_.units &&
             a->decimal.private_scale == b->decimal.private_scale && a->decimal.private_size == b->decimal.private_size;
    case XS_DATE: return memcmp(&a->date, &b->date, offsetof(xs_date, has_zone) + sizeof(bool)) == 0;
    case XS_DATE_TIME: return memcmp(&a->date_time, &b->date_time, sizeof a->date_time) == 0;
    default: return a->integer == b->integer;
  }
}

static size_t count_digits(xs_string text) {
  size_t count = 0;
  for (size_t i = 0; i < text.size; i++) count += xs_is_decimal_digit(text.data[i]);
  return count;
}

/* Whether xs_scan.h lets its scanner return this valid value. */
static bool may_scan(xs_kind kind, xs_string text, const xs_value *value) {
  const char *point = memchr(text.data, '.', text.size);
  switch (kind) {
    case XS_UNSIGNED: return xs_is_decimal_digit(text.data[0]) && value->integer >= 0;
    case XS_DECIMAL: return count_digits(text) <= 18;
    case XS_FLOAT: return isnormal(value->float32) || value->float32 == 0;
    case XS_DOUBLE: return isnormal(value->float64) || value->float64 == 0;
    case XS_DATE: return text.data[0] != '-';
    case XS_DATE_TIME: return text.data[0] != '-' && (!point || strspn(point + 1, "0123456789") <= 9);
    default: return true;
  }
}

/* A text that is cut short has more of a value after it, which must not count. */
static void check_in_window(xs_kind kind, xs_string text, uint64_t *state) {
  if (random_below(state, 2)) text.size = random_below(state, (unsigned)text.size + 1);
  xs_value converted = {0}, expected = {0};
  xs_conversion result = xs_lexical_value(kind, text, &expected);
  CHECK(xs_convert_in_window(kind, text, &converted) == result, "kind %d: %.*s", kind, XS_PRINT(text));
  CHECK(result != XS_CONVERTED || same_members(kind, &converted, &expected), "kind %d: %.*s", kind, XS_PRINT(text));
}

/* The window has exactly the size that may be read, and holds the text, a delimiter, and then bytes that mislead. */
static void check_text(xs_kind kind, const char *text, char *window, uint64_t *state) {
  static const char DELIMITERS[] = "<\"' \n&", FILLERS[] = "09.e-:Z\xB0";
  xs_string whole = xs_str(text);
  memset(window, FILLERS[random_below(state, sizeof FILLERS)], XS_SCAN_WINDOW);
  memcpy(window, text, whole.size < XS_SCAN_WINDOW ? whole.size : XS_SCAN_WINDOW);
  if (whole.size < XS_SCAN_WINDOW) window[whole.size] = DELIMITERS[random_below(state, sizeof DELIMITERS)];

  xs_value scanned = {0}, expected = {0}, converted = {0};
  const char *end = scan(kind, window, &scanned);
  if (end) {
    char taken[XS_SCAN_WINDOW + 1] = {0};
    CHECK(end > window && end <= window + XS_SCAN_WINDOW, "kind %d: %s", kind, text);
    memcpy(taken, window, (size_t)(end - window));
    CHECK(xs_lexical_value(kind, xs_str(taken), &expected) == XS_CONVERTED, "kind %d: took %s", kind, taken);
    CHECK(same_members(kind, &scanned, &expected), "kind %d: misread %s", kind, taken);
    CHECK(may_scan(kind, xs_str(taken), &expected), "kind %d: took %s", kind, taken);
  }

  xs_conversion result = xs_lexical_value(kind, whole, &expected);
  CHECK(xs_convert(kind, whole, &converted) == result, "kind %d: %s", kind, text);
  if (whole.size < XS_SCAN_WINDOW) check_in_window(kind, (xs_string){window, whole.size}, state);
  if (result != XS_CONVERTED) return;
  CHECK(same_members(kind, &converted, &expected), "kind %d: misconverted %s", kind, text);
  bool is_short = kind == XS_DATE_TIME || whole.size < XS_SCAN_SIZE;
  if (is_short && may_scan(kind, whole, &expected)) CHECK(end == window + whole.size, "kind %d: left %s", kind, text);
}

static void make_number(char *p, uint64_t *state) {
  static const char *const MARKS[] = {"e", "E", "e-", "E+"};
  if (random_below(state, 3) == 0) {
    p += sprintf(p, "%s", random_below(state, 3) ? "" : "-");
    p = put_random_digits(p, state, 1 + random_below(state, 34));
  } else {
    p = put_random_decimal(p, state, 1 + random_below(state, 36));
  }
  if (random_below(state, 4) > 0) return;
  p += sprintf(p, "%s", random_choice(state, MARKS, XS_COUNT(MARKS)));
  sprintf(p, "%u", random_below(state, random_below(state, 2) ? 50 : 1100));
}

static void make_moment(char *p, uint64_t *state) {
  static const char *const YEARS[] = {"2024", "2023", "1900", "2000", "0001", "9999", "0000", "-0044", "12000"};
  static const char *const ZONES[] = {"", "", "Z", "Z", "+01:00", "-05:30", "+14:00", "-14:01", "-00:00", "+03:60"};
  p += sprintf(p, "%s", random_choice(state, YEARS, XS_COUNT(YEARS)));
  p += sprintf(p, "-%02u", random_below(state, 14));
  p += sprintf(p, "-%02u", random_below(state, 33));
  if (random_below(state, 3) > 0) {
    p += sprintf(p, "T%02u", random_below(state, 26));
    for (int field = 0; field < 2; field++)
      p += sprintf(p, ":%02u", random_below(state, 2) ? random_below(state, 62) : 0);
    if (random_below(state, 2)) p = put_random_digits(p + sprintf(p, "."), state, random_below(state, 12));
  }
  sprintf(p, "%s", random_choice(state, ZONES, XS_COUNT(ZONES)));
}

static void make_word(char *p, uint64_t *state) {
  static const char *const WORDS[] = {"true", "false", "0", "1", "INF", "-INF", "NaN", "-", ".", "-.", "+"};
  sprintf(p, "%s", random_choice(state, WORDS, XS_COUNT(WORDS)));
}

static void damage(char *text, uint64_t *state) {
  static const char NEAR_MISSES[] = "/:.-+eTZ09";
  size_t at = random_below(state, (unsigned)strlen(text));
  bool any_byte = random_below(state, 2);
  text[at] = any_byte ? (char)next_random(state) : NEAR_MISSES[random_below(state, sizeof NEAR_MISSES)];
}

int main(void) {
  static void (*const MAKERS[])(char *, uint64_t *) = {make_number, make_number, make_number,
                                                       make_moment, make_moment, make_word};
  uint64_t state = 1;
  char text[TEXT_SIZE], *window = malloc(XS_SCAN_WINDOW);
  CHECK(window, "out of memory");
  for (int round = 0; round < ROUNDS; round++) {
    MAKERS[random_below(&state, XS_COUNT(MAKERS))](text, &state);
    if (round % 3 == 0) damage(text, &state);
    for (size_t i = 0; i < XS_COUNT(KINDS); i++) check_text(KINDS[i], text, window, &state);
  }
  free(window);
  return 0;
}
