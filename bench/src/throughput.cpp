// Checks each parser's answers on the given documents, and then times them all.
//
//   throughput [--benchmark_...] SCHEMA_DIRECTORY WORKLOAD.STYLE.xml...
//
// Each document has its invalid twin beside it, as WORKLOAD.STYLE.spoiled.xml.
#include <algorithm>
#include <fstream>
#include <functional>
#include <iostream>
#include <stdexcept>
#include <vector>

#include "reference.h"
#include "timing.h"

namespace {

using std::filesystem::path;

struct Entry {
  std::string name;
  std::function<std::unique_ptr<Contender>()> make;
};

std::vector<Entry> entries(const std::string &workload, const path &schemas) {
  return {{"noapi", [=] { return make_xscream(workload, Mode::noapi); }},
          {"sax", [=] { return make_xscream(workload, Mode::sax); }},
          {"objects", [=] { return make_xscream(workload, Mode::objects); }},
          {"tables", [=] { return make_xscream(workload, Mode::tables); }},
          {"expat", make_expat},
          {"libxml2", [=] { return make_libxml2(schemas / (workload + ".xsd")); }},
          {"pugixml", make_pugixml}};
}

std::string read_file(const path &file) {
  std::string bytes(std::filesystem::file_size(file), '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.read(bytes.data(), std::ssize(bytes));
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  return bytes;
}

std::string describe_difference(const std::string &found, const std::string &expected) {
  auto place = static_cast<std::size_t>(std::ranges::mismatch(found, expected).in1 - found.begin());
  std::size_t from = place - std::min<std::size_t>(place, 60);
  return "its values differ. It has\n" + found.substr(from, 120) + "\n\nwhere pugixml has\n" +
         expected.substr(from, 120);
}

// What is wrong with the contender's answers, if anything.
std::optional<std::string> find_fault(Contender &contender, std::string_view valid, std::string_view spoiled,
                                      const Reference &reference) {
  if (contender.parse(spoiled) == contender.validates()) return "its verdict on the spoiled twin is wrong";
  if (!contender.parse(valid)) return "it rejects the valid document";
  if (auto counts = contender.counts(); counts && *counts != reference.counts) {
    return "it counts other elements or attributes than pugixml";
  }
  if (auto values = contender.values(); values && *values != reference.values) {
    return describe_difference(*values, reference.values);
  }
  return std::nullopt;
}

void check_and_register(const path &schemas, const path &file) {
  std::string workload = file.stem().stem(), style = file.stem().extension().string().substr(1);
  auto valid = std::make_shared<const std::string>(read_file(file));
  std::string spoiled = read_file(path(file).replace_extension(".spoiled.xml"));
  Reference reference = read_reference(*valid);
  for (const Entry &entry : entries(workload, schemas)) {
    std::string name = style + "/" + workload + "/" + entry.name;
    if (auto fault = find_fault(*entry.make(), *valid, spoiled, reference))
      throw std::runtime_error(name + ": " + *fault);
    auto run = [=](benchmark::State &state) { time_parses(state, *entry.make(), *valid); };
    benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMillisecond);
  }
}

} // namespace

int main(int argc, char **argv) try {
  keep_heap_warm();
  benchmark::Initialize(&argc, argv);
  if (argc < 3) throw std::runtime_error("expected a directory of schemas, and documents");
  for (int i = 2; i < argc; i++) check_and_register(argv[1], argv[i]);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
} catch (const std::exception &error) {
  std::cerr << "throughput: error: " << error.what() << '\n';
  return 1;
}
