/* Gives places to structs, events and rejections. SPDX-License-Identifier: MIT-0
   With keep_places the engine takes every step, so that no fast path pays for them. */
#include "xs_element_places.h"
#include "xs_report.h"

bool xs_place_start(xs_validator *validator, const char *at) {
  xs_frame *frame = validator->frame;
  frame->position = xs_locate(validator, at);
  xs_place place = xs_place_of_frame(frame);
  validator->event.place = place;
  if (!frame->object || frame->leaf) return true;
  bool is_struct = frame->type->is_complex;
  xs_extras *handle = is_struct ? xs_own_handle(frame->type, frame->object) : &xs_origin_before(frame->object)->extras;
  return xs_keep_own_place(&validator->document, handle, is_struct ? frame->type : NULL, place) ||
         xs_out_of_memory(validator);
}

bool xs_place_end(xs_validator *validator) {
  const xs_frame *frame = validator->frame, *parent = frame->parent;
  validator->event.place = xs_place_of_frame(parent);
  bool has_left_array = frame->leaf && frame->leaf->array && frame->container == parent->open_array.next;
  return !frame->leaf || has_left_array ||
         xs_keep_leaf_place(&validator->document, parent->type, parent->object, frame->leaf, frame->container,
                            xs_place_of_frame(frame)) ||
         xs_out_of_memory(validator);
}
