/* The end of a path that names records, and where the schema lets those stand. SPDX-License-Identifier: MIT-0 */
#ifndef XS_RECORD_PATH_H
#define XS_RECORD_PATH_H

#include "xs_arena.h"
#include "xs_error.h"
#include "xs_tables.h"

enum { XS_MOST_STEPS = 16 }; /* in the path of a record or a column */

/* Level 0 is the record, and level 1 its parent. A set of elements or of types has a flag for each of the schema's. */
typedef struct xs_record_path {
  const xs_schema *schema;
  xs_string steps[XS_MOST_STEPS]; /* by level */
  size_t step_count;
  bool is_absolute;
  bool *elements[XS_MOST_STEPS + 1]; /* those that may stand at each level, as far up as anyone has asked */
  size_t level_count;
  xs_id *ids; /* of level 0, ended by 0 */
} xs_record_path;

/* Cuts the first step off a path, and is false if none is left. A slash in a "{namespace}" ends no step. */
bool xs_cut_step(xs_string *rest, xs_string *step);

/* Whether the step is the "local" or "{namespace}local" of the name. */
bool xs_step_names(xs_string step, const xs_name *name);

/* The path lives in the arena. False, with the error set, if the schema has no such records. */
bool xs_find_records(xs_record_path *path, xs_arena *arena, const xs_schema *schema, const char *text, xs_error *error);

/* Whether an element of level 0 stands where the path says. */
bool xs_is_on_path(const xs_record_path *path, const xs_record *record);

/* Adds pointers to the types that are declared for records, or to those that hold them `level` steps up. False without
   memory. */
bool xs_types_at_level(xs_record_path *path, xs_arena *arena, size_t level, xs_buffer *types);

/* Whether a particle takes an element of this level, which xs_types_at_level has been asked for. */
bool xs_takes_level(const xs_record_path *path, const xs_state *state, size_t level);

/* The set of the elements that are of level 0, or may hold one at any depth. NULL without memory. */
const bool *xs_record_holders(const xs_record_path *path, xs_arena *arena);

#endif
