/* The table loop's start tags, but for those of plain leaves. Each function returns the end of its step, or NULL after
   a miss or a callback that stops the parse. SPDX-License-Identifier: MIT-0 */
#include "xs_content.h"
#include "xs_fast.h"
#include "xs_table_steps.h"
#include "xs_table_tags.h"
#include "xs_table_values.h"

/* The first three go from the ">" or "/" of a start tag past the end tag. */

XS_INLINE const char *past_value(xs_parser *parser, const char *p, const xs_child *found, void *out, bool builds) {
  const xs_element *element = found->candidate->element;
  const xs_simple *type = element->type->simple;
  if (XS_UNLIKELY(element->constraint) && (*p == '/' || p[1] == '<')) return NULL;
  if (XS_UNLIKELY(*p == '/')) return p[1] == '>' && xs_direct_nothing(parser, type, out) ? p + 2 : NULL;
  const char *end = xs_table_value(parser, type, p + 1, '<', out, builds);
  if (XS_UNLIKELY(end && end[1] == '!')) end = xs_direct_read(parser, type, p + 1, '<', out);
  return end ? xs_past_end_tag(parser, end, found->written) : NULL;
}

/* A simple value in an xs_any is an xs_value. That has its text, which the reader of base64 leaves as written. */
static XS_NOINLINE const char *past_boxed_value(xs_parser *parser, const char *p, const xs_child *found, void *box) {
  const xs_element *element = found->candidate->element;
  const xs_simple *type = element->type->simple;
  if (*p != '>' || (p[1] == '<' && element->constraint) || type->kind == XS_BASE64_BINARY) return NULL;
  p = xs_direct_value(parser, type, p + 1, '<', box);
  return p && xs_keep_value(parser, box) ? xs_past_end_tag(parser, p, found->written) : NULL;
}

XS_INLINE const char *past_nothing(xs_parser *parser, const char *p, const xs_child *found) {
  const xs_state *start = found->candidate->element->type->states;
  if (start && !start->accepting) return NULL;
  return *p == '/' ? (p[1] == '>' ? p + 2 : NULL) : xs_past_end_tag(parser, p + 1, found->written);
}

XS_INLINE bool needs_attributes(const xs_type *type, bool builds) {
  return type->required_count || (builds ? type->presets != 0 : type->has_defaults);
}

/* Takes a whole element unless it has children, and then its start tag. */
XS_INLINE const char *take(xs_parser *parser, xs_frame *frame, const xs_child *found, bool is_simple, bool builds) {
  const xs_element *element = found->candidate->element;
  const xs_type *type = element->type;
  const xs_field *field = builds ? &frame->type->fields[found->target->slot] : NULL;
  char *holder = NULL, *object = NULL;
  if (builds &&
      !((holder = xs_holder_of(parser, frame, field)) && (object = xs_object_of(parser, field, holder, type))))
    return NULL;
  const char *p = xs_end(found->written);
  if ((*p != '>' || needs_attributes(type, builds)) && !(p = xs_table_attributes(parser, type, p, object))) return NULL;
  bool opens = !is_simple && type->content != XS_EMPTY && *p == '>';
  if (!is_simple)
    p = opens ? p + 1 : past_nothing(parser, p, found);
  else if (!builds)
    p = past_value(parser, p, found, &parser->event.value, false);
  else if (type->is_complex || field->form != XS_FORM_ANY)
    p = past_value(parser, p, found, object + (type->is_complex ? type->fields[type->value_slot - 1].offset : 0), true);
  else
    p = past_boxed_value(parser, p, found, object);
  if (!p) return NULL;
  if (builds) xs_publish(frame, field, holder, element, object);
  xs_advance(frame, found);
  if (opens) xs_open_child(parser, frame, found, object);
  if (builds || !parser->emits) return p;
  if (is_simple) return xs_leaf_events(parser, frame, element) ? p : NULL;
  return xs_start_event(parser, frame, element) && (opens || xs_end_event(parser, frame, element)) ? p : NULL;
}

static XS_NOINLINE const char *build_simple(xs_parser *parser, xs_frame *frame, const xs_child *found) {
  return take(parser, frame, found, true, true);
}

static XS_NOINLINE const char *build_other(xs_parser *parser, xs_frame *frame, const xs_child *found) {
  return take(parser, frame, found, false, true);
}

static XS_NOINLINE const char *check(xs_parser *parser, xs_frame *frame, const xs_child *found, bool is_simple) {
  return take(parser, frame, found, is_simple, false);
}

const char *xs_take_child_element(xs_parser *parser, xs_frame *frame, const xs_child *found) {
  if (!found->candidate->plain) return NULL;
  bool is_simple = found->candidate->element->type->content == XS_SIMPLE;
  if (!parser->builds) return check(parser, frame, found, is_simple);
  return is_simple ? build_simple(parser, frame, found) : build_other(parser, frame, found);
}

/* Tries every name that has the tag's letter, under the prefixes that were last seen. */
static bool try_names(const xs_parser *parser, const xs_frame *frame, const char *name, xs_child *found) {
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  uint32_t initial = xs_initial_bit(*xs_past_short_prefix(name));
  for (const xs_edge *edge = state->edges, *end = edge + state->edge_count; edge != end; edge++) {
    if (!(edge->initials & initial)) continue;
    const xs_state *target = &states[edge->target];
    for (const xs_candidate *tried = target->candidates; tried < target->candidates + target->candidate_count;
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
