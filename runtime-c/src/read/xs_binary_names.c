/* The tables of names, and the declarations and attributes in an element's head. SPDX-License-Identifier: MIT-0 */
#include "xs_binary_reader.h"
#include "xs_literal.h"

static bool add_entry(xs_reader *reader, xs_buffer *table, xs_binary_name entry) {
  xs_binary_name *place = xs_buffer_push(reader->validator.heap, table, sizeof *place);
  if (place) *place = entry;
  return place || xs_out_of_memory(&reader->validator);
}

static bool take_kept_string(xs_bytes_ahead *in, xs_string *text) {
  return xs_take_string(in, XS_MAX_NAME_SIZE, text) &&
         (xs_arena_copy(&in->reader->binary->strings, text) || xs_out_of_memory(&in->reader->validator));
}

static bool take_namespace(xs_bytes_ahead *in, const char *at) {
  xs_reader *reader = in->reader;
  xs_string uri;
  if (!take_kept_string(in, &uri)) return false;
  if (xs_same(uri, XS_STR(XS_XMLNS_URI))) return xs_damaged(in, at, "this namespace is reserved");
  return add_entry(reader, &reader->binary->namespaces,
                   (xs_binary_name){.name.ns = uri, .ns = xs_find_namespace(&reader->validator.namespaces, uri)});
}

static bool take_name(xs_bytes_ahead *in, uint64_t space, const char *at) {
  xs_binary_reader *binary = in->reader->binary;
  const xs_binary_name *home = xs_binary_entry(&binary->namespaces, space);
  if (!home) return xs_damaged(in, at, "no namespace has this number");
  xs_binary_name entry = *home;
  if (!take_kept_string(in, &entry.name.local)) return false;
  return xs_is_ncname(entry.name.local) ? add_entry(in->reader, &binary->names, entry)
                                        : xs_damaged(in, at, "this is no name");
}

bool xs_take_names(xs_bytes_ahead *in) {
  while (in->p < in->end) {
    const char *at = in->p;
    uint64_t kind = 0;
    if (!xs_take_varint(in, &kind)) return false;
    if (kind == XS_ENTRY_PADDING) continue;
    if (!(kind == XS_ENTRY_NAMESPACE ? take_namespace(in, at) : take_name(in, kind - XS_ENTRY_NAMESPACE, at)))
      return false;
  }
  return true;
}

static bool take_declaration(xs_bytes_ahead *in, uint32_t outer_bindings) {
  xs_reader *reader = in->reader;
  xs_tag_attribute declaration = {.name.text = XS_TEXT("xmlns"), .at = in->p++};
  xs_string prefix;
  xs_binary_name *space = NULL;
  if (!xs_take_string(in, XS_MAX_NAME_SIZE, &prefix) || !xs_take_entry(in, &reader->binary->namespaces, &space))
    return false;
  if (prefix.size && !xs_is_ncname(prefix)) return xs_damaged(in, declaration.at, "this is no prefix");
  declaration.value = space->name.ns;
  return xs_declare(&reader->validator.xml, &reader->validator.namespaces, &declaration, prefix, outer_bindings);
}

static bool take_whole_text(xs_bytes_ahead *in, xs_string *text) {
  xs_tokenizer *xml = &in->reader->validator.xml;
  uint64_t type = 0;
  xs_payload payload;
  if (!xs_take_number(in, 1, &type)) return false;
  if (type == XS_NATIVE_STRING) return xs_take_string(in, XS_MAX_VALUE_SIZE, text);
  if (!xs_take_payload_start(in, (unsigned)type, &payload)) return false;
  for (xml->decoded.size = 0; payload.left;) {
    if (!xs_take_payload_text(in, &payload, text)) return false;
    if (!xs_buffer_append(xml->heap, &xml->decoded, *text)) return xs_out_of_memory(&in->reader->validator);
    if (!xs_within(xml, XS_MAX_VALUE_SIZE, xml->decoded.size, in->p)) return false;
  }
  *text = xs_buffer_text(&xml->decoded);
  return xs_arena_copy(&xml->scratch, text) || xs_out_of_memory(&in->reader->validator);
}

static bool take_attribute(xs_bytes_ahead *in) {
  xs_tokenizer *xml = &in->reader->validator.xml;
  const char *at = in->p;
  xs_binary_name *entry = NULL;
  if (!xs_take_entry(in, &in->reader->binary->names, &entry)) return false;
  xs_string local = entry->name.local;
  if (!entry->name.ns.size && xs_same(local, XS_STR("xmlns")))
    return xs_damaged(in, at, "no attribute may be named xmlns");
  xs_tag_attribute *attribute = xs_buffer_push(xml->heap, &xml->attributes, sizeof *attribute);
  if (!attribute) return xs_out_of_memory(&in->reader->validator);
  *attribute =
      (xs_tag_attribute){.name = {local, local}, .at = at, .value_at = in->p, .uri = entry->name.ns, .ns = entry->ns};
  return take_whole_text(in, &attribute->value);
}

bool xs_take_head(xs_bytes_ahead *in, xs_tag *tag) {
  xs_reader *reader = in->reader;
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  uint32_t outer_bindings = xs_binding_count(&validator->namespaces);
  xml->attributes.size = 0;
  for (uint64_t count = 1; in->p < in->end; count++)
    if (!xs_within(xml, XS_MAX_ATTRIBUTES, count, tag->at) ||
        !(*in->p == XS_HEAD_DECLARATION ? take_declaration(in, outer_bindings) : take_attribute(in)))
      return false;
  tag->attributes = XS_ITEMS(xs_tag_attribute, xml->attributes);
  tag->attribute_count = XS_ITEM_COUNT(xs_tag_attribute, xml->attributes);
  return !tag->attribute_count || xs_check_unique_attributes(xml, &validator->namespaces, tag);
}
