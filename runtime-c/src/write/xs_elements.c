/* Opens and closes the elements of the output, and chooses the prefixes that they need. SPDX-License-Identifier: MIT-0
 */
#include "xs_literal.h"
#include "xs_writer.h"

/* Farther out than this, only a namespace's latest binding is tried, which keeps the time linear. */
enum { MOST_SEARCHED = 64, XML_BINDING = 1 };

xs_out_attribute *xs_new_attribute(xs_writer *writer, const xs_name *name, bool is_declared) {
  xs_out_attribute *attribute = xs_buffer_push(writer->heap, &writer->attributes, sizeof *attribute);
  if (!attribute) {
    xs_no_room(writer);
    return NULL;
  }
  attribute->name = name;
  attribute->field = NULL;
  attribute->is_declared = is_declared;
  return attribute;
}

xs_out_attribute *xs_find_out_attribute(const xs_writer *writer, const xs_name *name) {
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_out_attribute, writer->attributes); i++) {
    xs_out_attribute *attribute = &XS_ITEMS(xs_out_attribute, writer->attributes)[i];
    if (xs_same(attribute->name->local, name->local) && xs_same(attribute->name->ns, name->ns)) return attribute;
  }
  return NULL;
}

void xs_remove_out_attribute(xs_writer *writer, xs_out_attribute *attribute) {
  writer->attributes.size -= sizeof *attribute;
  memmove(attribute, attribute + 1, writer->attributes.size - (size_t)((char *)attribute - writer->attributes.data));
}

XS_INLINE bool binds(const xs_writer *writer, uint32_t index, xs_string uri) {
  return xs_is_bound_to(xs_binding_at(&writer->scope, index), uri);
}

static bool is_usable(const xs_writer *writer, uint32_t index, xs_string uri) {
  xs_string prefix = xs_binding_at(&writer->scope, index)->prefix;
  return prefix.size && binds(writer, index, uri) && xs_find_binding(writer->heap, &writer->scope, prefix) == index;
}

static const xs_namespace *find_listed(xs_namespace_list list, xs_string uri) {
  for (size_t i = 0; i < list.count; i++)
    if (xs_same(list.items[i].uri, uri)) return &list.items[i];
  return NULL;
}

/* NULL if the schema has no prefix for the namespace, or the user has chosen one. */
static const xs_namespace *prefix_of_schema(const xs_writer *writer, xs_string uri) {
  return find_listed(writer->options.namespaces, uri) ? NULL : find_listed(writer->validator->schema->prefixes, uri);
}

static XS_NOINLINE uint32_t binding_as_in_schema(const xs_writer *writer, xs_string uri) {
  const xs_namespace *own = prefix_of_schema(writer, uri);
  uint32_t index = own ? xs_find_binding(writer->heap, &writer->scope, own->prefix) : XS_UNBOUND;
  return index != XS_UNBOUND && binds(writer, index, uri) ? index : XS_UNBOUND;
}

uint32_t xs_binding_for(const xs_writer *writer, xs_string uri, bool may_be_default) {
  const xs_namespaces *scope = &writer->scope;
  if (may_be_default && binds(writer, scope->default_binding, uri)) return scope->default_binding;
  if (binds(writer, XML_BINDING, uri)) return XML_BINDING;
  uint32_t preferred = XS_UNLIKELY(writer->options.schema_prefixes) ? binding_as_in_schema(writer, uri) : XS_UNBOUND;
  if (preferred != XS_UNBOUND) return preferred;
  for (uint32_t index = xs_binding_count(scope), left = MOST_SEARCHED; index-- > XS_FIXED_BINDINGS && left--;)
    if (is_usable(writer, index, uri)) return index;
  const uint32_t *latest = uri.size ? xs_map_find(writer->heap, &writer->latest_bindings, uri) : NULL;
  return latest && *latest < xs_binding_count(scope) && is_usable(writer, *latest, uri) ? *latest : XS_UNBOUND;
}

static bool note_latest(xs_writer *writer, xs_string uri, uint32_t index) {
  uint32_t *latest = xs_map_add(writer->heap, &writer->latest_bindings, uri, sizeof *latest);
  if (latest) *latest = index;
  return latest || xs_no_room(writer);
}

/* Forgets the namespaces that have left the scope, once they are the majority. */
static bool forget_ended_bindings(xs_writer *writer) {
  uint32_t count = xs_binding_count(&writer->scope);
  if (writer->latest_bindings.count <= 2 * (size_t)count + MOST_SEARCHED) return true;
  xs_map_clear(writer->heap, &writer->latest_bindings);
  for (uint32_t index = XS_FIXED_BINDINGS; index < count; index++) {
    const xs_binding *binding = xs_binding_at(&writer->scope, index);
    if (binding->prefix.size && !note_latest(writer, binding->uri, index)) return false;
  }
  return true;
}

static bool bind_prefix(xs_writer *writer, xs_string prefix, xs_string uri) {
  if (!uri.size) uri = XS_STR("");
  if (prefix.size && !note_latest(writer, uri, xs_binding_count(&writer->scope))) return false;
  return xs_bind(writer->heap, &writer->scope, prefix, uri) || xs_no_room(writer);
}

static bool is_free(const xs_writer *writer, xs_string prefix) {
  return xs_find_binding(writer->heap, &writer->scope, prefix) == XS_UNBOUND;
}

static bool bind_new_prefix(xs_writer *writer, xs_string uri) {
  uint32_t ns = xs_find_namespace(&writer->scope, uri);
  xs_string usual = ns == XS_XSI_NAMESPACE ? XS_STR("xsi") : XS_STR("xs");
  if ((ns == XS_XSI_NAMESPACE || ns == XS_XSD_NAMESPACE) && is_free(writer, usual))
    return bind_prefix(writer, usual, uri);
  char text[sizeof "ns18446744073709551615"];
  for (uint64_t number = xs_binding_count(&writer->scope) - 1;; number++) {
    char *start = text + sizeof text - xs_digits(number, 10, text + sizeof text).size - 2;
    start[0] = 'n';
    start[1] = 's';
    if (is_free(writer, xs_span(start, text + sizeof text)))
      return bind_prefix(writer, xs_span(start, text + sizeof text), uri);
  }
}

/* The binding becomes the namespace's latest, so that the tag's further ones cannot push it out of reach. */
static bool need_prefix(xs_writer *writer, xs_string uri, bool may_be_default) {
  if (!uri.size) return true;
  uint32_t index = xs_binding_for(writer, uri, may_be_default);
  if (index == XS_UNBOUND) return bind_new_prefix(writer, uri);
  uint32_t *latest =
      index == writer->scope.default_binding ? NULL : xs_map_find(writer->heap, &writer->latest_bindings, uri);
  if (latest) *latest = index;
  return true;
}

/* The qualified names in values */

static bool may_hold_names(const xs_field_value *content) {
  if (content->value.kind != XS_LIST) return xs_is_name_kind(content->value.kind);
  if (content->type) return content->items && (xs_is_name_kind(content->type->kind) || content->type->kind == XS_UNION);
  return content->value.list.items != NULL;
}

static bool name_resolves(const xs_writer *writer, const xs_value *value) {
  if (!xs_is_name_kind(value->kind)) return true;
  if (value->text.size < value->name.local.size) return false;
  xs_qname written = {value->text, value->name.local};
  uint32_t index = xs_find_binding(writer->heap, &writer->scope, xs_prefix_of(written));
  return index != XS_UNBOUND && binds(writer, index, value->name.ns);
}

bool xs_resolves_as_written(const xs_writer *writer, const xs_value *value) {
  for (size_t i = 0; value->kind == XS_LIST && i < value->list.count; i++)
    if (!name_resolves(writer, &value->list.items[i])) return false;
  return name_resolves(writer, value);
}

/* False as soon as `take` is. */
static bool each_name_in(xs_writer *writer, const xs_field_value *content, bool (*take)(xs_writer *, const xs_name *)) {
  if (!may_hold_names(content)) return true;
  if (content->value.kind != XS_LIST) return take(writer, &content->value.name);
  for (size_t i = 0; i < content->value.list.count; i++) {
    xs_value item = xs_list_item(content, i);
    if (xs_is_name_kind(item.kind) && !take(writer, &item.name)) return false;
  }
  return true;
}

static bool each_name(xs_writer *writer, const xs_start *start, bool (*take)(xs_writer *, const xs_name *)) {
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_out_attribute, writer->attributes); i++)
    if (!each_name_in(writer, &XS_ITEMS(xs_out_attribute, writer->attributes)[i].content, take)) return false;
  return !start->value || each_name_in(writer, start->value, take);
}

static bool has_namespace(xs_writer *writer, const xs_name *name) {
  (void)writer;
  return name->ns.size > 0;
}

static bool bind_value_name(xs_writer *writer, const xs_name *name) { return need_prefix(writer, name->ns, true); }

/* Start tags */

static bool check_name(xs_writer *writer, xs_string name) {
  return xs_is_ncname(name) || xs_refuse(writer, "struct", "\"%(%S%)\" is no %[name%] that XML allows", name);
}

static bool check_attribute_name(xs_writer *writer, const xs_name *name) {
  if (!name->ns.size && xs_same(name->local, XS_STR("xmlns")))
    return xs_refuse(writer, "struct", "no attribute may be named %(xmlns%)");
  return check_name(writer, name->local);
}

/* With `schema_prefixes`, a parsed document's other prefixes stay, since its text may hold them. */
static bool is_needless(const xs_writer *writer, xs_namespace given, uint32_t hidden) {
  if (!writer->options.schema_prefixes) return false;
  return (hidden != XS_UNBOUND && binds(writer, hidden, given.uri)) ||
         (!given.prefix.size && prefix_of_schema(writer, given.uri));
}

/* Those that the tag has made already stay. */
static bool declare_namespaces(xs_writer *writer, xs_namespace_list list, uint32_t outer, bool needs_no_default) {
  for (size_t i = 0; i < list.count; i++) {
    xs_namespace given = list.items[i];
    uint32_t hidden = xs_find_binding(writer->heap, &writer->scope, given.prefix);
    if ((hidden != XS_UNBOUND && hidden >= outer) || (needs_no_default && !given.prefix.size && given.uri.size) ||
        is_needless(writer, given, hidden))
      continue;
    if ((given.prefix.size && !check_name(writer, given.prefix)) || !bind_prefix(writer, given.prefix, given.uri))
      return false;
  }
  return true;
}

static bool declare_on_root(xs_writer *writer, uint32_t outer, bool needs_no_default) {
  xs_namespace_list own = writer->validator->schema->prefixes;
  if (!declare_namespaces(writer, writer->options.namespaces, outer, needs_no_default)) return false;
  for (size_t i = 0; writer->options.schema_prefixes && i < own.count; i++)
    if (prefix_of_schema(writer, own.items[i].uri) &&
        !declare_namespaces(writer, (xs_namespace_list){&own.items[i], 1}, outer, false))
      return false;
  return true;
}

static bool bind_all(xs_writer *writer, const xs_start *start, xs_level *level) {
  const xs_namespaces *scope = &writer->scope;
  xs_string uri = start->name->ns;
  bool needs_no_default = !uri.size || !each_name(writer, start, has_namespace);
  if (!declare_namespaces(writer, start->namespaces, level->outer_bindings, needs_no_default) ||
      (!writer->levels.size && !declare_on_root(writer, level->outer_bindings, needs_no_default)))
    return false;
  if (needs_no_default && !binds(writer, scope->default_binding, XS_STR("")) &&
      !bind_prefix(writer, XS_STR(""), XS_STR("")))
    return false;
  bool may_take_default = !needs_no_default && scope->default_binding < level->outer_bindings;
  if (xs_binding_for(writer, uri, true) == XS_UNBOUND &&
      !(may_take_default ? bind_prefix(writer, XS_STR(""), uri) : bind_new_prefix(writer, uri)))
    return false;
  level->binding = xs_binding_for(writer, uri, true);
  return true;
}

/* Most tags are in their parent's namespace, and have nothing else that needs a prefix. */
XS_INLINE bool needs_no_binding(const xs_writer *writer, const xs_start *start, const xs_level *parent) {
  if (!parent || start->namespaces.count || !start->is_declared) return false;
  if (!binds(writer, parent->binding, start->name->ns)) return false;
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_out_attribute, writer->attributes); i++)
    if (XS_ITEMS(xs_out_attribute, writer->attributes)[i].content.value.kind >= XS_QNAME) return false;
  return !start->value || start->value->value.kind < XS_QNAME;
}

XS_INLINE bool put_start_tag(xs_writer *writer, const xs_start *start, const xs_level *parent, xs_level *level) {
  if (XS_UNLIKELY(!needs_no_binding(writer, start, parent)) &&
      !(bind_all(writer, start, level) && each_name(writer, start, bind_value_name)))
    return false;
  for (size_t i = 0; i < XS_ITEM_COUNT(xs_out_attribute, writer->attributes); i++) {
    const xs_out_attribute *attribute = &XS_ITEMS(xs_out_attribute, writer->attributes)[i];
    if (XS_UNLIKELY(!attribute->is_declared) && !check_attribute_name(writer, attribute->name)) return false;
    if (attribute->name->ns.size && !need_prefix(writer, attribute->name->ns, false)) return false;
  }
  return (xs_buffer_reserve(writer->heap, &writer->levels, sizeof *level) || xs_no_room(writer)) &&
         writer->encoder->start(writer, start, level);
}

bool xs_open_out(xs_writer *writer, const xs_start *start) {
  const xs_level *parent = xs_top_level(writer);
  xs_level level = {xs_binding_count(&writer->scope), parent ? parent->binding : 0,
                    .indents = start->has_only_elements && writer->options.format == XS_INDENTED};
  if (XS_UNLIKELY(!start->is_declared) && !check_name(writer, start->name->local)) return false;
  if (XS_UNLIKELY(!parent) && !xs_set_schema_locations(writer)) return false;
  writer->element = start->name;
  writer->element_start = writer->out.size;
  writer->element_depth = xs_level_count(writer);
  size_t outer_names = writer->open_names.size;
  if (XS_UNLIKELY(!put_start_tag(writer, start, parent, &level))) {
    xs_unbind(writer->heap, &writer->scope, level.outer_bindings); /* the writer may go on without this tag */
    writer->open_names.size = outer_names;
    return false;
  }
  XS_ITEMS(xs_level, writer->levels)[writer->element_depth] = level;
  writer->levels.size += sizeof level;
  writer->attributes.size = 0;
  writer->element = writer->attribute = NULL;
  return XS_LIKELY(writer->element_depth < writer->validator->options.max_depth) ||
         (writer->encoder->text(writer, XS_STR("")) && xs_flush(writer));
}

bool xs_close_out(xs_writer *writer, const xs_field_value *value) {
  const xs_level *level = xs_top_level(writer);
  if (!level) return xs_refuse(writer, "write-order", "an element ends that has not started");
  if (!writer->encoder->end(writer, level, value)) return false;
  if (XS_UNLIKELY(xs_binding_count(&writer->scope) > level->outer_bindings)) {
    xs_unbind(writer->heap, &writer->scope, level->outer_bindings);
    if (!forget_ended_bindings(writer)) return false;
  }
  writer->levels.size -= sizeof *level;
  return xs_flush_if_full(writer);
}
