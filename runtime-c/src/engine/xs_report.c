/* Gives errors their place and their path, and decides whether the parse goes on. SPDX-License-Identifier: MIT-0 */
#include "xs_report.h"

#include "xs_keys.h"

void xs_count_lines(xs_parser *parser, const char *to) {
  if (XS_HAS(KEYS)) xs_keys_locate(parser);
  if (parser->text.at) {
    xs_cursor_advance(&parser->cursor, parser->text.at);
    parser->text.position = parser->cursor.position;
    parser->text.at = NULL;
  }
  xs_cursor_advance(&parser->cursor, to);
}

xs_position xs_locate(xs_parser *parser, const char *at) {
  xs_count_lines(parser, parser->step);
  xs_cursor cursor = parser->cursor;
  xs_cursor_advance(&cursor, xs_in_document(&parser->reader, at));
  return cursor.position;
}

xs_position xs_locate_value(xs_parser *parser) {
  if (parser->text.at) xs_count_lines(parser, parser->text.at);
  return parser->text.position;
}

/* Puts the text before `start` if it fits, with room left for "...". */
static bool prepend(const char *path, char **start, xs_string text) {
  if ((size_t)(*start - path) < text.size + strlen("...")) return false;
  *start -= text.size;
  memcpy(*start, text.data, text.size);
  return true;
}

static bool prepend_step(const char *path, char **start, const xs_frame *frame) {
  char digits[sizeof "18446744073709551615"];
  if (frame->index &&
      !(prepend(path, start, XS_STR("]")) &&
        prepend(path, start, xs_digits(frame->index, 10, digits + sizeof digits)) && prepend(path, start, XS_STR("["))))
    return false;
  return prepend(path, start, frame->element->name.local) && prepend(path, start, XS_STR("/"));
}

/* A path that is too long loses its outer steps. */
static void write_path(const xs_parser *parser, char *path) {
  char *end = path + XS_PART_SIZE - 1, *start = end;
  bool fits =
      !parser->attribute || (prepend(path, &start, parser->attribute->local) && prepend(path, &start, XS_STR("/@")));
  for (const xs_frame *frame = parser->frame; fits && frame->parent; frame = frame->parent) {
    char *whole = start;
    fits = prepend_step(path, &start, frame);
    if (!fits) start = whole;
  }
  if (!fits) memset(start -= strlen("..."), '.', strlen("..."));
  *end = 0;
  memmove(path, start, (size_t)(end - start) + 1);
}

static void complete(xs_parser *parser) {
  xs_error *error = &parser->error;
  if (error->at) error->position = xs_locate(parser, error->at);
  error->at = NULL;
  if (error->code != XS_STOPPED) write_path(parser, error->path);
}

xs_error *xs_begin_invalid(xs_parser *parser, const char *rule, const char *at, const char *source) {
  xs_error *error = &parser->error;
  xs_error_begin(error, XS_INVALID, rule, at);
  error->source = source;
  if (!at) error->position = xs_locate_value(parser);
  return error;
}

bool xs_stop(xs_parser *parser) {
  return xs_fail(&parser->error, XS_STOPPED, "stopped", NULL, "a callback stopped the parse");
}

/* Stands in the place of the error that is one too many. Where a step began would depend on the input's pieces. */
static bool give_up(xs_parser *parser) {
  xs_position position = parser->error.position;
  xs_fail(&parser->error, XS_LIMIT, "errors", NULL, "stopped after max_errors (%u) errors",
          (uint64_t)parser->options.max_errors);
  parser->error.position = position;
  return false;
}

bool xs_recover(xs_parser *parser) {
  const xs_options *options = &parser->options;
  if (!options->on_error) return false;
  complete(parser);
  if (parser->error_count++ == options->max_errors) return give_up(parser);
  if (!parser->first_error.code) parser->first_error = parser->error;
  if (!options->on_error(options->user, &parser->error)) return xs_stop(parser);
  parser->error.code = 0;
  return true;
}

bool xs_invalid(xs_parser *parser, const char *rule, const char *at, const char *source, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  xs_error_add_list(xs_begin_invalid(parser, rule, at, source), format, arguments);
  va_end(arguments);
  return xs_recover(parser);
}

void xs_report_last(xs_parser *parser) {
  xs_name_memory_limit(&parser->heap, &parser->error);
  complete(parser);
  parser->root = (xs_any){0};
  if (parser->options.on_error && parser->error.code != XS_STOPPED)
    parser->options.on_error(parser->options.user, &parser->error);
}
