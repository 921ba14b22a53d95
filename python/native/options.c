/* Reads the options of a parser and of its table from Python's objects. */
#include "native.h"

bool raise_error(const xs_error *error) {
  PyObject *message = new_str(xs_str(error->message));
  if (message) PyErr_SetObject(error->code == XS_NO_MEMORY ? PyExc_MemoryError : PyExc_ValueError, message);
  Py_XDECREF(message);
  return false;
}

/* One that is not given stays 0. */
static bool read_size(PyObject *given, const char *name, size_t *size) {
  PyObject *value = PyDict_GetItemString(given, name);
  *size = value ? PyLong_AsSize_t(value) : 0;
  return !PyErr_Occurred();
}

bool read_parser_options(PyObject *given, xs_options *options) {
  size_t threads, skip_unknown;
  const struct {
    const char *name;
    size_t *place;
  } sizes[] = {{"threads", &threads},
               {"skip_unknown", &skip_unknown},
               {"max_errors", &options->max_errors},
               {"max_depth", &options->max_depth},
               {"max_entity_expansion", &options->max_entity_expansion},
               {"max_name_size", &options->max_name_size},
               {"max_markup_size", &options->max_markup_size},
               {"max_value_size", &options->max_value_size},
               {"max_attributes", &options->max_attributes},
               {"max_memory", &options->max_memory},
               {"max_assertion_steps", &options->max_assertion_steps},
               {"max_assertion_memory", &options->max_assertion_memory}};
  for (size_t i = 0; i < XS_COUNT(sizes); i++)
    if (!read_size(given, sizes[i].name, sizes[i].place)) return false;
  options->threads = threads < UINT_MAX ? (unsigned)threads : UINT_MAX;
  options->skip_unknown = skip_unknown;
  if (!options->max_errors) options->max_errors = SIZE_MAX;
  return true;
}

/* The arrays end in a cleared item, and borrow the strings of the list. */

static xs_arrow_column *read_columns(PyObject *list) {
  Py_ssize_t count = PyList_Size(list);
  xs_arrow_column *columns = count < 0 ? NULL : PyMem_Calloc((size_t)count + 1, sizeof *columns);
  for (Py_ssize_t i = 0; columns && i < count && !PyErr_Occurred(); i++)
    PyArg_ParseTuple(PyList_GetItem(list, i), "sz", &columns[i].path, &columns[i].name);
  return columns;
}

static xs_arrow_override *read_overrides(PyObject *list) {
  Py_ssize_t count = PyList_Size(list);
  xs_arrow_override *overrides = count < 0 ? NULL : PyMem_Calloc((size_t)count + 1, sizeof *overrides);
  for (Py_ssize_t i = 0; overrides && i < count && !PyErr_Occurred(); i++)
    PyArg_ParseTuple(PyList_GetItem(list, i), "ss", &overrides[i].path, &overrides[i].type);
  return overrides;
}

bool start_rows(parser_object *self, PyObject *columns, PyObject *overrides, size_t batch_rows) {
  xs_arrow_options options = {.columns = columns == Py_None ? NULL : read_columns(columns),
                              .overrides = read_overrides(overrides),
                              .batch_rows = batch_rows,
                              .error_column = self->keeps_invalid ? "#errors" : NULL};
  if (!PyErr_Occurred() && (!options.overrides || (columns != Py_None && !options.columns))) PyErr_NoMemory();
  if (!PyErr_Occurred() && !xs_rows_start(&self->rows, &self->source.path, &options)) raise_error(&self->rows.error);
  PyMem_Free((void *)options.columns);
  PyMem_Free((void *)options.overrides);
  return !PyErr_Occurred();
}
