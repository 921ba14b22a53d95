/* Any program that the loader would take runs safely, within its limits, and alike however the input comes.

   An input is a row of choices, from which a program and its reach are built. Those are mended until they are sound, so
   that nearly every input runs. Once the choices are used up, each is 0. */
#include <stdlib.h>

#include "xs_functions.h"

extern const xs_schema xpath_schema;

static const char document[] =
    "<e xmlns:q='urn:p' xmlns:xsi='" XS_XSI_URI
    "' i='042' x='1.10' f='2.5' t=' a  b ' b='0' day='2024-02-29' big='18446744073709551615' hex='0aff' name='q:k'"
    " span='P1DT12H' any='12'><n>1</n><n>-2</n><n>3</n><d>123456789012345678901234567890.5</d><s> \xC3\xA4"
    "b </s><s/><g i='1'><n>4</n><g i='2'><n>5</n></g></g><g/><list>7 8 9</list><union>1</union>"
    "<union>0000-01-01</union><nil xsi:nil='true'/><mixed>one <q:b q:c='z'>two</q:b> three</mixed></e>";

static const char *const names[] = {NULL, "n", "d", "s",   "g",   "list", "union", "nil",  "mixed", "b", "i",
                                    "x",  "f", "t", "day", "big", "hex",  "name",  "span", "any",   "c"};

static const char *const texts[] = {"1",
                                    "0",
                                    "-1",
                                    "2.5",
                                    "9223372036854775807",
                                    "-9223372036854775808",
                                    "9999999999999999999999999999",
                                    "0.000000000000000000000000000000001",
                                    "1e308",
                                    "5e-324",
                                    "NaN",
                                    "-INF",
                                    "",
                                    "a b",
                                    "$1\\$",
                                    "q:k",
                                    "0aff",
                                    "true",
                                    "-P1Y2M",
                                    "P9223372036854775807M",
                                    "PT9223372036854775807.999999999S",
                                    "-PT0.5S",
                                    "2147483647-12-31T23:59:59+14:00",
                                    "-2147483647-01-01",
                                    "2024-02-29T12:00:00.1234567891",
                                    "24:00:00Z",
                                    "--02-29"};

enum { MOST_PARTS = 200, MOST_TEST_DEPTH = 12, MOST_OPERANDS = 4, LONGEST_TEXT = 40, MOST_INSTRUCTIONS = 8 };

typedef struct choices {
  const uint8_t *p, *end;
  xs_arena arena;
  size_t part_count;
} choices;

static uint32_t choose(choices *input, size_t count) {
  return input->p < input->end ? *input->p++ % (uint32_t)count : 0;
}

static void *new_zeros(choices *input, size_t size) {
  void *memory = xs_arena_take(&input->arena, size);
  if (!memory) abort();
  return memset(memory, 0, size);
}

static uint32_t choose_part_count(choices *input, unsigned depth) {
  return depth < MOST_TEST_DEPTH && input->part_count < MOST_PARTS ? choose(input, MOST_OPERANDS + 1) : 0;
}

static xs_name_test choose_name(choices *input) {
  xs_string local = xs_str(names[choose(input, XS_COUNT(names))]);
  return (xs_name_test){choose(input, 2) ? XS_NO_NAMESPACE : XS_ANY_NAMESPACE, local};
}

/* The loader takes only UTF-8. */
static xs_string choose_text(choices *input) {
  if (choose(input, 2) == 0) return xs_str(texts[choose(input, XS_COUNT(texts))]);
  size_t count = choose(input, LONGEST_TEXT), size = 0;
  char *text = new_zeros(input, count * XS_LONGEST_CHARACTER + 1);
  for (size_t i = 0; i < count; i++) size += xs_encode_utf8(1 + choose(input, UINT8_MAX), text + size);
  return (xs_string){text, size};
}

static void make_literal(choices *input, xs_operation *operation) {
  enum { STRING_TYPE = XS_TYPE_UNTYPED_ATOM + 2 };
  const xs_simple *type = xs_atom_type(operation->type);
  xs_value *value = new_zeros(input, sizeof *value);
  xs_string text = choose_text(input);
  *value = (xs_value){.kind = type ? type->kind : XS_NO_VALUE, .text = text};
  if (value->kind < XS_BOOLEAN || value->kind > XS_DOUBLE || xs_convert(value->kind, text, value) != XS_CONVERTED) {
    *value = (xs_value){.kind = XS_STRING, .text = text, .string = text};
    if (operation->type != XS_TYPE_UNTYPED_ATOM) operation->type = STRING_TYPE;
  }
  *operation = (xs_operation){.code = XS_OP_LITERAL, .type = operation->type, .constant = value};
}

/* As a pattern: three counts, instructions of four words, and the edges of sets. Other calls read them as they can. */
static void choose_words(choices *input, xs_operation *operation) {
  enum { HEADER = 3, INSTRUCTION = 4, CODES = 6, EDGES = 4 };
  uint32_t count = 1 + choose(input, MOST_INSTRUCTIONS), first_edge = HEADER + INSTRUCTION * count;
  uint32_t *words = new_zeros(input, (first_edge + EDGES) * sizeof *words);
  words[0] = words[1] = words[2] = count;
  for (uint32_t *row = words + HEADER; row < words + first_edge; row += INSTRUCTION) {
    row[0] = choose(input, CODES);
    row[1] = choose(input, count);
    row[2] = row[0] == 1 ? first_edge : choose(input, count);
    row[3] = choose(input, row[0] == 1 ? EDGES + 1 : count);
  }
  for (uint32_t i = 0; i < EDGES; i++) words[first_edge + i] = ' ' + choose(input, UINT8_MAX);
  operation->words = words;
  operation->word_count = first_edge + EDGES;
}

static void choose_operation(choices *input, xs_operation *operation, unsigned depth) {
  uint32_t code = choose(input, (size_t)2 * XS_OPCODES);
  operation->code = (uint8_t)(code < XS_OPCODES ? code : XS_OP_CALL);
  operation->variant = (uint8_t)choose(input, operation->code == XS_OP_CALL ? XS_FUNCTIONS : XS_AXES);
  operation->type = (uint8_t)choose(input, XS_TYPE_COUNT);
  if (operation->code == XS_OP_STEP || operation->code == XS_OP_INSTANCE_OF) {
    operation->sort = (uint8_t)choose(input, XS_SORTS);
    operation->name = choose_name(input);
  }
  bool reads_words = operation->variant >= XS_FN_LOWER_CASE && operation->variant <= XS_FN_TOKENIZE;
  if (reads_words) choose_words(input, operation);
  if (operation->variant == XS_FN_LOWER_CASE) operation->words += operation->word_count - XS_CASE_ROW;
  if (operation->variant == XS_FN_LOWER_CASE) operation->word_count = XS_CASE_ROW;
  operation->operand_count = choose_part_count(input, depth);
  while (operation->operand_count && !xs_is_sound_operation(operation)) operation->operand_count--;
  if (!xs_is_sound_operation(operation)) make_literal(input, operation);
  input->part_count += operation->operand_count;
  xs_operation *operands = new_zeros(input, operation->operand_count * sizeof *operands);
  for (uint32_t i = 0; i < operation->operand_count; i++) choose_operation(input, &operands[i], depth + 1);
  operation->operands = operands;
}

static void choose_reach(choices *input, xs_reach *reach, unsigned depth) {
  uint32_t flags = choose(input, 32);
  *reach = (xs_reach){.name = choose_name(input),
                      .is_attribute = flags & 1,
                      .at_any_depth = flags & 2,
                      .needs_value = flags & 4,
                      .needs_subtree = !(flags & 8),
                      .needs_prefix = flags & 16};
  reach->child_count = reach->needs_subtree ? 0 : choose_part_count(input, depth);
  input->part_count += reach->child_count;
  xs_reach *children = new_zeros(input, reach->child_count * sizeof *children);
  for (uint32_t i = 0; i < reach->child_count; i++) choose_reach(input, &children[i], depth + 1);
  reach->children = children;
}

/* The rule of the error, or NULL. */
static const char *rule_after(const xs_schema *schema, size_t piece) {
  xs_parser *parser =
      xs_parser_new(schema, &(xs_options){.max_assertion_steps = 20000, .max_assertion_memory = 1 << 16});
  const xs_error *error = NULL;
  for (size_t done = 0; !error && done < sizeof document - 1; done += piece)
    error = xs_feed(parser, document + done, sizeof document - 1 - done < piece ? sizeof document - 1 - done : piece);
  if (!error) error = xs_finish(parser);
  const char *rule = error ? xs_error_rule(error) : NULL;
  if (error && xs_error_code(error) != XS_LIMIT && strcmp(rule, "assertion") != 0) abort();
  xs_parser_free(parser);
  return rule;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  enum { SMALL_PIECE = 97 };
  xs_heap heap = {0};
  choices input = {data, data + size, {.heap = &heap}, 0};
  xs_reach reach;
  xs_operation program = {0};
  choose_reach(&input, &reach, 1);
  choose_operation(&input, &program, 1);

  xs_schema schema = xpath_schema;
  xs_element element = *schema.global_elements->element;
  xs_type type = *element.type;
  type.tests = &(xs_test){.text = XS_TEXT("test"), .program = &program, .reach = &reach, .is_last = true};
  element.type = &type;
  schema.global_elements = &(xs_candidate){.element = &element};
  if (rule_after(&schema, sizeof document) != rule_after(&schema, SMALL_PIECE)) abort();
  xs_arena_free(&input.arena);
  return 0;
}
