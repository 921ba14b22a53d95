/* The life of a parser. SPDX-License-Identifier: MIT-0 */
#include "xs_parser.h"

#include "xs_report.h"

enum { DEFAULT_MAX_ERRORS = 1000, DEFAULT_MAX_ENTITY_EXPANSION = 8 << 20, DEFAULT_MAX_HELD_VALUE = 1 << 20 };

/* When memory is given back between documents: see holds_too_much. */
enum { BOUND_DIVISOR = 256, ALWAYS_KEPT = 1 << 20, SMALL_DOCUMENT_DIVISOR = 16 };

static bool ignore_event(void *user, const xs_event *event) {
  (void)user, (void)event;
  return true;
}

static xs_options with_defaults(const xs_options *given) {
  xs_options options = given ? *given : (xs_options){0};
  if (!options.on_event) options.on_event = ignore_event;
  if (!options.max_errors) options.max_errors = DEFAULT_MAX_ERRORS;
  if (!options.max_held_value) options.max_held_value = DEFAULT_MAX_HELD_VALUE;
  if (!options.max_depth) options.max_depth = XS_USUAL_MAX_DEPTH;
  if (!options.max_entity_expansion) options.max_entity_expansion = DEFAULT_MAX_ENTITY_EXPANSION;
  /* What workers take depends on their timing, which must not decide whether a document fits. */
  if (options.memory || options.max_memory || (options.resize && !options.threads)) options.threads = 1;
  if (options.keep_places) options.threads = 1;
  return options;
}

xs_parser *xs_parser_new(const xs_schema *schema, const xs_options *options) {
  xs_options chosen = with_defaults(options);
  xs_heap first;
  xs_parser *parser = xs_heap_start(&first, &chosen) ? xs_allocate_zeros(&first, sizeof *parser) : NULL;
  if (!parser) return NULL;
  xs_validator *validator = &parser->reader.validator;
  parser->heap = first;
  parser->heap.seed = xs_hash((uintptr_t)parser, XS_STR("")) ^ (uintptr_t)&first;
  parser->reader.phase = XS_FINISHED;
  xs_validator_start(validator, schema, &chosen, &parser->heap);
  if (XS_HAS(TAG_MEMORY)) xs_tag_memory_start(&parser->reader.memory, &parser->heap);
  validator->parser = validator->event.parser = parser;
  if (!xs_validator_allocate(validator)) {
    xs_parser_free(parser);
    return NULL;
  }
  parser->new_size = parser->heap.used;
  return parser;
}

static void end_input(xs_input *input) {
  if (input->unmap) input->unmap(input->mapping);
  input->unmap = NULL;
  input->is_binary = false;
  input->signature_size = input->pending.size = input->undecoded.size = input->returned.size = 0;
  input->last_encoding = XS_UTF8;
}

static void release_memory(xs_parser *parser) {
  if (parser->split) parser->reader.validator.schema->splitter->free(parser);
  parser->split = NULL;
  xs_reader_release(&parser->reader);
  xs_buffer_free(&parser->heap, &parser->input.decoded);
  xs_buffer_free(&parser->heap, &parser->input.pending);
  xs_buffer_free(&parser->heap, &parser->input.file);
  xs_buffer_free(&parser->heap, &parser->input.undecoded);
  xs_buffer_free(&parser->heap, &parser->input.returned);
  parser->largest_size = 0;
}

/* Under a bound, what one document has left must not decide whether the next fits. Without one, memory is kept for
   speed, until documents have become much smaller than the one that needed it. */
static bool holds_too_much(xs_parser *parser, uint64_t next_size) {
  const xs_tokenizer *xml = &parser->reader.validator.xml;
  size_t kept = parser->heap.used > parser->new_size ? parser->heap.used - parser->new_size : 0;
  if (parser->heap.most) return kept > parser->heap.most / BOUND_DIVISOR;
  if (parser->reader.phase == XS_BEFORE_SIGNATURE) return false; /* nothing has been read since it last asked */
  uint64_t last_size = xml->start_offset + (uint64_t)((uintptr_t)xml->p - (uintptr_t)xml->start);
  if (last_size > parser->largest_size) parser->largest_size = last_size;
  return kept > ALWAYS_KEPT &&
         (next_size < UINT64_MAX ? next_size : last_size) < parser->largest_size / SMALL_DOCUMENT_DIVISOR;
}

void xs_begin_document(xs_parser *parser, uint64_t size) {
  xs_validator *validator = &parser->reader.validator;
  bool starts_anew = holds_too_much(parser, size) || !validator->document_frame;
  end_input(&parser->input);
  xs_reader_restart(&parser->reader);
  xs_forget_results(validator);
  if (parser->split) validator->schema->splitter->clear(parser);
  if (!starts_anew) return;
  release_memory(parser);
  bool is_ready = xs_validator_allocate(validator);
  xs_reader_restart(&parser->reader);
  if (is_ready) return;
  parser->reader.phase = XS_IN_PROLOG;
  xs_out_of_memory(validator);
  xs_report_last(validator);
}

void xs_parser_free(xs_parser *parser) {
  if (!parser) return;
  end_input(&parser->input);
  release_memory(parser);
  xs_heap last = parser->heap;
  xs_release(&last, parser, sizeof *parser);
}
