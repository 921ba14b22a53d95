/* Structs as JSON. SPDX-License-Identifier: MIT-0 */
#include "xs_json_marks.h"
#include "xs_rounding.h"
#include "xs_spell.h"

/* Among more attributes, one in a namespace gets it in its key without a search for a clash. */
enum { MOST_COMPARED = 64 };

/* Bytes. After a failure they are dropped. */

XS_INLINE char *json_room(xs_json *json, size_t size) {
  if (XS_LIKELY(xs_buffer_reserve(json->heap, &json->out, size))) return json->out.data + json->out.size;
  json->failed = true;
  return NULL;
}

XS_INLINE void put_json(xs_json *json, xs_string text) {
  char *room = json_room(json, text.size);
  if (!room) return;
  json->out.size += text.size;
  xs_copy_bytes(room, text);
}

XS_INLINE void put_json_escaped(xs_json *json, xs_string text) {
  if (XS_UNLIKELY(!xs_json_append_escaped(json->heap, &json->out, text))) json->failed = true;
}

XS_INLINE void put_json_string(xs_json *json, xs_string text) {
  put_json(json, XS_STR("\""));
  put_json_escaped(json, text);
  put_json(json, XS_STR("\""));
}

static void put_json_name(xs_json *json, const xs_name *name, bool qualified) {
  if (qualified && name->ns.size) {
    put_json(json, XS_STR("{"));
    put_json_escaped(json, name->ns);
    put_json(json, XS_STR("}"));
  }
  put_json_escaped(json, name->local);
}

static void hand_over_json(xs_json *json) {
  json->failed = json->failed || !json->on_bytes(json->user, json->out.data, json->out.size);
  json->out.size = 0;
}

/* Values */

xs_string xs_json_trim_decimal(xs_string decimal) {
  if (decimal.data[decimal.size - 1] != '0' || !memchr(decimal.data, '.', decimal.size)) return decimal;
  while (decimal.data[decimal.size - 1] == '0') decimal.size--;
  decimal.size -= decimal.data[decimal.size - 1] == '.';
  return decimal;
}

static bool is_bare_in_json(const xs_value *value) {
  if (value->kind == XS_FLOAT || value->kind == XS_DOUBLE) /* -ffast-math would make isfinite always true */
    return xs_bits_are_finite(xs_format_of_value(value), xs_bits_of_value(value));
  return value->kind >= XS_BOOLEAN && value->kind <= XS_DECIMAL;
}

static void put_json_atom(xs_json *json, const xs_value *value) {
  if (value->kind == XS_STRING || value->kind == XS_URI) {
    put_json_string(json, value->string);
  } else if (value->kind == XS_INTEGER) {
    char *room = json_room(json, XS_USUAL_SPELLING);
    if (room) json->out.size += xs_spell_integer(value->integer, room);
  } else if (value->kind == XS_QNAME || value->kind == XS_NOTATION) {
    put_json(json, XS_STR("\""));
    put_json_name(json, &value->name, true);
    put_json(json, XS_STR("\""));
  } else {
    xs_string text = xs_spell(json->heap, &json->spelling, value);
    json->failed |= !text.data;
    if (text.data && is_bare_in_json(value))
      put_json(json, value->kind == XS_DECIMAL ? xs_json_trim_decimal(text) : text);
    else
      put_json_string(json, text);
  }
}

static void put_json_value(xs_json *json, const xs_field_value *content) {
  if (content->value.kind != XS_LIST) {
    put_json_atom(json, &content->value);
    return;
  }
  put_json(json, XS_STR("["));
  for (size_t i = 0; i < content->value.list.count; i++) {
    xs_value item = xs_list_item(content, i);
    if (i) put_json(json, XS_STR(", "));
    put_json_atom(json, &item);
  }
  put_json(json, XS_STR("]"));
}

/* Keys */

bool xs_json_qualifies_attribute(const xs_type *parent, const xs_part *part) {
  if (part->field->role == XS_FIELD_ATTRIBUTE) return part->field->qualified;
  if (!part->name->ns.size || part->siblings.count > MOST_COMPARED) return true;
  for (size_t i = 0; i < part->siblings.count; i++)
    if (part->siblings.items[i].name != part->name && xs_same(part->siblings.items[i].name->local, part->name->local))
      return true;
  for (uint32_t i = 0; i < parent->attribute_count; i++)
    if (xs_same(parent->attributes[i].name.local, part->name->local)) return true;
  return false;
}

bool xs_json_qualifies_element(const xs_type *parent, const xs_part *part) {
  if (part->field->id != XS_ID_ANY) return part->field->qualified;
  for (const xs_state *state = parent->states; state < XS_END_OF(parent->states, parent->state_count); state++) {
    for (uint32_t i = 0; i < state->candidate_count; i++) {
      const xs_name *other = &state->candidates[i].element->name;
      if (xs_same(other->local, part->name->local) && !xs_same(other->ns, part->name->ns)) return true;
    }
  }
  return false;
}

static void put_json_key(xs_json *json, bool is_attribute, const xs_name *name, bool qualified) {
  put_json(json, is_attribute ? XS_STR("\"@") : XS_STR("\""));
  put_json_name(json, name, qualified);
  put_json(json, XS_STR("\": "));
}

static void begin_json_member(xs_json *json, xs_json_level *top) {
  char *room = json_room(json, XS_JSON_MARKS);
  if (room) json->out.size += (size_t)(xs_json_before_key(room, top) - room);
  xs_json_count_member(top);
}

/* Parts */

static void begin_json_item(xs_json *json, xs_json_level *top, const xs_field *field) {
  if (top->list && top->list->in_order) {
    put_json(json, XS_STR(", "));
    return;
  }
  begin_json_member(json, top);
  put_json(json, XS_STR("\"#items\": ["));
  top->list = field;
}

static void begin_json_child(xs_json *json, xs_json_level *top, const xs_part *part) {
  const xs_field *field = part->field;
  if (field->in_order) {
    begin_json_item(json, top, field);
    put_json(json, XS_STR("{"));
    put_json_key(json, false, part->name, xs_json_qualifies_element(top->type, part));
    return;
  }
  if (top->list == field) {
    put_json(json, XS_STR(", "));
    return;
  }
  begin_json_member(json, top);
  put_json_key(json, false, part->name, xs_json_qualifies_element(top->type, part));
  if (!field->array) return;
  put_json(json, XS_STR("["));
  top->list = field;
}

XS_INLINE void open_json_level(xs_json *json, xs_json_level *level, const xs_part *part) {
  *level = (xs_json_level){.type = part->type, .in_items = part->field && part->field->in_order};
  if (XS_LIKELY(!part->type_named)) return;
  begin_json_member(json, level);
  put_json(json, XS_STR("\"#type\": "));
  put_json_string(json, part->type->name.local);
}

static void begin_json_value(xs_json *json, xs_json_level *top, bool has_key) {
  top->has_value = true;
  if (!has_key) return;
  begin_json_member(json, top);
  put_json(json, XS_STR("\"#value\": "));
}

static void close_json_level(xs_json *json, xs_json_level *top, bool is_nil) {
  if (XS_UNLIKELY(is_nil)) {
    begin_json_value(json, top, top->has_brace);
    put_json(json, XS_STR("null"));
  }
  char *room = json_room(json, XS_JSON_MARKS);
  if (room) json->out.size += (size_t)(xs_json_close(room, top) - room);
}

static void print_json_leaf(xs_json *json, const xs_part *part) {
  xs_json_level level;
  open_json_level(json, &level, part);
  if (!part->is_nil) {
    begin_json_value(json, &level, xs_json_value_needs_key(&level));
    put_json_value(json, &part->content);
  }
  close_json_level(json, &level, part->is_nil);
}

XS_INLINE void print_json_element(xs_json *json, const xs_part *part) {
  if (part->kind == XS_PART_LEAF) {
    print_json_leaf(json, part);
    return;
  }
  xs_json_level *opened = xs_buffer_push(json->heap, &json->levels, sizeof *opened);
  json->failed |= !opened;
  if (opened) open_json_level(json, opened, part);
}

XS_INLINE void print_json_part(xs_json *json, xs_json_level *top, const xs_part *part) {
  switch (part->kind) {
    case XS_PART_ATTRIBUTE:
      begin_json_member(json, top);
      put_json_key(json, true, part->name, xs_json_qualifies_attribute(top->type, part));
      put_json_value(json, &part->content);
      break;
    case XS_PART_VALUE:
      begin_json_value(json, top, xs_json_value_needs_key(top));
      put_json_value(json, &part->content);
      break;
    case XS_PART_TEXT:
      begin_json_item(json, top, part->field);
      put_json_string(json, part->text);
      break;
    case XS_PART_LEAF:
    case XS_PART_START:
      begin_json_child(json, top, part);
      print_json_element(json, part);
      break;
    default:
      close_json_level(json, top, part->is_nil);
      json->levels.size -= sizeof *top;
      break;
  }
}

/* The whole */

static void print_json_content(xs_json *json) {
  xs_part part;
  while (json->levels.size && !json->failed) {
    xs_json_print_plain(json);
    if (!json->levels.size || !xs_walk_next(&json->walk, &part)) return;
    print_json_part(json, xs_json_top(json), &part);
    if (XS_UNLIKELY(json->out.size >= XS_JSON_PIECE / 2) && json->on_bytes) hand_over_json(json);
  }
}

bool xs_json_print(xs_json *json, const xs_document *source, xs_any element, xs_json_form form) {
  xs_walk *walk = &json->walk;
  walk->heap = json->heap;
  walk->sources[0] = source;
  walk->order = XS_ORDER_OF_JSON;
  walk->root = element;
  walk->has_root = true;
  walk->stack.size = json->levels.size = 0;
  walk->failed = json->failed = false;
  xs_part part;
  if (xs_walk_next(walk, &part)) {
    if (form != XS_JSON_CONTENT) {
      put_json(json, XS_STR("{"));
      put_json_key(json, false, part.name, false);
    }
    print_json_element(json, &part);
    print_json_content(json);
    if (form != XS_JSON_CONTENT) put_json(json, XS_STR("}"));
  } else {
    put_json(json, XS_STR("null"));
  }
  if (form == XS_JSON_LINE) put_json(json, XS_STR("\n"));
  json->failed |= walk->failed;
  if (json->on_bytes) hand_over_json(json);
  return !json->failed;
}

void xs_json_free(xs_json *json) {
  xs_buffer_free(json->heap, &json->out);
  xs_buffer_free(json->heap, &json->levels);
  xs_buffer_free(json->heap, &json->spelling);
  if (json->walk.heap) xs_walk_free(&json->walk);
}
