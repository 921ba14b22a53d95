/* Takes the records on a path from a parser, and tells the valid ones from the others. SPDX-License-Identifier: MIT-0
 */
#include "xs_record_source.h"

#include "xs_parser.h"
#include "xs_walk.h"

bool xs_record_source_start(xs_record_source *source, const xs_schema *schema, const char *record, xs_take_record *take,
                            void *user) {
  source->arena.heap = &source->heap;
  source->take = take;
  source->user = user;
  if (schema->mode != XS_OBJECTS)
    return xs_fail(&source->error, XS_INVALID, "record", NULL, "the schema is not of --mode objects");
  return xs_find_records(&source->path, &source->arena, schema, record, &source->error);
}

void xs_record_source_release(xs_record_source *source) { xs_arena_free(&source->arena); }

static bool remember_error(void *user, const xs_error *error) {
  xs_record_source *source = user;
  snprintf(source->recent_errors[source->error_count++ % XS_SHOWN_ERRORS], XS_ERROR_LINE_SIZE, "%llu:%llu: %s (at %s)",
           (unsigned long long)error->position.line, (unsigned long long)error->position.column, error->message,
           error->path);
  return !source->given.on_error || source->given.on_error(source->given.user, error);
}

static bool pass_skipped_name(void *user, const xs_skipped *skipped) {
  xs_record_source *source = user;
  return source->given.on_skip(source->given.user, skipped);
}

static XS_NOINLINE bool take_invalid_record(xs_record_source *source, const xs_record *record) {
  char text[(XS_SHOWN_ERRORS + 1) * XS_ERROR_LINE_SIZE];
  size_t shown = record->error_count < XS_SHOWN_ERRORS ? record->error_count : XS_SHOWN_ERRORS, size = 0;
  if (shown < record->error_count)
    size = (size_t)snprintf(text, sizeof text, "after %llu more:\n", (unsigned long long)(record->error_count - shown));
  for (size_t i = source->error_count - shown; i < source->error_count; i++)
    size += (size_t)snprintf(text + size, sizeof text - size, "%s\n", source->recent_errors[i % XS_SHOWN_ERRORS]);
  return source->take(source->user, record, (xs_string){text, size - 1});
}

/* Whether the walk stands at a record. The steps above its root count as met, which errs on the side of an error. */
static bool is_nested_record(const xs_record_path *path, const xs_walk *walk, const xs_part *part) {
  if (part->kind != XS_PART_START && part->kind != XS_PART_LEAF) return false;
  size_t open = XS_ITEM_COUNT(xs_struct_cursor, walk->stack) - (part->kind == XS_PART_START);
  if (!open || !xs_step_names(path->steps[0], part->name)) return false;
  for (size_t level = 1; level < path->step_count && level <= open; level++)
    if (!xs_step_names(path->steps[level], XS_ITEMS(xs_struct_cursor, walk->stack)[open - level].name)) return false;
  return !path->is_absolute || open < path->step_count;
}

/* The parser knows records by their declarations, so it also hands over those that stand elsewhere, with all inside. */
static XS_NOINLINE bool pass_other_element(xs_record_source *source, const xs_record *record) {
  xs_walk walk = xs_walk_from(record->element, xs_results_of(record->parser), &source->heap);
  xs_part part;
  bool holds_record = false;
  while (!holds_record && xs_walk_next(&walk, &part)) holds_record = is_nested_record(&source->path, &walk, &part);
  xs_walk_free(&walk);
  if (walk.failed) return xs_fail_memory(&source->error);
  return !holds_record ||
         xs_fail(&source->error, XS_INVALID, "record", NULL,
                 "a record stands inside another <%S>; take the outer one as the record", record->element.name->local);
}

static bool sort_record(void *user, const xs_record *record) {
  xs_record_source *source = user;
  if (!xs_is_on_path(&source->path, record)) return pass_other_element(source, record);
  return record->error_count ? take_invalid_record(source, record) : source->take(source->user, record, (xs_string){0});
}

void xs_record_source_attach(xs_record_source *source, xs_options *options) {
  source->given = *options;
  options->user = source;
  options->on_event = NULL;
  options->on_record = sort_record;
  options->records = source->path.ids;
  options->record_names = NULL;
  if (options->on_error || options->invalid_records) options->on_error = remember_error;
  if (options->on_skip) options->on_skip = pass_skipped_name;
}
