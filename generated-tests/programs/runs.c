/* runs PIECE FILE feeds a run of documents in pieces, and prints each root's text and how many bytes had been fed. */
#include <stdlib.h>

#include "t.h"

static bool print_root(void *fed, const xs_record *record) {
  printf("%zu %.*s\n", *(size_t *)fed, XS_PRINT(xs_node_text(xs_as_node(record->element))));
  return true;
}

int main(int argc, char **argv) {
  static char bytes[1 << 20];
  FILE *file = argc == 3 ? fopen(argv[2], "rb") : NULL;
  if (!file) return 2;
  size_t size = fread(bytes, 1, sizeof bytes, file), piece = strtoul(argv[1], NULL, 10), fed = 0;
  fclose(file);
  xs_options options = {.user = &fed, .on_record = print_root, .many_documents = true, .max_entity_expansion = 1000};
  xs_parser *parser = xs_parser_new(&t_schema, &options);
  while (piece && fed < size) {
    size_t start = fed;
    fed = size - fed < piece ? size : fed + piece;
    xs_feed(parser, bytes + start, fed - start);
  }
  const xs_error *error = piece ? xs_finish(parser) : xs_parse(parser, bytes, size);
  if (error) printf("error %s\n", xs_error_rule(error));
  xs_parser_free(parser);
  return 0;
}
