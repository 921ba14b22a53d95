/* server [PORT] prints its port, and then answers calls on 127.0.0.1, each in the form in which it came. */
#include <stdlib.h>

#include "http.h"
#include "values.h"

/* The codes that most servers agree on. */
enum { BAD_MESSAGE = -32700, NO_METHOD = -32601, BAD_PARAMETERS = -32602, INTERNAL_ERROR = -32603 };

typedef struct server {
  xs_parser *parser;
  xs_writer *text, *binary;
  vector_room room;
  bool quits;
} server;

/* Each of these leaves its response in the writer. */

static void write_fault(xs_writer *writer, int32_t code, const char *text) {
  rpc_Member members[] = {
      {xs_str("faultCode"), value_of(&(rpc_Value_Item){rpc_id_Value_int, .int_ = code})},
      {xs_str("faultString"), value_of(&(rpc_Value_Item){rpc_id_Value_string, .string = xs_str(text)})}};
  rpc_Param fault = {
      value_of(&(rpc_Value_Item){rpc_id_Value_struct, .struct_ = &(rpc_Struct){.member = {members, 2}}})};
  xs_write(writer, rpc_any_Response(rpc_id_methodResponse, &(rpc_Response){.fault = &fault}));
}

static void write_result(xs_writer *writer, rpc_Value value) {
  rpc_Response response = {.params = &(rpc_Result){.param.value = value}};
  xs_write(writer, rpc_any_Response(rpc_id_methodResponse, &response));
}

static void write_gcd(xs_writer *writer, vector numbers) {
  int64_t divisor = 0; /* that of INT32_MIN alone needs more than an int */
  for (size_t i = 0; i < numbers.count; i++) {
    for (int64_t other = llabs(numbers.items[i]); other;) {
      int64_t rest = divisor % other;
      divisor = other;
      other = rest;
    }
  }
  rpc_Value_Item item = {rpc_id_Value_i8, .i8 = divisor};
  if (divisor <= INT32_MAX) item = (rpc_Value_Item){rpc_id_Value_int, .int_ = (int32_t)divisor};
  write_result(writer, value_of(&item));
}

static void write_reversed(xs_writer *writer, vector numbers, vector_room *room) {
  int32_t *reversed = calloc(numbers.count + 1, sizeof *reversed);
  for (size_t i = 0; reversed && i < numbers.count; i++) reversed[i] = numbers.items[numbers.count - 1 - i];
  rpc_Value value;
  if (reversed && value_of_vector((vector){reversed, numbers.count, numbers.packed}, room, &value))
    write_result(writer, value);
  else
    write_fault(writer, INTERNAL_ERROR, "out of memory");
  free(reversed);
}

static void write_answer(xs_writer *writer, const rpc_Call *call, server *self) {
  const rpc_Value *only = call->params && call->params->param.count == 1 ? &call->params->param.items->value : NULL;
  xs_string method = call->method_name;
  vector numbers;
  if (xs_string_is(method, "quit")) {
    self->quits = true;
    write_result(writer, value_of(&(rpc_Value_Item){rpc_id_Value_boolean, .boolean = 1}));
  } else if (xs_string_is(method, "echo")) {
    only ? write_result(writer, *only) : write_fault(writer, BAD_PARAMETERS, "expected one value");
  } else if (!xs_string_is(method, "gcd") && !xs_string_is(method, "reverse")) {
    write_fault(writer, NO_METHOD, "no such method");
  } else if (!only || !value_to_vector(only, &self->room, &numbers)) {
    write_fault(writer, BAD_PARAMETERS, "expected one array of integers");
  } else {
    xs_string_is(method, "gcd") ? write_gcd(writer, numbers) : write_reversed(writer, numbers, &self->room);
  }
}

static void serve(server *self, FILE *peer) {
  http_message request;
  if (!http_receive(peer, self->parser, &request)) {
    http_send(peer, "HTTP/1.0 400 Bad Request", false, (xs_bytes){0});
    return;
  }
  xs_writer *writer = request.binary ? self->binary : self->text;
  const rpc_Call *call = rpc_as_Call(xs_root(self->parser));
  if (call)
    write_answer(writer, call, self);
  else
    write_fault(writer, BAD_MESSAGE, request.error ? xs_error_message(request.error) : "expected <methodCall>");
  xs_bytes body = xs_written(writer); /* nothing, if the writer has refused the response */
  http_send(peer, body.data ? "HTTP/1.0 200 OK" : "HTTP/1.0 500 Internal Server Error", request.binary, body);
}

int main(int argc, char **argv) {
  uint16_t port = 0;
  if (argc > 2 || (argc == 2 && !http_read_port(argv[1], &port))) {
    fputs("usage: server [PORT]\n", stderr);
    return 2;
  }
  int listener = http_listen(&port);
  if (listener < 0) {
    perror("server: cannot listen");
    return 2;
  }
  printf("%u\n", (unsigned)port);
  fflush(stdout);

  server self = {.parser = xs_parser_new(&rpc_schema, &(xs_options){.max_memory = HTTP_MESSAGE_MEMORY}),
                 .text = xs_writer_new(&rpc_schema, NULL),
                 .binary = xs_writer_new(&rpc_schema, &(xs_writer_options){.format = XS_BINARY})};
  for (FILE *peer; !self.quits && (peer = http_accept(listener)); fclose(peer)) serve(&self, peer);
  if (!self.quits) perror("server: cannot accept");
  vector_room_free(&self.room);
  xs_writer_free(self.binary);
  xs_writer_free(self.text);
  xs_parser_free(self.parser);
  return self.quits ? 0 : 2;
}
