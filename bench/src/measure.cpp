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
#include "task.h"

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
                             &setup.catalog, &setup.parser, &setup.argument}) {
    std::getline(fields, *field, '\t');
  }
  if (!(fields >> setup.threads >> setup.feed)) throw std::runtime_error("cannot read the case " + line);
  if (!Driver::all().contains(read.driver) && !TaskDriver::all().contains(read.driver)) {
    throw std::runtime_error("no driver is named " + read.driver);
  }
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

// `work` has been checked, and says whether it has succeeded. Its warm pass is the last before the trials.
void schedule(const Case &wanted, std::function<bool()> work, benchmark::UserCounters facts, double seconds) {
  if (seconds == 0) return;
  HeapUse warm{};
  double taken = seconds_for([&] { warm = meter(work); });
  facts["allocations"] = static_cast<double>(warm.allocations) / facts["documents"];
  if (taken < seconds) taken = std::min(taken, seconds_for(work)); // the clock's first reading is slow
  auto trial = [=](benchmark::State &state) {
    if (taken < longest_warm_up) work();
    for ([[maybe_unused]] auto iteration : state) {
      if (work()) continue;
      state.SkipWithError("rejected");
      break;
    }
    state.counters = facts;
  };
  benchmark::RegisterBenchmark(wanted.name.c_str(), trial)
      ->Iterations(static_cast<benchmark::IterationCount>(std::ceil(seconds / taken)))
      ->UseRealTime();
}

void prepare_parser(const Case &wanted, const Batch &batch, Checker &checker, double seconds) {
  std::shared_ptr<Contender> contender = Driver::all()[wanted.driver](wanted.setup);
  auto work = [contender, &batch] { return pass(*contender, batch); };
  HeapUse cold = meter(work);
  if (!wanted.spoiled.empty()) check_spoiled(*contender, Batch(wanted.spoiled));
  checker.check(*contender);
  auto documents = static_cast<double>(batch.documents.size());
  benchmark::UserCounters facts{{"bytes", static_cast<double>(batch.bytes) / documents},
                                {"documents", documents},
                                {"elements", static_cast<double>(checker.elements()) / documents},
                                {"structs", static_cast<double>(contender->size_of_structs())},
                                {"peak", static_cast<double>(cold.peak)}};
  schedule(wanted, work, facts, seconds);
}

void prepare_task(const Case &wanted, const Batch &batch, Checker &checker, double seconds) {
  std::shared_ptr<Task> task = TaskDriver::all()[wanted.driver](wanted.setup, batch.text);
  auto work = [task] { return task->run(); };
  HeapUse cold = meter(work);
  require(work(), "it fails");
  task->check(checker);
  benchmark::UserCounters facts{{"bytes", static_cast<double>(task->bytes())},
                                {"documents", 1},
                                {"elements", static_cast<double>(checker.elements())},
                                {"peak", static_cast<double>(cold.peak)}};
  schedule(wanted, work, facts, seconds);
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
      if (std::exchange(checked, wanted.valid) != wanted.valid || !checker) checker.emplace(batch);
      (Driver::all().contains(wanted.driver) ? prepare_parser : prepare_task)(wanted, batch, *checker, seconds);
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
