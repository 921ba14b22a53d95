/* New structs, which hold their schema's defaults. SPDX-License-Identifier: MIT-0 */
#include "xs_new_struct.h"

#include "xs_child.h"
#include "xs_convert.h"
#include "xs_lookup.h"
#include "xs_store.h"
#include "xs_xsd11.h"

/* A restriction shares its base's fields, and its own type may read a value in another form. */
static bool reread_for_field(const xs_simple *own, xs_value *value) {
  *value = (xs_value){.kind = own->kind, .text = value->text, .name = value->name};
  if (own->names) value->enumerator = xs_find_enumerator(own, value->text);
  if (own->kind <= XS_URI) value->string = value->text;
  return own->kind <= XS_URI || (own->kind <= XS_G_MONTH ? (own->is_xsd11 ? xs_convert_xsd11 : xs_convert)(
                                                               own->kind, value->text, value) == XS_CONVERTED
                                                         : own->kind < XS_LIST);
}

static bool put_default(xs_arena *arena, const xs_field *field, char *object, const xs_simple *declared,
                        const xs_value *constraint) {
  const xs_simple *own = field->type->simple;
  xs_value value = *constraint;
  if (declared != own && !reread_for_field(own, &value)) return true;
  xs_set_field_flag(object, field->has, true);
  return xs_store_constant(arena, own, value.kind == XS_LIST ? constraint : &value, object + field->offset);
}

/* Fields stand in the order of the document, so a child may be left out just where the automaton can pass its slot. */
static bool is_required_child(const xs_type *type, const xs_state *child) {
  if (xs_is_all(type)) return child->occurs.min > 0;
  for (const xs_state *state = type->states; state < type->states + type->state_count; state++) {
    if (state != type->states && state->slot >= child->slot) continue;
    if (state->accepting) return false;
    for (uint32_t i = 0; i < state->edge_count; i++)
      if (type->states[state->edges[i].target].slot > child->slot) return false;
  }
  return true;
}

static bool put_child_defaults(xs_arena *arena, const xs_type *type, const xs_state *state, char *object) {
  const xs_field *field = &type->fields[state->slot];
  if (field->array || field->form != XS_FORM_INLINE || !state->candidate_count) return true;
  const xs_element *element = state->candidates->element;
  if (field->type->is_complex) {
    object += field->offset;
    if (!xs_put_defaults(arena, field->type, object)) return false;
    if (!field->type->value_slot) return true;
    field = &field->type->fields[field->type->value_slot - 1];
  }
  return !element->constraint || !is_required_child(type, state) ||
         put_default(arena, field, object, element->type->simple, element->constraint);
}

/* It recurs only into structs that lie within this one, so the schema bounds its depth. */
bool xs_put_defaults(xs_arena *arena, const xs_type *type, char *object) {
  for (uint32_t i = 0; i < type->attribute_count; i++) {
    const xs_attribute_use *use = &type->attributes[i];
    if (use->constraint && !put_default(arena, &type->fields[use->slot], object, use->type, use->constraint))
      return false;
  }
  if (type->has_defaults) *xs_own_handle(type, object) = xs_defaults_handle(0);
  for (uint32_t i = 1; i < type->state_count; i++)
    if (!put_child_defaults(arena, type, &type->states[i], object)) return false;
  return true;
}

bool xs_fill_new(xs_document *document, void *object, size_t size, uint32_t defaults) {
  const xs_schema *schema = document->schema;
  memset(object, 0, size);
  if (!defaults) return true;
  const xs_type *type = defaults <= schema->type_count ? &schema->types[defaults - 1] : NULL;
  return type && type->size == size && xs_put_defaults(&document->arena, type, object);
}

void xs_private_defaults(const xs_schema *schema, uint32_t type, void *object) {
  xs_put_defaults(NULL, &schema->types[type], memset(object, 0, schema->types[type].size));
}

void *xs_private_new(xs_document *document, const xs_schema *schema, uint32_t type) {
  char *object = xs_document_allocate(document, schema->types[type].size);
  if (!object || !xs_put_defaults(&document->arena, &schema->types[type], object)) return NULL;
  xs_note_edit(document);
  return object;
}

void *xs_private_ensure(xs_document *document, void *place, size_t size, uint32_t defaults) {
  void *child;
  memcpy((void *)&child, place, sizeof child);
  if (child || !document) return child;
  child = xs_arena_take(&document->arena, size);
  if (!child || !xs_fill_new(document, child, size, defaults)) return NULL;
  memcpy(place, (const void *)&child, sizeof child);
  xs_note_edit(document);
  return child;
}
