/* Gathers records into batches of columns. SPDX-License-Identifier: MIT-0
   It takes records from any source, and from any number of documents. Only the plan recurses, and only as deep as its
   columns nest. */
#ifndef XS_ROWS_H
#define XS_ROWS_H

#include "xs_column.h"
#include "xs_json.h"
#include "xs_record_path.h"

/* Must not move once it has started. */
typedef struct xs_rows {
  xs_heap heap;
  xs_arena arena;
  xs_shapes shapes;
  xs_column table;     /* a struct of all columns */
  size_t *levels;      /* for each chosen column, how far above the record it starts; NULL for whole records */
  size_t chosen_count; /* all but the one for errors */
  bool keeps_errors;
  bool needs_repeats; /* a column reads something that may repeat outside the records */

  size_t batch_rows;
  size_t length, weight; /* of the open batch; the second in bytes, roughly */
  uint64_t added;
  xs_buffer batches; /* struct ArrowArray, full and not yet taken */

  const xs_document *document;   /* of the record that is being added */
  const xs_column *outer_column; /* the one that is being filled, if it starts at an ancestor */
  bool is_invalid;               /* that record is, so a value that does not fit becomes null */
  xs_buffer text, items;         /* for one value */
  xs_json json;
  xs_error error; /* why a call was false */
} xs_rows;

/* It starts as all zero, and is to be released even if this is false. Of the options, `record` and `parser` are the
   source's business. */
bool xs_rows_start(xs_rows *rows, xs_record_path *path, const xs_arrow_options *options);
void xs_rows_release(xs_rows *rows);

/* `errors` is absent for a valid record. After a failure the rows of the open batch are gone. */
bool xs_add_row(xs_rows *rows, const xs_record *record, xs_string errors);

/* Makes the open batch a full one, if it has any rows. */
bool xs_end_batch(xs_rows *rows);

/* Moves the oldest full batch out, and is false if there is none. */
bool xs_take_batch(xs_rows *rows, struct ArrowArray *batch);

/* Between the files of this folder. Each is false with the error set. */

/* xs_column_plan.c: makes `table` and what follows it. */
bool xs_plan_columns(xs_rows *rows, xs_record_path *path, const xs_arrow_options *options);

/* xs_fill_struct.c: an element that a declaration or a wildcard has taken. */
bool xs_put_element(xs_rows *rows, xs_column *column, size_t row, xs_any element);

/* xs_fill_value.c: a simple value; and an element as JSON. */
bool xs_put_value(xs_rows *rows, xs_column *column, size_t row, const xs_field_value *content);
bool xs_put_json(xs_rows *rows, xs_column *column, size_t row, xs_any element, xs_json_form form);
bool xs_refuse_value(xs_rows *rows, const xs_column *column, xs_string what, const char *other_type);

XS_INLINE bool xs_put_text(xs_rows *rows, xs_column *column, size_t row, xs_string text) {
  rows->weight += text.size;
  return xs_append_bytes(column, row, text) || xs_fail_memory(&rows->error);
}

XS_INLINE bool xs_add_items(xs_rows *rows, xs_column *list, size_t row, size_t count, size_t *first) {
  rows->weight += count * list->children->type.width + count * sizeof(int32_t) * (1 + list->children->child_count);
  return xs_append_items(list, row, count, first) || xs_fail_memory(&rows->error);
}

#endif
