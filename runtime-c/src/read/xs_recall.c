/* Runs the actions that the table loop remembers. `builds` and `is_double` are always constants.
 * SPDX-License-Identifier: MIT-0 */
#include "xs_recall.h"

#include "xs_any_type.h"
#include "xs_builder.h"
#include "xs_content.h"
#include "xs_known_values.h"

/* Children */

static XS_NOINLINE bool read_lacking_value(xs_reader *reader, const xs_type *type, char *object) {
  if (!object) return xs_direct_nothing(reader, type->simple, &reader->validator.event.value);
  return xs_direct_nothing(reader, type->simple,
                           object + (type->is_complex ? type->fields[type->value_slot - 1].offset : 0));
}

XS_INLINE void store_default_words(const xs_ending *ending, char *object) {
  if (ending->handle) *(xs_extras *)(void *)(object + ending->handle - 1) = xs_defaults_handle(ending->seen);
  const xs_default_word *next = ending->defaults;
  for (size_t left = ending->default_count; left; left--, next++) {
    uint64_t word;
    char *place = object + next->offset;
    memcpy(&word, place, sizeof word);
    word |= next->bits;
    memcpy(place, &word, sizeof word);
  }
}

/* Returns the child's number among its namesakes. `container` is only for a member of an xs:all. */
XS_INLINE uint64_t count_child(xs_frame *frame, const xs_action *action, char *container) {
  if (action->is_member) {
    xs_count_member(frame, action->child.state);
    if (container) xs_store_rank(&action->field, container, frame->count);
    return frame->count;
  }
  xs_count_children(frame, action->child.state, 1);
  size_t counter = action->name_counter;
  return counter ? ++frame->name_counters[counter - 1] : frame->count;
}

XS_INLINE void emit_child(xs_reader *reader, const xs_frame *frame, const xs_action *action, const xs_ending *ending) {
  if (action->type->content == XS_SIMPLE)
    xs_leaf_events(reader, frame, action->element);
  else if (xs_start_event(reader, frame, action->element) && !ending->opens)
    xs_end_event(reader, frame, action->element);
}

/* Makes the child's place, and does all of xs_store_child but to keep an item. Returns its object, or NULL. */
XS_INLINE char *place_known_child(xs_document *document, xs_frame *frame, const xs_action *action) {
  const xs_field *field = &action->field;
  char *container = frame->object;
  if (field->array) {
    container = xs_cleared_item(document, &frame->open_array, container, field);
    if (XS_UNLIKELY(!container)) return NULL;
    xs_tag_item(field, container);
  }
  if (!action->object_size) {
    xs_set_field_flag(container, field->has, true);
    return container + field->offset;
  }
  char *object = xs_cleared_object(document, action->object_size);
  if (XS_LIKELY(object)) xs_point_at_child(field, container, xs_declared_any(action->element, action->type, object));
  return object;
}

static XS_NOINLINE void take_child_back(const xs_frame *frame, const xs_field *field) {
  if (field->array) return;
  xs_set_field_flag(frame->object, field->has, false);
  if (field->form != XS_FORM_INLINE) xs_point_at_child(field, frame->object, (xs_any){0});
}

/* After the last possible miss. Returns as count_child. */
XS_INLINE uint64_t keep_child(xs_reader *reader, xs_frame *frame, const xs_action *action, const xs_ending *ending,
                              char *object, bool builds) {
  if (builds) {
    if (ending->has_defaults) store_default_words(ending, object);
    if (action->field.item_size) xs_array_keep(&frame->open_array, action->field.item_size);
  } else if (reader->validator.emits && ending->has_defaults) {
    xs_add_defaults(reader, action->type, ending->seen);
  }
  return count_child(frame, action, builds ? frame->object : NULL);
}

XS_INLINE void open_known_child(xs_reader *reader, xs_frame *child, const xs_action *action, uint64_t number,
                                char *object) {
  xs_enter(child, action->element, action->type, &(xs_prefix){.binding = action->child.binding},
           number * action->is_indexed, object);
  child->flags = action->own_flags;
  child->key_state = action->key_state;
  reader->validator.frame = child;
  if (action->has_counters) xs_clear_name_counters(child, action->type);
}

/* The rest of a child that has an unusual ending. False at a miss. */
XS_INLINE bool take_unusual_child(xs_reader *reader, xs_step *step, bool builds) {
  xs_frame *frame = reader->validator.frame;
  const xs_action *action = step->action;
  const xs_ending *ending = step->ending;
  if (ending->lacks_value && !read_lacking_value(reader, action->type, step->object)) return false;
  if (ending->is_elaborate && xs_is_in_tail(reader) && (step->note_count || action->key_state || action->interest))
    return false;
  if (builds) {
    step->container = action->field.array ? frame->open_array.next : frame->object;
    frame->flags |= action->parent_flags;
  }
  uint64_t number = keep_child(reader, frame, action, ending, step->object, builds);
  if (ending->is_elaborate && xs_take_elaborate_child(reader, step)) return true;
  if (ending->opens) open_known_child(reader, frame->child, action, number, step->object);
  if (!builds && reader->validator.emits) emit_child(reader, frame, action, ending);
  return true;
}

/* From the end of the first piece. A miss gives its memory back, or that would grow with the document. */
static XS_NOINLINE bool take_known_record(xs_reader *reader, xs_step *step, const char *p) {
  xs_document *document = &reader->validator.document;
  xs_frame *frame = reader->validator.frame, *child = xs_child_frame(&reader->validator, frame);
  xs_action *action = step->action;
  if (!child || xs_is_in_tail(reader)) return false;
  child->undo = (xs_undo){.mark = xs_document_here(document), .error_count = reader->validator.error_count};
  child->element = action->element;
  child->type = action->type;
  const xs_piece *last = xs_new_top(document, child, &reader->validator.record)
                             ? xs_read_values(reader, &action->piece, &p, child->object, step, true, false)
                             : NULL;
  if (!last) {
    xs_document_rewind(document, child->undo.mark);
    return false;
  }
  xs_end_step(step, &last->ending, p, child->object);
  step->container = NULL;
  if (last->ending.has_defaults) store_default_words(&last->ending, child->object);
  count_child(frame, action, NULL);
  xs_take_record(reader, step);
  return true;
}

/* The same for what xs_classify_record finds to be no record. Its struct lies past the mark, and its item before. */
static XS_NOINLINE bool take_known_ancestor(xs_reader *reader, xs_step *step, const char *p) {
  xs_document *document = &reader->validator.document;
  xs_frame *frame = reader->validator.frame, *child = xs_child_frame(&reader->validator, frame);
  xs_action *action = step->action;
  char *object = child ? place_known_child(document, frame, action) : NULL;
  if (!object) return false;
  xs_document_mark mark = xs_document_here(document);
  if (action->object_size) mark.arena.next = object;
  const xs_piece *last = xs_read_values(reader, &action->piece, &p, object, step, true, false);
  if (!last) {
    take_child_back(frame, &action->field);
    xs_document_rewind(document, mark);
    return false;
  }
  xs_end_step(step, &last->ending, p, object);
  open_known_child(reader, child, action, keep_child(reader, frame, action, &last->ending, object, true), object);
  child->flags |= XS_FRAME_OUTSIDE_RECORDS;
  child->undo = (xs_undo){mark, reader->validator.error_count, action->field.array, action->field.item_size};
  return true;
}

XS_INLINE bool close_array_inline(xs_validator *validator, xs_frame *frame) {
  return !frame->open_array.array || xs_array_close_short(&validator->document, &frame->open_array, frame->object) ||
         xs_close_array_of(validator, frame);
}

/* The loop */

/* Direct code keeps a site while its misses there are this far apart. Where the loop reads the parent, each element
   also costs a call and a search for the next spot, which a small one does not repay. */
enum { BYTES_FOR_A_CALL = 512, BYTES_FOR_A_MISS = 2048, MOST_DIRECT_CREDIT = 8 * BYTES_FOR_A_MISS };

/* Returns the place where it has stopped, which lies in the validator's `frame`. */
XS_INLINE const char *try_direct(xs_reader *reader, xs_tag_site *site, const char *p) {
  xs_validator *validator = &reader->validator;
  bool is_alone = site->outer && !site->outer->direct;
  const char *end_tag = site->direct(reader, validator->frame, p), *end = end_tag ? end_tag : validator->xml.p;
  bool has_missed = !end_tag && reader->limit - end > (ptrdiff_t)validator->schema->window;
  int64_t credit =
      site->direct_credit + (end - p) - (has_missed ? BYTES_FOR_A_MISS : 0) - (is_alone ? BYTES_FOR_A_CALL : 0);
  site->direct_credit = credit < MOST_DIRECT_CREDIT ? (int32_t)credit : MOST_DIRECT_CREDIT;
  if (credit < -MOST_DIRECT_CREDIT / 2) site->direct = NULL;
  reader->direct_bytes += (uint64_t)(end - p);
  validator->attributes.size = 0;
  return end;
}

/* Each failure doubles the misses before the next try, which bounds the work that a document can waste. */
static XS_NOINLINE bool learn_if_due(xs_reader *reader, xs_spot *spot, const char *p) {
  enum { MOST_DOUBLINGS = 12 };
  xs_tag_memory *memory = &reader->memory;
  memory->missed = spot;
  if (p < reader->limit && !memory->is_full && ++spot->misses >= memory->sightings << spot->failures) {
    xs_tag_site *site = xs_current_site(memory, &reader->validator);
    spot->misses = 0;
    if (site && xs_learn_step(reader, site, spot, p)) {
      spot->failures = 0;
      spot->misses = memory->sightings / 2;
      memory->misses = 0;
      return true;
    }
    spot->failures += spot->failures < MOST_DOUBLINGS;
  }
  xs_count_miss(memory);
  return false;
}

XS_INLINE bool is_allowed(const xs_frame *frame, const xs_action *action) {
  if (action->kind == XS_TAKE_END_TAG) return xs_may_end(frame);
  return xs_may_follow(frame, action->edge);
}

/* Where the loop stands, in the validator's `frame`. Without a spot it must leave. */
typedef struct standing {
  const char *p;
  xs_spot *spot;
} standing;

/* Finds the spot, after any direct code has had its turn. */
static XS_NOINLINE standing find_standing(xs_reader *reader, const xs_frame **top, const char *p, xs_tag_site *site) {
  xs_validator *validator = &reader->validator;
  for (bool may_call = true;; site = NULL, may_call = false) {
    const xs_frame *frame = validator->frame;
    if (!site) {
      if (validator->error.code || frame == reader->stop_frame || !xs_is_between_children(reader) ||
          xs_is_node_type(frame->type))
        return (standing){p, NULL};
      *top = frame;
      site = xs_current_site(&reader->memory, validator);
      if (!site) return (standing){p, NULL};
    }
    if (may_call && site->direct) p = try_direct(reader, site, p);
    if (validator->frame == frame && !validator->error.code) return (standing){p, xs_spot_of(site, frame->state)};
  }
}

/* Each step starts past its first piece, at `p`. What it needs after a call it reads anew from `step` and the
   validator, so that a compiler has its registers free for the rest. */

typedef enum step_outcome { STEP_TAKEN, STEP_MISSED, STEP_LEAVES } step_outcome;

XS_INLINE step_outcome stand_anew(xs_reader *reader, xs_step *step, standing *at, const char *p, xs_tag_site *site) {
  *at = find_standing(reader, &step->top, p, site);
  return at->spot ? STEP_TAKEN : STEP_LEAVES;
}

/* After a start tag that has ended at `p`. */
XS_INLINE step_outcome stand_after(xs_reader *reader, xs_step *step, standing *at, const xs_action *action,
                                   const xs_ending *ending, const char *p, bool may_have_failed) {
  *at = (standing){p, action->after};
  if (may_have_failed && XS_UNLIKELY(reader->validator.error.code)) return STEP_LEAVES;
  if (!ending->opens) return STEP_TAKEN;
  reader->validator.frame->spot_after = action->after;
  if (XS_UNLIKELY(!ending->inside || ending->inside->direct)) return stand_anew(reader, step, at, p, ending->inside);
  at->spot = ending->inside->spots;
  return STEP_TAKEN;
}

XS_INLINE step_outcome step_into_child(xs_reader *reader, xs_step *step, standing *at, xs_action *action, const char *p,
                                       bool builds, bool is_double) {
  xs_validator *validator = &reader->validator;
  if (XS_UNLIKELY(!xs_child_frame(validator, validator->frame))) return STEP_MISSED;
  char *object = builds ? place_known_child(&validator->document, validator->frame, action) : NULL;
  if (builds && XS_UNLIKELY(!object)) return STEP_MISSED;
  const xs_piece *last = xs_read_values(reader, &action->piece, &p, object, step, builds, is_double);
  if (XS_LIKELY(last && !last->ending.is_unusual)) {
    const xs_ending *ending = &last->ending;
    xs_frame *frame = validator->frame;
    action = step->action;
    uint64_t number = keep_child(reader, frame, action, ending, object, builds);
    if (ending->opens) open_known_child(reader, frame->child, action, number, object);
    if (!builds && validator->emits) emit_child(reader, frame, action, ending);
    return stand_after(reader, step, at, action, ending, p, !builds);
  }
  if (last) {
    xs_end_step(step, &last->ending, p, object);
    if (take_unusual_child(reader, step, builds))
      return stand_after(reader, step, at, step->action, step->ending, step->end, true);
  }
  if (builds) take_child_back(validator->frame, &step->action->field);
  return STEP_MISSED;
}

XS_INLINE step_outcome step_outside_records(xs_reader *reader, xs_step *step, standing *at, const char *p) {
  if (!(step->action->kind == XS_TAKE_RECORD ? take_known_record : take_known_ancestor)(reader, step, p))
    return STEP_MISSED;
  return stand_after(reader, step, at, step->action, step->ending, step->end, true);
}

XS_INLINE step_outcome step_over_leaf(xs_reader *reader, xs_step *step, standing *at, xs_action *action, const char *p,
                                      bool is_counted, bool is_double) {
  const xs_value_reading *value = &action->piece.value;
  xs_frame *frame = reader->validator.frame;
  if (is_counted && action->is_member && XS_UNLIKELY(xs_has_member(frame, action->child.state))) return STEP_MISSED;
  char *object = frame->object, *place = object + value->offset;
  object[value->flag] = true;
  bool is_read = xs_read_after(reader, &action->piece, &p, place, step, true, is_double) != NULL;
  frame = reader->validator.frame;
  if (XS_UNLIKELY(!is_read)) {
    ((char *)frame->object)[value->flag] = false;
    return STEP_MISSED;
  }
  if (is_counted) {
    count_child(frame, action, frame->object);
    frame->flags |= action->parent_flags;
  } else {
    xs_count_children(frame, action->child.state, 1);
  }
  *at = (standing){p, action->after};
  return STEP_TAKEN;
}

XS_INLINE step_outcome step_out(xs_reader *reader, xs_step *step, standing *at, const char *p, bool builds) {
  xs_validator *validator = &reader->validator;
  xs_frame *frame = validator->frame;
  bool may_have_failed = !builds;
  if (XS_UNLIKELY(frame == step->top) && frame == reader->guessed_parent) return STEP_MISSED;
  if (XS_UNLIKELY(frame->flags & ~(uint32_t)(XS_FRAME_WATCHED | XS_FRAME_BINDS))) {
    if (!xs_take_any_end_tag(reader, xs_tag_of(step))) return STEP_MISSED;
    may_have_failed = true;
  } else if (builds && !close_array_inline(validator, frame)) {
    return STEP_MISSED;
  } else if (builds || !validator->emits || xs_end_event(reader, frame->parent, frame->element)) {
    xs_leave_frame(validator, frame);
  }
  if (XS_UNLIKELY(frame == step->top || (may_have_failed && validator->error.code)))
    return stand_anew(reader, step, at, p, NULL);
  *at = (standing){p, frame->spot_after};
  return STEP_TAKEN;
}

XS_INLINE step_outcome step_rarely(xs_reader *reader, xs_step *step, standing *at, const char *p) {
  bool is_markup = step->action->kind == XS_TAKE_MARKUP;
  p = is_markup ? xs_take_markup(reader, xs_tag_of(step)) : xs_take_any_start_tag(reader, step->action, p);
  if (!p) return STEP_MISSED;
  if (!is_markup) return stand_anew(reader, step, at, p, NULL);
  *at = (standing){p, step->spot};
  return reader->validator.error.code ? STEP_LEAVES : STEP_TAKEN;
}

XS_INLINE step_outcome take_action(xs_reader *reader, xs_step *step, standing *at, xs_action *action, const char *p,
                                   bool builds, bool is_double) {
  step->action = action;
  if (XS_UNLIKELY(action->is_guarded) && !is_allowed(reader->validator.frame, action)) return STEP_MISSED;
  unsigned kind = action->kind;
  if (XS_OFTEN(kind == XS_TAKE_CHILD)) return step_into_child(reader, step, at, action, p, builds, is_double);
  if (XS_OFTEN(kind == XS_TAKE_END_TAG)) return step_out(reader, step, at, p, builds);
  if (builds && XS_LIKELY(kind == XS_TAKE_LEAF)) return step_over_leaf(reader, step, at, action, p, false, is_double);
  if (builds && XS_OFTEN(kind == XS_TAKE_COUNTED_LEAF))
    return step_over_leaf(reader, step, at, action, p, true, is_double);
  if (builds && (kind == XS_TAKE_RECORD || kind == XS_TAKE_ANCESTOR)) return step_outside_records(reader, step, at, p);
  return step_rarely(reader, step, at, p);
}

/* Tries the spot's actions in turn. After a miss, `step` says where the loop stands. */
XS_INLINE step_outcome take_known_step(xs_reader *reader, xs_step *step, standing *at, bool builds, bool is_double) {
  const char *p = step->start = at->p;
  step->spot = at->spot;
  if (!xs_has_room(reader, p)) return STEP_MISSED;
  xs_action *action = at->spot->first;
  if (XS_UNLIKELY(!action)) {
    const xs_choice *choice = at->spot->choice;
    if (!choice) return STEP_MISSED;
    if (choice->has_text && (*p != '<' || p[1] == '!')) {
      p = xs_take_mixed_text(reader, reader->validator.frame, p);
      at->p = step->start;
      if (!p) return STEP_LEAVES;
      step->start = p;
      if (p >= reader->limit) return STEP_MISSED;
    }
    action = xs_chosen_actions(step->spot->choice, p);
  }
  for (; XS_LIKELY(action); action = (xs_action *)action->piece.other) {
    if (!xs_stands_at(reader, &action->piece, p, true, is_double)) continue;
    step_outcome outcome = take_action(reader, step, at, action, p + action->piece.size, builds, is_double);
    if (XS_LIKELY(outcome != STEP_MISSED)) return outcome;
    if (!builds) reader->validator.attributes.size = 0;
    action = step->action;
    p = step->start;
  }
  return STEP_MISSED;
}

XS_INLINE const char *take_known_steps(xs_reader *reader, standing at, const xs_frame *top, bool builds,
                                       bool is_double) {
  xs_step step;
  step.top = top;
  for (;;) {
    step_outcome outcome = take_known_step(reader, &step, &at, builds, is_double);
    if (XS_LIKELY(outcome == STEP_TAKEN)) continue;
    if (outcome == STEP_LEAVES) return at.p;
    if (!learn_if_due(reader, step.spot, step.start)) return step.start;
    at = (standing){step.start, step.spot};
  }
}

static XS_NOINLINE XS_HOT const char *build_known(xs_reader *reader, standing at, const xs_frame *top) {
  return take_known_steps(reader, at, top, true, false);
}

static XS_NOINLINE XS_HOT const char *check_known(xs_reader *reader, standing at, const xs_frame *top) {
  return take_known_steps(reader, at, top, false, false);
}

#if XS_HAS_DOUBLE_LANES
XS_DOUBLE_LANES static XS_NOINLINE XS_HOT const char *build_known_doubly(xs_reader *reader, standing at,
                                                                         const xs_frame *top) {
  return take_known_steps(reader, at, top, true, true);
}

XS_DOUBLE_LANES static XS_NOINLINE XS_HOT const char *check_known_doubly(xs_reader *reader, standing at,
                                                                         const xs_frame *top) {
  return take_known_steps(reader, at, top, false, true);
}
#endif

XS_INLINE const char *take_all_known(xs_reader *reader, standing at, const xs_frame *top) {
  bool builds = reader->validator.builds;
#if XS_HAS_DOUBLE_LANES
  if (xs_may_use_double_lanes())
    return builds ? build_known_doubly(reader, at, top) : check_known_doubly(reader, at, top);
#endif
  return builds ? build_known(reader, at, top) : check_known(reader, at, top);
}

/* The split must know each binding that a worker has relied on, and an action looks none up. */
static void mark_relied_bindings(const xs_tag_memory *memory, xs_namespaces *namespaces) {
  for (uint64_t rest = memory->relied_bindings; rest; rest &= rest - 1)
    if (xs_trailing_zeros(rest) < xs_binding_count(namespaces))
      XS_ITEMS(xs_binding, namespaces->bindings)[xs_trailing_zeros(rest)].used = true;
}

const char *xs_recall_steps(xs_reader *reader, const char *p) {
  xs_validator *validator = &reader->validator;
  xs_tag_memory *memory = &reader->memory;
  memory->missed = NULL;
  mark_relied_bindings(memory, &validator->namespaces);
  const xs_frame *top = validator->frame;
  xs_tag_site *site = top == reader->stop_frame ? NULL : xs_current_site(memory, validator);
  standing at = site ? find_standing(reader, &top, p, site) : (standing){p, NULL};
  const char *end = at.spot ? take_all_known(reader, at, top) : at.p;
  memory->known_bytes += (uint64_t)(end - p);
  return end;
}
