/* Loads an image, and fails unless it gives the tables of the generated parser that this is linked with.

   usage: same_tables IMAGE

   Rows are compared byte for byte, once their pointers have been followed and cleared. So the loader's offsets are held
   to those of offsetof, and a member that is added to the tables fails here until the loader fills it too. */
#include <stdlib.h>

#include "xs_compare.h"
#include "xs_runtime.h"
#include "xscream_image.h"

extern const xs_schema *const subject;

static const xs_schema *loaded;
static const xs_type **partners; /* of the generated types */
static xs_string place;

#define EXPECT(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))

static _Noreturn void fail(const char *condition, int line) {
  fprintf(stderr, "near %.*s, line %d: %s\n", XS_PRINT(place), line, condition);
  exit(1);
}

/* Each compares one member of the copies `a` and `b`, and clears it. */
#define CLEAR(member) (memset(&a.member, 0, sizeof a.member), memset(&b.member, 0, sizeof b.member))
#define BY_VALUE(compare, member) (compare(a.member, b.member), CLEAR(member))
#define ROWS(compare, member, count)                                                              \
  do {                                                                                            \
    EXPECT(!a.member == !b.member);                                                               \
    for (size_t i = 0; a.member && i < (size_t)(count); i++) compare(&a.member[i], &b.member[i]); \
    a.member = b.member = NULL;                                                                   \
  } while (0)
#define LIST(compare, member, count) \
  do {                               \
    EXPECT(a.count == b.count);      \
    ROWS(compare, member, a.count);  \
  } while (0)
#define NUMBERS(member, count)                                                            \
  do {                                                                                    \
    EXPECT(!a.member == !b.member);                                                       \
    EXPECT(!a.member || !memcmp(a.member, b.member, (size_t)(count) * sizeof *a.member)); \
    a.member = b.member = NULL;                                                           \
  } while (0)
#define COPIES(c_type) \
  c_type a, b;         \
  memcpy(&a, first, sizeof a), memcpy(&b, second, sizeof b)
#define THE_REST() EXPECT(!memcmp((const char *)&a, (const char *)&b, sizeof a))

static void same_string(xs_string a, xs_string b) { EXPECT(!a.data == !b.data && !xs_string_compare(a, b)); }
static void same_string_at(const xs_string *a, const xs_string *b) { same_string(*a, *b); }
static void same_text(const char *a, const char *b) { same_string(xs_str(a), xs_str(b)); }

static void same_name(xs_name a, xs_name b) {
  same_string(a.ns, b.ns);
  same_string(a.local, b.local);
}

static void same_name_at(const xs_name *a, const xs_name *b) { same_name(*a, *b); }

static void same_value(const xs_value *a, const xs_value *b) {
  EXPECT(a->kind == b->kind && a->member == b->member && a->enumerator == b->enumerator);
  same_string(a->text, b->text);
  EXPECT(xs_value_equal(a, b));
  EXPECT(a->kind != XS_DECIMAL || a->decimal.private_scale == b->decimal.private_scale);
  for (size_t i = 0; a->kind == XS_LIST && i < a->list.count; i++) same_value(&a->list.items[i], &b->list.items[i]);
}

static void same_pattern(const xs_pattern *const *first_row, const xs_pattern *const *second_row) {
  const xs_pattern *first = *first_row, *second = *second_row;
  size_t set_bytes = 0;
  for (size_t i = 0; i < first->node_count; i++)
    if (first->nodes[i].classes > set_bytes) set_bytes = first->nodes[i].classes + first->class_count / 8;
  COPIES(xs_pattern);
  BY_VALUE(same_string, source);
  NUMBERS(ascii_classes, 128);
  NUMBERS(range_starts, a.range_count);
  NUMBERS(range_classes, a.range_count);
  NUMBERS(next, (size_t)a.state_count * a.class_count);
  NUMBERS(accepting, a.state_count);
  NUMBERS(nodes, a.node_count);
  NUMBERS(class_sets, set_bytes);
  THE_REST();
}

static bool is_among(const xs_type *type, const xs_schema *schema) {
  return (uintptr_t)type - (uintptr_t)schema->types < schema->type_count * sizeof *type;
}

/* The rows themselves are compared later, so that no cycle is followed. */
static void pair_types(const xs_type *a, const xs_type *b) {
  if (!is_among(a, subject)) {
    EXPECT(a == b);
    return;
  }
  const xs_type **partner = &partners[a - subject->types];
  EXPECT(is_among(b, loaded) && (!*partner || *partner == b));
  *partner = b;
}

static void pair_types_at(const xs_type *const *a, const xs_type *const *b) { pair_types(*a, *b); }

static void same_name_test(xs_name_test a, xs_name_test b) {
  EXPECT(a.ns == b.ns);
  same_string(a.local, b.local);
}

static void same_operation(const xs_operation *first, const xs_operation *second) {
  COPIES(xs_operation);
  LIST(same_operation, operands, operand_count);
  BY_VALUE(same_name_test, name);
  ROWS(same_value, constant, 1);
  NUMBERS(words, a.word_count);
  THE_REST();
}

static void same_reach(const xs_reach *first, const xs_reach *second) {
  COPIES(xs_reach);
  BY_VALUE(same_name_test, name);
  LIST(same_reach, children, child_count);
  THE_REST();
}

/* A whole list. */
static void same_tests(const xs_test *first, const xs_test *second) {
  COPIES(xs_test);
  BY_VALUE(same_string, text);
  BY_VALUE(same_text, source);
  ROWS(same_operation, program, 1);
  ROWS(same_reach, reach, 1);
  ROWS(pair_types, type, 1);
  THE_REST();
  if (!a.is_last) same_tests(first + 1, second + 1);
}

static void same_simple(const xs_simple *first, const xs_simple *second) {
  COPIES(xs_simple);
  BY_VALUE(same_text, label);
  ROWS(same_value, min, 1);
  ROWS(same_value, max, 1);
  LIST(same_pattern, patterns, pattern_count);
  LIST(same_value, choices, choice_count);
  LIST(same_string_at, names, choice_count);
  NUMBERS(by_text, a.choice_count);
  ROWS(same_simple, item, 1);
  EXPECT(a.member_count == b.member_count && a.stand_in_count == b.stand_in_count);
  ROWS(pair_types_at, members, a.member_count + a.stand_in_count);
  ROWS(same_tests, tests, 1);
  if (a.kind == XS_LIST && !a.size) b.size = 0; /* a header declares no array for a list that no struct holds */
  THE_REST();
}

static void same_attribute(const xs_attribute_use *first, const xs_attribute_use *second) {
  COPIES(xs_attribute_use);
  BY_VALUE(same_name, name);
  ROWS(same_simple, type, 1);
  ROWS(same_value, constraint, 1);
  BY_VALUE(same_text, source);
  THE_REST();
}

static void same_test(const xs_name_test *a, const xs_name_test *b) { same_name_test(*a, *b); }

static void same_path(const xs_path *first, const xs_path *second) {
  COPIES(xs_path);
  LIST(same_test, steps, step_count);
  ROWS(same_test, attribute, 1);
  THE_REST();
}

static void same_xpath(xs_xpath a, xs_xpath b) {
  same_string(a.source, b.source);
  LIST(same_path, paths, count);
}

static void same_xpath_at(const xs_xpath *a, const xs_xpath *b) { same_xpath(*a, *b); }

static void same_identity(const xs_identity *first, const xs_identity *second) {
  COPIES(xs_identity);
  BY_VALUE(same_string, name);
  BY_VALUE(same_xpath, selector);
  LIST(same_xpath_at, fields, field_count);
  BY_VALUE(same_text, source);
  THE_REST();
}

static void same_element(const xs_element *first, const xs_element *second) {
  COPIES(xs_element);
  place = a.name.local;
  BY_VALUE(same_name, name);
  ROWS(pair_types, type, 1);
  ROWS(same_value, constraint, 1);
  LIST(same_identity, identities, identity_count);
  ROWS(same_tests, alternatives, 1);
  BY_VALUE(same_text, source);
  BY_VALUE(same_text, canonical);
  THE_REST();
}

static void same_wildcard(const xs_wildcard *first, const xs_wildcard *second) {
  COPIES(xs_wildcard);
  EXPECT(a.count == b.count);
  NUMBERS(namespaces, a.count);
  LIST(same_test, excluded, excluded_count);
  THE_REST();
}

static void same_candidate(const xs_candidate *first, const xs_candidate *second) {
  COPIES(xs_candidate);
  EXPECT(a.element - subject->elements == b.element - loaded->elements);
  a.element = b.element = NULL;
  THE_REST();
}

static void same_state(const xs_state *first, const xs_state *second) {
  COPIES(xs_state);
  LIST(same_candidate, candidates, candidate_count);
  ROWS(same_wildcard, wildcard, 1);
  ROWS(same_simple, leaf, 1);
  EXPECT(a.edge_count == b.edge_count && a.counter_count == b.counter_count);
  NUMBERS(edges, a.edge_count);
  NUMBERS(counters, a.counter_count);
  THE_REST();
}

static void same_field(const xs_field *first, const xs_field *second) {
  COPIES(xs_field);
  ROWS(same_name_at, name, 1);
  ROWS(pair_types, type, 1);
  THE_REST();
}

static void same_type(const xs_type *first, const xs_type *second) {
  COPIES(xs_type);
  place = a.name.local;
  BY_VALUE(same_name, name);
  ROWS(pair_types, base, 1);
  ROWS(same_simple, simple, 1);
  LIST(same_state, states, state_count);
  LIST(same_attribute, attributes, attribute_count);
  ROWS(same_wildcard, attribute_wildcard, 1);
  LIST(same_field, fields, field_count);
  ROWS(same_tests, tests, 1);
  THE_REST();
}

/* Comparing a pair of types may find more pairs. */
static void same_paired_types(void) {
  bool *is_done = calloc(subject->type_count + 1, sizeof *is_done);
  EXPECT(is_done);
  for (bool goes_on = true; goes_on;) {
    goes_on = false;
    for (uint32_t i = 0; i < subject->type_count; i++) {
      if (is_done[i] || !partners[i]) continue;
      same_type(&subject->types[i], partners[i]);
      is_done[i] = goes_on = true;
    }
  }
  free(is_done);
}

static void same_prefix(const xs_namespace *a, const xs_namespace *b) {
  same_string(a->prefix, b->prefix);
  same_string(a->uri, b->uri);
}

static void same_schema(const xs_schema *first, const xs_schema *second) {
  COPIES(xs_schema);
  LIST(same_string_at, namespaces, namespace_count);
  LIST(same_prefix, prefixes.items, prefixes.count);
  LIST(same_element, elements, element_count);
  LIST(same_candidate, global_elements, global_element_count);
  LIST(same_attribute, global_attributes, global_attribute_count);
  LIST(pair_types_at, named_types, named_type_count);
  same_paired_types();
  a.types = b.types = NULL;
  THE_REST();
}

int main(int argc, char **argv) {
  static const xs_load_mode modes[] = {
      [XS_NOAPI] = XS_LOAD_NOAPI, [XS_SAX] = XS_LOAD_SAX, [XS_OBJECTS] = XS_LOAD_OBJECTS};
  xs_load_error error;
  EXPECT(argc == 2);
  xs_schema *schema =
      xs_schema_load_file(argv[1], &(xs_load_options){modes[subject->mode], subject->splitter != NULL}, &error);
  if (!schema) fail(error.message, __LINE__);
  loaded = schema;
  partners = calloc(subject->type_count + 1, sizeof(void *));
  EXPECT(partners);
  same_schema(subject, loaded);
  free((void *)partners);
  xs_schema_free(schema);
  return 0;
}
