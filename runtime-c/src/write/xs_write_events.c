/* Writes events. SPDX-License-Identifier: MIT-0 */
#include "xs_compare.h"
#include "xs_literal.h"
#include "xs_lookup.h"
#include "xs_program.h"
#include "xs_writer.h"

/* Text is held back until the next other event, which may give it as a typed value. */
bool xs_release_text(xs_writer *writer) {
  xs_string text = xs_buffer_text(&writer->held);
  writer->held.size = 0;
  writer->may_be_value = false;
  return !text.size || (writer->encoder->text(writer, text) && xs_flush_if_full(writer));
}

static bool hold_text(xs_writer *writer, xs_string text) {
  if (writer->may_be_value && writer->held.size + text.size <= writer->validator->options.max_held_value && text.data)
    return xs_buffer_append(writer->heap, &writer->held, text) || xs_no_room(writer);
  return xs_release_text(writer) && writer->encoder->text(writer, text) && xs_flush_if_full(writer);
}

/* A native value takes the place of its text in binary XML, unless a type that is unknown or exacting needs that. */
static xs_field_value value_to_write(const xs_writer *writer, const xs_value *value, const xs_simple *type) {
  xs_field_value content = {.value = *value};
  xs_adopt_version(writer, &content.value);
  if (!value->text.data || !writer->encoder->is_binary || xs_is_name_kind(value->kind)) return content;
  if (type ? !xs_needs_text(type, value) : xs_is_spelled_plainly(value) && !xs_is_finer_than_stored(value))
    content.value.text.data = NULL;
  return content;
}

/* The tag's own declarations are not yet in scope. */
static xs_string namespace_of_prefix(const xs_writer *writer, const xs_event *event, xs_string prefix) {
  for (size_t i = 0; i < event->namespaces.count; i++)
    if (xs_same(event->namespaces.items[i].prefix, prefix)) return event->namespaces.items[i].uri;
  uint32_t index = xs_find_binding(writer->heap, &writer->scope, prefix);
  return index == XS_UNBOUND ? XS_STR("") : xs_binding_at(&writer->scope, index)->uri;
}

/* The type that xsi:type names, or else the declared one; NULL if it is not known. */
static const xs_type *type_of_event(const xs_writer *writer, const xs_event *event, const xs_element *element) {
  for (size_t i = 0; i < event->attributes.count; i++) {
    const xs_attribute *given = &event->attributes.items[i];
    if (!xs_same(given->name->local, XS_STR("type")) || !xs_same(given->name->ns, XS_STR(XS_XSI_URI))) continue;
    if (!given->value.text.data) return NULL;
    xs_qname name = {xs_trim(given->value.text), xs_trim(given->value.text)};
    const char *colon = memchr(name.text.data, ':', name.text.size);
    if (colon) name.local = xs_span(colon + 1, xs_end(name.text));
    xs_string uri = namespace_of_prefix(writer, event, xs_prefix_of(name));
    return xs_find_type(writer->validator->schema, xs_find_namespace(&writer->scope, uri), name.local);
  }
  return element && !element->alternatives ? element->type : NULL;
}

/* The declaration from which a parser has filled the attribute in, or NULL. */
static const xs_attribute_use *default_of(const xs_type *type, const xs_attribute *attribute) {
  for (uint32_t i = 0; type && type->has_defaults && i < type->attribute_count; i++)
    if (xs_is_default_of(&type->attributes[i], attribute)) return &type->attributes[i];
  return NULL;
}

/* An event does not say which alternative its element has. */
static const xs_attribute_use *default_of_alternatives(const xs_element *element, const xs_attribute *attribute) {
  const xs_attribute_use *use = NULL;
  for (xs_own_types own = xs_first_own_type(element); own.type && !use; xs_next_own_type(&own))
    use = default_of(own.type, attribute);
  return use;
}

static bool add_event_attribute(xs_writer *writer, const xs_element *element, const xs_type *type,
                                const xs_attribute *given) {
  const xs_attribute_use *use = type || !element ? default_of(type, given) : default_of_alternatives(element, given);
  bool is_changed = use && !xs_value_equal(&given->value, use->constraint);
  if (use && !is_changed && !writer->options.all_defaults) return true;
  xs_out_attribute *attribute = xs_new_attribute(writer, given->name, false);
  if (!attribute) return false;
  attribute->content = value_to_write(writer, &given->value, NULL);
  if (is_changed) attribute->content.value.text.data = NULL;
  return true;
}

static bool write_start(xs_writer *writer, const xs_event *event) {
  const xs_element *element = xs_element_with_id(writer->validator->schema, event->id);
  const xs_type *type = type_of_event(writer, event, element);
  for (size_t i = 0; i < event->attributes.count; i++)
    if (!add_event_attribute(writer, element, type, &event->attributes.items[i])) return false;
  bool has_only_elements = element && !element->alternatives && element->type->content == XS_ELEMENTS;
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
  xs_field_value content = {.value = {.kind = XS_STRING, .string = xs_buffer_text(&writer->held)}};
  if (is_typed && value->kind > XS_URI && (value->text.size || !value->text.data)) {
    xs_field_value typed = value_to_write(writer, value, writer->value_type);
    if (!typed.value.text.data && (!value->text.data || writer->held.size)) content = typed;
  }
  bool has_value = content.value.kind != XS_STRING || content.value.string.size;
  writer->held.size = 0;
  writer->may_be_value = false;
  return xs_close_out(writer, has_value ? &content : NULL);
}

static bool write_markup(xs_writer *writer, const xs_event *event) {
  bool is_comment = event->kind == XS_COMMENT;
  xs_string target = is_comment ? XS_STR("") : event->name->local;
  if (!(is_comment ? xs_may_be_comment(event->text) : xs_may_be_instruction(target, event->text)))
    return xs_refuse(writer, "syntax", "XML allows no %s \"%(%S%)\"", is_comment ? "comment" : "processing instruction",
                     event->text);
  return writer->encoder->markup(writer, target, event->text) && xs_flush_if_full(writer);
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
