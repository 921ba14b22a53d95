/* The checker program. SPDX-License-Identifier: MIT-0 */
#ifndef XS_CHECK_H
#define XS_CHECK_H

#include "xs_map.h"
#include "xscream_write.h"

enum { XS_EXIT_VALID, XS_EXIT_INVALID, XS_EXIT_TROUBLE };

/* Returns the exit status. */
int xs_check(const xs_schema *schema, int argc, char **argv);

/* xs_check_options.c */
enum { XS_MOST_RECORD_NAMES = 255 };

typedef struct xs_check_options {
  bool json, xml, indent, events, all_errors, skip_unknown, many_documents, stats, help;
  size_t feed, repeat, threads, chunk_size, first_chunk, max_errors;
  const char *binary;
  const char *records[XS_MOST_RECORD_NAMES + 1]; /* ended by NULL */
  char **files;                                  /* within argv */
  size_t file_count;
} xs_check_options;

/* False after saying what is wrong on standard error. */
bool xs_read_check_options(const xs_schema *schema, int argc, char **argv, xs_check_options *options);
void xs_print_check_usage(FILE *out, const xs_schema *schema, const char *program);

/* xs_show_error.c: what xs_error_print writes, on standard error, then the line if the file can be read again. */
void xs_show_error(const xs_parser *parser, const char *path, const xs_error *error);

/* xs_tally.c: all zero has counted nothing. The reports go to standard error. */
typedef struct xs_skip_count {
  uint64_t count, line, column; /* the place is that of the first */
} xs_skip_count;

typedef struct xs_tally {
  xs_heap heap;
  xs_map skipped; /* from a label to its xs_skip_count */
  xs_skip_count others;
  bool was_found[XS_MOST_RECORD_NAMES];
} xs_tally;

void xs_count_skipped(xs_tally *tally, const xs_skipped *skipped);
void xs_report_skipped(xs_tally *tally, const char *path); /* and forgets the counts */

/* Under a wildcard any name may be a record's, so there a mistake shows only when none was found. */
bool xs_check_record_name(const xs_schema *schema, const char *program, const char *name);
void xs_count_record(xs_tally *tally, const char *const *names, const xs_name *found);
void xs_report_unknown_records(const xs_tally *tally, const xs_schema *schema, const char *program,
                               const char *const *names);

/* xs_stats.c: for --stats, after a document that was read to its end. */
void xs_print_stats(FILE *out, const xs_parser *parser, double seconds);
void xs_print_writer_stats(FILE *out, const xs_writer *writer);

/* xs_progress.c: reads a stream, and shows on a terminal how far it is once that takes a while. */
typedef struct xs_progress {
  const xs_parser *parser;
  FILE *stream;
  bool visible, shown;
  uint64_t done, total; /* `total` is 0 if unknown */
  double shown_at;
} xs_progress;

bool xs_wants_progress(const char *path);
xs_progress xs_progress_of(const xs_parser *parser, FILE *stream);
xs_read_function xs_read_with_progress;
void xs_hide_progress(xs_progress *progress);

/* xs_check_output.c: --xml and --binary. The writer is NULL without memory, and the error is that of a write. */
xs_writer *xs_new_output(const xs_schema *schema, const xs_check_options *options);
const xs_error *xs_begin_output(xs_writer *writer, const xs_check_options *options);
int xs_report_output(const xs_check_options *options, const char *path, const xs_error *error);

/* xs_event_lines.c: prints events for --events, and ends a line of text that is still open. */
typedef struct xs_event_lines {
  FILE *out;
  bool in_text;
} xs_event_lines;

void xs_print_event(xs_event_lines *lines, const xs_event *event);
void xs_end_event_text(xs_event_lines *lines);

#endif
