#include "reference.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <initializer_list>
#include <map>
#include <stdexcept>

#include "transcript.h"

namespace {

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

// In the seven schemas, a name is enough to tell these types.
bool is_mixed(std::string_view name) { return is_one_of(name, {"title", "p"}); }
bool is_date_time(std::string_view name) { return is_one_of(name, {"time", "Instant"}); }
bool is_decimal_or_double(std::string_view name) {
  return is_one_of(name, {"price", "total", "Fixed", "Source", "Owed", "Rate", "value", "d", "volume", "@lat", "@lon",
                          "@ele", "@speed", "@course", "@hdop"});
}

bool is_declaration(pugi::xml_attribute attribute) { return std::string_view(attribute.name()).starts_with("xmlns"); }

std::string without_trailing_zeros(std::string date_time) {
  std::size_t point = date_time.find('.');
  if (point == std::string::npos) return date_time;
  std::size_t end = std::min(date_time.find_first_of("Z+-", point), date_time.size());
  std::size_t last = date_time.find_last_not_of('0', end - 1), kept = last == point ? point : last + 1;
  return date_time.erase(kept, end - kept);
}

void add_value(Transcript &out, std::string_view name, const std::string &text) {
  if (is_decimal_or_double(name)) return out.value(std::strtod(text.c_str(), nullptr));
  if (is_date_time(name)) return out.text(without_trailing_zeros(text));
  if (is_one_of(name, {"@placed", "due"})) return out.text(text.substr(0, text.find('Z'))); // gSOAP adds a zone
  if (name == "data") return out.text(decode_base64(text));
  if (name == "digest") return out.text(decode_hex(text));
  out.text(text);
}

void add_attributes(Transcript &out, pugi::xml_node element) {
  std::map<std::string, std::string> sorted;
  for (pugi::xml_attribute attribute : element.attributes()) {
    if (!is_declaration(attribute)) sorted[std::string("@") + attribute.name()] = attribute.value();
  }
  for (const auto &[name, text] : sorted) {
    out.open(name);
    add_value(out, name, text);
  }
}

void add_element(Transcript &out, pugi::xml_node element) {
  std::string_view name = local_name(element.name());
  out.open(name);
  add_attributes(out, element);
  bool mixed = is_mixed(name), leaf = true;
  std::string text;
  for (pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element) {
      leaf = false;
      add_element(out, child);
      if (mixed) out.close();
    } else if (mixed) {
      out.text(child.value());
    } else {
      text += child.value();
    }
  }
  if (leaf) add_value(out, name, text);
}

} // namespace

Counts count_tree(pugi::xml_node element) {
  Counts counts{.elements = 1};
  for (pugi::xml_attribute attribute : element.attributes()) counts.attributes += !is_declaration(attribute);
  for (pugi::xml_node child : element.children()) {
    if (child.type() != pugi::node_element) continue;
    Counts below = count_tree(child);
    counts.elements += below.elements;
    counts.attributes += below.attributes;
  }
  return counts;
}

std::string_view local_name(std::string_view name) { return name.substr(name.find(':') + 1); }

std::string decode_base64(std::string_view text) {
  static constexpr auto values = [] {
    std::array<int, 256> table{};
    table.fill(-1);
    std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (int value = 0; unsigned char symbol : alphabet) table[symbol] = value++;
    return table;
  }();
  std::string bytes;
  unsigned bits = 0, count = 0;
  for (unsigned char symbol : text) {
    if (values[symbol] < 0) continue;
    bits = bits << 6 | static_cast<unsigned>(values[symbol]);
    count += 6;
    if (count >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

std::string decode_hex(const std::string &text) {
  std::string bytes;
  for (std::size_t i = 0; i < text.size(); i += 2)
    bytes += static_cast<char>(std::stoi(text.substr(i, 2), nullptr, 16));
  return bytes;
}

Reference::Reference(std::string_view document) {
  pugi::xml_parse_result result =
      tree_.load_buffer(document.data(), document.size(), pugi::parse_default | pugi::parse_ws_pcdata);
  if (!result) throw std::runtime_error(std::string("no reference: ") + result.description());
  counts_ = count_tree(root());
}

const std::string &Reference::values() {
  if (values_.empty()) {
    Transcript transcript;
    add_element(transcript, root());
    values_ = transcript.str();
  }
  return values_;
}
