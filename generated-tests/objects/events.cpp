/* Events in a lambda, with their places. It runs beside order.xml. */
#include <sstream>

#include "program.h"
#include "shop.hpp"

int main() {
  xs_options options{};
  options.keep_places = true;
  std::ostringstream seen;
  auto note = [&](const xs_event &event) {
    if (event.id == shop_id_Order_note)
      seen << event.kind << '@' << event.place.line << ':' << event.place.column << ' ';
  };
  xscream::for_each_event(shop::schema, "order.xml", note, options);
  EXPECT(seen.str() == "1@5:3 3@5:3 2@5:3 1@6:3 3@6:3 2@6:3 1@6:29 3@6:29 2@6:29 ");

  auto refuse_two = [](const xs_event &event) {
    bool is_two = event.kind == XS_END && event.id == shop_id_Line_count && event.value.integer == 2;
    return !is_two || xs_reject(event.parser, "100%s not two");
  };
  xscream::error refused = xscream::try_for_each_event(shop::schema, "order.xml", refuse_two, options).error();
  EXPECT(refused.what() == std::string("order.xml:17:7: 100%s not two") && refused.rule() == "rejected");
  EXPECT(refused.code() == XS_INVALID && refused.path() == "/order/line[1]/part/count");

  refused = xscream::try_for_each_event(shop::schema, "order.xml", refuse_two).error();
  EXPECT(refused.what() == std::string("order.xml: 100%s not two") && refused.path().empty());

  int calls = 0;
  try {
    xscream::for_each_event(shop::schema, "order.xml", [&](const xs_event &) { throw ++calls; });
  } catch (int thrown) {
    return thrown == 1 && calls == 1 ? 0 : 1;
  }
  return 1;
}
