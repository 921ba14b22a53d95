/* The numbers, strings and values of which frames are made. SPDX-License-Identifier: MIT-0 */
#include "xs_binary_reader.h"
#include "xs_literal.h"
#include "xs_spell.h"

/* Bytes are spelled in pieces, which must be whole groups of base64. */
enum { BASE64_GROUP = 3, LARGEST_PIECE = 1024 * BASE64_GROUP };

bool xs_damaged(const xs_bytes_ahead *in, const char *at, const char *what) {
  xs_tokenizer *xml = &in->reader->validator.xml;
  return xs_malformed(xml, "binary", at, "the binary XML is damaged at offset %u: %s", xs_offset_of(xml, at), what);
}

static bool want(const xs_bytes_ahead *in, uint64_t size) {
  if (in->is_whole) return xs_damaged(in, in->p, "this goes past the end of its frame");
  size_t held = (size_t)(in->p - in->reader->validator.xml.p);
  in->reader->wanted = size < SIZE_MAX - held ? held + (size_t)size : SIZE_MAX;
  return false;
}

static size_t available(const xs_bytes_ahead *in) { return (size_t)(in->end - in->p); }

bool xs_take_bytes(xs_bytes_ahead *in, uint64_t size, xs_string *bytes) {
  *bytes = XS_STR("");
  if (size > available(in)) return want(in, size);
  *bytes = (xs_string){in->p, (size_t)size};
  in->p += size;
  return true;
}

bool xs_take_number(xs_bytes_ahead *in, size_t size, uint64_t *number) {
  xs_string bytes;
  bool taken = xs_take_bytes(in, size, &bytes);
  *number = taken ? xs_load_number(bytes.data, size, in->reader->binary->big) : 0;
  return taken;
}

bool xs_take_varint(xs_bytes_ahead *in, uint64_t *number) {
  const char *next = xs_load_varint(in->p, in->end, number);
  if (next) {
    in->p = next;
    return true;
  }
  return available(in) < XS_LONGEST_VARINT - 1 ? want(in, available(in) + 1)
                                               : xs_damaged(in, in->p, "a number is too long");
}

static bool refuse_character(const xs_bytes_ahead *in, const char *at) {
  return xs_damaged(in, at, "a string holds bytes that are no character of XML in UTF-8");
}

bool xs_take_string(xs_bytes_ahead *in, xs_limit limit, xs_string *text) {
  const char *at = in->p;
  uint64_t size = 0;
  if (!xs_take_varint(in, &size) || !xs_within(&in->reader->validator.xml, limit, size, at) ||
      !xs_take_bytes(in, size, text))
    return false;
  const char *stop = xs_skip_characters(text->data, in->p);
  return stop == in->p || refuse_character(in, stop);
}

bool xs_take_entry(xs_bytes_ahead *in, const xs_buffer *table, xs_binary_name **entry) {
  const char *at = in->p;
  uint64_t number = 0;
  if (!xs_take_varint(in, &number)) return false;
  *entry = xs_binary_entry(table, number);
  return *entry || xs_damaged(in, at, "no name or namespace has this number");
}

static bool take_packing(xs_bytes_ahead *in, xs_payload *payload) {
  const char *at = in->p;
  uint64_t item = 0, count = 0, padding = 0;
  xs_string zeros;
  if (!xs_take_number(in, 1, &item) || !xs_take_number(in, sizeof count, &count) || !xs_take_number(in, 1, &padding))
    return false;
  if (!xs_is_packable((unsigned)item)) return xs_damaged(in, at, "items of this type cannot be packed");
  if (count > INT64_MAX / XS_ARRAY_ALIGNMENT || padding >= XS_ARRAY_ALIGNMENT)
    return xs_damaged(in, at, "an array's count or padding is too large");
  if (!xs_take_bytes(in, padding, &zeros)) return false;
  payload->item = (uint8_t)item;
  payload->left = count * xs_native_sizes[item];
  return !xs_load_few(zeros.data, zeros.size) || xs_damaged(in, zeros.data, "padding is not zero");
}

bool xs_take_payload_start(xs_bytes_ahead *in, unsigned type, xs_payload *payload) {
  if (!type || type >= XS_NATIVE_COUNT) return xs_damaged(in, in->p, "the type of this value is unknown");
  *payload = (xs_payload){.type = (uint8_t)type, .left = xs_native_sizes[type]};
  if (payload->left) return true;
  return type == XS_NATIVE_LIST ? take_packing(in, payload) : xs_take_varint(in, &payload->left);
}

static bool take_characters(xs_bytes_ahead *in, xs_payload *payload, xs_string *text) {
  bool has_rest = payload->left <= available(in);
  const char *end = has_rest ? in->p + payload->left : in->end, *stop = xs_skip_characters(in->p, end);
  if (stop > in->p) return xs_take_bytes(in, (uint64_t)(stop - in->p), text);
  uint32_t unused = 0;
  bool is_cut = !has_rest && (stop == end || xs_decode_utf8(stop, end, &unused) == XS_CUT_UTF8);
  return is_cut ? want(in, available(in) + 1) : refuse_character(in, stop);
}

static bool take_octets(xs_bytes_ahead *in, const xs_payload *payload, xs_value *value) {
  uint64_t size = available(in) < LARGEST_PIECE ? available(in) / BASE64_GROUP * BASE64_GROUP : LARGEST_PIECE;
  if (!size) size = BASE64_GROUP;
  xs_string bytes;
  if (!xs_take_bytes(in, size < payload->left ? size : payload->left, &bytes)) return false;
  value->kind = payload->type == XS_NATIVE_HEX ? XS_HEX_BINARY : XS_BASE64_BINARY;
  value->bytes = (xs_bytes){(const unsigned char *)bytes.data, bytes.size};
  return true;
}

static bool take_native(xs_bytes_ahead *in, xs_native type, xs_value *value) {
  xs_string bytes;
  return xs_take_bytes(in, xs_native_sizes[type], &bytes) &&
         (xs_load_native(type, bytes.data, in->reader->binary->big, value) ||
          xs_damaged(in, bytes.data, "a part of this value is out of range"));
}

static bool take_spelled(xs_bytes_ahead *in, xs_payload *payload, xs_string *text) {
  xs_value value = {0};
  if (payload->type == XS_NATIVE_LIST && payload->started) { /* the space between two items */
    *text = XS_STR(" ");
    payload->started = false;
    return true;
  }
  bool is_octets = payload->type == XS_NATIVE_BASE64 || payload->type == XS_NATIVE_HEX;
  if (!(is_octets ? take_octets(in, payload, &value)
                  : take_native(in, payload->item ? payload->item : payload->type, &value)))
    return false;
  payload->started = true;
  if (xs_is_xsd11(in->reader->validator.schema)) xs_apply_xsd11(&value);
  *text = xs_spell(in->reader->validator.heap, &in->reader->binary->spelling, &value);
  return text->data || xs_out_of_memory(&in->reader->validator);
}

bool xs_take_payload_text(xs_bytes_ahead *in, xs_payload *payload, xs_string *text) {
  const char *start = in->p;
  if (!(payload->type == XS_NATIVE_STRING ? take_characters : take_spelled)(in, payload, text)) return false;
  payload->left -= (uint64_t)(in->p - start);
  return true;
}
