/* As much of HTTP/1.0 as XML-RPC needs: one exchange for each connection, on 127.0.0.1 only. */
#ifndef HTTP_H
#define HTTP_H

#include "xscream.h"

/* The first two return NULL, and the last -1, with errno set. Port 0 becomes one that is free. */
FILE *http_connect(uint16_t port);
FILE *http_accept(int listener);
int http_listen(uint16_t *port);

/* False unless the word is a number that fits. */
bool http_read_port(const char *word, uint16_t *port);

bool http_send(FILE *peer, const char *start_line, bool binary, xs_bytes body);

/* For max_memory: structs can take many times the bytes of their message. */
enum { HTTP_MESSAGE_MEMORY = 256 << 20 };

typedef struct http_message {
  char start_line[256];
  bool binary;           /* what its Content-Type says */
  const xs_error *error; /* what the parser says of its body */
} http_message;

/* Parses the body as it arrives. False if the message is cut short, too large or no HTTP. */
bool http_receive(FILE *peer, xs_parser *parser, http_message *message);

#endif
