/* The rounds of the split: cutting, starting the workers, and joining. SPDX-License-Identifier: MIT-0 */
#include "xs_split.h"

#include "xs_clock.h"
#include "xs_report.h"

enum {
  LEAST_CHUNK = 128 * 1024,       /* below this a thread costs more than it saves */
  LOGGED_CHUNK = 512 * 1024,      /* events and records wait in memory */
  RECORD_ROUND = 6 * 1024 * 1024, /* records wait with less memory than events, and are parsed in less time */
  STREAM_CHUNK = 1024 * 1024,
  LARGEST_CHUNK = 16 * 1024 * 1024,
  GLANCE = 1024,
  LONG_STEP = 16 * 1024,
  LONGEST_PAUSE = 32, /* in rounds */
  PERCENT = 100
};

typedef struct xs_split {
  xs_split_figures figures;
  size_t wasted_rounds; /* a measure of how many have come in a row */
  xs_round round;
  xs_worker workers[];
} xs_split;

static unsigned thread_count(xs_parser *parser) {
  unsigned *threads = &parser->reader.validator.options.threads;
  if (!*threads) *threads = xs_core_count();
  return *threads < XS_MOST_THREADS ? *threads : XS_MOST_THREADS;
}

static size_t split_size(xs_parser *parser) {
  return sizeof(xs_split) + (thread_count(parser) - 1) * sizeof(xs_worker);
}

static bool logs(const xs_parser *parser) {
  return parser->reader.validator.emits || parser->reader.validator.options.on_record;
}

static size_t logged_chunk(xs_parser *parser) {
  size_t share = parser->reader.validator.emits ? 0 : RECORD_ROUND / thread_count(parser);
  return share > LOGGED_CHUNK ? share : LOGGED_CHUNK;
}

static size_t stream_piece_size(xs_parser *parser) {
  if (thread_count(parser) == 1) return 0;
  return (size_t)thread_count(parser) * (logs(parser) ? logged_chunk(parser) : STREAM_CHUNK);
}

static void for_each_guess(xs_split *split, void (*action)(xs_split *, xs_guess *)) {
  for (xs_worker *worker = split->workers; worker < split->workers + split->figures.threads - 1; worker++)
    for (xs_guess *guess = worker->guesses; guess < worker->guesses + XS_MOST_GUESSES && guess->parser; guess++)
      action(split, guess);
}

static void forget_results(xs_split *split, xs_guess *guess) {
  (void)split;
  xs_forget_results(guess->validator);
}

static void count_memory(xs_split *split, xs_guess *guess) { split->figures.worker_memory += guess->parser->heap.peak; }

static void free_guess(xs_split *split, xs_guess *guess) {
  (void)split;
  xs_buffer_free(&guess->parser->heap, &guess->log);
  xs_parser_free(guess->parser);
}

static void clear(xs_parser *parser) {
  xs_split *split = parser->split;
  for_each_guess(split, forget_results);
  split->wasted_rounds = 0;
  split->figures = (xs_split_figures){.threads = split->figures.threads};
}

static void free_split(xs_parser *parser) {
  for_each_guess(parser->split, free_guess);
  xs_round_free(&parser->heap, &parser->split->round);
  xs_release(&parser->heap, parser->split, split_size(parser));
}

/* Parses as far as whole steps reach before `stop`. False if it can go no further in this buffer. */
static bool parse_to(xs_parser *parser, const char *stop) {
  xs_validator *validator = &parser->reader.validator;
  xs_tokenizer *xml = &validator->xml;
  const char *end = xml->end;
  xs_encoding encoding = parser->reader.decoder.encoding;
  if (stop <= xml->p) return true;
  xml->end = stop;
  xs_read_steps(&parser->reader);
  if (!xml->entity) xml->end = end;
  bool is_long_step =
      !validator->error.code && parser->reader.phase == XS_IN_CONTENT && stop < end && stop - xml->p > LONG_STEP;
  if (is_long_step && !xs_take_step(&parser->reader))
    return false; /* taken now, or each later stop would read it again */
  return !validator->error.code && encoding == parser->reader.decoder.encoding;
}

static size_t first_percent(const xs_parser *parser) {
  return parser->reader.validator.options.first_chunk_percent ? parser->reader.validator.options.first_chunk_percent
                                                              : PERCENT;
}

/* The size of the workers' chunks, such that the rest of the buffer makes whole rounds; 0 if it is too small. */
static size_t chunk_size(xs_parser *parser, size_t rest) {
  if (parser->reader.validator.options.chunk_size) return parser->reader.validator.options.chunk_size;
  size_t share = rest / (first_percent(parser) + (size_t)(thread_count(parser) - 1) * PERCENT) * PERCENT + PERCENT;
  size_t size = share / (share / (logs(parser) ? logged_chunk(parser) / 8 * 9 : LARGEST_CHUNK) + 1) + 1;
  if (size >= LEAST_CHUNK) return size;
  return rest >= (size_t)2 * LEAST_CHUNK ? LEAST_CHUNK : 0;
}

static size_t first_size(const xs_parser *parser, size_t size) {
  double scaled = (double)size * (double)first_percent(parser) / PERCENT;
  if (scaled < 1) return 1;
  return scaled < (double)(SIZE_MAX / 2) ? (size_t)scaled : SIZE_MAX / 2;
}

static const char *ahead(const char *p, const char *end, size_t size) {
  return (size_t)(end - p) > size ? p + size : end;
}

/* The last worker reads on until it is recalled, so that a faster core does not wait for the calling thread's. */
static size_t reach_of(const xs_parser *parser, const xs_worker *worker, size_t size) {
  bool is_last = worker == parser->split->workers + parser->split->figures.threads - 2;
  return is_last && !parser->reader.validator.options.chunk_size ? size + size / 2 : size;
}

/* Returns the end of the last chunk. A thread that does not start leaves its chunk, and those after it, to later. */
static const char *start_workers(xs_parser *parser, const char *cut, size_t size) {
  xs_split *split = parser->split;
  const char *end = parser->reader.validator.xml.end;
  for (xs_worker *worker = split->workers; worker < split->workers + split->figures.threads - 1 && cut < end;
       worker++) {
    worker->round = &split->round;
    worker->start = cut;
    worker->reached = worker->end = ahead(cut, end, reach_of(parser, worker, size));
    worker->recalled = false;
    worker->guess_count = 0;
    worker->thread = (xs_thread){.work = xs_speculate, .argument = worker};
    bool has_tag = memchr(cut, '<', (size_t)(worker->end - cut)) != NULL;
    worker->running = has_tag && xs_thread_start(&worker->thread);
    if (has_tag && !worker->running) break;
    cut = worker->end;
  }
  return cut;
}

static bool join(xs_parser *parser, const xs_worker *worker) {
  xs_split_figures *figures = &parser->split->figures;
  for (const xs_guess *guess = worker->guesses; guess < worker->guesses + worker->guess_count; guess++) {
    if (!parse_to(parser, guess->start)) return false;
    double start = xs_clock_seconds();
    bool adopted = xs_adopt(&parser->reader, guess);
    figures->join_seconds += xs_clock_seconds() - start;
    if (parser->reader.validator.error.code) return false;
    if (!adopted) continue;
    figures->adopted += (uint64_t)((guess->end < worker->end ? guess->end : worker->end) - guess->start);
    figures->by_thread[worker - parser->split->workers + 1] += (uint64_t)(guess->end - guess->start);
  }
  return true;
}

/* Only what the DTD declares can make the same bytes mean something else to a worker. */
static bool has_declarations(const xs_dtd *dtd) {
  return dtd->entities.count || dtd->elements.count || dtd->has_parameter_references;
}

static bool read_round(xs_parser *parser, const char **cut, size_t size) {
  xs_validator *validator = &parser->reader.validator;
  xs_split *split = parser->split;
  const char *first_end = ahead(*cut, validator->xml.end, first_size(parser, size));
  if (logs(parser) || !validator->builds) for_each_guess(split, forget_results);
  bool speculates = !has_declarations(&validator->xml.dtd) && xs_round_begin(validator, &split->round) &&
                    split->round.repetitions.size;
  split->round.hurried_capacity = xs_is_hurried(&parser->reader.memory) ? parser->reader.memory.capacity : 0;
  *cut = speculates ? start_workers(parser, first_end, size) : first_end;
  bool goes_on = parse_to(parser, first_end);
  for (xs_worker *worker = split->workers; worker < split->workers + split->figures.threads - 1; worker++) {
    if (!worker->running) continue;
    goes_on = goes_on && parse_to(parser, worker->start);
    if (goes_on && split->round.counts_lines && !validator->xml.entity) xs_count_lines(validator, validator->xml.p);
    if (!goes_on || !validator->options.chunk_size) xs_set_flag(&worker->recalled);
    xs_thread_join(&worker->thread);
    worker->running = false;
    split->figures.speculated += (uint64_t)(worker->reached - worker->start);
    goes_on = goes_on && join(parser, worker);
  }
  if (validator->options.chunk_size) return goes_on && parse_to(parser, *cut);
  *cut = validator->xml.p > first_end ? validator->xml.p : first_end;
  return goes_on;
}

/* After rounds that have gained little, ever more chunks are parsed alone before the next try. */
static bool pause_if_wasted(xs_parser *parser, const char **cut, size_t size, bool gained) {
  xs_split *split = parser->split;
  if (gained)
    split->wasted_rounds = 0;
  else if (split->wasted_rounds < LONGEST_PAUSE)
    split->wasted_rounds = split->wasted_rounds * 4 + 1;
  *cut = ahead(*cut, parser->reader.validator.xml.end, split->wasted_rounds / 2 * size);
  return parse_to(parser, *cut);
}

/* A round does not start in a CDATA section, or just before one: its workers might find nothing but quoted markup. */
static bool leave_cdata(xs_parser *parser, const char **cut) {
  size_t reach = GLANCE;
  do {
    *cut = ahead(*cut, parser->reader.validator.xml.end, reach);
    if (!parse_to(parser, *cut)) return false;
    if (reach < LARGEST_CHUNK) reach *= 2;
  } while (parser->reader.phase == XS_IN_CDATA && *cut < parser->reader.validator.xml.end);
  return true;
}

static void read_in_rounds(xs_parser *parser) {
  xs_validator *validator = &parser->reader.validator;
  xs_tokenizer *xml = &validator->xml;
  const char *cut = xml->p, *end = xml->end;
  bool splits =
      thread_count(parser) > 1 && !validator->options.many_documents && chunk_size(parser, (size_t)(end - cut));
  if (splits && !parser->split) {
    parser->split = xs_allocate_zeros(&parser->heap, split_size(parser));
    if (parser->split) parser->split->figures.threads = thread_count(parser);
  }
  if (!splits || !parser->split) {
    xs_read_steps(&parser->reader);
    return;
  }
  /* Workers need the root's type and bindings. Each try reaches twice as far, so a long prolog stays linear. */
  for (size_t reach = 1; parser->reader.phase < XS_IN_CONTENT && cut < end; reach = (size_t)(cut - xml->p)) {
    const char *close = memchr(ahead(cut, end, reach), '>', (size_t)(end - ahead(cut, end, reach)));
    cut = close ? close + 1 : end;
    if (!parse_to(parser, cut)) return;
  }
  if (validator->options.chunk_size)
    cut = xml->start + (size_t)(cut - xml->start) / validator->options.chunk_size * validator->options.chunk_size;
  while (cut < end) {
    size_t size = chunk_size(parser, (size_t)(end - cut));
    if (!size) break;
    const xs_split_figures *figures = &parser->split->figures;
    uint64_t adopted = figures->adopted, speculated = figures->speculated;
    if (!validator->options.chunk_size && !leave_cdata(parser, &cut)) return;
    if (!read_round(parser, &cut, size)) return;
    bool gained = figures->adopted - adopted > (figures->speculated - speculated) / 2;
    if (!validator->options.chunk_size && !pause_if_wasted(parser, &cut, size, gained)) return;
  }
  parser->split->figures.worker_memory = 0;
  for_each_guess(parser->split, count_memory);
  parse_to(parser, end);
}

const xs_splitter xs_parallel_splitter = {read_in_rounds, clear, free_split, stream_piece_size};
