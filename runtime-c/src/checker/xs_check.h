/* The checker program. SPDX-License-Identifier: MIT-0 */
#ifndef XS_CHECK_H
#define XS_CHECK_H

#include "xscream.h"

enum { XS_EXIT_VALID, XS_EXIT_INVALID, XS_EXIT_TROUBLE };

/* Returns the exit status. */
int xs_check(const xs_schema *schema, int argc, char **argv);

/* xs_check_options.c */
typedef struct xs_check_options {
  bool json, events, all_errors, skip_unknown, stats, help;
  size_t feed, repeat;
  char **files; /* within argv */
  size_t file_count;
} xs_check_options;

/* False after saying what is wrong on standard error. */
bool xs_read_check_options(const xs_schema *schema, int argc, char **argv, xs_check_options *options);
void xs_print_check_usage(FILE *out, const xs_schema *schema, const char *program);

/* xs_event_lines.c: prints events for --events, and ends a line of text that is still open. */
typedef struct xs_event_lines {
  FILE *out;
  bool in_text;
} xs_event_lines;

void xs_print_event(xs_event_lines *lines, const xs_event *event);
void xs_end_event_text(xs_event_lines *lines);

#endif
