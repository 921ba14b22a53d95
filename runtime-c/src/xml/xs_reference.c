/* References to characters and entities. Nothing external is ever read. SPDX-License-Identifier: MIT-0 */
#include "xs_tokenizer.h"

/* A document may grow by this factor, on top of its allowance. */
enum { EXPANSION_FACTOR = 10, PAST_UNICODE = 0x110000 };

static unsigned reference_digit(char c) {
  if (c >= '0' && c <= '9') return (unsigned)(c - '0');
  return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (unsigned)((c | 0x20) - 'a' + 10) : 16;
}

const char *xs_past_character_reference(xs_tokenizer *tokenizer, const char *p, xs_string *text) {
  unsigned radix = xs_looking_at(tokenizer, p, "&#x") ? 16 : 10;
  const char *digits = p + (radix == 16 ? 3 : 2);
  const char *next = digits;
  uint32_t code = 0;
  for (; next < tokenizer->end && reference_digit(*next) < radix; next++)
    code = code < PAST_UNICODE ? code * radix + reference_digit(*next) : PAST_UNICODE;
  if (!xs_within(tokenizer, XS_MAX_NAME_SIZE, (size_t)(next - digits), digits)) return NULL;
  next = next == digits ? xs_expected(tokenizer, next, "a digit") : xs_past_character(tokenizer, next, ';', "';'");
  if (!next) return NULL;
  if (!xs_is_character(code))
    return xs_malformed(tokenizer, "character", p, "%(%S%) is a character that XML does not allow", xs_span(p, next));
  *text = (xs_string){tokenizer->character, xs_encode_utf8(code, tokenizer->character)};
  return next;
}

static const char *predefined(xs_string name) {
  if (xs_same(name, XS_STR("amp"))) return "&";
  if (xs_same(name, XS_STR("lt"))) return "<";
  if (xs_same(name, XS_STR("gt"))) return ">";
  if (xs_same(name, XS_STR("quot"))) return "\"";
  return xs_same(name, XS_STR("apos")) ? "'" : NULL;
}

xs_entity *xs_find_entity(const xs_tokenizer *tokenizer, const xs_map *entities, xs_string name) {
  xs_entity **found = XS_HAS(DTD) ? xs_map_find(tokenizer->heap, entities, name) : NULL;
  return found ? *found : NULL;
}

bool xs_count_expansion(xs_tokenizer *tokenizer, const char *at, size_t size) {
  tokenizer->expansion += size;
  if (tokenizer->expansion <= tokenizer->allowance) return true;
  uint64_t read = tokenizer->start_offset + (uint64_t)(xs_in_document(tokenizer, at) - tokenizer->start);
  if (tokenizer->expansion - tokenizer->allowance <= (read - tokenizer->document_offset) * EXPANSION_FACTOR)
    return true;
  return xs_fail(tokenizer->error, XS_LIMIT, "entity-expansion", at,
                 "the DTD's entities and defaults add more than max_entity_expansion (%u bytes) allows",
                 tokenizer->allowance);
}

bool xs_open_entity(xs_tokenizer *tokenizer, xs_entity *entity, const char *resume, size_t depth) {
  if (entity->open)
    return xs_malformed(tokenizer, "entity", tokenizer->p, "the entity %(%S%) refers to itself", entity->name);
  if (!xs_count_expansion(tokenizer, tokenizer->p, entity->text.size + 1)) return false;
  entity->open = true;
  entity->outer = tokenizer->entity;
  entity->reference = xs_in_document(tokenizer, tokenizer->p);
  entity->resume = resume;
  entity->resume_end = tokenizer->end;
  entity->depth = depth;
  tokenizer->entity = entity;
  tokenizer->p = entity->text.data;
  tokenizer->end = xs_end(entity->text);
  return true;
}

void xs_close_entity(xs_tokenizer *tokenizer) {
  xs_entity *entity = tokenizer->entity;
  entity->open = false;
  tokenizer->entity = entity->outer;
  tokenizer->p = entity->resume;
  tokenizer->end = entity->resume_end;
}

static bool read_undeclared(xs_tokenizer *tokenizer, xs_string name, const char *next) {
  const xs_dtd *dtd = &tokenizer->dtd;
  if (!dtd->standalone && (dtd->has_external_subset || dtd->has_unread_reference))
    return xs_malformed(tokenizer, "entity", tokenizer->p,
                        "the entity %(&%S;%) is not declared in this file, and an external DTD is never read", name);
  if (dtd->standalone || !dtd->has_parameter_references)
    return xs_malformed(tokenizer, "entity", tokenizer->p,
                        XS_ADVISE("the entity %(&%S;%) is not declared",
                                  ": XML itself has only &amp; &lt; &gt; &quot; and &apos;, so write the character or "
                                  "its number, such as &#160;"),
                        name);
  tokenizer->p = next; /* XML 4.1: after a parameter entity, this breaks only validity against the DTD */
  return true;
}

bool xs_read_reference(xs_tokenizer *tokenizer, size_t depth, xs_string *text) {
  const char *p = tokenizer->p;
  *text = XS_STR("");
  if (xs_looking_at(tokenizer, p, "&#")) {
    const char *next = xs_past_character_reference(tokenizer, p, text);
    return xs_move_to(tokenizer, next);
  }
  xs_string name = xs_span(p + 1, xs_skip_ncname(p + 1, tokenizer->end));
  const char *next = xs_end(name);
  uint32_t c = 0;
  if (!xs_within(tokenizer, XS_MAX_NAME_SIZE, name.size, name.data)) return false;
  if (next == tokenizer->end || xs_decode_utf8(next, tokenizer->end, &c) == XS_CUT_UTF8) return false;
  if (!name.size || *next++ != ';')
    return xs_malformed(tokenizer, "reference", p,
                        "%('&'%) starts a reference; write %[&amp;%] for the character itself");

  const char *character = predefined(name);
  if (character) {
    *text = (xs_string){character, 1};
    tokenizer->p = next;
    return true;
  }
  xs_entity *entity = xs_find_entity(tokenizer, &tokenizer->dtd.entities, name);
  if (!entity) return read_undeclared(tokenizer, name, next);
  if (entity->external)
    return xs_malformed(tokenizer, "external-entity", p, "the entity %(&%S;%) is external, and is never read", name);
  return xs_open_entity(tokenizer, entity, next, depth);
}
