/* A writer with little memory copies a document in which each element has a namespace of its own. */
#include <string.h>

#include "program.h"
#include "t.h"

static bool drop(void *user, const void *data, size_t size) {
  (void)user, (void)data, (void)size;
  return true;
}

static bool copy_event(void *writer, const xs_event *event) { return !xs_write_event(writer, event); }

int main(void) {
  xs_writer_options options = {.on_bytes = drop, .limits = &(xs_options){.max_memory = 1 << 18}};
  xs_writer *writer = xs_writer_new(&t_schema, &options);
  xs_parser *parser = xs_parser_new(&t_schema, &(xs_options){.on_event = copy_event, .user = writer});
  EXPECT(!xs_feed(parser, "<all>", strlen("<all>")));
  for (int i = 0; i < 20000; i++) {
    char element[100];
    EXPECT(!xs_feed(parser, element, (size_t)snprintf(element, sizeof element, "<p:e xmlns:p='urn:%036d'/>", i)));
  }
  EXPECT(!xs_feed(parser, "</all>", strlen("</all>")) && !xs_finish(parser) && !xs_write_end(writer));
  xs_parser_free(parser);
  xs_writer_free(writer);
  return 0;
}
