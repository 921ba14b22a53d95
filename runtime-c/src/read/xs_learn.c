/* Works out from the tables what a tag's bytes mean, as an action. SPDX-License-Identifier: MIT-0
   It reads the tag with the tokenizer, and leaves all as it was but for the memory. */
#include "xs_any_type.h"
#include "xs_content.h"
#include "xs_keys.h"
#include "xs_recall.h"
#include "xs_records.h"
#include "xs_settled.h"
#include "xs_value_cache.h"

/* A start tag, with its declarations in scope. */
typedef struct lesson {
  xs_reader *reader;
  xs_tag_site *site;
  xs_spot *spot;
  xs_tag tag;
  const char *end;
  xs_action action;
  xs_ending ending;
  const xs_attribute_use *uses[XS_MOST_TAG_VALUES];
  uint64_t defaults; /* the bits of the attributes whose fields get their declaration's value */

  /* While its pieces are added. */
  const char *rest;
  xs_piece *last;
  bool is_new;
} lesson;

/* Pieces */

/* Adds the bytes from the end of the last piece or value. */
static bool add_piece_of(lesson *seen, xs_string bytes, const xs_piece *wanted) {
  if (seen->last) {
    seen->last = xs_piece_for(seen->reader, &seen->last->value.next, bytes, wanted, &seen->is_new);
  } else {
    seen->action.piece = *wanted;
    seen->last = (xs_piece *)xs_action_for(seen->reader, seen->spot, bytes, &seen->action, &seen->is_new);
  }
  return seen->last != NULL;
}

static bool add_piece_to(lesson *seen, const char *end, const xs_piece *wanted) {
  return add_piece_of(seen, xs_span(seen->rest, end), wanted);
}

/* Its closing quote. */
static const char *end_of_value(const lesson *seen, const xs_tag_attribute *attribute) {
  return memchr(attribute->value_at, attribute->value_at[-1], (size_t)(seen->end - attribute->value_at));
}

static uint16_t lead_of(const xs_tag_attribute *attribute) { return (uint16_t)(attribute->value_at - attribute->at); }

/* The general step */

static bool learn_general(lesson *seen) {
  xs_validator *validator = &seen->reader->validator;
  const xs_tag *tag = &seen->tag;
  xs_raw_attribute attributes[XS_MOST_TAG_VALUES];
  if (tag->empty && !validator->frame->parent) return false; /* the engine ends the root */
  seen->action = (xs_action){.kind = XS_TAKE_GENERALLY, .indent = seen->action.indent, .child.binding = tag->binding};
  seen->action.child.written.size = tag->name.text.size;
  for (size_t i = 0; i < tag->attribute_count; i++) {
    const xs_tag_attribute *attribute = &tag->attributes[i];
    xs_string prefix = xs_prefix_of(attribute->name);
    attributes[i] = (xs_raw_attribute){
        prefix.size ? xs_find_binding(validator->heap, &validator->namespaces, prefix) : 0, lead_of(attribute),
        (uint16_t)attribute->name.text.size, (uint16_t)attribute->name.local.size};
    if (!add_piece_to(seen, attribute->value_at, &(xs_piece){.reading = XS_READ_RAW, .close = attribute->value_at[-1]}))
      return false;
    seen->rest = end_of_value(seen, attribute);
  }
  size_t size = tag->attribute_count * sizeof *attributes;
  bool was_new = seen->is_new;
  seen->is_new = false;
  xs_raw_attribute *kept = xs_remember_zeros(&seen->reader->memory, validator->heap, size);
  xs_ending ending = {.scope = seen->ending.scope,
                      .declaration_count = seen->ending.declaration_count,
                      .attributes = kept,
                      .is_one_tag = tag->empty};
  if (!kept || !add_piece_to(seen, seen->end, &(xs_piece){.ending = ending})) return false;
  memcpy(kept, attributes, size);
  return seen->is_new || was_new;
}

/* A child that goes straight into its struct. Each of the first functions is false if it is no such one. */

/* Values are read before their tag's declarations are in scope. A noted one must not need the scratch. */
static bool may_read(const lesson *seen, const xs_simple *type, bool is_noted) {
  if (seen->ending.declaration_count && xs_may_hold_names(type)) return false;
  return is_noted ? type->shortcut != XS_SHORTCUT_NONE : !type->needs_document;
}

static bool find_particle(lesson *seen) {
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
static bool apply_named_type(lesson *seen, xs_string text) {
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

static bool apply_nil(lesson *seen, xs_string text) {
  const xs_element *element = seen->action.element;
  seen->ending.is_nil = true;
  return (xs_same(text, XS_STR("true")) || xs_same(text, XS_STR("1"))) && element->nillable && !element->fixed;
}

static bool apply_instance_attributes(lesson *seen) {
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

static bool find_key_state(lesson *seen) {
  xs_validator *validator = &seen->reader->validator;
  xs_action *action = &seen->action;
  if (!xs_concerns_keys(validator->frame, action->element)) return true;
  action->key_state = xs_next_key_state(validator, validator->frame, action->element);
  if (!action->key_state || !action->key_state->is_lasting) return false;
  action->own_flags = (uint16_t)action->key_state->flags;
  return true;
}

static bool find_interest(lesson *seen) {
  xs_validator *validator = &seen->reader->validator;
  xs_action *action = &seen->action;
  if (!xs_concerns_tests(validator->frame, action->type)) return true;
  const xs_interest *interest = xs_evaluator_of(validator)->find_interest(
      validator, xs_gathering_interest(validator->frame), action->element, action->type);
  if (interest && interest->flags) action->interest = interest;
  return interest && !seen->site->key.is_outside_records;
}

static bool is_tested_attribute(const lesson *seen, uint32_t ns, xs_string local) {
  return seen->action.interest && xs_wants_attribute(seen->action.interest, ns, local);
}

static uint32_t key_slot_of(const lesson *seen, uint32_t ns, xs_string local) {
  return XS_HAS(KEYS) && seen->action.own_flags & XS_FRAME_KEYED ? xs_attribute_slot(seen->action.key_state, ns, local)
                                                                 : 0;
}

static bool is_noted_attribute(const lesson *seen, const xs_attribute_use *use) {
  return use->type->holds_ids || key_slot_of(seen, use->ns, use->name.local) ||
         is_tested_attribute(seen, use->ns, use->name.local);
}

/* A fixed value is part of its piece, and is taken only as the schema spells it. */
static bool may_take_attribute(const lesson *seen, const xs_attribute_use *use, const xs_tag_attribute *written) {
  const xs_type *type = seen->action.type;
  bool is_noted = is_noted_attribute(seen, use);
  if (use->is_inherited || (use - type->attributes >= XS_MARKED_ATTRIBUTES && !use->bit)) return false;
  if (seen->action.own_field && !use->bit && type->fields[use->slot].type->simple != use->type) return false;
  if (!use->fixed)
    return may_read(seen, use->type, is_noted) && key_slot_of(seen, use->ns, use->name.local) != XS_SEVERAL_SLOTS;
  return use->bit && !is_noted && written->plain && use->constraint->kind < XS_QNAME &&
         xs_same(written->value, use->constraint->text);
}

static bool find_uses(lesson *seen) {
  const xs_type *type = seen->action.type;
  xs_seen_attributes found = {0};
  size_t note_count = 0;
  for (size_t i = 0; i < seen->tag.attribute_count; i++) {
    const xs_tag_attribute *written = &seen->tag.attributes[i];
    const xs_attribute_use *use = xs_find_use(type, 0, written->ns, written->name.local);
    if (seen->uses[i]) {
      if (use || key_slot_of(seen, written->ns, written->name.local) ||
          is_tested_attribute(seen, written->ns, written->name.local))
        return false;
      continue;
    }
    if (!use || !may_take_attribute(seen, use, written)) return false;
    seen->uses[i] = use;
    xs_see_attribute(&found, UINT64_C(1) << (use - type->attributes), use->required);
    seen->defaults |= use->fixed ? use->bit : 0;
    note_count += is_noted_attribute(seen, use);
  }
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    const xs_attribute_use *use = &type->attributes[i];
    bool is_absent = i >= 64 || !(found.bits >> i & 1);
    if (is_absent && use->constraint && (!use->bit || is_noted_attribute(seen, use))) return false;
  }
  seen->defaults |= type->nonzero_defaults & ~found.bits;
  seen->ending.seen = found.bits;
  return note_count < XS_MOST_NOTES && xs_has_required_attributes(type, found);
}

static bool is_noted_content(const xs_action *action) {
  return action->type->simple->holds_ids || (action->own_flags & XS_FRAME_KEYED && action->key_state->takes_value) ||
         (action->interest && action->interest->takes_value);
}

static bool is_boxed(const xs_action *action) {
  return action->own_field && action->own_field->form == XS_FORM_ANY && !action->type->is_complex;
}

static bool may_take_value(lesson *seen) {
  const xs_action *action = &seen->action;
  const xs_type *type = action->type;
  bool is_noted = is_noted_content(action), is_special = is_noted || is_boxed(action) || action->element->constraint;
  if (seen->ending.is_nil) return !is_boxed(action);
  seen->ending.lacks_value = seen->tag.empty;
  if (!may_read(seen, type->simple, is_noted) || (is_special && seen->tag.empty)) return false;
  if (is_boxed(action)) return !is_noted && !seen->ending.declaration_count && type->simple->kind != XS_BASE64_BINARY;
  const xs_field *field =
      type->is_complex && action->own_field ? &type->fields[type->value_slot - 1] : action->own_field;
  return !field || field->type->simple == type->simple ||
         (type->is_complex ? type->plain : action->child.candidate->plain);
}

/* Outside records, a child is kept whole, or may turn out to be an ancestor, or is a record. */
static bool may_take_outside_records(lesson *seen) {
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

static bool may_take_content(lesson *seen) {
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
static const char *struct_of_defaults(const lesson *seen) {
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

static bool work_out_defaults(lesson *seen) {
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
static uint64_t own_slots_filled(const lesson *seen) {
  const xs_key_state *state = seen->action.key_state;
  uint64_t filled = 0;
  if (seen->ending.opens || state->opens_scope || state->takes_value || state->slot_count >= 63) return UINT64_MAX;
  for (size_t i = 0; i < seen->tag.attribute_count; i++) {
    uint32_t height = key_slot_of(seen, seen->tag.attributes[i].ns, seen->tag.attributes[i].name.local);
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

static bool has_ids(const lesson *seen) {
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
static bool only_refers(const lesson *seen) {
  const xs_action *action = &seen->action;
  xs_tag_memory *memory = &seen->reader->memory;
  size_t count = 0;
  for (size_t i = 0; i < seen->tag.attribute_count; i++) {
    if (seen->uses[i]->type->syntax == XS_SYNTAX_ID) return false;
    count += is_noted_attribute(seen, seen->uses[i]);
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

static bool is_only_kept(const lesson *seen) {
  const xs_action *action = &seen->action;
  return action->interest && action->interest->is_plain_leaf && !action->type->attribute_count && !action->is_member &&
         !action->name_counter && !action->type->simple->holds_ids && !(action->own_flags & XS_FRAME_KEYED) &&
         !seen->ending.declaration_count && !seen->ending.is_nil;
}

static bool work_out_child(lesson *seen) {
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
                       (uint16_t)(seen->site->key.depth + 1),
                       action->kind == XS_TAKE_ANCESTOR};
    ending->inside = xs_site_for(&seen->reader->memory, seen->reader->validator.heap, &key);
    if (ending->inside && !seen->site->key.is_outside_records) ending->inside->outer = seen->site;
  }
  return true;
}

/* The pieces of such a child */

static void aim_at_field(xs_value_reading *value, const xs_field *field) {
  value->offset = field->offset;
  value->flag = field->has ? field->has - 1 : field->offset;
}

static xs_piece piece_before(const lesson *seen, const xs_simple *type, char close, const xs_field *field) {
  static const xs_text_stops in_content = XS_TEXT_STOPS(']'), in_quotes = XS_TEXT_STOPS('"'),
                             in_apostrophes = XS_TEXT_STOPS('\'');
  bool builds = seen->reader->validator.builds;
  xs_piece piece = {.reading = XS_READ_BY_SHORTCUT, .close = close};
  piece.value = (xs_value_reading){.type = type, .read = xs_table_readers[builds][type->shortcut]};
  piece.value.stops = close == '"' ? &in_quotes : &in_apostrophes;
  if (close == '<') piece.value.stops = &in_content;
  if (field) aim_at_field(&piece.value, field);
  if (builds && type->shortcut == XS_SHORTCUT_TEXT) piece.reading = XS_READ_TEXT;
  if (builds && type->shortcut == XS_SHORTCUT_WHOLE && type->kind != XS_DECIMAL) piece.reading = XS_READ_WHOLE;
  if (builds && type->shortcut == XS_SHORTCUT_BOOLEAN) piece.reading = XS_READ_BOOLEAN;
  if (builds && type->shortcut == XS_SHORTCUT_DECIMAL) piece.reading = XS_READ_DECIMAL;
  if (xs_prepare_cache(seen->reader, type)) piece.reading = XS_READ_CACHED;
  return piece;
}

static uint8_t noted_reading(const xs_piece *piece) {
  return piece->reading == XS_READ_TEXT && piece->value.type->kind == XS_STRING ? XS_READ_NOTED_TEXT : XS_READ_NOTED;
}

static bool add_attribute_piece(lesson *seen, const xs_attribute_use *use, const xs_tag_attribute *written) {
  const xs_action *action = &seen->action;
  bool is_constant = use->fixed || written->ns == XS_XSI_NAMESPACE;
  if (is_constant && !seen->reader->validator.emits) return true;
  xs_piece piece =
      piece_before(seen, use->type, written->value_at[-1], action->own_field ? &action->type->fields[use->slot] : NULL);
  const char *end = end_of_value(seen, written);
  piece.value.use = use;
  piece.value.key_slot = key_slot_of(seen, use->ns, use->name.local);
  piece.value.lead = is_constant ? (uint16_t)written->value.size : lead_of(written);
  if (is_noted_attribute(seen, use)) piece.reading = noted_reading(&piece);
  if (is_constant) piece.reading = XS_READ_CONSTANT;
  bool is_added = add_piece_to(seen, is_constant ? end : written->value_at, &piece);
  seen->rest = end;
  return is_added;
}

static bool add_content_piece(lesson *seen) {
  xs_action *action = &seen->action;
  const xs_type *type = action->type;
  const xs_field *field = action->own_field;
  xs_piece piece =
      piece_before(seen, type->simple, '<', field && type->is_complex ? &type->fields[type->value_slot - 1] : NULL);
  piece.value.flag = piece.value.offset;
  if (action->element->constraint) piece.reading = XS_READ_IF_PRESENT;
  if (is_boxed(action)) piece.reading = XS_READ_BOXED;
  if (is_noted_content(action)) piece.reading = noted_reading(&piece);
  if (field && !seen->tag.attribute_count && !type->is_complex && field->form == XS_FORM_INLINE && !field->array &&
      !seen->ending.is_elaborate) {
    action->kind =
        action->is_member || action->name_counter || action->parent_flags ? XS_TAKE_COUNTED_LEAF : XS_TAKE_LEAF;
    action->is_guarded &= !action->is_member;
    aim_at_field(&piece.value, field);
  }
  return add_piece_to(seen, seen->end, &piece);
}

/* An element with no children is taken whole, with an end tag of the usual spelling. */
static bool add_child_pieces(lesson *seen) {
  enum { LONGEST_END_TAG = 256 };
  char end_tag[LONGEST_END_TAG];
  xs_string name = seen->tag.name.text;
  if (name.size + strlen("</>") > sizeof end_tag) return false;
  for (size_t i = 0; i < seen->tag.attribute_count; i++)
    if (!add_attribute_piece(seen, seen->uses[i], &seen->tag.attributes[i])) return false;
  if (seen->ending.opens || seen->tag.empty) return add_piece_to(seen, seen->end, &(xs_piece){.ending = seen->ending});
  xs_string closer = {end_tag, name.size + strlen("</>")};
  end_tag[0] = '<';
  end_tag[1] = '/';
  memcpy(end_tag + 2, name.data, name.size);
  end_tag[closer.size - 1] = '>';
  seen->ending.end_tag_size = (uint16_t)closer.size;
  xs_piece last = {.ending = seen->ending};
  if (seen->action.type->content == XS_SIMPLE && !seen->ending.is_nil)
    return add_content_piece(seen) && add_piece_of(seen, closer, &last);
  return closer.size <= (size_t)(seen->reader->validator.xml.end - seen->end) && xs_at(seen->end, closer) &&
         add_piece_to(seen, seen->end + closer.size, &last);
}

/* Steps */

/* A tag whose action is there already has missed for its values, which only the general step takes. */
static bool learn_resolved_tag(lesson *seen) {
  const char *start = seen->rest;
  if (work_out_child(seen) && add_child_pieces(seen) && seen->is_new) return true;
  seen->rest = start;
  seen->last = NULL;
  return (seen->spot->needs_engine || xs_is_hurried(&seen->reader->memory)) && learn_general(seen);
}

enum { LONGEST_TAG = UINT16_MAX };

/* The use of an entity is counted, which must happen only once. No tag holds a second "<". */
static bool may_have_reference(const xs_tokenizer *xml, const char *tag) {
  const char *p = tag + 1;
  while (p < xml->end && p - tag < LONGEST_TAG && *p != '<' && *p != '&') p++;
  return p == xml->end || *p != '<';
}

/* A declaration is part of its piece, so its bytes must mean the same in every document. */
static bool has_plain_declarations(const xs_tag *tag) {
  for (size_t i = 0; i < tag->attribute_count; i++)
    if (!tag->attributes[i].plain && xs_declares_namespace(tag->attributes[i].name)) return false;
  return true;
}

static bool learn_start_tag(lesson *seen, const char *at) {
  xs_reader *reader = seen->reader;
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  xs_namespaces *namespaces = &validator->namespaces;
  uint32_t outer = xs_binding_count(namespaces);
  bool has_entities = xml->dtd.entities.count || xml->dtd.has_parameter_references;
  if ((has_entities && may_have_reference(xml, at)) || !xs_child_frame(validator, validator->frame)) return false;
  xs_arena_clear(&xml->scratch);
  xml->p = at;
  bool is_read = xs_read_start_tag(xml, &seen->tag) && seen->tag.attribute_count <= XS_MOST_TAG_VALUES &&
                 xml->p - seen->rest < LONGEST_TAG && has_plain_declarations(&seen->tag) &&
                 xs_resolve_tag(xml, namespaces, &seen->tag);
  seen->end = xml->p;
  seen->ending.declaration_count = (uint16_t)(xs_binding_count(namespaces) - outer);
  seen->ending.scope = is_read ? xs_current_scope(&reader->memory, validator) : NULL;
  bool is_learned = seen->ending.scope && learn_resolved_tag(seen);
  for (uint32_t i = 0; seen->ending.scope && validator->is_worker && i < outer; i++)
    reader->memory.relied_bindings |= (uint64_t)xs_binding_at(namespaces, i)->used << i;
  xs_unbind(validator->heap, namespaces, outer);
  validator->error.code = 0; /* the engine will find it again */
  return is_learned;
}

static bool learn_end_tag(lesson *seen, const char *at) {
  xs_validator *validator = &seen->reader->validator;
  const xs_frame *frame = validator->frame;
  const xs_state *state = &frame->type->states[frame->state];
  if (frame->depth <= 1 || frame == seen->reader->guessed_parent || xs_is_node_type(frame->type) || !xs_may_end(frame))
    return false;
  const char *end = xs_past_own_end_tag(seen->reader, frame, at);
  seen->action.kind = XS_TAKE_END_TAG;
  seen->action.is_guarded = frame->type->model != XS_MODEL_ONE_COUNTER || state->occurs.min > 1;
  return end && add_piece_to(seen, end, &(xs_piece){0}) && seen->is_new;
}

bool xs_learn_step(xs_reader *reader, xs_tag_site *site, xs_spot *spot, const char *p) {
  enum { LONGEST_INDENT = 1024 };
  bool has_text = site->key.type->content == XS_MIXED && site->key.depth;
  if (has_text && !xs_is_node_type(site->key.type) && !spot->choice) return xs_add_choice(reader, spot, true);
  const char *at = has_text ? p : xs_skip_space(p, reader->limit);
  if (at >= reader->limit || *at != '<' || at - p > LONGEST_INDENT) return false;
  lesson seen = {.reader = reader, .site = site, .spot = spot, .rest = p, .action.indent = (uint16_t)(at - p)};
  if (at[1] == '/') return learn_end_tag(&seen, at);
  if (at[1] != '!' && at[1] != '?') return learn_start_tag(&seen, at);
  xs_string opener = at[1] == '!' ? XS_STR("<!--") : XS_STR("<?");
  seen.action.kind = XS_TAKE_MARKUP;
  return !has_text && xs_at(at, opener) && add_piece_to(&seen, at + opener.size, &(xs_piece){0}) && seen.is_new;
}
