/* Writing documents, as XML or as binary XML. SPDX-License-Identifier: MIT-0

   A writer validates all that it writes, and only borrows what it is given. It takes any number of documents, also
   after an error, and keeps its memory between them. Its error and its bytes last until its next document starts. */
#ifndef XSCREAM_WRITE_H
#define XSCREAM_WRITE_H

#include "xscream.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xs_writer xs_writer;

typedef enum xs_format {
  XS_COMPACT,  /* UTF-8 XML with no white space added */
  XS_INDENTED, /* the same with a line for each child, where the schema says that white space means nothing */
  XS_BINARY,   /* binary XML in this machine's byte order, which every parser reads as it does text */
  XS_BINARY_LITTLE_ENDIAN,
  XS_BINARY_BIG_ENDIAN
} xs_format;

/* Zero is the default of every field. */
typedef struct xs_writer_options {
  xs_format format;

  /* Gets the document in pieces, and returns false to stop. A later error can still reject a document whose first
     pieces were delivered. Without it, the document is kept for xs_written. */
  bool (*on_bytes)(void *user, const void *data, size_t size);
  void *user;

  /* The parser that made some of the structs. It knows what their fields cannot say: see xs_extras. A root or a record
     knows its own, so this is for structs that were put into another document. */
  const xs_parser *source;

  xs_namespace_list namespaces; /* borrowed; the root declares these, so that the elements below need not */

  /* Its limits and its memory apply to the writer, and all else in it is ignored. A fixed buffer serves only one parser
     or writer. */
  const xs_options *limits;

  const xs_document *source_document; /* as `source`, and beside it */

  /* Borrowed. Each gives the root that attribute of xsi, in the place of any that it had; an empty one takes it away.
   */
  const char *schema_location; /* pairs of a namespace and a URI */
  const char *no_namespace_schema_location;

  bool all_defaults; /* also write the attributes that a parsed document has left to their defaults */
} xs_writer_options;

/* Copies the options, which may be NULL. Returns NULL without memory, which every other call then reports. */
xs_writer *xs_writer_new(const xs_schema *schema, const xs_writer_options *options);
void xs_writer_free(xs_writer *writer);

/* Each call returns NULL or an error, which has a path but no line. The calls that follow return it too, until the
   document would have ended or xs_write_abandon is called. */

/* Writes a document or, after xs_write_begin, one record. NAME_any_TYPE makes the element from a struct. */
const xs_error *xs_write(xs_writer *writer, xs_any element);

/* The last document, if it was valid and went to neither a callback nor a file; else NULL data. */
xs_bytes xs_written(const xs_writer *writer);

/* Sends the next document to a file, which is replaced only when that document is whole and valid. */
const xs_error *xs_write_to(xs_writer *writer, const char *path);

/* xs_write_to, then xs_write. */
const xs_error *xs_write_file(xs_writer *writer, xs_any root, const char *path);

/* Record by record, in bounded memory. The first writes the element up to the end of the first array in it, at any
   depth, of elements with the id `records`. Each xs_write, or xs_write_begin and its end, then adds one. The second
   writes the rest of the element, which is borrowed until then and may be filled in meanwhile. */
const xs_error *xs_write_begin(xs_writer *writer, xs_any element, xs_id records);
const xs_error *xs_write_end(xs_writer *writer);

/* Writes a parser's event. Comments and instructions may follow the root, so xs_write_end ends the document. */
const xs_error *xs_write_event(xs_writer *writer, const xs_event *event);

/* Gives up an unfinished document. Its file stays as it was. */
void xs_write_abandon(xs_writer *writer);

/* Gives `on_bytes` an element as one line of JSON, as the checker's --json prints it. It needs no writer and validates
   nothing. Of the options it reads only that callback, `user`, the two sources and the memory of `limits`. False
   without a callback or memory, and if the callback has returned false. */
bool xs_write_json(xs_any element, const xs_writer_options *options);

/* An element of a simple type, for a root, a record, a wildcard or a substitution group. It borrows the value. */
xs_any xs_any_value(const xs_schema *schema, xs_id id, const xs_value *value);

/* Private: NAME_any_TYPE calls this. */
xs_any xs_private_any(const xs_schema *schema, xs_id id, uint32_t type, const void *data);

#ifdef __cplusplus
}
#endif
#endif
