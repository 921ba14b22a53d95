// gSOAP, for `orders` and `mesh`: C structs, in strict mode. It checks structure and bounds, but not every facet.
#include <stdsoap2.h>

#include "orders.nsmap"
#include "task.h"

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
    require(write_to(written), "gSOAP cannot write its structs");
    return Reference(written).values();
  }

  bool write_to(std::string &written) const {
    written.clear();
    context_->user = &written;
    return write(context_, &root_) == SOAP_OK;
  }

 private:
  soap *context_ = soap_new1(SOAP_XML_STRICT | SOAP_XML_TREE | SOAP_C_UTFSTRING | SOAP_ENC_PLAIN | SOAP_IO_BUFFER);
  Root root_{};
};

// It gives every tag a prefix, since SOAP_XML_DEFAULTNS writes fewer bytes but takes longer.
template <typename Root>
class GsoapWriting final : public Task {
 public:
  GsoapWriting(const Setup &, std::string_view document) { require(structs_.parse(document), "gSOAP cannot read"); }

  bool run() override { return structs_.write_to(written_); }
  void check(Checker &checker) override { checker.check_written(written_); }
  std::size_t bytes() const override { return written_.size(); }

 private:
  Gsoap<Root> structs_;
  std::string written_;
};

const TaskDriver writing("write-gsoap", [](const Setup &setup, std::string_view document) {
  return setup.workload == "orders" ? make_task<GsoapWriting<_orders__orders>>(setup, document)
                                    : make_task<GsoapWriting<_mesh__mesh>>(setup, document);
});

const Driver driver("gsoap", [](const Setup &setup) {
  return setup.workload == "orders" ? make<Gsoap<_orders__orders>>(setup) : make<Gsoap<_mesh__mesh>>(setup);
});

} // namespace
