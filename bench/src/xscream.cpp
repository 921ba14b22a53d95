// The generated parsers of each workload, in each mode.
#include <stdexcept>

#include "generated.h"
#include "parsers.h"
#include "structs.h"

namespace {

class Events final : public Generated {
 public:
  explicit Events(const xs_schema &schema) : Generated(schema, counting_into(&counts_)) {}

  bool parse(std::string_view document) override {
    counts_ = {};
    return Generated::parse(document);
  }

  std::optional<Counts> counts() const override { return counts_; }

 private:
  static xs_options counting_into(Counts *counts) {
    xs_options options{};
    options.user = counts;
    options.on_event = on_event;
    return options;
  }

  static bool on_event(void *user, const xs_event *event) {
    if (event->kind != XS_START) return true;
    Counts &counts = *static_cast<Counts *>(user);
    counts.elements++;
    counts.attributes += event->attributes.count;
    return true;
  }

  Counts counts_;
};

using Transcribe = std::string (*)(xs_any root);

class Objects final : public Generated {
 public:
  Objects(const xs_schema &schema, Transcribe transcribe) : Generated(schema), transcribe_(transcribe) {}

  std::optional<std::string> values() const override { return transcribe_(root()); }

 private:
  Transcribe transcribe_;
};

// --no-direct changes the names' prefix here, and nothing in the structs, so one reader serves both parsers.
template <typename Root, auto cast>
std::string transcribe_as(xs_any root) {
  const void *data = cast(root);
  return data ? transcribe(*static_cast<const Root *>(data)) : "no root";
}

struct Workload {
  std::string_view name;
  const xs_schema &noapi, &sax, &objects, &tables;
  Transcribe transcribe_objects, transcribe_tables;
};

// clang-format off
#define WORKLOAD(name, Root)                                                                         \
  {#name, name##_noapi_schema, name##_sax_schema, name##_objects_schema, name##_tables_schema,       \
   transcribe_as<name##_objects_##Root, name##_objects_as_##Root>,                                   \
   transcribe_as<name##_objects_##Root, name##_tables_as_##Root>}
// clang-format on

const Workload workloads[] = {WORKLOAD(orders, Orders), WORKLOAD(payments, Payments), WORKLOAD(track, Track),
                              WORKLOAD(mesh, Mesh),     WORKLOAD(doubles, Doubles),   WORKLOAD(articles, Articles),
                              WORKLOAD(blobs, Blobs)};

} // namespace

std::unique_ptr<Contender> make_xscream(std::string_view name, Mode mode) {
  for (const Workload &workload : workloads) {
    if (workload.name != name) continue;
    switch (mode) {
      case Mode::noapi: return std::make_unique<Generated>(workload.noapi);
      case Mode::sax: return std::make_unique<Events>(workload.sax);
      case Mode::objects: return std::make_unique<Objects>(workload.objects, workload.transcribe_objects);
      case Mode::tables: return std::make_unique<Objects>(workload.tables, workload.transcribe_tables);
    }
  }
  throw std::runtime_error("no workload is named " + std::string(name));
}
