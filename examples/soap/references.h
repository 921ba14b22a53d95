/* Follows the hrefs of a parsed message, each in constant time. */
#ifndef REFERENCES_H
#define REFERENCES_H

#include "soap.h"

/* What an element stands for: itself, or the target of its href. NULL if that is missing, has another type or is an
   href again. To the schema an href is only a URI, so the parser has not checked it. */

static inline const soap_Node *resolve_node(const xs_parser *parser, const soap_Node *node) {
  if (node->href.data) node = soap_as_Node(xs_find_id(parser, node->href));
  return node && !node->href.data && node->label ? node : NULL;
}

static inline const soap_String *resolve_string(const xs_parser *parser, const soap_String *string) {
  if (string->href.data) string = soap_as_String(xs_find_id(parser, string->href));
  return string && !string->href.data ? string : NULL;
}

#endif
