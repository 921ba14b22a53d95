/* The twin of walk.c: `walk` is the function whose instructions are counted. */
#include "shop.hpp"

extern "C" __attribute__((noinline)) size_t walk(const shop::Order &order, xscream::decimal &total) {
  size_t size = xscream::value(order.id).size();
  for (const auto &line : order.line) {
    total += xscream::value(line.price);
    if (auto currency = xscream::optional(line.price.currency)) size += currency->size();
    if (auto part = xscream::optional(line.part)) size += part->count;
    for (const auto &tag : line.tag) size += xscream::value(tag).size();
  }
  return size;
}

int main(int argc, char **argv) try {
  xscream::decimal total;
  size_t size = walk(*xscream::read<shop::Order>(argv[argc - 1]), total);
  printf("%zu %s\n", size, xscream::to_string(total).c_str());
} catch (const std::exception &) {
  return 1;
}
