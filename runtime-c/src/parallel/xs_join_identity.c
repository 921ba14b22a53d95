/* Joins a run's IDs and keys to the document's. A clash makes the true parser read the run itself, and so report the
   error in its place. SPDX-License-Identifier: MIT-0 */
#include "xs_ids.h"
#include "xs_key_tables.h"
#include "xs_places.h"
#include "xs_selectors.h"
#include "xs_split.h"

/* Whether the run has been read under the constraints that hold here */

static uint32_t node_in_its_tree(const xs_validator *validator, uint32_t node) {
  return node - xs_selector_node_at(&validator->keys.automaton.selectors, node)->root;
}

/* Two parsers with the same scopes pick the same below two frames that have the same threads, whatever lies between. */
static bool watch_alike(const xs_validator *validator, const xs_validator *worker) {
  const xs_key_state *own = xs_watching_state(validator->frame), *guessed = xs_watching_state(worker->frame);
  if (!own || !guessed) return !own && !guessed;
  if (own->selector_count != guessed->selector_count || own->field_count != guessed->field_count) return false;
  for (uint32_t i = 0; i < own->selector_count; i++)
    if (own->selectors[i].scope != guessed->selectors[i].scope ||
        node_in_its_tree(validator, own->selectors[i].node) != node_in_its_tree(worker, guessed->selectors[i].node))
      return false;
  return !memcmp(own->fields, guessed->fields, own->field_count * sizeof *own->fields);
}

static bool has_same_constraints(const xs_validator *validator, const xs_validator *worker) {
  const xs_keys *own = &validator->keys, *guessed = &worker->keys;
  if (own->scope_count != guessed->scope_count) return false;
  for (size_t i = 0; i < own->scope_count; i++)
    if (xs_scope_at(own, i)->element != xs_scope_at(guessed, i)->element) return false;
  for (uint32_t height = 1; height <= guessed->slot_count; height++)
    if (xs_slot_at(guessed, height)->is_filled) return false; /* the run holds a field of an element around it */
  return watch_alike(validator, worker);
}

/* Whether its values go in with no error */

static bool ids_fit(const xs_validator *validator, const xs_validator *worker) {
  xs_string id;
  for (size_t cursor = 0; cursor < worker->ids.entries.size;) {
    const xs_id_entry *entry = xs_map_next(&worker->ids, &cursor, &id);
    const xs_id_entry *known = entry->owner ? xs_map_find_from(&validator->ids, &worker->ids, entry) : NULL;
    if (known && known->owner) return false;
  }
  return true;
}

static bool tuples_fit(const xs_scope *scope, const xs_scope *run) {
  xs_string tuple;
  xs_map_prefetch_from(&scope->tuples, &run->tuples);
  for (size_t cursor = 0; cursor < run->tuples.entries.size;) {
    const uint32_t *first = xs_map_next(&run->tuples, &cursor, &tuple);
    const uint32_t *known = *first ? xs_map_find_from(&scope->tuples, &run->tuples, first) : NULL;
    for (uint32_t link = known ? *first : 0; link; link = xs_linked_member(run, link)->next) {
      const xs_key_member *member = xs_linked_member(run, link);
      if (member->origins & xs_origins_of(scope, known, member->key) & XS_KEY_OWN) return false;
    }
  }
  return true;
}

bool xs_identities_fit(const xs_validator *validator, const xs_guess *guess) {
  const xs_validator *worker = guess->validator;
  if (!has_same_constraints(validator, worker) || !ids_fit(validator, worker)) return false;
  for (size_t i = 0; i < worker->keys.scope_count; i++)
    if (!tuples_fit(xs_scope_at(&validator->keys, i), xs_scope_at(&worker->keys, i))) return false;
  return true;
}

/* Putting them in */

/* A run's place becomes the document's only if a reference still needs it. That sets its keeper anew. */
static void release_places(const xs_validator *worker) {
  for (uint32_t i = 0; i < xs_place_count(worker); i++) xs_place_at(worker, i)->keeper = XS_UNKEPT;
}

static void need_place(const xs_validator *worker, uint32_t number, uint32_t keeper) {
  xs_late_place *place = xs_place_at(worker, number);
  if (keeper < place->keeper) place->keeper = keeper;
}

/* Leaves in each of the run's places that is needed, as its keeper, the number that it has now. */
static bool adopt_places(xs_validator *validator, const xs_guess *guess) {
  for (uint32_t i = 0; i < xs_place_count(guess->validator); i++) {
    xs_late_place *run = xs_place_at(guess->validator, i);
    if (run->keeper == XS_UNKEPT) continue;
    xs_position position = run->at ? (xs_position){0} : xs_position_in_document(validator, guess, run->position);
    xs_late_place *place = xs_push_place(validator, run->at, run->keeper);
    if (!place) return false;
    place->position = position;
    run->keeper = xs_place_count(validator) - 1;
  }
  return true;
}

/* An entry of the run keeps its `first_reference` only if that is the document's first too. */
static bool adopt_ids(xs_validator *validator, const xs_validator *worker) {
  xs_string id;
  for (size_t cursor = 0; cursor < worker->ids.entries.size;) {
    xs_id_entry *entry = xs_map_next(&worker->ids, &cursor, &id);
    xs_id_entry *known = xs_map_add_from(validator->heap, &validator->ids, &worker->ids, entry);
    if (!known) return false;
    bool names_parent = worker->frame->flags & XS_FRAME_OWNS_IDS && entry->owner == worker->frame->id_owner;
    if (entry->owner) known->owner = names_parent ? xs_id_owner_of(validator, validator->frame) : XS_SOME_OWNER;
    if (known->owner || known->first_reference) entry->first_reference = 0;
    if (entry->first_reference) need_place(worker, entry->first_reference - 1, 0);
  }
  return true;
}

static void point_ids_at_places(xs_validator *validator, const xs_validator *worker) {
  xs_string id;
  for (size_t cursor = 0; worker->places.size && cursor < worker->ids.entries.size;) {
    const xs_id_entry *entry = xs_map_next(&worker->ids, &cursor, &id);
    xs_id_entry *known = entry->first_reference ? xs_map_find_from(&validator->ids, &worker->ids, entry) : NULL;
    if (known) known->first_reference = xs_place_at(worker, entry->first_reference - 1)->keeper + 1;
  }
}

/* Leaves in each of the run's tuples, in place of its link, the number that it has now. */
static bool adopt_tuples(xs_heap *heap, xs_scope *scope, const xs_scope *run) {
  xs_string tuple;
  for (size_t cursor = 0; cursor < run->tuples.entries.size;) {
    uint32_t *first = xs_map_next(&run->tuples, &cursor, &tuple);
    uint32_t *known = xs_map_add_from(heap, &scope->tuples, &run->tuples, first);
    if (!known) return false;
    for (uint32_t link = *first; link; link = xs_linked_member(run, link)->next) {
      xs_key_member *member = xs_add_member(heap, scope, known, xs_linked_member(run, link)->key);
      if (!member) return false;
      xs_add_origins(member, xs_linked_member(run, link)->origins);
    }
    *first = xs_map_number_of(&scope->tuples, known);
  }
  return true;
}

/* Leaves the run only the references that still find no key. */
static void resolve_references(const xs_validator *validator, const xs_validator *worker, size_t index) {
  const xs_scope *scope = xs_scope_at(&validator->keys, index);
  xs_scope *run = xs_scope_at(&worker->keys, index);
  xs_key_reference *references = XS_ITEMS(xs_key_reference, run->references);
  size_t kept = 0;
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_key_reference, run->references); i++) {
    xs_key_reference reference = references[i];
    reference.tuple = *(const uint32_t *)xs_map_value(&run->tuples, reference.tuple);
    if (xs_origins_of(scope, xs_map_value(&scope->tuples, reference.tuple), reference.identity->key) & XS_KEY_OWN)
      continue;
    need_place(worker, reference.place, (uint32_t)index + 1);
    references[kept++] = reference;
  }
  run->references.size = kept * sizeof *references;
}

static bool adopt_references(const xs_validator *validator, const xs_validator *worker, size_t index) {
  xs_scope *scope = xs_scope_at(&validator->keys, index);
  const xs_scope *run = xs_scope_at(&worker->keys, index);
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_key_reference, run->references); i++) {
    xs_key_reference reference = XS_ITEMS(xs_key_reference, run->references)[i];
    xs_string shown = {run->shown.data + reference.shown_start, reference.shown_size};
    reference.place = xs_place_at(worker, reference.place)->keeper;
    reference.shown_start = scope->shown.size;
    if (!xs_buffer_append(validator->heap, &scope->shown, shown) ||
        !xs_buffer_append(validator->heap, &scope->references, XS_BYTES_OF(reference)))
      return false;
  }
  return true;
}

bool xs_adopt_identities(xs_validator *validator, const xs_guess *guess) {
  const xs_validator *worker = guess->validator;
  release_places(worker);
  bool adopted = adopt_ids(validator, worker);
  for (size_t i = 0; adopted && i < worker->keys.scope_count; i++) {
    adopted = adopt_tuples(validator->heap, xs_scope_at(&validator->keys, i), xs_scope_at(&worker->keys, i));
    if (adopted) resolve_references(validator, worker, i);
  }
  adopted = adopted && adopt_places(validator, guess);
  if (adopted) point_ids_at_places(validator, worker);
  for (size_t i = 0; adopted && i < worker->keys.scope_count; i++) adopted = adopt_references(validator, worker, i);
  return adopted || xs_out_of_memory(validator);
}
