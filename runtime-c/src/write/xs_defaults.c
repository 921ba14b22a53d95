/* The attributes for which a writer puts the schema's own value. SPDX-License-Identifier: MIT-0 */
#include "xs_simple.h"
#include "xs_writer.h"

/* A number or a time has no way to be absent, so an initializer that leaves it out gives zero. */
static bool is_left_out(xs_writer *writer, const xs_attribute_use *use, const xs_field *field, const char *object) {
  const xs_simple *stored = field->type->simple;
  if (field->has || stored->kind < XS_BOOLEAN || stored->kind > XS_G_MONTH ||
      !xs_is_unset(stored, object + field->offset))
    return false;
  if (stored->kind == XS_BOOLEAN) return use->fixed && use->constraint->boolean;
  if (xs_same(use->constraint->text, XS_STR("0"))) return false;
  if (use->fixed) return true;
  xs_datum zero;
  char text[XS_USUAL_SPELLING];
  xs_fault fault;
  xs_load_datum(stored, object + field->offset, &zero);
  xs_string spelled = {text, xs_spell_into(&zero.value, text, sizeof text)};
  return !xs_read_value(writer->checker, use->type, spelled, &zero.value, &fault) && fault.kind != XS_FAULT_PATTERN;
}

/* The fast paths fill in a default without a note of its spelling. */
static bool needs_its_text(const xs_attribute_use *use, const xs_field *field, const char *object) {
  xs_datum datum;
  if (!xs_needs_text(use->type, use->constraint)) return false;
  xs_load_datum(field->type->simple, object + field->offset, &datum);
  return xs_datum_holds(&datum, use->constraint);
}

const xs_attribute_use *xs_next_preset(xs_writer *writer, const xs_type *type, const char *object,
                                       const xs_attribute_use *last) {
  for (const xs_attribute_use *use = last ? last + 1 : type->attributes;
       use < XS_END_OF(type->attributes, type->attribute_count); use++) {
    const xs_field *field = &type->fields[use->slot];
    if (use->constraint && (needs_its_text(use, field, object) || is_left_out(writer, use, field, object))) return use;
  }
  return NULL;
}
