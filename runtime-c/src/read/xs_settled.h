/* Tags whose references are settled. SPDX-License-Identifier: MIT-0

   A tag that only refers to IDs and keys leaves no trace once they are all known. So with the same values it would
   leave none again, until a scope of keys opens or closes or the document ends, and need not be passed on at all. */
#ifndef XS_SETTLED_H
#define XS_SETTLED_H

#include "xs_recall.h"

enum { XS_SETTLED_BITS = 7, XS_MOST_SETTLED_VALUES = 2, XS_LONGEST_SETTLED_VALUE = 24 };
enum { XS_WORDS_OF_A_SETTLED_VALUE = XS_LONGEST_SETTLED_VALUE / sizeof(uint64_t) };

typedef struct xs_settled_tag {
  const xs_ending *ending;
  uint64_t era;                                                        /* the validator's */
  uint64_t words[XS_MOST_SETTLED_VALUES][XS_WORDS_OF_A_SETTLED_VALUE]; /* its values, and zeros after each */
} xs_settled_tag;

/* Describes a tag, and gives its place in the memory. NULL if a value is too long. */
XS_INLINE xs_settled_tag *xs_place_of_settled(const xs_reader *reader, const xs_ending *ending, const xs_note *notes,
                                              size_t count, xs_settled_tag *tag) {
  *tag = (xs_settled_tag){.ending = ending, .era = reader->validator.reference_era};
  uint64_t sum = (uintptr_t)ending;
  for (size_t i = 0; i < count; i++) {
    xs_string text = notes[i].value.text;
    if (text.size > XS_LONGEST_SETTLED_VALUE) return NULL;
    for (size_t word = 0; word < XS_WORDS_OF_A_SETTLED_VALUE; word++) {
      size_t offset = word * sizeof(uint64_t);
      tag->words[i][word] = xs_load64(text.data + offset) & xs_load64(xs_leading_ones(text.size) + offset);
      sum += tag->words[i][word] << i;
    }
  }
  return &reader->memory.settled[sum * UINT64_C(0x9E3779B97F4A7C15) >> (64 - XS_SETTLED_BITS)];
}

XS_INLINE bool xs_is_same_settled(const xs_settled_tag *a, const xs_settled_tag *b) {
  uint64_t difference = a->era ^ b->era;
  for (size_t i = 0; i < XS_MOST_SETTLED_VALUES; i++)
    for (size_t word = 0; word < XS_WORDS_OF_A_SETTLED_VALUE; word++)
      difference |= a->words[i][word] ^ b->words[i][word];
  return a->ending == b->ending && !difference;
}

#endif
