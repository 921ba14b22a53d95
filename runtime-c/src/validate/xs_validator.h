/* Validates a document's elements and text as they are read, and passes them on as events or to the builder.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_VALIDATOR_H
#define XS_VALIDATOR_H

#include "xs_frame.h"

/* The text of the open leaf, or of mixed content since the last tag. One piece is only pointed at. */
typedef struct xs_text {
  xs_string borrowed;
  xs_buffer joined;
  const char *at; /* where the leaf's value starts, until `position` is known */
  xs_position position;
  struct xs_long_value *long_value; /* set once the text is too long to hold */
} xs_text;

/* xs_selectors.h */
typedef struct xs_selectors {
  xs_buffer nodes, edges, ends;
  xs_map roots, edges_by_name;
} xs_selectors;

/* xs_key_states.h */
typedef struct xs_key_automaton {
  struct xs_key_transition *transitions;
  size_t transition_capacity, transition_count;
  xs_map states;
  size_t memory; /* of both */
  xs_selectors selectors;
  struct xs_key_draft *draft;
} xs_key_automaton;

/* xs_key_tables.h */
typedef struct xs_keys {
  xs_buffer scopes, slots; /* stacks, whose entries keep their memory when popped */
  size_t scope_count, slot_count;
  xs_buffer selections, groups, tuple;
  xs_map uses; /* of keys by elements, as far as that has been asked */
  xs_key_automaton automaton;
} xs_keys;

enum { XS_FEW_ATTRIBUTES = 16 };

typedef struct xs_validator {
  xs_document document;
  xs_tokenizer xml;
  xs_namespaces namespaces;
  xs_frame *frame;          /* the innermost */
  xs_frame *document_frame; /* the root's parent, which has no element */
  bool builds, emits;       /* structs, events */
  bool is_worker;           /* of the split: its records and events must last until they are delivered */
  bool checks_only_records; /* it may see only part of the document, so it leaves out IDs and what xs_is_waived says */
  xs_event event;
  xs_buffer attributes; /* xs_attribute, with room for all that any type declares */
  const xs_schema *schema;
  xs_heap *heap;
  const xs_parser *parser; /* only to name in records */
  xs_options options;

  xs_any record;
  xs_text text;
  const char *step; /* where the engine's step began in the document */
  xs_cursor cursor;
  xs_buffer seen;           /* for each attribute of a type, whether the tag had it */
  const xs_name *attribute; /* being checked, for the path of an error */
  xs_buffer places;         /* xs_places.h */
  uint32_t located_places;
  uint32_t id_owner_count;
  xs_map ids;
  xs_keys keys;
  struct xs_tree *tree;   /* the evaluator's, made on first use */
  const char *path;       /* of the file that is being parsed, or NULL */
  uint64_t reference_era; /* goes up whenever a reference that has found its ID or key might no longer */
  xs_buffer work;         /* for one call */
  size_t error_count;
  xs_error error, first_error;
} xs_validator;

/* xs_validator.c: its life. It starts as all zero, and then takes the memory that every document needs. Releasing
   gives all memory back, after which it may take some again. */
void xs_validator_start(xs_validator *validator, const xs_schema *schema, const xs_options *options, xs_heap *heap);
bool xs_validator_allocate(xs_validator *validator);
void xs_validator_release(xs_validator *validator);

/* Gives up the document that it is in, but keeps its results. */
void xs_validator_restart(xs_validator *validator);

/* Ends the life of the last document's results. */
void xs_forget_results(xs_validator *validator);

XS_INLINE bool xs_out_of_memory(xs_validator *validator) { return xs_fail_memory(&validator->error); }

/* Whether the checks that need all of an element's content are left out for this one. */
XS_INLINE bool xs_is_waived(const xs_validator *validator, const xs_frame *frame) {
  return validator->checks_only_records && frame->flags & XS_FRAME_OUTSIDE_RECORDS;
}

/* Copies the text that is only pointed at, before its bytes are let go. */
XS_INLINE bool xs_join_text(xs_validator *validator) {
  xs_string borrowed = validator->text.borrowed;
  validator->text.borrowed.size = 0;
  return xs_buffer_append(validator->heap, &validator->text.joined, borrowed) || xs_out_of_memory(validator);
}

/* The frame below, made if it is the first at its depth. NULL past the depth limit, or without memory. */
xs_frame *xs_new_frame(xs_validator *validator, xs_frame *parent);
XS_INLINE xs_frame *xs_child_frame(xs_validator *validator, xs_frame *parent) {
  return XS_LIKELY(parent->child) ? parent->child : xs_new_frame(validator, parent);
}

/* Leaves the innermost frame, with its bindings. */
XS_INLINE void xs_leave_frame(xs_validator *validator, xs_frame *frame) {
  if (frame->flags & XS_FRAME_BINDS) xs_unbind(validator->heap, &validator->namespaces, frame->outer_bindings);
  frame->flags = 0;
  validator->frame = frame->parent;
}

XS_INLINE void xs_close_frame(xs_validator *validator) { xs_leave_frame(validator, validator->frame); }

/* The functions of xs_open_array.h and xs_child.h, for a frame's struct. */

XS_INLINE bool xs_close_array_of(xs_validator *validator, xs_frame *frame) {
  return xs_array_close(&validator->document, &frame->open_array, frame->object);
}

XS_INLINE void *xs_item_room(xs_validator *validator, xs_frame *frame, uint32_t array, uint32_t item_size) {
  return xs_array_room(&validator->document, &frame->open_array, frame->object, array, item_size);
}

XS_INLINE bool xs_room_for_items(xs_validator *validator, xs_frame *frame, const xs_field *field, size_t count) {
  return count <= SIZE_MAX / field->item_size &&
         xs_array_make_room(&validator->document, &frame->open_array, frame->object, field->array, field->item_size,
                            count * field->item_size);
}

XS_INLINE char *xs_container_of(xs_validator *validator, xs_frame *frame, const xs_field *field) {
  return xs_container_for(&validator->document, &frame->open_array, frame->object, field);
}

/* The steps. Each returns whether to go on. */

/* `outer_bindings` is how many were in scope before the tag. */
bool xs_validate_start(xs_validator *validator, const xs_tag *tag, uint32_t outer_bindings);
bool xs_validate_text(xs_validator *validator, xs_string text, const char *at);
bool xs_validate_end(xs_validator *validator, const char *at);

/* The start event of any frame, with its declarations and `validator->attributes`. */
bool xs_emit_start_of(xs_validator *validator, const xs_frame *frame);

/* Ends a stretch of mixed text, which in a struct is one item. */
bool xs_end_mixed_text(xs_validator *validator);

/* xs_attributes.c: for the innermost frame. It leaves in `validator->attributes` those for the event or the wildcard.
 */
bool xs_validate_attributes(xs_validator *validator, const xs_tag *tag);

XS_INLINE bool xs_keeps_places(const xs_validator *validator) {
  return XS_HAS(PLACES) && validator->options.keep_places;
}

/* xs_build_places.c: with keep_places, for the innermost frame once it has its struct, and after its end. */
bool xs_place_start(xs_validator *validator, const char *at);
bool xs_place_end(xs_validator *validator);

/* xs_instance.c: xsi:type and xsi:nil. */
const xs_tag_attribute *xs_find_instance_attribute(const xs_tag *tag, xs_string local);
bool xs_is_instance_attribute(uint32_t ns, xs_string local);
bool xs_is_derived(const xs_type *type, const xs_type *base); /* or the same, whatever is blocked */
bool xs_may_stand_for(const xs_type *type, const xs_element *element);
bool xs_apply_xsi_type(xs_validator *validator, const xs_tag_attribute *attribute, uint8_t blocked, bool *applied);
bool xs_apply_xsi_nil(xs_validator *validator, const xs_tag_attribute *attribute);

#endif
