/* Reads a document through Arrow's C stream interface, as a consumer would, and touches every byte of each batch.
   usage: stream IMAGE FILE RECORD fail|drop|keep [COLUMN...] */
#include <stdlib.h>
#include <string.h>

#include "xscream_arrow.h"
#include "xscream_image.h"

enum { PIECE = 1000, MOST_COLUMNS = 8 };

static volatile unsigned char touched;

static ptrdiff_t read_file(void *file, void *buffer, size_t size) {
  size_t count = fread(buffer, 1, size < PIECE ? size : PIECE, file);
  return ferror((FILE *)file) ? -1 : (ptrdiff_t)count;
}

static bool go_on(void *count, const xs_error *error) {
  (void)error;
  ++*(int *)count;
  return true;
}

static void touch(const void *buffer, int64_t size) {
  for (int64_t i = 0; i < size; i++) touched = ((const unsigned char *)buffer)[i];
}

static int64_t width_of(const char *format) {
  if (*format == 'd') return 16;
  if (!strcmp(format, "tdD") || strchr("iIf", *format)) return 4;
  if (strchr("sS", *format)) return 2;
  return strchr("cC", *format) ? 1 : 8;
}

static void touch_array(const struct ArrowSchema *schema, const struct ArrowArray *array) {
  const char *format = schema->format;
  bool is_list = !strcmp(format, "+l"), has_bytes = strchr("uz", *format);
  int64_t child_length = array->length;
  if (array->null_count) touch(array->buffers[0], (array->length + 7) / 8);
  if (is_list || has_bytes) child_length = ((const int32_t *)array->buffers[1])[array->length];
  if (has_bytes) touch(array->buffers[2], child_length);
  if (*format == 'b')
    touch(array->buffers[1], (array->length + 7) / 8);
  else if (*format != '+' && !has_bytes)
    touch(array->buffers[1], array->length * width_of(format));
  if (array->n_children != schema->n_children || !array->dictionary != !schema->dictionary) abort();
  if (array->dictionary) touch_array(schema->dictionary, array->dictionary);
  for (int64_t i = 0; i < array->n_children; i++) {
    if (array->children[i]->length != child_length) abort();
    touch_array(schema->children[i], array->children[i]);
  }
}

/* The first column of the last batch is moved out, and outlives all else. */
static int read_all(struct ArrowArrayStream *stream, struct ArrowSchema *table, struct ArrowArray *moved) {
  struct ArrowArray batch;
  int status = stream->get_schema(stream, table);
  if (!status) status = stream->get_next(stream, &batch);
  for (; !status && batch.release; status = stream->get_next(stream, &batch)) {
    printf("%lld rows\n", (long long)batch.length);
    touch_array(table, &batch);
    if (moved->release) moved->release(moved);
    *moved = *batch.children[0];
    batch.children[0]->release = NULL;
    batch.release(&batch);
  }
  return status;
}

int main(int argc, char **argv) {
  xs_schema *schema = argc >= 5 && argc < 5 + MOST_COLUMNS ? xs_schema_load_file(argv[1], NULL, NULL) : NULL;
  FILE *file = schema ? fopen(argv[2], "rb") : NULL;
  if (!file) return 2;
  int error_count = 0;
  xs_arrow_column columns[MOST_COLUMNS] = {{0}};
  for (int i = 5; i < argc; i++) columns[i - 5].path = argv[i];
  xs_options parser = {.user = &error_count, .on_error = strcmp(argv[4], "drop") ? NULL : go_on};
  xs_arrow_options options = {argv[3], argc > 5 ? columns : NULL, .batch_rows = 100, .parser = &parser,
                              .error_column = strcmp(argv[4], "keep") ? NULL : "errors"};
  struct ArrowArrayStream stream;
  struct ArrowSchema table = {0};
  struct ArrowArray moved = {0};
  if (xs_arrow_open(&stream, schema, &options, read_file, file) || read_all(&stream, &table, &moved))
    printf("%s: %s\n", xs_error_rule(xs_arrow_error(&stream)), stream.get_last_error(&stream));
  if (error_count) printf("%d errors\n", error_count);
  stream.release(&stream);
  xs_schema_free(schema);
  fclose(file);
  if (moved.release) touch_array(table.children[0], &moved);
  if (moved.release) moved.release(&moved);
  if (table.release) table.release(&table);
  return 0;
}
