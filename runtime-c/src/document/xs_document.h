/* The owner of a parse's results: its structs, arrays, strings and extras. SPDX-License-Identifier: MIT-0
   A parser has one, which it fills anew for each document. No function of this layer sets an error: each that can fail
   does so only without memory. */
#ifndef XS_DOCUMENT_H
#define XS_DOCUMENT_H

#include "xs_tables.h"

/* The sets of extras that handles can name: see xs_extras.h. */
typedef struct xs_extras_table {
  xs_buffer sets;        /* pointers, in the order of their serial numbers */
  xs_map adopted;        /* from a serial number to a set that a worker of the split has made */
  uint64_t next_serial;  /* 0 until the first is needed */
  xs_buffer fields;      /* each xs_field, once, of which xs_actual or xs_is_missing may have something to say */
  xs_map items_by_place; /* an index for xs_actual, made when first needed */
} xs_extras_table;

enum { XS_USUAL_MAX_DEPTH = 10000 };

struct xs_document {
  uintptr_t borrowable; /* results may point at the `borrowable_size` bytes here */
  size_t borrowable_size;
  xs_arena arena;
  xs_heap *heap;
  const xs_schema *schema;
  size_t max_depth; /* structs that were changed by hand may form a cycle, so no walk goes deeper */
  xs_any root;
  xs_extras_table extras;
  bool has_ids;
  bool is_unread;         /* a writer throws its structs away, so their values need no extras */
  xs_map ids;             /* an index for xs_find_id, made when first needed */
  xs_map long_names;      /* see xs_keep_name */
  uint64_t long_names_at; /* the arena's count of rewinds when those were kept */

  /* While a record is delivered: the record, and the document of the worker that has read it, if one has. */
  xs_any record;
  const xs_document *worker;

  xs_buffer worker_arenas; /* pointers to those that hold adopted structs */

  /* For editing, which only a document without a parser sees. */
  xs_map edited_arrays; /* see xs_edit_arrays.c */
  xs_error *last_error; /* of xs_document_parse_any */
  bool has_lost_string; /* for want of memory, so it must not be written */
};

void xs_document_start(xs_document *document, const xs_schema *schema, xs_heap *heap, size_t max_depth);

/* Each forgets the results. The first keeps its memory, and the second gives it back; both leave it usable. */
void xs_document_clear(xs_document *document);
void xs_document_release(xs_document *document);

/* A document that no parser owns, for xs_document_free. It takes its memory as `like` does, but has no limit. */
xs_document *xs_new_free_document(const xs_schema *schema, const xs_heap *like, size_t max_depth);

/* xs_detach.c: moves the results to such a document. If that fails, they stay as they were. */
xs_document *xs_move_results(xs_document *from);

/* xs_actual.c and xs_find_id.c: after these, and until a struct is changed, a lookup writes nothing. */
bool xs_index_items(xs_document *document);
bool xs_index_ids(xs_document *document);

XS_INLINE bool xs_may_borrow(const xs_document *document, const void *bytes) {
  return (uintptr_t)bytes - document->borrowable < document->borrowable_size;
}

/* Makes a string last as long as the results. */
XS_INLINE bool xs_keep(xs_document *document, xs_string *string) {
  return XS_LIKELY(xs_may_borrow(document, string->data)) || xs_arena_copy(&document->arena, string);
}

void *xs_new_zeros(xs_document *document, size_t size);
void *xs_new_copy(xs_document *document, const void *data, size_t size);

/* Whether the bytes lie in its memory, and so may be read whatever they are. */
bool xs_document_holds(const xs_document *document, uintptr_t address, size_t size);

/* Records are forgotten by going back to a mark. */
typedef struct xs_document_mark {
  xs_arena_mark arena;
  size_t sets_size;
} xs_document_mark;

XS_INLINE xs_document_mark xs_document_here(const xs_document *document) {
  return (xs_document_mark){xs_arena_here(&document->arena), document->extras.sets.size};
}

XS_INLINE void xs_document_rewind(xs_document *document, xs_document_mark mark) {
  xs_arena_rewind(&document->arena, mark.arena);
  document->extras.sets.size = mark.sets_size;
}

/* For when other structs come into view. */
XS_INLINE void xs_forget_indexes(xs_document *document) {
  if (document->ids.count) xs_map_clear(document->heap, &document->ids);
  if (document->extras.items_by_place.count) xs_map_clear(document->heap, &document->extras.items_by_place);
}

/* Takes in the structs and the extras of a worker, whose arena must keep them while the results last. */
bool xs_adopt_results(xs_document *document, xs_document *worker);

/* Stands before the data of an xs_any that has `private_has_origin`. */
typedef struct xs_origin {
  const xs_document *document; /* of a root or a record; else NULL */
  xs_extras extras;            /* of a simple value, which has no struct to hold them */
} xs_origin;

enum { XS_ORIGIN_SIZE = (sizeof(xs_origin) + XS_ALIGNMENT - 1) / XS_ALIGNMENT * XS_ALIGNMENT };

XS_INLINE xs_origin *xs_origin_before(const void *data) { return (xs_origin *)(void *)((char *)data - XS_ORIGIN_SIZE); }

XS_INLINE xs_origin *xs_origin_of(xs_any element) {
  return element.private_has_origin ? xs_origin_before(element.private_data) : NULL;
}

#endif
