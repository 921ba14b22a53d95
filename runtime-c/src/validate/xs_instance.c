/* The attributes by which a document speaks to its validator: xsi:type and xsi:nil. SPDX-License-Identifier: MIT-0 */
#include "xs_lookup.h"
#include "xs_report.h"
#include "xs_simple.h"
#include "xs_validator.h"

const xs_tag_attribute *xs_find_instance_attribute(const xs_tag *tag, xs_string local) {
  for (size_t i = 0; i < tag->attribute_count; i++) {
    const xs_tag_attribute *attribute = &tag->attributes[i];
    if (attribute->ns == XS_XSI_NAMESPACE && xs_same(attribute->name.local, local)) return attribute;
  }
  return NULL;
}

bool xs_is_instance_attribute(uint32_t ns, xs_string local) {
  return ns == XS_XSI_NAMESPACE &&
         (xs_same(local, XS_STR("type")) || xs_same(local, XS_STR("nil")) || xs_same(local, XS_STR("schemaLocation")) ||
          xs_same(local, XS_STR("noNamespaceSchemaLocation")));
}

/* The xs_derivation bits by which `type` comes from `base`, or -1 if it does not. */
static int steps_from(const xs_type *type, const xs_type *base) {
  int steps = 0;
  for (; type && type != base; type = type->base) steps |= type->derivation;
  return type ? steps : -1;
}

/* A member of a union counts as its restriction. XSD 1.1 has other rules, whose outcome the compiler lists. */
static int derivation_from(const xs_type *type, const xs_type *base) {
  int steps = steps_from(type, base);
  if (steps >= 0 || base->is_complex) return steps;
  const xs_simple *simple = base->simple;
  uint32_t first = XS_HAS(XSD11) && simple->is_xsd11 ? simple->member_count : 0;
  for (uint32_t i = first; steps < 0 && i < simple->member_count + simple->stand_in_count; i++) {
    steps = steps_from(type, simple->members[i]);
    if (steps >= 0) steps |= XS_BY_RESTRICTION;
  }
  return steps;
}

bool xs_is_derived(const xs_type *type, const xs_type *base) { return derivation_from(type, base) >= 0; }

static bool may_replace(const xs_type *type, const xs_type *base, uint8_t blocked) {
  int steps = derivation_from(type, base);
  return steps >= 0 && !(steps & blocked);
}

/* With alternatives it depends on the tag, so no fast path may take it. */
bool xs_may_stand_for(const xs_type *type, const xs_element *element) {
  return !(XS_HAS(XSD11) && element->alternatives) && may_replace(type, element->type, element->blocked);
}

bool xs_apply_xsi_type(xs_validator *validator, const xs_tag_attribute *attribute, uint8_t blocked, bool *applied) {
  const xs_element *element = validator->frame->element;
  const char *at = attribute->value_at;
  xs_string text = xs_trim(attribute->value);
  xs_name name;
  uint32_t ns = 0;
  xs_fault_kind fault = XS_FAULT_SPELLING;
  if (!xs_read_qname(validator, text, &name, &ns, &fault))
    return xs_invalid(validator, "xsi-type", at, element->source,
                      "xsi:type must be %[a name with a declared prefix%], but is \"%(%S%)\"", text);
  const xs_type *type = xs_find_type(validator->schema, ns, name.local);
  if (!type)
    return xs_invalid(validator, "xsi-type", at, element->source,
                      "xsi:type names %(%N%), which is no type of this parser", &name);
  const xs_type *selected = validator->frame->type;
  if (!may_replace(type, selected, blocked))
    return xs_invalid(validator, "xsi-type", at, element->source, "the type %(%S%) %s <%S>", name.local,
                      derivation_from(type, selected) < 0 ? "does not derive from that of" : "is blocked from",
                      element->name.local);
  validator->frame->type = type;
  *applied = true;
  return true;
}

bool xs_apply_xsi_nil(xs_validator *validator, const xs_tag_attribute *attribute) {
  static const xs_simple boolean = {.label = "xs:boolean", .kind = XS_BOOLEAN, .whitespace = XS_COLLAPSE};
  static const xs_name name = {XS_TEXT(""), XS_TEXT("xsi:nil")};
  const xs_element *element = validator->frame->element;
  xs_value value;
  if (!xs_check_value(validator, &(xs_subject){&name, &boolean, NULL, attribute->value_at, element->source},
                      attribute->value, &value))
    return false;
  if (!element->id) return true;
  if (!element->nillable)
    return xs_invalid(validator, "nil", attribute->at, element->source, "<%S> is not nillable, but has %(xsi:nil%)",
                      element->name.local);
  if (!value.kind || !value.boolean) return true;
  validator->frame->flags |= XS_FRAME_NIL;
  return !element->fixed || xs_invalid(validator, "nil", attribute->at, element->source,
                                       "<%S> has a fixed value, but is %(nil%)", element->name.local);
}
