/* ATTLIST declarations, and what they do to start tags. SPDX-License-Identifier: MIT-0 */
#include "xs_reader.h"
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
static xs_string key_of(xs_reader *reader, xs_string element, xs_string attribute) {
  xs_buffer *key = &reader->decoded;
  key->size = 0;
  bool made = xs_buffer_append(reader->heap, key, element) && xs_buffer_append(reader->heap, key, XS_STR(" ")) &&
              xs_buffer_append(reader->heap, key, attribute);
  return made ? xs_buffer_text(key) : (xs_string){0};
}

/* The first declaration of an attribute is the one that counts. */
static bool declare(xs_reader *reader, xs_string element, declared attribute) {
  xs_dtd *dtd = &reader->dtd;
  xs_string key = key_of(reader, element, attribute.name.text);
  declared **place = key.data ? xs_map_add(reader->heap, &dtd->attributes, key, sizeof(declared *)) : NULL;
  if (!place) return false;
  if (*place) return true;
  defaults *list = xs_map_add(reader->heap, &dtd->elements, element, sizeof *list);
  declared *kept = xs_arena_take(&dtd->arena, sizeof *kept);
  if (!list || !kept || !xs_arena_copy(&dtd->arena, &attribute.name.text)) return false;
  attribute.name.local.data = xs_end(attribute.name.text) - attribute.name.local.size;
  *kept = attribute;
  *place = kept;
  if (!kept->fallback.data) return true;
  *(list->last ? &list->last->next_default : &list->first) = kept;
  list->last = kept;
  return (kept->cdata || xs_collapse_spaces(&reader->scratch, &kept->fallback)) &&
         xs_arena_copy(&dtd->arena, &kept->fallback);
}

static const char *past_choices(xs_reader *reader, const char *p, const char *(*skip)(const char *, const char *)) {
  if (!p || !xs_past_character(reader, p, '(', "'('")) return NULL;
  do {
    const char *start = xs_skip_space(p + 1, reader->end);
    p = skip(start, reader->end);
    if (p == start) return xs_expected(reader, p, "a name");
    p = xs_skip_space(p, reader->end);
  } while (*p == '|');
  return xs_past_character(reader, p, ')', "'|' or ')'");
}

static const char *past_type(xs_reader *reader, const char *p, bool *cdata) {
  static const char *const types[] = {"CDATA", "ID", "IDREF", "IDREFS", "ENTITY", "ENTITIES", "NMTOKEN", "NMTOKENS"};
  xs_string word = xs_span(p, xs_skip_ncname(p, reader->end));
  *cdata = xs_string_is(word, "CDATA");
  if (*p == '(') return past_choices(reader, p, xs_skip_nmtoken);
  if (xs_string_is(word, "NOTATION"))
    return past_choices(reader, xs_past_required_space(reader, xs_end(word)), xs_skip_ncname);
  for (size_t i = 0; i < XS_COUNT(types); i++)
    if (xs_string_is(word, types[i])) return xs_end(word);
  return xs_expected(reader, p, "an attribute type");
}

static const char *past_default(xs_reader *reader, const char *p, xs_string *fallback) {
  if (xs_looking_at(reader, p, "#REQUIRED")) return p + strlen("#REQUIRED");
  if (xs_looking_at(reader, p, "#IMPLIED")) return p + strlen("#IMPLIED");
  if (xs_looking_at(reader, p, "#FIXED")) p = xs_past_required_space(reader, p + strlen("#FIXED"));
  xs_tag_attribute written;
  if (!p || !(p = xs_past_attribute_value(reader, p, &written))) return NULL;
  *fallback = written.value;
  return !xs_dtd_is_complete(&reader->dtd) || xs_decode_attribute_value(reader, fallback) ? p : NULL;
}

const char *xs_past_attlist(xs_reader *reader, const char *p) {
  xs_qname element;
  if (p) p = xs_past_qname(reader, p, &element);
  while (p && *xs_skip_space(p, reader->end) != '>') {
    declared attribute = {0};
    p = xs_past_required_space(reader, p);
    if (p) p = xs_past_required_space(reader, xs_past_qname(reader, p, &attribute.name));
    if (p) p = xs_past_required_space(reader, past_type(reader, p, &attribute.cdata));
    if (p) p = past_default(reader, p, &attribute.fallback);
    if (p && xs_dtd_is_complete(&reader->dtd) && !declare(reader, element.text, attribute)) {
      xs_fail_memory(reader->error);
      return NULL;
    }
  }
  return p;
}

static bool normalize_given(xs_reader *reader, const xs_tag *tag) {
  for (size_t i = 0; i < tag->attribute_count; i++) {
    xs_tag_attribute *attribute = &tag->attributes[i];
    xs_string key = key_of(reader, tag->name.text, attribute->name.text);
    if (!key.data) return false;
    declared **found = xs_map_find(reader->heap, &reader->dtd.attributes, key);
    if (!found) continue;
    (*found)->given = true;
    if (!(*found)->cdata && !xs_collapse_spaces(&reader->scratch, &attribute->value)) return false;
  }
  return true;
}

bool xs_apply_attlist(xs_reader *reader, xs_tag *tag) {
  const defaults *list = xs_map_find(reader->heap, &reader->dtd.elements, tag->name.text);
  if (!list) return true;
  if (!normalize_given(reader, tag)) return xs_fail_memory(reader->error);
  for (declared *attribute = list->first; attribute; attribute = attribute->next_default) {
    bool given = attribute->given;
    attribute->given = false;
    if (given) continue;
    if (!xs_count_expansion(reader, tag->at, attribute->name.text.size + attribute->fallback.size)) return false;
    xs_tag_attribute *added = xs_buffer_push(reader->heap, &reader->attributes, sizeof *added);
    if (!added) return xs_fail_memory(reader->error);
    *added =
        (xs_tag_attribute){.name = attribute->name, .value = attribute->fallback, .at = tag->at, .value_at = tag->at};
  }
  tag->attributes = XS_ITEMS(xs_tag_attribute, reader->attributes);
  tag->attribute_count = XS_ITEM_COUNT(xs_tag_attribute, reader->attributes);
  return true;
}
