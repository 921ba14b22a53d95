/* The one loop: it runs the fast paths where it can, and else takes a step through the document's grammar.
   SPDX-License-Identifier: MIT-0 */
#include "xs_events.h"
#include "xs_fast.h"
#include "xs_report.h"
#include "xs_validator.h"

/* Each step returns false if the buffer ends too soon or an error ends the parse. */

static bool emit_markup(xs_reader *reader, xs_event_kind kind, xs_string target, xs_string text) {
  return reader->phase == XS_IN_SUBSET || xs_emit_markup(&reader->validator, kind, target, text);
}

static bool step_comment(xs_reader *reader) {
  xs_string text;
  return xs_read_comment(&reader->validator.xml, &text) && emit_markup(reader, XS_COMMENT, XS_STR(""), text);
}

static bool step_instruction(xs_reader *reader) {
  xs_string target, text;
  return xs_read_instruction(&reader->validator.xml, &target, &text) &&
         emit_markup(reader, XS_INSTRUCTION, target, text);
}

static bool close_element(xs_reader *reader, const char *at) {
  xs_validator *validator = &reader->validator;
  if (!xs_validate_end(validator, at)) return false;
  if (validator->frame != validator->document_frame) return true;
  reader->phase = validator->options.many_documents ? XS_BETWEEN_DOCUMENTS : XS_IN_EPILOG;
  xs_tokenizer *xml = &validator->xml;
  xs_forget_dtd(xml);
  xml->expansion = 0;
  xml->document_offset = xml->start_offset + (uint64_t)(xml->p - xml->start);
  reader->decoder.has_mark = false;
  xs_map_clear(validator->heap, &validator->ids);
  return true;
}

static bool step_start_tag(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  uint32_t outer_bindings = xs_binding_count(&validator->namespaces);
  xs_tag tag;
  if (!xs_read_start_tag(xml, &tag) || !xs_resolve_tag(xml, &validator->namespaces, &tag)) return false;
  reader->phase = XS_IN_CONTENT;
  return xs_validate_start(validator, &tag, outer_bindings) && (!tag.empty || close_element(reader, tag.at));
}

/* Returns the end of the open element's end tag if that stands at `p` in its plain form, else NULL. */
static const char *past_plain_end_tag(const char *p, const char *end, xs_string prefix, xs_string local) {
  p += strlen("</");
  if ((size_t)(end - p) < prefix.size + local.size + 2) return NULL;
  if (prefix.size) {
    if (!xs_same_bytes(p, prefix.data, prefix.size) || p[prefix.size] != ':') return NULL;
    p += prefix.size + 1;
  }
  return xs_same_bytes(p, local.data, local.size) && p[local.size] == '>' ? p + local.size + 1 : NULL;
}

static bool step_end_tag(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  if (XS_UNLIKELY(validator->frame == reader->guessed_parent)) return false;
  xs_tokenizer *xml = &validator->xml;
  const char *at = xml->p;
  xs_string prefix = xs_binding_at(&validator->namespaces, validator->frame->binding)->prefix;
  xs_string local = validator->frame->element->name.local;
  const char *next = past_plain_end_tag(at, xml->end, prefix, local);
  xs_qname name;
  if (next)
    xml->p = next;
  else if (!xs_read_end_tag(xml, &name))
    return false;
  else if (!xs_same(name.local, local) || !xs_same(xs_prefix_of(name), prefix))
    return xs_malformed(xml, "end-tag", at, "expected %[</%S%s%S>%], found %(</%S>%)", prefix, prefix.size ? ":" : "",
                        local, name.text);
  if (xml->entity && xml->entity->depth == validator->frame->depth)
    return xs_malformed(xml, "entity", at, "the entity %(%S%) closes an element that it did not open",
                        xml->entity->name);
  return close_element(reader, at);
}

static bool step_text(xs_reader *reader, bool (*read)(xs_tokenizer *, xs_string *)) {
  xs_validator *validator = &reader->validator;
  const char *at = validator->xml.p;
  xs_string text;
  if (!read(&validator->xml, &text)) return false;
  if (!text.data) reader->phase = XS_IN_CONTENT;
  return !text.size || xs_validate_text(validator, text, at);
}

static bool step_reference(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  const char *at = validator->xml.p;
  xs_string text;
  return xs_read_reference(&validator->xml, validator->frame->depth, &text) &&
         (!text.size || xs_validate_text(validator, text, at));
}

static bool step_comment_or_cdata(xs_reader *reader) {
  xs_tokenizer *xml = &reader->validator.xml;
  if (xs_may_be_at(xml, xml->p, "<!--")) return xs_looking_at(xml, xml->p, "<!--") && step_comment(reader);
  if (!xs_may_be_at(xml, xml->p, "<![CDATA[")) return xs_expected(xml, xml->p + 2, "'--' or '[CDATA['");
  if (!xs_looking_at(xml, xml->p, "<![CDATA[")) return false;
  xml->p += strlen("<![CDATA[");
  reader->phase = XS_IN_CDATA;
  return true;
}

static bool step_content(xs_reader *reader) {
  xs_tokenizer *xml = &reader->validator.xml;
  const xs_frame *frame = reader->validator.frame;
  if (frame->type->content == XS_ELEMENTS && !(frame->flags & XS_FRAME_NIL)) {
    if (xml->end - xml->p > XS_SCAN_SIZE) xml->p += xs_leading_space(xml->p);
    xml->p = xs_skip_space(xml->p, xml->end);
    if (xml->p == xml->end) return true;
  }
  const char *p = xml->p;
  if (*p == '&') return step_reference(reader);
  if (*p != '<') return step_text(reader, xs_read_text);
  if (p + 1 == xml->end) return false;
  switch (p[1]) {
    case '/': return step_end_tag(reader);
    case '?': return step_instruction(reader);
    case '!': return step_comment_or_cdata(reader);
    default: return step_start_tag(reader);
  }
}

static bool step_doctype(xs_reader *reader) {
  bool has_subset = false;
  if (!xs_read_doctype(&reader->validator.xml, &has_subset)) return false;
  if (has_subset) reader->phase = XS_IN_SUBSET;
  return true;
}

/* White space, comments and processing instructions, which may stand anywhere outside the root. */
static bool step_misc(xs_reader *reader, bool (*other)(xs_reader *)) {
  xs_tokenizer *xml = &reader->validator.xml;
  const char *p = xml->p;
  if (xs_is_space(*p)) {
    xml->p = xs_skip_space(p, xml->end);
    return true;
  }
  if (xs_may_be_at(xml, p, "<!--")) return xs_looking_at(xml, p, "<!--") && step_comment(reader);
  return xs_looking_at(xml, p, "<?") ? step_instruction(reader) : other(reader);
}

static bool step_prolog(xs_reader *reader) {
  xs_tokenizer *xml = &reader->validator.xml;
  const char *p = xml->p;
  if (*p != '<') return xs_expected(xml, p, "'<', with which an XML document starts");
  return !xml->dtd.seen && xs_may_be_at(xml, p, "<!DOCTYPE") ? step_doctype(reader) : step_start_tag(reader);
}

static bool step_subset(xs_reader *reader) {
  xs_tokenizer *xml = &reader->validator.xml;
  if (*xml->p == '%') return xs_read_parameter_reference(xml);
  if (*xml->p != ']' || xml->entity) return xs_read_markup_declaration(xml);
  xml->p++;
  reader->phase = XS_AFTER_SUBSET;
  return true;
}

static bool step_after_subset(xs_reader *reader) {
  xs_tokenizer *xml = &reader->validator.xml;
  if (*xml->p == '>')
    reader->phase = XS_IN_PROLOG;
  else if (!xs_is_space(*xml->p))
    return xs_expected(xml, xml->p, "'>'");
  xml->p++;
  return true;
}

static bool step_epilog(xs_reader *reader) {
  return xs_expected(&reader->validator.xml, reader->validator.xml.p, "nothing after the root element");
}

static bool step_declaration(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  xs_decoder *decoder = &reader->decoder;
  const char *at = xml->p;
  xs_string name = {0};
  if (xs_may_be_at(xml, at, "<?xml")) {
    if ((size_t)(xml->end - at) <= strlen("<?xml")) return false;
    if (xs_is_space(at[strlen("<?xml")]) && !xs_read_declaration(xml, &name)) return false;
  }
  xs_encoding before = decoder->encoding;
  reader->layout = (xs_layout){0};
  reader->phase = XS_IN_PROLOG;
  if (!xs_decoder_declare(decoder, name, at, &validator->error) || decoder->encoding == before)
    return !validator->error.code;
  xml->encoding = decoder->name;
  return false; /* the rest must be decoded first */
}

static bool start_next_document(xs_reader *reader, bool is_declared) {
  xs_tokenizer *xml = &reader->validator.xml;
  const char *p = xml->p;
  if (XS_HAS(ENCODINGS) && reader->decoder.encoding != XS_UTF8) {
    xs_decoder_reset(&reader->decoder);
    xml->encoding = NULL;
    return false; /* the input brings these bytes again, undecoded */
  }
  if (xs_may_be_at(xml, p, "\xEF\xBB\xBF")) {
    if (!xs_looking_at(xml, p, "\xEF\xBB\xBF")) return false;
    xml->p += 3;
    reader->decoder.has_mark = true;
    return true;
  }
  xs_forget_results(&reader->validator);
  if (XS_HAS(ENCODINGS) && (*p != '<' || !p[1])) {
    reader->phase = XS_BEFORE_SIGNATURE;
    return false;
  }
  reader->phase = is_declared ? XS_BEFORE_DECLARATION : XS_IN_PROLOG;
  return true;
}

/* Comments and instructions may trail a document, in its encoding. Anything else starts the next, which has an encoding
   of its own, and whose results replace the last's. */
static bool step_between_documents(xs_reader *reader) {
  xs_tokenizer *xml = &reader->validator.xml;
  const char *p = xml->p;
  if (xs_may_be_at(xml, p, "<?xml") && (size_t)(xml->end - p) <= strlen("<?xml")) return false;
  bool is_declared = xs_looking_at(xml, p, "<?xml") && xs_is_space(p[strlen("<?xml")]);
  if (!is_declared && (xs_is_space(*p) || xs_may_be_at(xml, p, "<!--") || xs_looking_at(xml, p, "<?")))
    return step_misc(reader, step_epilog);
  return start_next_document(reader, is_declared);
}

static bool step(xs_reader *reader) {
  if (XS_LIKELY(reader->phase == XS_IN_CONTENT)) return step_content(reader);
  switch (reader->phase) {
    case XS_BEFORE_DECLARATION: return step_declaration(reader);
    case XS_IN_PROLOG: return step_misc(reader, step_prolog);
    case XS_IN_SUBSET: return step_misc(reader, step_subset);
    case XS_AFTER_SUBSET: return step_after_subset(reader);
    case XS_IN_CDATA: return step_text(reader, xs_read_cdata);
    case XS_BETWEEN_DOCUMENTS: return step_between_documents(reader);
    default: return step_misc(reader, step_epilog);
  }
}

static bool refuse_entity_end(xs_tokenizer *xml) {
  return xs_malformed(xml, "entity", xml->p, "the entity %(%S%) ends inside markup or an element that it opened",
                      xml->entity->name);
}

static bool leave_entity(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  if (validator->xml.entity->depth != validator->frame->depth || reader->phase == XS_IN_CDATA)
    return refuse_entity_end(&validator->xml);
  xs_close_entity(&validator->xml);
  return true;
}

bool xs_take_step(xs_reader *reader) {
  xs_tokenizer *xml = &reader->validator.xml;
  if (!xml->entity) reader->validator.step = xml->p;
  if (xml->scratch.blocks) xs_arena_clear(&xml->scratch);
  reader->memory.wait -= XS_ENGINE_STEP_COST;
  return step(reader);
}

static bool has_halted(const xs_reader *reader) {
  return XS_UNLIKELY(reader->validator.frame == reader->stop_frame) && xs_is_between_children(reader);
}

void xs_read_steps(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  reader->tail.size = 0;
  for (;;) {
    if (XS_UNLIKELY(xml->p == xml->end)) {
      if (xml->entity && leave_entity(reader)) continue;
      return;
    }
    if (xs_may_go_fast(reader)) {
      const char *start = xml->p;
      xs_go_fast(reader);
      /* A reader that starts in its `stop_frame` is to take one more child. */
      if (validator->error.code || xml->p == xml->end || (xml->p != start && has_halted(reader))) return;
    }
    if (!xs_take_step(reader)) break;
    if (!xml->entity) reader->engine_bytes += (uint64_t)(xml->p - validator->step);
    if (has_halted(reader)) return;
  }
  if (xml->entity && !validator->error.code) refuse_entity_end(xml);
}

static bool refuse_early_end(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  xs_tokenizer *xml = &validator->xml;
  if (xml->p < xml->end && *xml->p == '<')
    return xs_malformed(xml, "truncated", xml->p, "the file ends before this markup is closed");
  if (validator->frame != validator->document_frame)
    return xs_malformed(xml, "truncated", xml->end, "expected %[</%S>%], found %(the end of the file%)",
                        validator->frame->element->name.local);
  if (reader->phase >= XS_IN_EPILOG) return xs_malformed(xml, "truncated", xml->p, "the file ends inside a character");
  if (xml->start_offset || xml->end > xml->start)
    return xs_malformed(xml, "truncated", xml->end, "expected %[a root element%], found %(the end of the file%)");
  return xs_malformed(xml, "empty", xml->end, "the file is empty");
}

void xs_end_document(xs_reader *reader) {
  xs_validator *validator = &reader->validator;
  bool has_none = validator->options.many_documents && reader->phase == XS_BEFORE_DECLARATION;
  if ((reader->phase < XS_IN_EPILOG && !has_none) || validator->xml.p < validator->xml.end)
    refuse_early_end(reader);
  else
    reader->phase = XS_FINISHED;
}
