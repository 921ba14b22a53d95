/* Adds pieces and actions to their lists, all of which are bounded. SPDX-License-Identifier: MIT-0 */
#include "xs_recall.h"

enum { MOST_OTHER_PIECES = 16, MOST_ACTIONS = 160, LONGEST_PLAIN_LIST = 4, LONGEST_PIECE = 4096 };

static xs_string bytes_of_piece(const xs_piece *piece) { return (xs_string){piece->bytes, piece->size}; }

bool xs_has_rest_of(const xs_reader *reader, const xs_piece *piece, const char *p) {
  return piece->size < (size_t)(reader->limit - p) &&
         !memcmp(p + XS_COMPARED_SIZE, piece->bytes + XS_COMPARED_SIZE, piece->size - XS_COMPARED_SIZE);
}

static xs_reading reading_without_cache(const xs_piece *piece) {
  return piece->reading == XS_READ_CACHED ? XS_READ_BY_SHORTCUT : (xs_reading)piece->reading;
}

static bool is_same_piece(const xs_piece *piece, xs_string bytes, const xs_piece *wanted) {
  if (reading_without_cache(piece) != reading_without_cache(wanted) || !xs_same(bytes_of_piece(piece), bytes))
    return false;
  return !piece->reading || (piece->value.use == wanted->value.use && piece->value.type == wanted->value.type);
}

/* `wanted` is of `size` bytes, and starts with a piece. */
static xs_piece *new_piece(xs_reader *reader, xs_string bytes, const void *wanted, size_t size) {
  bool is_long = bytes.size > XS_COMPARED_SIZE;
  if (bytes.size > LONGEST_PIECE) return NULL;
  xs_piece *piece = xs_remember_in_lines(&reader->memory, reader->validator.heap, size + (is_long ? bytes.size : 0));
  if (!piece) return NULL;
  memcpy(piece, wanted, size);
  piece->size = (uint16_t)bytes.size;
  uint64_t mask = bytes.size < XS_COMPARED_SIZE ? (UINT64_C(1) << bytes.size) - 1 : UINT64_MAX;
  piece->masks[0] = (uint32_t)mask;
  piece->masks[1] = (uint32_t)(mask >> XS_SCAN_SIZE);
  memcpy(piece->start, bytes.data, is_long ? XS_COMPARED_SIZE : bytes.size);
  piece->bytes = is_long ? memcpy((char *)piece + size, bytes.data, bytes.size) : piece->start;
  return piece;
}

xs_piece *xs_piece_for(xs_reader *reader, xs_piece **list, xs_string bytes, const xs_piece *wanted, bool *is_new) {
  size_t count = 0;
  for (; *list; list = &(*list)->other, count++)
    if (is_same_piece(*list, bytes, wanted)) return *list;
  if (count < MOST_OTHER_PIECES) *list = new_piece(reader, bytes, wanted, sizeof *wanted);
  *is_new = *list != NULL;
  return *list;
}

/* Choices */

static size_t list_of_action(const xs_action *action, uint32_t first_place, uint32_t second_place) {
  xs_string bytes = bytes_of_piece(&action->piece);
  if (bytes.size <= first_place || bytes.size <= second_place) return XS_CHOICE_LISTS;
  return xs_list_of_bytes(bytes.data[first_place], bytes.data[second_place]);
}

/* The compares that it takes to find each action once. */
static size_t cost_of_places(const xs_action *oldest, uint32_t first_place, uint32_t second_place) {
  uint8_t counts[XS_CHOICE_LISTS + 1] = {0};
  size_t cost = 0;
  for (const xs_action *action = oldest; action; action = action->newer) {
    size_t list = list_of_action(action, first_place, second_place);
    cost += ++counts[list] + (list == XS_CHOICE_LISTS);
  }
  return cost;
}

/* Tries each of the two places in turn at the bytes of a name. They stay within a step's window. */
static void choose_places(xs_choice *choice, const xs_action *oldest, const xs_action *named) {
  enum { TRIED_PLACES = 16, FURTHEST_PLACE = 96 };
  size_t size = bytes_of_piece(&named->piece).size, least = SIZE_MAX;
  for (int turn = 0; turn < 2; turn++) {
    for (uint32_t place = named->indent + 1U; place <= (uint32_t)named->indent + TRIED_PLACES; place++) {
      if (place >= size || place > FURTHEST_PLACE) break;
      uint32_t first = turn ? choice->first_place : place;
      size_t cost = cost_of_places(oldest, first, place);
      if (cost >= least) continue;
      least = cost;
      choice->first_place = (uint16_t)first;
      choice->second_place = (uint16_t)place;
    }
  }
}

/* Older actions come first in each list, since they are the likelier and the less general. */
static void fill_choice(xs_choice *choice, xs_action *oldest) {
  xs_piece *firsts[XS_CHOICE_LISTS + 1] = {0}, **ends[XS_CHOICE_LISTS + 1];
  for (size_t i = 0; i <= XS_CHOICE_LISTS; i++) ends[i] = &firsts[i];
  for (xs_action *action = oldest; action; action = action->newer) {
    size_t list = list_of_action(action, choice->first_place, choice->second_place);
    *ends[list] = &action->piece;
    ends[list] = &action->piece.other;
  }
  *ends[XS_CHOICE_LISTS] = NULL;
  for (size_t i = 0; i < XS_CHOICE_LISTS; i++) {
    *ends[i] = firsts[XS_CHOICE_LISTS];
    choice->lists[i] = (xs_action *)firsts[i];
  }
}

bool xs_add_choice(xs_reader *reader, xs_spot *spot, bool has_text) {
  xs_choice *choice = xs_remember_zeros(&reader->memory, reader->validator.heap, sizeof *choice);
  if (!choice) return false;
  choice->has_text = has_text;
  choice->oldest = spot->first;
  spot->first = NULL;
  spot->choice = choice;
  return true;
}

/* Actions */

static bool is_same_action(const xs_action *action, xs_string bytes, const xs_action *wanted) {
  return action->kind == wanted->kind && is_same_piece(&action->piece, bytes, &wanted->piece) &&
         action->type == wanted->type && action->child.candidate == wanted->child.candidate &&
         action->child.target == wanted->child.target && action->child.binding == wanted->child.binding;
}

xs_action *xs_action_for(xs_reader *reader, xs_spot *spot, xs_string bytes, const xs_action *wanted, bool *is_new) {
  xs_action **oldest = spot->choice ? &spot->choice->oldest : &spot->first, *last = NULL;
  for (xs_action *action = *oldest; action; last = action, action = action->newer)
    if (is_same_action(action, bytes, wanted)) return action;
  if (spot->action_count == MOST_ACTIONS) return NULL;
  xs_action *action = (xs_action *)new_piece(reader, bytes, wanted, sizeof *wanted);
  if (!action) return NULL;
  *is_new = true;
  *(last ? &last->newer : oldest) = action;
  if (last) last->piece.other = &action->piece;
  size_t count = ++spot->action_count;
  bool has_doubled = count > LONGEST_PLAIN_LIST && !((count - 1) & (count - 2));
  if (!spot->choice && !(has_doubled && xs_add_choice(reader, spot, false))) return action;
  xs_choice *choice = spot->choice;
  if (has_doubled || (count > LONGEST_PLAIN_LIST && count % 4 == 0))
    choose_places(choice, choice->oldest, action->kind == XS_TAKE_END_TAG ? choice->oldest : action);
  fill_choice(choice, choice->oldest);
  return action;
}
