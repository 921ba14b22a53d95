/* Typed values as JSON. SPDX-License-Identifier: MIT-0 */
#include "xs_json.h"

#include "xs_parser.h"
#include "xs_rounding.h"
#include "xs_spell.h"
#include "xs_store.h"
#include "xs_walk.h"

/* Among more attributes than this, one in a namespace gets it in its key without a search for a clash. */
enum { MOST_COMPARED = 64 };

/* An open element. Its brace is written only when it is known to need one. */
typedef struct level {
  const xs_type *type;
  bool has_brace, has_value, in_items;
  const xs_field *list; /* whose "[" is open; any, if that is "#items" */
} level;

typedef struct writer {
  FILE *out;
  xs_heap heap;
  xs_buffer levels, text;
  bool failed;
} writer;

void xs_json_escape(FILE *out, xs_string text) {
  size_t start = 0;
  for (size_t i = 0; i < text.size; i++) {
    unsigned char c = (unsigned char)text.data[i];
    if (c >= ' ' && c != '"' && c != '\\' && c != 0x7F) continue;
    fwrite(text.data + start, 1, i - start, out);
    start = i + 1;
    if (c == '"' || c == '\\')
      fprintf(out, "\\%c", c);
    else if (c == '\n')
      fputs("\\n", out);
    else if (c == '\t')
      fputs("\\t", out);
    else if (c == '\r')
      fputs("\\r", out);
    else
      fprintf(out, "\\u%04x", c);
  }
  if (start < text.size) fwrite(text.data + start, 1, text.size - start, out);
}

void xs_json_escape_name(FILE *out, const xs_name *name) {
  if (name->ns.size) {
    fputc('{', out);
    xs_json_escape(out, name->ns);
    fputc('}', out);
  }
  xs_json_escape(out, name->local);
}

static void write_string(FILE *out, xs_string text) {
  fputc('"', out);
  xs_json_escape(out, text);
  fputc('"', out);
}

static xs_string without_padding(xs_string decimal) {
  if (!memchr(decimal.data, '.', decimal.size)) return decimal;
  while (decimal.data[decimal.size - 1] == '0') decimal.size--;
  decimal.size -= decimal.data[decimal.size - 1] == '.';
  return decimal;
}

static bool is_bare(const xs_value *value) {
  if (value->kind == XS_FLOAT || value->kind == XS_DOUBLE)
    return xs_bits_are_finite(xs_format_of_value(value), xs_bits_of_value(value));
  return value->kind >= XS_BOOLEAN && value->kind <= XS_DECIMAL;
}

static void write_atom(writer *json, const xs_value *value) {
  if (value->kind == XS_QNAME || value->kind == XS_NOTATION) {
    fputc('"', json->out);
    xs_json_escape_name(json->out, &value->name);
    fputc('"', json->out);
    return;
  }
  xs_string text = xs_spell(&json->heap, &json->text, value);
  json->failed |= !text.data;
  if (text.data && value->kind == XS_DECIMAL) text = without_padding(text);
  if (text.data && is_bare(value))
    fwrite(text.data, 1, text.size, json->out);
  else
    write_string(json->out, text);
}

static void write_field_value(writer *json, const xs_field_value *content) {
  if (content->value.kind != XS_LIST) {
    write_atom(json, &content->value);
    return;
  }
  fputc('[', json->out);
  for (size_t i = 0; i < content->value.list.count; i++) {
    xs_value item = xs_list_item(content, i);
    if (i) fputs(", ", json->out);
    write_atom(json, &item);
  }
  fputc(']', json->out);
}

static void close_list(writer *json, level *top) {
  if (top->list) fputc(']', json->out);
  top->list = NULL;
}

static void begin_member(writer *json, level *top) {
  close_list(json, top);
  fputs(top->has_brace ? ", " : "{", json->out);
  top->has_brace = true;
}

static void write_key(FILE *out, const char *mark, const xs_name *name, bool qualified) {
  fprintf(out, "\"%s", mark);
  if (qualified)
    xs_json_escape_name(out, name);
  else
    xs_json_escape(out, name->local);
  fputs("\": ", out);
}

static bool attribute_clashes(const xs_part *part) {
  if (part->field->role == XS_FIELD_ATTRIBUTE) return part->field->qualified;
  if (!part->name->ns.size || part->siblings.count > MOST_COMPARED) return true;
  for (size_t i = 0; i < part->siblings.count; i++)
    if (part->siblings.items[i].name != part->name && xs_same(part->siblings.items[i].name->local, part->name->local))
      return true;
  return false;
}

static bool declares_attribute(const xs_type *type, xs_string local) {
  for (uint32_t i = 0; i < type->attribute_count; i++)
    if (xs_same(type->attributes[i].name.local, local)) return true;
  return false;
}

static void write_attribute(writer *json, level *top, const xs_part *part) {
  bool wild = part->field->role == XS_FIELD_ANY_ATTRIBUTES;
  begin_member(json, top);
  write_key(json->out, "@", part->name,
            attribute_clashes(part) || (wild && declares_attribute(top->type, part->name->local)));
  write_field_value(json, &part->content);
}

static bool element_clashes(const level *top, const xs_part *part) {
  if (part->field->id != XS_ID_ANY) return part->field->qualified;
  for (const xs_state *state = top->type->states; state < XS_END_OF(top->type->states, top->type->state_count);
       state++) {
    for (uint32_t i = 0; i < state->candidate_count; i++) {
      const xs_name *other = &state->candidates[i].element->name;
      if (xs_same(other->local, part->name->local) && !xs_same(other->ns, part->name->ns)) return true;
    }
  }
  return false;
}

static void begin_item(writer *json, level *top, const xs_field *field) {
  if (top->list && top->list->in_order) {
    fputs(", ", json->out);
    return;
  }
  begin_member(json, top);
  fputs("\"#items\": [", json->out);
  top->list = field;
}

static void begin_child(writer *json, level *top, const xs_part *part) {
  if (part->field->in_order) {
    begin_item(json, top, part->field);
    fputc('{', json->out);
  } else if (top->list == part->field) {
    fputs(", ", json->out);
    return;
  } else {
    begin_member(json, top);
  }
  write_key(json->out, "", part->name, element_clashes(top, part));
  if (part->field->in_order || !part->field->array) return;
  fputc('[', json->out);
  top->list = part->field;
}

static void open_object(writer *json, level *top, const xs_part *part) {
  if (top) {
    begin_child(json, top, part);
  } else {
    fputc('{', json->out);
    write_key(json->out, "", part->name, false);
  }
  level *opened = xs_buffer_push(&json->heap, &json->levels, sizeof *opened);
  json->failed |= !opened;
  if (!opened) return;
  *opened = (level){.type = part->type, .in_items = !part->field || part->field->in_order};
  if (!part->type_named) return;
  begin_member(json, opened);
  fputs("\"#type\": ", json->out);
  write_string(json->out, part->type->name.local);
}

static void begin_value(writer *json, level *top, bool needs_brace) {
  top->has_value = true;
  if (!top->has_brace && !needs_brace) return;
  begin_member(json, top);
  fputs("\"#value\": ", json->out);
}

static void close_object(writer *json, level *top, const xs_part *part) {
  if (part->is_nil) {
    begin_value(json, top, false);
    fputs("null", json->out);
  }
  close_list(json, top);
  if (top->has_brace)
    fputc('}', json->out);
  else if (!top->has_value)
    fputs("{}", json->out);
  if (top->in_items) fputc('}', json->out);
  json->levels.size -= sizeof *top;
}

static level *top_level(const writer *json) {
  return json->levels.size ? &XS_ITEMS(level, json->levels)[XS_ITEM_COUNT(level, json->levels) - 1] : NULL;
}

static void write_value(writer *json, level *top, const xs_part *part) {
  begin_value(json, top, top->type->attribute_count || top->type->attribute_wildcard);
  write_field_value(json, &part->content);
}

static void print_leaf(writer *json, level *top, const xs_part *part) {
  open_object(json, top, part);
  if (json->failed) return;
  if (!part->is_nil) write_value(json, top_level(json), part);
  close_object(json, top_level(json), part);
}

static void print_part(writer *json, level *top, const xs_part *part) {
  switch (part->kind) {
    case XS_PART_ATTRIBUTE: write_attribute(json, top, part); break;
    case XS_PART_VALUE: write_value(json, top, part); break;
    case XS_PART_LEAF: print_leaf(json, top, part); break;
    case XS_PART_TEXT:
      begin_item(json, top, part->field);
      write_string(json->out, part->text);
      break;
    case XS_PART_START: open_object(json, top, part); break;
    default: close_object(json, top, part); break;
  }
}

bool xs_json_write(FILE *out, const xs_parser *parser, xs_any element) {
  writer json = {.out = out};
  xs_walk walk = xs_walk_from(element, xs_results_of(parser), &json.heap);
  xs_part part;
  if (xs_walk_next(&walk, &part))
    (part.kind == XS_PART_LEAF ? print_leaf : open_object)(&json, NULL, &part);
  else
    fputs("null", out);
  while (!json.failed && json.levels.size && xs_walk_next(&walk, &part)) print_part(&json, top_level(&json), &part);
  fputc('\n', out);
  xs_walk_free(&walk);
  xs_buffer_free(&json.heap, &json.levels);
  xs_buffer_free(&json.heap, &json.text);
  return !json.failed && !walk.failed;
}
