/* Decides the columns of a table: all that a record holds, or those that were chosen. SPDX-License-Identifier: MIT-0 */
#include "xs_column_tree.h"
#include "xs_near_name.h"

/* Whole industry schemas unfold into millions of columns, which no reader takes. Past this, deeper parts are JSON. */
enum { MOST_COLUMNS = 2048 };

/* The greatest depth at which a member takes at most so many columns. */
static size_t depth_within(xs_planner *planner, xs_member *member, size_t most) {
  size_t depth = 0;
  while (depth < XS_MOST_NESTED && xs_member_width(planner, member, depth + 1, most) <= most) depth++;
  return depth;
}

/* The most columns that each member may take, so that all together stay within bounds. */
static size_t share_of_columns(xs_planner *planner, const xs_shape *shape) {
  size_t share = MOST_COLUMNS;
  for (; share > 1; share /= 2) {
    size_t total = 0;
    for (size_t i = 0; i < xs_member_count(shape) && total <= MOST_COLUMNS; i++) {
      xs_member *member = &xs_members(shape)[i];
      total += xs_member_width(planner, member, depth_within(planner, member, share), share);
    }
    if (total <= MOST_COLUMNS) break;
  }
  return share;
}

static bool plan_whole_records(xs_planner *planner, const xs_shape *shape) {
  xs_rows *rows = planner->rows;
  if (!xs_add_child_columns(planner, &rows->table, XS_COLUMN_STRUCT, xs_member_count(shape) + rows->keeps_errors))
    return false;
  planner->open[planner->open_count++] = shape;
  size_t share = share_of_columns(planner, shape);
  for (size_t i = 0; i < xs_member_count(shape); i++) {
    xs_member *member = &xs_members(shape)[i];
    xs_column *column = &rows->table.children[i];
    column->name = column->path = member->key;
    if (!xs_plan_member(planner, column, member, depth_within(planner, member, share))) return false;
  }
  return true;
}

/* A chosen column */

typedef struct column_choice {
  xs_planner *planner;
  xs_record_path *records;
  xs_member *record; /* stands for the record itself */
  const bool *holders;
  const char *path;
  size_t level;
} column_choice;

static bool refuse_choice(const column_choice *choice, const char *why) {
  return xs_fail(&choice->planner->rows->error, XS_INVALID, "column", NULL, "the column \"%S\" %s",
                 xs_str(choice->path), why);
}

static bool step_names_member(xs_string step, const xs_member *member) {
  if (xs_string_is(step, member->key)) return true;
  bool is_attribute = step.size && *step.data == '@';
  xs_string name = xs_span(step.data + is_attribute, xs_end(step));
  return member->name && is_attribute == (member->role == XS_MEMBER_ATTRIBUTE) && xs_step_names(name, member->name);
}

static xs_member *refuse_step(const column_choice *choice, const xs_shape *shape, xs_string step) {
  xs_error *error = &choice->planner->rows->error;
  xs_near_name near = {0};
  refuse_choice(choice, "is not in the schema");
  for (size_t i = 0; i < xs_member_count(shape); i++) xs_weigh_name(&near, step, xs_str(xs_members(shape)[i].key));
  xs_add_near_name(error, &near);
  for (size_t i = 0; !near.name.data && i < xs_member_count(shape); i++)
    xs_error_add(error, i ? ", %s" : "; that place has %s", xs_members(shape)[i].key);
  return NULL;
}

static xs_member *member_for_step(const column_choice *choice, const xs_shape *shape, xs_string step) {
  xs_member *found = NULL;
  size_t count = 0;
  for (size_t i = 0; i < xs_member_count(shape); i++) {
    xs_member *member = &xs_members(shape)[i];
    if (!step_names_member(step, member)) continue;
    if (xs_string_is(step, member->key)) return member;
    found = member;
    count++;
  }
  if (count < 2) return found ? found : refuse_step(choice, shape, step);
  refuse_choice(choice, "has a step that is in several namespaces; write it as {namespace}name");
  return NULL;
}

/* Fields are in the order of a document, but for those of one array or of an xs:all. A required member of an xs:all
   passes, since each record shows whether it has come. */
static bool may_follow(const xs_type *type, const xs_field *field, const xs_field *holder) {
  if (field->role == XS_FIELD_ATTRIBUTE || field->role == XS_FIELD_ANY_ATTRIBUTES) return false;
  if (field == holder || (field->array && field->array == holder->array)) return true;
  if (holder->is_open || xs_is_counted_all(type)) return true;
  if (type->model != XS_MODEL_ALL) return field > holder;
  for (uint32_t i = 1; i < type->state_count; i++)
    if (&type->fields[type->states[i].slot] == field && type->states[i].occurs.min) return false;
  return true;
}

static bool may_follow_record(const column_choice *choice, const xs_type *type, const xs_member *member) {
  for (uint32_t i = 0; i < type->field_count; i++) {
    if (!xs_field_has_member(type, &type->fields[i], member)) continue;
    for (uint32_t j = 1; j < type->state_count; j++)
      if (xs_takes_level(choice->records, &type->states[j], choice->level - 1) &&
          may_follow(type, &type->fields[i], &type->fields[type->states[j].slot]))
        return true;
  }
  return false;
}

static bool is_declared_among(const xs_schema *schema, const xs_member *member, const bool *elements) {
  for (size_t i = 0; i < XS_ITEM_COUNT(const xs_element *, member->declarations); i++)
    if (elements[XS_ITEMS(const xs_element *, member->declarations)[i] - schema->elements]) return true;
  return false;
}

/* The parser leaves every element that is declared as the records are out of its parent. */
static bool check_outer_member(column_choice *choice, xs_member *member, bool is_last) {
  xs_rows *rows = choice->planner->rows;
  if (member->role != XS_MEMBER_ELEMENT) {
    rows->needs_repeats |= member->role == XS_MEMBER_ANY;
    return true;
  }
  const xs_shape *shape = xs_member_shape(&rows->shapes, member);
  if (!choice->holders) choice->holders = xs_record_holders(choice->records, &rows->arena);
  if (!shape || !choice->holders) return xs_fail_memory(&rows->error);
  rows->needs_repeats |= member->repeats || (is_last && !xs_only_value(shape));
  return !is_declared_among(rows->shapes.schema, member, is_last ? choice->holders : choice->records->elements[0]) ||
         refuse_choice(choice, "may hold elements that are declared as the records are, which are not kept");
}

/* `types` are those of the ancestor at the first step, and NULL at any other. */
static bool plan_steps(column_choice *choice, xs_column *column, const xs_shape *shape, xs_string rest,
                       const xs_buffer *types) {
  xs_planner *planner = choice->planner;
  xs_string step;
  xs_cut_step(&rest, &step);
  if (planner->open_count == XS_MOST_STEPS) return refuse_choice(choice, "has too many steps");
  planner->open[planner->open_count++] = shape;
  xs_member *member = member_for_step(choice, shape, step);
  if (!member) return false;
  for (size_t i = 0; types && i < XS_ITEM_COUNT(const xs_type *, *types); i++)
    if (may_follow_record(choice, XS_ITEMS(const xs_type *, *types)[i], member))
      return refuse_choice(choice, "may come after the record, but a row can have only what comes before it");
  if (choice->level && !check_outer_member(choice, member, !rest.data)) return false;
  if (!xs_add_child_columns(planner, column, XS_COLUMN_STEP, 1)) return false;
  if (!rest.data) return xs_plan_member(planner, column->children, member, depth_within(planner, member, MOST_COLUMNS));
  if (member->role != XS_MEMBER_ELEMENT) return refuse_choice(choice, "goes on past something that is no element");
  column = xs_plan_occurrence(planner, column->children, member);
  shape = xs_member_shape(&planner->rows->shapes, member);
  if (!column || !shape) return xs_fail_memory(&planner->rows->error);
  return plan_steps(choice, column, shape, rest, NULL);
}

static bool plan_outer_column(column_choice *choice, xs_column *column, xs_string rest) {
  xs_rows *rows = choice->planner->rows;
  if (choice->level > XS_MOST_STEPS) return refuse_choice(choice, "has too many steps");
  if (!rest.data) return refuse_choice(choice, "is an ancestor, which ends after the record; choose one of its parts");
  xs_buffer types = {0};
  const xs_shape *shape = NULL;
  if (xs_types_at_level(choice->records, &rows->arena, choice->level, &types))
    shape = xs_shape_of(&rows->shapes, &types, false);
  bool is_planned = false;
  if (!shape)
    xs_fail_memory(&rows->error);
  else if (!types.size)
    refuse_choice(choice, "goes up past every element that is declared to hold the record");
  else
    is_planned = plan_steps(choice, column, shape, rest, &types);
  xs_buffer_free(&rows->heap, &types);
  return is_planned;
}

static bool plan_chosen_column(column_choice *choice, xs_column *column) {
  xs_planner *planner = choice->planner;
  xs_string rest = xs_str(column->path), after = rest, step;
  choice->path = column->path;
  choice->level = planner->open_count = 0;
  planner->alias = column->name;
  for (; xs_cut_step(&after, &step) && (xs_string_is(step, "..") || xs_string_is(step, ".")); rest = after)
    choice->level += step.size - 1;
  if (choice->level) return plan_outer_column(choice, column, rest);
  if (rest.data) return plan_steps(choice, column, choice->record->shape, rest, NULL);
  return xs_plan_member(planner, column, choice->record, depth_within(planner, choice->record, MOST_COLUMNS));
}

/* Names */

static const char *last_step_of(const char *path) {
  xs_string rest = xs_str(path), step = rest;
  while (rest.data) xs_cut_step(&rest, &step);
  return step.data;
}

static const char *name_for_column(const xs_arrow_column *columns, size_t index, const char *record) {
  const xs_arrow_column *column = &columns[index];
  if (column->name) return column->name;
  if (!strcmp(column->path, ".")) return record;
  const char *name = last_step_of(column->path);
  for (const xs_arrow_column *other = columns; other->path; other++)
    if (other != column && !strcmp(other->name ? other->name : last_step_of(other->path), name)) return column->path;
  return name;
}

static bool plan_chosen_columns(column_choice *choice, const xs_arrow_column *columns) {
  xs_planner *planner = choice->planner;
  xs_rows *rows = planner->rows;
  while (columns[rows->chosen_count].path) rows->chosen_count++;
  if (!rows->chosen_count) return xs_fail(&rows->error, XS_INVALID, "column", NULL, "no column is chosen");
  rows->levels = xs_arena_take(&rows->arena, rows->chosen_count * sizeof *rows->levels);
  if (!rows->levels) return xs_fail_memory(&rows->error);
  if (!xs_add_child_columns(planner, &rows->table, XS_COLUMN_STRUCT, rows->chosen_count + rows->keeps_errors))
    return false;
  for (size_t i = 0; i < rows->chosen_count; i++) {
    xs_column *column = &rows->table.children[i];
    column->name = xs_join_path(planner, "", name_for_column(columns, i, choice->record->key));
    column->path = xs_join_path(planner, "", columns[i].path);
    if (!column->name || !column->path || !plan_chosen_column(choice, column)) return false;
    rows->levels[i] = choice->level;
  }
  return true;
}

static bool check_column_names(xs_rows *rows) {
  const xs_column *columns = rows->table.children;
  for (size_t i = 0; i < rows->table.child_count; i++)
    for (size_t j = 0; j < i; j++)
      if (!strcmp(columns[i].name, columns[j].name))
        return xs_fail(&rows->error, XS_INVALID, "column", NULL, "two columns are named \"%S\"",
                       xs_str(columns[i].name));
  return true;
}

/* The table */

static xs_member *member_for_records(xs_rows *rows, xs_record_path *path) {
  xs_member *member = xs_arena_take(&rows->arena, sizeof *member);
  xs_buffer types = {0};
  if (!member) return NULL;
  *member = (xs_member){.role = XS_MEMBER_ELEMENT, .key = path->steps[0].data};
  if (xs_types_at_level(path, &rows->arena, 0, &types)) member->shape = xs_shape_of(&rows->shapes, &types, true);
  xs_buffer_free(&rows->heap, &types);
  return member->shape ? member : NULL;
}

/* A record that would be no struct is one column. */
static bool plan_table(xs_planner *planner, xs_record_path *path, const xs_arrow_column *columns) {
  static const xs_arrow_column itself[] = {{".", NULL}, {0}};
  column_choice choice = {planner, path, .record = member_for_records(planner->rows, path)};
  if (!choice.record) return xs_fail_memory(&planner->rows->error);
  const xs_shape *shape = choice.record->shape;
  if (!columns && (shape->is_mixed || !xs_member_count(shape) || xs_only_value(shape))) columns = itself;
  return columns ? plan_chosen_columns(&choice, columns) : plan_whole_records(planner, shape);
}

bool xs_plan_columns(xs_rows *rows, xs_record_path *path, const xs_arrow_options *options) {
  size_t override_count = 0;
  while (options->overrides && options->overrides[override_count].path) override_count++;
  xs_planner planner = {rows, options->overrides, .used_overrides = xs_arena_take(&rows->arena, override_count + 1)};
  if (!planner.used_overrides) return xs_fail_memory(&rows->error);
  memset(planner.used_overrides, 0, override_count);
  rows->keeps_errors = options->error_column != NULL;
  rows->table.name = rows->table.path = "";
  if (!plan_table(&planner, path, options->columns) || rows->error.code) return false;
  for (size_t i = 0; i < override_count; i++)
    if (!planner.used_overrides[i])
      return xs_fail(&rows->error, XS_INVALID, "column", NULL,
                     "the type of \"%S\" is overridden, but that is no column", xs_str(options->overrides[i].path));
  if (!options->error_column) return check_column_names(rows);
  xs_column *errors = &rows->table.children[rows->table.child_count - 1];
  errors->type.kind = XS_COLUMN_STRING;
  errors->name = xs_join_path(&planner, "", options->error_column);
  return errors->name && check_column_names(rows);
}
