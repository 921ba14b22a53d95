/* The DOCTYPE and its internal subset. Entities are kept; element declarations are only checked for their syntax.
   SPDX-License-Identifier: MIT-0 */
#include "xs_tokenizer.h"

static const char *find_end(const xs_tokenizer *tokenizer, char other_end) {
  for (const char *p = tokenizer->p; p < tokenizer->end; p++) {
    if (*p == '>' || *p == other_end) return p;
    if (*p == '"' || *p == '\'') p = memchr(p + 1, *p, (size_t)(tokenizer->end - p - 1));
    if (!p) break;
  }
  return NULL;
}

/* A declaration is parsed only once it is whole, so it takes effect once, however the input was cut. */
static bool is_whole(xs_tokenizer *tokenizer, char other_end) {
  const char *end = xs_begin_markup(tokenizer);
  return xs_end_markup(tokenizer, end, find_end(tokenizer, other_end)) != NULL;
}

const char *xs_past_required_space(xs_tokenizer *tokenizer, const char *p) {
  if (!p) return NULL;
  const char *next = xs_skip_space(p, tokenizer->end);
  return next > p ? next : xs_expected(tokenizer, p, "a space");
}

static const char *past_literal(xs_tokenizer *tokenizer, const char *p, xs_string *text) {
  if (!p) return NULL;
  if (p == tokenizer->end || (*p != '"' && *p != '\'')) return xs_expected(tokenizer, p, "a quote");
  const char *close = xs_find_stop(tokenizer, p + 1, *p, "the closing quote");
  if (!close) return NULL;
  *text = xs_span(p + 1, close);
  return close + 1;
}

static const char *past_public_id(xs_tokenizer *tokenizer, const char *p) {
  xs_string id = {0};
  p = past_literal(tokenizer, xs_past_required_space(tokenizer, p), &id);
  for (size_t i = 0; p && i < id.size; i++) {
    char c = id.data[i];
    bool alphanumeric = ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c >= '0' && c <= '9');
    if (!alphanumeric && !strchr(" \r\n-'()+,./:=?;!*#@$_%", c))
      return xs_expected(tokenizer, id.data + i, "a character of a public identifier");
  }
  return p;
}

static const char *past_external_id(xs_tokenizer *tokenizer, const char *p, bool needs_system_id) {
  xs_string id = {0};
  if (xs_looking_at(tokenizer, p, "SYSTEM"))
    return past_literal(tokenizer, xs_past_required_space(tokenizer, p + 6), &id);
  if (!xs_looking_at(tokenizer, p, "PUBLIC")) return xs_expected(tokenizer, p, "SYSTEM or PUBLIC");
  p = past_public_id(tokenizer, p + 6);
  if (p && !needs_system_id && xs_looking_at(tokenizer, xs_skip_space(p, tokenizer->end), ">")) return p;
  return past_literal(tokenizer, xs_past_required_space(tokenizer, p), &id);
}

bool xs_read_doctype(xs_tokenizer *tokenizer, bool *has_subset) {
  if (!XS_HAS(DTD))
    return xs_looking_at(tokenizer, tokenizer->p, "<!DOCTYPE") &&
           xs_fail_feature(tokenizer->error, "DTD", tokenizer->p);
  if (!is_whole(tokenizer, '[')) return false;
  tokenizer->dtd.seen = true;
  xs_qname name;
  const char *p = xs_past_required_space(tokenizer, tokenizer->p + strlen("<!DOCTYPE"));
  if (p) p = xs_past_qname(tokenizer, p, &name);
  if (!p) return false;
  p = xs_skip_space(p, tokenizer->end);
  tokenizer->dtd.has_external_subset = *p == 'S' || *p == 'P';
  if (tokenizer->dtd.has_external_subset) p = past_external_id(tokenizer, p, true);
  if (!p) return false;
  p = xs_skip_space(p, tokenizer->end);
  *has_subset = xs_looking_at(tokenizer, p, "[");
  p = *has_subset ? p + 1 : xs_past_character(tokenizer, p, '>', "'[' or '>'");
  return xs_move_to(tokenizer, p);
}

/* <!ELEMENT */

static const char *past_occurrence(const char *p) { return p + (*p == '?' || *p == '*' || *p == '+'); }

static const char *past_mixed_content(xs_tokenizer *tokenizer, const char *p) {
  bool has_names = false;
  xs_qname name;
  while (p) {
    p = xs_skip_space(p, tokenizer->end);
    if (*p != '|') break;
    p = xs_past_qname(tokenizer, xs_skip_space(p + 1, tokenizer->end), &name);
    has_names = true;
  }
  if (p) p = xs_past_character(tokenizer, p, ')', "'|' or ')'");
  if (!p) return NULL;
  return has_names || *p == '*' ? xs_past_character(tokenizer, p, '*', "'*'") : p;
}

static const char *past_children(xs_tokenizer *tokenizer, const char *p) {
  xs_buffer *separators = &tokenizer->decoded; /* of each open group: ',' or '|', or 0 before its second particle */
  separators->size = 0;
  for (;; p++) {
    xs_qname name;
    for (p = xs_skip_space(p, tokenizer->end); *p == '('; p = xs_skip_space(p + 1, tokenizer->end)) {
      if (xs_buffer_append(tokenizer->heap, separators, (xs_string){"", 1})) continue;
      xs_fail_memory(tokenizer->error);
      return NULL;
    }
    p = xs_past_qname(tokenizer, p, &name);
    if (!p) return NULL;
    for (p = xs_skip_space(past_occurrence(p), tokenizer->end); *p == ')';
         p = xs_skip_space(past_occurrence(p + 1), tokenizer->end))
      if (--separators->size == 0) return past_occurrence(p + 1);
    char *separator = &separators->data[separators->size - 1];
    if ((*p != ',' && *p != '|') || (*separator && *separator != *p))
      return xs_expected(tokenizer, p, "')' or the group's separator");
    *separator = *p;
  }
}

static const char *past_element(xs_tokenizer *tokenizer, const char *p) {
  xs_qname name;
  if (p) p = xs_past_required_space(tokenizer, xs_past_qname(tokenizer, p, &name));
  if (!p) return NULL;
  if (xs_looking_at(tokenizer, p, "EMPTY")) return p + strlen("EMPTY");
  if (xs_looking_at(tokenizer, p, "ANY")) return p + strlen("ANY");
  if (*p != '(') return xs_expected(tokenizer, p, "EMPTY, ANY or '('");
  const char *first = xs_skip_space(p + 1, tokenizer->end);
  if (xs_looking_at(tokenizer, first, "#PCDATA")) return past_mixed_content(tokenizer, first + strlen("#PCDATA"));
  return past_children(tokenizer, p);
}

/* <!ENTITY */

/* Character references are replaced now, and references to entities where the entity is used. */
static const char *past_value_piece(xs_tokenizer *tokenizer, const char *p, xs_string *piece) {
  *piece = (xs_string){p, 1};
  if (*p == '%')
    return xs_malformed(tokenizer, "entity", p, "the internal subset allows %('%s'%) only between declarations", "%");
  if (*p == '\r' && !tokenizer->entity) {
    *piece = XS_STR("\n");
    return p + (p[1] == '\n' ? 2 : 1);
  }
  if (*p != '&') return p + 1;
  if (p[1] == '#') return xs_past_character_reference(tokenizer, p, piece);
  const char *next = xs_past_ncname(tokenizer, p + 1, piece);
  if (next) next = xs_past_character(tokenizer, next, ';', "';'");
  if (next) *piece = xs_span(p, next);
  return next;
}

static const char *past_entity_value(xs_tokenizer *tokenizer, const char *p, xs_string *text) {
  const char *next = past_literal(tokenizer, p, text);
  if (!next) return NULL;
  tokenizer->decoded.size = 0;
  for (p = text->data; p < xs_end(*text);) {
    xs_string piece;
    p = past_value_piece(tokenizer, p, &piece);
    if (!p) return NULL;
    if (xs_buffer_append(tokenizer->heap, &tokenizer->decoded, piece)) continue;
    xs_fail_memory(tokenizer->error);
    return NULL;
  }
  *text = xs_buffer_text(&tokenizer->decoded);
  return next;
}

/* The first declaration of a name is the one that counts. */
static bool declare(xs_tokenizer *tokenizer, xs_map *entities, xs_entity entity) {
  xs_arena *arena = &tokenizer->dtd.arena;
  if (!xs_dtd_is_complete(&tokenizer->dtd) || xs_find_entity(tokenizer, entities, entity.name)) return true;
  xs_entity *kept = xs_arena_take(arena, sizeof *kept);
  if (!kept || !xs_arena_copy(arena, &entity.name) || !xs_arena_copy(arena, &entity.text))
    return xs_fail_memory(tokenizer->error);
  xs_entity **place = xs_map_add(tokenizer->heap, entities, entity.name, sizeof(xs_entity *));
  if (!place) return xs_fail_memory(tokenizer->error);
  *kept = entity;
  *place = kept;
  return true;
}

static const char *past_entity(xs_tokenizer *tokenizer, const char *p) {
  xs_entity entity = {0};
  bool parameter = p && *p == '%';
  if (parameter) p = xs_past_required_space(tokenizer, p + 1);
  if (p) p = xs_past_required_space(tokenizer, xs_past_ncname(tokenizer, p, &entity.name));
  if (!p) return NULL;
  entity.external = *p != '"' && *p != '\'';
  p = entity.external ? past_external_id(tokenizer, p, true) : past_entity_value(tokenizer, p, &entity.text);
  if (!p) return NULL;
  const char *next = xs_skip_space(p, tokenizer->end);
  entity.unparsed = entity.external && !parameter && next > p && xs_looking_at(tokenizer, next, "NDATA");
  if (entity.unparsed) {
    xs_string notation;
    p = xs_past_required_space(tokenizer, next + strlen("NDATA"));
    if (p) p = xs_past_ncname(tokenizer, p, &notation);
    if (!p) return NULL;
  }
  return declare(tokenizer, parameter ? &tokenizer->dtd.parameter_entities : &tokenizer->dtd.entities, entity) ? p
                                                                                                               : NULL;
}

static const char *past_notation(xs_tokenizer *tokenizer, const char *p) {
  xs_string name;
  if (p) p = xs_past_required_space(tokenizer, xs_past_ncname(tokenizer, p, &name));
  return p ? past_external_id(tokenizer, p, false) : NULL;
}

bool xs_read_markup_declaration(xs_tokenizer *tokenizer) {
  static const struct {
    const char *keyword;
    const char *(*past)(xs_tokenizer *tokenizer, const char *p);
  } kinds[] = {{"<!ELEMENT", past_element},
               {"<!ATTLIST", xs_past_attlist},
               {"<!ENTITY", past_entity},
               {"<!NOTATION", past_notation}};
  for (size_t i = 0; XS_HAS(DTD) && i < XS_COUNT(kinds); i++) {
    if (!xs_may_be_at(tokenizer, tokenizer->p, kinds[i].keyword)) continue;
    if (!is_whole(tokenizer, '>')) return false;
    const char *p =
        kinds[i].past(tokenizer, xs_past_required_space(tokenizer, tokenizer->p + strlen(kinds[i].keyword)));
    if (p) p = xs_past_character(tokenizer, xs_skip_space(p, tokenizer->end), '>', "'>'");
    return xs_move_to(tokenizer, p);
  }
  return xs_expected(tokenizer, tokenizer->p, "a markup declaration or ']'");
}

bool xs_read_parameter_reference(xs_tokenizer *tokenizer) {
  xs_string name;
  const char *next = XS_HAS(DTD) ? xs_past_ncname(tokenizer, tokenizer->p + 1, &name) : NULL;
  if (next) next = xs_past_character(tokenizer, next, ';', "';'");
  if (!next) return false;
  tokenizer->dtd.has_parameter_references = true;
  xs_entity *entity = xs_find_entity(tokenizer, &tokenizer->dtd.parameter_entities, name);
  if (entity && !entity->external) return xs_open_entity(tokenizer, entity, next, 0);
  if (!entity && tokenizer->dtd.standalone)
    return xs_malformed(tokenizer, "entity", tokenizer->p, "the parameter entity %(%S%) is not declared", name);
  tokenizer->dtd.has_unread_reference = true;
  tokenizer->p = next;
  return true;
}
