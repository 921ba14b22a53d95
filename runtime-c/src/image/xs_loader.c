/* The numbers, texts and references that an image is made of. SPDX-License-Identifier: MIT-0 */
#include "xs_loader.h"

#include "xs_lanes.h"

void xs_refuse_image(xs_loader *loader, xs_code code, const char *fault) {
  xs_load_error *error = loader->error;
  error->code = code;
  if (code == XS_MALFORMED)
    snprintf(error->message, sizeof error->message, "the image is not sound: %s, before byte %lu", fault,
             (unsigned long)(loader->p - loader->start));
  else
    snprintf(error->message, sizeof error->message, "%s", fault);
  longjmp(loader->refusal, 1);
}

void xs_spend(xs_loader *loader, uint64_t steps) {
  if (steps > loader->steps_left) xs_refuse_image(loader, XS_LIMIT, "the image asks too much work for its size");
  loader->steps_left -= steps;
}

void *xs_load_array(xs_loader *loader, xs_arena *arena, size_t count, size_t item_size) {
  if (!count) return NULL;
  void *items = count <= SIZE_MAX / 2 / item_size ? xs_arena_take(arena, count * item_size) : NULL;
  if (!items) xs_refuse_image(loader, XS_NO_MEMORY, "out of memory");
  return memset(items, 0, count * item_size);
}

uint64_t xs_load_unsigned(xs_loader *loader) {
  enum { BITS = 7, MORE = 1 << BITS, MOST_BITS = 63 };
  uint64_t number = 0;
  for (unsigned shift = 0;; shift += BITS) {
    xs_demand(loader, loader->p < loader->end, "it ends too soon");
    xs_demand(loader, shift < MOST_BITS, "a number is too large");
    unsigned byte = *loader->p++;
    number |= (uint64_t)(byte % MORE) << shift;
    if (byte < MORE) return number;
  }
}

uint32_t xs_load_below(xs_loader *loader, uint64_t limit) {
  uint64_t number = xs_load_unsigned(loader);
  xs_demand(loader, number < limit && number <= UINT32_MAX, "a number is out of its range");
  return (uint32_t)number;
}

uint32_t xs_load_count(xs_loader *loader) {
  uint64_t count = xs_load_unsigned(loader);
  xs_demand(loader, count <= (uint64_t)(loader->end - loader->p), "a count is larger than what is left");
  return (uint32_t)count;
}

xs_bounds xs_load_bounds(xs_loader *loader) {
  uint64_t min = xs_load_unsigned(loader);
  uint64_t max_plus_one = xs_load_unsigned(loader);
  return (xs_bounds){min, max_plus_one ? max_plus_one - 1 : XS_UNBOUNDED};
}

static bool is_text_without_zeros(xs_string text) {
  for (const char *p = text.data, *end = xs_end(text); p < end;) {
    uint32_t code_point = (unsigned char)*p;
    int size = code_point < 0x80 ? 1 : xs_decode_utf8(p, end, &code_point);
    if (size <= 0 || !code_point) return false;
    p += size;
  }
  return true;
}

void xs_load_texts(xs_loader *loader) {
  loader->text_count = xs_load_count(loader);
  loader->texts = XS_SCRATCH(loader, loader->text_count, xs_string);
  for (uint32_t i = 0; i < loader->text_count; i++) {
    size_t size = xs_load_count(loader);
    char *copy = XS_TABLE(loader, size + XS_LANES, char);
    loader->texts[i] = (xs_string){memcpy(copy, loader->p, size), size};
    loader->p += size;
    xs_demand(loader, is_text_without_zeros(loader->texts[i]), "a text is not UTF-8");
  }
}

xs_string xs_load_text(xs_loader *loader) { return loader->texts[xs_load_below(loader, loader->text_count)]; }

xs_string xs_load_optional_text(xs_loader *loader) {
  uint32_t number = xs_load_below(loader, (uint64_t)loader->text_count + 1);
  return number ? loader->texts[number - 1] : (xs_string){0};
}

xs_loaded_name xs_load_name(xs_loader *loader) {
  uint32_t ns = xs_load_below(loader, loader->schema->namespace_count);
  xs_string local = xs_load_text(loader);
  xs_spend(loader, local.size);
  xs_demand(loader, local.size && xs_skip_ncname(local.data, xs_end(local)) == xs_end(local), "a name is no NCName");
  return (xs_loaded_name){{loader->schema->namespaces[ns], local}, ns};
}

xs_loaded_type *xs_load_type_below(xs_loader *loader, uint32_t limit) {
  return &loader->types[xs_load_below(loader, limit)];
}

xs_loaded_type *xs_load_simple_type(xs_loader *loader) {
  xs_loaded_type *found = xs_load_type_below(loader, loader->first_complex);
  xs_demand(loader, found->type && !found->type->is_complex && found->extent.size, "a simple type is needed");
  return found;
}
