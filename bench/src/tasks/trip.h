// A call and its result, between two threads on one core, over a TCP connection on loopback that stays open. Every
// contender has the same connection, and the same eight bytes of length before each message. Only the Codec differs.
#ifndef BENCH_TRIP_H
#define BENCH_TRIP_H

#include <cstdint>
#include <span>

#include "task.h"

using Integers = std::span<const std::int32_t>;

struct Shape {
  const char *method; // NULL for a result
  bool is_vector;     // else one integer
};

// Each end has one. What it returns lasts for its next call of the same function, and may point into the argument.
// It throws std::runtime_error if it cannot.
class Codec {
 public:
  virtual ~Codec() = default;
  virtual std::string_view encode(Shape shape, Integers numbers) = 0;
  virtual Integers decode(Shape shape, std::string_view message) = 0;
};

// The setup's argument is an operation and the length of its vectors, as in "REV 5000".
std::unique_ptr<Task> make_trip(const Setup &setup, std::unique_ptr<Codec> client, std::unique_ptr<Codec> server);

template <typename Kind, auto... options>
std::unique_ptr<Task> trip_with(const Setup &setup, std::string_view) {
  return make_trip(setup, std::make_unique<Kind>(options...), std::make_unique<Kind>(options...));
}

#endif
