/* The API of every parser that xscream-compile generates. SPDX-License-Identifier: MIT-0

   A parser owns its results and its error until its next document starts. It takes any number of documents, also
   after an error, and keeps its memory between them. One thread uses a parser at a time; schemas are constant and may
   be shared. */
#ifndef XSCREAM_H
#define XSCREAM_H

#include <stdio.h>

#include "xscream_value.h"

/* major * 1000000 + minor * 1000 + patch. A generated header compiles only with the runtime of its own version. */
#define XS_VERSION 1000

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xs_schema xs_schema; /* NAME.h declares NAME_schema */
typedef struct xs_parser xs_parser;
typedef struct xs_document xs_document;
typedef struct xs_error xs_error;
typedef struct xs_node xs_node;

/* Names the declaration of an element or attribute: NAME.h has the constants. 0 is none. */
typedef uint32_t xs_id;

/* The ids of those items of mixed content and repeated groups that no one declaration describes. */
enum { XS_ID_TEXT = 1, XS_ID_ANY = 2 };

/* An attribute of an event or a node, or one that a wildcard took. Without a declaration its value is a string. */
typedef struct xs_attribute {
  xs_id id;
  const xs_name *name;
  xs_value value;
} xs_attribute;

typedef struct xs_attributes {
  const xs_attribute *items;
  size_t count;
} xs_attributes;

/* A namespace declaration. The default namespace has an empty prefix. */
typedef struct xs_namespace {
  xs_string prefix, uri;
} xs_namespace;

typedef struct xs_namespace_list {
  const xs_namespace *items;
  size_t count;
} xs_namespace_list;

/* The last member of a generated struct. It stands for what the document held and the fields cannot say, so that this
   goes wherever the struct is copied. It needs no initializing, and zero means that there is nothing. */
typedef struct xs_extras {
  uint32_t private_mark, private_number;
} xs_extras;

/* An element whose type only the document knows. NAME.h has a cast for each complex type. All zero is absent. */
typedef struct xs_any {
  xs_id id;
  bool is_nil;
  bool private_has_origin;
  const xs_name *name;
  const struct xs_type *private_type;
  const void *private_data;
} xs_any;

/* Where an element's start tag stands, counted as for errors. Both are 0 without the option keep_places. */
typedef struct xs_place {
  uint64_t line, column;
} xs_place;

/* Events (--mode sax) */

typedef enum xs_event_kind {
  XS_START = 1,
  XS_END,
  XS_TEXT, /* one piece of a stretch of text; white space between the children of element-only content is left out */
  XS_COMMENT,
  XS_INSTRUCTION
} xs_event_kind;

/* Lasts for its callback. Only the members that belong to its kind may be read. */
typedef struct xs_event {
  xs_event_kind kind;
  xs_id id;                     /* start, end, text: the element's declaration */
  xs_id parent_id;              /* start, end, text: that of its parent */
  bool is_nil;                  /* start, end */
  const xs_name *name;          /* start, end, text: a constant if the element is declared; instruction: the target */
  xs_attributes attributes;     /* start: as written, then the defaults */
  xs_string text;               /* text, comment, instruction */
  xs_value value;               /* end: the element's simple value, or the kind XS_NO_VALUE */
  xs_namespace_list namespaces; /* start: what the tag declares */
  xs_place place;               /* start, end, text: of the element */
  const xs_parser *parser;      /* the one to give to xs_reject */
} xs_event;

/* Records: elements that are handed over one by one and then forgotten, so that memory stays bounded */

/* Lasts for its callback. Outside --mode objects the element has only its id and its name. */
typedef struct xs_record {
  xs_any element;
  const xs_parser *parser; /* the one to give to xs_actual and xs_is_missing for the element's fields */
  const struct xs_frame *private_parent;
  const struct xs_ancestor *private_ancestors;
  size_t error_count; /* under `invalid_records`: how many of the last errors are its own */
  xs_place place;
} xs_record;

/* The nearest enclosing element with this id, as read so far; absent if there is none. */
xs_any xs_record_ancestor(const xs_record *record, xs_id id);

/* An element, with all that it holds, or an attribute, which skip_unknown leaves out. Lasts for its callback. */
typedef struct xs_skipped {
  const xs_name *name;
  const xs_name *parent; /* the element that holds it */
  bool is_attribute;
  uint64_t line, column; /* as those of an error */
} xs_skipped;

/* Parsers */

/* Like realloc, told the present size. `memory` is NULL to allocate, and `new_size` is 0 to free. Blocks must be
   aligned for pointers and doubles. */
typedef void *xs_resize_function(void *user, void *memory, size_t size, size_t new_size);

/* Zero is the default of every field. Callbacks run in document order, and return false to stop. They must
   return, and not free their parser. One that makes its own parser parse gets an error with the rule "reentry". */
typedef struct xs_options {
  void *user; /* goes to the callbacks */
  bool (*on_event)(void *user, const xs_event *event);

  /* Gets every error, and makes the parser go on after validity errors. The structs stay usable: a value that breaks
     only a facet is kept, and an unreadable one is absent. See also xs_actual. */
  bool (*on_error)(void *user, const xs_error *error);

  bool copy_strings; /* copy and terminate every string, so that results do not point into the input */
  bool skip_unknown; /* skip elements and attributes that their parent's type does not know */

  size_t max_errors;           /* for on_error, in one document; 1,000 */
  size_t max_depth;            /* of elements; 10,000 */
  size_t max_entity_expansion; /* bytes that the DTD may add to a document, above ten times its own; 8 MiB */

  /* Without structs, a longer string, list or binary value is checked as it passes, and its end event has no value;
     1 MiB. */
  size_t max_held_value;

  /* Gets each valid record at its end; the outermost counts where they nest. A record has no place in its parent, and
     a repeating ancestor of records is dropped at its end. A later error can still reject the document. */
  bool (*on_record)(void *user, const xs_record *record);
  const xs_id *records;            /* borrowed, and ended by 0; with neither list, the root is the record */
  const char *const *record_names; /* borrowed, and ended by NULL: "local" or "{namespace}local" */

  bool many_documents; /* the input is a stream of documents, each of which ends at its root's last ">" */

  /* For a parser made with --parallel. Callbacks still run on the calling thread, and results are the same. */
  unsigned threads;             /* at most this many; one for each core */
  size_t chunk_size;            /* cut every so many bytes, however small the input; chosen by size and mode */
  unsigned first_chunk_percent; /* the calling thread's chunk, against each other's; 100 */

  /* More limits. Past any, the parse ends with XS_LIMIT. */
  size_t max_name_size;   /* bytes of one local name, prefix or namespace; 8,192 */
  size_t max_markup_size; /* bytes of one tag, comment, instruction or declaration; 64 MiB, and never below 64 */
  size_t max_value_size;  /* bytes of an attribute's value, or of the text between two tags; 4 GiB - 1 */
  size_t max_attributes;  /* in one tag, with its namespace declarations; 10,000 */
  size_t max_memory;      /* bytes that the parser holds at once, itself included; none. It means one thread. */

  /* All memory comes from this buffer, which is the parser's until xs_parser_free. It means one thread. */
  void *memory;
  size_t memory_size;

  /* Or from this allocator. It means one thread, unless `threads` is set: then several call it at once. */
  xs_resize_function *resize;
  void *resize_user;

  bool invalid_records; /* with `on_error`, `on_record` also gets the records that have errors */
  bool forget_repeats;  /* outside records, drop each repeating element that has a struct, at its end */

  /* Gets what skip_unknown skips. The split then leaves the parts that hold such things to the calling thread. */
  bool (*on_skip)(void *user, const xs_skipped *skipped);

  bool keep_places; /* of events, records and structs. It means one thread, and no fast path. */

  /* Limits for the assertions of XSD 1.1. */
  size_t max_assertion_steps;  /* of one test on one element or value; 100 million */
  size_t max_assertion_memory; /* bytes that the open elements' tests keep, and again that one works with; 256 MiB */
} xs_options;

/* Copies the options, which may be NULL. Returns NULL without memory, which every other call then reports. */
xs_parser *xs_parser_new(const xs_schema *schema, const xs_options *options);
void xs_parser_free(xs_parser *parser);

/* Each parses one document, and returns NULL if it is valid. With `on_error`, the error returned is the one that ended
   the parse, or else the first. Results may point into `data`, which needs no terminator and is never written to. */
const xs_error *xs_parse(xs_parser *parser, const void *data, size_t size);
const xs_error *xs_parse_file(xs_parser *parser, const char *path);
const xs_error *xs_parse_stream(xs_parser *parser, FILE *stream);

/* Like read(2): returns how many bytes it has put in the buffer, 0 at the end, or -1 with errno set. After
   EINTR it is called again. */
typedef ptrdiff_t xs_read_function(void *source, void *buffer, size_t size);
const xs_error *xs_parse_source(xs_parser *parser, xs_read_function *read, void *source);

/* Parses a document that comes in pieces of any size, each of which is free on return. An error stays until
   xs_finish, which ends the document whatever its state. */
const xs_error *xs_feed(xs_parser *parser, const void *data, size_t size);
const xs_error *xs_finish(xs_parser *parser);

/* Errors */

typedef enum xs_code { XS_MALFORMED = 1, XS_INVALID, XS_LIMIT, XS_NO_MEMORY, XS_IO, XS_STOPPED } xs_code;

/* The code and the rule, a word such as "pattern", are stable. The texts are not, and are cut when long. */
xs_code xs_error_code(const xs_error *error);
const char *xs_error_rule(const xs_error *error);
const char *xs_error_message(const xs_error *error);
const char *xs_error_expected(const xs_error *error); /* parts of the message, or empty */
const char *xs_error_found(const xs_error *error);
const char *xs_error_path(const xs_error *error); /* such as /order/item[3]/@id */

/* Lines and columns count from 1, columns in characters. All are 0 for an error without a place, as XS_STOPPED. */
uint64_t xs_error_line(const xs_error *error);
uint64_t xs_error_column(const xs_error *error);
uint64_t xs_error_offset(const xs_error *error); /* in bytes, from 0; of its UTF-8 if iconv has decoded the file */

/* Prints "FILE:LINE:COLUMN: error: MESSAGE", then a line with the path. */
void xs_error_print(FILE *stream, const char *file, const xs_error *error);

/* For a callback to return, as it is false: the parse then ends with this message, XS_INVALID and the rule "rejected".
   With keep_places the error has the place and the path of the callback's element. */
bool xs_reject(const xs_parser *parser, const char *message);

/* Structs (--mode objects) */

/* The root of the last document; absent after an error that ended the parse. */
xs_any xs_root(const xs_parser *parser);

/* Casts for the elements that have no struct; NULL for any other. */
const xs_value *xs_as_value(xs_any element); /* one of a simple type */
const xs_node *xs_as_node(xs_any element);   /* one of xs:anyType, or without a declaration */

/* The element's type, which xsi:type may have chosen; NULL if that is anonymous. */
const xs_name *xs_type_name(xs_any element);

/* What the document held in the place of a field, given with its id, where the field cannot say all: an element with
   xsi:type whose field is no xs_any, a time finer than nanoseconds, an unusual spelling on which a pattern or a union
   depends or, with `on_error`, a value that its C type cannot hold. Otherwise absent, and also once the value has been
   changed, or if the field does not lie in the document's own memory. */
xs_any xs_actual(const xs_parser *parser, const void *field, xs_id id);

/* With `on_error`: whether a required field, given with its id, was missing or unreadable and so holds zero. */
bool xs_is_missing(const xs_parser *parser, const void *field, xs_id id);

/* The element of the last document, or of the record being delivered, that has this xs:ID; else absent. For an ID in
   a simple child, that is the parent. A "#" before the ID is ignored, as in SOAP's href. The first call makes an index,
   after which each takes constant time. That follows structs that move, but knows no ID that was added later. */
xs_any xs_find_id(const xs_parser *parser, xs_string id);

/* Documents that outlive their parser */

/* Takes the results of the last document from the parser. Its structs stay where they are, and no longer point into the
   input. Returns NULL if there is no root or no memory, and then the results are still the parser's. The parser's
   allocator or fixed buffer must last as long as the document. Several threads may read one document at once. */
xs_document *xs_detach(xs_parser *parser);
void xs_document_free(xs_document *document);

/* As the functions above. Each takes NULL for a document that has nothing. */
xs_any xs_document_root(const xs_document *document);
xs_any xs_document_actual(const xs_document *document, const void *field, xs_id id);
bool xs_document_is_missing(const xs_document *document, const void *field, xs_id id);
xs_any xs_document_find_id(const xs_document *document, xs_string id);

/* With keep_places: where the element stood that a pointer's struct or field is, or else belongs to; 0 for one that was
   made later. A struct takes its place along wherever it is copied, and finds it at once. Any other field must lie
   below the root, or the record being delivered, and is found by a walk over that. */
#define xs_place_of(document, field) xs_private_place_of(document, field, sizeof *(field))
#define xs_parser_place_of(parser, field) xs_private_place_of(xs_private_results(parser), field, sizeof *(field))

/* The generic tree. Each function takes NULL for a node that has nothing. */

typedef struct xs_node_item {
  xs_id id; /* XS_ID_TEXT or XS_ID_ANY */
  union {
    xs_string text;
    xs_any any;
  };
} xs_node_item;

typedef struct xs_node_items {
  const xs_node_item *items;
  size_t count;
} xs_node_items;

const xs_name *xs_node_name(const xs_node *node);
xs_attributes xs_node_attributes(const xs_node *node);
xs_node_items xs_node_content(const xs_node *node);

/* The first child that is a node of this name, and an attribute's text. A NULL or empty `ns` is no namespace. */
const xs_node *xs_node_child(const xs_node *node, const char *ns, const char *local);
xs_string xs_node_attribute(const xs_node *node, const char *ns, const char *local);

/* The text before the first child element, which may be empty. */
xs_string xs_node_text(const xs_node *node);

/* Private: the casts of NAME.h, and the macros above, call these. */
xs_place xs_private_place_of(const xs_document *document, const void *field, size_t size);
const xs_document *xs_private_results(const xs_parser *parser);
const void *xs_private_cast(xs_any element, const xs_schema *schema, uint32_t type);

#ifdef __cplusplus
}
#endif
#endif
