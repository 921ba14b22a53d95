/* Takes the fields of structs to their columns. SPDX-License-Identifier: MIT-0
   For each type that a column meets, a program lists once which fields it wants, and how to see that one is absent. */
#include "xs_any_type.h"
#include "xs_rows.h"
#include "xs_walk.h"

typedef enum presence_test { ALWAYS_THERE, FLAG_IS_SET, WORD_IS_SET } presence_test;

typedef struct field_move {
  uint32_t probe; /* the offset of the flag or the word */
  uint8_t test;
  bool is_plain_string; /* a single string, for a column of strings */
  const xs_field *field;
  xs_column *column;   /* NULL where the name of each element decides */
  const xs_name *name; /* for those, the last that came, and its column */
  xs_column *named;
} field_move;

typedef struct xs_program {
  const xs_type *type;
  struct xs_program *next;
  xs_column *type_column;
  size_t count;
  field_move moves[];
} xs_program;

static xs_column *child_column(const xs_column *parent, xs_member_role role, const xs_name *name) {
  for (xs_column *child = parent->children; child < parent->children + parent->child_count; child++)
    if (child->member && xs_is_member(child->member, role, name)) return child;
  return NULL;
}

/* A member of an xs:all shows its absence by its rank. */
static field_move move_for(const xs_field *field, xs_column *column) {
  field_move move = {.probe = field->offset, .test = WORD_IS_SET, .field = field, .column = column};
  bool is_string = field->form == XS_FORM_INLINE && field->type && !field->type->is_complex &&
                   xs_is_string(field->type->simple) && !field->array;
  move.is_plain_string = is_string && !field->rank && column && column->type.kind == XS_COLUMN_STRING;
  if (field->array)
    move.probe = field->array - 1 + offsetof(xs_array, count);
  else if (field->role == XS_FIELD_ANY_ATTRIBUTES)
    move.probe += offsetof(xs_attributes, count);
  else if (field->rank || (field->form == XS_FORM_INLINE && !field->has && !is_string))
    move.test = ALWAYS_THERE;
  else if (field->form == XS_FORM_ANY)
    move.probe += offsetof(xs_any, private_type);
  else if (field->has)
    move = (field_move){field->has - 1, FLAG_IS_SET, move.is_plain_string, field, .column = column};
  return move;
}

static xs_program *compile_program(xs_rows *rows, const xs_column *parent, const xs_type *type) {
  xs_program *program = xs_arena_take(&rows->arena, sizeof *program + type->field_count * sizeof(field_move));
  if (!program) return NULL;
  *program = (xs_program){type, .type_column = child_column(parent, XS_MEMBER_TYPE, NULL)};
  for (const xs_field *field = type->fields; field < XS_END_OF(type->fields, type->field_count); field++) {
    xs_column *child = parent->children, *end = child + parent->child_count;
    while (child < end && !(child->member && xs_field_has_member(type, field, child->member))) child++;
    bool goes_by_name = field->form == XS_FORM_ANY && field->id != XS_ID_ANY;
    if (child < end) program->moves[program->count++] = move_for(field, goes_by_name ? NULL : child);
  }
  return program;
}

/* The one that was used last moves to the front. */
static XS_NOINLINE xs_program *find_program(xs_rows *rows, xs_column *column, const xs_type *type) {
  xs_program **link = &column->programs;
  while (*link && (*link)->type != type) link = &(*link)->next;
  xs_program *program = *link ? *link : compile_program(rows, column, type);
  if (!program) return NULL;
  if (*link) *link = program->next;
  program->next = column->programs;
  column->programs = program;
  return program;
}

/* Steps from the column of a member to the place of one more occurrence. */
XS_INLINE bool add_occurrence(xs_rows *rows, xs_column **column, size_t *row) {
  if (!(*column)->member->repeats) return true;
  xs_column *list = *column;
  *column = list->children;
  return xs_add_items(rows, list, *row, 1, row);
}

static bool put_occurrence_text(xs_rows *rows, xs_column *column, size_t row, xs_string text) {
  return add_occurrence(rows, &column, &row) &&
         xs_put_value(rows, column, row, &(xs_field_value){.value = {.kind = XS_STRING, .string = text}});
}

XS_INLINE bool has_child_columns(const xs_column *column) { return column->type.kind <= XS_COLUMN_STEP; }

XS_INLINE bool mark_present(xs_rows *rows, xs_column *column, size_t row) {
  if (column->type.kind == XS_COLUMN_STEP) return true;
  if (!xs_column_room(column, row)) return xs_fail_memory(&rows->error);
  xs_set_bit(column->type.kind == XS_COLUMN_MARKER ? (void *)column->values : column->validity, row);
  return true;
}

/* A simple element may share its column with a complex one of the same name. `content` is NULL for nil. */
XS_INLINE bool put_simple(xs_rows *rows, xs_column *column, size_t row, const xs_field_value *content) {
  if (XS_UNLIKELY(has_child_columns(column))) {
    if (!mark_present(rows, column, row)) return false;
    column = child_column(column, XS_MEMBER_VALUE, NULL);
  }
  return !column || !content || xs_put_value(rows, column, row, content);
}

static const xs_field_extras *extras_of_field(const xs_rows *rows, const xs_field *field, const char *container) {
  return xs_find_field_extras(xs_find_extras(rows->document, xs_field_handle(field, container)), field);
}

static bool put_complex(xs_rows *rows, xs_column *column, size_t row, xs_any element, const xs_type *declared);

static XS_NOINLINE bool put_with_extras(xs_rows *rows, xs_column *column, size_t row, const xs_field_extras *extras,
                                        const xs_field_value *stored) {
  if (extras->is_missing) return true;
  if (extras->tag.names_type && extras->actual.private_type->is_complex)
    return put_complex(rows, column, row, extras->actual, extras->field->type);
  return put_simple(rows, column, row, extras->value ? &(xs_field_value){.value = *extras->value} : stored);
}

XS_INLINE bool put_simple_field(xs_rows *rows, xs_column *column, size_t row, const xs_field *field,
                                const char *container, const xs_field_extras *extras) {
  xs_field_value content;
  bool is_nil = field->nil && container[field->nil - 1];
  xs_load_field(field->type->simple, container + field->offset, &content);
  if (XS_UNLIKELY(extras)) return put_with_extras(rows, column, row, extras, is_nil ? NULL : &content);
  if (is_nil) return put_simple(rows, column, row, NULL);
  return !content.value.kind || put_simple(rows, column, row, &content);
}

XS_INLINE const xs_field_extras *extras_if_any(const xs_rows *rows, const xs_field *field, const char *container) {
  return XS_UNLIKELY(xs_may_name_set(xs_field_handle(field, container))) ? extras_of_field(rows, field, container)
                                                                         : NULL;
}

static bool put_bare_array(xs_rows *rows, const field_move *move, size_t row, const char *object, xs_array array) {
  const xs_field *field = move->field;
  const xs_field_extras *of_array = extras_if_any(rows, field, object);
  const xs_field_extras *next = of_array && of_array->items ? of_array->items->first : NULL;
  size_t first = 0;
  if (!xs_add_items(rows, move->column, row, array.count, &first)) return false;
  for (size_t i = 0; i < array.count; i++) {
    const xs_field_extras *extras = next && next->index == i ? next : NULL;
    if (extras) next = next->next;
    if (!put_simple_field(rows, move->column->children, first + i, field,
                          (const char *)array.items + i * field->item_size, extras))
      return false;
  }
  return true;
}

static bool put_any_attributes(xs_rows *rows, xs_column *column, size_t row, const char *place) {
  static const xs_name unnamed = {XS_TEXT(""), XS_TEXT("")};
  xs_node node = {.name = unnamed};
  memcpy(&node.attributes, place, sizeof node.attributes);
  return xs_put_json(rows, column, row, (xs_any){.name = &unnamed, .private_type = &xs_untyped, .private_data = &node},
                     XS_JSON_CONTENT);
}

static bool put_any_field(xs_rows *rows, const xs_column *parent, field_move *move, size_t row, const char *place) {
  xs_any element = *(const xs_any *)(const void *)place;
  if (!element.private_type) return true;
  xs_column *column = move->column;
  if (column) return add_occurrence(rows, &column, &row) && xs_put_json(rows, column, row, element, XS_JSON_NAMED);
  if (move->name != element.name) move->named = child_column(parent, XS_MEMBER_ELEMENT, element.name);
  move->name = element.id ? element.name : NULL;
  column = move->named;
  return !column || (add_occurrence(rows, &column, &row) && xs_put_element(rows, column, row, element));
}

/* One occurrence: the field of a struct, or an item of its array. */
XS_INLINE bool put_field(xs_rows *rows, const xs_column *parent, field_move *move, size_t row, const char *container) {
  const xs_field *field = move->field;
  const char *place = container + field->offset;
  xs_column *column = move->column;
  if (field->form == XS_FORM_ANY) return put_any_field(rows, parent, move, row, place);
  if (field->role == XS_FIELD_ANY_ATTRIBUTES) return put_any_attributes(rows, column, row, place);
  if (field->role == XS_FIELD_TEXT)
    return put_occurrence_text(rows, column, row, *(const xs_string *)(const void *)place);
  if (!add_occurrence(rows, &column, &row)) return false;
  if (!field->type->is_complex)
    return put_simple_field(rows, column, row, field, container, extras_if_any(rows, field, container));
  xs_any element = {
      .is_nil = field->nil && container[field->nil - 1], .name = field->name, .private_type = field->type};
  element.private_data = field->form == XS_FORM_POINTER ? *(const char *const *)(const void *)place : place;
  return !element.private_data || put_complex(rows, column, row, element, field->type);
}

static bool put_array(xs_rows *rows, const xs_column *parent, field_move *move, size_t row, const char *object) {
  const xs_field *field = move->field;
  xs_array array;
  memcpy(&array, object + field->array - 1, sizeof array);
  if (move->column && !move->column->member->repeats)
    return xs_refuse_value(rows, move->column, XS_STR("a repetition"), "json");
  if (move->column && xs_is_bare_array(field)) return put_bare_array(rows, move, row, object, array);
  for (size_t i = 0; i < array.count; i++) {
    const char *item = (const char *)array.items + i * field->item_size;
    if (field->tagged && memcmp(item, &field->id, sizeof field->id) != 0) continue;
    if (!put_field(rows, parent, move, row, item)) return false;
  }
  return true;
}

/* Of an xs:all that is still open. */
static XS_NOINLINE bool refuse_late_member(xs_rows *rows, const xs_column *parent) {
  return xs_fail(&rows->error, XS_INVALID, "column", NULL,
                 "the column \"%s\" has not come before record %u, but a row can have only what comes before it",
                 parent->path, rows->added);
}

XS_INLINE bool is_absent(const field_move *move, const char *object) {
  uintptr_t word;
  if (move->test != WORD_IS_SET) return move->test == FLAG_IS_SET && !object[move->probe];
  memcpy(&word, object + move->probe, sizeof word);
  return !word;
}

static bool run_program(xs_rows *rows, const xs_column *parent, xs_program *program, size_t row, xs_any element) {
  const char *object = element.private_data;
  for (field_move *move = program->moves, *end = move + program->count; move < end; move++) {
    if (is_absent(move, object)) continue;
    const xs_field *field = move->field;
    if (XS_UNLIKELY(element.is_nil) && field->role > XS_FIELD_ANY_ATTRIBUTES) continue;
    bool goes_on;
    if (move->is_plain_string && !xs_may_name_set(xs_field_handle(field, object))) {
      xs_string text = *(const xs_string *)(const void *)(object + field->offset);
      goes_on = !text.data || xs_put_text(rows, move->column, row, text);
    } else if (field->array) {
      goes_on = put_array(rows, parent, move, row, object);
    } else if (XS_UNLIKELY(field->rank) && !object[field->rank - 1]) {
      goes_on = parent != rows->outer_column || refuse_late_member(rows, parent);
    } else {
      goes_on = put_field(rows, parent, move, row, object);
    }
    if (!goes_on) return false;
  }
  return true;
}

/* The column has no parts, and the element is to give it one value. */
static bool put_content(xs_rows *rows, xs_column *column, size_t row, xs_any element) {
  const xs_type *type = element.private_type;
  if (column->type.kind == XS_COLUMN_MARKER) return mark_present(rows, column, row);
  if (type->field_count != 1 || !type->value_slot)
    return xs_refuse_value(rows, column, XS_STR("an element whose xsi:type adds attributes"), "json");
  const char *object = element.private_data;
  return element.is_nil ||
         put_simple_field(rows, column, row, type->fields, object, extras_if_any(rows, type->fields, object));
}

static const xs_extra_set *own_extras(const xs_rows *rows, xs_any element) {
  return xs_find_extras(rows->document, xs_own_handle(element.private_type, element.private_data));
}

static bool is_missing_struct(const xs_rows *rows, xs_any element) {
  const xs_extra_set *set = own_extras(rows, element);
  return set && set->is_missing;
}

static bool had_named_type(const xs_rows *rows, xs_any element) {
  const xs_extra_set *set = own_extras(rows, element);
  return set && set->tag.names_type;
}

/* JSON names the type where that differs from the one of the element's declaration, which starts with its name. */
static bool put_as_json(xs_rows *rows, xs_column *column, size_t row, xs_any element, const xs_type *declared) {
  xs_element declaration = {.name = *element.name, .type = declared};
  element.id = XS_ID_ANY;
  element.name = &declaration.name;
  return xs_put_json(rows, column, row, element, XS_JSON_CONTENT);
}

static bool put_complex(xs_rows *rows, xs_column *column, size_t row, xs_any element, const xs_type *declared) {
  const xs_type *type = element.private_type;
  if (XS_UNLIKELY(rows->is_invalid) && is_missing_struct(rows, element)) return true;
  if (column->type.kind == XS_COLUMN_JSON) return put_as_json(rows, column, row, element, declared);
  if (!has_child_columns(column)) return put_content(rows, column, row, element);
  xs_program *program = column->programs;
  if (XS_UNLIKELY(!program || program->type != type)) program = find_program(rows, column, type);
  if (!program) return xs_fail_memory(&rows->error);
  if (!mark_present(rows, column, row)) return false;
  if (program->type_column && (type != declared || had_named_type(rows, element)) &&
      !put_occurrence_text(rows, program->type_column, row, type->name.local))
    return false;
  return run_program(rows, column, program, row, element);
}

bool xs_put_element(xs_rows *rows, xs_column *column, size_t row, xs_any element) {
  if (!element.private_type) return true;
  if (element.private_type->is_complex) return put_complex(rows, column, row, element, xs_implied_type(element));
  const xs_value *value = element.private_data;
  return put_simple(rows, column, row, element.is_nil || !value->kind ? NULL : &(xs_field_value){.value = *value});
}
