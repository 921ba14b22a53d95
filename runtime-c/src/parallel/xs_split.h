/* One document over many cores, by speculation. SPDX-License-Identifier: MIT-0

   Work goes in rounds. The calling thread parses a round's first chunk from the true state. Each worker guesses, from
   the name of a tag in its chunk, under which parent it stands, and parses a run of siblings from there with an
   ordinary parser. When the true parse arrives at a run's first byte and the guess was right, it adopts the run and
   goes on from its end. All else it parses itself, so results and errors are those of one thread. */
#ifndef XS_SPLIT_H
#define XS_SPLIT_H

#include "xs_parser.h"
#include "xs_records.h"
#include "xs_split_figures.h"
#include "xs_thread.h"

/* An element that may be open: one of the true ones when the round began, or one that the schema allows below them. */
typedef struct xs_context {
  const xs_element *element; /* NULL if it is undeclared */
  const xs_type *type;
  uint32_t parent, depth; /* `parent` is 1 + its index, or 0 */
  bool keyed;             /* it or an ancestor has identity constraints */
} xs_context;

/* A particle that repeats, at which a run may start. */
typedef struct xs_repetition {
  uint32_t context;
  uint32_t state, previous;  /* `previous` is a state that leads there */
  const xs_element *element; /* NULL for a wildcard */
  uint32_t next;             /* 1 + the index of the next with this local name, or of the next wildcard; or 0 */
} xs_repetition;

/* All that workers read of the true parser, copied before they start. */
typedef struct xs_round {
  const xs_schema *schema;
  xs_options options;
  xs_buffer contexts, repetitions; /* the likelier first */
  size_t open_count;               /* of contexts that are true ones */
  bool is_explored;                /* the repetitions are those of these true contexts */
  xs_map seen_types;
  xs_map repetitions_by_name; /* as `next`, for the first; a wildcard's name is empty */
  xs_heap seeded;             /* it has only the true parser's seed, so that a hash of a key holds for both */
  xs_buffer bindings;         /* xs_name: `local` is the prefix */
  xs_arena strings;
  const char *end;
  uintptr_t borrowable;
  size_t borrowable_size;
  xs_width width;
  size_t hurried_capacity; /* of its memory of tags, or 0 if that is not hurried */
  bool counts_lines;       /* the buffer will be let go, so each thread counts the lines that it reads */
} xs_round;

/* Siblings that a worker has parsed, as children of its reader's guessed parent. */
typedef struct xs_guess {
  xs_parser *parser;
  xs_reader *reader; /* these two are the parser's */
  xs_validator *validator;
  const char *start, *end; /* while it is read, `end` lies in or after the last child that can end it */
  uint32_t first_state, first_ns;
  xs_string first_local;
  uint32_t inherited; /* how many of its bindings it has assumed */
  xs_buffer log;      /* events and records, for the calling thread to deliver */
} xs_guess;

enum { XS_MOST_GUESSES = 24 };

typedef struct xs_worker {
  const xs_round *round;
  const char *start, *end; /* its chunk */
  xs_thread thread;
  bool running;
  bool recalled;       /* the true parse has arrived, and will do the rest of the chunk sooner than wait */
  const char *reached; /* by its speculation */
  size_t guess_count;
  xs_guess guesses[XS_MOST_GUESSES];
} xs_worker;

/* xs_round.c: false without memory. */
bool xs_round_begin(xs_validator *validator, xs_round *round);
void xs_round_free(xs_heap *heap, xs_round *round);

/* xs_speculate.c: a thread's work, on an xs_worker. */
void xs_speculate(void *argument);

/* xs_join.c: moves the parser past the run if it stands at its start and the guess holds. An error may be set. */
bool xs_adopt(xs_reader *reader, const xs_guess *guess);

/* A worker counts from its run's first byte. */
xs_position xs_position_in_document(xs_validator *validator, const xs_guess *guess, xs_position within);

/* xs_join_identity.c: whether the run's IDs and keys go in with no error; and putting them in. */
bool xs_identities_fit(const xs_validator *validator, const xs_guess *guess);
bool xs_adopt_identities(xs_validator *validator, const xs_guess *guess);

/* xs_log.c: a worker's callbacks, on an xs_guess; and the delivery of what they have logged. */
bool xs_log_event(void *guess, const xs_event *event);
bool xs_log_record(void *guess, const xs_record *record);
bool xs_replay(xs_validator *validator, const xs_guess *guess);

#endif
