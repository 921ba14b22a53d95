/* Parses documents in every way, and fails if two ways differ. Links with any generated parser.

   usage: driver [--skip-unknown] [--many-documents] [--records=NAME]... [--max-LIMIT=N]... [--places=N]
                 [--large-places=N] FILE...

   Each way is tried at every place of a document of up to 4 KB, and at 200 seeded ones of any other. --places gives a
   number for all documents, and --large-places for those above 64 KB.

   Each file is tried as it is and with white space after it, since direct code leaves the end of a buffer to the
   engine; and both with and without on_error. Each of the four trials prints its transcript in a line of JSON. */
#include <inttypes.h>
#include <stdlib.h>

#include "fence.h"
#include "hardships.h"
#include "xs_json.h"

extern const xs_schema *const subject;

enum { PADDING = 320, SMALL_DOCUMENT = 4096, LARGE_DOCUMENT = 65536, SAMPLED_PLACES = 200 };

typedef struct settings {
  xs_options options;
  size_t places, large_places;
} settings;

static uint64_t most_places(const settings *given, size_t size) {
  if (size > LARGE_DOCUMENT && given->large_places) return given->large_places;
  if (given->places) return given->places;
  return size <= SMALL_DOCUMENT ? UINT64_MAX : SAMPLED_PLACES;
}

static xs_parser *new_parser(const way *how, xs_options options) {
  options = options_for(how, options);
  xs_parser *parser = xs_parser_new(subject, &options);
  require(parser, "parser");
  return parser;
}

static bool agrees(trial *test, const way *how, xs_options options) {
  uint64_t places = how->count_places ? how->count_places(test) : 1;
  bool same = true;
  xs_parser *parser = new_parser(how, options);
  uint64_t turns = count_turns(test, places);
  if (how->is_brief && turns < places) turns = (turns + 3) / 4;
  for (uint64_t turn = 0; same && turn < turns; turn++) {
    uint64_t place = place_of_turn(test, places, turn);
    transcript_begin(&test->script);
    const xs_error *error = how->parse(test, parser, place);
    same = same_transcripts(test->expected, transcript_end(&test->script, parser, error));
    if (!same) fprintf(stderr, "the result differs %s, at place %" PRIu64 "\n", how->name, place);
  }
  xs_parser_free(parser);
  return same;
}

/* Takes the plain way's transcript, and counts the steps of direct code by asking for a miss that never comes. */
static char *take_reference(trial *test, xs_options options) {
  xs_parser *parser = new_parser(ways, options);
  parser->reader.steps_to_miss = UINT64_MAX;
  transcript_begin(&test->script);
  const xs_error *error = ways->parse(test, parser, 0);
  xs_string text = transcript_end(&test->script, parser, error);
  test->rejected = error != NULL;
  test->steps = UINT64_MAX - parser->reader.steps_to_miss;
  printf("{\"direct_bytes\": %" PRIu64 ", \"steps\": %" PRIu64 ", \"text\": \"", parser->reader.direct_bytes,
         test->steps);
  xs_json_escape(stdout, text);
  puts("\"}");
  xs_parser_free(parser);
  return copy_transcript(text);
}

static bool try_each_way(trial *test, xs_options options, bool padded) {
  bool is_harsh = !padded && test->most_places > 1;
  bool passed = !is_harsh || survives_truncation(test, options);
  if (is_harsh && !test->rejected && subject->mode != XS_NOAPI)
    passed &=
        writer_survives_failing_allocations(test, XS_INDENTED) && writer_survives_failing_allocations(test, XS_BINARY);
  for (const way *how = ways; how->name; how++) {
    if (how->threads && (padded || !subject->splitter)) continue;
    if (how != ways) passed &= agrees(test, how, options);
    if (!is_harsh || !how->starved) continue;
    passed &= survives_failing_allocations(test, how, options);
    if (!how->threads) passed &= survives_scarce_memory(test, how, options);
  }
  return passed;
}

static bool run_trial(xs_string document, const settings *given, bool padded, bool all_errors) {
  trial test = {subject, document, raise_fence(document.size), .most_places = most_places(given, document.size)};
  xs_options options = given->options;
  options.user = &test.script;
  options.on_error = all_errors ? transcribe_error : NULL;
  char *expected = take_reference(&test, options);
  test.expected = xs_str(expected);
  bool is_as_before = all_errors && !test.rejected; /* the callback has nothing to do */
  bool passed = is_as_before || try_each_way(&test, options, padded);
  free(expected);
  transcript_free(&test.script);
  remove_fence(test.fence, document.size);
  return passed;
}

/* Appends PADDING bytes of spaces, in UTF-16 if the document starts like that. */
static void pad(char *bytes, size_t size) {
  bool little = size >= 2 && (bytes[0] == '\xFF' || !bytes[1]), big = size >= 2 && (bytes[0] == '\xFE' || !bytes[0]);
  for (size_t i = 0; i < PADDING; i++) bytes[size + i] = (i % 2 ? little : big) ? '\0' : ' ';
}

static char *read_and_pad(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  require(file && !fseek(file, 0, SEEK_END), path);
  *size = (size_t)ftell(file);
  rewind(file);
  char *bytes = malloc(*size + PADDING);
  require(bytes && fread(bytes, 1, *size, file) == *size, path);
  fclose(file);
  pad(bytes, *size);
  return bytes;
}

static bool run_file(const char *path, const settings *given) {
  size_t size = 0;
  char *bytes = read_and_pad(path, &size);
  bool all_same = true;
  for (int variant = 0; variant < 4; variant++) {
    bool padded = variant / 2, all_errors = variant % 2;
    if (run_trial((xs_string){bytes, padded ? size + PADDING : size}, given, padded, all_errors)) continue;
    fprintf(stderr, "in %s%s%s\n\n", path, padded ? ", padded" : "", all_errors ? ", with on_error" : "");
    all_same = false;
  }
  free(bytes);
  return all_same;
}

static bool read_number(const char *word, const char *name, size_t *number) {
  if (strncmp(word, name, strlen(name)) != 0) return false;
  *number = strtoul(word + strlen(name), NULL, 10);
  return true;
}

static bool add_record(const char *name, xs_options *options) {
  static const char *names[8];
  static size_t count;
  require(count + 1 < XS_COUNT(names), "--records");
  names[count++] = name;
  options->record_names = names;
  options->on_record = transcribe_record;
  return true;
}

static bool read_option(const char *word, settings *given) {
  xs_options *options = &given->options;
  if (!strcmp(word, "--skip-unknown")) {
    options->skip_unknown = true;
    return true;
  }
  if (!strcmp(word, "--many-documents")) {
    options->on_record = transcribe_record;
    options->many_documents = true;
    return true;
  }
  if (!strncmp(word, "--records=", strlen("--records="))) return add_record(word + strlen("--records="), options);
  return read_number(word, "--places=", &given->places) || read_number(word, "--large-places=", &given->large_places) ||
         read_number(word, "--max-name-size=", &options->max_name_size) ||
         read_number(word, "--max-markup-size=", &options->max_markup_size) ||
         read_number(word, "--max-value-size=", &options->max_value_size) ||
         read_number(word, "--max-attributes=", &options->max_attributes) ||
         read_number(word, "--max-held-value=", &options->max_held_value) ||
         read_number(word, "--max-depth=", &options->max_depth) ||
         read_number(word, "--max-assertion-steps=", &options->max_assertion_steps) ||
         read_number(word, "--max-assertion-memory=", &options->max_assertion_memory) ||
         read_number(word, "--max-errors=", &options->max_errors) ||
         read_number(word, "--max-entity-expansion=", &options->max_entity_expansion);
}

int main(int argc, char **argv) {
  settings given = {.options.on_event = transcribe_event};
  bool all_same = true;
  for (int i = 1; i < argc; i++)
    if (!read_option(argv[i], &given)) all_same &= run_file(argv[i], &given);
  return !all_same;
}
