/* The end of a path that names records, and where the schema lets those stand. SPDX-License-Identifier: MIT-0 */
#include "xs_record_path.h"

#include "xs_lookup.h"
#include "xs_near_name.h"
#include "xs_program.h"
#include "xs_records.h"

bool xs_cut_step(xs_string *rest, xs_string *step) {
  if (!rest->data) return false;
  const char *p = rest->data, *end = xs_end(*rest);
  for (bool in_namespace = false; p < end && (in_namespace || *p != '/'); p++)
    in_namespace = *p == '{' || (in_namespace && *p != '}');
  *step = xs_span(rest->data, p);
  *rest = p < end ? xs_span(p + 1, end) : (xs_string){0};
  return true;
}

bool xs_step_names(xs_string step, const xs_name *name) {
  const char *close = step.size && *step.data == '{' ? memchr(step.data, '}', step.size) : NULL;
  if (!close) return xs_same(step, name->local);
  return xs_same(xs_span(step.data + 1, close), name->ns) && xs_same(xs_span(close + 1, xs_end(step)), name->local);
}

/* A set has one flag to spare, for the types that are the runtime's and not the schema's. */
static bool *new_flags(xs_arena *arena, size_t count) {
  bool *flags = xs_arena_take(arena, count + 1);
  return flags ? memset(flags, 0, count + 1) : NULL;
}

static size_t type_number(const xs_schema *schema, const xs_type *type) {
  size_t index = ((uintptr_t)type - (uintptr_t)schema->types) / sizeof *type;
  return index < schema->type_count ? index : schema->type_count;
}

static bool takes_one_of(const xs_schema *schema, const xs_state *state, const bool *elements) {
  for (uint32_t i = 0; i < state->candidate_count; i++)
    if (elements[state->candidates[i].element - schema->elements]) return true;
  return false;
}

static bool holds_one_of(const xs_schema *schema, const xs_type *type, const bool *elements) {
  for (uint32_t i = 0; i < type->state_count; i++)
    if (takes_one_of(schema, &type->states[i], elements)) return true;
  return false;
}

static bool has_checked_wildcard(const xs_type *type) {
  for (uint32_t i = 0; i < type->state_count; i++)
    if (type->states[i].wildcard && type->states[i].wildcard->process != XS_SKIP) return true;
  return false;
}

static bool is_global_element(const xs_schema *schema, const xs_element *element) {
  return xs_find_global_element(schema, element->ns, element->name.local) == element;
}

/* The elements that may have one of `children` by a declaration, with their own type or one that xsi:type names. */
static bool *parents_of(const xs_schema *schema, xs_arena *arena, const bool *children) {
  bool *types = new_flags(arena, schema->type_count), *parents = new_flags(arena, schema->element_count);
  if (!types || !parents) return NULL;
  for (uint32_t i = 0; i < schema->type_count; i++) {
    if (!holds_one_of(schema, &schema->types[i], children)) continue;
    for (const xs_type *type = &schema->types[i]; type; type = type->name.local.data ? type->base : NULL)
      types[type_number(schema, type)] = true;
  }
  types[schema->type_count] = false;
  for (uint32_t i = 0; i < schema->element_count; i++)
    for (xs_own_types own = xs_first_own_type(&schema->elements[i]); own.type; xs_next_own_type(&own))
      parents[i] |= types[type_number(schema, own.type)];
  return parents;
}

/* Calls `take` on each type of the schema that one of the elements may have. */
static bool each_type_of(const xs_schema *schema, xs_arena *arena, const bool *elements,
                         bool (*take)(void *, const xs_type *), void *user) {
  bool *declared = new_flags(arena, schema->type_count);
  if (!declared) return false;
  for (uint32_t i = 0; i < schema->element_count; i++)
    for (xs_own_types own = xs_first_own_type(&schema->elements[i]); own.type; xs_next_own_type(&own))
      declared[type_number(schema, own.type)] |= elements[i];
  declared[schema->type_count] = false;
  for (uint32_t i = 0; i < schema->type_count; i++) {
    const xs_type *base = &schema->types[i];
    while (base && !declared[type_number(schema, base)]) base = base->name.local.data ? base->base : NULL;
    if (base && !take(user, &schema->types[i])) return false;
  }
  return true;
}

typedef struct child_search {
  const xs_schema *schema;
  bool *children;
} child_search;

static bool flag_children(void *user, const xs_type *type) {
  child_search *search = user;
  for (uint32_t i = 0; i < type->state_count; i++)
    for (uint32_t j = 0; j < type->states[i].candidate_count; j++)
      search->children[type->states[i].candidates[j].element - search->schema->elements] = true;
  return true;
}

/* Keeps those of a level that an element of the level above may have. */
static bool keep_children(const xs_record_path *path, xs_arena *arena, size_t level) {
  const xs_schema *schema = path->schema;
  const bool *parents = path->elements[level + 1];
  child_search search = {schema, new_flags(arena, schema->element_count)};
  if (!search.children || !each_type_of(schema, arena, parents, flag_children, &search)) return false;
  bool takes_globals = false;
  for (uint32_t i = 0; i < schema->element_count; i++)
    for (xs_own_types own = xs_first_own_type(&schema->elements[i]); own.type; xs_next_own_type(&own))
      takes_globals |= parents[i] && has_checked_wildcard(own.type);
  for (uint32_t i = 0; i < schema->element_count; i++)
    if (path->elements[level][i] && !search.children[i])
      path->elements[level][i] = takes_globals && is_global_element(schema, &schema->elements[i]);
  return true;
}

static bool flag_named_elements(xs_record_path *path, xs_arena *arena, size_t level, xs_error *error) {
  const xs_schema *schema = path->schema;
  xs_string step = path->steps[level];
  bool *elements = new_flags(arena, schema->element_count), is_declared = false;
  if (!elements) return xs_fail_memory(error);
  path->elements[level] = elements;
  for (uint32_t i = 0; i < schema->element_count; i++) {
    bool is_named = xs_step_names(step, &schema->elements[i].name);
    elements[i] = is_named && (!path->is_absolute || level + 1 < path->step_count || schema->elements[i].is_root);
    is_declared |= is_named;
  }
  if (is_declared) return true;
  xs_near_name near = {0};
  for (uint32_t i = 0; i < schema->element_count; i++) xs_weigh_name(&near, step, schema->elements[i].name.local);
  xs_fail(error, XS_INVALID, "record", NULL, "the schema has no element \"%S\"", step);
  xs_add_near_name(error, &near);
  return false;
}

static bool split_record_path(xs_record_path *path, xs_string text, xs_error *error) {
  path->is_absolute = text.size && *text.data == '/';
  xs_string rest = xs_span(text.data + path->is_absolute, xs_end(text)), step;
  while (xs_cut_step(&rest, &step)) {
    if (path->step_count == XS_MOST_STEPS)
      return xs_fail(error, XS_INVALID, "record", NULL, "the path %S has over %u steps", text, (uint64_t)XS_MOST_STEPS);
    memmove(path->steps + 1, path->steps, path->step_count++ * sizeof step);
    path->steps[0] = step;
  }
  return true;
}

static bool list_record_ids(xs_record_path *path, xs_arena *arena) {
  const xs_schema *schema = path->schema;
  xs_id *next = xs_arena_take(arena, (schema->element_count + 1) * sizeof *next);
  if (!next) return false;
  path->ids = next;
  for (uint32_t i = 0; i < schema->element_count; i++)
    if (path->elements[0][i]) *next++ = schema->elements[i].id;
  *next = 0;
  return true;
}

bool xs_find_records(xs_record_path *path, xs_arena *arena, const xs_schema *schema, const char *text,
                     xs_error *error) {
  xs_string kept = xs_str(text ? text : "");
  *path = (xs_record_path){.schema = schema};
  if (!xs_arena_copy(arena, &kept)) return xs_fail_memory(error);
  if (!split_record_path(path, kept, error)) return false;
  for (; path->level_count < path->step_count; path->level_count++)
    if (!flag_named_elements(path, arena, path->level_count, error)) return false;
  for (size_t level = path->step_count; level > 1; level--)
    if (!keep_children(path, arena, level - 2)) return xs_fail_memory(error);
  if (!list_record_ids(path, arena)) return xs_fail_memory(error);
  return *path->ids || xs_fail(error, XS_INVALID, "record", NULL, "the schema has no element at %S", kept);
}

bool xs_is_on_path(const xs_record_path *path, const xs_record *record) {
  for (size_t level = 1; level < path->step_count; level++) {
    const xs_name *name = xs_record_parent(record, level).name;
    if (!name || !xs_step_names(path->steps[level], name)) return false;
  }
  return !path->is_absolute || !xs_record_parent(record, path->step_count).name;
}

typedef struct holder_search {
  const xs_record_path *path;
  xs_heap *heap;
  size_t level;
  xs_buffer *types;
} holder_search;

static bool list_holder(void *user, const xs_type *type) {
  holder_search *search = user;
  return !holds_one_of(search->path->schema, type, search->path->elements[search->level - 1]) ||
         xs_add_pointer_once(search->heap, search->types, type);
}

bool xs_types_at_level(xs_record_path *path, xs_arena *arena, size_t level, xs_buffer *types) {
  const xs_schema *schema = path->schema;
  for (; path->level_count <= level; path->level_count++) {
    path->elements[path->level_count] = parents_of(schema, arena, path->elements[path->level_count - 1]);
    if (!path->elements[path->level_count]) return false;
  }
  if (level)
    return each_type_of(schema, arena, path->elements[level], list_holder,
                        &(holder_search){path, arena->heap, level, types});
  for (uint32_t i = 0; i < schema->element_count; i++)
    for (xs_own_types own = xs_first_own_type(&schema->elements[i]); own.type; xs_next_own_type(&own))
      if (path->elements[0][i] && !xs_add_pointer_once(arena->heap, types, own.type)) return false;
  return true;
}

bool xs_takes_level(const xs_record_path *path, const xs_state *state, size_t level) {
  return takes_one_of(path->schema, state, path->elements[level]);
}

const bool *xs_record_holders(const xs_record_path *path, xs_arena *arena) {
  const xs_schema *schema = path->schema;
  bool *holders = new_flags(arena, schema->element_count);
  const bool *added = path->elements[0];
  for (bool grows = holders != NULL; grows;) {
    grows = false;
    for (uint32_t i = 0; i < schema->element_count; i++) {
      grows |= added[i] && !holders[i];
      holders[i] |= added[i];
    }
    added = parents_of(schema, arena, holders);
    if (!added) return NULL;
  }
  return holders;
}
