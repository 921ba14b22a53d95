/* Reads a buffer of UTF-8 or binary XML into a validator. The engine and the fast paths share this state.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_READER_H
#define XS_READER_H

#include "xs_decoder.h"
#include "xs_tag_memory.h"
#include "xs_validator.h"

/* How well the guesses at indentation have held. This is no state: it only chooses between the fast paths. */
typedef struct xs_layout {
  uint32_t wrong_guesses;
  uint32_t irregular_tags; /* for so many more, nothing is guessed and no direct code is called */
  uintptr_t sampled;       /* where an earlier guess was wrong */
} xs_layout;

typedef enum xs_phase {
  XS_BEFORE_SIGNATURE,
  XS_BEFORE_DECLARATION,
  XS_IN_PROLOG,
  XS_IN_SUBSET,
  XS_AFTER_SUBSET,
  XS_IN_CONTENT,
  XS_IN_CDATA,
  XS_IN_EPILOG,
  XS_BETWEEN_DOCUMENTS,
  XS_FINISHED
} xs_phase;

struct xs_reader {
  xs_validator validator;
  xs_phase phase;
  xs_decoder decoder; /* which the XML declaration may change */

  /* The fast paths. */
  const char *limit; /* they start no step here or later */
  xs_layout layout;
  xs_buffer tail;                             /* the last bytes of the buffer, padded */
  xs_name attribute_names[XS_FEW_ATTRIBUTES]; /* of an undeclared element */
  xs_tag_memory memory;
  uint64_t direct_bytes, engine_bytes; /* for --stats */
  uint64_t steps_to_miss;              /* under XS_FORCE_MISSES, they miss when this counts down to 0 */

  /* Binary XML. */
  struct xs_binary_reader *binary; /* made for the first such document */
  size_t wanted;                   /* the least that the unfinished step needs */

  /* A worker of the split stops at the end tag of the first, and on returning to the second. */
  const xs_frame *guessed_parent, *stop_frame;
};

/* Each does for the reader what that of xs_validator.h does. */
void xs_reader_restart(xs_reader *reader);
void xs_reader_release(xs_reader *reader);

/* Whether the innermost frame says all about where the parse stands. */
XS_INLINE bool xs_is_between_children(const xs_reader *reader) {
  return reader->phase == XS_IN_CONTENT && !reader->validator.xml.text_size;
}

/* xs_engine.c */

/* Steps through the tokenizer's buffer until it ends, the encoding changes, or an error ends the parse. */
void xs_read_steps(xs_reader *reader);

/* One step of the engine, before the buffer's end. False if it does not fit, or on an error. */
bool xs_take_step(xs_reader *reader);

/* Checks that the document may end with these bytes left unread. */
void xs_end_document(xs_reader *reader);

#endif
