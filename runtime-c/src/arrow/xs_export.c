/* Hands columns over as the structs of Arrow's C data interface. SPDX-License-Identifier: MIT-0
   Each struct owns its memory, since a consumer may move a child out and release the rest. */
#include <stdlib.h>

#include "xs_column.h"

/* Stands for every buffer of a column that its batch lacks. It is never written to; `const` would only put it into the
   program's file. */
static uint64_t shared_zeros[(1 << 17) + 1];

/* Tells JSON from other strings: one pair, with its sizes in this machine's byte order. */
static const struct {
  int32_t pair_count, key_size;
  char key[12];
  int32_t value_size;
  char value[17];
} json_metadata = {1, 12, {'c', 'o', 'n', 't', 'e', 'n', 't', '-', 't', 'y', 'p', 'e'}, 16, "application/json"};

static xs_column dictionary_entries(void) { return (xs_column){.type.kind = XS_COLUMN_STRING, .name = ""}; }

/* Its children follow it, then its dictionary, then the pointers to the children, then its name. */
typedef struct exported_schema {
  char format[XS_TYPE_TEXT_SIZE];
  struct ArrowSchema below[];
} exported_schema;

static void release_exported_schema(struct ArrowSchema *schema) {
  exported_schema *own = schema->private_data;
  for (int64_t i = 0; i <= schema->n_children; i++)
    if (own->below[i].release) own->below[i].release(&own->below[i]);
  free(own);
  schema->release = NULL;
}

bool xs_export_schema(xs_column *column, struct ArrowSchema *out) {
  const char *name = column->name;
  column = xs_past_steps(column);
  size_t count = column->child_count, name_size = strlen(name) + 1;
  exported_schema *own = calloc(1, sizeof *own + (count + 1) * sizeof *out + count * sizeof(void *) + name_size);
  if (!own) return false;
  struct ArrowSchema **children = (struct ArrowSchema **)(void *)(own->below + count + 1);
  *out = (struct ArrowSchema){.format = xs_column_format(&column->type, own->format),
                              .name = memcpy((void *)(children + count), name, name_size),
                              .metadata = column->type.kind == XS_COLUMN_JSON ? (const char *)&json_metadata : NULL,
                              .flags = ARROW_FLAG_NULLABLE,
                              .n_children = (int64_t)count,
                              .children = children,
                              .dictionary = column->type.names ? own->below + count : NULL,
                              .release = release_exported_schema,
                              .private_data = own};
  xs_column entries = dictionary_entries();
  bool is_whole = !out->dictionary || xs_export_schema(&entries, out->dictionary);
  for (size_t i = 0; is_whole && i < count; i++) {
    children[i] = &own->below[i];
    is_whole = xs_export_schema(&column->children[i], children[i]);
  }
  if (!is_whole) release_exported_schema(out);
  return is_whole;
}

enum { VALIDITY_BUFFER, VALUES_BUFFER, BYTES_BUFFER, MOST_BUFFERS };

/* Its children follow it, then its dictionary, then the pointers to the children. */
typedef struct exported_array {
  const void *buffers[MOST_BUFFERS];
  void *owned[MOST_BUFFERS];
  struct ArrowArray below[];
} exported_array;

static void release_exported_array(struct ArrowArray *array) {
  exported_array *own = array->private_data;
  for (int64_t i = 0; i <= array->n_children; i++)
    if (own->below[i].release) own->below[i].release(&own->below[i]);
  for (size_t i = 0; i < MOST_BUFFERS; i++) free(own->owned[i]);
  free(own);
  array->release = NULL;
}

static size_t count_set_bits(const uint8_t *bits, size_t count) {
  static const uint8_t in_nibble[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  size_t set = 0;
  for (size_t i = 0; bits && i < (count + 7) / 8; i++) set += (size_t)in_nibble[bits[i] & 15] + in_nibble[bits[i] >> 4];
  return set;
}

/* Gives the column all its rows, unless the shared zeros will do. */
static bool complete_column(xs_column *column, size_t length) {
  if (!column->capacity && xs_values_size(&column->type, length) <= sizeof shared_zeros) return true;
  if (!xs_column_room(column, length)) return false;
  if (column->type.kind == XS_COLUMN_LIST || xs_has_bytes(column->type.kind)) xs_start_row(column, length);
  return true;
}

static void take_buffers(xs_column *column, size_t length, exported_array *own, struct ArrowArray *out) {
  xs_column_kind kind = column->type.kind;
  bool has_nulls = kind != XS_COLUMN_LIST && kind != XS_COLUMN_MARKER;
  out->length = (int64_t)length;
  out->null_count = has_nulls ? (int64_t)(length - count_set_bits(column->validity, length)) : 0;
  out->n_buffers = kind == XS_COLUMN_STRUCT ? 1 : 2 + xs_has_bytes(kind);
  own->owned[VALIDITY_BUFFER] = column->validity;
  own->owned[VALUES_BUFFER] = column->values;
  own->owned[BYTES_BUFFER] = column->bytes;
  for (size_t i = 0; i < MOST_BUFFERS; i++) own->buffers[i] = own->owned[i] ? own->owned[i] : shared_zeros;
  if (!out->null_count) own->buffers[VALIDITY_BUFFER] = NULL;
  column->last_length = length;
  column->last_end = column->end;
  column->validity = NULL;
  column->values = column->bytes = NULL;
  column->capacity = column->byte_capacity = column->started = column->end = 0;
}

/* Every batch has the whole enumeration, since Arrow's file format allows only one dictionary for a column. */
static bool export_dictionary(const xs_simple *enumeration, struct ArrowArray *out) {
  xs_column entries = dictionary_entries();
  bool is_whole = true;
  for (uint32_t i = 0; is_whole && i < enumeration->choice_count; i++)
    is_whole = xs_append_bytes(&entries, i, enumeration->names[i]);
  is_whole = is_whole && xs_export_array(&entries, enumeration->choice_count, out);
  xs_clear_column(&entries);
  return is_whole;
}

bool xs_export_array(xs_column *column, size_t length, struct ArrowArray *out) {
  column = xs_past_steps(column);
  size_t count = column->child_count, child_length = column->type.kind == XS_COLUMN_LIST ? column->end : length;
  if (!complete_column(column, length)) return false;
  exported_array *own = calloc(1, sizeof *own + (count + 1) * sizeof *out + count * sizeof(void *));
  if (!own) return false;
  *out = (struct ArrowArray){.n_children = (int64_t)count,
                             .buffers = own->buffers,
                             .children = (struct ArrowArray **)(void *)(own->below + count + 1),
                             .dictionary = column->type.names ? own->below + count : NULL,
                             .release = release_exported_array,
                             .private_data = own};
  take_buffers(column, length, own, out);
  bool is_whole = !column->type.names || export_dictionary(column->type.names, out->dictionary);
  for (size_t i = 0; is_whole && i < count; i++) {
    out->children[i] = &own->below[i];
    is_whole = xs_export_array(&column->children[i], child_length, out->children[i]);
  }
  if (!is_whole) release_exported_array(out);
  return is_whole;
}
