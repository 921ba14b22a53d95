/* The steps through a document of binary XML. SPDX-License-Identifier: MIT-0 */
#include "xs_binary_reader.h"

#include "xs_events.h"
#include "xs_literal.h"
#include "xs_validator.h"

/* Each step returns false if the buffer ends too soon or an error ends the parse. None has an effect before it has all
   its bytes. */

static bool commit(const xs_bytes_ahead *in) {
  in->reader->validator.xml.p = in->p;
  return true;
}

static bool take_part(xs_bytes_ahead *in, uint64_t size, xs_bytes_ahead *part) {
  xs_string bytes = XS_TEXT("");
  bool taken = xs_within(&in->reader->validator.xml, XS_MAX_MARKUP_SIZE, size, in->reader->validator.step) &&
               xs_take_bytes(in, size, &bytes);
  *part = (xs_bytes_ahead){in->reader, bytes.data, xs_end(bytes), true};
  return taken;
}

static bool start_tables(xs_reader *reader, bool big) {
  xs_validator *validator = &reader->validator;
  xs_binary_reader *binary = reader->binary;
  if (!binary) binary = reader->binary = xs_allocate_zeros(validator->heap, sizeof *binary);
  if (!binary) return false;
  binary->big = big;
  binary->first_key += XS_ROUTED_NAMES;
  if (!binary->first_key) memset(binary->routes, 0, sizeof binary->routes);
  binary->task = XS_NEXT_FRAME;
  binary->namespaces.size = binary->names.size = 0;
  binary->strings.heap = validator->heap;
  xs_arena_clear(&binary->strings);
  xs_map_clear(validator->heap, &binary->attribute_routes);
  return true;
}

static bool step_header(xs_bytes_ahead *in) {
  xs_reader *reader = in->reader;
  xs_validator *validator = &reader->validator;
  const char *at = in->p;
  xs_string header;
  if (reader->phase == XS_BETWEEN_DOCUMENTS && !validator->options.many_documents)
    return xs_damaged(in, at, "bytes follow the end of the document");
  if (!xs_take_bytes(in, XS_BINARY_HEADER_SIZE, &header)) return false;
  if (!xs_is_binary((xs_string){at, XS_SIGNATURE_SIZE})) return xs_damaged(in, at, "no document starts here");
  if (at[4] != XS_BINARY_VERSION)
    return xs_malformed(&validator->xml, "binary-version", at + 4,
                        "this is binary XML of version %(%u%), and only %[%u%] can be read",
                        (uint64_t)(unsigned char)at[4], (uint64_t)XS_BINARY_VERSION);
  if (at[5] != XS_LITTLE_ENDIAN_MARK && at[5] != XS_BIG_ENDIAN_MARK)
    return xs_damaged(in, at + 5, "the byte order is unknown");
  if (at[6] != '\r' || at[7] != '\n')
    return xs_damaged(in, at + 6, "its line ends were changed, as by a transfer in text mode");
  if (reader->phase == XS_BETWEEN_DOCUMENTS) xs_forget_results(validator);
  reader->phase = XS_IN_PROLOG;
  validator->document_frame->end = UINT64_MAX;
  return (start_tables(reader, at[5] == XS_BIG_ENDIAN_MARK) || xs_out_of_memory(validator)) && commit(in);
}

static bool step_names(xs_bytes_ahead *in, const char *at) {
  uint64_t size = 0;
  xs_bytes_ahead entries;
  if (in->reader->validator.frame->end != UINT64_MAX)
    return xs_damaged(in, at, "names are defined in an element that has a size");
  return xs_take_number(in, sizeof(uint32_t), &size) && take_part(in, size, &entries) && xs_take_names(&entries) &&
         commit(in);
}

static bool step_comment_frame(xs_bytes_ahead *in, const char *at) {
  xs_string text;
  if (!xs_take_string(in, XS_MAX_MARKUP_SIZE, &text)) return false;
  if (!xs_may_be_comment(text)) return xs_damaged(in, at, "XML allows no such comment");
  return commit(in) && xs_emit_markup(&in->reader->validator, XS_COMMENT, XS_STR(""), text);
}

static bool step_instruction_frame(xs_bytes_ahead *in, const char *at) {
  xs_string target, text;
  if (!xs_take_string(in, XS_MAX_NAME_SIZE, &target) || !xs_take_string(in, XS_MAX_MARKUP_SIZE, &text)) return false;
  if (!xs_may_be_instruction(target, text)) return xs_damaged(in, at, "XML allows no such processing instruction");
  return commit(in) && xs_emit_markup(&in->reader->validator, XS_INSTRUCTION, target, text);
}

/* `head` may be NULL. */
static bool open_binary_element(xs_reader *reader, const xs_binary_name *entry, xs_bytes_ahead *head, const char *at,
                                uint64_t end) {
  xs_validator *validator = &reader->validator;
  uint32_t outer_bindings = xs_binding_count(&validator->namespaces);
  xs_tag tag = {.at = at, .name = {entry->name.local, entry->name.local}, .uri = entry->name.ns, .ns = entry->ns};
  reader->phase = XS_IN_CONTENT;
  if ((head && !xs_take_head(head, &tag)) || !xs_validate_start(validator, &tag, outer_bindings)) return false;
  validator->frame->end = end;
  return true;
}

static bool close_binary_element(xs_reader *reader, const char *at) {
  xs_validator *validator = &reader->validator;
  if (!xs_validate_end(validator, at)) return false;
  if (validator->frame != validator->document_frame) return true;
  reader->phase = XS_IN_EPILOG;
  xs_map_clear(validator->heap, &validator->ids);
  return true;
}

/* Whether so many more bytes leave room for the end of the open element. */
static bool fits(const xs_bytes_ahead *in, uint64_t size, const char *at) {
  const xs_reader *reader = in->reader;
  return xs_offset_of(&reader->validator.xml, in->p) + size < reader->validator.frame->end ||
         xs_damaged(in, at, "this frame goes past the end of its parent");
}

static bool step_element(xs_bytes_ahead *in, const char *at) {
  xs_reader *reader = in->reader;
  xs_validator *validator = &reader->validator;
  xs_binary_reader *binary = reader->binary;
  uint64_t size = 0, head_size = 0;
  xs_binary_name *entry = NULL;
  xs_bytes_ahead head;
  if (!xs_take_number(in, sizeof(uint32_t), &size)) return false;
  uint64_t end = size == XS_OPEN_SIZE ? UINT64_MAX : xs_offset_of(&validator->xml, in->p) + size;
  if (!fits(in, size, at) || !xs_take_entry(in, &binary->names, &entry) || !xs_take_varint(in, &head_size))
    return false;
  uint64_t content = xs_offset_of(&validator->xml, in->p) + head_size;
  if (content >= end) return xs_damaged(in, at, "this element is too small for its head");
  if (!take_part(in, head_size, &head) || !commit(in) || !open_binary_element(reader, entry, &head, at, end))
    return false;
  if (validator->frame->flags & XS_FRAME_SKIPPED && end != UINT64_MAX) {
    binary->task = XS_IN_SKIPPED;
    binary->payload.left = end - content - 1;
  }
  return true;
}

static bool step_end(xs_bytes_ahead *in, const char *at) {
  uint64_t end = in->reader->validator.frame->end;
  if (end != UINT64_MAX && end != xs_offset_of(&in->reader->validator.xml, in->p))
    return xs_damaged(in, at, "an element does not end where its size says");
  return commit(in) && close_binary_element(in->reader, at);
}

static bool start_payload(xs_bytes_ahead *in, xs_binary_task task, unsigned type, const char *at) {
  xs_binary_reader *binary = in->reader->binary;
  if (!xs_take_payload_start(in, type, &binary->payload) || !fits(in, binary->payload.left, at)) return false;
  binary->task = task;
  return commit(in);
}

static bool step_leaf(xs_bytes_ahead *in, unsigned type, const char *at) {
  xs_binary_name *entry = NULL;
  return xs_take_entry(in, &in->reader->binary->names, &entry) && start_payload(in, XS_IN_LEAF, type, at) &&
         open_binary_element(in->reader, entry, NULL, at, UINT64_MAX);
}

static bool step_array(xs_bytes_ahead *in, const char *at) {
  xs_binary_reader *binary = in->reader->binary;
  xs_binary_name *entry = NULL;
  if (!xs_take_entry(in, &binary->names, &entry)) return false;
  binary->array_name = (uint32_t)(entry - XS_ITEMS(xs_binary_name, binary->names)) + 1;
  return start_payload(in, XS_IN_ARRAY, XS_NATIVE_LIST, at);
}

static bool step_document_end(xs_bytes_ahead *in) {
  in->reader->phase = XS_BETWEEN_DOCUMENTS;
  return commit(in);
}

static bool may_stand(xs_phase phase, unsigned tag) {
  if (tag == XS_TAG_NAMES || tag == XS_TAG_COMMENT || tag == XS_TAG_INSTRUCTION) return true;
  if (phase == XS_IN_PROLOG) return tag == XS_TAG_ELEMENT || tag >= XS_TAG_LEAF;
  return (phase == XS_IN_EPILOG) == (tag == XS_TAG_DOCUMENT_END);
}

static bool step_frame(xs_bytes_ahead *in) {
  const char *at = in->p++;
  unsigned tag = (unsigned char)*at;
  if (!may_stand(in->reader->phase, tag)) return xs_damaged(in, at, "no such frame may stand here");
  if (tag != XS_TAG_END && !fits(in, 0, at)) return false;
  if (tag >= XS_TAG_LEAF) return step_leaf(in, tag - XS_TAG_LEAF, at);
  if (tag >= XS_TAG_VALUE) return start_payload(in, XS_IN_VALUE, tag - XS_TAG_VALUE, at);
  switch (tag) {
    case XS_TAG_DOCUMENT_END: return step_document_end(in);
    case XS_TAG_NAMES: return step_names(in, at);
    case XS_TAG_ELEMENT: return step_element(in, at);
    case XS_TAG_END: return step_end(in, at);
    case XS_TAG_ARRAY: return step_array(in, at);
    case XS_TAG_COMMENT: return step_comment_frame(in, at);
    case XS_TAG_INSTRUCTION: return step_instruction_frame(in, at);
    default: return xs_damaged(in, at, "the kind of this frame is unknown");
  }
}

static bool step_payload_text(xs_bytes_ahead *in, xs_payload *payload) {
  const char *at = in->p;
  xs_string text;
  return xs_take_payload_text(in, payload, &text) && commit(in) && xs_validate_text(&in->reader->validator, text, at) &&
         (text.data == at || xs_join_text(&in->reader->validator));
}

static bool step_item(xs_bytes_ahead *in, xs_binary_reader *binary) {
  xs_reader *reader = in->reader;
  const char *at = in->p;
  xs_string text;

  if (xs_take_packed_elements(reader)) return true;
  binary->payload.started = false;
  return xs_take_payload_text(in, &binary->payload, &text) &&
         open_binary_element(reader, xs_binary_entry(&binary->names, binary->array_name), NULL, at, UINT64_MAX) &&
         commit(in) && xs_validate_text(&reader->validator, text, at) && close_binary_element(reader, at);
}

static bool step_over(xs_bytes_ahead *in, xs_payload *payload) {
  size_t size = (size_t)(in->end - in->p) < payload->left ? (size_t)(in->end - in->p) : (size_t)payload->left;
  payload->left -= size;
  in->p += size;
  return commit(in);
}

/* A payload's end takes no bytes. */
static bool end_payload(xs_reader *reader, xs_binary_reader *binary) {
  bool closes = binary->task == XS_IN_LEAF;
  binary->task = XS_NEXT_FRAME;
  return !closes || close_binary_element(reader, reader->validator.xml.p);
}

static bool step_binary(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  xs_binary_reader *binary = reader->binary;
  bool in_document = reader->phase >= XS_IN_PROLOG && reader->phase <= XS_IN_EPILOG;

  if (in_document && binary->task == XS_NEXT_FRAME) xs_binary_go_fast(reader);
  if (validator->error.code) return false;
  validator->step = xml->p;
  if (xml->scratch.blocks) xs_arena_clear(&xml->scratch);
  if (in_document && binary->task != XS_NEXT_FRAME && !binary->payload.left) return end_payload(reader, binary);
  if (xml->p == xml->end) return false;
  xs_bytes_ahead in = {reader, xml->p, xml->end, false};
  if (!in_document) return step_header(&in);
  switch (binary->task) {
    case XS_NEXT_FRAME: return step_frame(&in);
    case XS_IN_ARRAY: return step_item(&in, binary);
    case XS_IN_SKIPPED: return step_over(&in, &binary->payload);
    default: return step_payload_text(&in, &binary->payload);
  }
}

void xs_read_binary_steps(xs_reader *reader, bool last) {
  xs_tokenizer *xml = &reader->validator.xml;
  while (step_binary(reader)) continue;
  if (last && !reader->validator.error.code && (reader->phase != XS_BETWEEN_DOCUMENTS || xml->p < xml->end))
    xs_malformed(xml, "truncated", xml->end, "the binary XML ends at offset %u, before its document does",
                 xs_offset_of(xml, xml->end));
}

void xs_binary_reader_free(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_binary_reader *binary = reader->binary;
  if (!binary) return;
  xs_buffer_free(validator->heap, &binary->namespaces);
  xs_buffer_free(validator->heap, &binary->names);
  xs_buffer_free(validator->heap, &binary->spelling);
  xs_arena_free(&binary->strings);
  xs_map_free(validator->heap, &binary->attribute_routes);
  xs_release(validator->heap, binary, sizeof *binary);
  reader->binary = NULL;
}
