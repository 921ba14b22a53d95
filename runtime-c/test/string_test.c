/* Borrowed strings, absent ones included. */
#include <string.h>

#include "check.h"
#include "xscream_value.h"

static void test_order(void) {
  static const char *const ASCENDING[] = {NULL, "", "a", "ab", "b", "\xC3\xA9", "\xEF\xBF\xBD", "\xF0\x90\x80\x80"};
  enum { COUNT = sizeof ASCENDING / sizeof ASCENDING[0] };
  for (int i = 0; i < COUNT; i++) {
    for (int j = 0; j < COUNT; j++) {
      int order = xs_string_compare(xs_str(ASCENDING[i]), xs_str(ASCENDING[j]));
      CHECK((order < 0) == (i < j) && (order > 0) == (i > j), "%d and %d", i, j);
      CHECK(xs_string_is(xs_str(ASCENDING[i]), ASCENDING[j]) == (i == j), "%d and %d", i, j);
    }
  }
}

static void test_copy(void) {
  static const char TEXT[] = "a\xE2\x82\xACz";
  static const size_t KEPT[] = {0, 1, 1, 1, 4, 5, 5};
  char buffer[8];
  for (size_t size = 1; size < sizeof buffer; size++) {
    CHECK(xs_string_copy(xs_str(TEXT), buffer, size) == strlen(TEXT), "%zu", size);
    CHECK(strlen(buffer) == KEPT[size - 1] && memcmp(buffer, TEXT, strlen(buffer)) == 0, "%zu", size);
  }
  CHECK(xs_string_copy(xs_str(TEXT), NULL, 0) == strlen(TEXT), "length alone");
  CHECK(xs_string_copy(xs_str(NULL), buffer, sizeof buffer) == 0 && buffer[0] == '\0', "absent");
}

int main(void) {
  test_order();
  test_copy();
  return 0;
}
