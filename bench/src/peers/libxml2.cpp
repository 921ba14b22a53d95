// libxml2: SAX2 events, with or without streaming XSD validation, so that it builds no tree.
#include <libxml/catalog.h>
#include <libxml/parser.h>
#include <libxml/xmlschemas.h>

#include <stdexcept>

#include "contender.h"

namespace {

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T *)>;

Owned<xmlSchema> read_schema(const Setup &setup) {
  if (!setup.catalog.empty()) xmlLoadCatalog(setup.catalog.c_str());
  Owned<xmlSchemaParserCtxt> reader(xmlSchemaNewParserCtxt(setup.schema.c_str()), xmlSchemaFreeParserCtxt);
  Owned<xmlSchema> schema(xmlSchemaParse(reader.get()), xmlSchemaFree);
  if (!schema) throw std::runtime_error("libxml2 cannot read " + setup.schema);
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
  Libxml2(const Setup &setup, Validation validation) {
    xmlSetExternalEntityLoader(xmlNoNetExternalEntityLoader);
    xmlSAXHandler &handler = *parser_->sax = {};
    handler.initialized = XML_SAX2_MAGIC;
    handler.startElementNs = on_start;
    handler.endElementNs = [](void *, const xmlChar *, const xmlChar *, const xmlChar *) {};
    handler.characters = handler.ignorableWhitespace = handler.cdataBlock = [](void *, const xmlChar *, int) {};
    parser_->_private = &counts_;
    if (validation == Validation::none) return;
    schema_ = read_schema(setup);
    validator_.reset(xmlSchemaNewValidCtxt(schema_.get()));
    xmlSchemaSetValidStructuredErrors(
        validator_.get(), [](void *, auto) {}, nullptr);
  }

  bool parse(std::string_view document) override {
    counts_ = {};
    if (!validator_) return read(document);
    xmlSchemaSAXPlugPtr plug = xmlSchemaSAXPlug(validator_.get(), &parser_->sax, &parser_->userData);
    if (!plug) throw std::runtime_error("libxml2 cannot start to validate");
    bool valid = read(document) && xmlSchemaIsValid(validator_.get()) == 1;
    xmlSchemaSAXUnplug(plug);
    return valid;
  }

  Validation validation() const override { return validator_ ? Validation::full : Validation::none; }
  std::optional<Counts> counts() const override { return counts_; }

 private:
  bool read(std::string_view document) {
    xmlCtxtReadIO(parser_.get(), read_piece, nullptr, &document, nullptr, nullptr, XML_PARSE_NONET | XML_PARSE_NOENT);
    return parser_->wellFormed && parser_->nsWellFormed;
  }

  static void on_start(void *parser, const xmlChar *, const xmlChar *, const xmlChar *, int, const xmlChar **,
                       int attribute_count, int, const xmlChar **) {
    Counts &counts = *static_cast<Counts *>(static_cast<xmlParserCtxt *>(parser)->_private);
    counts.elements++;
    counts.attributes += static_cast<std::size_t>(attribute_count);
  }

  Owned<xmlSchema> schema_{nullptr, xmlSchemaFree};
  Owned<xmlSchemaValidCtxt> validator_{nullptr, xmlSchemaFreeValidCtxt};
  Owned<xmlParserCtxt> parser_{xmlNewParserCtxt(), xmlFreeParserCtxt};
  Counts counts_;
};

const Driver plain("libxml2", make<Libxml2, Validation::none>),
    validating("libxml2-xsd", make<Libxml2, Validation::full>);

} // namespace
