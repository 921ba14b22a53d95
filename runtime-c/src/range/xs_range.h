/* The second job of a split over machines: parses the records that start in one cut. SPDX-License-Identifier: MIT-0

   An ordinary parser does all the work, and is silent until the cut's own part begins. It first gets the file's prolog,
   and for each open element its real start tag and its earlier children. A record or a simple value belongs to the cut
   in which it starts: that one reads on to its end, and the next stays silent until then. */
#ifndef XS_RANGE_H
#define XS_RANGE_H

#include "xs_rows.h"
#include "xs_summary.h"

typedef enum xs_range_stage {
  XS_RANGE_REOPENING,   /* it reads a start tag, or a child that a column needs */
  XS_RANGE_CATCHING_UP, /* it reads all up to the cut */
  XS_RANGE_SEEKING,     /* it reads the rest of what an earlier cut has started */
  XS_RANGE_READING,
  XS_RANGE_ENDING, /* it reads past the cut */
  XS_RANGE_DONE
} xs_range_stage;

/* Must not move once it has started. */
typedef struct xs_range {
  xs_parser *parser;
  const xs_rows *rows;
  xs_options given;
  xs_heap heap;
  xs_extent cut;
  xs_outline before;
  xs_range_stage stage;
  uint64_t wanted;     /* the offset of the next piece */
  uint64_t checksum;   /* of the cut's bytes so far */
  size_t level, tally; /* of `before`: the innermost that it has come to, and the next */
  bool is_opening;     /* it reads that level's start tag, and not a child */
  bool skips_nothing;  /* it has started over from the file's first byte */
} xs_range;

/* The path of a column whose values may lie anywhere before a cut, so that the file must be read whole; or NULL. */
const char *xs_uncuttable_column(const xs_rows *rows);

/* Makes a parser of records leave out the checks that span them: IDs, and the identity constraints and assertions of
   the elements outside them. A whole file then gives what its cuts would give. */
void xs_check_only_records(xs_parser *parser);

/* It starts as all zero, and is to be released even if this is false, for lack of memory. The parser must be new, have
   one thread and `on_error`, and fill these rows. It is of no more use afterwards. */
bool xs_range_start(xs_range *range, xs_parser *parser, const xs_rows *rows, xs_string cut);
void xs_range_release(xs_range *range);

/* As xs_feed, for bytes from `wanted` on. It takes as many as it needs, and then wants others or is done. */
const xs_error *xs_range_feed(xs_range *range, xs_string bytes);

/* As xs_finish, once it is done or the file has ended. */
const xs_error *xs_range_finish(xs_range *range);

/* After that, if no error has ended the parse: whether the cut's bytes were those that have been summarised. */
XS_INLINE bool xs_range_is_unchanged(const xs_range *range) {
  return range->stage >= XS_RANGE_ENDING && range->checksum == range->cut.checksum;
}

#endif
