// Reading the <d> children of a document's root into an array.
#ifndef BENCH_DOUBLES_H
#define BENCH_DOUBLES_H

#include <span>

#include "task.h"

// The setup's argument may hold the words "file", and "touched": the run then goes on to sum all values.
class DoublesTask : public Task {
 public:
  explicit DoublesTask(const Setup &setup);
  ~DoublesTask() override;

  bool run() final;
  void check(Checker &checker) final;

 protected:
  // Empty after an error.
  virtual std::span<const double> read() = 0;

  // Keeps the bytes in memory or, if the case asks for a file, puts them in one.
  void keep(std::string bytes);
  std::string bytes_, path_;

 private:
  bool from_file_, touches_;
  std::span<const double> values_;
  double sum_ = 0;
};

std::vector<double> doubles_in(pugi::xml_node root);

#endif
