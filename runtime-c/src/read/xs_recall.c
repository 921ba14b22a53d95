/* Runs the actions that the table loop remembers. `builds` and `is_double` are always constants.
 * SPDX-License-Identifier: MIT-0 */
#include "xs_recall.h"

#include "xs_any_type.h"
#include "xs_builder.h"
#include "xs_content.h"
#include "xs_value_cache.h"

/* Values. Each reader returns where the value's `close` stands, or NULL. */

typedef struct notes {
  size_t count;
  xs_note items[XS_MOST_NOTES];
} notes;

XS_INLINE const char *read_by_shortcut(xs_reader *reader, const xs_piece *piece, const char *p, void *out) {
  const xs_value_reading *value = &piece->value;
  const char *end = value->read(reader, value->type, p, piece->close, out);
  return XS_UNLIKELY(end && xs_at(end, XS_STR("<!"))) ? xs_direct_read(reader, value->type, p, '<', out) : end;
}

/* Only a value that lies in the input as it is lasts until its step is whole. */
XS_INLINE const char *read_noted(xs_reader *reader, const xs_piece *piece, const char *p, void *out, notes *noted) {
  const xs_simple *type = piece->value.type;
  xs_note *note = &noted->items[noted->count++];
  xs_string name = type->holds_ids && !type->pattern_count ? xs_scan_name(p) : (xs_string){p, 0};
  const char *end = xs_end(name);
  if (name.size && *end == piece->close && xs_is_in_range(type, end - p) && xs_is_string(type)) {
    note->value.string = name;
    xs_describe(reader, &note->value, XS_STRING, 0, name);
  } else {
    end = *p == '<' ? NULL : xs_table_value(reader, type, p, piece->close, &note->value, false);
    if (!end || note->value.text.data != p) return NULL;
  }
  note->piece = piece;
  note->at = p;
  if (!reader->validator.builds) {
    *(xs_value *)out = note->value;
    return end;
  }
  if (xs_is_string(type)) return xs_store_string(&reader->validator.document, note->value.string, out) ? end : NULL;
  return xs_direct_keep(reader, type, &note->value, out) ? end : NULL;
}

static XS_NOINLINE const char *read_rare_value(xs_reader *reader, const xs_piece *piece, const char *p, void *out,
                                               notes *noted) {
  const xs_value_reading *value = &piece->value;
  const char *end = NULL;
  switch (piece->reading) {
    case XS_READ_TEXT: return xs_direct_store(reader, value->type, p, piece->close, out);
    case XS_READ_NOTED: return read_noted(reader, piece, p, out, noted);
    case XS_READ_IF_PRESENT: return *p == '<' ? NULL : read_by_shortcut(reader, piece, p, out);
    case XS_READ_CONSTANT: return *p == piece->close ? read_by_shortcut(reader, piece, p - value->lead, out) : NULL;
    case XS_READ_BOXED:
      end = *p == '<' ? NULL : xs_table_value(reader, value->type, p, '<', out, false);
      return end && xs_keep_value(&reader->validator.document, out) ? end : NULL;
    default: return read_by_shortcut(reader, piece, p, out);
  }
}

XS_INLINE const char *past_plain_text(const xs_reader *reader, const xs_piece *piece, const char *p, bool is_double) {
  for (;; p += XS_SCAN_SIZE) {
    size_t size = xs_leading_text_in(p, piece->value.stops, is_double);
    if (XS_LIKELY(size < XS_SCAN_SIZE) || p + size >= reader->limit) return p + size;
  }
}

/* Plain text and short integers. Their end is not looked at, since the next piece starts with the value's `close`. */
XS_INLINE const char *store_unclosed(xs_reader *reader, const xs_piece *piece, const char *p, void *out,
                                     bool is_double) {
  if (piece->reading == XS_READ_TEXT) {
    const char *end = past_plain_text(reader, piece, p, is_double);
    *(xs_string *)out = xs_span(p, end);
    if (XS_UNLIKELY(!xs_is_in_range(piece->value.type, end - p))) return NULL;
    if (XS_LIKELY(xs_may_borrow(&reader->validator.document, p))) return end;
    return *end == piece->close && xs_copy_scanned(reader, out) ? end : NULL;
  }
  int64_t value = 0;
  const char *end = xs_scan_few_digits(p, &value);
  if (XS_UNLIKELY(!end || !xs_is_in_range(piece->value.type, value))) return NULL;
  xs_store_integer(out, piece->value.type->size, value);
  return end;
}

XS_INLINE const char *read_cached(xs_reader *reader, xs_piece *piece, const char *p, void *out, bool builds,
                                  bool is_double) {
  xs_string text = xs_span(p, past_plain_text(reader, piece, p, is_double));
  const xs_cached_value *entry = xs_find_cached(reader, piece, text, is_double);
  if (XS_UNLIKELY(!entry)) return (builds ? xs_store_and_cache : xs_describe_and_cache)(reader, piece, p, out);
  if (builds) return xs_store_cached(reader, entry, text, out) ? xs_end(text) : NULL;
  xs_describe_cached(reader, entry, text, out);
  return xs_end(text);
}

/* Reads the value at `*p`, and moves past the piece after it. Returns that, or NULL. */
XS_INLINE xs_piece *read_after(xs_reader *reader, xs_piece *piece, const char **p, void *out, notes *noted, bool builds,
                               bool is_double) {
  const char *start = *p;
  if (builds && piece->reading <= XS_READ_WHOLE) {
    *p = store_unclosed(reader, piece, start, out, is_double);
    xs_piece *next = xs_find_next_piece(reader, piece, p, is_double);
    if (XS_LIKELY(next)) return next;
    *p = read_rare_value(reader, piece, start, out, noted);
  } else if (piece->reading == XS_READ_BY_SHORTCUT) {
    *p = read_by_shortcut(reader, piece, start, out);
  } else if (piece->reading == XS_READ_CACHED) {
    *p = read_cached(reader, piece, start, out, builds, is_double);
  } else {
    *p = read_rare_value(reader, piece, start, out, noted);
  }
  return xs_find_next_piece(reader, piece, p, is_double);
}

/* Children */

/* Reads the values of a tag and of its content. Returns its last piece, or NULL. */
XS_INLINE const xs_piece *read_values(xs_reader *reader, xs_piece *piece, const char **p, char *object, notes *noted,
                                      bool builds, bool is_double) {
  xs_validator *validator = &reader->validator;
  while (piece->reading) {
    const xs_value_reading *value = &piece->value;
    void *out = &validator->event.value;
    if (builds)
      out = object + value->offset;
    else if (validator->emits && value->use)
      out = xs_add_attribute(reader, value->use);
    piece = read_after(reader, piece, p, out, noted, builds, is_double);
    if (XS_UNLIKELY(!piece)) return NULL;
    if (builds) xs_set_field_flag(object, value->has, true);
  }
  return piece;
}

static XS_NOINLINE bool read_lacking_value(xs_reader *reader, const xs_type *type, char *object) {
  if (!object) return xs_direct_nothing(reader, type->simple, &reader->validator.event.value);
  return xs_direct_nothing(reader, type->simple,
                           object + (type->is_complex ? type->fields[type->value_slot - 1].offset : 0));
}

XS_INLINE void store_default_words(const xs_type *type, const xs_ending *ending, char *object) {
  if (type->has_defaults) *xs_own_handle(type, object) = xs_defaults_handle(ending->seen);
  for (size_t i = 0; i < ending->default_count; i++) {
    uint64_t word;
    memcpy(&word, object + ending->defaults[i].offset, sizeof word);
    word |= ending->defaults[i].bits;
    memcpy(object + ending->defaults[i].offset, &word, sizeof word);
  }
}

XS_INLINE void count_child(xs_frame *frame, const xs_action *action, char *container) {
  if (XS_LIKELY(!action->is_counted)) {
    xs_count_children(frame, action->child.state, 1);
  } else if (frame->type->model == XS_MODEL_ALL) {
    xs_count_member(frame, action->child.state);
    if (container) xs_store_rank(&action->field, container, frame->count);
  } else {
    xs_advance(frame, &action->child);
  }
}

XS_INLINE void emit_child(xs_reader *reader, const xs_frame *frame, const xs_action *action, const xs_ending *ending) {
  if (action->type->content == XS_SIMPLE)
    xs_leaf_events(reader, frame, action->element);
  else if (xs_start_event(reader, frame, action->element) && !ending->opens)
    xs_end_event(reader, frame, action->element);
}

/* From the end of the first piece. Returns how the step has ended, or NULL at a miss. */
XS_INLINE const xs_ending *take_known_child(xs_reader *reader, xs_frame *frame, xs_action *action, const char *start,
                                            const char **p, notes *noted, bool builds, bool is_double) {
  xs_validator *validator = &reader->validator;
  const xs_type *type = action->type;
  char *container = builds ? xs_container_of(validator, frame, &action->field) : NULL;
  char *object = container ? xs_object_for(&validator->document, &action->field, container, type) : NULL;
  if (builds && XS_UNLIKELY(!object)) return NULL;
  noted->count = 0;
  const xs_piece *last = read_values(reader, &action->piece, p, object, noted, builds, is_double);
  if (XS_UNLIKELY(!last)) return NULL;
  const xs_ending *ending = &last->ending;
  if (XS_UNLIKELY(ending->lacks_value) && !read_lacking_value(reader, type, object)) return NULL;
  if (XS_UNLIKELY(ending->is_elaborate) && (noted->count || action->key_state || action->interest) &&
      xs_is_in_tail(reader))
    return NULL;

  if (builds) {
    if (ending->has_defaults) store_default_words(type, ending, object);
    xs_store_child(&frame->open_array, &action->field, container, xs_declared_any(action->element, type, object));
    frame->flags |= action->parent_flags;
  } else if (validator->emits && ending->has_defaults) {
    xs_add_defaults(reader, type, ending->seen);
  }
  count_child(frame, action, container);
  if (XS_UNLIKELY(ending->is_elaborate) &&
      xs_take_elaborate_child(reader, &(xs_read_child){action, ending, start + action->indent, *p, container, object,
                                                       noted->items, noted->count}))
    return ending;
  if (ending->opens) {
    if (XS_UNLIKELY(action->is_counted))
      xs_open_child_as(reader, frame, &action->child, type, object);
    else
      xs_enter(frame->child, action->element, type, &(xs_prefix){.binding = action->child.binding},
               frame->count * action->is_indexed, object);
    validator->frame = frame->child;
    frame->child->flags = action->own_flags;
    frame->child->key_state = action->key_state;
  }
  if (!builds && validator->emits) emit_child(reader, frame, action, ending);
  return ending;
}

XS_INLINE const char *take_known_leaf(xs_reader *reader, xs_frame *frame, xs_action *action, const char *p,
                                      notes *noted, bool is_member, bool is_double) {
  const xs_value_reading *value = &action->piece.value;
  if (is_member && XS_UNLIKELY(frame->name_counters[action->child.state - 1])) return NULL;
  char *place = (char *)frame->object + value->offset;
  if (XS_UNLIKELY(!read_after(reader, &action->piece, &p, place, noted, true, is_double))) return NULL;
  xs_set_field_flag(frame->object, value->has, true);
  if (is_member) {
    xs_count_member(frame, action->child.state);
    xs_store_rank(&action->field, frame->object, frame->count);
  } else {
    xs_count_children(frame, action->child.state, 1);
  }
  return p;
}

/* As take_known_child. A miss gives its memory back, or that would grow with the document. */
static XS_NOINLINE const xs_ending *take_known_record(xs_reader *reader, xs_action *action, const char *start,
                                                      const char **p, notes *noted) {
  xs_document *document = &reader->validator.document;
  xs_frame *frame = reader->validator.frame, *child = xs_child_frame(&reader->validator, frame);
  if (!child || xs_is_in_tail(reader)) return NULL;
  xs_document_mark mark = xs_document_here(document);
  child->element = action->element;
  child->type = action->type;
  xs_any record = xs_new_top(document, child);
  noted->count = 0;
  const xs_piece *last = record.name ? read_values(reader, &action->piece, p, child->object, noted, true, false) : NULL;
  if (!last) {
    xs_document_rewind(document, mark);
    return NULL;
  }
  const xs_ending *ending = &last->ending;
  if (ending->has_defaults) store_default_words(action->type, ending, child->object);
  count_child(frame, action, NULL);
  xs_read_child read = {action, ending, start + action->indent, *p, NULL, child->object, noted->items, noted->count};
  xs_take_record(reader, &read, record, mark);
  return ending;
}

XS_INLINE bool close_array_inline(xs_validator *validator, xs_frame *frame) {
  return !frame->open_array.array || xs_array_close_short(&validator->document, &frame->open_array, frame->object) ||
         xs_close_array_of(validator, frame);
}

/* False at a miss. */
XS_INLINE bool take_known_end_tag(xs_reader *reader, xs_frame *frame, const char *tag, bool builds) {
  xs_validator *validator = &reader->validator;
  if (XS_UNLIKELY(frame->flags & ~(uint32_t)(XS_FRAME_WATCHED | XS_FRAME_BINDS)))
    return xs_take_any_end_tag(reader, tag);
  if (builds && !close_array_inline(validator, frame)) return false;
  if (!builds && validator->emits && !xs_end_event(reader, frame->parent, frame->element)) return true;
  xs_close_frame(validator);
  return true;
}

/* The loop */

/* Direct code keeps a site while its misses there are this far apart. */
enum { BYTES_FOR_A_MISS = 2048, MOST_DIRECT_CREDIT = 8 * BYTES_FOR_A_MISS };

/* Returns the place where it has stopped, which lies in the validator's `frame`. */
XS_INLINE const char *try_direct(xs_reader *reader, xs_tag_site *site, const char *p) {
  xs_validator *validator = &reader->validator;
  const char *end_tag = site->direct(reader, validator->frame, p), *end = end_tag ? end_tag : validator->xml.p;
  bool has_missed = !end_tag && reader->limit - end > (ptrdiff_t)validator->schema->window;
  int64_t credit = site->direct_credit + (end - p) - (has_missed ? BYTES_FOR_A_MISS : 0);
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

/* Where the loop stands. The frames below `top` are those that it has opened itself, so their parents know their
   spots. */
typedef struct standing {
  const char *p;
  xs_frame *frame, *top;
  xs_spot *spot;
} standing;

/* Finds the spot in the validator's `frame`, after any direct code has had its turn. False if there is none. */
static XS_NOINLINE bool find_standing(xs_reader *reader, standing *at, xs_tag_site *site, bool may_call) {
  xs_validator *validator = &reader->validator;
  for (;; site = NULL, may_call = false) {
    at->frame = validator->frame;
    if (!site) {
      if (validator->error.code || at->frame == reader->stop_frame || !xs_is_between_children(reader) ||
          xs_is_node_type(at->frame->type))
        return false;
      at->top = at->frame;
      site = xs_current_site(&reader->memory, validator);
      if (!site) return false;
    }
    if (may_call && site->direct) at->p = try_direct(reader, site, at->p);
    if (validator->frame != at->frame || validator->error.code) continue;
    at->spot = xs_spot_of(site, at->frame->state);
    return true;
  }
}

typedef enum step_outcome { STEP_TAKEN, STEP_MISSED, STEP_LEAVES } step_outcome;

XS_INLINE step_outcome stand_anew(xs_reader *reader, standing *at, const char *p, xs_tag_site *site) {
  standing found = {p, at->frame, at->top, at->spot};
  bool is_found = find_standing(reader, &found, site, true);
  *at = found;
  return is_found ? STEP_TAKEN : STEP_LEAVES;
}

/* After a start tag that has ended at `p`. */
XS_INLINE step_outcome stand_after(xs_reader *reader, standing *at, const xs_action *action, const xs_ending *ending,
                                   const char *p, bool may_have_failed) {
  xs_frame *frame = at->frame;
  at->p = p;
  at->spot = action->after;
  if (may_have_failed && XS_UNLIKELY(reader->validator.error.code)) return STEP_LEAVES;
  if (!ending->opens) return STEP_TAKEN;
  frame->next_spot = action->after;
  if (XS_UNLIKELY(!ending->inside || ending->inside->direct)) return stand_anew(reader, at, p, ending->inside);
  at->frame = frame->child;
  at->spot = ending->inside->spots;
  return STEP_TAKEN;
}

XS_INLINE step_outcome step_into_child(xs_reader *reader, standing *at, xs_action *action, const char *p, notes *noted,
                                       bool builds, bool is_double) {
  xs_validator *validator = &reader->validator;
  xs_frame *frame = at->frame;
  if (XS_UNLIKELY(!xs_child_frame(validator, frame))) return STEP_MISSED;
  const xs_ending *ending = take_known_child(reader, frame, action, at->p, &p, noted, builds, is_double);
  return XS_LIKELY(ending) ? stand_after(reader, at, action, ending, p, !builds || ending->is_elaborate) : STEP_MISSED;
}

XS_INLINE step_outcome step_into_record(xs_reader *reader, standing *at, xs_action *action, const char *p,
                                        notes *noted) {
  const xs_ending *ending = take_known_record(reader, action, at->p, &p, noted);
  return ending ? stand_after(reader, at, action, ending, p, true) : STEP_MISSED;
}

XS_INLINE step_outcome step_over_leaf(xs_reader *reader, standing *at, xs_action *action, const char *p, notes *noted,
                                      bool is_member, bool is_double) {
  p = take_known_leaf(reader, at->frame, action, p, noted, is_member, is_double);
  if (XS_UNLIKELY(!p)) return STEP_MISSED;
  at->p = p;
  at->spot = action->after;
  return STEP_TAKEN;
}

XS_INLINE step_outcome step_out(xs_reader *reader, standing *at, const xs_action *action, const char *p, bool builds) {
  xs_frame *frame = at->frame;
  bool is_top = frame == at->top;
  if (XS_UNLIKELY(is_top) && frame == reader->guessed_parent) return STEP_MISSED;
  if (XS_UNLIKELY(!take_known_end_tag(reader, frame, at->p + action->indent, builds))) return STEP_MISSED;
  if (XS_UNLIKELY(is_top || reader->validator.error.code)) return stand_anew(reader, at, p, NULL);
  at->p = p;
  at->frame = frame->parent;
  at->spot = at->frame->next_spot;
  return STEP_TAKEN;
}

XS_INLINE step_outcome step_rarely(xs_reader *reader, standing *at, const xs_action *action, const char *p) {
  p = action->kind == XS_TAKE_MARKUP ? xs_take_markup(reader, at->p + action->indent)
                                     : xs_take_any_start_tag(reader, action, p);
  if (!p) return STEP_MISSED;
  if (action->kind == XS_TAKE_GENERALLY) return stand_anew(reader, at, p, NULL);
  at->p = p;
  return reader->validator.error.code ? STEP_LEAVES : STEP_TAKEN;
}

/* Before the tag at a spot with a choice. */
XS_INLINE step_outcome step_over_text(xs_reader *reader, standing *at) {
  if (!at->spot->choice->has_text || (*at->p == '<' && at->p[1] != '!')) return STEP_TAKEN;
  const char *tag = xs_take_mixed_text(reader, at->frame, at->p);
  if (!tag) return STEP_LEAVES;
  at->p = tag;
  return tag < reader->limit ? STEP_TAKEN : STEP_MISSED;
}

/* Tries the spot's actions in turn. */
XS_INLINE step_outcome take_known_step(xs_reader *reader, standing *at, notes *noted, bool builds, bool is_double) {
  if (!xs_has_room(reader, at->p)) return STEP_MISSED;
  xs_action *action = at->spot->first;
  if (XS_UNLIKELY(!action)) {
    step_outcome outcome = at->spot->choice ? step_over_text(reader, at) : STEP_MISSED;
    if (outcome != STEP_TAKEN) return outcome;
    action = xs_chosen_actions(at->spot->choice, at->p);
  }
  for (;; action = (xs_action *)action->piece.other) {
    action = (xs_action *)xs_find_piece(reader, (xs_piece *)action, at->p, is_double);
    if (XS_UNLIKELY(!action)) return STEP_MISSED;
    const char *p = at->p + action->piece.size;
    if (XS_UNLIKELY(action->is_guarded) && !is_allowed(at->frame, action)) continue;
    step_outcome outcome = STEP_MISSED;
    if (builds && action->kind == XS_TAKE_LEAF) {
      outcome = step_over_leaf(reader, at, action, p, noted, false, is_double);
    } else if (action->kind == XS_TAKE_CHILD) {
      outcome = step_into_child(reader, at, action, p, noted, builds, is_double);
    } else if (action->kind == XS_TAKE_END_TAG) {
      outcome = step_out(reader, at, action, p, builds);
    } else if (builds && action->kind == XS_TAKE_MEMBER) {
      outcome = step_over_leaf(reader, at, action, p, noted, true, is_double);
    } else if (builds && action->kind == XS_TAKE_RECORD) {
      outcome = step_into_record(reader, at, action, p, noted);
    } else {
      outcome = step_rarely(reader, at, action, p);
    }
    if (outcome != STEP_MISSED) return outcome;
    if (!builds) reader->validator.attributes.size = 0;
  }
}

XS_INLINE const char *take_known_steps(xs_reader *reader, standing at, bool builds, bool is_double) {
  notes noted;
  for (;;) {
    step_outcome outcome = take_known_step(reader, &at, &noted, builds, is_double);
    if (XS_LIKELY(outcome == STEP_TAKEN)) continue;
    if (outcome == STEP_LEAVES || !learn_if_due(reader, at.spot, at.p)) return at.p;
  }
}

static XS_NOINLINE const char *build_known(xs_reader *reader, const standing *at) {
  return take_known_steps(reader, *at, true, false);
}

static XS_NOINLINE const char *check_known(xs_reader *reader, const standing *at) {
  return take_known_steps(reader, *at, false, false);
}

#if XS_HAS_DOUBLE_LANES
XS_DOUBLE_LANES static XS_NOINLINE const char *build_known_doubly(xs_reader *reader, const standing *at) {
  return take_known_steps(reader, *at, true, true);
}

XS_DOUBLE_LANES static XS_NOINLINE const char *check_known_doubly(xs_reader *reader, const standing *at) {
  return take_known_steps(reader, *at, false, true);
}
#endif

XS_INLINE const char *take_all_known(xs_reader *reader, const standing *at) {
  bool builds = reader->validator.builds;
#if XS_HAS_DOUBLE_LANES
  if (xs_may_use_double_lanes()) return builds ? build_known_doubly(reader, at) : check_known_doubly(reader, at);
#endif
  return builds ? build_known(reader, at) : check_known(reader, at);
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
  standing at = {.p = p, .top = validator->frame};
  xs_tag_site *site = at.top == reader->stop_frame ? NULL : xs_current_site(memory, validator);
  const char *end = site && find_standing(reader, &at, site, true) ? take_all_known(reader, &at) : at.p;
  memory->known_bytes += (uint64_t)(end - p);
  return end;
}
