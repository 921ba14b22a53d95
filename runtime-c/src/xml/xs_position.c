/* Places in a document, counted only when someone asks. SPDX-License-Identifier: MIT-0 */
#include "xs_position.h"

#include "xs_chars.h"
#include "xs_text.h"

static size_t original_size(xs_string text, xs_width width) {
  if (width == XS_WIDTH_UTF8) return text.size;
  size_t units = xs_count_characters(text);
  if (width == XS_WIDTH_BYTE) return units;
  for (size_t i = 0; i < text.size; i++) units += (unsigned char)text.data[i] >= 0xF0 && text.data[i] != '\xFF';
  return units * 2;
}

static void count_lines(xs_cursor *cursor, xs_string text) {
  size_t line_ends = xs_count_line_ends(text) - (cursor->after_return && *text.data == '\n');
  const char *line = text.data + (*text.data == '\n');
  if (line_ends) {
    for (line = xs_end(text); line[-1] != '\n' && line[-1] != '\r';) line--;
    cursor->position.column = 1;
  }
  cursor->position.line += line_ends;
  cursor->position.column += xs_count_characters(xs_span(line, xs_end(text)));
}

void xs_cursor_advance(xs_cursor *cursor, const char *to) {
  if (to <= cursor->at) return;
  xs_string text = xs_span(cursor->at, to);
  cursor->at = to;
  if (cursor->width == XS_WIDTH_BINARY) {
    cursor->position.offset += text.size;
    cursor->position.column += text.size;
    return;
  }
  const char *tail = xs_graphic_tail(text); /* a last line may be long, as base64 is */
  if (tail > text.data) count_lines(cursor, xs_span(text.data, tail));
  cursor->position.column += (size_t)(to - tail);
  cursor->position.offset += original_size(text, cursor->width);
  cursor->after_return = to[-1] == '\r';
}
