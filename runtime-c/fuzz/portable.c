/* The one entry of a shared library that hides a second runtime, built with XS_PORTABLE. */
#include "oracles.h"

__attribute__((visibility("default"))) char *transcribe_portably(const uint8_t *data, size_t size, bool by_engine) {
  sample input;
  require(read_sample(data, size, &input), "a sample");
  return transcribe(input.tables, input, by_engine ? parse_by_engine : parse_whole);
}
