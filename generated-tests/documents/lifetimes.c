/* Documents outlive their parser, and a parser is as good as new after any document. */
#include "written.h"

enum { MEBIBYTE = 1 << 20 };

/* An allocator that counts, and fails from one request on. It serves one thread. */
typedef struct meter {
  size_t held, requests, first_failure;
} meter;

static void *resize(void *user, void *memory, size_t size, size_t new_size) {
  meter *counts = user;
  if (new_size && counts->first_failure && ++counts->requests >= counts->first_failure) return NULL;
  counts->held += new_size - size;
  if (new_size) return realloc(memory, new_size);
  free(memory);
  return NULL;
}

static char *text, *text_end;

static void add(const char *piece) { text_end = (char *)memcpy(text_end, piece, strlen(piece) + 1) + strlen(piece); }

/* Each "@" of the piece becomes its number. */
static void add_many(const char *piece, int count) {
  for (int number = 0; number < count; number++)
    for (const char *p = piece; *p; p++)
      if (*p == '@')
        text_end += sprintf(text_end, "%d", number);
      else
        *text_end++ = *p;
  *text_end = 0;
}

static const char *table_of(const char *row, int count) {
  text_end = text;
  add("<table " XSI ">");
  add_many(row, count);
  add("</table>");
  return text;
}

#define FULL_ROW \
  "<row xmlns:p=\"urn:p\" id=\"r@\" p:mark=\"m@\"><name>p:n@</name>" MONEY("price", "EUR", "@")                \
      "<at>12:00:00.0000000001</at><zip>0000001</zip>" MONEY("cost", "USD", "@") "<prose>text@<word>w</word>" \
  "</prose><p:other a=\"b\">c@</p:other></row>"

static void check_detached(xs_document *document, const char *expected) {
  const t_Row *last = &t_as_Table(xs_document_root(document))->row.items[2];
  EXPECT(is_written(xs_document_root(document), expected));
  EXPECT(has_currency(xs_document_actual(document, &last->price, t_id_Row_price), "EUR"));
  EXPECT(has_currency(xs_document_actual(document, last->cost.items, t_id_Row_cost), "USD"));
  EXPECT(t_as_Row(xs_document_find_id(document, xs_str("r2"))) == last);
  EXPECT(!xs_document_is_missing(document, &last->price, t_id_Row_price));
  xs_document_free(document);
}

static void a_document_outlives_its_parser_and_its_input(xs_options options, int rows) {
  xs_parser *parser = xs_parser_new(&t_schema, &options);
  size_t size = strlen(table_of(FULL_ROW, rows)) + 1;
  char *input = memcpy(malloc(size), text, size);
  const t_Table *table = load(parser, input);
  xs_document *first = xs_detach(parser);
  EXPECT(t_as_Table(xs_document_root(first)) == table && !xs_root(parser).name && !xs_detach(parser));
  load(parser, input);
  free(input);
  load(parser, text);
  xs_document *second = xs_detach(parser);
  EXPECT(xs_parse(parser, "<table>", strlen("<table>")) && !xs_detach(parser));
  xs_parser_free(parser);
  check_detached(first, text);
  check_detached(second, text);
}

static bool ignore(void *user, const xs_error *error) { return user != error; }

static void a_document_with_errors_can_be_detached(void) {
  xs_parser *parser = xs_parser_new(&t_schema, &(xs_options){.on_error = ignore});
  EXPECT(xs_parse(parser, table_of("<row/>", 1), strlen(TABLE("<row/>"))));
  xs_document *document = xs_detach(parser);
  xs_parser_free(parser);
  EXPECT(
      xs_document_is_missing(document, &t_as_Table(xs_document_root(document))->row.items->base.name, t_id_Named_name));
  xs_document_free(document);
  EXPECT(!xs_detach(NULL) && !xs_document_root(NULL).name && !xs_document_find_id(NULL, xs_str("a")).name);
}

static void a_failed_detach_leaves_the_results(void) {
  table_of(FULL_ROW, 3);
  for (size_t failure = 1;; failure++) {
    meter counts = {0};
    xs_parser *parser = xs_parser_new(&t_schema, &(xs_options){.resize = resize, .resize_user = &counts});
    load(parser, text);
    counts.first_failure = failure;
    xs_document *document = xs_detach(parser);
    bool is_detached = document != NULL;
    if (!is_detached) EXPECT(is_written(xs_root(parser), text));
    xs_parser_free(parser);
    if (is_detached) check_detached(document, text);
    EXPECT(!counts.held && (failure > 1 || !is_detached));
    if (is_detached) return;
  }
}

static void a_small_document_holds_little_after_a_large_one(void) {
  meter counts = {0};
  xs_parser *parser = xs_parser_new(&t_schema, &(xs_options){.resize = resize, .resize_user = &counts});
  load(parser, table_of(FULL_ROW, 3));
  size_t when_new = counts.held;
  load(parser, table_of(FULL_ROW, 5000));
  EXPECT(counts.held > 100 * when_new);
  load(parser, table_of(FULL_ROW, 3));
  EXPECT(counts.held <= when_new);
  load(parser, table_of(FULL_ROW, 300));
  load(parser, table_of(FULL_ROW, 3));
  xs_document *document = xs_detach(parser);
  xs_parser_free(parser);
  EXPECT(counts.held < when_new);
  xs_document_free(document);
}

static const char *rule_of(xs_parser *parser, const char *document) {
  const xs_error *error = xs_parse(parser, document, strlen(document));
  return error ? xs_error_rule(error) : "valid";
}

static void a_refusal_leaves_nothing_behind(xs_options options, const char *start, const char *piece, const char *end) {
  xs_parser *parser = xs_parser_new(&t_schema, &options);
  EXPECT(!strcmp(rule_of(parser, table_of(ROW("a", ""), 1000)), "valid"));
  text_end = text;
  add(start);
  add_many(piece, 9000);
  add(end);
  EXPECT(!strcmp(rule_of(parser, text), "memory"));
  EXPECT(!strcmp(rule_of(parser, table_of(ROW("a", ""), 1000)), "valid"));
  xs_parser_free(parser);
}

static void refusals_leave_nothing_behind(xs_options options) {
#define LONG "@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@@"
  a_refusal_leaves_nothing_behind(options, "<!DOCTYPE table [", "<!ENTITY e@ '" LONG "'>", "]><table/>");
  a_refusal_leaves_nothing_behind(options, "<table", " xmlns:a@='u" LONG "'", "/>");
  a_refusal_leaves_nothing_behind(options, "<table xmlns:p='p'><row><name/>", "<p:deep>", "");
}

static bool take_record(void *user, const xs_record *record) { return user != record; }

/* In each record another row has the largest array. */
static void records_of_one_size_need_one_amount_of_memory(void) {
  enum { ROWS = 8, USUAL = 33000, LARGEST = 330000 };
  meter counts = {0};
  xs_parser *parser = xs_parser_new(
      &t_schema,
      &(xs_options){.resize = resize, .resize_user = &counts, .on_record = take_record, .many_documents = true});
  size_t first = 0;
  for (int record = 0; record < ROWS; record++) {
    EXPECT(!xs_feed(parser, "<table>", strlen("<table>")));
    for (int row = 0; row < ROWS; row++) {
      text_end = text;
      add("<row><name/>");
      add_many("<cost>1</cost>", row == record ? LARGEST : USUAL);
      add("</row>");
      EXPECT(!xs_feed(parser, text, (size_t)(text_end - text)));
    }
    EXPECT(!xs_feed(parser, "</table>", strlen("</table>")));
    if (!first) first = counts.held;
  }
  EXPECT(!xs_finish(parser) && counts.held < 3 * first);
  xs_parser_free(parser);
}

static bool check_record(void *count, const xs_record *record) {
  char own[16], next[16];
  const t_Row *row = t_as_Row(record->element);
  snprintf(own, sizeof own, "r%d", *(int *)count);
  snprintf(next, sizeof next, "r%d", ++*(int *)count);
  EXPECT(t_as_Row(xs_find_id(record->parser, xs_str(own))) == row && !xs_find_id(record->parser, xs_str(next)).name);
  EXPECT(has_currency(xs_actual(record->parser, &row->price, t_id_Row_price), "EUR"));
  EXPECT(has_currency(xs_actual(record->parser, row->cost.items, t_id_Row_cost), "USD"));
  return true;
}

static void a_record_knows_only_its_own(unsigned threads) {
  int count = 0;
  xs_parser *parser = xs_parser_new(&t_schema, &(xs_options){.on_record = check_record,
                                                             .user = &count,
                                                             .records = (const xs_id[]){t_id_Table_row, 0},
                                                             .threads = threads,
                                                             .chunk_size = 8192});
  load(parser, table_of(FULL_ROW, 500));
  EXPECT(count == 500);
  xs_parser_free(parser);
}

int main(void) {
  static char memory[MEBIBYTE], room[8 * MEBIBYTE];
  text = room;
  a_document_outlives_its_parser_and_its_input((xs_options){.threads = 1}, 3);
  a_document_outlives_its_parser_and_its_input((xs_options){.threads = 3, .chunk_size = 4096}, 300);
  a_document_outlives_its_parser_and_its_input((xs_options){.memory = memory, .memory_size = sizeof memory}, 3);
  a_document_with_errors_can_be_detached();
  a_failed_detach_leaves_the_results();
  a_small_document_holds_little_after_a_large_one();
  refusals_leave_nothing_behind((xs_options){.max_memory = MEBIBYTE});
  refusals_leave_nothing_behind((xs_options){.memory = memory, .memory_size = sizeof memory});
  records_of_one_size_need_one_amount_of_memory();
  a_record_knows_only_its_own(1);
  a_record_knows_only_its_own(3);
}
