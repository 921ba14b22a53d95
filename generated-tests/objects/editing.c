/* What the calls that edit promise. It runs beside order.xml, and includes two parsers that have defaults. */
#include <string.h>

#include "allocator.h"
#include "invoice.h"
#include "program.h"
#include "shop.h"

static char text[1 << 16];

/* The document's XML, or the rule of its refusal. */
static const char *written(xs_any root, xs_writer_options options) {
  xs_writer *writer = xs_writer_new(&shop_schema, &options);
  const xs_error *error = xs_write(writer, root);
  xs_bytes bytes = xs_written(writer);
  xs_string_copy(error ? xs_str(xs_error_rule(error)) : (xs_string){(const char *)bytes.data, bytes.size}, text,
                 sizeof text);
  xs_writer_free(writer);
  return text;
}

static bool writes(const xs_document *document, const char *part) {
  return strstr(written(xs_document_root(document), (xs_writer_options){0}), part) != NULL;
}

static xs_document *read_order(void) {
  xs_parser *parser = xs_parser_new(&shop_schema, NULL);
  EXPECT(!xs_parse_file(parser, "order.xml"));
  xs_document *document = xs_detach(parser);
  xs_parser_free(parser);
  return document;
}

static shop_Order *order_of(const xs_document *document) { return shop_edit_Order(xs_document_root(document)); }

static void expect_defaults(const shop_Server *server) {
  EXPECT(server->port == 8080 && server->tls && xs_string_is(server->version, "2") &&
         server->state == shop_State_on_hold);
  EXPECT(xs_string_is(server->limit.token, "none") && xs_string_is(server->host, "localhost") && !server->proxy.data);
  EXPECT(xs_decimal_compare(server->fee.value, xs_decimal_make(5, 1)) == 0 &&
         xs_string_is(server->fee.currency, "EUR"));
}

static void test_defaults(void) {
  shop_Server server = shop_default_Server();
  xs_any root = shop_any_Server(shop_id_server, &server);
  expect_defaults(&server);
  EXPECT(strstr(written(root, (xs_writer_options){0}),
                "<server xmlns=\"urn:shop\" version=\"2\"><host>localhost</host><fee>0.50</fee>"));
  EXPECT(strstr(written(root, (xs_writer_options){.all_defaults = true}),
                "port=\"8080\" tls=\"true\" version=\"2\" state=\"on hold\" retries=\"1 2 4\" limit=\"none\""));
  server.tls = false;
  server.retries = (shop_Sizes){0};
  EXPECT(strstr(written(root, (xs_writer_options){0}), " tls=\"false\" version=\"2\" retries=\"\">"));

  xs_document *document = xs_document_new(&shop_schema, shop_id_order, NULL);
  shop_Order *order = order_of(document);
  expect_defaults(XS_ENSURE(document, order->mirror));
  expect_defaults(shop_new_Server(document));
  EXPECT(order->mirror->retries.count == 3 && order->mirror->retries.items[2] == 4);
  order->mirror->port = 1;
  EXPECT(XS_ENSURE(document, order->mirror)->port == 1);
  shop_Line *line = XS_APPEND(document, order->line);
  EXPECT(line->count == 1 && xs_string_is(line->price.currency, "EUR") && XS_ENSURE(document, line->part)->count == 1);
  xs_document_free(document);

  /* The second parser's structs have their defaults too, but only in a document of their own schema. */
  struct {
    invoice_Invoice *items;
    size_t count;
  } bills = {0};
  xs_document *pool = xs_document_new(&shop_schema, 0, NULL), *own = xs_document_new(&invoice_schema, 0, NULL);
  EXPECT(!xs_document_root(pool).name && !XS_APPEND(pool, bills) && XS_APPEND(own, bills)->private_extras.private_mark);
  xs_document_free(pool);
  xs_document_free(own);
}

static void test_reaching_values(void) {
  xs_document *document = read_order();
  const shop_OrderId *id = &order_of(document)->id;
  EXPECT(xs_string_is(*shop_OrderId_value(id), "A-17") && *shop_OrderId_has_revision(id) &&
         *shop_OrderId_revision(id) == 3);
  *shop_OrderId_scheme(&order_of(document)->id) = xs_str("theirs");
  EXPECT(writes(document, "<id revision=\"3\" scheme=\"theirs\">A-17</id>"));
  EXPECT(shop_State_from_text(xs_str(" on hold\n")) == shop_State_on_hold);
  EXPECT(!shop_State_from_text(xs_str("Open")) && !shop_State_from_text(xs_str(NULL)));
  xs_document_free(document);
}

static bool has_sizes(shop_Sizes sizes, const char *digits) {
  for (size_t i = 0; i < sizes.count && digits[i]; i++)
    if (sizes.items[i] != digits[i] - '0') return false;
  return sizes.count == strlen(digits);
}

static void test_arrays_that_are_copied_or_replaced(void) {
  static const int16_t constant[] = {7, 8, 9};
  xs_document *document = xs_document_new(&shop_schema, 0, NULL);
  shop_Sizes first = {0};
  for (int16_t i = 1; i <= 5; i++) *XS_APPEND(document, first) = i;
  shop_Sizes second = first, third = first;
  *XS_APPEND(document, second) = 6;
  EXPECT(XS_REMOVE(document, second, 0));
  *XS_INSERT(document, third, 0) = 0;
  *XS_APPEND(document, first) = 7;
  EXPECT(has_sizes(first, "123457") && has_sizes(second, "23456") && has_sizes(third, "012345"));

  second = first;
  first.count = 2;
  *XS_APPEND(document, first) = 9;
  EXPECT(has_sizes(first, "129") && has_sizes(second, "123457"));

  first = (shop_Sizes){(int16_t *)constant, 3};
  EXPECT(XS_REMOVE(document, first, 0) && !XS_REMOVE(document, first, 2) && !XS_INSERT(document, first, 3));
  size_t index = 0;
  *XS_INSERT(document, first, index++) = 1;
  *XS_INSERT(document, first, first.count) = 2;
  EXPECT(has_sizes(first, "1892") && index == 1 && !XS_APPEND(NULL, first));
  xs_document_free(document);
}

static void test_appending_takes_linear_memory(void) {
  enum { COUNT = 100000 };
  allocator source = {0};
  xs_options options = {0};
  use_allocator(&options, &source);
  xs_document *document = xs_document_new(&shop_schema, shop_id_order, &options);
  for (int i = 0; i < COUNT; i++) {
    EXPECT(XS_APPEND(document, order_of(document)->note) && XS_APPEND(document, order_of(document)->note));
    EXPECT(XS_REMOVE(document, order_of(document)->note, order_of(document)->note.count - 1));
  }
  EXPECT(order_of(document)->note.count == COUNT && source.live < sizeof(xs_string) * COUNT * 8);
  xs_document_free(document);

  document = xs_document_new(&shop_schema, shop_id_order, &(xs_options){.max_memory = 1 << 16});
  while (XS_APPEND(document, order_of(document)->note)) EXPECT(order_of(document)->note.count < 1 << 12);
  xs_document_free(document);
}

/* False if a call has failed. One whose string is lost goes on. */
static bool build(xs_document *document, const xs_document *other) {
  static const xs_name colour = {{"urn:other", 9}, {"colour", 6}};
  char header[] =
      "<w:Security xmlns:w='urn:w' xmlns:q='urn:q' w:must='q:1'>\n <w:User>me &amp; you</w:User></w:Security>";
  shop_Order *order = order_of(document);
  if (!order) return false;
  *shop_OrderId_value(&order->id) = xs_document_copy(document, xs_str("B-1"));
  *shop_OrderId_scheme(&order->id) = xs_document_copy(document, (xs_string){memset(text, 's', 3000), 3000});
  xs_any element = shop_any_Line(shop_id_Order_line, order_of(other)->line.items);
  const shop_Line *copy = shop_as_Line(xs_document_import(document, element, other));
  shop_Line *line = copy ? XS_APPEND(document, order->line) : NULL;
  if (!line) return false;
  *line = *copy;
  xs_decimal_multiply(&line->price.value, xs_decimal_make(INT64_MAX, 2), xs_decimal_make(1000, 0));
  xs_attribute *attribute = XS_APPEND(document, line->part->any_attributes);
  xs_any *security = XS_APPEND(document, order->any);
  if (!attribute || !security || !XS_ENSURE(document, order->mirror)) return false;
  attribute->name = &colour;
  xs_value_from_text(&attribute->value, XS_STRING, xs_str("blue"));
  const xs_error *error = xs_document_parse_any(document, xs_str(header), security);
  EXPECT(!error || xs_error_code(error) == XS_NO_MEMORY);
  return !error;
}

static void test_each_allocation_failing(void) {
  for (uint64_t failure = 1, lost_strings = 0;; failure++) {
    allocator source = {.first_failure = failure, .last_failure = failure};
    xs_options options = {0};
    use_allocator(&options, &source);
    xs_document *document = xs_document_new(&shop_schema, shop_id_order, &options), *other = read_order();
    bool is_built = build(document, other), has_failed = source.requests >= failure;
    xs_document_free(other);
    if (is_built && writes(document, "memory")) {
      EXPECT(has_failed && ++lost_strings);
    } else if (is_built) {
      EXPECT(strstr(text, "sss\">B-1</id><mirror version=") &&
             writes(document, "<price currency=\"USD\">92233720368547758070.00</price>"));
      EXPECT(writes(document,
                    ":integer\">123456789012345678901234567890123</weight><seal>C0FFEE</seal><kind>o:tea</kind>"));
      EXPECT(writes(document, "<part o:colour=\"blue\"><price>1.00</price>"));
      EXPECT(writes(document,
                    "<w:Security xmlns:w=\"urn:w\" xmlns:q=\"urn:q\" w:must=\"q:1\">\n <w:User>me &amp; "
                    "you</w:User></w:Security>"));
    }
    xs_document_free(document);
    EXPECT(source.live == 0);
    EXPECT(has_failed || (is_built && lost_strings && failure > 10));
    if (!has_failed) return;
  }
}

static void test_bad_pieces_of_xml(void) {
  xs_document *document = read_order();
  xs_any *stamp = order_of(document)->any.items;
  const xs_error *error = xs_document_parse_any(document, xs_str("<a>\n<b></a>"), stamp);
  EXPECT(xs_error_code(error) == XS_MALFORMED && xs_error_line(error) == 2 && writes(document, "<o:stamp"));
  EXPECT(!xs_document_parse_any(document, xs_str("<note xmlns='urn:shop'/>"), stamp) &&
         writes(document, "unexpected-element"));
  xs_document_free(document);
}

static bool keep_line(void *document, const xs_record *record) {
  const shop_Line *copy = shop_as_Line(xs_document_import(document, record->element, NULL));
  *XS_INSERT(document, order_of(document)->line, 0) = *copy;
  return true;
}

static void test_records_are_kept(void) {
  xs_document *document = xs_document_new(&shop_schema, shop_id_order, NULL);
  xs_options options = {.on_record = keep_line, .user = document, .records = (xs_id[]){shop_id_Order_line, 0}};
  xs_parser *parser = xs_parser_new(&shop_schema, &options);
  EXPECT(!xs_parse_file(parser, "order.xml"));
  xs_parser_free(parser);
  *shop_OrderId_value(&order_of(document)->id) = xs_str("");
  EXPECT(writes(document, "<line><price>5</price><count>1</count></line><line xmlns:o=") &&
         writes(document, ":integer\">1234"));
  xs_document_free(document);
}

int main(void) {
  test_defaults();
  test_reaching_values();
  test_arrays_that_are_copied_or_replaced();
  test_appending_takes_linear_memory();
  test_each_allocation_failing();
  test_bad_pieces_of_xml();
  test_records_are_kept();
}
