/* JSON's strings, and JSON to a stream or a callback. SPDX-License-Identifier: MIT-0 */
#include "xs_json_marks.h"
#include "xs_parser.h"
#include "xscream_write.h"

enum { LONGEST_JSON_ESCAPE = sizeof "\\u0000" - 1, USUAL_JSON = 4000, USUAL_DEPTH = 8 };

/* How many bytes stand as they are. The zeros that fill up the last lanes end the count. */
XS_INLINE size_t plain_json_size(xs_string text) {
  size_t size = 0;
  for (; text.size - size >= XS_LANES; size += XS_LANES) {
    xs_lanes bytes = xs_lanes_load(text.data + size);
    if (xs_lanes_any(xs_mark_json_escapes(bytes))) return size + xs_lanes_before_escape(bytes);
  }
  return size + xs_lanes_before_escape(xs_lanes_load_few(text.data + size, text.size - size));
}

static size_t spell_json_escape(char byte, char *out) {
  static const char shorts[] = {['\t'] = 't', ['\n'] = 'n', ['\r'] = 'r', ['"'] = '"', ['\\'] = '\\', [0x7F] = 0};
  static const char digits[] = "0123456789abcdef";
  unsigned char code = (unsigned char)byte;
  const char spelled[LONGEST_JSON_ESCAPE] = {'\\', 'u', '0', '0', digits[code / 16], digits[code % 16]};
  memcpy(out, spelled, sizeof spelled);
  if (!shorts[code]) return sizeof spelled;
  out[1] = shorts[code];
  return 2;
}

bool xs_json_append_escaped(xs_heap *heap, xs_buffer *out, xs_string text) {
  while (text.size) {
    size_t plain = plain_json_size(text);
    if (!xs_buffer_reserve(heap, out, plain + LONGEST_JSON_ESCAPE)) return false;
    char *room = out->data + out->size;
    out->size += plain;
    xs_copy_bytes(room, (xs_string){text.data, plain});
    if (plain == text.size) break;
    out->size += spell_json_escape(text.data[plain], room + plain);
    text = xs_span(text.data + plain + 1, xs_end(text));
  }
  return true;
}

void xs_json_escape(FILE *out, xs_string text) {
  while (text.size) {
    char escape[LONGEST_JSON_ESCAPE];
    size_t plain = plain_json_size(text);
    fwrite(text.data, 1, plain, out);
    if (plain == text.size) break;
    fwrite(escape, 1, spell_json_escape(text.data[plain], escape), out);
    text = xs_span(text.data + plain + 1, xs_end(text));
  }
}

void xs_json_escape_name(FILE *out, const xs_name *name) {
  if (name->ns.size) {
    fputc('{', out);
    xs_json_escape(out, name->ns);
    fputc('}', out);
  }
  xs_json_escape(out, name->local);
}

static bool reserve_usual(xs_heap *heap, xs_buffer *buffer, size_t size) {
  return xs_buffer_reserve(heap, buffer, xs_affordable(heap, 1, size));
}

bool xs_write_json(xs_any element, const xs_writer_options *options) {
  xs_heap heap;
  if (!options || !options->on_bytes || !xs_heap_start(&heap, options->limits ? options->limits : &(xs_options){0}))
    return false;
  xs_json json = {.heap = &heap, .walk.heap = &heap, .on_bytes = options->on_bytes, .user = options->user};
  json.walk.sources[1] = options->source_document;
  bool printed = reserve_usual(&heap, &json.out, USUAL_JSON) &&
                 reserve_usual(&heap, &json.levels, USUAL_DEPTH * sizeof(xs_json_level)) &&
                 reserve_usual(&heap, &json.walk.stack, USUAL_DEPTH * sizeof(xs_struct_cursor)) &&
                 xs_json_print(&json, xs_results_of(options->source), element, XS_JSON_LINE);
  xs_json_free(&json);
  return printed;
}

bool xs_json_to_stream(void *stream, const void *data, size_t size) { return fwrite(data, 1, size, stream) == size; }

bool xs_json_write(FILE *out, const xs_parser *parser, xs_any element) {
  return xs_write_json(element, &(xs_writer_options){.on_bytes = xs_json_to_stream, .user = out, .source = parser});
}
