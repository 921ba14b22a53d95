/* The table loop's start tags of undeclared elements, which are all that --any has. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"
#include "xs_fast.h"
#include "xs_table_steps.h"
#include "xs_table_tags.h"

static bool is_new(const xs_reader *reader, size_t count, xs_string name) {
  for (size_t i = 0; i < count; i++)
    if (xs_same(reader->attribute_names[i].local, name)) return false;
  return name.size && count < XS_FEW_ATTRIBUTES && !xs_same(name, XS_STR("xmlns"));
}

/* Unqualified attributes, as strings. Returns where the ">" or "/" is, or NULL. */
static const char *read_attributes(xs_reader *reader, const char *p) {
  static const xs_simple text = {.kind = XS_STRING};
  xs_attribute *attributes = XS_ITEMS(xs_attribute, reader->validator.attributes);
  for (size_t count = 0;; count++) {
    const char *next = xs_tag_space(reader, p);
    if (!next || xs_ends_tag(next)) return next;
    xs_string name = xs_scan_name(next);
    const char *start = next != p && is_new(reader, count, name) ? xs_past_equals(reader, xs_end(name)) : NULL;
    if (!start) return NULL;
    reader->attribute_names[count] = (xs_name){XS_TEXT(""), name};
    reader->validator.attributes.size += sizeof *attributes;
    attributes[count].id = 0;
    attributes[count].name = &reader->attribute_names[count];
    xs_value *value = &attributes[count].value;
    p = xs_scan_plain(start, start[-1]);
    value->string = xs_span(start, p);
    xs_describe(reader, value, XS_STRING, 0, value->string);
    if (*p != start[-1]) p = xs_direct_value(reader, &text, start, start[-1], value);
    if (!p || !xs_has_room(reader, ++p)) return NULL;
  }
}

/* The type that the wildcard gives the element, unless that or one of its attributes may have a declaration. */
static const xs_type *type_of(const xs_schema *schema, const xs_wildcard *wildcard, uint32_t ns, xs_string local) {
  if (!xs_wildcard_allows(wildcard, ns, local)) return NULL;
  if (wildcard->process == XS_SKIP) return &xs_untyped;
  bool has_unqualified = schema->global_attribute_count && schema->global_attributes->ns == XS_NO_NAMESPACE;
  return wildcard->process == XS_LAX && !has_unqualified && !xs_find_global_element(schema, ns, local) ? &xs_any_type
                                                                                                       : NULL;
}

/* A start tag that has been read, but not yet taken. */
typedef struct node_tag {
  xs_string written, local;
  uint32_t binding;
  const xs_binding *bound;
  const xs_type *type;
  const char *end; /* its ">" or "/>" */
} node_tag;

XS_INLINE bool read_tag(xs_reader *reader, const xs_wildcard *wildcard, const char *p, node_tag *tag) {
  xs_validator *validator = &reader->validator;
  xs_namespaces *namespaces = &validator->namespaces;
  xs_qname name = xs_scan_qname(reader, p + 1);
  if (!name.local.size) return false;
  xs_string prefix = xs_prefix_of(name);
  tag->written = name.text;
  tag->local = name.local;
  tag->end = *xs_end(tag->local) == '>' ? xs_end(tag->local) : read_attributes(reader, xs_end(tag->local));
  if (!tag->end || (*tag->end != '>' && tag->end[1] != '>')) return false;

  /* Only now is it sure that the tag declares no prefix of its own. */
  tag->binding =
      validator->frame->binding; /* most often the parent's, unless that stands for a worker's guessed parent */
  if (validator->frame == reader->guessed_parent || !xs_same(xs_binding_at(namespaces, tag->binding)->prefix, prefix))
    tag->binding = xs_use_binding(validator->heap, namespaces, prefix);
  if (tag->binding == XS_UNBOUND) return false;
  tag->bound = xs_binding_at(namespaces, tag->binding);
  tag->type = validator->frame->type == &xs_untyped ? &xs_untyped
                                                    : type_of(validator->schema, wildcard, tag->bound->ns, tag->local);
  return tag->type != NULL;
}

/* Without structs, an element of plain text or of nothing needs no frame. Returns its end, or NULL if it is other. */
XS_INLINE const char *take_node_leaf(xs_reader *reader, xs_frame *frame, const node_tag *tag) {
  xs_validator *validator = &reader->validator;
  xs_string text = {tag->end + 1, 0};
  const char *end = tag->end + strlen("/>");
  if (*tag->end == '>') {
    text = xs_span(text.data, xs_scan_plain(text.data, '<'));
    const char *name = xs_end(text) + strlen("</");
    end = name + tag->written.size + 1;
    if (end > validator->xml.end || !xs_at(xs_end(text), XS_STR("</")) || !xs_at(name, tag->written) || end[-1] != '>')
      return NULL;
  }
  if (!validator->emits) return end;
  xs_element *element = &frame->child->undeclared;
  element->name = (xs_name){tag->bound->uri, tag->local};
  validator->event.text = text;
  validator->event.value.kind = XS_NO_VALUE;
  xs_leaf_events(reader, frame, element);
  return end;
}

static const char *open_node(xs_reader *reader, xs_frame *frame, const xs_state *particle, node_tag tag) {
  xs_validator *validator = &reader->validator;
  xs_frame *child = frame->child;
  memcpy(child->name.data, tag.local.data, XS_SCAN_SIZE);
  child->undeclared.name = (xs_name){tag.bound->uri, {child->name.data, tag.local.size}};
  child->undeclared.ns = tag.bound->ns;
  child->undeclared.type = tag.type;
  xs_enter(child, &child->undeclared, tag.type, &(xs_prefix){.binding = tag.binding}, 0, NULL);
  validator->frame = child;
  if (validator->builds && xs_build_start(validator, particle, false) && validator->attributes.size)
    xs_build_attributes(validator);
  if (validator->emits) xs_start_event(reader, frame, child->element);
  if (*tag.end == '>') return tag.end + 1;
  validator->frame = frame;
  return tag.end + strlen("/>");
}

XS_INLINE const char *take_node(xs_reader *reader, xs_frame *frame, uint32_t target, const char *p) {
  xs_validator *validator = &reader->validator;
  const xs_state *particle = &frame->type->states[target];
  node_tag tag;
  if (!read_tag(reader, particle->wildcard, p, &tag) ||
      !xs_buffer_reserve(validator->heap, &frame->child->name, XS_SCAN_SIZE))
    return NULL;
  xs_count_children(frame, target, 1);
  p = validator->builds ? NULL : take_node_leaf(reader, frame, &tag);
  if (!p) p = open_node(reader, frame, particle, tag);
  validator->attributes.size = 0;
  return p;
}

const char *xs_take_node(xs_reader *reader, xs_frame *frame, uint32_t target, const char *p) {
  p = take_node(reader, frame, target, p);
  return reader->validator.error.code ? NULL : p;
}

/* Between tags there is mostly a line feed and spaces, which are text too. */
XS_INLINE bool take_node_text(xs_reader *reader, xs_frame *frame, const char **p) {
  xs_validator *validator = &reader->validator;
  const char *tag = *p;
  if (!xs_has_room(reader, tag)) return false;
  if (*tag == '<') return true;
  if (validator->builds || *tag != '\n') return xs_next_mixed_tag(reader, frame, p);
  tag += 1 + xs_leading_range(tag + 1, ' ', ' ');
  if (*tag != '<' || tag[1] == '!' || tag[1] == '?' || tag >= reader->limit) return xs_next_mixed_tag(reader, frame, p);
  xs_string text = xs_span(*p, tag);
  *p = tag;
  if (!validator->emits) return true;
  xs_set_event_element(validator, frame->element, frame->parent);
  return xs_emit_text(validator, text);
}

bool xs_take_nodes(xs_reader *reader, const char **at) {
  xs_validator *validator = &reader->validator;
  const char *p = *at, *next = p;
  while (next && !validator->error.code) {
    xs_frame *frame = validator->frame;
    p = next;
    next = NULL;
    if (!xs_child_frame(validator, frame) || !take_node_text(reader, frame, &p)) break;
    if (p[1] != '/') {
      next = take_node(reader, frame, 1, p);
      continue;
    }
    *at = p;
    return true;
  }
  *at = next ? next : p;
  return false;
}
