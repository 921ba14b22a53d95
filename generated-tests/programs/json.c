/* JSON through the public call: a line for each element, and each way to fail. */
#include <string.h>

#include "program.h"
#include "t.h"
#include "xscream_write.h"

static bool keep_json(void *line, const void *data, size_t size) { return strncat(line, data, size); }
static bool refuse_json(void *user, const void *data, size_t size) { return user && data && size; }

static void check_json(xs_parser *parser) {
  char line[1024] = "";
  EXPECT(!xs_parse_file(parser, "empty.xml"));
  EXPECT(xs_write_json(xs_root(parser), &(xs_writer_options){.on_bytes = keep_json, .user = line}));
  EXPECT(!xs_parse_file(parser, "nil.xml"));
  EXPECT(xs_write_json(xs_root(parser), &(xs_writer_options){.on_bytes = keep_json, .user = line}));
  EXPECT(strstr(line, "{\"s\": \"\"") && strstr(line, "}\n{") && strstr(line, "{\"s\": null"));
  EXPECT(!xs_write_json(xs_root(parser), &(xs_writer_options){.on_bytes = refuse_json}));
  EXPECT(!xs_write_json(xs_root(parser), NULL));
  xs_options scarce = {.max_memory = 16};
  EXPECT(!xs_write_json(xs_root(parser), &(xs_writer_options){.on_bytes = keep_json, .user = line, .limits = &scarce}));
}

int main(void) {
  xs_parser *parser = xs_parser_new(&t_schema, NULL);
  check_json(parser);
  xs_parser_free(parser);
}
