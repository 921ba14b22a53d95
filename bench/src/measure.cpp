// Checks the answers of each case of a plan, counts its use of the heap, and then times all cases.
//
//   measure [--benchmark_...] PLAN.tsv SECONDS
//
// A line of the plan has the fields of read_case. A trial lasts about SECONDS, or one pass; 0 only checks.
#include <benchmark/benchmark.h>

#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <sstream>
#include <utility>

#include "check.h"
#include "meter.h"

namespace {

// A slower pass neither gains from what an earlier one left in the caches, nor is worth running twice.
constexpr double longest_warm_up = 0.03;

struct Case {
  std::string name, driver, valid, spoiled;
  Setup setup;
};

Case read_case(const std::string &line) {
  Case read;
  Setup &setup = read.setup;
  std::istringstream fields(line);
  for (std::string *field : {&read.name, &read.driver, &read.valid, &read.spoiled, &setup.workload, &setup.schema,
                             &setup.catalog, &setup.parser}) {
    std::getline(fields, *field, '\t');
  }
  if (!(fields >> setup.threads >> setup.feed)) throw std::runtime_error("cannot read the case " + line);
  if (!Driver::all().contains(read.driver)) throw std::runtime_error("no driver is named " + read.driver);
  return read;
}

// Parses each document once.
bool pass(Contender &contender, const Batch &batch) {
  bool accepted = true;
  for (std::string_view document : batch.documents) accepted &= contender.parse(document);
  return accepted;
}

double seconds_for(const std::function<void()> &work) {
  auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void prepare(const Case &wanted, const Batch &batch, Checker &checker, double seconds) {
  std::shared_ptr<Contender> contender = Driver::all()[wanted.driver](wanted.setup);
  auto one_pass = [&] { pass(*contender, batch); };
  HeapUse cold = meter(one_pass), warm{};
  if (!wanted.spoiled.empty()) check_spoiled(*contender, Batch(wanted.spoiled));
  checker.check(*contender);
  double taken = seconds_for([&] { warm = meter(one_pass); });

  auto documents = static_cast<double>(batch.documents.size());
  benchmark::UserCounters facts{{"bytes", static_cast<double>(batch.bytes) / documents},
                                {"documents", documents},
                                {"elements", static_cast<double>(checker.elements()) / documents},
                                {"allocations", static_cast<double>(warm.allocations) / documents},
                                {"structs", static_cast<double>(contender->size_of_structs())},
                                {"peak", static_cast<double>(cold.peak)}};
  auto trial = [=, &batch](benchmark::State &state) {
    if (taken < longest_warm_up) pass(*contender, batch);
    for ([[maybe_unused]] auto iteration : state) {
      if (pass(*contender, batch)) continue;
      state.SkipWithError("rejected");
      break;
    }
    state.counters = facts;
  };
  if (seconds == 0) return;
  if (taken < seconds) taken = std::min(taken, seconds_for(one_pass)); // the clock's first reading is slow
  benchmark::RegisterBenchmark(wanted.name.c_str(), trial)
      ->Iterations(static_cast<benchmark::IterationCount>(std::ceil(seconds / taken)))
      ->UseRealTime();
}

} // namespace

int main(int argc, char **argv) {
  keep_heap_warm();
  benchmark::Initialize(&argc, argv);
  std::ifstream plan(argc == 3 ? argv[1] : "");
  if (!plan) {
    std::cerr << "usage: measure [--benchmark_...] PLAN.tsv SECONDS\n";
    return 2;
  }
  std::map<std::string, Batch> batches;
  std::optional<Checker> checker;
  double seconds = std::atof(argv[2]);
  for (std::string line, checked; std::getline(plan, line);) {
    try {
      Case wanted = read_case(line);
      const Batch &batch = batches.try_emplace(wanted.valid, wanted.valid).first->second;
      if (std::exchange(checked, wanted.valid) != wanted.valid) checker.emplace(batch);
      prepare(wanted, batch, *checker, seconds);
    } catch (const std::exception &error) {
      std::cerr << "measure: error: " << line.substr(0, line.find('\t')) << ": " << error.what() << '\n';
      return 1;
    }
  }
  checker.reset();
  if (seconds > 0) benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();
  benchmark::Shutdown();
  return 0;
}
