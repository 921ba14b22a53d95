/* The checker program. SPDX-License-Identifier: MIT-0 */
#include "xs_check.h"

#include <errno.h>

#include "xs_clock.h"
#include "xs_json.h"
#include "xs_parser.h"
#include "xs_system_files.h"

enum { CHECKER_READ_SIZE = 256 * 1024 };

typedef struct checker {
  xs_check_options options;
  xs_parser *parser;
  const char *path;
  bool printing; /* of several rounds, only the last prints */
  bool print_failed;
  bool is_invalid;   /* with --all-errors: then nothing more is written back */
  xs_writer *writer; /* with --xml or --binary */
  const xs_error *write_error;
  size_t depth;
  xs_progress progress;
  xs_event_lines lines;
  xs_tally tally;
  xs_heap heap;
  xs_buffer bytes;
  xs_json json;
} checker;

/* The peer may wait for each document of a run. A reader that has gone must stop the parse. */
static bool has_printed(checker *check, bool ends_part) {
  check->print_failed |= (ends_part && check->options.many_documents && fflush(stdout)) || ferror(stdout);
  return !check->print_failed;
}

static bool on_event(void *user, const xs_event *event) {
  checker *check = user;
  check->depth += (size_t)(event->kind == XS_START) - (event->kind == XS_END);
  bool ends_root = event->kind == XS_END && !check->depth;
  if (check->printing && check->options.events) {
    xs_print_event(&check->lines, event);
    if (!has_printed(check, ends_root)) return false;
  }
  if (!check->printing || !check->writer || check->is_invalid) return true;
  check->write_error = xs_write_event(check->writer, event);
  if (check->options.many_documents && ends_root) check->write_error = xs_write_end(check->writer);
  return !check->write_error;
}

static bool on_error(void *user, const xs_error *error) {
  checker *check = user;
  xs_hide_progress(&check->progress);
  check->is_invalid = true;
  if (check->printing) xs_show_error(check->parser, check->path, error);
  return true;
}

static bool on_skip(void *user, const xs_skipped *skipped) {
  checker *check = user;
  if (check->printing) xs_count_skipped(&check->tally, skipped);
  return true;
}

static bool print_as_json(checker *check, xs_any element) {
  return xs_json_print(&check->json, xs_results_of(check->parser), element, XS_JSON_LINE);
}

static bool on_record(void *user, const xs_record *record) {
  checker *check = user;
  xs_count_record(&check->tally, check->options.records, record->element.name);
  if (check->printing && check->writer && check->parser->reader.validator.builds) {
    check->write_error = xs_write(check->writer, record->element);
    return !check->write_error;
  }
  if (!check->printing || !check->options.json) return true;
  check->print_failed = !print_as_json(check, record->element);
  return has_printed(check, true);
}

static int trouble(const checker *check, const char *action) {
  fprintf(stderr, "%s: error: cannot %s: %s\n", check->path, action, strerror(errno));
  return XS_EXIT_TROUBLE;
}

/* Appends up to `most` bytes. False on an error, which errno names. */
static bool read_bytes(checker *check, FILE *stream, size_t most) {
  for (size_t size = 1; size && most; most -= size) {
    size_t wanted = most < CHECKER_READ_SIZE ? most : CHECKER_READ_SIZE;
    if (!xs_buffer_reserve(&check->heap, &check->bytes, wanted)) return false;
    size = fread(check->bytes.data + check->bytes.size, 1, wanted, stream);
    check->bytes.size += size;
  }
  return !ferror(stream);
}

static const xs_error *parse_bytes(const checker *check) {
  xs_string rest = xs_buffer_text(&check->bytes);
  if (!check->options.feed) return xs_parse(check->parser, rest.data, rest.size);
  for (size_t size = 0; rest.size; rest = xs_span(rest.data + size, xs_end(rest))) {
    size = rest.size < check->options.feed ? rest.size : check->options.feed;
    if (xs_feed(check->parser, rest.data, size)) break;
  }
  return xs_finish(check->parser);
}

/* Each of these returns false if the file cannot be read. */

static bool parse_in_pieces(checker *check, FILE *stream, const xs_error **error) {
  bool read = true;
  do {
    check->bytes.size = 0;
    read = read_bytes(check, stream, check->options.feed);
  } while (read && check->bytes.size && !xs_feed(check->parser, check->bytes.data, check->bytes.size));
  check->printing = read;
  *error = xs_finish(check->parser);
  return read;
}

/* The time is that of the fastest round. */
static bool parse_repeatedly(checker *check, FILE *stream, const xs_error **error, double *seconds) {
  if (!read_bytes(check, stream, SIZE_MAX)) return false;
  for (size_t round = 1; round <= check->options.repeat; round++) {
    check->printing = round == check->options.repeat;
    double start = xs_clock_seconds();
    *error = parse_bytes(check);
    double taken = xs_clock_seconds() - start;
    if (round == 1 || taken < *seconds) *seconds = taken;
  }
  return true;
}

static bool parse(checker *check, const xs_error **error, double *seconds) {
  bool is_input = !strcmp(check->path, "-");
  bool by_path = !is_input && !check->options.feed && check->options.repeat == 1 && !check->options.many_documents &&
                 !xs_wants_progress(check->path);
  FILE *stream = is_input || by_path ? stdin : xs_open_to_read(check->path);
  if (!stream) return false;
  bool read = true;
  double start = xs_clock_seconds();
  check->printing = true;
  check->bytes.size = 0;
  check->progress = xs_progress_of(check->parser, stream);
  if (check->options.repeat > 1)
    read = parse_repeatedly(check, stream, error, seconds);
  else if (check->options.feed)
    read = parse_in_pieces(check, stream, error);
  else
    *error = by_path ? xs_parse_file(check->parser, check->path)
                     : xs_parse_source(check->parser, xs_read_with_progress, &check->progress);
  xs_hide_progress(&check->progress);
  if (check->options.repeat == 1) *seconds = xs_clock_seconds() - start;
  if (stream != stdin) fclose(stream);
  return read;
}

/* Only a valid document is written, and a file is replaced only by a whole one. */
static const xs_error *end_output(checker *check, bool is_valid) {
  const xs_error *error = check->write_error;
  if (is_valid && !check->options.many_documents)
    error = check->parser->reader.validator.builds ? xs_write(check->writer, xs_root(check->parser))
                                                   : xs_write_end(check->writer);
  xs_write_abandon(check->writer);
  return error;
}

static int check_file(checker *check) {
  const xs_error *error = NULL;
  double seconds = 0;
  check->is_invalid = false;
  check->depth = 0;
  if (check->writer) check->write_error = xs_begin_output(check->writer, &check->options);
  if (check->write_error) return xs_report_output(&check->options, check->path, check->write_error);
  bool read = parse(check, &error, &seconds);
  xs_end_event_text(&check->lines);
  int cause = errno;
  xs_report_skipped(&check->tally, check->path);
  if (check->writer) check->write_error = end_output(check, read && !error);
  if (check->write_error) return xs_report_output(&check->options, check->path, check->write_error);
  errno = cause;
  if (!read || check->print_failed) return trouble(check, read ? "write the output" : "read the file");
  if (error && !check->options.all_errors) xs_show_error(check->parser, check->path, error);
  xs_any root = xs_root(check->parser);
  if (check->options.json && !check->parser->reader.validator.options.on_record && root.name &&
      !print_as_json(check, root))
    return trouble(check, "write JSON");
  if (check->options.stats && !check->parser->reader.validator.error.code)
    xs_print_stats(stderr, check->parser, seconds);
  if (check->options.stats && check->options.xml && !error) xs_print_writer_stats(stderr, check->writer);
  if (!error) return XS_EXIT_VALID;
  return xs_error_code(error) == XS_IO ? XS_EXIT_TROUBLE : XS_EXIT_INVALID;
}

int xs_check(const xs_schema *schema, int argc, char **argv) {
#ifdef _WIN32
  xs_use_utf8_arguments(argc, argv);
#endif
  xs_use_binary_mode(stdin);
  checker check = {.path = argv[0], .lines.out = stdout};
  if (!xs_read_check_options(schema, argc, argv, &check.options)) return XS_EXIT_TROUBLE;
  if (check.options.help) {
    xs_print_check_usage(stdout, schema, argv[0]);
    return XS_EXIT_VALID;
  }
  check.json = (xs_json){.heap = &check.heap, .on_bytes = xs_json_to_stream, .user = stdout};
  bool writes = check.options.xml || check.options.binary;
  if (writes) check.writer = xs_new_output(schema, &check.options);
  if (writes && !check.writer) return trouble(&check, "make a writer");
  check.parser = xs_parser_new(
      schema,
      &(xs_options){
          .user = &check,
          .on_event = on_event,
          .on_error = check.options.all_errors ? on_error : NULL,
          .skip_unknown = check.options.skip_unknown,
          .on_skip = on_skip,
          .max_errors = check.options.max_errors,
          .on_record = *check.options.records || (check.options.many_documents && (check.options.json || writes))
                           ? on_record
                           : NULL,
          .record_names = *check.options.records ? check.options.records : NULL,
          .many_documents = check.options.many_documents,
          .threads = check.options.threads < UINT16_MAX ? (unsigned)check.options.threads : UINT16_MAX,
          .chunk_size = check.options.chunk_size,
          .first_chunk_percent =
              check.options.first_chunk < UINT16_MAX ? (unsigned)check.options.first_chunk : UINT16_MAX});
  if (!check.parser) return trouble(&check, "make a parser");
  int worst = XS_EXIT_VALID;
  for (size_t i = 0; i < check.options.file_count && !check.print_failed && !ferror(stdout); i++) {
    check.path = check.options.files[i];
    int status = check_file(&check);
    if (status > worst) worst = status;
  }
  if (worst == XS_EXIT_VALID) xs_report_unknown_records(&check.tally, schema, argv[0], check.options.records);
  xs_parser_free(check.parser);
  xs_writer_free(check.writer);
  xs_buffer_free(&check.heap, &check.bytes);
  xs_json_free(&check.json);
  check.path = argv[0];
  return !check.print_failed && (fflush(stdout) || ferror(stdout)) ? trouble(&check, "write the output") : worst;
}
