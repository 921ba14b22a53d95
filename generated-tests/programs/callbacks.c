/* What callbacks, signals and slow peers may do to a parse. The schema is that of test_reports.py. */
#define _DEFAULT_SOURCE
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "program.h"
#include "t.h"

static xs_parser *parser;
static int pipe_ends[2];
static int calls;

static bool is_reentry(const xs_error *error) { return error && !strcmp(xs_error_rule(error), "reentry"); }

static bool parse_again(void *user, const xs_record *record) {
  (void)user, (void)record;
  EXPECT(is_reentry(xs_parse(parser, "<a/>", 4)) && is_reentry(xs_feed(parser, "<", 1)) &&
         is_reentry(xs_finish(parser)));
  EXPECT(is_reentry(xs_parse_file(parser, "none")) && is_reentry(xs_parse_stream(parser, stdin)));
  calls++;
  return true;
}

static void check_reentry(void) {
  parser = xs_parser_new(&t_schema, &(xs_options){.on_record = parse_again, .many_documents = true});
  EXPECT(!xs_parse(parser, "<a/><a/>", 8) && !xs_feed(parser, "<a/>", 4) && !xs_finish(parser) && calls == 3);
  xs_parser_free(parser);
}

static bool stop_at_element(void *user, const xs_skipped *skipped) {
  (void)user;
  EXPECT(xs_string_is(skipped->parent->local, "a") && skipped->line == 2);
  EXPECT(xs_string_is(skipped->name->local, skipped->is_attribute ? "x" : "y"));
  EXPECT(skipped->column == (skipped->is_attribute ? 4U : 10U));
  calls++;
  return skipped->is_attribute;
}

static void check_skipping(void) {
  static const char text[] = "\n<a x='1'><y/></a>";
  calls = 0;
  parser = xs_parser_new(&t_schema, &(xs_options){.skip_unknown = true, .on_skip = stop_at_element});
  const xs_error *error = xs_parse(parser, text, strlen(text));
  EXPECT(error && xs_error_code(error) == XS_STOPPED && calls == 2);
  xs_parser_free(parser);
}

/* Each tick interrupts a read, and only every second one brings a byte. */
static void send_slowly(int number) {
  static const char text[] = "<a><b>1</b></a>";
  static volatile sig_atomic_t ticks;
  (void)number;
  if (++ticks % 2 == 0 && ticks / 2 < (int)sizeof text && write(pipe_ends[1], text + ticks / 2 - 1, 1) != 1) _exit(2);
}

/* The peer ends the stream only when it has seen the document arrive. */
static bool hang_up(void *user, const xs_record *record) {
  (void)user, (void)record;
  return !close(pipe_ends[1]);
}

static void check_slow_peer(void) {
  EXPECT(!pipe(pipe_ends) && !sigaction(SIGALRM, &(struct sigaction){.sa_handler = send_slowly}, NULL));
  EXPECT(!setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL));
  FILE *stream = fdopen(pipe_ends[0], "rb");
  parser = xs_parser_new(&t_schema, &(xs_options){.on_record = hang_up, .many_documents = true});
  EXPECT(stream && !xs_parse_stream(parser, stream));
  EXPECT(!setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL));
  xs_parser_free(parser);
  fclose(stream);
}

int main(void) {
  check_reentry();
  check_skipping();
  check_slow_peer();
  return 0;
}
