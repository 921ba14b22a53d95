/* The buffers of a column. SPDX-License-Identifier: MIT-0 */
#include "xs_column.h"

#include <stdlib.h>

enum { ROW_GRAIN = 64 };

size_t xs_values_size(const xs_column_type *type, size_t rows) {
  if (type->kind == XS_COLUMN_LIST || xs_has_bytes(type->kind)) return (rows + 1) * sizeof(int32_t);
  return type->width ? rows * type->width : rows / 8 + 1;
}

/* Returns NULL without memory, and the block is then still valid. */
static void *grow_with_zeros(void *block, size_t size, size_t new_size) {
  if (!block) return calloc(new_size, 1);
  char *grown = realloc(block, new_size);
  if (grown) memset(grown + size, 0, new_size - size);
  return grown;
}

/* An eighth above the last batch spares most batches any copy. */
static size_t next_capacity(size_t capacity, size_t needed, size_t last) {
  size_t wanted = capacity ? 2 * capacity : last + last / 8;
  return ((wanted > needed ? wanted : needed) / ROW_GRAIN + 1) * ROW_GRAIN;
}

bool xs_grow_column(xs_column *column, size_t rows) {
  if (rows > SIZE_MAX / 4 / ROW_GRAIN) return false;
  size_t capacity = next_capacity(column->capacity, rows, column->last_length);
  uint8_t *validity = grow_with_zeros(column->validity, column->capacity / 8, capacity / 8);
  if (!validity) return false;
  column->validity = validity;
  char *values = grow_with_zeros(column->values, xs_values_size(&column->type, column->capacity),
                                 xs_values_size(&column->type, capacity));
  if (!values) return false;
  column->values = values;
  column->capacity = capacity;
  return true;
}

bool xs_grow_column_bytes(xs_column *column, size_t more) {
  if (more >= INT32_MAX - column->end) return false;
  size_t capacity = next_capacity(column->byte_capacity, column->end + more, column->last_end);
  if (capacity > INT32_MAX || capacity <= column->end + more) capacity = INT32_MAX;
  char *bytes = realloc(column->bytes, capacity);
  if (!bytes) return false;
  column->bytes = bytes;
  column->byte_capacity = capacity;
  return true;
}

void xs_clear_column(xs_column *column) {
  free(column->validity);
  free(column->values);
  free(column->bytes);
  column->validity = NULL;
  column->values = column->bytes = NULL;
  column->capacity = column->byte_capacity = column->started = column->end = 0;
  for (size_t i = 0; i < column->child_count; i++) xs_clear_column(&column->children[i]);
}
