/* Makes the columns of a member, and of all below it. SPDX-License-Identifier: MIT-0
   Each function is false, or NULL, with the error of the rows set. */
#ifndef XS_COLUMN_TREE_H
#define XS_COLUMN_TREE_H

#include "xs_rows.h"

/* With a list around each, that stays within the 64 levels that Arrow's readers take. */
enum { XS_MOST_NESTED = 24 };

typedef struct xs_planner {
  xs_rows *rows;
  const xs_arrow_override *overrides;
  bool *used_overrides;
  const char *alias;                    /* the name of the chosen column that is being made, or NULL */
  const xs_shape *open[XS_MOST_NESTED]; /* those around the member at hand; meeting one again is recursion */
  size_t open_count;
} xs_planner;

/* How many columns a member takes if structs nest `depth` deep. Counting stops somewhere above `most`. */
size_t xs_member_width(xs_planner *planner, xs_member *member, size_t depth, size_t most);

/* `column` has its name and its path. Elements that lie deeper become JSON. */
bool xs_plan_member(xs_planner *planner, xs_column *column, xs_member *member, size_t depth);

/* Gives the column its member. Returns the column, or the item of the list that it has become. */
xs_column *xs_plan_occurrence(xs_planner *planner, xs_column *column, const xs_member *member);

bool xs_add_child_columns(xs_planner *planner, xs_column *column, xs_column_kind kind, size_t count);

/* A copy, with a slash between the two unless the first is empty. */
const char *xs_join_path(xs_planner *planner, const char *path, const char *step);

#endif
