/* What the programs of this folder share. */
#ifndef WRITTEN_H
#define WRITTEN_H

#include <string.h>

#include "../programs/program.h"
#include "t.h"

#define XSI "xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\""
#define TABLE(rows) "<table " XSI ">" rows "</table>"
#define MONEY(tag, currency, amount) "<" tag " xsi:type=\"Money\" currency=\"" currency "\">" amount "</" tag ">"
#define ROW(name, children) "<row><name>" name "</name>" children "</row>"
#define EURO_ROW ROW("a", MONEY("price", "EUR", "10"))
#define DOLLAR_ROW ROW("b", MONEY("price", "USD", "20"))

static inline t_Table *load(xs_parser *parser, const char *text) {
  const xs_error *error = xs_parse(parser, text, strlen(text));
  if (error) xs_error_print(stderr, "document", error);
  EXPECT(!error);
  return (t_Table *)t_as_Table(xs_root(parser));
}

/* Whether the element is written as exactly this text, between the XML declaration and the last line end. */
static inline bool is_written_with(xs_writer_options options, xs_any element, const char *expected) {
  xs_writer *writer = xs_writer_new(&t_schema, &options);
  const xs_error *error = xs_write(writer, element);
  xs_bytes bytes = xs_written(writer);
  size_t start = strlen("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  bool is_same =
      !error && bytes.size == start + strlen(expected) + 1 && !memcmp(bytes.data + start, expected, strlen(expected));
  if (error) xs_error_print(stderr, "output", error);
  if (!error && !is_same) fprintf(stderr, "%.*s", (int)bytes.size, (const char *)bytes.data);
  xs_writer_free(writer);
  return is_same;
}

static inline bool is_written(xs_any element, const char *expected) {
  return is_written_with((xs_writer_options){0}, element, expected);
}

static inline bool has_currency(xs_any actual, const char *currency) {
  return t_as_Money(actual) && xs_string_is(t_as_Money(actual)->currency, currency);
}

#endif
