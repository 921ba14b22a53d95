/* The C library's converters, where it has them. XS_NO_ICONV leaves them out. SPDX-License-Identifier: MIT-0 */
#ifndef XS_ICONV_H
#define XS_ICONV_H

/* A converter to UTF-8, or NULL. */
void *xs_iconv_open(const char *encoding);
void xs_iconv_close(void *converter);

/* Converts whole characters while they fit, moves `*p` past them and returns the end of the output. A byte that does
   not decode becomes 0xFF. */
char *xs_iconv(void *converter, const char **p, const char *end, char *out, const char *limit);

#endif
