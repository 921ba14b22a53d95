/* The parser goes on after the writer's error, which each later call returns again. */
#include "rewrite.h"

#include "transcript.h"

static bool pass_on(void *writer, const xs_event *event) {
  xs_write_event(writer, event);
  return true;
}

rewriting rewrite(const xs_schema *schema, xs_string document, xs_writer *writer) {
  xs_parser *parser = xs_parser_new(
      schema, &(xs_options){.on_event = pass_on, .user = writer, .threads = 1, .max_entity_expansion = 4096});
  require(parser, "parser");
  rewriting result = {.is_valid = !xs_parse(parser, document.data, document.size)};
  if (!result.is_valid)
    xs_write_abandon(writer);
  else
    result.error = parser->reader.validator.builds ? xs_write(writer, xs_root(parser)) : xs_write_end(writer);
  xs_parser_free(parser);
  xs_bytes bytes = xs_written(writer);
  result.written = (xs_string){(const char *)bytes.data, bytes.size};
  return result;
}
