/* Reads binary XML, and hands it to the validator. SPDX-License-Identifier: MIT-0

   Steps follow the same rule as in text. The complete ones spell each native value and have it checked as text; the
   loop of xs_binary_loop.c takes the usual frames without that. */
#ifndef XS_BINARY_READER_H
#define XS_BINARY_READER_H

#include "xs_native.h"
#include "xs_reader.h"

/* An entry of the document's table of names or, without a local name, of namespaces. */
typedef struct xs_binary_name {
  xs_name name;
  uint32_t ns;
} xs_binary_name;

/* Returns the value's end, or NULL. `out` is the field of a struct, or else an xs_value. */
typedef const char *xs_binary_value_reader(xs_reader *reader, const xs_simple *type, unsigned native, const char *p,
                                           void *out);

/* What the loop has learned of one attribute of a type. All zero is nothing yet. */
typedef struct xs_attribute_route {
  uint32_t number;
  uint32_t offset,
      flag; /* where its value goes, and a byte that is set before: its has_ flag, or else the value's first */
  uint32_t required;
  uint64_t bit;
  const xs_simple *type;
  xs_binary_value_reader *read;
} xs_attribute_route;

/* What the loop has learned of a name in one state. */
typedef struct xs_route {
  const xs_state *from;
  uint32_t key;   /* the name's number, and the document's */
  uint32_t place; /* the state that it leads to */
  const xs_state *target;
  const xs_candidate *candidate;
  xs_binary_value_reader *read; /* for a plain value with at most one field, unless events are delivered */
  union {
    const xs_simple *leaf;
    const xs_field *items; /* without `read`: the array of an element with children that leads back to its state */
  };
  uint32_t offset, has;           /* of a leaf, as in xs_field */
  xs_attribute_route *attributes; /* in the order of its type's */
} xs_route;

enum { XS_ROUTES = 256, XS_ROUTED_NAMES = 1 << 14 };

/* The bytes of a value, or the items of an array, that are still to come. */
typedef struct xs_payload {
  uint8_t type, item; /* xs_native; `item` is that of a list or an array */
  bool started;
  uint64_t left;
} xs_payload;

typedef enum xs_binary_task { XS_NEXT_FRAME, XS_IN_VALUE, XS_IN_LEAF, XS_IN_ARRAY, XS_IN_SKIPPED } xs_binary_task;

typedef struct xs_binary_reader {
  bool big;
  xs_buffer namespaces, names;
  xs_arena strings;
  xs_binary_task task;
  xs_payload payload;
  uint32_t array_name;
  xs_buffer spelling;
  uint32_t first_key; /* this document's, so that the routes of earlier ones need no clearing */
  xs_route routes[XS_ROUTES];
  xs_map attribute_routes; /* from a type to its row, which lies among the strings */
} xs_binary_reader;

/* As xs_read_steps. After the `last` buffer, it refuses a document that is not whole. */
void xs_read_binary_steps(xs_reader *reader, bool last);
void xs_binary_reader_free(xs_reader *reader);

XS_INLINE uint64_t xs_offset_of(const xs_tokenizer *xml, const char *p) {
  return xml->start_offset + (uint64_t)(p - xml->start);
}

/* NULL unless the number, which counts from 1, names an entry. */
XS_INLINE xs_binary_name *xs_binary_entry(const xs_buffer *table, uint64_t number) {
  return number - 1 < XS_ITEM_COUNT(xs_binary_name, *table) ? &XS_ITEMS(xs_binary_name, *table)[number - 1] : NULL;
}

/* xs_binary_parts.c. Each function moves `p`, and is false if it has set the error or `end` comes too soon. */

typedef struct xs_bytes_ahead {
  xs_reader *reader;
  const char *p, *end;
  bool is_whole; /* they are all that their frame has, so wanting more is an error */
} xs_bytes_ahead;

bool xs_damaged(const xs_bytes_ahead *in, const char *at, const char *what);
bool xs_take_bytes(xs_bytes_ahead *in, uint64_t size, xs_string *bytes);
bool xs_take_number(xs_bytes_ahead *in, size_t size, uint64_t *number);
bool xs_take_varint(xs_bytes_ahead *in, uint64_t *number);
bool xs_take_string(xs_bytes_ahead *in, xs_limit limit, xs_string *text);
bool xs_take_entry(xs_bytes_ahead *in, const xs_buffer *table, xs_binary_name **entry);

/* What stands before a value's bytes. */
bool xs_take_payload_start(xs_bytes_ahead *in, unsigned type, xs_payload *payload);

/* The text of the payload's next bytes: the input's own, or else it lasts until the next call. */
bool xs_take_payload_text(xs_bytes_ahead *in, xs_payload *payload, xs_string *text);

/* xs_binary_names.c: the entries of a names frame, and the head of an element. */
bool xs_take_names(xs_bytes_ahead *in);
bool xs_take_head(xs_bytes_ahead *in, xs_tag *tag);

/* xs_binary_loop.c: takes as many valid frames as it can. */
void xs_binary_go_fast(xs_reader *reader);

/* xs_binary_arrays.c: packed items, checked and stored without being spelled. Each takes nothing unless all is valid.
   The first takes those of the open array that are at hand; the second a whole list, whose end it returns. */
bool xs_take_packed_elements(xs_reader *reader);
const char *xs_take_packed_list(xs_reader *reader, const xs_simple *type, const char *p, void *place);

#endif
