/* Events, as both tiers deliver them. Each function returns false if the callback stops the parse.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_EVENTS_H
#define XS_EVENTS_H

#include "xs_report.h"

XS_INLINE bool xs_emit(xs_parser *parser, xs_event_kind kind) {
  parser->event.kind = kind;
  return XS_LIKELY(parser->options.on_event(parser->options.user, &parser->event)) || xs_stop(parser);
}

/* Says which element the next events are of. */
XS_INLINE void xs_aim_events(xs_parser *parser, const xs_element *element, const xs_frame *parent) {
  parser->event.id = element->id;
  parser->event.parent_id = parent->element->id;
  parser->event.name = &element->name;
}

/* Delivers `parser->attributes` with it, and empties them. */
XS_INLINE bool xs_emit_start(xs_parser *parser) {
  parser->event.attributes =
      (xs_attributes){XS_ITEMS(xs_attribute, parser->attributes), XS_ITEM_COUNT(xs_attribute, parser->attributes)};
  parser->attributes.size = 0;
  return xs_emit(parser, XS_START);
}

XS_INLINE bool xs_emit_text(xs_parser *parser, xs_string text) {
  parser->event.text = text;
  return !text.size || xs_emit(parser, XS_TEXT);
}

/* A comment or a processing instruction, with its line ends as written. */
static inline bool xs_emit_markup(xs_parser *parser, xs_event_kind kind, xs_string target, xs_string text) {
  if (!parser->emits || parser->frame->flags & XS_FRAME_SKIPPED) return true;
  if (parser->phase == XS_IN_SUBSET) return true;
  xs_name name = {XS_TEXT(""), target};
  parser->event.id = parser->event.parent_id = 0;
  parser->event.name = &name;
  parser->event.text = text;
  bool goes_on = xs_normalize_line_ends(&parser->reader, &parser->event.text) && xs_emit(parser, kind);
  parser->event.name = NULL;
  return goes_on;
}

#endif
