/* Learns a step: cuts its bytes into pieces, and files them with their action. SPDX-License-Identifier: MIT-0
   It reads the tag with the tokenizer, and leaves all as it was but for the memory. */
#include "xs_any_type.h"
#include "xs_content.h"
#include "xs_lesson.h"
#include "xs_value_cache.h"

/* Pieces */

/* Adds the bytes from the end of the last piece or value. */
static bool add_piece_of(xs_lesson *seen, xs_string bytes, const xs_piece *wanted) {
  if (seen->last) {
    seen->last = xs_piece_for(seen->reader, &seen->last->value.next, bytes, wanted, &seen->is_new);
  } else {
    seen->action.piece = *wanted;
    seen->last = (xs_piece *)xs_action_for(seen->reader, seen->spot, bytes, &seen->action, &seen->is_new);
  }
  return seen->last != NULL;
}

static bool add_piece_to(xs_lesson *seen, const char *end, const xs_piece *wanted) {
  return add_piece_of(seen, xs_span(seen->rest, end), wanted);
}

/* Its closing quote. */
static const char *end_of_value(const xs_lesson *seen, const xs_tag_attribute *attribute) {
  return memchr(attribute->value_at, attribute->value_at[-1], (size_t)(seen->end - attribute->value_at));
}

static uint16_t lead_of(const xs_tag_attribute *attribute) { return (uint16_t)(attribute->value_at - attribute->at); }

/* The general step */

static bool learn_general(xs_lesson *seen) {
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

/* The pieces of a child that goes straight into its struct */

static void aim_at_field(xs_value_reading *value, const xs_field *field) {
  value->offset = field->offset;
  value->flag = field->has ? field->has - 1 : field->offset;
}

static xs_piece piece_before(const xs_lesson *seen, const xs_simple *type, char close, const xs_field *field) {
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

static bool add_attribute_piece(xs_lesson *seen, const xs_attribute_use *use, const xs_tag_attribute *written) {
  const xs_action *action = &seen->action;
  bool is_constant = use->fixed || written->ns == XS_XSI_NAMESPACE;
  if (is_constant && !seen->reader->validator.emits) return true;
  xs_piece piece =
      piece_before(seen, use->type, written->value_at[-1], action->own_field ? &action->type->fields[use->slot] : NULL);
  const char *end = end_of_value(seen, written);
  piece.value.use = use;
  piece.value.key_slot = xs_key_slot_of(seen, use->ns, use->name.local);
  piece.value.lead = is_constant ? (uint16_t)written->value.size : lead_of(written);
  if (xs_is_noted_attribute(seen, use)) piece.reading = noted_reading(&piece);
  if (is_constant) piece.reading = XS_READ_CONSTANT;
  bool is_added = add_piece_to(seen, is_constant ? end : written->value_at, &piece);
  seen->rest = end;
  return is_added;
}

static bool add_content_piece(xs_lesson *seen) {
  xs_action *action = &seen->action;
  const xs_type *type = action->type;
  const xs_field *field = action->own_field;
  xs_piece piece =
      piece_before(seen, type->simple, '<', field && type->is_complex ? &type->fields[type->value_slot - 1] : NULL);
  piece.value.flag = piece.value.offset;
  if (action->element->constraint) piece.reading = XS_READ_IF_PRESENT;
  if (xs_is_boxed(action)) piece.reading = XS_READ_BOXED;
  if (xs_is_noted_content(action)) piece.reading = noted_reading(&piece);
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
static bool add_child_pieces(xs_lesson *seen) {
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
static bool learn_resolved_tag(xs_lesson *seen) {
  const char *start = seen->rest;
  if (xs_work_out_child(seen) && add_child_pieces(seen) && seen->is_new) return true;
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

static bool learn_start_tag(xs_lesson *seen, const char *at) {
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

static bool learn_end_tag(xs_lesson *seen, const char *at) {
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
  xs_lesson seen = {.reader = reader, .site = site, .spot = spot, .rest = p, .action.indent = (uint16_t)(at - p)};
  if (at[1] == '/') return learn_end_tag(&seen, at);
  if (at[1] != '!' && at[1] != '?') return learn_start_tag(&seen, at);
  xs_string opener = at[1] == '!' ? XS_STR("<!--") : XS_STR("<?");
  seen.action.kind = XS_TAKE_MARKUP;
  return !has_text && xs_at(at, opener) && add_piece_to(&seen, at + opener.size, &(xs_piece){0}) && seen.is_new;
}
