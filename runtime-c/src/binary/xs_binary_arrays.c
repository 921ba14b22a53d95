/* Packed items, which are read in place where they already are what a struct holds. SPDX-License-Identifier: MIT-0 */
#include "xs_binary_values.h"
#include "xs_content.h"
#include "xs_fast.h"
#include "xs_format.h"

typedef struct packed {
  const char *items;
  size_t count, item_size;
  xs_native type;
  bool big;
} packed;

/* Whether every pattern of bits in such an item is a valid value. */
static bool is_always_valid(const xs_simple *type, xs_native item) {
  if (item == XS_NATIVE_FLOAT || item == XS_NATIVE_DOUBLE)
    return type->shortcut == (item == XS_NATIVE_FLOAT ? XS_SHORTCUT_FLOAT : XS_SHORTCUT_DOUBLE) && !type->min &&
           !type->max;
  if (type->shortcut != XS_SHORTCUT_WHOLE || item == XS_NATIVE_BOOLEAN || xs_native_sizes[item] == sizeof(int64_t))
    return false;
  int64_t span = INT64_C(1) << 8 * xs_native_sizes[item], least = item < XS_NATIVE_UINT8 ? -span / 2 : 0;
  return type->low <= least && type->high >= least + span - 1;
}

static bool is_as_stored(const packed *run, const xs_simple *type) {
  return run->type == xs_packed_type(type) && (run->big == xs_is_host_big_endian() || run->item_size == 1);
}

XS_INLINE void swap_each(const packed *run, size_t size, char *out) {
  for (size_t i = 0; i < run->count * size; i += size)
    xs_put_number(out + i, xs_load_number(run->items + i, size, false), size, true);
}

static void swap_items(const packed *run, char *out) {
  if (run->item_size == sizeof(uint64_t))
    swap_each(run, sizeof(uint64_t), out);
  else if (run->item_size == sizeof(uint32_t))
    swap_each(run, sizeof(uint32_t), out);
  else
    swap_each(run, sizeof(uint16_t), out);
}

/* Returns how many of the first items are valid, and stores those unless `out` is NULL. */
static size_t take_items(const packed *run, const xs_simple *type, char *out) {
  if (is_always_valid(type, run->type) && (!out || is_as_stored(run, type))) {
    if (out && run->count) memcpy(out, run->items, run->count * run->item_size);
    return run->count;
  }
  if (is_always_valid(type, run->type) && run->type == xs_packed_type(type)) {
    swap_items(run, out);
    return run->count;
  }
  for (size_t i = 0; i < run->count; i++) {
    xs_value value;
    if (!xs_load_native(run->type, run->items + i * run->item_size, run->big, &value) || !xs_admit_native(type, &value))
      return i;
    if (out) xs_store_native(type, &value, out + i * type->size);
  }
  return run->count;
}

static bool may_stay(const xs_parser *parser, const packed *run, const xs_simple *type) {
  return (uintptr_t)run->items - parser->borrowable < parser->borrowable_size &&
         (uintptr_t)run->items % run->item_size == 0 && is_as_stored(run, type) &&
         take_items(run, type, NULL) == run->count;
}

/* Whether the frame at `p` shows that no more elements of this name follow at once. */
static bool ends_run(const xs_parser *parser, const char *p, const xs_binary_name *entry) {
  const char *end = parser->reader.end;
  if (p == end || *p == XS_TAG_END) return p < end;
  uint64_t number = 0;
  unsigned tag = (unsigned char)*p++;
  if (tag == XS_TAG_ELEMENT && end - p > (ptrdiff_t)sizeof(uint32_t))
    p += sizeof(uint32_t);
  else if (tag != XS_TAG_ARRAY && tag < XS_TAG_LEAF)
    return false;
  const xs_binary_name *next =
      xs_load_varint(p, end, &number) ? xs_binary_entry(&parser->input.binary->names, number) : NULL;
  return next && !xs_same(next->name.local, entry->name.local);
}

static bool repeats(const xs_state *state, uint32_t index) {
  for (uint32_t i = 0; i < state->edge_count; i++)
    if (state->edges[i].target == index) return true;
  return false;
}

static size_t store_elements(xs_parser *parser, const xs_state *state, const packed *run, bool is_last) {
  xs_frame *frame = parser->frame;
  const xs_field *field = &frame->type->fields[state->slot];
  if (!field->array) return 0;
  if (is_last && frame->gather.array != field->array && may_stay(parser, run, state->leaf)) {
    if (!xs_gather_close(parser, frame)) return 0;
    memcpy((char *)frame->object + field->array - 1, &(xs_array){(void *)run->items, run->count}, sizeof(xs_array));
    return run->count;
  }
  if (run->count > SIZE_MAX / field->item_size ||
      !xs_gather_make_room(parser, frame, field->array, field->item_size, run->count * field->item_size))
    return 0;
  size_t count = take_items(run, state->leaf, frame->gather.next);
  xs_gather_keep(frame, count * field->item_size);
  return count;
}

bool xs_take_packed_elements(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  xs_frame *frame = parser->frame;
  xs_binary_reader *binary = parser->input.binary;
  const xs_binary_name *entry = xs_binary_entry(&binary->names, binary->array_name);
  if (parser->emits || reader->text_size || !xs_may_go_fast(parser) || !xs_child_frame(parser, frame)) return false;
  xs_match match = xs_peek_child(frame, entry->ns, entry->name.local);
  const xs_state *state = match.state;
  if (!match.candidate || match.candidate != state->candidates || !state->leaf || !state->leaf->shortcut) return false;
  uint32_t index = (uint32_t)(state - frame->type->states);
  uint64_t before = index == frame->state ? frame->count : 0,
           most = repeats(state, index) ? state->run.max - before : 1;
  packed run = {reader->p, 0, xs_native_sizes[binary->payload.item], (xs_native)binary->payload.item, binary->big};
  uint64_t size = (uint64_t)(reader->end - reader->p) < binary->payload.left ? (uint64_t)(reader->end - reader->p)
                                                                             : binary->payload.left;
  run.count = (size_t)(size / run.item_size < most ? size / run.item_size : most);
  if (!run.count) return false;
  size = run.count * run.item_size;
  size_t count = parser->builds
                     ? store_elements(parser, state, &run,
                                      size == binary->payload.left && ends_run(parser, run.items + size, entry))
                     : take_items(&run, state->leaf, NULL);
  if (!count) return false;
  xs_save(frame, index, before + count);
  binary->payload.left -= count * run.item_size;
  reader->p += count * run.item_size;
  parser->direct_bytes += count * run.item_size;
  return true;
}

const char *xs_take_packed_list(xs_parser *parser, const xs_simple *type, const char *p, void *place) {
  xs_bytes_ahead in = {parser, p, parser->reader.end, false};
  xs_payload payload;
  if (type->kind != XS_LIST || !type->item->shortcut || type->pattern_count || type->choice_count) return NULL;
  bool is_whole = xs_take_payload_start(&in, XS_NATIVE_LIST, &payload) && payload.left <= (uint64_t)(in.end - in.p);
  parser->error.code = 0; /* the complete step will find it again */
  if (!is_whole) return NULL;
  size_t item_size = xs_native_sizes[payload.item];
  packed run = {in.p, (size_t)payload.left / item_size, item_size, (xs_native)payload.item, parser->input.binary->big};
  if (!xs_is_short_enough(parser, run.count, XS_FLOAT_TEXT_SIZE)) return NULL;
  if (type->has_length && (run.count < type->min_length || run.count > type->max_length)) return NULL;
  xs_array array = {(void *)run.items, run.count};
  if (!parser->builds || !may_stay(parser, &run, type->item)) {
    array.items = parser->builds && run.count < SIZE_MAX / type->item->size
                      ? xs_arena_take(&parser->arena, run.count * type->item->size)
                      : NULL;
    if ((parser->builds && !array.items) || take_items(&run, type->item, array.items) < run.count) return NULL;
  }
  if (parser->builds) memcpy(place, &array, sizeof array);
  return in.p + payload.left;
}
