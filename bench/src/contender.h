// A parser under test.
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "xscream_value.h"

// Namespace declarations are no attributes.
struct Counts {
  std::size_t elements = 0, attributes = 0;
  bool differs(const Counts &other) const { return elements != other.elements || attributes != other.attributes; }
};

// Takes a document's typed data, in order.
class Listener {
 public:
  virtual ~Listener() = default;
  virtual void start(const xs_name &name) = 0;
  virtual void attribute(const xs_name &name, const xs_value &value) = 0;
  virtual void value(const xs_value &value) = 0;
  virtual void end() = 0;
};

enum class Validation { none, partial, full };

class Contender {
 public:
  Contender() = default;
  Contender(const Contender &) = delete;
  Contender &operator=(const Contender &) = delete;
  virtual ~Contender() = default;

  // Whether the document is accepted. Only this is timed.
  virtual bool parse(std::string_view document) = 0;

  virtual Validation validation() const { return Validation::none; }

  // What the last parse yielded, where this parser yields such a thing. The values are the text of a Transcript.
  virtual std::optional<Counts> counts() const { return std::nullopt; }
  virtual std::optional<std::string> values() const { return std::nullopt; }
  virtual std::size_t size_of_structs() const { return 0; }

  // Parses, and hands over what that yields. False if this parser cannot.
  virtual bool replay(std::string_view /*document*/, Listener &) { return false; }
};

// What a driver may need to know.
struct Setup {
  std::string workload;        // the stem of the schema's name
  std::string schema, catalog; // paths, for the peers that validate
  std::string parser;          // the --name of a generated parser
  unsigned threads = 1;
  std::size_t feed = 0; // bytes in each piece of input; 0 is one buffer
  std::string argument; // says more to a Task
};

// A static one of these makes a driver known by name, so a peer is left out by not linking it.
template <typename Function>
struct Registration {
  Registration(const std::string &name, Function *make) { all()[name] = make; }

  static std::map<std::string, Function *> &all() {
    static std::map<std::string, Function *> drivers;
    return drivers;
  }
};

using Driver = Registration<std::unique_ptr<Contender>(const Setup &)>;

template <typename Kind, auto... options>
std::unique_ptr<Contender> make([[maybe_unused]] const Setup &setup) {
  if constexpr (std::is_default_constructible_v<Kind>) {
    return std::make_unique<Kind>();
  } else {
    return std::make_unique<Kind>(setup, options...);
  }
}

#endif
