/* Gathers records into batches of columns. SPDX-License-Identifier: MIT-0 */
#include "xs_rows.h"

#include "xs_parser.h"
#include "xs_records.h"

enum { USUAL_BATCH_ROWS = 1 << 16, BATCH_WEIGHT = 8 << 20 };

bool xs_rows_start(xs_rows *rows, xs_record_path *path, const xs_arrow_options *options) {
  rows->arena.heap = rows->json.heap = &rows->heap;
  rows->shapes = (xs_shapes){.schema = path->schema, .arena = &rows->arena};
  rows->batch_rows = options->batch_rows ? options->batch_rows : USUAL_BATCH_ROWS;
  return xs_plan_columns(rows, path, options);
}

void xs_rows_release(xs_rows *rows) {
  struct ArrowArray batch;
  if (!rows->arena.heap) return;
  while (xs_take_batch(rows, &batch)) batch.release(&batch);
  xs_clear_column(&rows->table);
  xs_shapes_release(&rows->shapes);
  xs_buffer_free(&rows->heap, &rows->batches);
  xs_buffer_free(&rows->heap, &rows->text);
  xs_buffer_free(&rows->heap, &rows->items);
  xs_json_free(&rows->json);
  xs_arena_free(&rows->arena);
}

static bool drop_open_batch(xs_rows *rows) {
  xs_clear_column(&rows->table);
  rows->length = rows->weight = 0;
  return false;
}

static bool fill_row(xs_rows *rows, const xs_record *record, xs_string errors) {
  xs_column *table = &rows->table;
  size_t row = rows->length;
  if (!xs_column_room(table, row)) return xs_fail_memory(&rows->error);
  xs_set_bit(table->validity, row);
  if (errors.data && rows->keeps_errors && !xs_put_text(rows, &table->children[table->child_count - 1], row, errors))
    return false;
  if (!rows->levels) return xs_put_element(rows, table, row, record->element);
  for (size_t i = 0; i < rows->chosen_count; i++) {
    xs_any element = rows->levels[i] ? xs_record_parent(record, rows->levels[i]) : record->element;
    rows->outer_column = rows->levels[i] ? &table->children[i] : NULL;
    if (!xs_put_element(rows, &table->children[i], row, element)) return false;
  }
  return true;
}

bool xs_add_row(xs_rows *rows, const xs_record *record, xs_string errors) {
  rows->document = xs_results_of(record->parser);
  rows->is_invalid = errors.data != NULL;
  rows->added++;
  if (!fill_row(rows, record, errors)) return drop_open_batch(rows);
  rows->length++;
  return (rows->length < rows->batch_rows && rows->weight < BATCH_WEIGHT) || xs_end_batch(rows);
}

bool xs_end_batch(xs_rows *rows) {
  struct ArrowArray batch;
  if (!rows->length) return true;
  if (!xs_buffer_reserve(&rows->heap, &rows->batches, sizeof batch) ||
      !xs_export_array(&rows->table, rows->length, &batch)) {
    xs_fail_memory(&rows->error);
    return drop_open_batch(rows);
  }
  rows->length = rows->weight = 0;
  return xs_buffer_append(&rows->heap, &rows->batches, XS_BYTES_OF(batch));
}

bool xs_take_batch(xs_rows *rows, struct ArrowArray *batch) {
  if (!rows->batches.size) return false;
  memcpy(batch, rows->batches.data, sizeof *batch);
  rows->batches.size -= sizeof *batch;
  memmove(rows->batches.data, rows->batches.data + sizeof *batch, rows->batches.size);
  return true;
}
