/* The generic tree, and the casts of xs_any. SPDX-License-Identifier: MIT-0 */
#include "xs_any_type.h"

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

static bool has_expanded_name(const xs_name *name, const char *ns, const char *local) {
  return xs_string_is(name->local, local) && xs_string_is(name->ns, ns ? ns : "");
}

const xs_node *xs_node_child(const xs_node *node, const char *ns, const char *local) {
  for (size_t i = 0; node && i < node->content.count; i++) {
    const xs_node_item *item = &node->content.items[i];
    if (item->id == XS_ID_ANY && xs_as_node(item->any) && has_expanded_name(item->any.name, ns, local))
      return xs_as_node(item->any);
  }
  return NULL;
}

xs_string xs_node_attribute(const xs_node *node, const char *ns, const char *local) {
  for (size_t i = 0; node && i < node->attributes.count; i++)
    if (has_expanded_name(node->attributes.items[i].name, ns, local)) return node->attributes.items[i].value.text;
  return (xs_string){0};
}

xs_string xs_node_text(const xs_node *node) {
  if (!node) return (xs_string){0};
  return node->content.count && node->content.items->id == XS_ID_TEXT ? node->content.items->text : XS_STR("");
}
