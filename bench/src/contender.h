// A parser under test.
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

// Namespace declarations are no attributes.
struct Counts {
  std::size_t elements = 0, attributes = 0;
  bool operator==(const Counts &) const = default;
};

class Contender {
 public:
  Contender() = default;
  Contender(const Contender &) = delete;
  Contender &operator=(const Contender &) = delete;
  virtual ~Contender() = default;

  // Whether the document is accepted. Only this is timed.
  virtual bool parse(std::string_view document) = 0;

  virtual bool validates() const = 0;

  // What the last parse yielded, where this parser yields such a thing. The values are the text of a Transcript.
  virtual std::optional<Counts> counts() const { return std::nullopt; }
  virtual std::optional<std::string> values() const { return std::nullopt; }
};

enum class Mode { noapi, sax, objects, tables }; // tables is objects with --no-direct

std::unique_ptr<Contender> make_xscream(std::string_view workload, Mode mode);
std::unique_ptr<Contender> make_expat();
std::unique_ptr<Contender> make_libxml2(const std::filesystem::path &schema);
std::unique_ptr<Contender> make_pugixml();

#endif
