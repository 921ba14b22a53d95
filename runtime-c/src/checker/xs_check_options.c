/* The checker's command line. SPDX-License-Identifier: MIT-0 */
#include "xs_check.h"
#include "xs_tables.h"

typedef enum argument { FLAG, COUNT, LIMIT, NAME, PATH } argument;

enum {
  NOAPI = 1 << XS_NOAPI,
  SAX = 1 << XS_SAX,
  OBJECTS = 1 << XS_OBJECTS,
  ANY_MODE = NOAPI | SAX | OBJECTS,
  SPLITS = 1 << 3
};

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
    {"--xml", FLAG, SAX | OBJECTS, AT(xml), "write the document back as XML"},
    {"--indent", FLAG, SAX | OBJECTS, AT(indent), "with --xml, give each child of element-only content a line"},
    {"--binary", PATH, SAX | OBJECTS, AT(binary), "write it to a file as binary XML; - is standard output"},
    {"--events", FLAG, SAX, AT(events), "print one event per line"},
    {"--records", NAME, OBJECTS, AT(records),
     "hand over and forget each element of this name; with --json, a line each"},
    {"--many-documents", FLAG, ANY_MODE, AT(many_documents), "take a run of documents from each input"},
    {"--threads", COUNT, SPLITS, AT(threads), "use up to N threads; by default one for each core"},
    {"--chunk-size", COUNT, SPLITS, AT(chunk_size), "cut every N bytes, however small the input"},
    {"--first-chunk", COUNT, SPLITS, AT(first_chunk), "make the calling thread's chunk N percent of the others'"},
    {"--feed", COUNT, ANY_MODE, AT(feed), "push the input in pieces of N bytes"},
    {"--all-errors", FLAG, ANY_MODE, AT(all_errors), "go on after validity errors, and report each"},
    {"--max-errors", LIMIT, ANY_MODE, AT(max_errors), "with --all-errors, stop after N and not 1000; 0 is no limit"},
    {"--skip-unknown", FLAG, ANY_MODE, AT(skip_unknown), "skip and count what the schema does not know"},
    {"--repeat", COUNT, ANY_MODE, AT(repeat), "parse each file N times, reusing memory"},
    {"--stats", FLAG, ANY_MODE, AT(stats), "print throughput, memory and the share of direct code"},
    {"--help", FLAG, ANY_MODE, AT(help), "print this"}};

static bool applies(const option *o, const xs_schema *schema) {
  return o->modes & (1U << schema->mode | (schema->splitter ? SPLITS : 0));
}

void xs_print_check_usage(FILE *out, const xs_schema *schema, const char *program) {
  static const char *const arguments[] = {"", "N", "N", "NAME", "OUT"};
  fprintf(out, "usage: %s [options] FILE...    (- is standard input)\n", program);
  for (const option *o = known; o < known + XS_COUNT(known); o++)
    if (applies(o, schema))
      fprintf(out, "  %s %-*s %s\n", o->name, 20 - (int)strlen(o->name), arguments[o->argument], o->help);
  fputs("exit status: 0 valid, 1 invalid or past a limit, 2 usage or I/O\n", out);
}

static bool refuse_option(const char *program, const char *word, const char *fault) {
  fprintf(stderr, "%s: error: %s %s (see --help)\n", program, word, fault);
  return false;
}

static bool read_count(const char *text, size_t *count) {
  if (!*text) return false;
  for (*count = 0; *text >= '0' && *text <= '9' && *count < SIZE_MAX / 10; text++)
    *count = *count * 10 + (size_t)(*text - '0');
  return !*text;
}

static bool add_record_name(const xs_schema *schema, const char *program, const char *name, xs_check_options *options) {
  size_t count = 0;
  while (options->records[count]) count++;
  if (!name || count == XS_MOST_RECORD_NAMES)
    return refuse_option(program, "--records", name ? "is given too often" : "needs a name");
  options->records[count] = name;
  return xs_check_record_name(schema, program, name);
}

static const char *modes_needed(const option *o) {
  if (o->modes == SAX) return "needs a parser made with --mode sax";
  return o->modes == OBJECTS ? "needs a parser made with --mode objects"
                             : "needs a parser made with --mode objects or sax";
}

/* Reads the option at `*index`, and moves that to its last word. Its value follows a space or "=". */
static bool read_option(const xs_schema *schema, char **argv, int *index, xs_check_options *options) {
  const char *word = argv[*index];
  size_t size = strcspn(word, "=");
  const option *o = known;
  while (o < known + XS_COUNT(known) && !xs_string_is((xs_string){word, size}, o->name)) o++;
  if (o == known + XS_COUNT(known)) return refuse_option(argv[0], word, "is no option");
  if (o->modes == SPLITS && !schema->splitter)
    return refuse_option(argv[0], o->name, "needs a parser made with --parallel");
  if (!applies(o, schema)) return refuse_option(argv[0], o->name, modes_needed(o));
  void *place = (char *)options + o->offset;
  if (o->argument == FLAG) {
    *(bool *)place = true;
    return !word[size] || refuse_option(argv[0], o->name, "takes no value");
  }
  const char *value = word[size] ? word + size + 1 : argv[++*index];
  if (o->argument == PATH) {
    *(const char **)place = value;
    return (value && *value) || refuse_option(argv[0], o->name, "needs a file");
  }
  if (o->argument == NAME) return add_record_name(schema, argv[0], value, options);
  size_t *count = place;
  bool is_number = value && read_count(value, count);
  if (o->argument == LIMIT) {
    if (!*count) *count = SIZE_MAX;
    return is_number || refuse_option(argv[0], o->name, "needs a whole number");
  }
  return (is_number && *count) || refuse_option(argv[0], o->name, "needs a whole number above 0");
}

static bool check_outputs(const char *program, const xs_check_options *options) {
  bool to_file = options->binary && strcmp(options->binary, "-") != 0;
  const char *writes = options->binary ? "--binary" : "--xml";
  if (options->max_errors && !options->all_errors) return refuse_option(program, "--max-errors", "needs --all-errors");
  if (options->indent && !options->xml) return refuse_option(program, "--indent", "needs --xml");
  if (!options->xml && !options->binary) return true;
  if (options->xml && options->binary) return refuse_option(program, "--xml", "cannot go with --binary");
  if (!to_file && (options->json || options->events))
    return refuse_option(program, writes, "cannot share standard output with --json or --events");
  if (*options->records)
    return refuse_option(
        program, writes,
        "cannot go with --records, which forgets them; a parser made with --mode sax writes in bounded memory");
  return !to_file || (options->file_count <= 1 && !options->many_documents) ||
         refuse_option(program, writes, "writes one document to a file; give - for more");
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
  return options->help ||
         (options->file_count ? check_outputs(argv[0], options) : refuse_option(argv[0], "FILE", "is missing"));
}
