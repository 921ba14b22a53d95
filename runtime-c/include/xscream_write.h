/* Writing documents, as XML or as binary XML, and editing them first. SPDX-License-Identifier: MIT-0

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

  /* Gets every error, with `user`, and makes the writer go on after validity errors: up to the max_errors of `limits`.
     No more bytes leave it then, and the call that ends the document returns the first error. */
  bool (*on_error)(void *user, const xs_error *error);

  bool schema_prefixes; /* give elements the prefixes that the schema has, and declare those once, on the root */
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

/* Editing (--mode objects)

   A document's structs are changed by assignment, through NAME_edit_TYPE(xs_document_root(document)). These calls give
   them memory, which lasts until xs_document_free. They take any field, also of a struct on the stack. Each fails, and
   changes nothing, without memory or with a NULL document. */

/* A document whose root, if this id is of an element with a struct, holds its schema's defaults. Of the options, which
   may be NULL, only those for memory and max_depth apply. NULL without memory. */
xs_document *xs_document_new(const xs_schema *schema, xs_id root, const xs_options *limits);

/* A terminated copy. Without memory it is absent, and a writer then refuses the document, so it needs no check. */
xs_string xs_document_copy(xs_document *document, xs_string string);

/* Cleared bytes, aligned for any field; or NULL. */
void *xs_document_allocate(xs_document *document, size_t size);

/* A copy of the element and of all below it; absent on failure, as past max_depth. `from` is the document that knows
   its extras, and may be this one; a root or a record needs none. The copy has no places. */
xs_any xs_document_import(xs_document *document, xs_any element, const xs_document *from);

/* Makes an element for a wildcard, as a generic tree, from well-formed XML that is free on return. A writer validates
   it later. Returns NULL or an error, which lasts until the next such call. */
const xs_error *xs_document_parse_any(xs_document *document, xs_string xml, xs_any *element);

#ifndef __cplusplus /* which has xscream.hpp */

/* Each of these three gives a pointer to a struct that holds its schema's defaults, to a cleared item of any other
   type, or NULL. They evaluate their arguments once. Appending takes amortised constant time. An array's items may
   move. */
#define XS_APPEND(document, array) \
  XS_PRIVATE_AS((array).items, xs_private_append(document, &(array), XS_PRIVATE_KIND((array).items)))
#define XS_INSERT(document, array, index) \
  XS_PRIVATE_AS((array).items, xs_private_insert(document, &(array), XS_PRIVATE_KIND((array).items), index))

/* An optional child, which is made only if its pointer is NULL. */
#define XS_ENSURE(document, child) XS_PRIVATE_AS(child, xs_private_ensure(document, &(child), XS_PRIVATE_KIND(child)))

/* False if there is no such item, or no memory. */
#define XS_REMOVE(document, array, index) xs_private_remove(document, &(array), sizeof *(array).items, index)

/* Private: the size and the defaults of what a pointer points at. Each NAME.h that has defaults defines one of these
   four names as a macro, which lists its structs before the name. */
typedef char xs_private_defaults_1[1], xs_private_defaults_2[2], xs_private_defaults_3[3], xs_private_defaults_4[4];
#define XS_PRIVATE_KIND(pointer)                                                                 \
  sizeof *(pointer), _Generic(pointer, xs_private_defaults_1 * : 0, xs_private_defaults_2 * : 0, \
                              xs_private_defaults_3 * : 0, xs_private_defaults_4 * : 0, default : 0)

/* Private: the comma drops a const. */
#if defined(__GNUC__) || defined(__TINYC__)
#define XS_PRIVATE_AS(pointer, call) ((__typeof__((void)0, *(pointer)) *)(call))
#else
#define XS_PRIVATE_AS(pointer, call) (call)
#endif

#endif

/* Private: NAME.h, xscream.hpp and the macros above call these. */
void xs_private_defaults(const xs_schema *schema, uint32_t type, void *object);
void *xs_private_new(xs_document *document, const xs_schema *schema, uint32_t type);
void *xs_private_ensure(xs_document *document, void *place, size_t size, uint32_t defaults);
void *xs_private_append(xs_document *document, void *place, size_t item_size, uint32_t defaults);
void *xs_private_insert(xs_document *document, void *place, size_t item_size, uint32_t defaults, size_t index);
bool xs_private_remove(xs_document *document, void *place, size_t item_size, size_t index);
bool xs_private_keep_decimal(xs_document *document, xs_decimal *decimal);
xs_any xs_private_any(const xs_schema *schema, xs_id id, uint32_t type, const void *data);

#ifdef __cplusplus
}
#endif
#endif
