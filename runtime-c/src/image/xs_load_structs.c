/* Lays structs out as a C compiler does those of a generated header, and gives each type its slots.
   SPDX-License-Identifier: MIT-0 */
#include "xs_loader.h"

enum { STRUCT_OF_ITS_OWN, STRUCT_EMBEDS_BASE, STRUCT_OF_BASE, STRUCT_SORTS };
enum { SINGLE_FIELD, FIRST_OF_ARRAY, FIRST_OF_TAGGED_ARRAY, NEXT_OF_TAGGED_ARRAY, FIELD_PLACES };
enum { FIELD_HAS_FLAG = 1, FIELD_HAS_NIL = 2, FIELD_HAS_RANK = 4, FIELD_IS_OPEN = 8, FIELD_FLAGS = 16 };
enum { SLOT_IS_USED = 1, SLOT_IS_IN_ORDER = 2, SLOT_IS_QUALIFIED = 4, SLOT_FLAGS = 8 };
enum { LARGEST_STRUCT = 1 << 26 };

/* A field before it has its offsets. */
typedef struct xs_field_plan {
  xs_field field;
  const xs_loaded_type *type;
  uint32_t place, flags;
} xs_field_plan;

xs_extent xs_widest(xs_extent a, xs_extent b) {
  return (xs_extent){a.size > b.size ? a.size : b.size, a.alignment > b.alignment ? a.alignment : b.alignment};
}

uint32_t xs_place_member(xs_loader *loader, xs_extent *whole, xs_extent member) {
  uint32_t offset = (whole->size + member.alignment - 1) / member.alignment * member.alignment;
  *whole = xs_widest(*whole, (xs_extent){offset + member.size, member.alignment});
  if (whole->size > LARGEST_STRUCT) xs_refuse_image(loader, XS_LIMIT, "a struct of the image is larger than 64 MiB");
  return offset;
}

xs_extent xs_padded(xs_loader *loader, xs_extent whole) {
  xs_place_member(loader, &whole, (xs_extent){0, whole.alignment});
  return whole;
}

/* Fields */

static bool holds_simple_value(const xs_field *field) {
  return field->form == XS_FORM_INLINE && !field->type->is_complex;
}

static bool is_in_tagged_array(const xs_field_plan *plan) { return plan->place >= FIRST_OF_TAGGED_ARRAY; }

/* Only an xs_any can hold a type that xsi:type may replace. */
static void load_child_field(xs_loader *loader, xs_field_plan *plan) {
  xs_field *field = &plan->field;
  uint32_t declaration = xs_load_below(loader, (uint64_t)loader->element_declaration_count + 1);
  field->id = declaration ? xs_id_of_declaration(declaration - 1) : XS_ID_ANY;
  field->name = declaration ? &loader->declarations[declaration - 1].name : NULL;
  field->form = (uint8_t)xs_load_below(loader, XS_FORM_ANY + 1);
  plan->type = xs_load_type_below(loader, loader->type_count);
  plan->place = xs_load_below(loader, FIELD_PLACES);
  plan->flags = xs_load_below(loader, FIELD_FLAGS);
  field->is_open = plan->flags == FIELD_IS_OPEN && plan->place == FIRST_OF_ARRAY && !declaration;
  if (field->is_open) plan->flags = 0;
  xs_demand(loader, plan->flags < FIELD_IS_OPEN, "open content has a field that is no array of xs_any");
  const xs_type *type = plan->type->type;
  bool is_one_type = !type->is_complex || (type != &xs_any_type && !plan->type->has_named_descendant);
  xs_demand(loader, field->form == XS_FORM_ANY || (declaration && is_one_type), "a field must be an xs_any");
  xs_demand(loader, field->form != XS_FORM_POINTER || type->is_complex, "a field points to a simple value");
  xs_demand(loader, plan->place == SINGLE_FIELD || !(plan->flags & ~(uint32_t)FIELD_HAS_NIL),
            "an item has a flag or a rank");
  xs_demand(loader, !(plan->flags & FIELD_HAS_FLAG) || (field->form == XS_FORM_INLINE && !type->is_complex),
            "a field has a flag that it cannot use");
}

static void load_field(xs_loader *loader, xs_field_plan *plan) {
  xs_field *field = &plan->field;
  field->role = (uint8_t)xs_load_below(loader, XS_FIELD_ELEMENT + 1);
  plan->type = &loader->types[0];
  if (field->role == XS_FIELD_ATTRIBUTE) {
    field->name = &xs_load_attribute_declaration(loader, &field->id)->name;
    plan->type = xs_load_simple_type(loader);
    plan->flags = xs_load_below(loader, FIELD_HAS_NIL);
  } else if (field->role == XS_FIELD_VALUE) {
    plan->type = xs_load_simple_type(loader);
  } else if (field->role == XS_FIELD_TEXT) {
    field->id = XS_ID_TEXT;
    plan->place = xs_load_below(loader, FIELD_PLACES);
    xs_demand(loader, is_in_tagged_array(plan), "mixed text is no tagged item");
  } else if (field->role == XS_FIELD_ELEMENT) {
    load_child_field(loader, plan);
  }
  field->type = plan->type->type;
  field->tagged = is_in_tagged_array(plan);
}

static xs_extent extent_of_field(xs_loader *loader, const xs_field_plan *plan) {
  if (plan->field.role == XS_FIELD_ANY_ATTRIBUTES) return XS_EXTENT_OF(xs_attributes);
  if (plan->field.role == XS_FIELD_TEXT) return XS_EXTENT_OF(xs_string);
  if (plan->field.form == XS_FORM_ANY) return XS_EXTENT_OF(xs_any);
  if (plan->field.form == XS_FORM_POINTER) return XS_EXTENT_OF(void *);
  xs_demand(loader, plan->type->extent.size, "a struct comes before one that it embeds");
  return plan->type->extent;
}

static uint32_t place_flag(xs_loader *loader, xs_extent *whole, bool is_there) {
  return is_there ? 1 + xs_place_member(loader, whole, XS_EXTENT_OF(bool)) : 0;
}

/* Structs */

static bool is_in_item(const xs_field_plan *plan) {
  return plan->place != SINGLE_FIELD && (is_in_tagged_array(plan) || plan->flags & FIELD_HAS_NIL);
}

static void place_field(xs_loader *loader, xs_extent *whole, xs_field_plan *plan, const xs_field_plan *previous) {
  xs_field *field = &plan->field;
  if (plan->place == NEXT_OF_TAGGED_ARRAY) {
    xs_demand(loader, previous && is_in_tagged_array(previous), "an item has no array");
    field->array = previous->field.array;
  } else if (plan->place != SINGLE_FIELD) {
    field->array = 1 + xs_place_member(loader, whole, XS_EXTENT_OF(xs_array));
  } else {
    field->has = place_flag(loader, whole, plan->flags & FIELD_HAS_FLAG);
    field->nil = place_flag(loader, whole, plan->flags & FIELD_HAS_NIL);
    field->offset = xs_place_member(loader, whole, extent_of_field(loader, plan));
  }
}

/* A struct has a handle of extras if it has no base, or else for the values that lie in it or in its bare arrays. */
static void place_extras(xs_loader *loader, xs_loaded_type *loaded, xs_extent *whole) {
  uint32_t handle = 0;
  if (!loaded->own->embeds_base) handle = 1 + xs_place_member(loader, whole, XS_EXTENT_OF(xs_extras));
  loaded->own->extras = handle ? handle - 1 : loaded->base->type->extras;
  for (uint32_t i = 0; i < loaded->field_count; i++) {
    xs_field_plan *plan = &loaded->fields[i];
    if (!holds_simple_value(&plan->field) || is_in_item(plan)) continue;
    if (!handle) handle = 1 + xs_place_member(loader, whole, XS_EXTENT_OF(xs_extras));
    plan->field.extras = handle;
  }
}

static xs_extent load_own_struct(xs_loader *loader, xs_loaded_type *loaded) {
  xs_extent whole = loaded->own->embeds_base ? loaded->base->extent : (xs_extent){0, 1};
  loaded->field_count = xs_load_count(loader);
  xs_field_plan *plans = loaded->fields = XS_SCRATCH(loader, loaded->field_count, xs_field_plan);
  for (uint32_t i = 0; i < loaded->field_count; i++) {
    load_field(loader, &plans[i]);
    place_field(loader, &whole, &plans[i], i ? &plans[i - 1] : NULL);
  }
  for (uint32_t i = 0; i < loaded->field_count; i++)
    if (plans[i].flags & FIELD_HAS_RANK)
      plans[i].field.rank = 1 + xs_place_member(loader, &whole, XS_EXTENT_OF(uint8_t));
  place_extras(loader, loaded, &whole);
  return xs_padded(loader, whole);
}

/* The items of the array that these fields share: an id, a flag for nil, a union of the fields, and extras. */
static void lay_out_item(xs_loader *loader, xs_field_plan *plans, uint32_t count) {
  xs_extent widest = {0, 1}, item = plans->field.tagged ? XS_EXTENT_OF(xs_id) : widest;
  bool has_nil = false, has_value = false;
  xs_spend(loader, (uint64_t)count * count / 2);
  for (uint32_t i = 0; i < count; i++) {
    widest = xs_widest(widest, extent_of_field(loader, &plans[i]));
    has_nil |= (plans[i].flags & FIELD_HAS_NIL) != 0;
    has_value |= holds_simple_value(&plans[i].field);
    for (uint32_t j = 0; j < i; j++) xs_demand(loader, plans[i].field.id != plans[j].field.id, "two items have one id");
  }
  uint32_t nil = place_flag(loader, &item, has_nil);
  uint32_t offset = xs_place_member(loader, &item, xs_padded(loader, widest));
  uint32_t handle = has_value && is_in_item(plans) ? 1 + xs_place_member(loader, &item, XS_EXTENT_OF(xs_extras)) : 0;
  for (uint32_t i = 0; i < count; i++) {
    xs_field *field = &plans[i].field;
    field->offset = offset;
    field->item_size = xs_padded(loader, item).size;
    field->nil = plans[i].flags & FIELD_HAS_NIL ? nil : 0;
    if (handle && holds_simple_value(field)) field->extras = handle;
  }
}

static void lay_out_items(xs_loader *loader, const xs_loaded_type *loaded) {
  for (uint32_t first = 0, end = 0; first < loaded->field_count; first = end) {
    end = first + 1;
    while (end < loaded->field_count && loaded->fields[end].place == NEXT_OF_TAGGED_ARRAY) end++;
    if (loaded->fields[first].field.array) lay_out_item(loader, &loaded->fields[first], end - first);
  }
}

/* An item may hold any struct, so items are laid out last. */
void xs_load_structs(xs_loader *loader) {
  for (uint32_t i = loader->first_complex; i < loader->type_count; i++) {
    xs_loaded_type *loaded = &loader->types[i];
    uint32_t sort = xs_load_below(loader, STRUCT_SORTS);
    loaded->own->embeds_base = sort != STRUCT_OF_ITS_OWN;
    loaded->shares_struct = sort == STRUCT_OF_BASE;
    xs_demand(loader, sort == STRUCT_OF_ITS_OWN || (loaded->base->own && loaded->base->own->is_complex),
              "a base has no struct");
    if (loaded->shares_struct) loaded->own->extras = loaded->base->type->extras;
    loaded->extent = loaded->shares_struct ? loaded->base->extent : load_own_struct(loader, loaded);
    loaded->own->size = loaded->extent.size;
  }
  for (uint32_t i = loader->first_complex; i < loader->type_count; i++) lay_out_items(loader, &loader->types[i]);
}

/* Slots */

static void load_slot(xs_loader *loader, xs_type *type, xs_field *slots, const xs_field *field) {
  uint32_t flags = xs_load_below(loader, SLOT_FLAGS);
  if (!(flags & SLOT_IS_USED)) return;
  xs_field *slot = &slots[type->field_count++];
  *slot = *field;
  slot->in_order = flags & SLOT_IS_IN_ORDER;
  slot->qualified = flags & SLOT_IS_QUALIFIED;
  xs_demand(loader, slot == slots || !slot[-1].rank || slot->rank || loader->schema->is_xsd11,
            "a field follows the members of an xs:all");
  if (slot->role == XS_FIELD_VALUE) {
    xs_demand(loader, !type->value_slot, "a type has two fields for its value");
    type->value_slot = type->field_count;
  }
  if (slot->role == XS_FIELD_TEXT && !type->text_slot) type->text_slot = type->field_count;
  if (slot->role == XS_FIELD_ANY_ATTRIBUTES && !type->wildcard_slot) type->wildcard_slot = type->field_count;
}

enum { SLOTS_OF_ATTRIBUTES, SLOTS_OF_CONTENT, SLOTS_OF_OPEN_CONTENT, SLOT_SORTS };

static int sort_of_field(const xs_field *field) {
  if (field->is_open) return SLOTS_OF_OPEN_CONTENT;
  return field->role >= XS_FIELD_VALUE ? SLOTS_OF_CONTENT : SLOTS_OF_ATTRIBUTES;
}

/* They come sort by sort, and among each sort those of the base. */
void xs_load_slots(xs_loader *loader, const xs_loaded_type *loaded) {
  xs_type *type = loaded->own;
  uint32_t inherited = type->embeds_base ? type->base->field_count : 0;
  xs_field *slots = XS_TABLE(loader, (size_t)inherited + loaded->field_count, xs_field);
  for (int sort = 0; slots && sort < SLOT_SORTS; sort++) {
    for (uint32_t i = 0; i < inherited; i++)
      if (sort_of_field(&type->base->fields[i]) == sort) load_slot(loader, type, slots, &type->base->fields[i]);
    for (uint32_t i = 0; i < loaded->field_count; i++)
      if (sort_of_field(&loaded->fields[i].field) == sort) load_slot(loader, type, slots, &loaded->fields[i].field);
  }
  type->fields = type->field_count ? slots : NULL;
  xs_demand(loader, !type->value_slot == !type->simple, "a value and its field do not go together");
  xs_demand(loader, type->content != XS_MIXED || type->text_slot, "mixed text has no field");
}
