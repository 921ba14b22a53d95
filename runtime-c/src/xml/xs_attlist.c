/* ATTLIST declarations, and what they do to start tags. SPDX-License-Identifier: MIT-0 */
#include "xs_tokenizer.h"
#include "xs_whitespace.h"

typedef struct declared {
  xs_qname name;
  xs_string fallback; /* absent without a default */
  bool cdata, given;
  struct declared *next_default;
} declared;

typedef struct defaults {
  declared *first, *last;
} defaults;

/* A key of `dtd.attributes`, in `decoded`; absent without memory. */
static xs_string attribute_key_of(xs_tokenizer *tokenizer, xs_string element, xs_string attribute) {
  xs_buffer *key = &tokenizer->decoded;
  key->size = 0;
  bool made = xs_buffer_append(tokenizer->heap, key, element) && xs_buffer_append(tokenizer->heap, key, XS_STR(" ")) &&
              xs_buffer_append(tokenizer->heap, key, attribute);
  return made ? xs_buffer_text(key) : (xs_string){0};
}

/* The first declaration of an attribute is the one that counts. */
static bool declare_attribute(xs_tokenizer *tokenizer, xs_string element, declared attribute) {
  xs_dtd *dtd = &tokenizer->dtd;
  xs_string key = attribute_key_of(tokenizer, element, attribute.name.text);
  declared **place = key.data ? xs_map_add(tokenizer->heap, &dtd->attributes, key, sizeof(declared *)) : NULL;
  if (!place) return false;
  if (*place) return true;
  defaults *list = xs_map_add(tokenizer->heap, &dtd->elements, element, sizeof *list);
  declared *kept = xs_arena_take(&dtd->arena, sizeof *kept);
  if (!list || !kept || !xs_arena_copy(&dtd->arena, &attribute.name.text)) return false;
  attribute.name.local.data = xs_end(attribute.name.text) - attribute.name.local.size;
  *kept = attribute;
  *place = kept;
  if (!kept->fallback.data) return true;
  *(list->last ? &list->last->next_default : &list->first) = kept;
  list->last = kept;
  return (kept->cdata || xs_collapse_spaces(&tokenizer->scratch, &kept->fallback)) &&
         xs_arena_copy(&dtd->arena, &kept->fallback);
}

static const char *past_choices(xs_tokenizer *tokenizer, const char *p,
                                const char *(*skip)(const char *, const char *)) {
  if (!p || !xs_past_character(tokenizer, p, '(', "'('")) return NULL;
  do {
    const char *start = xs_skip_space(p + 1, tokenizer->end);
    p = skip(start, tokenizer->end);
    if (p == start) return xs_expected(tokenizer, p, "a name");
    p = xs_skip_space(p, tokenizer->end);
  } while (*p == '|');
  return xs_past_character(tokenizer, p, ')', "'|' or ')'");
}

static const char *past_type(xs_tokenizer *tokenizer, const char *p, bool *cdata) {
  static const char *const types[] = {"CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS"};
  xs_string word = xs_span(p, xs_skip_ncname(p, tokenizer->end));
  *cdata = xs_string_is(word, "CDATA");
  if (*p == '(') return past_choices(tokenizer, p, xs_skip_nmtoken);
  if (xs_string_is(word, "NOTATION"))
    return past_choices(tokenizer, xs_past_required_space(tokenizer, xs_end(word)), xs_skip_ncname);
  for (size_t i = 0; i < XS_COUNT(types); i++)
    if (xs_string_is(word, types[i])) return xs_end(word);
  return xs_expected(tokenizer, p, "an attribute type");
}

static const char *past_default(xs_tokenizer *tokenizer, const char *p, xs_string *fallback) {
  if (xs_looking_at(tokenizer, p, "#REQUIRED")) return p + strlen("#REQUIRED");
  if (xs_looking_at(tokenizer, p, "#IMPLIED")) return p + strlen("#IMPLIED");
  if (xs_looking_at(tokenizer, p, "#FIXED")) p = xs_past_required_space(tokenizer, p + strlen("#FIXED"));
  xs_tag_attribute written;
  if (p) p = xs_past_attribute_value(tokenizer, p, &written);
  if (!p) return NULL;
  *fallback = written.value;
  return !xs_dtd_is_complete(&tokenizer->dtd) || xs_decode_attribute_value(tokenizer, fallback) ? p : NULL;
}

const char *xs_past_attlist(xs_tokenizer *tokenizer, const char *p) {
  xs_qname element;
  if (p) p = xs_past_qname(tokenizer, p, &element);
  while (p && *xs_skip_space(p, tokenizer->end) != '>') {
    declared attribute = {0};
    p = xs_past_required_space(tokenizer, p);
    if (p) p = xs_past_required_space(tokenizer, xs_past_qname(tokenizer, p, &attribute.name));
    if (p) p = xs_past_required_space(tokenizer, past_type(tokenizer, p, &attribute.cdata));
    if (p) p = past_default(tokenizer, p, &attribute.fallback);
    if (p && xs_dtd_is_complete(&tokenizer->dtd) && !declare_attribute(tokenizer, element.text, attribute)) {
      xs_fail_memory(tokenizer->error);
      return NULL;
    }
  }
  return p;
}

static bool normalize_given(xs_tokenizer *tokenizer, const xs_tag *tag) {
  for (size_t i = 0; i < tag->attribute_count; i++) {
    xs_tag_attribute *attribute = &tag->attributes[i];
    xs_string key = attribute_key_of(tokenizer, tag->name.text, attribute->name.text);
    if (!key.data) return false;
    declared **found = xs_map_find(tokenizer->heap, &tokenizer->dtd.attributes, key);
    if (!found) continue;
    (*found)->given = true;
    if (!(*found)->cdata && !xs_collapse_spaces(&tokenizer->scratch, &attribute->value)) return false;
  }
  return true;
}

bool xs_apply_attlist(xs_tokenizer *tokenizer, xs_tag *tag) {
  const defaults *list = xs_map_find(tokenizer->heap, &tokenizer->dtd.elements, tag->name.text);
  if (!list) return true;
  if (!normalize_given(tokenizer, tag)) return xs_fail_memory(tokenizer->error);
  for (declared *attribute = list->first; attribute; attribute = attribute->next_default) {
    bool given = attribute->given;
    attribute->given = false;
    if (given) continue;
    if (!xs_count_expansion(tokenizer, tag->at, attribute->name.text.size + attribute->fallback.size)) return false;
    xs_tag_attribute *added = xs_buffer_push(tokenizer->heap, &tokenizer->attributes, sizeof *added);
    if (!added) return xs_fail_memory(tokenizer->error);
    *added =
        (xs_tag_attribute){.name = attribute->name, .value = attribute->fallback, .at = tag->at, .value_at = tag->at};
  }
  tag->attributes = XS_ITEMS(xs_tag_attribute, tokenizer->attributes);
  tag->attribute_count = XS_ITEM_COUNT(xs_tag_attribute, tokenizer->attributes);
  return true;
}
