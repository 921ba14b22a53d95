/* Prints plain fields as JSON straight from their structs: those with no extras, a declared name and a usual value.
   It never grows a buffer, and leaves all else to the walk, one part at a time. SPDX-License-Identifier: MIT-0 */
#include "xs_json_marks.h"
#include "xs_numeral.h"
#include "xs_spell.h"

/* A value may start before `limit`, and then has this much room. */
enum { VALUE_ROOM = XS_USUAL_SPELLING + 4 * XS_JSON_MARKS };

/* Values. Each function returns the end of what it has put, or NULL if that is the walk's to take. */

XS_INLINE char *print_plain_string(char *p, const char *limit, xs_string text) {
  *p++ = '"';
  if (text.size < XS_LANES) {
    if (XS_UNLIKELY(xs_lanes_before_escape(xs_lanes_load_few(text.data, text.size)) < text.size)) return NULL;
    xs_copy_bytes(p, text);
  } else {
    if (XS_UNLIKELY(text.size > (size_t)(limit + XS_USUAL_SPELLING - p))) return NULL;
    size_t last = text.size - XS_LANES;
    xs_lanes escapes = xs_mark_json_escapes(xs_lanes_load(text.data + last));
    for (size_t done = 0; done < last; done += XS_LANES) {
      escapes = xs_lanes_or(escapes, xs_mark_json_escapes(xs_lanes_load(text.data + done)));
      memcpy(p + done, text.data + done, XS_LANES);
    }
    if (XS_UNLIKELY(xs_lanes_any(escapes))) return NULL;
    memcpy(p + last, text.data + last, XS_LANES);
  }
  p[text.size] = '"';
  return p + text.size + 1;
}

static char *print_plain_decimal(char *p, const char *place) {
  xs_value value;
  value.kind = XS_DECIMAL;
  memcpy(&value.decimal, place, sizeof value.decimal);
  size_t size = xs_spell_into(&value, p, XS_USUAL_SPELLING);
  return size < XS_USUAL_SPELLING ? p + xs_json_trim_decimal((xs_string){p, size}).size : NULL;
}

/* Numbers that are not finite are words, and so the walk's. */
static char *print_other_atom(char *p, const xs_simple *type, const char *place) {
  if (type->kind >= XS_HEX_BINARY) return NULL;
  xs_value value = {.kind = type->kind};
  xs_load_bytes(type, place, &value);
  bool is_bare = value.kind <= XS_DOUBLE;
  *p = '"';
  size_t size = xs_spell_into(&value, p + !is_bare, XS_USUAL_SPELLING);
  if (size >= XS_USUAL_SPELLING) return NULL;
  if (is_bare) return value.kind == XS_BOOLEAN || xs_is_decimal_digit(p[size - 1]) ? p + size : NULL;
  p[size + 1] = '"';
  return p + size + 2;
}

XS_INLINE bool is_string_kind(const xs_simple *type) { return type->kind == XS_STRING || type->kind == XS_URI; }

XS_INLINE char *print_plain_atom(char *p, const char *limit, const xs_simple *type, const char *place) {
  if (is_string_kind(type)) {
    const xs_string *text = (const xs_string *)(const void *)place;
    if (type->names) {
      uint64_t index = (uint64_t)xs_load_integer(place, type->size, false) - 1;
      if (XS_UNLIKELY(index >= type->choice_count)) return NULL;
      text = &type->names[index];
    }
    return XS_LIKELY(text->data) ? print_plain_string(p, limit, *text) : NULL;
  }
  if (type->kind == XS_INTEGER) return p + xs_spell_integer(xs_load_integer(place, type->size, type->is_signed), p);
  return type->kind == XS_DECIMAL ? print_plain_decimal(p, place) : print_other_atom(p, type, place);
}

static XS_NOINLINE char *print_union_or_list(char *p, const char *limit, const xs_simple *type, const char *place) {
  place = xs_member_of_union(&type, place);
  if (!place || type->kind != XS_LIST) return place ? print_plain_atom(p, limit, type, place) : NULL;
  const xs_array *list = (const xs_array *)(const void *)place;
  *p++ = '[';
  for (size_t i = 0; i < list->count; i++) {
    memcpy(p, ", ", strlen(", "));
    p = p < limit ? print_plain_atom(p + (i ? strlen(", ") : 0), limit, type->item,
                                     (const char *)list->items + i * type->item->size)
                  : NULL;
    if (!p) return NULL;
  }
  *p = ']';
  return p + 1;
}

XS_INLINE char *print_plain_value(char *p, const char *limit, const xs_simple *type, const char *place) {
  return XS_UNLIKELY(type->kind >= XS_LIST) ? print_union_or_list(p, limit, type, place)
                                            : print_plain_atom(p, limit, type, place);
}

/* For a field that has no flag. */
XS_INLINE bool holds_nothing(const xs_simple *type, const char *place) {
  if (type->kind == XS_UNION) return !xs_load_integer(place, type->tag_size, false);
  if (!is_string_kind(type)) return false;
  return type->names ? !xs_load_integer(place, type->size, false) : !((const xs_string *)(const void *)place)->data;
}

/* Fields */

typedef struct plain_printer {
  char *p;
  const char *limit;
  xs_struct_cursor *cursor;
  xs_json_level *level;
} plain_printer;

typedef enum field_outcome { FIELD_PRINTED, FIELD_ENTERED, FIELD_LEFT } field_outcome;

/* A declared name needs no escapes. Returns where the value goes, or NULL. */
XS_INLINE char *print_plain_key(const plain_printer *out, xs_string name, bool is_attribute) {
  if (XS_UNLIKELY(out->limit - out->p < (ptrdiff_t)(name.size + XS_JSON_MARKS))) return NULL;
  char *p = xs_json_before_key(out->p, out->level);
  memcpy(p, "\"@", strlen("\"@"));
  p += 1 + is_attribute;
  xs_copy_bytes(p, name);
  memcpy(p + name.size, "\": [", strlen("\": ["));
  return p + name.size + strlen("\": ");
}

XS_INLINE bool has_plain_key(const xs_field *field) {
  return !field->qualified && !field->in_order && field->id != XS_ID_ANY;
}

/* Returns where the next item of an array goes, or NULL. */
XS_INLINE char *print_before_item(const plain_printer *out, const xs_field *field) {
  if (out->level->list != field) {
    char *p = print_plain_key(out, field->name->local, false);
    return p ? p + strlen("[") : NULL;
  }
  if (XS_UNLIKELY(out->p >= out->limit)) return NULL;
  memcpy(out->p, ", ", strlen(", "));
  return out->p + strlen(", ");
}

XS_INLINE void commit_field(plain_printer *out, const xs_field *field, char *end) {
  out->p = end;
  xs_json_count_member(out->level);
  if (field->array) out->level->list = field;
}

XS_INLINE field_outcome print_own_value(plain_printer *out, const xs_simple *type, const char *place) {
  bool has_key = xs_json_value_needs_key(out->level);
  char *p = has_key ? print_plain_key(out, XS_STR("#value"), false) : out->p;
  p = p && p < out->limit ? print_plain_value(p, out->limit, type, place) : NULL;
  if (!p) return FIELD_LEFT;
  out->p = p;
  out->level->has_value = true;
  if (has_key) xs_json_count_member(out->level);
  return FIELD_PRINTED;
}

XS_INLINE field_outcome print_simple_field(plain_printer *out, const xs_field *field, const char *object) {
  if (XS_UNLIKELY(xs_may_name_set(xs_field_handle(field, object)) || (field->nil && object[field->nil - 1])))
    return FIELD_LEFT;
  if (field->has && !object[field->has - 1]) return FIELD_PRINTED;
  const xs_simple *type = field->type->simple;
  const char *place = object + field->offset;
  if (holds_nothing(type, place)) return FIELD_PRINTED;
  if (field->role == XS_FIELD_VALUE) return print_own_value(out, type, place);
  char *p = has_plain_key(field) ? print_plain_key(out, field->name->local, field->role == XS_FIELD_ATTRIBUTE) : NULL;
  if (XS_LIKELY(p)) p = print_plain_value(p, out->limit, type, place);
  if (XS_UNLIKELY(!p)) return FIELD_LEFT;
  commit_field(out, field, p);
  return FIELD_PRINTED;
}

/* The struct of a child that has just its declared name and type; else NULL. */
XS_INLINE const char *plain_struct_in(const xs_field *field, const char *container) {
  const char *place = container + field->offset;
  if (field->nil && container[field->nil - 1]) return NULL;
  if (field->form == XS_FORM_INLINE) return place;
  if (field->form == XS_FORM_POINTER) return *(const char *const *)(const void *)place;
  const xs_any *any = (const xs_any *)(const void *)place;
  bool is_plain = any->id == field->id && any->name && any->private_type == field->type && !any->is_nil &&
                  !any->private_has_origin && xs_declaration_of(*any)->type == field->type;
  return is_plain ? any->private_data : NULL;
}

XS_INLINE field_outcome enter_struct(xs_json *json, plain_printer *out, const xs_field *field, const char *container) {
  const xs_type *type = field->type;
  const char *object = has_plain_key(field) && type->is_complex ? plain_struct_in(field, container) : NULL;
  if (XS_UNLIKELY(!object || !xs_walk_may_enter(&json->walk, type, object) ||
                  json->levels.capacity - json->levels.size < sizeof *out->level))
    return FIELD_LEFT;
  char *p = field->array ? print_before_item(out, field) : print_plain_key(out, field->name->local, false);
  if (XS_UNLIKELY(!p)) return FIELD_LEFT;
  commit_field(out, field, p);
  out->cursor->item += field->array != 0;
  out->cursor->field = (uint32_t)(field - out->cursor->type->fields) + !field->array;
  out->cursor = xs_walk_enter(&json->walk, field, object);
  json->levels.size += sizeof *out->level;
  *++out->level = (xs_json_level){.type = type};
  return FIELD_ENTERED;
}

static field_outcome print_bare_items(plain_printer *out, const xs_field *field, xs_array array) {
  if (!has_plain_key(field) || xs_may_name_set(xs_field_handle(field, out->cursor->object))) return FIELD_LEFT;
  for (size_t *index = &out->cursor->item; *index < array.count; ++*index) {
    const char *place = (const char *)array.items + *index * field->item_size + field->offset;
    char *p = print_before_item(out, field);
    if (p) p = print_plain_value(p, out->limit, field->type->simple, place);
    if (!p) return FIELD_LEFT;
    commit_field(out, field, p);
  }
  out->cursor->item = 0;
  return FIELD_PRINTED;
}

XS_INLINE field_outcome print_array_field(xs_json *json, plain_printer *out, const xs_field *field,
                                          const char *object) {
  xs_array array = *(const xs_array *)(const void *)(object + field->array - 1);
  if (!array.count) return FIELD_PRINTED;
  if (XS_UNLIKELY(field->tagged || field->role != XS_FIELD_ELEMENT || !array.items)) return FIELD_LEFT;
  if (xs_is_bare_array(field)) {
    plain_printer copy = *out; /* so that `out` can stay in registers */
    field_outcome outcome = print_bare_items(&copy, field, array);
    out->p = copy.p;
    return outcome;
  }
  if (out->cursor->item < array.count)
    return enter_struct(json, out, field, (const char *)array.items + out->cursor->item * field->item_size);
  out->cursor->item = 0;
  return FIELD_PRINTED;
}

XS_INLINE field_outcome print_field(xs_json *json, plain_printer *out, const xs_field *field, const char *object) {
  if (XS_UNLIKELY(field->rank)) return FIELD_LEFT;
  if (field->array) return print_array_field(json, out, field, object);
  if (field->extras) return print_simple_field(out, field, object);
  const void *place = object + field->offset;
  if (field->role == XS_FIELD_ANY_ATTRIBUTES) return ((const xs_attributes *)place)->count ? FIELD_LEFT : FIELD_PRINTED;
  if (field->form == XS_FORM_POINTER && !*(const void *const *)place) return FIELD_PRINTED;
  if (field->form == XS_FORM_ANY && !((const xs_any *)place)->private_type) return FIELD_PRINTED;
  return enter_struct(json, out, field, object);
}

/* Goes on in the innermost element, and closes it unless a field stops that. False if the walk must go on. */
XS_INLINE bool print_plain_struct(xs_json *json, plain_printer *out) {
  xs_struct_cursor *cursor = out->cursor;
  if (XS_UNLIKELY(cursor->is_nil || cursor->edited || cursor->way)) return false;
  const xs_field *fields = cursor->type->fields;
  const char *object = cursor->object;
  for (size_t i = cursor->field, count = cursor->type->field_count; i < count; i++) {
    field_outcome outcome = print_field(json, out, &fields[i], object);
    if (outcome == FIELD_PRINTED) continue;
    if (outcome == FIELD_LEFT) cursor->field = (uint32_t)i;
    return outcome == FIELD_ENTERED;
  }
  cursor->field = cursor->type->field_count;
  if (XS_UNLIKELY(out->p >= out->limit)) return false;
  out->p = xs_json_close(out->p, out->level);
  xs_walk_skip(&json->walk);
  json->levels.size -= sizeof *out->level;
  if (!json->levels.size) return false;
  out->cursor--;
  out->level--;
  return true;
}

void xs_json_print_plain(xs_json *json) {
  xs_buffer *buffer = &json->out;
  size_t room = json->on_bytes && buffer->capacity > XS_JSON_PIECE ? XS_JSON_PIECE : buffer->capacity;
  if (room <= VALUE_ROOM) return;
  plain_printer out = {buffer->data + buffer->size, buffer->data + room - VALUE_ROOM, xs_walk_top(&json->walk),
                       xs_json_top(json)};
  while (print_plain_struct(json, &out)) continue;
  buffer->size = (size_t)(out.p - buffer->data);
}
