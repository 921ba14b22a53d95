/* Loads elements, attributes and wildcards. SPDX-License-Identifier: MIT-0 */
#include <stdlib.h>

#include "xs_loader.h"

/* The flags that elements and attributes share, and then their own. */
enum { HAS_CONSTRAINT = 1, IS_FIXED = 2 };
enum { IS_REQUIRED = 4, IS_INHERITED = 8, ATTRIBUTE_FLAGS = 16 };
enum {
  IS_NILLABLE = 4,
  IS_ABSTRACT = 8,
  IS_GLOBAL = 16,
  IS_ROOT = 32,
  BLOCKS_EXTENSION = 64,
  BLOCKS_RESTRICTION = 128,
  ELEMENT_FLAGS = 256
};

void xs_load_declarations(xs_loader *loader) {
  size_t longest = 0;
  loader->element_declaration_count = xs_load_count(loader);
  loader->declaration_count = loader->element_declaration_count + xs_load_count(loader);
  loader->declarations = XS_TABLE(loader, loader->declaration_count, xs_loaded_name);
  for (uint32_t i = 0; i < loader->declaration_count; i++) {
    loader->declarations[i] = xs_load_name(loader);
    if (loader->declarations[i].name.local.size > longest) longest = loader->declarations[i].name.local.size;
  }
  xs_demand(loader, longest < UINT32_MAX / 4, "a name is too long");
  loader->schema->window = (uint32_t)XS_WINDOW(longest);
}

static const xs_value *load_constraint(xs_loader *loader, const xs_simple *type, uint32_t flags) {
  xs_demand(loader, flags & HAS_CONSTRAINT || !(flags & IS_FIXED), "a declaration is fixed at no value");
  if (!(flags & HAS_CONSTRAINT)) return NULL;
  xs_value *value = XS_TABLE(loader, 1, xs_value);
  xs_load_constant(loader, type, value);
  return value;
}

/* Elements. Gives whether it is global. */
static bool load_element(xs_loader *loader, xs_element *element, uint32_t declaration) {
  element->name = loader->declarations[declaration].name;
  element->ns = loader->declarations[declaration].ns;
  element->id = xs_id_of_declaration(declaration);
  element->type = xs_load_type_below(loader, loader->type_count)->type;
  uint32_t flags = xs_load_below(loader, ELEMENT_FLAGS);
  element->fixed = flags & IS_FIXED;
  element->nillable = flags & IS_NILLABLE;
  element->is_abstract = flags & IS_ABSTRACT;
  element->is_root = flags & IS_ROOT;
  element->blocked =
      (flags & BLOCKS_EXTENSION ? XS_BY_EXTENSION : 0) | (flags & BLOCKS_RESTRICTION ? XS_BY_RESTRICTION : 0);
  const xs_simple *value_type = element->type->simple ? element->type->simple : &xs_builtin_anySimpleType.simple;
  element->constraint = load_constraint(loader, value_type, flags);
  if (element->constraint) element->canonical = xs_load_optional_text(loader).data;
  element->source = xs_load_optional_text(loader).data;
  xs_load_identities(loader, element);
  element->alternatives = xs_load_test_list(loader, XS_AS_ALTERNATIVES);
  return flags & IS_GLOBAL;
}

static int order_candidates(const void *a, const void *b) {
  const xs_element *first = ((const xs_candidate *)a)->element, *second = ((const xs_candidate *)b)->element;
  return xs_name_order(first->ns, first->name.local, second->ns, second->name.local);
}

void xs_load_elements(xs_loader *loader) {
  xs_schema *schema = loader->schema;
  schema->element_count = xs_load_count(loader);
  loader->key_count = xs_load_count(loader);
  loader->key_widths = XS_SCRATCH(loader, loader->key_count, uint32_t);
  xs_element *elements = XS_TABLE(loader, schema->element_count, xs_element);
  xs_candidate *globals = XS_TABLE(loader, schema->element_count, xs_candidate);
  uint32_t declared = 0;
  for (uint32_t i = 0; i < schema->element_count; i++) {
    uint32_t declaration = xs_load_below(loader, loader->element_declaration_count);
    xs_demand(loader, declaration <= declared, "the elements are not in the order of their declarations");
    if (declaration == declared) declared++;
    if (load_element(loader, &elements[i], declaration)) globals[schema->global_element_count++].element = &elements[i];
  }
  xs_demand(loader, declared == loader->element_declaration_count, "a declaration has no element");
  schema->elements = elements;
  if (!schema->global_element_count) return;
  qsort(globals, schema->global_element_count, sizeof *globals, order_candidates);
  schema->global_elements = globals;
}

/* Attributes */

const xs_loaded_name *xs_load_attribute_declaration(xs_loader *loader, xs_id *id) {
  uint32_t first = loader->element_declaration_count;
  uint32_t index = first + xs_load_below(loader, loader->declaration_count - first);
  *id = xs_id_of_declaration(index);
  return &loader->declarations[index];
}

static void load_attribute(xs_loader *loader, xs_attribute_use *use) {
  const xs_loaded_name *declared = xs_load_attribute_declaration(loader, &use->id);
  use->name = declared->name;
  use->ns = declared->ns;
  use->initial = use->ns == XS_NO_NAMESPACE ? (uint8_t)*use->name.local.data : 0;
  use->type = xs_load_simple_type(loader)->type->simple;
  uint32_t flags = xs_load_below(loader, ATTRIBUTE_FLAGS);
  use->fixed = flags & IS_FIXED;
  use->required = flags & IS_REQUIRED;
  use->is_inherited = flags & IS_INHERITED;
  xs_demand(loader, !use->is_inherited || loader->test_count, "an attribute is inherited by no alternative");
  use->constraint = load_constraint(loader, use->type, flags);
  use->source = xs_load_optional_text(loader).data;
}

static void load_exclusions(xs_loader *loader, xs_wildcard *wildcard) {
  wildcard->excluded_count = xs_load_count(loader);
  xs_name_test *names = XS_TABLE(loader, wildcard->excluded_count, xs_name_test);
  for (uint32_t i = 0; i < wildcard->excluded_count; i++) {
    xs_loaded_name name = xs_load_name(loader);
    names[i] = (xs_name_test){name.ns, name.name.local};
  }
  wildcard->excluded = names;
}

const xs_wildcard *xs_load_wildcard(xs_loader *loader) {
  uint32_t sort = xs_load_below(loader, 1 + 2 * (XS_SKIP + 1));
  if (!sort) return NULL;
  xs_wildcard *wildcard = XS_TABLE(loader, 1, xs_wildcard);
  wildcard->process = (uint8_t)((sort - 1) / 2);
  wildcard->negated = (sort - 1) % 2;
  wildcard->count = xs_load_count(loader);
  uint32_t *namespaces = XS_TABLE(loader, wildcard->count, uint32_t);
  for (uint32_t i = 0; i < wildcard->count; i++) namespaces[i] = xs_load_below(loader, loader->schema->namespace_count);
  wildcard->namespaces = namespaces;
  if (loader->schema->is_xsd11) load_exclusions(loader, wildcard);
  return wildcard;
}

void xs_load_attributes(xs_loader *loader, xs_type *type) {
  type->attribute_count = xs_load_count(loader);
  xs_attribute_use *uses = XS_TABLE(loader, type->attribute_count, xs_attribute_use);
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    load_attribute(loader, &uses[i]);
    uses[i].slot = xs_load_below(loader, type->field_count);
    xs_demand(loader, type->fields[uses[i].slot].role == XS_FIELD_ATTRIBUTE,
              "an attribute has the field of something else");
    type->required_count += uses[i].required;
    type->has_defaults |= !uses[i].required && uses[i].constraint;
  }
  type->attributes = uses;
  type->attribute_wildcard = xs_load_wildcard(loader);
  xs_demand(loader, !type->attribute_wildcard || type->wildcard_slot, "a wildcard of attributes has no field");
  if (type->attribute_count > loader->schema->most_attributes) loader->schema->most_attributes = type->attribute_count;
}

void xs_load_global_attributes(xs_loader *loader) {
  uint32_t count = xs_load_count(loader);
  xs_attribute_use *uses = XS_TABLE(loader, count, xs_attribute_use);
  for (uint32_t i = 0; i < count; i++) load_attribute(loader, &uses[i]);
  loader->schema->global_attributes = uses;
  loader->schema->global_attribute_count = count;
}
