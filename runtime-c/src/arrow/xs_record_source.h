/* Takes the records on a path from a parser, and tells the valid ones from the others. SPDX-License-Identifier: MIT-0
   It knows nothing of what becomes of them, nor of where the parser's input comes from. */
#ifndef XS_RECORD_SOURCE_H
#define XS_RECORD_SOURCE_H

#include "xs_record_path.h"

/* Gets a record, and a line for each of its last errors; that text is absent if it is valid. False stops the parse. */
typedef bool xs_take_record(void *user, const xs_record *record, xs_string errors);

enum { XS_SHOWN_ERRORS = 8, XS_ERROR_LINE_SIZE = XS_MESSAGE_SIZE + XS_PART_SIZE + 56 };

/* Must not move once it has started. */
typedef struct xs_record_source {
  xs_heap heap;
  xs_arena arena;
  xs_record_path path;
  xs_options given;
  xs_take_record *take;
  void *user;
  xs_error error; /* why it has not started, or why it has stopped the parse */
  char recent_errors[XS_SHOWN_ERRORS][XS_ERROR_LINE_SIZE];
  size_t error_count;
} xs_record_source;

/* It starts as all zero, and is to be released even if this is false. */
bool xs_record_source_start(xs_record_source *source, const xs_schema *schema, const char *record, xs_take_record *take,
                            void *user);
void xs_record_source_release(xs_record_source *source);

/* Makes the options, which keep their callbacks for errors and skipped names, those of a parser for this source. */
void xs_record_source_attach(xs_record_source *source, xs_options *options);

#endif
