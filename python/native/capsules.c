/* Hands batches to Python through Arrow's PyCapsule interface. A consumer moves the struct out, or else it is released
   with its capsule. */
#include "native.h"

static void free_schema_capsule(PyObject *capsule) {
  struct ArrowSchema *schema = PyCapsule_GetPointer(capsule, "arrow_schema");
  if (schema->release) schema->release(schema);
  PyMem_Free(schema);
}

static void free_batch_capsule(PyObject *capsule) {
  struct ArrowArray *batch = PyCapsule_GetPointer(capsule, "arrow_array");
  if (batch->release) batch->release(batch);
  PyMem_Free(batch);
}

/* It holds a struct that counts as released. */
static PyObject *new_empty_capsule(const char *name, size_t size, PyCapsule_Destructor destructor) {
  void *memory = PyMem_Calloc(1, size);
  PyObject *capsule = memory ? PyCapsule_New(memory, name, destructor) : PyErr_NoMemory();
  if (!capsule) PyMem_Free(memory);
  return capsule;
}

PyObject *new_schema_capsule(xs_rows *rows) {
  PyObject *capsule = new_empty_capsule("arrow_schema", sizeof(struct ArrowSchema), free_schema_capsule);
  if (!capsule || xs_export_schema(&rows->table, PyCapsule_GetPointer(capsule, "arrow_schema"))) return capsule;
  Py_DECREF(capsule);
  return PyErr_NoMemory();
}

PyObject *new_batch_capsule(xs_rows *rows) {
  if (!rows->batches.size) return Py_NewRef(Py_None);
  PyObject *capsule = new_empty_capsule("arrow_array", sizeof(struct ArrowArray), free_batch_capsule);
  if (capsule) xs_take_batch(rows, PyCapsule_GetPointer(capsule, "arrow_array"));
  return capsule;
}
