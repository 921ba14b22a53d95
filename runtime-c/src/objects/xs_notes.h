/* What a field cannot say of itself, kept beside the structs so that they stay small. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NOTES_H
#define XS_NOTES_H

#include "xs_parser.h"

/* A field's last note is the one that counts. The id tells a struct from its first member. */
typedef struct xs_note {
  uintptr_t field;
  xs_id id;
  bool missing, type_named;
  xs_any actual;
} xs_note;

XS_INLINE size_t xs_note_count(const xs_parser *parser) { return XS_ITEM_COUNT(xs_note, parser->notes.list); }

bool xs_add_note(xs_parser *parser, xs_note note);

void xs_forget_notes(xs_parser *parser, size_t first);

/* Follows `size` bytes that have moved, in the notes from `first` on. */
void xs_move_notes(xs_parser *parser, size_t first, uintptr_t from, size_t size, const void *to);

/* Makes the notes from `first` on the ones that can be found, once their fields have stopped moving. */
bool xs_index_notes(xs_parser *parser, size_t first);
const xs_note *xs_find_note(const xs_parser *parser, const void *field, xs_id id);

#endif
