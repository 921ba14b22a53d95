/* Atomic values as XML Schema spells them. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SPELL_H
#define XS_SPELL_H

#include "xs_heap.h"

/* Only decimals and bytes can need more, terminator included. */
enum { XS_USUAL_SPELLING = 96 };

/* Spells a value from XS_BOOLEAN to XS_BASE64_BINARY, whatever its `text`, and returns the size. Unless that is less
   than `room`, which is at least XS_USUAL_SPELLING, `out` holds nothing of use. */
size_t xs_spell_into(const xs_value *value, char *out, size_t room);

/* The same for an integer, with as much room. */
size_t xs_spell_integer(int64_t number, char *out);

/* The text of any value but a list or a QName. It is the value's own, or else made in the buffer; absent without
   memory. */
xs_string xs_spell(xs_heap *heap, xs_buffer *buffer, const xs_value *value);

/* Whether that is surely the text that the value was read from. */
bool xs_is_spelled_plainly(const xs_value *value);

/* Whether the value, or an item of it, has digits of a second past the ninth. */
bool xs_is_finer_than_stored(const xs_value *value);

#endif
