/* Joins a run's IDs and keys to the document's. A clash makes the true parser read the run itself, and so report the
   error in its place. SPDX-License-Identifier: MIT-0 */
#include "xs_ids.h"
#include "xs_key_tables.h"
#include "xs_report.h"
#include "xs_split.h"

static bool ids_fit(const xs_parser *parser, const xs_parser *worker) {
  size_t cursor = 0;
  xs_string id;
  for (const xs_id_entry *entry = NULL; (entry = xs_map_next(&worker->ids, &cursor, &id)) != NULL;) {
    const xs_id_entry *known = entry->defined ? xs_map_find(&parser->heap, &parser->ids, id) : NULL;
    if (known && known->defined) return false;
  }
  return true;
}

/* Under the same declarations, both parsers have the same tables, scopes and selections open, in the same order. */
static bool has_same_ancestors(const xs_frame *frame, const xs_frame *floor) {
  for (; frame->parent && frame->element == floor->element; frame = frame->parent) floor = floor->parent;
  return !frame->parent && !floor->parent;
}

static bool keys_fit(const xs_parser *parser, const xs_parser *worker) {
  if (!parser->keys.scope_count && !worker->keys.scope_count) return true;
  if (parser->frame->depth != worker->floor->depth || !has_same_ancestors(parser->frame, worker->floor)) return false;
  for (size_t i = 0; i < worker->keys.selection_count; i++)
    if (xs_selection_at(&worker->keys, i)->fields.size) return false;
  for (size_t i = 0; i < worker->keys.table_count; i++) {
    xs_string key;
    for (size_t cursor = 0; xs_map_next(&xs_table_at(&worker->keys, i)->own, &cursor, &key);)
      if (xs_map_find(&parser->heap, &xs_table_at(&parser->keys, i)->own, key)) return false;
  }
  return true;
}

bool xs_identities_fit(const xs_parser *parser, const xs_guess *guess) {
  return ids_fit(parser, guess->parser) && keys_fit(parser, guess->parser);
}

/* A worker counts from its run's first byte. */
static xs_position in_document(xs_parser *parser, const xs_guess *guess, xs_position within) {
  xs_position start = xs_locate(parser, guess->start);
  return (xs_position){start.offset + within.offset, start.line + within.line - 1,
                       within.line == 1 ? start.column + within.column - 1 : within.column};
}

static bool adopt_ids(xs_parser *parser, const xs_guess *guess) {
  size_t cursor = 0;
  xs_string id;
  for (const xs_id_entry *entry = NULL; (entry = xs_map_next(&guess->parser->ids, &cursor, &id)) != NULL;) {
    xs_id_entry *known = xs_map_add(&parser->heap, &parser->ids, id, sizeof *known);
    if (!known) return false;
    known->defined |= entry->defined;
    if (!known->defined && !known->first_reference.line)
      known->first_reference = in_document(parser, guess, entry->first_reference);
  }
  return true;
}

static bool adopt_table(xs_heap *heap, xs_key_table *table, const xs_key_table *run) {
  xs_string key;
  for (size_t cursor = 0; xs_map_next(&run->own, &cursor, &key);)
    if (!xs_map_add(heap, &table->own, key, 0)) return false;
  const xs_standing *standing = NULL;
  for (size_t cursor = 0; (standing = xs_map_next(&run->inherited, &cursor, &key)) != NULL;) {
    xs_standing *known = xs_map_add(heap, &table->inherited, key, sizeof *known);
    if (!known) return false;
    *known = *known == XS_KEY_ABSENT ? *standing : XS_KEY_CONFLICT;
  }
  return true;
}

static bool adopt_references(xs_parser *parser, const xs_guess *guess, xs_scope *scope, const xs_scope *run) {
  for (const xs_key_record *reference = NULL; (reference = xs_next_record(&run->references, reference)) != NULL;) {
    if (xs_map_find(&parser->heap, &xs_table_at(&parser->keys, scope->table)->own, xs_key_of(reference))) continue;
    xs_key_record *kept = xs_buffer_push(&parser->heap, &scope->references, xs_key_record_size(reference));
    if (!kept) return false;
    memcpy(kept, reference, xs_key_record_size(reference));
    kept->position = in_document(parser, guess, reference->position);
  }
  return true;
}

bool xs_adopt_identities(xs_parser *parser, const xs_guess *guess) {
  const xs_keys *run = &guess->parser->keys;
  bool adopted = adopt_ids(parser, guess);
  for (size_t i = 0; adopted && i < run->table_count; i++)
    adopted = adopt_table(&parser->heap, xs_table_at(&parser->keys, i), xs_table_at(run, i));
  for (size_t i = 0; adopted && i < run->scope_count; i++)
    adopted = adopt_references(parser, guess, xs_scope_at(&parser->keys, i), xs_scope_at(run, i));
  return adopted || xs_out_of_memory(parser);
}
