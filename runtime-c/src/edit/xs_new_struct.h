/* New structs, which hold their schema's defaults. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NEW_STRUCT_H
#define XS_NEW_STRUCT_H

#include "xs_document.h"
#include "xscream_write.h"

/* For a cleared struct. Only lists take memory: without an arena they stay empty, and without memory this is false. */
bool xs_put_defaults(xs_arena *arena, const xs_type *type, char *object);

/* Clears the bytes, and gives them the defaults of the type with this number, as NAME.h has it, or of none for 0. False
   without memory, or if the document's schema has no such struct. */
bool xs_fill_new(xs_document *document, void *object, size_t size, uint32_t defaults);

/* Structs have come, gone or moved, and any may have an ID. */
XS_INLINE void xs_note_edit(xs_document *document) {
  xs_forget_indexes(document);
  document->has_ids = true;
}

#endif
