/* A tag that is being learned. SPDX-License-Identifier: MIT-0 */
#ifndef XS_LESSON_H
#define XS_LESSON_H

#include "xs_keys.h"
#include "xs_recall.h"

/* A start tag, with its declarations in scope. */
typedef struct xs_lesson {
  xs_reader *reader;
  xs_tag_site *site;
  xs_spot *spot;
  xs_tag tag;
  const char *end;
  xs_action action;
  xs_ending ending;
  const xs_attribute_use *uses[XS_MOST_TAG_VALUES];
  uint64_t defaults; /* the bits of the attributes whose fields get their declaration's value */

  /* While its pieces are added. */
  const char *rest;
  xs_piece *last;
  bool is_new;
} xs_lesson;

XS_INLINE bool xs_is_tested_attribute(const xs_lesson *seen, uint32_t ns, xs_string local) {
  return seen->action.interest && xs_wants_attribute(seen->action.interest, ns, local);
}

XS_INLINE uint32_t xs_key_slot_of(const xs_lesson *seen, uint32_t ns, xs_string local) {
  return XS_HAS(KEYS) && seen->action.own_flags & XS_FRAME_KEYED ? xs_attribute_slot(seen->action.key_state, ns, local)
                                                                 : 0;
}

XS_INLINE bool xs_is_noted_attribute(const xs_lesson *seen, const xs_attribute_use *use) {
  return use->type->holds_ids || xs_key_slot_of(seen, use->ns, use->name.local) ||
         xs_is_tested_attribute(seen, use->ns, use->name.local);
}

XS_INLINE bool xs_is_noted_content(const xs_action *action) {
  return action->type->simple->holds_ids || (action->own_flags & XS_FRAME_KEYED && action->key_state->takes_value) ||
         (action->interest && action->interest->takes_value);
}

XS_INLINE bool xs_is_boxed(const xs_action *action) {
  return action->own_field && action->own_field->form == XS_FORM_ANY && !action->type->is_complex;
}

/* xs_learn_child.c: fills in the action and the ending. False unless the child goes straight into a struct. */
bool xs_work_out_child(xs_lesson *seen);

#endif
