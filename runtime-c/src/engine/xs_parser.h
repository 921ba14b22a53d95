/* The state that the engine and direct code share. SPDX-License-Identifier: MIT-0 */
#ifndef XS_PARSER_H
#define XS_PARSER_H

#include "xs_boundary.h"
#include "xs_decoder.h"
#include "xs_tables.h"

/* A frame's one open repetition. Its block grows only while no child is open, so open structs never move. */
typedef struct xs_gather {
  char *next, *limit;
  uint32_t array, item_size; /* as in xs_field; `array` is 0 while none is open */
  xs_block *block;
  size_t first_note; /* no earlier note can point into the block */
} xs_gather;

/* The white space last seen before a tag at one depth, with the "<", as masked words. It is a guess and no state. */
enum { XS_INDENT_WORDS = 4 };
typedef struct xs_indent {
  size_t size; /* without the "<" */
  uint64_t words[XS_INDENT_WORDS], masks[XS_INDENT_WORDS];
} xs_indent;

/* How well that guess has held. This too is no state: it only chooses between the fast paths. */
typedef struct xs_layout {
  uint32_t wrong_guesses;
  uint32_t irregular_tags; /* for so many more, nothing is guessed and no direct code runs */
  uintptr_t sampled;       /* where an earlier guess was wrong */
} xs_layout;

/* Direct code leaves these clear, and is not run on a frame that has one of XS_FRAME_ENGINE_ONLY. */
enum {
  XS_FRAME_NIL = 1 << 0,
  XS_FRAME_SKIPPED = 1 << 1,     /* nothing in it is validated or delivered */
  XS_FRAME_UNORDERED = 1 << 2,   /* after a bad child, the order of the rest is not checked */
  XS_FRAME_BAD_TEXT = 1 << 3,    /* stray text has been reported */
  XS_FRAME_CONSTRAINED = 1 << 4, /* mixed content with a default or fixed value */
  XS_FRAME_WATCHED = 1 << 5,     /* an identity constraint may reach its children */
  XS_FRAME_OUTER = 1 << 6,       /* its children may be records */
  XS_FRAME_ENGINE_ONLY = (1 << 7) - 1,
  XS_FRAME_BINDS = 1 << 7, /* it declares namespaces */
  XS_FRAME_KEYED = 1 << 8, /* identity constraints need to see its end */
  XS_FRAME_RECORD = 1 << 9,
  XS_FRAME_ANCESTOR = 1 << 10, /* of a record */
  XS_FRAME_GREW = 1 << 11      /* it is outer, and has kept a child or text */
};

/* How to forget a record, or an ancestor of records. */
typedef struct xs_undo {
  xs_arena_mark arena;
  size_t note_count, error_count;
  uint32_t item_size; /* in its parent's array, or 0 */
} xs_undo;

/* One open element. Frames are kept for reuse, one for each depth, and never move. */
struct xs_frame {
  const xs_element *element;
  const xs_type *type;
  void *object;   /* its struct, or the xs_value of an xs_any; NULL where nothing is stored */
  uint64_t index; /* among its namesakes, from 1; 0 if there can be only one */
  uint64_t count; /* of children in a row in this state */
  uint32_t state, binding;
  uint32_t flags, depth;
  xs_frame *parent, *child;
  xs_gather gather;
  xs_indent indent; /* of its children */

  /* The engine's alone. */
  uint32_t outer_bindings;
  const xs_field *leaf; /* the simple field that takes its value */
  char *holder;         /* of that field */
  xs_undo undo;
  xs_element undeclared;
  xs_buffer name;     /* the text of `undeclared` */
  xs_buffer counters; /* with counter sets */
  uint64_t end;       /* in binary XML: the offset past it, or UINT64_MAX if that is not known */
  uint64_t tallies[];
};

typedef enum xs_phase {
  XS_BEFORE_SIGNATURE,
  XS_BEFORE_DECLARATION,
  XS_IN_PROLOG,
  XS_IN_SUBSET,
  XS_AFTER_SUBSET,
  XS_IN_CONTENT,
  XS_IN_CDATA,
  XS_IN_EPILOG,
  XS_BETWEEN_DOCUMENTS,
  XS_FINISHED
} xs_phase;

/* What stands between the caller's bytes and the tokenizer. */
typedef struct xs_input {
  char signature[XS_SIGNATURE_SIZE];
  size_t signature_size;
  xs_decoder decoder;
  xs_buffer decoded;
  xs_buffer pending; /* the unfinished step */
  xs_boundary boundary;
  size_t tried; /* its size when last read */
  bool is_binary;
  size_t wanted;                   /* in binary XML: the least that the unfinished step needs */
  struct xs_binary_reader *binary; /* made for the first such document */
  xs_buffer file;                  /* for reading streams */
  xs_string mapping;
  void (*unmap)(xs_string mapping);
} xs_input;

/* The text of the open leaf, or of mixed content since the last tag. One piece is only pointed at. */
typedef struct xs_text {
  xs_string lent;
  xs_buffer joined;
  const char *at; /* where the leaf's value starts, until `position` is known */
  xs_position position;
  struct xs_long_value *long_value; /* set once the text is too long to hold */
} xs_text;

typedef struct xs_keys {
  xs_buffer tables, scopes, selections; /* stacks, whose entries keep their memory when popped */
  size_t table_count, scope_count, selection_count;
  size_t located; /* the selections from here on do not yet know their position */
  xs_buffer key, shown;
} xs_keys;

/* What fields cannot say: see xs_actual and xs_is_missing. */
typedef struct xs_notes {
  xs_buffer list;
  xs_map index;
  size_t first; /* of those that can be found */
  xs_map ids;   /* made when first asked for */
} xs_notes;

enum { XS_FEW_ATTRIBUTES = 16 };

struct xs_parser {
  xs_reader reader;
  xs_frame *frame;      /* the innermost; that of the document has no element */
  const char *limit;    /* direct code starts no step here or later */
  uintptr_t borrowable; /* results may point at the `borrowable_size` bytes here */
  size_t borrowable_size;
  xs_arena arena;
  xs_namespaces namespaces;
  xs_layout layout;
  xs_event event;
  xs_buffer attributes; /* xs_attribute, with room for all that any type declares */
  const xs_schema *schema;
  xs_options options;
  xs_phase phase;
  bool builds, emits; /* structs, events */

  xs_frame *document;
  xs_any root, record;
  xs_text text;
  const char *step; /* where the engine's step began in the document */
  xs_cursor cursor;
  xs_buffer seen;           /* for each attribute of a type, whether the tag had it */
  const xs_name *attribute; /* being checked, for the path of an error */
  xs_map ids;
  xs_keys keys;
  xs_notes notes;
  xs_map kept_namespaces;                     /* see xs_keep_name */
  uint64_t kept_at;                           /* the arena's count of rewinds when those were kept */
  xs_buffer tail;                             /* the last bytes of the buffer, padded for direct code */
  xs_name attribute_names[XS_FEW_ATTRIBUTES]; /* of an undeclared element, in the table loop */
  xs_buffer work;                             /* for one call */
  xs_input input;
  xs_heap heap;

  /* The split. A parser that speculates stops at the end tag of its floor, and on returning to `halt`. */
  struct xs_split *split;
  const xs_frame *floor, *halt;

  uint64_t direct_bytes;
  uint64_t steps_to_miss; /* under XS_FORCE_MISSES, direct code misses when this counts down to 0 */
  size_t error_count;
  xs_error error, first_error;
};

/* Makes a string last as long as the results. False without memory. */
XS_INLINE bool xs_keep(xs_parser *parser, xs_string *string) {
  return XS_LIKELY((uintptr_t)string->data - parser->borrowable < parser->borrowable_size) ||
         xs_arena_copy(&parser->arena, string);
}

XS_INLINE xs_any xs_frame_as_any(const xs_frame *frame) {
  return (xs_any){.id = frame->element->id,
                  .is_nil = frame->flags & XS_FRAME_NIL,
                  .name = &frame->element->name,
                  .private_type = frame->object ? frame->type : NULL,
                  .private_data = frame->object};
}

/* Whether the innermost frame says all about where the parse stands. */
XS_INLINE bool xs_is_between_children(const xs_parser *parser) {
  return parser->phase == XS_IN_CONTENT && !parser->reader.text_size;
}

XS_INLINE bool xs_out_of_memory(xs_parser *parser) { return xs_fail_memory(&parser->error); }

/* Copies the text that is only pointed at, before its bytes are let go. */
XS_INLINE bool xs_join_text(xs_parser *parser) {
  xs_string lent = parser->text.lent;
  parser->text.lent.size = 0;
  return xs_buffer_append(&parser->heap, &parser->text.joined, lent) || xs_out_of_memory(parser);
}

/* The frame below, made if it is the first at its depth. NULL past the depth limit, or without memory. */
xs_frame *xs_new_frame(xs_parser *parser, xs_frame *parent);
XS_INLINE xs_frame *xs_child_frame(xs_parser *parser, xs_frame *parent) {
  return XS_LIKELY(parent->child) ? parent->child : xs_new_frame(parser, parent);
}

/* Readies the parser for a document, which ends the life of the last one's results. */
void xs_begin_document(xs_parser *parser);

/* Its two halves. */
void xs_restart(xs_parser *parser);
void xs_forget_results(xs_parser *parser);

/* What a parser made with --parallel adds. */
typedef struct xs_splitter {
  void (*run)(xs_parser *parser); /* as xs_run */
  void (*clear)(xs_parser *parser);
  void (*free)(xs_parser *parser);
  size_t (*piece_size)(xs_parser *parser); /* of a stream's buffers, or 0 with one thread */
} xs_splitter;

/* How much of a stream to take at once. */
XS_INLINE size_t xs_piece_size(xs_parser *parser, size_t serial) {
  size_t size = parser->schema->splitter ? parser->schema->splitter->piece_size(parser) : 0;
  return size > serial ? size : serial;
}

/* Steps through the reader's buffer until it ends, the encoding changes, or an error ends the parse. */
void xs_run(xs_parser *parser);

/* One step of the engine, before the buffer's end. False if it does not fit, or on an error. */
bool xs_take_step(xs_parser *parser);

/* Checks that the document may end with these bytes left unread. */
void xs_end_document(xs_parser *parser);

#endif
