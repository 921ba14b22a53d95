/* From a name's number to what the schema says of it. SPDX-License-Identifier: MIT-0 */
#include "xs_binary_routes.h"

#include "xs_content.h"
#include "xs_lookup.h"

static const xs_binary_name *entry_of(const xs_binary_loop *in, uint32_t number) {
  return number == XS_LONG_NUMBER ? NULL : xs_binary_entry(&in->binary->names, number);
}

static void add_value(const xs_reader *reader, xs_route *route, const xs_field *field) {
  if ((field && field->array) || reader->validator.emits) return;
  route->leaf = route->target->leaf;
  route->read = xs_binary_reader_for(reader, route->leaf);
  route->offset = field ? field->offset : 0;
  route->has = field ? field->has : 0;
}

/* NULL without memory. */
static xs_attribute_route *row_of(const xs_binary_loop *in, const xs_type *type) {
  xs_binary_reader *binary = in->binary;
  uintptr_t key = (uintptr_t)type;
  size_t size = type->attribute_count * sizeof(xs_attribute_route);
  void **row = xs_map_add(in->reader->validator.heap, &binary->attribute_routes,
                          (xs_string){(const char *)&key, sizeof key}, sizeof *row);
  if (!row || *row) return row ? *row : NULL;
  *row = xs_arena_take(&binary->strings, size);
  return *row ? memset(*row, 0, size) : NULL;
}

/* Whether the name could also be one more of the state's own, had the count been lower. */
static bool may_repeat(const xs_state *state, uint32_t index, const xs_binary_name *entry) {
  return index && (state->wildcard || xs_find_candidate(state, entry->ns, entry->name.local));
}

/* A route that depends on a count is found anew each time. */
xs_route *xs_learn_child(const xs_binary_loop *in, const xs_frame *frame, uint32_t number) {
  const xs_state *state = &frame->type->states[frame->state];
  xs_route *route = xs_route_slot(in, state, number);

  const xs_binary_name *entry = entry_of(in, number);
  xs_match match = entry ? xs_peek_child(frame, entry->ns, entry->name.local) : (xs_match){0};
  if (!match.candidate || !match.candidate->plain) return NULL;
  const xs_state *target = match.state;
  bool is_sure = state->occurs.min <= 1 &&
                 (target == state ? state->occurs.max == XS_UNBOUNDED : !may_repeat(state, frame->state, entry));
  const xs_field *field = in->reader->validator.builds ? &frame->type->fields[target->slot] : NULL;
  const xs_type *type = match.candidate->element->type;
  xs_attribute_route *row = type->attribute_count ? row_of(in, type) : NULL;
  if (type->attribute_count && !row) return NULL;
  *route = (xs_route){is_sure ? state : NULL, in->first_key + number,       (uint32_t)(target - frame->type->states),
                      .target = target,       .candidate = match.candidate, .attributes = row};
  if (target->leaf && match.candidate == target->candidates && !match.candidate->element->constraint && target != state)
    add_value(in->reader, route, field);
  if (field && is_sure && target == state && target->candidate_count == 1 && !match.candidate->name_counter &&
      field->form == XS_FORM_INLINE && field->array && !field->tagged && field->type == type &&
      !type->name_counter_count)
    route->items = field;
  return route;
}

xs_attribute_route *xs_learn_attribute(const xs_binary_loop *in, const xs_type *type, xs_attribute_route *row,
                                       uint32_t number) {
  const xs_binary_name *entry = entry_of(in, number);
  const xs_attribute_use *use = entry ? xs_find_use(type, 0, entry->ns, entry->name.local) : NULL;
  if (!use || !use->bit || use->fixed || use->type->needs_document) return NULL;
  const xs_field *field = in->reader->validator.builds ? &type->fields[use->slot] : &(xs_field){0};
  xs_attribute_route *route = &row[use - type->attributes];
  *route = (xs_attribute_route){number,   field->offset, field->has ? field->has - 1 : field->offset, use->required,
                                use->bit, use->type,     xs_binary_reader_for(in->reader, use->type)};
  return route;
}
