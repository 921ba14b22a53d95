/* Casts accept derived types, and xs_actual tells of an xsi:type on a simple field. */
#include "program.h"
#include "t.h"

static void check_shapes(const t_A *a) {
  xs_any circle = a->shape.items[0], ring = a->shape.items[1];
  EXPECT(t_as_Shape(circle) && t_as_Circle(circle)->radius == 1 && !t_as_Ring(circle) && !t_as_Other(circle));
  EXPECT(t_as_Circle(ring) == &t_as_Ring(ring)->base && t_as_Ring(ring)->hole == 0.5);
  EXPECT(xs_string_is(t_as_Shape(ring)->name, "r") && xs_string_is(xs_type_name(ring)->local, "Ring"));
  EXPECT(!t_as_Circle(a->exact) && !xs_as_value(ring) && !xs_as_node(ring));
}

static void check_numbers(const xs_parser *parser, const t_A *a) {
  const int32_t *n = a->n.items;
  EXPECT(a->n.count == 4 && n[0] == 10 && n[1] == 9 && n[2] == 8 && n[3] == 7);
  EXPECT(!xs_actual(parser, &n[0], t_id_A_n).id && !xs_actual(parser, &n[3], t_id_A_n).id);
  EXPECT(xs_string_is(xs_type_name(xs_actual(parser, &n[1], t_id_A_n))->local, "Digit"));
  const t_Sized *sized = t_as_Sized(xs_actual(parser, &n[2], t_id_A_n));
  EXPECT(sized && sized->value == 8 && xs_string_is(sized->unit, "cm"));
  EXPECT(a->has_d && xs_decimal_compare(a->d, xs_decimal_make(-1, 0)) == 0);
  EXPECT(xs_as_value(a->anything)->kind == XS_DATE && xs_as_value(a->anything)->date.year == 2024);
}

int main(void) {
  xs_parser *parser = xs_parser_new(&t_schema, NULL);
  EXPECT(!xs_parse_file(parser, "complex.xml"));
  check_shapes(t_as_A(xs_root(parser)));
  EXPECT(!xs_parse_file(parser, "simple.xml"));
  check_numbers(parser, t_as_A(xs_root(parser)));
  xs_parser_free(parser);
}
