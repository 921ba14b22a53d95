// CodeSynthesis XSD (C++/Tree), for `orders` and `mesh`: a validated Xerces DOM, and then a typed tree from that.
#include <sstream>
#include <stdexcept>
#include <xercesc/parsers/XercesDOMParser.hpp>
#include <xercesc/validators/common/Grammar.hpp>

#include "mesh.hxx"
#include "orders.hxx"
#include "reference.h"
#include "xerces.h"

namespace {

void write(std::ostream &out, const cxx::orders &root) {
  cxx::orders_(out, root, {}, "UTF-8", xml_schema::flags::dont_initialize);
}
void write(std::ostream &out, const cxx::mesh &root) {
  cxx::mesh_(out, root, {}, "UTF-8", xml_schema::flags::dont_initialize);
}

template <typename Root>
class CodeSynthesis final : public Contender {
 public:
  explicit CodeSynthesis(const Setup &setup) {
    parser_.useScanner(xercesc::XMLUni::fgSGXMLScanner);
    parser_.setLoadExternalDTD(false);
    parser_.setLoadSchema(false);
    parser_.setIdentityConstraintChecking(false);
    parser_.setDoNamespaces(true);
    parser_.setDoSchema(true);
    parser_.setValidationScheme(xercesc::XercesDOMParser::Val_Always);
    parser_.useCachedGrammarInParse(true);
    parser_.setIncludeIgnorableWhitespace(false);
    parser_.setCreateCommentNodes(false);
    parser_.setErrorHandler(&handler_);
    if (!parser_.loadGrammar(setup.schema.c_str(), xercesc::Grammar::SchemaGrammarType, true)) {
      throw std::runtime_error("Xerces cannot read " + setup.schema);
    }
    parser_.setDisableDefaultEntityResolution(true);
  }

  bool parse(std::string_view document) override {
    root_.reset();
    handler_.failed = false;
    parser_.parse(XercesInput(document));
    if (!handler_.failed) root_.emplace(*parser_.getDocument()->getDocumentElement());
    parser_.resetDocumentPool();
    return !handler_.failed;
  }

  Validation validation() const override { return Validation::full; }

  std::optional<std::string> values() const override {
    std::ostringstream written;
    write(written, *root_);
    return Reference(written.str()).values();
  }

 private:
  XercesLibrary library_;
  XercesHandler handler_;
  xercesc::XercesDOMParser parser_;
  std::optional<Root> root_;
};

const Driver driver("xsdcxx", [](const Setup &setup) {
  return setup.workload == "orders" ? make<CodeSynthesis<cxx::orders>>(setup) : make<CodeSynthesis<cxx::mesh>>(setup);
});

} // namespace
