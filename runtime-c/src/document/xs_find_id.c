/* From an xs:ID to its element. The index is made from the structs, so a parse pays nothing for it.
   SPDX-License-Identifier: MIT-0 */
#include "xs_lookup.h"
#include "xs_walk.h"

typedef struct identified {
  xs_any element;
  const xs_string *place; /* of the ID, if that is a plain field: it shows whether the struct has moved since */
} identified;

/* Fills the document's index or, if `wanted` is set, looks for that one ID. */
typedef struct id_search {
  xs_document *document;
  xs_walk walk;
  xs_string wanted;
  xs_any found;
  bool is_over;
} id_search;

static xs_any searched_element(const xs_document *document) {
  return document->record.name ? document->record : document->root;
}

static xs_any open_element_of(const id_search *search) {
  if (!search->walk.stack.size) return searched_element(search->document);
  const xs_struct_cursor *top = xs_walk_top(&search->walk);
  const xs_element *declaration = xs_element_with_id(search->document->schema, top->id);
  return (xs_any){.id = top->id,
                  .is_nil = top->is_nil,
                  .name = declaration ? &declaration->name : top->name,
                  .private_type = top->type,
                  .private_data = top->object};
}

static const xs_simple *type_of_attribute(const xs_attribute_use *uses, uint32_t count, const xs_name *name) {
  for (uint32_t i = 0; i < count; i++)
    if (uses[i].type->holds_ids && xs_same(uses[i].name.local, name->local) && xs_same(uses[i].name.ns, name->ns))
      return uses[i].type;
  return NULL;
}

/* A restriction shares its base's fields, but may give a child a narrower type. */
static const xs_simple *type_of_leaf(const id_search *search, const xs_part *part) {
  const xs_type *parent = search->walk.stack.size ? xs_walk_top(&search->walk)->type : NULL;
  if (part->type_named || !parent || !parent->base || parent->base == &xs_any_type) return part->type->simple;
  for (const xs_state *state = parent->states; state < XS_END_OF(parent->states, parent->state_count); state++)
    if (state->candidate_count == 1 && &parent->fields[state->slot] == part->field && part->field->extras)
      return state->candidates->element->type->simple;
  return part->type->simple;
}

static const xs_simple *type_of_part(const id_search *search, const xs_part *part) {
  const xs_schema *schema = search->document->schema;
  if (part->kind == XS_PART_VALUE) return part->type->simple;
  if (part->kind == XS_PART_LEAF) return part->is_nil ? NULL : type_of_leaf(search, part);
  if (part->kind != XS_PART_ATTRIBUTE) return NULL;
  const xs_type *type = xs_walk_top(&search->walk)->type;
  if (part->field->role == XS_FIELD_ATTRIBUTE)
    return type_of_attribute(type->attributes, type->attribute_count, part->name);
  return type->attribute_wildcard && type->attribute_wildcard->process != XS_SKIP
             ? type_of_attribute(schema->global_attributes, schema->global_attribute_count, part->name)
             : NULL;
}

static const xs_string *place_of_id(const id_search *search, const xs_part *part) {
  const xs_field *field = part->field;
  if (!field || !field->extras || !xs_is_string(field->type->simple)) return NULL;
  const char *place = part->kind == XS_PART_LEAF ? part->object : xs_walk_top(&search->walk)->object + field->offset;
  return (const xs_string *)(const void *)place;
}

static const xs_simple *member_type(const xs_simple *type, const xs_value *value) {
  bool has_member = type->kind == XS_UNION && value->member && value->member <= type->member_count;
  return has_member ? type->members[value->member - 1]->simple : type;
}

/* Of two elements with one ID, the first counts. */
static void take_id(id_search *search, const xs_simple *type, const xs_value *value, const xs_string *place) {
  if (member_type(type, value)->syntax != XS_SYNTAX_ID || value->kind != XS_STRING || search->is_over) return;
  if (search->wanted.data) {
    search->is_over = xs_same(value->string, search->wanted);
    if (search->is_over) search->found = open_element_of(search);
    return;
  }
  identified *entry = xs_map_add(search->document->heap, &search->document->ids, value->string, sizeof *entry);
  if (entry && !entry->element.name)
    *entry = (identified){open_element_of(search), place && xs_same(*place, value->string) ? place : NULL};
  search->is_over = !entry;
}

static void take_ids(id_search *search, const xs_part *part) {
  const xs_simple *type = type_of_part(search, part);
  const xs_field_value *content = &part->content;
  if (!type || !type->holds_ids) return;
  if (content->value.kind != XS_LIST) {
    take_id(search, type, &content->value, place_of_id(search, part));
    return;
  }
  const xs_simple *item_type = member_type(type, &content->value)->item;
  for (size_t i = 0; item_type && (content->items || !content->type) && i < content->value.list.count; i++) {
    xs_value item = xs_list_item(content, i);
    take_id(search, item_type, &item, NULL);
  }
}

/* Whether it has seen all. */
static bool search_ids(id_search *search) {
  xs_document *document = search->document;
  xs_part part;
  search->walk = xs_walk_from(searched_element(document), document, document->heap);
  while (!search->is_over && xs_walk_next(&search->walk, &part)) {
    take_ids(search, &part);
    search->is_over |= XS_ITEM_COUNT(xs_struct_cursor, search->walk.stack) > document->max_depth;
  }
  xs_walk_free(&search->walk);
  return !search->is_over && !search->walk.failed;
}

static bool may_have_ids(const xs_document *document) {
  return document->has_ids || (document->worker && document->worker->has_ids);
}

bool xs_index_ids(xs_document *document) {
  if (document->ids.count || !may_have_ids(document)) return true;
  /* The entry for the empty ID says that the index is made. */
  if (search_ids(&(id_search){.document = document}) &&
      xs_map_add(document->heap, &document->ids, XS_STR(""), sizeof(identified)))
    return true;
  xs_map_clear(document->heap, &document->ids);
  return false;
}

xs_any xs_document_find_id(const xs_document *document, xs_string id) {
  if (!document || !id.size) return (xs_any){0};
  if (*id.data == '#') id = xs_span(id.data + 1, xs_end(id));
  xs_document *cached = (xs_document *)document; /* the index is only a cache */
  const identified *entry = xs_map_find(document->heap, &document->ids, id);
  if (entry && entry->place && !xs_same(*entry->place, id)) xs_map_clear(cached->heap, &cached->ids);
  if (xs_index_ids(cached)) {
    entry = xs_map_find(document->heap, &document->ids, id);
    return entry ? entry->element : (xs_any){0};
  }
  /* Without memory for it, the answer is slow but still right. */
  id_search search = {.document = cached, .wanted = id};
  search_ids(&search);
  return search.found;
}
