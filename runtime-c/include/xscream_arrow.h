/* Records as a table, through Arrow's C stream interface. SPDX-License-Identifier: MIT-0

   The columns and their types follow from the schema alone, so they are the same for every document. */
#ifndef XSCREAM_ARROW_H
#define XSCREAM_ARROW_H

#include "xscream.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Arrow's specification fixes these structs and their guards, and asks each producer to declare them. */

#ifndef ARROW_C_DATA_INTERFACE
#define ARROW_C_DATA_INTERFACE

#define ARROW_FLAG_DICTIONARY_ORDERED 1
#define ARROW_FLAG_NULLABLE 2
#define ARROW_FLAG_MAP_KEYS_SORTED 4

struct ArrowSchema {
  const char *format, *name, *metadata;
  int64_t flags, n_children;
  struct ArrowSchema **children, *dictionary;
  void (*release)(struct ArrowSchema *);
  void *private_data;
};

struct ArrowArray {
  int64_t length, null_count, offset, n_buffers, n_children;
  const void **buffers;
  struct ArrowArray **children, *dictionary;
  void (*release)(struct ArrowArray *);
  void *private_data;
};
#endif

#ifndef ARROW_C_STREAM_INTERFACE
#define ARROW_C_STREAM_INTERFACE

struct ArrowArrayStream {
  int (*get_schema)(struct ArrowArrayStream *, struct ArrowSchema *out);
  int (*get_next)(struct ArrowArrayStream *, struct ArrowArray *out);
  const char *(*get_last_error)(struct ArrowArrayStream *);
  void (*release)(struct ArrowArrayStream *);
  void *private_data;
};
#endif

typedef struct xs_arrow_column {
  const char *path; /* from the record, as "Amount", "@id" or "../TransactionID" */
  const char *name; /* NULL for the path's last step or, where two would clash, all of it */
} xs_arrow_column;

typedef struct xs_arrow_override {
  const char *path; /* of any column, also of one inside a struct; or the name of a chosen one */
  const char *type; /* "json", or as Arrow prints it: "string", "double", "decimal128(38, 18)" */
} xs_arrow_override;

/* Zero is the default of every field but the first. All is copied. */
typedef struct xs_arrow_options {
  const char *record;                 /* an element's name or the end of its path, as "Transaction/Line" */
  const xs_arrow_column *columns;     /* ended by a NULL path; all that the record holds */
  const xs_arrow_override *overrides; /* ended by a NULL path */
  size_t batch_rows;                  /* at most so many in a batch, and fewer where they are large; 65,536 */

  /* For the parser, but for what it says of records. With `on_error`, invalid records are left out. */
  const xs_options *parser;

  /* Keeps invalid records, with what could be read, and adds a last column of this name for their errors. */
  const char *error_column;
} xs_arrow_options;

/* Starts a stream with a row for each record of the document that `read` gives. The schema must be of --mode objects;
   it and the source are borrowed until the stream is released. Batches own their memory, which is malloc's.

   Returns 0 or an errno value. The stream is to be released in either case, and its get_last_error gives the cause.
   An error in the document comes after the rows that stand before it. */
int xs_arrow_open(struct ArrowArrayStream *stream, const xs_schema *schema, const xs_arrow_options *options,
                  xs_read_function *read, void *source);

/* The error that has ended such a stream, or NULL. It lasts until the stream is released. */
const xs_error *xs_arrow_error(const struct ArrowArrayStream *stream);

#ifdef __cplusplus
}
#endif
#endif
