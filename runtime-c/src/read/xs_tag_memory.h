/* A parser's memory of tags: see xs_actions.h. It is a guess and no state, so any of it may be missing.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_TAG_MEMORY_H
#define XS_TAG_MEMORY_H

#include "xs_validator.h"

typedef struct xs_tag_memory {
  int64_t wait;          /* slow steps until it is used, so that a short life pays nothing for learning */
  size_t capacity, used; /* in bytes */
  bool is_full;
  uint8_t sightings; /* the misses at one spot before a tag is learned there */
  xs_block *blocks;
  char *next, *limit;
  struct xs_tag_site **sites; /* buckets; NULL while it is empty */
  struct xs_scope_node *outermost;
  struct xs_cached_value *values;
  struct xs_settled_tag *settled;
  struct xs_spot *missed;   /* where the last step has missed, or NULL */
  uint64_t relied_bindings; /* a bit for each that some action has resolved a name by */

  /* How well it has done lately: see xs_count_miss. */
  uint32_t misses;
  uint64_t known_bytes; /* in which a step that the tables would miss counts for more */
} xs_tag_memory;

/* What a step costs, in the units of `wait`. */
enum { XS_TABLE_STEP_COST = 64, XS_ENGINE_STEP_COST = 4 * XS_TABLE_STEP_COST, XS_DIRECT_BYTE_COST = 1 };

/* The bindings past these are in no scope that it knows. */
enum { XS_MOST_KNOWN_BINDINGS = 64 };

XS_INLINE bool xs_is_recalling(const xs_tag_memory *memory) { return XS_HAS(TAG_MEMORY) && memory->wait < 0; }

/* Makes it empty, as in a new parser. No binding that it has made may be in scope. */
void xs_tag_memory_start(xs_tag_memory *memory, const xs_heap *heap);
void xs_tag_memory_release(xs_tag_memory *memory, xs_heap *heap);

/* Between documents: a full memory starts anew, since the next may have other tags. */
void xs_tag_memory_restart(xs_tag_memory *memory, xs_heap *heap);

/* For tests: it learns each tag at once, until it holds `capacity` bytes. */
void xs_tag_memory_hurry(xs_tag_memory *memory, size_t capacity);
XS_INLINE bool xs_is_hurried(const xs_tag_memory *memory) { return memory->sightings == 1; }

/* Cleared bytes that last until it is emptied. Like the rest, it gives NULL if there is no room, and sets no error. */
void *xs_remember_zeros(xs_tag_memory *memory, xs_heap *heap, size_t size);

/* The same, from the start of a line of the cache. */
void *xs_remember_in_lines(xs_tag_memory *memory, xs_heap *heap, size_t size);

/* That of all the bindings in scope. */
const struct xs_scope_node *xs_current_scope(xs_tag_memory *memory, xs_validator *validator);

struct xs_site_key;
struct xs_tag_site *xs_site_for(xs_tag_memory *memory, xs_heap *heap, const struct xs_site_key *key);

/* That of the innermost frame, or NULL if the memory may not read there. */
struct xs_tag_site *xs_current_site(xs_tag_memory *memory, xs_validator *validator);

/* Counts a step that it has not known. Where those come close together and teach it nothing, it pauses. */
void xs_count_miss(xs_tag_memory *memory);

#endif
