/* An open element, and the rules by which every path counts its children and its attributes.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_FRAME_H
#define XS_FRAME_H

#include "xs_child.h"

/* The white space last seen before a tag at one depth, with the "<", as masked words. It is a guess and no state. */
enum { XS_INDENT_WORDS = 4 };
typedef struct xs_indent {
  uint32_t size;      /* without the "<" */
  uint32_t long_size; /* of the last that the words could not hold, or 0 */
  uint64_t words[XS_INDENT_WORDS], masks[XS_INDENT_WORDS];
} xs_indent;

/* Direct code leaves these clear, and is not called for a frame that has one of XS_FRAME_ENGINE_ONLY. */
enum {
  XS_FRAME_NIL = 1 << 0,
  XS_FRAME_SKIPPED = 1 << 1,              /* nothing in it is validated or delivered */
  XS_FRAME_UNORDERED = 1 << 2,            /* after a bad child, the order of the rest is not checked */
  XS_FRAME_BAD_TEXT = 1 << 3,             /* stray text has been reported */
  XS_FRAME_CONSTRAINED = 1 << 4,          /* mixed content with a default or fixed value */
  XS_FRAME_WATCHED = 1 << 5,              /* an identity constraint may reach its children */
  XS_FRAME_OUTSIDE_RECORDS = 1 << 6,      /* its children may be records */
  XS_FRAME_GATHERS = XS_HAS(XSD11) << 12, /* an assertion may read its children */
  XS_FRAME_ENGINE_ONLY = ((1 << 7) - 1) | XS_FRAME_GATHERS,
  XS_FRAME_BINDS = 1 << 7, /* it declares namespaces */
  XS_FRAME_KEYED = 1 << 8, /* identity constraints need to see its end */
  XS_FRAME_RECORD = 1 << 9,
  XS_FRAME_ANCESTOR = 1 << 10,     /* of a record */
  XS_FRAME_KEPT_CONTENT = 1 << 11, /* it is outside records, and has kept a child or text */
  XS_FRAME_TESTED = 1 << 13,       /* the evaluator needs to see its attributes and its end */
  XS_FRAME_BEQUEATHS = 1 << 16,    /* alternatives below it may read an attribute of it */
  XS_FRAME_SCATTERED = 1 << 14,    /* its `scatter` is in use */
  XS_FRAME_OWNS_IDS = 1 << 15      /* its `id_owner` is set */
};

/* How to forget a record, or an ancestor of records. */
typedef struct xs_undo {
  xs_document_mark mark;
  size_t error_count;
  uint32_t array, item_size; /* as in xs_field, of its parent's array that has it; else the size is 0 */
} xs_undo;

/* Frames are kept for reuse, one for each depth, and never move. */
struct xs_frame {
  const xs_element *element;
  const xs_type *type;
  void *object;   /* its struct, or the xs_value of an xs_any; NULL where nothing is stored */
  uint64_t index; /* among its namesakes, from 1; 0 if there can be only one */
  uint64_t count; /* of children in a row in this state */
  uint32_t state, binding;
  uint32_t flags, depth;
  xs_frame *parent, *child;
  xs_open_array open_array;
  xs_indent indent;                     /* of its children */
  const struct xs_key_state *key_state; /* if it is XS_FRAME_WATCHED or XS_FRAME_KEYED */
  const struct xs_interest *interest;   /* if it is XS_FRAME_TESTED */
  struct xs_spot *spot_after; /* where a reader's memory of tags goes on in the parent, if it has opened this */

  /* The engine's alone. */
  uint32_t outer_bindings;
  uint32_t id_owner;            /* as in xs_id_entry */
  struct xs_scatter *scatter;   /* made on first use */
  const xs_field *leaf;         /* the simple field that takes its value */
  char *container;              /* of that field */
  xs_field_extras *leaf_extras; /* which the field gets at its end, if it has any */
  xs_position position;         /* of its start tag, with keep_places */
  xs_undo undo;
  xs_element undeclared;
  xs_buffer name;     /* the text of `undeclared` */
  xs_buffer counters; /* with counter sets */
  xs_buffer key_room; /* for a `key_state` that does not last */
  uint64_t end;       /* in binary XML: the offset past it, or UINT64_MAX if that is not known */
  uint64_t name_counters[];
};

XS_INLINE xs_any xs_frame_as_any(const xs_frame *frame) {
  xs_any any = xs_declared_any(frame->element, frame->object ? frame->type : NULL, frame->object);
  any.is_nil = frame->flags & XS_FRAME_NIL;
  return any;
}

XS_INLINE xs_place xs_place_of_frame(const xs_frame *frame) {
  return (xs_place){frame->position.line, frame->position.column};
}

/* Occurrence counts, in XS_MODEL_ONE_COUNTER. `count` children have come in a row in `state`. */

/* How many more may come there, and whether something else may. */
XS_INLINE uint64_t xs_occurrences_left(const xs_state *state, uint64_t count) { return state->occurs.max - count; }
XS_INLINE bool xs_has_occurred_enough(const xs_state *state, uint64_t count) { return count >= state->occurs.min; }

/* Whether a child that leads to `target` may follow, and whether the end tag may. */
XS_INLINE bool xs_occurs_allow(const xs_state *state, uint64_t count, const xs_state *target) {
  return target == state ? xs_occurrences_left(state, count) > 0 : xs_has_occurred_enough(state, count);
}

XS_INLINE bool xs_occurs_allow_end(const xs_state *state, uint64_t count) {
  return state->accepting && xs_has_occurred_enough(state, count);
}

/* The count after `added` children that lead to `target`. */
XS_INLINE uint64_t xs_count_after(uint32_t state, uint64_t count, uint32_t target, uint64_t added) {
  return state == target ? count + added : added;
}

XS_INLINE void xs_save(xs_frame *frame, uint32_t state, uint64_t count) {
  frame->state = state;
  frame->count = count;
}

XS_INLINE void xs_count_children(xs_frame *frame, uint32_t target, uint64_t added) {
  xs_save(frame, target, xs_count_after(frame->state, frame->count, target, added));
}

/* A frame ends with a spare line, so that this needs no call. */
XS_INLINE void xs_clear_name_counters(xs_frame *frame, const xs_type *type) {
  if (type->name_counter_count) xs_clear_lines(frame->name_counters, type->name_counter_count * sizeof(uint64_t));
}

/* In an xs:all, a member's name counter says which child it was, or that it has not come. */
XS_INLINE bool xs_has_member(const xs_frame *frame, uint32_t target) { return frame->name_counters[target - 1] != 0; }

XS_INLINE uint64_t xs_count_member_after(xs_frame *frame, uint64_t count, uint32_t target) {
  frame->name_counters[target - 1] = count + 1;
  return count + 1;
}

XS_INLINE void xs_count_member(xs_frame *frame, uint32_t target) {
  xs_save(frame, target, xs_count_member_after(frame, frame->count, target));
}

XS_INLINE void xs_count_repeating_member(xs_frame *frame, uint32_t target) {
  frame->name_counters[target - 1]++;
  xs_save(frame, target, frame->count + 1);
}

/* Attributes */

/* Those of its type's that a tag has had so far. */
typedef struct xs_seen_attributes {
  uint64_t bits; /* by index */
  uint32_t required;
} xs_seen_attributes;

XS_INLINE void xs_see_attribute(xs_seen_attributes *seen, uint64_t bit, bool is_required) {
  seen->bits |= bit;
  seen->required += is_required;
}

XS_INLINE bool xs_has_required_attributes(const xs_type *type, xs_seen_attributes seen) {
  return seen.required == type->required_count;
}

#endif
