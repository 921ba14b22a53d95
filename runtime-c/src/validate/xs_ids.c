/* IDs, which are unique in a document, and the references to them. SPDX-License-Identifier: MIT-0 */
#include "xs_ids.h"

#include "xs_places.h"
#include "xs_report.h"

bool xs_define_id(xs_validator *validator, xs_string id, const char *at, const char *source) {
  if (validator->checks_only_records) return true;
  xs_id_entry *found = xs_map_add(validator->heap, &validator->ids, id, sizeof *found);
  if (!found) return xs_out_of_memory(validator);
  if (found->defined)
    return xs_invalid(validator, "duplicate-id", at, source, "the ID \"%(%S%)\" is already in use", id);
  found->defined = validator->document.has_ids = true;
  return true;
}

bool xs_refer_to_id(xs_validator *validator, xs_string id, const char *at) {
  if (validator->checks_only_records) return true;
  xs_id_entry *found = xs_map_add(validator->heap, &validator->ids, id, sizeof *found);
  if (!found) return xs_out_of_memory(validator);
  if (found->defined || found->first_reference) return true;
  if (!xs_keep_place(validator, at)) return xs_out_of_memory(validator);
  found->first_reference = xs_place_count(validator);
  return true;
}

static const xs_simple *member_of(const xs_simple *type, const xs_value *value) {
  return type->kind == XS_UNION ? type->members[value->member - 1]->simple : type;
}

static bool note_atom(xs_validator *validator, const xs_subject *subject, const xs_simple *type, xs_string id) {
  if (type->syntax == XS_SYNTAX_ID) return xs_define_id(validator, id, subject->at, subject->source);
  return type->syntax != XS_SYNTAX_IDREF || xs_refer_to_id(validator, id, subject->at);
}

bool xs_note_ids(xs_validator *validator, const xs_subject *subject, const xs_value *value) {
  const xs_simple *type = member_of(subject->type, value);
  if (type->kind != XS_LIST) return note_atom(validator, subject, type, value->text);
  for (const xs_value *item = value->list.items; item < value->list.items + value->list.count; item++)
    if (!note_atom(validator, subject, member_of(type->item, item), item->text)) return false;
  return true;
}

bool xs_check_references(xs_validator *validator) {
  xs_string id;
  validator->reference_era++;
  for (size_t cursor = 0; validator->places.size && cursor < validator->ids.entries.size;) {
    const xs_id_entry *found = xs_map_next(&validator->ids, &cursor, &id);
    if (found->defined) continue;
    xs_position position = xs_position_of_place(validator, found->first_reference - 1);
    xs_error *error = xs_begin_invalid(validator, "idref", NULL, NULL);
    error->position = position;
    xs_error_add(error, "no element has the ID \"%(%S%)\"", id);
    if (!xs_recover(validator)) return false;
  }
  validator->places.size = validator->located_places = 0;
  return true;
}
