/* The one loop: it runs the fast paths where it can, and else takes a step through the document's grammar.
   SPDX-License-Identifier: MIT-0 */
#include "xs_events.h"
#include "xs_fast.h"
#include "xs_notes.h"
#include "xs_report.h"
#include "xs_validator.h"

/* Each step returns false if the buffer ends too soon or an error ends the parse. */

static bool step_comment(xs_parser *parser) {
  xs_string text;
  return xs_read_comment(&parser->reader, &text) && xs_emit_markup(parser, XS_COMMENT, XS_STR(""), text);
}

static bool step_instruction(xs_parser *parser) {
  xs_string target, text;
  return xs_read_instruction(&parser->reader, &target, &text) && xs_emit_markup(parser, XS_INSTRUCTION, target, text);
}

static bool close_element(xs_parser *parser, const char *at) {
  if (!xs_validate_end(parser, at)) return false;
  if (parser->frame != parser->document) return true;
  parser->phase = parser->options.many_documents ? XS_BETWEEN_DOCUMENTS : XS_IN_EPILOG;
  xs_forget_dtd(&parser->reader);
  xs_map_clear(&parser->heap, &parser->ids);
  return true;
}

static bool step_start_tag(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  uint32_t outer_bindings = xs_binding_count(&parser->namespaces);
  xs_tag tag;
  if (!xs_read_start_tag(reader, &tag) || !xs_resolve_tag(reader, &parser->namespaces, &tag)) return false;
  parser->phase = XS_IN_CONTENT;
  return xs_validate_start(parser, &tag, outer_bindings) && (!tag.empty || close_element(parser, tag.at));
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

static bool step_end_tag(xs_parser *parser) {
  if (XS_UNLIKELY(parser->frame == parser->floor)) return false;
  xs_reader *reader = &parser->reader;
  const char *at = reader->p;
  xs_string prefix = xs_binding_at(&parser->namespaces, parser->frame->binding)->prefix;
  xs_string local = parser->frame->element->name.local;
  const char *next = past_plain_end_tag(at, reader->end, prefix, local);
  xs_qname name;
  if (next)
    reader->p = next;
  else if (!xs_read_end_tag(reader, &name))
    return false;
  else if (!xs_same(name.local, local) || !xs_same(xs_prefix_of(name), prefix))
    return xs_malformed(reader, "end-tag", at, "expected %[</%S%s%S>%], found %(</%S>%)", prefix,
                        prefix.size ? ":" : "", local, name.text);
  if (reader->entity && reader->entity->depth == parser->frame->depth)
    return xs_malformed(reader, "entity", at, "the entity %(%S%) closes an element that it did not open",
                        reader->entity->name);
  return close_element(parser, at);
}

static bool step_text(xs_parser *parser, bool (*read)(xs_reader *, xs_string *)) {
  const char *at = parser->reader.p;
  xs_string text;
  if (!read(&parser->reader, &text)) return false;
  if (!text.data) parser->phase = XS_IN_CONTENT;
  return !text.size || xs_validate_text(parser, text, at);
}

static bool step_reference(xs_parser *parser) {
  const char *at = parser->reader.p;
  xs_string text;
  return xs_read_reference(&parser->reader, parser->frame->depth, &text) &&
         (!text.size || xs_validate_text(parser, text, at));
}

static bool step_comment_or_cdata(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  if (xs_may_be_at(reader, reader->p, "<!--")) return xs_looking_at(reader, reader->p, "<!--") && step_comment(parser);
  if (!xs_may_be_at(reader, reader->p, "<![CDATA[")) return xs_expected(reader, reader->p + 2, "'--' or '[CDATA['");
  if (!xs_looking_at(reader, reader->p, "<![CDATA[")) return false;
  reader->p += strlen("<![CDATA[");
  parser->phase = XS_IN_CDATA;
  return true;
}

static bool step_content(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  const xs_frame *frame = parser->frame;
  if (frame->type->content == XS_ELEMENTS && !(frame->flags & XS_FRAME_NIL)) {
    if (reader->end - reader->p > XS_RUN) reader->p += xs_run_of_space(reader->p);
    reader->p = xs_skip_space(reader->p, reader->end);
    if (reader->p == reader->end) return true;
  }
  const char *p = reader->p;
  if (*p == '&') return step_reference(parser);
  if (*p != '<') return step_text(parser, xs_read_text);
  if (p + 1 == reader->end) return false;
  switch (p[1]) {
    case '/': return step_end_tag(parser);
    case '?': return step_instruction(parser);
    case '!': return step_comment_or_cdata(parser);
    default: return step_start_tag(parser);
  }
}

static bool step_doctype(xs_parser *parser) {
  bool has_subset = false;
  if (!xs_read_doctype(&parser->reader, &has_subset)) return false;
  if (has_subset) parser->phase = XS_IN_SUBSET;
  return true;
}

/* White space, comments and processing instructions, which may stand anywhere outside the root. */
static bool step_misc(xs_parser *parser, bool (*other)(xs_parser *)) {
  xs_reader *reader = &parser->reader;
  const char *p = reader->p;
  if (xs_is_space(*p)) {
    reader->p = xs_skip_space(p, reader->end);
    return true;
  }
  if (xs_may_be_at(reader, p, "<!--")) return xs_looking_at(reader, p, "<!--") && step_comment(parser);
  return xs_looking_at(reader, p, "<?") ? step_instruction(parser) : other(parser);
}

static bool step_prolog(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  const char *p = reader->p;
  if (*p != '<') return xs_expected(reader, p, "'<', with which an XML document starts");
  return !reader->dtd.seen && xs_may_be_at(reader, p, "<!DOCTYPE") ? step_doctype(parser) : step_start_tag(parser);
}

static bool step_subset(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  if (*reader->p == '%') return xs_read_parameter_reference(reader);
  if (*reader->p != ']' || reader->entity) return xs_read_markup_declaration(reader);
  reader->p++;
  parser->phase = XS_AFTER_SUBSET;
  return true;
}

static bool step_after_subset(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  if (*reader->p == '>')
    parser->phase = XS_IN_PROLOG;
  else if (!xs_is_space(*reader->p))
    return xs_expected(reader, reader->p, "'>'");
  reader->p++;
  return true;
}

static bool step_epilog(xs_parser *parser) {
  return xs_expected(&parser->reader, parser->reader.p, "nothing after the root element");
}

static bool step_declaration(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  xs_decoder *decoder = &parser->input.decoder;
  const char *at = reader->p;
  xs_string name = {0};
  if (xs_may_be_at(reader, at, "<?xml")) {
    if ((size_t)(reader->end - at) <= strlen("<?xml")) return false;
    if (xs_is_space(at[strlen("<?xml")]) && !xs_read_declaration(reader, &name)) return false;
  }
  xs_encoding before = decoder->encoding;
  parser->layout = (xs_layout){0};
  parser->phase = XS_IN_PROLOG;
  if (!xs_decoder_declare(decoder, name, at, &parser->error) || decoder->encoding == before) return !parser->error.code;
  reader->encoding = decoder->name;
  return false; /* the rest must be decoded first */
}

/* Comments and instructions may trail a document; anything else starts the next, whose results replace the last's. */
static bool step_between_documents(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  const char *p = reader->p;
  if (xs_may_be_at(reader, p, "\xEF\xBB\xBF")) return xs_looking_at(reader, p, "\xEF\xBB\xBF") && (reader->p += 3);
  if (xs_may_be_at(reader, p, "<?xml") && (size_t)(reader->end - p) <= strlen("<?xml")) return false;
  bool declared = xs_looking_at(reader, p, "<?xml") && xs_is_space(p[strlen("<?xml")]);
  if (!declared && (xs_is_space(*p) || xs_may_be_at(reader, p, "<!--") || xs_looking_at(reader, p, "<?")))
    return step_misc(parser, step_epilog);
  parser->phase = declared ? XS_BEFORE_DECLARATION : XS_IN_PROLOG;
  xs_forget_results(parser);
  return true;
}

static bool step(xs_parser *parser) {
  if (XS_LIKELY(parser->phase == XS_IN_CONTENT)) return step_content(parser);
  switch (parser->phase) {
    case XS_BEFORE_DECLARATION: return step_declaration(parser);
    case XS_IN_PROLOG: return step_misc(parser, step_prolog);
    case XS_IN_SUBSET: return step_misc(parser, step_subset);
    case XS_AFTER_SUBSET: return step_after_subset(parser);
    case XS_IN_CDATA: return step_text(parser, xs_read_cdata);
    case XS_BETWEEN_DOCUMENTS: return step_between_documents(parser);
    default: return step_misc(parser, step_epilog);
  }
}

static bool refuse_entity_end(xs_reader *reader) {
  return xs_malformed(reader, "entity", reader->p, "the entity %(%S%) ends inside markup or an element that it opened",
                      reader->entity->name);
}

static bool leave_entity(xs_parser *parser) {
  if (parser->reader.entity->depth != parser->frame->depth || parser->phase == XS_IN_CDATA)
    return refuse_entity_end(&parser->reader);
  xs_close_entity(&parser->reader);
  return true;
}

bool xs_take_step(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  if (!reader->entity) parser->step = reader->p;
  if (reader->scratch.blocks) xs_arena_clear(&reader->scratch);
  return step(parser);
}

static bool has_halted(const xs_parser *parser) {
  return XS_UNLIKELY(parser->frame == parser->halt) && xs_is_between_children(parser);
}

void xs_run(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  parser->tail.size = 0;
  for (;;) {
    if (XS_UNLIKELY(reader->p == reader->end)) {
      if (reader->entity && leave_entity(parser)) continue;
      return;
    }
    if (xs_may_go_fast(parser)) {
      xs_go_fast(parser);
      if (parser->error.code || reader->p == reader->end || has_halted(parser)) return;
    }
    if (!xs_take_step(parser)) break;
    if (has_halted(parser)) return;
  }
  if (reader->entity && !parser->error.code) refuse_entity_end(reader);
}

static bool refuse_early_end(xs_parser *parser) {
  xs_reader *reader = &parser->reader;
  if (reader->p < reader->end && *reader->p == '<')
    return xs_malformed(reader, "truncated", reader->p, "the file ends before this markup is closed");
  if (parser->frame != parser->document)
    return xs_malformed(reader, "truncated", reader->end, "expected %[</%S>%], found %(the end of the file%)",
                        parser->frame->element->name.local);
  if (parser->phase >= XS_IN_EPILOG)
    return xs_malformed(reader, "truncated", reader->p, "the file ends inside a character");
  if (reader->start_offset || reader->end > reader->start)
    return xs_malformed(reader, "truncated", reader->end, "expected %[a root element%], found %(the end of the file%)");
  return xs_malformed(reader, "empty", reader->end, "the file is empty");
}

void xs_end_document(xs_parser *parser) {
  bool has_none = parser->options.many_documents && parser->phase == XS_BEFORE_DECLARATION;
  if ((parser->phase < XS_IN_EPILOG && !has_none) || parser->reader.p < parser->reader.end)
    refuse_early_end(parser);
  else if (xs_index_notes(parser, 0))
    parser->phase = XS_FINISHED;
}
