/* The table loop's start tags of undeclared elements, which are all that --any has. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"
#include "xs_fast.h"
#include "xs_table_values.h"

/* An ASCII name without a colon; empty if there is none, or it is longer than one run. */
XS_INLINE xs_string scan_name(const char *p) {
  size_t size = xs_run_of_name(p);
  return (xs_string){p, *p >= 'A' && size < XS_RUN ? size : 0};
}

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
    xs_string name = scan_name(next);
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

const char *xs_open_node(xs_parser *parser, xs_frame *frame, const char *p) {
  const xs_state *states = frame->type->states, *state = &states[frame->state];
  uint32_t target = state->edges->target;
  xs_string local = scan_name(p + 1), prefix = {p, 0};
  if (*xs_end(local) == ':' && local.size) {
    prefix = local;
    local = scan_name(xs_end(local) + 1);
  }
  xs_frame *child = frame->child;
  if (!local.size || xs_end(local) >= parser->limit ||
      (target == frame->state ? frame->count >= state->run.max : frame->count < state->run.min))
    return NULL;
  uint32_t index = xs_use_binding(&parser->heap, &parser->namespaces, prefix);
  if (index == XS_UNBOUND) return NULL;
  const xs_binding *binding = xs_binding_at(&parser->namespaces, index);
  const xs_type *type = type_of(parser->schema, states[target].wildcard, binding->ns, local);
  const char *next = *xs_end(local) == '>' ? xs_end(local) : read_attributes(parser, xs_end(local));
  if (!type || !next || (*next == '/' && next[1] != '>') || !xs_buffer_reserve(&parser->heap, &child->name, XS_RUN))
    return NULL;

  memcpy(child->name.data, local.data, XS_RUN);
  child->undeclared.name = (xs_name){binding->uri, {child->name.data, local.size}};
  child->undeclared.ns = binding->ns;
  child->undeclared.type = type;
  xs_save(frame, target, target == frame->state ? frame->count + 1 : 1);
  xs_enter(child, &child->undeclared, type, &(xs_prefix){.binding = index}, 0, NULL);
  parser->frame = child;
  if (parser->builds && xs_build_start(parser, &states[target], false) && parser->attributes.size)
    xs_build_attributes(parser);
  if (parser->emits) xs_start_event(parser, frame, child->element);
  parser->attributes.size = 0;
  return next + (*next == '>');
}
