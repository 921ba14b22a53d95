/* Validates an element's text and its end. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"
#include "xs_content.h"
#include "xs_events.h"
#include "xs_ids.h"
#include "xs_keys.h"
#include "xs_long_value.h"
#include "xs_records.h"
#include "xs_simple.h"
#include "xs_validator.h"

static bool collect(xs_parser *parser, xs_string piece) {
  xs_text *text = &parser->text;
  if (!(text->lent.size | text->joined.size) && piece.data != parser->reader.character) {
    text->lent = piece;
    return true;
  }
  if (text->lent.size && piece.data == xs_end(text->lent)) {
    text->lent.size += piece.size;
    return true;
  }
  return xs_join_text(parser) && (xs_buffer_append(&parser->heap, &text->joined, piece) || xs_out_of_memory(parser));
}

/* The collected text, which lasts until the next piece comes. */
static xs_string take_text(xs_text *text) {
  xs_string whole = text->lent.size ? text->lent : xs_buffer_text(&text->joined);
  text->lent.size = text->joined.size = 0;
  return whole;
}

static bool collect_value(xs_parser *parser, xs_string piece) {
  xs_text *text = &parser->text;
  if (!XS_HAS(LONG_VALUES)) return collect(parser, piece);
  if (XS_UNLIKELY(text->long_value)) return xs_long_value_take(parser, piece);
  if (XS_LIKELY(text->lent.size + text->joined.size + piece.size <= parser->options.max_held_value) ||
      !xs_may_be_long(parser))
    return collect(parser, piece);
  return xs_long_value_start(parser) && xs_long_value_take(parser, take_text(text)) &&
         xs_long_value_take(parser, piece);
}

/* Without a struct, only a default or fixed value needs mixed text, and only enough to tell it from its own. */
static bool collect_mixed(xs_parser *parser, xs_string piece) {
  const xs_frame *frame = parser->frame;
  size_t size = parser->text.lent.size + parser->text.joined.size;
  bool compared = frame->flags & XS_FRAME_CONSTRAINED && !frame->state && size <= frame->element->constraint->text.size;
  return !(frame->object || compared) || collect(parser, piece);
}

static bool refuse_text(xs_parser *parser, const char *at) {
  xs_frame *frame = parser->frame;
  if (frame->flags & XS_FRAME_BAD_TEXT) return true;
  frame->flags |= XS_FRAME_BAD_TEXT;
  const char *demand =
      frame->type->content == XS_ELEMENTS ? "may hold %[only elements%]" : "must be %[empty%], even of white space";
  xs_error *error = xs_begin_invalid(parser, "unexpected-text", at, frame->element->source);
  xs_error_add(error, "<%S> ", frame->element->name.local);
  xs_error_add(error, frame->flags & XS_FRAME_NIL ? "is nil and must be %[empty%]" : demand);
  xs_error_add(error, ", but has %(text%)");
  return xs_recover(parser);
}

bool xs_validate_text(xs_parser *parser, xs_string text, const char *at) {
  const xs_frame *frame = parser->frame;
  xs_content content = frame->type->content;
  if (frame->flags & XS_FRAME_SKIPPED) return true;
  if (content == XS_EMPTY || frame->flags & XS_FRAME_NIL) return refuse_text(parser, at);
  if (content == XS_ELEMENTS) {
    const char *visible = xs_skip_space(text.data, xs_end(text));
    return visible == xs_end(text) || refuse_text(parser, text.data == at ? visible : at);
  }
  if (!xs_count_text(&parser->reader, text, at)) return false;
  if (!(content == XS_SIMPLE ? collect_value(parser, text) : collect_mixed(parser, text))) return false;
  if (!parser->emits) return true;
  xs_aim_events(parser, frame->element, frame->parent);
  return xs_emit_text(parser, text);
}

bool xs_end_mixed_text(xs_parser *parser) {
  xs_string text = take_text(&parser->text);
  xs_frame *frame = parser->frame;
  parser->reader.text_size = 0;
  if (!text.size || !frame->object) return true;
  if (frame->flags & XS_FRAME_OUTER) {
    if (!xs_trim(text).size) return true; /* or the white space between records would pile up */
    frame->flags |= XS_FRAME_GREW;
  }
  return xs_build_text(parser, frame, text);
}

/* The default was read for the declared type, so a type that xsi:type names reads its canonical spelling anew
   (cvc-elt.5.1.1). A qualified name meets only the facets, since its prefix is the schema's. */
static bool take_default(xs_parser *parser, const xs_subject *subject, xs_value *value) {
  const xs_element *element = parser->frame->element;
  const xs_simple *declared = element->type->simple;
  *value = *element->constraint;
  bool is_name = value->kind == XS_QNAME || value->kind == XS_NOTATION;
  if (subject->type != declared) {
    bool stays = is_name && subject->type->kind == value->kind;
    xs_string text = element->canonical ? xs_str(element->canonical) : value->text;
    xs_fault fault;
    if (!(stays ? xs_check_facets(parser, subject->type, value, &fault)
                : xs_read_value(parser, subject->type, text, value, &fault))) {
      value->kind = XS_NO_VALUE;
      return xs_report_fault(parser, subject, &fault);
    }
  }
  return xs_check_default(parser, subject, value) && (!parser->emits || xs_emit_text(parser, value->text));
}

/* A fixed value is the declaration's own, whatever xsi:type names (cvc-elt.5.2.2.2.2). Only that of anyType or
   anySimpleType is bare text, which a type other than a string must read before it can be compared. */
static bool check_fixed(xs_parser *parser, xs_subject subject, xs_string text, xs_value *value) {
  const xs_value *own = parser->frame->element->constraint;
  bool is_bare = own->kind == XS_STRING && !own->member && subject.type->kind != XS_STRING;
  xs_value typed;
  xs_fault fault;
  subject.fixed = is_bare && xs_read_value(parser, subject.type, own->text, &typed, &fault) ? &typed : own;
  return xs_check_value(parser, &subject, text, value);
}

static bool end_value(xs_parser *parser, xs_value *value) {
  const xs_frame *frame = parser->frame;
  const xs_element *element = frame->element;
  xs_subject subject = {&element->name, frame->type->simple, NULL, NULL, element->source};
  parser->reader.text_size = 0;
  if (XS_HAS(LONG_VALUES) && XS_UNLIKELY(parser->text.long_value)) return xs_long_value_end(parser, &subject);
  xs_string text = take_text(&parser->text);
  if (XS_UNLIKELY(element->constraint)) {
    if (!text.size) return take_default(parser, &subject, value);
    if (element->fixed) return check_fixed(parser, subject, text, value);
  }
  return xs_check_value(parser, &subject, text, value);
}

/* A default or fixed value of content that is not simple is plain text. */
static bool end_constrained(xs_parser *parser, const char *at) {
  const xs_frame *frame = parser->frame;
  const xs_element *element = frame->element;
  xs_string wanted = element->constraint->text;
  xs_string text = parser->text.lent.size ? parser->text.lent : xs_buffer_text(&parser->text.joined);
  if (!frame->state && !text.size) return !wanted.size || xs_validate_text(parser, wanted, at);
  return !element->fixed || (!frame->state && xs_same(text, wanted)) ||
         xs_invalid(parser, "fixed", at, element->source, "%S is fixed at \"%[%S%]\", but holds something else",
                    element->name.local, wanted);
}

static bool end_children(xs_parser *parser, const char *at) {
  xs_frame *frame = parser->frame;
  if (frame->flags & XS_FRAME_CONSTRAINED && !end_constrained(parser, at)) return false;
  if (frame->type->content == XS_MIXED && !xs_end_mixed_text(parser)) return false;
  if (!frame->type->states || frame->flags & XS_FRAME_UNORDERED || xs_may_end(frame)) return true;
  return xs_refuse_end(parser, at) && (!frame->object || xs_build_unfinished(parser, frame));
}

static bool end_element(xs_parser *parser, const char *at) {
  xs_frame *frame = parser->frame;
  xs_value *value = &parser->event.value;
  bool nil = frame->flags & XS_FRAME_NIL, has_value = frame->type->content == XS_SIMPLE && !nil;
  value->kind = XS_NO_VALUE;
  if (parser->emits) xs_aim_events(parser, frame->element, frame->parent);
  if (!nil && !(has_value ? end_value(parser, value) : end_children(parser, at))) return false;
  if (XS_HAS(KEYS) && frame->flags & XS_FRAME_KEYED && !xs_keys_end(parser, has_value ? value : NULL, at)) return false;
  if (parser->builds) return xs_build_end(parser, has_value ? value : NULL);
  if (!parser->emits) return true;
  parser->event.is_nil = nil;
  bool goes_on = xs_emit(parser, XS_END);
  parser->event.is_nil = false;
  return goes_on;
}

bool xs_validate_end(xs_parser *parser, const char *at) {
  xs_frame *frame = parser->frame;
  if (!(frame->flags & XS_FRAME_SKIPPED)) {
    if (!end_element(parser, at)) return false;
    parser->text.at = NULL;
    if (XS_UNLIKELY(!frame->parent->parent) && !xs_check_references(parser)) return false;
    if (XS_UNLIKELY(frame->parent->flags & XS_FRAME_OUTER) && !xs_end_outer_child(parser)) return false;
  }
  if (frame->flags & XS_FRAME_BINDS) xs_unbind(&parser->heap, &parser->namespaces, frame->outer_bindings);
  frame->flags = 0;
  frame->leaf = NULL;
  parser->frame = frame->parent;
  return true;
}
