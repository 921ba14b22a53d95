/* The ways in which a document can reach a parser. All of them must give the same transcript. */
#ifndef WAYS_H
#define WAYS_H

#include "trial.h"

/* A way is run at each of its places in turn, on one parser. */
typedef struct way {
  const char *name;
  const xs_error *(*parse)(trial *test, xs_parser *parser, uint64_t place);
  uint64_t (*count_places)(const trial *test); /* NULL for one place */
  unsigned threads;                            /* for the ways of a parser made with --parallel */
  bool copy_strings;
  bool is_brief; /* where places are sampled, it tries a quarter as many */
  bool starved;  /* it is also run without enough memory */
} way;

/* The first is the plain way, with which the others are compared. The last has no name. */
extern const way ways[];

xs_options options_for(const way *how, xs_options options);

#endif
