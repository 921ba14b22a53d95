// Timed work other than to parse a text: writing, binary XML, references and round trips.
#ifndef BENCH_TASK_H
#define BENCH_TASK_H

#include <stdexcept>

#include "check.h"

class Task {
 public:
  Task() = default;
  Task(const Task &) = delete;
  Task &operator=(const Task &) = delete;
  virtual ~Task() = default;

  // Whether it has succeeded. Only this is timed.
  virtual bool run() = 0;

  // Throws std::runtime_error unless the last run gave the right answer.
  virtual void check(Checker &checker) = 0;

  // That a run reads, writes or sends.
  virtual std::size_t bytes() const = 0;
};

// The case's document outlives the task.
using TaskDriver = Registration<std::unique_ptr<Task>(const Setup &, std::string_view document)>;

template <typename Kind, auto... options>
std::unique_ptr<Task> make_task(const Setup &setup, std::string_view document) {
  return std::make_unique<Kind>(setup, document, options...);
}

inline void require(bool condition, const char *complaint) {
  if (!condition) throw std::runtime_error(complaint);
}

#endif
