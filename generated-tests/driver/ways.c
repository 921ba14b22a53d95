/* To test another way, write its function and add a row to the table at the end. */
#include "ways.h"

/* Overwrites what was lent, so that a result that still points there shows. */
static void take_back(const trial *test, size_t size) { memset(test->fence - size, '#', size); }

static const xs_error *parse_start(const trial *test, xs_parser *parser, size_t size) {
  return xs_parse(parser, lend(test, test->document.data, size), size);
}

static const xs_error *feed(const trial *test, xs_parser *parser, size_t start, size_t size) {
  const xs_error *error = xs_feed(parser, lend(test, test->document.data + start, size), size);
  take_back(test, size);
  return error;
}

static uint64_t each_offset(const trial *test) { return test->document.size + 1; }
static uint64_t each_step(const trial *test) { return test->steps; }

enum { MISHAPS = 24 };

static uint64_t each_mishap(const trial *test) { return test->document.size ? MISHAPS : 0; }

static const xs_error *whole(trial *test, xs_parser *parser, uint64_t place) {
  (void)place;
  return parse_start(test, parser, test->document.size);
}

static const xs_error *whole_and_gone(trial *test, xs_parser *parser, uint64_t place) {
  const xs_error *error = whole(test, parser, place);
  take_back(test, test->document.size);
  return error;
}

static const xs_error *in_two_pieces(trial *test, xs_parser *parser, uint64_t cut) {
  feed(test, parser, 0, (size_t)cut);
  feed(test, parser, (size_t)cut, test->document.size - (size_t)cut);
  return xs_finish(parser);
}

static const xs_error *byte_by_byte(trial *test, xs_parser *parser, uint64_t place) {
  (void)place;
  for (size_t i = 0; i < test->document.size; i++)
    if (feed(test, parser, i, 1)) break;
  return xs_finish(parser);
}

static const xs_error *with_a_miss(trial *test, xs_parser *parser, uint64_t step) {
  parser->reader.steps_to_miss = step + 1;
  return whole(test, parser, 0);
}

static const xs_error *split(trial *test, xs_parser *parser, uint64_t place) {
  parser->reader.validator.options.chunk_size = (size_t)place + 1;
  return whole(test, parser, 0);
}

static const xs_error *split_in_pieces(trial *test, xs_parser *parser, uint64_t place) {
  parser->reader.validator.options.chunk_size = (size_t)place % 97 + 20;
  return in_two_pieces(test, parser, place);
}

/* The document before is cut short, damaged, given up while fed, or stopped by a callback. */
static const xs_error *after_a_mishap(trial *test, xs_parser *parser, uint64_t place) {
  size_t size = test->document.size, offset = (size_t)(size * place / MISHAPS);
  char *copy = lend(test, test->document.data, size);
  switch (place % 4) {
    case 0: parse_start(test, parser, offset); break;
    case 1:
      copy[offset] = '<';
      xs_parse(parser, copy, size);
      break;
    case 2: feed(test, parser, 0, offset); break;
    default:
      test->script.calls_left = (size_t)place / 4 + 1;
      xs_parse(parser, copy, size);
      test->script.calls_left = 0;
  }
  transcript_begin(&test->script);
  return whole(test, parser, 0);
}

/* The memory of tags learns each tag at its first sight. So its first place finds it cold, and the others warm. */

enum { AMPLE_CAPACITY = 1 << 22, LEAST_CAPACITY = 4096, CAPACITY_STEP = 416, CAPACITIES = 160 };

static uint64_t cold_and_warm(const trial *test) { return test->document.size ? 2 : 0; }
static uint64_t each_capacity(const trial *test) { return test->document.size ? CAPACITIES : 0; }

static xs_parser *hurried(xs_parser *parser) {
  xs_tag_memory_hurry(&parser->reader.memory, AMPLE_CAPACITY);
  return parser;
}

static const xs_error *recalled(trial *test, xs_parser *parser, uint64_t place) {
  return whole(test, hurried(parser), place);
}

static const xs_error *recalled_and_gone(trial *test, xs_parser *parser, uint64_t place) {
  return whole_and_gone(test, hurried(parser), place);
}

static const xs_error *recalled_in_pieces(trial *test, xs_parser *parser, uint64_t place) {
  return in_two_pieces(test, hurried(parser), place);
}

static const xs_error *recalled_with_a_miss(trial *test, xs_parser *parser, uint64_t place) {
  return with_a_miss(test, hurried(parser), place);
}

static const xs_error *recalled_after_a_mishap(trial *test, xs_parser *parser, uint64_t place) {
  return after_a_mishap(test, hurried(parser), place);
}

static const xs_error *recalled_in_a_split(trial *test, xs_parser *parser, uint64_t place) {
  return split(test, hurried(parser), place);
}

/* It fills at another point of the document for each place. */
static const xs_error *recalled_until_full(trial *test, xs_parser *parser, uint64_t place) {
  parser->reader.memory.is_full = true; /* so that the next document empties it */
  xs_tag_memory_hurry(&parser->reader.memory, LEAST_CAPACITY + (size_t)place * CAPACITY_STEP);
  return whole(test, parser, 0);
}

/* It has learned the document with another layout from the place on: tabs for spaces, and CR for LF. */
static const xs_error *recalled_from_another_layout(trial *test, xs_parser *parser, uint64_t place) {
  char *copy = lend(test, test->document.data, test->document.size);
  for (size_t i = (size_t)place; i < test->document.size; i++)
    if (copy[i] == ' ' || copy[i] == '\n') copy[i] = copy[i] == ' ' ? '\t' : '\r';
  parser->reader.memory.is_full = true;
  xs_parse(hurried(parser), copy, test->document.size);
  transcript_begin(&test->script);
  return whole(test, parser, 0);
}

const way ways[] = {
    {.name = "in one buffer", .parse = whole, .starved = true},
    {.name = "with copy_strings", .parse = whole_and_gone, .copy_strings = true},
    {.name = "in two pieces", .parse = in_two_pieces, .count_places = each_offset},
    {.name = "byte by byte", .parse = byte_by_byte, .starved = true},
    {.name = "with a forced miss", .parse = with_a_miss, .count_places = each_step},
    {.name = "after a mishap", .parse = after_a_mishap, .count_places = each_mishap},
    {.name = "on 2 threads", .parse = split, .count_places = each_offset, .threads = 2, .starved = true},
    {.name = "on 3 threads", .parse = split, .count_places = each_offset, .threads = 3},
    {.name = "on 16 threads", .parse = split, .count_places = each_offset, .threads = 16},
    {.name = "on 3 threads in two pieces", .parse = split_in_pieces, .count_places = each_offset, .threads = 3},
    {.name = "from memory", .parse = recalled, .count_places = cold_and_warm, .starved = true},
    {.name = "from memory with copy_strings", .parse = recalled_and_gone, .copy_strings = true},
    {.name = "from memory in two pieces", .parse = recalled_in_pieces, .count_places = each_offset, .is_brief = true},
    {.name = "from memory with a forced miss",
     .parse = recalled_with_a_miss,
     .count_places = each_step,
     .is_brief = true},
    {.name = "from memory after a mishap",
     .parse = recalled_after_a_mishap,
     .count_places = each_mishap,
     .is_brief = true},
    {.name = "from a memory that fills", .parse = recalled_until_full, .count_places = each_capacity, .is_brief = true},
    {.name = "from the memory of another layout",
     .parse = recalled_from_another_layout,
     .count_places = each_offset,
     .is_brief = true},
    {.name = "from memory on 3 threads",
     .parse = recalled_in_a_split,
     .count_places = each_offset,
     .is_brief = true,
     .threads = 3},
    {0},
};

xs_options options_for(const way *how, xs_options options) {
  options.threads = how->threads ? how->threads : 1;
  options.copy_strings = how->copy_strings;
  return options;
}
