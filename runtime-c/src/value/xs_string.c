/* Borrowed strings. SPDX-License-Identifier: MIT-0 */
#include <string.h>

#include "xscream_value.h"

xs_string xs_str(const char *text) { return (xs_string){text, text ? strlen(text) : 0}; }

bool xs_string_is(xs_string string, const char *text) { return xs_string_compare(string, xs_str(text)) == 0; }

/* UTF-8 sorts by byte as it does by code point. */
int xs_string_compare(xs_string a, xs_string b) {
  if (!a.data || !b.data) return (a.data != NULL) - (b.data != NULL);
  int order = memcmp(a.data, b.data, a.size < b.size ? a.size : b.size);
  return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

static bool continues_character(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

size_t xs_string_copy(xs_string string, char *buffer, size_t size) {
  if (size == 0) return string.size;
  size_t kept = string.size;
  if (kept >= size) {
    kept = size - 1;
    while (kept > 0 && continues_character(string.data[kept])) kept--;
  }
  if (kept > 0) memcpy(buffer, string.data, kept);
  buffer[kept] = '\0';
  return string.size;
}
