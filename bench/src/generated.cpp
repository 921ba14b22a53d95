#include "generated.h"

#include <stdexcept>

#include "structs.h"
#include "walk.h"

// CMakeLists.txt writes this. It returns NULL for a parser that is not linked.
extern "C" const xs_schema *find_schema(const char *name);

const xs_schema *schema_named(const std::string &name) {
  const xs_schema *schema = find_schema(name.c_str());
  if (!schema) throw std::runtime_error("no parser is named " + name);
  return schema;
}

namespace {

// By itself it gives a verdict only.
class Generated : public Contender {
 public:
  explicit Generated(const Setup &setup, xs_options options = {}) : setup_(setup) {
    options.threads = setup.threads;
    parser_ = xs_parser_new(schema_named(setup.parser), &options);
  }

  ~Generated() override { xs_parser_free(parser_); }

  bool parse(std::string_view document) override {
    if (!setup_.feed) return !xs_parse(parser_, document.data(), document.size());
    for (std::size_t at = 0; at < document.size(); at += setup_.feed) {
      std::string_view piece = document.substr(at, setup_.feed);
      if (xs_feed(parser_, piece.data(), piece.size())) break;
    }
    return !xs_finish(parser_);
  }

  Validation validation() const override { return setup_.parser == "any" ? Validation::none : Validation::full; }

 protected:
  Setup setup_;
  xs_parser *parser_;
};

template <typename User>
xs_options calling(bool (*on_event)(void *, const xs_event *), User *user) {
  xs_options options{};
  options.user = user;
  options.on_event = on_event;
  return options;
}

class Events final : public Generated {
 public:
  explicit Events(const Setup &setup) : Generated(setup, calling(count, &counts_)) {}

  bool parse(std::string_view document) override {
    counts_ = {};
    return Generated::parse(document);
  }

  std::optional<Counts> counts() const override { return counts_; }

  bool replay(std::string_view document, Listener &listener) override {
    Generated(setup_, calling(forward, &listener)).parse(document);
    return true;
  }

 private:
  static bool count(void *user, const xs_event *event) {
    if (event->kind != XS_START) return true;
    Counts &counts = *static_cast<Counts *>(user);
    counts.elements++;
    counts.attributes += event->attributes.count;
    return true;
  }

  static bool forward(void *user, const xs_event *event) {
    Listener &listener = *static_cast<Listener *>(user);
    if (event->kind == XS_START) {
      listener.start(*event->name);
      const xs_attribute *attribute = event->attributes.items;
      for (std::size_t i = 0; i < event->attributes.count; i++)
        listener.attribute(*attribute[i].name, attribute[i].value);
    } else if (event->kind == XS_END) {
      if (event->value.kind != XS_NO_VALUE) listener.value(event->value);
      listener.end();
    }
    return true;
  }

  Counts counts_;
};

class Objects final : public Generated {
 public:
  explicit Objects(const Setup &setup) : Generated(setup) {}

  bool parse(std::string_view document) override { return Generated::parse(document_ = document); }

  std::optional<std::string> values() const override {
    std::optional<Structs> structs = read(true);
    return structs ? std::optional(structs->transcript) : std::nullopt;
  }

  std::size_t size_of_structs() const override { return read(false).value_or(Structs{}).size; }

  bool replay(std::string_view document, Listener &listener) override {
    if (!parse(document)) return false;
    walk_structs(parser_, forward, &listener);
    return true;
  }

 private:
  std::optional<Structs> read(bool transcribe) const {
    return read_structs(setup_.parser, xs_root(parser_), document_, transcribe);
  }

  static void forward(void *user, walk_step step, const xs_name *name, const xs_value *value) {
    Listener &listener = *static_cast<Listener *>(user);
    switch (step) {
      case WALK_START: return listener.start(*name);
      case WALK_ATTRIBUTE: return listener.attribute(*name, *value);
      case WALK_VALUE: return listener.value(*value);
      case WALK_END: return listener.end();
    }
  }

  std::string_view document_;
};

} // namespace

std::unique_ptr<Contender> make_noapi(const Setup &setup) { return make<Generated>(setup); }
std::unique_ptr<Contender> make_sax(const Setup &setup) { return make<Events>(setup); }
std::unique_ptr<Contender> make_objects(const Setup &setup) { return make<Objects>(setup); }
