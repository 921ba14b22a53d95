/* Takes results away from their parser. SPDX-License-Identifier: MIT-0
   Structs stay where they are, and their blocks change owner. Tables are made anew, since the parser's may have grown
   for a larger document. */
#include "xs_copy.h"
#include "xs_extras.h"

static bool copy_tables(xs_document *to, const xs_document *from) {
  to->root = from->root;
  to->has_ids = from->has_ids;
  return xs_adopt_extras(to, from) && xs_index_items(to) && xs_index_ids(to);
}

xs_document *xs_move_results(xs_document *from) {
  xs_document *to = xs_new_free_document(from->schema, from->heap, from->max_depth);
  if (!to || !xs_copy_borrowed(to, from) || !copy_tables(to, from)) {
    /* Some structs may point at the copies by now. */
    if (to) xs_arena_move(&from->arena, &to->arena);
    xs_document_free(to);
    return NULL;
  }
  xs_arena_move(&to->arena, &from->arena);
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_arena *, from->worker_arenas); i++)
    xs_arena_move(&to->arena, XS_ITEMS(xs_arena *, from->worker_arenas)[i]);
  xs_origin_of(to->root)->document = to;
  xs_document_clear(from);
  return to;
}
