/* One buffer of text: direct code, the table loop and its memory against the engine, SIMD against portable code, and
 * Expat. */
#include <stdlib.h>

#include "oracles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  sample input;
  if (!read_sample(data, size, &input)) return 0;
  char *expected = transcribe_portably(data, size, true);
  expect_same(expected, transcribe(input.direct, input, parse_whole), false, "with direct code");
  switch (draw(&input, 3)) {
    case 0: expect_same(expected, transcribe(input.tables, input, parse_whole), false, "in the table loop"); break;
    case 1: expect_same(expected, transcribe(input.tables, input, parse_by_engine), false, "with SIMD"); break;
    default: expect_same(expected, transcribe_portably(data, size, false), false, "in the portable table loop");
  }
  expect_same(expected, transcribe(draw(&input, 2) ? input.direct : input.tables, input, parse_from_memory), false,
              "from the memory of tags");
  free(expected);
  if (!input.tables->validates) compare_with_expat(input.tables, input.document);
  return 0;
}
