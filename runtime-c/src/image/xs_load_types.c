/* Loads the rows of types. A type comes after its base, so no chain of bases is a circle.
   SPDX-License-Identifier: MIT-0 */
#include <stdlib.h>

#include "xs_loader.h"

enum { TYPE_IS_NAMED = 1, TYPE_EXTENDS = 2, TYPE_IS_ABSTRACT = 4, TYPE_FLAGS = 8 };

static void load_builtin(xs_loader *loader, xs_loaded_type *loaded) {
  loaded->type = xs_find_builtin(xs_load_text(loader));
  xs_demand(loader, loaded->type, "it names a built-in type that there is not");
  loaded->extent = xs_extent_of_value(loaded->type->simple);
}

/* What all types start with. */
static void load_lineage(xs_loader *loader, xs_loaded_type *loaded, xs_type *type) {
  uint32_t flags = xs_load_below(loader, TYPE_FLAGS);
  if (flags & TYPE_IS_NAMED) {
    xs_loaded_name name = xs_load_name(loader);
    type->name = name.name;
    type->ns = name.ns;
  }
  type->derivation = flags & TYPE_EXTENDS ? XS_BY_EXTENSION : XS_BY_RESTRICTION;
  type->is_abstract = flags & TYPE_IS_ABSTRACT;
  loaded->base = xs_load_type_below(loader, (uint32_t)(loaded - loader->types));
  type->base = loaded->base->type;
  loaded->type = loaded->own = type;
}

static void load_complex_row(xs_loader *loader, xs_type *type) {
  type->is_complex = true;
  type->content = (uint8_t)xs_load_below(loader, XS_MIXED + 1);
  if (type->content == XS_SIMPLE) type->simple = xs_load_simple_type(loader)->type->simple;
  type->tests = xs_load_test_list(loader, XS_AS_ASSERTIONS);
  xs_demand(loader, type->simple || !type->base->simple, "a type lacks the simple content of its base");
}

static int order_named_types(const void *a, const void *b) {
  const xs_type *first = *(const xs_type *const *)a, *second = *(const xs_type *const *)b;
  return xs_name_order(first->ns, first->name.local, second->ns, second->name.local);
}

static void list_named_types(xs_loader *loader) {
  const xs_type **named = XS_TABLE(loader, loader->type_count, const xs_type *);
  uint32_t count = 0;
  for (uint32_t i = loader->type_count; i-- > 0;) {
    const xs_loaded_type *loaded = &loader->types[i];
    bool is_named = loaded->type->name.local.data;
    if (is_named) named[count++] = loaded->type;
    if (loaded->base) loaded->base->has_named_descendant |= is_named || loaded->has_named_descendant;
  }
  qsort((void *)named, count, sizeof(const xs_type *), order_named_types);
  loader->schema->named_types = named;
  loader->schema->named_type_count = count;
}

void xs_load_types(xs_loader *loader) {
  uint32_t first_own = 1 + xs_load_count(loader);
  loader->first_complex = first_own + xs_load_count(loader);
  loader->type_count = loader->first_complex + xs_load_count(loader);
  loader->types = XS_SCRATCH(loader, loader->type_count, xs_loaded_type);
  xs_type *rows = XS_TABLE(loader, loader->type_count - first_own, xs_type);
  loader->types[0].type = &xs_any_type;
  for (uint32_t i = 1; i < first_own; i++) load_builtin(loader, &loader->types[i]);
  for (uint32_t i = first_own; i < loader->type_count; i++) {
    xs_type *type = &rows[i - first_own];
    load_lineage(loader, &loader->types[i], type);
    if (i >= loader->first_complex) {
      load_complex_row(loader, type);
    } else {
      xs_demand(loader, !type->base->is_complex, "a simple type has a complex base");
      xs_load_simple(loader, &loader->types[i]);
    }
  }
  loader->schema->types = rows;
  loader->schema->type_count = loader->type_count - first_own;
  list_named_types(loader);
}

void xs_load_contents(xs_loader *loader) {
  for (uint32_t i = loader->first_complex; i < loader->type_count; i++) {
    xs_type *type = loader->types[i].own;
    xs_load_slots(loader, &loader->types[i]);
    xs_load_attributes(loader, type);
    if (type->content == XS_ELEMENTS || type->content == XS_MIXED) xs_load_model(loader, type);
  }
}
