/* A parser's memory of tags: its room, its scopes and its sites. SPDX-License-Identifier: MIT-0 */
#include "xs_tag_memory.h"

#include "xs_actions.h"
#include "xs_any_type.h"

enum {
  USUAL_CAPACITY = 4 << 20,
  SHARE_DIVISOR = 512, /* so that it never makes a bounded parser give its memory back between documents */
  BLOCK_SIZE = 16 << 10,
  SITE_BUCKET_BITS = 9,
  MOST_INNER_SCOPES = 32,
  DEEPEST_SITE = 64,
  USUAL_SIGHTINGS = 3,
  FIRST_WAIT = 2560 * XS_TABLE_STEP_COST,
  PAUSE = 16384 * XS_TABLE_STEP_COST
};

void xs_tag_memory_start(xs_tag_memory *memory, const xs_heap *heap) {
  size_t share = heap->most / SHARE_DIVISOR;
  *memory = (xs_tag_memory){.sightings = USUAL_SIGHTINGS};
  memory->capacity = heap->most && share < USUAL_CAPACITY ? share : USUAL_CAPACITY;
  memory->wait = memory->capacity < 2 * BLOCK_SIZE ? INT64_MAX : FIRST_WAIT;
}

static void empty_tag_memory(xs_tag_memory *memory, xs_heap *heap) {
  while (memory->blocks) {
    xs_block *block = memory->blocks;
    memory->blocks = block->next;
    xs_block_free(heap, block);
  }
  *memory = (xs_tag_memory){.wait = memory->wait, .capacity = memory->capacity, .sightings = memory->sightings};
}

void xs_tag_memory_release(xs_tag_memory *memory, xs_heap *heap) {
  empty_tag_memory(memory, heap);
  xs_tag_memory_start(memory, heap);
}

void xs_tag_memory_restart(xs_tag_memory *memory, xs_heap *heap) {
  if (memory->is_full) empty_tag_memory(memory, heap);
}

void xs_tag_memory_hurry(xs_tag_memory *memory, size_t capacity) {
  memory->wait = -1;
  memory->sightings = 1;
  memory->capacity = capacity;
}

static bool add_memory_block(xs_tag_memory *memory, xs_heap *heap, size_t size) {
  if (size < BLOCK_SIZE) size = BLOCK_SIZE;
  xs_block *block = xs_resize(heap, NULL, 0, sizeof *block + size);
  if (!block) return false;
  *block = (xs_block){memory->blocks, size};
  memory->blocks = block;
  memory->used += (size_t)((uintptr_t)memory->limit - (uintptr_t)memory->next);
  memory->next = xs_block_data(block);
  memory->limit = memory->next + size;
  return true;
}

void *xs_remember_zeros(xs_tag_memory *memory, xs_heap *heap, size_t size) {
  size = (size + XS_ALIGNMENT) & ~(size_t)(XS_ALIGNMENT - 1);
  bool has_room = size <= (uintptr_t)memory->limit - (uintptr_t)memory->next;
  if (memory->is_full || memory->used + size > memory->capacity ||
      !(has_room || add_memory_block(memory, heap, size))) {
    memory->is_full = true;
    return NULL;
  }
  memory->used += size;
  memory->next += size;
  return memset(memory->next - size, 0, size);
}

void *xs_remember_in_lines(xs_tag_memory *memory, xs_heap *heap, size_t size) {
  char *start = xs_remember_zeros(memory, heap, size + XS_LINE);
  if (!start) return NULL;
  size_t gap = (XS_LINE - (uintptr_t)start % XS_LINE) % XS_LINE;
  memory->next -= XS_LINE - gap;
  memory->used -= XS_LINE - gap;
  return start + gap;
}

/* Scopes */

static bool remember_string(xs_tag_memory *memory, xs_heap *heap, xs_string *string) {
  char *copy = xs_remember_zeros(memory, heap, string->size);
  if (copy) string->data = memcpy(copy, string->data, string->size);
  return copy != NULL;
}

static xs_scope_node *inner_scope(xs_tag_memory *memory, xs_heap *heap, xs_scope_node *outer,
                                  const xs_binding *binding) {
  size_t count = 0;
  for (xs_scope_node *inner = outer->first_inner; inner; inner = inner->sibling, count++)
    if (xs_same(inner->prefix, binding->prefix) && xs_same(inner->uri, binding->uri)) return inner;
  xs_scope_node *inner = count < MOST_INNER_SCOPES ? xs_remember_zeros(memory, heap, sizeof *inner) : NULL;
  if (!inner) return NULL;
  *inner = (xs_scope_node){binding->prefix, binding->uri, binding->ns, outer, NULL, outer->first_inner};
  if (!remember_string(memory, heap, &inner->prefix) ||
      (inner->ns == XS_UNKNOWN_NAMESPACE && !remember_string(memory, heap, &inner->uri)))
    return NULL;
  outer->first_inner = inner;
  return inner;
}

static XS_NOINLINE const xs_scope_node *find_scope(xs_tag_memory *memory, xs_validator *validator) {
  xs_binding *bindings = XS_ITEMS(xs_binding, validator->namespaces.bindings);
  uint32_t count = xs_binding_count(&validator->namespaces);
  if (!memory->outermost) memory->outermost = xs_remember_zeros(memory, validator->heap, sizeof *memory->outermost);
  xs_scope_node *scope = count <= XS_MOST_KNOWN_BINDINGS ? memory->outermost : NULL;
  for (uint32_t i = XS_FIXED_BINDINGS; scope && i < count; i++) {
    if (!bindings[i].scope) bindings[i].scope = inner_scope(memory, validator->heap, scope, &bindings[i]);
    scope = (xs_scope_node *)bindings[i].scope;
  }
  return scope;
}

const xs_scope_node *xs_current_scope(xs_tag_memory *memory, xs_validator *validator) {
  const xs_buffer *bindings = &validator->namespaces.bindings;
  const xs_binding *innermost = (const xs_binding *)(const void *)(bindings->data + bindings->size) - 1;
  return innermost->scope ? innermost->scope : find_scope(memory, validator);
}

/* Sites */

XS_INLINE xs_tag_site **bucket_of_site(const xs_tag_memory *memory, const xs_site_key *key) {
  uint64_t sum = (uint64_t)(uintptr_t)key->element + (uintptr_t)key->type + (uintptr_t)key->scope +
                 (uintptr_t)key->key_state + key->depth;
  return &memory->sites[sum * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SITE_BUCKET_BITS)];
}

XS_INLINE bool is_same_site(const xs_site_key *a, const xs_site_key *b) {
  return a->element == b->element && a->type == b->type && a->scope == b->scope && a->key_state == b->key_state &&
         a->interest == b->interest && a->binding == b->binding && a->depth == b->depth &&
         a->is_outside_records == b->is_outside_records;
}

static XS_NOINLINE xs_tag_site *add_tag_site(xs_tag_memory *memory, xs_heap *heap, xs_site_key key) {
  const xs_type *type = key.type;
  if (!type->states || key.depth > DEEPEST_SITE || (key.key_state && !key.key_state->is_lasting)) return NULL;
  if (!xs_is_node_type(type) && (!key.element->id || (type->content == XS_MIXED && key.is_outside_records)))
    return NULL;
  if (key.interest && key.interest->takes_subtree && type->content == XS_MIXED) return NULL; /* its text is kept */
  if (!memory->sites) memory->sites = xs_remember_zeros(memory, heap, sizeof(xs_tag_site *) << SITE_BUCKET_BITS);
  xs_tag_site *site = xs_remember_zeros(memory, heap, sizeof *site + type->state_count * sizeof(xs_spot));
  if (!site) return NULL;
  xs_tag_site **bucket = bucket_of_site(memory, &key);
  site->key = key;
  site->earlier = *bucket;
  site->direct = key.key_state || key.interest || key.is_outside_records ? NULL : type->direct;
  *bucket = site;
  return site;
}

XS_INLINE xs_tag_site *find_tag_site(xs_tag_memory *memory, xs_heap *heap, xs_site_key key) {
  enum { LONGEST_CHAIN = 32 };
  size_t tried = 0;
  for (xs_tag_site *site = memory->sites ? *bucket_of_site(memory, &key) : NULL; site; site = site->earlier, tried++)
    if (is_same_site(&site->key, &key)) return site;
  return tried < LONGEST_CHAIN ? add_tag_site(memory, heap, key) : NULL;
}

xs_tag_site *xs_site_for(xs_tag_memory *memory, xs_heap *heap, const xs_site_key *key) {
  return find_tag_site(memory, heap, *key);
}

xs_tag_site *xs_current_site(xs_tag_memory *memory, xs_validator *validator) {
  const xs_frame *frame = validator->frame;
  if (frame->flags & XS_FRAME_ENGINE_ONLY &
          ~(uint32_t)(XS_FRAME_WATCHED | XS_FRAME_GATHERS | XS_FRAME_OUTSIDE_RECORDS) ||
      frame->depth > DEEPEST_SITE || (validator->builds && !frame->object && frame->parent))
    return NULL;
  const xs_scope_node *scope = xs_current_scope(memory, validator);
  if (!scope) return NULL;
  return find_tag_site(
      memory, validator->heap,
      (xs_site_key){frame->element, frame->type, scope, xs_watching_state(frame), xs_gathering_interest(frame),
                    frame->binding, frame->depth, (frame->flags & XS_FRAME_OUTSIDE_RECORDS) != 0});
}

void xs_count_miss(xs_tag_memory *memory) {
  enum { SAMPLE = 512, LEAST_BYTES_FOR_A_MISS = 64 };
  if (++memory->misses < SAMPLE) return;
  if (memory->known_bytes < (uint64_t)SAMPLE * LEAST_BYTES_FOR_A_MISS) memory->wait = PAUSE;
  memory->misses = 0;
  memory->known_bytes = 0;
}
