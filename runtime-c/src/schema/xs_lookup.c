/* Finds components in the tables by name. SPDX-License-Identifier: MIT-0 */
#include "xs_lookup.h"

typedef struct key {
  uint32_t ns;
  xs_string local;
} key;

/* The place of the entry with this key, or `count`. Inlining gives each table a loop of its own. */
XS_INLINE uint32_t search(const void *table, uint32_t count, key (*key_at)(const void *, uint32_t), key wanted) {
  for (uint32_t low = 0, high = count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    key found = key_at(table, middle);
    int order = wanted.ns == found.ns ? xs_table_order(wanted.local, found.local) : (wanted.ns > found.ns) * 2 - 1;
    if (!order) return middle;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return count;
}

static key candidate_key(const void *table, uint32_t i) {
  const xs_element *element = ((const xs_candidate *)table)[i].element;
  return (key){element->ns, element->name.local};
}

static key attribute_key(const void *table, uint32_t i) {
  const xs_attribute_use *attribute = (const xs_attribute_use *)table + i;
  return (key){attribute->ns, attribute->name.local};
}

static key type_key(const void *table, uint32_t i) {
  const xs_type *type = ((const xs_type *const *)table)[i];
  return (key){type->ns, type->name.local};
}

static key enumerator_key(const void *table, uint32_t i) {
  const xs_simple *type = table;
  return (key){0, type->names[type->by_text[i] - 1]};
}

static key exclusion_key(const void *table, uint32_t i) {
  const xs_name_test *name = (const xs_name_test *)table + i;
  return (key){name->ns, name->local};
}

bool xs_wildcard_excludes(const xs_wildcard *wildcard, uint32_t ns, xs_string local) {
  return search(wildcard->excluded, wildcard->excluded_count, exclusion_key, (key){ns, local}) <
         wildcard->excluded_count;
}

const xs_candidate *xs_search_candidates(const xs_candidate *candidates, uint32_t count, uint32_t ns, xs_string local) {
  uint32_t i = search(candidates, count, candidate_key, (key){ns, local});
  return i < count ? &candidates[i] : NULL;
}

const xs_element *xs_element_with_id(const xs_schema *schema, xs_id id) {
  for (uint32_t i = id - (XS_ID_ANY + 1); id > XS_ID_ANY && i < schema->element_count; i++)
    if (schema->elements[i].id == id) return &schema->elements[i];
  return NULL;
}

const xs_element *xs_find_global_element(const xs_schema *schema, uint32_t ns, xs_string local) {
  const xs_candidate *found = xs_search_candidates(schema->global_elements, schema->global_element_count, ns, local);
  return found ? found->element : NULL;
}

const xs_element *xs_find_declared_child(const xs_type *type, const xs_element *namesake) {
  for (; type; type = type->base) {
    for (uint32_t i = 1; i < type->state_count; i++) {
      const xs_candidate *found = xs_find_candidate(&type->states[i], namesake->ns, namesake->name.local);
      if (found) return found->element;
    }
  }
  return NULL;
}

const xs_attribute_use *xs_find_global_attribute(const xs_schema *schema, uint32_t ns, xs_string local) {
  uint32_t i = search(schema->global_attributes, schema->global_attribute_count, attribute_key, (key){ns, local});
  return i < schema->global_attribute_count ? &schema->global_attributes[i] : NULL;
}

const xs_type *xs_find_type(const xs_schema *schema, uint32_t ns, xs_string local) {
  uint32_t i = search((const void *)schema->named_types, schema->named_type_count, type_key, (key){ns, local});
  return i < schema->named_type_count ? schema->named_types[i] : NULL;
}

int xs_find_enumerator(const xs_simple *type, xs_string text) {
  uint32_t i = search(type, type->choice_count, enumerator_key, (key){0, text});
  return i < type->choice_count ? (int)type->by_text[i] : 0;
}

int xs_enumerator_from_text(const xs_simple *type, xs_string text) {
  return text.data ? xs_find_enumerator(type, type->whitespace == XS_COLLAPSE ? xs_trim(text) : text) : 0;
}

const char *xs_enumerator_name(const xs_simple *type, int enumerator) {
  return enumerator > 0 && (uint32_t)enumerator <= type->choice_count ? type->names[enumerator - 1].data : NULL;
}
