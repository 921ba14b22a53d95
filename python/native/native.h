/* What the files of xscream._native share. _native.pyi describes the module.
   A function that gives an object gives a new reference, or NULL with an exception set. */
#ifndef XSCREAM_NATIVE_H
#define XSCREAM_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "xs_range.h"
#include "xs_record_source.h"
#include "xs_rows.h"
#include "xs_walk.h"

#define SCHEMA_CAPSULE "xscream.schema"

XS_INLINE PyObject *new_str(xs_string text) {
  return PyUnicode_DecodeUTF8(text.data ? text.data : "", (Py_ssize_t)text.size, "replace");
}

/* values.c: simple values as Python's own types. */

typedef struct value_maker {
  PyObject *decimal, *date, *time, *date_time, *time_delta, *time_zone; /* classes */
  PyObject *zone; /* the last that was needed, which is `zone_minutes` east of UTC */
  int zone_minutes;
  xs_heap heap;
  xs_buffer text;
} value_maker;

bool start_value_maker(value_maker *maker);
void release_value_maker(value_maker *maker);

/* `declared` may be NULL. */
PyObject *new_value(value_maker *maker, const xs_field_value *content, const xs_simple *declared);

/* "local", or "{namespace}local" if that is wanted and there is a namespace, after a mark such as "@". */
PyObject *new_name(const char *mark, const xs_name *name, bool qualified);

/* dicts.c: elements in the shape of their JSON. */

enum { CACHED_KEYS = 1024 };

typedef struct cached_key {
  const xs_name *name;
  bool qualified;
  PyObject *key;
} cached_key;

typedef struct dict_maker {
  value_maker values;
  PyObject *value_key, *items_key, *type_key;
  cached_key keys[CACHED_KEYS]; /* of declared names */
  xs_buffer levels;
} dict_maker;

/* It starts as all zero, and is to be released even if this is false. */
bool start_dict_maker(dict_maker *maker);
void release_dict_maker(dict_maker *maker);

PyObject *new_element(dict_maker *maker, const xs_document *document, xs_any element);

/* parser.c */

typedef enum parser_output { OUTPUT_NOTHING, OUTPUT_DOCUMENT, OUTPUT_DICTS, OUTPUT_ROWS } parser_output;

typedef struct parser_object {
  PyObject_HEAD PyObject *schema; /* the capsule */
  xs_parser *parser;
  parser_output output;
  bool stops_at_error, keeps_invalid, spells_invalid;
  PyThreadState *thread; /* while the GIL is released */
  PyObject *reports, *records;
  xs_record_source source;
  xs_rows rows;
  dict_maker dicts;
  xs_range range; /* it has a parser if one cut is read, and not whole documents */
} parser_object;

extern PyType_Spec parser_spec;

/* reports.c: each adds to `reports`, with or without the GIL, and is false with an exception set. */
bool report_error(parser_object *self, const xs_error *error);
bool report_skipped(parser_object *self, const xs_skipped *skipped);
bool report_invalid_record(parser_object *self, const xs_record *record);

/* options.c: each is false with an exception set. */
bool read_parser_options(PyObject *given, xs_options *options);

/* Plans the rows. `columns` is None or a list of pairs, as `overrides` is. */
bool start_rows(parser_object *self, PyObject *columns, PyObject *overrides, size_t batch_rows);

/* Raises ValueError(message), or MemoryError, and returns false. */
bool raise_error(const xs_error *error);

/* capsules.c: as Arrow's PyCapsule interface has them. The second gives None if no batch is full. */
PyObject *new_schema_capsule(xs_rows *rows);
PyObject *new_batch_capsule(xs_rows *rows);

/* ranges.c: two functions of the module, and methods of Parser. */
PyObject *summarize_range(PyObject *module, PyObject *arguments);
PyObject *compose_summaries(PyObject *module, PyObject *list);
PyObject *uncuttable_column(PyObject *self, PyObject *none);
PyObject *check_only_records(PyObject *self, PyObject *none);
PyObject *start_cut(PyObject *object, PyObject *packed);
PyObject *wanted_offset(PyObject *self, PyObject *none);
PyObject *is_cut_unchanged(PyObject *self, PyObject *none);

#endif
