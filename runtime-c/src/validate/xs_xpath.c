/* Matches the paths of identity constraints against the open elements. SPDX-License-Identifier: MIT-0 */
#include "xs_xpath.h"

/* Whether the innermost `count` elements pass the path's first steps. */
static bool ends_with_steps(const xs_frame *frame, const xs_path *path, uint32_t count) {
  for (; count > 0; frame = frame->parent)
    if (!xs_passes_test(&path->steps[--count], frame->element->ns, frame->element->name.local)) return false;
  return true;
}

bool xs_path_leads_here(const xs_frame *frame, const xs_path *path, uint32_t from) {
  uint32_t distance = frame->depth - from;
  return (path->any_depth ? distance >= path->step_count : distance == path->step_count) &&
         ends_with_steps(frame, path, path->step_count);
}

static uint64_t names_of(const xs_name_test *test) { return test->local.data ? xs_name_bit(test->local) : UINT64_MAX; }

uint64_t xs_xpath_last_names(const xs_xpath *xpath) {
  uint64_t names = 0;
  for (const xs_path *path = xpath->paths; path < xpath->paths + xpath->count; path++)
    names |= path->step_count ? names_of(&path->steps[path->step_count - 1]) : UINT64_MAX;
  return names;
}

uint64_t xs_xpath_attribute_names(const xs_xpath *xpath) {
  uint64_t names = 0;
  for (const xs_path *path = xpath->paths; path < xpath->paths + xpath->count; path++)
    if (path->attribute) names |= names_of(path->attribute);
  return names;
}

bool xs_xpath_has_any_depth(const xs_xpath *xpath) {
  for (const xs_path *path = xpath->paths; path < xpath->paths + xpath->count; path++)
    if (path->any_depth) return true;
  return false;
}

bool xs_xpath_reaches_below(const xs_validator *validator, const xs_xpath *xpath, uint32_t from) {
  uint32_t distance = validator->frame->depth - from;
  for (const xs_path *path = xpath->paths; path < xpath->paths + xpath->count; path++)
    if (path->any_depth || (distance < path->step_count && ends_with_steps(validator->frame, path, distance)))
      return true;
  return false;
}
