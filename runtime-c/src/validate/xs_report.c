/* Gives errors their place and their path, and decides whether the parse goes on. SPDX-License-Identifier: MIT-0 */
#include "xs_report.h"

#include "xs_places.h"

void xs_count_lines(xs_validator *validator, const char *to) {
  if (validator->text.at) {
    xs_advance_over_places(validator, validator->text.at);
    validator->text.position = validator->cursor.position;
    validator->text.at = NULL;
  }
  xs_advance_over_places(validator, to);
}

xs_position xs_locate(xs_validator *validator, const char *at) {
  xs_count_lines(validator, validator->step);
  xs_cursor cursor = validator->cursor;
  xs_cursor_advance(&cursor, xs_in_document(&validator->xml, at));
  return cursor.position;
}

xs_position xs_locate_value(xs_validator *validator) {
  if (validator->text.at) xs_count_lines(validator, validator->text.at);
  return validator->text.position;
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
static void write_path(const xs_validator *validator, char *path) {
  char *end = path + XS_PART_SIZE - 1, *start = end;
  bool fits = !validator->attribute ||
              (prepend(path, &start, validator->attribute->local) && prepend(path, &start, XS_STR("/@")));
  for (const xs_frame *frame = validator->frame; fits && frame && frame->parent; frame = frame->parent) {
    char *whole = start;
    fits = prepend_step(path, &start, frame);
    if (!fits) start = whole;
  }
  if (!fits) start = memset(start - strlen("..."), '.', strlen("..."));
  *end = 0;
  memmove(path, start, (size_t)(end - start) + 1);
}

static const char rejected_rule[] = "rejected";

/* In a callback, the frames are exact only where the engine takes every step. */
static bool has_path(const xs_validator *validator) {
  return validator->error.code != XS_STOPPED && (validator->error.rule != rejected_rule || xs_keeps_places(validator));
}

static void complete(xs_validator *validator) {
  xs_error *error = &validator->error;
  if (error->at) error->position = xs_locate(validator, error->at);
  error->at = NULL;
  if (has_path(validator)) write_path(validator, error->path);
}

xs_error *xs_begin_invalid(xs_validator *validator, const char *rule, const char *at, const char *source) {
  xs_error *error = &validator->error;
  xs_error_begin(error, XS_INVALID, rule, at);
  error->source = source;
  if (!at) error->position = xs_locate_value(validator);
  return error;
}

bool xs_skip_unknown(xs_validator *validator, const xs_name *name, bool is_attribute, const char *at) {
  const xs_options *options = &validator->options;
  if (!options->on_skip) return true;
  xs_position position = xs_locate(validator, at);
  xs_skipped skipped = {name, &validator->frame->element->name, is_attribute, position.line, position.column};
  return options->on_skip(options->user, &skipped) || xs_stop(validator);
}

void xs_prepare_rejection(xs_validator *validator, const char *message) {
  xs_error rejection; /* the message may lie in the error that it replaces */
  xs_fail(&rejection, 0, rejected_rule, NULL, "%s", message);
  if (xs_keeps_places(validator)) rejection.position = validator->frame->position;
  validator->error = rejection;
}

bool xs_stop(xs_validator *validator) {
  if (validator->error.rule == rejected_rule) {
    validator->error.code = XS_INVALID;
    return false;
  }
  return xs_fail(&validator->error, XS_STOPPED, "stopped", NULL, "a callback stopped the parse");
}

/* Stands in the place of the error that is one too many. Where a step began would depend on the input's pieces. */
static bool give_up(xs_validator *validator) {
  xs_position position = validator->error.position;
  xs_fail(&validator->error, XS_LIMIT, "errors", NULL, "stopped after max_errors (%u) errors",
          (uint64_t)validator->options.max_errors);
  validator->error.position = position;
  return false;
}

bool xs_recover(xs_validator *validator) {
  const xs_options *options = &validator->options;
  if (!options->on_error) return false;
  complete(validator);
  if (validator->error_count++ == options->max_errors) return give_up(validator);
  if (!validator->first_error.code) validator->first_error = validator->error;
  if (!options->on_error(options->user, &validator->error)) return xs_stop(validator);
  validator->error.code = 0;
  return true;
}

bool xs_invalid(xs_validator *validator, const char *rule, const char *at, const char *source, const char *format,
                ...) {
  va_list arguments;
  va_start(arguments, format);
  xs_error_add_list(xs_begin_invalid(validator, rule, at, source), format, arguments);
  va_end(arguments);
  return xs_recover(validator);
}

void xs_report_last(xs_validator *validator) {
  xs_name_memory_limit(validator->heap, &validator->error);
  complete(validator);
  validator->document.root = (xs_any){0};
  if (validator->options.on_error && validator->error.code != XS_STOPPED)
    validator->options.on_error(validator->options.user, &validator->error);
}
