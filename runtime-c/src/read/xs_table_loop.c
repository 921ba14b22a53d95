/* The table loop: the steps of direct code, taken from the tables. It calls direct code for the types that have some.
   Plain leaves and end tags are taken here, with all that is rarer out of line, so that the loop keeps its variables in
   registers. `builds` is always a constant. SPDX-License-Identifier: MIT-0 */
#include "xs_any_type.h"
#include "xs_fast.h"
#include "xs_recall.h"
#include "xs_table_steps.h"
#include "xs_table_tags.h"
#include "xs_table_values.h"

/* Each step returns its end, or NULL after a miss or a callback that stops the parse. */

/* From the start of its value. */
XS_INLINE const char *take_leaf(xs_reader *reader, xs_frame *frame, const char *p, const xs_child *found, bool builds) {
  const xs_field *field = builds ? &frame->type->fields[found->target->slot] : NULL;
  void *out = builds ? (char *)frame->object + field->offset : (void *)&reader->validator.event.value;
  if (builds && field->array) out = xs_item_room(&reader->validator, frame, field->array, field->item_size);
  if (builds && field->array && !out) return NULL;
  p = xs_table_content(reader, found->target->leaf, p, out, builds);
  if (XS_LIKELY(p)) p = xs_past_end_tag(reader, p, found->written);
  if (XS_UNLIKELY(!p)) return NULL;
  if (builds) xs_store_in_place(&frame->open_array, field, frame->object);
  xs_count_children(frame, found->state, 1);
  return p;
}

/* Takes leaves while they come as expected, with less ado than a search. Returns where the last has ended. */
XS_INLINE const char *take_expected(xs_reader *reader, xs_frame *frame, const char *p, bool builds) {
  const xs_state *states = frame->type->states;
  for (const xs_state *state = &states[frame->state]; state->expected && xs_has_room(reader, p);) {
    const xs_state *target = &states[state->expected];
    const xs_element *element = target->candidates->element;
    const char *tag = p;
    if (!xs_skip_indent(&frame->indent, &tag) || !xs_occurs_allow(state, frame->count, target)) break;
    const char *next = xs_past_name(tag + 1, &reader->validator.namespaces.prefixes[element->ns], element->name.local);
    if (!next || *next != '>' || next[1] == '<') break;
    xs_child found = {target->candidates, target, state->expected, 0, xs_span(tag + 1, next)};
    next = take_leaf(reader, frame, next + 1, &found, builds);
    if (!next) break;
    p = next;
    state = target;
    if (!builds && reader->validator.emits && !xs_leaf_events(reader, frame, element)) break;
  }
  return p;
}

static XS_NOINLINE const char *build_expected(xs_reader *reader, xs_frame *frame, const char *p) {
  return take_expected(reader, frame, p, true);
}

static XS_NOINLINE const char *check_expected(xs_reader *reader, xs_frame *frame, const char *p) {
  return take_expected(reader, frame, p, false);
}

/* Tries the first name of each particle that has the tag's letter, if that stands behind a prefix like the last. */
XS_INLINE const char *take_start_tag(xs_reader *reader, xs_frame *frame, const char *p, bool builds) {
  xs_validator *validator = &reader->validator;
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  const char *name = p + 1;
  uint32_t initial = xs_initial_bit(name[validator->namespaces.prefixes[state->next_ns].size]);
  for (const xs_edge *edge = state->edges, *end = XS_END_OF(edge, state->edge_count); edge != end; edge++) {
    if (!(edge->initials & initial)) continue;
    const xs_state *target = &states[edge->target];
    const xs_element *element = target->candidates->element;
    const xs_prefix *prefix = &validator->namespaces.prefixes[element->ns];
    const char *next = xs_past_name(name, prefix, element->name.local);
    if (!next || (*next != '>' && !xs_ends_name(next))) continue;
    if (XS_UNLIKELY(!xs_occurs_allow(state, frame->count, target))) break;
    xs_child found = {target->candidates, target, edge->target, prefix->binding, xs_span(name, next)};
    const char *value = target->leaf ? xs_past_angle(reader, next) : NULL;
    if (!value || *value == '<' || value >= reader->limit)
      return xs_take_child_element(reader, frame, (xs_child[]){found});
    next = take_leaf(reader, frame, value, &found, builds);
    if (XS_UNLIKELY(!next)) break;
    return builds || !validator->emits || xs_leaf_events(reader, frame, element) ? next : NULL;
  }
  return xs_take_any_child(reader, frame, p);
}

static XS_NOINLINE const char *past_bound_name(const xs_reader *reader, const xs_frame *frame, const char *p) {
  xs_string prefix = xs_binding_at(&reader->validator.namespaces, frame->binding)->prefix,
            local = frame->element->name.local;
  if (prefix.size + local.size + strlen(":>") > (size_t)(reader->validator.xml.end - p)) return NULL;
  if (prefix.size && !(xs_skip(&p, prefix) && *p++ == ':')) return NULL;
  return xs_skip(&p, local) ? p : NULL;
}

const char *xs_past_own_end_tag(const xs_reader *reader, const xs_frame *frame, const char *p) {
  p = past_bound_name(reader, frame, p + strlen("</"));
  return p ? xs_past_angle(reader, p) : NULL;
}

XS_INLINE const char *take_end_tag(xs_reader *reader, xs_frame *frame, const char *p, bool builds) {
  xs_validator *validator = &reader->validator;
  const xs_element *element = frame->element;
  if (!xs_may_close(reader, frame)) return NULL;
  p += strlen("</");
  const xs_prefix *prefix = element->id ? &validator->namespaces.prefixes[element->ns] : NULL;
  p = prefix && prefix->binding == frame->binding ? xs_past_name(p, prefix, element->name.local)
                                                  : past_bound_name(reader, frame, p);
  if (p) p = xs_past_angle(reader, p);
  if (!p || (builds && !xs_close_array_of(validator, frame))) return NULL;
  if (!builds && validator->emits && !xs_end_event(reader, frame->parent, element)) return NULL;
  if (XS_UNLIKELY(frame->flags)) xs_close_frame(validator);
  validator->frame = frame->parent;
  return p;
}

/* The loop */

/* Leaves the validator's `frame` as the one that the returned place lies in. */
XS_INLINE const char *call_direct(xs_reader *reader, const char *p) {
  xs_validator *validator = &reader->validator;
  const char *end_tag = validator->frame->type->direct(reader, validator->frame, p);
  if (!end_tag) end_tag = validator->xml.p;
  reader->direct_bytes += (uint64_t)(end_tag - p);
  reader->memory.wait -= (end_tag - p) * XS_DIRECT_BYTE_COST;
  validator->attributes.size = 0;
  return end_tag;
}

XS_INLINE bool skip_space(xs_reader *reader, xs_frame *frame, const char **p) {
  if (XS_LIKELY(!reader->layout.irregular_tags)) return xs_next_tag(reader, frame, p, XS_CHILD | XS_END_TAG);
  reader->layout.irregular_tags--;
  if (!xs_has_room(reader, *p)) return false;
  const char *tag = *p + xs_leading_space(*p);
  if (*tag == '<') *p = tag;
  return *tag == '<';
}

/* Moves to the next tag that is the table loop's to take, which may lie in another frame. False at a miss. */
static XS_NOINLINE bool reach_tag(xs_reader *reader, const char **p) {
  xs_validator *validator = &reader->validator;
  if (validator->frame->type->direct && !reader->layout.irregular_tags) {
    *p = call_direct(reader, *p);
    if (validator->error.code || !xs_is_fast_frame(reader, validator->frame)) return false;
    /* It stops after the white space, which must not be learned as none. */
    if (**p == '<') return xs_has_room(reader, *p);
  }
  xs_frame *frame = validator->frame;
  if (frame->type->content != XS_MIXED) return skip_space(reader, frame, p);
  return xs_is_node_type(frame->type) ? xs_take_nodes(reader, p) : xs_next_mixed_tag(reader, frame, p);
}

/* Counts a step that has changed the frame. The memory has no use in a node. */
XS_INLINE bool is_due_to_recall(xs_reader *reader, const xs_frame *frame) {
  reader->memory.wait -= XS_TABLE_STEP_COST;
  return reader->memory.wait < 0 && !xs_is_node_type(frame->type);
}

XS_INLINE const char *take_table_steps(xs_reader *reader, const char *p, bool builds) {
  xs_validator *validator = &reader->validator;
  for (xs_frame *frame = validator->frame;;) {
    if (frame->type->content == XS_MIXED || (frame->type->direct && !reader->layout.irregular_tags)) {
      const char *at = p;
      if (!reach_tag(reader, &at)) return at;
      p = at;
      frame = validator->frame;
    } else {
      if (frame->type->states[frame->state].expected && frame->child && !reader->layout.irregular_tags) {
        p = builds ? build_expected(reader, frame, p) : check_expected(reader, frame, p);
        if (!builds && validator->error.code) return p;
      }
      if (!skip_space(reader, frame, &p)) return p;
    }
    const char *next = NULL;
    if (p[1] == '/')
      next = take_end_tag(reader, frame, p, builds);
    else if (xs_child_frame(validator, frame))
      next = take_start_tag(reader, frame, p, builds);
    if (!next) return p;
    p = next;
    if (validator->frame == frame) continue;
    frame = validator->frame;
    if (frame == reader->stop_frame || !xs_is_fast_frame(reader, frame)) return p;
    if (XS_HAS(TAG_MEMORY) && XS_UNLIKELY(is_due_to_recall(reader, frame))) return p;
  }
}

static XS_NOINLINE const char *take_steps_by_tables(xs_reader *reader, const char *p) {
  p = reader->validator.builds ? take_table_steps(reader, p, true) : take_table_steps(reader, p, false);
  reader->validator.attributes.size = 0;
  return p;
}

/* With the memory of tags */

/* One step of the tables, where the memory knows none. False if they miss too. */
static bool take_unknown_step(xs_reader *reader, const char **at) {
  xs_validator *validator = &reader->validator;
  xs_frame *frame = validator->frame;
  const char *p = *at;
  if (!xs_is_between_children(reader) || !xs_is_fast_frame(reader, frame)) return false;
  if (frame->type->direct && !reader->memory.missed) {
    if (!reach_tag(reader, at)) return false;
    frame = validator->frame;
    p = *at;
  } else if (frame->type->content == XS_MIXED) {
    if (!xs_next_mixed_tag(reader, frame, &p)) return false;
    *at = p;
  } else if (!skip_space(reader, frame, &p)) {
    return false;
  }
  if (p[1] == '/')
    p = take_end_tag(reader, frame, p, validator->builds);
  else
    p = xs_child_frame(validator, frame) ? take_start_tag(reader, frame, p, validator->builds) : NULL;
  if (p) *at = p;
  return p != NULL;
}

static bool is_in_fast_node(const xs_reader *reader) {
  const xs_frame *frame = reader->validator.frame;
  return xs_is_node_type(frame->type) && xs_is_between_children(reader) && xs_is_fast_frame(reader, frame);
}

/* `before` is the frame in which the last steps have begun. */
static bool must_leave(const xs_reader *reader, const xs_frame *before) {
  return reader->validator.error.code ||
         (reader->validator.frame == reader->stop_frame && before != reader->stop_frame);
}

/* In a node the tables come first, and the memory has only the tags that they miss. */
static const char *take_steps_by_memory(xs_reader *reader, const char *p) {
  xs_validator *validator = &reader->validator;
  while (xs_is_recalling(&reader->memory)) {
    const xs_frame *before = validator->frame;
    if (is_in_fast_node(reader)) p = take_steps_by_tables(reader, p);
    if (must_leave(reader, before)) break;
    const char *start = p;
    before = validator->frame;
    p = xs_recall_steps(reader, p);
    if (must_leave(reader, before)) break;
    before = validator->frame;
    if (!(is_in_fast_node(reader) ? p != start : take_unknown_step(reader, &p))) {
      if (reader->memory.missed && reader->limit - p > (ptrdiff_t)validator->schema->window)
        reader->memory.missed->needs_engine = true;
      break;
    }
    if (must_leave(reader, before)) break;
  }
  return p;
}

void xs_table_loop(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  const char *p = validator->xml.p;
  bool is_cold = !xs_is_recalling(&reader->memory);
  if (is_cold) p = take_steps_by_tables(reader, p);
  if (!is_cold || (!validator->error.code && validator->frame != reader->stop_frame))
    p = take_steps_by_memory(reader, p);
  validator->xml.p = p;
}
