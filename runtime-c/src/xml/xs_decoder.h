/* Other encodings, turned into UTF-8 in front of the tokenizer. SPDX-License-Identifier: MIT-0 */
#ifndef XS_DECODER_H
#define XS_DECODER_H

#include "xs_error.h"

typedef enum xs_encoding {
  XS_UTF8,
  XS_ASCII,
  XS_LATIN1,
  XS_WINDOWS_1252,
  XS_UTF16_LITTLE,
  XS_UTF16_BIG,
  XS_UTF32,  /* these three go through iconv */
  XS_EBCDIC, /* only until the declaration says which */
  XS_FOREIGN
} xs_encoding;

enum { XS_SIGNATURE_SIZE = 4, XS_LONGEST_SEQUENCE = 16, XS_LONGEST_ENCODING_NAME = 64 };

/* All zero reads UTF-8. */
typedef struct xs_decoder {
  xs_encoding encoding;
  bool has_mark; /* the document began with a byte order mark */
  bool is_ebcdic;
  void *converter;
  char name[XS_LONGEST_ENCODING_NAME];
  char held[XS_LONGEST_SEQUENCE]; /* the start of a character that was cut */
  size_t held_size;
} xs_decoder;

/* Takes the encoding from the first XS_SIGNATURE_SIZE bytes, or all of a shorter document, as appendix F of XML says.
 */
bool xs_decoder_start(xs_decoder *decoder, xs_string signature, size_t *mark_size, xs_error *error);

/* Takes it from the XML declaration; `name` is absent if there is none, or it names none. */
bool xs_decoder_declare(xs_decoder *decoder, xs_string name, const char *at, xs_error *error);

/* Takes bytes from the input, and returns the size of their UTF-8; `room` is at least 4 * XS_LONGEST_SEQUENCE. What
   does not decode becomes the byte 0xFF, which the tokenizer reports in its place. */
size_t xs_decode(xs_decoder *decoder, xs_string *input, char *out, size_t room);

/* The input up to the first byte that may be part of a ">". xs_decode then takes the rest of that character alone. */
xs_string xs_up_to_tag_end(const xs_decoder *decoder, xs_string input);

xs_width xs_decoder_width(const xs_decoder *decoder);
void xs_decoder_reset(xs_decoder *decoder);

#endif
