/* The ways in which a document can reach a parser. All of them must give the same transcript. */
#ifndef WAYS_H
#define WAYS_H

#include "transcript.h"

/* What the ways work on. */
typedef struct trial {
  xs_string document;
  bool rejected;
  uint64_t steps; /* that direct code takes in it */
  char *fence;    /* an unmapped page, with room for the document before it */
  transcript script;
} trial;

/* A way is run at each of its places in turn, on one parser. */
typedef struct way {
  const char *name;
  const xs_error *(*parse)(trial *test, xs_parser *parser, uint64_t place);
  uint64_t (*count_places)(const trial *test);            /* NULL for one place */
  void (*configure)(xs_options *options, uint64_t place); /* if set, each place gets a parser of its own */
  unsigned threads;                                       /* for the ways of a parser made with --parallel */
} way;

/* The first is the plain way, with which the others are compared. The last has no name. */
extern const way ways[];

#endif
