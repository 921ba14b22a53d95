/* The reaches of all tests, as one automaton over elements. Each parser builds the states that its documents come to.
   SPDX-License-Identifier: MIT-0 */
#include "xs_tree.h"

/* An interest is drafted in the validator's `work`, whose bytes are then its key. */
static xs_interest *drafted(const xs_validator *validator) { return (xs_interest *)(void *)validator->work.data; }

static bool add_thread(xs_validator *validator, const xs_reach *reach) {
  const xs_interest *draft = drafted(validator);
  for (uint32_t i = 0; i < draft->thread_count; i++)
    if (draft->threads[i] == reach) return true;
  if (!xs_buffer_push(validator->heap, &validator->work, sizeof(const xs_reach *))) return false;
  xs_interest *grown = drafted(validator);
  grown->threads[grown->thread_count++] = reach;
  return true;
}

static bool arrive_at(xs_validator *validator, const xs_reach *reach, const xs_type *type) {
  xs_interest *draft = drafted(validator);
  draft->takes_value |= reach->needs_value;
  draft->takes_subtree |= reach->needs_subtree || (reach->needs_value && !type->simple);
  draft->takes_prefix |= reach->needs_prefix;
  for (uint32_t i = 0; i < reach->child_count; i++)
    if (!add_thread(validator, &reach->children[i])) return false;
  return true;
}

static bool follow_threads(xs_validator *validator, const xs_interest *outer, const xs_element *element,
                           const xs_type *type) {
  drafted(validator)->is_read = drafted(validator)->takes_subtree = outer->takes_subtree;
  for (uint32_t i = 0; i < outer->thread_count; i++) {
    const xs_reach *reach = outer->threads[i];
    if (reach->at_any_depth && (reach->is_attribute || type->states) && !add_thread(validator, reach)) return false;
    if (reach->is_attribute || !xs_name_passes(&reach->name, element->ns, element->name.local)) continue;
    drafted(validator)->is_read = true;
    if (!arrive_at(validator, reach, type)) return false;
  }
  return true;
}

static bool add_own_tests(xs_validator *validator, const xs_type *type) {
  for (const xs_test *test = type->tests; test; test = xs_next_test(test)) {
    drafted(validator)->tests_tag |= test->at_tag;
    drafted(validator)->tests_content |= !test->at_tag;
    if (!arrive_at(validator, test->reach, type)) return false;
  }
  return true;
}

static void settle_flags(xs_interest *draft, const xs_type *type) {
  bool reads_children = draft->takes_subtree;
  for (uint32_t i = 0; i < draft->thread_count; i++)
    reads_children |= !draft->threads[i]->is_attribute || draft->threads[i]->at_any_depth;
  if (draft->takes_subtree) {
    draft->thread_count = 0;
    draft->takes_value = draft->takes_prefix = true;
  }
  draft->takes_value &= type->simple != NULL;
  if (!draft->is_outermost || type->tests) draft->flags = XS_FRAME_TESTED;
  if (reads_children && type->states) draft->flags |= XS_FRAME_GATHERS;
  draft->is_plain_leaf = draft->is_read && type->simple && !type->tests && !draft->thread_count && !draft->takes_prefix;
}

static bool draft_interest(xs_validator *validator, const xs_interest *outer, const xs_element *element,
                           const xs_type *type) {
  validator->work.size = 0;
  if (!xs_buffer_push(validator->heap, &validator->work, sizeof(xs_interest))) return false;
  memset(validator->work.data, 0, sizeof(xs_interest));
  if (outer && !follow_threads(validator, outer, element, type)) return false;
  drafted(validator)->is_outermost = !drafted(validator)->is_read && !drafted(validator)->thread_count;
  if (!add_own_tests(validator, type)) return false;
  settle_flags(drafted(validator), type);
  validator->work.size = sizeof(xs_interest) + drafted(validator)->thread_count * sizeof(const xs_reach *);
  return true;
}

/* Paths of any depth can combine in very many ways, so the states count against the limit too. */
static const xs_interest *intern_interest(xs_tree *tree, xs_string draft) {
  const xs_interest **known = xs_map_add(tree->heap, &tree->interests_by_content, draft, sizeof(const xs_interest *));
  if (!known || *known) return known ? *known : NULL;
  xs_interest *copy = xs_arena_take(&tree->interests, draft.size);
  if (copy) *known = memcpy(copy, draft.data, draft.size);
  return copy;
}

const xs_interest *xs_find_interest(xs_validator *validator, const xs_interest *outer, const xs_element *element,
                                    const xs_type *type) {
  enum { LEAST_ROOM_FOR_STATES = 1 << 20 };
  xs_tree *tree = xs_tree_of(validator);
  if (!tree) return NULL;
  const void *key[] = {outer, element, type};
  const xs_interest **known = element->id ? xs_map_find(tree->heap, &tree->transitions, XS_BYTES_OF(key)) : NULL;
  if (known) return *known;
  size_t size = 2 * tree->interests_by_content.entries.size + tree->transitions.entries.size;
  tree->is_past_limit = size > tree->limit && size > LEAST_ROOM_FOR_STATES;
  if (tree->is_past_limit || !draft_interest(validator, outer, element, type)) return NULL;
  const xs_interest *interest = intern_interest(tree, xs_buffer_text(&validator->work));
  if (!interest || !element->id) return interest;
  known = xs_map_add(tree->heap, &tree->transitions, XS_BYTES_OF(key), sizeof(const xs_interest *));
  if (known) *known = interest;
  return known ? interest : NULL;
}
