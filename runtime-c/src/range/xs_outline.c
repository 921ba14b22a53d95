/* What a stretch of XML does to the open elements. SPDX-License-Identifier: MIT-0 */
#include "xs_outline.h"

#include "xs_document.h"

enum { MOST_TALLIES = 1024 }; /* of one level */

static xs_level *innermost_level(const xs_outline *outline) { return &xs_levels(outline)[xs_level_count(outline) - 1]; }

void xs_outline_open(xs_heap *heap, xs_outline *outline, uint64_t offset) {
  xs_level level = {offset, XS_ITEM_COUNT(xs_tally, outline->tallies), outline->tags.size, false, false};
  outline->is_lost = outline->is_lost || xs_level_count(outline) > XS_USUAL_MAX_DEPTH ||
                     !xs_buffer_append(heap, &outline->levels, XS_BYTES_OF(level));
}

void xs_outline_clear(xs_heap *heap, xs_outline *outline, xs_lexical_state state) {
  outline->closed = outline->levels.size = outline->tallies.size = outline->tags.size = 0;
  outline->state = state;
  outline->is_lost = false;
  xs_outline_open(heap, outline, 0);
}

void xs_outline_free(xs_heap *heap, xs_outline *outline) {
  xs_buffer_free(heap, &outline->levels);
  xs_buffer_free(heap, &outline->tallies);
  xs_buffer_free(heap, &outline->tags);
}

static void add_tally(xs_heap *heap, xs_outline *outline, xs_string tag, uint64_t count, uint64_t offset) {
  xs_level *level = innermost_level(outline);
  xs_tally tally = {count, offset, outline->tags.size, tag.size};
  if (!tag.size || XS_ITEM_COUNT(xs_tally, outline->tallies) - level->first_tally == MOST_TALLIES)
    level->is_uncounted = true;
  else if (!xs_buffer_append(heap, &outline->tags, tag) ||
           !xs_buffer_append(heap, &outline->tallies, XS_BYTES_OF(tally)))
    outline->is_lost = true;
}

void xs_outline_count(xs_heap *heap, xs_outline *outline, xs_string tag, uint64_t count, uint64_t offset) {
  if (outline->is_lost || innermost_level(outline)->is_uncounted) return;
  xs_level *level = innermost_level(outline);
  xs_tally *tallies = xs_tallies(outline);
  size_t end = XS_ITEM_COUNT(xs_tally, outline->tallies);
  for (size_t i = end; i-- > level->first_tally;) {
    if (!xs_same(xs_tag_of(outline, &tallies[i]), tag)) continue;
    tallies[i].count += count;
    if (i + 1 == end) return;
    xs_tally found = tallies[i];
    memmove(&tallies[i], &tallies[i + 1], (end - i - 1) * sizeof found);
    tallies[end - 1] = found;
    level->is_interleaved = true;
    return;
  }
  add_tally(heap, outline, tag, count, offset);
}

static void close_levels(xs_heap *heap, xs_outline *outline, uint64_t count) {
  size_t open = xs_level_count(outline) - 1;
  if (count > open) {
    uint64_t closed = outline->closed + count - open;
    xs_outline_clear(heap, outline, XS_WITHIN_CONTENT);
    outline->closed = closed;
  } else if (count) {
    const xs_level *outermost = &xs_levels(outline)[open + 1 - count];
    outline->tallies.size = (size_t)outermost->first_tally * sizeof(xs_tally);
    outline->tags.size = (size_t)outermost->first_tag_byte;
    outline->levels.size -= (size_t)count * sizeof(xs_level);
  }
}

void xs_outline_append(xs_heap *heap, xs_outline *outline, const xs_outline *next) {
  outline->is_lost |= next->is_lost;
  if (outline->is_lost) return;
  close_levels(heap, outline, next->closed);
  outline->state = next->state;
  for (size_t i = 0; i < xs_level_count(next); i++) {
    const xs_level *level = &xs_levels(next)[i];
    if (i) xs_outline_open(heap, outline, level->offset);
    if (outline->is_lost) return;
    innermost_level(outline)->is_interleaved |= level->is_interleaved;
    innermost_level(outline)->is_uncounted |= level->is_uncounted;
    for (size_t j = (size_t)level->first_tally; j < xs_end_of_tallies(next, i); j++) {
      const xs_tally *tally = &xs_tallies(next)[j];
      xs_outline_count(heap, outline, xs_tag_of(next, tally), tally->count, tally->offset);
    }
  }
}

static bool pack_buffer(xs_heap *heap, xs_buffer *packed, const xs_buffer *buffer) {
  uint64_t size = buffer->size;
  return xs_buffer_append(heap, packed, XS_BYTES_OF(size)) && xs_buffer_append(heap, packed, xs_buffer_text(buffer));
}

static bool unpack_buffer(xs_heap *heap, xs_string *packed, xs_buffer *buffer) {
  uint64_t size;
  xs_unpack(packed, &size, sizeof size);
  buffer->size = 0;
  void *bytes = xs_buffer_push(heap, buffer, (size_t)size);
  if (bytes) xs_unpack(packed, bytes, (size_t)size);
  return bytes != NULL;
}

bool xs_pack_outline(xs_heap *heap, xs_buffer *packed, const xs_outline *outline) {
  return xs_buffer_append(heap, packed, (xs_string){(const char *)outline, offsetof(xs_outline, levels)}) &&
         pack_buffer(heap, packed, &outline->levels) && pack_buffer(heap, packed, &outline->tallies) &&
         pack_buffer(heap, packed, &outline->tags);
}

bool xs_unpack_outline(xs_heap *heap, xs_string *packed, xs_outline *outline) {
  xs_unpack(packed, outline, offsetof(xs_outline, levels));
  return unpack_buffer(heap, packed, &outline->levels) && unpack_buffer(heap, packed, &outline->tallies) &&
         unpack_buffer(heap, packed, &outline->tags);
}
