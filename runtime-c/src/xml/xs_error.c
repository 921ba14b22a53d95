/* An error, and the writing of its texts without allocation. SPDX-License-Identifier: MIT-0 */
#include "xs_error.h"

#include "xs_chars.h"

enum { LONGEST_QUOTE = 100, MOST_DIGITS = 20 };

xs_code xs_error_code(const xs_error *error) { return error->code; }
const char *xs_error_rule(const xs_error *error) { return error->rule; }
const char *xs_error_message(const xs_error *error) { return error->message; }
const char *xs_error_expected(const xs_error *error) { return error->expected; }
const char *xs_error_found(const xs_error *error) { return error->found; }
const char *xs_error_path(const xs_error *error) { return error->path; }
uint64_t xs_error_line(const xs_error *error) { return error->position.line; }
uint64_t xs_error_column(const xs_error *error) { return error->position.column; }
uint64_t xs_error_offset(const xs_error *error) { return error->position.offset; }

void xs_error_begin(xs_error *error, xs_code code, const char *rule, const char *at) {
  *error = (xs_error){.code = code, .rule = rule, .at = at};
}

xs_string xs_digits(uint64_t number, unsigned radix, char *end) {
  char *p = end;
  do {
    *--p = "0123456789ABCDEF"[number % radix];
    number /= radix;
  } while (number);
  return xs_span(p, end);
}

static void add_text(xs_error *error, xs_string text) {
  xs_string_copy(text, error->message + error->size, sizeof error->message - error->size);
  error->size += strlen(error->message + error->size);
}

static void add_number(xs_error *error, uint64_t number, unsigned radix) {
  char digits[MOST_DIGITS];
  if (radix == 16 && number < 16) add_text(error, XS_STR("0"));
  add_text(error, xs_digits(number, radix, digits + sizeof digits));
}

/* The message stays one line of valid UTF-8 that cannot steer a terminal. */
static void add_quote(xs_error *error, xs_string text) {
  size_t i = 0;
  while (i < text.size && i < LONGEST_QUOTE) {
    uint32_t c = 0;
    int size = xs_decode_utf8(text.data + i, xs_end(text), &c);
    if (size > 0 && c >= ' ' && (c < 0x7F || c > 0x9F)) {
      add_text(error, (xs_string){text.data + i, (size_t)size});
    } else if (c == '\n' || c == '\t') {
      add_text(error, xs_str(c == '\n' ? "\\n" : "\\t"));
    } else {
      add_text(error, XS_STR("\\x"));
      add_number(error, c, 16);
    }
    i += size > 0 ? (size_t)size : 1;
  }
  if (i < text.size) add_text(error, XS_STR("..."));
}

static void add_name(xs_error *error, const xs_name *name) {
  if (name->ns.size) {
    add_text(error, XS_STR("{"));
    add_quote(error, name->ns);
    add_text(error, XS_STR("}"));
  }
  add_quote(error, name->local);
}

static void copy_part(const xs_error *error, size_t start, char *part) {
  xs_string_copy((xs_string){error->message + start, error->size - start}, part, XS_PART_SIZE);
}

void xs_error_add_list(xs_error *error, const char *format, va_list arguments) {
  for (const char *mark = strchr(format, '%'); mark; format = mark + 2, mark = strchr(format, '%')) {
    add_text(error, xs_span(format, mark));
    switch (mark[1]) {
      case 's': add_text(error, xs_str(va_arg(arguments, const char *))); break;
      case 'S': add_quote(error, va_arg(arguments, xs_string)); break;
      case 'N': add_name(error, va_arg(arguments, const xs_name *)); break;
      case 'u': add_number(error, va_arg(arguments, uint64_t), 10); break;
      case 'x': add_number(error, va_arg(arguments, uint64_t), 16); break;
      case '[': error->expected_start = error->size; break;
      case '(': error->found_start = error->size; break;
      case ']': copy_part(error, error->expected_start, error->expected); break;
      default: copy_part(error, error->found_start, error->found); break;
    }
  }
  add_text(error, xs_str(format));
}

void xs_error_add(xs_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  xs_error_add_list(error, format, arguments);
  va_end(arguments);
}

bool xs_fail(xs_error *error, xs_code code, const char *rule, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  xs_error_begin(error, code, rule, at);
  xs_error_add_list(error, format, arguments);
  va_end(arguments);
  return false;
}

bool xs_fail_memory(xs_error *error) { return xs_fail(error, XS_NO_MEMORY, "memory", NULL, "out of memory"); }

bool xs_fail_feature(xs_error *error, const char *feature, const char *at) {
  return xs_fail(error, XS_LIMIT, "feature", at, "this needs XS_WITH_%s, which XS_FEATURES leaves out", feature);
}
