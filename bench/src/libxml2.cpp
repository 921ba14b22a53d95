// libxml2: SAX2 events with streaming XSD validation, so that it builds no tree.
#include <libxml/parser.h>
#include <libxml/xmlschemas.h>

#include <stdexcept>

#include "contender.h"

namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T *)>;

Owned<xmlSchema> read_schema(const std::filesystem::path &path) {
  xmlSetExternalEntityLoader(xmlNoNetExternalEntityLoader);
  Owned<xmlSchemaParserCtxt> reader(xmlSchemaNewParserCtxt(path.c_str()), xmlSchemaFreeParserCtxt);
  Owned<xmlSchema> schema(xmlSchemaParse(reader.get()), xmlSchemaFree);
  if (!schema) throw std::runtime_error("libxml2 cannot read " + path.string());
  return schema;
}

int read_piece(void *input, char *buffer, int room) {
  std::string_view &rest = *static_cast<std::string_view *>(input);
  std::size_t size = rest.copy(buffer, static_cast<std::size_t>(room));
  rest.remove_prefix(size);
  return static_cast<int>(size);
}

class Libxml2 final : public Contender {
 public:
  explicit Libxml2(const std::filesystem::path &schema) : schema_(read_schema(schema)) {
    xmlSAXHandler &handler = *parser_->sax = {};
    handler.initialized = XML_SAX2_MAGIC;
    handler.startElementNs = on_start;
    handler.endElementNs = [](void *, const xmlChar *, const xmlChar *, const xmlChar *) {};
    handler.characters = handler.ignorableWhitespace = handler.cdataBlock = [](void *, const xmlChar *, int) {};
    parser_->_private = &counts_;
    xmlSchemaSetValidStructuredErrors(
        validator_.get(), [](void *, auto) {}, nullptr);
  }

  bool parse(std::string_view document) override {
    counts_ = {};
    xmlSchemaSAXPlugPtr plug = xmlSchemaSAXPlug(validator_.get(), &parser_->sax, &parser_->userData);
    if (!plug) throw std::runtime_error("libxml2 cannot start to validate");
    xmlCtxtReadIO(parser_.get(), read_piece, nullptr, &document, nullptr, nullptr, XML_PARSE_NONET | XML_PARSE_NOENT);
    bool valid = xmlSchemaIsValid(validator_.get()) == 1;
    xmlSchemaSAXUnplug(plug);
    return valid && parser_->wellFormed && parser_->nsWellFormed;
  }

  bool validates() const override { return true; }
  std::optional<Counts> counts() const override { return counts_; }

 private:
  static void on_start(void *parser, const xmlChar *, const xmlChar *, const xmlChar *, int, const xmlChar **,
                       int attribute_count, int, const xmlChar **) {
    Counts &counts = *static_cast<Counts *>(static_cast<xmlParserCtxt *>(parser)->_private);
    counts.elements++;
    counts.attributes += static_cast<std::size_t>(attribute_count);
  }

  Owned<xmlSchema> schema_;
  Owned<xmlSchemaValidCtxt> validator_{xmlSchemaNewValidCtxt(schema_.get()), xmlSchemaFreeValidCtxt};
  Owned<xmlParserCtxt> parser_{xmlNewParserCtxt(), xmlFreeParserCtxt};
  Counts counts_;
};

} // namespace

std::unique_ptr<Contender> make_libxml2(const std::filesystem::path &schema) {
  return std::make_unique<Libxml2>(schema);
}
