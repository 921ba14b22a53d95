/* The split against one thread. The driver's stand-in for threads runs the workers in turn, so a finding repeats. */
#include <stdlib.h>

#include "sample.h"

enum { MOST_THREADS = 5, MOST_CHUNKS = 24 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  sample input;
  if (!read_sample(data, size, &input)) return 0;
  char *expected = transcribe(input.direct, input, parse_whole);
  input.options.threads = 2 + (unsigned)draw(&input, MOST_THREADS - 1);
  input.options.chunk_size = 1 + size / MOST_CHUNKS + draw(&input, size / 2);
  parse_function *parse = draw(&input, 4) ? parse_whole : parse_in_pieces;
  if (draw(&input, 2)) parse = parse_from_memory;
  expect_same(expected, transcribe(input.direct, input, parse), false, "on several threads");
  free(expected);
  return 0;
}
