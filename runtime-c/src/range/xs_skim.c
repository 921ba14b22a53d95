/* Finds the outline of some bytes. SPDX-License-Identifier: MIT-0

   Most elements end in the bytes where they start, and so does their parent. So the loop over all tags only keeps a
   stack of offsets, and names are read afterwards, of the few tags that are left on it. */
#include "xs_skim.h"

#include "xs_boundary.h"
#include "xs_raw_tag.h"

const xs_string xs_openers[] = {XS_TEXT(""), XS_TEXT("<!--"), XS_TEXT("<![CDATA["), XS_TEXT("<?")};
const xs_string xs_closers[] = {XS_TEXT(""), XS_TEXT("-->"), XS_TEXT("]]>"), XS_TEXT("?>")};

enum { SKIMMED_BLOCK = 64 };

typedef struct skimming {
  const char *start, *end;
  uint32_t *tags; /* the offsets of the start tags of all children of the open elements */
  uint32_t *open; /* by depth, from 1: how many of those there are up to the open element's own */
  uint32_t count, depth;
  uint64_t closed;
  const char *measured_tag, *measured_end; /* so that text full of "/>" takes linear time */
} skimming;

/* A bit for each "<" and each "/>". It reads one byte past the block. */
XS_INLINE uint64_t mark_tags(const char *block) {
  uint64_t bits = 0;
  for (unsigned i = 0; i < SKIMMED_BLOCK; i += XS_LANES) {
    xs_lanes bytes = xs_lanes_load(block + i);
    xs_lanes empty_end = xs_lanes_and(xs_lanes_equal(bytes, '/'), xs_lanes_equal(xs_lanes_load(block + i + 1), '>'));
    bits |= (uint64_t)xs_lanes_bits(xs_lanes_or(xs_lanes_equal(bytes, '<'), empty_end)) << i;
  }
  return bits;
}

/* A "/>" may also stand in text, or in an attribute's value. */
static bool ends_tag_at(skimming *skim, const char *tag, const char *slash) {
  if (skim->measured_tag != tag) skim->measured_end = xs_raw_tag_end(tag, skim->end);
  skim->measured_tag = tag;
  return skim->measured_end == slash + 1;
}

/* Returns the first "<!" or "<?", or the end. Start and end tags alternate at random, so both take the same steps. */
static const char *skim_content(skimming *skim, const char *p) {
  uint32_t *tags = skim->tags, *open = skim->open;
  size_t count = skim->count, depth = skim->depth;
  const char *stop = skim->end;
  char padded[SKIMMED_BLOCK + 1];
  for (size_t offset = (size_t)(p - skim->start), size = (size_t)(stop - skim->start); offset < size;
       offset += SKIMMED_BLOCK) {
    const char *block = skim->start + offset;
    if (XS_UNLIKELY(size - offset <= SKIMMED_BLOCK))
      block = memcpy(memset(padded, 0, sizeof padded), block, size - offset);
    for (uint64_t bits = mark_tags(block); bits; bits &= bits - 1) {
      size_t i = xs_trailing_zeros(bits);
      char next = block[i + 1];
      if (XS_UNLIKELY(next == '!' || next == '?')) {
        stop = skim->start + offset + i;
        size = 0;
        break;
      }
      if (XS_UNLIKELY(next == '>')) {
        depth -=
            depth && open[depth] == count && ends_tag_at(skim, skim->start + tags[count - 1], skim->start + offset + i);
        continue;
      }
      size_t is_end = next == '/';
      if (XS_UNLIKELY(depth < is_end)) {
        skim->closed++;
        count = 0;
        continue;
      }
      tags[count] = (uint32_t)(offset + i);
      open[depth + 1] = (uint32_t)(count + 1);
      count = open[depth + 1 - is_end];
      depth += 1 - 2 * is_end;
    }
  }
  skim->count = (uint32_t)count;
  skim->depth = (uint32_t)depth;
  return stop;
}

/* XS_WITHIN_CONTENT if the markup is none of the others. */
static xs_lexical_state state_opened_by(xs_string markup) {
  for (xs_lexical_state state = XS_WITHIN_COMMENT; state < XS_LEXICAL_STATES; state++) {
    xs_string opener = xs_openers[state];
    if (markup.size >= opener.size && xs_same_bytes(markup.data, opener.data, opener.size)) return state;
  }
  return XS_WITHIN_CONTENT;
}

/* False at markup that content cannot have. */
static bool skim_states(skimming *skim, xs_lexical_state *state) {
  for (const char *p = skim->start;; p += xs_openers[*state].size) {
    if (*state != XS_WITHIN_CONTENT) p = xs_past_closer(p, skim->end, xs_closers[*state]);
    if (!p) return true;
    p = skim_content(skim, p);
    *state = state_opened_by(xs_span(p, skim->end));
    if (*state == XS_WITHIN_CONTENT) return p == skim->end;
  }
}

void xs_skim(xs_heap *heap, xs_skim_room *room, xs_string bytes, uint64_t offset, xs_lexical_state state,
             xs_outline *outline) {
  skimming skim = {.start = bytes.data, .end = xs_end(bytes), .tags = room->tags, .open = room->open};
  bool is_xml = skim_states(&skim, &state);
  xs_outline_clear(heap, outline, state);
  outline->is_lost |= !is_xml;
  outline->closed = skim.closed;
  char spelling[XS_SIBLING_TAG_SIZE];
  for (uint32_t i = 0, depth = 1; i < skim.count; i++) {
    uint64_t at = offset + skim.tags[i];
    xs_outline_count(heap, outline, xs_sibling_tag(bytes.data + skim.tags[i], skim.end, spelling), 1, at);
    if (depth > skim.depth || skim.open[depth] != i + 1) continue;
    xs_outline_open(heap, outline, at);
    depth++;
  }
}
