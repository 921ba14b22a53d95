/* The life of a parser. SPDX-License-Identifier: MIT-0 */
#include "xs_parser.h"

#include "xs_binary_reader.h"
#include "xs_keys.h"
#include "xs_notes.h"

enum {
  DEFAULT_MAX_ERRORS = 1000,
  DEFAULT_MAX_DEPTH = 10000,
  DEFAULT_MAX_ENTITY_EXPANSION = 8 << 20,
  DEFAULT_MAX_HELD_VALUE = 1 << 20
};

static size_t frame_size(const xs_parser *parser) {
  return sizeof(xs_frame) + parser->schema->most_tallies * sizeof(uint64_t);
}

xs_frame *xs_new_frame(xs_parser *parser, xs_frame *parent) {
  if (parent && parent->depth >= parser->options.max_depth) return NULL;
  xs_frame *frame = xs_allocate_zeros(&parser->heap, frame_size(parser));
  if (!frame) return NULL;
  frame->indent = (xs_indent){.words = {'<'}, .masks = {0xFF}};
  if (!parent) return frame;
  frame->parent = parent;
  frame->depth = parent->depth + 1;
  parent->child = frame;
  return frame;
}

static bool ignore_event(void *user, const xs_event *event) {
  (void)user, (void)event;
  return true;
}

static xs_options with_defaults(const xs_options *given) {
  xs_options options = given ? *given : (xs_options){0};
  if (!options.on_event) options.on_event = ignore_event;
  if (!options.max_errors) options.max_errors = DEFAULT_MAX_ERRORS;
  if (!options.max_held_value) options.max_held_value = DEFAULT_MAX_HELD_VALUE;
  if (!options.max_depth) options.max_depth = DEFAULT_MAX_DEPTH;
  if (!options.max_entity_expansion) options.max_entity_expansion = DEFAULT_MAX_ENTITY_EXPANSION;
  /* What workers take depends on their timing, which must not decide whether a document fits. */
  if (options.memory || options.max_memory || (options.resize && !options.threads)) options.threads = 1;
  return options;
}

xs_parser *xs_parser_new(const xs_schema *schema, const xs_options *options) {
  xs_options chosen = with_defaults(options);
  xs_heap first;
  xs_parser *parser = xs_heap_start(&first, &chosen) ? xs_allocate_zeros(&first, sizeof *parser) : NULL;
  if (!parser) return NULL;
  xs_heap *heap = &parser->heap;
  *heap = first;
  heap->seed = xs_hash((uintptr_t)parser, XS_STR("")) ^ (uintptr_t)&first;
  parser->schema = schema;
  parser->options = chosen;
  parser->builds = schema->mode == XS_OBJECTS;
  parser->emits = schema->mode == XS_SAX;
  parser->phase = XS_FINISHED;
  parser->arena.heap = parser->namespaces.strings.heap = heap;
  parser->reader.heap = parser->reader.scratch.heap = parser->reader.dtd.arena.heap = heap;
  parser->reader.error = &parser->error;
  parser->reader.allowance = parser->options.max_entity_expansion;
  xs_set_limits(&parser->reader, &chosen, schema->window, schema->most_attributes + XS_FEW_ATTRIBUTES);
  parser->namespaces.known = schema->namespaces;
  parser->namespaces.known_count = schema->namespace_count;
  parser->frame = parser->document = xs_new_frame(parser, NULL);
  if (parser->document && xs_namespaces_start(heap, &parser->namespaces) &&
      xs_buffer_reserve(heap, &parser->attributes,
                        (schema->most_attributes + XS_FEW_ATTRIBUTES) * sizeof(xs_attribute)) &&
      xs_buffer_reserve(heap, &parser->seen, schema->most_attributes)) {
    parser->document->element = &parser->document->undeclared;
    parser->document->type = &xs_untyped;
    return parser;
  }
  xs_parser_free(parser);
  return NULL;
}

static void release_input(xs_input *input) {
  if (input->unmap) input->unmap(input->mapping);
  input->unmap = NULL;
  input->is_binary = false;
  input->signature_size = input->pending.size = 0;
  xs_decoder_reset(&input->decoder);
}

void xs_begin_document(xs_parser *parser) {
  xs_restart(parser);
  xs_forget_results(parser);
}

/* Where memory is scarce, what the last document has used for one thing must be free for another. */
static void release_spares(xs_parser *parser) {
  for (xs_frame *frame = parser->document; frame; frame = frame->child) {
    xs_block_free(&parser->heap, frame->gather.block);
    frame->gather = (xs_gather){0};
  }
  xs_arena_free(&parser->arena);
  xs_arena_free(&parser->reader.scratch);
  xs_buffer_free(&parser->heap, &parser->text.joined);
  xs_buffer_free(&parser->heap, &parser->work);
}

void xs_forget_results(xs_parser *parser) {
  xs_arena_clear(&parser->arena);
  if (parser->heap.most) release_spares(parser);
  xs_forget_notes(parser, 0);
  parser->root = (xs_any){0};
  if (parser->split) parser->schema->splitter->clear(parser);
}

void xs_restart(xs_parser *parser) {
  for (; parser->frame != parser->document; parser->frame = parser->frame->parent) {
    parser->frame->flags = 0;
    parser->frame->gather.array = 0;
  }
  release_input(&parser->input);
  xs_reader_reset(&parser->reader);
  xs_map_clear(&parser->heap, &parser->ids);
  xs_keys_reset(&parser->keys);
  xs_forget_notes(parser, 0);
  parser->text.joined.size = parser->text.lent.size = 0;
  parser->reader.text_size = 0;
  parser->text.at = NULL;
  parser->text.long_value = NULL;
  parser->document->flags = parser->options.on_record ? XS_FRAME_OUTER : 0;
  parser->attribute = NULL;
  parser->attributes.size = 0;
  parser->cursor = (xs_cursor){.position = {.line = 1, .column = 1}};
  parser->borrowable_size = parser->error_count = 0;
  parser->direct_bytes = 0;
  parser->error.code = parser->first_error.code = 0;
  parser->phase = XS_BEFORE_SIGNATURE;
  xs_unbind(&parser->heap, &parser->namespaces, XS_FIXED_BINDINGS);
}

void xs_parser_free(xs_parser *parser) {
  if (!parser) return;
  if (parser->split) parser->schema->splitter->free(parser);
  xs_heap *heap = &parser->heap;
  for (xs_frame *frame = parser->document, *child = NULL; frame; frame = child) {
    child = frame->child;
    xs_block_free(heap, frame->gather.block);
    xs_buffer_free(heap, &frame->name);
    xs_buffer_free(heap, &frame->counters);
    xs_release(heap, frame, frame_size(parser));
  }
  release_input(&parser->input);
  xs_buffer *buffers[] = {&parser->attributes,    &parser->text.joined,   &parser->seen,
                          &parser->notes.list,    &parser->work,          &parser->tail,
                          &parser->input.decoded, &parser->input.pending, &parser->input.file};
  for (size_t i = 0; i < XS_COUNT(buffers); i++) xs_buffer_free(heap, buffers[i]);
  xs_map_free(heap, &parser->ids);
  xs_map_free(heap, &parser->kept_namespaces);
  xs_map_free(heap, &parser->notes.index);
  xs_map_free(heap, &parser->notes.ids);
  xs_binary_reader_free(parser);
  xs_keys_free(heap, &parser->keys);
  xs_namespaces_free(heap, &parser->namespaces);
  xs_reader_free(&parser->reader);
  xs_arena_free(&parser->arena);
  xs_heap last = *heap;
  xs_release(&last, parser, sizeof *parser);
}
