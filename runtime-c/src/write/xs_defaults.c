/* The attributes that a writer leaves out, or for which it puts the schema's own value. SPDX-License-Identifier: MIT-0
 */
#include "xs_simple.h"
#include "xs_writer.h"

/* A number or a time has no way to be absent, so an initializer that leaves it out gives zero. */
static bool was_never_set(xs_writer *writer, const xs_attribute_use *use, const xs_field *field, const char *object) {
  const xs_simple *stored = field->type->simple;
  if (field->has || stored->kind < XS_BOOLEAN || stored->kind > XS_G_MONTH ||
      !xs_is_unset(stored, object + field->offset))
    return false;
  if (stored->kind == XS_BOOLEAN) return use->fixed && use->constraint->kind == XS_BOOLEAN && use->constraint->boolean;
  if (xs_same(use->constraint->text, XS_STR("0"))) return false;
  if (use->fixed) return true;
  xs_field_value zero;
  char text[XS_USUAL_SPELLING];
  xs_fault fault;
  xs_load_field(stored, object + field->offset, &zero);
  xs_string spelled = {text, xs_spell_into(&zero.value, text, sizeof text)};
  return !xs_read_value(writer->validator, use->type, spelled, &zero.value, &fault) && fault.kind != XS_FAULT_PATTERN;
}

static bool holds_default(const xs_attribute_use *use, const xs_field *field, const char *object) {
  xs_field_value content;
  xs_load_field(field->type->simple, object + field->offset, &content);
  return xs_field_holds(&content, use->constraint);
}

/* See xs_store_constant. */
static bool stands_for_default_list(const xs_attribute_use *use, const xs_field *field, const char *object) {
  xs_field_value content;
  xs_load_field(field->type->simple, object + field->offset, &content);
  return content.items == (const char *)use->constraint;
}

/* The fast paths fill in a default without extras for its spelling. */
xs_default_form xs_form_of_default(xs_writer *writer, const xs_type *type, const char *object, uint32_t index,
                                   bool was_left_out) {
  const xs_attribute_use *use = &type->attributes[index];
  const xs_field *field = &type->fields[use->slot];
  if (!use->constraint) return XS_AS_STORED;
  bool may_leave_out = was_left_out && !use->required && !writer->options.all_defaults;
  if (use->constraint->kind == XS_LIST && stands_for_default_list(use, field, object))
    return may_leave_out ? XS_LEFT_OUT : XS_AS_IN_SCHEMA;
  if ((may_leave_out || xs_needs_text(use->type, use->constraint)) && holds_default(use, field, object))
    return may_leave_out ? XS_LEFT_OUT : XS_AS_IN_SCHEMA;
  return was_never_set(writer, use, field, object) ? XS_AS_IN_SCHEMA : XS_AS_STORED;
}

void xs_settle_defaults(xs_writer *writer, const xs_type *type, const char *object, uint32_t written) {
  for (uint32_t index = 0; index < type->attribute_count; index++) {
    const xs_attribute_use *use = &type->attributes[index];
    xs_out_attribute *given = use->constraint ? xs_find_out_attribute(writer, &use->name) : NULL;
    if (!given || given->field != &type->fields[use->slot]) continue;
    xs_default_form form =
        xs_form_of_default(writer, type, object, index, given->was_left_out || xs_was_left_out(written, index));
    if (form == XS_AS_IN_SCHEMA) given->content = (xs_field_value){.value = *use->constraint};
    if (form == XS_LEFT_OUT) xs_remove_out_attribute(writer, given);
  }
}
