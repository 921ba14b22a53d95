/* The parser that judges a writer's output. SPDX-License-Identifier: MIT-0

   XML is read fastest by a schema's direct code, which in objects mode also fills structs. Nobody reads those, so they
   are thrown away after each piece. */

#include "xs_scatter.h"
#include "xs_writer.h"

xs_parser *xs_new_read_back(const xs_schema *schema, const xs_writer_options *given) {
  xs_options options = given->limits ? *given->limits : (xs_options){0};
  options.on_event = NULL;
  options.on_error = given->on_error ? xs_pass_error : NULL;
  options.on_record = NULL;
  options.skip_unknown = options.many_documents = options.keep_places = false;
  options.threads = 1;
  xs_parser *read_back = xs_parser_new(schema, &options);
  if (!read_back) return NULL;
  xs_validator *validator = &read_back->reader.validator;
  validator->document.is_unread = true;
  if (given->format >= XS_BINARY) validator->builds = validator->emits = false;
  return read_back;
}

/* The open elements go on filling one shared place. */
static bool discard_structs(xs_writer *writer) {
  xs_parser *read_back = writer->read_back;
  size_t size = sizeof(xs_value);
  for (const xs_frame *frame = read_back->reader.validator.frame; frame->parent; frame = frame->parent) {
    if (frame->type->size > size) size = frame->type->size;
    if (frame->leaf && frame->leaf->item_size > size) size = frame->leaf->item_size;
  }
  if (!xs_buffer_reserve(writer->heap, &writer->unread, size)) return xs_no_room(writer);
  for (xs_frame *frame = read_back->reader.validator.frame; frame->parent; frame = frame->parent) {
    if (frame->object) frame->object = writer->unread.data;
    frame->container = writer->unread.data;
    frame->leaf_extras = NULL;
    xs_array_abandon(&frame->open_array);
    if (xs_is_scattered(frame)) xs_abandon_scatter(frame);
  }
  xs_document_clear(&read_back->reader.validator.document);
  return true;
}

bool xs_read_back(xs_writer *writer) {
  xs_parser *read_back = writer->read_back;
  if (writer->encoder->before_flush && !writer->encoder->before_flush(writer)) return false;
  if (writer->preface.size) xs_feed(read_back, writer->preface.data, writer->preface.size);
  read_back->reader.validator.document.borrowable = (uintptr_t)writer->out.data; /* so that no string is copied */
  read_back->reader.validator.document.borrowable_size = writer->out.size;
  writer->error = xs_feed(read_back, writer->out.data, writer->out.size);
  return !writer->error && (!read_back->reader.validator.builds || discard_structs(writer));
}
