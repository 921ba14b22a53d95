#include "tree_check.h"

#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace {

std::string_view view(xs_string string) { return {string.data, string.size}; }
std::string_view view(xs_bytes bytes) { return {reinterpret_cast<const char *>(bytes.data), bytes.size}; }

std::string without_space(std::string_view text) {
  std::string kept(text);
  std::erase_if(kept, [](char byte) { return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r'; });
  return kept;
}

pugi::xml_node element_from(pugi::xml_node node) {
  while (node && node.type() != pugi::node_element) node = node.next_sibling();
  return node;
}

bool same(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

// Zones and fractions of seconds have several spellings, and are left out.
template <typename Time>
bool starts_alike(Time time, std::size_t (*spell)(Time, char *, std::size_t), const std::string &text,
                  std::size_t size) {
  char spelled[64];
  return std::string_view(spelled, spell(time, spelled, sizeof spelled)).substr(0, size) ==
         without_space(text).substr(0, size);
}

bool agrees(const xs_value &value, const std::string &text) {
  switch (value.kind) {
    case XS_STRING:
    case XS_URI: return view(value.string) == text || without_space(view(value.string)) == without_space(text);
    case XS_BOOLEAN: return value.boolean == (text.find_first_of("1t") != std::string::npos);
    case XS_INTEGER: return value.integer == std::strtoll(text.c_str(), nullptr, 10);
    case XS_UNSIGNED: return value.unsigned_integer == std::strtoull(text.c_str(), nullptr, 10);
    case XS_DECIMAL: return xs_decimal_to_double(value.decimal) == std::strtod(text.c_str(), nullptr);
    case XS_FLOAT: return same(value.float32, std::strtof(text.c_str(), nullptr));
    case XS_DOUBLE: return same(value.float64, std::strtod(text.c_str(), nullptr));
    case XS_DATE: return starts_alike(value.date, xs_date_to_text, text, sizeof "2000-01-01" - 1);
    case XS_DATE_TIME:
      if (text.find("T24:") != std::string::npos) return value.date_time.hour == 0; // of the next day
      return starts_alike(value.date_time, xs_date_time_to_text, text, sizeof "2000-01-01T00:00:00" - 1);
    case XS_G_YEAR: return value.date.year == std::atoi(text.c_str());
    case XS_HEX_BINARY: return view(value.bytes) == decode_hex(without_space(text));
    case XS_BASE64_BINARY: return view(value.bytes) == decode_base64(text);
    default: return true; // lists, names and the rarer times are not compared
  }
}

} // namespace

void TreeCheck::start(const xs_name &name) {
  if (local_name(next_.name()) != view(name.local)) fail("has another child than " + std::string(view(name.local)));
  open_ = next_;
  next_ = element_from(open_.first_child());
}

void TreeCheck::attribute(const xs_name &name, const xs_value &value) {
  bool written = false; // else it is a default
  for (pugi::xml_attribute attribute : open_.attributes()) {
    std::string_view tag = attribute.name();
    if (local_name(tag) != view(name.local) || (tag.size() > name.local.size) != (name.ns.size > 0)) continue;
    if (agrees(value, attribute.value())) return;
    written = true;
  }
  if (written) fail("has another value in @" + std::string(view(name.local)));
}

void TreeCheck::value(const xs_value &value) {
  std::string text;
  for (pugi::xml_node piece : open_.children()) text += piece.value();
  if (!text.empty() && !agrees(value, text)) fail("has another value: " + text.substr(0, 80));
}

void TreeCheck::end() {
  if (next_) fail("has more children");
  next_ = element_from(open_.next_sibling());
  open_ = open_.parent();
}

void TreeCheck::finish() const {
  if (next_ || open_.parent()) fail("has more content");
}

void TreeCheck::fail(const std::string &what) const {
  throw std::runtime_error("in pugixml's tree, " + open_.path() + " at byte " + std::to_string(open_.offset_debug()) +
                           " " + what);
}
