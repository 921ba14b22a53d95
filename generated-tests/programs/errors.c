/* The errors that no document causes, and the parts of one that a document does. */
#include <string.h>

#include "program.h"
#include "t.h"

static bool refuse(void *user, const xs_event *event) {
  ++*(int *)user;
  return event->kind != XS_END;
}

static const xs_error *parse(xs_parser *parser, const char *xml) { return xs_parse(parser, xml, strlen(xml)); }

int main(void) {
  EXPECT(xs_error_code(parse(NULL, "<a/>")) == XS_NO_MEMORY && xs_error_code(xs_finish(NULL)) == XS_NO_MEMORY);
  xs_parser_free(NULL);

  int events = 0;
  xs_parser *parser = xs_parser_new(&t_schema, &(xs_options){.on_event = refuse, .user = &events});
  EXPECT(xs_error_code(parse(parser, "<a><x>1</x><y>2</y></a>")) == XS_STOPPED && events == 4);

  const xs_error *error = xs_parse_file(parser, "no such file");
  EXPECT(xs_error_code(error) == XS_IO && xs_error_line(error) == 0);

  error = parse(parser, "<a>\n <w/></a>");
  EXPECT(!strcmp(xs_error_expected(error), "<x>") && !strcmp(xs_error_found(error), "<w>"));
  EXPECT(xs_error_line(error) == 2 && xs_error_column(error) == 2 && xs_error_offset(error) == 5);

  EXPECT(xs_feed(parser, "<a><w/>", 7) && xs_feed(parser, "<x>", 3)); /* an error stays until xs_finish */
  EXPECT(!strcmp(xs_error_rule(xs_finish(parser)), "unexpected-element") && !xs_feed(parser, "<a>", 3));
  xs_parser_free(parser);
}
