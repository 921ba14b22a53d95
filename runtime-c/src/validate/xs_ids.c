/* IDs, which are unique in a document, and the references to them. SPDX-License-Identifier: MIT-0 */
#include "xs_ids.h"

#include "xs_places.h"
#include "xs_report.h"

uint32_t xs_id_owner_of(xs_validator *validator, xs_frame *frame) {
  if (!(frame->flags & XS_FRAME_OWNS_IDS)) frame->id_owner = validator->id_owner_count++ | UINT32_C(1) << 31;
  frame->flags |= XS_FRAME_OWNS_IDS;
  return frame->id_owner;
}

/* In XSD 1.1 an ID that is an element's value names that element's parent, so the root's names nothing. */
bool xs_define_id(xs_validator *validator, xs_string id, const char *at, const char *source) {
  if (validator->checks_only_records) return true;
  uint32_t owner = XS_SOME_OWNER;
  if (xs_is_xsd11(validator->schema)) {
    xs_frame *named = validator->attribute ? validator->frame : validator->frame->parent;
    if (!named->parent) return true;
    owner = xs_id_owner_of(validator, named);
  }
  xs_id_entry *found = xs_map_add(validator->heap, &validator->ids, id, sizeof *found);
  if (!found) return xs_out_of_memory(validator);
  if (found->owner && (owner == XS_SOME_OWNER || owner != found->owner))
    return xs_invalid(validator, "duplicate-id", at, source, "the ID \"%(%S%)\" is already in use", id);
  found->owner = owner;
  validator->document.has_ids = true;
  return true;
}

bool xs_refer_to_id(xs_validator *validator, xs_string id, const char *at) {
  if (validator->checks_only_records) return true;
  xs_id_entry *found = xs_map_add(validator->heap, &validator->ids, id, sizeof *found);
  if (!found) return xs_out_of_memory(validator);
  if (found->owner || found->first_reference) return true;
  if (!xs_keep_place(validator, at)) return xs_out_of_memory(validator);
  found->first_reference = xs_place_count(validator);
  return true;
}

static const xs_simple *member_of(const xs_simple *type, const xs_value *value) {
  return type->kind == XS_UNION ? type->members[value->member - 1]->simple : type;
}

static bool note_atom(xs_validator *validator, const xs_subject *subject, const xs_simple *type, xs_string id) {
  if (type->syntax == XS_SYNTAX_ID) return xs_define_id(validator, id, subject->at, subject->source);
  if (type->syntax == XS_SYNTAX_ENTITY && xs_is_xsd11(validator->schema) &&
      !xs_names_entity(validator, id)) /* a default */
    return xs_report_fault(validator, subject, &(xs_fault){.kind = XS_FAULT_ENTITY, .type = type, .text = id});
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
    if (found->owner) continue;
    xs_position position = xs_position_of_place(validator, found->first_reference - 1);
    xs_error *error = xs_begin_invalid(validator, "idref", NULL, NULL);
    error->position = position;
    xs_error_add(error, "no element has the ID \"%(%S%)\"", id);
    if (!xs_recover(validator)) return false;
  }
  validator->places.size = validator->located_places = 0;
  return true;
}
