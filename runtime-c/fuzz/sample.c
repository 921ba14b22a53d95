/* What the fuzz targets share. */
#include "sample.h"

#include <stdlib.h>

enum { MODES = 3, ALL_ERRORS = 1, SKIP_UNKNOWN = 2, RECORDS = 4, MANY_DOCUMENTS = 8, COPY_STRINGS = 16 };

/* Small, so that an input which expands is still quick. */
enum { ENTITY_EXPANSION = 4096, MOST_ERRORS = 20 };

/* Squares, to reach both below and above what the fast paths take. */
static void choose_limit(xs_options *options, uint8_t choice) {
  size_t *limits[] = {&options->max_depth,      &options->max_errors,          &options->max_held_value,
                      &options->max_name_size,  &options->max_markup_size,     &options->max_value_size,
                      &options->max_attributes, &options->max_entity_expansion};
  size_t level = choice / XS_COUNT(limits);
  if (level) *limits[choice % XS_COUNT(limits)] = level < 8 ? level : (level - 5) * (level - 5);
}

bool read_sample(const uint8_t *data, size_t size, sample *input) {
  if (size < HEADER_SIZE) return false;
  const subject *chosen = &subjects[data[0] % subject_count];
  unsigned mode = data[1] % MODES, flags = data[1] / MODES;
  *input = (sample){chosen->direct[mode], chosen->tables[mode],
                    (xs_options){.on_event = transcribe_event,
                                 .on_error = flags & ALL_ERRORS ? transcribe_error : NULL,
                                 .on_record = flags & (RECORDS | MANY_DOCUMENTS) ? transcribe_record : NULL,
                                 .record_names = flags & RECORDS ? chosen->record_names : NULL,
                                 .skip_unknown = flags & SKIP_UNKNOWN,
                                 .many_documents = flags & MANY_DOCUMENTS,
                                 .copy_strings = flags & COPY_STRINGS,
                                 .max_entity_expansion = ENTITY_EXPANSION,
                                 .max_errors = MOST_ERRORS,
                                 .threads = 1},
                    (xs_string){(const char *)data + HEADER_SIZE, size - HEADER_SIZE}, data[3]};
  choose_limit(&input->options, data[2]);
  return true;
}

size_t draw(sample *input, size_t bound) {
  input->seed = xs_hash(input->seed, XS_STR("next"));
  return (size_t)(input->seed % bound);
}

const xs_error *parse_whole(xs_parser *parser, sample *input) {
  return xs_parse(parser, input->document.data, input->document.size);
}

const xs_error *parse_by_engine(xs_parser *parser, sample *input) {
  parser->reader.validator.xml.fast_limit = 0;
  return parse_whole(parser, input);
}

/* Each piece has a block of its own, so that the sanitizer sees any read outside it, or after its time. */
const xs_error *parse_in_pieces(xs_parser *parser, sample *input) {
  size_t longest = (size_t)1 << draw(input, 11);
  const xs_error *error = NULL;
  for (xs_string rest = input->document; rest.size && !error;) {
    size_t size = 1 + draw(input, longest < rest.size ? longest : rest.size);
    char *piece = malloc(size);
    require(piece, "memory");
    error = xs_feed(parser, memcpy(piece, rest.data, size), size);
    free(piece);
    rest = xs_span(rest.data + size, xs_end(rest));
  }
  return xs_finish(parser);
}

const xs_error *parse_from_memory(xs_parser *parser, sample *input) {
  enum { SMALL_CAPACITY = 96 * 1024, AMPLE_CAPACITY = 1 << 22, MOST_CHANGES = 4 };
  static const char others[] = " \t\n\r'\"/<>a0";
  size_t size = input->document.size;
  xs_tag_memory_hurry(&parser->reader.memory, draw(input, 4) ? AMPLE_CAPACITY : 1 + draw(input, SMALL_CAPACITY));
  if (size && draw(input, 4)) {
    char *copy = malloc(size);
    require(copy, "memory");
    memcpy(copy, input->document.data, size);
    for (size_t changes = draw(input, MOST_CHANGES); changes > 0; changes--)
      copy[draw(input, size)] = others[draw(input, sizeof others - 1)];
    xs_parse(parser, copy, size);
    free(copy);
    transcript_begin(input->options.user);
  }
  return (draw(input, 2) ? parse_whole : parse_in_pieces)(parser, input);
}

char *transcribe(const xs_schema *schema, sample input, parse_function *parse) {
  transcript script = {0};
  input.options.user = &script;
  xs_parser *parser = xs_parser_new(schema, &input.options);
  if (!parser) return NULL;
  transcript_begin(&script);
  const xs_error *error = parse(parser, &input);
  bool starved = error && xs_error_code(error) == XS_NO_MEMORY;
  char *text = starved ? NULL : copy_transcript(transcript_end(&script, parser, error));
  xs_parser_free(parser);
  transcript_free(&script);
  return text;
}

void expect_same(const char *expected, char *found, bool is_scarce, const char *how) {
  if (!found && is_scarce) return;
  require(expected && found && same_transcripts(xs_str(expected), xs_str(found)), how);
  free(found);
}
