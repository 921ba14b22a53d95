/* The table loop for binary XML. It reports nothing: a frame that it does not expect is left to the complete steps.
   SPDX-License-Identifier: MIT-0 */
#include "xs_binary_routes.h"
#include "xs_builder.h"
#include "xs_fast.h"
#include "xs_table_steps.h"

/* Each function returns the end of what it has taken, or NULL. */

XS_INLINE const char *read_value(xs_reader *reader, const xs_simple *type, unsigned native, const char *p, void *out) {
  return xs_binary_reader_for(reader, type)(reader, type, native, p, out);
}

/* Where no struct is built, every value goes to the same unused place. */
XS_INLINE char *container_or_scratch(xs_reader *reader, void *object) {
  return object ? object : (char *)&reader->validator.event.value;
}

/* Attributes tend to come in the schema's order, so each is sought from the last. */
XS_INLINE const char *take_attributes(const xs_binary_loop *in, const xs_route *element, const char *p, const char *end,
                                      char *object) {
  xs_reader *reader = in->reader;
  const xs_type *type = element->candidate->element->type;
  xs_attribute_route *row = element->attributes, *route = row;
  char *container = container_or_scratch(reader, object);
  xs_seen_attributes seen = {0};
  if (!row) return p == end ? p : NULL;
  for (const xs_attribute_route *last = row + type->attribute_count; p < end; route++) {
    uint32_t number = xs_take_short_number(&p);
    while (route < last && route->number != number) route++;
    if (XS_UNLIKELY(route == last)) route = xs_learn_attribute(in, type, row, number);
    if (XS_UNLIKELY(!route || !(route->bit & ~seen.bits))) return NULL;
    xs_see_attribute(&seen, route->bit, route->required);
    container[route->flag] = true;
    void *place = XS_UNLIKELY(!object) && reader->validator.emits
                      ? xs_add_attribute(reader, &type->attributes[route - row])
                      : (void *)(container + route->offset);
    p = route->read(reader, route->type, (unsigned char)*p, p + 1, place);
    if (XS_UNLIKELY(!p)) return NULL;
  }
  return p == end && xs_end_attributes(reader, type, seen, object) ? p : NULL;
}

static XS_NOINLINE bool take_head(const xs_binary_loop *in, const xs_route *element, const char *p, const char *end,
                                  char *object) {
  return take_attributes(in, element, p, end, object) != NULL;
}

/* An element that has been found and given its place, but does not count yet. */
typedef struct placed_child {
  xs_child child;
  const xs_type *type;
  const xs_field *field; /* these three where structs are built */
  char *container, *object;
} placed_child;

XS_INLINE bool place_child(xs_reader *reader, xs_frame *frame, const xs_route *route, placed_child *found) {
  xs_validator *validator = &reader->validator;
  *found = (placed_child){
      {route->candidate, route->target, route->place, 0, {0}}, route->candidate->element->type, NULL, NULL, NULL};
  if (!validator->builds) return true;
  found->field = &frame->type->fields[route->target->slot];
  if (!found->type->is_complex && found->field->form == XS_FORM_ANY) return false;
  found->container = xs_container_of(validator, frame, found->field);
  if (found->container)
    found->object = xs_object_for(&validator->document, found->field, found->container, found->type);
  return found->object != NULL;
}

XS_INLINE void commit_child(xs_frame *frame, const placed_child *found) {
  if (found->field)
    xs_store_child(&frame->open_array, found->field, found->container,
                   xs_declared_any(found->child.candidate->element, found->type, found->object));
  xs_advance(frame, &found->child);
}

/* An element with a default is left to the complete steps, which know whether it is empty. */
XS_INLINE const char *take_content(const xs_binary_loop *in, const placed_child *found, unsigned native,
                                   const char *p) {
  const xs_type *type = found->type;
  void *place = &in->reader->validator.event.value;
  if (type->content != XS_SIMPLE || found->child.candidate->element->constraint) return NULL;
  if (found->object) place = found->object + (type->is_complex ? type->fields[type->value_slot - 1].offset : 0);
  return read_value(in->reader, type->simple, native, p, place);
}

XS_INLINE const char *commit_whole(xs_reader *reader, xs_frame *frame, const placed_child *found, const char *end) {
  const xs_element *element = found->child.candidate->element;
  commit_child(frame, found);
  if (!reader->validator.emits) return end;
  if (found->type->content == XS_SIMPLE) return xs_leaf_events(reader, frame, element) ? end : NULL;
  return xs_start_event(reader, frame, element) && xs_end_event(reader, frame, element) ? end : NULL;
}

static XS_NOINLINE const char *take_other_leaf(const xs_binary_loop *in, xs_frame *frame, const xs_route *route,
                                               unsigned native, const char *p) {
  placed_child found;
  if (!place_child(in->reader, frame, route, &found)) return NULL;
  if (route->attributes && !take_head(in, route, p, p, found.object)) return NULL;
  p = take_content(in, &found, native, p);
  return p && xs_offset_in(in, p) < frame->end ? commit_whole(in->reader, frame, &found, p) : NULL;
}

/* Takes leaves while they come. */
XS_INLINE const char *take_leaves(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_reader *reader = in->reader;
  char *container = container_or_scratch(reader, frame->object);
  const xs_state *state = &frame->type->states[frame->state];
  const char *first = p;

  do {
    unsigned native = (unsigned char)*p - XS_TAG_LEAF;
    const char *next = p + 1;
    const xs_route *route = xs_route_to_child(in, frame, state, xs_take_short_number(&next));
    if (XS_UNLIKELY(!route)) break;
    state = route->target;
    if (XS_LIKELY(route->read)) {
      next = route->read(reader, route->leaf, native, next, container + route->offset);
      if (XS_UNLIKELY(!next || xs_offset_in(in, next) >= frame->end)) break;
      xs_set_field_flag(container, route->has, true);
      xs_save(frame, route->place, 1);
    } else {
      next = take_other_leaf(in, frame, route, native, next);
      if (!next) break;
    }
    p = next;
  } while (p < in->limit && (unsigned char)*p >= XS_TAG_LEAF);
  return p > first ? p : NULL;
}

/* From the end of the head of an element that has no children. */
XS_INLINE const char *take_childless(const xs_binary_loop *in, xs_frame *frame, const placed_child *found,
                                     const char *p, uint64_t end) {
  if (found->type->content == XS_SIMPLE) p = take_content(in, found, (unsigned char)*p - (unsigned)XS_TAG_VALUE, p + 1);
  if (!p || p == in->reader->validator.xml.end || *p != XS_TAG_END || xs_offset_in(in, p + 1) != end) return NULL;
  return commit_whole(in->reader, frame, found, p + 1);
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
  if (head_size &&
      (p >= in->limit || head_size > (size_t)(in->limit - p) || head_size > in->reader->validator.xml.fast_limit))
    return found;
  found.head = p;
  found.content = p + head_size;
  return found;
}

static XS_NOINLINE const char *take_element_frame(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_reader *reader = in->reader;
  xs_validator *validator = &reader->validator;
  opening tag = read_opening(in, frame, p);
  const xs_route *route =
      tag.head ? xs_route_to_child(in, frame, &frame->type->states[frame->state], tag.number) : NULL;
  placed_child found;
  if (!route || !place_child(reader, frame, route, &found) ||
      ((route->attributes || tag.head < tag.content) && !take_head(in, route, tag.head, tag.content, found.object)))
    return NULL;
  if (found.type->content < XS_ELEMENTS) return take_childless(in, frame, &found, tag.content, tag.end);
  commit_child(frame, &found);
  xs_open_child(reader, frame, &found.child, found.object);
  validator->frame->end = tag.end;
  return !validator->emits || xs_start_event(reader, frame, validator->frame->element) ? tag.content : NULL;
}

/* After the end of `frame`: most often one more item of the same array starts, which takes the frame nearly as it is.
 */
XS_INLINE const char *take_next_item(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_frame *parent = frame->parent;
  const xs_state *state = &parent->type->states[parent->state];
  opening tag = read_opening(in, parent, p);
  const xs_route *route = xs_route_slot(in, state, tag.number);
  if (!tag.head || !xs_is_route(in, route, state, tag.number) || route->read || !route->items) return NULL;
  if (frame->type != route->items->type) return NULL;
  const xs_field *field = route->items;
  char *item = xs_container_of(&in->reader->validator, parent, field);
  if (!item || !take_attributes(in, route, tag.head, tag.content, item + field->offset)) return NULL;
  xs_store_in_place(&parent->open_array, field, item);
  xs_count_children(parent, parent->state, 1);
  frame->index = parent->count;
  frame->object = item + field->offset;
  frame->end = tag.end;
  xs_save(frame, 0, 0);
  in->reader->validator.frame = frame;
  return tag.content;
}

XS_INLINE const char *take_end(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_reader *reader = in->reader;
  xs_validator *validator = &reader->validator;
  if (xs_offset_in(in, p + 1) != frame->end || !xs_may_close(reader, frame) || !xs_close_array_of(validator, frame))
    return NULL;
  if (validator->emits && !xs_end_event(reader, frame->parent, frame->element)) return NULL;
  xs_close_frame(validator);
  return p + 1;
}

/* A run of mixed text is one item, so only a frame that is all of it will do. */
static XS_NOINLINE const char *take_text_frame(const xs_binary_loop *in, xs_frame *frame, const char *p) {
  xs_reader *reader = in->reader;
  xs_validator *validator = &reader->validator;
  xs_string text;
  p = frame->type->content == XS_MIXED ? xs_binary_string(reader, p + 1, &text) : NULL;
  if (!p || p == validator->xml.end || !text.size || xs_offset_in(in, p) >= frame->end) return NULL;
  if (*p != XS_TAG_END && *p != XS_TAG_ELEMENT && (unsigned char)*p < XS_TAG_LEAF) return NULL;
  if (validator->builds) return xs_build_text(validator, frame, text) ? p : NULL;
  if (!validator->emits) return p;
  xs_set_event_element(validator, frame->element, frame->parent);
  return xs_emit_text(validator, text) ? p : NULL;
}

/* Returns where the first frame that it has not taken starts. */
static const char *take_frames(const xs_binary_loop *in, const char *p) {
  xs_reader *reader = in->reader;
  xs_validator *validator = &reader->validator;
  xs_frame *frame = validator->frame;
  for (const char *next = p; next;) {
    p = next;
    if (p >= in->limit) break;
    unsigned tag = (unsigned char)*p;
    if (tag >= XS_TAG_LEAF) {
      next = take_leaves(in, frame, p);
    } else if (tag == XS_TAG_END) {
      next = take_end(in, frame, p);
      if (!next) break;
      if (!xs_is_fast_frame(reader, frame->parent)) return next;
      const char *content = *next == XS_TAG_ELEMENT ? take_next_item(in, frame, next) : NULL;
      next = content ? content : next;
      frame = validator->frame;
    } else if (tag == XS_TAG_ELEMENT) {
      next = take_element_frame(in, frame, p);
      if (frame == validator->frame) continue;
      frame = validator->frame;
      if (!(xs_is_fast_frame(reader, frame) && xs_child_frame(validator, frame))) return next ? next : p;
    } else {
      next = tag == XS_TAG_VALUE + XS_NATIVE_STRING ? take_text_frame(in, frame, p) : NULL;
    }
  }
  return p;
}

void xs_binary_go_fast(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  xs_binary_reader *binary = reader->binary;
  if (xml->end - xml->p <= XS_BINARY_WINDOW || xml->text_size || !xs_may_go_fast(reader) ||
      !xs_child_frame(validator, validator->frame))
    return;
  xs_binary_loop in = {
      reader,     binary, xml->end - XS_BINARY_WINDOW, xml->start_offset - (uintptr_t)xml->start, binary->first_key,
      binary->big};
  const char *p = take_frames(&in, xml->p);
  reader->direct_bytes += (uint64_t)(p - xml->p);
  validator->attributes.size = 0;
  xml->p = p;
}
