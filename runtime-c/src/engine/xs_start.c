/* Validates the start of an element: finds its declaration and its type, and opens its frame.
   SPDX-License-Identifier: MIT-0 */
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

static void declare(admission *admitted, const xs_element *element) {
  admitted->element = element;
  admitted->type = element ? element->type : &xs_any_type;
}

static bool admit_root(xs_parser *parser, const arrival *root, admission *admitted) {
  const xs_schema *schema = parser->schema;
  const xs_element *element = xs_find_global_element(schema, root->ns, root->name.local);
  if (!schema->validates)
    admitted->type = &xs_untyped;
  else if (element ? element->is_root : schema->open_root && names_its_type(root))
    declare(admitted, element);
  else
    return xs_refuse_root(parser, &root->name, root->tag->at);
  return true;
}

static bool admit_by_wildcard(xs_parser *parser, const arrival *child, admission *admitted) {
  xs_process process = admitted->state->wildcard->process;
  if (process == XS_SKIP) {
    admitted->type = &xs_untyped;
    return true;
  }
  const xs_element *element = xs_find_global_element(parser->schema, child->ns, child->name.local);
  if (element || process == XS_LAX || names_its_type(child)) {
    declare(admitted, element);
    return true;
  }
  return parser->options.skip_unknown ||
         xs_invalid(parser, "undeclared-element", child->tag->at, parser->frame->element->source,
                    "%(<%N>%) matches a strict wildcard, but has no declaration: compile its schema in too",
                    &child->name);
}

/* For a child that its parent's order does not allow, or no longer checks. It is kept where the type has a particle
   for its name; the first such child only if that lies ahead, since otherwise it would take another's place. */
static bool match_out_of_order(xs_parser *parser, const arrival *child, xs_match *match) {
  xs_frame *parent = parser->frame;
  if (parent->type->states && !(parent->flags & XS_FRAME_NIL))
    *match = xs_find_child(parent, child->ns, child->name.local);
  if (!match->state && parser->options.skip_unknown) return true;
  if (match->state && parent->flags & XS_FRAME_UNORDERED) return true;
  if (!xs_refuse_child(parser, &child->name, child->tag->at)) return false;
  if (!parent->type->states || parent->flags & XS_FRAME_UNORDERED) return true;
  if (parent->type->model == XS_MODEL_ALL || (match->state && match->state <= &parent->type->states[parent->state]))
    *match = (xs_match){0};
  parent->flags |= XS_FRAME_UNORDERED;
  return !parent->object || xs_build_unfinished(parser, parent);
}

static bool admit_child(xs_parser *parser, const arrival *child, admission *admitted) {
  xs_frame *parent = parser->frame;
  xs_match match = {0};
  if (XS_LIKELY(parent->type->states && !(parent->flags & (XS_FRAME_NIL | XS_FRAME_UNORDERED))))
    match = xs_take_child(parser, parent, child->ns, child->name.local);
  if (XS_UNLIKELY(!match.state)) {
    if (parser->error.code || !match_out_of_order(parser, child, &match)) return false;
    if (!match.state) return true;
    uint32_t state = (uint32_t)(match.state - parent->type->states);
    parent->count = state == parent->state ? parent->count + 1 : 1;
    parent->state = state;
  }
  admitted->state = match.state;
  if (!match.candidate) return admit_by_wildcard(parser, child, admitted);
  declare(admitted, match.candidate->element);
  if (match.state->indexed)
    admitted->index = match.candidate->tally ? ++parent->tallies[match.candidate->tally - 1] : parent->count;
  return true;
}

static bool refuse_depth(xs_parser *parser, const char *at) {
  if (parser->frame->depth < parser->options.max_depth) return xs_out_of_memory(parser);
  return xs_fail(&parser->error, XS_LIMIT, "depth", at, "elements nest deeper than max_depth (%u)",
                 (uint64_t)parser->options.max_depth);
}

/* An undeclared element gets a declaration of its own, with a copy of its name. */
static bool make_declaration(xs_parser *parser, xs_frame *frame, const arrival *child) {
  frame->name.size = 0;
  if (!xs_buffer_append(&parser->heap, &frame->name, child->name.local)) return xs_out_of_memory(parser);
  frame->undeclared.name = (xs_name){child->name.ns, xs_buffer_text(&frame->name)};
  frame->undeclared.ns = child->ns;
  frame->undeclared.type = frame->type;
  frame->element = &frame->undeclared;
  return true;
}

static bool open_frame(xs_parser *parser, const arrival *child, const admission *admitted, uint32_t outer_bindings) {
  xs_frame *frame = xs_child_frame(parser, parser->frame);
  if (!frame) return refuse_depth(parser, child->tag->at);
  frame->element = admitted->element;
  frame->type = admitted->type ? admitted->type : &xs_untyped;
  if (!frame->element && !make_declaration(parser, frame, child)) return false;
  frame->object = NULL;
  frame->leaf = NULL;
  frame->undo.error_count = parser->error_count;
  frame->index = admitted->index;
  frame->count = frame->state = 0;
  frame->binding = child->tag->binding;
  frame->outer_bindings = outer_bindings;
  frame->flags = admitted->type ? 0 : XS_FRAME_SKIPPED;
  if (xs_binding_count(&parser->namespaces) != outer_bindings) frame->flags |= XS_FRAME_BINDS;
  parser->frame = frame;
  return true;
}

static bool has_instance_attribute(const xs_tag *tag) {
  for (size_t i = 0; i < tag->attribute_count; i++)
    if (tag->attributes[i].ns == XS_XSI_NAMESPACE) return true;
  return false;
}

static bool settle_type(xs_parser *parser, const xs_tag *tag, bool *named) {
  xs_frame *frame = parser->frame;
  const xs_element *element = frame->element;
  if (has_instance_attribute(tag) && frame->type != &xs_untyped) {
    const xs_tag_attribute *type = xs_find_instance_attribute(tag, XS_STR("type"));
    const xs_tag_attribute *nil = xs_find_instance_attribute(tag, XS_STR("nil"));
    if ((type && !xs_apply_xsi_type(parser, type, named)) || (nil && !xs_apply_xsi_nil(parser, nil))) return false;
  }
  if (frame->type->tally_count) memset(frame->tallies, 0, frame->type->tally_count * sizeof *frame->tallies);
  if (element->constraint && frame->type->content != XS_SIMPLE) frame->flags |= XS_FRAME_CONSTRAINED;
  if (element->is_abstract)
    return xs_invalid(parser, "abstract", tag->at, element->source,
                      "%(<%S>%) is abstract: a member of its substitution group must stand here", element->name.local);
  return !frame->type->is_abstract ||
         xs_invalid(parser, "abstract", tag->at, element->source,
                    "the type %(%S%) of <%S> is abstract: xsi:type must name one derived from it",
                    frame->type->name.local, element->name.local);
}

static bool emit_start(xs_parser *parser, const xs_frame *frame) {
  xs_event *event = &parser->event;
  if (frame->flags & XS_FRAME_BINDS &&
      !xs_list_namespaces(&parser->namespaces, frame->outer_bindings, &parser->reader.scratch, &event->namespaces))
    return xs_out_of_memory(parser);
  xs_aim_events(parser, frame->element, frame->parent);
  event->is_nil = frame->flags & XS_FRAME_NIL;
  bool goes_on = xs_emit_start(parser);
  event->is_nil = false;
  event->namespaces.count = 0;
  return goes_on;
}

bool xs_validate_start(xs_parser *parser, const xs_tag *tag, uint32_t outer_bindings) {
  xs_frame *parent = parser->frame;
  arrival child = {tag, {tag->uri, tag->name.local}, tag->ns};
  admission admitted = {0};
  if (!(parent->flags & XS_FRAME_SKIPPED)) {
    if (parent->type->content == XS_MIXED && !xs_end_mixed_text(parser)) return false;
    if (!(parent->parent ? admit_child(parser, &child, &admitted) : admit_root(parser, &child, &admitted)))
      return false;
  }
  if (!open_frame(parser, &child, &admitted, outer_bindings)) return false;
  if (!admitted.type) return true;

  xs_frame *frame = parser->frame;
  bool type_named = false;
  if (!settle_type(parser, tag, &type_named)) return false;
  if (XS_UNLIKELY(parent->flags & XS_FRAME_OUTER)) xs_classify_outer(parser);
  if (parser->builds && !xs_build_start(parser, admitted.state, type_named)) return false;
  if (XS_HAS(KEYS) && (frame->element->identity_count || parent->flags & XS_FRAME_WATCHED) &&
      !xs_keys_start(parser, tag->at))
    return false;
  if ((tag->attribute_count || frame->type->attribute_count) && !xs_validate_attributes(parser, tag)) return false;
  if (frame->type->content == XS_SIMPLE)
    parser->text.at = xs_in_document(&parser->reader, tag->empty ? tag->at : parser->reader.p);
  if (!parser->emits) return !parser->attributes.size || xs_build_attributes(parser);
  return emit_start(parser, frame);
}
