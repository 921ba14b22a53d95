// What the two peers that use Xerces-C share.
#ifndef BENCH_XERCES_H
#define BENCH_XERCES_H

#include <string_view>
#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/util/PlatformUtils.hpp>

struct XercesLibrary {
  XercesLibrary() { xercesc::XMLPlatformUtils::Initialize(); }
  ~XercesLibrary() { xercesc::XMLPlatformUtils::Terminate(); }
};

struct XercesHandler : xercesc::DefaultHandler {
  void error(const xercesc::SAXParseException &) override { failed = true; }
  void fatalError(const xercesc::SAXParseException &) override { failed = true; }

  bool failed = false;
};

struct XercesInput : xercesc::MemBufInputSource {
  explicit XercesInput(std::string_view document)
      : MemBufInputSource(reinterpret_cast<const XMLByte *>(document.data()), document.size(), u"input") {
    setCopyBufToStream(false);
  }
};

#endif
