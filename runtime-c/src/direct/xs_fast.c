/* Gives the fast paths a window that they may read without bounds tests. SPDX-License-Identifier: MIT-0 */
#include "xs_fast.h"

/* Fewer bytes than this are not worth a copy. */
enum { SHORTEST_TAIL = 16 };

/* The last bytes of a buffer are read from a padded copy, in which no step can end inside the padding. The last byte
   is left out, because a step may look at one byte past its end. Strings found there are copied, as from any piece. */
static void run_on_tail(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  xs_buffer *tail = &parser->tail;
  size_t size = (size_t)(reader->end - reader->p), window = parser->schema->window;
  if (!tail->size) {
    if (size < SHORTEST_TAIL || !xs_buffer_reserve(&parser->heap, tail, 2 * window)) return;
    memcpy(tail->data, reader->p, tail->size = size);
    memset(tail->data + size, 0, window);
  }
  const char *start = reader->start, *end = reader->end;
  reader->start = tail->data;
  reader->end = tail->data + tail->size;
  reader->p = reader->end - size;
  parser->limit = reader->end - 1;
  xs_run_tables(parser);
  reader->p = end - (reader->end - reader->p);
  reader->start = start;
  reader->end = end;
}

void xs_go_fast(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  size_t window = parser->schema->window;
  parser->step = reader->p;
  size_t rest = (size_t)(reader->end - reader->p);
  if (rest > window) {
    parser->limit = reader->p + (rest < reader->stride ? rest : reader->stride) - window;
    xs_run_tables(parser);
  }
  parser->attributes.size = 0;
  if ((size_t)(reader->end - reader->p) > window || parser->error.code || parser->frame == parser->halt ||
      !xs_may_go_fast(parser))
    return;
  run_on_tail(parser);
  parser->attributes.size = 0;
}
