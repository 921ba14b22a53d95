/* What the parts of a writer share. SPDX-License-Identifier: MIT-0

   Structs or events are composed into start tags and values, an encoder spells those as XML or binary XML, and a parser
   reads the bytes back before anyone else sees them. So the validator stays the one judge, of what was really written.
   Every function here that returns false has set `fault` or `error`. */
#ifndef XS_WRITER_H
#define XS_WRITER_H

#include "xs_input.h"
#include "xs_walk.h"
#include "xs_xsd11.h"
#include "xscream_write.h"

/* A datum with `value.text` is written as that text, and else spelled. */
typedef struct xs_out_attribute {
  const xs_name *name;
  const xs_field *field; /* or NULL */
  bool is_declared;      /* its name is a constant of the schema */
  bool was_left_out;     /* as in xs_part */
  xs_field_value content;
} xs_out_attribute;

/* A start tag, whose attributes are those of the writer. */
typedef struct xs_start {
  const xs_name *name;
  bool is_declared;
  bool has_only_elements; /* so white space in it means nothing */
  xs_namespace_list namespaces;
  const xs_field_value *value; /* that will be its content, if known */
} xs_start;

/* An open element. */
typedef struct xs_level {
  uint32_t outer_bindings, binding;
  bool indents, has_children;
  uint32_t name;  /* in binary XML: its number */
  uint64_t start; /* where its frame starts in the output or, in XML, its name in `open_names` */
} xs_level;

typedef struct xs_encoder {
  bool is_binary;
  bool (*begin)(xs_writer *writer);
  bool (*start)(xs_writer *writer, const xs_start *start, xs_level *level); /* declares the level's new bindings */
  bool (*text)(xs_writer *writer, xs_string text);                          /* even if empty, it ends a start tag */
  bool (*end)(xs_writer *writer, const xs_level *level,
              const xs_field_value *value); /* the value, if any, is all its content */
  bool (*array)(xs_writer *writer, const xs_name *name, const xs_field_value *items); /* NULL if it has none */
  /* Writes the part's whole element and maybe its next siblings, and moves the walk past them, if that is quick. Else
     it has no effect. NULL if it never does. */
  bool (*whole)(xs_writer *writer, const xs_part *part);
  bool (*markup)(xs_writer *writer, xs_string target, xs_string text); /* a comment has no target */
  bool (*finish)(xs_writer *writer);
  bool (*before_flush)(xs_writer *writer); /* completes `preface`; NULL if it has none */
} xs_encoder;

extern const xs_encoder xs_xml_encoder, xs_binary_encoder;

enum { XS_NAME_CACHE_SIZE = 64 };

/* A leaf or an array in `out`, to which an item can be added while nothing follows it. */
typedef struct xs_growing_frame {
  size_t start, end, count_at; /* the last is 0 for a leaf */
  uint64_t count;              /* 0 if there is no such frame */
  uint32_t name;
  uint8_t type;
} xs_growing_frame;

typedef struct xs_binary_writer {
  bool big;
  xs_map namespaces, names; /* to their numbers */
  struct {
    const xs_name *name;
    uint32_t number;
  } cache[XS_NAME_CACHE_SIZE];
  size_t names_frame; /* where the size of the open one stands in `preface`, or 0 */
  uint64_t bare_end;  /* of the last start, if that has an empty head: it may yet become a leaf */
  uint64_t sizable;   /* no element that starts before this may get a size */
  xs_growing_frame growing;
} xs_binary_writer;

/* Where a document goes instead of `on_bytes`. Each function sets errno when it is false. */
typedef struct xs_destination {
  bool (*write)(struct xs_destination *destination, xs_string bytes);
  bool (*amend)(struct xs_destination *destination, long offset, xs_string bytes); /* NULL if it cannot go back */
  bool (*close)(struct xs_destination *destination, xs_heap *heap, bool is_whole); /* frees it too */
} xs_destination;

struct xs_writer {
  xs_parser *read_back;
  xs_validator *validator; /* that parser's */
  xs_buffer unread;        /* where that parser's open elements put their fields */
  xs_heap *heap;
  xs_writer_options options;
  const xs_encoder *encoder;
  xs_buffer preface, out; /* not yet read back; the first goes before the second */
  xs_buffer checked;
  uint64_t flushed, prefaced; /* bytes that have left `out` and `preface` */
  uint64_t plain_bytes;       /* of the document, that xs_write_plainly has written */
  size_t flush_size;
  xs_destination *destination;

  xs_namespaces scope;
  xs_map latest_bindings; /* of each namespace to a prefix, which may have ended since */
  xs_buffer levels, attributes, open_names;
  xs_buffer spelling, item_spelling;
  xs_arena spellings; /* that xs_respell has found for the element being written */
  bool tag_is_open;   /* in XML: its ">" is still to come */
  xs_binary_writer binary;

  xs_walk walk;
  xs_buffer paused; /* the `base_size` of each walk that xs_write_begin has left */
  size_t begun;     /* calls of xs_write_begin that have not ended; after an error, `paused` may have fewer */
  xs_buffer held;   /* text from events, which may turn out to be a value */
  bool may_be_value;
  const xs_simple *value_type;

  bool is_open, by_events, awaits_document; /* the last after xs_write_to */
  const xs_error *error;
  xs_error fault;
  bool is_muted; /* errors do not go to on_error */
  /* For the path of a fault: the start tag being made, and where it begins in `out`. */
  const xs_name *element, *attribute;
  size_t element_start, element_depth;
};

XS_INLINE size_t xs_level_count(const xs_writer *writer) { return XS_ITEM_COUNT(xs_level, writer->levels); }

/* NULL outside the root. */
XS_INLINE xs_level *xs_top_level(const xs_writer *writer) {
  return writer->levels.size ? (xs_level *)(void *)(writer->levels.data + writer->levels.size) - 1 : NULL;
}

/* A date that was made by hand, or read under another schema, is spelled as the writer's schema asks. */
XS_INLINE void xs_adopt_version(const xs_writer *writer, xs_value *value) {
  if (xs_is_moment_kind(value->kind)) xs_mark_version(value, writer->validator->schema->is_xsd11);
}

XS_INLINE bool xs_no_room(xs_writer *writer) { return xs_fail_memory(&writer->fault); }

/* Room past the end of `out`, which xs_advance then keeps; or NULL. */
XS_INLINE char *xs_room(xs_writer *writer, size_t size) {
  if (XS_LIKELY(xs_buffer_reserve(writer->heap, &writer->out, size))) return writer->out.data + writer->out.size;
  xs_no_room(writer);
  return NULL;
}

XS_INLINE bool xs_advance(xs_writer *writer, const char *end) {
  writer->out.size = (size_t)(end - writer->out.data);
  return true;
}

XS_INLINE bool xs_put(xs_writer *writer, xs_string bytes) {
  return xs_buffer_append(writer->heap, &writer->out, bytes) || xs_no_room(writer);
}

/* xs_writer.c: the life of a document. Every public call that writes stands between these two. */
bool xs_enter_call(xs_writer *writer);
const xs_error *xs_leave_call(xs_writer *writer, bool succeeded);

/* Reads back what has been written, and passes it on. */
bool xs_flush(xs_writer *writer);

/* Forgets what has been read back. */
void xs_let_go(xs_writer *writer);

/* Overwrites bytes that have been passed on, and sets `*is_done`, if that is still possible. */
bool xs_amend(xs_writer *writer, uint64_t offset, xs_string bytes, bool *is_done);

XS_INLINE bool xs_flush_if_full(xs_writer *writer) { return writer->out.size < writer->flush_size || xs_flush(writer); }

/* xs_write_faults.c */

bool xs_refuse(xs_writer *writer, const char *rule, const char *format, ...);
bool xs_refuse_character(xs_writer *writer, const char *p, const char *end);

/* Makes the fault the error that ends the document, unless the output has an earlier one. */
void xs_place_fault(xs_writer *writer);

/* With on_error: reports the fault, closes the element that has it if that lies below so many levels, and returns
   whether to go on. */
bool xs_skip_fault(xs_writer *writer, size_t least_depth);

/* The on_error of the parser that reads back. Its `user` is the writer. */
bool xs_pass_error(void *user, const xs_error *error);

/* xs_read_back.c. The second leaves the bytes where they are. */
xs_parser *xs_new_read_back(const xs_schema *schema, const xs_writer_options *given);
bool xs_read_back(xs_writer *writer);

/* xs_elements.c: opens an element with the bindings that it needs, and closes the innermost. */
xs_out_attribute *xs_new_attribute(xs_writer *writer, const xs_name *name, bool is_declared);
xs_out_attribute *xs_find_out_attribute(const xs_writer *writer, const xs_name *name);
void xs_remove_out_attribute(xs_writer *writer, xs_out_attribute *attribute);
bool xs_open_out(xs_writer *writer, const xs_start *start);
bool xs_close_out(xs_writer *writer, const xs_field_value *value);

XS_INLINE bool xs_is_bound_to(const xs_binding *binding, xs_string uri) {
  return binding->uri.size == uri.size && (binding->uri.data == uri.data || xs_same(binding->uri, uri));
}

/* The innermost binding of the namespace that is in scope, or XS_UNBOUND. */
uint32_t xs_binding_for(const xs_writer *writer, xs_string uri, bool may_be_default);

/* Whether each qualified name in the value means the same when it is written as its `text`. */
bool xs_resolves_as_written(const xs_writer *writer, const xs_value *value);

/* xs_write_events.c: writes the text that is held. */
bool xs_release_text(xs_writer *writer);

/* xs_respell.c. The first leaves out the patterns that are too large for a DFA. The second is for a value of a type
   with patterns: it sets its `text` if the plain spelling does not suit them, and another does. */
bool xs_suits_patterns(const xs_simple *type, xs_string text);
bool xs_respell(xs_writer *writer, const xs_simple *type, xs_value *value);

/* xs_defaults.c */

/* What becomes of a struct's attribute that has a default or fixed value. */
typedef enum xs_default_form { XS_AS_STORED, XS_AS_IN_SCHEMA, XS_LEFT_OUT } xs_default_form;
xs_default_form xs_form_of_default(xs_writer *writer, const xs_type *type, const char *object, uint32_t index,
                                   bool was_left_out);

XS_INLINE bool xs_was_left_out(uint32_t written, uint32_t index) {
  return index < XS_MARKED_ATTRIBUTES && !(written >> index & 1);
}

/* Applies that to the attributes of the tag being made. `written` is as in xs_part. */
void xs_settle_defaults(xs_writer *writer, const xs_type *type, const char *object, uint32_t written);

/* xs_instance_out.c: adds the xsi attributes of a start or a leaf, and those that the options give the root. */
bool xs_add_instance_attributes(xs_writer *writer, const xs_part *part);
bool xs_set_schema_locations(xs_writer *writer);

/* xs_text_of.c: it lasts until the next call. */
bool xs_text_of(xs_writer *writer, const xs_field_value *content, xs_string *text);

XS_INLINE bool xs_is_name_kind(unsigned kind) { return kind == XS_QNAME || kind == XS_NOTATION; }

#endif
