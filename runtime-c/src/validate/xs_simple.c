/* Reads text as a value of a simple type, and checks its facets. A union holds lists and a list holds unions of atoms,
   so calls nest three deep at most. SPDX-License-Identifier: MIT-0 */
#include "xs_simple.h"

#include "xs_assertions.h"
#include "xs_compare.h"
#include "xs_convert.h"
#include "xs_lookup.h"
#include "xs_octets.h"
#include "xs_pattern.h"
#include "xs_scan.h"
#include "xs_shortcuts.h"
#include "xs_xsd11.h"

static bool refuse_value(xs_fault *fault, xs_fault_kind kind, const xs_simple *type, xs_string text) {
  fault->kind = kind;
  fault->type = type;
  fault->text = text;
  return false;
}

bool xs_read_qname(xs_validator *validator, xs_string text, xs_name *name, uint32_t *ns, xs_fault_kind *fault) {
  const char *end = xs_end(text), *colon = xs_skip_ncname(text.data, end);
  bool prefixed = colon > text.data && colon < end && *colon == ':';
  name->local = xs_span(prefixed ? colon + 1 : text.data, end);
  *fault = XS_FAULT_SPELLING;
  if (!name->local.size || xs_skip_ncname(name->local.data, end) != end) return false;
  uint32_t index =
      xs_use_binding(validator->heap, &validator->namespaces, xs_span(text.data, prefixed ? colon : text.data));
  *fault = XS_FAULT_PREFIX;
  if (index == XS_UNBOUND) return false;
  name->ns = xs_binding_at(&validator->namespaces, index)->uri;
  *ns = xs_binding_at(&validator->namespaces, index)->ns;
  return true;
}

bool xs_has_syntax(xs_syntax syntax, xs_string text) {
  const char *end = xs_end(text);
  switch (syntax) {
    case XS_SYNTAX_FREE: return true;
    case XS_SYNTAX_INTEGER: return !memchr(text.data, '.', text.size);
    case XS_SYNTAX_LANGUAGE: return xs_is_language(text);
    case XS_SYNTAX_NMTOKEN: return text.size && xs_skip_nmtoken(text.data, end) == end;
    case XS_SYNTAX_NAME: return text.size && xs_skip_name(text.data, end) == end;
    default: return text.size && xs_skip_ncname(text.data, end) == end;
  }
}

bool xs_passes_checks(const xs_simple *type, xs_string text) {
  for (uint32_t i = 0; i < type->pattern_count; i++)
    if (!xs_dfa_matches(type->patterns[i], text)) return false;
  if (type->syntax) return xs_has_syntax(type->syntax, text); /* none of them admits a space */
  if (type->kind == XS_URI && xs_is_plain_uri(text)) return true;
  return (type->whitespace != XS_COLLAPSE || xs_is_collapsed(text)) && (type->kind != XS_URI || xs_is_uri(text));
}

/* Where structs are built, bytes are decoded straight into the results. */
static bool read_binary(xs_validator *validator, const xs_simple *type, xs_value *value, xs_fault *fault) {
  xs_string text = value->text;
  bool is_hex = type->kind == XS_HEX_BINARY;
  xs_arena *arena = validator->builds ? &validator->document.arena : &validator->xml.scratch;
  unsigned char *bytes = xs_arena_take(arena, is_hex ? text.size / 2 : xs_base64_room(text.size));
  if (!bytes) return refuse_value(fault, XS_FAULT_MEMORY, type, text);
  xs_base64 state = {0};
  bool read =
      is_hex ? xs_hex_decode(text, bytes)
             : xs_base64_decode(&state, text.data, xs_end(text), bytes) == xs_end(text) && xs_base64_is_whole(&state);
  value->bytes = (xs_bytes){bytes, is_hex ? text.size / 2 : (size_t)state.size};
  return read || refuse_value(fault, XS_FAULT_SPELLING, type, text);
}

static bool has_window(const xs_tokenizer *xml, const char *p) {
  return XS_HAS(FAST_PATHS) && !xml->entity && (uintptr_t)p >= (uintptr_t)xml->start &&
         (uintptr_t)p + XS_SCAN_WINDOW <= (uintptr_t)xml->end;
}

static bool convert(const xs_validator *validator, const xs_simple *type, xs_value *value, xs_fault *fault) {
  xs_conversion result = (has_window(&validator->xml, value->text.data) ? xs_convert_in_window : xs_convert)(
      type->kind, value->text, value);
  if (xs_is_xsd11(validator->schema)) result = xs_revise_for_xsd11(result, type->kind, value->text, value);
  if (result == XS_TOO_LARGE && (type->kind == XS_INTEGER || type->kind == XS_UNSIGNED)) {
    value->kind = XS_DECIMAL; /* the type's bounds will refuse it, by name */
    result = xs_convert(XS_DECIMAL, value->text, value);
  }
  return result == XS_CONVERTED ||
         refuse_value(fault, result == XS_TOO_LARGE ? XS_FAULT_TOO_LARGE : XS_FAULT_SPELLING, type, value->text);
}

static bool read_atom(xs_validator *validator, const xs_simple *type, xs_value *value, xs_fault *fault) {
  xs_string text = value->text;
  uint32_t ns = 0;
  if (type->syntax && !xs_has_syntax(type->syntax, text)) return refuse_value(fault, XS_FAULT_SPELLING, type, text);
  switch (type->kind) {
    case XS_STRING:
    case XS_URI:
      value->string = text;
      return type->kind == XS_STRING || xs_is_xsd11(validator->schema) || (XS_HAS(URIS) && xs_is_uri(text)) ||
             refuse_value(fault, XS_FAULT_SPELLING, type, text);
    case XS_HEX_BINARY:
    case XS_BASE64_BINARY: return XS_HAS(OCTETS) && read_binary(validator, type, value, fault);
    case XS_QNAME:
    case XS_NOTATION:
      return xs_read_qname(validator, text, &value->name, &ns, &fault->kind) ||
             refuse_value(fault, fault->kind, type, text);
    default: return convert(validator, type, value, fault);
  }
}

/* Returns the end of a valid item that has its type's usual spelling, or NULL. A scanner's window lies in the text. */
static const char *scan_item(const xs_simple *type, const char *p, const char *end, xs_value *item) {
  if (!XS_HAS(FAST_PATHS) || type->shortcut < XS_SHORTCUT_WHOLE || end - p <= XS_SCAN_WINDOW) return NULL;
  const char *next = xs_scan_by_shortcut((xs_shortcut)type->shortcut, type, p, &item->name, false);
  if (!next || *next != ' ') return NULL;
  item->kind = type->kind;
  item->member = 0;
  item->enumerator = 0;
  item->text = xs_span(p, next);
  return next;
}

/* An item that breaks only a facet does not end the reading, so that the list is whole. */
static bool read_list(xs_validator *validator, const xs_simple *type, xs_value *value, xs_fault *fault) {
  xs_string text = value->text;
  size_t count = text.size ? xs_count_byte(text, ' ') + 1 : 0;
  xs_value *items =
      count < SIZE_MAX / sizeof *items ? xs_arena_take(&validator->xml.scratch, count * sizeof *items) : NULL;
  if (!items) return refuse_value(fault, XS_FAULT_MEMORY, type, text);
  value->list = (xs_value_list){items, count};
  bool valid = true;
  const char *p = text.data, *end = xs_end(text);
  for (size_t i = 0; i < count; i++) {
    const char *space = scan_item(type->item, p, end, &items[i]);
    if (space) {
      p = space + 1;
      continue;
    }
    space = memchr(p, ' ', (size_t)(end - p));
    xs_fault found;
    if (!xs_read_value(validator, type->item, xs_span(p, space ? space : end), &items[i], &found)) {
      if (valid || found.kind < XS_FAULT_LENGTH) *fault = found;
      if (found.kind < XS_FAULT_LENGTH) return false;
      valid = false;
    }
    if (space) p = space + 1;
  }
  return valid;
}

static XS_NOINLINE bool read_union(xs_validator *validator, const xs_simple *type, xs_string text, xs_value *value,
                                   xs_fault *fault) {
  for (uint32_t i = 0; i < type->member_count; i++) {
    if (xs_read_value(validator, type->members[i]->simple, text, value, fault)) {
      value->member = (uint16_t)(i + 1);
      return !(type->pattern_count || type->choices || (XS_HAS(XSD11) && type->tests)) ||
             xs_check_facets(validator, type, value, fault);
    }
    if (fault->kind == XS_FAULT_MEMORY) return false;
  }
  return refuse_value(fault, XS_FAULT_UNION, type, xs_trim(text));
}

static bool check_length(const xs_simple *type, const xs_value *value, xs_fault *fault) {
  if (value->kind == XS_QNAME || value->kind == XS_NOTATION) return true;
  if (value->kind == XS_LIST)
    fault->count = value->list.count;
  else if (value->kind == XS_STRING || value->kind == XS_URI)
    fault->count = xs_count_characters(value->string);
  else
    fault->count = value->bytes.size;
  return (fault->count >= type->min_length && fault->count <= type->max_length) ||
         refuse_value(fault, XS_FAULT_LENGTH, type, value->text);
}

static bool check_pattern(xs_validator *validator, const xs_simple *type, const xs_pattern *pattern, xs_string text,
                          xs_fault *fault) {
  xs_arena_mark mark = xs_arena_here(&validator->xml.scratch);
  xs_matcher matcher;
  if (!xs_matcher_start(&matcher, pattern, &validator->xml.scratch))
    return refuse_value(fault, XS_FAULT_MEMORY, type, text);
  xs_matcher_take(&matcher, text);
  bool matches = xs_matcher_accepts(&matcher);
  if (matcher.nodes) xs_arena_rewind(&validator->xml.scratch, mark);
  fault->pattern = pattern;
  return matches || refuse_value(fault, XS_FAULT_PATTERN, type, text);
}

static bool is_choice(const xs_simple *type, const xs_value *value) {
  for (uint32_t i = 0; i < type->choice_count; i++)
    if (xs_value_equal(value, &type->choices[i])) return true;
  return false;
}

static bool is_within(const xs_value *value, const xs_value *bound, xs_order inside, bool exclusive) {
  xs_order order = xs_value_order(value, bound);
  return order == inside || (order == XS_EQUAL && !exclusive);
}

static bool check_digits(const xs_simple *type, const xs_value *value, xs_fault *fault) {
  xs_value decimal = *value;
  if (value->kind != XS_DECIMAL) xs_convert(XS_DECIMAL, value->text, &decimal);
  xs_digit_counts digits = xs_decimal_digits(decimal.decimal);
  fault->count = digits.fraction;
  if (type->fraction_digits && digits.fraction >= type->fraction_digits)
    return refuse_value(fault, XS_FAULT_FRACTION_DIGITS, type, value->text);
  fault->count = digits.total;
  return !type->total_digits || digits.total <= type->total_digits ||
         refuse_value(fault, XS_FAULT_TOTAL_DIGITS, type, value->text);
}

static bool has_wanted_zone(const xs_simple *type, const xs_value *value) {
  bool is_wanted = type->timezone == XS_TIMEZONE_REQUIRED;
  if (value->kind == XS_TIME) return value->time.has_zone == is_wanted;
  return (value->kind == XS_DATE_TIME ? value->date_time.has_zone : value->date.has_zone) == is_wanted;
}

bool xs_names_entity(xs_validator *validator, xs_string name) {
  const xs_entity *entity = xs_find_entity(&validator->xml, &validator->xml.dtd.entities, name);
  return entity && entity->unparsed;
}

bool xs_check_facets(xs_validator *validator, const xs_simple *type, const xs_value *value, xs_fault *fault) {
  xs_string text = value->text;
  if (type->has_length && !check_length(type, value, fault)) return false;
  for (uint32_t i = 0; i < type->pattern_count; i++)
    if (!check_pattern(validator, type, type->patterns[i], text, fault)) return false;
  if (XS_HAS(XSD11) && type->timezone && !has_wanted_zone(type, value))
    return refuse_value(fault, XS_FAULT_TIMEZONE, type, text);
  bool is_bare_notation = xs_is_xsd11(validator->schema) && type->kind == XS_NOTATION && !type->choices;
  if (is_bare_notation || (type->choices && !is_choice(type, value)))
    return refuse_value(fault, XS_FAULT_ENUMERATION, type, text);
  if (type->min && !is_within(value, type->min, XS_GREATER, type->min_exclusive))
    return refuse_value(fault, XS_FAULT_MIN, type, text);
  if (type->max && !is_within(value, type->max, XS_LESS, type->max_exclusive))
    return refuse_value(fault, XS_FAULT_MAX, type, text);
  if ((type->total_digits || type->fraction_digits) && !check_digits(type, value, fault)) return false;
  if (XS_HAS(XSD11) && type->tests && !xs_evaluator_of(validator)->check_value(validator, type, value, fault))
    return false;
  return type->syntax != XS_SYNTAX_ENTITY || xs_names_entity(validator, text) ||
         refuse_value(fault, XS_FAULT_ENTITY, type, text);
}

/* The shortcut has all of the type's facets in it, or it has none. */
static bool passes_by_shortcut(const xs_simple *type, const xs_value *value) {
  if (!XS_HAS(FAST_PATHS) || type->needs_document) return false;
  if (type->kind == XS_BASE64_BINARY || type->kind == XS_HEX_BINARY)
    return !type->has_length && !type->pattern_count && !type->choices;
  if (type->shortcut == XS_SHORTCUT_WHOLE) return value->kind == XS_INTEGER && xs_is_in_range(type, value->integer);
  return type->shortcut == XS_SHORTCUT_CHOICE || (type->shortcut >= XS_SHORTCUT_FLOAT && !type->min && !type->max);
}

static XS_NOINLINE bool read_in_full(xs_validator *validator, const xs_simple *type, xs_string text, xs_value *value,
                                     xs_fault *fault) {
  if (type->kind == XS_BASE64_BINARY && !type->pattern_count)
    text = xs_trim(text); /* its decoder skips the rest */
  else if (!xs_apply_whitespace(&validator->xml.scratch, type->whitespace, &text))
    return refuse_value(fault, XS_FAULT_MEMORY, type, text);
  value->kind = type->kind;
  value->member = 0;
  value->enumerator = 0;
  value->text = text;
  if (type->names) {
    value->string = text;
    value->enumerator = xs_find_enumerator(type, text);
    if (!value->enumerator) return refuse_value(fault, XS_FAULT_ENUMERATION, type, text);
  } else if (!(type->kind == XS_LIST ? read_list : read_atom)(validator, type, value, fault)) {
    return false;
  }
  return passes_by_shortcut(type, value) || xs_check_facets(validator, type, value, fault);
}

bool xs_read_value(xs_validator *validator, const xs_simple *type, xs_string text, xs_value *value, xs_fault *fault) {
  if (XS_HAS(SPELLINGS) && type->kind == XS_UNION) return read_union(validator, type, text, value, fault);
  if (!xs_takes_as_it_is(type, text)) return read_in_full(validator, type, text, value, fault);
  value->kind = type->kind;
  value->member = 0;
  value->enumerator = 0;
  value->text = text;
  value->string = text;
  return true;
}
