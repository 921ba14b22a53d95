/* Pieces against one buffer, also in a small fixed buffer and with an allocation that fails. */
#include <stdlib.h>

#include "allocator.h"
#include "sample.h"

enum { LARGEST_BUFFER = 32 * 1024, MOST_REQUESTS = 48 };

static void try_fixed_buffer(const char *expected, sample input) {
  input.options.memory_size = 1 + draw(&input, LARGEST_BUFFER);
  input.options.memory = malloc(input.options.memory_size);
  expect_same(expected, transcribe(input.direct, input, parse_in_pieces), true, "in a fixed buffer");
  free(input.options.memory);
}

static void try_failing_allocation(const char *expected, sample input) {
  uint64_t failure = 1 + draw(&input, MOST_REQUESTS);
  allocator source = {.first_failure = failure, .last_failure = failure};
  use_allocator(&input.options, &source);
  expect_same(expected, transcribe(input.direct, input, draw(&input, 2) ? parse_in_pieces : parse_from_memory), true,
              "with a failing allocation");
  require(!source.live, "no leak");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  sample input;
  if (!read_sample(data, size, &input)) return 0;
  char *expected = transcribe(input.direct, input, parse_whole);
  expect_same(expected, transcribe(draw(&input, 2) ? input.direct : input.tables, input, parse_in_pieces), false,
              "in pieces");
  (draw(&input, 2) ? try_fixed_buffer : try_failing_allocation)(expected, input);
  free(expected);
  return 0;
}
