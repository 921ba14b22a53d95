/* Finds components in the tables by name. Each function returns NULL if there is none. SPDX-License-Identifier: MIT-0
 */
#ifndef XS_LOOKUP_H
#define XS_LOOKUP_H

#include "xs_tables.h"

const xs_candidate *xs_search_candidates(const xs_candidate *candidates, uint32_t count, uint32_t ns, xs_string local);

XS_INLINE const xs_candidate *xs_find_candidate(const xs_state *state, uint32_t ns, xs_string local) {
  if (XS_UNLIKELY(state->candidate_count != 1))
    return xs_search_candidates(state->candidates, state->candidate_count, ns, local);
  const xs_element *element = state->candidates->element;
  return xs_same(element->name.local, local) && element->ns == ns ? state->candidates : NULL;
}

const xs_element *xs_element_with_id(const xs_schema *schema, xs_id id);
const xs_element *xs_find_global_element(const xs_schema *schema, uint32_t ns, xs_string local);
const xs_element *xs_find_declared_child(const xs_type *type, const xs_element *namesake); /* in its bases too */
const xs_attribute_use *xs_find_global_attribute(const xs_schema *schema, uint32_t ns, xs_string local);
const xs_type *xs_find_type(const xs_schema *schema, uint32_t ns, xs_string local);

/* Attributes tend to come in the schema's order, so the search starts at `from`. */
XS_INLINE const xs_attribute_use *xs_find_use(const xs_type *type, uint32_t from, uint32_t ns, xs_string local) {
  for (uint32_t i = from, left = type->attribute_count; left > 0; i++, left--) {
    if (i == type->attribute_count) i = 0;
    if (xs_same(type->attributes[i].name.local, local) && type->attributes[i].ns == ns) return &type->attributes[i];
  }
  return NULL;
}

/* 0 if there is none. */
int xs_find_enumerator(const xs_simple *type, xs_string text);

bool xs_wildcard_excludes(const xs_wildcard *wildcard, uint32_t ns, xs_string local);

XS_INLINE bool xs_wildcard_allows(const xs_wildcard *wildcard, uint32_t ns, xs_string local) {
  if (XS_HAS(XSD11) && XS_UNLIKELY(wildcard->excluded_count) && xs_wildcard_excludes(wildcard, ns, local)) return false;
  for (uint32_t i = 0; i < wildcard->count; i++)
    if (wildcard->namespaces[i] == ns) return !wildcard->negated;
  return wildcard->negated;
}

#endif
