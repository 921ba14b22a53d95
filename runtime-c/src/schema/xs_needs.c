/* Refuses to work for a schema that needs what XS_FEATURES has left out. SPDX-License-Identifier: MIT-0 */
#include "xs_needs.h"

static const char *missing_for_values(const xs_simple *type) {
  if (!XS_HAS(FLOATS) && (type->kind == XS_FLOAT || type->kind == XS_DOUBLE)) return "FLOATS";
  if (!XS_HAS(DURATIONS) && type->kind == XS_DURATION) return "DURATIONS";
  if (!XS_HAS(OCTETS) && (type->kind == XS_HEX_BINARY || type->kind == XS_BASE64_BINARY)) return "OCTETS";
  if (!XS_HAS(URIS) && type->kind == XS_URI) return "URIS";
  if (!XS_HAS(SPELLINGS) && (type->member_count || (type->pattern_count && type->kind > XS_URI))) return "SPELLINGS";
  return NULL;
}

static const char *missing_for_type(const xs_type *type) {
  if (!XS_HAS(COUNTED_GROUPS) && type->model == XS_MODEL_COUNTER_SETS) return "COUNTED_GROUPS";
  return type->simple ? missing_for_values(type->simple) : NULL;
}

static const char *missing_for(const xs_schema *schema) {
  if (!XS_HAS(XSD11) && schema->is_xsd11) return "XSD11";
  for (uint32_t i = 0; !XS_HAS(KEYS) && i < schema->element_count; i++)
    if (schema->elements[i].identity_count) return "KEYS";
  const char *missing = NULL;
  for (uint32_t i = 0; !missing && i < schema->type_count; i++) missing = missing_for_type(&schema->types[i]);
  for (uint32_t i = 0; !missing && i < schema->named_type_count; i++)
    missing = missing_for_type(schema->named_types[i]);
  return missing;
}

bool xs_check_needs(const xs_schema *schema, xs_error *error) {
  const char *missing = XS_HAS(ALL) ? NULL : missing_for(schema);
  return !missing || xs_fail_feature(error, missing, NULL);
}
