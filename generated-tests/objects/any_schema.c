/* What must hold for every schema. It checks the defaults of each type. Then, for each file, it prints the line of
   every element, and checks that a deep copy is written as its original is. */
#include <string.h>

#include "program.h"
#include "t.h"
#include "xs_walk.h"

static void check_defaults(void) {
  xs_document *document = xs_document_new(&t_schema, 0, NULL);
  for (uint32_t row = 0; row < t_schema.type_count; row++) {
    const xs_type *type = &t_schema.types[row];
    const char *object = type->is_complex ? xs_private_new(document, &t_schema, row) : NULL;
    for (uint32_t i = 0; object && i < type->attribute_count; i++) {
      const xs_attribute_use *use = &type->attributes[i];
      const xs_field *field = &type->fields[use->slot];
      const xs_simple *own = field->type->simple;
      bool is_left_absent = own != use->type && own->kind == XS_UNION;
      EXPECT(xs_is_unedited(own, object + field->offset, is_left_absent ? NULL : use->constraint));
    }
  }
  xs_document_free(document);
}

/* The walker does not show where a simple value of an xs_any lies, so that has a "?". */
static void print_lines(const xs_document *document) {
  xs_heap heap = {0};
  xs_walk walk = xs_walk_from(xs_document_root(document), document, &heap);
  walk.order = XS_ORDER_OF_DOCUMENT;
  xs_part part;
  while (xs_walk_next(&walk, &part)) {
    if (part.kind != XS_PART_START && part.kind != XS_PART_LEAF) continue;
    bool is_value = part.field && part.field->extras;
    if (!part.object || (is_value && part.kind == XS_PART_START)) {
      printf("? ");
      continue;
    }
    size_t size = is_value ? part.field->type->simple->size : part.type->size;
    printf("%llu ", (unsigned long long)xs_private_place_of(document, part.object, size).line);
  }
  xs_walk_free(&walk);
}

static bool count_error(void *count, const xs_error *error) { return error && ++*(size_t *)count; }

static void check_copy(xs_document *original) {
  size_t counts[2] = {0};
  xs_writer *first = xs_writer_new(&t_schema, &(xs_writer_options){.on_error = count_error, .user = &counts[0]});
  xs_writer *second = xs_writer_new(&t_schema, &(xs_writer_options){.on_error = count_error, .user = &counts[1]});
  xs_document *target = xs_document_new(&t_schema, 0, NULL);
  xs_any copy = xs_document_import(target, xs_document_root(original), NULL);
  bool has_failed = xs_write(first, xs_document_root(original));
  xs_document_free(original);
  xs_write(second, copy);
  xs_bytes expected = xs_written(first), found = xs_written(second);
  EXPECT(has_failed == (counts[0] > 0) && counts[0] == counts[1] && found.size == expected.size);
  EXPECT(has_failed || !memcmp(found.data, expected.data, found.size));
  xs_document_free(target);
  xs_writer_free(first);
  xs_writer_free(second);
}

int main(int argc, char **argv) {
  size_t errors = 0;
  xs_parser *parser =
      xs_parser_new(&t_schema, &(xs_options){.keep_places = true, .on_error = count_error, .user = &errors});
  check_defaults();
  for (int i = 1; i < argc; i++) {
    xs_parse_file(parser, argv[i]);
    xs_document *document = xs_detach(parser);
    if (document) print_lines(document);
    if (document) check_copy(document);
    puts("");
  }
  xs_parser_free(parser);
}
