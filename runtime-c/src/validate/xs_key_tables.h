/* What identity constraints keep while their elements are open. SPDX-License-Identifier: MIT-0 */
#ifndef XS_KEY_TABLES_H
#define XS_KEY_TABLES_H

#include "xs_validator.h"

/* The values of one key that an element knows: its own, and those handed up from its descendants. */
typedef struct xs_key_table {
  uint32_t key, depth;
  bool wanted; /* by a keyref here or further out */
  xs_map own, inherited;
} xs_key_table;

/* The value of a key in either map. One that two descendants hand up counts for neither (Structures 3.11.5). */
typedef enum xs_key_presence { XS_KEY_ABSENT, XS_KEY_PRESENT, XS_KEY_CONFLICT } xs_key_presence;

/* A constraint of an open element. */
typedef struct xs_scope {
  const xs_identity *identity;
  uint32_t depth;
  size_t table;
  xs_buffer references; /* of a keyref: those not yet resolved */
  uint64_t last_names;  /* the xs_name_bit of each element that its selector may pick */
  uint64_t attributes;  /* the same for those that its fields may pick */
  bool watches_all;     /* its selector, or that of an outer scope, reaches to any depth */
} xs_scope;

/* An open element that a selector has picked. */
typedef struct xs_selection {
  size_t scope;
  uint32_t depth;
  uint64_t attributes; /* as in its scope */
  const char *at;      /* its tag, until the position is known */
  xs_position position;
  xs_buffer fields;
} xs_selection;

/* A field's value, or a whole reference. Its key follows, then its text for messages, then padding. */
typedef struct xs_key_entry {
  uint64_t field, key_size, shown_size;
  xs_position position;
} xs_key_entry;

static inline xs_string xs_key_of(const xs_key_entry *found) {
  return (xs_string){(const char *)(found + 1), (size_t)found->key_size};
}
static inline xs_string xs_shown_of(const xs_key_entry *found) {
  return (xs_string){xs_end(xs_key_of(found)), (size_t)found->shown_size};
}
static inline size_t xs_key_entry_size(const xs_key_entry *found) {
  return sizeof *found + (size_t)(found->key_size + found->shown_size + XS_ALIGNMENT - 1) / XS_ALIGNMENT * XS_ALIGNMENT;
}

static inline const xs_key_entry *xs_next_key_entry(const xs_buffer *entries, const xs_key_entry *last) {
  const char *next = last ? (const char *)last + xs_key_entry_size(last) : entries->data;
  return entries->size && next < entries->data + entries->size ? (const void *)next : NULL;
}

static inline xs_key_table *xs_table_at(const xs_keys *keys, size_t index) {
  return &XS_ITEMS(xs_key_table, keys->tables)[index];
}
static inline xs_scope *xs_scope_at(const xs_keys *keys, size_t index) {
  return &XS_ITEMS(xs_scope, keys->scopes)[index];
}
static inline xs_selection *xs_selection_at(const xs_keys *keys, size_t index) {
  return &XS_ITEMS(xs_selection, keys->selections)[index];
}

#endif
