/* Records: elements that are handed over and then forgotten. SPDX-License-Identifier: MIT-0 */
#include "xs_records.h"

#include "xs_report.h"
#include "xs_scatter.h"

bool xs_has_record_name(const xs_name *name, const char *text) {
  const char *close = *text == '{' ? strrchr(text, '}') : NULL;
  return xs_string_is(name->local, close ? close + 1 : text) && (!close || xs_same(name->ns, xs_span(text + 1, close)));
}

bool xs_is_record(const xs_options *options, const xs_element *element, bool is_root) {
  for (const xs_id *id = options->records; id && *id; id++)
    if (*id == element->id) return true;
  for (const char *const *name = options->record_names; name && *name; name++)
    if (xs_has_record_name(&element->name, *name)) return true;
  return is_root && !options->records && !options->record_names;
}

void xs_classify_record(xs_validator *validator) {
  xs_frame *frame = validator->frame;
  frame->flags |=
      xs_is_record(&validator->options, frame->element, frame->depth == 1) ? XS_FRAME_RECORD : XS_FRAME_OUTSIDE_RECORDS;
  frame->undo = (xs_undo){xs_document_here(&validator->document), frame->undo.error_count, 0, 0};
}

xs_any xs_record_ancestor(const xs_record *record, xs_id id) {
  for (const xs_ancestor *ancestor = record->private_ancestors; ancestor; ancestor = ancestor->outer)
    if (ancestor->element.id == id) return ancestor->element;
  for (const xs_frame *frame = record->private_parent; frame->parent; frame = frame->parent)
    if (frame->element->id == id) return xs_frame_as_any(frame);
  return (xs_any){0};
}

xs_any xs_record_parent(const xs_record *record, size_t levels) {
  for (const xs_ancestor *ancestor = record->private_ancestors; ancestor; ancestor = ancestor->outer)
    if (--levels == 0) return ancestor->element;
  for (const xs_frame *frame = record->private_parent; frame->parent; frame = frame->parent)
    if (--levels == 0) return xs_frame_as_any(frame);
  return (xs_any){0};
}

/* An item that is still open is left out: it is an ancestor, and will be dropped. */
XS_INLINE void publish_array(const xs_frame *frame, const xs_open_array *open, const xs_frame *open_child) {
  if (!open->array) return;
  xs_array array = xs_items_so_far(open);
  array.count -= open_child && open_child->undo.item_size && open_child->undo.array == open->array;
  memcpy((char *)frame->object + open->array - 1, &array, sizeof array);
}

XS_INLINE void publish(const xs_frame *frame, const xs_frame *open_child) {
  publish_array(frame, &frame->open_array, open_child);
  for (size_t i = 0; i < xs_waiting_count(frame); i++) publish_array(frame, xs_waiting_array(frame, i), open_child);
}

bool xs_deliver_record(xs_validator *validator, xs_record *record, const xs_document *worker) {
  xs_document *document = &validator->document;
  for (const xs_frame *frame = record->private_parent, *child = NULL; frame; child = frame, frame = frame->parent)
    if (frame->open_array.array || xs_is_scattered(frame)) publish(frame, child);
  record->parser = validator->parser;
  document->record = record->element;
  document->worker = worker;
  bool goes_on = validator->options.on_record(validator->options.user, record);
  document->record = (xs_any){0};
  document->worker = NULL;
  xs_forget_indexes(document);
  return goes_on || xs_stop(validator);
}

/* A worker's records wait in its arena for the calling thread. */
static void forget(xs_validator *validator, const xs_undo *undo) {
  if (!validator->is_worker) xs_document_rewind(&validator->document, undo->mark);
}

static bool end_record(xs_validator *validator) {
  const xs_frame *frame = validator->frame;
  size_t error_count = validator->error_count - frame->undo.error_count;
  if (!error_count || validator->options.invalid_records) {
    xs_record record = {validator->builds ? validator->record : xs_frame_as_any(frame), .private_parent = frame->parent,
                        .error_count = error_count, .place = xs_place_of_frame(frame)};
    if (!xs_deliver_record(validator, &record, NULL)) return false;
  }
  forget(validator, &frame->undo);
  return true;
}

bool xs_end_outside_records(xs_validator *validator) {
  xs_frame *frame = validator->frame, *parent = frame->parent;
  if (frame->flags & (XS_FRAME_RECORD | XS_FRAME_ANCESTOR)) parent->flags |= XS_FRAME_ANCESTOR;
  if (frame->flags & XS_FRAME_RECORD) return end_record(validator);
  bool is_forgotten = frame->flags & XS_FRAME_ANCESTOR || (validator->options.forget_repeats && !frame->leaf);
  if (is_forgotten && frame->undo.item_size) {
    if (xs_is_scattered(parent))
      xs_drop_scattered_child(parent, &frame->undo);
    else
      parent->open_array.next -= frame->undo.item_size;
    forget(validator, &frame->undo);
  } else if (frame->object || frame->leaf) {
    parent->flags |= XS_FRAME_KEPT_CONTENT;
  }
  return true;
}
