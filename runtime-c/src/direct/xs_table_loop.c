/* The table loop: the steps of direct code, taken from the tables. It calls direct code for the types that have some.
   Plain leaves and end tags are taken here, with all that is rarer out of line, so that the loop keeps its variables in
   registers. `builds` is always a constant. SPDX-License-Identifier: MIT-0 */
#include "xs_fast.h"
#include "xs_node.h"
#include "xs_table_steps.h"
#include "xs_table_tags.h"
#include "xs_table_values.h"

/* Each step returns its end, or NULL after a miss or a callback that stops the parse. */

/* From the start of its value. */
XS_INLINE const char *take_leaf(xs_parser *parser, xs_frame *frame, const char *p, const xs_child *found, bool builds) {
  const xs_field *field = builds ? &frame->type->fields[found->target->slot] : NULL;
  void *out = builds ? (char *)frame->object + field->offset : (void *)&parser->event.value;
  if (builds && field->array && !(out = xs_gather_room(parser, frame, field->array, field->item_size))) return NULL;
  p = xs_table_content(parser, found->target->leaf, p, out, builds);
  if (XS_UNLIKELY(!p || !(p = xs_past_end_tag(parser, p, found->written)))) return NULL;
  if (builds && field->has) ((char *)frame->object)[field->has - 1] = true;
  if (builds && field->array) xs_gather_keep(frame, field->item_size);
  xs_count_child(frame, found->state);
  return p;
}

/* Takes leaves while they come as expected, with less ado than a search. Returns where the last has ended. */
XS_INLINE const char *take_expected(xs_parser *parser, xs_frame *frame, const char *p, bool builds) {
  const xs_state *states = frame->type->states;
  for (const xs_state *state = &states[frame->state]; state->expected && xs_has_room(parser, p);) {
    const xs_state *target = &states[state->expected];
    const xs_element *element = target->candidates->element;
    const char *tag = p;
    if (!xs_skip_indent(&frame->indent, &tag) || !xs_run_allows(state, frame->count, target)) break;
    const char *next = xs_past_name(tag + 1, &parser->namespaces.prefixes[element->ns], element->name.local);
    if (!next || *next != '>' || next[1] == '<') break;
    xs_child found = {target->candidates, target, state->expected, 0, xs_span(tag + 1, next)};
    if (!(next = take_leaf(parser, frame, next + 1, &found, builds))) break;
    p = next;
    state = target;
    if (!builds && parser->emits && !xs_leaf_events(parser, frame, element)) break;
  }
  return p;
}

static XS_NOINLINE const char *build_expected(xs_parser *parser, xs_frame *frame, const char *p) {
  return take_expected(parser, frame, p, true);
}

static XS_NOINLINE const char *check_expected(xs_parser *parser, xs_frame *frame, const char *p) {
  return take_expected(parser, frame, p, false);
}

/* Tries the first name of each particle that has the tag's letter, if that stands behind a prefix like the last. */
XS_INLINE const char *take_start_tag(xs_parser *parser, xs_frame *frame, const char *p, bool builds) {
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  const char *name = p + 1;
  uint32_t initial = xs_initial_bit(name[parser->namespaces.prefixes[state->next_ns].size]);
  for (const xs_edge *edge = state->edges, *end = XS_END_OF(edge, state->edge_count); edge != end; edge++) {
    if (!(edge->initials & initial)) continue;
    const xs_state *target = &states[edge->target];
    const xs_element *element = target->candidates->element;
    const xs_prefix *prefix = &parser->namespaces.prefixes[element->ns];
    const char *next = xs_past_name(name, prefix, element->name.local);
    if (!next || (*next != '>' && !xs_ends_name(next))) continue;
    if (XS_UNLIKELY(!xs_run_allows(state, frame->count, target))) break;
    xs_child found = {target->candidates, target, edge->target, prefix->binding, xs_span(name, next)};
    const char *value = target->leaf ? xs_past_angle(parser, next) : NULL;
    if (!value || *value == '<' || value >= parser->limit)
      return xs_take_child_element(parser, frame, (xs_child[]){found});
    if (XS_UNLIKELY(!(next = take_leaf(parser, frame, value, &found, builds)))) break;
    return builds || !parser->emits || xs_leaf_events(parser, frame, element) ? next : NULL;
  }
  return xs_take_any_child(parser, frame, p);
}

/* For any name under any binding. */
static XS_NOINLINE const char *past_bound_name(const xs_parser *parser, const xs_frame *frame, const char *p) {
  xs_string prefix = xs_binding_at(&parser->namespaces, frame->binding)->prefix, local = frame->element->name.local;
  if (prefix.size + local.size + strlen(":>") > (size_t)(parser->reader.end - p)) return NULL;
  if (prefix.size && !(xs_skip(&p, prefix) && *p++ == ':')) return NULL;
  return xs_skip(&p, local) ? p : NULL;
}

XS_INLINE const char *take_end_tag(xs_parser *parser, xs_frame *frame, const char *p, bool builds) {
  const xs_element *element = frame->element;
  if (!xs_may_close(parser, frame)) return NULL;
  p += strlen("</");
  const xs_prefix *prefix = element->id ? &parser->namespaces.prefixes[element->ns] : NULL;
  p = prefix && prefix->binding == frame->binding ? xs_past_name(p, prefix, element->name.local)
                                                  : past_bound_name(parser, frame, p);
  if (!p || !(p = xs_past_angle(parser, p)) || (builds && !xs_gather_close(parser, frame))) return NULL;
  parser->frame = frame->parent;
  return builds || !parser->emits || xs_end_event(parser, frame->parent, element) ? p : NULL;
}

/* The loop */

/* Leaves `parser->frame` as the one that the returned place lies in. */
XS_INLINE const char *run_direct(xs_parser *parser, const char *p) {
  const char *end_tag = parser->frame->type->direct(parser, parser->frame, p);
  if (!end_tag) end_tag = parser->reader.p;
  parser->direct_bytes += (uint64_t)(end_tag - p);
  parser->attributes.size = 0;
  return end_tag;
}

XS_INLINE bool skip_space(xs_parser *parser, xs_frame *frame, const char **p) {
  if (XS_LIKELY(!parser->layout.irregular_tags)) return xs_next_tag(parser, frame, p, XS_CHILD | XS_END_TAG);
  parser->layout.irregular_tags--;
  if (!xs_has_room(parser, *p)) return false;
  const char *tag = *p + xs_run_of_space(*p);
  if (*tag == '<') *p = tag;
  return *tag == '<';
}

/* Moves to the next tag that is the table loop's to take, which may lie in another frame. False at a miss. */
static XS_NOINLINE bool reach_tag(xs_parser *parser, const char **p) {
  if (parser->frame->type->direct && !parser->layout.irregular_tags) {
    *p = run_direct(parser, *p);
    if (parser->error.code) return false;
    /* It stops after the white space, which must not be learned as none. */
    if (**p == '<') return xs_has_room(parser, *p);
  }
  xs_frame *frame = parser->frame;
  if (frame->type->content != XS_MIXED) return skip_space(parser, frame, p);
  return xs_is_node_type(frame->type) ? xs_take_nodes(parser, p) : xs_next_mixed_tag(parser, frame, p);
}

XS_INLINE const char *run(xs_parser *parser, const char *p, bool builds) {
  for (xs_frame *frame = parser->frame;;) {
    if (frame->type->content == XS_MIXED || (frame->type->direct && !parser->layout.irregular_tags)) {
      const char *at = p;
      if (!reach_tag(parser, &at)) return at;
      p = at;
      frame = parser->frame;
    } else {
      if (frame->type->states[frame->state].expected && frame->child && !parser->layout.irregular_tags) {
        p = builds ? build_expected(parser, frame, p) : check_expected(parser, frame, p);
        if (!builds && parser->error.code) return p;
      }
      if (!skip_space(parser, frame, &p)) return p;
    }
    const char *next = NULL;
    if (p[1] == '/')
      next = take_end_tag(parser, frame, p, builds);
    else if (xs_child_frame(parser, frame))
      next = take_start_tag(parser, frame, p, builds);
    if (!next) return p;
    p = next;
    if (parser->frame == frame) continue;
    frame = parser->frame;
    if (frame == parser->halt || !xs_is_fast_frame(parser, frame)) return p;
  }
}

void xs_run_tables(xs_parser *parser) {
  const char *p = parser->reader.p;
  parser->reader.p = parser->builds ? run(parser, p, true) : run(parser, p, false);
}
