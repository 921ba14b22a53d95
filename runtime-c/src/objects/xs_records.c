/* Records: elements that are handed over and then forgotten. SPDX-License-Identifier: MIT-0 */
#include "xs_records.h"

#include "xs_gather.h"
#include "xs_notes.h"
#include "xs_report.h"

static bool has_name(const xs_name *name, const char *text) {
  const char *close = *text == '{' ? strrchr(text, '}') : NULL;
  return xs_string_is(name->local, close ? close + 1 : text) && (!close || xs_same(name->ns, xs_span(text + 1, close)));
}

bool xs_is_record(const xs_options *options, const xs_element *element, bool is_root) {
  for (const xs_id *id = options->records; id && *id; id++)
    if (*id == element->id) return true;
  for (const char *const *name = options->record_names; name && *name; name++)
    if (has_name(&element->name, *name)) return true;
  return is_root && !options->records && !options->record_names;
}

void xs_classify_outer(xs_parser *parser) {
  xs_frame *frame = parser->frame;
  frame->flags |= xs_is_record(&parser->options, frame->element, frame->depth == 1) ? XS_FRAME_RECORD : XS_FRAME_OUTER;
  frame->undo = (xs_undo){xs_arena_here(&parser->arena), xs_note_count(parser), frame->undo.error_count, 0};
}

xs_any xs_record_ancestor(const xs_record *record, xs_id id) {
  for (const xs_ancestor *ancestor = record->private_ancestors; ancestor; ancestor = ancestor->outer)
    if (ancestor->element.id == id) return ancestor->element;
  for (const xs_frame *frame = record->private_parent; frame->parent; frame = frame->parent)
    if (frame->element->id == id) return xs_frame_as_any(frame);
  return (xs_any){0};
}

/* An item that is still open is left out: it is an ancestor, and will be dropped. */
static void publish(const xs_frame *frame, const xs_frame *open_child) {
  if (!frame->gather.array) return;
  xs_array array = xs_gathered(&frame->gather);
  array.count -= open_child && open_child->undo.item_size;
  memcpy((char *)frame->object + frame->gather.array - 1, &array, sizeof array);
}

bool xs_deliver_record(xs_parser *parser, const xs_record *record) {
  for (const xs_frame *frame = record->private_parent, *child = NULL; frame; child = frame, frame = frame->parent)
    publish(frame, child);
  return parser->options.on_record(parser->options.user, record) || xs_stop(parser);
}

/* A worker's records wait in its arena for the calling thread. */
static void forget(xs_parser *parser, const xs_undo *undo) {
  if (parser->floor) return;
  xs_arena_rewind(&parser->arena, undo->arena);
  xs_forget_notes(parser, undo->note_count);
}

static bool end_record(xs_parser *parser) {
  const xs_frame *frame = parser->frame;
  if (parser->error_count == frame->undo.error_count) {
    xs_record record = {parser->builds ? parser->record : xs_frame_as_any(frame), parser, frame->parent, NULL};
    if (!parser->floor && !xs_index_notes(parser, frame->undo.note_count)) return false;
    if (!xs_deliver_record(parser, &record)) return false;
  }
  forget(parser, &frame->undo);
  return true;
}

bool xs_end_outer_child(xs_parser *parser) {
  xs_frame *frame = parser->frame, *parent = frame->parent;
  if (frame->flags & (XS_FRAME_RECORD | XS_FRAME_ANCESTOR)) parent->flags |= XS_FRAME_ANCESTOR;
  if (frame->flags & XS_FRAME_RECORD) return end_record(parser);
  if (frame->flags & XS_FRAME_ANCESTOR && frame->undo.item_size) {
    parent->gather.next -= frame->undo.item_size;
    forget(parser, &frame->undo);
  } else if (frame->object || frame->leaf) {
    parent->flags |= XS_FRAME_GREW;
  }
  return true;
}
