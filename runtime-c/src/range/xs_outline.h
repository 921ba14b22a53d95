/* What a stretch of XML does to the open elements. SPDX-License-Identifier: MIT-0

   Outlines compose: that of two stretches is the first with the second appended. So that of all bytes before a cut is
   the true state there. An outline knows no schema, and checks nothing. */
#ifndef XS_OUTLINE_H
#define XS_OUTLINE_H

#include "xs_chars.h"
#include "xs_heap.h"

/* Where a "<" may stand. No tag, character, reference or line end holds one, so cuts before one need no more states. */
typedef enum xs_lexical_state {
  XS_WITHIN_CONTENT,
  XS_WITHIN_COMMENT,
  XS_WITHIN_CDATA,
  XS_WITHIN_INSTRUCTION,
  XS_LEXICAL_STATES
} xs_lexical_state;

/* The children of one name. An empty tag in `tags` stands for them. */
typedef struct xs_tally {
  uint64_t count;
  uint64_t offset; /* of the first in the file */
  uint64_t tag_start, tag_size;
} xs_tally;

/* An open element. Its tallies are in the order of their last children, and count one that is still open. */
typedef struct xs_level {
  uint64_t offset; /* of its start tag in the file */
  uint64_t first_tally, first_tag_byte;
  uint32_t is_interleaved; /* a name has come back after another, so the tallies do not give the order */
  uint32_t is_uncounted;   /* it has too many names, or too long a one */
} xs_level;

/* All zero is to be cleared before use. Level 0 is the innermost element that was open before and still is. */
typedef struct xs_outline {
  uint64_t closed;  /* how many of those that were open before have ended */
  uint32_t state;   /* xs_lexical_state, at the end */
  uint32_t is_lost; /* the bytes are no XML, nest too deep, or there was no memory; nothing else then counts */
  xs_buffer levels, tallies, tags;
} xs_outline;

/* Makes it that of no bytes, in this state. */
void xs_outline_clear(xs_heap *heap, xs_outline *outline, xs_lexical_state state);
void xs_outline_free(xs_heap *heap, xs_outline *outline);

/* Each is about the innermost level. An empty `tag` is one that could not be spelled. */
void xs_outline_count(xs_heap *heap, xs_outline *outline, xs_string tag, uint64_t count, uint64_t offset);
void xs_outline_open(xs_heap *heap, xs_outline *outline, uint64_t offset);

void xs_outline_append(xs_heap *heap, xs_outline *outline, const xs_outline *next);

XS_INLINE size_t xs_level_count(const xs_outline *outline) { return XS_ITEM_COUNT(xs_level, outline->levels); }
XS_INLINE xs_level *xs_levels(const xs_outline *outline) { return XS_ITEMS(xs_level, outline->levels); }
XS_INLINE xs_tally *xs_tallies(const xs_outline *outline) { return XS_ITEMS(xs_tally, outline->tallies); }

/* The index past a level's last tally. */
XS_INLINE size_t xs_end_of_tallies(const xs_outline *outline, size_t level) {
  return level + 1 < xs_level_count(outline) ? (size_t)xs_levels(outline)[level + 1].first_tally
                                             : XS_ITEM_COUNT(xs_tally, outline->tallies);
}

XS_INLINE xs_string xs_tag_of(const xs_outline *outline, const xs_tally *tally) {
  return (xs_string){outline->tags.data + tally->tag_start, (size_t)tally->tag_size};
}

/* Packed bytes travel between the processes of one job. They are no format: only this version on a machine of this byte
   order reads them, and it trusts them. Packing appends, and unpacking moves `packed` on. False without memory. */
bool xs_pack_outline(xs_heap *heap, xs_buffer *packed, const xs_outline *outline);
bool xs_unpack_outline(xs_heap *heap, xs_string *packed, xs_outline *outline);

XS_INLINE void xs_unpack(xs_string *packed, void *to, size_t size) {
  memcpy(to, packed->data, size);
  *packed = xs_span(packed->data + size, xs_end(*packed));
}

#endif
