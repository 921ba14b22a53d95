/* Loads simple types and their constants. SPDX-License-Identifier: MIT-0 */
#include <stdlib.h>

#include "xs_convert.h"
#include "xs_loader.h"
#include "xs_lookup.h"
#include "xs_octets.h"
#include "xs_xsd11.h"

enum { NO_NAMES, OWN_NAMES, NAMES_OF_BASE, NAME_SOURCES };
enum {
  HAS_LENGTH = 1,
  HAS_MIN = 2,
  MIN_IS_EXCLUSIVE = 4,
  HAS_MAX = 8,
  MAX_IS_EXCLUSIVE = 16,
  HAS_DIGITS = 32,
  FACET_FLAGS = 64
};

static bool is_text_kind(unsigned kind) { return kind == XS_STRING || kind == XS_URI; }
static bool is_decimal_kind(unsigned kind) { return kind >= XS_INTEGER && kind <= XS_DECIMAL; }

/* Constants. The runtime's own readers make each from its text, so none can be a value that no document could hold. */

static bool decode_constant_octets(xs_loader *loader, xs_value *value) {
  xs_string text = value->text;
  unsigned char *bytes = XS_TABLE(loader, xs_base64_room(text.size), unsigned char);
  xs_base64 state = {0};
  bool is_hex = value->kind == XS_HEX_BINARY;
  bool is_read =
      is_hex ? xs_hex_decode(text, bytes)
             : xs_base64_decode(&state, text.data, xs_end(text), bytes) == xs_end(text) && xs_base64_is_whole(&state);
  value->bytes = (xs_bytes){bytes, is_hex ? text.size / 2 : (size_t)state.size};
  return is_read;
}

static bool read_constant_atom(xs_loader *loader, const xs_simple *type, xs_value *value) {
  switch (value->kind) {
    case XS_STRING:
    case XS_URI:
      value->string = value->text;
      value->enumerator = type->names ? xs_find_enumerator(type, value->text) : 0;
      return true;
    case XS_HEX_BINARY:
    case XS_BASE64_BINARY: return decode_constant_octets(loader, value);
    case XS_QNAME:
    case XS_NOTATION:
      value->name.ns = xs_load_text(loader);
      value->name.local = xs_load_text(loader);
      return true;
    default:
      return (loader->schema->is_xsd11 ? xs_convert_xsd11 : xs_convert)((xs_kind)value->kind, value->text, value) ==
             XS_CONVERTED;
  }
}

/* A union holds lists and a list holds unions of atoms, so calls nest twice at most. An exclusive bound may lie just
   past its type's machine integer. */
static void load_value_of(xs_loader *loader, const xs_simple *type, bool is_bound, xs_value *value) {
  if (type->kind == XS_UNION) {
    value->member = (uint16_t)(1 + xs_load_below(loader, type->member_count));
    type = type->members[value->member - 1]->simple;
  }
  value->kind = type->kind;
  value->text = xs_load_text(loader);
  xs_spend(loader, value->text.size);
  if (type->kind == XS_LIST) {
    value->list.count = xs_load_count(loader);
    xs_value *items = XS_TABLE(loader, value->list.count, xs_value);
    for (size_t i = 0; i < value->list.count; i++) load_value_of(loader, type->item, false, &items[i]);
    value->list.items = items;
  } else if (!read_constant_atom(loader, type, value)) {
    value->kind = XS_DECIMAL;
    xs_demand(loader, is_bound && is_decimal_kind(type->kind) && read_constant_atom(loader, type, value),
              "a constant is not of its type");
  }
}

void xs_load_constant(xs_loader *loader, const xs_simple *type, xs_value *value) {
  load_value_of(loader, type, false, value);
}

static const xs_value *load_bound(xs_loader *loader, const xs_simple *type) {
  xs_demand(loader, type->kind >= XS_INTEGER && type->kind <= XS_G_MONTH, "a type without an order has a bound");
  xs_value *bound = XS_TABLE(loader, 1, xs_value);
  load_value_of(loader, type, true, bound);
  return bound;
}

/* Types */

static int order_name_pointers(const void *a, const void *b) {
  return xs_table_order(**(const xs_string *const *)a, **(const xs_string *const *)b);
}

static void load_own_names(xs_loader *loader, xs_simple *type) {
  uint32_t count = xs_load_count(loader);
  xs_demand(loader, count > 0, "an enumeration is empty");
  xs_string *names = XS_TABLE(loader, count, xs_string);
  const xs_string **sorted = XS_SCRATCH(loader, count, const xs_string *);
  uint32_t *by_text = XS_TABLE(loader, count, uint32_t);
  for (uint32_t i = 0; i < count; i++) {
    names[i] = xs_load_text(loader);
    xs_spend(loader, names[i].size);
    sorted[i] = &names[i];
  }
  qsort((void *)sorted, count, sizeof(const xs_string *), order_name_pointers);
  for (uint32_t i = 0; i < count; i++) by_text[i] = 1 + (uint32_t)(sorted[i] - names);
  type->names = names;
  type->by_text = by_text;
  type->choice_count = count;
}

static void load_names(xs_loader *loader, xs_simple *type, const xs_simple *base) {
  uint32_t source = xs_load_below(loader, NAME_SOURCES);
  if (source == OWN_NAMES) load_own_names(loader, type);
  if (source != NAMES_OF_BASE) return;
  xs_demand(loader, base->names, "a type takes the names of a base that has none");
  type->names = base->names;
  type->by_text = base->by_text;
  type->choice_count = base->choice_count;
}

static void take_needs_of(xs_simple *type, const xs_simple *part) {
  type->holds_ids |= part->holds_ids;
  type->holds_tests |= part->holds_tests;
  type->needs_document |= part->needs_document;
}

/* Gives the room that the largest takes. */
static xs_extent load_members(xs_loader *loader, xs_simple *type) {
  xs_extent widest = {0, 1};
  type->member_count = xs_load_count(loader);
  xs_demand(loader, type->member_count <= UINT16_MAX, "a union has too many members");
  const xs_type **members = XS_TABLE(loader, type->member_count, const xs_type *);
  for (uint32_t i = 0; i < type->member_count; i++) {
    const xs_loaded_type *member = xs_load_simple_type(loader);
    xs_demand(loader, member->type->simple->kind != XS_UNION, "a union is a member of a union");
    members[i] = member->type;
    take_needs_of(type, member->type->simple);
    widest = xs_widest(widest, member->extent);
  }
  type->members = members;
  return widest;
}

static xs_extent load_union(xs_loader *loader, xs_simple *type) {
  xs_extent members = load_members(loader, type), whole = XS_EXTENT_OF(int);
  type->tag_size = sizeof(int);
  if (!type->member_count) return whole;
  type->member_offset = (uint8_t)xs_place_member(loader, &whole, xs_padded(loader, members));
  return xs_padded(loader, whole);
}

static void load_item(xs_loader *loader, xs_simple *type) {
  const xs_simple *item = xs_load_simple_type(loader)->type->simple;
  bool holds_lists = item->kind == XS_LIST;
  xs_spend(loader, item->member_count);
  for (uint32_t i = 0; i < item->member_count; i++) holds_lists |= item->members[i]->simple->kind == XS_LIST;
  xs_demand(loader, !holds_lists, "a list holds lists");
  type->item = item;
  take_needs_of(type, item);
}

static void load_width(xs_loader *loader, xs_simple *type) {
  uint32_t width = xs_load_below(loader, 2 * sizeof(int64_t) + 2);
  type->size = (uint16_t)(width / 2);
  type->is_signed = width % 2;
  xs_demand(loader, type->size && !(type->size & (type->size - 1)), "an integer has no width of the machine");
}

xs_extent xs_extent_of_value(const xs_simple *type) {
  if (type->names) return XS_EXTENT_OF(int);
  switch (type->kind) {
    case XS_STRING:
    case XS_URI: return XS_EXTENT_OF(xs_string);
    case XS_BOOLEAN: return XS_EXTENT_OF(bool);
    case XS_INTEGER: return type->size == sizeof(int64_t) ? XS_EXTENT_OF(int64_t) : (xs_extent){type->size, type->size};
    case XS_UNSIGNED: return XS_EXTENT_OF(uint64_t);
    case XS_DECIMAL: return XS_EXTENT_OF(xs_decimal);
    case XS_FLOAT: return XS_EXTENT_OF(float);
    case XS_DOUBLE: return XS_EXTENT_OF(double);
    case XS_DURATION: return XS_EXTENT_OF(xs_duration);
    case XS_DATE_TIME: return XS_EXTENT_OF(xs_date_time);
    case XS_TIME: return XS_EXTENT_OF(xs_time);
    case XS_HEX_BINARY:
    case XS_BASE64_BINARY: return XS_EXTENT_OF(xs_bytes);
    case XS_QNAME:
    case XS_NOTATION: return XS_EXTENT_OF(xs_name);
    case XS_LIST: return XS_EXTENT_OF(xs_array);
    default: return XS_EXTENT_OF(xs_date);
  }
}

static void load_text_rules(xs_loader *loader, xs_simple *type, const xs_simple *base) {
  type->whitespace = (uint8_t)xs_load_below(loader, XS_COLLAPSE + 1);
  type->syntax = (uint8_t)xs_load_below(loader, XS_SYNTAX_ENTITY + 1);
  xs_demand(loader, type->syntax != XS_SYNTAX_INTEGER, "text has the syntax of an integer");
  type->holds_ids = type->syntax == XS_SYNTAX_ID || type->syntax == XS_SYNTAX_IDREF;
  type->needs_document = type->holds_ids || type->syntax == XS_SYNTAX_ENTITY;
  load_names(loader, type, base);
  if (type->names) load_members(loader, type);
}

/* What the kind leaves open. */
static xs_extent load_form(xs_loader *loader, xs_simple *type, const xs_simple *base) {
  if (type->kind == XS_UNION) return load_union(loader, type);
  type->whitespace = XS_COLLAPSE;
  if (is_text_kind(type->kind)) load_text_rules(loader, type, base);
  if (type->kind == XS_INTEGER) load_width(loader, type);
  if (type->kind == XS_DECIMAL) type->syntax = (uint8_t)xs_load_below(loader, XS_SYNTAX_INTEGER + 1);
  if (type->kind == XS_LIST) load_item(loader, type);
  return xs_extent_of_value(type);
}

static void load_pattern_list(xs_loader *loader, xs_simple *type) {
  type->pattern_count = xs_load_count(loader);
  const xs_pattern **patterns = XS_TABLE(loader, type->pattern_count, const xs_pattern *);
  for (uint32_t i = 0; i < type->pattern_count; i++)
    patterns[i] = &loader->patterns[xs_load_below(loader, loader->pattern_count)];
  type->patterns = patterns;
}

static void load_choices(xs_loader *loader, xs_simple *type) {
  type->choice_count = xs_load_count(loader);
  xs_value *choices = XS_TABLE(loader, type->choice_count, xs_value);
  for (uint32_t i = 0; i < type->choice_count; i++)
    xs_load_constant(loader, xs_load_simple_type(loader)->type->simple, &choices[i]);
  type->choices = choices;
}

static void load_facets(xs_loader *loader, xs_simple *type) {
  uint32_t flags = xs_load_below(loader, FACET_FLAGS);
  if (flags & HAS_LENGTH) {
    xs_demand(loader, is_text_kind(type->kind) || (type->kind >= XS_HEX_BINARY && type->kind <= XS_LIST),
              "a type without a length bounds it");
    xs_bounds length = xs_load_bounds(loader);
    type->has_length = true;
    type->min_length = length.min;
    type->max_length = length.max;
  }
  if (flags & HAS_MIN) type->min = load_bound(loader, type);
  if (flags & HAS_MAX) type->max = load_bound(loader, type);
  type->min_exclusive = type->min && flags & MIN_IS_EXCLUSIVE;
  type->max_exclusive = type->max && flags & MAX_IS_EXCLUSIVE;
  if (flags & HAS_DIGITS) {
    xs_demand(loader, is_decimal_kind(type->kind), "a type without digits bounds them");
    type->total_digits = xs_load_below(loader, UINT32_MAX);
    type->fraction_digits = xs_load_below(loader, UINT32_MAX);
  }
  load_pattern_list(loader, type);
  load_choices(loader, type);
}

static void load_xsd11_parts(xs_loader *loader, xs_simple *type) {
  type->is_xsd11 = true;
  type->timezone = (uint8_t)xs_load_below(loader, xs_is_moment_kind(type->kind) ? XS_TIMEZONE_PROHIBITED + 1 : 1);
  uint32_t count = xs_load_count(loader);
  xs_demand(loader, count <= UINT16_MAX, "a union has too many members");
  if (!count) return;
  const xs_type **types = XS_TABLE(loader, type->member_count + count, const xs_type *);
  for (uint32_t i = 0; i < type->member_count + count; i++)
    types[i] = i < type->member_count ? type->members[i] : xs_load_simple_type(loader)->type;
  type->members = types;
  type->stand_in_count = (uint16_t)count;
}

void xs_load_simple(xs_loader *loader, xs_loaded_type *loaded) {
  xs_simple *type = XS_TABLE(loader, 1, xs_simple);
  type->label = xs_load_text(loader).data;
  type->kind = (uint8_t)(1 + xs_load_below(loader, XS_UNION));
  xs_extent extent = load_form(loader, type, loaded->base->type->simple);
  type->size = (uint16_t)extent.size;
  if (!type->names) load_facets(loader, type);
  if (loader->schema->is_xsd11) load_xsd11_parts(loader, type);
  type->tests = xs_load_test_list(loader, XS_AS_FACETS);
  type->holds_tests |= type->tests != NULL;
  type->needs_document |= type->holds_tests;
  if (!type->holds_tests) xs_choose_shortcut(type);
  loaded->own->content = XS_SIMPLE;
  loaded->own->simple = type;
  loaded->extent = extent; /* from here on other types may refer to it */
}
