/* Packed items, which are read in place where they already are what a struct holds. SPDX-License-Identifier: MIT-0 */
#include "xs_binary_values.h"
#include "xs_content.h"
#include "xs_fast.h"
#include "xs_format.h"

typedef struct packed_items {
  const char *items;
  size_t count, item_size;
  xs_native type;
  bool big;
} packed_items;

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

static bool is_as_stored(const packed_items *packed, const xs_simple *type) {
  return packed->type == xs_packed_type(type) && (packed->big == xs_is_host_big_endian() || packed->item_size == 1);
}

XS_INLINE void swap_each(const packed_items *packed, size_t size, char *out) {
  for (size_t i = 0; i < packed->count * size; i += size)
    xs_put_number(out + i, xs_load_number(packed->items + i, size, false), size, true);
}

static void swap_items(const packed_items *packed, char *out) {
  if (packed->item_size == sizeof(uint64_t))
    swap_each(packed, sizeof(uint64_t), out);
  else if (packed->item_size == sizeof(uint32_t))
    swap_each(packed, sizeof(uint32_t), out);
  else
    swap_each(packed, sizeof(uint16_t), out);
}

/* Returns how many of the first items are valid, and stores those unless `out` is NULL. */
static size_t take_items(const packed_items *packed, const xs_simple *type, char *out) {
  if (is_always_valid(type, packed->type) && (!out || is_as_stored(packed, type))) {
    if (out && packed->count) memcpy(out, packed->items, packed->count * packed->item_size);
    return packed->count;
  }
  if (is_always_valid(type, packed->type) && packed->type == xs_packed_type(type)) {
    swap_items(packed, out);
    return packed->count;
  }
  for (size_t i = 0; i < packed->count; i++) {
    xs_value value;
    if (!xs_load_native(packed->type, packed->items + i * packed->item_size, packed->big, &value) ||
        !xs_admit_native(type, &value))
      return i;
    if (out) xs_store_native(type, &value, out + i * type->size);
  }
  return packed->count;
}

static bool may_stay(const xs_reader *reader, const packed_items *packed, const xs_simple *type) {
  return xs_may_borrow(&reader->validator.document, packed->items) &&
         (uintptr_t)packed->items % packed->item_size == 0 && is_as_stored(packed, type) &&
         take_items(packed, type, NULL) == packed->count;
}

/* Whether the frame at `p` shows that no more elements of this name follow at once. */
static bool ends_repetition(const xs_reader *reader, const char *p, const xs_binary_name *entry) {
  const char *end = reader->validator.xml.end;
  if (p == end || *p == XS_TAG_END) return p < end;
  uint64_t number = 0;
  unsigned tag = (unsigned char)*p++;
  if (tag == XS_TAG_ELEMENT && end - p > (ptrdiff_t)sizeof(uint32_t))
    p += sizeof(uint32_t);
  else if (tag != XS_TAG_ARRAY && tag < XS_TAG_LEAF)
    return false;
  const xs_binary_name *next = xs_load_varint(p, end, &number) ? xs_binary_entry(&reader->binary->names, number) : NULL;
  return next && !xs_same(next->name.local, entry->name.local);
}

static bool repeats(const xs_state *state, uint32_t index) {
  for (uint32_t i = 0; i < state->edge_count; i++)
    if (state->edges[i].target == index) return true;
  return false;
}

static size_t store_elements(xs_reader *reader, const xs_state *state, const packed_items *packed, bool is_last) {
  xs_validator *validator = &reader->validator;
  xs_frame *frame = validator->frame;
  const xs_field *field = &frame->type->fields[state->slot];
  if (!field->array) return 0;
  if (is_last && !xs_is_open(frame->type) && frame->open_array.array != field->array &&
      may_stay(reader, packed, state->leaf)) {
    if (!xs_close_array_of(validator, frame)) return 0;
    memcpy((char *)frame->object + field->array - 1, &(xs_array){(void *)packed->items, packed->count},
           sizeof(xs_array));
    return packed->count;
  }
  if (!xs_room_for_items(validator, frame, field, packed->count)) return 0;
  size_t count = take_items(packed, state->leaf, frame->open_array.next);
  xs_array_keep(&frame->open_array, count * field->item_size);
  return count;
}

bool xs_take_packed_elements(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  xs_frame *frame = validator->frame;
  xs_binary_reader *binary = reader->binary;
  const xs_binary_name *entry = xs_binary_entry(&binary->names, binary->array_name);
  if (validator->emits || xml->text_size || !xs_may_go_fast(reader) || !xs_child_frame(validator, frame)) return false;
  xs_match match = xs_peek_child(frame, entry->ns, entry->name.local);
  const xs_state *state = match.state;
  if (!match.candidate || match.candidate != state->candidates || !state->leaf || !state->leaf->shortcut) return false;
  uint32_t index = (uint32_t)(state - frame->type->states);
  uint64_t most =
      repeats(state, index) ? xs_occurrences_left(state, xs_count_after(frame->state, frame->count, index, 0)) : 1;
  packed_items packed = {xml->p, 0, xs_native_sizes[binary->payload.item], (xs_native)binary->payload.item,
                         binary->big};
  uint64_t size =
      (uint64_t)(xml->end - xml->p) < binary->payload.left ? (uint64_t)(xml->end - xml->p) : binary->payload.left;
  packed.count = (size_t)(size / packed.item_size < most ? size / packed.item_size : most);
  if (!packed.count) return false;
  size = packed.count * packed.item_size;
  size_t count = validator->builds ? store_elements(reader, state, &packed,
                                                    size == binary->payload.left &&
                                                        ends_repetition(reader, packed.items + size, entry))
                                   : take_items(&packed, state->leaf, NULL);
  if (!count) return false;
  xs_count_children(frame, index, count);
  binary->payload.left -= count * packed.item_size;
  xml->p += count * packed.item_size;
  reader->direct_bytes += count * packed.item_size;
  return true;
}

const char *xs_take_packed_list(xs_reader *reader, const xs_simple *type, const char *p, void *place) {
  xs_validator *validator = &reader->validator;
  xs_bytes_ahead in = {reader, p, validator->xml.end, false};
  xs_payload payload;
  if (type->kind != XS_LIST || !type->item->shortcut || type->pattern_count || type->choice_count) return NULL;
  bool is_whole = xs_take_payload_start(&in, XS_NATIVE_LIST, &payload) && payload.left <= (uint64_t)(in.end - in.p);
  validator->error.code = 0; /* the complete step will find it again */
  if (!is_whole) return NULL;
  size_t item_size = xs_native_sizes[payload.item];
  packed_items packed = {in.p, (size_t)payload.left / item_size, item_size, (xs_native)payload.item,
                         reader->binary->big};
  if (!xs_is_short_enough(reader, packed.count, XS_FLOAT_TEXT_SIZE)) return NULL;
  if (type->has_length && (packed.count < type->min_length || packed.count > type->max_length)) return NULL;
  xs_array array = {(void *)packed.items, packed.count};
  if (!validator->builds || !may_stay(reader, &packed, type->item)) {
    array.items = validator->builds && packed.count < SIZE_MAX / type->item->size
                      ? xs_arena_take(&validator->document.arena, packed.count * type->item->size)
                      : NULL;
    if ((validator->builds && !array.items) || take_items(&packed, type->item, array.items) < packed.count) return NULL;
  }
  if (validator->builds) memcpy(place, &array, sizeof array);
  return in.p + payload.left;
}
