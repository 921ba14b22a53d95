/* Validates the attributes of a start tag, and fills in the defaults. SPDX-License-Identifier: MIT-0 */
#include "xs_assertions.h"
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
  xs_seen_attributes seen;
  bool has_wild_id;
} progress;

static xs_subject subject_of(const xs_attribute_use *use, const char *at) {
  return (xs_subject){&use->name, use->type, use->fixed ? use->constraint : NULL, at, use->source};
}

static bool collect_attribute(xs_validator *validator, const xs_attribute *attribute) {
  xs_attribute *place = xs_buffer_push(validator->heap, &validator->attributes, sizeof *place);
  if (place) *place = *attribute;
  return place || xs_out_of_memory(validator);
}

static bool pass_to_keys(xs_validator *validator, uint32_t ns, const xs_attribute *attribute, const char *at) {
  return !XS_HAS(KEYS) || !(validator->frame->flags & XS_FRAME_KEYED) ||
         xs_keys_attribute(validator, ns, attribute->name->local, &attribute->value, at);
}

/* `use` is NULL without a declaration. */
static bool pass_to_tests(xs_validator *validator, const xs_attribute_use *use, uint32_t ns,
                          const xs_attribute *attribute) {
  const xs_evaluator *evaluator = xs_evaluator_of(validator);
  if (!XS_HAS(XSD11) || XS_LIKELY(!evaluator)) return true;
  return (!use || !use->is_inherited || evaluator->bequeath(validator, use, &attribute->value)) &&
         (!xs_is_tested(validator->frame) ||
          evaluator->keep_attribute(validator, ns, attribute, use ? use->type : NULL));
}

static bool deliver_attribute(xs_validator *validator, const xs_attribute_use *use, const xs_attribute *attribute,
                              const char *at) {
  const xs_frame *frame = validator->frame;
  if (!pass_to_keys(validator, use->ns, attribute, at) || !pass_to_tests(validator, use, use->ns, attribute))
    return false;
  if (validator->emits) return collect_attribute(validator, attribute);
  return !frame->object || xs_build_field(validator, &frame->type->fields[use->slot], use->type, &attribute->value);
}

static bool take_declared(xs_validator *validator, const xs_attribute_use *use, const xs_tag_attribute *written,
                          progress *tag) {
  uint32_t index = (uint32_t)(use - validator->frame->type->attributes);
  validator->seen.data[index] = true;
  tag->next = index + 1;
  xs_see_attribute(&tag->seen, index < XS_MARKED_ATTRIBUTES ? UINT64_C(1) << index : 0, use->required);
  xs_attribute attribute;
  attribute.id = use->id;
  attribute.name = validator->attribute = &use->name;
  xs_subject subject = subject_of(use, written->value_at);
  return xs_check_value(validator, &subject, written->value, &attribute.value) &&
         deliver_attribute(validator, use, &attribute, written->at);
}

static bool declares_id(const xs_type *type) {
  for (uint32_t i = 0; i < type->attribute_count; i++)
    if (type->attributes[i].type->syntax == XS_SYNTAX_ID) return true;
  return false;
}

static bool check_wild(xs_validator *validator, const xs_attribute_use *use, const xs_tag_attribute *written,
                       xs_attribute *attribute, progress *tag) {
  attribute->id = use->id;
  attribute->name = &use->name;
  xs_subject subject = subject_of(use, written->value_at);
  if (!xs_check_value(validator, &subject, written->value, &attribute->value)) return false;
  if (use->type->syntax != XS_SYNTAX_ID || xs_is_xsd11(validator->schema)) return true;
  bool second = tag->has_wild_id || declares_id(validator->frame->type);
  tag->has_wild_id = true;
  return !second || xs_invalid(validator, "duplicate-id", written->at, use->source,
                               "<%S> may have only one attribute of type ID", validator->frame->element->name.local);
}

static bool refuse_attribute(xs_validator *validator, const xs_tag_attribute *written, const xs_name *name) {
  const xs_frame *frame = validator->frame;
  if (validator->options.skip_unknown) return xs_skip_unknown(validator, name, true, written->at);
  xs_error *error = xs_begin_invalid(validator, "unexpected-attribute", written->at, frame->element->source);
  xs_error_add(error, "<%S> has no attribute %(%N%)", frame->element->name.local, name);
  xs_near_name near = {0};
  for (uint32_t i = 0; XS_HAS(EXPLANATIONS) && i < frame->type->attribute_count; i++) {
    const xs_name *known = &frame->type->attributes[i].name;
    if (xs_same(known->local, name->local)) xs_error_add(error, "; in its namespace it would be %[%N%]", known);
    xs_weigh_name(&near, name->local, known->local);
  }
  if (XS_HAS(EXPLANATIONS) && !*error->expected) xs_add_near_name(error, &near);
  return xs_recover(validator);
}

static bool take_undeclared(xs_validator *validator, const xs_tag_attribute *written, progress *tag) {
  const xs_frame *frame = validator->frame;
  const xs_wildcard *wildcard = frame->type->attribute_wildcard;
  xs_name *name = xs_arena_take(&validator->xml.scratch, sizeof *name);
  if (!name) return xs_out_of_memory(validator);
  *name = (xs_name){written->uri, written->name.local};
  validator->attribute = name;
  xs_attribute attribute = {0, name, {.kind = XS_STRING, .text = written->value, .string = written->value}};
  if (frame->type != &xs_untyped && xs_is_instance_attribute(written->ns, name->local))
    return pass_to_keys(validator, written->ns, &attribute, written->at) &&
           pass_to_tests(validator, NULL, written->ns, &attribute) &&
           (validator->emits ? collect_attribute(validator, &attribute)
                             : xs_build_instance_attribute(validator, &attribute));
  if (!wildcard || !xs_wildcard_allows(wildcard, written->ns, name->local))
    return refuse_attribute(validator, written, name);
  const xs_attribute_use *use =
      wildcard->process == XS_SKIP ? NULL : xs_find_global_attribute(validator->schema, written->ns, name->local);
  if (!use && wildcard->process == XS_STRICT) return refuse_attribute(validator, written, name);
  if (use && !check_wild(validator, use, written, &attribute, tag)) return false;
  bool is_hidden_from_keys = wildcard->process == XS_SKIP && xs_is_xsd11(validator->schema);
  return (is_hidden_from_keys || pass_to_keys(validator, written->ns, &attribute, written->at)) &&
         pass_to_tests(validator, use, written->ns, &attribute) &&
         (!(validator->emits || frame->object) || collect_attribute(validator, &attribute));
}

/* The compiler runs no assertion, so it knows neither whether a default passes, nor which member takes it. A qualified
   name meets only the facets, since its prefix is the schema's. */
static bool check_tested_default(xs_validator *validator, xs_subject *subject, xs_value *value) {
  xs_fault fault;
  subject->fixed = NULL;
  if (value->kind != XS_QNAME && value->kind != XS_NOTATION)
    return xs_check_value(validator, subject, value->text, value);
  return xs_check_facets(validator, subject->type, value, &fault) || xs_report_fault(validator, subject, &fault);
}

static bool take_absent(xs_validator *validator, const xs_attribute_use *use, const char *at) {
  const xs_frame *frame = validator->frame;
  if (use->required)
    return xs_invalid(validator, "missing-attribute", at, use->source, "<%S> needs the attribute %[%N%]",
                      frame->element->name.local, &use->name) &&
           (!frame->object || xs_build_missing(validator, &frame->type->fields[use->slot], frame->object));
  xs_subject subject = subject_of(use, at);
  validator->attribute = &use->name;
  xs_attribute attribute = {use->id, &use->name, *use->constraint};
  bool is_valid = XS_HAS(XSD11) && use->type->holds_tests ? check_tested_default(validator, &subject, &attribute.value)
                                                          : xs_check_default(validator, &subject, use->constraint);
  validator->attribute = NULL;
  if (!is_valid || !deliver_attribute(validator, use, &attribute, at)) return false;
  return !frame->object || use - frame->type->attributes < XS_MARKED_ATTRIBUTES ||
         xs_keep_left_out(&validator->document, &frame->type->fields[use->slot], frame->object) ||
         xs_out_of_memory(validator);
}

bool xs_validate_attributes(xs_validator *validator, const xs_tag *tag) {
  const xs_type *type = validator->frame->type;
  progress tag_so_far = {0};
  validator->attributes.size = 0;
  if (type->attribute_count) memset(validator->seen.data, false, type->attribute_count);
  for (size_t i = 0; i < tag->attribute_count; i++) {
    const xs_tag_attribute *written = &tag->attributes[i];
    const xs_attribute_use *use = xs_find_use(type, tag_so_far.next, written->ns, written->name.local);
    if (!(use ? take_declared(validator, use, written, &tag_so_far) : take_undeclared(validator, written, &tag_so_far)))
      return false;
  }
  validator->attribute = NULL;
  if (!type->has_defaults && xs_has_required_attributes(type, tag_so_far.seen)) return true;
  if (type->has_defaults && validator->frame->object)
    xs_keep_written(&validator->document, xs_own_handle(type, validator->frame->object), tag_so_far.seen.bits);
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    const xs_attribute_use *use = &type->attributes[i];
    if (!validator->seen.data[i] && (use->required || use->constraint) && !take_absent(validator, use, tag->at))
      return false;
  }
  return true;
}
