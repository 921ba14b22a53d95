/* Elements as dicts and lists in the shape of their JSON, without recursion. */
#include "native.h"
#include "xs_json.h"

enum { PARTS_BETWEEN_SIGNALS = 1 << 16 };

/* An open element. It gets a dict only when it is known to need one. */
typedef struct level {
  const xs_type *type;
  const xs_field *field; /* that holds it */
  PyObject *key, *dict, *value;
  PyObject *list; /* borrowed from the dict: the last array, which is that of `list_field` */
  const xs_field *list_field;
} level;

bool start_dict_maker(dict_maker *maker) {
  maker->value_key = PyUnicode_InternFromString("#value");
  maker->items_key = PyUnicode_InternFromString("#items");
  maker->type_key = PyUnicode_InternFromString("#type");
  return maker->value_key && maker->items_key && maker->type_key && start_value_maker(&maker->values);
}

void release_dict_maker(dict_maker *maker) {
  for (size_t i = 0; i < CACHED_KEYS; i++) Py_XDECREF(maker->keys[i].key);
  Py_XDECREF(maker->value_key);
  Py_XDECREF(maker->items_key);
  Py_XDECREF(maker->type_key);
  xs_buffer_free(&maker->values.heap, &maker->levels);
  release_value_maker(&maker->values);
}

/* Only a declared name lasts, so that its address can stand for it. */
static PyObject *new_key(dict_maker *maker, const char *mark, const xs_name *name, bool qualified, bool is_declared) {
  if (!is_declared) return new_name(mark, name, qualified);
  cached_key *cached = &maker->keys[(uintptr_t)name / sizeof(void *) % CACHED_KEYS];
  if (cached->name != name || cached->qualified != qualified || !cached->key) {
    Py_XDECREF(cached->key);
    *cached = (cached_key){name, qualified, new_name(mark, name, qualified)};
    if (cached->key) PyUnicode_InternInPlace(&cached->key);
  }
  return Py_XNewRef(cached->key);
}

/* These two steal the object, which is NULL if making it has failed. */

static bool set_member(level *open, PyObject *key, PyObject *object) {
  if (object && !open->dict) open->dict = PyDict_New();
  bool is_set = key && object && open->dict && !PyDict_SetItem(open->dict, key, object);
  Py_XDECREF(object);
  return is_set;
}

static bool append_item(dict_maker *maker, level *open, const xs_field *field, PyObject *key, PyObject *object) {
  bool is_open = field->in_order ? open->list_field && open->list_field->in_order : open->list_field == field;
  if (object && !is_open) {
    open->list = PyList_New(0);
    open->list_field = field;
    if (!set_member(open, field->in_order ? maker->items_key : key, open->list)) Py_CLEAR(object);
  }
  bool is_added = object && !PyList_Append(open->list, object);
  Py_XDECREF(object);
  return is_added;
}

static level *top_level(const dict_maker *maker) {
  return maker->levels.size ? (level *)(void *)(maker->levels.data + maker->levels.size) - 1 : NULL;
}

static bool open_level(dict_maker *maker, const xs_part *part) {
  const level *parent = top_level(maker);
  PyObject *key = parent ? new_key(maker, "", part->name, xs_json_qualifies_element(parent->type, part), part->id)
                         : Py_NewRef(Py_None);
  level *opened = key ? xs_buffer_push(&maker->values.heap, &maker->levels, sizeof *opened) : NULL;
  if (!opened) {
    if (key) PyErr_NoMemory();
    Py_XDECREF(key);
    return false;
  }
  *opened = (level){part->type, part->field, .key = key};
  return !part->type_named || set_member(opened, maker->type_key, new_str(part->type->name.local));
}

/* Steals the value. */
static bool set_value(dict_maker *maker, level *open, PyObject *value, bool needs_dict) {
  if (open->dict || needs_dict) return set_member(open, maker->value_key, value);
  Py_XDECREF(open->value);
  open->value = value;
  return value != NULL;
}

static bool add_value(dict_maker *maker, level *open, const xs_part *part) {
  return set_value(maker, open, new_value(&maker->values, &part->content, open->type->simple),
                   open->type->attribute_count || open->type->attribute_wildcard);
}

static bool add_attribute(dict_maker *maker, level *open, const xs_part *part) {
  bool is_declared = part->field->role == XS_FIELD_ATTRIBUTE;
  PyObject *key = new_key(maker, "@", part->name, xs_json_qualifies_attribute(open->type, part), is_declared);
  const xs_simple *type = is_declared ? part->field->type->simple : NULL;
  bool is_set = key && set_member(open, key, new_value(&maker->values, &part->content, type));
  Py_XDECREF(key);
  return is_set;
}

/* Hands the innermost element to its parent, or else to `root`. */
static bool close_level(dict_maker *maker, bool is_nil, PyObject **root) {
  if (is_nil && !set_value(maker, top_level(maker), Py_NewRef(Py_None), false)) return false;
  level closed = *top_level(maker);
  maker->levels.size -= sizeof closed;
  PyObject *object = closed.dict ? closed.dict : closed.value;
  if (!object) object = PyDict_New();
  level *parent = top_level(maker);
  bool is_placed = object != NULL;
  if (!parent)
    *root = object;
  else if (closed.field->in_order)
    is_placed = append_item(maker, parent, closed.field, NULL, Py_BuildValue("{ON}", closed.key, object));
  else if (closed.field->array)
    is_placed = append_item(maker, parent, closed.field, closed.key, object);
  else
    is_placed = set_member(parent, closed.key, object);
  Py_DECREF(closed.key);
  return is_placed;
}

static bool add_part(dict_maker *maker, const xs_part *part, PyObject **root) {
  if (part->kind == XS_PART_START) return open_level(maker, part);
  if (part->kind == XS_PART_LEAF && !open_level(maker, part)) return false;
  level *top = top_level(maker);
  if (!top) return true;
  switch (part->kind) {
    case XS_PART_ATTRIBUTE: return add_attribute(maker, top, part);
    case XS_PART_VALUE: return add_value(maker, top, part);
    case XS_PART_TEXT: return append_item(maker, top, part->field, NULL, new_str(part->text));
    case XS_PART_LEAF: return (part->is_nil || add_value(maker, top, part)) && close_level(maker, part->is_nil, root);
    default: return close_level(maker, part->is_nil, root);
  }
}

static void drop_levels(dict_maker *maker) {
  for (level *top = top_level(maker); top; top = top_level(maker)) {
    Py_XDECREF(top->key);
    Py_XDECREF(top->dict);
    Py_XDECREF(top->value);
    maker->levels.size -= sizeof *top;
  }
}

PyObject *new_element(dict_maker *maker, const xs_document *document, xs_any element) {
  xs_walk walk = xs_walk_from(element, document, &maker->values.heap);
  walk.order = XS_ORDER_OF_JSON;
  xs_part part;
  PyObject *root = NULL;
  bool goes_on = true;
  for (size_t count = 1; goes_on && xs_walk_next(&walk, &part); count++)
    goes_on = add_part(maker, &part, &root) && (count % PARTS_BETWEEN_SIGNALS || !PyErr_CheckSignals());
  xs_walk_free(&walk);
  drop_levels(maker);
  if (goes_on && !walk.failed) return root ? root : Py_NewRef(Py_None);
  Py_XDECREF(root);
  return goes_on ? PyErr_NoMemory() : NULL;
}
