/* The prefixes in scope. SPDX-License-Identifier: MIT-0 */
#include "xs_namespaces.h"

enum { FIRST_BUCKETS = 32, FEW_ATTRIBUTES = 12 };

static const xs_prefix no_prefix = {.word = 1, .binding = XS_UNBOUND};

/* The head of the chain, innermost first, in which a prefix's bindings stand. While there are few bindings, no
 chain can be long, and any hash will do. */
XS_INLINE uint32_t *chain_of(const xs_heap *heap, const xs_namespaces *namespaces, xs_string prefix) {
  size_t count = XS_ITEM_COUNT(uint32_t, namespaces->buckets);
  size_t hash = count == FIRST_BUCKETS
                    ? prefix.size + (unsigned char)prefix.data[0] + (unsigned char)prefix.data[prefix.size - 1]
                    : (size_t)xs_hash(heap->seed, prefix);
  return &XS_ITEMS(uint32_t, namespaces->buckets)[hash & (count - 1)];
}

static void chain(const xs_heap *heap, xs_namespaces *namespaces, uint32_t index) {
  xs_binding *binding = &XS_ITEMS(xs_binding, namespaces->bindings)[index];
  uint32_t *head = binding->prefix.size ? chain_of(heap, namespaces, binding->prefix) : &namespaces->default_binding;
  binding->earlier = *head;
  *head = index;
}

static bool make_buckets(xs_heap *heap, xs_namespaces *namespaces, size_t count) {
  size_t size = count * sizeof(uint32_t);
  if (!xs_buffer_push(heap, &namespaces->buckets, size - namespaces->buckets.size)) return false;
  memset(namespaces->buckets.data, 0xFF, size);
  namespaces->default_binding = XS_UNBOUND;
  for (uint32_t i = 0; i < xs_binding_count(namespaces); i++) chain(heap, namespaces, i);
  return true;
}

uint32_t xs_find_binding(const xs_heap *heap, const xs_namespaces *namespaces, xs_string prefix) {
  if (!prefix.size) return namespaces->default_binding;
  uint32_t index = *chain_of(heap, namespaces, prefix);
  while (index != XS_UNBOUND && !xs_same(xs_binding_at(namespaces, index)->prefix, prefix))
    index = xs_binding_at(namespaces, index)->earlier;
  return index;
}

uint32_t xs_use_binding(const xs_heap *heap, xs_namespaces *namespaces, xs_string prefix) {
  uint32_t index = xs_find_binding(heap, namespaces, prefix);
  if (index == XS_UNBOUND)
    namespaces->missed = true;
  else
    XS_ITEMS(xs_binding, namespaces->bindings)[index].used = true;
  return index;
}

static void distrust(xs_namespaces *namespaces, uint32_t index) {
  uint32_t ns = xs_binding_at(namespaces, index)->ns;
  if (ns != XS_UNKNOWN_NAMESPACE && namespaces->prefixes[ns].binding == index) namespaces->prefixes[ns] = no_prefix;
}

void xs_forget_uses(xs_namespaces *namespaces) {
  for (uint32_t i = 0; i < xs_binding_count(namespaces); i++) {
    distrust(namespaces, i);
    XS_ITEMS(xs_binding, namespaces->bindings)[i].used = false;
  }
  namespaces->missed = false;
}

static void trust(xs_namespaces *namespaces, uint32_t index) {
  const xs_binding *binding = xs_binding_at(namespaces, index);
  if (binding->ns == XS_UNKNOWN_NAMESPACE || namespaces->prefixes[binding->ns].binding == index) return;
  size_t size = binding->prefix.size;
  if (size >= sizeof(uint64_t)) return;
  uint64_t word = xs_load_few(binding->prefix.data, size) | (uint64_t)':' << 8 * size;
  namespaces->prefixes[binding->ns] =
      size ? (xs_prefix){word, UINT64_MAX >> 8 * (7 - size), (uint32_t)size + 1, index} : (xs_prefix){.binding = index};
}

void xs_unbind(const xs_heap *heap, xs_namespaces *namespaces, uint32_t count) {
  for (uint32_t index = xs_binding_count(namespaces); index-- > count;) {
    const xs_binding *binding = xs_binding_at(namespaces, index);
    distrust(namespaces, index);
    *(binding->prefix.size ? chain_of(heap, namespaces, binding->prefix) : &namespaces->default_binding) =
        binding->earlier;
    xs_arena_rewind(&namespaces->strings, binding->mark);
    namespaces->bindings.size -= sizeof *binding;
  }
}

bool xs_list_namespaces(const xs_namespaces *namespaces, uint32_t count, xs_arena *arena, xs_namespace_list *list) {
  size_t listed = xs_binding_count(namespaces) - count;
  xs_namespace *items = xs_arena_take(arena, listed * sizeof *items);
  if (!items) return false;
  for (uint32_t i = 0; i < listed; i++)
    items[i] = (xs_namespace){xs_binding_at(namespaces, count + i)->prefix, xs_binding_at(namespaces, count + i)->uri};
  *list = (xs_namespace_list){items, listed};
  return true;
}

bool xs_namespaces_start(xs_heap *heap, xs_namespaces *namespaces) {
  xs_binding *fixed = xs_buffer_push(heap, &namespaces->bindings, XS_FIXED_BINDINGS * sizeof *fixed);
  if (!fixed) return false;
  fixed[0] = (xs_binding){.prefix = XS_TEXT(""), .uri = XS_TEXT(""), .ns = XS_NO_NAMESPACE};
  fixed[1] = (xs_binding){.prefix = XS_TEXT("xml"), .uri = XS_TEXT(XS_XML_URI), .ns = XS_XML_NAMESPACE};
  if (!make_buckets(heap, namespaces, FIRST_BUCKETS)) return false;
  namespaces->prefixes = xs_allocate_zeros(heap, namespaces->known_count * sizeof(xs_prefix));
  for (uint32_t i = 0; namespaces->prefixes && i < namespaces->known_count; i++) namespaces->prefixes[i] = no_prefix;
  return namespaces->prefixes != NULL;
}

void xs_namespaces_free(xs_heap *heap, xs_namespaces *namespaces) {
  if (namespaces->prefixes) xs_release(heap, namespaces->prefixes, namespaces->known_count * sizeof(xs_prefix));
  namespaces->prefixes = NULL;
  xs_buffer_free(heap, &namespaces->bindings);
  xs_buffer_free(heap, &namespaces->buckets);
  xs_arena_free(&namespaces->strings);
  xs_map_free(heap, &namespaces->attribute_names);
}

uint32_t xs_find_namespace(const xs_namespaces *namespaces, xs_string uri) {
  for (uint32_t i = 0; i < XS_FIXED_NAMESPACES; i++)
    if (xs_same(namespaces->known[i], uri)) return i;
  for (uint32_t low = XS_FIXED_NAMESPACES, high = namespaces->known_count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    int order = xs_table_order(uri, namespaces->known[middle]);
    if (!order) return middle;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return XS_UNKNOWN_NAMESPACE;
}

static bool push_binding(xs_heap *heap, xs_namespaces *namespaces, const xs_binding *binding, xs_arena_mark mark) {
  uint32_t index = xs_binding_count(namespaces);
  size_t buckets = XS_ITEM_COUNT(uint32_t, namespaces->buckets);
  if (index == XS_UNBOUND || (index >= buckets && !make_buckets(heap, namespaces, buckets * 2))) return false;
  xs_binding *place = xs_buffer_push(heap, &namespaces->bindings, sizeof *place);
  if (!place) return false;
  *place = *binding;
  place->mark = mark;
  chain(heap, namespaces, index);
  trust(namespaces, index);
  return true;
}

bool xs_bind_lasting(xs_heap *heap, xs_namespaces *namespaces, const xs_binding *binding) {
  uint32_t hidden = xs_find_binding(heap, namespaces, binding->prefix);
  if (hidden != XS_UNBOUND) distrust(namespaces, hidden);
  return push_binding(heap, namespaces, binding, xs_arena_here(&namespaces->strings));
}

const xs_binding *xs_use_for_tags(xs_namespaces *namespaces, uint32_t index) {
  XS_ITEMS(xs_binding, namespaces->bindings)[index].used = true;
  trust(namespaces, index);
  return xs_binding_at(namespaces, index);
}

bool xs_bind(xs_heap *heap, xs_namespaces *namespaces, xs_string prefix, xs_string uri) {
  xs_binding binding = {.prefix = prefix, .uri = uri, .ns = xs_find_namespace(namespaces, uri)};
  xs_arena_mark mark = xs_arena_here(&namespaces->strings);
  if (binding.ns != XS_UNKNOWN_NAMESPACE)
    binding.uri = namespaces->known[binding.ns];
  else if (!xs_arena_copy(&namespaces->strings, &binding.uri))
    return false;
  if (!prefix.size)
    binding.prefix = XS_STR("");
  else if (!xs_arena_copy(&namespaces->strings, &binding.prefix))
    return false;
  return push_binding(heap, namespaces, &binding, mark);
}

static bool refuse_twice(xs_tokenizer *tokenizer, const xs_tag_attribute *attribute) {
  return xs_malformed(tokenizer, "duplicate-attribute", attribute->at, "the attribute %(%S%) stands twice in this tag",
                      attribute->name.text);
}

bool xs_declare(xs_tokenizer *tokenizer, xs_namespaces *namespaces, const xs_tag_attribute *attribute, xs_string prefix,
                uint32_t outer) {
  xs_string uri = attribute->value;
  if (xs_same(prefix, XS_STR("xmlns")) || xs_same(uri, XS_STR(XS_XMLNS_URI)) ||
      xs_same(prefix, XS_STR("xml")) != xs_same(uri, XS_STR(XS_XML_URI)))
    return xs_malformed(tokenizer, "namespace", attribute->at, "%(%S=\"%S\"%) uses a reserved prefix or namespace",
                        attribute->name.text, uri);
  if (prefix.size && !uri.size)
    return xs_malformed(tokenizer, "namespace", attribute->at, "the prefix %(%S%) needs a namespace", prefix);
  uint32_t hidden = xs_find_binding(tokenizer->heap, namespaces, prefix);
  if (hidden != XS_UNBOUND && hidden >= outer) return refuse_twice(tokenizer, attribute);
  if (hidden != XS_UNBOUND) distrust(namespaces, hidden);
  return xs_bind(tokenizer->heap, namespaces, prefix, uri) || xs_fail_memory(tokenizer->error);
}

static bool resolve(xs_tokenizer *tokenizer, xs_namespaces *namespaces, xs_qname name, const char *at,
                    uint32_t *binding) {
  *binding = xs_use_binding(tokenizer->heap, namespaces, xs_prefix_of(name));
  return *binding != XS_UNBOUND ||
         xs_malformed(tokenizer, "namespace", at, "the prefix %(%S%) is not declared by any xmlns:%S",
                      xs_prefix_of(name), xs_prefix_of(name));
}

static bool check_few_attributes(xs_tokenizer *tokenizer, const xs_tag *tag) {
  for (const xs_tag_attribute *a = tag->attributes + 1; a < tag->attributes + tag->attribute_count; a++)
    for (const xs_tag_attribute *b = tag->attributes; b < a; b++)
      if (xs_same(a->name.local, b->name.local) && xs_same(a->uri, b->uri)) return refuse_twice(tokenizer, a);
  return true;
}

static bool check_many_attributes(xs_tokenizer *tokenizer, xs_namespaces *namespaces, const xs_tag *tag) {
  xs_heap *heap = tokenizer->heap;
  xs_buffer *key = &tokenizer->decoded;
  xs_map_clear(heap, &namespaces->attribute_names);
  for (const xs_tag_attribute *a = tag->attributes; a < tag->attributes + tag->attribute_count; a++) {
    key->size = 0;
    bool made = xs_buffer_append(heap, key, a->name.local) && xs_buffer_append(heap, key, XS_STR(" ")) &&
                xs_buffer_append(heap, key, a->uri);
    bool *seen = made ? xs_map_add(heap, &namespaces->attribute_names, xs_buffer_text(key), sizeof *seen) : NULL;
    if (!seen) return xs_fail_memory(tokenizer->error);
    if (*seen) return refuse_twice(tokenizer, a);
    *seen = true;
  }
  return true;
}

bool xs_check_unique_attributes(xs_tokenizer *tokenizer, xs_namespaces *namespaces, const xs_tag *tag) {
  return tag->attribute_count <= FEW_ATTRIBUTES ? check_few_attributes(tokenizer, tag)
                                                : check_many_attributes(tokenizer, namespaces, tag);
}

static xs_string declared_prefix(xs_qname name) { return xs_prefix_of(name).size ? name.local : XS_STR(""); }

static bool resolve_attributes(xs_tokenizer *tokenizer, xs_namespaces *namespaces, xs_tag *tag) {
  uint32_t outer = xs_binding_count(namespaces);
  size_t count = 0;
  for (size_t i = 0; i < tag->attribute_count; i++) {
    if (!xs_declares_namespace(tag->attributes[i].name)) {
      if (count++ != i) tag->attributes[count - 1] = tag->attributes[i];
    } else if (!xs_declare(tokenizer, namespaces, &tag->attributes[i], declared_prefix(tag->attributes[i].name),
                           outer)) {
      return false;
    }
  }
  tag->attribute_count = count;
  for (xs_tag_attribute *a = tag->attributes; a < tag->attributes + count; a++) {
    uint32_t binding = 0;
    if (xs_prefix_of(a->name).size && !resolve(tokenizer, namespaces, a->name, a->at, &binding)) return false;
    a->uri = xs_binding_at(namespaces, binding)->uri;
    a->ns = xs_binding_at(namespaces, binding)->ns;
  }
  return xs_check_unique_attributes(tokenizer, namespaces, tag);
}

bool xs_resolve_tag(xs_tokenizer *tokenizer, xs_namespaces *namespaces, xs_tag *tag) {
  if (tag->attribute_count && !resolve_attributes(tokenizer, namespaces, tag)) return false;
  if (!resolve(tokenizer, namespaces, tag->name, tag->at, &tag->binding)) return false;
  trust(namespaces, tag->binding);
  tag->uri = xs_binding_at(namespaces, tag->binding)->uri;
  tag->ns = xs_binding_at(namespaces, tag->binding)->ns;
  return true;
}
