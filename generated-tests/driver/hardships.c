/* A parser that lacks memory either says so or gives the usual transcript. It leaks nothing, and stays usable. */
#include "hardships.h"

#include <inttypes.h>
#include <stdlib.h>

#include "allocator.h"

static bool complain(const char *fault, const char *how, uint64_t place) {
  fprintf(stderr, "%s %s, at %" PRIu64 "\n", fault, how, place);
  return false;
}

static uint64_t some_place(const trial *test, const way *how) {
  return how->count_places ? how->count_places(test) / 3 : 0;
}

typedef enum outcome { AS_USUAL, SHORT_OF_MEMORY, WRONG } outcome;

static outcome attempt(trial *test, const way *how, xs_parser *parser, xs_code shortage) {
  if (!parser) return SHORT_OF_MEMORY;
  transcript_begin(&test->script);
  const xs_error *error = how->parse(test, parser, some_place(test, how));
  if (error && xs_error_code(error) == shortage && !strcmp(xs_error_rule(error), "memory"))
    return xs_root(parser).name ? WRONG : SHORT_OF_MEMORY;
  return same_transcripts(test->expected, transcript_end(&test->script, parser, error)) ? AS_USUAL : WRONG;
}

static bool judge_failure(bool clean, bool recovers, const allocator *source, const char *how) {
  return (clean || complain("a failed allocation changes the result", how, source->first_failure)) &&
         (recovers || complain("a failed allocation spoils the next document", how, source->first_failure)) &&
         (!source->live || complain("a failed allocation leaks", how, source->first_failure));
}

static bool survives_failure(trial *test, const way *how, xs_options options, allocator *source) {
  use_allocator(&options, source);
  xs_parser *parser = xs_parser_new(test->schema, &options);
  bool clean = attempt(test, how, parser, XS_NO_MEMORY) != WRONG;
  source->last_failure = 0;
  bool recovers = !parser || !source->first_failure || attempt(test, how, parser, XS_NO_MEMORY) == AS_USUAL;
  xs_parser_free(parser);
  return judge_failure(clean, recovers, source, how->name);
}

bool survives_failing_allocations(trial *test, const way *how, xs_options options) {
  allocator counter = {0};
  options = options_for(how, options);
  bool survives = survives_failure(test, how, options, &counter);
  for (uint64_t turn = 0; survives && turn < count_turns(test, counter.requests); turn++) {
    uint64_t failure = place_of_turn(test, counter.requests, turn) + 1;
    survives = survives_failure(test, how, options, &(allocator){.first_failure = failure, .last_failure = failure}) &&
               survives_failure(test, how, options, &(allocator){.first_failure = failure, .last_failure = UINT64_MAX});
  }
  return survives;
}

static bool writes_the_same(rewriting found, rewriting expected) {
  return !found.error && xs_same(found.written, expected.written);
}

static xs_writer *new_writer(const trial *test, xs_format format, allocator *source) {
  xs_options limits = {0};
  use_allocator(&limits, source);
  return xs_writer_new(test->schema, &(xs_writer_options){.format = format, .limits = &limits});
}

static bool writer_survives_failure(const trial *test, xs_format format, rewriting expected, uint64_t failure) {
  allocator source = {.first_failure = failure, .last_failure = failure};
  xs_writer *writer = new_writer(test, format, &source);
  rewriting first = rewrite(test->schema, test->document, writer);
  bool clean = first.error ? xs_error_code(first.error) == XS_NO_MEMORY : writes_the_same(first, expected);
  bool recovers = !writer || writes_the_same(rewrite(test->schema, test->document, writer), expected);
  xs_writer_free(writer);
  return judge_failure(clean, recovers, &source, format == XS_BINARY ? "in writing binary XML" : "in writing XML");
}

bool writer_survives_failing_allocations(const trial *test, xs_format format) {
  allocator counter = {0};
  xs_writer *writer = new_writer(test, format, &counter);
  rewriting expected = rewrite(test->schema, test->document, writer);
  bool survives = true;
  for (uint64_t turn = 0; expected.written.data && survives && turn < count_turns(test, counter.requests); turn++)
    survives = writer_survives_failure(test, format, expected, place_of_turn(test, counter.requests, turn) + 1);
  xs_writer_free(writer);
  return survives;
}

static outcome attempt_within(trial *test, const way *how, xs_options options, size_t size, bool fixed) {
  char *buffer = fixed ? malloc(size + 1) : NULL;
  require(buffer || !fixed, "memory");
  options.memory = fixed ? buffer + 1 : NULL; /* no alignment is asked of it */
  *(fixed ? &options.memory_size : &options.max_memory) = size;
  xs_parser *parser = xs_parser_new(test->schema, &options);
  outcome result = attempt(test, how, parser, fixed ? XS_NO_MEMORY : XS_LIMIT);
  if (parser && parser->heap.peak > size) result = WRONG;
  xs_parser_free(parser);
  free(buffer);
  return result;
}

bool survives_scarce_memory(trial *test, const way *how, xs_options options) {
  options = options_for(how, options);
  for (int fixed = 0; fixed < 2; fixed++) {
    size_t size = 1;
    outcome result = attempt_within(test, how, options, size, fixed);
    while (result == SHORT_OF_MEMORY) {
      require(size < SIZE_MAX / 4, "enough memory");
      size += size / 4 + 1024;
      result = attempt_within(test, how, options, size, fixed);
    }
    if (result == WRONG)
      return complain(fixed ? "a fixed buffer changes the result" : "max_memory changes the result", how->name, size);
  }
  return true;
}

/* How many bytes lead up to the end of the first root; more than there are if it has none. */
static size_t find_end_of_root(const trial *test, xs_parser *parser) {
  size_t size = 0;
  xs_begin_document(parser, UINT64_MAX);
  while (parser->reader.phase < XS_IN_EPILOG)
    if (size++ == test->document.size || xs_feed(parser, test->document.data + size - 1, 1)) return SIZE_MAX;
  return size;
}

bool survives_truncation(trial *test, xs_options options) {
  xs_parser *parser = xs_parser_new(test->schema, &options);
  require(parser, "parser");
  size_t whole = find_end_of_root(test, parser), size = test->document.size;
  bool survives = true;
  for (uint64_t turn = 0; survives && turn < count_turns(test, size); turn++) {
    size_t cut = (size_t)place_of_turn(test, size, turn);
    transcript_begin(&test->script);
    const xs_error *error = xs_parse(parser, lend(test, test->document.data, cut), cut);
    if (!error)
      survives = cut >= whole || options.many_documents || complain("a document is accepted", "when truncated", cut);
    else if (!test->rejected && xs_error_code(error) != XS_MALFORMED)
      survives = complain(xs_error_message(error), "when truncated", cut);
  }
  xs_parser_free(parser);
  return survives;
}
