/* Validates an element's text and its end. SPDX-License-Identifier: MIT-0 */
#include "xs_assertions.h"
#include "xs_builder.h"
#include "xs_content.h"
#include "xs_events.h"
#include "xs_ids.h"
#include "xs_keys.h"
#include "xs_long_value.h"
#include "xs_records.h"
#include "xs_simple.h"
#include "xs_validator.h"

static bool collect(xs_validator *validator, xs_string piece) {
  xs_text *text = &validator->text;
  if (!(text->borrowed.size | text->joined.size) && piece.data != validator->xml.character) {
    text->borrowed = piece;
    return true;
  }
  if (text->borrowed.size && piece.data == xs_end(text->borrowed)) {
    text->borrowed.size += piece.size;
    return true;
  }
  return xs_join_text(validator) &&
         (xs_buffer_append(validator->heap, &text->joined, piece) || xs_out_of_memory(validator));
}

/* The collected text, which lasts until the next piece comes. */
static xs_string take_text(xs_text *text) {
  xs_string whole = text->borrowed.size ? text->borrowed : xs_buffer_text(&text->joined);
  text->borrowed.size = text->joined.size = 0;
  return whole;
}

static bool collect_value(xs_validator *validator, xs_string piece) {
  xs_text *text = &validator->text;
  if (!XS_HAS(LONG_VALUES)) return collect(validator, piece);
  if (XS_UNLIKELY(text->long_value)) return xs_long_value_take(validator, piece);
  if (XS_LIKELY(text->borrowed.size + text->joined.size + piece.size <= validator->options.max_held_value) ||
      !xs_may_be_long(validator))
    return collect(validator, piece);
  return xs_long_value_start(validator) && xs_long_value_take(validator, take_text(text)) &&
         xs_long_value_take(validator, piece);
}

/* Without a struct, only a default or fixed value needs mixed text, and only enough to tell it from its own. */
static bool collect_mixed(xs_validator *validator, xs_string piece) {
  const xs_frame *frame = validator->frame;
  size_t size = validator->text.borrowed.size + validator->text.joined.size;
  bool compared = frame->flags & XS_FRAME_CONSTRAINED && !frame->state && size <= frame->element->constraint->text.size;
  return !(frame->object || compared) || collect(validator, piece);
}

static bool refuse_text(xs_validator *validator, const char *at) {
  xs_frame *frame = validator->frame;
  if (frame->flags & XS_FRAME_BAD_TEXT) return true;
  frame->flags |= XS_FRAME_BAD_TEXT;
  const char *demand =
      frame->type->content == XS_ELEMENTS ? "may hold %[only elements%]" : "must be %[empty%], even of white space";
  xs_error *error = xs_begin_invalid(validator, "unexpected-text", at, frame->element->source);
  xs_error_add(error, "<%S> ", frame->element->name.local);
  xs_error_add(error, frame->flags & XS_FRAME_NIL ? "is nil and must be %[empty%]" : demand);
  xs_error_add(error, ", but has %(text%)");
  return xs_recover(validator);
}

bool xs_validate_text(xs_validator *validator, xs_string text, const char *at) {
  const xs_frame *frame = validator->frame;
  xs_content content = frame->type->content;
  if (frame->flags & XS_FRAME_SKIPPED) return true;
  if (content == XS_EMPTY || frame->flags & XS_FRAME_NIL) return refuse_text(validator, at);
  if (content == XS_ELEMENTS) {
    const char *visible = xs_skip_space(text.data, xs_end(text));
    return visible == xs_end(text) || refuse_text(validator, text.data == at ? visible : at);
  }
  if (!xs_count_text(&validator->xml, text, at)) return false;
  if (!(content == XS_SIMPLE ? collect_value(validator, text) : collect_mixed(validator, text))) return false;
  if (xs_gathering_interest(frame) && !xs_evaluator_of(validator)->keep_text(validator, text)) return false;
  if (!validator->emits) return true;
  xs_set_event_element(validator, frame->element, frame->parent);
  return xs_emit_text(validator, text);
}

bool xs_end_mixed_text(xs_validator *validator) {
  xs_string text = take_text(&validator->text);
  xs_frame *frame = validator->frame;
  validator->xml.text_size = 0;
  if (!text.size || !frame->object) return true;
  if (frame->flags & XS_FRAME_OUTSIDE_RECORDS) {
    if (!xs_trim(text).size) return true; /* or the white space between records would pile up */
    frame->flags |= XS_FRAME_KEPT_CONTENT;
  }
  return xs_build_text(validator, frame, text);
}

/* The default was read for the declared type, so a type that xsi:type names reads its canonical spelling anew
   (cvc-elt.5.1.1). A qualified name meets only the facets, since its prefix is the schema's. */
static bool take_default(xs_validator *validator, const xs_subject *subject, xs_value *value) {
  const xs_element *element = validator->frame->element;
  const xs_simple *declared = element->type->simple;
  *value = *element->constraint;
  bool is_name = value->kind == XS_QNAME || value->kind == XS_NOTATION;
  if (subject->type != declared || (XS_HAS(XSD11) && declared->holds_tests)) {
    bool stays = is_name && subject->type->kind == value->kind;
    xs_string text = element->canonical && subject->type != declared ? xs_str(element->canonical) : value->text;
    xs_fault fault;
    if (!(stays ? xs_check_facets(validator, subject->type, value, &fault)
                : xs_read_value(validator, subject->type, text, value, &fault))) {
      value->kind = XS_NO_VALUE;
      return xs_report_fault(validator, subject, &fault);
    }
  }
  return xs_check_default(validator, subject, value) && (!validator->emits || xs_emit_text(validator, value->text));
}

/* A fixed value is the declaration's own, whatever xsi:type names (cvc-elt.5.2.2.2.2). Only that of anyType or
   anySimpleType is bare text, which a type other than a string must read before it can be compared. */
static bool check_fixed(xs_validator *validator, xs_subject subject, xs_string text, xs_value *value) {
  const xs_value *own = validator->frame->element->constraint;
  bool is_bare = own->kind == XS_STRING && !own->member && subject.type->kind != XS_STRING;
  xs_value typed;
  xs_fault fault;
  subject.fixed = is_bare && xs_read_value(validator, subject.type, own->text, &typed, &fault) ? &typed : own;
  return xs_check_value(validator, &subject, text, value);
}

static bool end_value(xs_validator *validator, xs_value *value) {
  const xs_frame *frame = validator->frame;
  const xs_element *element = frame->element;
  xs_subject subject = {&element->name, frame->type->simple, NULL, NULL, element->source};
  validator->xml.text_size = 0;
  if (XS_HAS(LONG_VALUES) && XS_UNLIKELY(validator->text.long_value)) return xs_long_value_end(validator, &subject);
  xs_string text = take_text(&validator->text);
  if (XS_UNLIKELY(element->constraint)) {
    if (!text.size) return take_default(validator, &subject, value);
    if (element->fixed) return check_fixed(validator, subject, text, value);
  }
  return xs_check_value(validator, &subject, text, value);
}

/* A default or fixed value of content that is not simple is plain text. */
static bool end_constrained(xs_validator *validator, const char *at) {
  const xs_frame *frame = validator->frame;
  const xs_element *element = frame->element;
  xs_string wanted = element->constraint->text;
  xs_string text = validator->text.borrowed.size ? validator->text.borrowed : xs_buffer_text(&validator->text.joined);
  if (!frame->state && !text.size) return !wanted.size || xs_validate_text(validator, wanted, at);
  return !element->fixed || (!frame->state && xs_same(text, wanted)) ||
         xs_invalid(validator, "fixed", at, element->source, "%S is fixed at \"%[%S%]\", but holds something else",
                    element->name.local, wanted);
}

static bool end_children(xs_validator *validator, const char *at) {
  xs_frame *frame = validator->frame;
  if (frame->flags & XS_FRAME_CONSTRAINED && !end_constrained(validator, at)) return false;
  if (frame->type->content == XS_MIXED && !xs_end_mixed_text(validator)) return false;
  if (!frame->type->states || frame->flags & XS_FRAME_UNORDERED || xs_may_end(frame)) return true;
  return xs_refuse_end(validator, at) && (!frame->object || xs_build_unfinished(validator, frame));
}

static bool end_element(xs_validator *validator, const char *at) {
  xs_frame *frame = validator->frame;
  xs_value *value = &validator->event.value;
  bool nil = frame->flags & XS_FRAME_NIL, has_value = frame->type->content == XS_SIMPLE && !nil;
  value->kind = XS_NO_VALUE;
  if (validator->emits) xs_set_event_element(validator, frame->element, frame->parent);
  if (!nil && !(has_value ? end_value(validator, value) : end_children(validator, at))) return false;
  if (XS_HAS(KEYS) && frame->flags & XS_FRAME_KEYED && !xs_keys_end(validator, has_value ? value : NULL, at))
    return false;
  if (XS_HAS(XSD11) && XS_UNLIKELY(frame->flags & (XS_FRAME_TESTED | XS_FRAME_BEQUEATHS)) &&
      !xs_evaluator_of(validator)->close(validator, has_value ? value : NULL, at))
    return false;
  if (validator->builds) return xs_build_end(validator, has_value ? value : NULL);
  if (!validator->emits) return true;
  validator->event.is_nil = nil;
  bool goes_on = xs_emit(validator, XS_END);
  validator->event.is_nil = false;
  return goes_on;
}

bool xs_validate_end(xs_validator *validator, const char *at) {
  xs_frame *frame = validator->frame;
  if (!(frame->flags & XS_FRAME_SKIPPED)) {
    if (!end_element(validator, at)) return false;
    validator->text.at = NULL;
    if (XS_UNLIKELY(xs_keeps_places(validator)) && !xs_place_end(validator)) return false;
    if (XS_UNLIKELY(!frame->parent->parent) && !xs_check_references(validator)) return false;
    if (XS_UNLIKELY(frame->parent->flags & XS_FRAME_OUTSIDE_RECORDS) && !xs_end_outside_records(validator))
      return false;
  }
  frame->leaf = NULL;
  xs_close_frame(validator);
  return true;
}
