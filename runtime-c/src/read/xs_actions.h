/* What the table loop remembers of the tags that it has seen. SPDX-License-Identifier: MIT-0

   A tag is cut into pieces at its values: the first has the white space before it, and the last may have the end tag.
   The same bytes at the same spot always mean the same, so their action is worked out once. */
#ifndef XS_ACTIONS_H
#define XS_ACTIONS_H

#include "xs_assertions.h"
#include "xs_double_lanes.h"
#include "xs_key_states.h"
#include "xs_table_steps.h"
#include "xs_table_values.h"

enum { XS_MOST_TAG_VALUES = 48, XS_MOST_NOTES = 8 };

typedef struct xs_piece xs_piece;
typedef struct xs_action xs_action;

/* The bindings in scope, as a chain that equal bindings share. */
typedef struct xs_scope_node {
  xs_string prefix, uri;
  uint32_t ns;
  struct xs_scope_node *outer, *first_inner, *sibling;
} xs_scope_node;

/* One state of a site. */
typedef struct xs_spot {
  xs_action *first;         /* NULL if it has a choice */
  struct xs_choice *choice; /* for many actions, or for mixed content */
  uint16_t misses;          /* since the last try at learning */
  uint8_t failures;         /* of such tries, in a row */
  uint8_t action_count;
  bool needs_engine; /* the table loop's own steps have missed here too */
} xs_spot;

/* All that decides what the bytes in an element mean. Its depth only keeps indentations apart. */
typedef struct xs_site_key {
  const xs_element *element;
  const xs_type *type;
  const xs_scope_node *scope;
  const xs_key_state *key_state;
  const xs_interest *interest;
  size_t binding, depth; /* whole words, or a compiler stores them in parts and waits to load them as one */
  bool is_outside_records;
} xs_site_key;

typedef struct xs_tag_site {
  xs_site_key key;
  struct xs_tag_site *earlier;     /* in the same bucket */
  const struct xs_tag_site *outer; /* a parent's, if one is known that is not outside records */
  int32_t direct_credit;
  xs_direct *direct; /* its type's, unless that has not paid here */
  xs_spot spots[];
} xs_tag_site;

/* How the value after a piece is read. */
typedef enum xs_reading {
  XS_READ_NOTHING, /* the piece is a step's last */
  XS_READ_TEXT,    /* a string whose only facets are of length */
  XS_READ_WHOLE,   /* an integer, which mostly has few digits */
  XS_READ_BOOLEAN,
  XS_READ_DECIMAL,
  XS_READ_BY_SHORTCUT,
  XS_READ_CACHED,     /* one whose checks are dear: see xs_value_cache.h */
  XS_READ_IF_PRESENT, /* an element's value, for which its default would stand if it were empty */
  XS_READ_BOXED,      /* an element's value in an xs_any */
  XS_READ_CONSTANT,   /* for an event: the piece's own last bytes */
  XS_READ_NOTED,      /* an ID, a reference to one, or a field of a key */
  XS_READ_NOTED_TEXT, /* the same, where it would else be XS_READ_TEXT */
  XS_READ_RAW         /* the general step leaves it to the validator */
} xs_reading;

typedef struct xs_value_reading {
  xs_piece *next; /* each starts with the `close` of this value */
  const xs_simple *type;
  const xs_text_stops *stops;
  uint32_t offset;
  uint32_t flag; /* the offset of its `has`. Without one it is the value's own, so that it can be set without a test. */
  xs_table_reader *read;
  const xs_attribute_use *use; /* NULL for an element's value */
  uint32_t key_slot;           /* as xs_attribute_slot gives it */
  uint16_t lead;               /* the bytes of a constant; or those from an attribute's name to its value */
} xs_value_reading;

/* A word of a struct that defaults make other than zero. */
typedef struct xs_default_word {
  uint64_t bits;
  size_t offset;
} xs_default_word;

/* An attribute of a tag for the general step. Its name starts `lead` bytes before its value. */
typedef struct xs_raw_attribute {
  uint32_t binding;
  uint16_t lead, name_size, local_size;
} xs_raw_attribute;

/* What a whole tag has turned out to be. */
typedef struct xs_ending {
  union {
    const xs_default_word *defaults;
    const xs_raw_attribute *attributes;
  };
  xs_tag_site *inside; /* NULL unless the step opens a frame that the memory may read */
  uint64_t seen;       /* as in xs_seen_attributes */
  uint32_t handle;     /* 1 + the offset of the xs_extras that notes defaults, or 0 */
  uint16_t default_count;
  bool opens;
  bool has_defaults;     /* to fill in */
  bool is_unusual;       /* one of the next two holds, or it stands outside records */
  bool lacks_value;      /* it has simple content, and is one tag */
  bool is_elaborate;     /* it has declarations, nil, IDs or keys */
  bool is_only_kept;     /* a test reads its name or its value, and nothing else is elaborate */
  bool only_refers;      /* its IDs and keys are all references: see xs_settled.h */
  bool is_own_selection; /* its keys read only its own attributes, it ends with the step, and it has no extras */
  bool is_one_tag, is_nil;
  uint16_t declaration_count;
  uint16_t end_tag_size; /* 0 unless the step takes one */
  const xs_scope_node *scope;
} xs_ending;

/* Most steps read only its first two lines of the cache. */
struct xs_piece {
  char start[XS_COMPARED_SIZE]; /* its first bytes, and then zeros */
  uint32_t masks[2];            /* a bit for each of those */
  xs_piece *other;              /* to try in its place */
  uint16_t size;
  uint8_t reading;
  char close;            /* what ends its value */
  uint32_t cache_misses; /* of late */
  union {
    xs_value_reading value;
    xs_ending ending;
  };
  const char *bytes;
};

typedef enum xs_action_kind {
  XS_TAKE_LEAF, /* a value with a field to itself, and no attributes */
  XS_TAKE_CHILD,
  XS_TAKE_END_TAG,
  XS_TAKE_COUNTED_LEAF, /* one in an xs:all, with a name counter, or outside records */
  XS_TAKE_RECORD,       /* the start tag of one that has a struct and no value */
  XS_TAKE_ANCESTOR,     /* a start tag outside records, with nothing elaborate */
  XS_TAKE_MARKUP,       /* a comment or a processing instruction */
  XS_TAKE_GENERALLY
} xs_action_kind;

/* Two bytes of the input pick a list of actions. Each list ends with those that are too short to have these bytes. */
enum { XS_CHOICE_LISTS = 64 };
typedef struct xs_choice {
  uint16_t first_place, second_place;
  bool has_text; /* which comes before each action */
  xs_action *oldest;
  xs_action *lists[XS_CHOICE_LISTS];
} xs_choice;

XS_INLINE size_t xs_list_of_bytes(char first, char second) {
  return ((unsigned char)first + (size_t)11 * (unsigned char)second) % XS_CHOICE_LISTS;
}

/* The list of those that may stand at `p`. */
XS_INLINE xs_action *xs_chosen_actions(const xs_choice *choice, const char *p) {
  return choice->lists[xs_list_of_bytes(p[choice->first_place], p[choice->second_place])];
}

struct xs_action {
  xs_piece piece; /* the first */
  uint8_t kind;
  bool is_guarded;      /* the frame's counts may forbid it */
  bool is_member;       /* of an xs:all */
  bool has_counters;    /* for the names of its children */
  uint32_t object_size; /* see xs_object_size; 0 if it lies in its field */
  xs_spot *after;       /* the parent's next */
  const xs_element *element;
  const xs_type *type;
  xs_field field; /* a copy, which saves a load from far away. Its `item_size` is 0 unless it repeats. */
  xs_child child;
  const xs_key_state *key_state;
  uint32_t name_counter;            /* its candidate's */
  uint16_t own_flags, parent_flags; /* which the child's frame gets, and its parent's */
  uint16_t indent;                  /* the bytes before the "<" */
  bool is_indexed;
  const xs_interest *interest; /* NULL if no test wants anything of it */
  const xs_field *own_field;   /* NULL where no structs are built */
  const xs_edge *edge;         /* by which the child comes */
  xs_action *newer;            /* at the same spot */
};

#endif
