/* The table loop: the steps of direct code, taken from the tables. It predicts each tag from the content model,
   compares it by words, and calls direct code for the types that have some. SPDX-License-Identifier: MIT-0 */
#include "xs_fast.h"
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
  const char *local = p + prefix->size;
  size_t size = element->name.local.size;
  const char *mask = xs_leading_ones(size < XS_HEAD_SIZE ? size : XS_HEAD_SIZE);
  if (((xs_load64(local) ^ xs_load64(element->head)) & xs_load64(mask)) |
      ((xs_load64(local + 8) ^ xs_load64(element->head + 8)) & xs_load64(mask + 8)))
    return NULL;
  if (XS_UNLIKELY(size > XS_HEAD_SIZE) &&
      !xs_same_bytes(local + XS_HEAD_SIZE, element->name.local.data + XS_HEAD_SIZE, size - XS_HEAD_SIZE))
    return NULL;
  return (xs_load64(p) & prefix->mask) == prefix->word ? local + size : NULL;
}

XS_INLINE const char *past_angle(xs_parser *parser, const char *p) {
  if (XS_UNLIKELY(*p != '>') && (!(p = xs_tag_space(parser, p)) || *p != '>')) return NULL;
  return p + 1;
}

XS_INLINE const char *past_end_tag(xs_parser *parser, const char *p, const child *found) {
  if (!xs_at(p, XS_STR("</")) || !(p = past_name(p + 2, found->prefix, found->element))) return NULL;
  return past_angle(parser, p);
}

/* Like the engine, takes the first particle whose name matches. Returns the end of the name. */
XS_INLINE const char *find_child(const xs_parser *parser, const xs_frame *frame, const char *p, child *found) {
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  for (uint32_t e = 0; e < state->edge_count; e++) {
    const xs_state *target = &states[found->state = state->edges[e].target];
    for (uint32_t c = 0; c < target->candidate_count; c++) {
      found->candidate = &target->candidates[c];
      found->element = found->candidate->element;
      found->prefix = &parser->namespaces.prefixes[found->element->ns];
      const char *next = past_name(p + 1, found->prefix, found->element);
      if (!next || (*next != '>' && (unsigned char)*next > ' ' && *next != '/')) continue;
      return found->element->plain && (target == state ? frame->count < state->run.max : frame->count >= state->run.min)
                 ? next
                 : NULL;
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
    memcpy(found->holder + field->offset, &(xs_any){element->id, false, &element->name, element->type, found->object},
           sizeof(xs_any));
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
  if (!(p = xs_table_value(parser, type->simple, p, '<', place)) || !(p = past_end_tag(parser, p, found))) return NULL;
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

static const char *take_node(xs_parser *parser, xs_frame *frame, const char *p) {
  const xs_state *state = &frame->type->states[frame->state];
  if (state->edge_count != 1 || !frame->type->states[state->edges->target].wildcard ||
      !(p = xs_open_node(parser, frame, p)))
    return NULL;
  return p[-1] != '>' && !parser->error.code && close_frame(parser, frame->child) ? p + 2 : p;
}

XS_INLINE const char *take_start_tag(xs_parser *parser, xs_frame *frame, const char *at) {
  child found = {0};
  const char *p = find_child(parser, frame, at, &found);
  if (!p) return take_node(parser, frame, at);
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

/* Takes steps while they stay in one frame. Returns false at a miss. */
XS_INLINE bool run_frame(xs_parser *parser, xs_frame *frame, const char **p) {
  bool mixed = frame->type->content == XS_MIXED;
  if (!xs_child_frame(parser, frame)) return false;
  do {
    bool at_tag = mixed || **p == '<'; /* direct code stops after the white space, which must not be learned as none */
    if (!(at_tag ? xs_next_mixed_tag(parser, frame, p) : xs_next_tag(parser, frame, p, XS_CHILD | XS_END_TAG)))
      return false;
    const char *next = (*p)[1] == '/' ? take_end_tag(parser, frame, *p) : take_start_tag(parser, frame, *p);
    if (!next) return false;
    *p = next;
  } while (parser->frame == frame && !parser->error.code && !frame->type->direct);
  return true;
}

void xs_run_tables(xs_parser *parser) {
  const char *p = parser->reader.p;
  do {
    if (parser->frame->type->direct) p = run_direct(parser, p);
  } while (!parser->error.code && run_frame(parser, parser->frame, &p) && !parser->error.code &&
           parser->frame != parser->halt && xs_is_fast_frame(parser, parser->frame));
  parser->reader.p = p;
}
