/* The first job of a split over machines: summaries of ranges, and their composition. SPDX-License-Identifier: MIT-0

   A range that is asked for as [start, limit) has the bytes from its first "<" up to the first one at or past `limit`.
   Its summary has their outline for each lexical state that they may start in. Composing all summaries of a file gives
   the cuts, each with the true state at its start, for xs_range.h. */
#ifndef XS_SUMMARY_H
#define XS_SUMMARY_H

#include "xs_position.h"
#include "xs_skim.h"

/* A summary is packed as this and an outline for each state, and a cut as this and the outline of all before it. */
typedef struct xs_extent {
  uint64_t start, end;
  uint64_t checksum;
  xs_position position; /* of a summary's end, counted from its start; of a cut's start in the file */
} xs_extent;

typedef struct xs_summarizer {
  xs_heap heap;
  uint64_t wanted, limit; /* the first is the offset of the next piece */
  bool has_started, is_done;
  bool has_single_bytes; /* for its characters */
  xs_extent extent;
  xs_outline outlines[XS_LEXICAL_STATES], skimmed;
  xs_buffer pending; /* from the last "<" on */
  xs_buffer packed;
  xs_skim_room *room;
} xs_summarizer;

/* `head` is the first bytes of the file, which must hold its prolog. Returns NULL, or else why the file cannot be cut,
   as a clause such as "it is binary XML". It is to be released in either case. */
const char *xs_summarizer_start(xs_summarizer *summarizer, const xs_schema *schema, xs_string head, uint64_t start,
                                uint64_t limit);
void xs_summarizer_release(xs_summarizer *summarizer);

/* Takes bytes from `wanted` on, until `is_done`. None means the file's end. */
void xs_summarize(xs_summarizer *summarizer, xs_string bytes);

/* The summary, which is the summarizer's. Absent without memory. */
xs_string xs_pack_summary(xs_summarizer *summarizer);

/* xs_compose.c: takes those of a whole file, in order, and hands over its cuts, which last for the call. Returns NULL,
   or else why the file cannot be cut, and then the cuts do not count. */
typedef bool xs_take_cut(void *user, const xs_extent *extent, xs_string packed);
const char *xs_compose(const xs_string *summaries, size_t count, xs_take_cut *take, void *user);

#endif
