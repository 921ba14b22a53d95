/* The tokenizer: XML's syntax, one step at a time. SPDX-License-Identifier: MIT-0

   Each xs_read function starts at `tokenizer->p`, and returns true with `p` past its token. Otherwise `p` has not
   moved, and either the error is set or the buffer ended too soon to tell. Nothing at or past `end` is read. */
#ifndef XS_TOKENIZER_H
#define XS_TOKENIZER_H

#include "xs_arena.h"
#include "xs_chars.h"
#include "xs_error.h"
#include "xs_map.h"

/* An entity is open at most once, so it holds its own place in the stack of open ones. */
typedef struct xs_entity {
  xs_string name, text;
  bool external, unparsed, open;
  struct xs_entity *outer;
  const char *reference;           /* the outermost, which is in the document */
  const char *resume, *resume_end; /* in the text that refers to it */
  size_t depth;                    /* of elements there */
} xs_entity;

/* What the internal subset declares. */
typedef struct xs_dtd {
  xs_arena arena;
  xs_map entities, parameter_entities; /* name to xs_entity * */
  xs_map elements, attributes;         /* for ATTLIST */
  bool seen, standalone;
  bool has_external_subset, has_parameter_references, has_unread_reference;
} xs_dtd;

/* A name as written. `local` ends where `text` does. */
typedef struct xs_qname {
  xs_string text, local;
} xs_qname;

XS_INLINE xs_string xs_prefix_of(xs_qname name) {
  return (xs_string){name.text.data, name.text.size == name.local.size ? 0 : name.text.size - name.local.size - 1};
}

XS_INLINE bool xs_declares_namespace(xs_qname name) {
  xs_string prefix = xs_prefix_of(name);
  return xs_same(prefix.size ? prefix : name.text, XS_STR("xmlns"));
}

typedef struct xs_tag_attribute {
  xs_qname name;
  xs_string value; /* with references replaced and white space normalised as XML asks */
  const char *at, *value_at;
  xs_string uri; /* these two are set when namespaces are resolved */
  uint32_t ns;
  bool plain; /* the value is as written */
} xs_tag_attribute;

/* Lasts for its step. */
typedef struct xs_tag {
  const char *at;
  xs_qname name;
  xs_string uri;
  uint32_t ns, binding;
  bool empty;
  xs_tag_attribute *attributes;
  size_t attribute_count;
} xs_tag;

/* What xs_options bounds in the syntax, of text and binary input alike. */
typedef enum xs_limit {
  XS_MAX_NAME_SIZE,
  XS_MAX_MARKUP_SIZE,
  XS_MAX_VALUE_SIZE,
  XS_MAX_ATTRIBUTES,
  XS_LIMITS
} xs_limit;

typedef struct xs_tokenizer {
  const char *p, *end;
  xs_heap *heap;
  xs_error *error;
  xs_arena scratch;              /* for what lasts one step */
  xs_entity *entity;             /* the innermost one being read, or NULL in the document itself */
  const char *encoding;          /* its name, or NULL for UTF-8 */
  uint64_t expansion, allowance; /* bytes that the DTD has added, and may add whatever the document's size */
  uint64_t start_offset;         /* UTF-8 bytes before `start` */
  uint64_t document_offset;      /* and before this document, in a run of them */
  const char *start;             /* of the buffer */
  size_t limits[XS_LIMITS];
  uint64_t text_size; /* that the engine has taken since the last tag */
  size_t fast_limit;  /* the most that the fast paths take in one go, which keeps them within the limits; 0 turns them
                         off */
  xs_buffer attributes, decoded;
  xs_dtd dtd;
  char character[XS_LONGEST_CHARACTER];
} xs_tokenizer;

/* xs_tokenizer.c: what the others share. The functions on positions return NULL where the others return false. */

void xs_forget_dtd(xs_tokenizer *tokenizer);
void xs_tokenizer_reset(xs_tokenizer *tokenizer);
void xs_tokenizer_free(xs_tokenizer *tokenizer);

/* Ends a token at `next`, unless that is NULL. */
XS_INLINE bool xs_move_to(xs_tokenizer *tokenizer, const char *next) {
  if (next) tokenizer->p = next;
  return next != NULL;
}

/* Reports that something else stands at `p`, unless the buffer ends there. */
const char *xs_expected(xs_tokenizer *tokenizer, const char *p, const char *what);
const char *xs_malformed(xs_tokenizer *tokenizer, const char *rule, const char *at, const char *format, ...);

/* Whether the literal stands at `p`; and whether it does, or would if the buffer went on. */
XS_INLINE bool xs_looking_at(const xs_tokenizer *tokenizer, const char *p, const char *literal) {
  return (size_t)(tokenizer->end - p) >= strlen(literal) && xs_same_bytes(p, literal, strlen(literal));
}

XS_INLINE bool xs_may_be_at(const xs_tokenizer *tokenizer, const char *p, const char *literal) {
  size_t left = (size_t)(tokenizer->end - p);
  return left >= strlen(literal) ? xs_looking_at(tokenizer, p, literal) : !memcmp(p, literal, left);
}

const char *xs_past_character(xs_tokenizer *tokenizer, const char *p, char character, const char *what);
const char *xs_past_ncname(xs_tokenizer *tokenizer, const char *p, xs_string *name);
const char *xs_past_qname(xs_tokenizer *tokenizer, const char *p, xs_qname *name);

/* Checks the characters before the first `stop`, and returns where that is. */
const char *xs_find_stop(xs_tokenizer *tokenizer, const char *p, char stop, const char *what);

/* xs_limits.c */

/* The fast paths take no name, and no value unmeasured, that is longer than their window, and no more than
 * `fast_attributes` in a tag. */
void xs_set_limits(xs_tokenizer *tokenizer, const xs_options *options, size_t window, size_t fast_attributes);

/* False after naming the limit, if the size or count is past it. */
bool xs_refuse_size(xs_tokenizer *tokenizer, xs_limit limit, const char *at);
XS_INLINE bool xs_within(xs_tokenizer *tokenizer, xs_limit limit, uint64_t size, const char *at) {
  return XS_LIKELY(size <= tokenizer->limits[limit]) || xs_refuse_size(tokenizer, limit, at);
}

/* Markup is read between these two, which hide what lies past max_markup_size from `p`. So the first fault is the same
   wherever the input is cut. The first returns the true end; the second passes on `next`, where the reading led. */
XS_INLINE const char *xs_begin_markup(xs_tokenizer *tokenizer) {
  const char *end = tokenizer->end;
  size_t most = tokenizer->limits[XS_MAX_MARKUP_SIZE];
  if ((size_t)(end - tokenizer->p) > most) tokenizer->end = tokenizer->p + most;
  return end;
}

XS_INLINE const char *xs_end_markup(xs_tokenizer *tokenizer, const char *end, const char *next) {
  if (!next && !tokenizer->error->code)
    xs_within(tokenizer, XS_MAX_MARKUP_SIZE, (size_t)(end - tokenizer->p), tokenizer->p);
  tokenizer->end = end;
  return next;
}

/* Counts a piece of text, which stands at `at`, towards max_value_size. The validator clears the count at each tag. */
XS_INLINE bool xs_count_text(xs_tokenizer *tokenizer, xs_string text, const char *at) {
  uint64_t room = tokenizer->limits[XS_MAX_VALUE_SIZE] - tokenizer->text_size;
  if (XS_UNLIKELY(text.size > room))
    return xs_refuse_size(tokenizer, XS_MAX_VALUE_SIZE, text.data == at ? at + room : at);
  tokenizer->text_size += text.size;
  return true;
}

/* Checks the count and the values of a tag's attributes, as the DTD has left them. */
bool xs_attributes_within(xs_tokenizer *tokenizer, const xs_tag *tag);

/* Turns a lack of memory into the limit that has caused it, if one has. */
void xs_name_memory_limit(const xs_heap *heap, xs_error *error);

/* xs_reference.c */

/* Past "&#...;", with its character in `tokenizer->character`. */
const char *xs_past_character_reference(xs_tokenizer *tokenizer, const char *p, xs_string *text);

/* Gives the reference's text, or opens its entity and gives none. */
bool xs_read_reference(xs_tokenizer *tokenizer, size_t depth, xs_string *text);
bool xs_open_entity(xs_tokenizer *tokenizer, xs_entity *entity, const char *resume, size_t depth);
void xs_close_entity(xs_tokenizer *tokenizer);
bool xs_count_expansion(xs_tokenizer *tokenizer, const char *at, size_t size);
xs_entity *xs_find_entity(const xs_tokenizer *tokenizer, const xs_map *entities, xs_string name);

/* Where the document itself has `at`: for an entity's text, at the outermost reference. */
XS_INLINE const char *xs_in_document(const xs_tokenizer *tokenizer, const char *at) {
  return tokenizer->entity ? tokenizer->entity->reference : at;
}

/* xs_tag.c */

bool xs_read_start_tag(xs_tokenizer *tokenizer, xs_tag *tag);
bool xs_read_end_tag(xs_tokenizer *tokenizer, xs_qname *name);

/* Past a quoted value, which it takes as written; then makes that what XML says it means, in `scratch`. */
const char *xs_past_attribute_value(xs_tokenizer *tokenizer, const char *p, xs_tag_attribute *attribute);
bool xs_decode_attribute_value(xs_tokenizer *tokenizer, xs_string *value);

/* xs_markup.c */

/* Each gives one piece of text. That of a CDATA section is absent at its end. */
bool xs_read_text(xs_tokenizer *tokenizer, xs_string *text);
bool xs_read_cdata(xs_tokenizer *tokenizer, xs_string *text);

/* Their texts still have the line ends as written. */
bool xs_read_comment(xs_tokenizer *tokenizer, xs_string *text);
bool xs_read_instruction(xs_tokenizer *tokenizer, xs_string *target, xs_string *text);
bool xs_normalize_line_ends(xs_tokenizer *tokenizer, xs_string *text);

/* The encoding may be left as it is if the declaration names none, or the UTF-8 that is being read. */
bool xs_read_declaration(xs_tokenizer *tokenizer, xs_string *encoding);

/* xs_dtd.c and xs_attlist.c */

/* Reads up to the ">", or the "[" that opens the internal subset. */
bool xs_read_doctype(xs_tokenizer *tokenizer, bool *has_subset);
bool xs_read_markup_declaration(xs_tokenizer *tokenizer);
bool xs_read_parameter_reference(xs_tokenizer *tokenizer);

/* Whether declarations still count: an entity that we did not read may have overridden them. */
XS_INLINE bool xs_dtd_is_complete(const xs_dtd *dtd) { return dtd->standalone || !dtd->has_unread_reference; }

const char *xs_past_required_space(xs_tokenizer *tokenizer, const char *p);
const char *xs_past_attlist(xs_tokenizer *tokenizer, const char *p);

/* Adds defaults to the tag, and collapses the values that are not CDATA. */
bool xs_apply_attlist(xs_tokenizer *tokenizer, xs_tag *tag);

#endif
