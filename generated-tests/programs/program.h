/* What the example programs share. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include <stdlib.h>

#include "xscream.h"

/* Ends the program, naming the line, if a promise of the API is broken. */
#define EXPECT(condition) expect(condition, #condition, __FILE__, __LINE__)

static inline void expect(bool holds, const char *condition, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
  exit(3);
}

/* Parses each file named on the command line, and shows the root of each valid one. Returns the exit status. */
static inline int for_each_root(const xs_schema *schema, char **argv, void (*show)(xs_any root)) {
  xs_parser *parser = xs_parser_new(schema, NULL);
  int status = 0;
  for (char **path = argv + 1; *path; path++) {
    const xs_error *error = xs_parse_file(parser, *path);
    if (error) xs_error_print(stderr, *path, error);
    status |= error != NULL;
    show(xs_root(parser)); /* absent after an error, and so NULL under every cast */
  }
  xs_parser_free(parser);
  return status;
}

#endif
