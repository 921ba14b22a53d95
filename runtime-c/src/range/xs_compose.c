/* Composes the summaries of a file into its cuts. SPDX-License-Identifier: MIT-0 */
#include "xs_map.h"
#include "xs_summary.h"

static const char no_memory[] = "there is no memory";
static const char unbalanced[] = "it is not well-formed, nests too deep, or has 64 MiB without a tag";

typedef struct composition {
  xs_heap heap;
  xs_outline state, next; /* of all bytes so far, and of the next range */
  xs_position position;
  xs_extent cut;    /* the last, which grows until another can start */
  xs_buffer packed; /* of that */
  xs_take_cut *take;
  void *user;
} composition;

/* Where children are not counted, no task would know their paths. */
static bool may_cut_after(const xs_outline *state) {
  for (size_t i = 0; i < xs_level_count(state); i++)
    if (xs_levels(state)[i].is_uncounted) return false;
  return xs_level_count(state) > 1;
}

static bool start_cut(composition *file) {
  file->cut = (xs_extent){file->cut.end, file->cut.end, 0, file->position};
  file->packed.size = 0;
  return xs_buffer_push(&file->heap, &file->packed, sizeof file->cut) &&
         xs_pack_outline(&file->heap, &file->packed, &file->state);
}

static bool hand_over_cut(composition *file) {
  memcpy(file->packed.data, &file->cut, sizeof file->cut);
  return file->take(file->user, &file->cut, xs_buffer_text(&file->packed));
}

static const char *add_summary(composition *file, xs_string summary) {
  xs_extent range;
  xs_unpack(&summary, &range, sizeof range);
  if (range.start == range.end) return NULL;
  if (range.start != file->cut.end) return "it has changed while it was read";
  if (may_cut_after(&file->state) && !(hand_over_cut(file) && start_cut(file))) return no_memory;
  for (uint32_t state = 0; state <= file->state.state; state++)
    if (!xs_unpack_outline(&file->heap, &summary, &file->next)) return no_memory;
  xs_outline_append(&file->heap, &file->state, &file->next);
  file->position = xs_position_after(file->position, range.position);
  file->cut.end = range.end;
  file->cut.checksum += range.checksum;
  return file->state.is_lost || file->state.closed ? unbalanced : NULL;
}

/* After a tag too many or too few, later cuts would have wrong ancestors and report errors that are none. */
static bool is_one_document(const xs_outline *state) {
  return xs_level_count(state) == 1 && !state->tallies.size && state->state == XS_WITHIN_CONTENT;
}

const char *xs_compose(const xs_string *summaries, size_t count, xs_take_cut *take, void *user) {
  composition file = {.position = {.line = 1, .column = 1}, .take = take, .user = user};
  xs_outline_clear(&file.heap, &file.state, XS_WITHIN_CONTENT);
  const char *refusal = start_cut(&file) ? NULL : no_memory;
  for (size_t i = 0; i < count && !refusal; i++) refusal = add_summary(&file, summaries[i]);
  if (!refusal && !is_one_document(&file.state)) refusal = unbalanced;
  if (!refusal && !hand_over_cut(&file)) refusal = no_memory;
  xs_outline_free(&file.heap, &file.state);
  xs_outline_free(&file.heap, &file.next);
  xs_buffer_free(&file.heap, &file.packed);
  return refusal;
}
