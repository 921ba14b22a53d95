/* Makes the columns of a member, and of all below it. SPDX-License-Identifier: MIT-0 */
#include "xs_column_tree.h"

const char *xs_join_path(xs_planner *planner, const char *path, const char *step) {
  size_t room = strlen(path) + strlen(step) + sizeof "/";
  char *joined = xs_arena_take(&planner->rows->arena, room);
  if (joined)
    snprintf(joined, room, "%s%s%s", path, *path ? "/" : "", step);
  else
    xs_fail_memory(&planner->rows->error);
  return joined;
}

bool xs_add_child_columns(xs_planner *planner, xs_column *column, xs_column_kind kind, size_t count) {
  xs_column *children = xs_arena_take(&planner->rows->arena, count * sizeof *children);
  if (!children) return xs_fail_memory(&planner->rows->error);
  for (size_t i = 0; i < count; i++) children[i] = (xs_column){.name = "item", .path = column->path};
  column->type = (xs_column_type){.kind = kind};
  column->children = children;
  column->child_count = count;
  return true;
}

xs_column *xs_plan_occurrence(xs_planner *planner, xs_column *column, const xs_member *member) {
  column->member = member;
  if (!member->repeats) return column;
  return xs_add_child_columns(planner, column, XS_COLUMN_LIST, 1) ? column->children : NULL;
}

/* Whether an element of this shape becomes a struct. */
static bool is_expanded(const xs_planner *planner, const xs_shape *shape, size_t depth) {
  if (!depth || shape->is_mixed || !xs_member_count(shape) || xs_only_value(shape)) return false;
  for (size_t i = 0; i < planner->open_count; i++)
    if (planner->open[i] == shape) return false;
  return planner->open_count < XS_MOST_NESTED;
}

size_t xs_member_width(xs_planner *planner, xs_member *member, size_t depth, size_t most) {
  if (member->role != XS_MEMBER_ELEMENT || !depth) return 1;
  const xs_shape *shape = xs_member_shape(&planner->rows->shapes, member);
  if (!shape) xs_fail_memory(&planner->rows->error);
  if (!shape || !is_expanded(planner, shape, depth)) return 1;
  size_t width = 0;
  planner->open[planner->open_count++] = shape;
  for (size_t i = 0; i < xs_member_count(shape) && width <= most; i++)
    width += xs_member_width(planner, &xs_members(shape)[i], depth - 1, most - width);
  planner->open_count--;
  return width;
}

/* Leaves the type as it is unless an override names the column. The last that does counts. */
static bool apply_override(xs_planner *planner, const xs_column *column, const char *alias, xs_column_type *type) {
  for (size_t i = 0; planner->overrides && planner->overrides[i].path; i++) {
    const xs_arrow_override *override = &planner->overrides[i];
    if (strcmp(override->path, column->path) != 0 && (!alias || strcmp(override->path, alias) != 0)) continue;
    planner->used_overrides[i] = true;
    if (!override->type || !xs_read_column_type(override->type, type))
      return xs_fail(&planner->rows->error, XS_INVALID, "column", NULL,
                     "\"%S\" is no type for a column; some are string, json, int64, double and decimal128(38, 18)",
                     xs_str(override->type ? override->type : ""));
  }
  return true;
}

/* An override of a list is one of its items. */
static bool plan_value(xs_planner *planner, xs_column *column, const xs_member *member, xs_column_type override) {
  bool is_list;
  xs_column_type type = xs_column_type_of(&member->types, &is_list);
  if (is_list && override.kind != XS_COLUMN_JSON) {
    if (!xs_add_child_columns(planner, column, XS_COLUMN_LIST, 1)) return false;
    column = column->children;
  }
  column->type = override.kind == XS_COLUMN_STRUCT ? type : override;
  return true;
}

static bool plan_struct(xs_planner *planner, xs_column *column, const xs_shape *shape, size_t depth) {
  if (!xs_add_child_columns(planner, column, XS_COLUMN_STRUCT, xs_member_count(shape))) return false;
  planner->open[planner->open_count++] = shape;
  for (size_t i = 0; i < column->child_count; i++) {
    xs_column *child = &column->children[i];
    child->name = xs_members(shape)[i].key;
    child->path = xs_join_path(planner, column->path, child->name);
    if (!child->path || !xs_plan_member(planner, child, &xs_members(shape)[i], depth - 1)) return false;
  }
  planner->open_count--;
  return true;
}

bool xs_plan_member(xs_planner *planner, xs_column *column, xs_member *member, size_t depth) {
  xs_column_type override = {.kind = XS_COLUMN_STRUCT};
  const char *alias = planner->alias;
  planner->alias = NULL;
  column = xs_plan_occurrence(planner, column, member);
  if (!column || !apply_override(planner, column, alias, &override)) return false;
  bool is_element = member->role == XS_MEMBER_ELEMENT;
  if (!is_element && member->role != XS_MEMBER_ANY && member->role != XS_MEMBER_ANY_ATTRIBUTES)
    return plan_value(planner, column, member, override);

  const xs_shape *shape = is_element ? xs_member_shape(&planner->rows->shapes, member) : NULL;
  if (is_element && !shape) return xs_fail_memory(&planner->rows->error);
  if (shape && xs_only_value(shape)) return plan_value(planner, column, xs_only_value(shape), override);
  column->type.kind = XS_COLUMN_JSON;
  if (override.kind == XS_COLUMN_JSON) return true;
  if (override.kind != XS_COLUMN_STRUCT)
    return xs_fail(&planner->rows->error, XS_INVALID, "column", NULL,
                   "\"%s\" is no simple value: override the type of one of its parts, or its own with json",
                   column->path);
  if (shape && !xs_member_count(shape)) column->type.kind = XS_COLUMN_MARKER;
  return !shape || !is_expanded(planner, shape, depth) || plan_struct(planner, column, shape, depth);
}
