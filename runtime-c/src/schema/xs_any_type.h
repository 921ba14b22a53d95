/* The two types whose struct is a node. SPDX-License-Identifier: MIT-0 */
#ifndef XS_ANY_TYPE_H
#define XS_ANY_TYPE_H

#include "xs_tables.h"

struct xs_node {
  xs_name name;
  xs_attributes attributes;
  xs_node_items content;
  xs_extras extras;
};

XS_INLINE bool xs_is_node_type(const xs_type *type) { return type == &xs_any_type || type == &xs_untyped; }

#endif
