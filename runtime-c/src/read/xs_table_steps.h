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

/* Frames */

XS_INLINE void xs_advance(xs_frame *frame, const xs_child *found) {
  if (found->candidate->name_counter) frame->name_counters[found->candidate->name_counter - 1]++;
  xs_count_children(frame, found->state, 1);
}

XS_INLINE void xs_open_child_as(xs_reader *reader, xs_frame *frame, const xs_child *found, const xs_type *type,
                                char *object) {
  const xs_element *element = found->candidate->element;
  uint32_t name_counter = found->candidate->name_counter;
  uint64_t index = name_counter ? frame->name_counters[name_counter - 1] : frame->count;
  reader->validator.frame = frame->child;
  xs_enter(frame->child, element, type, &(xs_prefix){.binding = found->binding}, found->target->indexed ? index : 0,
           object);
  xs_clear_name_counters(frame->child, type);
}

XS_INLINE void xs_open_child(xs_reader *reader, xs_frame *frame, const xs_child *found, char *object) {
  xs_open_child_as(reader, frame, found, found->candidate->element->type, object);
}

/* The engine ends the root, records, and any frame that it has marked. */
XS_INLINE bool xs_may_close(const xs_reader *reader, const xs_frame *frame) {
  const xs_state *state = &frame->type->states[frame->state];
  return !(frame->flags & ~(uint32_t)XS_FRAME_BINDS) && frame != reader->guessed_parent && frame->depth > 1 &&
         !(frame->parent->flags & XS_FRAME_OUTSIDE_RECORDS) && xs_occurs_allow_end(state, frame->count);
}

/* Attributes. `object` is NULL where no structs are built. */

/* Where the attribute's value goes, now counted as present. */
XS_INLINE void *xs_attribute_place(xs_reader *reader, const xs_type *type, const xs_attribute_use *use, char *object) {
  if (!object) return reader->validator.emits ? xs_add_attribute(reader, use) : &reader->validator.event.value;
  const xs_field *field = &type->fields[use->slot];
  xs_set_field_flag(object, field->has, true);
  return object + field->offset;
}

bool xs_store_defaults(xs_reader *reader, const xs_type *type, uint64_t wanted, char *object);
void xs_add_defaults(xs_reader *reader, const xs_type *type, uint64_t seen);

bool xs_keep_late_defaults(xs_reader *reader, const xs_type *type, uint64_t seen, char *object);

/* After a tag's last attribute: checks that the required ones were there, and fills in the defaults. False at a miss.
 */
XS_INLINE bool xs_end_attributes(xs_reader *reader, const xs_type *type, xs_seen_attributes seen, char *object) {
  if (!xs_has_required_attributes(type, seen)) return false;
  if (!type->has_defaults) return true;
  if (!object) {
    if (reader->validator.emits) xs_add_defaults(reader, type, seen.bits);
    return true;
  }
  uint64_t wanted = type->nonzero_defaults & ~seen.bits;
  *xs_own_handle(type, object) = xs_defaults_handle(seen.bits);
  return (!wanted || xs_store_defaults(reader, type, wanted, object)) &&
         (type->attribute_count <= XS_MARKED_ATTRIBUTES || xs_keep_late_defaults(reader, type, seen.bits, object));
}

/* xs_table_loop.c: from the "<" of the frame's end tag, under any binding; NULL if something else stands there. */
const char *xs_past_own_end_tag(const xs_reader *reader, const xs_frame *frame, const char *p);

/* xs_table_children.c: each takes a start tag, with its whole element unless that has children. The first is given the
   child, and the second finds it from the "<". */
const char *xs_take_child_element(xs_reader *reader, xs_frame *frame, const xs_child *found);
const char *xs_take_any_child(xs_reader *reader, xs_frame *frame, const char *p);

#endif
