/* Keeps what a start tag says besides its type's attributes. SPDX-License-Identifier: MIT-0 */
#include "xs_builder.h"
#include "xs_program.h"
#include "xs_store.h"

/* xsi:nil and the two schema locations. */
enum { MOST_INSTANCE_ATTRIBUTES = 3 };

/* The innermost frame's, made if it has none; NULL without memory. */
static xs_tag_extras *tag_extras_of(xs_validator *validator) {
  xs_document *document = &validator->document;
  xs_frame *frame = validator->frame;
  if (frame->leaf) {
    if (!frame->leaf_extras) frame->leaf_extras = xs_new_field_extras(document, frame->leaf);
    return frame->leaf_extras ? &frame->leaf_extras->tag : NULL;
  }
  xs_extra_set *set = xs_extra_set_of(document, frame->type->is_complex ? xs_own_handle(frame->type, frame->object)
                                                                        : &xs_origin_before(frame->object)->extras);
  return set ? &set->tag : NULL;
}

/* A writer makes an element's namespace the default, unless it finds a prefix for it. */
static bool declares_what_a_writer_would(const xs_namespaces *namespaces, const xs_frame *frame) {
  enum { MOST_OUTER_BINDINGS = 32 };
  uint32_t own = frame->outer_bindings;
  xs_string uri = frame->element->name.ns;
  if (xs_binding_count(namespaces) != own + 1 || namespaces->default_binding != own || own > MOST_OUTER_BINDINGS)
    return false;
  for (uint32_t i = XS_FIXED_BINDINGS; i < own; i++)
    if (xs_binding_at(namespaces, i)->prefix.size && xs_same(xs_binding_at(namespaces, i)->uri, uri)) return false;
  return xs_same(xs_binding_at(namespaces, own)->uri, uri);
}

/* A writer declares them again, since text may hold their prefixes. */
static bool keep_namespaces(xs_validator *validator) {
  xs_document *document = &validator->document;
  const xs_frame *frame = validator->frame;
  const xs_binding *first = xs_binding_at(&validator->namespaces, frame->outer_bindings);
  if (declares_what_a_writer_would(&validator->namespaces, frame)) return true;
  xs_tag_extras *tag = tag_extras_of(validator);
  if (!tag || !xs_list_namespaces(&validator->namespaces, frame->outer_bindings, &document->arena, &tag->namespaces))
    return false;
  for (size_t i = 0; i < tag->namespaces.count; i++) {
    xs_namespace *item = (xs_namespace *)&tag->namespaces.items[i];
    if ((item->prefix.size && !xs_keep(document, &item->prefix)) ||
        (first[i].ns == XS_UNKNOWN_NAMESPACE && !xs_keep(document, &item->uri)))
      return false;
  }
  return true;
}

/* An xs_any shows by itself any type other than the declared one and its alternatives. */
static bool keep_named_type(xs_validator *validator, const xs_field *field) {
  xs_frame *frame = validator->frame;
  bool is_any = !field || field->form == XS_FORM_ANY;
  if (is_any && frame->type != frame->element->type && !xs_is_alternative(frame->element, frame->type)) return true;
  xs_tag_extras *tag = tag_extras_of(validator);
  if (!tag) return false;
  tag->names_type = true;
  if (frame->leaf) frame->leaf_extras->actual = xs_frame_as_any(frame);
  return is_any || frame->leaf || xs_list_field(&validator->document, field);
}

bool xs_build_tag(xs_validator *validator, const xs_field *field, bool type_named) {
  bool is_kept = (!(validator->frame->flags & XS_FRAME_BINDS) || keep_namespaces(validator)) &&
                 (!type_named || keep_named_type(validator, field));
  return is_kept || xs_out_of_memory(validator);
}

bool xs_build_instance_attribute(xs_validator *validator, const xs_attribute *attribute) {
  xs_document *document = &validator->document;
  const xs_frame *frame = validator->frame;
  bool has_had_effect = xs_same(attribute->name->local, XS_STR("type")) ||
                        (frame->flags & XS_FRAME_NIL && xs_same(attribute->name->local, XS_STR("nil")));
  if (has_had_effect || !(frame->object || frame->leaf)) return true;
  xs_tag_extras *tag = tag_extras_of(validator);
  if (tag && !tag->instance.items)
    tag->instance.items = xs_arena_take(&document->arena, MOST_INSTANCE_ATTRIBUTES * sizeof *attribute);
  bool is_kept = tag && tag->instance.items &&
                 xs_keep_attribute(document, attribute, (xs_attribute *)&tag->instance.items[tag->instance.count++]);
  return is_kept || xs_out_of_memory(validator);
}
