/* Answers one question on each line of its input, whose words are separated by tabs. "no" is a function's false. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "xscream_value.h"

enum { MOST_WORDS = 5, LINE_SIZE = 4096 };

static char answer[LINE_SIZE];

static bool is(const char *word, const char *wanted) { return strcmp(word, wanted) == 0; }

static void require(bool condition) {
  if (!condition) abort();
}

static int64_t integer_of(const char *text) {
  int64_t integer;
  require(xs_integer_from_text(&integer, xs_str(text)));
  return integer;
}

static xs_decimal decimal_of(const char *text) {
  xs_decimal decimal;
  require(xs_decimal_from_text(&decimal, xs_str(text)));
  return decimal;
}

static xs_duration duration_of(const char *text) {
  xs_duration duration;
  require(xs_duration_from_text(&duration, xs_str(text)));
  return duration;
}

static bool compute(xs_decimal *result, char **words) {
  if (is(words[0], "negate")) return xs_decimal_negate(result);
  if (is(words[0], "round")) return xs_decimal_round(result, integer_of(words[2]), integer_of(words[3]));
  xs_decimal other = decimal_of(words[2]);
  if (is(words[0], "add")) return xs_decimal_add(result, other);
  if (is(words[0], "subtract")) return xs_decimal_subtract(result, other);
  if (is(words[0], "multiply")) return xs_decimal_multiply(result, *result, other);
  return xs_decimal_divide(result, *result, other, integer_of(words[3]), integer_of(words[4]));
}

static bool answer_decimal(char **words) {
  xs_decimal before = decimal_of(words[1]), result = before;
  bool succeeded = compute(&result, words);
  require(succeeded || xs_decimal_compare(result, before) == 0);
  xs_decimal_to_text(result, answer, sizeof answer);
  const char *point = strchr(answer, '.');
  require(xs_decimal_scale(result) == (point ? strlen(point + 1) : 0));
  require(xs_decimal_compare(result, decimal_of(answer)) == 0 && xs_decimal_to_double(result) == strtod(answer, NULL));
  return succeeded;
}

static bool answer_date(xs_date date, const char *unit, const char *amount) {
  bool moved = is(unit, "duration")
                   ? xs_date_add_duration(&date, duration_of(amount))
                   : (is(unit, "days") ? xs_date_add_days : xs_date_add_months)(&date, integer_of(amount));
  return moved && xs_date_to_text(date, answer, sizeof answer);
}

static bool answer_date_time(xs_date_time at, const char *unit, const char *amount) {
  bool moved = is(unit, "duration")
                   ? xs_date_time_add_duration(&at, duration_of(amount))
                   : (is(unit, "days") ? xs_date_time_add_days : xs_date_time_add_months)(&at, integer_of(amount));
  return moved && xs_date_time_to_text(at, answer, sizeof answer);
}

static bool answer_calendar(char **words) {
  xs_value value = {0};
  xs_kind kind = XS_DATE_TIME;
  while (kind <= XS_G_MONTH && !xs_value_from_text(&value, kind, xs_str(words[1]))) kind++;
  return kind == XS_DATE_TIME ? answer_date_time(value.date_time, words[0], words[2])
                              : answer_date(value.date, words[0], words[2]);
}

static bool answer_bytes(const char *type, xs_string text, size_t size) {
  unsigned char *buffer = malloc(size);
  xs_bytes bytes = {0};
  bool is_read = (is(type, "hex") ? xs_hex_from_text : xs_base64_from_text)(&bytes, text, buffer, size);
  for (size_t i = 0; i < bytes.size; i++) sprintf(answer + 2 * i, "%02x", bytes.data[i]);
  free(buffer);
  return is_read;
}

static bool answer_reading(char **words) {
  const char *type = words[1];
  xs_string text = xs_str(words[2]);
  xs_value v;
  if (is(type, "boolean")) return xs_boolean_from_text(&v.boolean, text) && sprintf(answer, "%d", v.boolean);
  if (is(type, "integer")) return xs_integer_from_text(&v.integer, text) && sprintf(answer, "%" PRId64, v.integer);
  if (is(type, "unsigned"))
    return xs_unsigned_from_text(&v.unsigned_integer, text) && sprintf(answer, "%" PRIu64, v.unsigned_integer);
  if (is(type, "decimal"))
    return xs_decimal_from_text(&v.decimal, text) && xs_decimal_to_text(v.decimal, answer, sizeof answer);
  if (is(type, "float")) return xs_float_from_text(&v.float32, text) && sprintf(answer, "%g", v.float32);
  if (is(type, "double")) return xs_double_from_text(&v.float64, text) && sprintf(answer, "%g", v.float64);
  if (is(type, "date")) return xs_date_from_text(&v.date, text) && xs_date_to_text(v.date, answer, sizeof answer);
  if (is(type, "time")) return xs_time_from_text(&v.time, text) && xs_time_to_text(v.time, answer, sizeof answer);
  if (is(type, "dateTime"))
    return xs_date_time_from_text(&v.date_time, text) && xs_date_time_to_text(v.date_time, answer, sizeof answer);
  if (is(type, "duration"))
    return xs_duration_from_text(&v.duration, text) && xs_duration_to_text(v.duration, answer, sizeof answer);
  if (is(type, "name"))
    return xs_name_from_text(&v.name, text) &&
           sprintf(answer, "%.*s|%.*s", XS_PRINT(v.name.ns), XS_PRINT(v.name.local));
  if (is(type, "uri")) return xs_value_from_text(&v, XS_URI, text) && sprintf(answer, "%.*s", XS_PRINT(v.string));
  return answer_bytes(type, text, integer_of(words[3]));
}

static bool answer_line(char **words) {
  if (is(words[0], "read")) return answer_reading(words);
  if (is(words[0], "days") || is(words[0], "months") || is(words[0], "duration")) return answer_calendar(words);
  return answer_decimal(words);
}

int main(void) {
  char line[LINE_SIZE];
  while (fgets(line, sizeof line, stdin)) {
    char *words[MOST_WORDS] = {strtok(line, "\t\n")};
    for (size_t i = 1; i < MOST_WORDS; i++) words[i] = strtok(NULL, "\t\n");
    *answer = 0;
    puts(answer_line(words) ? answer : "no");
  }
}
