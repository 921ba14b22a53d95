#define _DEFAULT_SOURCE
#include "http.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#define BINARY_TYPE "application/x-xscream-binary"

enum { LARGEST_BODY = 64 << 20, PATIENCE_SECONDS = 30 };

static struct sockaddr_in loopback(uint16_t port) {
  return (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

/* The stream only reads, and owns the socket. */
static FILE *open_stream(int connection) {
  struct timeval patience = {.tv_sec = PATIENCE_SECONDS};
  setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  setsockopt(connection, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
  FILE *stream = fdopen(connection, "rb");
  if (!stream) close(connection);
  return stream;
}

FILE *http_connect(uint16_t port) {
  struct sockaddr_in address = loopback(port);
  int connection = socket(AF_INET, SOCK_STREAM, 0);
  if (connection < 0) return NULL;
  if (!connect(connection, (struct sockaddr *)&address, sizeof address)) return open_stream(connection);
  close(connection);
  return NULL;
}

FILE *http_accept(int listener) {
  int connection = accept(listener, NULL, NULL);
  return connection < 0 ? NULL : open_stream(connection);
}

int http_listen(uint16_t *port) {
  struct sockaddr_in address = loopback(*port);
  socklen_t size = sizeof address;
  int listener = socket(AF_INET, SOCK_STREAM, 0);
  if (listener < 0) return -1;
  setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
  if (bind(listener, (struct sockaddr *)&address, size) || listen(listener, SOMAXCONN) ||
      getsockname(listener, (struct sockaddr *)&address, &size)) {
    close(listener);
    return -1;
  }
  *port = ntohs(address.sin_port);
  return listener;
}

bool http_read_port(const char *word, uint16_t *port) {
  char *end = NULL;
  unsigned long number = strtoul(word, &end, 10);
  *port = (uint16_t)number;
  return end != word && !*end && number <= UINT16_MAX;
}

static bool send_all(FILE *peer, const void *data, size_t size) {
  for (size_t done = 0; done < size;) {
    ssize_t sent = send(fileno(peer), (const char *)data + done, size - done, MSG_NOSIGNAL);
    if (sent < 0) return false;
    done += (size_t)sent;
  }
  return true;
}

bool http_send(FILE *peer, const char *start_line, bool binary, xs_bytes body) {
  char head[256];
  snprintf(head, sizeof head, "%s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n\r\n", start_line,
           binary ? BINARY_TYPE : "text/xml", body.size);
  return send_all(peer, head, strlen(head)) && send_all(peer, body.data, body.size);
}

/* What follows the name, if the line is that header's. */
static const char *header(const char *line, const char *name) {
  return strncasecmp(line, name, strlen(name)) ? NULL : line + strlen(name);
}

static bool receive_head(FILE *peer, http_message *message, size_t *body_size) {
  if (!fgets(message->start_line, sizeof message->start_line, peer)) return false;
  message->start_line[strcspn(message->start_line, "\r\n")] = 0;
  for (char line[1024]; fgets(line, sizeof line, peer) && strchr(line, '\n');) {
    if (!strcmp(line, "\r\n")) return true;
    const char *type = header(line, "Content-Type:"), *length = header(line, "Content-Length:");
    if (type) message->binary = strstr(type, BINARY_TYPE);
    if (length) *body_size = strtoul(length, NULL, 10);
  }
  return false;
}

bool http_receive(FILE *peer, xs_parser *parser, http_message *message) {
  *message = (http_message){0};
  size_t rest = SIZE_MAX;
  if (!receive_head(peer, message, &rest) || rest > LARGEST_BODY) return false;
  char piece[16384];
  for (size_t size; rest && (size = fread(piece, 1, rest < sizeof piece ? rest : sizeof piece, peer)); rest -= size)
    xs_feed(parser, piece, size); /* an error stays until xs_finish */
  message->error = xs_finish(parser);
  return !rest;
}
