/* Spells a document as XML in UTF-8. SPDX-License-Identifier: MIT-0 */
#include "xs_xml_out.h"

#include "xs_text.h"

static const char *escape_of(char c) {
  switch (c) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '"': return "&quot;";
    case '\t': return "&#9;";
    case '\n': return "&#10;";
    case '\r': return "&#13;";
    case ']': return "]";
    default: return NULL;
  }
}

bool xs_escape_slowly(xs_writer *writer, xs_string text, bool in_attribute) {
  if (!text.data) return !text.size || xs_refuse(writer, "struct", "this text has a size, but no data");
  const char *p = text.data, *end = xs_end(text);
  for (const char *stop = p; p < end;) {
    if (stop <= p) stop = in_attribute ? xs_skip_attribute_text(p, end, '"') : xs_skip_text(p, end);
    const char *angle = memchr(p, '>', (size_t)(stop - p)), *special = angle ? angle : stop;
    if (!xs_put(writer, xs_span(p, special))) return false;
    if (special == end) break;
    if (!escape_of(*special)) return xs_refuse_character(writer, special, end);
    if (!xs_put(writer, xs_str(escape_of(*special)))) return false;
    p = special + 1;
  }
  return true;
}

XS_INLINE bool escape(xs_writer *writer, xs_string text, bool in_attribute) {
  char *out = xs_room(writer, XS_SCAN_SIZE), *end = out ? xs_copy_plain(out, text, in_attribute) : NULL;
  return end ? xs_advance(writer, end) : out && xs_escape_slowly(writer, text, in_attribute);
}

XS_INLINE bool put_value(xs_writer *writer, const xs_field_value *content, bool in_attribute) {
  const xs_value *value = &content->value;
  xs_string text = value->string;
  if (!value->text.data && value->kind >= XS_BOOLEAN && value->kind <= XS_G_MONTH) {
    char *out = xs_room(writer, XS_USUAL_SPELLING);
    if (!out) return false;
    size_t size = xs_spell_into(value, out, XS_USUAL_SPELLING);
    if (XS_LIKELY(size < XS_USUAL_SPELLING)) return xs_advance(writer, out + size);
  }
  return ((value->kind == XS_STRING && !value->text.data) || xs_text_of(writer, content, &text)) &&
         escape(writer, text, in_attribute);
}

XS_INLINE bool put_byte(xs_writer *writer, char byte) {
  char *out = xs_room(writer, 1);
  if (out) *out = byte;
  return out && xs_advance(writer, out + 1);
}

XS_INLINE bool start_attribute(xs_writer *writer, xs_string prefix, xs_string local) {
  char *out = xs_room(writer, prefix.size + local.size + sizeof " :=\"");
  if (!out) return false;
  *out++ = ' ';
  return xs_advance(writer, xs_copy(xs_copy_qname(out, prefix, local), XS_STR("=\"")));
}

static bool put_declaration(xs_writer *writer, const xs_binding *binding) {
  return (binding->prefix.size ? start_attribute(writer, XS_STR("xmlns"), binding->prefix)
                               : start_attribute(writer, XS_STR(""), XS_STR("xmlns"))) &&
         escape(writer, binding->uri, true) && put_byte(writer, '"');
}

static bool put_attribute(xs_writer *writer, const xs_out_attribute *attribute) {
  xs_string uri = attribute->name->ns, prefix = {0};
  writer->attribute = attribute->name;
  if (uri.size) prefix = xs_binding_at(&writer->scope, xs_binding_for(writer, uri, false))->prefix;
  return start_attribute(writer, prefix, attribute->name->local) && put_value(writer, &attribute->content, true) &&
         put_byte(writer, '"');
}

static bool start_xml(xs_writer *writer, const xs_start *tag, xs_level *level) {
  xs_string prefix = xs_binding_at(&writer->scope, level->binding)->prefix, local = tag->name->local;
  size_t most = prefix.size + 1 + local.size;
  char *out = xs_child_room(writer, 1 + most, true);
  if (!out || !xs_buffer_reserve(writer->heap, &writer->open_names, most)) return xs_no_room(writer);
  *out = '<';
  xs_advance(writer, xs_copy_qname(out + 1, prefix, local));
  level->start = writer->open_names.size;
  writer->open_names.size =
      (size_t)(xs_copy_qname(writer->open_names.data + level->start, prefix, local) - writer->open_names.data);
  for (uint32_t i = level->outer_bindings; i < xs_binding_count(&writer->scope); i++)
    if (!put_declaration(writer, xs_binding_at(&writer->scope, i))) return false;
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_out_attribute, writer->attributes); i++)
    if (!put_attribute(writer, &XS_ITEMS(xs_out_attribute, writer->attributes)[i])) return false;
  writer->tag_is_open = true;
  return true;
}

XS_INLINE bool end_start_tag(xs_writer *writer) {
  char *out = xs_room(writer, 1);
  return out && xs_advance(writer, xs_close_tag(writer, out));
}

static bool text_xml(xs_writer *writer, xs_string piece) {
  return end_start_tag(writer) && escape(writer, piece, false);
}

static bool end_xml(xs_writer *writer, const xs_level *level, const xs_field_value *value) {
  xs_string name = xs_span(writer->open_names.data + level->start, writer->open_names.data + writer->open_names.size);
  if (value && !(end_start_tag(writer) && put_value(writer, value, false))) return false;
  char *out = xs_room(writer, XS_LONGEST_LINE_START + name.size + sizeof "</>");
  if (!out) return false;
  writer->open_names.size = (size_t)level->start;
  if (level->has_children) out = xs_start_line(out, xs_level_count(writer) - 1);
  out = writer->tag_is_open ? xs_copy(out, XS_STR("/")) : xs_copy(xs_copy(out, XS_STR("</")), name);
  *out = '>';
  writer->tag_is_open = false;
  return xs_advance(writer, out + 1);
}

static bool markup_xml(xs_writer *writer, xs_string target, xs_string content) {
  char *out = xs_child_room(writer, target.size + content.size + sizeof "<!---->", false);
  if (!out) return false;
  if (!target.size) return xs_advance(writer, xs_copy(xs_copy(xs_copy(out, XS_STR("<!--")), content), XS_STR("-->")));
  out = xs_copy(xs_copy(xs_copy(out, XS_STR("<?")), target), (xs_string){" ", content.size > 0});
  return xs_advance(writer, xs_copy(xs_copy(out, content), XS_STR("?>")));
}

static bool begin_xml(xs_writer *writer) {
  return xs_put(writer, XS_STR("<?xml version=\"1.0\" encoding=\"UTF-8\"?>"));
}
static bool finish_xml(xs_writer *writer) { return end_start_tag(writer) && put_byte(writer, '\n'); }

const xs_encoder xs_xml_encoder = {.begin = begin_xml,
                                   .start = start_xml,
                                   .text = text_xml,
                                   .end = end_xml,
                                   .markup = markup_xml,
                                   .whole = xs_write_plainly,
                                   .finish = finish_xml};
