/* Stores simple values for the engine, with the extras that their fields need. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"
#include "xs_simple.h"
#include "xs_store.h"

typedef enum store_outcome { STORED_WHOLE, NEEDS_ITS_VALUE, STORE_LACKS_MEMORY } store_outcome;

/* A value, and what its field has made of it. */
typedef struct field_reading {
  const xs_value *value, *stored; /* as in xs_field_extras */
  xs_value reread;
} field_reading;

/* Direct code may have written a value there before its step missed. */
static void clear_field(const xs_field *field, char *container) {
  xs_set_field_flag(container, field->has, false);
  if (!field->type->is_complex) memset(container + field->offset, 0, field->type->simple->size);
}

static bool say_missing(xs_document *document, const xs_field *field, char *container) {
  if (field->type->is_complex) {
    xs_extra_set *set = xs_extra_set_of(document, xs_own_handle(field->type, container + field->offset));
    if (set) set->is_missing = true;
    return set && xs_list_field(document, field);
  }
  xs_field_extras *extras = xs_new_field_extras(document, field);
  if (extras) extras->is_missing = true;
  return extras && xs_attach_extras(document, container, extras);
}

bool xs_build_missing(xs_validator *validator, const xs_field *field, char *container) {
  clear_field(field, container);
  return xs_shows_absence(field) || say_missing(&validator->document, field, container) || xs_out_of_memory(validator);
}

static bool is_stored_alike(const xs_simple *a, const xs_simple *b) {
  return a == b || (a->kind == b->kind && a->kind < XS_LIST && !a->names && !b->names);
}

static XS_NOINLINE store_outcome store_any_value(xs_validator *validator, const xs_field *field, char *container,
                                                 const xs_simple *type, field_reading *reading) {
  const xs_simple *own = field->type->simple;
  xs_fault fault;
  if (XS_UNLIKELY(!is_stored_alike(type, own))) {
    reading->stored = &reading->reread;
    if (!xs_read_value(validator, own, reading->value->text, &reading->reread, &fault) &&
        fault.kind < XS_FAULT_LENGTH) {
      if (fault.kind == XS_FAULT_MEMORY) return STORE_LACKS_MEMORY;
      reading->stored = NULL;
    }
  }
  if (XS_UNLIKELY(!reading->stored || !xs_fits(own, reading->stored))) {
    reading->stored = NULL;
    clear_field(field, container);
    return NEEDS_ITS_VALUE;
  }
  xs_set_field_flag(container, field->has, true);
  if (!xs_store(&validator->document, own, reading->stored, container + field->offset)) return STORE_LACKS_MEMORY;
  bool says_less = xs_needs_text(type, reading->value) || xs_is_finer_than_stored(reading->stored);
  return XS_UNLIKELY(says_less) ? NEEDS_ITS_VALUE : STORED_WHOLE;
}

XS_INLINE store_outcome store_value(xs_validator *validator, const xs_field *field, char *container,
                                    const xs_simple *type, const xs_value *value, field_reading *reading) {
  reading->value = reading->stored = value;
  if (!XS_HAS(FAST_PATHS) || value->kind != type->kind || !xs_is_string(type) || field->type->simple != type)
    return store_any_value(validator, field, container, type, reading);
  xs_set_field_flag(container, field->has, true);
  return xs_store_string(&validator->document, value->string, container + field->offset) ? STORED_WHOLE
                                                                                         : STORE_LACKS_MEMORY;
}

static const xs_value *kept_copy(xs_document *document, const xs_value *value) {
  xs_value *kept = xs_new_copy(document, value, sizeof *value);
  return kept && xs_keep_value(document, kept) ? kept : NULL;
}

/* Adds the value to the field's extras, which may be NULL so far. NULL without memory. */
static xs_field_extras *with_value(xs_document *document, xs_field_extras *extras, const xs_field *field,
                                   const field_reading *reading) {
  const xs_value *kept = kept_copy(document, reading->value);
  if (!extras) extras = xs_new_field_extras(document, field);
  if (!extras || !kept) return NULL;
  extras->value = kept;
  if (reading->stored) extras->stored = reading->stored == reading->value ? kept : kept_copy(document, reading->stored);
  if (reading->stored && !extras->stored) return NULL;
  if (!extras->actual.private_type)
    extras->actual = (xs_any){.id = field->id, .name = field->name, .private_type = field->type, .private_data = kept};
  return extras;
}

bool xs_build_field(xs_validator *validator, const xs_field *field, const xs_simple *type, const xs_value *value) {
  xs_document *document = &validator->document;
  char *object = validator->frame->object;
  if (XS_UNLIKELY(!value->kind)) return xs_build_missing(validator, field, object);
  field_reading reading;
  store_outcome outcome = store_value(validator, field, object, type, value, &reading);
  if (XS_LIKELY(outcome == STORED_WHOLE)) return true;
  if (outcome == STORE_LACKS_MEMORY) return xs_out_of_memory(validator);
  if (document->is_unread) return true;
  xs_field_extras *extras = with_value(document, NULL, field, &reading);
  return (extras && xs_attach_extras(document, object, extras)) || xs_out_of_memory(validator);
}

static bool attach_to_leaf(xs_document *document, const xs_frame *frame, xs_field_extras *extras) {
  xs_frame *parent = frame->parent;
  if (!xs_is_bare_array(frame->leaf)) return xs_attach_extras(document, frame->container, extras);
  extras->index = xs_items_so_far(&parent->open_array).count - 1;
  return xs_attach_item_extras(document, &parent->open_array, parent->object, extras);
}

/* An unreadable item leaves its array, and its extras go with it. */
bool xs_build_leaf(xs_validator *validator, const xs_value *value) {
  xs_document *document = &validator->document;
  const xs_frame *frame = validator->frame;
  const xs_field *field = frame->leaf;
  xs_field_extras *extras = frame->leaf_extras;
  if (XS_UNLIKELY(value && !value->kind)) {
    if (document->is_unread) return true;
    if (field->array) frame->parent->open_array.next -= field->item_size;
    return xs_build_missing(validator, field, frame->container);
  }
  field_reading reading;
  store_outcome outcome =
      value ? store_value(validator, field, frame->container, frame->type->simple, value, &reading) : STORED_WHOLE;
  if (XS_LIKELY(outcome == STORED_WHOLE && !extras)) return true;
  if (outcome == STORE_LACKS_MEMORY) return xs_out_of_memory(validator);
  if (document->is_unread) return true;
  if (value && (outcome == NEEDS_ITS_VALUE || extras->tag.names_type))
    extras = with_value(document, extras, field, &reading);
  return (extras && attach_to_leaf(document, frame, extras)) || xs_out_of_memory(validator);
}
