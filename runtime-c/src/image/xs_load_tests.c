/* Loads the tests of assertions and alternatives. SPDX-License-Identifier: MIT-0 */
#include "xs_functions.h"
#include "xs_loader.h"

enum {
  REACH_IS_ATTRIBUTE = 1,
  REACH_AT_ANY_DEPTH = 2,
  REACH_NEEDS_VALUE = 4,
  REACH_NEEDS_SUBTREE = 8,
  REACH_NEEDS_PREFIX = 16,
  REACH_FLAGS = 32
};

/* Counts that nest may each be as large as the rest of the image, so together they are bounded here. */
static uint32_t load_nested_count(xs_loader *loader, unsigned depth) {
  uint32_t count = xs_load_count(loader);
  xs_demand(loader, !count || depth < XS_DEEPEST_PROGRAM, "a test nests too deeply");
  loader->test_part_count += count;
  xs_demand(loader, loader->test_part_count <= (uint64_t)(loader->end - loader->start), "a test lacks parts");
  return count;
}

static const xs_value *load_literal(xs_loader *loader, const xs_simple *type) {
  xs_value *value = XS_TABLE(loader, 1, xs_value);
  xs_string text = xs_load_text(loader);
  if (!type || type->kind > XS_DOUBLE) xs_refuse_image(loader, XS_MALFORMED, "a literal is no string, truth or number");
  *value = (xs_value){.kind = type->kind, .text = text, .string = text};
  xs_demand(loader, type->kind <= XS_URI || xs_convert(type->kind, text, value) == XS_CONVERTED,
            "a literal is misspelled");
  return value;
}

static void load_operation_words(xs_loader *loader, xs_operation *operation) {
  operation->word_count = xs_load_count(loader);
  uint32_t *words = XS_TABLE(loader, operation->word_count, uint32_t);
  for (uint32_t i = 0; i < operation->word_count; i++) words[i] = xs_load_below(loader, UINT32_MAX);
  operation->words = words;
}

static void load_operation(xs_loader *loader, xs_operation *operation, unsigned depth) {
  operation->code = (uint8_t)xs_load_below(loader, XS_OPCODES);
  operation->variant = (uint8_t)xs_load_below(loader, UINT8_MAX + 1);
  uint32_t sort = xs_load_below(loader, XS_SORTS + 1);
  if (sort) {
    operation->sort = (uint8_t)(sort - 1);
    operation->type = (uint8_t)xs_load_below(loader, XS_TYPE_COUNT);
    if (operation->sort != XS_SORT_ATOM) operation->name = xs_load_name_test(loader);
  }
  if (operation->code == XS_OP_LITERAL) operation->constant = load_literal(loader, xs_atom_type(operation->type));
  if (operation->code == XS_OP_CALL) load_operation_words(loader, operation);
  operation->operand_count = load_nested_count(loader, depth);
  xs_demand(loader, xs_is_sound_operation(operation), "a test has an operation that cannot run");
  xs_operation *operands = XS_TABLE(loader, operation->operand_count, xs_operation);
  for (uint32_t i = 0; i < operation->operand_count; i++) load_operation(loader, &operands[i], depth + 1);
  operation->operands = operands;
}

static void load_reach(xs_loader *loader, xs_reach *reach, unsigned depth) {
  reach->name = xs_load_name_test(loader);
  uint32_t flags = xs_load_below(loader, REACH_FLAGS);
  reach->is_attribute = flags & REACH_IS_ATTRIBUTE;
  reach->at_any_depth = flags & REACH_AT_ANY_DEPTH;
  reach->needs_value = flags & REACH_NEEDS_VALUE;
  reach->needs_subtree = flags & REACH_NEEDS_SUBTREE;
  reach->needs_prefix = flags & REACH_NEEDS_PREFIX;
  reach->child_count = load_nested_count(loader, depth);
  xs_reach *children = XS_TABLE(loader, reach->child_count, xs_reach);
  for (uint32_t i = 0; i < reach->child_count; i++) load_reach(loader, &children[i], depth + 1);
  reach->children = children;
}

static bool lies_in_tag(const xs_reach *reach) {
  for (uint32_t i = 0; i < reach->child_count; i++)
    if (!reach->children[i].is_attribute || reach->children[i].at_any_depth) return false;
  return !reach->needs_value && !reach->needs_subtree;
}

void xs_load_tests(xs_loader *loader) {
  loader->test_count = loader->schema->is_xsd11 ? xs_load_count(loader) : 0;
  loader->tests = XS_SCRATCH(loader, loader->test_count, xs_test);
  for (uint32_t i = 0; i < loader->test_count; i++) {
    xs_test *test = &loader->tests[i];
    xs_operation *program = XS_TABLE(loader, 1, xs_operation);
    xs_reach *reach = XS_TABLE(loader, 1, xs_reach);
    test->text = xs_load_text(loader);
    test->source = xs_load_optional_text(loader).data;
    load_operation(loader, program, 1);
    load_reach(loader, reach, 1);
    test->program = program;
    test->reach = reach;
    test->at_tag = lies_in_tag(reach);
  }
  if (loader->test_count) loader->schema->evaluator = &xs_xpath_evaluator;
}

const xs_test *xs_load_test_list(xs_loader *loader, xs_test_role role) {
  uint32_t count = loader->schema->is_xsd11 ? xs_load_count(loader) : 0;
  xs_test *tests = XS_TABLE(loader, count, xs_test);
  for (uint32_t i = 0; i < count; i++) {
    tests[i] = loader->tests[xs_load_below(loader, loader->test_count)];
    tests[i].is_last = i == count - 1;
    if (role == XS_AS_ASSERTIONS) continue;
    tests[i].reach = NULL;
    tests[i].at_tag = false;
    if (role == XS_AS_FACETS) continue;
    uint32_t type = xs_load_below(loader, (uint64_t)loader->type_count + 1);
    tests[i].blocked = (uint8_t)xs_load_below(loader, (XS_BY_EXTENSION | XS_BY_RESTRICTION) + 1);
    if (type) tests[i].type = loader->types[type - 1].type;
  }
  return tests;
}
