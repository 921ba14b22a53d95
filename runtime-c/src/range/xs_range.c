/* Parses the records that start in one cut. SPDX-License-Identifier: MIT-0 */
#include "xs_range.h"

#include "xs_checksum.h"
#include "xs_raw_tag.h"
#include "xs_siblings.h"
#include "xs_text.h"

static xs_validator *validator_of(const xs_range *range) { return &range->parser->reader.validator; }

static void feed_text(xs_range *range, xs_string text) { xs_feed(range->parser, text.data, text.size); }

/* Columns from ancestors */

/* What the column takes from an ancestor, or NULL if it starts at the record. */
static const xs_member *outer_member_of(const xs_rows *rows, size_t column) {
  return rows->levels[column] ? rows->table.children[column].children->member : NULL;
}

const char *xs_uncuttable_column(const xs_rows *rows) {
  for (size_t i = 0; i < rows->chosen_count; i++) {
    const xs_member *member = outer_member_of(rows, i);
    if (member && (member->role == XS_MEMBER_ELEMENT ? member->repeats : member->role > XS_MEMBER_ANY_ATTRIBUTES))
      return rows->table.children[i].path;
  }
  return NULL;
}

/* Whether a column may need a child of this name. A name that is not yet decoded might be any. */
static bool is_carried(const xs_range *range, xs_string local, bool is_undecoded) {
  for (size_t i = 0; i < range->rows->chosen_count; i++) {
    const xs_member *member = outer_member_of(range->rows, i);
    if (member && member->role == XS_MEMBER_ELEMENT && (is_undecoded || xs_same(member->name->local, local)))
      return true;
  }
  return false;
}

static bool is_carried_tag(const xs_range *range, xs_string tag) {
  xs_string local = xs_raw_local_name(tag.data, xs_end(tag));
  bool is_ascii = xs_skip_ascii(local.data, xs_end(local)) == xs_end(local);
  return is_carried(range, local, !is_ascii && range->parser->reader.decoder.encoding != XS_UTF8);
}

/* Silence */

/* An error that ends the parse has its true place only if no bytes have been skipped. */
static bool hush_error(void *user, const xs_error *error) {
  const xs_range *range = user;
  return error->code == XS_INVALID || !range->skips_nothing || range->given.on_error(range->given.user, error);
}

static bool hush_record(void *user, const xs_record *record) {
  (void)user, (void)record;
  return true;
}

static void fall_silent(xs_range *range) {
  xs_options *options = &validator_of(range)->options;
  options->user = range;
  options->on_error = hush_error;
  options->on_record = hush_record;
  options->on_skip = NULL;
  options->max_errors = SIZE_MAX;
}

static void start_reading(xs_range *range) {
  validator_of(range)->options = range->given;
  validator_of(range)->error_count = 0;
  range->stage = XS_RANGE_READING;
}

/* Where one cut takes over from another */

/* Whether an element is open that can only be checked whole. */
static bool is_in_whole(const xs_range *range) {
  for (const xs_frame *frame = validator_of(range)->frame; frame->parent; frame = frame->parent)
    if (frame->flags & (XS_FRAME_RECORD | XS_FRAME_CONSTRAINED) || frame->type->content == XS_SIMPLE) return true;
  return false;
}

/* Both cuts ask this after each "<". They have then taken all text before it, and it is in no comment or the like. */
static bool is_at_handover(const xs_range *range) {
  return xs_same(xs_buffer_text(&range->parser->input.pending), XS_STR("<")) && !is_in_whole(range);
}

/* Coming to the cut */

static void jump_to_cut(xs_range *range) {
  uint32_t state = range->before.state;
  feed_text(range, xs_openers[state]);
  if (state == XS_WITHIN_INSTRUCTION) feed_text(range, XS_STR("target "));
  xs_cursor *cursor = &validator_of(range)->cursor;
  size_t held = range->parser->input.pending.size; /* the cursor stands before those bytes */
  cursor->position = range->cut.position;
  cursor->position.offset -= held;
  cursor->position.column -= held;
  cursor->after_return = false;
  range->wanted = range->cut.start;
  range->stage = XS_RANGE_SEEKING;
}

/* Ends what is unfinished, which may have many lines. An empty comment does that for text. */
static void end_catching_up(xs_range *range) {
  uint32_t state = range->before.state;
  feed_text(range, state == XS_WITHIN_CONTENT ? XS_STR("<!----") : XS_STR(" "));
  feed_text(range, state == XS_WITHIN_CONTENT ? XS_STR(">") : xs_closers[state]);
  jump_to_cut(range);
}

/* Without a sound state to start from, it reads all from the first byte. That finds the file's own first fault. */
static void start_over(xs_range *range) {
  xs_finish(range->parser);
  xs_feed(range->parser, "", 0);
  range->skips_nothing = true;
  range->wanted = range->checksum = 0;
  range->stage = XS_RANGE_CATCHING_UP;
}

/* Replays the level's tallies up to a child that must really be read, and then goes on to the next level. */
static void reopen_further(xs_range *range) {
  const xs_outline *before = &range->before;
  for (; range->tally < xs_end_of_tallies(before, range->level); range->tally++) {
    xs_tally *tally = &xs_tallies(before)[range->tally];
    xs_string tag = xs_tag_of(before, tally);
    if (tally->count && tally->offset && is_carried_tag(range, tag)) {
      range->wanted = tally->offset;
      range->is_opening = false;
      tally->offset = 0;
      tally->count--;
      return;
    }
    xs_replay_siblings(range->parser, tag, tally->count);
  }
  if (range->level + 1 == xs_level_count(before)) {
    jump_to_cut(range);
    return;
  }
  range->wanted = xs_levels(before)[++range->level].offset;
  range->is_opening = true;
}

/* The level's start tag has been read. */
static void enter_level(xs_range *range) {
  const xs_outline *before = &range->before;
  const xs_frame *frame = validator_of(range)->frame;
  size_t end = xs_end_of_tallies(before, range->level);
  bool is_checked = !(frame->flags & XS_FRAME_SKIPPED) && !is_in_whole(range);
  if (is_carried(range, frame->element->name.local, false) ||
      (is_checked && !xs_prepare_for_tallies(range->parser, before, range->level))) {
    range->stage = XS_RANGE_CATCHING_UP;
    return;
  }
  if (range->level + 1 < xs_level_count(before)) xs_tallies(before)[end - 1].count--; /* that child is the next level */
  range->tally = is_checked ? (size_t)xs_levels(before)[range->level].first_tally : end;
  reopen_further(range);
}

static void go_on_reopening(xs_range *range, char last) {
  /* The parser holds its first four bytes back, and "<a>" has three. */
  if (last == '>' && range->parser->reader.phase == XS_BEFORE_SIGNATURE) feed_text(range, XS_STR(" "));
  if (last != '>' || range->parser->input.pending.size || validator_of(range)->frame->depth != range->level) {
    if (range->wanted == range->cut.start) start_over(range);
  } else if (range->is_opening) {
    enter_level(range);
  } else {
    reopen_further(range);
  }
}

/* The stages */

static xs_string up_to_offset(const xs_range *range, xs_string bytes, uint64_t offset) {
  uint64_t left = offset - range->wanted;
  return (xs_string){bytes.data, left < bytes.size ? (size_t)left : bytes.size};
}

static xs_string through_byte(xs_string bytes, char byte) {
  const char *found = memchr(bytes.data, byte, bytes.size);
  return found ? xs_span(bytes.data, found + 1) : bytes;
}

/* As much as can be fed before the stage might end. */
static xs_string next_part(const xs_range *range, xs_string bytes) {
  switch (range->stage) {
    case XS_RANGE_REOPENING: return through_byte(up_to_offset(range, bytes, range->cut.start), '>');
    case XS_RANGE_CATCHING_UP: return up_to_offset(range, bytes, range->cut.start);
    case XS_RANGE_SEEKING: return through_byte(up_to_offset(range, bytes, range->cut.end), '<');
    case XS_RANGE_READING: return up_to_offset(range, bytes, range->cut.end);
    default: return through_byte(bytes, '<');
  }
}

/* `last` is the byte that was fed last. */
static void change_stage(xs_range *range, char last) {
  if (range->stage == XS_RANGE_REOPENING) {
    go_on_reopening(range, last);
  } else if (range->stage == XS_RANGE_SEEKING) {
    if (is_at_handover(range)) start_reading(range);
    if (range->stage == XS_RANGE_SEEKING && range->wanted == range->cut.end) range->stage = XS_RANGE_DONE;
  } else if (range->stage == XS_RANGE_ENDING && is_at_handover(range)) {
    range->stage = XS_RANGE_DONE;
  }
  if (range->stage == XS_RANGE_CATCHING_UP && range->wanted == range->cut.start) end_catching_up(range);
  if (range->stage == XS_RANGE_READING && range->wanted == range->cut.end) range->stage = XS_RANGE_ENDING;
}

const xs_error *xs_range_feed(xs_range *range, xs_string bytes) {
  const xs_error *error = &validator_of(range)->error;
  uint64_t offset = range->wanted;
  while (bytes.size && range->wanted == offset && range->stage != XS_RANGE_DONE && !error->code) {
    xs_string part = next_part(range, bytes);
    if (range->stage == XS_RANGE_SEEKING || range->stage == XS_RANGE_READING)
      range->checksum += xs_checksum(part, offset);
    offset += part.size;
    range->wanted = offset;
    bytes = xs_span(xs_end(part), xs_end(bytes));
    feed_text(range, part);
    if (!error->code) change_stage(range, xs_end(part)[-1]);
    if (error->code && range->stage < XS_RANGE_READING && !range->skips_nothing) start_over(range);
  }
  return error->code ? error : NULL;
}

const xs_error *xs_range_finish(xs_range *range) {
  bool has_last_word = range->stage == XS_RANGE_READING || range->stage == XS_RANGE_ENDING;
  return has_last_word ? xs_finish(range->parser) : NULL;
}

void xs_check_only_records(xs_parser *parser) { parser->reader.validator.checks_only_records = true; }

bool xs_range_start(xs_range *range, xs_parser *parser, const xs_rows *rows, xs_string cut) {
  range->parser = parser;
  range->rows = rows;
  range->given = validator_of(range)->options;
  range->level = 1;
  range->is_opening = true;
  xs_check_only_records(parser);
  xs_unpack(&cut, &range->cut, sizeof range->cut);
  if (range->cut.start)
    fall_silent(range);
  else
    start_reading(range);
  return xs_unpack_outline(&range->heap, &cut, &range->before);
}

void xs_range_release(xs_range *range) { xs_outline_free(&range->heap, &range->before); }
