/* The checker makes its parser here. Random documents are too short to wake the memory of tags, so TAG_MEMORY may give
   a number of bytes up to which it learns each tag at once. */
#include <stdlib.h>

#include "xs_runtime.h"

xs_parser *new_hurried_parser(const xs_schema *schema, const xs_options *options);

xs_parser *new_hurried_parser(const xs_schema *schema, const xs_options *options) {
  xs_parser *parser = xs_parser_new(schema, options);
  const char *capacity = getenv("TAG_MEMORY");
  if (parser && capacity) xs_tag_memory_hurry(&parser->reader.memory, strtoul(capacity, NULL, 10));
  return parser;
}
