// Expat: events with namespaces. It checks well-formedness only.
#include <expat.h>

#include "contender.h"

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

const Driver driver("expat", make<Expat>);

} // namespace
