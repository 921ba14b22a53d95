/* All that a user can see of one parse, as text, so that two parses are the same if their texts are. */
#ifndef TRANSCRIPT_H
#define TRANSCRIPT_H

#include "xs_parser.h"

typedef struct transcript {
  FILE *out;
  char *text;
  size_t size;
  xs_heap heap;
  xs_buffer run;      /* of text events, since where a run is cut into pieces is not promised */
  xs_buffer spelling; /* of one value */
  size_t calls_left;  /* the callback that counts this down to 0 stops the parse */
} transcript;

/* Callbacks whose `user` is a transcript. */
bool transcribe_event(void *user, const xs_event *event);
bool transcribe_record(void *user, const xs_record *record);
bool transcribe_error(void *user, const xs_error *error);

void transcript_begin(transcript *script);

/* Adds the verdict and the structs. The text lasts until the next transcript_begin. */
xs_string transcript_end(transcript *script, const xs_parser *parser, const xs_error *error);

/* If they differ, prints the first line that does. */
bool same_transcripts(xs_string expected, xs_string found);

/* A terminated copy, for the caller to free. */
char *copy_transcript(xs_string text);

void transcript_free(transcript *script);

/* Ends the program unless the machine gave what the driver asked for. */
void require(bool success, const char *what);

#endif
