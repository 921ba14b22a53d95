/* The parser that judges a writer's output. SPDX-License-Identifier: MIT-0

   XML is read fastest by a schema's direct code, which in objects mode also fills structs. Nobody reads those, so they
   are thrown away after each piece. */
#include "xs_notes.h"
#include "xs_writer.h"

xs_parser *xs_new_checker(const xs_schema *schema, const xs_writer_options *given) {
  xs_options options = given->limits ? *given->limits : (xs_options){0};
  options.on_event = NULL;
  options.on_error = NULL;
  options.on_record = NULL;
  options.skip_unknown = options.many_documents = false;
  options.threads = 1;
  xs_parser *checker = xs_parser_new(schema, &options);
  if (checker && given->format >= XS_BINARY) checker->builds = checker->emits = false;
  return checker;
}

/* The open elements go on filling one shared place. */
static bool discard_structs(xs_writer *writer) {
  xs_parser *checker = writer->checker;
  size_t size = sizeof(xs_value);
  for (const xs_frame *frame = checker->frame; frame->parent; frame = frame->parent) {
    if (frame->type->size > size) size = frame->type->size;
    if (frame->leaf && frame->leaf->item_size > size) size = frame->leaf->item_size;
  }
  if (!xs_buffer_reserve(writer->heap, &writer->unread, size)) return xs_no_room(writer);
  for (xs_frame *frame = checker->frame; frame->parent; frame = frame->parent) {
    if (frame->object) frame->object = writer->unread.data;
    frame->holder = writer->unread.data;
    frame->gather.array = 0;
  }
  xs_forget_notes(checker, 0);
  xs_arena_clear(&checker->arena);
  return true;
}

bool xs_read_back(xs_writer *writer) {
  xs_parser *checker = writer->checker;
  if (writer->encoder->before_drain && !writer->encoder->before_drain(writer)) return false;
  if (writer->preface.size) xs_feed(checker, writer->preface.data, writer->preface.size);
  checker->borrowable = (uintptr_t)writer->out.data; /* so that no string is copied */
  checker->borrowable_size = writer->out.size;
  writer->error = xs_feed(checker, writer->out.data, writer->out.size);
  return !writer->error && (!checker->builds || discard_structs(writer));
}
