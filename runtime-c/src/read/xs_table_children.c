/* The table loop's start tags, but for those of plain leaves. Each function returns the end of its step, or NULL after
   a miss or a callback that stops the parse. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"
#include "xs_content.h"
#include "xs_fast.h"
#include "xs_table_steps.h"
#include "xs_table_tags.h"
#include "xs_table_values.h"
#include "xs_validator.h"

/* Each of the first functions goes from the end of a start tag past the end tag. */

XS_INLINE const char *past_value(xs_reader *reader, const char *p, const xs_child *found, const xs_simple *type,
                                 void *out, bool builds) {
  const xs_element *element = found->candidate->element;
  if (XS_UNLIKELY(element->constraint) && (*p == '/' || p[1] == '<')) return NULL;
  if (XS_UNLIKELY(*p == '/')) return p[1] == '>' && xs_direct_nothing(reader, type, out) ? p + 2 : NULL;
  const char *end = xs_table_content(reader, type, p + 1, out, builds);
  return end ? xs_past_end_tag(reader, end, found->written) : NULL;
}

/* For an xs_value that is kept with its text, which the reader of base64 would leave as written. */
static const char *past_whole_value(xs_reader *reader, const char *p, const xs_child *found, const xs_simple *type,
                                    xs_value *value) {
  if (type->kind == XS_BASE64_BINARY) return NULL;
  p = xs_table_value(reader, type, p, '<', value, false);
  return p ? xs_past_end_tag(reader, p, found->written) : NULL;
}

/* A simple value in an xs_any is such a one. */
static XS_NOINLINE const char *past_boxed_value(xs_reader *reader, const char *p, const xs_child *found, void *box) {
  const xs_element *element = found->candidate->element;
  if (*p != '>' || (p[1] == '<' && element->constraint)) return NULL;
  p = past_whole_value(reader, p + 1, found, element->type->simple, box);
  return p && xs_keep_value(&reader->validator.document, box) ? p : NULL;
}

XS_INLINE const char *past_nothing(xs_reader *reader, const char *p, const xs_child *found, const xs_type *type) {
  if (type->states && !type->states->accepting) return NULL;
  return *p == '/' ? (p[1] == '>' ? p + 2 : NULL) : xs_past_end_tag(reader, p + 1, found->written);
}

/* Takes a whole element unless it has children, and then its start tag. `p` is past its name or xsi:type. */
XS_INLINE const char *take_child_tag(xs_reader *reader, xs_frame *frame, const xs_child *found, const xs_type *type,
                                     const char *p, bool is_simple, bool builds) {
  xs_validator *validator = &reader->validator;
  const xs_element *element = found->candidate->element;
  const xs_field *field = builds ? &frame->type->fields[found->target->slot] : NULL;
  char *container = builds ? xs_container_of(validator, frame, field) : NULL;
  char *object = container ? xs_object_for(&validator->document, field, container, type) : NULL;
  if (builds && !object) return NULL;
  if (*p != '>')
    p = xs_table_attributes(reader, type, p, object);
  else if (!xs_end_attributes(reader, type, (xs_seen_attributes){0}, object))
    return NULL;
  if (!p) return NULL;
  bool opens = !is_simple && type->content != XS_EMPTY && *p == '>';
  if (!is_simple)
    p = opens ? p + 1 : past_nothing(reader, p, found, type);
  else if (!builds)
    p = past_value(reader, p, found, type->simple, &validator->event.value, false);
  else if (type->is_complex || field->form != XS_FORM_ANY)
    p = past_value(reader, p, found, type->simple,
                   object + (type->is_complex ? type->fields[type->value_slot - 1].offset : 0), true);
  else
    p = past_boxed_value(reader, p, found, object);
  if (!p) return NULL;
  if (builds) xs_store_child(&frame->open_array, field, container, xs_declared_any(element, type, object));
  xs_advance(frame, found);
  if (opens) xs_open_child_as(reader, frame, found, type, object);
  if (builds || !validator->emits) return p;
  if (is_simple) return xs_leaf_events(reader, frame, element) ? p : NULL;
  return xs_start_event(reader, frame, element) && (opens || xs_end_event(reader, frame, element)) ? p : NULL;
}

static XS_NOINLINE const char *build_simple(xs_reader *reader, xs_frame *frame, const xs_child *found,
                                            const xs_type *type, const char *p) {
  return take_child_tag(reader, frame, found, type, p, true, true);
}

static XS_NOINLINE const char *build_other(xs_reader *reader, xs_frame *frame, const xs_child *found,
                                           const xs_type *type, const char *p) {
  return take_child_tag(reader, frame, found, type, p, false, true);
}

static XS_NOINLINE const char *check(xs_reader *reader, xs_frame *frame, const xs_child *found, const xs_type *type,
                                     const char *p) {
  return take_child_tag(reader, frame, found, type, p, type->content == XS_SIMPLE, false);
}

XS_INLINE const char *take_as(xs_reader *reader, xs_frame *frame, const xs_child *found, const xs_type *type,
                              const char *p) {
  if (!reader->validator.builds) return check(reader, frame, found, type, p);
  return (type->content == XS_SIMPLE ? build_simple : build_other)(reader, frame, found, type, p);
}

/* xsi:type, as a tag's first attribute */

/* Its value starts at `p`. NULL unless that names a type which may stand for the element's. */
static const xs_type *named_type(const xs_reader *reader, const xs_element *element, const char *p, xs_string *text) {
  const xs_validator *validator = &reader->validator;
  xs_qname name = xs_scan_qname(reader, p);
  if (!name.local.size || *xs_end(name.text) != p[-1]) return NULL;
  uint32_t binding = xs_find_marked_binding(validator->heap, &validator->namespaces, xs_prefix_of(name));
  if (binding == XS_UNBOUND) return NULL;
  const xs_type *type = xs_find_type(validator->schema, xs_binding_at(&validator->namespaces, binding)->ns, name.local);
  *text = name.text;
  return type && type->plain && xs_may_stand_for(type, element) ? type : NULL;
}

/* Such a value is kept twice, in its field and in its extras, so the engine's builder places it. */
static const char *build_retyped_value(xs_reader *reader, xs_frame *frame, const xs_child *found, const xs_type *type,
                                       const char *p) {
  xs_validator *validator = &reader->validator;
  xs_value value;
  p = *p == '>' ? past_whole_value(reader, p + 1, found, type->simple, &value) : NULL;
  if (!p) return NULL;
  xs_advance(frame, found);
  xs_open_child_as(reader, frame, found, type, NULL);
  frame->child->leaf = NULL;
  if (!xs_build_start(validator, found->target, true) || !xs_build_end(validator, &value)) return NULL;
  frame->child->leaf = NULL;
  validator->frame = frame;
  return p;
}

/* From the end of the attribute's name. */
static XS_NOINLINE const char *take_retyped(xs_reader *reader, xs_frame *frame, const xs_child *found, const char *p) {
  xs_validator *validator = &reader->validator;
  static const xs_name name = {XS_TEXT(XS_XSI_URI), XS_TEXT("type")};
  const xs_element *element = found->candidate->element;
  xs_string text;
  if (element->is_abstract || element->identity_count || element->constraint) return NULL;
  p = xs_past_equals(reader, p);
  const xs_type *type = p ? named_type(reader, element, p, &text) : NULL;
  if (!type) return NULL;
  p = xs_end(text) + 1;
  if (validator->emits) {
    xs_attribute *first = XS_ITEMS(xs_attribute, validator->attributes);
    *first = (xs_attribute){0, &name, {.kind = XS_STRING, .text = text, .string = text}};
    validator->attributes.size = sizeof *first;
  }
  if (!validator->builds) return check(reader, frame, found, type, p);
  if (!type->is_complex) return build_retyped_value(reader, frame, found, type, p);
  bool shows_in_any = frame->type->fields[found->target->slot].form == XS_FORM_ANY && type != element->type;
  return shows_in_any ? take_as(reader, frame, found, type, p) : NULL;
}

const char *xs_take_child_element(xs_reader *reader, xs_frame *frame, const xs_child *found) {
  const char *p = xs_end(found->written), *next = NULL;
  const xs_prefix *xsi = &reader->validator.namespaces.prefixes[XS_XSI_NAMESPACE];
  if (*p == ' ' && xsi->size && xs_at_name(p + 1, xsi, XS_STR("type"), &next))
    return take_retyped(reader, frame, found, next);
  return found->candidate->plain ? take_as(reader, frame, found, found->candidate->element->type, p) : NULL;
}

/* Finding the child */

/* Tries every name that has the tag's letter, under the prefixes that were last seen. */
static bool try_names(const xs_reader *reader, const xs_frame *frame, const char *name, xs_child *found) {
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  uint32_t initial = xs_initial_bit(*xs_past_short_prefix(name));
  for (const xs_edge *edge = state->edges, *end = XS_END_OF(edge, state->edge_count); edge != end; edge++) {
    if (!(edge->initials & initial)) continue;
    const xs_state *target = &states[edge->target];
    for (const xs_candidate *tried = target->candidates; tried < XS_END_OF(target->candidates, target->candidate_count);
         tried++) {
      const xs_prefix *prefix = &reader->validator.namespaces.prefixes[tried->element->ns];
      const char *next = xs_past_name(name, prefix, tried->element->name.local);
      if (!next || !xs_ends_name(next)) continue;
      *found = (xs_child){tried, target, edge->target, prefix->binding, xs_span(name, next)};
      return xs_occurs_allow(state, frame->count, target);
    }
  }
  return false;
}

/* As the engine does it. The candidate is NULL for a wildcard. */
static bool look_up_name(const xs_reader *reader, const xs_frame *frame, const char *p, xs_child *found) {
  const xs_validator *validator = &reader->validator;
  xs_qname name = xs_scan_qname(reader, p);
  if (!name.local.size || !xs_ends_name(xs_end(name.text))) return false;
  uint32_t binding = xs_find_binding(validator->heap, &validator->namespaces, xs_prefix_of(name));
  if (binding == XS_UNBOUND) return false;
  xs_match match = xs_peek_child(frame, xs_binding_at(&validator->namespaces, binding)->ns, name.local);
  if (!match.state || (match.candidate && !xs_is_settled(&validator->namespaces, binding))) return false;
  *found = (xs_child){match.candidate, match.state, (uint32_t)(match.state - frame->type->states), binding, name.text};
  return true;
}

const char *xs_take_any_child(xs_reader *reader, xs_frame *frame, const char *p) {
  xs_child found;
  if (p[1] == '!' || !(try_names(reader, frame, p + 1, &found) || look_up_name(reader, frame, p + 1, &found)))
    return NULL;
  return found.candidate ? xs_take_child_element(reader, frame, &found) : xs_take_node(reader, frame, found.state, p);
}
