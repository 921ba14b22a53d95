/* Parses documents in every way, and fails if two ways differ. Links with any generated parser.

   usage: driver [--skip-unknown] [--many-documents] [--records=NAME]... [--max-LIMIT=N]... FILE...

   Each file is tried as it is and with white space after it, since direct code leaves the end of a buffer to the
   engine; and both with and without on_error. Each of the four trials prints its transcript in a line of JSON. */
#define _DEFAULT_SOURCE /* MAP_ANONYMOUS */
#define _DARWIN_C_SOURCE
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ways.h"
#include "xs_json.h"

extern const xs_schema *const subject;

enum { PADDING = 320 };

/* Each place costs a parse, so a larger document is tried at a seeded sample of them. */
static uint64_t most_places(size_t size) {
  if (size <= 4096) return UINT64_MAX;
  return size <= 65536 ? 200 : 1;
}

static xs_parser *new_parser(xs_options options, const way *how, uint64_t place) {
  options.threads = how->threads ? how->threads : 1;
  if (how->configure) how->configure(&options, place);
  xs_parser *parser = xs_parser_new(subject, &options);
  require(parser, "parser");
  return parser;
}

static xs_string transcribe(trial *test, const way *how, xs_parser *parser, uint64_t place) {
  transcript_begin(&test->script);
  const xs_error *error = how->parse(test, parser, place);
  return transcript_end(&test->script, parser, error);
}

static void print_line(const char *label, xs_string text, size_t start) {
  const char *end = memchr(text.data + start, '\n', text.size - start);
  size_t size = end ? (size_t)(end - text.data) : text.size;
  fprintf(stderr, "  %s %.*s\n", label, (int)(size - start), text.data + start);
}

static void print_difference(xs_string expected, xs_string found) {
  size_t line = 0;
  for (size_t i = 0; i < expected.size && i < found.size && expected.data[i] == found.data[i]; i++)
    if (expected.data[i] == '\n') line = i + 1;
  print_line("expected:", expected, line);
  print_line("found:   ", found, line);
}

/* A linear congruential generator, with the constants of Knuth's MMIX. */
static uint64_t next_random(uint64_t *state) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return *state >> 33;
}

static bool agrees(trial *test, const way *how, xs_options options, xs_string expected) {
  uint64_t places = how->count_places ? how->count_places(test) : 1, seed = test->document.size;
  uint64_t most = most_places(test->document.size);
  bool same = true;
  xs_parser *parser = NULL;
  for (uint64_t i = 0; same && i < places && i < most; i++) {
    uint64_t place = places > most ? next_random(&seed) % places : i;
    if (!parser || how->configure) {
      xs_parser_free(parser);
      parser = new_parser(options, how, place);
    }
    xs_string found = transcribe(test, how, parser, place);
    same = xs_same(expected, found);
    if (same) continue;
    fprintf(stderr, "the result differs %s, at place %" PRIu64 "\n", how->name, place);
    print_difference(expected, found);
  }
  xs_parser_free(parser);
  return same;
}

/* Takes the plain way's transcript, and counts the steps of direct code by asking for a miss that never comes. */
static char *take_reference(trial *test, xs_options options) {
  xs_parser *parser = new_parser(options, ways, 0);
  parser->steps_to_miss = UINT64_MAX;
  transcript_begin(&test->script);
  const xs_error *error = ways->parse(test, parser, 0);
  xs_string text = transcript_end(&test->script, parser, error);
  test->rejected = error != NULL;
  test->steps = UINT64_MAX - parser->steps_to_miss;
  printf("{\"direct_bytes\": %" PRIu64 ", \"steps\": %" PRIu64 ", \"text\": \"", parser->direct_bytes, test->steps);
  xs_json_escape(stdout, text);
  puts("\"}");
  xs_parser_free(parser);
  char *copy = strndup(text.data, text.size);
  require(copy, "transcript");
  return copy;
}

static bool run_trial(xs_string document, xs_options options, bool splits) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE), room = (document.size / page + 1) * page;
  char *pages = mmap(NULL, room + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(pages != MAP_FAILED && !mprotect(pages, room, PROT_READ | PROT_WRITE), "pages");
  trial test = {.document = document, .fence = pages + room};
  options.user = &test.script;
  char *expected = take_reference(&test, options);
  bool same = true, idle_callback = options.on_error && !test.rejected; /* then it is the same as the trial before */
  for (const way *how = ways + 1; how->name && !idle_callback; how++)
    if (splits || !how->threads) same &= agrees(&test, how, options, xs_str(expected));
  free(expected);
  transcript_free(&test.script);
  munmap(pages, room + page);
  return same;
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

static bool run_file(const char *path, xs_options options) {
  size_t size = 0;
  char *bytes = read_and_pad(path, &size);
  bool all_same = true;
  for (int variant = 0; variant < 4; variant++) {
    bool padded = variant / 2, all_errors = variant % 2;
    options.on_error = all_errors ? transcribe_error : NULL;
    if (run_trial((xs_string){bytes, padded ? size + PADDING : size}, options, subject->splitter && !padded)) continue;
    fprintf(stderr, "in %s%s%s\n\n", path, padded ? ", padded" : "", all_errors ? ", with on_error" : "");
    all_same = false;
  }
  free(bytes);
  return all_same;
}

static bool read_limit(const char *word, const char *name, size_t *limit) {
  if (strncmp(word, name, strlen(name)) != 0) return false;
  *limit = strtoul(word + strlen(name), NULL, 10);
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

static bool read_option(const char *word, xs_options *options) {
  if (!strcmp(word, "--skip-unknown")) return options->skip_unknown = true;
  if (!strcmp(word, "--many-documents"))
    return (options->on_record = transcribe_record) && (options->many_documents = true);
  if (!strncmp(word, "--records=", strlen("--records="))) return add_record(word + strlen("--records="), options);
  return read_limit(word, "--max-held-value=", &options->max_held_value) ||
         read_limit(word, "--max-depth=", &options->max_depth) ||
         read_limit(word, "--max-errors=", &options->max_errors) ||
         read_limit(word, "--max-entity-expansion=", &options->max_entity_expansion);
}

int main(int argc, char **argv) {
  xs_options options = {.on_event = transcribe_event};
  bool all_same = true;
  for (int i = 1; i < argc; i++)
    if (!read_option(argv[i], &options)) all_same &= run_file(argv[i], options);
  return !all_same;
}
