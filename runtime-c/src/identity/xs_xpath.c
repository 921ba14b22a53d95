/* Matches the paths of identity constraints against the open elements. SPDX-License-Identifier: MIT-0 */
#include "xs_xpath.h"

static bool passes(const xs_name_test *test, uint32_t ns, xs_string local) {
  return (test->ns == XS_ANY_NAMESPACE || test->ns == ns) && (!test->local.data || xs_same(test->local, local));
}

/* Whether the innermost `count` elements pass the path's first steps. */
static bool ends_with_steps(const xs_frame *frame, const xs_path *path, uint32_t count) {
  for (; count > 0; frame = frame->parent)
    if (!passes(&path->steps[--count], frame->element->ns, frame->element->name.local)) return false;
  return true;
}

static bool leads_here(const xs_frame *frame, const xs_path *path, uint32_t from) {
  uint32_t distance = frame->depth - from;
  return (path->any_depth ? distance >= path->step_count : distance == path->step_count) &&
         ends_with_steps(frame, path, path->step_count);
}

bool xs_xpath_selects(const xs_parser *parser, const xs_xpath *xpath, uint32_t from) {
  for (const xs_path *path = xpath->paths; path < xpath->paths + xpath->count; path++)
    if (!path->attribute && leads_here(parser->frame, path, from)) return true;
  return false;
}

bool xs_xpath_selects_attribute(const xs_parser *parser, const xs_xpath *xpath, uint32_t from, uint32_t ns,
                                xs_string local) {
  for (const xs_path *path = xpath->paths; path < xpath->paths + xpath->count; path++)
    if (path->attribute && passes(path->attribute, ns, local) && leads_here(parser->frame, path, from)) return true;
  return false;
}

bool xs_xpath_reaches_below(const xs_parser *parser, const xs_xpath *xpath, uint32_t from) {
  uint32_t distance = parser->frame->depth - from;
  for (const xs_path *path = xpath->paths; path < xpath->paths + xpath->count; path++)
    if (path->any_depth || (distance < path->step_count && ends_with_steps(parser->frame, path, distance))) return true;
  return false;
}
