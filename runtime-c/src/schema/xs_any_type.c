/* The two types whose struct is a node. SPDX-License-Identifier: MIT-0 */
#include "xs_any_type.h"

enum { ATTRIBUTES_SLOT, TEXT_SLOT, CHILD_SLOT };

#define CONTENT \
  .tagged = true, .in_order = true, .array = 1 + offsetof(xs_node, content), .item_size = sizeof(xs_node_item)

static const xs_field node_fields[] = {
    {.role = XS_FIELD_ANY_ATTRIBUTES, .offset = offsetof(xs_node, attributes)},
    {.role = XS_FIELD_TEXT, .id = XS_ID_TEXT, CONTENT, .offset = offsetof(xs_node_item, text)},
    {.role = XS_FIELD_ELEMENT, .id = XS_ID_ANY, .form = XS_FORM_ANY, CONTENT, .offset = offsetof(xs_node_item, any)}};

static const xs_wildcard lax_wildcard = {.process = XS_LAX, .negated = true},
                         skip_wildcard = {.process = XS_SKIP, .negated = true};
static const xs_edge to_child = {.target = 1};

#define NODE_STATES(any)                                                                                       \
  {                                                                                                            \
    {.edges = &to_child, .edge_count = 1, .accepting = true}, {                                                \
      .wildcard = &(any), .edges = &to_child, .edge_count = 1, .occurs = {0, XS_UNBOUNDED}, .accepting = true, \
      .slot = CHILD_SLOT                                                                                       \
    }                                                                                                          \
  }

static const xs_state lax_states[] = NODE_STATES(lax_wildcard), skip_states[] = NODE_STATES(skip_wildcard);

#define NODE_TYPE                                                                            \
  .content = XS_MIXED, .is_complex = true, .state_count = 2, .fields = node_fields,          \
  .field_count = XS_COUNT(node_fields), .size = sizeof(xs_node), .text_slot = 1 + TEXT_SLOT, \
  .wildcard_slot = 1 + ATTRIBUTES_SLOT, .extras = offsetof(xs_node, extras)

const xs_type xs_any_type = {.name = {XS_TEXT(XS_XSD_URI), XS_TEXT("anyType")},
                             .ns = XS_XSD_NAMESPACE,
                             .states = lax_states,
                             .attribute_wildcard = &lax_wildcard,
                             NODE_TYPE};
const xs_type xs_untyped = {.states = skip_states, .attribute_wildcard = &skip_wildcard, NODE_TYPE};
