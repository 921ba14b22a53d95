/* The table loop's start tags of undeclared elements, which are all that --any has. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"
#include "xs_fast.h"
#include "xs_table_steps.h"
#include "xs_table_tags.h"

static bool is_new(const xs_parser *parser, size_t count, xs_string name) {
  for (size_t i = 0; i < count; i++)
    if (xs_same(parser->attribute_names[i].local, name)) return false;
  return name.size && count < XS_FEW_ATTRIBUTES && !xs_same(name, XS_STR("xmlns"));
}

/* Unqualified attributes, as strings. Returns where the ">" or "/" is, or NULL. */
static const char *read_attributes(xs_parser *parser, const char *p) {
  static const xs_simple text = {.kind = XS_STRING};
  xs_attribute *attributes = XS_ITEMS(xs_attribute, parser->attributes);
  const char *next = NULL;
  for (size_t count = 0; (next = xs_tag_space(parser, p)) != NULL && *next != '>' && *next != '/'; count++) {
    xs_string name = xs_scan_name(next);
    const char *start = next != p && is_new(parser, count, name) ? xs_past_equals(parser, xs_end(name)) : NULL;
    if (!start) return NULL;
    parser->attribute_names[count] = (xs_name){XS_TEXT(""), name};
    parser->attributes.size += sizeof *attributes;
    attributes[count].id = 0;
    attributes[count].name = &parser->attribute_names[count];
    xs_value *value = &attributes[count].value;
    p = xs_scan_plain(start, start[-1]);
    value->string = xs_span(start, p);
    xs_describe(parser, value, XS_STRING, 0, value->string);
    if (*p != start[-1] && !(p = xs_direct_value(parser, &text, start, start[-1], value))) return NULL;
    if (!xs_has_room(parser, ++p)) return NULL;
  }
  return next;
}

/* The type that the wildcard gives the element, unless that or one of its attributes may have a declaration. */
static const xs_type *type_of(const xs_schema *schema, const xs_wildcard *wildcard, uint32_t ns, xs_string local) {
  if (!xs_wildcard_allows(wildcard, ns)) return NULL;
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

XS_INLINE bool read_tag(xs_parser *parser, const xs_wildcard *wildcard, const char *p, node_tag *tag) {
  xs_namespaces *namespaces = &parser->namespaces;
  xs_qname name = xs_scan_qname(parser, p + 1);
  if (!name.local.size) return false;
  xs_string prefix = xs_prefix_of(name);
  tag->written = name.text;
  tag->local = name.local;
  tag->end = *xs_end(tag->local) == '>' ? xs_end(tag->local) : read_attributes(parser, xs_end(tag->local));
  if (!tag->end || (*tag->end != '>' && tag->end[1] != '>')) return false;

  /* Only now is it sure that the tag declares no prefix of its own. */
  tag->binding = parser->frame->binding; /* most often the parent's, unless that stands for a split's floor */
  if (parser->frame == parser->floor || !xs_same(xs_binding_at(namespaces, tag->binding)->prefix, prefix))
    tag->binding = xs_use_binding(&parser->heap, namespaces, prefix);
  if (tag->binding == XS_UNBOUND) return false;
  tag->bound = xs_binding_at(namespaces, tag->binding);
  tag->type =
      parser->frame->type == &xs_untyped ? &xs_untyped : type_of(parser->schema, wildcard, tag->bound->ns, tag->local);
  return tag->type != NULL;
}

/* Without structs, an element of plain text or of nothing needs no frame. Returns its end, or NULL if it is other. */
XS_INLINE const char *take_leaf(xs_parser *parser, xs_frame *frame, const node_tag *tag) {
  xs_string text = {tag->end + 1, 0};
  const char *end = tag->end + strlen("/>");
  if (*tag->end == '>') {
    text = xs_span(text.data, xs_scan_plain(text.data, '<'));
    const char *name = xs_end(text) + strlen("</");
    end = name + tag->written.size + 1;
    if (end > parser->reader.end || !xs_at(xs_end(text), XS_STR("</")) || !xs_at(name, tag->written) || end[-1] != '>')
      return NULL;
  }
  if (!parser->emits) return end;
  xs_element *element = &frame->child->undeclared;
  element->name = (xs_name){tag->bound->uri, tag->local};
  parser->event.text = text;
  parser->event.value.kind = XS_NO_VALUE;
  xs_leaf_events(parser, frame, element);
  return end;
}

static const char *open_node(xs_parser *parser, xs_frame *frame, const xs_state *particle, node_tag tag) {
  xs_frame *child = frame->child;
  memcpy(child->name.data, tag.local.data, XS_RUN);
  child->undeclared.name = (xs_name){tag.bound->uri, {child->name.data, tag.local.size}};
  child->undeclared.ns = tag.bound->ns;
  child->undeclared.type = tag.type;
  xs_enter(child, &child->undeclared, tag.type, &(xs_prefix){.binding = tag.binding}, 0, NULL);
  parser->frame = child;
  if (parser->builds && xs_build_start(parser, particle, false) && parser->attributes.size) xs_build_attributes(parser);
  if (parser->emits) xs_start_event(parser, frame, child->element);
  if (*tag.end == '>') return tag.end + 1;
  parser->frame = frame;
  return tag.end + strlen("/>");
}

XS_INLINE const char *take_node(xs_parser *parser, xs_frame *frame, uint32_t target, const char *p) {
  const xs_state *particle = &frame->type->states[target];
  node_tag tag;
  if (!read_tag(parser, particle->wildcard, p, &tag) || !xs_buffer_reserve(&parser->heap, &frame->child->name, XS_RUN))
    return NULL;
  xs_count_child(frame, target);
  if (parser->builds || !(p = take_leaf(parser, frame, &tag))) p = open_node(parser, frame, particle, tag);
  parser->attributes.size = 0;
  return p;
}

const char *xs_take_node(xs_parser *parser, xs_frame *frame, uint32_t target, const char *p) {
  p = take_node(parser, frame, target, p);
  return parser->error.code ? NULL : p;
}

/* Between tags there is mostly a line feed and spaces, which are text too. */
XS_INLINE bool take_text(xs_parser *parser, xs_frame *frame, const char **p) {
  const char *tag = *p;
  if (!xs_has_room(parser, tag)) return false;
  if (*tag == '<') return true;
  if (parser->builds || *tag != '\n') return xs_next_mixed_tag(parser, frame, p);
  tag += 1 + xs_run_of_range(tag + 1, ' ', ' ');
  if (*tag != '<' || tag[1] == '!' || tag[1] == '?' || tag >= parser->limit) return xs_next_mixed_tag(parser, frame, p);
  xs_string text = xs_span(*p, tag);
  *p = tag;
  if (!parser->emits) return true;
  xs_aim_events(parser, frame->element, frame->parent);
  return xs_emit_text(parser, text);
}

bool xs_take_nodes(xs_parser *parser, const char **at) {
  const char *p = *at, *next = p;
  while (next && !parser->error.code) {
    xs_frame *frame = parser->frame;
    p = next;
    next = NULL;
    if (!xs_child_frame(parser, frame) || !take_text(parser, frame, &p)) break;
    if (p[1] != '/') {
      next = take_node(parser, frame, 1, p);
      continue;
    }
    *at = p;
    return true;
  }
  *at = next ? next : p;
  return false;
}
