/* Matches the paths of identity constraints against the open elements. SPDX-License-Identifier: MIT-0 */
#ifndef XS_XPATH_H
#define XS_XPATH_H

#include "xs_validator.h"

/* Each is about the innermost element, with the path starting from its ancestor (or itself) at depth `from`. */
bool xs_path_leads_here(const xs_frame *frame, const xs_path *path, uint32_t from);

XS_INLINE bool xs_passes_test(const xs_name_test *test, uint32_t ns, xs_string local) {
  return (!test->local.data || xs_same(test->local, local)) && (test->ns == XS_ANY_NAMESPACE || test->ns == ns);
}

XS_INLINE bool xs_xpath_selects(const xs_validator *validator, const xs_xpath *xpath, uint32_t from) {
  for (const xs_path *path = xpath->paths; path < xpath->paths + xpath->count; path++)
    if (!path->attribute && xs_path_leads_here(validator->frame, path, from)) return true;
  return false;
}

XS_INLINE bool xs_xpath_selects_attribute(const xs_validator *validator, const xs_xpath *xpath, uint32_t from,
                                          uint32_t ns, xs_string local) {
  for (const xs_path *path = xpath->paths; path < xpath->paths + xpath->count; path++)
    if (path->attribute && xs_passes_test(path->attribute, ns, local) &&
        xs_path_leads_here(validator->frame, path, from))
      return true;
  return false;
}

bool xs_xpath_reaches_below(const xs_validator *validator, const xs_xpath *xpath, uint32_t from);

bool xs_xpath_has_any_depth(const xs_xpath *xpath);

/* A filter: an XPath can select an element or an attribute only if its set of such names has that name's bit. */
XS_INLINE uint64_t xs_name_bit(xs_string local) {
  return local.size ? UINT64_C(1) << ((unsigned char)*local.data + 7 * local.size) % 64 : 1;
}

uint64_t xs_xpath_last_names(const xs_xpath *xpath);
uint64_t xs_xpath_attribute_names(const xs_xpath *xpath);

#endif
