/* What a parse has to say, as tuples in document order. These are rare, so each takes the GIL for itself. */
#include "native.h"
#include "xs_json.h"
#include "xs_parser.h"

static void take_gil(parser_object *self) {
  if (self->thread) PyEval_RestoreThread(self->thread);
}

/* Steals the report, and gives the GIL back if it was taken. */
static bool add_report(parser_object *self, PyObject *report) {
  bool is_added = report && !PyList_Append(self->reports, report);
  Py_XDECREF(report);
  if (self->thread) self->thread = PyEval_SaveThread();
  return is_added;
}

static PyObject *new_text(const char *text) { return new_str(xs_str(text)); }

bool report_error(parser_object *self, const xs_error *error) {
  static const char *const kinds[] = {"", "malformed", "invalid", "limit", "memory", "io", "stopped"};
  take_gil(self);
  xs_position at = error->position;
  return add_report(
      self,
      Py_BuildValue("sNsNKKKNNNs", "error", new_text(error->message), error->rule, new_text(error->path),
                    (unsigned long long)at.line, (unsigned long long)at.column, (unsigned long long)at.offset,
                    new_text(error->expected), new_text(error->found), new_text(error->source), kinds[error->code]));
}

bool report_skipped(parser_object *self, const xs_skipped *skipped) {
  take_gil(self);
  return add_report(self,
                    Py_BuildValue("sNNKK", "skipped", new_name(skipped->is_attribute ? "@" : "", skipped->name, true),
                                  new_name("", skipped->parent, false), (unsigned long long)skipped->line,
                                  (unsigned long long)skipped->column));
}

bool report_invalid_record(parser_object *self, const xs_record *record) {
  xs_heap heap = {0};
  xs_json json = {.heap = &heap};
  bool is_spelled =
      !self->spells_invalid || xs_json_print(&json, xs_results_of(record->parser), record->element, XS_JSON_CONTENT);
  take_gil(self);
  PyObject *report = is_spelled ? Py_BuildValue("sKN", "record", (unsigned long long)record->error_count,
                                                new_str(xs_buffer_text(&json.out)))
                                : PyErr_NoMemory();
  xs_json_free(&json);
  return add_report(self, report);
}
