/* A writer with on_error reports each bad line of a long order once, and lets no bytes go after the first. */
#include <string.h>

#include "program.h"
#include "shop.h"

enum { LINES = 3000, EVERY = 97, FAULTS = 7 };

typedef struct outcome {
  size_t errors, bytes, bytes_at_first_error, stop_at;
} outcome;

static const struct {
  const char *rule, *step;
} expected[FAULTS] = {{"type", "/kind"},           {"unexpected-attribute", ""},
                      {"encoding", "/tag[2]"},     {"character", "/price/@currency"},
                      {"has-flag", "/weight"},     {"struct", "/tag[1]"},
                      {"encoding", "/part/tag[1]"}};

static void spoil(xs_document *document, shop_Line *line, size_t fault) {
  static const xs_name unqualified = {{"", 0}, {"size", 4}}, foreign = {{"urn:other", 9}, {"a", 1}};
  if (fault == 0) line->has_kind = xs_name_from_text(&line->kind, xs_str("a")), line->kind.local = xs_str("1");
  if (fault == 1 || fault == 3)
    *XS_APPEND(document, line->any_attributes) =
        (xs_attribute){0, fault == 1 ? &unqualified : &foreign, {.kind = XS_BOOLEAN}};
  if (fault == 2)
    *XS_APPEND(document, line->tag) = xs_str("fine"), *XS_APPEND(document, line->tag) = xs_str("M\xFCller");
  if (fault == 3) line->price.currency = xs_str("\1");
  if (fault == 4) line->weight = xs_decimal_make(1, 0);
  if (fault == 5) EXPECT(XS_APPEND(document, line->tag));
  if (fault == 6) *XS_APPEND(document, XS_ENSURE(document, line->part)->tag) = xs_str("\xFF");
}

static bool take_bytes(void *user, const void *data, size_t size) {
  ((outcome *)user)->bytes += size;
  return data != NULL;
}

static bool check_error(void *user, const xs_error *error) {
  outcome *seen = user;
  char path[64];
  if (xs_error_code(error) == XS_LIMIT) return true;
  if (!seen->errors) seen->bytes_at_first_error = seen->bytes;
  size_t fault = ++seen->errors % FAULTS;
  snprintf(path, sizeof path, "/order/line[%zu]%s", seen->errors * EVERY + 1, expected[fault].step);
  if (strcmp(xs_error_rule(error), expected[fault].rule) != 0 ||
      strncmp(xs_error_path(error), path, strlen(path)) != 0) {
    xs_error_print(stderr, path, error);
    exit(1);
  }
  EXPECT(xs_error_line(error) == 0);
  return seen->errors != seen->stop_at;
}

static void check_writer(const xs_document *document, xs_format format) {
  xs_any root = xs_document_root(document);
  shop_Order head = *shop_as_Order(root);
  outcome seen = {0};
  xs_writer_options options = {.format = format, .on_bytes = take_bytes, .on_error = check_error, .user = &seen};
  xs_writer *writer = xs_writer_new(&shop_schema, &options);
  const xs_error *error = xs_write(writer, root);
  EXPECT(error && !strcmp(xs_error_rule(error), expected[1].rule) && xs_error_line(error) == 0);
  EXPECT(seen.errors == LINES / EVERY && seen.bytes == seen.bytes_at_first_error);

  seen = (outcome){.stop_at = 5};
  EXPECT(xs_error_code(xs_write(writer, root)) == XS_STOPPED && seen.errors == 5);

  seen = (outcome){0};
  head.line.count = 0;
  xs_write_begin(writer, shop_any_Order(shop_id_order, &head), shop_id_Order_line);
  for (size_t i = 0; i < LINES; i++) {
    EXPECT(!xs_write(writer, shop_any_Line(shop_id_Order_line, &head.line.items[i])));
    EXPECT(seen.errors == i / EVERY);
  }
  EXPECT(xs_write_end(writer));

  seen = (outcome){0};
  EXPECT(!xs_write(writer, shop_any_Order(shop_id_order, &head)) && seen.bytes && !seen.errors);
  xs_writer_free(writer);

  options.limits = &(xs_options){.max_errors = 9};
  writer = xs_writer_new(&shop_schema, &options);
  EXPECT(xs_error_code(xs_write(writer, root)) == XS_LIMIT && seen.errors == 9);
  xs_writer_free(writer);
}

static bool count_error(void *count, const xs_error *error) { return error && ++*(int *)count; }

/* Binary XML goes on after what the schema forbids, and ends at a field that cannot be written at all. */
static void check_binary(const xs_document *document) {
  int count = 0;
  xs_writer *writer =
      xs_writer_new(&shop_schema, &(xs_writer_options){.format = XS_BINARY, .on_error = count_error, .user = &count});
  EXPECT(!strcmp(xs_error_rule(xs_write(writer, xs_document_root(document))), expected[2].rule));
  EXPECT(count == 2 && !xs_written(writer).data);
  xs_writer_free(writer);
}

int main(void) {
  xs_document *document = xs_document_new(&shop_schema, shop_id_order, NULL);
  shop_Order *order = shop_edit_Order(xs_document_root(document));
  *shop_OrderId_value(&order->id) = xs_str("A");
  for (size_t i = 0; i < LINES; i++) {
    shop_Line *line = XS_APPEND(document, order->line);
    if (i && i % EVERY == 0) spoil(document, line, i / EVERY % FAULTS);
  }
  check_writer(document, XS_COMPACT);
  check_writer(document, XS_INDENTED);
  check_binary(document);
  xs_document_free(document);
}
