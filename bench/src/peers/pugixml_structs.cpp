// pugixml, and then a walk that converts its tree into structs, for `orders` and `mesh`. It checks nothing. Strings
// stay in the tree, numbers go through std::from_chars, and the arrays keep their memory between documents.
#include <charconv>
#include <cstdio>
#include <cstring>
#include <pugixml.hpp>
#include <span>
#include <vector>

#include "contender.h"
#include "records.h"
#include "transcript.h"

namespace {

struct Date {
  int year, month, day;
};

struct Address {
  const char *country, *recipient, *street, *city, *region, *postcode;
};

struct Line {
  const char *sku, *product;
  int quantity;
  double price;
  bool has_discount = false, has_due = false;
  int discount = 0;
  Date due{};
};

// A part of the one array that holds all orders' lines, and may still move.
struct Lines {
  const std::vector<Line> *all;
  std::size_t first, count;
};

struct Order {
  unsigned id;
  Date placed;
  bool has_gift, gift;
  const char *customer, *email;
  Address delivery;
  std::optional<Address> invoice;
  const char *note;
  Lines line;
  double total;
};

struct Node {
  int x, y;
  double value;
};

template <typename Number>
Number number(std::string_view text) {
  Number value{};
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

Date date(std::string_view text) {
  return {number<int>(text.substr(0, 4)), number<int>(text.substr(5, 2)), number<int>(text.substr(8, 2))};
}

// Takes an element's children in order, which is quicker than a search for each.
class Children {
 public:
  explicit Children(pugi::xml_node parent) : next_(parent.first_child()) {}

  bool has(const char *name) const { return !std::strcmp(next_.name(), name); }

  pugi::xml_node take() {
    pugi::xml_node taken = next_;
    next_ = next_.next_sibling();
    return taken;
  }

  const char *text() { return take().text().get(); }
  const char *text_if(const char *name) { return has(name) ? text() : nullptr; }

 private:
  pugi::xml_node next_;
};

Address read_address(pugi::xml_node element) {
  Children in(element);
  return {element.attribute("country").value(), in.text(), in.text(), in.text(), in.text_if("region"), in.text()};
}

Line read_line(pugi::xml_node element) {
  Children in(element);
  Line line{element.attribute("sku").value(), in.text(), number<int>(in.text()), number<double>(in.text())};
  if ((line.has_discount = in.has("discount"))) line.discount = number<int>(in.text());
  if ((line.has_due = in.has("due"))) line.due = date(in.text());
  return line;
}

Order read_order(pugi::xml_node element, std::vector<Line> &lines) {
  Children in(element);
  Order order{};
  order.id = number<unsigned>(element.attribute("id").value());
  order.placed = date(element.attribute("placed").value());
  pugi::xml_attribute gift = element.attribute("gift");
  if ((order.has_gift = !gift.empty())) order.gift = gift.as_bool();
  order.customer = in.text();
  order.email = in.text_if("email");
  order.delivery = read_address(in.take());
  if (in.has("invoice")) order.invoice = read_address(in.take());
  order.note = in.text_if("note");
  order.line = {&lines, lines.size(), 0};
  for (; in.has("line"); order.line.count++) lines.push_back(read_line(in.take()));
  order.total = number<double>(in.text());
  return order;
}

Node read_node(pugi::xml_node element) {
  Children in(element);
  return {number<int>(in.text()), number<int>(in.text()), number<double>(in.text())};
}

// Puts the structs into a Transcript, for the check.
struct Writer {
  Transcript out;

  template <typename Field>
  void add(const char *name, const Field &field) {
    if constexpr (std::is_pointer_v<Field>) {
      if (!field) return;
    }
    out.open(name);
    put(field);
  }

  template <typename Field>
  void add(const char *name, const std::optional<Field> &field) {
    if (field) add(name, *field);
  }

  void add(const char *name, const Lines &lines) {
    for (const Line &line : std::span(*lines.all).subspan(lines.first, lines.count)) add(name, line);
  }

  void put(const char *text) { out.text(text); }
  void put(Scalar auto value) { out.value(value); }
  void put(const RecordFor<Writer> auto &record) { add_fields(*this, record); }

  void put(Date value) {
    char text[40];
    std::snprintf(text, sizeof text, "%04d-%02d-%02d", value.year, value.month, value.day);
    out.text(text);
  }
};

class PugixmlStructs final : public Contender {
 public:
  explicit PugixmlStructs(const Setup &setup) : workload_(setup.workload) {}

  bool parse(std::string_view document) override {
    // Embedded text spares a node for each value.
    constexpr unsigned options = pugi::parse_default | pugi::parse_embed_pcdata;
    if (!tree_.load_buffer(document.data(), document.size(), options, pugi::encoding_utf8)) return false;
    orders_.clear();
    lines_.clear();
    nodes_.clear();
    if (workload_ == "orders") {
      for (pugi::xml_node record : tree_.document_element()) orders_.push_back(read_order(record, lines_));
    } else {
      for (pugi::xml_node record : tree_.document_element()) nodes_.push_back(read_node(record));
    }
    return true;
  }

  std::optional<std::string> values() const override {
    Writer writer;
    writer.out.open(workload_);
    for (const Order &order : orders_) writer.add("order", order);
    for (const Node &node : nodes_) writer.add("node", node);
    return writer.out.str();
  }

 private:
  std::string workload_;
  pugi::xml_document tree_;
  std::vector<Order> orders_;
  std::vector<Line> lines_;
  std::vector<Node> nodes_;
};

const Driver driver("pugixml-structs", make<PugixmlStructs>);

} // namespace
