/* The split over machines: summaries, their composition, and the methods by which a Parser reads one cut. */
#include "native.h"

static bool summarize_pieces(xs_summarizer *summarizer, PyObject *read_at) {
  while (!summarizer->is_done) {
    Py_buffer piece;
    PyObject *bytes = PyObject_CallFunction(read_at, "K", (unsigned long long)summarizer->wanted);
    bool is_read = bytes && !PyObject_GetBuffer(bytes, &piece, PyBUF_SIMPLE);
    Py_XDECREF(bytes);
    if (!is_read) return false;
    xs_summarize(summarizer, (xs_string){piece.buf, (size_t)piece.len});
    PyBuffer_Release(&piece);
  }
  return true;
}

PyObject *summarize_range(PyObject *Py_UNUSED(module), PyObject *arguments) {
  PyObject *capsule, *read_at, *result = NULL;
  const char *head;
  Py_ssize_t head_size;
  unsigned long long start, limit;
  if (!PyArg_ParseTuple(arguments, "Oy#KKO", &capsule, &head, &head_size, &start, &limit, &read_at)) return NULL;
  const xs_schema *schema = PyCapsule_GetPointer(capsule, SCHEMA_CAPSULE);
  if (!schema) return NULL;
  xs_summarizer summarizer;
  const char *refusal = xs_summarizer_start(&summarizer, schema, (xs_string){head, (size_t)head_size}, start, limit);
  if (refusal) {
    result = PyUnicode_FromString(refusal);
  } else if (summarize_pieces(&summarizer, read_at)) {
    xs_string packed = xs_pack_summary(&summarizer);
    result = packed.data ? PyBytes_FromStringAndSize(packed.data, (Py_ssize_t)packed.size) : PyErr_NoMemory();
  }
  xs_summarizer_release(&summarizer);
  return result;
}

static bool add_cut(void *cuts, const xs_extent *extent, xs_string packed) {
  PyObject *cut = Py_BuildValue("KKKy#", (unsigned long long)extent->start, (unsigned long long)extent->end,
                                (unsigned long long)extent->position.line, packed.data, (Py_ssize_t)packed.size);
  bool is_added = cut && !PyList_Append(cuts, cut);
  Py_XDECREF(cut);
  return is_added;
}

PyObject *compose_summaries(PyObject *Py_UNUSED(module), PyObject *list) {
  Py_ssize_t count = PyList_Size(list);
  if (count < 0) return NULL;
  xs_string *summaries = PyMem_Calloc((size_t)count + 1, sizeof *summaries);
  if (!summaries) return PyErr_NoMemory();
  PyObject *cuts = PyList_New(0);
  for (Py_ssize_t i = 0; cuts && i < count && !PyErr_Occurred(); i++) {
    PyObject *summary = PyList_GetItem(list, i);
    summaries[i] = (xs_string){PyBytes_AsString(summary), (size_t)PyBytes_Size(summary)};
  }
  const char *refusal = PyErr_Occurred() ? NULL : xs_compose(summaries, (size_t)count, add_cut, cuts);
  PyMem_Free(summaries);
  if (!refusal && !PyErr_Occurred()) return cuts;
  Py_XDECREF(cuts);
  return PyErr_Occurred() ? NULL : PyUnicode_FromString(refusal);
}

PyObject *uncuttable_column(PyObject *self, PyObject *Py_UNUSED(none)) {
  return Py_BuildValue("z", xs_uncuttable_column(&((parser_object *)self)->rows));
}

PyObject *check_only_records(PyObject *self, PyObject *Py_UNUSED(none)) {
  xs_check_only_records(((parser_object *)self)->parser);
  Py_RETURN_NONE;
}

PyObject *start_cut(PyObject *object, PyObject *packed) {
  parser_object *self = (parser_object *)object;
  xs_string cut = {PyBytes_AsString(packed), (size_t)PyBytes_Size(packed)};
  if (!cut.data) return NULL;
  if (!xs_range_start(&self->range, self->parser, &self->rows, cut)) return PyErr_NoMemory();
  Py_RETURN_NONE;
}

PyObject *wanted_offset(PyObject *self, PyObject *Py_UNUSED(none)) {
  const xs_range *range = &((parser_object *)self)->range;
  return range->stage == XS_RANGE_DONE ? Py_NewRef(Py_None) : PyLong_FromUnsignedLongLong(range->wanted);
}

PyObject *is_cut_unchanged(PyObject *self, PyObject *Py_UNUSED(none)) {
  return PyBool_FromLong(xs_range_is_unchanged(&((parser_object *)self)->range));
}
