/* Places in a document, counted only when someone asks. SPDX-License-Identifier: MIT-0 */
#ifndef XS_POSITION_H
#define XS_POSITION_H

#include "xscream_value.h"

typedef struct xs_position {
  uint64_t offset, line, column;
} xs_position;

/* How many of the document's own bytes stand behind the UTF-8 that we read. Binary XML is one line of bytes. */
typedef enum xs_width { XS_WIDTH_UTF8, XS_WIDTH_BYTE, XS_WIDTH_UTF16, XS_WIDTH_BINARY } xs_width;

/* The position of `at`, a byte of the buffer being read. */
typedef struct xs_cursor {
  const char *at;
  xs_position position;
  xs_width width;
  bool after_return; /* so that CR LF is one line end, wherever it is cut */
} xs_cursor;

/* Does nothing if `to` is not ahead. */
void xs_cursor_advance(xs_cursor *cursor, const char *to);

#endif
