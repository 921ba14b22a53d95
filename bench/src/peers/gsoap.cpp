// gSOAP, for `orders` and `mesh`: C structs, in strict mode. It checks structure and bounds, but not every facet.
#include <stdsoap2.h>

#include <stdexcept>

#include "orders.nsmap"
#include "reference.h"

extern "C" {
#include "soapH.h"
}

namespace {

int read(soap *context, _orders__orders *root) { return soap_read__orders__orders(context, root); }
int read(soap *context, _mesh__mesh *root) { return soap_read__mesh__mesh(context, root); }
int write(soap *context, const _orders__orders *root) { return soap_write__orders__orders(context, root); }
int write(soap *context, const _mesh__mesh *root) { return soap_write__mesh__mesh(context, root); }

template <typename Root>
class Gsoap final : public Contender {
 public:
  Gsoap() {
    soap_set_namespaces(context_, namespaces);
    context_->maxoccurs = std::size_t{1} << 30;
    context_->frecv = [](soap *context, char *buffer, std::size_t room) {
      std::string_view &rest = *static_cast<std::string_view *>(context->user);
      std::size_t size = rest.copy(buffer, room);
      rest.remove_prefix(size);
      return size;
    };
    context_->fsend = [](soap *context, const char *bytes, std::size_t size) {
      static_cast<std::string *>(context->user)->append(bytes, size);
      return SOAP_OK;
    };
  }

  ~Gsoap() override {
    soap_end(context_);
    soap_free(context_);
  }

  bool parse(std::string_view document) override {
    soap_end(context_);
    context_->user = &document;
    return read(context_, &root_) == SOAP_OK;
  }

  Validation validation() const override { return Validation::partial; }

  std::optional<std::string> values() const override {
    std::string written;
    context_->user = &written;
    if (write(context_, &root_) != SOAP_OK) throw std::runtime_error("gSOAP cannot write its structs");
    return Reference(written).values();
  }

 private:
  soap *context_ = soap_new1(SOAP_XML_STRICT | SOAP_XML_TREE | SOAP_C_UTFSTRING | SOAP_ENC_PLAIN);
  Root root_{};
};

const Driver driver("gsoap", [](const Setup &setup) {
  return setup.workload == "orders" ? make<Gsoap<_orders__orders>>(setup) : make<Gsoap<_mesh__mesh>>(setup);
});

} // namespace
