/* Binary XML in every way that text is read, and round trips of whatever is valid through both writers. */
#include <stdlib.h>

#include "allocator.h"
#include "oracles.h"
#include "rewrite.h"
#include "xs_binary_format.h"

enum { MOST_REQUESTS = 48 };

static bool is_binary(xs_string document) {
  return document.size >= XS_SIGNATURE_SIZE && xs_is_binary((xs_string){document.data, XS_SIGNATURE_SIZE});
}

static xs_writer *new_writer(const xs_schema *schema, xs_format format, const xs_options *limits) {
  return xs_writer_new(schema, &(xs_writer_options){.format = format, .limits = limits});
}

static xs_string rewrite_valid(const xs_schema *schema, xs_string document, xs_writer *writer) {
  rewriting result = rewrite(schema, document, writer);
  require(result.is_valid, "what was written is valid");
  require(!result.error, result.error ? xs_error_message(result.error) : "");
  return result.written;
}

static char *transcribe_plainly(sample input, xs_string document) {
  input.options = (xs_options){.threads = 1};
  input.document = document;
  return transcribe(input.direct, input, parse_whole);
}

/* The structs stay the same, and so do the bytes from then on. */
static void check_round_trip(sample input, xs_format format, xs_string written) {
  char *expected = transcribe_plainly(input, input.document);
  expect_same(expected, transcribe_plainly(input, written), false, "after a round trip");
  free(expected);
  xs_writer *second = new_writer(input.direct, format, NULL), *third = new_writer(input.tables, format, NULL);
  xs_string again = rewrite_valid(input.direct, written, second);
  require(same_transcripts(again, rewrite_valid(input.tables, again, third)), "the same bytes again");
  xs_writer_free(second);
  xs_writer_free(third);
}

static void check_failing_allocation(sample input, xs_format format, xs_string expected) {
  uint64_t failure = 1 + draw(&input, MOST_REQUESTS);
  allocator source = {.first_failure = failure, .last_failure = failure};
  xs_options limits = {0};
  use_allocator(&limits, &source);
  xs_writer *writer = new_writer(input.direct, format, &limits);
  rewriting result = rewrite(input.direct, input.document, writer);
  require(result.error ? xs_error_code(result.error) == XS_NO_MEMORY : xs_same(result.written, expected),
          "a writer with a failing allocation");
  xs_writer_free(writer);
  require(!source.live, "no leak");
}

static void check_writing(sample input) {
  static const xs_format formats[] = {XS_COMPACT, XS_INDENTED, XS_BINARY_LITTLE_ENDIAN, XS_BINARY_BIG_ENDIAN};
  xs_format format = formats[draw(&input, XS_COUNT(formats))];
  xs_writer *writer = new_writer(input.direct, format, NULL);
  rewriting result = rewrite(input.direct, input.document, writer);
  /* A value of the type xs:ENTITY needs a DTD, which no writer writes. */
  if (result.is_valid && result.error)
    require(!strcmp(xs_error_rule(result.error), "entity"), xs_error_message(result.error));
  if (result.is_valid && !result.error) {
    check_round_trip(input, format, result.written);
    check_failing_allocation(input, format, result.written);
  }
  xs_writer_free(writer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  sample input;
  if (!read_sample(data, size, &input)) return 0;
  if (is_binary(input.document)) {
    char *expected = transcribe_portably(data, size, true);
    expect_same(expected, transcribe(input.direct, input, parse_whole), false, "in the binary loop");
    expect_same(expected, transcribe(input.tables, input, parse_in_pieces), false, "in pieces");
    free(expected);
  }
  if (input.direct->mode != XS_NOAPI) check_writing(input);
  return 0;
}

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* The seeds are text, so every other mutation of a valid text turns it into binary XML. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  sample input;
  if (seed % 2 || !read_sample(data, size, &input) || is_binary(input.document))
    return LLVMFuzzerMutate(data, size, room);
  const xs_schema *schema = subjects[data[0] % subject_count].tables[seed / 2 % 2 ? XS_SAX : XS_OBJECTS];
  xs_writer *writer = new_writer(schema, seed / 4 % 4 ? XS_BINARY_LITTLE_ENDIAN : XS_BINARY_BIG_ENDIAN, NULL);
  xs_string written = rewrite(schema, input.document, writer).written;
  bool fits = written.data && written.size <= room - HEADER_SIZE;
  if (fits) memcpy(data + HEADER_SIZE, written.data, written.size);
  xs_writer_free(writer);
  return fits ? HEADER_SIZE + written.size : LLVMFuzzerMutate(data, size, room);
}
