/* The module, and the loading of schemas. */
#include "native.h"
#include "xscream_image.h"

static void free_schema(PyObject *capsule) { xs_schema_free(PyCapsule_GetPointer(capsule, SCHEMA_CAPSULE)); }

static PyObject *load(PyObject *module, PyObject *arguments) {
  const char *image;
  Py_ssize_t size;
  int builds_structs;
  (void)module;
  if (!PyArg_ParseTuple(arguments, "y#p", &image, &size, &builds_structs)) return NULL;
  xs_load_options options = {.mode = builds_structs ? XS_LOAD_OBJECTS : XS_LOAD_NOAPI, .parallel = true};
  xs_load_error error;
  PyThreadState *thread = PyEval_SaveThread();
  xs_schema *schema = xs_schema_load(image, (size_t)size, &options, &error);
  PyEval_RestoreThread(thread);
  if (!schema)
    return PyErr_Format(error.code == XS_NO_MEMORY ? PyExc_MemoryError : PyExc_ValueError, "%s", error.message);
  PyObject *capsule = PyCapsule_New(schema, SCHEMA_CAPSULE, free_schema);
  if (!capsule) xs_schema_free(schema);
  return capsule;
}

static PyMethodDef functions[] = {{"load", load, METH_VARARGS, NULL},
                                  {"summarize", summarize_range, METH_VARARGS, NULL},
                                  {"compose", compose_summaries, METH_O, NULL},
                                  {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "xscream._native", .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void) {
  PyObject *module = PyModule_Create(&definition), *parser = module ? PyType_FromSpec(&parser_spec) : NULL;
  if (!parser || PyModule_AddObjectRef(module, "Parser", parser) ||
      PyModule_AddIntConstant(module, "VERSION", XS_VERSION))
    Py_CLEAR(module);
  Py_XDECREF(parser);
  return module;
}
