/* Extras go with their struct, give way to an edit, and are never given to another value. */
#include "written.h"

static xs_parser *parser;

static int by_name_backwards(const void *a, const void *b) {
  return xs_string_compare(((const t_Row *)b)->base.name, ((const t_Row *)a)->base.name);
}

static xs_any actual_price(const t_Row *row) { return xs_actual(parser, &row->price, t_id_Row_price); }

static void extras_move_with_their_struct(void) {
  t_Table *table = load(parser, TABLE(EURO_ROW DOLLAR_ROW));
  table->row.items[0] = table->row.items[1];
  table->row.count = 1;
  EXPECT(is_written(xs_root(parser), TABLE(DOLLAR_ROW)) && has_currency(actual_price(table->row.items), "USD"));

  table = load(parser, TABLE(EURO_ROW DOLLAR_ROW ROW("c", "<price>10</price>")));
  qsort(table->row.items, table->row.count, sizeof(t_Row), by_name_backwards);
  EXPECT(is_written(xs_root(parser), TABLE(ROW("c", "<price>10</price>") DOLLAR_ROW EURO_ROW)));
  EXPECT(!actual_price(&table->row.items[0]).name && has_currency(actual_price(&table->row.items[2]), "EUR"));

  table =
      load(parser, TABLE("<row xmlns:p=\"urn:a\"><name>p:a</name></row><row xmlns:p=\"urn:b\"><name>p:b</name></row>"));
  qsort(table->row.items, table->row.count, sizeof(t_Row), by_name_backwards);
  EXPECT(
      is_written(xs_root(parser),
                 TABLE("<row xmlns:p=\"urn:b\"><name>p:b</name></row><row xmlns:p=\"urn:a\"><name>p:a</name></row>")));

  table = load(parser, TABLE(ROW("a", "<either>+1</either>")));
  t_Row more[] = {table->row.items[0], {.base = {.name = xs_str("new"), .width = 20}}};
  table->row.items = more;
  table->row.count = 2;
  EXPECT(
      is_written(xs_root(parser),
                 TABLE(ROW("a", "<either>+1</either>") "<row width=\"20\" hidden=\"false\"><name>new</name></row>")));

  table = load(parser, TABLE("<row><name xmlns:p=\"urn:a\">p:a</name></row>" DOLLAR_ROW));
  table->row.items[1].base = table->row.items[0].base;
  table->row.items++;
  table->row.count--;
  EXPECT(is_written(xs_root(parser),
                    TABLE("<row><name xmlns:p=\"urn:a\">p:a</name>" MONEY("price", "USD", "20") "</row>")));
}

static void a_source_lends_its_extras(void) {
  xs_parser *other = xs_parser_new(&t_schema, NULL);
  t_Row rows[] = {load(parser, TABLE(EURO_ROW))->row.items[0], load(other, TABLE(DOLLAR_ROW))->row.items[0]};
  t_Table *table = (t_Table *)t_as_Table(xs_root(parser));
  table->row.items = rows;
  table->row.count = 2;
  EXPECT(is_written_with((xs_writer_options){.source = other}, xs_root(parser), TABLE(EURO_ROW DOLLAR_ROW)));
  EXPECT(is_written(xs_root(parser), TABLE(EURO_ROW ROW("b", "<price>20</price>"))));
  xs_document *detached = xs_detach(other);
  xs_parser_free(other);
  EXPECT(
      is_written_with((xs_writer_options){.source_document = detached}, xs_root(parser), TABLE(EURO_ROW DOLLAR_ROW)));
  xs_document_free(detached);
}

static void edits_win(void) {
  t_Row *row = load(parser, TABLE(EURO_ROW))->row.items;
  row->price = 99;
  EXPECT(is_written(xs_root(parser), TABLE(ROW("a", MONEY("price", "EUR", "99")))));
  row->price = 0;
  row->has_price = false;
  EXPECT(is_written(xs_root(parser), TABLE(ROW("a", ""))));

  row = load(parser, TABLE(ROW("a", "<at>12:00:00.0000000001</at>")))->row.items;
  EXPECT(xs_as_value(xs_actual(parser, &row->at, t_id_Row_at)));
  row->at.hour = 13;
  EXPECT(is_written(xs_root(parser), TABLE(ROW("a", "<at>13:00:00</at>"))) &&
         !xs_actual(parser, &row->at, t_id_Row_at).name);

  row = load(parser, TABLE("<row rank=\"+3\" seal=\"ab\"><name>a</name></row>"))->row.items;
  EXPECT(is_written(xs_root(parser), TABLE("<row rank=\"+3\" seal=\"ab\"><name>a</name></row>")));
  xs_attribute changed[] = {row->any_attributes.items[0], row->any_attributes.items[1]};
  changed[0].value.integer = 4;
  changed[1].value.bytes.data = (const unsigned char *)"\xCD";
  row->any_attributes.items = changed;
  EXPECT(is_written(xs_root(parser), TABLE("<row rank=\"4\" seal=\"CD\"><name>a</name></row>")));

  load(parser, "<code>0000123</code>");
  xs_value value = *xs_as_value(xs_root(parser));
  value.integer = 456;
  EXPECT(is_written(xs_any_value(&t_schema, t_id_code, &value), "<code>0000456</code>"));

  load(parser, "<colour>red</colour>");
  value = *xs_as_value(xs_root(parser));
  value.enumerator = t_Colour_green;
  EXPECT(is_written(xs_any_value(&t_schema, t_id_colour, &value), "<colour>green</colour>"));
}

static bool take_bytes(void *user, const void *data, size_t size) { return user != data && size; }

static bool is_refused_at(const char *path) {
  xs_writer *writer = xs_writer_new(&t_schema, NULL);
  const xs_error *error = xs_write(writer, xs_root(parser));
  bool is_refused = error && !strcmp(xs_error_rule(error), "extras") && !strcmp(xs_error_path(error), path);
  xs_writer_free(writer);
  return is_refused;
}

static void bare_arrays_are_never_guessed_at(void) {
  const char *costs = TABLE(ROW("a", MONEY("cost", "EUR", "5") MONEY("cost", "USD", "5") "<cost>7</cost>"));
  t_Row *row = load(parser, costs)->row.items;
  EXPECT(is_written(xs_root(parser), costs));
  EXPECT(has_currency(xs_actual(parser, &row->cost.items[1], t_id_Row_cost), "USD"));
  memmove(row->cost.items, row->cost.items + 1, --row->cost.count * sizeof(int32_t));
  EXPECT(is_refused_at("/table/row[1]/cost[1]"));
  row->private_extras = (xs_extras){0};
  EXPECT(is_written(xs_root(parser), TABLE(ROW("a", "<cost>5</cost><cost>7</cost>"))));

  row = load(parser, TABLE(ROW("a", MONEY("cost", "EUR", "5") "<cost>7</cost>")))->row.items;
  row->cost.items[1] = 8;
  EXPECT(is_written(xs_root(parser), TABLE(ROW("a", MONEY("cost", "EUR", "5") "<cost>8</cost>"))));

  row = load(parser, TABLE(ROW("a", "<zip>0000001</zip><zip>0000002</zip>")))->row.items;
  row->zip.items[0] = 2;
  row->zip.items[1] = 3;
  EXPECT(is_written(xs_root(parser), TABLE(ROW("a", "<zip>0000002</zip><zip>0000003</zip>"))));
}

/* The writer throws away the structs that it reads back, also in the middle of an item. */
static void a_long_array_with_extras_is_written_in_pieces(void) {
  enum { ITEMS = 3000, ROOM = 1 << 18 };
  static char text[ROOM], memory[1 << 16];
  char *end = text + sprintf(text, "<table " XSI ">");
  for (int i = 0; i < ITEMS; i++)
    end += sprintf(end, "%s<zip>%07d</zip>%s", i % 3 ? "" : "<row><name>a</name>", i,
                   i % 3 == 2 ? "<cost>1</cost></row>" : "");
  sprintf(end, "</table>");
  load(parser, text);
  EXPECT(is_written(xs_root(parser), text));
  xs_writer *writer = xs_writer_new(
      &t_schema, &(xs_writer_options){.on_bytes = take_bytes,
                                      .limits = &(xs_options){.memory = memory, .memory_size = sizeof memory}});
  EXPECT(!xs_write(writer, xs_root(parser)));
  xs_writer_free(writer);
}

static bool ignore(void *user, const xs_error *error) { return user != error; }

static void an_unreadable_item_takes_its_extras_along(void) {
  const char *text = TABLE(ROW("a", MONEY("cost", "EUR", "bad") "<cost>5</cost><cost>6</cost>") "<row/>");
  xs_parser *lenient = xs_parser_new(&t_schema, &(xs_options){.on_error = ignore});
  EXPECT(xs_parse(lenient, text, strlen(text)));
  t_Table *table = (t_Table *)t_as_Table(xs_root(lenient));
  t_Row *rows = table->row.items;
  EXPECT(rows[0].cost.count == 2 && !xs_actual(lenient, rows[0].cost.items, t_id_Row_cost).name);
  EXPECT(xs_is_missing(lenient, &rows[1].base.name, t_id_Named_name));
  rows[1].base.name = xs_str("b");
  EXPECT(!xs_is_missing(lenient, &rows[1].base.name, t_id_Named_name));
  EXPECT(is_written(xs_root(lenient), TABLE(ROW("a", "<cost>5</cost><cost>6</cost>") ROW("b", ""))));
  xs_parser_free(lenient);
}

static void defaults_and_locations_are_written_as_they_were_read(void) {
  const char *text = "<table " XSI
                     " xsi:noNamespaceSchemaLocation=\"t.xsd\">"
                     "<row width=\"20\"><name xsi:schemaLocation=\"urn:a a.xsd\">a</name><bid xsi:nil=\"false\">1</bid>"
                     "<box xsi:type=\"Box\"/></row></table>";
  t_Row *row = load(parser, text)->row.items;
  EXPECT(is_written(xs_root(parser), text) && t_as_Box(xs_actual(parser, &row->box, t_id_Row_box)) == row->box);

  row =
      load(parser, "<table " XSI " xsi:noNamespaceSchemaLocation=\"t.xsd\">" ROW("a", "<box/>") "</table>")->row.items;
  EXPECT(row->base.width == 20 && row->box->size == 1);
  EXPECT(is_written_with((xs_writer_options){.all_defaults = true, .no_namespace_schema_location = ""}, xs_root(parser),
                         TABLE("<row width=\"20\" hidden=\"false\" unit=\"m\"><name>a</name><box size=\"1\"/></row>")));
  row->hidden = true;
  row->box->size = 0;
  EXPECT(
      is_written_with((xs_writer_options){.schema_location = "urn:a a&b.xsd", .no_namespace_schema_location = "u.xsd"},
                      xs_root(parser),
                      "<table " XSI " xsi:schemaLocation=\"urn:a a&amp;b.xsd\" xsi:noNamespaceSchemaLocation=\"u.xsd\">"
                      "<row hidden=\"true\"><name>a</name><box size=\"0\"/></row></table>"));
}

/* A program may keep a struct past its document, and may never set the private member. */
static void stale_and_garbage_handles_mean_nothing(void) {
  const char *bare = TABLE("<row width=\"20\" hidden=\"false\" unit=\"m\"><name>b</name><price>20</price></row>");
  xs_extras stale = load(parser, TABLE(EURO_ROW))->row.items->private_extras;
  t_Row *row = load(parser, TABLE(DOLLAR_ROW))->row.items;
  row->private_extras = row->base.private_extras = stale;
  EXPECT(is_written(xs_root(parser), bare) && !actual_price(row).name);
  for (int byte = 0; byte < 256; byte++) {
    memset(&row->private_extras, byte, sizeof(xs_extras));
    memset(&row->base.private_extras, byte, sizeof(xs_extras));
    EXPECT(is_written(xs_root(parser), bare));
  }

  /* Those of other structs are live, and still fit no field. */
  row = load(parser,
             TABLE(ROW("a", MONEY("price", "EUR", "1") MONEY("cost", "EUR", "2") MONEY("bid", "USD", "1") "<box/>")))
            ->row.items;
  row->box->private_extras = row->private_extras;
  row->private_extras = row->bid.items->private_extras;
  row->bid.items->private_extras = row->box->private_extras;
  EXPECT(is_written(xs_root(parser), TABLE(ROW("a", "<price>1</price><cost>2</cost><bid>1</bid><box size=\"1\"/>"))));
}

static void ids_follow_their_structs(void) {
  t_Table *table = load(parser, TABLE("<row id='a'><name>a</name></row><row id='b'><name>b</name></row>"));
  EXPECT(t_as_Row(xs_find_id(parser, xs_str("a"))) == &table->row.items[0]);
  qsort(table->row.items, table->row.count, sizeof(t_Row), by_name_backwards);
  EXPECT(t_as_Row(xs_find_id(parser, xs_str("a"))) == &table->row.items[1]);
  EXPECT(xs_find_id(parser, xs_str("b")).id == t_id_Table_row && !xs_find_id(parser, xs_str("#")).name);
}

int main(void) {
  parser = xs_parser_new(&t_schema, NULL);
  extras_move_with_their_struct();
  a_source_lends_its_extras();
  edits_win();
  bare_arrays_are_never_guessed_at();
  a_long_array_with_extras_is_written_in_pieces();
  an_unreadable_item_takes_its_extras_along();
  defaults_and_locations_are_written_as_they_were_read();
  stale_and_garbage_handles_mean_nothing();
  ids_follow_their_structs();
  xs_parser_free(parser);
}
