/* Events, as all paths deliver them. Each function returns false if the callback stops the parse.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_EVENTS_H
#define XS_EVENTS_H

#include "xs_report.h"

XS_INLINE bool xs_emit(xs_validator *validator, xs_event_kind kind) {
  validator->event.kind = kind;
  return XS_LIKELY(validator->options.on_event(validator->options.user, &validator->event)) || xs_stop(validator);
}

/* Says which element the next events are of. */
XS_INLINE void xs_set_event_element(xs_validator *validator, const xs_element *element, const xs_frame *parent) {
  validator->event.id = element->id;
  validator->event.parent_id = parent->element->id;
  validator->event.name = &element->name;
}

/* Delivers `validator->attributes` with it, and empties them. */
XS_INLINE bool xs_emit_start(xs_validator *validator) {
  validator->event.attributes = (xs_attributes){XS_ITEMS(xs_attribute, validator->attributes),
                                                XS_ITEM_COUNT(xs_attribute, validator->attributes)};
  validator->attributes.size = 0;
  return xs_emit(validator, XS_START);
}

XS_INLINE bool xs_emit_text(xs_validator *validator, xs_string text) {
  validator->event.text = text;
  return !text.size || xs_emit(validator, XS_TEXT);
}

/* A comment or a processing instruction, with its line ends as written. */
static inline bool xs_emit_markup(xs_validator *validator, xs_event_kind kind, xs_string target, xs_string text) {
  if (!validator->emits || validator->frame->flags & XS_FRAME_SKIPPED) return true;

  xs_name name = {XS_TEXT(""), target};
  validator->event.id = validator->event.parent_id = 0;
  validator->event.name = &name;
  validator->event.text = text;
  bool goes_on = xs_normalize_line_ends(&validator->xml, &validator->event.text) && xs_emit(validator, kind);
  validator->event.name = NULL;
  return goes_on;
}

#endif
