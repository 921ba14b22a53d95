/* What xscream.hpp promises, with exceptions and without. It runs beside order.xml, and writes the file it is given. */
#include <fstream>
#include <sstream>
#include <vector>

#include "program.h"
#include "shop.hpp"

using namespace std::chrono_literals;
using xscream::decimal;
using xscream::value;
using order = xscream::document<shop::Order>;

static_assert(!std::is_copy_constructible_v<order> && std::is_nothrow_move_constructible_v<order>);
static_assert(!std::is_convertible_v<double, decimal> && sizeof(decimal) == 16);

static const char BAD_ORDER[] = "<order xmlns='urn:shop'>\n<id/><due>soon</due></order>";

static bool holds(const std::string &text, const char *part) { return text.find(part) != std::string::npos; }

static xs_options with_places() {
  xs_options options{};
  options.keep_places = true;
  return options;
}

static void test_reading() {
  const order read = xscream::read<shop::Order>("order.xml", with_places());
  EXPECT(value(read->id) == "A-17" && XS_MEMBER(read->id, revision) == 3 &&
         value(XS_MEMBER(read->id, scheme)) == "ours");
  std::string notes;
  for (const auto &note : read->note) notes += value(note);
  EXPECT(notes == "firstzweite Größethird");
  static_assert(std::is_same_v<decltype(*begin(read->line)), const shop::Line &>);

  const shop::Line &line = read->line.items[0];
  int sum = 0;
  for (short size : line.sizes) sum += size;
  for (const auto &attribute : line.any_attributes) sum += int(attribute.value.text.size);
  EXPECT(sum == 9 && read.place_of(line).line == 7 && read.place_of(line.count).line == 9);

  EXPECT(xscream::optional(read->has_due, read->due)->day == 31 && xscream::optional(read->state) == shop_State_open);
  EXPECT(!xscream::optional(read->mirror) && xscream::optional(line.part)->count == 2);
  EXPECT(!xscream::optional(xs_string{}) && !xscream::optional(shop::State()) && xscream::optional(xs_str("")));
  EXPECT(xscream::as<shop::Order>(xs_document_root(read.get())) == &*read);
}

static void test_documents_outlive_their_parser() {
  std::vector<order> kept;
  {
    xscream::parser<shop::Order> parser;
    for (int i = 0; i < 20; i++) {
      std::string text = "<order xmlns='urn:shop'><id>" + std::to_string(i) + "</id></order>";
      std::istringstream stream(text);
      kept.push_back(i % 2 ? parser.read(xscream::xml{text}) : parser.read(stream));
      EXPECT(!parser.try_read(xscream::xml{BAD_ORDER}));
    }
  }
  order moved = std::move(kept[7]);
  EXPECT(!kept[7] && value(moved->id) == "7" && value(kept[18]->id) == "18");
  EXPECT(!xscream::try_to_string(kept[7]) && !kept[7].try_append(moved->note));
}

static void test_failures_as_values() {
  xscream::error bad = xscream::try_read<shop::Order>(xscream::xml{BAD_ORDER}).error();
  EXPECT(bad.code() == XS_INVALID && bad.rule() == "type" && bad.path() == "/order/due" && bad.place().line == 2);
  EXPECT(bad.what() == "2:11: " + bad.message());
  EXPECT(holds(xscream::try_read<shop::Order>(std::string("none.xml")).error().what(), "none.xml: "));
  EXPECT(xscream::try_read<shop::Server>("order.xml").error().rule() == "unknown-root");
  std::ifstream missing("none.xml");
  EXPECT(xscream::try_read<shop::Order>(missing).error().code() == XS_IO);
  EXPECT(order::try_create(shop_id_server).error().rule() == "unknown-root");
  EXPECT(xscream::try_validate(shop::schema, "order.xml") && !xscream::try_validate(shop::schema, "shop.xsd"));
  EXPECT(xscream::try_to_string(order::create()).error().path() == "/order/id");
}

static void test_values() {
  decimal price(1999, 2), total;
  total += price * 3 - decimal(1, 2);
  EXPECT(xscream::to_string(-total) == "-59.96" && total > 59 && total != price && xscream::round(total, 0) == 60);
  EXPECT(xscream::to_string(xscream::divide(total, 7, 3, XS_DOWN)) == "8.565");
  EXPECT(xscream::to_string(decimal(UINT64_MAX, 1)) == "1844674407370955161.5");
  EXPECT(xscream::from_text<decimal>("19.990") == price &&
         xscream::from_text<shop::State>("on hold") == shop_State_on_hold);
  EXPECT(xscream::from_text<int8_t>("-128") == -128 && !xscream::from_text<int8_t>("-129") &&
         !xscream::from_text<uint8_t>("256"));
  std::ostringstream out;
  out << price << ' ' << *xscream::from_text<xs_date>("2027-01-31") << ' ' << xscream::to_string(shop_State_paid);
  EXPECT(out.str() == "19.99 2027-01-31 paid");
}

static void test_chrono() {
  auto at = [](const char *text) { return *xscream::from_text<xs_date_time>(text); };
  auto length = [](const char *text) { return *xscream::from_text<xs_duration>(text); };
  EXPECT(xscream::to_chrono(at("1970-01-01T01:00:01.5+01:00")).time_since_epoch() == 1500ms);
  EXPECT(xscream::to_chrono<std::chrono::minutes>(at("1969-12-31T23:59:59.5")).time_since_epoch() == -1min);
  for (const char *text : {"9999-12-31T23:59:59.999999Z", "1969-07-20T20:17:40.25Z"})
    EXPECT(xscream::to_string(xscream::to_date_time(xscream::to_chrono(at(text)))) == text);
  EXPECT(!xscream::try_to_chrono<std::chrono::nanoseconds>(at("9999-12-31T00:00:00")));
  EXPECT(xscream::to_date(xscream::to_chrono(*xscream::from_text<xs_date>("2024-02-28")) + 47h).day == 29);
  EXPECT(xscream::to_chrono(*xscream::from_text<xs_time>("01:30:00")) == 90min);
  EXPECT(xscream::to_chrono(length("-P1DT0.25S")) == -24h - 250ms && !xscream::try_to_chrono(length("P1M")));
  EXPECT(xscream::to_string(xscream::to_duration(-90min - 1ms)) == "-PT1H30M0.001S");
}

static void test_editing(const char *path) {
  order made = order::create();
  made.set(made->id, std::string("B-1"));
  made.set(made->state, "paid");
  EXPECT(!made.try_set(made->has_due, made->due, "2027-02-30") && !made->has_due);
  made.set(made->has_due, made->due, "2027-02-01");
  made.set(made.append(made->note), "b");
  made.set(made.insert(made->note, 0), "a");
  made.remove(made->note, 1);
  EXPECT(made.ensure(made->mirror).port == 8080 && &made.ensure(made->mirror) == made->mirror);
  EXPECT(xscream::defaults<shop::Server>().tls && !made.try_insert(made->note, 2) && !made.try_remove(made->note, 1));
  made->mirror = nullptr;

  shop::Line &line = made.append(made->line);
  made.set(line.price, std::string(40, '7'));
  EXPECT(!made.try_set(line.count, 256) && !made.try_set(line.count, -1) && !made.try_set(line.count, "x") &&
         line.count == 1);
  {
    order other = xscream::read<shop::Order>("order.xml");
    made.copy(made.append(made->line), other->line.items[0], other);
  }
  made.append(made->any) = made.parse_any(std::string("<token xmlns='urn:security'>x</token>"));
  EXPECT(made.try_parse_any("<token>").error().code() == XS_MALFORMED);

  xscream::write(made, path);
  std::string text = xscream::to_string(xscream::read<shop::Order>(path));
  EXPECT(holds(text, "state=\"paid\"><id>B-1</id><due>2027-02-01</due><note>a</note><line>"));
  EXPECT(holds(text, (std::string(40, '7') + "</price>").c_str()) && holds(text, "<tag>green</tag>"));
  EXPECT(holds(text, "<token xmlns=\"urn:security\">x</token>"));
}

static void test_records() {
  decimal total;
  xscream::for_each_record<shop::Line>("order.xml", shop_id_Order_line,
                                       [&](const shop::Line &line) { total += value(line.price) * line.count; });
  EXPECT(total == decimal(6497, 2));

  int calls = 0;
  EXPECT(xscream::try_for_each_record<shop::Line>("order.xml", shop_id_Order_line,
                                                  [&](const auto &) { return ++calls < 1; }) &&
         calls == 1);
  auto refuse_cheap = [](const shop::Line &line, const xs_record &record) {
    return value(line.price) > 10 || xs_reject(record.parser, "too cheap");
  };
  auto refused = xscream::try_for_each_record<shop::Line>("order.xml", shop_id_Order_line, refuse_cheap, with_places());
  EXPECT(refused.error().what() == std::string("order.xml:20:3: too cheap") &&
         refused.error().path() == "/order/line[2]");
  EXPECT(!xscream::try_for_each_record<shop::Server>("order.xml", shop_id_Order_line, [](const auto &) {}));
}

static void test_the_options_keep_their_user() {
  std::string told;
  xs_options options{};
  options.user = &told;
  options.skip_unknown = true;
  options.on_skip = [](void *user, const xs_skipped *skipped) {
    *static_cast<std::string *>(user) += value(skipped->name->local);
    return true;
  };
  options.on_error = [](void *user, const xs_error *error) {
    *static_cast<std::string *>(user) += xs_error_rule(error);
    return true;
  };
  xscream::xml text{"<order xmlns='urn:shop'><id>A</id><new/><due>soon</due></order>"};
  EXPECT(!xscream::try_for_each_record<shop::Line>(
      text, shop_id_Order_line, [](const auto &) {}, options));
  EXPECT(told.rfind("newtype", 0) == 0);
}

#if XS_HAS_EXCEPTIONS
template <class Exception, class Body>
bool throws(Body body) {
  try {
    body();
  } catch (const Exception &) {
    return true;
  }
  return false;
}

struct broken_stream : std::streambuf {
  int_type underflow() override { throw std::logic_error("unplugged"); }
};

/* The sanitizer would find the parser leaked if an exception skipped its frames. */
static void test_exceptions() {
  broken_stream broken;
  std::istream stream(&broken);
  EXPECT(throws<std::logic_error>([&] { xscream::read<shop::Order>(stream); }));
  EXPECT(throws<int>(
      [] { xscream::for_each_record<shop::Line>("order.xml", shop_id_Order_line, [](const auto &) { throw 1; }); }));
  EXPECT(throws<xscream::error>([] { xscream::read<shop::Order>(xscream::xml{BAD_ORDER}); }));
  EXPECT(throws<xscream::error>([] { decimal(INT64_MAX) * INT64_MAX; }));
  EXPECT(throws<xscream::error>([] { xscream::divide(1, 0, 2); }));
  order made = order::create();
  EXPECT(throws<xscream::error>([&] { made.set(made->state, "lost"); }));
  EXPECT(throws<xscream::error>([&] { made.remove(made->note, 0); }));
}
#endif

int main(int, char **argv) {
  test_reading();
  test_documents_outlive_their_parser();
  test_failures_as_values();
  test_values();
  test_chrono();
  test_editing(argv[1]);
  test_records();
  test_the_options_keep_their_user();
#if XS_HAS_EXCEPTIONS
  test_exceptions();
#endif
}
