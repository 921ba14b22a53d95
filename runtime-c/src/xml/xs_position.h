/* Places in a document, counted only when someone asks. SPDX-License-Identifier: MIT-0 */
#ifndef XS_POSITION_H
#define XS_POSITION_H

#include "xs_compiler.h"
#include "xscream_value.h"

typedef struct xs_position {
  uint64_t offset, line, column;
} xs_position;

/* `within` is counted from `start`, as if the document began there. */
XS_INLINE xs_position xs_position_after(xs_position start, xs_position within) {
  return (xs_position){start.offset + within.offset, start.line + within.line - 1,
                       within.line == 1 ? start.column + within.column - 1 : within.column};
}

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
