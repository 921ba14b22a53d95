/* Writes structs, whole or record by record. SPDX-License-Identifier: MIT-0 */
#include "xs_lookup.h"
#include "xs_writer.h"

xs_any xs_private_any(const xs_schema *schema, xs_id id, uint32_t type, const void *data) {
  const xs_element *element = xs_element_with_id(schema, id);
  return (xs_any){
      .id = id, .name = element ? &element->name : NULL, .private_type = &schema->types[type], .private_data = data};
}

xs_any xs_any_value(const xs_schema *schema, xs_id id, const xs_value *value) {
  const xs_element *element = xs_element_with_id(schema, id);
  if (!element || element->type->is_complex) return (xs_any){.id = id};
  return (xs_any){.id = id, .name = &element->name, .private_type = element->type, .private_data = value};
}

/* A value that a parser gave is spelled anew, unless the type needs its text and it has not been changed. */
XS_INLINE void choose_spelling(xs_field_value *content, const xs_simple *type) {
  xs_value *value = &content->value;
  if (XS_LIKELY(!value->text.data)) return;
  if (type->names && xs_enumerator_name(type, value->enumerator) && xs_same(value->text, value->string))
    value->string = type->names[value->enumerator - 1];
  if (!xs_needs_text(type, value) || !xs_text_is_current(value)) value->text.data = NULL;
}

XS_INLINE bool suit_patterns(xs_writer *writer, const xs_simple *type, xs_value *value) {
  xs_adopt_version(writer, value);
  return XS_LIKELY(!type || !type->pattern_count) || xs_respell(writer, type, value);
}

/* An attribute keeps the text of its extras, or of a wildcard's declaration, whose type is not known here. */
static bool add_attribute(xs_writer *writer, const xs_part *part) {
  bool is_declared = part->field->role == XS_FIELD_ATTRIBUTE;
  xs_out_attribute *attribute = xs_new_attribute(writer, part->name, is_declared);
  if (!attribute) return false;
  attribute->field = part->field;
  attribute->was_left_out = part->was_left_out;
  attribute->content = part->content;
  const xs_value *value = &attribute->content.value;
  if (!is_declared && value->text.data && (xs_is_spelled_plainly(value) || !xs_text_is_current(value)))
    attribute->content.value.text.data = NULL;
  return suit_patterns(writer, attribute->content.type, &attribute->content.value);
}

static bool is_empty(const xs_value *value) {
  if (value->kind == XS_LIST) return !value->list.count;
  return value->kind == XS_HEX_BINARY || value->kind == XS_BASE64_BINARY ? !value->bytes.size
                                                                         : value->kind <= XS_URI && !value->string.size;
}

/* An empty element would be read as its default. */
static bool keep_empty(xs_writer *writer, xs_id id, const xs_simple *type, xs_field_value *content) {
  const xs_element *element = xs_element_with_id(writer->validator->schema, id);
  if (!element || !element->constraint || !element->constraint->text.size) return true;
  if (type->kind != XS_UNION && type->whitespace != XS_COLLAPSE)
    return xs_refuse(writer, "struct", "<%S> is empty, which would be read as its default", element->name.local);
  *content = (xs_field_value){.value = {.kind = XS_STRING, .string = XS_TEXT(" ")}};
  return true;
}

XS_INLINE bool write_simple(xs_writer *writer, xs_start *start, xs_id id, const xs_type *type,
                            xs_field_value *content) {
  if (!type->is_complex) choose_spelling(content, type->simple);
  start->value = content;
  return suit_patterns(writer, content->type ? content->type : type->simple, &content->value) &&
         xs_open_out(writer, start) &&
         (XS_LIKELY(!is_empty(&content->value)) || keep_empty(writer, id, type->simple, content)) &&
         xs_close_out(writer, content);
}

static bool refuse_part(xs_writer *writer, const xs_part *part, const xs_start *start) {
  bool is_attribute = part->field && part->field->role <= XS_FIELD_ANY_ATTRIBUTES;
  bool is_child = !start || !part->field || part->field->role >= XS_FIELD_TEXT;
  if (start && is_child && !xs_open_out(writer, start)) return false;
  writer->element = is_child ? part->name : start->name;
  writer->attribute = is_attribute ? part->name : NULL;
  writer->element_start = writer->out.size;
  writer->element_depth = xs_level_count(writer);
  return xs_refuse(writer, part->rule, "%S %s", part->name ? part->name->local : XS_STR("the element"), part->fault);
}

XS_INLINE xs_start start_of(const xs_part *part) {
  return (xs_start){part->name, part->id > XS_ID_ANY, part->type->content == XS_ELEMENTS, part->tag->namespaces, NULL};
}

static bool next(xs_writer *writer, xs_part *part) { return xs_walk_next(&writer->walk, part) || xs_no_room(writer); }

/* A start tag needs its attributes and its value, so this reads on. It leaves in `part` the first that it has not used,
   or else the element's end, with `*is_closed` set. */
static bool write_complex(xs_writer *writer, xs_part *part, bool *is_closed) {
  xs_start start = start_of(part);
  const xs_type *type = part->type;
  const char *object = part->object;
  xs_id id = part->id;
  uint32_t written = part->written;
  if (!next(writer, part)) return false;
  bool has_instance_attributes = writer->attributes.size; /* which a type may also declare as its own */
  while (part->kind == XS_PART_ATTRIBUTE) {
    bool is_there = XS_UNLIKELY(has_instance_attributes) && part->field->role == XS_FIELD_ATTRIBUTE &&
                    xs_find_out_attribute(writer, part->name);
    if (!(is_there || add_attribute(writer, part)) || !next(writer, part)) return false;
  }
  if (type->has_defaults) xs_settle_defaults(writer, type, object, written);
  if (part->kind == XS_PART_FAULT) return refuse_part(writer, part, &start);
  *is_closed = part->kind == XS_PART_VALUE;
  if (*is_closed) return write_simple(writer, &start, id, type, &part->content) && next(writer, part);
  if (part->kind == XS_PART_END && type->content == XS_SIMPLE && !part->is_nil) {
    part->fault = "has no value";
    part->rule = "struct";
    part->field = &type->fields[type->value_slot - 1];
    return refuse_part(writer, part, &start);
  }
  return xs_open_out(writer, &start);
}

XS_INLINE bool write_leaf(xs_writer *writer, xs_part *part) {
  xs_start start = start_of(part);
  if (XS_UNLIKELY(part->is_nil)) return xs_open_out(writer, &start) && xs_close_out(writer, NULL);
  return write_simple(writer, &start, part->id, part->type, &part->content);
}

XS_INLINE bool write_part(xs_writer *writer, xs_part *part) {
  while (part->kind == XS_PART_START || part->kind == XS_PART_LEAF) {
    bool is_closed = false;
    if (XS_UNLIKELY(writer->spellings.blocks)) xs_arena_clear(&writer->spellings);
    if (writer->encoder->whole && writer->encoder->whole(writer, part)) return xs_flush_if_full(writer);
    if (XS_UNLIKELY(part->type_named || part->is_nil || part->tag->instance.count) &&
        !xs_add_instance_attributes(writer, part))
      return false;
    if (part->kind == XS_PART_LEAF) return write_leaf(writer, part);
    if (!write_complex(writer, part, &is_closed)) return false;
    if (is_closed) return true;
  }
  switch (part->kind) {
    case XS_PART_END: return xs_close_out(writer, NULL);
    case XS_PART_TEXT: return writer->encoder->text(writer, part->text) && xs_flush_if_full(writer);
    case XS_PART_ARRAY: return writer->encoder->array(writer, part->name, &part->content);
    case XS_PART_FAULT: return refuse_part(writer, part, NULL);
    default: return true;
  }
}

static bool has_lost_string(const xs_walk *walk) {
  const xs_origin *origin = walk->has_root && walk->root.private_data ? xs_origin_of(walk->root) : NULL;
  return (origin && origin->document && origin->document->has_lost_string) ||
         (walk->sources[1] && walk->sources[1]->has_lost_string);
}

/* Leaves out the rest of the element that has a fault. `outer_levels` are open in the output, but not in the walk. */
static XS_COLD bool skip_faulty_element(xs_writer *writer, size_t outer_levels) {
  xs_walk *walk = &writer->walk;
  size_t base_depth = outer_levels + walk->base_size / sizeof(xs_struct_cursor);
  if (!xs_skip_fault(writer, base_depth + (walk->pause != 0))) return false;
  walk->stack.size = (xs_level_count(writer) - outer_levels) * sizeof(xs_struct_cursor);
  return true;
}

/* Walks on to the end of the element, or to the pause if one is asked for. */
static bool write_parts(xs_writer *writer, xs_id pause) {
  xs_walk *walk = &writer->walk;
  xs_part part = {0};
  size_t flush_size = writer->flush_size;
  size_t outer_levels = xs_level_count(writer) - XS_ITEM_COUNT(xs_struct_cursor, walk->stack);
  if (has_lost_string(walk)) return xs_no_room(writer);
  if (writer->encoder->is_binary)
    writer->flush_size = SIZE_MAX; /* structs that fit in memory can all have their size */
  walk->pause = pause;
  walk->failed = false;
  bool written = true;
  while (written && part.kind != XS_PART_PAUSE && xs_walk_next(walk, &part))
    written = write_part(writer, &part) || skip_faulty_element(writer, outer_levels);
  writer->flush_size = flush_size;
  if (!written || walk->failed) return written && xs_no_room(writer);
  if (pause && part.kind != XS_PART_PAUSE)
    return xs_refuse(writer, "write-order", "the element holds no array of records with this id");
  return !writer->paused.size || (writer->encoder->text(writer, XS_STR("")) && xs_flush(writer));
}

static void aim(xs_writer *writer, xs_any element) {
  xs_walk *walk = &writer->walk;

  walk->base_size = walk->stack.size;
  walk->root = element;
  walk->has_root = true;
  writer->awaits_document = false;
}

const xs_error *xs_write(xs_writer *writer, xs_any element) {
  if (!writer) return &xs_no_parser;
  bool is_sound = xs_enter_call(writer);
  aim(writer, element);
  return xs_leave_call(writer, is_sound && xs_release_text(writer) && write_parts(writer, 0));
}

const xs_error *xs_write_begin(xs_writer *writer, xs_any element, xs_id records) {
  if (!writer) return &xs_no_parser;
  bool is_sound = xs_enter_call(writer);
  aim(writer, element);
  writer->begun++;
  size_t *paused = is_sound ? xs_buffer_push(writer->heap, &writer->paused, sizeof *paused) : NULL;
  if (!paused) return xs_leave_call(writer, is_sound && xs_no_room(writer));
  *paused = writer->walk.base_size;
  return xs_leave_call(writer, xs_release_text(writer) && write_parts(writer, records ? records : UINT32_MAX));
}

const xs_error *xs_write_end(xs_writer *writer) {
  if (!writer) return &xs_no_parser;
  bool is_sound = xs_enter_call(writer);
  writer->awaits_document = false;
  if (!writer->begun) {
    bool has_events = writer->by_events;
    writer->by_events = false;
    return xs_leave_call(
        writer, is_sound && (has_events ? xs_release_text(writer)
                                        : xs_refuse(writer, "write-order", "nothing has begun that could end")));
  }
  writer->begun--;
  if (!is_sound) return xs_leave_call(writer, false);
  writer->paused.size -= sizeof(size_t);
  writer->walk.base_size = XS_ITEMS(size_t, writer->paused)[writer->begun];
  writer->walk.has_root = false;
  return xs_leave_call(writer, xs_release_text(writer) && write_parts(writer, 0));
}
