/* The class Parser: takes a document in pieces, and keeps what each has given until Python takes it. */
#include "native.h"
#include "xs_parser.h"

enum { PIECE_SIZE = 256 * 1024 };

static bool on_error(void *user, const xs_error *error) {
  parser_object *self = user;
  return report_error(self, error) && !self->stops_at_error;
}

static bool on_skip(void *user, const xs_skipped *skipped) { return report_skipped(user, skipped); }

/* The errors of a record that is no dict need one to stand in. */
static PyObject *with_errors(PyObject *record, xs_string errors) {
  if (!PyDict_Check(record)) record = Py_BuildValue("{sN}", "#value", record);
  PyObject *text = record ? new_str(errors) : NULL;
  if (!text || PyDict_SetItemString(record, "#errors", text)) Py_CLEAR(record);
  Py_XDECREF(text);
  return record;
}

static bool on_record(void *user, const xs_record *record, xs_string errors) {
  parser_object *self = user;
  if (errors.data && !report_invalid_record(self, record)) return false;
  if (errors.data && !self->keeps_invalid) return true;
  if (self->output == OUTPUT_ROWS) return xs_add_row(&self->rows, record, errors);
  PyObject *made = new_element(&self->dicts, xs_results_of(record->parser), record->element);
  if (made && errors.data) made = with_errors(made, errors);
  bool is_added = made && !PyList_Append(self->records, made);
  Py_XDECREF(made);
  return is_added;
}

static void free_parser(PyObject *object) {
  parser_object *self = (parser_object *)object;
  PyObject *type = (PyObject *)Py_TYPE(object);
  xs_parser_free(self->parser);
  xs_range_release(&self->range);
  xs_rows_release(&self->rows);
  xs_record_source_release(&self->source);
  release_dict_maker(&self->dicts);
  Py_XDECREF(self->reports);
  Py_XDECREF(self->records);
  Py_XDECREF(self->schema);
  PyObject_Free(object);
  Py_DECREF(type);
}

static bool start_parser(parser_object *self, PyObject *arguments, PyObject *keywords) {
  static char *names[] = {"schema",    "output",     "options",      "on_invalid", "record", "columns",
                          "overrides", "batch_rows", "with_rejects", "with_skips", NULL};
  PyObject *capsule, *given, *columns, *overrides;
  const char *on_invalid, *record;
  int output, with_rejects, with_skips;
  Py_ssize_t batch_rows;
  if (!PyArg_ParseTupleAndKeywords(arguments, keywords, "OiO!ssOOnpp", names, &capsule, &output, &PyDict_Type, &given,
                                   &on_invalid, &record, &columns, &overrides, &batch_rows, &with_rejects, &with_skips))
    return false;
  const xs_schema *schema = PyCapsule_GetPointer(capsule, SCHEMA_CAPSULE);
  xs_options options = {.user = self, .on_error = on_error, .on_skip = with_skips ? on_skip : NULL};
  if (!schema || !read_parser_options(given, &options)) return false;
  self->schema = Py_NewRef(capsule);
  self->output = (parser_output)output;
  self->stops_at_error = !strcmp(on_invalid, "fail");
  self->keeps_invalid = !strcmp(on_invalid, "keep");
  self->spells_invalid = with_rejects;
  self->reports = PyList_New(0);
  self->records = PyList_New(0);
  if (!self->reports || !self->records) return false;
  if ((output == OUTPUT_DOCUMENT || output == OUTPUT_DICTS) && !start_dict_maker(&self->dicts)) return false;
  if (output == OUTPUT_DICTS || output == OUTPUT_ROWS) {
    if (!xs_record_source_start(&self->source, schema, record, on_record, self))
      return raise_error(&self->source.error);
    if (output == OUTPUT_ROWS && !start_rows(self, columns, overrides, (size_t)batch_rows)) return false;
    options.invalid_records = true;
    options.forget_repeats = !self->rows.needs_repeats;
    xs_record_source_attach(&self->source, &options);
  }
  self->parser = xs_parser_new(schema, &options);
  return self->parser || PyErr_NoMemory();
}

static PyObject *new_parser(PyTypeObject *type, PyObject *arguments, PyObject *keywords) {
  PyObject *self = PyType_GenericAlloc(type, 0);
  if (self && !start_parser((parser_object *)self, arguments, keywords)) Py_CLEAR(self);
  return self;
}

/* The parser knows only that a callback has stopped it. */
static bool report_own_error(parser_object *self, xs_error *error) {
  bool is_reported = !error->code || report_error(self, error);
  error->code = 0;
  return is_reported;
}

static const xs_error *feed_or_finish(parser_object *self, const Py_buffer *piece) {
  xs_range *range = &self->range;
  if (!piece) return range->parser ? xs_range_finish(range) : xs_finish(self->parser);
  xs_string bytes = {piece->buf, (size_t)piece->len};
  return range->parser ? xs_range_feed(range, bytes) : xs_feed(self->parser, bytes.data, bytes.size);
}

/* Parses a piece, or without one ends the document. Dicts are made as it goes, so for them the GIL stays. */
static PyObject *parse(parser_object *self, const Py_buffer *piece) {
  if (self->output != OUTPUT_DICTS) self->thread = PyEval_SaveThread();
  const xs_error *error = feed_or_finish(self, piece);
  bool goes_on = !error || error->code == XS_INVALID;
  if (!piece || !goes_on) goes_on &= xs_end_batch(&self->rows);
  if (self->thread) PyEval_RestoreThread(self->thread);
  self->thread = NULL;
  if (PyErr_Occurred() || !report_own_error(self, &self->source.error) || !report_own_error(self, &self->rows.error))
    return NULL;
  if (!piece) self->rows.added = 0;
  return PyBool_FromLong(goes_on);
}

static PyObject *feed(PyObject *self, PyObject *data) {
  Py_buffer piece;
  if (PyObject_GetBuffer(data, &piece, PyBUF_SIMPLE)) return NULL;
  PyObject *goes_on = parse((parser_object *)self, &piece);
  PyBuffer_Release(&piece);
  return goes_on;
}

static PyObject *finish(PyObject *self, PyObject *Py_UNUSED(none)) { return parse((parser_object *)self, NULL); }

static PyObject *take_list(PyObject **list) {
  PyObject *taken = *list, *empty = PyList_New(0);
  if (empty) *list = empty;
  return empty ? taken : NULL;
}

static PyObject *take_reports(PyObject *self, PyObject *Py_UNUSED(none)) {
  return take_list(&((parser_object *)self)->reports);
}

static PyObject *take_records(PyObject *self, PyObject *Py_UNUSED(none)) {
  return take_list(&((parser_object *)self)->records);
}

static PyObject *take_batch(PyObject *self, PyObject *Py_UNUSED(none)) {
  return new_batch_capsule(&((parser_object *)self)->rows);
}

static PyObject *arrow_schema(PyObject *self, PyObject *Py_UNUSED(none)) {
  return new_schema_capsule(&((parser_object *)self)->rows);
}

static PyObject *document(PyObject *object, PyObject *Py_UNUSED(none)) {
  parser_object *self = (parser_object *)object;
  xs_any root = xs_root(self->parser);
  if (!root.name) return PyErr_Format(PyExc_ValueError, "there is no document");
  return Py_BuildValue("{NN}", new_name("", root.name, false),
                       new_element(&self->dicts, xs_results_of(self->parser), root));
}

static PyObject *piece_size(PyObject *self, PyObject *Py_UNUSED(none)) {
  return PyLong_FromSize_t(xs_piece_size(((parser_object *)self)->parser, PIECE_SIZE));
}

static PyObject *codec(PyObject *self, PyObject *Py_UNUSED(none)) {
  static const char *const codecs[] = {[XS_UTF8] = "utf-8",
                                       [XS_ASCII] = "ascii",
                                       [XS_LATIN1] = "latin-1",
                                       [XS_WINDOWS_1252] = "cp1252",
                                       [XS_UTF16_LITTLE] = "utf-16-le",
                                       [XS_UTF16_BIG] = "utf-16-be"};
  const xs_parser *parser = ((parser_object *)self)->parser;
  size_t encoding = parser->reader.decoder.encoding;
  return PyUnicode_FromString(encoding < XS_COUNT(codecs) && !parser->input.is_binary ? codecs[encoding] : "");
}

static PyMethodDef methods[] = {{"feed", feed, METH_O, NULL},
                                {"finish", finish, METH_NOARGS, NULL},
                                {"take_reports", take_reports, METH_NOARGS, NULL},
                                {"take_records", take_records, METH_NOARGS, NULL},
                                {"take_batch", take_batch, METH_NOARGS, NULL},
                                {"__arrow_c_schema__", arrow_schema, METH_NOARGS, NULL},
                                {"document", document, METH_NOARGS, NULL},
                                {"piece_size", piece_size, METH_NOARGS, NULL},
                                {"codec", codec, METH_NOARGS, NULL},
                                {"uncuttable_column", uncuttable_column, METH_NOARGS, NULL},
                                {"check_only_records", check_only_records, METH_NOARGS, NULL},
                                {"start_cut", start_cut, METH_O, NULL},
                                {"wanted_offset", wanted_offset, METH_NOARGS, NULL},
                                {"is_cut_unchanged", is_cut_unchanged, METH_NOARGS, NULL},
                                {0}};

static PyType_Slot slots[] = {
    {Py_tp_new, (void *)new_parser}, {Py_tp_dealloc, (void *)free_parser}, {Py_tp_methods, methods}, {0}};

PyType_Spec parser_spec = {"xscream._native.Parser", sizeof(parser_object), 0, Py_TPFLAGS_DEFAULT, slots};
