/* The remembered steps that need more than a place in a struct. After their last possible miss they call the validator
   as the engine would, and in its order, so that it reports the same errors. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"
#include "xs_ids.h"
#include "xs_keys.h"
#include "xs_recall.h"
#include "xs_records.h"
#include "xs_settled.h"
#include "xs_table_tags.h"

/* Such a step spares as much work as this many bytes of plain ones. */
enum { WORTH_IN_BYTES = 256 };

/* Opens the tag's declarations. */
static bool bind_scope(xs_validator *validator, const xs_ending *ending) {
  const xs_scope_node *nodes[XS_MOST_TAG_VALUES], *node = ending->scope;
  for (size_t i = 0; i < ending->declaration_count; i++, node = node->outer) nodes[i] = node;
  for (size_t i = ending->declaration_count; i-- > 0;) {
    xs_binding binding = {.prefix = nodes[i]->prefix, .uri = nodes[i]->uri, .ns = nodes[i]->ns, .scope = nodes[i]};
    if (!xs_bind_lasting(validator->heap, &validator->namespaces, &binding)) return xs_out_of_memory(validator);
  }
  return true;
}

/* Any start tag */

/* Reads the values as text. Returns the tag's last piece, or NULL. */
static const xs_piece *read_raw_values(xs_reader *reader, const xs_piece *piece, const char **p, xs_tag *tag) {
  while (piece && piece->reading) {
    xs_tag_attribute *attribute = &tag->attributes[tag->attribute_count++];
    attribute->value_at = *p;
    *p = xs_read_any_text(reader, *p, piece->close, &attribute->value);
    piece = *p ? xs_find_next_piece(reader, piece, p, false) : NULL;
  }
  return piece;
}

static void name_raw_values(const xs_namespaces *namespaces, const xs_raw_attribute *names, xs_tag *tag) {
  for (size_t i = 0; i < tag->attribute_count; i++) {
    xs_tag_attribute *attribute = &tag->attributes[i];
    const xs_binding *binding = xs_binding_at(namespaces, names[i].binding);
    attribute->at = attribute->value_at - names[i].lead;
    attribute->name.text = (xs_string){attribute->at, names[i].name_size};
    attribute->name.local = (xs_string){xs_end(attribute->name.text) - names[i].local_size, names[i].local_size};
    attribute->uri = binding->uri;
    attribute->ns = binding->ns;
  }
}

/* For an element that can have no children. Returns the end of its end tag, or `p` if the engine must go on there. */
static const char *take_any_value(xs_reader *reader, const char *p, xs_string name) {
  xs_validator *validator = &reader->validator;
  bool has_value = validator->frame->type->content == XS_SIMPLE && !(validator->frame->flags & XS_FRAME_NIL);
  if (p >= reader->limit) return p;
  const char *end = reader->limit + validator->schema->window, *tag = has_value ? xs_skip_text(p, end) : p;
  if (name.size + strlen("</>") >= (size_t)(end - tag) || !xs_at(tag, XS_STR("</")) || !xs_at(tag + 2, name) ||
      tag[name.size + 2] != '>')
    return p;
  validator->step = p;
  if (tag > p && !xs_validate_text(validator, xs_span(p, tag), p)) return p;
  xs_take_any_end_tag(reader, tag);
  return tag + name.size + strlen("</>");
}

const char *xs_take_any_start_tag(xs_reader *reader, const xs_action *action, const char *p) {
  xs_validator *validator = &reader->validator;
  xs_namespaces *namespaces = &validator->namespaces;
  xs_tag_attribute attributes[XS_MOST_TAG_VALUES];
  xs_tag tag = {.at = p - action->piece.size + action->indent, .attributes = attributes};
  if (xs_is_in_tail(reader)) return NULL;
  if (validator->xml.scratch.blocks) xs_arena_clear(&validator->xml.scratch);
  const xs_piece *last = read_raw_values(reader, &action->piece, &p, &tag);
  if (!last) return NULL;

  uint32_t outer_bindings = xs_binding_count(namespaces);
  validator->step = tag.at;
  validator->xml.p = p;
  reader->phase = XS_IN_CONTENT;
  reader->memory.known_bytes += WORTH_IN_BYTES;
  if (!bind_scope(validator, &last->ending)) return p;
  name_raw_values(namespaces, last->ending.attributes, &tag);
  const xs_binding *binding = xs_use_for_tags(namespaces, action->child.binding);
  tag.name.text = (xs_string){tag.at + 1, action->child.written.size};
  tag.name.local =
      xs_span(tag.name.text.data + binding->prefix.size + (binding->prefix.size > 0), xs_end(tag.name.text));
  tag.uri = binding->uri;
  tag.ns = binding->ns;
  tag.binding = action->child.binding;
  tag.empty = last->ending.is_one_tag;
  if (!xs_validate_start(validator, &tag, outer_bindings)) return p;
  if (tag.empty) {
    xs_validate_end(validator, tag.at);
    return p;
  }
  const xs_frame *frame = validator->frame;
  bool is_leaf = (!frame->type->states || frame->flags & XS_FRAME_NIL) && frame->depth > 1;
  return is_leaf ? take_any_value(reader, p, tag.name.text) : p;
}

/* End tags, comments and instructions */

/* Its counts allow the end, so for element content only keys and records are left of what the validator would do. */
bool xs_take_any_end_tag(xs_reader *reader, const char *tag) {
  const uint32_t usual = XS_FRAME_WATCHED | XS_FRAME_KEYED | XS_FRAME_BINDS | XS_FRAME_RECORD |
                         XS_FRAME_OUTSIDE_RECORDS | XS_FRAME_ANCESTOR | XS_FRAME_KEPT_CONTENT;
  xs_validator *validator = &reader->validator;
  xs_frame *frame = validator->frame;
  if (xs_is_in_tail(reader)) return false;
  validator->step = tag;
  if (frame->flags & ~usual || validator->emits || frame->type->content != XS_ELEMENTS) {
    xs_validate_end(validator, tag);
    return true;
  }
  if ((!XS_HAS(KEYS) || !(frame->flags & XS_FRAME_KEYED) || xs_keys_end(validator, NULL, tag)) &&
      (xs_close_array_of(validator, frame) || xs_out_of_memory(validator)) &&
      (!(frame->parent->flags & XS_FRAME_OUTSIDE_RECORDS) || xs_end_outside_records(validator)))
    xs_leave_frame(validator, frame);
  return true;
}

XS_INLINE xs_lanes mark_plain_comment(const char *p) {
  xs_lanes bytes = xs_lanes_load(p);
  xs_lanes dashes = xs_lanes_and(xs_lanes_equal(bytes, '-'), xs_lanes_equal(xs_lanes_load(p + 1), '-'));
  xs_lanes plain = xs_lanes_or(xs_lanes_within(bytes, ' ', 0x7F), xs_lanes_within(bytes, '\t', '\n'));
  return xs_lanes_except(xs_lanes_or(plain, xs_lanes_equal(bytes, '\r')), dashes);
}

/* The end of a comment of ASCII, or NULL for any other. */
static const char *past_plain_comment(const xs_reader *reader, const char *p) {
  for (; p < reader->limit; p += XS_SCAN_SIZE) {
    size_t size = xs_lanes_leading2(mark_plain_comment(p), mark_plain_comment(p + XS_LANES));
    if (size < XS_SCAN_SIZE) return xs_at(p + size, XS_STR("-->")) ? p + size + strlen("-->") : NULL;
  }
  return NULL;
}

const char *xs_take_markup(xs_reader *reader, const char *angle) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  bool is_comment = angle[1] == '!';
  const char *end = is_comment && !validator->emits ? past_plain_comment(reader, angle + strlen("<!--")) : NULL;
  if (end) return end;
  xs_string target = XS_STR(""), text;
  xml->p = angle;
  if (!(is_comment ? xs_read_comment(xml, &text) : xs_read_instruction(xml, &target, &text))) {
    validator->error.code = 0; /* the engine will find it again */
    return NULL;
  }
  if (xml->scratch.blocks) xs_arena_clear(&xml->scratch);
  xs_emit_markup(validator, is_comment ? XS_COMMENT : XS_INSTRUCTION, target, text);
  return xml->p;
}

/* A child whose values have been read */

static bool pass_id(xs_validator *validator, const xs_note *note, const char *source) {
  xs_syntax syntax = note->piece->value.type->syntax;
  if (syntax == XS_SYNTAX_ID) return xs_define_id(validator, note->value.string, note->at, source);
  return syntax != XS_SYNTAX_IDREF || xs_refer_to_id(validator, note->value.string, note->at);
}

static bool pass_attribute(xs_validator *validator, const xs_note *note) {
  const xs_value_reading *reading = &note->piece->value;
  const char *name = note->at - reading->lead;
  validator->attribute = &reading->use->name;
  if (!pass_id(validator, note, reading->use->source)) return false;
  if (xs_is_tested(validator->frame) &&
      !xs_evaluator_of(validator)->keep_attribute(validator, reading->use->ns,
                                                  &(xs_attribute){reading->use->id, &reading->use->name, note->value},
                                                  reading->use->type))
    return false;
  return !XS_HAS(KEYS) || !reading->key_slot || xs_keys_take_value(validator, reading->key_slot, &note->value, name);
}

static bool build_extras(xs_reader *reader, const xs_step *child) {
  xs_validator *validator = &reader->validator;
  xs_frame *frame = validator->frame;
  const xs_field *field = child->action->own_field;
  const xs_type *type = frame->type;
  if (type->has_defaults && type->attribute_count > XS_MARKED_ATTRIBUTES &&
      !xs_keep_late_defaults(reader, type, child->ending->seen, child->object))
    return xs_out_of_memory(validator);
  if (frame->flags & XS_FRAME_NIL) {
    xs_set_field_flag(child->container, field->nil, true);
    if (field->form == XS_FORM_ANY) ((xs_any *)(void *)(child->container + field->offset))->is_nil = true;
  }
  if (!(frame->flags & XS_FRAME_BINDS)) return true;
  frame->leaf = type->is_complex ? NULL : field;
  frame->container = child->container;
  frame->leaf_extras = NULL;
  bool is_built = xs_build_tag(validator, field, false) && (!frame->leaf || xs_build_leaf(validator, NULL));
  frame->leaf = NULL;
  return is_built;
}

static bool start_elaborately(xs_reader *reader, const xs_step *child) {
  xs_validator *validator = &reader->validator;
  const xs_action *action = child->action;
  xs_frame *frame = validator->frame;
  if (child->ending->is_nil) frame->flags |= XS_FRAME_NIL;
  if (child->ending->declaration_count) {
    frame->flags |= XS_FRAME_BINDS;
    frame->outer_bindings = xs_binding_count(&validator->namespaces);
    if (!bind_scope(validator, child->ending)) return false;
  }
  if (validator->builds && !build_extras(reader, child)) return false;
  if (XS_HAS(KEYS) && action->key_state && !xs_keys_enter(validator, action->key_state, xs_tag_of(child))) return false;
  if (action->interest && !xs_evaluator_of(validator)->open(validator, action->interest, xs_tag_of(child)))
    return false;
  for (size_t i = 0; i < child->note_count; i++)
    if (child->notes[i].piece->value.use && !pass_attribute(validator, &child->notes[i])) return false;
  validator->attribute = NULL;
  if (XS_HAS(KEYS) && child->ending->opens && frame->flags & XS_FRAME_KEYED) xs_keys_look_ahead(validator);
  if (xs_is_tested(frame) && !xs_evaluator_of(validator)->end_tag(validator, xs_tag_of(child))) return false;
  return !validator->emits || xs_emit_start_of(validator, frame);
}

static bool end_elaborately(xs_validator *validator, const xs_step *child) {
  xs_frame *frame = validator->frame;
  const xs_ending *ending = child->ending;
  bool has_value = frame->type->content == XS_SIMPLE && !ending->is_nil;
  const xs_note *note = child->note_count ? &child->notes[child->note_count - 1] : NULL;
  if (note && note->piece->value.use) note = NULL;
  if (validator->emits && has_value && !xs_emit_text(validator, validator->event.text)) return false;
  if (note && !pass_id(validator, note, frame->element->source)) return false;
  const char *at = ending->is_one_tag ? xs_tag_of(child) : child->end - ending->end_tag_size;
  if (XS_HAS(KEYS) && frame->flags & XS_FRAME_KEYED && !xs_keys_end(validator, note ? &note->value : NULL, at))
    return false;
  if (xs_is_tested(frame) && !xs_evaluator_of(validator)->close(validator, note ? &note->value : NULL, at))
    return false;
  if (!validator->emits) return true;
  if (!has_value) validator->event.value.kind = XS_NO_VALUE;
  validator->event.is_nil = ending->is_nil;
  bool goes_on = xs_emit(validator, XS_END);
  validator->event.is_nil = false;
  return goes_on;
}

static XS_NOINLINE void commit_elaborately(xs_reader *reader, const xs_step *child) {
  xs_validator *validator = &reader->validator;
  xs_open_child_as(reader, validator->frame, &child->action->child, child->action->type, child->object);
  if (!xs_is_in_tail(reader)) validator->step = xs_tag_of(child);
  if (start_elaborately(reader, child) && !child->ending->opens && end_elaborately(validator, child))
    xs_close_frame(validator);
}

/* The same for an ending that `is_own_selection`, where no events are due. The frame is there for the paths of errors.
 */
static XS_NOINLINE void commit_own_selection(xs_reader *reader, const xs_step *child) {
  xs_validator *validator = &reader->validator;
  const xs_action *action = child->action;
  xs_open_child_as(reader, validator->frame, &action->child, action->type, child->object);
  validator->step = xs_tag_of(child);
  if (!xs_keys_open_briefly(validator, action->key_state)) return;
  for (const xs_note *note = child->notes, *end = note + child->note_count; note != end; note++) {
    const xs_value_reading *reading = &note->piece->value;
    validator->attribute = reading->use ? &reading->use->name : NULL;
    if (reading->type->holds_ids &&
        !pass_id(validator, note, reading->use ? reading->use->source : action->element->source))
      return;
    if (reading->key_slot && !xs_keys_lend_value(validator, reading->key_slot, &note->value)) return;
  }
  validator->attribute = NULL;
  if (xs_keys_end_briefly(validator, action->key_state, xs_tag_of(child))) xs_close_frame(validator);
}

static bool keep_for_tests(xs_validator *validator, const xs_step *child) {
  const xs_action *action = child->action;
  return xs_evaluator_of(validator)->keep_leaf(validator, action->element, action->type,
                                               validator->frame->count * action->is_indexed,
                                               child->note_count ? &child->notes->value : NULL);
}

void xs_take_record(xs_reader *reader, const xs_step *child) {
  xs_validator *validator = &reader->validator;
  xs_open_child_as(reader, validator->frame, &child->action->child, child->action->type, child->object);
  xs_frame *frame = validator->frame;
  frame->flags = XS_FRAME_RECORD;
  validator->step = xs_tag_of(child);
  reader->memory.known_bytes += WORTH_IN_BYTES;
  if ((child->ending->is_elaborate || child->action->key_state) && !start_elaborately(reader, child)) return;
  if (!child->ending->opens) xs_validate_end(validator, xs_tag_of(child));
}

/* A reference that has to wait keeps its place, for its error. */
bool xs_take_elaborate_child(xs_reader *reader, const xs_step *child) {
  const xs_validator *validator = &reader->validator;
  xs_settled_tag tag, *place = NULL;
  reader->memory.known_bytes += WORTH_IN_BYTES;
  if (child->ending->is_only_kept && keep_for_tests(&reader->validator, child)) return false;
  if (child->ending->only_refers)
    place = xs_place_of_settled(reader, child->ending, child->notes, child->note_count, &tag);
  if (place && xs_is_same_settled(place, &tag)) return false;
  size_t places = validator->places.size, errors = validator->error_count;
  if (XS_HAS(KEYS) && child->ending->is_own_selection && !validator->emits)
    commit_own_selection(reader, child);
  else
    commit_elaborately(reader, child);
  if (place && validator->places.size == places && validator->error_count == errors && !validator->error.code)
    *place = tag;
  return true;
}
