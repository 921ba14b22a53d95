// Expat: events with namespaces. It checks well-formedness only.
#include <expat.h>

#include <cstdlib>

#include "tasks/doubles.h"

namespace {

class Expat final : public Contender {
 public:
  ~Expat() override { XML_ParserFree(parser_); }

  bool parse(std::string_view document) override {
    counts_ = {};
    XML_ParserReset(parser_, "UTF-8");
    XML_SetHashSalt(parser_, 1); // spares it a system call for each document
    XML_SetUserData(parser_, &counts_);
    XML_SetElementHandler(parser_, on_start, [](void *, const XML_Char *) {});
    XML_SetCharacterDataHandler(parser_, [](void *, const XML_Char *, int) {});
    // One call is its fastest way, since it counts lines after each piece.
    return XML_Parse(parser_, document.data(), static_cast<int>(document.size()), XML_TRUE) == XML_STATUS_OK;
  }

  std::optional<Counts> counts() const override { return counts_; }

 private:
  static void on_start(void *user, const XML_Char *, const XML_Char **names_and_values) {
    Counts &counts = *static_cast<Counts *>(user);
    counts.elements++;
    for (; *names_and_values; names_and_values += 2) counts.attributes++;
  }

  XML_Parser parser_ = XML_ParserCreateNS("UTF-8", '|');
  Counts counts_;
};

// The text of each <d> goes through strtod into an array that keeps its memory.
class ExpatDoubles final : public DoublesTask {
 public:
  ExpatDoubles(const Setup &setup, std::string_view document) : DoublesTask(setup), document_(document) {}
  ~ExpatDoubles() override { XML_ParserFree(parser_); }

  std::size_t bytes() const override { return document_.size(); }

 private:
  std::span<const double> read() override {
    numbers_.clear();
    XML_ParserReset(parser_, "UTF-8");
    XML_SetUserData(parser_, this);
    XML_SetElementHandler(parser_, on_start, on_end);
    XML_SetCharacterDataHandler(parser_, on_text);
    if (XML_Parse(parser_, document_.data(), static_cast<int>(document_.size()), XML_TRUE) != XML_STATUS_OK) return {};
    return numbers_;
  }

  static ExpatDoubles &self(void *user) { return *static_cast<ExpatDoubles *>(user); }
  static void on_start(void *user, const XML_Char *, const XML_Char **) { self(user).text_.clear(); }

  static void on_text(void *user, const XML_Char *text, int size) {
    self(user).text_.append(text, static_cast<std::size_t>(size));
  }

  static void on_end(void *user, const XML_Char *name) {
    if (std::string_view(name) == "d") self(user).numbers_.push_back(std::strtod(self(user).text_.c_str(), nullptr));
  }

  std::string_view document_;
  XML_Parser parser_ = XML_ParserCreate("UTF-8"); // without namespaces, which is quicker
  std::string text_;
  std::vector<double> numbers_;
};

const Driver driver("expat", make<Expat>);
const TaskDriver doubles("doubles-expat", make_task<ExpatDoubles>);

} // namespace
