/* The life of a writer and its documents. SPDX-License-Identifier: MIT-0 */
#include "xs_writer.h"

#include <errno.h>
#include <limits.h>

#include "xs_native.h"

/* Output is read back while it is still in the cache. Binary XML waits longer, so that more elements get their size. */
enum { XML_PIECE = 32 * 1024, BINARY_PIECE = 1024 * 1024, SMALLEST_PIECE = 256 };

static bool is_packed(const xs_simple *type) { return xs_packed_type(type) && !type->pattern_count; }

xs_writer *xs_writer_new(const xs_schema *schema, const xs_writer_options *options) {
  xs_parser *read_back = xs_new_read_back(schema, options ? options : &(xs_writer_options){0});
  xs_writer *writer = read_back ? xs_allocate_zeros(&read_back->heap, sizeof *writer) : NULL;
  if (!writer) {
    xs_parser_free(read_back);
    return NULL;
  }
  if (options) writer->options = *options;
  xs_format format = writer->options.format;
  writer->read_back = read_back;
  writer->validator = &read_back->reader.validator;
  writer->validator->options.user = writer;
  writer->heap = writer->walk.heap = writer->scope.strings.heap = writer->spellings.heap = &read_back->heap;
  writer->encoder = format >= XS_BINARY ? &xs_binary_encoder : &xs_xml_encoder;
  writer->binary.big = format == XS_BINARY ? xs_is_host_big_endian() : format == XS_BINARY_BIG_ENDIAN;
  writer->walk.order = XS_ORDER_OF_DOCUMENT;
  writer->walk.checks_fields = true;
  writer->walk.packs = writer->encoder->is_binary ? is_packed : NULL;
  writer->walk.sources[0] = xs_results_of(writer->options.source);
  writer->walk.sources[1] = writer->options.source_document;
  writer->scope.known = schema->namespaces;
  writer->scope.known_count = schema->namespace_count;
  if (xs_namespaces_start(writer->heap, &writer->scope)) return writer;
  xs_writer_free(writer);
  return NULL;
}

void xs_writer_free(xs_writer *writer) {
  if (!writer) return;
  xs_parser *read_back = writer->read_back;
  xs_write_abandon(writer);
  xs_buffer *buffers[] = {&writer->preface,    &writer->out,        &writer->checked,  &writer->levels,
                          &writer->attributes, &writer->open_names, &writer->spelling, &writer->item_spelling,
                          &writer->paused,     &writer->held,       &writer->unread};
  for (size_t i = 0; i < XS_COUNT(buffers); i++) xs_buffer_free(writer->heap, buffers[i]);
  xs_map_free(writer->heap, &writer->binary.namespaces);
  xs_map_free(writer->heap, &writer->binary.names);
  xs_map_free(writer->heap, &writer->latest_bindings);
  xs_namespaces_free(writer->heap, &writer->scope);
  xs_walk_free(&writer->walk);
  xs_arena_free(&writer->spellings);
  xs_release(writer->heap, writer, sizeof *writer);
  xs_parser_free(read_back);
}

static bool fail_io(xs_writer *writer) {
  return xs_fail(&writer->fault, XS_IO, "io", NULL, "cannot write the file: %s", strerror(errno));
}

/* Output */

static bool goes_elsewhere(const xs_writer *writer) { return writer->destination || writer->options.on_bytes; }

static bool deliver(xs_writer *writer, xs_string bytes) {
  if (!bytes.size) return true;
  if (writer->destination) return writer->destination->write(writer->destination, bytes) || fail_io(writer);
  return writer->options.on_bytes(writer->options.user, bytes.data, bytes.size) ||
         xs_fail(&writer->fault, XS_STOPPED, "stopped", NULL, "the callback stopped the writer");
}

static bool deliver_checked(xs_writer *writer) {
  xs_string bytes = xs_buffer_text(&writer->checked);
  writer->checked.size = 0;
  return deliver(writer, bytes);
}

static size_t piece_size(const xs_writer *writer, size_t wanted) {
  return xs_affordable(writer->heap, SMALLEST_PIECE, wanted);
}

static bool pass_on(xs_writer *writer, xs_string bytes) {
  if (writer->validator->error_count) return true; /* it has gone on only to find more errors */
  if (goes_elsewhere(writer) && writer->checked.size + bytes.size >= piece_size(writer, XML_PIECE))
    return deliver_checked(writer) && deliver(writer, bytes);
  return xs_buffer_append(writer->heap, &writer->checked, bytes) || xs_no_room(writer);
}

void xs_let_go(xs_writer *writer) {
  writer->flushed += writer->out.size;
  writer->prefaced += writer->preface.size;
  writer->preface.size = writer->out.size = 0;
}

bool xs_flush(xs_writer *writer) {
  bool passed = xs_read_back(writer) && pass_on(writer, xs_buffer_text(&writer->preface)) &&
                pass_on(writer, xs_buffer_text(&writer->out));
  xs_let_go(writer);
  return passed;
}

bool xs_amend(xs_writer *writer, uint64_t offset, xs_string bytes, bool *is_done) {
  *is_done = false;
  if (writer->validator->error_count) return true;
  uint64_t delivered = writer->flushed + writer->prefaced - writer->checked.size;
  xs_destination *file = writer->destination;
  *is_done = offset >= delivered || (file && file->amend && offset <= LONG_MAX);
  if (offset >= delivered) memcpy(writer->checked.data + (offset - delivered), bytes.data, bytes.size);
  return offset >= delivered || !*is_done || file->amend(file, (long)offset, bytes) || fail_io(writer);
}

/* Documents */

static bool finish_output(xs_writer *writer) {
  if (!writer->encoder->finish(writer) || !xs_read_back(writer)) return false;
  writer->error = xs_finish(writer->read_back);
  if (writer->error) return false;
  if (!goes_elsewhere(writer) && !writer->checked.size && !writer->preface.size) { /* all is in one buffer already */
    xs_buffer spare = writer->checked;
    writer->checked = writer->out;
    writer->out = spare;
    return true;
  }
  if (!pass_on(writer, xs_buffer_text(&writer->preface)) || !pass_on(writer, xs_buffer_text(&writer->out)))
    return false;
  if (goes_elsewhere(writer) && !deliver_checked(writer)) return false;
  xs_destination *destination = writer->destination;
  writer->destination = NULL;
  return !destination || destination->close(destination, writer->heap, true) || fail_io(writer);
}

bool xs_enter_call(xs_writer *writer) {
  if (writer->is_open) return !writer->error;
  xs_begin_document(writer->read_back, UINT64_MAX);
  xs_unbind(writer->heap, &writer->scope, XS_FIXED_BINDINGS);
  xs_map_clear(writer->heap, &writer->latest_bindings);
  writer->preface.size = writer->out.size = writer->checked.size = 0;
  writer->levels.size = writer->attributes.size = writer->open_names.size = writer->walk.stack.size =
      writer->held.size = 0;
  writer->plain_bytes = writer->flushed = writer->prefaced = writer->paused.size = 0;
  writer->flush_size = piece_size(writer, writer->encoder->is_binary ? BINARY_PIECE : XML_PIECE);
  writer->tag_is_open = writer->may_be_value = false;
  writer->element = writer->attribute = NULL;
  writer->error = NULL;
  writer->is_open = true;
  return writer->validator->error.code ? xs_no_room(writer) : writer->encoder->begin(writer);
}

static void drop_output(xs_writer *writer) {
  if (writer->destination) writer->destination->close(writer->destination, writer->heap, false);
  writer->destination = NULL;
  writer->checked.size = 0;
}

const xs_error *xs_leave_call(xs_writer *writer, bool succeeded) {
  writer->is_open = writer->begun || writer->by_events || writer->awaits_document;
  if (succeeded && (writer->is_open || finish_output(writer))) return NULL;
  if (!writer->error) xs_place_fault(writer);
  writer->validator->error.position = (xs_position){0};
  drop_output(writer);
  return writer->error;
}

void xs_write_abandon(xs_writer *writer) {
  if (!writer || !writer->is_open) return;
  drop_output(writer);
  writer->begun = 0;
  writer->is_open = writer->by_events = writer->awaits_document = false;
}

xs_bytes xs_written(const xs_writer *writer) {
  if (!writer || writer->is_open || !writer->checked.size) return (xs_bytes){0};
  return (xs_bytes){(const unsigned char *)writer->checked.data, writer->checked.size};
}
