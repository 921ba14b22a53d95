/* The tables that the compiler emits and the engine runs. Zero means "none" in every member.
   SPDX-License-Identifier: MIT-0 */
#ifndef XS_TABLES_H
#define XS_TABLES_H

#include "xs_namespaces.h"
#include "xs_whitespace.h"
#include "xs_xsd11.h"
#include "xscream.h"

typedef struct xs_type xs_type;
typedef struct xs_test xs_test; /* xs_program.h */
typedef struct xs_frame xs_frame;
typedef struct xs_reader xs_reader;

/* Patterns */

/* Takes one character, forks, or (node 0) accepts. */
typedef struct xs_pattern_node {
  uint16_t next, other; /* `other` is for forks */
  uint32_t classes;     /* 1 + where its bit set starts in `class_sets`; 0 for a fork */
} xs_pattern_node;

/* Runs over classes of characters: a DFA if `next` is set, else an NFA. */
typedef struct xs_pattern {
  xs_string source;
  const uint16_t *ascii_classes;
  const uint32_t *range_starts; /* above ASCII; the first is 128 */
  const uint16_t *range_classes;
  uint32_t range_count, class_count;
  uint32_t state_count; /* 0 is dead, and 1 the start */
  const uint16_t *next; /* by class and then by state, so that each step waits only for one load */
  const bool *accepting;
  const xs_pattern_node *nodes;
  const uint8_t *class_sets;
  uint32_t node_count, start;
} xs_pattern;

/* Simple types */

enum { XS_UNION = XS_LIST + 1 };

/* What a built-in type asks of its text, beyond its kind. */
typedef enum xs_syntax {
  XS_SYNTAX_FREE,
  XS_SYNTAX_INTEGER,
  XS_SYNTAX_LANGUAGE,
  XS_SYNTAX_NMTOKEN,
  XS_SYNTAX_NAME,
  XS_SYNTAX_NCNAME,
  XS_SYNTAX_ID,
  XS_SYNTAX_IDREF,
  XS_SYNTAX_ENTITY
} xs_syntax;

/* How the table loop reads the usual spellings. It may refuse a valid value, but never takes an invalid one. */
typedef enum xs_shortcut {
  XS_SHORTCUT_NONE,
  XS_SHORTCUT_TEXT,         /* of `low` to `high` bytes */
  XS_SHORTCUT_CHECKED_TEXT, /* the same, with patterns or a rule for white space */
  XS_SHORTCUT_CHOICE,
  XS_SHORTCUT_WHOLE,   /* from `low` to `high` */
  XS_SHORTCUT_DECIMAL, /* units from `low` to `high` at up to `scale` places, inside `least` and `most` if bounded */
  XS_SHORTCUT_FLOAT,
  XS_SHORTCUT_DOUBLE,
  XS_SHORTCUT_BOOLEAN,
  XS_SHORTCUT_DATE,
  XS_SHORTCUT_DATE_TIME,
  XS_SHORTCUTS
} xs_shortcut;

/* Every number of so many digits fits the 64 bits of a shortcut. */
enum { XS_SHORTCUT_DIGITS = 18 };

/* The facet explicitTimezone. */
typedef enum xs_timezone { XS_TIMEZONE_OPTIONAL, XS_TIMEZONE_REQUIRED, XS_TIMEZONE_PROHIBITED } xs_timezone;

typedef struct xs_simple {
  const char *label; /* for messages: the built-in type that it restricts, or what it is */
  uint8_t kind;      /* xs_kind or XS_UNION */
  uint8_t whitespace, syntax;
  uint8_t shortcut, scale;
  uint8_t timezone;
  bool is_xsd11; /* the compiler gives such a schema its own rows for the built-in types that 1.1 has changed */
  int64_t low, high, least, most;
  bool needs_document; /* it holds IDs, names entities or has assertions, so only the validator may read it */
  bool holds_tests;    /* it, an item or a member has assertions */
  bool holds_ids;      /* it, an item or a member is an ID or IDREF */
  bool has_length, min_exclusive, max_exclusive;
  uint16_t stand_in_count; /* in 1.1: the types after the `members` that xsi:type may name, though they do not derive
                              from it */
  uint64_t min_length, max_length;
  uint32_t total_digits, fraction_digits; /* the second is 1 + the facet */
  const xs_value *min, *max;
  const xs_pattern *const *patterns;
  const xs_test *tests;
  uint32_t pattern_count, choice_count, member_count;

  /* An enumeration has `choices`, or is a C enum, whose names have passed all other facets. */
  const xs_value *choices;
  const xs_string *names;  /* enumerator - 1 */
  const uint32_t *by_text; /* the enumerators, in the table order of their names */

  const struct xs_simple *item;
  const xs_type *const *members;

  /* The layout in a struct. */
  bool is_signed;
  uint8_t tag_size, member_offset; /* of a union */
  uint16_t size;
} xs_simple;

/* Declarations */

typedef enum xs_derivation { XS_BY_EXTENSION = 1, XS_BY_RESTRICTION = 2 } xs_derivation;

/* The local name of a declaration, which the table loop reads in whole lanes. */
#define XS_PADDED(literal) \
  { literal "\0\0\0\0\0\0\0\0\0\0\0\0\0\0", sizeof(literal) - 1 }

typedef struct xs_attribute_use {
  xs_name name;
  uint32_t ns;
  xs_id id;
  const xs_simple *type;
  const xs_value *constraint; /* the default or fixed value */
  bool required, fixed;
  bool is_inherited; /* it is inheritable, and some alternative may read it */
  uint8_t initial;   /* of an unqualified name */
  uint32_t slot;
  uint64_t bit; /* its own among its type's, if the table loop may read it */
  const char *source;
} xs_attribute_use;

/* Whether an event's attribute was filled in from this declaration, and not read. */
XS_INLINE bool xs_is_default_of(const xs_attribute_use *use, const xs_attribute *attribute) {
  return attribute->name == &use->name && use->constraint && attribute->value.text.data == use->constraint->text.data;
}

typedef struct xs_element {
  xs_name name;

  uint32_t ns;
  xs_id id;
  const xs_type *type;
  const xs_value *constraint;
  bool fixed, nillable, is_abstract, is_root;
  uint8_t blocked; /* xs_derivation bits, its type's among them */
  uint32_t identity_count;
  const struct xs_identity *identities;
  const xs_test *alternatives;
  const char *source;
  const char *canonical; /* the spelling of the constraint that xsi:type reads, if that is not its text */
} xs_element;

typedef enum xs_process { XS_STRICT, XS_LAX, XS_SKIP } xs_process;

typedef struct xs_name_test {
  uint32_t ns;
  xs_string local; /* absent matches any */
} xs_name_test;

typedef struct xs_wildcard {
  uint8_t process;
  bool negated;
  uint32_t count, excluded_count;
  const uint32_t *namespaces;
  const xs_name_test *excluded; /* by notQName; sorted by namespace, then in table order */
} xs_wildcard;

/* Identity constraints */

#define XS_ANY_NAMESPACE (UINT32_MAX - 1)

typedef struct xs_path {
  bool any_depth;
  uint32_t step_count;
  const xs_name_test *steps, *attribute;
} xs_path;

typedef struct xs_xpath {
  xs_string source;
  uint32_t count;
  const xs_path *paths;
} xs_xpath;

typedef enum xs_identity_kind { XS_UNIQUE, XS_KEY, XS_KEYREF } xs_identity_kind;

typedef struct xs_identity {
  xs_string name;
  uint8_t kind;
  uint32_t key; /* numbers a key or unique; a keyref has that of the one it refers to */
  xs_xpath selector;
  uint32_t field_count;
  const xs_xpath *fields;
  const char *source;
} xs_identity;

/* Content models: position automata. State 0 is the start; each other one stands after one particle. */

#define XS_UNBOUNDED UINT64_MAX

typedef struct xs_bounds {
  uint64_t min, max;
} xs_bounds;

typedef struct xs_candidate {
  const xs_element *element;
  uint32_t
      name_counter; /* 1 + the frame's name_counter that counts this name, where its count is not the state's own */
  bool plain;       /* nothing about it is left to the engine alone */
} xs_candidate;

/* With counter sets, the first `kept` counters stay, the last of them going up by one if the edge `repeats`. */
typedef struct xs_edge {
  uint32_t target;
  uint32_t initials; /* of the local names that the table loop tries there */
  uint8_t kept;
  bool repeats;
} xs_edge;

XS_INLINE uint32_t xs_initial_bit(char first) { return UINT32_C(1) << ((unsigned char)first % 32); }

typedef struct xs_state {
  const xs_candidate *candidates; /* sorted by namespace, then in table order */
  const xs_wildcard *wildcard;
  const xs_simple
      *leaf; /* of its first candidate, if that is a plain value with no name_counter and a field to itself */
  const xs_edge *edges;
  uint32_t candidate_count, edge_count;
  xs_bounds occurs;          /* how often in a row: `min` binds edges that leave, and `max` the one that stays */
  const xs_bounds *counters; /* with counter sets: of the counted particles around it, outermost first */
  uint8_t counter_count;
  bool accepting, indexed; /* `indexed`: its names may stand more than once */
  uint32_t expected;       /* the state of a `leaf` that most likely follows */
  uint32_t next_ns;        /* of the first name that may follow */
  uint32_t slot;
} xs_state;

/* The last is an xs:all of XSD 1.1, whose members may repeat or be wildcards. */
typedef enum xs_model { XS_MODEL_ONE_COUNTER, XS_MODEL_COUNTER_SETS, XS_MODEL_ALL, XS_MODEL_COUNTED_ALL } xs_model;

/* The wildcard of open content is the last state's, which has no edges and which no edge reaches. */
typedef enum xs_openness { XS_OPEN_NONE, XS_OPEN_INTERLEAVE, XS_OPEN_SUFFIX } xs_openness;

/* Layout: the fields of a struct, in the order in which a document has them. */

typedef enum xs_field_role {
  XS_FIELD_ATTRIBUTE,
  XS_FIELD_ANY_ATTRIBUTES,
  XS_FIELD_VALUE,
  XS_FIELD_TEXT,
  XS_FIELD_ELEMENT
} xs_field_role;

typedef enum xs_field_form { XS_FORM_INLINE, XS_FORM_POINTER, XS_FORM_ANY } xs_field_form;

/* A field's container is the struct or, if it repeats, an item of its array. Fields of one array are neighbours. */
typedef struct xs_field {
  const xs_name *name;
  const xs_type *type; /* as declared, which decides the C type */
  xs_id id;
  uint8_t role, form;
  bool tagged;               /* an item starts with its id */
  bool in_order;             /* JSON lists it under "#items" */
  bool qualified;            /* its JSON key needs the namespace */
  bool is_open;              /* it holds open content, and is its type's last field */
  uint32_t array, item_size; /* 1 + the array's offset in the struct */
  uint32_t offset;           /* in the container */
  uint32_t has, nil, rank;   /* 1 + the offsets of its flags, and of its place in an xs:all */
  uint32_t
      extras; /* of a simple value: 1 + the offset of its xs_extras in the container, or in a bare array's struct */
} xs_field;

typedef struct xs_array {
  void *items;
  size_t count;
} xs_array;

/* Whether a struct can show that the field has nothing. */
XS_INLINE bool xs_shows_absence(const xs_field *field) {
  return field->has || field->array || field->form != XS_FORM_INLINE;
}

/* Types */

typedef enum xs_content { XS_EMPTY, XS_SIMPLE, XS_ELEMENTS, XS_MIXED } xs_content;

/* Direct code. Parses the frame's content from `p`, and returns where its end tag starts, or NULL after xs_miss. */
typedef const char *xs_direct(xs_reader *reader, xs_frame *frame, const char *p);

struct xs_type {
  xs_name name; /* absent if anonymous */
  uint32_t ns;
  const xs_type *base;
  uint8_t content, model, derivation;
  bool is_complex, is_abstract, has_defaults;
  bool plain;              /* nothing about it is left to the engine alone */
  const xs_simple *simple; /* of a simple type, or of simple content */

  const xs_state *states;
  uint32_t state_count, name_counter_count;
  xs_direct *direct;

  const xs_attribute_use *attributes;
  uint32_t attribute_count, required_count;
  uint64_t nonzero_defaults; /* the bits of the attributes whose defaults a cleared struct does not yet hold */
  const xs_wildcard *attribute_wildcard;
  const xs_test *tests; /* of a complex type */

  const xs_field *fields;
  uint32_t field_count, size;
  uint32_t value_slot, text_slot, wildcard_slot; /* 1 + each, the last for attributes */
  uint32_t extras;  /* the offset of the xs_extras for its own tag, which is its first base's */
  bool embeds_base; /* its struct starts with its base's, or is the same */
  uint8_t openness;
};

XS_INLINE bool xs_is_all(const xs_type *type) { return type->model >= XS_MODEL_ALL; }
XS_INLINE bool xs_is_counted_all(const xs_type *type) { return XS_HAS(XSD11) && type->model == XS_MODEL_COUNTED_ALL; }
XS_INLINE bool xs_is_open(const xs_type *type) { return XS_HAS(XSD11) && type->openness; }
XS_INLINE const xs_state *xs_open_state(const xs_type *type) { return &type->states[type->state_count - 1]; }

/* The types of nodes: xs:anyType, and that of elements which nothing validates. */
extern const xs_type xs_any_type, xs_untyped;

typedef enum xs_mode { XS_NOAPI, XS_SAX, XS_OBJECTS } xs_mode;

/* What one fast step reads: two names, white space, a value, the marks and prefixes of two tags, and the rest of a
 * lane. */
#define XS_WINDOW(longest_name) (2 * (longest_name) + 32 + 64 + 2 * 12 + 16)

struct xs_schema {
  uint8_t mode;
  bool validates; /* false for --any */
  bool open_root; /* an undeclared root may name its type with xsi:type */
  bool is_xsd11;
  uint32_t window; /* the most that one step of direct code reads without a bounds test */
  uint32_t most_name_counters, most_attributes;
  const xs_string *namespaces;
  const xs_type *types; /* its own: the built-in ones that it uses are only among the named types */
  uint32_t type_count;
  const xs_element *elements; /* in the order of their ids, but for those that share an earlier one's */
  uint32_t element_count;
  const struct xs_splitter *splitter;
  const struct xs_evaluator *evaluator; /* if it has assertions or alternatives */

  /* Sorted by namespace, then in table order. */
  const xs_candidate *global_elements;
  const xs_attribute_use *global_attributes;
  const xs_type *const *named_types;
  uint32_t namespace_count, global_element_count, global_attribute_count, named_type_count;

  xs_namespace_list prefixes; /* as the schema's documents have them, for a writer */
};

XS_INLINE bool xs_is_xsd11(const xs_schema *schema) { return XS_HAS(XSD11) && schema->is_xsd11; }

extern const struct xs_splitter xs_parallel_splitter;

/* The text of an enumerator, or NULL. */
const char *xs_enumerator_name(const xs_simple *type, int enumerator);

/* The enumerator with this text, or 0. */
int xs_enumerator_from_text(const xs_simple *type, xs_string text);

#endif
