/* Sends a document through a parser and a writer. */
#ifndef REWRITE_H
#define REWRITE_H

#include "xscream_write.h"

typedef struct rewriting {
  bool is_valid;         /* as the parser found it; else the rest means nothing */
  const xs_error *error; /* the writer's */
  xs_string written;     /* lasts as xs_written does */
} rewriting;

/* By structs or by events, as the schema's mode has it. The writer may be NULL. */
rewriting rewrite(const xs_schema *schema, xs_string document, xs_writer *writer);

#endif
