/* Validates the start of an element: finds its declaration and its type, and opens its frame.
   SPDX-License-Identifier: MIT-0 */
#include "xs_assertions.h"
#include "xs_builder.h"
#include "xs_content.h"
#include "xs_events.h"
#include "xs_keys.h"
#include "xs_lookup.h"
#include "xs_records.h"
#include "xs_validator.h"

/* What its parent makes of an element. */
typedef struct admission {
  const xs_element *element; /* NULL without a declaration */
  const xs_type *type;       /* NULL if the element is skipped */
  const xs_state *state;     /* NULL for the root */
  uint64_t index;
} admission;

typedef struct arrival {
  const xs_tag *tag;
  xs_name name;
  uint32_t ns;
} arrival;

static bool names_its_type(const arrival *child) {
  return xs_find_instance_attribute(child->tag, XS_STR("type")) != NULL;
}

static void admit_as(admission *admitted, const xs_element *element) {
  admitted->element = element;
  admitted->type = element ? element->type : &xs_any_type;
}

static bool admit_root(xs_validator *validator, const arrival *root, admission *admitted) {
  const xs_schema *schema = validator->schema;
  const xs_element *element = xs_find_global_element(schema, root->ns, root->name.local);
  if (!schema->validates)
    admitted->type = &xs_untyped;
  else if (element ? element->is_root : schema->open_root && names_its_type(root))
    admit_as(admitted, element);
  else
    return xs_refuse_root(validator, &root->name, root->tag->at);
  return true;
}

static bool admit_by_wildcard(xs_validator *validator, const arrival *child, admission *admitted) {
  xs_process process = admitted->state->wildcard->process;
  if (process == XS_SKIP) {
    admitted->type = &xs_untyped;
    return true;
  }
  const xs_element *element = xs_find_global_element(validator->schema, child->ns, child->name.local);
  if (element || process == XS_LAX || names_its_type(child)) {
    admit_as(admitted, element);
    return true;
  }
  if (validator->options.skip_unknown) return xs_skip_unknown(validator, &child->name, false, child->tag->at);
  return xs_invalid(
      validator, "undeclared-element", child->tag->at, validator->frame->element->source,
      XS_ADVISE("%(<%N>%) matches a strict wildcard, but has no declaration", ": compile its schema in too"),
      &child->name);
}

/* For a child that its parent's order does not allow, or no longer checks. It is kept where the type has a particle
   for its name; the first such child only if that lies ahead, since otherwise it would take another's place. */
static bool match_out_of_order(xs_validator *validator, const arrival *child, xs_match *match) {
  xs_frame *parent = validator->frame;
  if (parent->type->states && !(parent->flags & XS_FRAME_NIL))
    *match = xs_find_child(parent, child->ns, child->name.local);
  if (!match->state && validator->options.skip_unknown)
    return (!parent->object || xs_resume_array(validator, parent)) &&
           xs_skip_unknown(validator, &child->name, false, child->tag->at);
  if (match->state && parent->flags & XS_FRAME_UNORDERED) return true;
  if (!xs_refuse_child(validator, &child->name, child->tag->at)) return false;
  if (!parent->type->states || parent->flags & XS_FRAME_UNORDERED) return true;
  if (xs_is_all(parent->type) || (match->state && match->state <= &parent->type->states[parent->state]))
    *match = (xs_match){0};
  parent->flags |= XS_FRAME_UNORDERED;
  return !parent->object || xs_build_unfinished(validator, parent);
}

/* Such a child does not end a run of others, whose count gives their paths. */
static bool is_interleaved(const xs_type *type, const xs_state *state) {
  return xs_is_open(type) && type->openness == XS_OPEN_INTERLEAVE && state == xs_open_state(type);
}

static bool admit_child(xs_validator *validator, const arrival *child, admission *admitted) {
  xs_frame *parent = validator->frame;
  xs_match match = {0};
  if (XS_LIKELY(parent->type->states && !(parent->flags & (XS_FRAME_NIL | XS_FRAME_UNORDERED))))
    match = xs_take_child(validator, parent, child->ns, child->name.local);
  if (XS_UNLIKELY(!match.state)) {
    if (validator->error.code || !match_out_of_order(validator, child, &match)) return false;
    if (!match.state) return true;
    if (!is_interleaved(parent->type, match.state))
      xs_count_children(parent, (uint32_t)(match.state - parent->type->states), 1);
  }
  admitted->state = match.state;
  if (!match.candidate) return admit_by_wildcard(validator, child, admitted);
  admit_as(admitted, match.candidate->element);
  if (match.state->indexed)
    admitted->index =
        match.candidate->name_counter ? ++parent->name_counters[match.candidate->name_counter - 1] : parent->count;
  return true;
}

static bool refuse_depth(xs_validator *validator, const char *at) {
  if (validator->frame->depth < validator->options.max_depth) return xs_out_of_memory(validator);
  return xs_fail(&validator->error, XS_LIMIT, "depth", at, "elements nest deeper than max_depth (%u)",
                 (uint64_t)validator->options.max_depth);
}

/* An undeclared element gets a declaration of its own, with a copy of its name. */
static bool make_declaration(xs_validator *validator, xs_frame *frame, const arrival *child) {
  frame->name.size = 0;
  if (!xs_buffer_append(validator->heap, &frame->name, child->name.local)) return xs_out_of_memory(validator);
  frame->undeclared.name = (xs_name){child->name.ns, xs_buffer_text(&frame->name)};
  frame->undeclared.ns = child->ns;
  frame->undeclared.type = frame->type;
  frame->element = &frame->undeclared;
  return true;
}

static bool open_frame(xs_validator *validator, const arrival *child, const admission *admitted,
                       uint32_t outer_bindings) {
  xs_frame *frame = xs_child_frame(validator, validator->frame);
  if (!frame) return refuse_depth(validator, child->tag->at);
  frame->element = admitted->element;
  frame->type = admitted->type ? admitted->type : &xs_untyped;
  if (!frame->element && !make_declaration(validator, frame, child)) return false;
  frame->object = NULL;
  frame->leaf = NULL;
  frame->undo.error_count = validator->error_count;
  frame->index = admitted->index;
  xs_save(frame, 0, 0);
  frame->binding = child->tag->binding;
  frame->outer_bindings = outer_bindings;
  frame->flags = admitted->type ? 0 : XS_FRAME_SKIPPED;
  if (xs_binding_count(&validator->namespaces) != outer_bindings) frame->flags |= XS_FRAME_BINDS;
  validator->frame = frame;
  return true;
}

static bool has_instance_attribute(const xs_tag *tag) {
  for (size_t i = 0; i < tag->attribute_count; i++)
    if (tag->attributes[i].ns == XS_XSI_NAMESPACE) return true;
  return false;
}

static bool settle_type(xs_validator *validator, const xs_tag *tag, bool *named) {
  xs_frame *frame = validator->frame;
  const xs_element *element = frame->element;
  uint8_t blocked = element->blocked;
  if (XS_HAS(XSD11) && XS_UNLIKELY(element->alternatives) &&
      !xs_evaluator_of(validator)->choose_type(validator, tag, &blocked))
    return false;
  if (has_instance_attribute(tag) && frame->type != &xs_untyped) {
    const xs_tag_attribute *type = xs_find_instance_attribute(tag, XS_STR("type"));
    const xs_tag_attribute *nil = xs_find_instance_attribute(tag, XS_STR("nil"));
    if ((type && !xs_apply_xsi_type(validator, type, blocked, named)) || (nil && !xs_apply_xsi_nil(validator, nil)))
      return false;
  }
  xs_clear_name_counters(frame, frame->type);
  if (element->constraint && frame->type->content != XS_SIMPLE) frame->flags |= XS_FRAME_CONSTRAINED;
  if (element->is_abstract)
    return xs_invalid(validator, "abstract", tag->at, element->source,
                      "%(<%S>%) is abstract: a member of its substitution group must stand here", element->name.local);
  return !frame->type->is_abstract ||
         xs_invalid(validator, "abstract", tag->at, element->source,
                    "the type %(%S%) of <%S> is abstract: xsi:type must name one derived from it",
                    frame->type->name.local, element->name.local);
}

/* In XSD 1.1 a child that a wildcard took must still fit its namesake in the parent's type, or in a base of that. */
static bool check_against_namesake(xs_validator *validator, const char *at) {
  const xs_frame *frame = validator->frame;
  const xs_element *child = frame->element, *namesake = xs_find_declared_child(frame->parent->type, child);
  return !namesake || xs_is_derived(frame->type, namesake->type) ||
         xs_invalid(
             validator, "inconsistent-element", at, namesake->source,
             "%(<%S>%) matches a wildcard here, and its type does not derive from that of the <%S> that <%S> declares",
             child->name.local, child->name.local, frame->parent->element->name.local);
}

static XS_NOINLINE bool start_tests(xs_validator *validator, const char *at) {
  const xs_evaluator *evaluator = xs_evaluator_of(validator);
  const xs_frame *frame = validator->frame;
  return xs_is_waived(validator, frame) ||
         evaluator->open(
             validator,
             evaluator->find_interest(validator, xs_gathering_interest(frame->parent), frame->element, frame->type),
             at);
}

bool xs_emit_start_of(xs_validator *validator, const xs_frame *frame) {
  xs_event *event = &validator->event;
  if (frame->flags & XS_FRAME_BINDS &&
      !xs_list_namespaces(&validator->namespaces, frame->outer_bindings, &validator->xml.scratch, &event->namespaces))
    return xs_out_of_memory(validator);
  xs_set_event_element(validator, frame->element, frame->parent);
  event->is_nil = frame->flags & XS_FRAME_NIL;
  bool goes_on = xs_emit_start(validator);
  event->is_nil = false;
  event->namespaces.count = 0;
  return goes_on;
}

bool xs_validate_start(xs_validator *validator, const xs_tag *tag, uint32_t outer_bindings) {
  xs_frame *parent = validator->frame;
  arrival child = {tag, {tag->uri, tag->name.local}, tag->ns};
  admission admitted = {0};
  if (!(parent->flags & XS_FRAME_SKIPPED)) {
    if (parent->type->content == XS_MIXED && !xs_end_mixed_text(validator)) return false;
    if (!(parent->parent ? admit_child(validator, &child, &admitted) : admit_root(validator, &child, &admitted)))
      return false;
  }
  if (!open_frame(validator, &child, &admitted, outer_bindings)) return false;
  if (!admitted.type) return true;

  xs_frame *frame = validator->frame;
  bool type_named = false;
  if (!settle_type(validator, tag, &type_named)) return false;
  if (xs_is_xsd11(validator->schema) && admitted.state && admitted.state->wildcard &&
      (admitted.element || type_named) && !check_against_namesake(validator, tag->at))
    return false;
  if (XS_UNLIKELY(parent->flags & XS_FRAME_OUTSIDE_RECORDS)) xs_classify_record(validator);
  if (validator->builds && !xs_build_start(validator, admitted.state, type_named)) return false;
  if (XS_UNLIKELY(xs_keeps_places(validator)) && !xs_place_start(validator, tag->at)) return false;
  if (xs_concerns_keys(parent, frame->element) && !xs_is_waived(validator, frame) && !xs_keys_start(validator, tag->at))
    return false;
  if (XS_UNLIKELY(xs_concerns_tests(parent, frame->type)) && !start_tests(validator, tag->at)) return false;
  if ((tag->attribute_count || frame->type->attribute_count) && !xs_validate_attributes(validator, tag)) return false;
  if (XS_UNLIKELY(xs_is_tested(frame)) && !xs_evaluator_of(validator)->end_tag(validator, tag->at)) return false;
  if (frame->type->content == XS_SIMPLE)
    validator->text.at = xs_in_document(&validator->xml, tag->empty ? tag->at : validator->xml.p);
  if (!validator->emits) return !validator->attributes.size || xs_build_attributes(validator);
  return xs_emit_start_of(validator, frame);
}
