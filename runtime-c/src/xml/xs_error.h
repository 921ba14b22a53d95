/* An error, and the writing of its texts without allocation. SPDX-License-Identifier: MIT-0 */
#ifndef XS_ERROR_H
#define XS_ERROR_H

#include <stdarg.h>

#include "xs_position.h"
#include "xscream.h"

enum { XS_MESSAGE_SIZE = 512, XS_PART_SIZE = 256 };

struct xs_error {
  xs_code code; /* 0 while there is no error */
  const char *rule;
  const char *at;     /* the byte at fault, until `position` is known */
  const char *source; /* "file:line" of the declaration, or NULL */
  xs_position position;
  size_t size, expected_start, found_start; /* within `message` */
  char message[XS_MESSAGE_SIZE], expected[XS_PART_SIZE], found[XS_PART_SIZE], path[XS_PART_SIZE];
};

void xs_error_begin(xs_error *error, xs_code code, const char *rule, const char *at);

/* Appends to the message. The format knows
     %s     const char *
     %S     xs_string from the document or schema, cut when long and with control characters escaped
     %N     const xs_name *, as {namespace}local
     %u %x  uint64_t in decimal, and in hex of at least two digits
     %[ %]  around what was expected, and %( %) around what was found */
void xs_error_add(xs_error *error, const char *format, ...);
void xs_error_add_list(xs_error *error, const char *format, va_list arguments);

/* Each returns false, for the caller to pass on. */
bool xs_fail(xs_error *error, xs_code code, const char *rule, const char *at, const char *format, ...);
bool xs_fail_memory(xs_error *error);
bool xs_fail_feature(xs_error *error, const char *feature, const char *at); /* named without its XS_WITH_ */

/* Writes backwards from `end`, and returns the digits. Twenty bytes hold any. */
xs_string xs_digits(uint64_t number, unsigned radix, char *end);

#endif
