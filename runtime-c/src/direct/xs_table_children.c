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

XS_INLINE const char *past_value(xs_parser *parser, const char *p, const xs_child *found, const xs_simple *type,
                                 void *out, bool builds) {
  const xs_element *element = found->candidate->element;
  if (XS_UNLIKELY(element->constraint) && (*p == '/' || p[1] == '<')) return NULL;
  if (XS_UNLIKELY(*p == '/')) return p[1] == '>' && xs_direct_nothing(parser, type, out) ? p + 2 : NULL;
  const char *end = xs_table_content(parser, type, p + 1, out, builds);
  return end ? xs_past_end_tag(parser, end, found->written) : NULL;
}

/* For an xs_value that is kept with its text, which the reader of base64 would leave as written. */
static const char *past_whole_value(xs_parser *parser, const char *p, const xs_child *found, const xs_simple *type,
                                    xs_value *value) {
  if (type->kind == XS_BASE64_BINARY || !(p = xs_table_value(parser, type, p, '<', value, false))) return NULL;
  return xs_past_end_tag(parser, p, found->written);
}

/* A simple value in an xs_any is such a one. */
static XS_NOINLINE const char *past_boxed_value(xs_parser *parser, const char *p, const xs_child *found, void *box) {
  const xs_element *element = found->candidate->element;
  if (*p != '>' || (p[1] == '<' && element->constraint)) return NULL;
  p = past_whole_value(parser, p + 1, found, element->type->simple, box);
  return p && xs_keep_value(parser, box) ? p : NULL;
}

XS_INLINE const char *past_nothing(xs_parser *parser, const char *p, const xs_child *found, const xs_type *type) {
  if (type->states && !type->states->accepting) return NULL;
  return *p == '/' ? (p[1] == '>' ? p + 2 : NULL) : xs_past_end_tag(parser, p + 1, found->written);
}

XS_INLINE bool needs_attributes(const xs_type *type, bool builds) {
  return type->required_count || (builds ? type->presets != 0 : type->has_defaults);
}

/* Takes a whole element unless it has children, and then its start tag. `p` is past its name or xsi:type. */
XS_INLINE const char *take(xs_parser *parser, xs_frame *frame, const xs_child *found, const xs_type *type,
                           const char *p, bool is_simple, bool builds) {
  const xs_element *element = found->candidate->element;
  const xs_field *field = builds ? &frame->type->fields[found->target->slot] : NULL;
  char *holder = NULL, *object = NULL;
  if (builds &&
      !((holder = xs_holder_of(parser, frame, field)) && (object = xs_object_of(parser, field, holder, type))))
    return NULL;
  if ((*p != '>' || needs_attributes(type, builds)) && !(p = xs_table_attributes(parser, type, p, object))) return NULL;
  bool opens = !is_simple && type->content != XS_EMPTY && *p == '>';
  if (!is_simple)
    p = opens ? p + 1 : past_nothing(parser, p, found, type);
  else if (!builds)
    p = past_value(parser, p, found, type->simple, &parser->event.value, false);
  else if (type->is_complex || field->form != XS_FORM_ANY)
    p = past_value(parser, p, found, type->simple,
                   object + (type->is_complex ? type->fields[type->value_slot - 1].offset : 0), true);
  else
    p = past_boxed_value(parser, p, found, object);
  if (!p) return NULL;
  if (builds) xs_publish_as(frame, field, holder, element, type, object);
  xs_advance(frame, found);
  if (opens) xs_open_child_as(parser, frame, found, type, object);
  if (builds || !parser->emits) return p;
  if (is_simple) return xs_leaf_events(parser, frame, element) ? p : NULL;
  return xs_start_event(parser, frame, element) && (opens || xs_end_event(parser, frame, element)) ? p : NULL;
}

static XS_NOINLINE const char *build_simple(xs_parser *parser, xs_frame *frame, const xs_child *found,
                                            const xs_type *type, const char *p) {
  return take(parser, frame, found, type, p, true, true);
}

static XS_NOINLINE const char *build_other(xs_parser *parser, xs_frame *frame, const xs_child *found,
                                           const xs_type *type, const char *p) {
  return take(parser, frame, found, type, p, false, true);
}

static XS_NOINLINE const char *check(xs_parser *parser, xs_frame *frame, const xs_child *found, const xs_type *type,
                                     const char *p) {
  return take(parser, frame, found, type, p, type->content == XS_SIMPLE, false);
}

XS_INLINE const char *take_as(xs_parser *parser, xs_frame *frame, const xs_child *found, const xs_type *type,
                              const char *p) {
  if (!parser->builds) return check(parser, frame, found, type, p);
  return (type->content == XS_SIMPLE ? build_simple : build_other)(parser, frame, found, type, p);
}

/* xsi:type, as a tag's first attribute */

/* Its value starts at `p`. NULL unless that names a type which may stand for the element's. */
static const xs_type *named_type(const xs_parser *parser, const xs_element *element, const char *p, xs_string *text) {
  xs_qname name = xs_scan_qname(parser, p);
  if (!name.local.size || *xs_end(name.text) != p[-1]) return NULL;
  uint32_t binding = xs_find_marked_binding(&parser->heap, &parser->namespaces, xs_prefix_of(name));
  if (binding == XS_UNBOUND) return NULL;
  const xs_type *type = xs_find_type(parser->schema, xs_binding_at(&parser->namespaces, binding)->ns, name.local);
  *text = name.text;
  return type && type->plain && xs_may_stand_for(type, element) ? type : NULL;
}

/* Such a value is kept twice, in its field and in a note, so the engine's builder places it. */
static const char *build_retyped_value(xs_parser *parser, xs_frame *frame, const xs_child *found, const xs_type *type,
                                       const char *p) {
  xs_value value;
  if (*p != '>' || !(p = past_whole_value(parser, p + 1, found, type->simple, &value))) return NULL;
  xs_advance(frame, found);
  xs_open_child_as(parser, frame, found, type, NULL);
  frame->child->leaf = NULL;
  if (!xs_build_start(parser, found->target, true) || !xs_build_end(parser, &value)) return NULL;
  frame->child->leaf = NULL;
  parser->frame = frame;
  return p;
}

/* From the end of the attribute's name. */
static XS_NOINLINE const char *take_retyped(xs_parser *parser, xs_frame *frame, const xs_child *found, const char *p) {
  static const xs_name name = {XS_TEXT(XS_XSI_URI), XS_TEXT("type")};
  const xs_element *element = found->candidate->element;
  xs_string text;
  if (element->is_abstract || element->identity_count || element->constraint || !(p = xs_past_equals(parser, p)))
    return NULL;
  const xs_type *type = named_type(parser, element, p, &text);
  if (!type) return NULL;
  p = xs_end(text) + 1;
  if (parser->emits) {
    xs_attribute *first = XS_ITEMS(xs_attribute, parser->attributes);
    *first = (xs_attribute){0, &name, {.kind = XS_STRING, .text = text, .string = text}};
    parser->attributes.size = sizeof *first;
  }
  if (!parser->builds) return check(parser, frame, found, type, p);
  if (!type->is_complex) return build_retyped_value(parser, frame, found, type, p);
  bool shows_in_any = frame->type->fields[found->target->slot].form == XS_FORM_ANY && type != element->type;
  return shows_in_any ? take_as(parser, frame, found, type, p) : NULL;
}

const char *xs_take_child_element(xs_parser *parser, xs_frame *frame, const xs_child *found) {
  const char *p = xs_end(found->written), *next = NULL;
  const xs_prefix *xsi = &parser->namespaces.prefixes[XS_XSI_NAMESPACE];
  if (*p == ' ' && xsi->size && xs_at_name(p + 1, xsi, XS_STR("type"), &next))
    return take_retyped(parser, frame, found, next);
  return found->candidate->plain ? take_as(parser, frame, found, found->candidate->element->type, p) : NULL;
}

/* Finding the child */

/* Tries every name that has the tag's letter, under the prefixes that were last seen. */
static bool try_names(const xs_parser *parser, const xs_frame *frame, const char *name, xs_child *found) {
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  uint32_t initial = xs_initial_bit(*xs_past_short_prefix(name));
  for (const xs_edge *edge = state->edges, *end = XS_END_OF(edge, state->edge_count); edge != end; edge++) {
    if (!(edge->initials & initial)) continue;
    const xs_state *target = &states[edge->target];
    for (const xs_candidate *tried = target->candidates; tried < XS_END_OF(target->candidates, target->candidate_count);
         tried++) {
      const xs_prefix *prefix = &parser->namespaces.prefixes[tried->element->ns];
      const char *next = xs_past_name(name, prefix, tried->element->name.local);
      if (!next || !xs_ends_name(next)) continue;
      *found = (xs_child){tried, target, edge->target, prefix->binding, xs_span(name, next)};
      return xs_run_allows(state, frame->count, target);
    }
  }
  return false;
}

/* As the engine does it. The candidate is NULL for a wildcard. */
static bool look_up_name(const xs_parser *parser, const xs_frame *frame, const char *p, xs_child *found) {
  xs_qname name = xs_scan_qname(parser, p);
  if (!name.local.size || !xs_ends_name(xs_end(name.text))) return false;
  uint32_t binding = xs_find_binding(&parser->heap, &parser->namespaces, xs_prefix_of(name));
  if (binding == XS_UNBOUND) return false;
  xs_match match = xs_peek_child(frame, xs_binding_at(&parser->namespaces, binding)->ns, name.local);
  if (!match.state || (match.candidate && !xs_is_settled(&parser->namespaces, binding))) return false;
  *found = (xs_child){match.candidate, match.state, (uint32_t)(match.state - frame->type->states), binding, name.text};
  return true;
}

const char *xs_take_any_child(xs_parser *parser, xs_frame *frame, const char *p) {
  xs_child found;
  if (p[1] == '!' || !(try_names(parser, frame, p + 1, &found) || look_up_name(parser, frame, p + 1, &found)))
    return NULL;
  return found.candidate ? xs_take_child_element(parser, frame, &found) : xs_take_node(parser, frame, found.state, p);
}
