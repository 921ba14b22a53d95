/* Structs as JSON. SPDX-License-Identifier: MIT-0 */
#ifndef XS_JSON_H
#define XS_JSON_H

#include "xs_walk.h"

/* A printer, which keeps its memory from one element to the next. Only `heap` must be set at first. */
typedef struct xs_json {
  xs_heap *heap;

  /* Without it, `out` grows. With it, `out` is handed over and emptied as it fills, and at each element's end. */
  bool (*on_bytes)(void *user, const void *data, size_t size);
  void *user;
  xs_buffer out;

  xs_buffer levels, spelling;
  xs_walk walk;
  bool failed;
} xs_json;

typedef enum xs_json_form {
  XS_JSON_CONTENT, /* what stands for the element in its parent */
  XS_JSON_NAMED,   /* that, in an object under its name */
  XS_JSON_LINE     /* that, and a line end */
} xs_json_form;

/* Appends an element. `source` has its extras if it is no root or record, and may be NULL. False without memory, or if
   the callback has returned false. */
bool xs_json_print(xs_json *json, const xs_document *source, xs_any element, xs_json_form form);
void xs_json_free(xs_json *json);

/* Whether the key of an attribute, or of a child, has its namespace. `parent` is the type of the element around it. */
bool xs_json_qualifies_attribute(const xs_type *parent, const xs_part *part);
bool xs_json_qualifies_element(const xs_type *parent, const xs_part *part);

/* xs_json_text.c */

/* Appends the inside of a JSON string. False without memory. */
bool xs_json_append_escaped(xs_heap *heap, xs_buffer *out, xs_string text);

/* The same to a stream, also for a name as {namespace}local. */
void xs_json_escape(FILE *out, xs_string text);
void xs_json_escape_name(FILE *out, const xs_name *name);

/* An `on_bytes` for a stream, and one line for an element of the parser's results. */
bool xs_json_to_stream(void *stream, const void *data, size_t size);
bool xs_json_write(FILE *out, const xs_parser *parser, xs_any element);

#endif
