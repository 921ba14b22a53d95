/* What the option keep_places promises for structs and records. It runs beside order.xml. */
#include <string.h>

#include "allocator.h"
#include "program.h"
#include "shop.h"

static char input[4096];
static size_t input_size;

static bool is_at(xs_place place, uint64_t line, uint64_t column) {
  return place.line == line && place.column == column;
}

static void expect_places(const xs_document *document) {
  const shop_Order *order = shop_as_Order(xs_document_root(document));
  const shop_Line *line = order->line.items;
  EXPECT(is_at(xs_place_of(document, order), 1, 1) && is_at(xs_place_of(document, &order->state), 1, 1));
  EXPECT(is_at(xs_place_of(document, &order->id), 3, 3) && is_at(xs_place_of(document, &order->id.base), 3, 3));
  EXPECT(is_at(xs_place_of(document, shop_OrderId_scheme(&order->id)), 3, 3));
  EXPECT(is_at(xs_place_of(document, &order->due), 4, 3) && is_at(xs_place_of(document, &order->note.items[2]), 6, 29));
  EXPECT(is_at(xs_place_of(document, line), 7, 3) && is_at(xs_place_of(document, &line->price), 8, 5));
  EXPECT(is_at(xs_place_of(document, &line->price.value), 8, 5) && is_at(xs_place_of(document, &line->weight), 10, 5));
  EXPECT(is_at(xs_place_of(document, line->part), 15, 5) && is_at(xs_place_of(document, &line->part->count), 17, 7));
  EXPECT(is_at(xs_place_of(document, &line[1].count), 22, 5) && is_at(xs_place_of(document, order->any.items), 24, 3));
  EXPECT(is_at(xs_place_of(document, line[1].part), 0, 0) && is_at(xs_place_of(document, &input_size), 0, 0));
}

static void test_any_pieces_and_failing_allocations(void) {
  for (uint64_t failure = 1;; failure++) {
    allocator source = {.first_failure = failure, .last_failure = failure};
    xs_options options = {.keep_places = true};
    use_allocator(&options, &source);
    xs_parser *parser = xs_parser_new(&shop_schema, &options);
    for (size_t i = 0; i < input_size; i++) xs_feed(parser, input + i, 1);
    xs_document *document = xs_finish(parser) ? NULL : xs_detach(parser);
    xs_parser_free(parser);
    bool has_failed = source.requests >= failure;
    source.last_failure = 0;
    if (document || !has_failed) expect_places(document);
    xs_document_free(document);
    EXPECT(source.live == 0);
    if (!has_failed) return;
  }
}

static void test_places_follow_edits(void) {
  xs_parser *parser = xs_parser_new(&shop_schema, &(xs_options){.keep_places = true});
  EXPECT(!xs_parse(parser, input, input_size));
  xs_document *document = xs_detach(parser);
  shop_Order *order = shop_edit_Order(xs_document_root(document));
  shop_Line first = order->line.items[0];
  EXPECT(XS_REMOVE(document, order->line, 0) && XS_REMOVE(document, order->note, 0));
  *XS_INSERT(document, order->note, 2) = xs_str("new");
  EXPECT(is_at(xs_place_of(document, &first), 7, 3) && is_at(xs_place_of(document, order->line.items), 20, 3));
  EXPECT(is_at(xs_place_of(document, &order->line.items->count), 22, 5));
  EXPECT(is_at(xs_place_of(document, order->note.items), 6, 3) &&
         is_at(xs_place_of(document, &order->note.items[2]), 0, 0));
  EXPECT(is_at(xs_place_of(document, XS_APPEND(document, order->line)), 0, 0));
  xs_document_free(document);
  xs_parser_free(parser);
}

static void test_places_change_no_output(void) {
  xs_parser *plain = xs_parser_new(&shop_schema, NULL),
            *placed = xs_parser_new(&shop_schema, &(xs_options){.keep_places = true});
  xs_writer *first = xs_writer_new(&shop_schema, NULL), *second = xs_writer_new(&shop_schema, NULL);
  EXPECT(!xs_parse(plain, input, input_size) && !xs_parse(placed, input, input_size));
  EXPECT(!xs_write(first, xs_root(plain)) && !xs_write(second, xs_root(placed)));
  xs_bytes expected = xs_written(first), found = xs_written(second);
  EXPECT(found.size == expected.size && !memcmp(found.data, expected.data, found.size));
  EXPECT(is_at(xs_parser_place_of(plain, shop_as_Order(xs_root(plain))), 0, 0));
  xs_writer_free(first);
  xs_writer_free(second);
  xs_parser_free(plain);
  xs_parser_free(placed);
}

static bool go_on(void *user, const xs_error *error) { return user || error; }

static void test_after_errors(void) {
  const char *xml =
      "<order xmlns='urn:shop'><id/>\n<line><count>x</count>\n<price>1</price></line>\n<note/><due>soon</due></order>";
  xs_parser *parser = xs_parser_new(&shop_schema, &(xs_options){.keep_places = true, .on_error = go_on});
  EXPECT(xs_parse(parser, xml, strlen(xml)));
  const shop_Order *order = shop_as_Order(xs_root(parser));
  EXPECT(is_at(xs_parser_place_of(parser, &order->line.items->price), 3, 1));
  xs_parser_free(parser);
}

static bool refuse_single(void *calls, const xs_record *record) {
  const shop_Line *line = shop_as_Line(record->element);
  const shop_Order *order = shop_as_Order(xs_record_ancestor(record, shop_id_order));
  uint64_t expected = ++*(int *)calls % 2 ? 7 : 20;
  EXPECT(is_at(record->place, expected, 3) && is_at(xs_parser_place_of(record->parser, &line->count), expected + 2, 5));
  EXPECT(is_at(xs_parser_place_of(record->parser, &order->id), 3, 3));
  return line->count > 1 || (*(int *)calls == 2 && xs_reject(record->parser, "one is too few"));
}

static void test_records(void) {
  int calls = 0;
  xs_options options = {
      .keep_places = true, .on_record = refuse_single, .user = &calls, .records = (xs_id[]){shop_id_Order_line, 0}};
  xs_parser *parser = xs_parser_new(&shop_schema, &options);
  const xs_error *error = xs_parse(parser, input, input_size);
  EXPECT(xs_error_code(error) == XS_INVALID && !strcmp(xs_error_message(error), "one is too few"));
  EXPECT(xs_error_line(error) == 20 && !strcmp(xs_error_path(error), "/order/line[2]"));
  EXPECT(!strncmp(input + xs_error_offset(error), "<line>", 6));
  EXPECT(xs_error_code(xs_parse(parser, input, input_size)) == XS_STOPPED);
  xs_parser_free(parser);
}

int main(void) {
  FILE *file = fopen("order.xml", "rb");
  input_size = fread(input, 1, sizeof input, file);
  fclose(file);
  test_any_pieces_and_failing_allocations();
  test_places_follow_edits();
  test_places_change_no_output();
  test_after_errors();
  test_records();
}
