/* The type of a column: as the schema gives it, and as users and Arrow spell it. SPDX-License-Identifier: MIT-0 */
#ifndef XS_COLUMN_TYPE_H
#define XS_COLUMN_TYPE_H

#include "xs_heap.h"
#include "xs_tables.h"

typedef enum xs_column_kind {
  XS_COLUMN_STRUCT,
  XS_COLUMN_STEP, /* an element on the path to a chosen column, for which its one child stands */
  XS_COLUMN_LIST,
  XS_COLUMN_MARKER, /* whether an empty element is there */
  XS_COLUMN_JSON,
  XS_COLUMN_STRING,
  XS_COLUMN_BINARY,
  XS_COLUMN_DICTIONARY,
  XS_COLUMN_BOOLEAN,
  XS_COLUMN_SIGNED,
  XS_COLUMN_UNSIGNED,
  XS_COLUMN_FLOAT,
  XS_COLUMN_DECIMAL,
  XS_COLUMN_DATE,
  XS_COLUMN_TIME,
  XS_COLUMN_INSTANT,
  XS_COLUMN_LOCAL_DATE_TIME
} xs_column_kind;

typedef struct xs_column_type {
  xs_column_kind kind;
  uint8_t width;            /* of a value, in bytes, where that is fixed and more than a bit */
  uint8_t precision, scale; /* of a decimal; the second also of the seconds of a time */
  const xs_simple *names;   /* of a dictionary */
} xs_column_type;

enum { XS_DECIMAL128_DIGITS = 38, XS_TYPE_TEXT_SIZE = 32 };

/* The type that holds the values of all these simple types (pointers to xs_type), or their items if all are lists. */
xs_column_type xs_column_type_of(const xs_buffer *types, bool *is_list);

bool xs_read_column_type(const char *text, xs_column_type *type);

/* As users write it, and as Arrow's format string. Each may return the buffer. */
const char *xs_column_type_name(const xs_column_type *type, char buffer[XS_TYPE_TEXT_SIZE]);
const char *xs_column_format(const xs_column_type *type, char buffer[XS_TYPE_TEXT_SIZE]);

#endif
