/* Spells a document as binary XML. SPDX-License-Identifier: MIT-0

   Frames gather in `out`, and the names that they introduce in `preface`, which goes before them. An element starts
   with an open size. It gets its true one at its end, unless a names frame has come since or its start is out of reach.
 */
#include "xs_literal.h"
#include "xs_native.h"
#include "xs_writer.h"

enum {
  FULL_NAMES_FRAME = 4096, /* a reader has to hold one whole */
  SIZE_BYTES = sizeof(uint32_t),
  COUNT_BYTES = sizeof(uint64_t),
  LONGEST_PACKING = 1 + COUNT_BYTES + XS_ARRAY_ALIGNMENT,
  LONGEST_FRAME_START = 1 + SIZE_BYTES + 2 * XS_LONGEST_VARINT + LONGEST_PACKING
};

static bool put_varint(xs_writer *writer, xs_buffer *buffer, uint64_t number) {
  char bytes[XS_LONGEST_VARINT];
  return xs_buffer_append(writer->heap, buffer, xs_span(bytes, xs_put_varint(bytes, number))) || xs_no_room(writer);
}

static bool put_sized(xs_writer *writer, xs_buffer *buffer, xs_string bytes) {
  return put_varint(writer, buffer, bytes.size) &&
         (xs_buffer_append(writer->heap, buffer, bytes) || xs_no_room(writer));
}

static bool check_characters(xs_writer *writer, xs_string text) {
  if (!text.data) return !text.size || xs_refuse(writer, "struct", "this text has a size, but no data");
  const char *stop = xs_skip_characters(text.data, xs_end(text));
  return stop == xs_end(text) || xs_refuse_character(writer, stop, xs_end(text));
}

/* Names */

/* The frame is padded, so that the frames after it keep their alignment. */
static bool end_names(xs_writer *writer) {
  xs_binary_writer *binary = &writer->binary;
  xs_buffer *preface = &writer->preface;
  while (preface->size % XS_ARRAY_ALIGNMENT)
    if (!put_varint(writer, preface, XS_ENTRY_PADDING)) return false;
  xs_put_number(preface->data + binary->names_frame, preface->size - binary->names_frame - SIZE_BYTES, SIZE_BYTES,
                binary->big);
  binary->names_frame = 0;
  return true;
}

static bool define(xs_writer *writer, uint64_t kind, xs_string text) {
  if (!writer->binary.names_frame) {
    char *frame = xs_buffer_push(writer->heap, &writer->preface, 1 + SIZE_BYTES);
    if (!frame) return xs_no_room(writer);
    *frame = XS_TAG_NAMES;
    writer->binary.names_frame = writer->preface.size - SIZE_BYTES;
  }
  return put_varint(writer, &writer->preface, kind) && put_sized(writer, &writer->preface, text) &&
         (writer->preface.size - writer->binary.names_frame < FULL_NAMES_FRAME || end_names(writer));
}

/* Each returns 0 on a fault. */
static uint32_t number_in(xs_writer *writer, xs_map *table, xs_string key, uint64_t kind, xs_string text) {
  const uint32_t *known = xs_map_find(writer->heap, table, key);
  if (known) return *known;
  if (!check_characters(writer, text) || !define(writer, kind, text)) return 0;
  uint32_t *number = xs_map_add(writer->heap, table, key, sizeof *number);
  if (!number) return xs_no_room(writer);
  *number = (uint32_t)table->count;
  return *number;
}

static uint32_t number_of_namespace(xs_writer *writer, xs_string uri) {
  if (!uri.size) uri = XS_STR("");
  return number_in(writer, &writer->binary.namespaces, uri, XS_ENTRY_NAMESPACE, uri);
}

static uint32_t number_of_name(xs_writer *writer, const xs_name *name, bool is_declared) {
  xs_binary_writer *binary = &writer->binary;
  size_t slot = (uintptr_t)name / sizeof *name % XS_NAME_CACHE_SIZE;
  if (binary->cache[slot].name == name) return binary->cache[slot].number;
  uint32_t space = number_of_namespace(writer, name->ns);
  xs_buffer *key = &writer->spelling;
  key->size = 0;
  if (!space || !put_varint(writer, key, space) || !put_sized(writer, key, name->local)) return 0;
  uint32_t number =
      number_in(writer, &binary->names, xs_buffer_text(key), (uint64_t)XS_ENTRY_NAMESPACE + space, name->local);
  if (number && is_declared) {
    binary->cache[slot].name = name;
    binary->cache[slot].number = number;
  }
  return number;
}

static bool before_flush(xs_writer *writer) {
  writer->binary.growing.count = 0;
  if (writer->preface.size && writer->flushed > writer->binary.sizable) writer->binary.sizable = writer->flushed;
  return !writer->binary.names_frame || end_names(writer);
}

/* Values */

/* Returns where the items start. */
static char *put_packing(const xs_writer *writer, char *out, xs_native item, uint64_t count) {
  *out = (char)item;
  out = xs_put_number(out + 1, count, COUNT_BYTES, writer->binary.big);
  size_t padding =
      (size_t)((0 - (writer->flushed + (uint64_t)(out + 1 - writer->out.data))) & (xs_native_sizes[item] - 1U));
  *out++ = (char)padding;
  return (char *)memset(out, 0, padding) + padding;
}

static bool put_items(xs_writer *writer, const xs_field_value *list, xs_native item) {
  size_t count = list->value.list.count, size = xs_native_sizes[item];
  char *out = count < SIZE_MAX / sizeof(uint64_t) ? xs_room(writer, count * size) : NULL;
  if (!out) return xs_no_room(writer);
  if (list->type && item != XS_NATIVE_BOOLEAN && writer->binary.big == xs_is_host_big_endian())
    return xs_advance(writer, (char *)memcpy(out, list->items, count * size) + count * size);
  for (size_t i = 0; i < count; i++) {
    xs_value value = xs_list_item(list, i);
    out = xs_put_native(out, item, &value, writer->binary.big);
  }
  return xs_advance(writer, out);
}

/* The type in which all of the list's items can be packed, or 0. */
static xs_native type_of_items(const xs_field_value *list) {
  if (!list->value.list.count) return 0;
  if (list->type) return list->items ? xs_packed_type(list->type) : 0;
  const xs_value *items = list->value.list.items;
  xs_native common = items ? xs_native_type(items, NULL) : 0;
  for (size_t i = 1; xs_is_packable(common) && i < list->value.list.count; i++) {
    xs_native own = xs_native_type(&items[i], NULL);
    if (own != common)
      common = own + common == XS_NATIVE_INT32 + XS_NATIVE_INT64 && own >= XS_NATIVE_INT32 && own <= XS_NATIVE_INT64
                   ? XS_NATIVE_INT64
                   : 0;
  }
  return xs_is_packable(common) ? common : 0;
}

/* A value that has been checked, and is ready to be put. */
typedef struct encoded {
  const xs_field_value *content;
  xs_native type, item;
  xs_string bytes;
} encoded;

static bool encode(xs_writer *writer, const xs_field_value *content, encoded *result) {
  const xs_value *value = &content->value;
  *result = (encoded){.content = content};
  if (!value->text.data) {
    result->type = xs_native_type(value, content->type);
    if (result->type) return true;
    if (value->kind == XS_LIST) result->item = type_of_items(content);
    if (result->item) result->type = XS_NATIVE_LIST;
    if ((value->kind == XS_HEX_BINARY || value->kind == XS_BASE64_BINARY) && value->bytes.data) {
      result->type = value->kind == XS_HEX_BINARY ? XS_NATIVE_HEX : XS_NATIVE_BASE64;
      result->bytes = (xs_string){(const char *)value->bytes.data, value->bytes.size};
    }
    if (result->type) return true;
  }
  result->type = XS_NATIVE_STRING;
  return xs_text_of(writer, content, &result->bytes) && check_characters(writer, result->bytes);
}

/* Puts the start of a frame or an attribute, then the value. */
static bool put_encoded(xs_writer *writer, xs_string start, const encoded *value) {
  char *out = xs_room(writer, LONGEST_FRAME_START + XS_LARGEST_NATIVE);
  if (!out) return false;
  out = (char *)memcpy(out, start.data, start.size) + start.size;
  if (value->type == XS_NATIVE_LIST)
    return xs_advance(writer, put_packing(writer, out, value->item, value->content->value.list.count)) &&
           put_items(writer, value->content, value->item);
  if (xs_native_sizes[value->type])
    return xs_advance(writer, xs_put_native(out, value->type, &value->content->value, writer->binary.big));
  return xs_advance(writer, xs_put_varint(out, value->bytes.size)) && xs_put(writer, value->bytes);
}

/* Frames */

static bool put_tag(xs_writer *writer, char tag) { return xs_put(writer, (xs_string){&tag, 1}); }

/* Items in a head are not aligned, since its size goes before it afterwards; so lists there are strings. */
static bool put_head_attribute(xs_writer *writer, const xs_out_attribute *attribute) {
  char start[XS_LONGEST_VARINT + 1];
  encoded value = {&attribute->content, .type = XS_NATIVE_STRING};
  writer->attribute = attribute->name;
  uint32_t name = number_of_name(writer, attribute->name, attribute->is_declared);
  if (!name || !(attribute->content.value.kind == XS_LIST
                     ? xs_text_of(writer, value.content, &value.bytes) && check_characters(writer, value.bytes)
                     : encode(writer, value.content, &value)))
    return false;
  char *end = xs_put_varint(start, name);
  *end++ = (char)value.type;
  return put_encoded(writer, xs_span(start, end), &value);
}

static bool put_head(xs_writer *writer, const xs_level *level) {
  size_t start = writer->out.size;
  for (uint32_t i = level->outer_bindings; i < xs_binding_count(&writer->scope); i++) {
    const xs_binding *binding = xs_binding_at(&writer->scope, i);
    uint32_t space = number_of_namespace(writer, binding->uri);
    if (!space || !put_tag(writer, XS_HEAD_DECLARATION) || !put_sized(writer, &writer->out, binding->prefix) ||
        !put_varint(writer, &writer->out, space))
      return false;
  }
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_out_attribute, writer->attributes); i++)
    if (!put_head_attribute(writer, &XS_ITEMS(xs_out_attribute, writer->attributes)[i])) return false;
  char bytes[XS_LONGEST_VARINT];
  size_t size = writer->out.size - start, width = (size_t)(xs_put_varint(bytes, size) - bytes);
  if (!xs_room(writer, width)) return false;
  memmove(writer->out.data + start + width, writer->out.data + start, size);
  memcpy(writer->out.data + start, bytes, width);
  return xs_advance(writer, writer->out.data + start + width + size);
}

static bool start_binary(xs_writer *writer, const xs_start *tag, xs_level *level) {
  char *out = xs_room(writer, LONGEST_FRAME_START);
  level->name = out ? number_of_name(writer, tag->name, tag->is_declared) : 0;
  if (!level->name) return false;
  level->start = writer->flushed + writer->out.size;
  *out = XS_TAG_ELEMENT;
  xs_advance(writer, xs_put_varint(xs_put_number(out + 1, XS_OPEN_SIZE, SIZE_BYTES, false), level->name));
  bool is_bare = !writer->attributes.size && level->outer_bindings == xs_binding_count(&writer->scope);
  if (!put_head(writer, level)) return false;
  writer->binary.bare_end = is_bare ? writer->flushed + writer->out.size : 0;
  return true;
}

static bool text_binary(xs_writer *writer, xs_string piece) {
  return !piece.size || (check_characters(writer, piece) && put_tag(writer, XS_TAG_VALUE + XS_NATIVE_STRING) &&
                         put_sized(writer, &writer->out, piece));
}

static bool continues_frame(const xs_writer *writer, uint32_t name, xs_native type) {
  const xs_binary_writer *binary = &writer->binary;
  return binary->growing.count && binary->growing.end == writer->out.size && binary->growing.name == name &&
         binary->growing.type == type;
}

static bool start_array(xs_writer *writer, uint32_t name, xs_native item) {
  char *out = xs_room(writer, LONGEST_FRAME_START);
  if (!out) return false;
  *out = XS_TAG_ARRAY;
  out = xs_put_varint(out + 1, name);
  writer->binary.growing =
      (xs_growing_frame){.count_at = (size_t)(out + 1 - writer->out.data), .name = name, .type = (uint8_t)item};
  return xs_advance(writer, put_packing(writer, out, item, 0));
}

static bool count_items(xs_writer *writer, size_t added) {
  xs_growing_frame *growing = &writer->binary.growing;
  growing->count += added;
  xs_put_number(writer->out.data + growing->count_at, growing->count, COUNT_BYTES, writer->binary.big);
  growing->end = writer->out.size;
  return true;
}

/* A second leaf of one name and type turns the first into an array. */
static bool add_to_frame(xs_writer *writer, const encoded *value) {
  xs_growing_frame growing = writer->binary.growing;
  size_t size = xs_native_sizes[growing.type];
  if (!growing.count_at) {
    char first[sizeof(uint64_t)];
    memcpy(first, writer->out.data + growing.end - size, size);
    writer->out.size = growing.start;
    if (!start_array(writer, growing.name, value->type) || !xs_put(writer, (xs_string){first, size}) ||
        !count_items(writer, 1))
      return false;
  }
  return put_encoded(writer, XS_STR(""), value) && count_items(writer, 1);
}

static bool put_leaf_frame(xs_writer *writer, uint32_t name, const encoded *value) {
  if (continues_frame(writer, name, value->type)) return add_to_frame(writer, value);
  char bytes[1 + XS_LONGEST_VARINT] = {(char)(XS_TAG_LEAF + value->type)};
  size_t at = writer->out.size;
  if (!put_encoded(writer, xs_span(bytes, xs_put_varint(bytes + 1, name)), value)) return false;
  writer->binary.growing =
      (xs_growing_frame){at, writer->out.size, 0, xs_is_packable(value->type), name, (uint8_t)value->type};
  return true;
}

static bool array(xs_writer *writer, const xs_name *name, const xs_field_value *items) {
  uint32_t number = number_of_name(writer, name, true);
  xs_native item = xs_packed_type(items->type);
  return number && start_array(writer, number, item) && put_items(writer, items, item) &&
         count_items(writer, items->value.list.count);
}

/* An element whose size stays open keeps those around it open too, and so does a names frame. One whose start has been
   flushed is flushed whole, or the names of the frames after it would go before its end. */
static bool put_size(xs_writer *writer, uint64_t start) {
  xs_binary_writer *binary = &writer->binary;
  uint64_t size = writer->flushed + writer->out.size - start - 1 - SIZE_BYTES;
  char bytes[SIZE_BYTES];
  xs_put_number(bytes, size, SIZE_BYTES, binary->big);
  bool is_done = size < XS_OPEN_SIZE && start >= binary->sizable && (start >= writer->flushed || !writer->preface.size);
  if (is_done && start >= writer->flushed)
    memcpy(writer->out.data + (start - writer->flushed) + 1, bytes, SIZE_BYTES);
  else if (is_done && !(xs_flush(writer) &&
                        xs_amend(writer, writer->prefaced + start + 1, (xs_string){bytes, SIZE_BYTES}, &is_done)))
    return false;
  if (!is_done && start > binary->sizable) binary->sizable = start;
  return true;
}

static bool end_binary(xs_writer *writer, const xs_level *level, const xs_field_value *content) {
  encoded value = {.type = XS_NATIVE_STRING};
  if (content && !encode(writer, content, &value)) return false;
  bool is_at_hand = level->start >= writer->flushed;
  size_t at = (size_t)(level->start - writer->flushed);
  bool is_leaf = is_at_hand && writer->binary.bare_end == writer->flushed + writer->out.size;
  writer->binary.bare_end = 0;
  if (is_leaf) {
    writer->out.size = at;
    return put_leaf_frame(writer, level->name, &value);
  }
  char tag = (char)(XS_TAG_VALUE + value.type);
  if ((content && !put_encoded(writer, (xs_string){&tag, 1}, &value)) || !put_tag(writer, XS_TAG_END)) return false;
  return put_size(writer, level->start);
}

static bool markup_binary(xs_writer *writer, xs_string target, xs_string content) {
  if (!put_tag(writer, target.size ? XS_TAG_INSTRUCTION : XS_TAG_COMMENT)) return false;
  return (!target.size || put_sized(writer, &writer->out, target)) && put_sized(writer, &writer->out, content);
}

static bool begin_binary(xs_writer *writer) {
  xs_binary_writer *binary = &writer->binary;
  char header[XS_BINARY_HEADER_SIZE + 1] = XS_BINARY_MAGIC "..\r\n";
  header[4] = XS_BINARY_VERSION;
  header[5] = binary->big ? XS_BIG_ENDIAN_MARK : XS_LITTLE_ENDIAN_MARK;
  xs_map_clear(writer->heap, &binary->namespaces);
  xs_map_clear(writer->heap, &binary->names);
  *binary = (xs_binary_writer){.big = binary->big, .namespaces = binary->namespaces, .names = binary->names};
  return xs_buffer_append(writer->heap, &writer->preface, (xs_string){header, XS_BINARY_HEADER_SIZE}) ||
         xs_no_room(writer);
}

static bool finish_binary(xs_writer *writer) { return put_tag(writer, XS_TAG_DOCUMENT_END); }

const xs_encoder xs_binary_encoder = {.is_binary = true,
                                      .begin = begin_binary,
                                      .start = start_binary,
                                      .text = text_binary,
                                      .end = end_binary,
                                      .array = array,
                                      .markup = markup_binary,
                                      .finish = finish_binary,
                                      .before_flush = before_flush};
