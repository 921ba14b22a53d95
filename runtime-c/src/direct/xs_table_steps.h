/* What the table loop does to frames and structs, apart from reading. SPDX-License-Identifier: MIT-0 */
#ifndef XS_TABLE_STEPS_H
#define XS_TABLE_STEPS_H

#include "xs_direct.h"

/* The child that a start tag opens. */
typedef struct xs_child {
  const xs_candidate *candidate;
  const xs_state *target;
  uint32_t state, binding;
  xs_string written; /* its name, with the prefix */
} xs_child;

/* Structs. A child's object is NULL without memory. It and its holder count only once they are published. */

XS_INLINE char *xs_object_of(xs_parser *parser, const xs_field *field, char *holder, const xs_type *type) {
  if (field->form == XS_FORM_INLINE) return holder + field->offset;
  size_t size = type->is_complex ? type->size : sizeof(xs_value);
  char *object = xs_arena_take(&parser->arena, size);
  return object ? xs_cleared_below(object, size, parser->arena.limit) : NULL;
}

XS_INLINE void xs_publish_as(xs_frame *frame, const xs_field *field, char *holder, const xs_element *element,
                             const xs_type *type, char *object) {
  if (field->has) holder[field->has - 1] = true;
  if (field->form == XS_FORM_POINTER) memcpy(holder + field->offset, (const void *)&object, sizeof object);
  if (field->form == XS_FORM_ANY)
    *(xs_any *)(void *)(holder + field->offset) =
        (xs_any){.id = element->id, .name = &element->name, .private_type = type, .private_data = object};
  if (!field->array) return;
  if (field->tagged) memcpy(holder, &field->id, sizeof field->id);
  xs_gather_keep(frame, field->item_size);
}

XS_INLINE void xs_publish(xs_frame *frame, const xs_field *field, char *holder, const xs_element *element,
                          char *object) {
  xs_publish_as(frame, field, holder, element, element->type, object);
}

/* Frames */

XS_INLINE void xs_count_child(xs_frame *frame, uint32_t state) {
  xs_save(frame, state, state == frame->state ? frame->count + 1 : 1);
}

XS_INLINE void xs_advance(xs_frame *frame, const xs_child *found) {
  if (found->candidate->tally) frame->tallies[found->candidate->tally - 1]++;
  xs_count_child(frame, found->state);
}

XS_INLINE void xs_open_child_as(xs_parser *parser, xs_frame *frame, const xs_child *found, const xs_type *type,
                                char *object) {
  const xs_element *element = found->candidate->element;
  uint32_t tally = found->candidate->tally;
  uint64_t index = tally ? frame->tallies[tally - 1] : frame->count;
  parser->frame = frame->child;
  xs_enter(frame->child, element, type, &(xs_prefix){.binding = found->binding}, found->target->indexed ? index : 0,
           object);
  for (uint32_t i = 0; i < type->tally_count; i++) frame->child->tallies[i] = 0;
}

XS_INLINE void xs_open_child(xs_parser *parser, xs_frame *frame, const xs_child *found, char *object) {
  xs_open_child_as(parser, frame, found, found->candidate->element->type, object);
}

/* The engine ends the root, records, and any frame that it has marked. */
XS_INLINE bool xs_may_close(const xs_parser *parser, const xs_frame *frame) {
  const xs_state *state = &frame->type->states[frame->state];
  return !frame->flags && frame != parser->floor && frame->depth > 1 && !(frame->parent->flags & XS_FRAME_OUTER) &&
         state->accepting && frame->count >= state->run.min;
}

/* Attributes. `object` is NULL where no structs are built. */

/* Where the attribute's value goes, now counted as present. */
XS_INLINE void *xs_attribute_place(xs_parser *parser, const xs_type *type, const xs_attribute_use *use, char *object) {
  if (!object) return parser->emits ? xs_add_attribute(parser, use) : &parser->event.value;
  const xs_field *field = &type->fields[use->slot];
  if (field->has) object[field->has - 1] = true;
  return object + field->offset;
}

bool xs_store_presets(xs_parser *parser, const xs_type *type, uint64_t wanted, char *object);
void xs_add_defaults(xs_parser *parser, const xs_type *type, uint64_t seen);

/* For the attributes whose bits are not `seen`. False at a miss. */
XS_INLINE bool xs_fill_defaults(xs_parser *parser, const xs_type *type, uint64_t seen, char *object) {
  if (object) return !(type->presets & ~seen) || xs_store_presets(parser, type, type->presets & ~seen, object);
  if (parser->emits && type->has_defaults) xs_add_defaults(parser, type, seen);
  return true;
}

/* xs_table_children.c: each takes a start tag, with its whole element unless that has children. The first is given the
   child, and the second finds it from the "<". */
const char *xs_take_child_element(xs_parser *parser, xs_frame *frame, const xs_child *found);
const char *xs_take_any_child(xs_parser *parser, xs_frame *frame, const char *p);

#endif
