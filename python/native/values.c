/* Simple values as Python's own types. One that those cannot hold stays the text of XML Schema. */
#include "native.h"

enum { LAST_PYTHON_YEAR = 9999, NANOSECONDS_IN_MICROSECOND = 1000 };

static bool import_class(PyObject **class, const char *module_name, const char *name) {
  PyObject *module = PyImport_ImportModule(module_name);
  *class = module ? PyObject_GetAttrString(module, name) : NULL;
  Py_XDECREF(module);
  return *class != NULL;
}

bool start_value_maker(value_maker *maker) {
  return import_class(&maker->decimal, "decimal", "Decimal") && import_class(&maker->date, "datetime", "date") &&
         import_class(&maker->time, "datetime", "time") && import_class(&maker->date_time, "datetime", "datetime") &&
         import_class(&maker->time_delta, "datetime", "timedelta") &&
         import_class(&maker->time_zone, "datetime", "timezone");
}

void release_value_maker(value_maker *maker) {
  PyObject *held[] = {maker->decimal,    maker->date,      maker->time, maker->date_time,
                      maker->time_delta, maker->time_zone, maker->zone};
  for (size_t i = 0; i < XS_COUNT(held); i++) Py_XDECREF(held[i]);
  xs_buffer_free(&maker->heap, &maker->text);
}

PyObject *new_name(const char *mark, const xs_name *name, bool qualified) {
  PyObject *local = new_str(name->local), *ns = local ? new_str(name->ns) : NULL, *text = NULL;
  if (ns && qualified && name->ns.size)
    text = PyUnicode_FromFormat("%s{%U}%U", mark, ns, local);
  else if (ns)
    text = PyUnicode_FromFormat("%s%U", mark, local);
  Py_XDECREF(local);
  Py_XDECREF(ns);
  return text;
}

static PyObject *new_spelling(value_maker *maker, const xs_value *value) {
  xs_string text = xs_spell(&maker->heap, &maker->text, value);
  return text.data ? new_str(text) : PyErr_NoMemory();
}

/* int() of a Decimal has no limit on digits, as int() of a text has. */
static PyObject *new_number(value_maker *maker, const xs_value *value, const xs_simple *type) {
  bool is_integer = type ? type->syntax == XS_SYNTAX_INTEGER : !xs_decimal_scale(value->decimal);
  int64_t small;
  if (is_integer && xs_decimal_to_int64(value->decimal, 0, &small)) return PyLong_FromLongLong(small);
  PyObject *text = new_spelling(maker, value);
  PyObject *decimal = text ? PyObject_CallFunctionObjArgs(maker->decimal, text, NULL) : NULL;
  Py_XDECREF(text);
  if (!decimal || !is_integer) return decimal;
  PyObject *integer = PyNumber_Long(decimal);
  Py_DECREF(decimal);
  return integer;
}

/* Borrowed. */
static PyObject *zone_of(value_maker *maker, bool has_zone, int minutes) {
  if (!has_zone) return Py_None;
  if (maker->zone && maker->zone_minutes == minutes) return maker->zone;
  Py_XDECREF(maker->zone);
  maker->zone_minutes = minutes;
  maker->zone =
      PyObject_CallFunction(maker->time_zone, "N", PyObject_CallFunction(maker->time_delta, "ii", 0, minutes * 60));
  return maker->zone;
}

static bool is_python_year(int32_t year) { return year >= 1 && year <= LAST_PYTHON_YEAR; }

static bool is_whole_microseconds(const xs_value *value, uint32_t nanosecond) {
  return nanosecond % NANOSECONDS_IN_MICROSECOND == 0 && !xs_is_finer_than_stored(value);
}

static PyObject *new_date(value_maker *maker, const xs_value *value) {
  xs_date date = value->date;
  if (!is_python_year(date.year)) return new_spelling(maker, value);
  return PyObject_CallFunction(maker->date, "iii", (int)date.year, date.month, date.day);
}

static PyObject *new_time(value_maker *maker, const xs_value *value) {
  xs_time time = value->time;
  if (!is_whole_microseconds(value, time.nanosecond)) return new_spelling(maker, value);
  return PyObject_CallFunction(maker->time, "iiiiO", time.hour, time.minute, time.second,
                               (int)(time.nanosecond / NANOSECONDS_IN_MICROSECOND),
                               zone_of(maker, time.has_zone, time.zone));
}

static PyObject *new_date_time(value_maker *maker, const xs_value *value) {
  xs_date_time at = value->date_time;
  if (!is_python_year(at.year) || !is_whole_microseconds(value, at.nanosecond)) return new_spelling(maker, value);
  return PyObject_CallFunction(maker->date_time, "iiiiiiiO", (int)at.year, at.month, at.day, at.hour, at.minute,
                               at.second, (int)(at.nanosecond / NANOSECONDS_IN_MICROSECOND),
                               zone_of(maker, at.has_zone, at.zone));
}

static const xs_simple *type_of_member(const xs_simple *type, const xs_value *value) {
  if (!type || type->kind != XS_UNION) return type;
  return value->member && value->member <= type->member_count ? type->members[value->member - 1]->simple : NULL;
}

static PyObject *new_atom(value_maker *maker, const xs_value *value, const xs_simple *type) {
  switch (value->kind) {
    case XS_STRING:
    case XS_URI: return new_str(value->string);
    case XS_BOOLEAN: return PyBool_FromLong(value->boolean);
    case XS_INTEGER: return PyLong_FromLongLong(value->integer);
    case XS_UNSIGNED: return PyLong_FromUnsignedLongLong(value->unsigned_integer);
    case XS_DECIMAL: return new_number(maker, value, type_of_member(type, value));
    case XS_FLOAT: return PyFloat_FromDouble(value->float32);
    case XS_DOUBLE: return PyFloat_FromDouble(value->float64);
    case XS_DATE: return new_date(maker, value);
    case XS_TIME: return new_time(maker, value);
    case XS_DATE_TIME: return new_date_time(maker, value);
    case XS_HEX_BINARY:
    case XS_BASE64_BINARY:
      return PyBytes_FromStringAndSize((const char *)value->bytes.data, (Py_ssize_t)value->bytes.size);
    case XS_QNAME:
    case XS_NOTATION: return new_name("", &value->name, true);
    default: return new_spelling(maker, value);
  }
}

PyObject *new_value(value_maker *maker, const xs_field_value *content, const xs_simple *declared) {
  const xs_value *value = &content->value;
  if (value->kind != XS_LIST) return new_atom(maker, value, content->type ? content->type : declared);
  const xs_simple *list_type = type_of_member(declared, value), *item_type = content->type;
  if (!item_type && list_type) item_type = list_type->item;
  PyObject *list = PyList_New((Py_ssize_t)value->list.count);
  for (size_t i = 0; list && i < value->list.count; i++) {
    xs_value item = xs_list_item(content, i);
    PyObject *made = new_atom(maker, &item, item_type);
    if (!made || PyList_SetItem(list, (Py_ssize_t)i, made)) Py_CLEAR(list);
  }
  return list;
}
