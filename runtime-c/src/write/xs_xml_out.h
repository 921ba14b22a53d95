/* What the two writers of XML share. SPDX-License-Identifier: MIT-0 */
#ifndef XS_XML_OUT_H
#define XS_XML_OUT_H

#include "xs_simd.h"
#include "xs_writer.h"

/* Deeper elements are not indented further, so that the output stays linear in the data. */
enum { XS_INDENT = 2, XS_MOST_INDENTED = 40, XS_LONGEST_LINE_START = 1 + XS_INDENT * XS_MOST_INDENTED };

/* Names and most values are short, so two moves that may overlap beat a call. */
XS_INLINE char *xs_copy(char *out, xs_string text) {
  size_t size = text.size;
  if (size > 16) {
    memcpy(out, text.data, size);
  } else if (size >= 8) {
    memcpy(out, text.data, 8);
    memcpy(out + size - 8, text.data + size - 8, 8);
  } else if (size >= 4) {
    memcpy(out, text.data, 4);
    memcpy(out + size - 4, text.data + size - 4, 4);
  } else if (size) {
    out[0] = text.data[0];
    out[size / 2] = text.data[size / 2];
    out[size - 1] = text.data[size - 1];
  }
  return out + size;
}

XS_INLINE char *xs_copy_qname(char *out, xs_string prefix, xs_string local) {
  if (!prefix.size) return xs_copy(out, local);
  out = xs_copy(out, prefix);
  *out++ = ':';
  return xs_copy(out, local);
}

XS_INLINE char *xs_start_line(char *out, size_t depth) {
  size_t size = XS_INDENT * (depth < XS_MOST_INDENTED ? depth : XS_MOST_INDENTED);
  *out++ = '\n';
  return (char *)memset(out, ' ', size) + size;
}

XS_INLINE char *xs_close_tag(xs_writer *writer, char *out) {
  *out = '>';
  out += writer->tag_is_open;
  writer->tag_is_open = false;
  return out;
}

/* Room for a child of the open element, after all that must stand before it. */
XS_INLINE char *xs_child_room(xs_writer *writer, size_t size, bool is_element) {
  xs_level *parent = xs_top_level(writer);
  char *out = xs_room(writer, 1 + XS_LONGEST_LINE_START + size);
  if (!out) return NULL;
  out = xs_close_tag(writer, out);
  writer->element_start = (size_t)(out - writer->out.data);
  /* Without a child element, the parent may be nil or of an empty type. */
  if (parent && !(parent->indents && (is_element || parent->has_children))) return out;
  if (parent) parent->has_children = true;
  return xs_start_line(out, xs_level_count(writer));
}

bool xs_escape_slowly(xs_writer *writer, xs_string text, bool in_attribute);

/* Copies a text that needs no escapes, or returns NULL. It is scanned in its copy, which has XS_SCAN_SIZE bytes of
 * room. */
XS_INLINE char *xs_copy_plain(char *out, xs_string text, bool in_attribute) {
  if (text.size > XS_SCAN_SIZE || !text.data) return NULL;
  char *end = xs_copy(memset(out, 0, XS_SCAN_SIZE), text);
  return xs_leading_text(out, '>') == text.size && (!in_attribute || xs_leading_text(out, '"') == text.size) ? end
                                                                                                             : NULL;
}

/* xs_xml_plain.c */
bool xs_write_plainly(xs_writer *writer, const xs_part *part);

#endif
