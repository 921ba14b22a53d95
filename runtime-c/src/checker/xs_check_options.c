/* The checker's command line. SPDX-License-Identifier: MIT-0 */
#include "xs_check.h"
#include "xs_tables.h"

typedef enum argument { FLAG, COUNT } argument;

enum { NOAPI = 1 << XS_NOAPI, SAX = 1 << XS_SAX, OBJECTS = 1 << XS_OBJECTS, ANY_MODE = NOAPI | SAX | OBJECTS };

typedef struct option {
  const char *name;
  argument argument;
  unsigned modes;
  size_t offset;
  const char *help;
} option;

#define AT(member) offsetof(xs_check_options, member)

static const option known[] = {
    {"--json", FLAG, OBJECTS, AT(json), "print the typed values"},
    {"--events", FLAG, SAX, AT(events), "print one event per line"},
    {"--feed", COUNT, ANY_MODE, AT(feed), "push the input in pieces of N bytes"},
    {"--all-errors", FLAG, ANY_MODE, AT(all_errors), "go on after validity errors, and report each"},
    {"--skip-unknown", FLAG, ANY_MODE, AT(skip_unknown), "skip elements and attributes that the schema does not know"},
    {"--repeat", COUNT, ANY_MODE, AT(repeat), "parse each file N times, reusing memory"},
    {"--stats", FLAG, ANY_MODE, AT(stats), "print throughput, memory and the share of direct code"},
    {"--help", FLAG, ANY_MODE, AT(help), "print this"}};

void xs_print_check_usage(FILE *out, const xs_schema *schema, const char *program) {
  static const char *const arguments[] = {"", "N"};
  fprintf(out, "usage: %s [options] FILE...    (- is standard input)\n", program);
  for (const option *o = known; o < known + XS_COUNT(known); o++)
    if (o->modes & 1U << schema->mode)
      fprintf(out, "  %s %-*s %s\n", o->name, 18 - (int)strlen(o->name), arguments[o->argument], o->help);
  fputs("exit status: 0 valid, 1 invalid or past a limit, 2 usage or I/O\n", out);
}

static bool refuse(const char *program, const char *word, const char *fault) {
  fprintf(stderr, "%s: error: %s %s (see --help)\n", program, word, fault);
  return false;
}

static bool read_count(const char *text, size_t *count) {
  for (*count = 0; *text >= '0' && *text <= '9' && *count < SIZE_MAX / 10; text++)
    *count = *count * 10 + (size_t)(*text - '0');
  return !*text && *count > 0;
}

/* Reads the option at `*index`, and moves that to its last word. Its value follows a space or "=". */
static bool read_option(const xs_schema *schema, char **argv, int *index, xs_check_options *options) {
  const char *word = argv[*index];
  size_t size = strcspn(word, "=");
  const option *o = known;
  while (o < known + XS_COUNT(known) && !xs_string_is((xs_string){word, size}, o->name)) o++;
  if (o == known + XS_COUNT(known)) return refuse(argv[0], word, "is no option");
  if (!(o->modes & 1U << schema->mode))
    return refuse(argv[0], o->name,
                  o->modes == SAX ? "needs a parser made with --mode sax" : "needs a parser made with --mode objects");
  void *place = (char *)options + o->offset;
  if (o->argument == FLAG) {
    *(bool *)place = true;
    return !word[size] || refuse(argv[0], o->name, "takes no value");
  }
  const char *value = word[size] ? word + size + 1 : argv[++*index];
  return (value && read_count(value, place)) || refuse(argv[0], o->name, "needs a whole number above 0");
}

bool xs_read_check_options(const xs_schema *schema, int argc, char **argv, xs_check_options *options) {
  *options = (xs_check_options){.repeat = 1, .files = argv + 1};
  bool only_files = false;
  for (int i = 1; i < argc; i++) {
    if (only_files || argv[i][0] != '-' || !argv[i][1])
      options->files[options->file_count++] = argv[i];
    else if (!strcmp(argv[i], "--"))
      only_files = true;
    else if (!read_option(schema, argv, &i, options))
      return false;
  }
  return options->file_count || options->help || refuse(argv[0], "FILE", "is missing");
}
