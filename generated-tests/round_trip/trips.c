/* trips FOLDER DOCUMENT... prints for each document a line "WAY<TAB>JSON" for the original and for each way to write
   it and read it back, and then an empty line. Where a step fails, "!" and the error stand for the JSON. The XML that
   is written is saved as FOLDER/NUMBER.WAY.xml. */
#include <stdlib.h>

#include "xs_json.h"
#include "xscream_write.h"

extern const xs_schema objects_schema, sax_schema, schemaless_schema;

typedef enum reading { WHOLE, IN_PIECES, THROUGH_EVENTS } reading;

typedef struct way {
  const char *name;
  const xs_schema *events; /* whose events are written, or NULL for the structs */
  xs_format format;
  reading reading;
} way;

static const way ways[] = {
#ifdef WITH_SAX
    {"compact", &sax_schema, XS_COMPACT, WHOLE},
    {"indented", &sax_schema, XS_INDENTED, WHOLE},
    {"little-endian", &sax_schema, XS_BINARY_LITTLE_ENDIAN, THROUGH_EVENTS},
    {"big-endian", &sax_schema, XS_BINARY_BIG_ENDIAN, THROUGH_EVENTS},
    {"binary-fed", &sax_schema, XS_BINARY, IN_PIECES},
#else
    {"compact", NULL, XS_COMPACT, WHOLE},
    {"indented", NULL, XS_INDENTED, WHOLE},
    {"little-endian", NULL, XS_BINARY_LITTLE_ENDIAN, WHOLE},
    {"big-endian", NULL, XS_BINARY_BIG_ENDIAN, WHOLE},
    {"binary-fed", NULL, XS_BINARY, IN_PIECES},
#endif
    {"schemaless", &schemaless_schema, XS_BINARY, WHOLE}};

enum { PIECE = 7 };

static bool passes(const char *step, const xs_error *error) {
  if (!error) return true;
  printf("!%s [%s] ", step, xs_error_rule(error));
  xs_json_escape(stdout, xs_str(xs_error_message(error)));
  printf(" at %s\n", xs_error_path(error));
  return false;
}

static bool forward(void *writer, const xs_event *event) { return !xs_write_event(writer, event); }

/* Writes the events of `bytes` or, without data, of the file. The writer's error explains a parser that stopped. */
static bool copy_events(const xs_schema *schema, xs_writer *writer, const char *path, xs_bytes bytes) {
  xs_parser *parser = xs_parser_new(schema, &(xs_options){.on_event = forward, .user = writer});
  const xs_error *error = bytes.data ? xs_parse(parser, bytes.data, bytes.size) : xs_parse_file(parser, path);
  bool stopped = error && xs_error_code(error) == XS_STOPPED;
  bool copied = (stopped || passes(bytes.data ? "reread events" : "read events", error)) &&
                passes(bytes.data ? "rewrite" : "write", xs_write_end(writer));
  xs_parser_free(parser);
  return copied;
}

static void print_values(const xs_parser *parser) {
  if (!xs_json_write(stdout, parser, xs_root(parser))) abort();
}

static const xs_error *feed(xs_parser *parser, xs_bytes bytes) {
  for (size_t at = 0; at < bytes.size; at += PIECE)
    xs_feed(parser, bytes.data + at, bytes.size - at < PIECE ? bytes.size - at : PIECE);
  return xs_finish(parser);
}

static void read_back(xs_bytes bytes, bool in_pieces) {
  xs_parser *parser = xs_parser_new(&objects_schema, NULL);
  const xs_error *error = in_pieces ? feed(parser, bytes) : xs_parse(parser, bytes.data, bytes.size);
  if (passes("reread", error)) print_values(parser);
  xs_parser_free(parser);
}

/* Events have no JSON, so they become text, and that becomes structs. */
static void read_back_through_events(const xs_schema *schema, xs_bytes bytes) {
  xs_writer *writer = xs_writer_new(schema, NULL);
  if (copy_events(schema, writer, NULL, bytes)) read_back(xs_written(writer), false);
  xs_writer_free(writer);
}

static void save(const char *folder, int number, const way *how, xs_bytes bytes) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%d.%s.xml", folder, number, how->name);
  FILE *file = fopen(path, "wb");
  if (!file || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file)) abort();
}

static void travel(const way *how, const xs_parser *original, const char *path, const char *folder, int number) {
  printf("%s\t", how->name);
  fflush(stdout); /* a crash then shows its way */
  xs_writer *writer =
      xs_writer_new(how->events ? how->events : &objects_schema, &(xs_writer_options){.format = how->format});
  if (how->events ? copy_events(how->events, writer, path, (xs_bytes){0})
                  : passes("write", xs_write(writer, xs_root(original)))) {
    xs_bytes bytes = xs_written(writer);
    if (how->format == XS_COMPACT || how->format == XS_INDENTED) save(folder, number, how, bytes);
    if (how->reading == THROUGH_EVENTS)
      read_back_through_events(how->events, bytes);
    else
      read_back(bytes, how->reading == IN_PIECES);
  }
  xs_writer_free(writer);
}

int main(int argc, char **argv) {
  xs_parser *parser = xs_parser_new(&objects_schema, NULL);
  for (int i = 2; i < argc; i++) {
    printf("original\t");
    bool valid = passes("read", xs_parse_file(parser, argv[i]));
    if (valid) print_values(parser);
    for (const way *how = ways; how < ways + sizeof ways / sizeof *ways; how++)
      if (valid || how->events == &schemaless_schema) travel(how, parser, argv[i], argv[1], i - 2);
    putchar('\n');
  }
  xs_parser_free(parser);
  return fflush(stdout) != 0;
}
