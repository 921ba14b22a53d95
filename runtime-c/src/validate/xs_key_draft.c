/* Works out one transition of the automaton of keys. SPDX-License-Identifier: MIT-0 */
#include "xs_key_draft.h"

#include "xs_selectors.h"

/* The arrays of a state, in the order in which they follow it. */
enum { DRAFT_PICKS, DRAFT_FIELDS, DRAFT_ARRIVALS, DRAFT_SELECTORS, DRAFT_HEIGHTS, DRAFT_PARTS };

typedef struct xs_key_draft {
  xs_buffer parts[DRAFT_PARTS];
  xs_buffer slots; /* the xs_xpath of each that the element opens, the top one first */
  xs_buffer bytes;
  xs_heap *heap;
  const xs_selectors *selectors;
  uint32_t group_count;
  bool takes_value, lacks_memory;
} xs_key_draft;

static void add_to_draft(xs_key_draft *draft, xs_buffer *part, const void *item, size_t size) {
  draft->lacks_memory |= !xs_buffer_append(draft->heap, part, (xs_string){item, size});
}

/* Selectors */

/* They come nearly in order. A constraint picks once, however many of its paths lead here. */
static void add_pick(xs_key_draft *draft, const xs_identity *identity, uint32_t scope) {
  xs_buffer *part = &draft->parts[DRAFT_PICKS];
  size_t count = XS_ITEM_COUNT(xs_pick, *part), place = count;
  for (; place > 0; place--) {
    const xs_pick *before = &XS_ITEMS(xs_pick, *part)[place - 1];
    if (before->scope == scope && before->identity == identity) return;
    if (before->scope != scope || before->identity < identity) break;
  }
  xs_pick pick = {.identity = identity, .scope = scope};
  add_to_draft(draft, part, &pick, sizeof pick);
  if (draft->lacks_memory) return;
  xs_pick *picks = XS_ITEMS(xs_pick, *part);
  memmove(picks + place + 1, picks + place, (count - place) * sizeof pick);
  picks[place] = pick;
}

static void reach_node(xs_key_draft *draft, xs_selector_thread thread) {
  const xs_selector_node *node = xs_selector_node_at(draft->selectors, thread.node);
  for (uint32_t link = node->first_end; link;) {
    const xs_selector_end *end = &XS_ITEMS(xs_selector_end, draft->selectors->ends)[link - 1];
    add_pick(draft, end->identity, thread.scope);
    link = end->next;
  }
  if (node->has_edges || (node->loops && node->first_end))
    add_to_draft(draft, &draft->parts[DRAFT_SELECTORS], &thread, sizeof thread);
}

static void follow_edges(xs_key_draft *draft, xs_selector_thread thread, uint32_t link, uint32_t ns) {
  while (link) {
    const xs_selector_edge *edge = xs_linked_edge(draft->selectors, link);
    if (edge->from == thread.node && (edge->ns == ns || edge->ns == XS_ANY_NAMESPACE))
      reach_node(draft, (xs_selector_thread){thread.scope, edge->to});
    link = edge->next;
  }
}

static void follow_selectors(xs_key_draft *draft, const xs_key_state *from, const xs_element *element) {
  xs_string local = element->name.local;
  uint32_t named = local.size ? xs_first_selector_edge(draft->heap, draft->selectors, local) : 0;
  uint32_t wild = xs_first_selector_edge(draft->heap, draft->selectors, XS_STR(""));
  for (uint32_t i = 0; i < from->selector_count; i++) {
    xs_selector_thread thread = from->selectors[i];
    thread.scope += element->identity_count > 0;
    if (xs_selector_node_at(draft->selectors, thread.node)->loops) reach_node(draft, thread);
    follow_edges(draft, thread, named, element->ns);
    follow_edges(draft, thread, wild, element->ns);
  }
}

/* Slots: constraints that have a field in common share its value. */

static bool is_same_test(const xs_name_test *a, const xs_name_test *b) {
  return a == b || (a && b && a->ns == b->ns && xs_same(a->local, b->local));
}

static bool is_same_path(const xs_path *a, const xs_path *b) {
  if (a->any_depth != b->any_depth || a->step_count != b->step_count) return false;
  for (uint32_t i = 0; i < a->step_count; i++)
    if (!is_same_test(&a->steps[i], &b->steps[i])) return false;
  return is_same_test(a->attribute, b->attribute);
}

static bool is_same_xpath(const xs_xpath *a, const xs_xpath *b) {
  if (a->count != b->count) return false;
  for (uint32_t i = 0; a->paths != b->paths && i < a->count; i++)
    if (!is_same_path(&a->paths[i], &b->paths[i])) return false;
  return true;
}

static uint32_t drafted_slot_count(const xs_key_draft *draft) {
  return (uint32_t)XS_ITEM_COUNT(xs_xpath, draft->slots);
}

static uint32_t height_for(xs_key_draft *draft, const xs_xpath *field) {
  uint32_t count = drafted_slot_count(draft);
  for (uint32_t i = 0; i < count; i++)
    if (is_same_xpath(&XS_ITEMS(xs_xpath, draft->slots)[i], field)) return i + 1;
  add_to_draft(draft, &draft->slots, field, sizeof *field);
  return count + 1;
}

/* The latest pick before this one that has the same fields, or NULL. */
static xs_pick *find_alike(const xs_key_draft *draft, xs_pick *pick) {
  const uint32_t *heights = XS_ITEMS(uint32_t, draft->parts[DRAFT_HEIGHTS]);
  uint32_t count = pick->identity->field_count;
  for (xs_pick *other = pick; other != XS_ITEMS(xs_pick, draft->parts[DRAFT_PICKS]);) {
    other--;
    if (other->identity->field_count == count &&
        !memcmp(heights + other->first_field, heights + pick->first_field, count * sizeof *heights))
      return other;
  }
  return NULL;
}

static void give_slots(xs_key_draft *draft, xs_pick *pick) {
  xs_buffer *heights = &draft->parts[DRAFT_HEIGHTS];
  pick->first_field = (uint32_t)XS_ITEM_COUNT(uint32_t, *heights);
  for (uint32_t i = 0; i < pick->identity->field_count; i++) {
    uint32_t height = height_for(draft, &pick->identity->fields[i]);
    add_to_draft(draft, heights, &height, sizeof height);
  }
  xs_pick *alike = draft->lacks_memory ? NULL : find_alike(draft, pick);
  if (alike) {
    heights->size = pick->first_field * sizeof(uint32_t);
    pick->first_field = alike->first_field;
  }
  bool joins = alike && alike->scope == pick->scope;
  if (joins) alike->is_last = false;
  pick->group = joins ? alike->group : draft->group_count++;
  pick->is_last = true;
}

/* Fields. The threads of one slot stay neighbours. */

static void reach_step(xs_key_draft *draft, xs_field_thread thread) {
  const xs_path *path = thread.path;
  bool arrives = thread.steps_taken == path->step_count;
  if (arrives) add_to_draft(draft, &draft->parts[DRAFT_ARRIVALS], &thread, sizeof thread);
  if (!arrives || (path->any_depth && !thread.steps_taken))
    add_to_draft(draft, &draft->parts[DRAFT_FIELDS], &thread, sizeof thread);
  draft->takes_value |= arrives && !path->attribute;
}

static void follow_fields(xs_key_draft *draft, const xs_key_state *from, const xs_element *element) {
  for (uint32_t i = 0; i < from->field_count; i++) {
    xs_field_thread thread = from->fields[i];
    const xs_path *path = thread.path;
    thread.height += drafted_slot_count(draft);
    if (path->any_depth && !thread.steps_taken) reach_step(draft, thread);
    if (thread.steps_taken < path->step_count &&
        xs_passes_test(&path->steps[thread.steps_taken], element->ns, element->name.local))
      reach_step(draft, (xs_field_thread){path, thread.steps_taken + 1, thread.height});
  }
}

static void start_fields(xs_key_draft *draft) {
  for (uint32_t slot = 0; slot < drafted_slot_count(draft); slot++) {
    const xs_xpath *field = &XS_ITEMS(xs_xpath, draft->slots)[slot];
    for (uint32_t i = 0; i < field->count; i++) reach_step(draft, (xs_field_thread){&field->paths[i], 0, slot + 1});
  }
}

/* The whole */

static xs_string join_draft(xs_key_draft *draft, bool opens_scope) {
  xs_key_state state;
  memset(&state, 0, sizeof state);
  state.opens_scope = opens_scope;
  state.takes_value = draft->takes_value;
  state.slot_count = drafted_slot_count(draft);
  state.group_count = draft->group_count;
  state.pick_count = (uint32_t)XS_ITEM_COUNT(xs_pick, draft->parts[DRAFT_PICKS]);
  state.field_count = (uint32_t)XS_ITEM_COUNT(xs_field_thread, draft->parts[DRAFT_FIELDS]);
  state.arrival_count = (uint32_t)XS_ITEM_COUNT(xs_field_thread, draft->parts[DRAFT_ARRIVALS]);
  state.selector_count = (uint32_t)XS_ITEM_COUNT(xs_selector_thread, draft->parts[DRAFT_SELECTORS]);
  if (state.selector_count || state.field_count) state.flags |= XS_FRAME_WATCHED;
  if (opens_scope || state.pick_count || state.arrival_count) state.flags |= XS_FRAME_KEYED;
  add_to_draft(draft, &draft->bytes, &state, sizeof state);
  for (size_t i = 0; i < DRAFT_PARTS; i++)
    add_to_draft(draft, &draft->bytes, draft->parts[i].data, draft->parts[i].size);
  return draft->lacks_memory ? (xs_string){0} : xs_buffer_text(&draft->bytes);
}

static xs_key_draft *empty_draft(xs_heap *heap, xs_key_automaton *automaton) {
  if (!automaton->draft) automaton->draft = xs_allocate_zeros(heap, sizeof *automaton->draft);
  xs_key_draft *draft = automaton->draft;
  if (!draft) return NULL;
  for (size_t i = 0; i < DRAFT_PARTS; i++) draft->parts[i].size = 0;
  draft->slots.size = draft->bytes.size = draft->group_count = 0;
  draft->takes_value = draft->lacks_memory = false;
  draft->heap = heap;
  draft->selectors = &automaton->selectors;
  return draft;
}

xs_string xs_draft_key_state(xs_heap *heap, xs_key_automaton *automaton, const xs_key_state *from,
                             const xs_element *element) {
  xs_key_draft *draft = empty_draft(heap, automaton);
  bool opens_scope = element->identity_count > 0;
  uint32_t root = 0;
  if (!draft || (opens_scope && !xs_selector_root(heap, &automaton->selectors, element, &root))) return (xs_string){0};
  if (from) follow_selectors(draft, from, element);
  if (opens_scope) {
    reach_node(draft, (xs_selector_thread){0, root});
    reach_node(draft, (xs_selector_thread){0, root + 1});
  }
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_pick, draft->parts[DRAFT_PICKS]); i++)
    give_slots(draft, &XS_ITEMS(xs_pick, draft->parts[DRAFT_PICKS])[i]);
  if (from) follow_fields(draft, from, element);
  start_fields(draft);
  return join_draft(draft, opens_scope);
}

xs_key_state *xs_settle_key_state(void *room, xs_string draft) {
  xs_key_state *state = memcpy(room, draft.data, draft.size);
  state->picks = (const void *)(state + 1);
  state->fields = (const void *)(state->picks + state->pick_count);
  state->arrivals = state->fields + state->field_count;
  state->selectors = (const void *)(state->arrivals + state->arrival_count);
  state->field_heights = (const void *)(state->selectors + state->selector_count);
  return state;
}

void xs_key_draft_free(xs_heap *heap, xs_key_automaton *automaton) {
  xs_key_draft *draft = automaton->draft;
  if (!draft) return;
  for (size_t i = 0; i < DRAFT_PARTS; i++) xs_buffer_free(heap, &draft->parts[i]);
  xs_buffer_free(heap, &draft->slots);
  xs_buffer_free(heap, &draft->bytes);
  xs_release(heap, draft, sizeof *draft);
}
