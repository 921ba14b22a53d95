/* The text of a value in the output, with the prefixes that are in scope there. SPDX-License-Identifier: MIT-0 */
#include "xs_literal.h"
#include "xs_writer.h"

static bool add(xs_writer *writer, xs_string text) {
  return xs_buffer_append(writer->heap, &writer->spelling, text) || xs_no_room(writer);
}

static bool add_qname(xs_writer *writer, const xs_name *name) {
  uint32_t index = xs_binding_for(writer, name->ns, true);
  if (index == XS_UNBOUND || !xs_is_ncname(name->local))
    return xs_refuse(writer, "type", "\"%(%S%)\" is no %[local name%] that XML allows", name->local);
  xs_string prefix = xs_binding_at(&writer->scope, index)->prefix;
  return (!prefix.size || (add(writer, prefix) && add(writer, XS_STR(":")))) && add(writer, name->local);
}

static bool is_sound(const xs_value *value) {
  switch (value->kind) {
    case XS_STRING:
    case XS_URI: return value->string.data != NULL;
    case XS_HEX_BINARY:
    case XS_BASE64_BINARY: return value->bytes.data || !value->bytes.size;
    default: return value->kind && value->kind < XS_QNAME;
  }
}

static bool spell(xs_writer *writer, const xs_value *value, xs_string *text) {
  if (!is_sound(value)) return xs_refuse(writer, "struct", "this holds no value of its C type");
  *text = xs_spell(writer->heap, &writer->item_spelling, value);
  return text->data || xs_no_room(writer);
}

static bool add_item(xs_writer *writer, const xs_value *item) {
  xs_string text = {0};
  if (xs_is_name_kind(item->kind)) return add_qname(writer, &item->name);
  if (!spell(writer, item, &text)) return false;
  bool is_one_item = text.size > 0;
  for (size_t i = 0; i < text.size; i++) is_one_item &= !xs_is_space(text.data[i]);
  return is_one_item ? add(writer, text)
                     : xs_refuse(writer, "type", "an item of a list must be %[one word%], but is \"%(%S%)\"", text);
}

static bool add_list(xs_writer *writer, const xs_field_value *list) {
  if (list->value.list.count && !list->items && !list->value.list.items)
    return xs_refuse(writer, "struct", "this list has a count, but no items");
  for (size_t i = 0; i < list->value.list.count; i++) {
    xs_value item = xs_list_item(list, i);
    xs_adopt_version(writer, &item);
    if ((i && !add(writer, XS_STR(" "))) || !add_item(writer, &item)) return false;
  }
  return true;
}

bool xs_text_of(xs_writer *writer, const xs_field_value *content, xs_string *text) {
  const xs_value *value = &content->value;
  *text = value->text;
  if (text->data && xs_resolves_as_written(writer, value)) return true;
  if (value->kind != XS_LIST && !xs_is_name_kind(value->kind)) return spell(writer, value, text);
  writer->spelling.size = 0;
  if (!(value->kind == XS_LIST ? add_list(writer, content) : add_qname(writer, &value->name))) return false;
  *text = xs_buffer_text(&writer->spelling);
  return true;
}
