/* A crafted image is refused, or runs safely: a document is parsed with it, printed, copied and written.

   An input is a byte of options, the body of an image, a zero byte, and a document without one. The header is made
   here, so that its checksum does not keep a change from the loader. */
#include "image.h"

#include <stdlib.h>
#include <string.h>

#include "xs_json.h"
#include "xscream_image.h"
#include "xscream_write.h"

enum {
  MODE_BITS = 3,
  GOES_ON = 4,
  TAKES_RECORDS = 8,
  SPLITS = 16,
  WRITES_BINARY = 32,
  SKIPS_UNKNOWN = 64,
  USES_PREFIXES = 128
};
enum { IMAGE_HEADER_SIZE = 20, MOST_MEMORY = 64 << 20 };

typedef struct session {
  xs_writer *writer;
  FILE *sink;
} session;

static uint32_t crc32_of(const uint8_t *p, size_t size) {
  uint32_t sum = UINT32_MAX;
  for (size_t i = 0; i < size; i++) {
    sum ^= p[i];
    for (int bit = 0; bit < 8; bit++) sum = sum >> 1 ^ (sum & 1 ? UINT32_C(0xEDB88320) : 0);
  }
  return ~sum;
}

static xs_schema *load_body(const uint8_t *body, size_t size, unsigned flags) {
  const uint32_t words[] = {1, (uint32_t)size, crc32_of(body, size)};
  uint8_t *image = malloc(IMAGE_HEADER_SIZE + size);
  if (!image) abort();
  memcpy(image, "\x89XSI\r\n\x1a\n", 8);
  for (size_t i = 0; i < sizeof words; i++) image[8 + i] = (uint8_t)(words[i / 4] >> 8 * (i % 4));
  memcpy(image + IMAGE_HEADER_SIZE, body, size);
  xs_load_error error;
  xs_load_options options = {(xs_load_mode)((flags & MODE_BITS) % 3), flags & SPLITS};
  xs_schema *schema = xs_schema_load(image, IMAGE_HEADER_SIZE + size, &options, &error);
  free(image);
  if (!schema && !(error.code && *error.message)) abort();
  return schema;
}

static bool write_event(void *user, const xs_event *event) {
  xs_write_event(((session *)user)->writer, event);
  return true;
}

static bool print_record(void *user, const xs_record *record) {
  return xs_json_write(((session *)user)->sink, record->parser, record->element);
}

static bool go_on(void *user, const xs_error *error) {
  xs_error_print(((session *)user)->sink, "document", error);
  return true;
}

static bool pass_over(void *user, const xs_event *event) {
  (void)user;
  return event->name != NULL;
}

static void use_results(xs_parser *parser, const session *user) {
  xs_json_write(user->sink, parser, xs_root(parser));
  xs_visit(xs_root(parser), pass_over, NULL);
  xs_find_id(parser, xs_str("a"));
  xs_document *document = xs_detach(parser);
  if (document) xs_write(user->writer, xs_document_root(document));
  xs_document_free(document);
}

static void use_schema(const xs_schema *schema, xs_string document, unsigned flags, FILE *sink) {
  static const char *const records[] = {"item", "entry", "order", "n", "b", NULL};
  xs_options options = {.max_entity_expansion = 4096, .max_depth = 32};
  session user = {xs_writer_new(schema, &(xs_writer_options){flags & WRITES_BINARY ? XS_BINARY : XS_INDENTED,
                                                             .schema_prefixes = flags & USES_PREFIXES,
                                                             .limits = &(xs_options){.max_memory = MOST_MEMORY}}),
                  sink};
  options.user = &user;
  options.on_event = write_event;
  options.on_error = flags & GOES_ON ? go_on : NULL;
  options.on_record = flags & TAKES_RECORDS ? print_record : NULL;
  options.record_names = records;
  options.keep_places = flags & USES_PREFIXES && flags & GOES_ON;
  options.skip_unknown = flags & SKIPS_UNKNOWN;
  options.threads = 3;
  options.chunk_size = 1 + document.size / 5;
  options.max_memory = flags & SPLITS ? 0 : MOST_MEMORY;
  xs_parser *parser = xs_parser_new(schema, &options);
  const xs_error *error = xs_parse(parser, document.data, document.size);
  if (parser && xs_root(parser).private_type)
    use_results(parser, &user);
  else if (!error)
    xs_write_end(user.writer);
  xs_parser_free(parser);
  xs_writer_free(user.writer);
}

bool try_crafted_image(const uint8_t *data, size_t size) {
  static FILE *sink;
  if (!sink) sink = fopen("/dev/null", "w");
  size_t document = size;
  while (document > 0 && data[document - 1]) document--;
  if (document < 2) return false;
  xs_schema *schema = load_body(data + 1, document - 2, *data);
  if (!schema) return false;
  use_schema(schema, (xs_string){(const char *)data + document, size - document}, *data, sink);
  xs_schema_free(schema);
  return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  try_crafted_image(data, size);
  return 0;
}
