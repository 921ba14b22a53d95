/* Stretches of characters. Nothing at or past `end` is read. SPDX-License-Identifier: MIT-0 */
#ifndef XS_TEXT_H
#define XS_TEXT_H

#include "xscream_value.h"

/* Each returns the first byte that it names, the first byte of a sequence that is not a whole XML character in UTF-8,
   or `end`. */
const char *xs_skip_text(const char *p, const char *end);                       /* < & CR, and ] */
const char *xs_skip_attribute_text(const char *p, const char *end, char quote); /* < & CR LF tab, and the quote */
const char *xs_skip_until(const char *p, const char *end, char stop);           /* CR, and the ASCII `stop` */

/* The first byte above 127, or `end`. */
const char *xs_skip_ascii(const char *p, const char *end);

/* Bytes that do not continue a character. */
size_t xs_count_characters(xs_string text);
size_t xs_count_byte(xs_string text, char byte);

/* Each LF, and each CR that no LF follows in the text. */
size_t xs_count_line_ends(xs_string text);

/* Where a stretch of ASCII from the space on starts that reaches to the text's end. */
const char *xs_graphic_tail(xs_string text);

/* Whether the rules `replace` and `collapse` would leave the text, which holds XML characters only, as it is. */
bool xs_is_replaced(xs_string text);
bool xs_is_collapsed(xs_string text);

#endif
