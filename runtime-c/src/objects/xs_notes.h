/* What a field cannot say of itself, kept beside the structs so that they stay small. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NOTES_H
#define XS_NOTES_H

#include "xs_parser.h"

typedef enum xs_note_kind { XS_NOTE_FIELD, XS_NOTE_NAMESPACES, XS_NOTE_ID } xs_note_kind;

/* A field's last note of a kind is the one that counts. The id tells a struct from its first member. */
typedef struct xs_note {
  uintptr_t field;
  xs_id id;
  uint8_t kind;
  bool missing, type_named;
  xs_any actual;
  union {
    xs_namespace_list namespaces; /* that its start tag declares */
    xs_string key;                /* the ID that leads to `actual` */
  };
} xs_note;

/* Stands before the data of an xs_any that has `private_has_origin`: a root or a record. */
typedef struct xs_origin {
  const xs_parser *parser;
  xs_namespace_list namespaces;
} xs_origin;

enum { XS_ORIGIN_SIZE = (sizeof(xs_origin) + XS_ALIGNMENT - 1) / XS_ALIGNMENT * XS_ALIGNMENT };

XS_INLINE xs_origin *xs_origin_of(xs_any element) {
  return element.private_has_origin ? (xs_origin *)(void *)((char *)element.private_data - XS_ORIGIN_SIZE) : NULL;
}

XS_INLINE size_t xs_note_count(const xs_parser *parser) { return XS_ITEM_COUNT(xs_note, parser->notes.list); }

bool xs_add_note(xs_parser *parser, xs_note note);

void xs_forget_notes(xs_parser *parser, size_t first);

/* Follows `size` bytes that have moved, in the notes from `first` on. */
void xs_move_notes(xs_parser *parser, size_t first, uintptr_t from, size_t size, const void *to);

/* Makes the notes from `first` on the ones that can be found, once their fields have stopped moving. */
bool xs_index_notes(xs_parser *parser, size_t first);
const xs_note *xs_find_note(const xs_parser *parser, const void *field, xs_id id, xs_note_kind kind);

#endif
