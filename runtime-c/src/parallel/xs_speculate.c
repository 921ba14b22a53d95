/* A worker: finds runs of siblings in its chunk, and parses them under a guessed parent. It reports no errors.
   SPDX-License-Identifier: MIT-0 */
#include "xs_keys.h"
#include "xs_report.h"
#include "xs_split.h"
#include "xs_validator.h"

enum {
  LOOKAHEAD = 4096, /* for the end of a comment, CDATA section or instruction that the cut lies in */
  MOST_TAGS = 4096, /* looked at as the start of a run */
  MOST_FAILURES = 2048,
  SLICE = 32 * 1024,
  LEAST_OVERRUN = 64 * 1024,
  FREE_OVERRUN = 2 * 1024 * 1024, /* however little is at risk */
  RISK_DIVISOR = 4,
  SHORT_RUN_DIVISOR = 1024 /* a run below this part of the chunk is not worth a parser */
};

/* Text seldom holds a closer, so one that comes before any opener most likely ends what the cut is in. */
static const char *leave_cut_markup(const char *p, const char *end) {
  const char *stop = end - p > LOOKAHEAD ? p + LOOKAHEAD : end;
  for (const char *q = p; stop - q > 2; q++) {
    if (q[0] == '<' && (q[1] == '!' || q[1] == '?')) break;
    if (q[2] == '>' && (q[1] == '?' || (q[0] == q[1] && (q[1] == '-' || q[1] == ']')))) return q + 3;
  }
  return p;
}

static const char *find_closer(const char *p, const char *end, xs_string closer) {
  const char *next = xs_past_closer(p, end, closer);
  return next ? next : end;
}

/* The next "<" before `end` that opens an element, or NULL. */
static const char *next_start_tag(const char *p, const char *end, const char *buffer_end) {
  while (p < end) {
    p = memchr(p, '<', (size_t)(end - p));
    if (!p || buffer_end - p <= 2) break;
    if (p[1] == '?')
      p = find_closer(p, end, XS_STR("?>"));
    else if (p[1] == '!')
      p = find_closer(p, end, p[2] == '-' ? XS_STR("-->") : XS_STR("]]>"));
    else if (p[1] == '/')
      p++;
    else
      return p;
  }
  return NULL;
}

static xs_qname name_at(const char *tag, const char *end) {
  const char *start = tag + 1, *next = xs_skip_ncname(start, end);
  xs_string local =
      next < end && *next == ':' ? xs_span(next + 1, xs_skip_ncname(next + 1, end)) : xs_span(start, next);
  return (xs_qname){xs_span(start, xs_end(local)), local};
}

static bool make_parser(const xs_round *round, xs_guess *guess) {
  xs_options options = round->options;
  options.user = guess;
  options.on_event = xs_log_event;
  options.on_record = options.on_record ? xs_log_record : NULL;
  options.on_error = NULL;
  if (options.on_skip) options.skip_unknown = false; /* only the true parser knows the place */
  options.many_documents = false;
  guess->parser = xs_parser_new(round->schema, &options);
  if (!guess->parser) return false;
  guess->reader = &guess->parser->reader;
  guess->validator = &guess->reader->validator;
  guess->validator->is_worker = true;
  guess->parser->heap.seed = round->seeded.seed; /* nothing has been hashed with its own */
  if (round->hurried_capacity) xs_tag_memory_hurry(&guess->reader->memory, round->hurried_capacity);
  return true;
}

/* Besides the bindings that the round began with, the first tag's prefix is taken to mean what the repetition needs. */
static bool assume_bindings(const xs_round *round, xs_guess *guess, const xs_repetition *repetition, xs_string prefix) {
  xs_validator *validator = guess->validator;
  xs_namespaces *namespaces = &validator->namespaces;
  const xs_name *bindings = XS_ITEMS(const xs_name, round->bindings);
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_name, round->bindings); i++)
    if (!xs_bind(validator->heap, namespaces, bindings[i].local, bindings[i].ns)) return false;
  if (repetition->element && !xs_bind(validator->heap, namespaces, prefix, repetition->element->name.ns)) return false;
  xs_forget_uses(namespaces);
  guess->inherited = xs_binding_count(namespaces);
  return true;
}

/* Opens the context's frame, and if identity constraints need them, those of its ancestors. */
static bool open_context(const xs_round *round, xs_reader *reader, const xs_context *context) {
  xs_validator *validator = &reader->validator;
  const xs_context *contexts = XS_ITEMS(const xs_context, round->contexts);
  uint32_t depth = context->keyed ? context->depth : 1;
  xs_frame *frame = validator->document_frame;
  for (uint32_t i = 0; frame && i < depth; i++) frame = xs_child_frame(validator, frame);
  if (!frame) return false;
  reader->guessed_parent = frame;
  for (; frame->parent; frame = frame->parent) {
    frame->undeclared = (xs_element){.name = {XS_TEXT(""), XS_TEXT("")}, .type = context->type};
    frame->element = context->element ? context->element : &frame->undeclared;
    frame->type = context->type;
    frame->object = NULL;
    frame->undo.item_size = 0;
    if (context->parent) context = &contexts[context->parent - 1];
  }
  while (validator->frame != reader->guessed_parent) {
    frame = validator->frame = validator->frame->child;
    if (xs_concerns_keys(frame->parent, frame->element) && !xs_keys_start(validator, validator->step)) return false;
  }
  return true;
}

static bool prepare(const xs_round *round, xs_guess *guess, const xs_repetition *repetition, xs_qname name) {
  xs_reader *reader = guess->reader;
  xs_validator *validator = &reader->validator;
  xs_reader_restart(reader);
  validator->document.extras.sets.size = 0; /* those of earlier runs have been adopted, or never will be */
  guess->log.size = 0;
  reader->phase = XS_IN_CONTENT;
  reader->stop_frame = NULL;
  validator->document.borrowable = round->borrowable;
  validator->document.borrowable_size = round->borrowable_size;
  validator->xml.p = validator->xml.start = validator->step = validator->cursor.at = guess->start;
  validator->cursor.width = round->width;
  if (!assume_bindings(round, guess, repetition, xs_prefix_of(name)) ||
      !open_context(round, reader, &XS_ITEMS(const xs_context, round->contexts)[repetition->context]))
    return false;
  xs_frame *guessed_parent = validator->frame;
  guessed_parent->flags |= validator->document_frame->flags & XS_FRAME_OUTSIDE_RECORDS;
  guessed_parent->state = repetition->previous;
  guessed_parent->count =
      repetition->previous == repetition->state ? 0 : guessed_parent->type->states[repetition->previous].occurs.min;
  memset(guessed_parent->name_counters, 0,
         guessed_parent->type->name_counter_count * sizeof *guessed_parent->name_counters);
  if (validator->builds) guessed_parent->object = xs_new_zeros(&validator->document, guessed_parent->type->size);
  return guessed_parent->object || !validator->builds;
}

static bool speculate_to(xs_reader *reader, const char *end) {
  xs_validator *validator = &reader->validator;
  validator->xml.end = end > validator->xml.p ? end : validator->xml.p;
  xs_read_steps(reader);
  return !validator->error.code;
}

/* The first tag is read alone, to learn that the repetition's particle has taken it. Only the engine is sure to leave
   its element in a frame. */
static bool read_first_tag(const xs_round *round, xs_guess *guess, const xs_repetition *repetition) {
  xs_reader *reader = guess->reader;
  const xs_frame *guessed_parent = reader->guessed_parent;
  xs_boundary boundary = {0};
  size_t size = xs_find_boundary(
      &boundary, xs_span(guess->start, round->end - guess->start > LOOKAHEAD ? guess->start + LOOKAHEAD : round->end));
  reader->validator.xml.end = guess->start + size;
  if (!size || !xs_take_step(reader) || reader->validator.xml.p != guess->start + size) return false;
  guess->first_state = repetition->state;
  guess->first_ns = guessed_parent->child->element->ns;
  return guessed_parent->state == repetition->state && guessed_parent->count == 1;
}

static bool is_between_siblings(const xs_reader *reader) {
  return reader->validator.frame == reader->guessed_parent && xs_is_between_children(reader);
}

/* In slices, to see a recall, or a child that the parent keeps. Sets `last_child` to the start of the slice in which
 * the last child began. */
static bool read_chunk(const xs_worker *worker, xs_guess *guess, const char *end, const char **last_child) {
  xs_reader *reader = guess->reader;
  xs_validator *validator = &reader->validator;
  bool stuck = false;
  while (!(reader->guessed_parent->flags & XS_FRAME_KEPT_CONTENT) && !xs_flag_is_set(&worker->recalled)) {
    const char *before = validator->xml.p;
    if (is_between_siblings(reader)) guess->end = before;
    const char *stop = !stuck && end - before > SLICE ? before + SLICE : end;
    uint32_t state = reader->guessed_parent->state;
    uint64_t count = reader->guessed_parent->count;
    if (!speculate_to(reader, stop)) return false;
    if (reader->guessed_parent->state != state || reader->guessed_parent->count != count) *last_child = before;
    stuck = validator->xml.p == before;
    if (stuck && (stop >= end || xs_looking_at(&validator->xml, before, "</"))) break;
  }
  return true;
}

/* How far to read on for the end of the open child. The true parse may wait this long for nothing, but to give up loses
   what is `at_risk`, which is the bytes of the children before it. */
static size_t overrun_for(const xs_worker *worker, size_t at_risk) {
  size_t half = (size_t)(worker->end - worker->start) / 2;
  size_t granted = half < FREE_OVERRUN ? half : FREE_OVERRUN, earned = at_risk / RISK_DIVISOR;
  return LEAST_OVERRUN + (granted > earned ? granted : earned);
}

/* Reads to the parent's end tag or to `end`, and then finishes the child that is open there. */
static bool read_siblings(const xs_worker *worker, xs_guess *guess, const char *end) {
  xs_reader *reader = guess->reader;
  xs_validator *validator = &reader->validator;
  const char *last_child = guess->start;
  if (!read_chunk(worker, guess, end, &last_child)) return false;
  size_t overrun = overrun_for(worker, (size_t)(last_child - guess->start));
  end = validator->xml.p;
  reader->stop_frame = reader->guessed_parent;
  if (!is_between_siblings(reader) &&
      !speculate_to(reader, (size_t)(worker->round->end - end) > overrun ? end + overrun : worker->round->end))
    return false;
  if (validator->frame != reader->guessed_parent || reader->phase != XS_IN_CONTENT || validator->namespaces.missed)
    return false;
  if (!xs_is_between_children(reader) &&
      !(xs_looking_at(&validator->xml, validator->xml.p, "</") && xs_end_mixed_text(validator)))
    return false;
  if (reader->guessed_parent->flags & XS_FRAME_KEPT_CONTENT) return false;
  guess->end = validator->xml.p;
  return true;
}

static bool read_run(const xs_worker *worker, xs_guess *guess, const xs_repetition *repetition, xs_qname name,
                     const char *end) {
  guess->end = guess->start;
  return prepare(worker->round, guess, repetition, name) && read_first_tag(worker->round, guess, repetition) &&
         read_siblings(worker, guess, end);
}

/* A run of records is forgotten with its round, so it must hold nothing that the parent keeps. Where it has met such
   a child, it is read again up to the last child that it is known to forget. */
static bool guess_repetition(const xs_worker *worker, xs_guess *guess, const xs_repetition *repetition, xs_qname name) {
  return read_run(worker, guess, repetition, name, worker->end) ||
         (guess->end > guess->start && guess->reader->guessed_parent->flags & XS_FRAME_KEPT_CONTENT &&
          read_run(worker, guess, repetition, name, guess->end));
}

static uint32_t first_repetition_named(const xs_round *round, xs_string local) {
  const uint32_t *first = xs_map_find(&round->seeded, &round->repetitions_by_name, local);
  return first ? *first : 0;
}

/* Takes the likelier of the heads of two lists of repetitions. */
static const xs_repetition *take_repetition(const xs_round *round, uint32_t *named, uint32_t *wild) {
  uint32_t *link = *named && (!*wild || *named < *wild) ? named : wild;
  const xs_repetition *repetition = &XS_ITEMS(const xs_repetition, round->repetitions)[*link - 1];
  *link = repetition->next;
  return repetition;
}

/* Tries each repetition that the tag's name allows. Returns where to look next. */
static const char *guess_at(xs_worker *worker, const char *tag, size_t *failures) {
  const xs_round *round = worker->round;
  xs_guess *guess = &worker->guesses[worker->guess_count];
  xs_qname name = name_at(tag, round->end);
  const char *furthest = tag + 1;
  uint32_t named = name.local.size ? first_repetition_named(round, name.local) : 0,
           wild = first_repetition_named(round, XS_STR(""));
  while ((named || wild) && *failures < MOST_FAILURES && furthest - tag < LOOKAHEAD) {
    const xs_repetition *repetition = take_repetition(round, &named, &wild);
    if (!guess->parser && !make_parser(round, guess)) return worker->end;
    xs_document_mark mark = {xs_arena_here(&guess->validator->document.arena), 0};
    guess->start = tag;
    guess->first_local = name.local;
    bool parsed = guess_repetition(worker, guess, repetition, name);
    if (parsed && (guess->end - tag) >= (worker->end - worker->start) / SHORT_RUN_DIVISOR) {
      if (round->counts_lines) xs_count_lines(guess->validator, guess->end);
      worker->guess_count++;
      return guess->end;
    }
    xs_document_rewind(&guess->validator->document, mark);
    if (parsed) return guess->end;
    ++*failures;
    if (guess->validator->xml.p > furthest) furthest = guess->validator->xml.p;
  }
  return furthest - tag < LOOKAHEAD ? tag + 1 : furthest;
}

void xs_speculate(void *argument) {
  xs_worker *worker = argument;
  const char *end = worker->round->end, *p = leave_cut_markup(worker->start, end);
  size_t failures = 0;
  for (size_t tags = 0; tags < MOST_TAGS && failures < MOST_FAILURES && worker->guess_count < XS_MOST_GUESSES; tags++) {
    p = next_start_tag(p, worker->end, end);
    if (!p) return;
    p = guess_at(worker, p, &failures);
    if (!xs_flag_is_set(&worker->recalled)) continue;
    if (p < worker->end) worker->reached = p;
    return;
  }
}
