/* Works out from the tables what a start tag means, for a child that goes straight into its struct. Each of the first
   functions is false if it is no such one. SPDX-License-Identifier: MIT-0 */
#include "xs_any_type.h"
#include "xs_content.h"
#include "xs_lesson.h"
#include "xs_records.h"
#include "xs_settled.h"
#include "xs_value_cache.h"

/* Values are read before their tag's declarations are in scope. A noted one must not need the scratch. */
static bool may_read(const xs_lesson *seen, const xs_simple *type, bool is_noted) {
  if (seen->ending.declaration_count && xs_may_hold_names(type)) return false;
  return is_noted ? type->shortcut != XS_SHORTCUT_NONE : !type->needs_document;
}

static bool find_particle(xs_lesson *seen) {
  const xs_frame *frame = seen->reader->validator.frame;
  const xs_type *parent = frame->type;
  const xs_state *state = &parent->states[frame->state];
  if (xs_is_node_type(parent) || parent->model == XS_MODEL_COUNTER_SETS || xs_is_counted_all(parent)) return false;
  xs_match match = xs_peek_child(frame, seen->tag.ns, seen->tag.name.local);
  if (!match.candidate) return false;
  xs_action *action = &seen->action;
  action->child = (xs_child){match.candidate, match.state, (uint32_t)(match.state - parent->states), seen->tag.binding,
                             (xs_string){0}};
  action->element = match.candidate->element;
  action->type = action->element->type;
  action->own_field = seen->reader->validator.builds ? &parent->fields[match.state->slot] : NULL;
  if (action->own_field) action->field = *action->own_field;
  if (!action->field.array) action->field.item_size = 0;
  action->name_counter = match.candidate->name_counter;
  action->is_member = parent->model == XS_MODEL_ALL;
  action->is_indexed = match.state->indexed;
  action->parent_flags = seen->site->key.is_outside_records ? XS_FRAME_KEPT_CONTENT : 0;
  action->after = xs_spot_of(seen->site, action->child.state);
  action->edge = state->edges;
  while (action->edge->target != action->child.state) action->edge++;
  action->is_guarded =
      action->is_member || (match.state == state ? state->occurs.max != XS_UNBOUNDED : state->occurs.min > 1);
  return !action->element->is_abstract && !action->element->alternatives;
}

/* Only an xs_any shows by itself that its type was named. */
static bool apply_named_type(xs_lesson *seen, xs_string text) {
  xs_validator *validator = &seen->reader->validator;
  xs_action *action = &seen->action;
  xs_name name;
  uint32_t ns = 0;
  xs_fault_kind fault = XS_FAULT_SPELLING;
  const xs_type *type =
      xs_read_qname(validator, text, &name, &ns, &fault) ? xs_find_type(validator->schema, ns, name.local) : NULL;
  if (!type || action->element->constraint || !xs_may_stand_for(type, action->element)) return false;
  action->type = type;
  return !action->own_field ||
         (action->own_field->form == XS_FORM_ANY && type != action->element->type && type->is_complex);
}

static bool apply_nil(xs_lesson *seen, xs_string text) {
  const xs_element *element = seen->action.element;
  seen->ending.is_nil = true;
  return (xs_same(text, XS_STR("true")) || xs_same(text, XS_STR("1"))) && element->nillable && !element->fixed;
}

static bool apply_instance_attributes(xs_lesson *seen) {
  static const xs_simple text = {.kind = XS_STRING};
  static const xs_attribute_use type = {.name = {XS_TEXT(XS_XSI_URI), XS_TEXT("type")}, .type = &text};
  static const xs_attribute_use nil = {.name = {XS_TEXT(XS_XSI_URI), XS_TEXT("nil")}, .type = &text};
  for (size_t i = 0; i < seen->tag.attribute_count; i++) {
    const xs_tag_attribute *attribute = &seen->tag.attributes[i];
    seen->uses[i] = NULL;
    if (attribute->ns != XS_XSI_NAMESPACE) continue;
    seen->uses[i] = xs_same(attribute->name.local, XS_STR("type")) ? &type : &nil;
    if (!attribute->plain || !xs_same(attribute->name.local, seen->uses[i]->name.local) ||
        !(seen->uses[i] == &type ? apply_named_type : apply_nil)(seen, attribute->value))
      return false;
  }
  return true;
}

static bool find_key_state(xs_lesson *seen) {
  xs_validator *validator = &seen->reader->validator;
  xs_action *action = &seen->action;
  if (!xs_concerns_keys(validator->frame, action->element)) return true;
  action->key_state = xs_next_key_state(validator, validator->frame, action->element);
  if (!action->key_state || !action->key_state->is_lasting) return false;
  action->own_flags = (uint16_t)action->key_state->flags;
  return true;
}

static bool find_interest(xs_lesson *seen) {
  xs_validator *validator = &seen->reader->validator;
  xs_action *action = &seen->action;
  if (!xs_concerns_tests(validator->frame, action->type)) return true;
  const xs_interest *interest = xs_evaluator_of(validator)->find_interest(
      validator, xs_gathering_interest(validator->frame), action->element, action->type);
  if (interest && interest->flags) action->interest = interest;
  return interest && !seen->site->key.is_outside_records;
}

/* A fixed value is part of its piece, and is taken only as the schema spells it. */
static bool may_take_attribute(const xs_lesson *seen, const xs_attribute_use *use, const xs_tag_attribute *written) {
  const xs_type *type = seen->action.type;
  bool is_noted = xs_is_noted_attribute(seen, use);
  if (use->is_inherited || (use - type->attributes >= XS_MARKED_ATTRIBUTES && !use->bit)) return false;
  if (seen->action.own_field && !use->bit && type->fields[use->slot].type->simple != use->type) return false;
  if (!use->fixed)
    return may_read(seen, use->type, is_noted) && xs_key_slot_of(seen, use->ns, use->name.local) != XS_SEVERAL_SLOTS;
  return use->bit && !is_noted && written->plain && use->constraint->kind < XS_QNAME &&
         xs_same(written->value, use->constraint->text);
}

static bool find_uses(xs_lesson *seen) {
  const xs_type *type = seen->action.type;
  xs_seen_attributes found = {0};
  size_t note_count = 0;
  for (size_t i = 0; i < seen->tag.attribute_count; i++) {
    const xs_tag_attribute *written = &seen->tag.attributes[i];
    const xs_attribute_use *use = xs_find_use(type, 0, written->ns, written->name.local);
    if (seen->uses[i]) {
      if (use || xs_key_slot_of(seen, written->ns, written->name.local) ||
          xs_is_tested_attribute(seen, written->ns, written->name.local))
        return false;
      continue;
    }
    if (!use || !may_take_attribute(seen, use, written)) return false;
    seen->uses[i] = use;
    xs_see_attribute(&found, UINT64_C(1) << (use - type->attributes), use->required);
    seen->defaults |= use->fixed ? use->bit : 0;
    note_count += xs_is_noted_attribute(seen, use);
  }
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    const xs_attribute_use *use = &type->attributes[i];
    bool is_absent = i >= 64 || !(found.bits >> i & 1);
    if (is_absent && use->constraint && (!use->bit || xs_is_noted_attribute(seen, use))) return false;
  }
  seen->defaults |= type->nonzero_defaults & ~found.bits;
  seen->ending.seen = found.bits;
  return note_count < XS_MOST_NOTES && xs_has_required_attributes(type, found);
}

static bool may_take_value(xs_lesson *seen) {
  const xs_action *action = &seen->action;
  const xs_type *type = action->type;
  bool is_noted = xs_is_noted_content(action),
       is_special = is_noted || xs_is_boxed(action) || action->element->constraint;
  if (seen->ending.is_nil) return !xs_is_boxed(action);
  seen->ending.lacks_value = seen->tag.empty;
  if (!may_read(seen, type->simple, is_noted) || (is_special && seen->tag.empty)) return false;
  if (xs_is_boxed(action))
    return !is_noted && !seen->ending.declaration_count && type->simple->kind != XS_BASE64_BINARY;
  const xs_field *field =
      type->is_complex && action->own_field ? &type->fields[type->value_slot - 1] : action->own_field;
  return !field || field->type->simple == type->simple ||
         (type->is_complex ? type->plain : action->child.candidate->plain);
}

/* Outside records, a child is kept whole, or may turn out to be an ancestor, or is a record. */
static bool may_take_outside_records(xs_lesson *seen) {
  const xs_options *options = &seen->reader->validator.options;
  xs_action *action = &seen->action;
  if (!xs_is_record(options, action->element, false)) {
    if (!seen->ending.opens) return !(options->forget_repeats && action->field.array);
    action->kind = XS_TAKE_ANCESTOR;
    return action->own_field != NULL;
  }
  action->kind = XS_TAKE_RECORD;
  return action->own_field && action->type->content != XS_SIMPLE && !seen->ending.is_nil &&
         (seen->ending.opens || seen->tag.empty);
}

static bool may_take_content(xs_lesson *seen) {
  const xs_element *element = seen->action.element;
  const xs_type *type = seen->action.type;
  bool is_simple = type->content == XS_SIMPLE;
  if (type->is_abstract || xs_is_node_type(type) || element->fixed || (element->constraint && !is_simple)) return false;
  seen->ending.opens = !is_simple && type->content != XS_EMPTY && !seen->tag.empty && !seen->ending.is_nil;
  if (seen->site->key.is_outside_records && !may_take_outside_records(seen)) return false;
  if (is_simple) return may_take_value(seen);
  return seen->ending.opens || seen->ending.is_nil || !type->states || type->states->accepting;
}

/* Defaults */

/* Whether the stored value points at nothing but the tables. */
static bool is_self_contained(const xs_attribute_use *use) {
  return use->constraint->kind < XS_QNAME && !xs_needs_text(use->type, use->constraint);
}

/* Fills a struct with the defaults. NULL if they cannot be copied from there. */
static const char *struct_of_defaults(const xs_lesson *seen) {
  xs_validator *validator = &seen->reader->validator;
  const xs_type *type = seen->action.type;
  validator->work.size = 0;
  char *object = xs_buffer_push(validator->heap, &validator->work, type->size);
  if (!object) return NULL;
  memset(object, 0, type->size);
  for (uint64_t rest = seen->defaults; rest; rest &= rest - 1) {
    const xs_attribute_use *use = &type->attributes[xs_trailing_zeros(rest)];
    if (!is_self_contained(use)) return NULL;
    xs_store_constant(NULL, use->type, use->constraint, xs_attribute_place(seen->reader, type, use, object));
  }
  return object;
}

/* Returns their count. The last word may overlap the one before it, so that it lies within the struct. */
static size_t list_default_words(const char *object, size_t size, xs_default_word *words) {
  size_t count = 0;
  for (size_t offset = 0; offset < size; offset += sizeof(uint64_t)) {
    xs_default_word word = {0, offset + sizeof(uint64_t) <= size ? offset : size - sizeof(uint64_t)};
    memcpy(&word.bits, object + word.offset, sizeof word.bits);
    if (word.bits && words) words[count] = word;
    count += word.bits != 0;
  }
  return count;
}

static bool work_out_defaults(xs_lesson *seen) {
  const xs_type *type = seen->action.type;
  if (!seen->action.own_field || !seen->defaults) return true;
  const char *object = type->size >= sizeof(uint64_t) ? struct_of_defaults(seen) : NULL;
  if (!object) return false;
  size_t count = list_default_words(object, type->size, NULL);
  xs_default_word *words =
      xs_remember_zeros(&seen->reader->memory, seen->reader->validator.heap, count * sizeof *words);
  if (!words) return false;
  seen->ending.defaults = words;
  seen->ending.default_count = (uint16_t)list_default_words(object, type->size, words);
  return true;
}

/* Keys */

/* A bit for each slot of the tag's own that it fills, if all its fields are such attributes and no slot is filled
   twice. Else all bits. */
static uint64_t own_slots_filled(const xs_lesson *seen) {
  const xs_key_state *state = seen->action.key_state;
  uint64_t filled = 0;
  if (seen->ending.opens || state->opens_scope || state->takes_value || state->slot_count >= 63) return UINT64_MAX;
  for (size_t i = 0; i < seen->tag.attribute_count; i++) {
    uint32_t height = xs_key_slot_of(seen, seen->tag.attributes[i].ns, seen->tag.attributes[i].name.local);
    if (height > state->slot_count || filled >> height & 1) return UINT64_MAX;
    filled |= (uint64_t)(height > 0) << height;
  }
  return filled;
}

/* Only a key asks for the fields that a tuple lacks. */
static bool files_nothing(const xs_key_state *state, uint64_t filled) {
  for (const xs_pick *pick = state->picks; pick != state->picks + state->pick_count; pick++) {
    bool is_whole = true;
    for (uint32_t field = 0; field < pick->identity->field_count; field++)
      is_whole &= filled >> state->field_heights[pick->first_field + field] & 1;
    if (is_whole || pick->identity->kind == XS_KEY) return false;
  }
  return true;
}

static bool has_ids(const xs_lesson *seen) {
  for (size_t i = 0; i < seen->tag.attribute_count; i++)
    if (seen->uses[i]->type->holds_ids) return true;
  return seen->action.type->simple && seen->action.type->simple->holds_ids;
}

static bool has_only_keyrefs(const xs_key_state *state) {
  for (uint32_t i = 0; i < state->pick_count; i++)
    if (state->picks[i].identity->kind != XS_KEYREF) return false;
  for (uint32_t i = 0; i < state->arrival_count; i++)
    if (state->arrivals[i].height > state->slot_count) return false; /* a field of an ancestor */
  return !state->opens_scope && !state->takes_value;
}

/* For a child with nothing else that is elaborate. */
static bool only_refers(const xs_lesson *seen) {
  const xs_action *action = &seen->action;
  xs_tag_memory *memory = &seen->reader->memory;
  size_t count = 0;
  for (size_t i = 0; i < seen->tag.attribute_count; i++) {
    if (seen->uses[i]->type->syntax == XS_SYNTAX_ID) return false;
    count += xs_is_noted_attribute(seen, seen->uses[i]);
  }
  if (count > XS_MOST_SETTLED_VALUES || seen->ending.opens ||
      (action->type->simple && action->type->simple->holds_ids) ||
      (action->own_flags & XS_FRAME_KEYED && !has_only_keyrefs(action->key_state)))
    return false;
  if (!memory->settled)
    memory->settled =
        xs_remember_in_lines(memory, seen->reader->validator.heap, sizeof *memory->settled << XS_SETTLED_BITS);
  return memory->settled != NULL;
}

static bool is_only_kept(const xs_lesson *seen) {
  const xs_action *action = &seen->action;
  return action->interest && action->interest->is_plain_leaf && !action->type->attribute_count && !action->is_member &&
         !action->name_counter && !action->type->simple->holds_ids && !(action->own_flags & XS_FRAME_KEYED) &&
         !seen->ending.declaration_count && !seen->ending.is_nil;
}

bool xs_work_out_child(xs_lesson *seen) {
  xs_action *action = &seen->action;
  xs_ending *ending = &seen->ending;
  action->kind = XS_TAKE_CHILD;
  if (!find_particle(seen) || !apply_instance_attributes(seen) || !find_key_state(seen) || !find_interest(seen) ||
      !find_uses(seen) || !may_take_content(seen) || !work_out_defaults(seen))
    return false;
  action->has_counters = action->type->name_counter_count > 0;
  ending->has_defaults = action->type->has_defaults || ending->default_count;
  ending->handle = action->type->has_defaults ? 1 + action->type->extras : 0;
  ending->is_one_tag = seen->tag.empty;
  if (action->field.form != XS_FORM_INLINE) action->object_size = (uint32_t)xs_object_size(action->type);
  bool has_extras =
      ending->declaration_count || ending->is_nil || action->interest ||
      (action->own_field && action->type->has_defaults && action->type->attribute_count > XS_MARKED_ATTRIBUTES);
  bool is_keyed = XS_HAS(KEYS) && action->own_flags & XS_FRAME_KEYED;
  uint64_t filled = is_keyed ? own_slots_filled(seen) : UINT64_MAX;
  ending->is_own_selection = filled != UINT64_MAX && !has_extras;
  if (ending->is_own_selection && files_nothing(action->key_state, filled)) is_keyed = false;
  ending->is_elaborate = has_extras || is_keyed || has_ids(seen);
  ending->only_refers = ending->is_elaborate && !has_extras && only_refers(seen);
  ending->is_only_kept = is_only_kept(seen);
  ending->is_unusual = ending->is_elaborate || ending->lacks_value || action->parent_flags;
  if (action->kind == XS_TAKE_ANCESTOR && ending->is_elaborate) return false;
  if (ending->opens) {
    const xs_key_state *watching = action->own_flags & XS_FRAME_WATCHED ? action->key_state : NULL;
    xs_site_key key = {action->element,
                       action->type,
                       ending->scope,
                       watching,
                       action->interest && action->interest->flags & XS_FRAME_GATHERS ? action->interest : NULL,
                       seen->tag.binding,
                       seen->site->key.depth + 1,
                       action->kind == XS_TAKE_ANCESTOR};
    ending->inside = xs_site_for(&seen->reader->memory, seen->reader->validator.heap, &key);
    if (ending->inside && !seen->site->key.is_outside_records) ending->inside->outer = seen->site;
  }
  return true;
}
