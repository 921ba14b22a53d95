/* What identity constraints keep while their elements are open. SPDX-License-Identifier: MIT-0 */
#ifndef XS_KEY_TABLES_H
#define XS_KEY_TABLES_H

#include "xs_key_states.h"

/* An open element with constraints. All of them share one table, in which a tuple of fields stands once. */
typedef struct xs_scope {
  const xs_element *element;
  xs_map tuples;        /* each has the link to its first xs_key_member */
  xs_buffer members;    /* a link is 1 + an index, and 0 ends a list */
  xs_buffer references; /* xs_key_reference: those that found no key when they were read */
  xs_buffer shown;      /* their texts, for messages */
  uint32_t first_place;
} xs_scope;

/* How a scope has come by a tuple. One that two descendants hand up counts for neither (Structures 3.11.5). */
enum { XS_KEY_OWN = 1, XS_KEY_INHERITED = 2, XS_KEY_CONFLICT = 4 };

/* Says that a tuple is a value of one key. */
typedef struct xs_key_member {
  uint32_t key, next;
  uint8_t origins;
} xs_key_member;

typedef struct xs_key_reference {
  const xs_identity *identity;
  uint32_t tuple, place; /* their numbers */
  size_t shown_start, shown_size;
} xs_key_reference;

/* The value of a field of an open element. */
typedef struct xs_key_slot {
  xs_string text; /* a string, which may be read XS_LANES past its end; or what messages show of another value */
  bool is_filled, is_string;
  bool is_hit;    /* only while an error is reported */
  xs_buffer key;  /* of any other value; empty for a nil element or an unreadable value */
  xs_buffer room; /* for a text that outlasts its step */
} xs_key_slot;

/* An open element that selectors have picked. */
typedef struct xs_selection {
  const xs_key_state *state;
  uint32_t place;
  const char *at; /* of one that has no place yet: its tag */
} xs_selection;

XS_INLINE xs_scope *xs_scope_at(const xs_keys *keys, size_t index) { return &XS_ITEMS(xs_scope, keys->scopes)[index]; }

XS_INLINE xs_key_slot *xs_slot_at(const xs_keys *keys, uint32_t height) {
  return XS_ITEMS(xs_key_slot, keys->slots) + keys->slot_count - height;
}

XS_INLINE xs_key_member *xs_linked_member(const xs_scope *scope, uint32_t link) {
  return &XS_ITEMS(xs_key_member, scope->members)[link - 1];
}

/* `first` is a tuple's value in the scope's table. */
XS_INLINE xs_key_member *xs_find_member(const xs_scope *scope, const uint32_t *first, uint32_t key) {
  for (uint32_t link = *first; link; link = xs_linked_member(scope, link)->next)
    if (xs_linked_member(scope, link)->key == key) return xs_linked_member(scope, link);
  return NULL;
}

XS_INLINE unsigned xs_origins_of(const xs_scope *scope, const uint32_t *first, uint32_t key) {
  const xs_key_member *member = xs_find_member(scope, first, key);
  return member ? member->origins : 0;
}

/* The member, which is added with no origins if it is new. NULL without memory. */
XS_INLINE xs_key_member *xs_add_member(xs_heap *heap, xs_scope *scope, uint32_t *first, uint32_t key) {
  xs_key_member *member = xs_find_member(scope, first, key);
  if (member) return member;
  size_t count = XS_ITEM_COUNT(xs_key_member, scope->members);
  member = count < UINT32_MAX ? xs_buffer_push(heap, &scope->members, sizeof *member) : NULL;
  if (!member) return NULL;
  *member = (xs_key_member){key, *first, 0};
  *first = (uint32_t)count + 1;
  return member;
}

XS_INLINE void xs_add_origins(xs_key_member *member, unsigned origins) {
  if (member->origins & origins & XS_KEY_INHERITED) origins |= XS_KEY_CONFLICT;
  member->origins |= (uint8_t)origins;
}

/* A message has no room for more of a field. */
XS_INLINE xs_string xs_shown_part(xs_string text) {
  enum { LONGEST_SHOWN = 104 };
  return (xs_string){text.data, text.size < LONGEST_SHOWN ? text.size : LONGEST_SHOWN};
}

XS_INLINE const char *xs_identity_kind_name(const xs_identity *identity) {
  static const char *const kinds[] = {"unique", "key", "keyref"};
  return kinds[identity->kind];
}

/* Each of the rest returns whether to go on. */

/* xs_key_fields.c: the innermost element's value, for the fields that it is. */
bool xs_take_element_fields(xs_validator *validator, const xs_value *value, const char *at);

/* xs_key_tables.c: files the tuples of the innermost selection; and ends the innermost scope. */
bool xs_file_selection(xs_validator *validator, xs_selection *selection);
bool xs_close_scope(xs_validator *validator);

#endif
