/* What the checker counts as it goes, to say at the end what it has left out. SPDX-License-Identifier: MIT-0 */
#include "xs_check.h"
#include "xs_near_name.h"
#include "xs_records.h"

/* Keeps the memory bounded, and the report readable. */
enum { MOST_COUNTED_NAMES = 1000 };

void xs_count_skipped(xs_tally *tally, const xs_skipped *skipped) {
  xs_error label; /* which has the name escaped and cut as in any message */
  xs_error_begin(&label, XS_INVALID, "", NULL);
  xs_error_add(&label, skipped->is_attribute ? "attribute %N" : "element <%N>", skipped->name);
  xs_string key = xs_str(label.message);
  xs_skip_count *entry = xs_map_find(&tally->heap, &tally->skipped, key);
  if (!entry && tally->skipped.count < MOST_COUNTED_NAMES)
    entry = xs_map_add(&tally->heap, &tally->skipped, key, sizeof *entry);
  if (!entry) entry = &tally->others;
  if (!entry->count++) *entry = (xs_skip_count){1, skipped->line, skipped->column};
}

static void print_skip_count(const char *path, xs_string what, const xs_skip_count *entry) {
  fprintf(stderr, "%s:%llu:%llu: warning: skipped %.*s %llu time%s\n", path, (unsigned long long)entry->line,
          (unsigned long long)entry->column, XS_PRINT(what), (unsigned long long)entry->count,
          entry->count == 1 ? "" : "s");
}

void xs_report_skipped(xs_tally *tally, const char *path) {
  size_t cursor = 0;
  xs_string label;
  for (size_t i = 0; i < tally->skipped.count; i++) {
    const xs_skip_count *entry = xs_map_next(&tally->skipped, &cursor, &label);
    print_skip_count(path, label, entry);
  }
  if (tally->others.count) print_skip_count(path, XS_STR("further names"), &tally->others);
  tally->others.count = 0;
  xs_map_free(&tally->heap, &tally->skipped);
}

void xs_count_record(xs_tally *tally, const char *const *names, const xs_name *found) {
  for (size_t i = 0; names[i]; i++) tally->was_found[i] = tally->was_found[i] || xs_has_record_name(found, names[i]);
}

typedef struct record_search {
  const char *name;
  bool wants_nearest, is_declared, has_wildcard;
  xs_near_name nearest;
} record_search;

static void weigh_element(record_search *search, const xs_element *element) {
  search->is_declared |= xs_has_record_name(&element->name, search->name);
  search->has_wildcard |= element->type == &xs_any_type;
  if (!search->wants_nearest) return;
  const char *brace = strrchr(search->name, '}');
  xs_weigh_name(&search->nearest, xs_str(brace ? brace + 1 : search->name), element->name.local);
}

static record_search search_declarations(const xs_schema *schema, const char *name, bool wants_nearest) {
  record_search search = {.name = name, .wants_nearest = wants_nearest, .has_wildcard = !schema->validates};
  for (uint32_t i = 0; i < schema->global_element_count; i++)
    weigh_element(&search, schema->global_elements[i].element);
  for (uint32_t t = 0; schema->validates && !search.is_declared && t < schema->type_count; t++) {
    for (uint32_t s = 0; s < schema->types[t].state_count; s++) {
      const xs_state *state = &schema->types[t].states[s];
      search.has_wildcard |= state->wildcard != NULL;
      for (uint32_t i = 0; i < state->candidate_count; i++) weigh_element(&search, state->candidates[i].element);
    }
  }
  return search;
}

/* To weigh every name of a large schema takes longer than a parse, so that is done only for one that is not there. */
static record_search search_schema(const xs_schema *schema, const char *name) {
  record_search search = search_declarations(schema, name, false);
  return search.is_declared ? search : search_declarations(schema, name, true);
}

static void print_unknown_record(const char *program, const char *label, const record_search *search, const char *why) {
  fprintf(stderr, "%s: %s: %s is no element of the schema%s", program, label, search->name, why);
  if (search->nearest.name.size) fprintf(stderr, "; did you mean %.*s?", XS_PRINT(search->nearest.name));
  fputc('\n', stderr);
}

bool xs_check_record_name(const xs_schema *schema, const char *program, const char *name) {
  record_search search = search_schema(schema, name);
  if (search.is_declared || search.has_wildcard) return true;
  print_unknown_record(program, "error", &search, ": --records takes local or {namespace}local");
  return false;
}

void xs_report_unknown_records(const xs_tally *tally, const xs_schema *schema, const char *program,
                               const char *const *names) {
  for (size_t i = 0; names[i]; i++) {
    record_search search = search_schema(schema, names[i]);
    if (!tally->was_found[i] && !search.is_declared)
      print_unknown_record(program, "warning", &search, ", and no record had that name");
  }
}
