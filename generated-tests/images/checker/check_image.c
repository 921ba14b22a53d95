/* The checker, on a schema that it loads.

   usage: check_image IMAGE objects|sax|noapi [OPTION]... FILE... */
#include <string.h>

#include "xs_check.h"
#include "xscream_image.h"

enum { REFUSED = 3 };

int main(int argc, char **argv) {
  if (argc < 3) return REFUSED;
  xs_load_options options = {.parallel = true};
  if (!strcmp(argv[2], "sax")) options.mode = XS_LOAD_SAX;
  if (!strcmp(argv[2], "noapi")) options.mode = XS_LOAD_NOAPI;
  xs_load_error error;
  xs_schema *schema = xs_schema_load_file(argv[1], &options, &error);
  if (!schema) {
    fprintf(stderr, "%d %s\n", (int)error.code, error.message);
    return REFUSED;
  }
  int status = xs_check(schema, argc - 2, argv + 2);
  xs_schema_free(schema);
  return status;
}
