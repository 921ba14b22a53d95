/* The attributes by which the output speaks to its validator. SPDX-License-Identifier: MIT-0 */
#include "xs_writer.h"

static bool add_instance_attribute(xs_writer *writer, const xs_name *name, bool is_constant, xs_value value) {
  xs_out_attribute *attribute = xs_new_attribute(writer, name, is_constant);
  if (attribute) attribute->content = (xs_field_value){.value = value};
  return attribute != NULL;
}

bool xs_add_instance_attributes(xs_writer *writer, const xs_part *part) {
  static const xs_name type = {XS_TEXT(XS_XSI_URI), XS_TEXT("type")}, nil = {XS_TEXT(XS_XSI_URI), XS_TEXT("nil")};
  if (part->type_named && !part->type->name.local.data)
    return xs_refuse(writer, "xsi-type", "<%S> has a struct of another type, which has no name for xsi:type",
                     part->name->local);
  if (part->type_named &&
      !add_instance_attribute(writer, &type, true, (xs_value){.kind = XS_QNAME, .name = part->type->name}))
    return false;
  if (part->is_nil && !add_instance_attribute(writer, &nil, true, (xs_value){.kind = XS_BOOLEAN, .boolean = true}))
    return false;
  for (size_t i = 0; i < part->tag->instance.count; i++) {
    const xs_attribute *kept = &part->tag->instance.items[i];
    if (!xs_find_out_attribute(writer, kept->name) && !add_instance_attribute(writer, kept->name, false, kept->value))
      return false;
  }
  return true;
}

static bool set_location(xs_writer *writer, const xs_name *name, const char *text) {
  xs_out_attribute *had = text ? xs_find_out_attribute(writer, name) : NULL;
  if (had) xs_remove_out_attribute(writer, had);
  return !text || !*text ||
         add_instance_attribute(writer, name, true, (xs_value){.kind = XS_STRING, .string = xs_str(text)});
}

bool xs_set_schema_locations(xs_writer *writer) {
  static const xs_name pairs = {XS_TEXT(XS_XSI_URI), XS_TEXT("schemaLocation")},
                       single = {XS_TEXT(XS_XSI_URI), XS_TEXT("noNamespaceSchemaLocation")};
  return set_location(writer, &pairs, writer->options.schema_location) &&
         set_location(writer, &single, writer->options.no_namespace_schema_location);
}
