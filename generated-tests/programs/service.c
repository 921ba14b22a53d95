/* A service that takes messages in pieces, in 64 KB and with no heap. Its peer is standard input. */
#include "program.h"
#include "t.h"

/* The linker sends the runtime's calls here. */
void *__wrap_realloc(void *memory, size_t size) {
  EXPECT(!memory && !size);
  return NULL;
}

struct peer {
  FILE *stream;
  size_t messages;
};

static size_t receive(struct peer *peer, char *piece, size_t size) { return fread(piece, 1, size, peer->stream); }

static bool accept_message(void *user, const xs_record *record) {
  struct peer *peer = user;
  peer->messages++;
  return record->element.name != NULL;
}

static void serve(struct peer *peer) {
  char memory[64 * 1024], piece[512];
  xs_parser *parser = xs_parser_new(&t_schema, &(xs_options){.memory = memory,
                                                             .memory_size = sizeof memory,
                                                             .user = peer,
                                                             .many_documents = true,
                                                             .on_record = accept_message});
  const xs_error *error = NULL;
  for (size_t size; !error && (size = receive(peer, piece, sizeof piece)) > 0;) error = xs_feed(parser, piece, size);
  if (!error) error = xs_finish(parser);
  printf("%zu accepted\n", peer->messages);
  if (error) printf("refused: %s\n", xs_error_rule(error));
  xs_parser_free(parser);
}

/* The buffers for reading and for decoding shrink to what there is. */
static void read_file(const char *path) {
  char memory[32 * 1024];
  xs_parser *parser =
      xs_parser_new(&t_schema, &(xs_options){.memory = memory, .memory_size = sizeof memory, .copy_strings = true});
  EXPECT(!xs_parse_file(parser, path));
  xs_parser_free(parser);
}

int main(int argc, char **argv) {
  if (argc > 1)
    read_file(argv[1]);
  else
    serve(&(struct peer){.stream = stdin});
}
