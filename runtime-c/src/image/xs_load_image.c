/* The calls that load a schema, and an image's header. SPDX-License-Identifier: MIT-0 */
#include <errno.h>
#include <stdlib.h>

#include "xs_loader.h"

#define IMAGE_SIGNATURE "\x89XSI\r\n\x1a\n"

enum { IMAGE_VERSION = 1 };
enum {
  VERSION_AT = sizeof IMAGE_SIGNATURE - 1,
  SIZE_AT = VERSION_AT + 4,
  CHECKSUM_AT = SIZE_AT + 4,
  BODY_AT = CHECKSUM_AT + 4
};
enum { IMAGE_VALIDATES = 1, IMAGE_OPEN_ROOT = 2, IMAGE_XSD11 = 4, IMAGE_FLAGS = 8 };

/* Real schemas need a few steps for each byte. */
enum { STEPS_PER_BYTE = 256, FREE_STEPS = 1 << 26 };

typedef struct loaded_schema {
  xs_schema schema;
  xs_heap heap;
  xs_arena arena;
} loaded_schema;

static xs_schema *fail_to_load(xs_load_error *error, xs_code code, const char *message) {
  error->code = code;
  snprintf(error->message, sizeof error->message, "%s", message);
  return NULL;
}

static uint32_t little_endian_word(const unsigned char *p) {
  return p[0] | (uint32_t)p[1] << 8 | (uint32_t)p[2] << 16 | (uint32_t)p[3] << 24;
}

/* The CRC-32 of zlib. */
static uint32_t checksum_of(const unsigned char *p, size_t size) {
  uint32_t remainders[UINT8_MAX + 1], sum = UINT32_MAX;
  for (uint32_t byte = 0; byte < XS_COUNT(remainders); byte++) {
    uint32_t remainder = byte;
    for (int bit = 0; bit < 8; bit++) remainder = remainder >> 1 ^ (remainder & 1 ? UINT32_C(0xEDB88320) : 0);
    remainders[byte] = remainder;
  }
  for (size_t i = 0; i < size; i++) sum = remainders[(sum ^ p[i]) & UINT8_MAX] ^ sum >> 8;
  return ~sum;
}

static bool has_signature(const unsigned char *image, size_t size) {
  return size && !memcmp(image, IMAGE_SIGNATURE, size < VERSION_AT ? size : VERSION_AT);
}

static bool is_whole_image(const unsigned char *image, size_t size, xs_load_error *error) {
  if (!has_signature(image, size))
    return fail_to_load(error, XS_MALFORMED, "this is no image of a schema; xscream-compile --image makes one");
  if (size < BODY_AT) return fail_to_load(error, XS_MALFORMED, "the image is cut short");
  if (little_endian_word(image + VERSION_AT) != IMAGE_VERSION) {
    error->code = XS_LIMIT;
    snprintf(error->message, sizeof error->message, "the image has version %lu, but this runtime reads version %d",
             (unsigned long)little_endian_word(image + VERSION_AT), IMAGE_VERSION);
    return false;
  }
  uint32_t body_size = little_endian_word(image + SIZE_AT);
  if (size - BODY_AT != body_size)
    return fail_to_load(error, XS_MALFORMED,
                        size - BODY_AT < body_size ? "the image is cut short" : "the image has bytes after its end");
  return checksum_of(image + BODY_AT, body_size) == little_endian_word(image + CHECKSUM_AT) ||
         fail_to_load(error, XS_MALFORMED, "the image is damaged: its checksum does not match");
}

static void load_namespaces(xs_loader *loader) {
  static const xs_string fixed[XS_FIXED_NAMESPACES] = {XS_TEXT(""), XS_TEXT(XS_XML_URI), XS_TEXT(XS_XSI_URI),
                                                       XS_TEXT(XS_XSD_URI)};
  uint32_t count = XS_FIXED_NAMESPACES + xs_load_count(loader);
  xs_string *uris = XS_TABLE(loader, count, xs_string);
  memcpy(uris, fixed, sizeof fixed);
  for (uint32_t i = XS_FIXED_NAMESPACES; i < count; i++) {
    uris[i] = xs_load_text(loader);
    xs_demand(loader, i == XS_FIXED_NAMESPACES || xs_table_order(uris[i - 1], uris[i]) < 0,
              "the namespaces are not in order");
  }
  loader->schema->namespaces = uris;
  loader->schema->namespace_count = count;
}

static void load_prefixes(xs_loader *loader) {
  uint32_t count = xs_load_count(loader);
  xs_namespace *items = XS_TABLE(loader, count, xs_namespace);
  for (uint32_t i = 0; i < count; i++) {
    items[i].prefix = xs_load_text(loader);
    items[i].uri = xs_load_text(loader);
  }
  loader->schema->prefixes = (xs_namespace_list){items, count};
}

static void load_body(xs_loader *loader) {
  xs_load_texts(loader);
  uint32_t flags = xs_load_below(loader, IMAGE_FLAGS);
  loader->schema->validates = flags & IMAGE_VALIDATES;
  loader->schema->open_root = flags & IMAGE_OPEN_ROOT;
  loader->schema->is_xsd11 = flags & IMAGE_XSD11;
  load_namespaces(loader);
  load_prefixes(loader);
  xs_load_patterns(loader);
  xs_load_tests(loader);
  xs_load_declarations(loader);
  xs_load_types(loader);
  xs_load_elements(loader);
  xs_load_structs(loader);
  xs_load_contents(loader);
  xs_load_global_attributes(loader);
  xs_demand(loader, loader->p == loader->end, "it goes on after its last section");
  xs_add_hints(loader);
}

/* The loader is the caller's, so that it keeps its values across longjmp. */
static bool try_to_load(xs_loader *loader) {
  if (setjmp(loader->refusal)) return false;
  load_body(loader);
  return true;
}

xs_schema *xs_schema_load(const void *image, size_t size, const xs_load_options *options, xs_load_error *error) {
  static const uint8_t modes[] = {[XS_LOAD_OBJECTS] = XS_OBJECTS, [XS_LOAD_SAX] = XS_SAX, [XS_LOAD_NOAPI] = XS_NOAPI};
  xs_load_options chosen = options ? *options : (xs_load_options){0};
  xs_load_error ignored;
  if (!error) error = &ignored;
  *error = (xs_load_error){0};
  if ((unsigned)chosen.mode >= XS_COUNT(modes)) return fail_to_load(error, XS_INVALID, "the mode is no xs_load_mode");
  if (!is_whole_image(image, size, error)) return NULL;

  xs_heap heap = {0};
  loaded_schema *loaded = xs_allocate_zeros(&heap, sizeof *loaded);
  if (!loaded) return fail_to_load(error, XS_NO_MEMORY, "out of memory");
  loaded->heap = heap;
  loaded->arena.heap = &loaded->heap;
  loaded->schema.mode = modes[chosen.mode];
  loaded->schema.splitter = chosen.parallel ? &xs_parallel_splitter : NULL;

  const unsigned char *start = image;
  xs_loader loader = {.start = start,
                      .p = start + BODY_AT,
                      .end = start + size,
                      .arena = &loaded->arena,
                      .scratch.heap = &loaded->heap,
                      .steps_left = FREE_STEPS + (uint64_t)size * STEPS_PER_BYTE,
                      .error = error,
                      .schema = &loaded->schema};
  bool is_loaded = try_to_load(&loader);
  xs_arena_free(&loader.scratch);
  if (is_loaded) return &loaded->schema;
  xs_schema_free(&loaded->schema);
  return NULL;
}

/* It stops early in a file that is no image, which may be huge. False without memory. */
static bool read_image_file(FILE *file, xs_heap *heap, xs_buffer *bytes) {
  enum { PIECE = 1 << 16 };
  do {
    if (!xs_buffer_reserve(heap, bytes, PIECE)) return false;
    bytes->size += fread(bytes->data + bytes->size, 1, PIECE, file);
  } while (!feof(file) && !ferror(file) && has_signature((const unsigned char *)bytes->data, bytes->size));
  return true;
}

static xs_schema *fail_to_read(xs_load_error *error, const char *path) {
  error->code = XS_IO;
  snprintf(error->message, sizeof error->message, "cannot read %.180s: %s", path, strerror(errno));
  return NULL;
}

xs_schema *xs_schema_load_file(const char *path, const xs_load_options *options, xs_load_error *error) {
  xs_load_error ignored;
  if (!error) error = &ignored;
  FILE *file = fopen(path, "rb");
  if (!file) return fail_to_read(error, path);
  xs_heap heap = {0};
  xs_buffer bytes = {0};
  xs_schema *schema = NULL;
  if (!read_image_file(file, &heap, &bytes))
    fail_to_load(error, XS_NO_MEMORY, "out of memory");
  else if (ferror(file))
    fail_to_read(error, path);
  else
    schema = xs_schema_load(bytes.data, bytes.size, options, error);
  xs_buffer_free(&heap, &bytes);
  fclose(file);
  return schema;
}

void xs_schema_free(xs_schema *schema) {
  if (!schema) return;
  loaded_schema *loaded = (loaded_schema *)(void *)schema;
  xs_arena_free(&loaded->arena);
  xs_heap heap = loaded->heap;
  xs_release(&heap, loaded, sizeof *loaded);
}
