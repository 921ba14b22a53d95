/* Absent, empty and nil differ. */
#include "program.h"
#include "t.h"

static const t_A *parse(xs_parser *parser, const char *path) {
  EXPECT(!xs_parse_file(parser, path));
  return t_as_A(xs_root(parser));
}

int main(void) {
  xs_parser *parser = xs_parser_new(&t_schema, NULL);
  const t_A *a = parse(parser, "absent.xml");
  EXPECT(!a->s.data && !a->s_is_nil && !a->box && !a->n.count);
  a = parse(parser, "empty.xml");
  EXPECT(a->s.data && a->s.size == 0 && !a->s_is_nil);
  a = parse(parser, "nil.xml");
  EXPECT(!a->s.data && a->s_is_nil && a->box_is_nil && a->box->id == 4);
  EXPECT(a->n.count == 3 && a->n.items[1].is_nil && !a->n.items[2].is_nil && a->n.items[2].value == 3);
  EXPECT(a->content.items[0].id == t_id_A_x && a->content.items[0].is_nil && a->content.items[1].y == 5);
  xs_parser_free(parser);
}
