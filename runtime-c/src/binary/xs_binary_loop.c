/* The table loop for binary XML. It reports nothing: a frame that it does not expect is left to the complete steps.
   SPDX-License-Identifier: MIT-0 */
#include "xs_binary_routes.h"
#include "xs_builder.h"
#include "xs_fast.h"
#include "xs_table_steps.h"

/* Each function returns the end of what it has taken, or NULL. */

XS_INLINE const char *read_value(xs_parser *parser, const xs_simple *type, unsigned native, const char *p, void *out) {
  return xs_binary_reader_for(parser, type)(parser, type, native, p, out);
}

/* Where no struct is built, every value goes to the same unused place. */
XS_INLINE char *holder_of(xs_parser *parser, void *object) { return object ? object : (char *)&parser->event.value; }

/* Attributes tend to come in the schema's order, so each is sought from the last. */
XS_INLINE const char *take_attributes(const xs_binary_loop *in, const xs_route *element, const char *p, const char *end,
                                      char *object) {
  xs_parser *parser = in->parser;
  const xs_type *type = element->candidate->element->type;
  xs_attribute_route *row = element->attributes, *route = row;
  char *holder = holder_of(parser, object);
  uint64_t seen = 0;
  uint32_t required = 0;
  if (!row) return p == end ? p : NULL;
  for (const xs_attribute_route *last = row + type->attribute_count; p < end; route++) {
    uint32_t number = xs_take_short_number(&p);
    while (route < last && route->number != number) route++;
    if (XS_UNLIKELY(route == last) && !(route = xs_learn_attribute(in, type, row, number))) return NULL;
    if (XS_UNLIKELY(!(route->bit & ~seen))) return NULL;
    seen |= route->bit;
    required += route->required;
    holder[route->flag] = true;
    void *place = XS_UNLIKELY(!object) && parser->emits ? xs_add_attribute(parser, &type->attributes[route - row])
                                                        : (void *)(holder + route->offset);
    if (XS_UNLIKELY(!(p = route->read(parser, route->type, (unsigned char)*p, p + 1, place)))) return NULL;
  }
  return p == end && required == type->required_count && xs_fill_defaults(parser, type, seen, object) ? p : NULL;
}

static XS_NOINLINE bool take_head(const xs_binary_loop *in, const xs_route *element, const char *p, const char *end,
                                  char *object) {
  return take_attributes(in, element, p, end, object) != NULL;
}

/* An element that has been found and given its place, but does not count yet. */
typedef struct arrival {
  xs_child child;
  const xs_type *type;
  const xs_field *field; /* these three where structs are built */
  char *holder, *object;
} arrival;

XS_INLINE bool prepare(xs_parser *parser, xs_frame *frame, const xs_route *route, arrival *found) {
  *found = (arrival){
      {route->candidate, route->target, route->place, 0, {0}}, route->candidate->element->type, NULL, NULL, NULL};
  if (!parser->builds) return true;
  found->field = &frame->type->fields[route->target->slot];
  return (found->type->is_complex || found->field->form != XS_FORM_ANY) &&
         (found->holder = xs_holder_of(parser, frame, found->field)) &&
         (found->object = xs_object_of(parser, found->field, found->holder, found->type));
}

XS_INLINE void commit(xs_frame *frame, const arrival *found) {
  if (found->field) xs_publish(frame, found->field, found->holder, found->child.candidate->element, found->object);
  xs_advance(frame, &found->child);
}

/* An element with a default is left to the complete steps, which know whether it is empty. */
XS_INLINE const char *take_content(const xs_binary_loop *in, const arrival *found, unsigned native, const char *p) {
  const xs_type *type = found->type;
  void *place = &in->parser->event.value;
  if (type->content != XS_SIMPLE || found->child.candidate->element->constraint) return NULL;
  if (found->object) place = found->object + (type->is_complex ? type->fields[type->value_slot - 1].offset : 0);
  return read_value(in->parser, type->simple, native, p, place);
}

XS_INLINE const char *commit_whole(xs_parser *parser, xs_frame *frame, const arrival *found, const char *end) {
  const xs_element *element = found->child.candidate->element;
  commit(frame, found);
  if (!parser->emits) return end;
  if (found->type->content == XS_SIMPLE) return xs_leaf_events(parser, frame, element) ? end : NULL;
  return xs_start_event(parser, frame, element) && xs_end_event(parser, frame, element) ? end : NULL;
}

static XS_NOINLINE const char *take_other_leaf(const xs_binary_loop *in, xs_frame *frame, const xs_route *route,
                                               unsigned native, const char *p) {
  arrival found;
  if (!prepare(in->parser, frame, route, &found)) return NULL;
  if (route->attributes && !take_head(in, route, p, p, found.object)) return NULL;
  p = take_content(in, &found, native, p);
  return p && xs_offset_in(in, p) < frame->end ? commit_whole(in->parser, frame, &found, p) : NULL;
}

/* Takes leaves while they come. */
XS_INLINE const char *take_leaves(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_parser *parser = in->parser;
  char *holder = holder_of(parser, frame->object);
  const xs_state *state = &frame->type->states[frame->state];
  const char *first = p;

  do {
    unsigned native = (unsigned char)*p - XS_TAG_LEAF;
    const char *next = p + 1;
    const xs_route *route = xs_route_to_child(in, frame, state, xs_take_short_number(&next));
    if (XS_UNLIKELY(!route)) break;
    state = route->target;
    if (XS_LIKELY(route->read)) {
      next = route->read(parser, route->leaf, native, next, holder + route->offset);
      if (XS_UNLIKELY(!next || xs_offset_in(in, next) >= frame->end)) break;
      if (route->has) holder[route->has - 1] = true;
      xs_save(frame, route->place, 1);
    } else if (!(next = take_other_leaf(in, frame, route, native, next))) {
      break;
    }
    p = next;
  } while (p < in->limit && (unsigned char)*p >= XS_TAG_LEAF);
  return p > first ? p : NULL;
}

/* From the end of the head of an element that has no children. */
XS_INLINE const char *take_childless(const xs_binary_loop *in, xs_frame *frame, const arrival *found, const char *p,
                                     uint64_t end) {
  if (found->type->content == XS_SIMPLE &&
      !(p = take_content(in, found, (unsigned char)*p - (unsigned)XS_TAG_VALUE, p + 1)))
    return NULL;
  if (p == in->parser->reader.end || *p != XS_TAG_END || xs_offset_in(in, p + 1) != end) return NULL;
  return commit_whole(in->parser, frame, found, p + 1);
}

/* What stands before an element's head. */
typedef struct opening {
  uint64_t end;
  uint32_t number;
  const char *head, *content; /* NULL unless the head is at hand, and the element lies within its parent */
} opening;

XS_INLINE opening read_opening(const xs_binary_loop *in, const xs_frame *parent, const char *p) {
  uint64_t size = xs_load_number(p + 1, sizeof(uint32_t), in->big);
  p += 1 + sizeof(uint32_t);
  opening found = {.end = xs_offset_in(in, p) + size};
  found.number = xs_take_short_number(&p);
  size_t head_size = xs_take_short_number(&p);
  if (XS_UNLIKELY(size == XS_OPEN_SIZE || found.end >= parent->end || head_size == XS_LONG_NUMBER)) return found;
  if (XS_UNLIKELY(xs_offset_in(in, p) + head_size >= found.end)) return found;
  if (head_size && (p >= in->limit || head_size > (size_t)(in->limit - p) || head_size > in->parser->reader.stride))
    return found;
  found.head = p;
  found.content = p + head_size;
  return found;
}

static XS_NOINLINE const char *take_element(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_parser *parser = in->parser;
  opening tag = read_opening(in, frame, p);
  const xs_route *route =
      tag.head ? xs_route_to_child(in, frame, &frame->type->states[frame->state], tag.number) : NULL;
  arrival found;
  if (!route || !prepare(parser, frame, route, &found) ||
      ((route->attributes || tag.head < tag.content) && !take_head(in, route, tag.head, tag.content, found.object)))
    return NULL;
  if (found.type->content < XS_ELEMENTS) return take_childless(in, frame, &found, tag.content, tag.end);
  commit(frame, &found);
  xs_open_child(parser, frame, &found.child, found.object);
  parser->frame->end = tag.end;
  return !parser->emits || xs_start_event(parser, frame, parser->frame->element) ? tag.content : NULL;
}

/* After the end of `frame`: most often one more item of the same array starts, which takes the frame nearly as it is.
 */
XS_INLINE const char *take_twin(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_frame *parent = frame->parent;
  const xs_state *state = &parent->type->states[parent->state];
  opening tag = read_opening(in, parent, p);
  const xs_route *route = xs_route_slot(in, state, tag.number);
  if (!tag.head || !xs_is_route(in, route, state, tag.number) || route->read || !route->items) return NULL;
  if (frame->type != route->items->type) return NULL;
  const xs_field *field = route->items;
  char *item = xs_holder_of(in->parser, parent, field);
  if (!item || !take_attributes(in, route, tag.head, tag.content, item + field->offset)) return NULL;
  xs_gather_keep(parent, field->item_size);
  frame->index = ++parent->count;
  frame->object = item + field->offset;
  frame->end = tag.end;
  xs_save(frame, 0, 0);
  in->parser->frame = frame;
  return tag.content;
}

XS_INLINE const char *take_end(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_parser *parser = in->parser;
  if (xs_offset_in(in, p + 1) != frame->end || !xs_may_close(parser, frame) || !xs_gather_close(parser, frame))
    return NULL;
  parser->frame = frame->parent;
  return !parser->emits || xs_end_event(parser, frame->parent, frame->element) ? p + 1 : NULL;
}

/* A run of mixed text is one item, so only a frame that is all of it will do. */
static XS_NOINLINE const char *take_text(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_parser *parser = in->parser;
  xs_string text;
  if (frame->type->content != XS_MIXED || !(p = xs_binary_string(parser, p + 1, &text))) return NULL;
  if (p == parser->reader.end || !text.size || xs_offset_in(in, p) >= frame->end) return NULL;
  if (*p != XS_TAG_END && *p != XS_TAG_ELEMENT && (unsigned char)*p < XS_TAG_LEAF) return NULL;
  if (parser->builds) return xs_build_text(parser, frame, text) ? p : NULL;
  if (!parser->emits) return p;
  xs_aim_events(parser, frame->element, frame->parent);
  return xs_emit_text(parser, text) ? p : NULL;
}

/* Returns where the first frame that it has not taken starts. */
static const char *take_frames(const xs_binary_loop *in, const char *p) {
  xs_parser *parser = in->parser;
  xs_frame *frame = parser->frame;
  for (const char *next = p; next && (p = next) < in->limit;) {
    unsigned tag = (unsigned char)*p;
    if (tag >= XS_TAG_LEAF) {
      next = take_leaves(in, frame, p);
    } else if (tag == XS_TAG_END) {
      if (!(next = take_end(in, frame, p))) break;
      if (!xs_is_fast_frame(parser, frame->parent)) return next;
      const char *content = *next == XS_TAG_ELEMENT ? take_twin(in, frame, next) : NULL;
      next = content ? content : next;
      frame = parser->frame;
    } else if (tag == XS_TAG_ELEMENT) {
      next = take_element(in, frame, p);
      if (frame != parser->frame && !(xs_is_fast_frame(parser, frame = parser->frame) && xs_child_frame(parser, frame)))
        return next ? next : p;
    } else {
      next = tag == XS_TAG_VALUE + XS_NATIVE_STRING ? take_text(in, frame, p) : NULL;
    }
  }
  return p;
}

void xs_binary_go_fast(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  xs_binary_reader *binary = parser->input.binary;
  if (reader->end - reader->p <= XS_BINARY_WINDOW || reader->text_size || !xs_may_go_fast(parser) ||
      !xs_child_frame(parser, parser->frame))
    return;
  xs_binary_loop in = {parser,
                       binary,
                       reader->end - XS_BINARY_WINDOW,
                       reader->start_offset - (uintptr_t)reader->start,
                       binary->first_key,
                       binary->big};
  const char *p = take_frames(&in, reader->p);
  parser->direct_bytes += (uint64_t)(p - reader->p);
  parser->attributes.size = 0;
  reader->p = p;
}
