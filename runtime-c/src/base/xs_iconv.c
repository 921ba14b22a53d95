/* The C library's converters, where it has them. XS_NO_ICONV leaves them out. SPDX-License-Identifier: MIT-0 */
#include "xs_iconv.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>

/* Elsewhere iconv is a library of its own, which the plain build command does not link. XS_ICONV says that it is. */
#if (((defined(__linux__) || defined(__FreeBSD__)) && !defined(__ANDROID__)) || defined(XS_ICONV)) && \
    !defined(XS_NO_ICONV)
#include <iconv.h>

void *xs_iconv_open(const char *encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  return (intptr_t)converter == -1 ? NULL : converter;
}

void xs_iconv_close(void *converter) { iconv_close(converter); }

char *xs_iconv(void *converter, const char **p, const char *end, char *out, const char *limit) {
  char *input = (char *)*p; /* iconv only reads it */
  size_t left = (size_t)(end - *p), room = (size_t)(limit - out) - 1;
  if (iconv(converter, &input, &left, &out, &room) == (size_t)-1 && errno == EILSEQ) {
    *out++ = '\xFF';
    input++;
  }
  *p = input;
  return out;
}

#else

void *xs_iconv_open(const char *encoding) {
  (void)encoding;
  return NULL;
}

void xs_iconv_close(void *converter) { (void)converter; }

char *xs_iconv(void *converter, const char **p, const char *end, char *out, const char *limit) {
  (void)converter, (void)limit;
  *p = end;
  return out;
}

#endif
