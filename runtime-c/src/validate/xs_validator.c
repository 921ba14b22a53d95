/* The life of a validator. SPDX-License-Identifier: MIT-0 */
#include "xs_validator.h"

#include "xs_assertions.h"
#include "xs_keys.h"
#include "xs_scatter.h"

static size_t frame_size(const xs_validator *validator) {
  return sizeof(xs_frame) + validator->schema->most_name_counters * sizeof(uint64_t) + XS_LINE;
}

xs_frame *xs_new_frame(xs_validator *validator, xs_frame *parent) {
  if (parent && parent->depth >= validator->options.max_depth) return NULL;
  xs_frame *frame = xs_allocate_zeros(validator->heap, frame_size(validator));
  if (!frame) return NULL;
  frame->indent = (xs_indent){.words = {'<'}, .masks = {0xFF}};
  if (!parent) return frame;
  frame->parent = parent;
  frame->depth = parent->depth + 1;
  parent->child = frame;
  return frame;
}

static void free_frames(xs_validator *validator, xs_frame **first) {
  while (*first) {
    xs_frame *frame = *first;
    *first = frame->child;
    xs_block_free(validator->heap, frame->open_array.block);
    if (XS_HAS(XSD11) && frame->scatter) xs_free_scatter(validator->heap, frame);
    xs_buffer_free(validator->heap, &frame->name);
    xs_buffer_free(validator->heap, &frame->counters);
    xs_buffer_free(validator->heap, &frame->key_room);
    xs_release(validator->heap, frame, frame_size(validator));
  }
}

void xs_validator_start(xs_validator *validator, const xs_schema *schema, const xs_options *options, xs_heap *heap) {
  xs_tokenizer *xml = &validator->xml;
  validator->schema = schema;
  validator->options = *options;
  validator->builds = schema->mode == XS_OBJECTS;
  validator->emits = schema->mode == XS_SAX;
  validator->heap = validator->namespaces.strings.heap = xml->heap = xml->scratch.heap = xml->dtd.arena.heap = heap;
  validator->namespaces.known = schema->namespaces;
  validator->namespaces.known_count = schema->namespace_count;
  xs_document_start(&validator->document, schema, heap, options->max_depth);
  xml->error = &validator->error;
  xml->allowance = options->max_entity_expansion;
  xs_set_limits(xml, options, schema->window, schema->most_attributes + XS_FEW_ATTRIBUTES);
}

bool xs_validator_allocate(xs_validator *validator) {
  xs_heap *heap = validator->heap;
  size_t most_attributes = validator->schema->most_attributes;
  xs_frame *frame = xs_new_frame(validator, NULL);
  validator->frame = validator->document_frame = frame;
  if (!frame || !xs_namespaces_start(heap, &validator->namespaces) ||
      !xs_buffer_reserve(heap, &validator->attributes, (most_attributes + XS_FEW_ATTRIBUTES) * sizeof(xs_attribute)) ||
      !xs_buffer_reserve(heap, &validator->seen, most_attributes)) {
    xs_validator_release(validator);
    return false;
  }
  frame->element = &frame->undeclared;
  frame->type = &xs_untyped;
  return true;
}

void xs_validator_release(xs_validator *validator) {
  xs_heap *heap = validator->heap;
  xs_buffer *buffers[] = {&validator->attributes, &validator->text.joined, &validator->seen, &validator->work,
                          &validator->places};
  for (size_t i = 0; i < XS_COUNT(buffers); i++) xs_buffer_free(heap, buffers[i]);
  free_frames(validator, &validator->document_frame);
  validator->frame = NULL;
  xs_map_free(heap, &validator->ids);
  if (XS_HAS(KEYS)) xs_keys_free(heap, &validator->keys);
  if (XS_HAS(XSD11) && validator->tree) xs_evaluator_of(validator)->release(validator);
  xs_namespaces_free(heap, &validator->namespaces);
  xs_tokenizer_free(&validator->xml);
  xs_document_release(&validator->document);
}

void xs_validator_restart(xs_validator *validator) {
  for (; validator->frame != validator->document_frame; validator->frame = validator->frame->parent) {
    validator->frame->flags = 0;
    validator->frame->leaf = NULL;
    xs_array_abandon(&validator->frame->open_array);
  }
  xs_tokenizer_reset(&validator->xml);
  xs_map_clear(validator->heap, &validator->ids);
  xs_keys_reset(&validator->keys);
  if (XS_HAS(XSD11) && validator->tree) xs_evaluator_of(validator)->restart(validator);
  validator->reference_era++;
  validator->places.size = validator->located_places = 0;
  validator->text.joined.size = validator->text.borrowed.size = 0;
  validator->xml.text_size = 0;
  validator->text.at = NULL;
  validator->text.long_value = NULL;
  if (validator->frame) validator->frame->flags = validator->options.on_record ? XS_FRAME_OUTSIDE_RECORDS : 0;
  validator->attribute = NULL;
  validator->attributes.size = 0;
  validator->cursor = (xs_cursor){.position = {.line = 1, .column = 1}};
  validator->document.borrowable_size = validator->error_count = 0;
  validator->error.code = validator->first_error.code = 0;
  validator->error.rule = NULL;
  validator->event.place = (xs_place){0};
  xs_unbind(validator->heap, &validator->namespaces, XS_FIXED_BINDINGS);
}

/* In a stream of documents with scarce memory, what one has used for one thing must be free for another. */
void xs_forget_results(xs_validator *validator) {
  validator->error_count = 0;
  xs_document_clear(&validator->document);
  if (!validator->heap->most || !validator->options.many_documents || !validator->document_frame) return;
  free_frames(validator, &validator->document_frame->child);
  xs_document_release(&validator->document);
  xs_arena_free(&validator->xml.scratch);
  xs_buffer_free(validator->heap, &validator->text.joined);
  xs_buffer_free(validator->heap, &validator->work);
}
