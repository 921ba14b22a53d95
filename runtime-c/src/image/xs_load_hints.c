/* Decides what the table loop may take and what it tries first, as plan/TableRules.java and emit/ModelRows.java do for
   generated tables. The loader has made every row that is changed here. SPDX-License-Identifier: MIT-0 */
#include "xs_loader.h"

/* The table loop searches a larger substitution group, and does not try each name. */
enum { MOST_TRIED_NAMES = 16 };

static bool has_same_members(const xs_simple *a, const xs_simple *b) {
  if (a->member_count != b->member_count) return false;
  for (uint32_t i = 0; i < a->member_count; i++)
    if (a->members[i] != b->members[i]) return false;
  return true;
}

static bool has_same_c_type(xs_loader *loader, const xs_simple *a, const xs_simple *b) {
  if (a == b) return true;
  xs_spend(loader, a->member_count);
  return a->kind == b->kind && a->size == b->size && a->is_signed == b->is_signed && a->names == b->names &&
         a->item == b->item && (a->kind != XS_UNION || has_same_members(a, b));
}

static bool builds_structs(const xs_loader *loader) { return loader->schema->mode == XS_OBJECTS; }

static bool can_store(xs_loader *loader, const xs_simple *value, const xs_field *field) {
  return !value->needs_document && (!builds_structs(loader) || (field->form != XS_FORM_ANY &&
                                                                has_same_c_type(loader, value, field->type->simple)));
}

static bool is_zero_default(const xs_attribute_use *use) {
  const xs_value *value = use->constraint;
  if (!use->type->shortcut) return false;
  if (value->kind == XS_BOOLEAN) return !value->boolean;
  return value->kind >= XS_INTEGER && value->kind <= XS_DECIMAL && xs_same(value->text, XS_STR("0"));
}

/* Gives whether the table loop can take all that a tag must have. */
static bool hint_attributes(xs_loader *loader, xs_type *type) {
  bool can_open = true;
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    xs_attribute_use *use = (xs_attribute_use *)&type->attributes[i];
    const xs_field *field = &type->fields[use->slot];
    if (i < 8 * sizeof use->bit && use->ns != XS_XSI_NAMESPACE && !use->is_inherited &&
        can_store(loader, use->type, field))
      use->bit = UINT64_C(1) << i;
    if (use->required || use->constraint) can_open &= use->bit != 0;
    if (builds_structs(loader) && !use->required && use->constraint && (field->has || !is_zero_default(use)))
      type->nonzero_defaults |= use->bit;
  }
  return can_open;
}

static void hint_type(xs_loader *loader, xs_type *type) {
  if (!type->is_complex) {
    type->plain = !type->simple->needs_document;
    return;
  }
  bool can_open = hint_attributes(loader, type);
  type->plain = can_open && !type->is_abstract && !type->tests &&
                (!type->simple || can_store(loader, type->simple, &type->fields[type->value_slot - 1]));
}

static bool is_plain_child(xs_loader *loader, const xs_element *element, const xs_field *field) {
  const xs_type *type = element->type;
  if (element->is_abstract || !type->plain || element->identity_count || element->alternatives) return false;
  if (element->constraint && (element->fixed || !type->simple)) return false;
  return type->is_complex || field->form == XS_FORM_ANY || can_store(loader, type->simple, field);
}

/* Gives the initials of its names. */
static uint32_t hint_candidates(xs_loader *loader, xs_state *state, const xs_field *field) {
  uint32_t initials = 0;
  for (uint32_t i = 0; i < state->candidate_count; i++) {
    xs_candidate *candidate = (xs_candidate *)&state->candidates[i];
    candidate->plain = is_plain_child(loader, candidate->element, field);
    initials |= xs_initial_bit(*candidate->element->name.local.data);
  }
  const xs_candidate *first = state->candidates;
  bool is_in_item = field->array && (field->tagged || field->nil);
  if (first && first->plain && !first->name_counter && !first->element->type->is_complex &&
      can_store(loader, first->element->type->simple, field) && !(builds_structs(loader) && is_in_item))
    state->leaf = first->element->type->simple;
  return state->candidate_count > MOST_TRIED_NAMES ? 0 : initials;
}

/* The likeliest state to follow is the only one, or else the first that is required. */
static void hint_successors(const xs_type *type, xs_state *state, const uint32_t *initials) {
  uint32_t last = 0;
  bool has_one_target = true;
  for (uint32_t i = state->edge_count; i-- > 0;) {
    xs_edge *edge = (xs_edge *)&state->edges[i];
    const xs_state *target = &type->states[edge->target];
    edge->initials = initials[edge->target];
    if (target->candidates) state->next_ns = target->candidates->element->ns;
    has_one_target &= edge->target == state->edges->target;
    if (edge->target > last) last = edge->target;
  }
  if ((has_one_target || !state->accepting) && type->states[last].leaf) state->expected = last;
}

static void hint_model(xs_loader *loader, const xs_type *type) {
  xs_state *states = (xs_state *)type->states;
  uint32_t *initials = XS_SCRATCH(loader, type->state_count, uint32_t);
  for (uint32_t i = 1; i < type->state_count; i++)
    initials[i] = hint_candidates(loader, &states[i], &type->fields[states[i].slot]);
  for (uint32_t i = 0; i < type->state_count; i++) hint_successors(type, &states[i], initials);
}

/* Outside objects mode, tables have no layout. */
static void forget_layout(xs_type *type) {
  for (uint32_t i = 0; i < type->attribute_count; i++) ((xs_attribute_use *)type->attributes)[i].slot = 0;
  for (uint32_t i = 0; i < type->state_count; i++) ((xs_state *)type->states)[i].slot = 0;
  type->fields = NULL;
  type->field_count = type->size = type->extras = type->value_slot = type->text_slot = type->wildcard_slot = 0;
  type->embeds_base = false;
  if (type->is_complex) return;
  xs_simple *simple = (xs_simple *)type->simple;
  simple->size = simple->tag_size = simple->member_offset = 0;
  simple->is_signed = false;
}

void xs_add_hints(xs_loader *loader) {
  xs_type *types = (xs_type *)loader->schema->types;
  uint32_t count = loader->schema->type_count;
  for (uint32_t i = 0; i < count; i++) hint_type(loader, &types[i]);
  for (uint32_t i = 0; i < count; i++) hint_model(loader, &types[i]);
  for (uint32_t i = 0; i < count && !builds_structs(loader); i++) forget_layout(&types[i]);
}
