/* New documents, and what is copied into them. SPDX-License-Identifier: MIT-0 */
#include "xs_any_type.h"
#include "xs_child.h"
#include "xs_copy.h"
#include "xs_decimal.h"
#include "xs_input.h"
#include "xs_lookup.h"
#include "xs_new_struct.h"

static bool make_root(xs_document *document, const xs_element *element) {
  char *memory = xs_new_zeros(document, XS_ORIGIN_SIZE + element->type->size);
  if (!memory) return false;
  document->root = xs_declared_any(element, element->type, memory + XS_ORIGIN_SIZE);
  document->root.private_has_origin = true;
  xs_origin_of(document->root)->document = document;
  xs_note_edit(document);
  return xs_put_defaults(&document->arena, element->type, memory + XS_ORIGIN_SIZE);
}

xs_document *xs_document_new(const xs_schema *schema, xs_id root, const xs_options *limits) {
  xs_options options = limits ? *limits : (xs_options){0};
  xs_heap heap;
  if (!xs_heap_start(&heap, &options)) return NULL;
  heap.seed = xs_hash((uintptr_t)&heap, XS_STR(""));
  xs_document *document =
      xs_new_free_document(schema, &heap, options.max_depth ? options.max_depth : XS_USUAL_MAX_DEPTH);
  if (!document) return NULL;
  document->heap->limit = heap.limit;
  document->heap->most = heap.most;
  const xs_element *element = schema->mode == XS_OBJECTS ? xs_element_with_id(schema, root) : NULL;
  bool has_struct = element && element->type->is_complex && !xs_is_node_type(element->type);
  if ((!heap.limit || document->heap->used <= heap.limit) && (!has_struct || make_root(document, element)))
    return document;
  xs_document_free(document);
  return NULL;
}

void *xs_document_allocate(xs_document *document, size_t size) {
  return document ? xs_new_zeros(document, size) : NULL;
}

xs_string xs_document_copy(xs_document *document, xs_string string) {
  if (!document || !string.data) return (xs_string){0};
  if (xs_arena_copy(&document->arena, &string)) return string;
  document->has_lost_string = true;
  return (xs_string){0};
}

bool xs_private_keep_decimal(xs_document *document, xs_decimal *decimal) {
  if (!xs_borrows_digits(*decimal)) return true;
  const char *digits = document ? xs_new_copy(document, decimal->private_.digits, decimal->private_size) : NULL;
  if (digits) decimal->private_.digits = digits;
  return digits != NULL;
}

xs_any xs_document_import(xs_document *document, xs_any element, const xs_document *from) {
  if (!document || !element.private_data || !xs_copy_below_element(document, from, &element)) return (xs_any){0};
  xs_note_edit(document);
  return element;
}

static const xs_error *keep_error(xs_document *document, const xs_error *error) {
  if (!document->last_error) document->last_error = xs_arena_take(&document->arena, sizeof *error);
  if (!document->last_error) return &xs_no_parser;
  *document->last_error = *error;
  return document->last_error;
}

/* A parser that validates nothing makes nodes, which fit every wildcard. The writer then judges them. */
const xs_error *xs_document_parse_any(xs_document *document, xs_string xml, xs_any *element) {
  if (!document) return &xs_no_parser;
  const xs_heap *heap = document->heap;
  xs_schema lenient = *document->schema;
  lenient.validates = false;
  lenient.splitter = NULL;
  xs_options options = {.max_depth = document->max_depth,
                        .max_memory = heap->limit,
                        .resize = heap->resize,
                        .resize_user = heap->resize_user};
  xs_parser *parser = xs_parser_new(&lenient, &options);
  const xs_error *error = xs_parse(parser, xml.data, xml.size);
  if (error) {
    error = keep_error(document, error);
  } else {
    xs_any copy = xs_document_import(document, xs_root(parser), NULL);
    if (copy.name) *element = copy;
    error = copy.name ? NULL : &xs_no_parser;
  }
  xs_parser_free(parser);
  return error;
}
