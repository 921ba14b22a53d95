/* Turns structs back into their parts, in document order and without recursion. SPDX-License-Identifier: MIT-0 */
#include "xs_walk.h"

#include "xs_any_type.h"
#include "xs_program.h"

static const xs_tag_extras plain_tag;

/* Each function that fills a part is false if there is none to give. */

static bool flag(const char *container, uint32_t offset) { return offset && container[offset - 1]; }

const xs_extra_set *xs_walk_find_extras(const xs_walk *walk, const xs_extras *handle) {
  const xs_extra_set *set = walk->stack.size ? xs_find_extras(xs_walk_top(walk)->document, handle) : NULL;
  for (size_t i = 0; !set && i < XS_COUNT(walk->sources); i++) set = xs_find_extras(walk->sources[i], handle);
  return set;
}

XS_INLINE const xs_field_extras *extras_in(const xs_walk *walk, const xs_field *field, const char *container) {
  const xs_extra_set *set = xs_walk_extras(walk, xs_field_handle(field, container));
  return XS_UNLIKELY(set) ? xs_find_field_extras(set, field) : NULL;
}

XS_INLINE const xs_field_extras *extras_of_value(xs_walk *walk, const xs_field *field, const char *container) {
  if (!xs_is_bare_array(field)) return extras_in(walk, field, container);
  if (XS_LIKELY(xs_next_item_with_extras(walk) != xs_walk_top(walk)->item - 1)) return NULL;
  return XS_ITEMS(xs_item_match, walk->matches)[walk->next_match++].extras;
}

static bool refuse_field_part(const xs_walk *walk, xs_part *part, const char *rule, const char *fault) {
  part->kind = XS_PART_FAULT;
  part->rule = rule;
  part->fault = fault;
  return walk->checks_fields;
}

static bool give_value(xs_part *part, const xs_value *value) {
  part->content = (xs_field_value){.value = *value};
  return value->kind != XS_NO_VALUE;
}

/* The value as it was read counts only while the field is unedited. Its text is then the part's. */
XS_INLINE bool read_stored(const xs_walk *walk, const xs_field_extras *extras, const char *container, xs_part *part) {
  const xs_field *field = part->field;
  const xs_simple *type = field->type->simple;
  const char *place = container + field->offset;
  bool is_flagged_absent = field->has && !container[field->has - 1];
  if (XS_UNLIKELY(extras)) {
    if (extras->is_missing && xs_is_unset(type, place)) return false;
    if (extras->value && (!is_flagged_absent || !extras->stored) && xs_is_unedited(type, place, extras->stored))
      return give_value(part, extras->value);
  }
  if (is_flagged_absent)
    return walk->checks_fields && !xs_is_unset(type, place) &&
           refuse_field_part(walk, part, "has-flag", "is set, but its has_ flag is not");
  xs_load_field(type, place, &part->content);
  if (XS_LIKELY(part->content.value.kind)) return true;
  return (field->has || field->array || !xs_is_unset(type, place)) &&
         refuse_field_part(walk, part, "struct", "holds no value of its C type");
}

/* A struct may have been copied to an element whose type has no name. */
static void take_tag(xs_part *part, const xs_tag_extras *tag) {
  part->tag = tag;
  part->type_named |= tag->names_type && part->type->name.local.data;
}

/* `document` is NULL but for a root or a record. */
static bool open_element(xs_walk *walk, const char *object, const xs_document *document, xs_part *part) {
  if (!document && walk->stack.size) document = xs_walk_top(walk)->document;
  xs_struct_cursor *opened = xs_buffer_push(walk->heap, &walk->stack, sizeof *opened);
  walk->failed = !opened;
  part->kind = XS_PART_START;
  part->object = object;
  if (!opened) return true;
  *opened = (xs_struct_cursor){part->name, part->type, object, document, .id = part->id, .is_nil = part->is_nil};
  if (xs_may_need_visits(walk, part->type)) opened->way = XS_BY_VISITS_ONCE_LISTED;
  const xs_extras *handle = xs_own_handle(part->type, object);
  const xs_extra_set *set = xs_walk_extras(walk, handle);
  part->written = xs_written_attributes(handle, set);
  if (XS_LIKELY(!set)) return true;
  if (part->tag == &plain_tag) take_tag(part, &set->tag);
  if (!set->is_missing || walk->checks_fields) return true;
  xs_walk_skip(walk);
  return false;
}

const xs_type *xs_implied_type(xs_any element) {
  if (!element.id) return &xs_any_type;
  const xs_element *declaration = xs_declaration_of(element);
  return xs_is_alternative(declaration, element.private_type) ? element.private_type : declaration->type;
}

/* Whether the element needs xsi:type. */
static bool has_other_type(xs_any element) {
  const xs_type *implied = xs_implied_type(element);
  return element.private_type != implied && !(xs_is_node_type(element.private_type) && xs_is_node_type(implied));
}

static bool visit_any(xs_walk *walk, xs_any element, xs_part *part) {
  if (!element.private_type) return false;
  part->name = element.name;
  if (!element.name || !element.private_data)
    return refuse_field_part(walk, part, "struct", "has an unknown id, or no struct");
  part->id = element.id;
  part->object = NULL;
  part->type = element.private_type;
  part->is_nil = element.is_nil;
  part->type_named |= has_other_type(element);
  const xs_origin *origin = xs_origin_of(element);
  if (part->type->is_complex) return open_element(walk, element.private_data, origin ? origin->document : NULL, part);
  const xs_extra_set *set = origin ? xs_find_extras(origin->document, &origin->extras) : NULL;
  if (origin && !set) set = xs_walk_extras(walk, &origin->extras);
  if (set) take_tag(part, &set->tag);
  return element.is_nil || give_value(part, xs_as_value(element));
}

/* Where xsi:type names a complex type, the attributes come from the struct that it gave. */
static bool visit_unusual_leaf(xs_walk *walk, const xs_field_extras *extras, const char *container, xs_part *part) {
  const xs_field *field = part->field;
  if (extras->tag.names_type) part->type = extras->actual.private_type;
  take_tag(part, &extras->tag);
  if (!part->is_nil && !read_stored(walk, extras, container, part)) return false;
  if (part->kind == XS_PART_FAULT || !part->type->is_complex) return true;
  bool is_edited = !part->is_nil && part->content.type;
  open_element(walk, extras->actual.private_data, NULL, part);
  if (walk->failed || !is_edited) return true;
  xs_walk_top(walk)->edited = field;
  xs_walk_top(walk)->edited_place = container + field->offset;
  return true;
}

XS_INLINE bool visit_element(xs_walk *walk, const char *container, xs_part *part) {
  const xs_field *field = part->field;
  const char *place = container + field->offset;
  part->kind = XS_PART_LEAF;
  part->id = field->id;
  part->object = place;
  part->type = field->type;
  part->is_nil = flag(container, field->nil);
  part->type_named = part->has_extras = false;
  part->tag = &plain_tag;
  if (field->form == XS_FORM_ANY) {
    const xs_any *element = (const xs_any *)(const void *)place;
    if (element->private_type) return visit_any(walk, *element, part);
    return (field->array || element->id) &&
           refuse_field_part(walk, part, "struct", "was not made by a function that gives an xs_any");
  }
  if (!field->type->is_complex) {
    const xs_field_extras *extras = extras_of_value(walk, field, container);
    part->has_extras = extras != NULL;
    if (XS_UNLIKELY(extras)) return visit_unusual_leaf(walk, extras, container, part);
    return part->is_nil || read_stored(walk, NULL, container, part);
  }
  const char *object = field->form == XS_FORM_POINTER ? *(const char *const *)(const void *)place : place;
  if (!object)
    return part->is_nil && refuse_field_part(walk, part, "struct", "is nil, but has no struct for its attributes");
  return open_element(walk, object, NULL, part);
}

XS_INLINE bool visit(xs_walk *walk, const xs_struct_cursor *top, const xs_field *field, const char *container,
                     xs_part *part) {
  part->name = field->name;
  part->field = field;
  if (XS_LIKELY(field->role == XS_FIELD_ELEMENT)) return visit_element(walk, container, part);
  part->type = top->type;
  if (field->role == XS_FIELD_TEXT) {
    part->kind = XS_PART_TEXT;
    memcpy(&part->text, container + field->offset, sizeof part->text);
    return true;
  }
  part->kind = field->role == XS_FIELD_VALUE ? XS_PART_VALUE : XS_PART_ATTRIBUTE;
  if (XS_UNLIKELY(top->edited) && part->kind == XS_PART_VALUE) {
    xs_load_field(top->edited->type->simple, top->edited_place, &part->content);
    return true;
  }
  const xs_field_extras *extras = extras_in(walk, field, container);
  part->was_left_out = extras && extras->was_left_out;
  return read_stored(walk, extras, container, part);
}

static bool refuse_array(const xs_walk *walk, const xs_field *field, xs_part *part, const char *fault) {
  part->name = field->tagged ? NULL : field->name;
  part->field = field;
  return refuse_field_part(walk, part, "struct", fault);
}

static bool next_wild_attribute(const xs_walk *walk, xs_struct_cursor *top, const xs_field *field, xs_part *part) {
  xs_attributes attributes;
  memcpy(&attributes, top->object + field->offset, sizeof attributes);
  if (top->item >= attributes.count) {
    top->item = 0;
    top->field++;
    return false;
  }
  size_t index = top->item++;
  if (!attributes.items || !attributes.items[index].name)
    return refuse_array(walk, field, part, "has an attribute without a name");
  part->kind = XS_PART_ATTRIBUTE;
  part->name = attributes.items[index].name;
  part->field = field;
  part->siblings = attributes;
  part->was_left_out = false;
  return give_value(part, &attributes.items[index].value) || refuse_field_part(walk, part, "struct", "has no kind");
}

static bool end_array(xs_walk *walk, xs_struct_cursor *top, const xs_field *first, xs_part *part) {
  bool pauses = false;
  for (const xs_field *field = first; top->field < top->type->field_count && field->array == first->array;
       field++, top->field++)
    pauses |= field->id == walk->pause;
  top->item = walk->matches.size = 0;
  part->kind = XS_PART_PAUSE;
  return pauses;
}

/* Finds the extras of its items. Where that fails, or they can all be one part, it gives that part. */
static bool begin_bare_array(xs_walk *walk, const xs_field *field, xs_array array, xs_part *part) {
  xs_struct_cursor *top = xs_walk_top(walk);
  const xs_field_extras *extras = extras_in(walk, field, top->object);
  xs_fit fit = extras ? xs_match_items(walk->heap, extras, array, &walk->matches) : XS_FITS;
  walk->next_match = 0;
  if (!extras || fit != XS_FITS) walk->matches.size = 0;
  walk->failed = fit == XS_FIT_NEEDS_MEMORY;
  if (fit != XS_FITS) {
    part->name = field->name;
    part->field = field;
    return refuse_field_part(
               walk, part, "extras",
               "has items with xsi:type, xmlns or other extras, and after a change to the array it is not "
               "known which; clear its struct's private_extras to write it without them") ||
           walk->failed;
  }
  if (walk->matches.size || !walk->packs || !walk->packs(field->type->simple)) return false;
  *part = (xs_part){XS_PART_ARRAY, field->name, field,
                    .content = {{.kind = XS_LIST, .list.count = array.count}, field->type->simple, array.items}};
  top->item = array.count;
  return true;
}

XS_INLINE bool next_item(xs_walk *walk, xs_struct_cursor *top, const xs_field *first, xs_part *part) {
  xs_array array;
  memcpy(&array, top->object + first->array - 1, sizeof array);
  if (top->item >= array.count) return end_array(walk, top, first, part);
  size_t index = top->item++;
  if (XS_UNLIKELY(!array.items)) return refuse_array(walk, first, part, "has an array with a count, but no items");
  if (!index && xs_is_bare_array(first) && begin_bare_array(walk, first, array, part)) return true;
  const char *item = (const char *)array.items + index * first->item_size;
  const xs_field *field = xs_field_of_item(top->type, first, item);
  if (!field) return refuse_array(walk, first, part, "has an item whose id is none of its members'");
  return visit(walk, top, field, item, part);
}

/* The members of an xs:all come by their rank, then by their place in the struct. */
static bool next_member(xs_walk *walk, xs_struct_cursor *top, xs_part *part) {
  const xs_type *type = top->type;
  size_t best = SIZE_MAX;
  uint32_t i = top->field;
  for (; i < type->field_count && type->fields[i].rank; i++) {
    size_t key = (size_t)(unsigned char)top->object[type->fields[i].rank - 1] * type->field_count + i + 1;
    if (key > top->item && key < best) best = key;
  }
  top->item = best;
  if (best != SIZE_MAX) return visit(walk, top, &type->fields[(best - 1) % type->field_count], top->object, part);
  top->field = i;
  top->item = 0;
  return false;
}

static XS_NOINLINE bool next_visit(xs_walk *walk, xs_struct_cursor *top, xs_part *part) {
  if (top->way == XS_BY_VISITS_ONCE_LISTED) {
    top->way = xs_list_visits(walk) ? XS_BY_VISITS : XS_BY_FIELDS;
    return walk->failed;
  }
  xs_child_visit next = XS_ITEMS(xs_child_visit, walk->visits)[top->item++];
  walk->matches.size = walk->next_match = 0;
  if (!next.field) {
    walk->visits.size = (size_t)next.key * sizeof next;
    top->field = top->type->field_count;
    return false;
  }
  if (next.extras) { /* listing it has made the room */
    *XS_ITEMS(xs_item_match, walk->matches) = (xs_item_match){top->item - 1, next.extras};
    walk->matches.size = sizeof(xs_item_match);
  }
  return visit(walk, top, next.field, next.container, part);
}

XS_INLINE bool next_in_field(xs_walk *walk, xs_struct_cursor *top, xs_part *part) {
  const xs_field *field = &top->type->fields[top->field];
  if (field->role == XS_FIELD_ANY_ATTRIBUTES) return next_wild_attribute(walk, top, field, part);
  if (top->is_nil && field->role != XS_FIELD_ATTRIBUTE) {
    top->field++;
    return false;
  }
  if (XS_HAS(XSD11) && XS_UNLIKELY(top->way) && field->role >= XS_FIELD_TEXT) return next_visit(walk, top, part);
  if (field->array) return next_item(walk, top, field, part);
  if (field->rank && !xs_is_counted_all(top->type)) return next_member(walk, top, part);
  top->field++;
  return visit(walk, top, field, top->object, part);
}

static bool open_root(xs_walk *walk, xs_part *part) {
  *part = (xs_part){XS_PART_LEAF, .tag = &plain_tag};
  walk->matches.size = 0;
  if (!walk->stack.size) walk->visits.size = 0;
  walk->has_root = false;
  return visit_any(walk, walk->root, part) ? !walk->failed : refuse_field_part(walk, part, "struct", "is absent");
}

bool xs_walk_next(xs_walk *walk, xs_part *part) {
  if (XS_UNLIKELY(walk->stack.size == walk->base_size)) return walk->has_root && open_root(walk, part);
  xs_struct_cursor *top = xs_walk_top(walk);
  /* Passing over a missing struct may move the stack. */
  for (; top->field < top->type->field_count; top = xs_walk_top(walk))
    if (next_in_field(walk, top, part)) return !walk->failed;
  part->kind = XS_PART_END;
  part->name = top->name;
  part->type = top->type;
  part->is_nil = top->is_nil;
  walk->stack.size -= sizeof *top;
  return true;
}

void xs_walk_free(xs_walk *walk) {
  xs_buffer_free(walk->heap, &walk->stack);
  xs_buffer_free(walk->heap, &walk->matches);
  xs_buffer_free(walk->heap, &walk->visits);
}
