/* client [--binary] PORT METHOD VALUE... calls a server on 127.0.0.1, and prints its response as XML. */
#include <string.h>

#include "http.h"
#include "values.h"
#include "words.h"

enum { ANSWERED, FAULT, TROUBLE };

static int refuse(const char *what, const xs_error *error) {
  xs_error_print(stderr, what, error);
  return TROUBLE;
}

static bool print_bytes(void *stream, const void *data, size_t size) { return fwrite(data, 1, size, stream) == size; }

static int print_result(xs_any response) {
  xs_writer_options options = {.format = XS_INDENTED, .on_bytes = print_bytes, .user = stdout};
  xs_writer *writer = xs_writer_new(&rpc_schema, &options);
  const xs_error *error = xs_write(writer, response);
  int status = error ? refuse("output", error) : ANSWERED;
  xs_writer_free(writer);
  return status;
}

static int print_fault(const rpc_Value *fault) {
  int32_t code = 0;
  xs_string text = {0};
  rpc_Value_Item fields = value_item(fault);
  for (size_t i = 0; fields.id == rpc_id_Value_struct && i < fields.struct_->member.count; i++) {
    const rpc_Member *member = &fields.struct_->member.items[i];
    rpc_Value_Item item = value_item(&member->value);
    if (xs_string_is(member->name, "faultCode")) value_to_int(&member->value, &code);
    if (xs_string_is(member->name, "faultString") && item.id == rpc_id_Value_string) text = item.string;
  }
  fprintf(stderr, "fault %ld: %.*s\n", (long)code, XS_PRINT(text));
  return FAULT;
}

static int receive(FILE *peer, xs_parser *parser) {
  http_message reply;
  bool received = http_receive(peer, parser, &reply) && strstr(reply.start_line, " 200 ");
  if (received && reply.error) return refuse("response", reply.error);
  const rpc_Response *response = received ? rpc_as_Response(xs_root(parser)) : NULL;
  if (response) return response->fault ? print_fault(&response->fault->value) : print_result(xs_root(parser));
  fprintf(stderr, "client: no response of XML-RPC: %s\n", reply.start_line);
  return TROUBLE;
}

static int exchange(uint16_t port, bool binary, xs_bytes call) {
  FILE *peer = http_connect(port);
  xs_parser *parser = xs_parser_new(&rpc_schema, &(xs_options){.max_memory = HTTP_MESSAGE_MEMORY});
  int status = TROUBLE;
  if (peer && http_send(peer, "POST /RPC2 HTTP/1.0\r\nHost: 127.0.0.1\r\nUser-Agent: xscream", binary, call))
    status = receive(peer, parser);
  else
    perror("client: cannot send");
  xs_parser_free(parser);
  if (peer) fclose(peer);
  return status;
}

static int call(uint16_t port, bool binary, const rpc_Call *message) {
  xs_writer *writer = xs_writer_new(&rpc_schema, &(xs_writer_options){.format = binary ? XS_BINARY : XS_COMPACT});
  const xs_error *error = xs_write(writer, rpc_any_Call(rpc_id_methodCall, message));
  int status = error ? refuse("call", error) : exchange(port, binary, xs_written(writer));
  xs_writer_free(writer);
  return status;
}

int main(int argc, char **argv) {
  bool binary = argc > 1 && !strcmp(argv[1], "--binary");
  bool complete = argc >= 3 + binary;
  words values = {.next = complete ? argv + 3 + binary : NULL};
  uint16_t port = 0;
  rpc_Params params;
  int status = TROUBLE;
  if (complete && http_read_port(argv[1 + binary], &port) && words_to_params(&values, &params))
    status = call(port, binary, &(rpc_Call){xs_str(argv[2 + binary]), &params});
  else
    fputs("usage: client [--binary] PORT METHOD VALUE...\n", stderr);
  words_free(&values);
  return status;
}
