/* The generic tree, its two types, and the casts of xs_any. SPDX-License-Identifier: MIT-0 */
#include "xs_node.h"

#include "xs_parser.h"

enum { ATTRIBUTES_SLOT, TEXT_SLOT, CHILD_SLOT };

#define CONTENT \
  .tagged = true, .in_order = true, .array = 1 + offsetof(xs_node, content), .item_size = sizeof(xs_node_item)

static const xs_field node_fields[] = {
    {.role = XS_FIELD_ANY_ATTRIBUTES, .offset = offsetof(xs_node, attributes)},
    {.role = XS_FIELD_TEXT, .id = XS_ID_TEXT, CONTENT, .offset = offsetof(xs_node_item, text)},
    {.role = XS_FIELD_ELEMENT, .id = XS_ID_ANY, .form = XS_FORM_ANY, CONTENT, .offset = offsetof(xs_node_item, any)}};

static const xs_wildcard lax = {.process = XS_LAX, .negated = true}, skip = {.process = XS_SKIP, .negated = true};
static const xs_edge to_child = {.target = 1};

#define NODE_STATES(any)                                                                                    \
  {                                                                                                         \
    {.edges = &to_child, .edge_count = 1, .accepting = true}, {                                             \
      .wildcard = &(any), .edges = &to_child, .edge_count = 1, .run = {0, XS_UNBOUNDED}, .accepting = true, \
      .slot = CHILD_SLOT                                                                                    \
    }                                                                                                       \
  }

static const xs_state lax_states[] = NODE_STATES(lax), skip_states[] = NODE_STATES(skip);

#define NODE_TYPE                                                                            \
  .content = XS_MIXED, .is_complex = true, .state_count = 2, .fields = node_fields,          \
  .field_count = XS_COUNT(node_fields), .size = sizeof(xs_node), .text_slot = 1 + TEXT_SLOT, \
  .wildcard_slot = 1 + ATTRIBUTES_SLOT

const xs_type xs_any_type = {.name = {XS_TEXT(XS_XSD_URI), XS_TEXT("anyType")},
                             .ns = XS_XSD_NAMESPACE,
                             .states = lax_states,
                             .attribute_wildcard = &lax,
                             NODE_TYPE};
const xs_type xs_untyped = {.states = skip_states, .attribute_wildcard = &skip, NODE_TYPE};

xs_any xs_root(const xs_parser *parser) { return parser ? parser->root : (xs_any){0}; }

const void *xs_private_cast(xs_any element, const xs_schema *schema, uint32_t type) {
  const xs_type *found = element.private_type;
  while (found && found != &schema->types[type]) found = found->embeds_base ? found->base : NULL;
  return found ? element.private_data : NULL;
}

const xs_value *xs_as_value(xs_any element) {
  return element.private_type && !element.private_type->is_complex ? element.private_data : NULL;
}

const xs_node *xs_as_node(xs_any element) {
  return xs_is_node_type(element.private_type) ? element.private_data : NULL;
}

const xs_name *xs_type_name(xs_any element) {
  return element.private_type && element.private_type->name.local.data ? &element.private_type->name : NULL;
}

const xs_name *xs_node_name(const xs_node *node) { return node ? &node->name : NULL; }
xs_attributes xs_node_attributes(const xs_node *node) { return node ? node->attributes : (xs_attributes){0}; }
xs_node_items xs_node_content(const xs_node *node) { return node ? node->content : (xs_node_items){0}; }

static bool is_named(const xs_name *name, const char *ns, const char *local) {
  return xs_string_is(name->local, local) && xs_string_is(name->ns, ns ? ns : "");
}

const xs_node *xs_node_child(const xs_node *node, const char *ns, const char *local) {
  for (size_t i = 0; node && i < node->content.count; i++) {
    const xs_node_item *item = &node->content.items[i];
    if (item->id == XS_ID_ANY && xs_as_node(item->any) && is_named(item->any.name, ns, local))
      return xs_as_node(item->any);
  }
  return NULL;
}

xs_string xs_node_attribute(const xs_node *node, const char *ns, const char *local) {
  for (size_t i = 0; node && i < node->attributes.count; i++)
    if (is_named(node->attributes.items[i].name, ns, local)) return node->attributes.items[i].value.text;
  return (xs_string){0};
}

xs_string xs_node_text(const xs_node *node) {
  if (!node) return (xs_string){0};
  return node->content.count && node->content.items->id == XS_ID_TEXT ? node->content.items->text : XS_STR("");
}
