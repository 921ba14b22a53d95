/* The limits on what one document may ask of a parser. SPDX-License-Identifier: MIT-0 */
#include "xs_tokenizer.h"

static const struct {
  size_t option, usual;
  const char *rule, *format;
} limits[XS_LIMITS] = {
    [XS_MAX_NAME_SIZE] = {offsetof(xs_options, max_name_size), 8192, "name-size",
                          "this name is longer than max_name_size (%u bytes)"},
    [XS_MAX_MARKUP_SIZE] = {offsetof(xs_options, max_markup_size), 64 << 20, "markup-size",
                            "this markup is longer than max_markup_size (%u bytes)"},
    [XS_MAX_VALUE_SIZE] = {offsetof(xs_options, max_value_size), UINT32_MAX, "value-size",
                           "this value is longer than max_value_size (%u bytes)"},
    [XS_MAX_ATTRIBUTES] = {offsetof(xs_options, max_attributes), 10000, "attributes",
                           "this tag has more than max_attributes (%u) attributes and namespace declarations"}};

/* Anything shorter would cut the keywords by which markup is told apart, or the usual XML declaration. */
enum { LEAST_MARKUP_SIZE = 64 };

void xs_set_limits(xs_tokenizer *tokenizer, const xs_options *options, size_t window, size_t fast_attributes) {
  size_t *most = tokenizer->limits;
  for (size_t i = 0; i < XS_LIMITS; i++) {
    memcpy(&most[i], (const char *)options + limits[i].option, sizeof *most);
    if (!most[i]) most[i] = limits[i].usual;
  }
  if (most[XS_MAX_MARKUP_SIZE] < LEAST_MARKUP_SIZE) most[XS_MAX_MARKUP_SIZE] = LEAST_MARKUP_SIZE;
  tokenizer->fast_limit =
      most[most[XS_MAX_MARKUP_SIZE] < most[XS_MAX_VALUE_SIZE] ? XS_MAX_MARKUP_SIZE : XS_MAX_VALUE_SIZE];
  if (!XS_HAS(FAST_PATHS) || options->keep_places || tokenizer->fast_limit <= window ||
      most[XS_MAX_NAME_SIZE] < window || options->max_held_value < window || most[XS_MAX_ATTRIBUTES] < fast_attributes)
    tokenizer->fast_limit = 0;
}

XS_COLD bool xs_refuse_size(xs_tokenizer *tokenizer, xs_limit limit, const char *at) {
  return xs_fail(tokenizer->error, XS_LIMIT, limits[limit].rule, at, limits[limit].format,
                 (uint64_t)tokenizer->limits[limit]);
}

/* A namespace is part of each name in it, and is compared and copied with them. */
bool xs_attributes_within(xs_tokenizer *tokenizer, const xs_tag *tag) {
  for (size_t i = 0; i < tag->attribute_count; i++) {
    const xs_tag_attribute *attribute = &tag->attributes[i];
    size_t size = attribute->value.size;
    if (size > tokenizer->limits[XS_MAX_NAME_SIZE] && xs_declares_namespace(attribute->name))
      return xs_refuse_size(tokenizer, XS_MAX_NAME_SIZE, attribute->value_at);
    if (!xs_within(tokenizer, XS_MAX_VALUE_SIZE, size, attribute->value_at)) return false;
  }
  return xs_within(tokenizer, XS_MAX_ATTRIBUTES, tag->attribute_count, tag->at);
}

void xs_name_memory_limit(const xs_heap *heap, xs_error *error) {
  if (error->code == XS_NO_MEMORY && heap->past_limit)
    xs_fail(error, XS_LIMIT, "memory", NULL, "this needs more than max_memory (%u bytes)", (uint64_t)heap->limit);
}
