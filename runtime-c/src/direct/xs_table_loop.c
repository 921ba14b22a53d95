/* The table loop: the steps of direct code, taken from the tables. It predicts each tag from the content model,
   compares it by words, and calls direct code for the types that have some. SPDX-License-Identifier: MIT-0 */
#include "xs_fast.h"
#include "xs_node.h"
#include "xs_table_values.h"

/* The child that a start tag opens. */
typedef struct child {
  const xs_candidate *candidate;
  const xs_element *element;
  const xs_prefix *prefix;
  uint32_t state;
  const xs_field *field; /* these three where structs are built */
  char *holder, *object;
} child;

/* The end of the element's name if that stands at `p` with its prefix, else NULL. */
XS_INLINE const char *past_name(const char *p, const xs_prefix *prefix, const xs_element *element) {
  return xs_at_name(p, prefix, element->name.local, &p) ? p : NULL;
}

XS_INLINE const char *past_angle(xs_parser *parser, const char *p) {
  if (XS_UNLIKELY(*p != '>') && (!(p = xs_tag_space(parser, p)) || *p != '>')) return NULL;
  return p + 1;
}

XS_INLINE const char *past_end_tag(xs_parser *parser, const char *p, const child *found) {
  if (!xs_at(p, XS_STR("</")) || !(p = past_name(p + 2, found->prefix, found->element))) return NULL;
  return past_angle(parser, p);
}

XS_INLINE bool may_follow(const xs_state *state, uint64_t count, const xs_state *target) {
  return target == state ? count < state->run.max : count >= state->run.min;
}

XS_INLINE bool ends_name(const char *p) { return *p == '>' || (unsigned char)*p <= ' ' || *p == '/'; }

XS_INLINE void choose(const xs_parser *parser, uint32_t state, const xs_candidate *candidate, child *found) {
  found->state = state;
  found->candidate = candidate;
  found->element = candidate->element;
  found->prefix = &parser->namespaces.prefixes[found->element->ns];
}

/* Like the engine, takes the first particle whose name matches. Returns the end of the name. */
XS_INLINE const char *find_child(const xs_parser *parser, const xs_frame *frame, const char *p, child *found) {
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  for (uint32_t e = 0; e < state->edge_count; e++) {
    const xs_state *target = &states[state->edges[e].target];
    for (uint32_t c = 0; c < target->candidate_count; c++) {
      choose(parser, state->edges[e].target, &target->candidates[c], found);
      const char *next = past_name(p + 1, found->prefix, found->element);
      if (next && ends_name(next)) return may_follow(state, frame->count, target) ? next : NULL;
    }
  }
  return NULL;
}

XS_INLINE void *clear(void *object, size_t size) {
  enum { PIECE = 16 };
  if (!object || size < PIECE || size > 16 * PIECE) return object ? memset(object, 0, size) : NULL;
  for (size_t done = 0; done < size; done += PIECE)
    memset((char *)object + (done + PIECE < size ? done : size - PIECE), 0, PIECE);
  return object;
}

XS_INLINE bool prepare(xs_parser *parser, xs_frame *frame, child *found) {
  const xs_type *type = found->element->type;
  const xs_field *field = found->field = &frame->type->fields[frame->type->states[found->state].slot];
  found->holder = frame->object;
  if (field->array) {
    if (!(found->holder = xs_gather_room(parser, frame, field->array, field->item_size))) return false;
    if (type->is_complex || field->offset) clear(found->holder, field->item_size);
  }
  found->object = found->holder + field->offset;
  if (field->form == XS_FORM_INLINE) return field->type == type;
  return type->is_complex && (found->object = clear(xs_arena_take(&parser->arena, type->size), type->size)) != NULL;
}

XS_INLINE void publish(xs_frame *frame, const child *found) {
  const xs_field *field = found->field;
  const xs_element *element = found->element;
  if (field->has) found->holder[field->has - 1] = true;
  if (field->form == XS_FORM_POINTER)
    memcpy(found->holder + field->offset, (const void *)&found->object, sizeof found->object);
  if (field->form == XS_FORM_ANY)
    memcpy(found->holder + field->offset,
           &(xs_any){element->id, false, false, &element->name, element->type, found->object}, sizeof(xs_any));
  if (!field->array) return;
  if (field->tagged) memcpy(found->holder, &field->id, sizeof field->id);
  xs_gather_keep(frame, field->item_size);
}

XS_INLINE void commit(const xs_parser *parser, xs_frame *frame, const child *found) {
  if (parser->builds) publish(frame, found);
  if (found->candidate->tally) frame->tallies[found->candidate->tally - 1]++;
  xs_save(frame, found->state, found->state == frame->state ? frame->count + 1 : 1);
}

/* Each of these is given the tag's ">" or "/", and returns the end of its step, or NULL. */

XS_INLINE const char *take_leaf(xs_parser *parser, xs_frame *frame, const char *p, const child *found) {
  const xs_type *type = found->element->type;
  void *place = parser->builds ? found->object : (void *)&parser->event.value;
  if (type->is_complex && parser->builds) {
    const xs_field *field = &type->fields[type->value_slot - 1];
    if (field->type->simple != type->simple) return NULL;
    place = found->object + field->offset;
  }
  if (*p++ != '>' || (*p == '<' && found->element->constraint)) return NULL;
  if (!(p = xs_read_by_table(parser, type->simple, p, '<', place)) || !(p = past_end_tag(parser, p, found)))
    return NULL;
  commit(parser, frame, found);
  if (parser->emits) xs_leaf_events(parser, frame, found->element);
  return p;
}

static const char *take_empty(xs_parser *parser, xs_frame *frame, const char *p, child found) {
  const xs_state *start = found.element->type->states;
  p = *p == '/' ? (p[1] == '>' ? p + 2 : NULL) : past_end_tag(parser, p + 1, &found);
  if (!p || (start && !start->accepting)) return NULL;
  commit(parser, frame, &found);
  if (parser->emits && xs_start_event(parser, frame, found.element)) xs_end_event(parser, frame, found.element);
  return p;
}

XS_INLINE const char *take_parent(xs_parser *parser, xs_frame *frame, const char *p, const child *found) {
  const xs_type *type = found->element->type;
  uint32_t tally = found->candidate->tally;
  commit(parser, frame, found);
  uint64_t index = tally ? frame->tallies[tally - 1] : frame->count;
  xs_enter(frame->child, found->element, type, found->prefix, frame->type->states[found->state].indexed ? index : 0,
           found->object);
  if (type->tally_count) memset(frame->child->tallies, 0, type->tally_count * sizeof *frame->tallies);
  parser->frame = frame->child;
  if (parser->emits) xs_start_event(parser, frame, found->element);
  return p + 1;
}

/* Pops the frame. The engine ends any that it has marked. */
XS_INLINE bool close_frame(xs_parser *parser, xs_frame *frame) {
  if (!xs_gather_close(parser, frame)) return false;
  parser->frame = frame->parent;
  if (parser->emits) xs_end_event(parser, frame->parent, frame->element);
  return true;
}

/* `predicted` is the state whose head has matched, or 0. */
XS_INLINE const char *take_start_tag(xs_parser *parser, xs_frame *frame, const char *at, uint32_t predicted) {
  child found = {0};
  const xs_state *target = &frame->type->states[predicted];
  const char *p = NULL;
  if (predicted && !target->leaf && target->head.size - 1U < XS_HEAD_SIZE) {
    choose(parser, predicted, target->candidates, &found);
    p = at + 1 + found.prefix->size + target->head.size;
  }
  if ((!p || !ends_name(p)) && !(p = find_child(parser, frame, at, &found))) return xs_take_node(parser, frame, at);
  if (!found.element->plain) return NULL;
  const xs_type *type = found.element->type;
  if (parser->builds && !prepare(parser, frame, &found)) return NULL;
  if ((type->attribute_count || *p != '>') && !(p = xs_table_attributes(parser, type, p, found.object))) return NULL;
  if (type->content == XS_SIMPLE) return take_leaf(parser, frame, p, &found);
  return type->content == XS_EMPTY || *p == '/' ? take_empty(parser, frame, p, found)
                                                : take_parent(parser, frame, p, &found);
}

XS_INLINE const char *take_end_tag(xs_parser *parser, xs_frame *frame, const char *p) {
  const xs_state *state = &frame->type->states[frame->state];
  xs_string prefix = xs_binding_at(&parser->namespaces, frame->binding)->prefix, local = frame->element->name.local;
  if (frame->flags || frame == parser->floor || frame->depth == 1 || frame->parent->flags & XS_FRAME_OUTER) return NULL;
  p += strlen("</");
  if (prefix.size + local.size + 2 > (size_t)(parser->reader.end - p) || !state->accepting ||
      frame->count < state->run.min)
    return NULL;
  if (prefix.size && !(xs_skip(&p, prefix) && *p++ == ':')) return NULL;
  if (!xs_skip(&p, local) || (*p != '>' && p >= parser->limit) || !(p = past_angle(parser, p))) return NULL;
  return close_frame(parser, frame) ? p : NULL;
}

/* Leaves `parser->frame` as the one that the returned place lies in. */
static const char *run_direct(xs_parser *parser, const char *p) {
  const char *end_tag = parser->frame->type->direct(parser, parser->frame, p);
  if (!end_tag) end_tag = parser->reader.p;
  parser->direct_bytes += (uint64_t)(end_tag - p);
  parser->attributes.size = 0;
  return end_tag;
}

XS_INLINE bool has_tag(const char *p, const xs_prefix *prefix, const xs_state *state) {
  return xs_has_head(p + prefix->size, &state->head) && XS_LIKELY((xs_load64(p) & prefix->mask) == prefix->word);
}

/* A leaf whose tags are both as its state's head has them. Returns the end of the step, or NULL. */
XS_INLINE const char *take_plain_leaf(xs_parser *parser, xs_frame *frame, const char *p, const xs_prefix *prefix,
                                      const xs_state *target) {
  const xs_field *field = NULL;
  void *place = &parser->event.value;
  if (parser->builds) {
    field = &frame->type->fields[target->slot];
    place = field->array ? xs_gather_room(parser, frame, field->array, field->item_size)
                         : (char *)frame->object + field->offset;
    if (!place) return NULL;
  }
  size_t size = (size_t)prefix->size + target->head.size;
  p = xs_table_value(parser, target->leaf, p + strlen("<") + size, '<', place);
  if (XS_UNLIKELY(!p || p[1] != '/' || !has_tag(p + strlen("</"), prefix, target))) return NULL;
  if (field && field->has) ((char *)frame->object)[field->has - 1] = true;
  if (field) xs_gather_keep(frame, field->item_size);
  return p + strlen("</") + size;
}

/* Moves to the next tag and takes plain leaves while they come, which is where most of the time goes. False at a miss;
   else `*predicted` is the state that the tag at `*at` most likely leads to, or 0. */
static XS_NOINLINE bool take_leaves(xs_parser *parser, xs_frame *frame, const char **at, uint32_t *predicted) {
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  const char *p = *at;
  bool found = true;
  for (*predicted = 0; (found = xs_next_tag(parser, frame, &p, XS_CHILD | XS_END_TAG)) && p[1] != '/';) {
    const xs_edge *edge = state->edges;
    const xs_state *target = NULL;
    const xs_prefix *prefix = NULL;
    uint32_t left = state->edge_count;
    for (; left > 0; left--, edge++) {
      target = &states[edge->target];
      prefix = &parser->namespaces.prefixes[target->ns];
      if (has_tag(p + 1, prefix, target)) break;
    }
    if (!left || !may_follow(state, frame->count, target)) break;
    const char *next = target->leaf && target->head.size - 1U < XS_HEAD_SIZE
                           ? take_plain_leaf(parser, frame, p, prefix, target)
                           : NULL;
    if (!next) {
      *predicted = edge->target;
      break;
    }
    xs_save(frame, edge->target, target == state ? frame->count + 1 : 1);
    state = target;
    p = next;
    if (parser->emits && !(found = xs_leaf_events(parser, frame, target->candidates->element))) break;
  }
  *at = p;
  return found;
}

/* Takes what needs no new frame, and moves to the next tag. Direct code stops after the white space, which must not be
   learned as none. */
XS_INLINE bool reach_tag(xs_parser *parser, xs_frame *frame, const char **p, uint32_t *predicted) {
  if (frame->type->content == XS_MIXED)
    return xs_is_node_type(frame->type) ? xs_take_nodes(parser, p) : xs_next_mixed_tag(parser, frame, p);
  return xs_direct_of(parser, frame->type) && **p == '<' ? xs_has_room(parser, *p)
                                                         : take_leaves(parser, frame, p, predicted);
}

/* False at a miss. */
XS_INLINE bool step(xs_parser *parser, const char **p) {
  uint32_t predicted = 0;
  if (!xs_child_frame(parser, parser->frame) || !reach_tag(parser, parser->frame, p, &predicted)) return false;
  const char *next =
      (*p)[1] == '/' ? take_end_tag(parser, parser->frame, *p) : take_start_tag(parser, parser->frame, *p, predicted);
  if (next) *p = next;
  return next != NULL;
}

void xs_run_tables(xs_parser *parser) {
  const char *p = parser->reader.p;
  do {
    if (xs_direct_of(parser, parser->frame->type)) p = run_direct(parser, p);
  } while (!parser->error.code && step(parser, &p) && !parser->error.code && parser->frame != parser->halt &&
           xs_is_fast_frame(parser, parser->frame));
  parser->reader.p = p;
}
