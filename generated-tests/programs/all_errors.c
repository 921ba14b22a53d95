/* With on_error the structs stay usable, and the parser knows what they cannot say. */
#include <string.h>

#include "program.h"
#include "t.h"

static bool count(void *user, const xs_error *error) {
  EXPECT(xs_error_code(error) == XS_INVALID);
  ++*(int *)user;
  return true;
}

static void check_rows(const xs_parser *parser, const t_A_Row *rows) {
  EXPECT(rows[0].digit == 10 && !xs_is_missing(parser, &rows[0].digit, t_id_A_Row_digit));
  const xs_value *colour = xs_as_value(xs_actual(parser, &rows[0].colour, t_id_A_Row_colour));
  EXPECT(!rows[0].colour && colour && xs_string_is(colour->text, "blue"));

  EXPECT(rows[1].id == 0 && xs_is_missing(parser, &rows[1].id, t_id_A_Row_id));
  EXPECT(rows[1].digit == 0 && xs_is_missing(parser, &rows[1].digit, t_id_A_Row_digit));
  EXPECT(!rows[1].has_day && rows[1].n.count == 2 && rows[1].n.items[1] == 3);

  EXPECT(rows[2].id == 0 && !xs_is_missing(parser, &rows[2].id, t_id_A_Row_id));
  EXPECT(rows[2].digit == 7 && rows[2].colour == t_Colour_green);
}

int main(void) {
  const char *xml =
      "<a><row id='1'><digit>10</digit><colour>blue</colour></row>"
      "<row><digit>x</digit><day>y</day><n>1</n><n>z</n><n>3</n></row>"
      "<row id='0'><digit>7</digit><colour>green</colour></row></a>";
  int errors = 0;
  xs_parser *parser = xs_parser_new(&t_schema, &(xs_options){.on_error = count, .user = &errors});
  const xs_error *first = xs_parse(parser, xml, strlen(xml));
  EXPECT(errors == 6 && first && !strcmp(xs_error_path(first), "/a/row[1]/digit"));
  const t_A *a = t_as_A(xs_root(parser));
  EXPECT(a && a->row.count == 3);
  check_rows(parser, a->row.items);
  xs_parser_free(parser);
}
