// Xerces-C: SAX2 events, with or without validation against a cached grammar.
#include "xerces.h"

#include <stdexcept>
#include <xercesc/sax2/Attributes.hpp>
#include <xercesc/sax2/XMLReaderFactory.hpp>
#include <xercesc/validators/common/Grammar.hpp>

#include "contender.h"

namespace {

using xercesc::XMLUni;

struct Counter : XercesHandler {
  void startElement(const XMLCh *, const XMLCh *, const XMLCh *, const xercesc::Attributes &attributes) override {
    counts.elements++;
    counts.attributes += attributes.getLength();
  }

  Counts counts;
};

class Xerces final : public Contender {
 public:
  Xerces(const Setup &setup, Validation validation) : validation_(validation) {
    bool validates = validation == Validation::full;
    // These scanners have no code for DTDs, and are the fastest.
    const XMLCh *scanner = validates ? XMLUni::fgSGXMLScanner : XMLUni::fgWFXMLScanner;
    reader_->setProperty(XMLUni::fgXercesScannerName, const_cast<XMLCh *>(scanner));
    for (const XMLCh *feature :
         {XMLUni::fgXercesLoadExternalDTD, XMLUni::fgXercesLoadSchema, XMLUni::fgXercesIdentityConstraintChecking}) {
      reader_->setFeature(feature, false);
    }
    for (const XMLCh *feature :
         {XMLUni::fgXercesSchema, XMLUni::fgSAX2CoreValidation, XMLUni::fgXercesUseCachedGrammarInParse}) {
      reader_->setFeature(feature, validates);
    }
    reader_->setContentHandler(&handler_);
    reader_->setErrorHandler(&handler_);
    // The suite's own schemas import only the files beside them.
    if (validates && !reader_->loadGrammar(setup.schema.c_str(), xercesc::Grammar::SchemaGrammarType, true)) {
      throw std::runtime_error("Xerces cannot read " + setup.schema);
    }
    reader_->setFeature(XMLUni::fgXercesDisableDefaultEntityResolution, true);
  }

  bool parse(std::string_view document) override {
    handler_.counts = {};
    handler_.failed = false;
    reader_->parse(XercesInput(document));
    return !handler_.failed;
  }

  Validation validation() const override { return validation_; }
  std::optional<Counts> counts() const override { return handler_.counts; }

 private:
  XercesLibrary library_;
  Validation validation_;
  Counter handler_;
  std::unique_ptr<xercesc::SAX2XMLReader> reader_{xercesc::XMLReaderFactory::createXMLReader()};
};

const Driver plain("xerces", make<Xerces, Validation::none>), validating("xerces-xsd", make<Xerces, Validation::full>);

} // namespace
