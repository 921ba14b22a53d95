/* Loads a schema at run time, from the image that `xscream-compile --image` has written.
   SPDX-License-Identifier: MIT-0

   A loaded schema is an ordinary one: parsers and writers take it, it is constant, and threads may share it. It runs
   as a parser made with --no-direct does. An image is checked whole, so it may come from anywhere. */
#ifndef XSCREAM_IMAGE_H
#define XSCREAM_IMAGE_H

#include "xscream.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As --mode. One image serves all three. */
typedef enum xs_load_mode { XS_LOAD_OBJECTS, XS_LOAD_SAX, XS_LOAD_NOAPI } xs_load_mode;

/* Zero is the default of every field. */
typedef struct xs_load_options {
  xs_load_mode mode;
  bool parallel; /* as --parallel */
} xs_load_options;

typedef struct xs_load_error {
  /* XS_MALFORMED: no image, or a damaged one. XS_LIMIT: one of a later version, or past a limit of the loader.
     XS_INVALID: the options. XS_NO_MEMORY. XS_IO. */
  xs_code code;
  char message[256];
} xs_load_error;

/* Each returns a schema for xs_schema_free, or else NULL and fills `error`. `options` and `error` may be NULL. The
   image need not outlive the call. */
xs_schema *xs_schema_load(const void *image, size_t size, const xs_load_options *options, xs_load_error *error);
xs_schema *xs_schema_load_file(const char *path, const xs_load_options *options, xs_load_error *error);

/* Call it after freeing the schema's parsers, writers and documents. It takes NULL. */
void xs_schema_free(xs_schema *schema);

/* Gives a root or a record back as events, in document order, whatever its schema. False if the callback has returned
   false, or without memory.

   A simple value comes typed with its end, and only a string is sure to have a `text`. XS_TEXT is for mixed content.
   A start has the attributes in the schema's order with their defaults, after xsi:type as a QName, and no others of
   xsi. */
bool xs_visit(xs_any element, bool (*on_event)(void *user, const xs_event *event), void *user);

#ifdef __cplusplus
}
#endif
#endif
