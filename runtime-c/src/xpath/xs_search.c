/* matches, replace and tokenize. SPDX-License-Identifier: MIT-0

   These need anchors, groups and the order of branches, which the automata of facets do not have. The search
   backtracks, but never tries a fork twice at one place, so it is linear in the text. regex/Search.java makes the
   programs. */
#include "xs_functions.h"

/* A program is these counts, its instructions, and then the sets that they take. */
enum { INSTRUCTION_COUNT, FORK_COUNT, GROUP_COUNT, SEARCH_HEADER };

/* Each instruction is one of these and three numbers. */
typedef enum search_code {
  SEARCH_ACCEPT,
  SEARCH_TAKE,  /* next, where its set starts, how many edges that has */
  SEARCH_FORK,  /* next, the one to try if that fails, its own number */
  SEARCH_SAVE,  /* next, twice its group, plus one at the end */
  SEARCH_START, /* next, whether that of a line will do */
  SEARCH_END,
  SEARCH_CODES
} search_code;

enum { INSTRUCTION_SIZE = 4, MOST_GROUPS = 1 << 16 };

static bool is_sound_instruction(const uint32_t *words, uint32_t count, const uint32_t *instruction) {
  if (instruction[1] >= words[INSTRUCTION_COUNT]) return false;
  switch (instruction[0]) {
    case SEARCH_TAKE: return instruction[2] <= count && instruction[3] <= count - instruction[2];
    case SEARCH_FORK: return instruction[2] < words[INSTRUCTION_COUNT] && instruction[3] < words[FORK_COUNT];
    case SEARCH_SAVE: return instruction[2] / 2 <= words[GROUP_COUNT];
    default: return instruction[0] < SEARCH_CODES;
  }
}

bool xs_is_sound_search(const uint32_t *words, uint32_t count) {
  if (count < SEARCH_HEADER || !words[INSTRUCTION_COUNT] ||
      words[INSTRUCTION_COUNT] > (count - SEARCH_HEADER) / INSTRUCTION_SIZE ||
      words[FORK_COUNT] > words[INSTRUCTION_COUNT] || words[GROUP_COUNT] > MOST_GROUPS)
    return false;
  for (size_t i = 0; i < words[INSTRUCTION_COUNT]; i++)
    if (!is_sound_instruction(words, count, words + SEARCH_HEADER + i * INSTRUCTION_SIZE)) return false;
  return true;
}

typedef struct search {
  xs_run *run;
  const uint32_t *words;
  xs_string text;
  size_t column_size;
  unsigned char *tried; /* for each place, a bit for each fork */
  const char **groups;  /* the start and the end of each; the first is the whole match */
} search;

/* The other way of a fork, or how to undo a save. */
typedef struct search_choice {
  const char *place;
  uint32_t number;
  bool undoes_save;
} search_choice;

static size_t size_of_groups(const uint32_t *words) { return 2 * ((size_t)words[GROUP_COUNT] + 1) * sizeof(char *); }

static bool start_search(search *state, xs_run *run, const xs_operation *call, xs_string text) {
  size_t column_size = (call->words[FORK_COUNT] + 7) / 8;
  size_t size = column_size && text.size >= SIZE_MAX / column_size ? SIZE_MAX : (text.size + 1) * column_size;
  *state = (search){run, call->words, text, column_size, xs_run_memory(run, size), NULL};
  state->groups = (const char **)xs_run_memory(run, size_of_groups(call->words));
  if (!state->tried || !state->groups || !xs_take_steps(run, size / 32)) return false;
  memset(state->tried, 0, size);
  return true;
}

/* A character is in a set if an odd number of its edges lie at or before it. */
static bool is_in_set(const uint32_t *edges, uint32_t count, uint32_t character) {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (edges[middle] <= character)
      low = middle + 1;
    else
      high = middle;
  }
  return low % 2;
}

static bool add_search_choice(const search *state, search_choice choice) {
  search_choice *place = xs_push_bytes(state->run, &state->run->tree->choices, sizeof choice);
  if (place) *place = choice;
  return place != NULL;
}

static bool is_first_try(const search *state, uint32_t fork, const char *p) {
  unsigned char *byte = state->tried + (size_t)(p - state->text.data) * state->column_size + fork / 8;
  unsigned char bit = (unsigned char)(1U << fork % 8), before = *byte;
  *byte |= bit;
  return !(before & bit);
}

static bool run_instruction(const search *state, const uint32_t *instruction, const char **p) {
  const char *end = xs_end(state->text);
  switch (instruction[0]) {
    case SEARCH_TAKE:
      return *p < end && is_in_set(state->words + instruction[2], instruction[3], xs_next_character(p, end));
    case SEARCH_FORK:
      return is_first_try(state, instruction[3], *p) &&
             add_search_choice(state, (search_choice){*p, instruction[2], false});
    case SEARCH_SAVE:
      if (!add_search_choice(state, (search_choice){state->groups[instruction[2]], instruction[2], true})) return false;
      state->groups[instruction[2]] = *p;
      return true;
    case SEARCH_START: return *p == state->text.data || (instruction[2] && (*p)[-1] == '\n' && *p < end);
    default: return *p == end || (instruction[2] && **p == '\n');
  }
}

/* The end of the first match that starts at `p`, or NULL. A program starts at its last instruction. */
static const char *match_at(const search *state, const char *p) {
  xs_buffer *choices = &state->run->tree->choices;
  choices->size = 0;
  for (uint32_t next = state->words[INSTRUCTION_COUNT] - 1; xs_take_steps(state->run, 1);) {
    const uint32_t *instruction = state->words + SEARCH_HEADER + (size_t)next * INSTRUCTION_SIZE;
    if (instruction[0] == SEARCH_ACCEPT) return p;
    next = instruction[1];
    for (bool goes_on = run_instruction(state, instruction, &p); !goes_on;) {
      if (!choices->size) return NULL;
      choices->size -= sizeof(search_choice);
      const search_choice *choice = (const void *)(choices->data + choices->size);
      goes_on = !choice->undoes_save;
      next = choice->number;
      *(goes_on ? &p : &state->groups[next]) = choice->place;
    }
  }
  return NULL;
}

/* What has failed will fail again, but a fork at the end of a match may lie on its way. */
static bool find_match(const search *state, const char *p) {
  const uint32_t *first =
      state->words + SEARCH_HEADER + (state->words[INSTRUCTION_COUNT] - (size_t)1) * INSTRUCTION_SIZE;
  bool is_anchored = first[0] == SEARCH_START && !first[2];
  if (!xs_take_steps(state->run, (size_of_groups(state->words) + state->column_size) / 32)) return false;
  memset((void *)state->groups, 0, size_of_groups(state->words));
  memset(state->tried + (size_t)(p - state->text.data) * state->column_size, 0, state->column_size);
  for (;; xs_next_character(&p, xs_end(state->text))) {
    const char *end = match_at(state, p);
    if (end) {
      state->groups[0] = p;
      state->groups[1] = end;
      return true;
    }
    if (p == xs_end(state->text) || is_anchored || state->run->halt) return false;
  }
}

void xs_call_matches(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  search state;
  xs_string text = xs_string_operand(run, call, 0, focus);
  xs_push(run, xs_truth_item(start_search(&state, run, call, text) && find_match(&state, text.data)));
}

/* The compiler refuses a pattern that could stand still. */
static bool find_separator(const search *state, const char *p) {
  return find_match(state, p) &&
         (state->groups[1] > state->groups[0] || xs_raise(state->run, "a pattern matches the empty string"));
}

/* From the first digit after a "$". It takes as many as still name a group. */
static const char *push_group(const search *state, const char *p, const char *end) {
  size_t group = (size_t)(*p++ - '0');
  for (; p < end && *p >= '0' && *p <= '9' && 10 * group + (size_t)(*p - '0') <= state->words[GROUP_COUNT]; p++)
    group = 10 * group + (size_t)(*p - '0');
  if (group > state->words[GROUP_COUNT]) return p;
  const char *first = state->groups[2 * group], *last = state->groups[2 * group + 1];
  if (first && last && first < last) xs_push_text(state->run, xs_span(first, last));
  return p;
}

static bool is_sound_replacement(xs_string text) {
  for (size_t i = 0; i < text.size; i++) {
    int next = i + 1 < text.size ? text.data[i + 1] : 0;
    if (text.data[i] == '$' && (next < '0' || next > '9')) return false;
    if (text.data[i] != '\\') continue;
    if (next != '\\' && next != '$') return false;
    i++;
  }
  return true;
}

static void push_replacement(const search *state, xs_string replacement) {
  for (const char *p = replacement.data, *end = xs_end(replacement); p < end && xs_take_steps(state->run, 1);) {
    if (*p == '$') {
      p = push_group(state, p + 1, end);
    } else {
      p += *p == '\\';
      xs_push_text(state->run, (xs_string){p++, 1});
    }
  }
}

void xs_call_replace(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  search state;
  xs_string text = xs_string_operand(run, call, 0, focus);
  xs_string replacement = xs_string_operand(run, call, 1, focus);
  if (!is_sound_replacement(replacement)) xs_raise(run, "a replacement has a stray $ or \\");
  if (run->halt || !start_search(&state, run, call, text)) return;
  size_t start = xs_text_height(run);
  const char *p = text.data;
  for (; find_separator(&state, p); p = state.groups[1]) {
    xs_push_text(run, xs_span(p, state.groups[0]));
    push_replacement(&state, replacement);
  }
  xs_push_text(run, xs_span(p, xs_end(text)));
  xs_push_string(run, xs_pop_text(run, start));
}

void xs_call_tokenize(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  search state;
  xs_string text = xs_string_operand(run, call, 0, focus);
  if (!text.size || !start_search(&state, run, call, text)) return;
  const char *p = text.data;
  for (; find_separator(&state, p); p = state.groups[1]) xs_push_string(run, xs_span(p, state.groups[0]));
  xs_push_string(run, xs_span(p, xs_end(text)));
}
