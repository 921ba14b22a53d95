// Times key and keyref checks on two sizes of document, to show how they scale.
#include <iostream>
#include <random>

#include "generated.h"
#include "keys_noapi.h"
#include "timing.h"

namespace {

std::string part(std::size_t code, std::size_t needs) {
  constexpr std::size_t first = 10'000'000; // so that all codes have one length
  return "<part code=\"P" + std::to_string(first + code) + "\" needs=\"P" + std::to_string(first + needs) + "\"/>\n";
}

// References go anywhere, forward and back.
std::string document(std::size_t count, const std::string &last_part = "") {
  std::mt19937 random;
  std::string text = "<parts>\n";
  for (std::size_t code = 0; code < count; code++) text += part(code, random() % count);
  return text + last_part + "</parts>\n";
}

bool answers_rightly(std::size_t count) {
  Generated parser(keys_noapi_schema);
  std::string duplicate = part(0, 0), dangling = part(count, count + 1);
  return parser.parse(document(count)) && !parser.parse(document(count, duplicate)) &&
         !parser.parse(document(count, dangling));
}

} // namespace

int main(int argc, char **argv) {
  keep_heap_warm();
  benchmark::Initialize(&argc, argv);
  for (std::size_t count : {100'000u, 1'000'000u}) {
    std::string name = "keys/" + std::to_string(count);
    if (!answers_rightly(count)) {
      std::cerr << "keys: error: " << name << ": a verdict is wrong\n";
      return 1;
    }
    auto run = [text = document(count)](benchmark::State &state) {
      Generated parser(keys_noapi_schema);
      time_parses(state, parser, text);
    };
    benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMillisecond);
  }
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}
