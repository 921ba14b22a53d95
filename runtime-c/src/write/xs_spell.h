/* Atomic values as XML Schema spells them. SPDX-License-Identifier: MIT-0 */
#ifndef XS_SPELL_H
#define XS_SPELL_H

#include "xs_heap.h"

/* The text of any value but a list or a QName. It is the value's own, or else made in the buffer; absent without
   memory. */
xs_string xs_spell(xs_heap *heap, xs_buffer *buffer, const xs_value *value);

#endif
