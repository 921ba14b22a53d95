/* Joins a run's IDs and keys to the document's. A clash makes the true parser read the run itself, and so report the
   error in its place. SPDX-License-Identifier: MIT-0 */
#include "xs_ids.h"
#include "xs_key_tables.h"
#include "xs_report.h"
#include "xs_split.h"

static bool ids_fit(const xs_validator *validator, const xs_parser *worker) {
  size_t cursor = 0;
  xs_string id;
  for (const xs_id_entry *entry = NULL; (entry = xs_map_next(&worker->reader.validator.ids, &cursor, &id)) != NULL;) {
    const xs_id_entry *known = entry->defined ? xs_map_find(validator->heap, &validator->ids, id) : NULL;
    if (known && known->defined) return false;
  }
  return true;
}

/* Under the same declarations, both parsers have the same tables, scopes and selections open, in the same order. */
static bool has_same_ancestors(const xs_frame *frame, const xs_frame *guessed_parent) {
  for (; frame->parent && frame->element == guessed_parent->element; frame = frame->parent)
    guessed_parent = guessed_parent->parent;
  return !frame->parent && !guessed_parent->parent;
}

static bool keys_fit(const xs_validator *validator, const xs_parser *worker) {
  if (!validator->keys.scope_count && !worker->reader.validator.keys.scope_count) return true;
  if (validator->frame->depth != worker->reader.guessed_parent->depth ||
      !has_same_ancestors(validator->frame, worker->reader.guessed_parent))
    return false;
  for (size_t i = 0; i < worker->reader.validator.keys.selection_count; i++)
    if (xs_selection_at(&worker->reader.validator.keys, i)->fields.size) return false;
  for (size_t i = 0; i < worker->reader.validator.keys.table_count; i++) {
    xs_string key;
    for (size_t cursor = 0; xs_map_next(&xs_table_at(&worker->reader.validator.keys, i)->own, &cursor, &key);)
      if (xs_map_find(validator->heap, &xs_table_at(&validator->keys, i)->own, key)) return false;
  }
  return true;
}

bool xs_identities_fit(const xs_validator *validator, const xs_guess *guess) {
  return ids_fit(validator, guess->parser) && keys_fit(validator, guess->parser);
}

/* A worker counts from its run's first byte. */
static xs_position in_document(xs_validator *validator, const xs_guess *guess, xs_position within) {
  xs_position start = xs_locate(validator, guess->start);
  return (xs_position){start.offset + within.offset, start.line + within.line - 1,
                       within.line == 1 ? start.column + within.column - 1 : within.column};
}

static bool adopt_ids(xs_validator *validator, const xs_guess *guess) {
  size_t cursor = 0;
  xs_string id;
  for (const xs_id_entry *entry = NULL; (entry = xs_map_next(&guess->validator->ids, &cursor, &id)) != NULL;) {
    xs_id_entry *known = xs_map_add(validator->heap, &validator->ids, id, sizeof *known);
    if (!known) return false;
    known->defined |= entry->defined;
    if (!known->defined && !known->first_reference.line)
      known->first_reference = in_document(validator, guess, entry->first_reference);
  }
  return true;
}

static bool adopt_table(xs_heap *heap, xs_key_table *table, const xs_key_table *run) {
  xs_string key;
  for (size_t cursor = 0; xs_map_next(&run->own, &cursor, &key);)
    if (!xs_map_add(heap, &table->own, key, 0)) return false;
  const xs_key_presence *presence = NULL;
  for (size_t cursor = 0; (presence = xs_map_next(&run->inherited, &cursor, &key)) != NULL;) {
    xs_key_presence *known = xs_map_add(heap, &table->inherited, key, sizeof *known);
    if (!known) return false;
    *known = *known == XS_KEY_ABSENT ? *presence : XS_KEY_CONFLICT;
  }
  return true;
}

static bool adopt_references(xs_validator *validator, const xs_guess *guess, xs_scope *scope, const xs_scope *run) {
  for (const xs_key_entry *reference = NULL; (reference = xs_next_key_entry(&run->references, reference)) != NULL;) {
    if (xs_map_find(validator->heap, &xs_table_at(&validator->keys, scope->table)->own, xs_key_of(reference))) continue;
    xs_key_entry *kept = xs_buffer_push(validator->heap, &scope->references, xs_key_entry_size(reference));
    if (!kept) return false;
    memcpy(kept, reference, xs_key_entry_size(reference));
    kept->position = in_document(validator, guess, reference->position);
  }
  return true;
}

bool xs_adopt_identities(xs_validator *validator, const xs_guess *guess) {
  const xs_keys *run = &guess->validator->keys;
  bool adopted = adopt_ids(validator, guess);
  for (size_t i = 0; adopted && i < run->table_count; i++)
    adopted = adopt_table(validator->heap, xs_table_at(&validator->keys, i), xs_table_at(run, i));
  for (size_t i = 0; adopted && i < run->scope_count; i++)
    adopted = adopt_references(validator, guess, xs_scope_at(&validator->keys, i), xs_scope_at(run, i));
  return adopted || xs_out_of_memory(validator);
}
