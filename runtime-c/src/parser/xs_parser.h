/* A parser: a reader, its input, and the memory of both. SPDX-License-Identifier: MIT-0 */
#ifndef XS_PARSER_H
#define XS_PARSER_H

#include "xs_boundary.h"
#include "xs_reader.h"

/* What stands between the caller's bytes and the reader. */
typedef struct xs_input {
  char signature[XS_SIGNATURE_SIZE];
  size_t signature_size;
  xs_buffer decoded;
  xs_buffer pending; /* the unfinished step */
  xs_boundary boundary;
  size_t tried; /* its size when last read */
  bool is_binary;
  /* In a run of documents, what follows one may turn out to be in another encoding. */
  xs_buffer undecoded;       /* the caller's bytes behind the unfinished step */
  xs_buffer returned;        /* bytes to read again, before any others */
  xs_encoding last_encoding; /* of the document before, if that was decoded */

  xs_buffer file; /* for reading streams */
  xs_string mapping;
  void (*unmap)(xs_string mapping);
} xs_input;

struct xs_parser {
  xs_reader reader;
  xs_input input;
  xs_heap heap;
  size_t new_size;       /* of the memory that it held when new */
  uint64_t largest_size; /* of the documents that it has read since it last gave memory back */
  struct xs_split *split;
  bool is_busy; /* in a call that may run callbacks */
};

XS_INLINE const xs_document *xs_results_of(const xs_parser *parser) {
  return parser ? &parser->reader.validator.document : NULL;
}

/* Readies the parser for a document, which ends the life of the last one's results. `size` is UINT64_MAX if it is not
   known. Without memory the error is set. */
void xs_begin_document(xs_parser *parser, uint64_t size);

/* What a parser made with --parallel adds. */
typedef struct xs_splitter {
  void (*read_steps)(xs_parser *parser); /* as xs_read_steps */
  void (*clear)(xs_parser *parser);
  void (*free)(xs_parser *parser);
  size_t (*piece_size)(xs_parser *parser); /* of a stream's buffers, or 0 with one thread */
} xs_splitter;

/* How much of a stream to take at once. */
XS_INLINE size_t xs_piece_size(xs_parser *parser, size_t serial) {
  const xs_splitter *splitter = parser->reader.validator.schema->splitter;
  size_t size = splitter ? splitter->piece_size(parser) : 0;
  return size > serial ? size : serial;
}

#endif
