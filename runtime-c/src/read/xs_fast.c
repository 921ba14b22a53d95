/* Gives the fast paths a window that they may read without bounds tests. SPDX-License-Identifier: MIT-0 */
#include "xs_fast.h"

/* Fewer bytes than this are not worth a copy. */
enum { SHORTEST_TAIL = 16 };

/* The last bytes of a buffer are read from a padded copy, in which no step can end inside the padding. The last byte
   is left out, because a step may look at one byte past its end. Strings found there are copied, as from any piece. */
static void read_tail(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  xs_buffer *tail = &reader->tail;
  size_t size = (size_t)(xml->end - xml->p), window = validator->schema->window;
  if (!tail->size) {
    if (size < SHORTEST_TAIL || !xs_buffer_reserve(validator->heap, tail, 2 * window)) return;
    tail->size = size;
    memcpy(tail->data, xml->p, size);
    memset(tail->data + size, 0, window);
  }
  const char *start = xml->start, *end = xml->end;
  xml->start = tail->data;
  xml->end = tail->data + tail->size;
  xml->p = xml->end - size;
  reader->limit = xml->end - 1;
  xs_table_loop(reader);
  xml->p = end - (xml->end - xml->p);
  xml->start = start;
  xml->end = end;
}

void xs_go_fast(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  size_t window = validator->schema->window;
  validator->step = xml->p;
  size_t rest = (size_t)(xml->end - xml->p);
  if (rest > window) {
    reader->limit = xml->p + (rest < xml->fast_limit ? rest : xml->fast_limit) - window;
    xs_table_loop(reader);
  }
  validator->attributes.size = 0;
  if ((size_t)(xml->end - xml->p) > window || validator->error.code || validator->frame == reader->stop_frame ||
      !xs_may_go_fast(reader))
    return;
  read_tail(reader);
  validator->attributes.size = 0;
}
