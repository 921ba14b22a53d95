/* What the fuzz targets share: the meaning of an input, and the parsers that it can choose. */
#ifndef SAMPLE_H
#define SAMPLE_H

#include "transcript.h"

/* One row of subjects.tsv. bin/fuzz writes the array. */
typedef struct subject {
  const xs_schema *direct[3], *tables[3]; /* by xs_mode; the first are made with --parallel */
  const char *record_names[2];
} subject;

#define BY_MODE(tier, n) \
  { &tier##_noapi_##n##_schema, &tier##_sax_##n##_schema, &tier##_objects_##n##_schema }
#ifdef WITHOUT_DIRECT_CODE
#define SUBJECT(n, record)                                   \
  {                                                          \
    .tables = BY_MODE(tables, n), .record_names = { record } \
  }
#else
#define SUBJECT(n, record)                             \
  {                                                    \
    BY_MODE(direct, n), BY_MODE(tables, n), { record } \
  }
#endif

extern const subject subjects[];
extern const size_t subject_count;

/* An input is a document after four bytes, which choose its subject, the options, one limit and a seed. */
enum { HEADER_SIZE = 4 };

typedef struct sample {
  const xs_schema *direct, *tables;
  xs_options options; /* for one thread, with callbacks that write a transcript */
  xs_string document;
  uint64_t seed;
} sample;

bool read_sample(const uint8_t *data, size_t size, sample *input);

/* The next number below `bound` that the sample's seed gives. */
size_t draw(sample *input, size_t bound);

typedef const xs_error *parse_function(xs_parser *parser, sample *input);
parse_function parse_whole, parse_in_pieces, parse_by_engine;

/* With a memory of tags that learns at once, and may fill. It has first read nothing, or the document, or a copy of it
   with a few bytes changed. */
parse_function parse_from_memory;

/* Returns the transcript, for the caller to free; NULL if the parser ran out of memory. */
char *transcribe(const xs_schema *schema, sample input, parse_function *parse);

/* Ends the program if the transcripts differ. Frees the second, which may be NULL only if memory `is_scarce`. */
void expect_same(const char *expected, char *found, bool is_scarce, const char *how);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
