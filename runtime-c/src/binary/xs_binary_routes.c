/* From a name's number to what the schema says of it. SPDX-License-Identifier: MIT-0 */
#include "xs_binary_routes.h"

#include "xs_content.h"
#include "xs_lookup.h"

static const xs_binary_name *entry_of(const xs_binary_loop *in, uint32_t number) {
  return number == XS_LONG_NUMBER ? NULL : xs_binary_entry(&in->binary->names, number);
}

static void add_value(const xs_parser *parser, xs_route *route, const xs_simple *type, const xs_type *owner,
                      uint32_t slot) {
  const xs_field *field = parser->builds ? &owner->fields[slot] : &(xs_field){0};
  if (field->array || parser->emits) return;
  route->read = xs_binary_reader_for(parser, type);
  route->leaf = type;
  route->offset = field->offset;
  route->has = field->has;
}

/* Whether the name could also be one more of the state's own, had the count been lower. */
static bool may_stay(const xs_state *state, uint32_t index, const xs_binary_name *entry) {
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
  bool is_sure =
      state->run.min <= 1 && (target == state ? state->run.max == XS_UNBOUNDED : !may_stay(state, frame->state, entry));
  *route = (xs_route){is_sure ? state : NULL, in->first_key + number, (uint32_t)(target - frame->type->states),
                      .target = target, .candidate = match.candidate};
  if (target->leaf && match.candidate == target->candidates && !match.candidate->element->constraint && target != state)
    add_value(in->parser, route, target->leaf, frame->type, target->slot);
  const xs_field *field = in->parser->builds ? &frame->type->fields[target->slot] : NULL;
  if (field && is_sure && target == state && target->candidate_count == 1 && !match.candidate->tally &&
      field->form == XS_FORM_INLINE && field->array && !field->tagged)
    route->items = field;
  return route;
}

xs_route *xs_learn_attribute(const xs_binary_loop *in, const xs_type *type, uint32_t number) {
  xs_route *route = xs_route_slot(in, type, number);

  const xs_binary_name *entry = entry_of(in, number);
  const xs_attribute_use *use = entry ? xs_find_use(type, 0, entry->ns, entry->name.local) : NULL;
  if (!use || !use->bit || use->fixed || use->type->needs_document) return NULL;
  *route = (xs_route){type, in->first_key + number, .use = use};
  add_value(in->parser, route, use->type, type, use->slot);
  return route;
}
