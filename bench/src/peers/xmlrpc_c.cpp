// xmlrpc-c: its values, its serializer and its parser. It is spared its HTTP client and server.
#include <xmlrpc-c/base.h>

#include <cstdlib>
#include <cstring>

#include "tasks/trip.h"

namespace {

using Value = std::unique_ptr<xmlrpc_value, void (*)(xmlrpc_value *)>;

class XmlrpcC final : public Codec {
 public:
  XmlrpcC() {
    xmlrpc_limit_set(XMLRPC_XML_SIZE_LIMIT_ID, std::size_t{1} << 30);
    xmlrpc_env_init(&env_);
    xmlrpc_mem_block_init(&env_, &output_, 0);
  }

  ~XmlrpcC() override {
    xmlrpc_mem_block_clean(&output_);
    xmlrpc_env_clean(&env_);
  }

  std::string_view encode(Shape shape, Integers numbers) override {
    Value value = own(shape.is_vector ? xmlrpc_array_new(&env_) : xmlrpc_int_new(&env_, numbers[0]));
    for (std::int32_t number : shape.is_vector ? numbers : Integers()) {
      xmlrpc_array_append_item(&env_, value.get(), own(xmlrpc_int_new(&env_, number)).get());
    }
    xmlrpc_mem_block_resize(&env_, &output_, 0); // keeps its memory
    if (shape.method) {
      xmlrpc_serialize_call(&env_, &output_, shape.method, own(xmlrpc_build_value(&env_, "(V)", value.get())).get());
    } else {
      xmlrpc_serialize_response(&env_, &output_, value.get());
    }
    require_no_fault();
    return {static_cast<const char *>(xmlrpc_mem_block_contents(&output_)), xmlrpc_mem_block_size(&output_)};
  }

  Integers decode(Shape shape, std::string_view message) override {
    Value value = shape.method ? only_parameter(shape.method, message) : result(message);
    numbers_.resize(shape.is_vector ? static_cast<std::size_t>(xmlrpc_array_size(&env_, value.get())) : 1);
    for (int index = 0; std::int32_t & number : numbers_) {
      xmlrpc_read_int(&env_, shape.is_vector ? xmlrpc_array_get_item(&env_, value.get(), index++) : value.get(),
                      &number);
    }
    require_no_fault();
    return numbers_;
  }

 private:
  void require_no_fault() const { require(!env_.fault_occurred, env_.fault_string); }

  Value own(xmlrpc_value *value) const {
    require_no_fault();
    return {value, xmlrpc_DECREF};
  }

  Value only_parameter(const char *method, std::string_view message) {
    const char *name = nullptr;
    xmlrpc_value *all = nullptr, *first = nullptr;
    xmlrpc_parse_call(&env_, message.data(), message.size(), &name, &all);
    Value parameters = own(all);
    bool is_expected = !std::strcmp(name, method);
    std::free(const_cast<char *>(name));
    require(is_expected, "it reads another method");
    xmlrpc_array_read_item(&env_, all, 0, &first);
    return own(first);
  }

  Value result(std::string_view message) {
    xmlrpc_value *value = nullptr;
    const char *fault = nullptr;
    int code = 0;
    xmlrpc_parse_response2(&env_, message.data(), message.size(), &value, &code, &fault);
    require(!fault, fault);
    return own(value);
  }

  xmlrpc_env env_;
  xmlrpc_mem_block output_;
  std::vector<std::int32_t> numbers_;
};

const TaskDriver driver("trip-xmlrpc-c", trip_with<XmlrpcC>);

} // namespace
