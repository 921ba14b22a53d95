// Checks a contender's answers. A wrong one is thrown as std::runtime_error.
#ifndef BENCH_CHECK_H
#define BENCH_CHECK_H

#include <deque>
#include <vector>

#include "reference.h"

// The documents of one file, between which stand zero bytes.
struct Batch {
  explicit Batch(const std::string &path); // an empty path has none
  Batch(const Batch &) = delete;

  std::string text;
  std::vector<std::string_view> documents;
  std::size_t bytes = 0;
};

// These documents are well-formed and invalid.
void check_spoiled(Contender &contender, const Batch &spoiled);

// Holds what is known about some valid documents.
class Checker {
 public:
  explicit Checker(const Batch &valid);

  void check(Contender &contender);
  std::size_t elements() const;

  // These three are for a batch of one document.
  Reference &reference() { return references_.at(0); }
  void check_reading(Contender &contender, std::string_view other_form);
  void check_written(std::string_view text);

 private:
  const Batch &valid_;
  std::deque<Reference> references_;
};

#endif
