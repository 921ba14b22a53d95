/* Functions on nodes, their names and their namespaces. SPDX-License-Identifier: MIT-0 */
#include "xs_functions.h"

void xs_call_root(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  size_t node = 0;
  if (xs_one_node(run, call->operands, focus, &node)) xs_push(run, xs_item_of_node(run->root));
}

void xs_call_nilled(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  size_t node = 0;
  if (xs_one_node(run, call->operands, focus, &node) && run->nodes[node].sort == XS_SORT_ELEMENT)
    xs_push(run, xs_truth_item(run->nodes[node].is_nil && node != run->root));
}

static xs_string written_name_of(xs_run *run, const xs_tree_node *node) {
  if (!node->prefix || !node->prefix->size) return node->name->local;
  size_t start = xs_text_height(run);
  xs_push_text(run, *node->prefix);
  xs_push_character(run, ':');
  xs_push_text(run, node->name->local);
  return xs_pop_text(run, start);
}

static void push_qname(xs_run *run, xs_name name, xs_string written) {
  xs_push(run, xs_new_atom(run, (xs_value){.kind = XS_QNAME, .text = written, .name = name}, XS_TYPE(QName)));
}

/* name, local-name, namespace-uri and node-name */
void xs_call_name(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  static const xs_name nameless = {XS_TEXT(""), XS_TEXT("")};
  size_t index = 0;
  const xs_tree_node *node = xs_one_node(run, call->operands, focus, &index) ? &run->nodes[index] : NULL;
  const xs_name *name = node ? node->name : &nameless;
  if (call->variant == XS_FN_NAMESPACE_URI)
    xs_push(run, xs_text_item(run, name->ns, XS_TYPE(anyURI)));
  else if (call->variant != XS_FN_NODE_NAME)
    xs_push_string(run, node && call->variant == XS_FN_NAME ? written_name_of(run, node) : name->local);
  else if (node && name->local.size)
    push_qname(run, *name, written_name_of(run, node));
}

/* The tested element */

/* A worker of the split does not know all that is in scope, so its run must not be adopted. */
static xs_namespaces *whole_scope(xs_run *run) {
  xs_namespaces *namespaces = &run->validator->namespaces;
  namespaces->missed = true;
  return namespaces;
}

/* The URI of a document that came as bytes is not known, which XPath allows. */
void xs_call_base_uri(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  (void)call;
  const char *path = run->validator->path;
  if (xs_has_focus(run, focus) && path) xs_push(run, xs_text_item(run, xs_str(path), XS_TYPE(anyURI)));
  whole_scope(run);
}

void xs_call_prefixes(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  (void)call;
  const xs_namespaces *namespaces = whole_scope(run);
  for (uint32_t i = 0; i < xs_binding_count(namespaces) && xs_has_focus(run, focus) && xs_take_steps(run, 1); i++) {
    const xs_binding *binding = xs_binding_at(namespaces, i);
    if (binding->uri.size && xs_find_binding(run->tree->heap, namespaces, binding->prefix) == i)
      xs_push_string(run, binding->prefix);
  }
}

void xs_call_resolve_qname(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item text;
  xs_name name;
  uint32_t ns = 0;
  xs_fault_kind fault = XS_FAULT_SPELLING;
  if (!xs_has_focus(run, focus) || !xs_one_atom(run, call->operands, focus, &text)) return;
  xs_string written = xs_is_text(text) ? xs_trim(text.value->string) : XS_STR("");
  if (xs_take_steps_for(run, written) && xs_read_qname(run->validator, written, &name, &ns, &fault))
    push_qname(run, name, written);
  else
    xs_raise(run, "a value is no name with a declared prefix");
}

/* Qualified names */

static bool is_ncname(xs_string text) { return xs_has_syntax(XS_SYNTAX_NCNAME, text); }

void xs_call_qname(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_string uri = xs_string_operand(run, call, 0, focus);
  xs_string written = xs_string_operand(run, call, 1, focus);
  const char *colon = memchr(written.data, ':', written.size);
  xs_string local = colon ? xs_span(colon + 1, xs_end(written)) : written;
  if (is_ncname(local) && (!colon || (uri.size && is_ncname(xs_span(written.data, colon)))))
    push_qname(run, (xs_name){uri, local}, written);
  else
    xs_raise(run, "a value is no qualified name");
}

/* local-name-from-QName and namespace-uri-from-QName */
void xs_call_qname_part(xs_run *run, const xs_operation *call, const xs_focus *focus) {
  xs_item atom;
  if (!xs_one_atom(run, call->operands, focus, &atom)) return;
  if (atom.value->kind != XS_QNAME)
    xs_raise(run, "a value of another type stands where an xs:QName is needed");
  else if (call->variant == XS_FN_LOCAL_NAME_FROM_QNAME)
    xs_push(run, xs_text_item(run, atom.value->name.local, XS_TYPE(NCName)));
  else
    xs_push(run, xs_text_item(run, atom.value->name.ns, XS_TYPE(anyURI)));
}
