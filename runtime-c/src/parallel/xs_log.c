/* A worker's events and records, kept until the calling thread delivers them. SPDX-License-Identifier: MIT-0 */
#include "xs_events.h"
#include "xs_gather.h"
#include "xs_split.h"
#include "xs_store.h"

/* Each record would copy an ancestor's open array anew, so a run with a larger one is left to the true parser. */
enum { LARGEST_SNAPSHOT = 4096 };

/* What its kind needs follows it: attributes, a text, a value, or a logged_record. */
typedef struct entry {
  const xs_name *name;
  xs_id id, parent_id;
  uint8_t kind; /* an xs_event_kind, or 0 for a record */
  bool is_nil, has_value, has_namespaces;
} entry;

typedef struct logged_record {
  xs_any element;
  const xs_ancestor *ancestors;
} logged_record;

static bool add(xs_guess *guess, const void *data, size_t size) {
  void *place = xs_buffer_push(&guess->parser->heap, &guess->log, size);
  return place && memcpy(place, data, size);
}

static bool copy_if_undeclared(xs_parser *parser, xs_id id, const xs_name **name) {
  return id || (*name = xs_copy_name(parser, *name, NULL)) != NULL;
}

static bool keep_value(xs_parser *parser, xs_value *value) {
  return xs_keep_value(parser, value) && xs_keep_bytes(parser, value);
}

static bool log_attributes(xs_guess *guess, xs_attributes given) {
  xs_parser *parser = guess->parser;
  xs_attribute *items = given.count ? xs_arena_take(&parser->arena, given.count * sizeof *items) : NULL;
  for (size_t i = 0; i < given.count; i++) {
    if (!items) return false;
    items[i] = given.items[i];
    if (!copy_if_undeclared(parser, items[i].id, &items[i].name) || !keep_value(parser, &items[i].value)) return false;
  }
  return add(guess, &(xs_attributes){items, given.count}, sizeof given);
}

static bool log_namespaces(xs_guess *guess, xs_namespace_list given) {
  xs_namespace *items = xs_arena_take(&guess->parser->arena, given.count * sizeof *items);
  for (size_t i = 0; items && i < given.count; i++) {
    items[i] = given.items[i];
    if (!xs_keep(guess->parser, &items[i].prefix) || !xs_keep(guess->parser, &items[i].uri)) return false;
  }
  return items && add(guess, &(xs_namespace_list){items, given.count}, sizeof given);
}

bool xs_log_event(void *guess, const xs_event *event) {
  xs_parser *parser = ((xs_guess *)guess)->parser;
  entry head = {event->name,
                event->id,
                event->parent_id,
                (uint8_t)event->kind,
                event->is_nil,
                event->kind == XS_END && event->value.kind,
                event->namespaces.count > 0};
  if (!copy_if_undeclared(parser, head.id, &head.name) || !add(guess, &head, sizeof head)) return false;
  if (head.has_namespaces && !log_namespaces(guess, event->namespaces)) return false;
  if (event->kind == XS_START) return log_attributes(guess, event->attributes);
  if (event->kind != XS_END) {
    xs_string text = event->text;
    return xs_keep(parser, &text) && add(guess, &text, sizeof text);
  }
  if (!head.has_value) return true;
  xs_value value = event->value;
  return keep_value(parser, &value) && add(guess, &value, sizeof value);
}

static void *copy(xs_parser *parser, const void *data, size_t size) {
  void *place = xs_arena_take(&parser->arena, size);
  return place ? memcpy(place, data, size) : NULL;
}

/* The frame's struct as read so far, which it will go on to change. Its open array has just been published. */
static const xs_ancestor *snapshot(xs_parser *parser, const xs_frame *frame, const xs_ancestor *outer) {
  xs_ancestor ancestor = {xs_frame_as_any(frame), outer};
  char *object = frame->object ? copy(parser, frame->object, frame->type->size) : NULL;
  ancestor.element.private_data = object;
  if (!object != !frame->object || !copy_if_undeclared(parser, frame->element->id, &ancestor.element.name)) return NULL;
  return copy(parser, &ancestor, sizeof ancestor);
}

/* Moves a published array out of its frame's block, before any struct that embeds this one is copied. */
static bool settle_array(xs_parser *parser, const xs_frame *frame) {
  xs_array array;
  if (!frame->gather.array) return true;
  char *place = (char *)frame->object + frame->gather.array - 1;
  memcpy(&array, place, sizeof array);
  size_t size = array.count * frame->gather.item_size;
  return size <= LARGEST_SNAPSHOT && (array.items = copy(parser, array.items, size)) != NULL &&
         memcpy(place, &array, sizeof array);
}

bool xs_log_record(void *guess, const xs_record *record) {
  xs_parser *parser = ((xs_guess *)guess)->parser;
  logged_record logged = {record->element, NULL};

  for (const xs_frame *frame = record->private_parent; frame != parser->floor; frame = frame->parent)
    if (!settle_array(parser, frame)) return false;
  for (const xs_frame *frame = parser->floor; frame != record->private_parent;)
    if (!(logged.ancestors = snapshot(parser, frame = frame->child, logged.ancestors))) return false;
  return (parser->builds || copy_if_undeclared(parser, logged.element.id, &logged.element.name)) &&
         add(guess, &(entry){0}, sizeof(entry)) && add(guess, &logged, sizeof logged);
}

static const char *take(const char *p, void *data, size_t size) {
  memcpy(data, p, size);
  return p + size;
}

/* The worker knew the type of the run's parent, but not its declaration. */
static const char *restore_event(xs_parser *parser, const entry *head, const char *p, size_t *depth) {
  xs_event *event = &parser->event;
  event->id = head->id;
  event->parent_id = head->parent_id;
  event->name = head->name;
  event->is_nil = head->is_nil;
  *depth += head->kind == XS_START;
  if (head->kind <= XS_TEXT && *depth == 1) event->parent_id = parser->frame->element->id;
  if (head->kind == XS_TEXT && *depth == 0) xs_aim_events(parser, parser->frame->element, parser->frame->parent);
  *depth -= head->kind == XS_END;
  event->namespaces.count = 0;
  if (head->has_namespaces) p = take(p, &event->namespaces, sizeof event->namespaces);
  if (head->kind == XS_START) return take(p, &event->attributes, sizeof event->attributes);
  if (head->kind != XS_END) return take(p, &event->text, sizeof event->text);
  event->value.kind = XS_NO_VALUE;
  return head->has_value ? take(p, &event->value, sizeof event->value) : p;
}

bool xs_replay(xs_parser *parser, const xs_guess *guess) {
  xs_string log = xs_buffer_text(&guess->log);
  size_t depth = 0;
  bool goes_on = true;
  for (const char *p = log.data; goes_on && p < xs_end(log);) {
    entry head;
    logged_record logged;
    p = take(p, &head, sizeof head);
    if (head.kind) {
      p = restore_event(parser, &head, p, &depth);
      goes_on = xs_emit(parser, (xs_event_kind)head.kind);
    } else {
      p = take(p, &logged, sizeof logged);
      goes_on = xs_deliver_record(parser, &(xs_record){logged.element, guess->parser, parser->frame, logged.ancestors});
    }
  }
  parser->event.is_nil = false;
  parser->event.namespaces.count = 0;
  return goes_on;
}
