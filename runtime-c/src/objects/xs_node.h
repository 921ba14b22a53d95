/* The struct of elements that have no type of their own. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NODE_H
#define XS_NODE_H

#include "xs_tables.h"

struct xs_node {
  xs_name name;
  xs_attributes attributes;
  xs_node_items content;
};

XS_INLINE bool xs_is_node_type(const xs_type *type) { return type == &xs_any_type || type == &xs_untyped; }

#endif
