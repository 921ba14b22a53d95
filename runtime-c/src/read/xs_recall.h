/* The table loop's use of its memory of tags. SPDX-License-Identifier: MIT-0 */
#ifndef XS_RECALL_H
#define XS_RECALL_H

#include "xs_actions.h"

/* A value that a step has read, and passes on after its last possible miss. */
typedef struct xs_note {
  const xs_piece *piece;
  const char *at;
  xs_value value;
} xs_note;

/* The step that the loop is taking. */
typedef struct xs_step {
  const char *start;
  xs_spot *spot;
  xs_action *action;
  const xs_frame *top; /* the loop has opened the frames below this one, so they have their `spot_after` */

  /* Of a child that has been read, and needs more than a place. */
  const xs_ending *ending;
  const char *end;
  char *container, *object;

  size_t note_count;
  xs_note notes[XS_MOST_NOTES];
} xs_step;

XS_INLINE const char *xs_tag_of(const xs_step *step) { return step->start + step->action->indent; }

XS_INLINE void xs_end_step(xs_step *step, const xs_ending *ending, const char *end, char *object) {
  step->ending = ending;
  step->end = end;
  step->object = object;
}

/* The last member of an xs:all mostly tells the next. A large one has too many pairs to learn, and so one spot. */
XS_INLINE xs_spot *xs_spot_of(xs_tag_site *site, uint32_t state) {
  enum { MOST_MEMBER_SPOTS = 24 };
  const xs_type *type = site->key.type;
  return &site->spots[xs_is_all(type) && type->state_count > MOST_MEMBER_SPOTS ? 0 : state];
}

/* The validator gives places to errors and keys, which the padded copy of a buffer's end cannot. */
XS_INLINE bool xs_is_in_tail(const xs_reader *reader) { return reader->validator.xml.start == reader->tail.data; }

/* xs_spots.c: whether a long piece goes on at `p` as it has started, and ends before the limit. */
bool xs_has_rest_of(const xs_reader *reader, const xs_piece *piece, const char *p);

XS_INLINE uint32_t xs_differences_in_half(const xs_piece *piece, size_t half, const char *p, bool is_double) {
  return xs_differences(p + half * XS_SCAN_SIZE, piece->start + half * XS_SCAN_SIZE, piece->masks[half], is_double);
}

/* Whether the piece stands at `p`, which is before the limit. A value may start at its end. Indentation makes first
   pieces of any size, and a branch on that would be hard to predict. */
XS_INLINE bool xs_stands_at(const xs_reader *reader, const xs_piece *piece, const char *p, bool is_first,
                            bool is_double) {
  uint32_t differences = xs_differences_in_half(piece, 0, p, is_double);
  if (!(is_first && is_double)) {
    if (XS_UNLIKELY(differences)) return false;
    if (XS_LIKELY(piece->size <= XS_SCAN_SIZE)) return true;
  }
  return XS_LIKELY(!(differences | xs_differences_in_half(piece, 1, p, is_double))) &&
         (XS_LIKELY(piece->size <= XS_COMPARED_SIZE) || xs_has_rest_of(reader, piece, p));
}

/* The piece after a value that ends at `*p`, or NULL. It moves `*p` past the piece. */
XS_INLINE xs_piece *xs_find_next_piece(const xs_reader *reader, const xs_piece *piece, const char **p, bool is_double) {
  if (XS_UNLIKELY(*p >= reader->limit)) return NULL;
  xs_piece *next = piece->value.next;
  while (XS_LIKELY(next) && !xs_stands_at(reader, next, *p, false, is_double)) next = next->other;
  if (XS_LIKELY(next)) *p += next->size;
  return next;
}

/* xs_recall.c: takes the steps that it knows, from `p` in the innermost frame. Returns where they have ended. */
const char *xs_recall_steps(xs_reader *reader, const char *p);

/* xs_learn.c: works out the action of the step at `p`, at a spot of the innermost frame. False if it has added none. */
bool xs_learn_step(xs_reader *reader, xs_tag_site *site, xs_spot *spot, const char *p);

/* xs_spots.c. The first gives the piece with these bytes that is read alike, which it adds if the list has none. */
xs_piece *xs_piece_for(xs_reader *reader, xs_piece **list, xs_string bytes, const xs_piece *wanted, bool *is_new);
xs_action *xs_action_for(xs_reader *reader, xs_spot *spot, xs_string bytes, const xs_action *wanted, bool *is_new);

/* The spot keeps any actions that it has. False if there is no room. */
bool xs_add_choice(xs_reader *reader, xs_spot *spot, bool has_text);

/* xs_general_step.c: the steps that need more than a place in a struct. Each may set the error. The first two return
   the end of their step, or NULL at a miss, for which the third is false. `p` is past the first piece. */
const char *xs_take_any_start_tag(xs_reader *reader, const xs_action *action, const char *p);
const char *xs_take_markup(xs_reader *reader, const char *angle);
bool xs_take_any_end_tag(xs_reader *reader, const char *tag);

/* Commits the rest of a child that has its place. False if it turns out to need no more than a plain one. */
bool xs_take_elaborate_child(xs_reader *reader, const xs_step *child);

/* The same for a record, whose frame has its object and its `undo`. */
void xs_take_record(xs_reader *reader, const xs_step *child);

#endif
