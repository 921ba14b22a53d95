// What raw sockets and the code generated from schemas/xmlrpc send on a round trip.
#include "forms.h"
#include "trip.h"
#include "values.h"

namespace {

// The integers as they lie in memory: no method's name, no copy and no check.
class RawCodec final : public Codec {
 public:
  std::string_view encode(Shape, Integers numbers) override {
    return {reinterpret_cast<const char *>(numbers.data()), numbers.size_bytes()};
  }

  Integers decode(Shape, std::string_view message) override {
    return {reinterpret_cast<const std::int32_t *>(message.data()), message.size() / sizeof(std::int32_t)};
  }
};

// A whole <methodCall> or <methodResponse>, validated at both ends.
class OurCodec final : public Codec {
 public:
  OurCodec(xs_format format, bool packs) : packs_(packs), writer_(new_writer(&rpc_schema, format)) {}
  ~OurCodec() override { vector_room_free(&room_); }

  std::string_view encode(Shape shape, Integers numbers) override {
    rpc_Value_Item single{};
    single.id = rpc_id_Value_i4;
    single.i4 = numbers[0];
    rpc_Result result{{value_of(&single), {}}, {}};
    if (shape.is_vector) {
      require(value_of_vector({numbers.data(), numbers.size(), packs_}, &room_, &result.param.value), "no memory");
    }
    rpc_Params params{{&result.param, 1}, {}};
    rpc_Call call{xs_str(shape.method), &params, {}};
    rpc_Response response{&result, nullptr, {}};
    xs_any root =
        shape.method ? rpc_any_Call(rpc_id_methodCall, &call) : rpc_any_Response(rpc_id_methodResponse, &response);
    require(!xs_write(writer_.get(), root), "it cannot write a message");
    return written(writer_);
  }

  Integers decode(Shape shape, std::string_view message) override {
    require(!xs_parse(parser_.get(), message.data(), message.size()), "it cannot read a message");
    const rpc_Value *value = shape.method ? only_parameter(shape.method) : result();
    vector numbers{&single_, 1, false};
    require(value && (shape.is_vector ? value_to_vector(value, &room_, &numbers) : value_to_int(value, &single_)),
            "it reads another message");
    return {numbers.items, numbers.count};
  }

 private:
  const rpc_Value *only_parameter(const char *method) const {
    const rpc_Call *call = rpc_as_Call(xs_root(parser_.get()));
    bool fits = call && xs_string_is(call->method_name, method) && call->params && call->params->param.count == 1;
    return fits ? &call->params->param.items->value : nullptr;
  }

  const rpc_Value *result() const {
    const rpc_Response *response = rpc_as_Response(xs_root(parser_.get()));
    return response && response->params ? &response->params->param.value : nullptr;
  }

  bool packs_;
  OwnedWriter writer_;
  OwnedParser parser_ = new_parser(&rpc_schema);
  vector_room room_{};
  std::int32_t single_ = 0;
};

const TaskDriver trip_raw("trip-raw", trip_with<RawCodec>),
    trip_xml("trip-xml", trip_with<OurCodec, XS_COMPACT, false>),
    trip_binary("trip-binary", trip_with<OurCodec, XS_BINARY, false>),
    trip_packed("trip-packed", trip_with<OurCodec, XS_BINARY, true>);

} // namespace
