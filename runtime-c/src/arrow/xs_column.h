/* A column, and the buffers of the batch that is being filled. SPDX-License-Identifier: MIT-0

   A row that is never written is null, an empty list, or a marker that is false. So what a record lacks costs nothing,
   and a column that a whole batch lacks takes no memory. Rows are written in rising order. */
#ifndef XS_COLUMN_H
#define XS_COLUMN_H

#include "xs_column_type.h"
#include "xs_shape.h"
#include "xscream_arrow.h"

/* The buffers are malloc's, since a batch outlives all else. */
typedef struct xs_column {
  xs_column_type type;
  size_t capacity;   /* in rows */
  uint8_t *validity; /* a bit for each row */
  char *values;      /* or bits, or offsets */
  size_t started;    /* with offsets: the rows that have theirs */
  size_t end;        /* with offsets: the size of `bytes`, or the number of a list's items */
  char *bytes;
  size_t byte_capacity;
  size_t last_length, last_end; /* in the last batch, as a guess for the next */

  struct xs_column *children;
  size_t child_count;
  const xs_member *member; /* what it takes from its parent, if that is a struct or a step */
  struct xs_program *programs;
  const char *name, *path;
} xs_column;

XS_INLINE void xs_set_bit(void *bits, size_t index) { ((uint8_t *)bits)[index / 8] |= (uint8_t)(1 << index % 8); }

/* Each is false without memory. The second also where offsets would overflow. */
bool xs_grow_column(xs_column *column, size_t rows);
bool xs_grow_column_bytes(xs_column *column, size_t more);

XS_INLINE bool xs_column_room(xs_column *column, size_t row) {
  return XS_LIKELY(row < column->capacity) || xs_grow_column(column, row + 1);
}

/* Lets the row, and all before it that have not started, start at the present end. */
XS_INLINE void xs_start_row(xs_column *column, size_t row) {
  int32_t *offsets = (int32_t *)(void *)column->values, end = (int32_t)column->end;
  for (size_t i = column->started; i <= row; i++) offsets[i] = end;
  column->started = row + 1;
}

/* Adds to the row's text or bytes. */
XS_INLINE bool xs_append_bytes(xs_column *column, size_t row, xs_string bytes) {
  if (!xs_column_room(column, row)) return false;
  if (XS_UNLIKELY(bytes.size >= column->byte_capacity - column->end) && !xs_grow_column_bytes(column, bytes.size))
    return false;
  xs_start_row(column, row);
  xs_set_bit(column->validity, row);
  if (bytes.size) memcpy(column->bytes + column->end, bytes.data, bytes.size);
  column->end += bytes.size;
  return true;
}

/* Adds `count` items to the row of a list, and gives the row of the first in the list's child. */
XS_INLINE bool xs_append_items(xs_column *list, size_t row, size_t count, size_t *first) {
  if (!xs_column_room(list, row) || count > INT32_MAX - list->end) return false;
  xs_start_row(list, row);
  *first = list->end;
  list->end += count;
  return true;
}

/* The column that stands for this one in Arrow. */
XS_INLINE xs_column *xs_past_steps(xs_column *column) {
  while (column->type.kind == XS_COLUMN_STEP) column = column->children;
  return column;
}

/* Frees the buffers of the column and of all below it. */
void xs_clear_column(xs_column *column);

/* xs_export.c. Each is false without memory, and then leaves nothing to release. The second takes the buffers. */
bool xs_export_schema(xs_column *column, struct ArrowSchema *out);
bool xs_export_array(xs_column *column, size_t length, struct ArrowArray *out);

/* The size of `values` for so many rows. */
size_t xs_values_size(const xs_column_type *type, size_t rows);

XS_INLINE bool xs_has_bytes(xs_column_kind kind) { return kind >= XS_COLUMN_JSON && kind <= XS_COLUMN_BINARY; }

#endif
