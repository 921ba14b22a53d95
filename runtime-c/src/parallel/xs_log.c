/* A worker's events and records, kept until the calling thread delivers them. SPDX-License-Identifier: MIT-0 */
#include "xs_events.h"
#include "xs_scatter.h"
#include "xs_split.h"
#include "xs_store.h"

/* Each record would copy an ancestor's open array anew, so a run with a larger one is left to the true parser. */
enum { LARGEST_SNAPSHOT = 4096 };

/* What its kind needs follows it: attributes, a text, a value, or a logged_record. */
typedef struct log_entry {
  const xs_name *name;
  xs_id id, parent_id;
  uint8_t kind; /* an xs_event_kind, or 0 for a record */
  bool is_nil, has_value, has_namespaces;
} log_entry;

typedef struct logged_record {
  xs_any element;
  const xs_ancestor *ancestors;
} logged_record;

static bool add_to_log(xs_guess *guess, const void *data, size_t size) {
  void *place = xs_buffer_push(&guess->parser->heap, &guess->log, size);
  return place && memcpy(place, data, size);
}

static bool copy_if_undeclared(xs_validator *validator, xs_id id, const xs_name **name) {
  if (!id) *name = xs_copy_name(&validator->document, *name, NULL);
  return *name != NULL;
}

static bool keep_value(xs_validator *validator, xs_value *value) {
  return xs_keep_value(&validator->document, value) && xs_keep_bytes(&validator->document, value);
}

/* A default lasts as it is, and a writer knows it by the address of its text. A declaration starts with its name. */
static bool is_default(const xs_attribute *attribute) {
  return attribute->id && xs_is_default_of((const xs_attribute_use *)(const void *)attribute->name, attribute);
}

static bool log_attributes(xs_guess *guess, xs_attributes given) {
  xs_validator *validator = guess->validator;
  xs_attribute *items = given.count ? xs_arena_take(&validator->document.arena, given.count * sizeof *items) : NULL;
  for (size_t i = 0; i < given.count; i++) {
    if (!items) return false;
    items[i] = given.items[i];
    if (is_default(&items[i])) continue;
    if (!copy_if_undeclared(validator, items[i].id, &items[i].name) || !keep_value(validator, &items[i].value))
      return false;
  }
  return add_to_log(guess, &(xs_attributes){items, given.count}, sizeof given);
}

static bool log_namespaces(xs_guess *guess, xs_namespace_list given) {
  xs_namespace *items = xs_arena_take(&guess->validator->document.arena, given.count * sizeof *items);
  for (size_t i = 0; items && i < given.count; i++) {
    items[i] = given.items[i];
    if (!xs_keep(&guess->validator->document, &items[i].prefix) || !xs_keep(&guess->validator->document, &items[i].uri))
      return false;
  }
  return items && add_to_log(guess, &(xs_namespace_list){items, given.count}, sizeof given);
}

bool xs_log_event(void *guess, const xs_event *event) {
  xs_validator *validator = ((xs_guess *)guess)->validator;
  log_entry head = {event->name,
                    event->id,
                    event->parent_id,
                    (uint8_t)event->kind,
                    event->is_nil,
                    event->kind == XS_END && event->value.kind,
                    event->namespaces.count > 0};
  if (!copy_if_undeclared(validator, head.id, &head.name) || !add_to_log(guess, &head, sizeof head)) return false;
  if (head.has_namespaces && !log_namespaces(guess, event->namespaces)) return false;
  if (event->kind == XS_START) return log_attributes(guess, event->attributes);
  if (event->kind != XS_END) {
    xs_string text = event->text;
    return xs_keep(&validator->document, &text) && add_to_log(guess, &text, sizeof text);
  }
  if (!head.has_value) return true;
  xs_value value = event->value;
  return keep_value(validator, &value) && add_to_log(guess, &value, sizeof value);
}

/* The frame's struct as read so far, which it will go on to change. Its open arrays have just been published. */
static const xs_ancestor *snapshot(xs_validator *validator, const xs_frame *frame, const xs_ancestor *outer) {
  xs_ancestor ancestor = {xs_frame_as_any(frame), outer};
  char *object = frame->object ? xs_new_copy(&validator->document, frame->object, frame->type->size) : NULL;
  ancestor.element.private_data = object;
  if (!object != !frame->object || !copy_if_undeclared(validator, frame->element->id, &ancestor.element.name))
    return NULL;
  return xs_new_copy(&validator->document, &ancestor, sizeof ancestor);
}

/* Moves a published array out of its frame's block, before any struct that embeds this one is copied. */
static bool settle_array(xs_validator *validator, const xs_frame *frame, const xs_open_array *open) {
  xs_array array;
  if (!open->array) return true;
  char *place = (char *)frame->object + open->array - 1;
  memcpy(&array, place, sizeof array);
  size_t size = array.count * open->item_size;
  array.items = size <= LARGEST_SNAPSHOT ? xs_new_copy(&validator->document, array.items, size) : NULL;
  return array.items && memcpy(place, &array, sizeof array);
}

static bool settle_arrays(xs_validator *validator, const xs_frame *frame) {
  for (size_t i = 0; i < xs_waiting_count(frame); i++)
    if (!settle_array(validator, frame, xs_waiting_array(frame, i))) return false;
  return settle_array(validator, frame, &frame->open_array);
}

bool xs_log_record(void *guess, const xs_record *record) {
  xs_reader *reader = ((xs_guess *)guess)->reader;
  xs_validator *validator = &reader->validator;
  logged_record logged = {record->element, NULL};
  const xs_frame *child = reader->guessed_parent->child;
  bool is_forgotten = child->flags & XS_FRAME_RECORD || child->undo.item_size;
  if (is_forgotten && !(reader->guessed_parent->flags & XS_FRAME_KEPT_CONTENT))
    ((xs_guess *)guess)->end = validator->step;

  for (const xs_frame *frame = record->private_parent; frame != reader->guessed_parent; frame = frame->parent)
    if (!settle_arrays(validator, frame)) return false;
  for (const xs_frame *frame = reader->guessed_parent; frame != record->private_parent; frame = frame->child) {
    logged.ancestors = snapshot(validator, frame->child, logged.ancestors);
    if (!logged.ancestors) return false;
  }
  return (validator->builds || copy_if_undeclared(validator, logged.element.id, &logged.element.name)) &&
         add_to_log(guess, &(log_entry){0}, sizeof(log_entry)) && add_to_log(guess, &logged, sizeof logged);
}

static const char *take_logged(const char *p, void *data, size_t size) {
  memcpy(data, p, size);
  return p + size;
}

/* The worker knew the type of the run's parent, but not its declaration. */
static const char *restore_event(xs_validator *validator, const log_entry *head, const char *p, size_t *depth) {
  xs_event *event = &validator->event;
  event->id = head->id;
  event->parent_id = head->parent_id;
  event->name = head->name;
  event->is_nil = head->is_nil;
  *depth += head->kind == XS_START;
  if (head->kind <= XS_TEXT && *depth == 1) event->parent_id = validator->frame->element->id;
  if (head->kind == XS_TEXT && *depth == 0)
    xs_set_event_element(validator, validator->frame->element, validator->frame->parent);
  *depth -= head->kind == XS_END;
  event->namespaces.count = 0;
  if (head->has_namespaces) p = take_logged(p, &event->namespaces, sizeof event->namespaces);
  if (head->kind == XS_START) return take_logged(p, &event->attributes, sizeof event->attributes);
  if (head->kind != XS_END) return take_logged(p, &event->text, sizeof event->text);
  event->value.kind = XS_NO_VALUE;
  return head->has_value ? take_logged(p, &event->value, sizeof event->value) : p;
}

bool xs_replay(xs_validator *validator, const xs_guess *guess) {
  xs_string log = xs_buffer_text(&guess->log);
  size_t depth = 0;
  bool goes_on = true;
  for (const char *p = log.data; goes_on && p < xs_end(log);) {
    log_entry head;
    logged_record logged;
    p = take_logged(p, &head, sizeof head);
    if (head.kind) {
      p = restore_event(validator, &head, p, &depth);
      goes_on = xs_emit(validator, (xs_event_kind)head.kind);
    } else {
      p = take_logged(p, &logged, sizeof logged);
      goes_on =
          xs_deliver_record(validator, &(xs_record){logged.element, NULL, validator->frame, logged.ancestors, 0, {0}},
                            &guess->validator->document);
    }
  }
  validator->event.is_nil = false;
  validator->event.namespaces.count = 0;
  return goes_on;
}
