/* One document under one set of options, and the comparing of its parses. */
#ifndef TRIAL_H
#define TRIAL_H

#include "transcript.h"

typedef struct trial {
  const xs_schema *schema;
  xs_string document;
  char *fence;          /* with room for the document before it */
  uint64_t most_places; /* each costs a parse, so past this a seeded sample is tried */
  transcript script;

  /* What the plain way has given. */
  xs_string expected;
  bool rejected;
  uint64_t steps; /* of direct code */
} trial;

/* How many of so many places to try, and which is the one of each turn. */
uint64_t count_turns(const trial *test, uint64_t places);
uint64_t place_of_turn(const trial *test, uint64_t places, uint64_t turn);

/* Returns a copy of the bytes that ends at the fence. */
char *lend(const trial *test, const char *bytes, size_t size);

#endif
