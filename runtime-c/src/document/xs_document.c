/* The life of a document. SPDX-License-Identifier: MIT-0 */
#include "xs_document.h"

#include "xs_extras.h"

/* A document that has left its parser, or never had one. */
typedef struct free_document {
  xs_document document;
  xs_heap heap;
} free_document;

void xs_document_start(xs_document *document, const xs_schema *schema, xs_heap *heap, size_t max_depth) {
  document->heap = document->arena.heap = heap;
  document->schema = schema;
  document->max_depth = max_depth;
}

void xs_document_clear(xs_document *document) {
  xs_document_rewind(document, (xs_document_mark){0});
  xs_forget_indexes(document);
  if (document->extras.adopted.count) xs_map_clear(document->heap, &document->extras.adopted);
  document->extras.fields.size = document->worker_arenas.size = 0;
  document->root = (xs_any){0};
  document->has_ids = false;
}

void xs_document_release(xs_document *document) {
  xs_heap *heap = document->heap;
  xs_document_clear(document);
  xs_arena_free(&document->arena);
  xs_buffer_free(heap, &document->extras.sets);
  xs_buffer_free(heap, &document->extras.fields);
  xs_buffer_free(heap, &document->worker_arenas);
  xs_map_free(heap, &document->extras.adopted);
  xs_map_free(heap, &document->extras.items_by_place);
  xs_map_free(heap, &document->ids);
  xs_map_free(heap, &document->long_names);
  xs_map_free(heap, &document->edited_arrays);
}

xs_document *xs_new_free_document(const xs_schema *schema, const xs_heap *like, size_t max_depth) {
  xs_heap heap = {.resize = like->resize, .resize_user = like->resize_user, .seed = like->seed};
  free_document *made = xs_allocate_zeros(&heap, sizeof *made);
  if (!made) return NULL;
  made->heap = heap;
  xs_document_start(&made->document, schema, &made->heap, max_depth);
  return &made->document;
}

void xs_document_free(xs_document *document) {
  if (!document) return;
  xs_document_release(document);
  xs_heap last = *document->heap;
  xs_release(&last, document, sizeof(free_document));
}

xs_any xs_document_root(const xs_document *document) { return document ? document->root : (xs_any){0}; }

void *xs_new_zeros(xs_document *document, size_t size) {
  void *place = xs_arena_take(&document->arena, size);
  return place ? memset(place, 0, size) : NULL;
}

void *xs_new_copy(xs_document *document, const void *data, size_t size) {
  void *place = xs_arena_take(&document->arena, size);
  return place && size ? memcpy(place, data, size) : place;
}

bool xs_document_holds(const xs_document *document, uintptr_t address, size_t size) {
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_arena *, document->worker_arenas); i++)
    if (xs_arena_holds(XS_ITEMS(xs_arena *, document->worker_arenas)[i], address, size)) return true;
  return xs_arena_holds(&document->arena, address, size);
}

bool xs_adopt_results(xs_document *document, xs_document *worker) {
  document->has_ids |= worker->has_ids;
  return xs_add_pointer_once(document->heap, &document->worker_arenas, &worker->arena) &&
         xs_adopt_extras(document, worker);
}
