/* The prefixes in scope. SPDX-License-Identifier: MIT-0 */
#ifndef XS_NAMESPACES_H
#define XS_NAMESPACES_H

#include "xs_tokenizer.h"

/* A namespace that the schema knows has a number: its place in the schema's table, which begins with these. */
enum { XS_NO_NAMESPACE, XS_XML_NAMESPACE, XS_XSI_NAMESPACE, XS_XSD_NAMESPACE, XS_FIXED_NAMESPACES };
#define XS_UNKNOWN_NAMESPACE UINT32_MAX
#define XS_XML_URI "http://www.w3.org/XML/1998/namespace"
#define XS_XMLNS_URI "http://www.w3.org/2000/xmlns/"
#define XS_XSD_URI "http://www.w3.org/2001/XMLSchema"
#define XS_XSI_URI "http://www.w3.org/2001/XMLSchema-instance"

/* Bindings are numbered from the outermost. Binding 0 is of the empty prefix to no namespace, and 1 of "xml". */
enum { XS_FIXED_BINDINGS = 2 };
#define XS_UNBOUND UINT32_MAX

typedef struct xs_binding {
  xs_string prefix, uri;
  uint32_t ns;
  bool used;          /* some name has been resolved by it */
  uint32_t earlier;   /* in the same bucket */
  xs_arena_mark mark; /* before its strings */
  const void *scope;  /* what a reader's memory of tags calls the bindings up to this one, or NULL */
} xs_binding;

/* How the tags of one known namespace were last seen to start, for a check by one masked word. */
typedef struct xs_prefix {
  uint64_t word, mask; /* of "prefix:"; when there is none to trust, no masked word equals `word` */
  uint32_t size, binding;
} xs_prefix;

typedef struct xs_namespaces {
  const xs_string *known; /* past the fixed ones, in table order */
  uint32_t known_count;
  xs_prefix *prefixes; /* by namespace */
  xs_buffer bindings, buckets;
  uint32_t default_binding;
  bool missed; /* a prefix was sought and not found */
  xs_arena strings;
  xs_map attribute_names;
} xs_namespaces;

/* Makes the bindings that every document starts with. False without memory. */
bool xs_namespaces_start(xs_heap *heap, xs_namespaces *namespaces);
void xs_namespaces_free(xs_heap *heap, xs_namespaces *namespaces);

XS_INLINE const xs_binding *xs_binding_at(const xs_namespaces *namespaces, uint32_t index) {
  return &XS_ITEMS(const xs_binding, namespaces->bindings)[index];
}

XS_INLINE uint32_t xs_binding_count(const xs_namespaces *namespaces) {
  return (uint32_t)XS_ITEM_COUNT(xs_binding, namespaces->bindings);
}

/* Opens the tag's declarations and takes them out of its attributes, gives each name its binding, and refuses an
   attribute that stands twice. */
bool xs_resolve_tag(xs_tokenizer *tokenizer, xs_namespaces *namespaces, xs_tag *tag);

/* Two parts of that. The attribute's value is the namespace, and `outer` bindings were in scope before the tag. */
bool xs_declare(xs_tokenizer *tokenizer, xs_namespaces *namespaces, const xs_tag_attribute *attribute, xs_string prefix,
                uint32_t outer);
bool xs_check_unique_attributes(xs_tokenizer *tokenizer, xs_namespaces *namespaces, const xs_tag *tag);

/* Its number, or XS_UNKNOWN_NAMESPACE. */
uint32_t xs_find_namespace(const xs_namespaces *namespaces, xs_string uri);

/* The bindings past the first `count`, whose strings last as long as they do. False without memory. */
bool xs_list_namespaces(const xs_namespaces *namespaces, uint32_t count, xs_arena *arena, xs_namespace_list *list);

/* Ends the bindings past the first `count`. */
void xs_unbind(const xs_heap *heap, xs_namespaces *namespaces, uint32_t count);

/* False without memory. */
bool xs_bind(xs_heap *heap, xs_namespaces *namespaces, xs_string prefix, xs_string uri);

/* The same for a declaration that has been checked before, and whose strings outlast the binding. */
bool xs_bind_lasting(xs_heap *heap, xs_namespaces *namespaces, const xs_binding *binding);

/* Says that the name of a tag has been resolved by the binding, and returns that. */
const xs_binding *xs_use_for_tags(xs_namespaces *namespaces, uint32_t index);

/* The second also marks the binding as used, for the split to know what a parse has relied on. */
uint32_t xs_find_binding(const xs_heap *heap, const xs_namespaces *namespaces, xs_string prefix);
uint32_t xs_use_binding(const xs_heap *heap, xs_namespaces *namespaces, xs_string prefix);

/* Whether a name may use the binding with no more ado: the engine has marked it, and would learn nothing from it. */
XS_INLINE bool xs_is_settled(const xs_namespaces *namespaces, uint32_t index) {
  const xs_binding *binding = xs_binding_at(namespaces, index);
  if (binding->ns == XS_UNKNOWN_NAMESPACE) return false;
  return namespaces->prefixes[binding->ns].binding == index ||
         (binding->used && binding->prefix.size >= sizeof(uint64_t));
}

/* The prefix's binding, or XS_UNBOUND if using it would have to leave a mark, which a step that may miss must not. */
XS_INLINE uint32_t xs_find_marked_binding(const xs_heap *heap, const xs_namespaces *namespaces, xs_string prefix) {
  uint32_t index = xs_find_binding(heap, namespaces, prefix);
  return index != XS_UNBOUND && (xs_binding_at(namespaces, index)->used || xs_is_settled(namespaces, index))
             ? index
             : XS_UNBOUND;
}

/* Makes the next use of each prefix go through xs_use_binding, and clears its marks. */
void xs_forget_uses(xs_namespaces *namespaces);

#endif
