/* Writes events. SPDX-License-Identifier: MIT-0 */
#include "xs_literal.h"
#include "xs_lookup.h"
#include "xs_writer.h"

/* Text is held back until the next other event, which may give it as a typed value. */
bool xs_release_text(xs_writer *writer) {
  xs_string text = xs_buffer_text(&writer->held);
  writer->held.size = 0;
  writer->may_be_value = false;
  return !text.size || (writer->encoder->text(writer, text) && xs_drain_if_full(writer));
}

static bool hold_text(xs_writer *writer, xs_string text) {
  if (writer->may_be_value && writer->held.size + text.size <= writer->checker->options.max_held_value && text.data)
    return xs_buffer_append(writer->heap, &writer->held, text) || xs_no_room(writer);
  return xs_release_text(writer) && writer->encoder->text(writer, text) && xs_drain_if_full(writer);
}

/* A native value takes the place of its text in binary XML, unless a type that is unknown or exacting needs that. */
static xs_datum datum_of(const xs_writer *writer, const xs_value *value, const xs_simple *type) {
  xs_datum datum = {.value = *value};
  if (!value->text.data || !writer->encoder->is_binary || xs_is_name_kind(value->kind)) return datum;
  if (type ? !xs_needs_text(type, value) : xs_is_spelled_plainly(value) && !xs_is_finer_than_stored(value))
    datum.value.text.data = NULL;
  return datum;
}

static bool write_start(xs_writer *writer, const xs_event *event) {
  const xs_element *element = xs_element_with_id(writer->checker->schema, event->id);
  const xs_type *type = element ? element->type : NULL;
  for (size_t i = 0; i < event->attributes.count; i++) {
    const xs_attribute *given = &event->attributes.items[i];
    xs_out_attribute *attribute = xs_new_attribute(writer, given->name, false);
    if (!attribute) return false;
    attribute->datum = datum_of(writer, &given->value, NULL);
    if (xs_same(given->name->local, XS_STR("type")) && xs_same(given->name->ns, XS_STR(XS_XSI_URI))) type = NULL;
  }
  bool has_only_elements = element && element->type->content == XS_ELEMENTS;
  writer->value_type = type ? type->simple : NULL;
  writer->may_be_value = element ? !type || type->content == XS_SIMPLE : event->attributes.count > 0;
  return xs_open_out(writer, &(xs_start){event->name, element && event->name == &element->name, has_only_elements,
                                         event->namespaces, NULL});
}

static bool write_end(xs_writer *writer, const xs_event *event) {
  const xs_value *value = &event->value;
  bool is_typed = writer->may_be_value && value->kind;
  /* Only a default has prefixes that the document lacks, and the reader will fill it in again. */
  if (is_typed && value->text.data && !xs_resolves_as_written(writer, value)) writer->held.size = 0;
  xs_datum datum = {.value = {.kind = XS_STRING, .string = xs_buffer_text(&writer->held)}};
  if (is_typed && value->kind > XS_URI && (value->text.size || !value->text.data)) {
    xs_datum typed = datum_of(writer, value, writer->value_type);
    if (!typed.value.text.data && (!value->text.data || writer->held.size)) datum = typed;
  }
  bool has_value = datum.value.kind != XS_STRING || datum.value.string.size;
  writer->held.size = 0;
  writer->may_be_value = false;
  return xs_close_out(writer, has_value ? &datum : NULL);
}

static bool write_markup(xs_writer *writer, const xs_event *event) {
  bool is_comment = event->kind == XS_COMMENT;
  xs_string target = is_comment ? XS_STR("") : event->name->local;
  if (!(is_comment ? xs_may_be_comment(event->text) : xs_may_be_instruction(target, event->text)))
    return xs_refuse(writer, "syntax", "XML allows no %s \"%(%S%)\"", is_comment ? "comment" : "processing instruction",
                     event->text);
  return writer->encoder->markup(writer, target, event->text) && xs_drain_if_full(writer);
}

static bool write_event(xs_writer *writer, const xs_event *event) {
  switch (event->kind) {
    case XS_START: return xs_release_text(writer) && write_start(writer, event);
    case XS_END: return write_end(writer, event);
    case XS_TEXT: return hold_text(writer, event->text);
    default: return xs_release_text(writer) && write_markup(writer, event);
  }
}

const xs_error *xs_write_event(xs_writer *writer, const xs_event *event) {
  if (!writer) return &xs_no_parser;
  bool is_sound = xs_enter_call(writer);
  writer->by_events |= !writer->begun;
  writer->awaits_document = false;
  return xs_leave_call(writer, is_sound && write_event(writer, event));
}
