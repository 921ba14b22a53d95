/* Validates the attributes of a start tag, and fills in the defaults. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"
#include "xs_keys.h"
#include "xs_lookup.h"
#include "xs_near_name.h"
#include "xs_report.h"
#include "xs_simple.h"
#include "xs_validator.h"

/* What has been seen of one tag. */
typedef struct progress {
  uint32_t next; /* attributes tend to come in the schema's order, so the search starts here */
  uint32_t required;
  bool has_wild_id;
} progress;

static xs_subject subject_of(const xs_attribute_use *use, const char *at) {
  return (xs_subject){&use->name, use->type, use->fixed ? use->constraint : NULL, at, use->source};
}

static bool collect(xs_parser *parser, const xs_attribute *attribute) {
  xs_attribute *place = xs_buffer_push(&parser->heap, &parser->attributes, sizeof *place);
  if (place) *place = *attribute;
  return place || xs_out_of_memory(parser);
}

static bool pass_to_keys(xs_parser *parser, uint32_t ns, const xs_attribute *attribute, const char *at) {
  return !XS_HAS(KEYS) || !(parser->frame->flags & XS_FRAME_KEYED) || xs_keys_attribute(parser, ns, attribute, at);
}

static bool deliver(xs_parser *parser, const xs_attribute_use *use, const xs_attribute *attribute, const char *at) {
  const xs_frame *frame = parser->frame;
  if (!pass_to_keys(parser, use->ns, attribute, at)) return false;
  if (parser->emits) return collect(parser, attribute);
  return !frame->object ||
         xs_build_field(parser, &frame->type->fields[use->slot], frame->object, use->type, &attribute->value);
}

static bool take_declared(xs_parser *parser, const xs_attribute_use *use, const xs_tag_attribute *written,
                          progress *tag) {
  uint32_t index = (uint32_t)(use - parser->frame->type->attributes);
  parser->seen.data[index] = true;
  tag->next = index + 1;
  tag->required += use->required;
  xs_attribute attribute;
  attribute.id = use->id;
  attribute.name = parser->attribute = &use->name;
  xs_subject subject = subject_of(use, written->value_at);
  return xs_check_value(parser, &subject, written->value, &attribute.value) &&
         deliver(parser, use, &attribute, written->at);
}

static bool declares_id(const xs_type *type) {
  for (uint32_t i = 0; i < type->attribute_count; i++)
    if (type->attributes[i].type->syntax == XS_SYNTAX_ID) return true;
  return false;
}

static bool check_wild(xs_parser *parser, const xs_attribute_use *use, const xs_tag_attribute *written,
                       xs_attribute *attribute, progress *tag) {
  attribute->id = use->id;
  attribute->name = &use->name;
  xs_subject subject = subject_of(use, written->value_at);
  if (!xs_check_value(parser, &subject, written->value, &attribute->value)) return false;
  if (use->type->syntax != XS_SYNTAX_ID) return true;
  bool second = tag->has_wild_id || declares_id(parser->frame->type);
  tag->has_wild_id = true;
  return !second || xs_invalid(parser, "duplicate-id", written->at, use->source,
                               "<%S> may have only one attribute of type ID", parser->frame->element->name.local);
}

static bool refuse(xs_parser *parser, const xs_tag_attribute *written, const xs_name *name) {
  const xs_frame *frame = parser->frame;
  if (parser->options.skip_unknown) return true;
  xs_error *error = xs_begin_invalid(parser, "unexpected-attribute", written->at, frame->element->source);
  xs_error_add(error, "<%S> has no attribute %(%N%)", frame->element->name.local, name);
  xs_near_name near = {0};
  for (uint32_t i = 0; i < frame->type->attribute_count; i++) {
    const xs_name *known = &frame->type->attributes[i].name;
    if (xs_same(known->local, name->local)) xs_error_add(error, "; in its namespace it would be %[%N%]", known);
    xs_weigh_name(&near, name->local, known->local);
  }
  if (!*error->expected) xs_add_near_name(error, &near);
  return xs_recover(parser);
}

static bool take_undeclared(xs_parser *parser, const xs_tag_attribute *written, progress *tag) {
  const xs_frame *frame = parser->frame;
  const xs_wildcard *wildcard = frame->type->attribute_wildcard;
  xs_name *name = xs_arena_take(&parser->reader.scratch, sizeof *name);
  if (!name) return xs_out_of_memory(parser);
  *name = (xs_name){written->uri, written->name.local};
  parser->attribute = name;
  xs_attribute attribute = {0, name, {.kind = XS_STRING, .text = written->value, .string = written->value}};
  if (frame->type != &xs_untyped && xs_is_instance_attribute(written->ns, name->local))
    return pass_to_keys(parser, written->ns, &attribute, written->at) &&
           (!parser->emits || collect(parser, &attribute));
  if (!wildcard || !xs_wildcard_allows(wildcard, written->ns)) return refuse(parser, written, name);
  const xs_attribute_use *use =
      wildcard->process == XS_SKIP ? NULL : xs_find_global_attribute(parser->schema, written->ns, name->local);
  if (!use && wildcard->process == XS_STRICT) return refuse(parser, written, name);
  if (use && !check_wild(parser, use, written, &attribute, tag)) return false;
  return pass_to_keys(parser, written->ns, &attribute, written->at) &&
         (!(parser->emits || frame->object) || collect(parser, &attribute));
}

static bool take_absent(xs_parser *parser, const xs_attribute_use *use, const char *at) {
  const xs_frame *frame = parser->frame;
  if (use->required)
    return xs_invalid(parser, "missing-attribute", at, use->source, "<%S> needs the attribute %[%N%]",
                      frame->element->name.local, &use->name) &&
           (!frame->object || xs_build_missing(parser, &frame->type->fields[use->slot], frame->object));
  xs_subject subject = subject_of(use, at);
  return xs_check_default(parser, &subject, use->constraint) &&
         deliver(parser, use, &(xs_attribute){use->id, &use->name, *use->constraint}, at);
}

bool xs_validate_attributes(xs_parser *parser, const xs_tag *tag) {
  const xs_type *type = parser->frame->type;
  progress seen = {0};
  parser->attributes.size = 0;
  if (type->attribute_count) memset(parser->seen.data, false, type->attribute_count);
  for (size_t i = 0; i < tag->attribute_count; i++) {
    const xs_tag_attribute *written = &tag->attributes[i];
    const xs_attribute_use *use = xs_find_use(type, seen.next, written->ns, written->name.local);
    if (!(use ? take_declared(parser, use, written, &seen) : take_undeclared(parser, written, &seen))) return false;
  }
  parser->attribute = NULL;
  if (!type->has_defaults && seen.required == type->required_count) return true;
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    const xs_attribute_use *use = &type->attributes[i];
    if (!parser->seen.data[i] && (use->required || use->constraint) && !take_absent(parser, use, tag->at)) return false;
  }
  return true;
}
