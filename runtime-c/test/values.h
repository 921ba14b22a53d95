/* What the tests of simple values share. */
#ifndef VALUES_H
#define VALUES_H

#include <string.h>

#include "check.h"
#include "xs_compiler.h"
#include "xs_convert.h"

/* Borrows the text, which must be valid. */
static inline xs_value value_of(xs_kind kind, const char *text) {
  xs_value value = {.kind = (uint16_t)kind, .text = xs_str(text)};
  CHECK(xs_convert(kind, value.text, &value) == XS_CONVERTED, "kind %d: %s", kind, text);
  return value;
}

static inline unsigned random_below(uint64_t *state, unsigned limit) { return (unsigned)(next_random(state) % limit); }

static inline const char *random_choice(uint64_t *state, const char *const *choices, size_t count) {
  return choices[random_below(state, (unsigned)count)];
}

/* Appends and terminates. Runs of 0 and 9 are common, since they make the edge cases. */
static inline char *put_random_digits(char *p, uint64_t *state, unsigned count) {
  static const char *const ALPHABETS[] = {"0123456789", "0123456789", "0000000001", "9999999990"};
  const char *alphabet = random_choice(state, ALPHABETS, XS_COUNT(ALPHABETS));
  while (count-- > 0) *p++ = alphabet[random_below(state, 10)];
  *p = '\0';
  return p;
}

/* Appends a valid xs:decimal with up to `most` digits on each side of the point. */
static inline char *put_random_decimal(char *p, uint64_t *state, unsigned most) {
  static const char *const SIGNS[] = {"", "", "-", "-", "+"};
  p += sprintf(p, "%s", random_choice(state, SIGNS, XS_COUNT(SIGNS)));
  unsigned whole = random_below(state, most + 1);
  p = put_random_digits(p, state, whole);
  if (whole > 0 && random_below(state, 4) == 0) return p;
  *p++ = '.';
  return put_random_digits(p, state, random_below(state, most) + (whole == 0));
}

#endif
