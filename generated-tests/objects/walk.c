/* The twin of walk.cpp: `walk` is the function whose instructions are counted. */
#include "program.h"
#include "shop.h"

__attribute__((noinline)) size_t walk(const shop_Order *order, xs_decimal *total) {
  size_t size = shop_OrderId_value(&order->id)->size;
  for (size_t number = 0; number < order->line.count; number++) {
    const shop_Line *line = &order->line.items[number];
    EXPECT(xs_decimal_add(total, line->price.value));
    if (line->price.currency.data) size += line->price.currency.size;
    if (line->part) size += line->part->count;
    for (size_t i = 0; i < line->tag.count; i++) size += line->tag.items[i].size;
  }
  return size;
}

int main(int argc, char **argv) {
  xs_parser *parser = xs_parser_new(&shop_schema, NULL);
  xs_decimal total = {0};
  char text[64];
  EXPECT(!xs_parse_file(parser, argv[argc - 1]));
  size_t size = walk(shop_as_Order(xs_root(parser)), &total);
  xs_decimal_to_text(total, text, sizeof text);
  printf("%zu %s\n", size, text);
  xs_parser_free(parser);
}
