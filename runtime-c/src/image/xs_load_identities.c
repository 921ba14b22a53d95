/* Loads keys, keyrefs and uniques. SPDX-License-Identifier: MIT-0 */
#include "xs_loader.h"

enum { PATH_HAS_ANY_DEPTH = 1, PATH_HAS_ATTRIBUTE = 2, PATH_FLAGS = 4 };

xs_name_test xs_load_name_test(xs_loader *loader) {
  uint32_t ns = xs_load_below(loader, (uint64_t)loader->schema->namespace_count + 1);
  xs_string local = xs_load_optional_text(loader);
  xs_demand(loader, local.size || !local.data, "a path has an empty name");
  return (xs_name_test){ns ? ns - 1 : XS_ANY_NAMESPACE, local};
}

static const xs_name_test *load_name_tests(xs_loader *loader, uint32_t count) {
  xs_name_test *tests = XS_TABLE(loader, count, xs_name_test);
  for (uint32_t i = 0; i < count; i++) tests[i] = xs_load_name_test(loader);
  return tests;
}

static xs_xpath load_xpath(xs_loader *loader, bool is_field) {
  xs_xpath xpath = {.source = xs_load_text(loader)};
  xpath.count = xs_load_count(loader);
  xs_demand(loader, xpath.count > 0, "a selector or a field has no path");
  xs_path *paths = XS_TABLE(loader, xpath.count, xs_path);
  for (uint32_t i = 0; i < xpath.count; i++) {
    uint32_t flags = xs_load_below(loader, is_field ? PATH_FLAGS : PATH_HAS_ATTRIBUTE);
    paths[i].any_depth = flags & PATH_HAS_ANY_DEPTH;
    paths[i].step_count = xs_load_count(loader);
    paths[i].steps = load_name_tests(loader, paths[i].step_count);
    paths[i].attribute = load_name_tests(loader, flags & PATH_HAS_ATTRIBUTE ? 1 : 0);
  }
  xpath.paths = paths;
  return xpath;
}

static void load_identity(xs_loader *loader, xs_identity *identity) {
  identity->name = xs_load_text(loader);
  identity->kind = (uint8_t)xs_load_below(loader, XS_KEYREF + 1);
  identity->key = xs_load_below(loader, loader->key_count);
  identity->source = xs_load_optional_text(loader).data;
  identity->selector = load_xpath(loader, false);
  identity->field_count = xs_load_count(loader);
  uint32_t *width = &loader->key_widths[identity->key];
  if (!*width) *width = identity->field_count;
  xs_demand(loader, *width && *width == identity->field_count, "a key and its keyref differ in their fields");
  xs_xpath *fields = XS_TABLE(loader, identity->field_count, xs_xpath);
  for (uint32_t i = 0; i < identity->field_count; i++) fields[i] = load_xpath(loader, true);
  identity->fields = fields;
}

void xs_load_identities(xs_loader *loader, xs_element *element) {
  element->identity_count = xs_load_count(loader);
  xs_identity *identities = XS_TABLE(loader, element->identity_count, xs_identity);
  for (uint32_t i = 0; i < element->identity_count; i++) load_identity(loader, &identities[i]);
  element->identities = identities;
}
